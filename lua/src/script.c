/* Loading a script and reading what it declares. */
#include "script.h"

#include "convert.h"
#include "instance.h"
#include "path.h"
#include "problem.h"
#include "sandbox.h"
#include "slips.h"

#include <string.h>

enum { MAX_MODULES = 256 };

const char *const jib_hook_names[HOOK_COUNT] = {"activate", "update", "deactivate", "on_event",
                                                "warp"};

/* Leaves the file's one result on the stack. */
static void run_file(lua_State *lua, const File *file) {
    size_t length;
    const char *text = jib_file_text(file, &length);
    size_t skipped = *text == '#' ? strcspn(text, "\r\n") : 0; /* as Lua skips a "#!" line */
    if (memchr(text, '\0', length) && *text != *LUA_SIGNATURE)
        luaL_error(lua, "%s:1: a script must be saved as UTF-8 text", file->path);
    const char *name = lua_pushfstring(lua, "@%s", file->path);
    if (luaL_loadbufferx(lua, text + skipped, length - skipped, name, "t") != LUA_OK)
        lua_error(lua);
    lua_remove(lua, -2);
    push_ref(lua, vm_of(lua)->globals);
    lua_setupvalue(lua, -2, 1);
    lua_call(lua, 0, 1);
}

static int last_line(const File *file) {
    int line = 1;
    for (const char *text = jib_file_text(file, NULL); *text; text++)
        line += ends_line(text) && text[1];
    return line;
}

static void load_module(lua_State *lua, Program *program, const char *name) {
    Vm *vm = vm_of(lua);
    char path[PATH_SIZE];
    File *file;
    if (program->files.count > MAX_MODULES)
        luaL_error(lua, "a script may require at most %d files", MAX_MODULES);
    jib_raise_unless_ok(lua, jib_module_path(vm, name, program_file(program)->path, path));
    jib_raise_unless_ok(lua, jib_file_open(vm, path, &program->files, &file));
    run_file(lua, file);
    if (lua_isnil(lua, -1))
        luaL_error(lua, "%s:%d: the file ends without returning anything", path, last_line(file));
}

int jib_require_module(lua_State *lua) {
    Vm *vm = vm_of(lua);
    const char *name = luaL_checkstring(lua, 1);
    if (strcmp(name, "jib") == 0) {
        push_ref(lua, vm->library);
        return 1;
    }
    if (!vm->loading && !vm->instance)
        return luaL_error(lua, "a finalizer cannot require '%s'", name);
    push_ref(lua, (vm->loading ? vm->loading : vm->instance->program)->modules);
    int modules = lua_gettop(lua), found = lua_getfield(lua, modules, name);
    if (found == LUA_TLIGHTUSERDATA)
        return luaL_error(lua, "'%s' requires itself, or failed to load", name);
    if (found != LUA_TNIL)
        return 1;
    if (!vm->loading)
        return luaL_error(lua, "require '%s' at the top of the file: a frame reads no files", name);
    lua_pushlightuserdata(lua, vm); /* marks it as being loaded */
    lua_setfield(lua, modules, name);
    load_module(lua, vm->loading, name);
    lua_pushvalue(lua, -1);
    lua_setfield(lua, modules, name);
    return 1;
}

/* Raises the runtime's message at the line that sets `key`. */
static void check_entry(lua_State *lua, const char *key, jib_status status) {
    Vm *vm = vm_of(lua);
    const File *file = program_file(vm->loading);
    if (status && status != JIB_ERROR_MEMORY)
        jib_blame(vm, status, file->path, jib_line_of_key(file, NULL, key));
    jib_raise_unless_ok(lua, status);
}

/* Of the hook on top. */
static void check_takes_self(lua_State *lua, const char *name) {
    const char *first = lua_getlocal(lua, NULL, 1);
    if (!first || strcmp(first, "frame") != 0)
        return;
    lua_Debug hook;
    lua_getinfo(lua, ">S", &hook);
    luaL_error(lua, "%s:%d: %s gets self before the frame: write `function Mode:%s(frame)`",
               hook.source + 1, hook.linedefined, name, name);
}

/* The script's table is at index 1 from here on. */
static void read_hooks(lua_State *lua, Program *program) {
    lua_Debug update = {0};
    for (Hook hook = 0; hook < HOOK_COUNT; hook++) {
        const char *name = jib_hook_names[hook];
        int type = lua_getfield(lua, 1, name);
        if (type != LUA_TFUNCTION && type != LUA_TNIL)
            check_entry(lua, name,
                        jib_fail(vm_of(lua)->runtime, JIB_ERROR_SCRIPT,
                                 "'%s' must be a function, not a %s", name,
                                 luaL_typename(lua, -1)));
        if (type == LUA_TFUNCTION)
            check_takes_self(lua, name);
        if (type == LUA_TFUNCTION && hook == UPDATE) {
            lua_pushvalue(lua, -1);
            lua_getinfo(lua, ">u", &update);
        }
        if (type == LUA_TFUNCTION)
            program->hooks[hook] = luaL_ref(lua, LUA_REGISTRYINDEX);
        lua_settop(lua, 1);
    }
    if (!program->hooks[UPDATE] || lua_getfield(lua, 1, "modes") != LUA_TNIL ||
        lua_getfield(lua, 1, "base") == LUA_TSTRING)
        program->kind = JIB_RIG_SCRIPT;
    else
        program->kind = update.nparams >= 3 ? JIB_FILTER_SCRIPT : JIB_MODE_SCRIPT;
    lua_settop(lua, 1);
}

static jib_value read_entry(lua_State *lua, const char *key) {
    lua_getfield(lua, 1, key);
    return jib_read_declared(lua, -1, key);
}

static void read_declarations(lua_State *lua, Program *program) {
    Vm *vm = vm_of(lua);
    jib_value clock = read_entry(lua, "clock");
    check_entry(lua, "clock", jib_read_clock(vm->runtime, &clock, &program->real_clock));
    if (program->kind == JIB_RIG_SCRIPT) {
        jib_value entries = jib_read_declared(lua, 1, NULL);
        jib_raise_unless_ok(lua,
                            jib_value_copy(vm->runtime, &entries, UNCHANGED, &program->entries));
        return;
    }
    jib_value layers = read_entry(lua, "layers"), params = read_entry(lua, "params");
    check_entry(lua, "layers", jib_read_layers(vm->runtime, &layers, &program->layers));
    const char *culprit = "params";
    jib_status status = jib_params_declare(vm->runtime, &params, &program->params, &culprit);
    check_entry(lua, culprit, status);
}

static void load(lua_State *lua, void *data) {
    Program *program = data;
    const File *file = program_file(program);
    lua_newtable(lua);
    program->modules = luaL_ref(lua, LUA_REGISTRYINDEX);
    run_file(lua, file);
    if (!lua_istable(lua, 1))
        luaL_error(lua, "%s:%d: a script must end by returning a table, and this one returns %s",
                   file->path, last_line(file),
                   lua_isnil(lua, 1) ? "nothing" : luaL_typename(lua, 1));
    read_hooks(lua, program);
    jib_warn_of_slips(lua, program);
    read_declarations(lua, program);
    lua_createtable(lua, 0, 1);
    lua_pushvalue(lua, 1);
    lua_setfield(lua, -2, "__index");
    program->metatable = luaL_ref(lua, LUA_REGISTRYINDEX);
}

static Script *find_script(const Vm *vm, const char *path) {
    for (size_t i = 0; i < vm->scripts.count; i++)
        if (strcmp(script_path(vm->scripts.items[i]), path) == 0)
            return vm->scripts.items[i];
    return NULL;
}

jib_status jib_program_load(Vm *vm, const char *path, Program **out) {
    Program *program = jib_allocate(vm->runtime, sizeof *program);
    if (!program)
        return JIB_ERROR_MEMORY;
    const Script *earlier = find_script(vm, path);
    program->account = jib_account_open(vm, earlier ? earlier->program->account : NULL);
    File *file;
    jib_status status =
        program->account ? jib_file_open(vm, path, &program->files, &file) : JIB_ERROR_MEMORY;
    if (status) {
        jib_place_failure(vm, path, 0);
    } else {
        vm->has_loaded = true;
        vm->loading = program;
        vm->random = 0;
        status = jib_protect(vm, path, load, program);
        vm->loading = NULL;
    }
    if (status)
        jib_program_free(vm, program);
    else
        *out = program;
    return status;
}

void jib_program_evict(Vm *vm, Program *program) {
    jib_unref(vm, &program->modules);
    jib_unref(vm, &program->metatable);
    for (Hook hook = 0; hook < HOOK_COUNT; hook++)
        jib_unref(vm, &program->hooks[hook]);
    program->evicted = true;
}

void jib_program_free(Vm *vm, Program *program) {
    if (!program)
        return;
    jib_program_evict(vm, program);
    jib_account_close(vm, program->account);
    jib_params_free(vm->runtime, &program->params);
    jib_files_release(vm, &program->files);
    jib_free(vm->runtime, program->entries);
    jib_free(vm->runtime, program);
}

jib_status jib_check_kind(Vm *vm, const Program *program, jib_script_kind kind) {
    const char *flaw = NULL;
    if (kind == JIB_RIG_SCRIPT && program->kind != kind)
        flaw = "this is a mode or a filter, not a rig file, which would have `modes` or `base`; "
               "list it in one, or try it with --mode";
    else if (kind != JIB_RIG_SCRIPT && program->kind == JIB_RIG_SCRIPT)
        flaw = program->hooks[UPDATE] || jib_value_field(program->entries, "modes")
                   ? "this is a rig file, not a mode or a filter"
                   : "a mode or a filter needs an `update` function";
    if (!flaw)
        return JIB_OK;
    jib_set_error(vm->runtime, JIB_ERROR_SCRIPT, "%s", flaw);
    return jib_blame(vm, JIB_ERROR_SCRIPT, program_file(program)->path, 0);
}

static jib_status find_or_load(Vm *vm, const char *path, Script **out) {
    *out = find_script(vm, path);
    if (*out)
        return JIB_OK;
    Program *program;
    TRY(jib_program_load(vm, path, &program));
    *out = jib_allocate(vm->runtime, sizeof(Script));
    if (!*out || jib_list_add(vm->runtime, &vm->scripts, *out)) {
        jib_free(vm->runtime, *out);
        jib_program_free(vm, program);
        return JIB_ERROR_MEMORY;
    }
    (*out)->program = program;
    return JIB_OK;
}

jib_status jib_script_open(Vm *vm, const char *name, const char *from, jib_script_kind kind,
                           Script **out) {
    char path[PATH_SIZE];
    Script *script;
    TRY(jib_script_path(vm, name, from, kind, path));
    TRY(find_or_load(vm, path, &script));
    script->users++;
    if (kind == JIB_FILTER_SCRIPT && !script->has_filtered)
        jib_warn_if_no_filter(vm, script->program);
    script->has_filtered |= kind == JIB_FILTER_SCRIPT;
    jib_status status = jib_check_kind(vm, script->program, kind);
    if (status)
        jib_script_release(vm, script);
    else
        *out = script;
    return status;
}

void jib_script_release(Vm *vm, Script *script) {
    if (!script || --script->users > 0)
        return;
    jib_forget_problems(vm, script, WHILE_RUNNING | ON_SAVE);
    jib_list_remove(&vm->scripts, script);
    jib_files_release(vm, &script->awaited);
    jib_program_free(vm, script->program);
    jib_free(vm->runtime, script);
}
