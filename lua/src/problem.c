/* Wording and listing script errors. None of it allocates in Lua, which may have no room left. */
#include "problem.h"

#include "instance.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_TRACEBACK_LEVELS = 12, MAX_PROBLEMS_PER_SCRIPT = 8, SOURCE_LINE_SIZE = 256 };

typedef struct Problem {
    const Script *script;
    Occasion occasion;
    Failure place;
    char source_line[SOURCE_LINE_SIZE];
    char message[];
} Problem;

void jib_place_failure(Vm *vm, const char *file, int line) {
    (void)snprintf(vm->failure.file, sizeof vm->failure.file, "%s", file);
    vm->failure.line = line;
}

jib_status jib_blame(Vm *vm, jib_status status, const char *file, int line) {
    char place[PATH_SIZE + NUMBER_SIZE];
    (void)snprintf(place, sizeof place, line > 0 ? "%s:%d" : "%s", file, line);
    jib_prefix_error(vm->runtime, place);
    jib_place_failure(vm, file, line);
    return status;
}

/* Reads the "file:line: " that Lua puts before a message, where a long path is cut to its end.
 * Returns the rest of the message. */
static const char *read_place(const Vm *vm, const char *message, const char **path, int *line) {
    const char *name = message + (strncmp(message, "...", 3) == 0 ? 3 : 0);
    const char *colon = strstr(name, ".lua:");
    colon = colon ? colon : strstr(name, ".LUA:");
    if (!colon)
        return message;
    colon += strlen(".lua");
    char *end = (char *)colon;
    long number = colon[1] == ' ' ? 0 : strtol(colon + 1, &end, 10);
    const File *file = jib_file_ending(vm, name, (size_t)(colon - name));
    if (!file || strncmp(end, ": ", 2) != 0 || (*path && number == 0))
        return message;
    *path = file->path;
    *line = (int)number;
    return end + 2;
}

static bool next_script_level(lua_State *lua, int *level, lua_Debug *info) {
    while (lua_getstack(lua, ++*level, info) && lua_getinfo(lua, "Sln", info))
        if (info->currentline > 0 && info->source[0] == '@')
            return true;
    return false;
}

bool jib_place_at_running_line(Vm *vm) {
    lua_Debug info;
    bool running = next_script_level(vm->lua, &(int){-1}, &info);
    if (running)
        jib_place_failure(vm, info.source + 1, info.currentline);
    return running;
}

static void add_traceback(lua_State *lua, jib_runtime *runtime) {
    lua_Debug info;
    for (int level = 0, shown = 0;
         shown < MAX_TRACEBACK_LEVELS && next_script_level(lua, &level, &info); shown++) {
        char name[NAME_SIZE + 8] = "";
        if (info.name)
            (void)snprintf(name, sizeof name, ": in '%s'", info.name);
        jib_set_error(runtime, JIB_ERROR_SCRIPT, "%s%s\n\t%s:%d%s", jib_error(runtime),
                      shown ? "" : "\nstack traceback:", info.source + 1, info.currentline, name);
    }
}

static bool is_library(const Vm *vm, const char *path) {
    size_t length = strlen(vm->builtin_folder);
    return strncmp(path, vm->builtin_folder, length) == 0 &&
           strncmp(path + length, "/lib/", strlen("/lib/")) == 0;
}

static bool find_library_caller(lua_State *lua, lua_Debug *info) {
    for (int level = -1; next_script_level(lua, &level, info) && level < MAX_TRACEBACK_LEVELS;)
        if (!is_library(vm_of(lua), info->source + 1))
            return true;
    return false;
}

void jib_note_casualty(lua_State *thread, const void *error) {
    Vm *vm = vm_of(thread);
    Casualty *casualty = &vm->casualty;
    lua_Debug info;
    bool found = find_library_caller(thread, &info);
    (void)snprintf(casualty->place.file, PATH_SIZE, "%s", found ? info.source + 1 : "");
    casualty->place.line = found ? info.currentline : 0;
    casualty->error = error;
    casualty->overran = vm->budget.overrun;
}

/* A library that runs as a script's hook has no caller to blame. Its complaint is put at the
 * script's entry for the first name that it quotes. */
static int line_of_quoted_key(const File *file, const char *message) {
    char key[NAME_SIZE];
    const char *quote = strchr(message, '\'');
    if (!quote)
        return 0;
    (void)snprintf(key, sizeof key, "%.*s", (int)strcspn(quote + 1, "'"), quote + 1);
    return jib_line_of_key(file, NULL, key);
}

int jib_describe_error(lua_State *lua) {
    Vm *vm = vm_of(lua);
    const char *path = NULL;
    int line = 0, level = 0;
    lua_Debug info;
    if (next_script_level(lua, &level, &info)) {
        path = info.source + 1;
        line = info.currentline;
    }
    const char *whole = lua_type(lua, 1) == LUA_TSTRING ? lua_tostring(lua, 1) : NULL;
    const char *message =
        whole && !vm->budget.overrun ? read_place(vm, whole, &path, &line) : whole;
    const Casualty *casualty = &vm->casualty;
    bool in_library = path && is_library(vm, path);
    bool rethrown = casualty->error == lua_topointer(lua, 1) && (in_library || message == whole);
    if (casualty->place.line && (vm->budget.overrun ? casualty->overran : rethrown)) {
        path = casualty->place.file;
        line = casualty->place.line;
        message = whole;
    } else if (in_library && message == whole && vm->instance && !find_library_caller(lua, &info)) {
        const File *file = program_file(vm->instance->program);
        path = file->path;
        line = message ? line_of_quoted_key(file, message) : 0;
    }

    if (vm->budget.overrun)
        jib_describe_overrun(vm);
    else if (message)
        jib_set_error(vm->runtime, JIB_ERROR_SCRIPT, "%.1000s", message);
    else
        jib_set_error(vm->runtime, JIB_ERROR_SCRIPT, "a %s was raised as an error",
                      luaL_typename(lua, 1));
    vm->failure.file[0] = '\0';
    if (path)
        jib_blame(vm, JIB_ERROR_SCRIPT, path, line);
    if ((path && is_library(vm, path)) || find_library_caller(lua, &info))
        add_traceback(lua, vm->runtime); /* or it would show only a library passing the error on */
    return 1;
}

static bool same_place(const Failure *a, const Failure *b) {
    return a->line == b->line && strcmp(a->file, b->file) == 0;
}

/* A helper's fault is one problem, however many scripts it breaks. */
static bool is_echo(const List *problems, size_t index) {
    const Problem *problem = problems->items[index];
    for (size_t i = 0; i < index; i++) {
        const Problem *earlier = problems->items[i];
        if (earlier->occasion == problem->occasion && same_place(&earlier->place, &problem->place))
            return true;
    }
    return false;
}

/* By place rather than by words, as a message may hold a number that changes every frame. */
static bool is_worth_listing(const Vm *vm, const Script *script, Occasion occasion) {
    int count = 0;
    for (size_t i = 0; i < vm->problems.count; i++) {
        const Problem *problem = vm->problems.items[i];
        if (problem->script != script || problem->occasion != occasion)
            continue;
        if (same_place(&problem->place, &vm->failure) || ++count == MAX_PROBLEMS_PER_SCRIPT)
            return false;
    }
    return true;
}

static void quote_source(const Vm *vm, Problem *problem) {
    const Failure *place = &problem->place;
    const File *file = jib_file_ending(vm, place->file, strlen(place->file));
    const char *text = file && place->line > 0 ? jib_file_text(file, NULL) : "";
    for (int line = 1; *text && line < place->line; text++)
        line += ends_line(text);
    (void)snprintf(problem->source_line, sizeof problem->source_line, "%.*s",
                   (int)strcspn(text, "\r\n"), text);
}

void jib_report(Vm *vm, const Script *script, Occasion occasion) {
    jib_runtime *runtime = vm->runtime;
    if (!is_worth_listing(vm, script, occasion))
        return;
    size_t size = strlen(jib_error(runtime)) + 1;
    Problem *problem = jib_allocate(runtime, sizeof *problem + size);
    if (!problem || jib_list_add(runtime, &vm->problems, problem)) {
        jib_free(runtime, problem);
        runtime->stats.script_errors++;
        return;
    }
    *problem = (Problem){script, occasion, vm->failure};
    memcpy(problem->message, jib_error(runtime), size);
    quote_source(vm, problem);
    if (is_echo(&vm->problems, vm->problems.count - 1))
        return;
    runtime->stats.script_errors++;
    if (occasion == WHILE_RUNNING)
        vm->news = problem->message;
    jib_log(runtime, JIB_LOG_ERROR, "%s", problem->message);
}

void jib_forget_problems(Vm *vm, const Script *script, unsigned occasions) {
    for (size_t i = vm->problems.count; i-- > 0;) {
        Problem *problem = vm->problems.items[i];
        if (problem->script != script || !(problem->occasion & occasions))
            continue;
        if (vm->news == problem->message)
            vm->news = NULL;
        jib_list_remove(&vm->problems, problem);
        jib_free(vm->runtime, problem);
    }
}

bool jib_problem_at(const jib_runtime *runtime, size_t index, jib_problem *out) {
    const Vm *vm = vm_behind(runtime);
    for (size_t i = 0; vm && i < vm->problems.count; i++) {
        if (is_echo(&vm->problems, i) || index-- > 0)
            continue;
        const Problem *found = vm->problems.items[i];
        jib_problem problem = {sizeof problem, found->place.file, found->place.line, found->message,
                               found->source_line};
        return !WRITE_SIZED(vm->runtime, jib_problem, &problem, out);
    }
    return false;
}
