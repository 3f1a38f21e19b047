/* An allow-list. What could run without bound is charged to the budget or left out. */
#include "sandbox.h"

#include "metered.h"
#include "repeatable.h"
#include "script.h"

#include <lualib.h>
#include <string.h>

typedef struct Library {
    const char *name;
    lua_CFunction open;
    const char *allowed; /* null is everything */
} Library;

static const Library libraries[] = {
    {"math", luaopen_math, NULL},
    {"string", luaopen_string, "byte|char|format|len|lower|rep|reverse|sub|upper"},
    {"table", luaopen_table, "concat|insert|pack|remove|sort|unpack"},
    {"coroutine", luaopen_coroutine, "create|isyieldable|resume|running|status|wrap|yield"},
};

static const char allowed_globals[] =
    "assert|error|getmetatable|ipairs|next|pairs|pcall|print|rawequal|rawget|rawlen|require|select|"
    "setmetatable|tonumber|tostring|type|_VERSION|math|string|table|coroutine";

static const char left_out[] =
    "_G|collectgarbage|debug|dofile|io|load|loadfile|os|package|rawset|utf8|warn|xpcall|"
    "coroutine.close|table.move|string.dump|string.find|string.gmatch|string.gsub|string.match|"
    "string.pack|string.packsize|string.unpack";

void jib_raise_unless_ok(lua_State *lua, jib_status status) {
    if (status == JIB_ERROR_MEMORY)
        vm_of(lua)->budget.overrun = OVERRUN_HOST_MEMORY;
    if (status)
        luaL_error(lua, "%s", jib_error(vm_of(lua)->runtime));
}

int jib_unknown_key(lua_State *lua, int table, const char *what, const char *prefix) {
    Suggestion suggestion = {luaL_tolstring(lua, 2, NULL)};
    jib_push_sorted_keys(lua, table);
    for (lua_Integer i = 1; lua_rawgeti(lua, -1, i) == LUA_TSTRING; i++) {
        jib_suggest(&suggestion, lua_tostring(lua, -1));
        lua_pop(lua, 1);
    }
    return luaL_error(lua, "%s '%s%s'%s", what, prefix, suggestion.unknown, suggestion.text);
}

static int read_unknown(lua_State *lua) {
    const char *prefix = lua_tostring(lua, lua_upvalueindex(1));
    const char *name = lua_pushfstring(lua, "%s%s", prefix, luaL_tolstring(lua, 2, NULL));
    if (jib_choice_index(left_out, name) >= 0)
        return luaL_error(lua, "'%s' is left out unless the game trusts its scripts", name);
    if (strcmp(name, "jib") == 0)
        return luaL_error(lua, "undefined variable 'jib'; begin with: local jib = require \"jib\"");
    return jib_unknown_key(lua, 1, *prefix ? "there is no" : "undefined variable", prefix);
}

static int refuse_write(lua_State *lua) {
    const char *prefix = lua_tostring(lua, lua_upvalueindex(1));
    const char *key = luaL_tolstring(lua, 2, NULL);
    if (*prefix)
        return luaL_error(lua, "'%s%s' is read-only", prefix, key);
    return luaL_error(lua, "'%s' would be a global; make it a local, or keep it in self", key);
}

static int pairs_of_sealed(lua_State *lua) {
    return jib_push_iterator(lua, lua_upvalueindex(1));
}

static void set_closure(lua_State *lua, const char *key, lua_CFunction function) {
    lua_pushcclosure(lua, function, 1);
    lua_setfield(lua, -2, key);
}

static void set_hidden_metatable(lua_State *lua) {
    lua_pushboolean(lua, false);
    lua_setfield(lua, -2, "__metatable");
    lua_setmetatable(lua, -2);
}

void jib_seal(lua_State *lua, const char *prefix) {
    int contents = lua_gettop(lua);
    if (lua_getmetatable(lua, contents)) {
        lua_pop(lua, 1);
    } else {
        lua_createtable(lua, 0, 1);
        lua_pushstring(lua, prefix);
        set_closure(lua, "__index", read_unknown);
        lua_setmetatable(lua, contents);
    }
    lua_newtable(lua);
    lua_createtable(lua, 0, 4);
    lua_pushvalue(lua, contents);
    lua_setfield(lua, -2, "__index");
    lua_pushstring(lua, prefix);
    set_closure(lua, "__newindex", refuse_write);
    lua_pushvalue(lua, contents);
    set_closure(lua, "__pairs", pairs_of_sealed);
    set_hidden_metatable(lua);
    lua_replace(lua, contents);
}

static int print_to_log(lua_State *lua) {
    const Vm *vm = vm_of(lua);
    int count = lua_gettop(lua);
    jib_charge(lua, 1000);
    luaL_Buffer line;
    luaL_buffinit(lua, &line);
    for (int i = 1; i <= count; i++) {
        luaL_addstring(&line, i > 1 ? "\t" : "");
        luaL_tolstring(lua, i, NULL);
        luaL_addvalue(&line);
    }
    luaL_pushresult(&line);
    if (!(vm->call && vm->runtime->rehearsing))
        jib_log(vm->runtime, JIB_LOG_INFO, "%s", lua_tostring(lua, -1));
    return 0;
}

/* Replaces the table on top with a sealed copy of its allowed part. */
static void restrict_to(lua_State *lua, const char *allowed, const char *prefix) {
    lua_newtable(lua);
    for (lua_pushnil(lua); lua_next(lua, -3); lua_pop(lua, 1)) {
        const char *name = lua_tostring(lua, -2);
        if (!allowed || jib_choice_index(allowed, name) >= 0) {
            lua_pushvalue(lua, -1);
            lua_setfield(lua, -4, name);
        }
    }
    jib_seal(lua, prefix);
    lua_remove(lua, -2);
}

/* Strings reach their methods from any environment, so these are replaced too. */
static void restrict_string_methods(lua_State *lua) {
    lua_pushliteral(lua, "");
    lua_createtable(lua, 0, 2);
    lua_getglobal(lua, "string");
    lua_setfield(lua, -2, "__index");
    set_hidden_metatable(lua);
    lua_pop(lua, 1);
}

static void restrict_globals(lua_State *lua) {
    jib_meter_library(lua);
    for (size_t i = 0; i < COUNT(libraries); i++) {
        const char *prefix = lua_pushfstring(lua, "%s.", libraries[i].name);
        lua_getglobal(lua, libraries[i].name);
        restrict_to(lua, libraries[i].allowed, prefix);
        lua_setglobal(lua, libraries[i].name);
        lua_pop(lua, 1);
    }
    restrict_string_methods(lua);
    restrict_to(lua, allowed_globals, "");
}

void jib_open_sandbox(lua_State *lua) {
    Vm *vm = vm_of(lua);
    bool trusted = vm->runtime->config.trusted;
    if (trusted)
        luaL_openlibs(lua);
    for (size_t i = 0; i < COUNT(libraries); i++)
        luaL_requiref(lua, libraries[i].name, libraries[i].open, true);
    luaL_requiref(lua, LUA_GNAME, luaopen_base, true);
    lua_register(lua, "print", print_to_log);
    lua_register(lua, "require", jib_require_module);
    jib_make_repeatable(lua);
    if (!trusted)
        restrict_globals(lua);
    vm->globals = luaL_ref(lua, LUA_REGISTRYINDEX);
}
