/* Walks over tables, which the budget and the stack's limit keep finite. */
#include "state.h"

#include "binding/binding.h"

enum { ENTRY_COST = 4, MAX_DEPTH = 100 };

static void descend(lua_State *lua, int depth) {
    if (depth > MAX_DEPTH)
        luaL_error(lua, "its state is nested too deeply to keep");
    luaL_checkstack(lua, 10, NULL);
}

static void refuse_code(lua_State *lua, int index) {
    if (lua_isthread(lua, index) || (lua_isfunction(lua, index) && !lua_iscfunction(lua, index)))
        luaL_error(lua, "its state holds code");
    if (lua_iscfunction(lua, index) && lua_getupvalue(lua, index, 1))
        luaL_error(lua, "its state holds an iterator");
}

/* Replaces the value on top. The table at `copies` maps what has been seen to its copy. */
static void copy(lua_State *lua, int copies, int depth) {
    int original = lua_gettop(lua);
    descend(lua, depth);
    refuse_code(lua, original);
    if (!lua_istable(lua, original) && !jib_is_follower(lua, original))
        return;
    lua_pushvalue(lua, original);
    if (lua_rawget(lua, copies) != LUA_TNIL) {
        lua_replace(lua, original);
        return;
    }
    lua_pop(lua, 1);
    if (lua_istable(lua, original))
        lua_newtable(lua);
    else
        jib_copy_follower(lua, original);
    lua_pushvalue(lua, original);
    lua_pushvalue(lua, -2);
    lua_rawset(lua, copies);

    if (lua_istable(lua, original)) {
        for (lua_pushnil(lua); lua_next(lua, original);) {
            jib_charge(lua, ENTRY_COST);
            copy(lua, copies, depth + 1);
            lua_pushvalue(lua, -2);
            copy(lua, copies, depth + 1);
            lua_insert(lua, -2);
            lua_rawset(lua, original + 1);
        }
        if (lua_getmetatable(lua, original))
            lua_setmetatable(lua, -2);
    }
    lua_replace(lua, original);
}

void jib_copy_state(lua_State *lua) {
    lua_newtable(lua);
    lua_insert(lua, -2);
    copy(lua, lua_gettop(lua) - 1, 0);
    lua_remove(lua, -2);
}

static bool same_type(lua_State *lua, int a, int b) {
    return lua_type(lua, a) == lua_type(lua, b) &&
           (!lua_isuserdata(lua, a) || tag_at(lua, a) == tag_at(lua, b));
}

static void push_entry(lua_State *lua, int table, int key) {
    if (lua_istable(lua, table)) {
        lua_pushvalue(lua, key);
        lua_rawget(lua, table);
    } else {
        lua_pushnil(lua);
    }
}

/* An entry that both versions make, and the state lacks, is one that the script has removed. */
static void upgrade(lua_State *lua, int seen, int depth) {
    int old = lua_gettop(lua), fresh = old - 1, state = old - 2;
    descend(lua, depth);
    lua_pushvalue(lua, state);
    if (lua_rawget(lua, seen) != LUA_TNIL) {
        lua_settop(lua, state - 1);
        return;
    }
    lua_pushvalue(lua, state);
    lua_pushboolean(lua, true);
    lua_rawset(lua, seen);
    if (lua_getmetatable(lua, fresh))
        lua_setmetatable(lua, state);

    int key = lua_gettop(lua), made = key + 1, held = key + 2, made_before = key + 3;
    for (; lua_next(lua, fresh); lua_settop(lua, key)) {
        jib_charge(lua, ENTRY_COST);
        push_entry(lua, state, key);
        push_entry(lua, old, key);
        if (lua_istable(lua, held) && lua_istable(lua, made)) {
            lua_pushvalue(lua, held);
            lua_pushvalue(lua, made);
            lua_pushvalue(lua, made_before);
            upgrade(lua, seen, depth + 1);
        } else if (!same_type(lua, made, made_before) && !same_type(lua, made, held)) {
            lua_pushvalue(lua, key);
            lua_pushvalue(lua, made);
            lua_rawset(lua, state);
        }
    }
    lua_settop(lua, state - 1);
}

void jib_upgrade_state(lua_State *lua) {
    lua_newtable(lua);
    lua_insert(lua, -4);
    upgrade(lua, lua_gettop(lua) - 3, 0);
    lua_pop(lua, 1);
}
