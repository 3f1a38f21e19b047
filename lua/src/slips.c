/* A script's table may hold what it likes, so only what can hardly be meant is pointed out. */
#include "slips.h"

#include <string.h>

/* Of the characters in Lua's names, this changes only the capitals. */
static bool same_letter(char a, char b) {
    return a && b && (a | ('a' - 'A')) == (b | ('a' - 'A'));
}

/* Alike but for case and one letter, which is not the first: `_update` is no slip. */
static bool is_slip_for(const char *key, const char *name) {
    size_t start = 0, key_end = strlen(key), name_end = strlen(name);
    while (same_letter(key[start], name[start]))
        start++;
    while (key_end > start && name_end > start &&
           same_letter(key[key_end - 1], name[name_end - 1])) {
        key_end--;
        name_end--;
    }
    return start > 0 && key_end <= start + 1 && name_end <= start + 1;
}

static void warn(Vm *vm, const File *file, int line, const char *message) {
    jib_log(vm->runtime, JIB_LOG_WARNING, "%s:%d: %s", file->path, line, message);
}

static lua_Debug describe_function(lua_State *lua) {
    lua_Debug info;
    lua_getinfo(lua, ">Su", &info);
    return info;
}

static void look_for_misspelt(lua_State *lua, const File *file, const char *name, int type) {
    for (lua_pushnil(lua); lua_next(lua, 1); lua_pop(lua, 1)) {
        const char *key = lua_type(lua, -2) == LUA_TSTRING ? lua_tostring(lua, -2) : "";
        if (lua_type(lua, -1) != type || !is_slip_for(key, name))
            continue;
        int line = type == LUA_TFUNCTION ? describe_function(lua).linedefined
                                         : jib_line_of_key(file, NULL, key);
        warn(vm_of(lua), file, line,
             lua_pushfstring(lua, "'%s' means nothing to Jib; did you mean '%s'?", key, name));
        break;
    }
    lua_settop(lua, 1);
}

static void look_for_dt(lua_State *lua, const Program *program) {
    push_ref(lua, program->hooks[UPDATE]);
    const char *third = lua_getlocal(lua, NULL, 3);
    if (third && jib_choice_index("dt|delta_time|deltaTime", third) >= 0)
        warn(vm_of(lua), program_file(program), describe_function(lua).linedefined,
             "update is not given the time step, which is frame.dt; what follows the frame is a "
             "filter's pose");
    lua_settop(lua, 1);
}

void jib_warn_of_slips(lua_State *lua, const Program *program) {
    const File *file = program_file(program);
    for (Hook hook = 0; hook < HOOK_COUNT; hook++)
        if (!program->hooks[hook])
            look_for_misspelt(lua, file, jib_hook_names[hook], LUA_TFUNCTION);
    bool lacks_params =
        program->kind != JIB_RIG_SCRIPT && lua_getfield(lua, 1, "params") == LUA_TNIL;
    lua_settop(lua, 1);
    if (lacks_params)
        look_for_misspelt(lua, file, "params", LUA_TTABLE);
    if (program->hooks[UPDATE])
        look_for_dt(lua, program);
}

void jib_warn_if_no_filter(Vm *vm, const Program *program) {
    if (program->kind != JIB_MODE_SCRIPT || program->evicted)
        return;
    push_ref(vm->lua, program->hooks[UPDATE]);
    lua_Debug update = describe_function(vm->lua);
    if (!update.isvararg)
        warn(vm, program_file(program), update.linedefined,
             "this is a mode, used as a filter: its update takes no pose, so it hides the mode "
             "before it");
}
