/* Brings a script's state up to date with a new version of its code. */
#include "binding/binding.h"
#include "state.h"

#include <string.h>

/* Places on the stack. */
enum {
    STATE = 1,
    FRESH_STATE,
    OLD_STATE,
    FRESH_CODE,
    OLD_CODE,
    SUCCESSORS, /* from the old code's tables and functions to the new code's */
    KEPT,       /* from the new scratch state's tables to the state's own */
    MERGED,
    RELINKED
};

/* Pushes nil if `table` is not one. Returns the entry's type. */
static int push_entry(lua_State *lua, int table, int key) {
    if (!lua_istable(lua, table)) {
        lua_pushnil(lua);
        return LUA_TNIL;
    }
    lua_pushvalue(lua, key);
    return lua_rawget(lua, table);
}

static void set_entry(lua_State *lua, int table, int key, int value) {
    lua_pushvalue(lua, key);
    lua_pushvalue(lua, value);
    lua_rawset(lua, table);
}

/* False if `map` already has the key. */
static bool add_entry(lua_State *lua, int map, int key, int value) {
    bool is_new = push_entry(lua, map, key) == LUA_TNIL;
    lua_pop(lua, 1);
    if (is_new)
        set_entry(lua, map, key, value);
    return is_new;
}

static void push_upvalue_named(lua_State *lua, int function, const char *name) {
    const char *found;
    for (int i = 1; (found = lua_getupvalue(lua, function, i)); i++) {
        jib_charge(lua, 1);
        if (strcmp(found, name) == 0)
            return;
        lua_pop(lua, 1);
    }
    lua_pushnil(lua);
}

static bool may_lead_to_class(lua_State *lua, int index) {
    return lua_istable(lua, index) || (lua_isfunction(lua, index) && !lua_iscfunction(lua, index));
}

/* Matches the two versions by the names of their fields and locals, which is how a class is found
 * whatever code makes its objects. */
static void find_successors(lua_State *lua, int old, int fresh, int depth) {
    if (depth > MAX_STATE_DEPTH || !may_lead_to_class(lua, old) ||
        lua_type(lua, old) != lua_type(lua, fresh))
        return;
    jib_state_descend(lua, depth);
    if (!add_entry(lua, SUCCESSORS, old, fresh))
        return;
    int top = lua_gettop(lua);
    if (lua_istable(lua, old)) {
        for (lua_pushnil(lua); lua_next(lua, old); lua_settop(lua, top + 1)) {
            jib_charge(lua, ENTRY_COST);
            push_entry(lua, fresh, top + 1);
            find_successors(lua, top + 2, top + 3, depth + 1);
        }
        return;
    }
    const char *name;
    for (int i = 1; (name = lua_getupvalue(lua, old, i)); i++, lua_settop(lua, top)) {
        push_upvalue_named(lua, fresh, name);
        find_successors(lua, top + 1, top + 2, depth + 1);
    }
}

/* Pushes what has replaced a table's metatable, or returns false. */
static bool push_new_class(lua_State *lua, int table) {
    int class = lua_gettop(lua) + 1, key = class + 1, methods = class + 2;
    if (!lua_getmetatable(lua, table))
        return false;
    /* One made on the spot, as { __index = Class }, is mended and succeeds itself. */
    lua_pushliteral(lua, "__index");
    push_entry(lua, class, key);
    if (push_entry(lua, SUCCESSORS, methods) != LUA_TNIL &&
        add_entry(lua, SUCCESSORS, class, class))
        set_entry(lua, class, key, methods + 1);
    lua_settop(lua, class);
    if (lua_rawget(lua, SUCCESSORS) != LUA_TNIL)
        return true;
    lua_pop(lua, 1);
    return false;
}

/* Whether two scratch states hold a table that the file itself has made. */
static bool is_files_own(lua_State *lua, int fresh, int old) {
    push_entry(lua, SUCCESSORS, old);
    bool is_own = lua_rawequal(lua, -1, fresh);
    lua_pop(lua, 1);
    return is_own;
}

static bool same_type(lua_State *lua, int a, int b) {
    if (jib_is_follower(lua, a) && jib_is_follower(lua, b) && !jib_follow_alike(lua, a, b))
        return false;
    return lua_type(lua, a) == lua_type(lua, b) &&
           (!lua_isuserdata(lua, a) || tag_at(lua, a) == tag_at(lua, b));
}

static bool is_false(lua_State *lua, int index) {
    return lua_isboolean(lua, index) && !lua_toboolean(lua, index);
}

/* Scripts write `false` for "none yet", so going to or from it is no change of type. */
static bool is_outdated(lua_State *lua, int held, int made, int made_before) {
    if (!lua_isnil(lua, held) &&
        (is_false(lua, held) || is_false(lua, made) || is_false(lua, made_before)))
        return false;
    return !same_type(lua, made, made_before) && !same_type(lua, made, held);
}

/* An entry that both versions make, and the state lacks, is one that the script has removed.
 * A list keeps its length, as other state may have been worked out from it. */
static void merge(lua_State *lua, int state, int fresh, int old, int depth) {
    jib_state_descend(lua, depth);
    if (depth == 0 || !is_files_own(lua, fresh, old))
        add_entry(lua, KEPT, fresh, state);
    if (!add_entry(lua, MERGED, state, state))
        return;
    if (push_new_class(lua, state))
        lua_pop(lua, 1);
    else if (lua_getmetatable(lua, fresh)) /* one that a hook makes has no name to go by */
        lua_setmetatable(lua, state);

    bool is_list = lua_rawlen(lua, state) > 0;
    int key = lua_gettop(lua) + 1, made = key + 1, held = key + 2, made_before = key + 3;
    for (lua_pushnil(lua); lua_next(lua, fresh); lua_settop(lua, key)) {
        jib_charge(lua, ENTRY_COST);
        bool lengthens =
            push_entry(lua, state, key) == LUA_TNIL && is_list && lua_isinteger(lua, key);
        push_entry(lua, old, key);
        if (lua_istable(lua, held) && lua_istable(lua, made))
            merge(lua, held, made, made_before, depth + 1);
        else if (!lengthens && is_outdated(lua, held, made, made_before))
            set_entry(lua, state, key, made);
    }
}

/* Leaves nothing that points at an old class, or back into the scratch state. */
static void relink(lua_State *lua, int table, int depth) {
    jib_state_descend(lua, depth);
    if (!add_entry(lua, RELINKED, table, table))
        return;
    if (push_new_class(lua, table))
        lua_setmetatable(lua, table);
    int key = lua_gettop(lua) + 1, value = key + 1, kept = key + 2;
    for (lua_pushnil(lua); lua_next(lua, table); lua_settop(lua, key)) {
        jib_charge(lua, ENTRY_COST);
        if (lua_istable(lua, key))
            relink(lua, key, depth + 1);
        if (!lua_istable(lua, value))
            continue;
        bool is_scratch = push_entry(lua, KEPT, value) != LUA_TNIL;
        if (is_scratch)
            set_entry(lua, table, key, kept);
        relink(lua, is_scratch ? kept : value, depth + 1);
    }
}

void jib_upgrade_state(lua_State *lua) {
    while (lua_gettop(lua) < RELINKED)
        lua_newtable(lua);
    find_successors(lua, OLD_CODE, FRESH_CODE, 0);
    merge(lua, STATE, FRESH_STATE, OLD_STATE, 0);
    relink(lua, STATE, 0);
}
