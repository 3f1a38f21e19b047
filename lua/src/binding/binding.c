/* Registers the classes and `require "jib"`, and words the errors that they share. */
#include "binding.h"

#include "../repeatable.h"
#include "../sandbox.h"

#include <string.h>

static const Class *const classes[CLASS_COUNT] = {
    [VECTOR] = &jib_vector_class,   [ROTATION] = &jib_rotation_class,
    [POSE] = &jib_pose_class,       [DAMPER] = &jib_damper_class,
    [SPRING] = &jib_spring_class,   [TARGET] = &jib_target_class,
    [RIG] = &jib_rig_class,         [TELEMETRY] = &jib_telemetry_class,
    [FRAME] = &jib_frame_class,     [INPUT] = &jib_input_class,
    [COMFORT] = &jib_comfort_class, [TARGETS] = &jib_targets_class,
    [RIGS] = &jib_rigs_class,       [VALUES] = &jib_values_class};

const char *jib_type_name(lua_State *lua, int index) {
    uint32_t class = (tag_at(lua, index) - TAG(0)) / 2;
    return class < CLASS_COUNT ? classes[class]->name : luaL_typename(lua, index);
}

static bool has_method(const Class *class, lua_CFunction function) {
    for (const luaL_Reg *method = class->methods; method && method->name; method++)
        if (method->func == function)
            return true;
    return false;
}

/* Mixing up '.' and ':' shifts every argument, so an error about one of them would mislead. */
static void check_punctuation(lua_State *lua) {
    lua_Debug call;
    if (!lua_getstack(lua, 0, &call) || !lua_getinfo(lua, "nf", &call))
        return;
    lua_CFunction function = lua_tocfunction(lua, -1);
    lua_pop(lua, 1);
    bool is_method = false, has_self = false;
    for (ClassId class = 0; class < CLASS_COUNT; class ++) {
        bool owns = has_method(classes[class], function);
        is_method |= owns;
        has_self |= owns && test_object(lua, 1, class);
    }
    if (is_method && !has_self && strcmp(call.namewhat, "field") == 0)
        luaL_error(lua, "'%s' is a method: call it with a colon, as in x:%s(...)", call.name,
                   call.name);
    if (!is_method && strcmp(call.namewhat, "method") == 0)
        luaL_error(lua, "call it with a dot, as in jib.%s(...)", call.name);
}

void jib_wrong_class(lua_State *lua, int index, ClassId class) {
    check_punctuation(lua);
    luaL_typeerror(lua, index, classes[class]->name);
    UNREACHABLE();
}

void jib_wrong_number(lua_State *lua, int index) {
    check_punctuation(lua);
    if (!lua_isnumber(lua, index))
        luaL_typeerror(lua, index, "number");
    luaL_argerror(lua, index,
                  isfinite(lua_tonumber(lua, index)) ? "the number is beyond 1e15"
                                                     : "the number is not finite");
    UNREACHABLE();
}

void jib_not_finite(lua_State *lua, const char *what) {
    luaL_error(lua, "the %s is not finite: was something divided by zero?", what);
    UNREACHABLE();
}

/* The class's table of members keeps the name alive, and so keeps its address from being reused. */
static Member look_up(lua_State *lua, ClassId class) {
    lua_pushvalue(lua, 2);
    int type = lua_rawget(lua, lua_upvalueindex(1));
    if (type == LUA_TNIL)
        jib_unknown_key(lua, lua_upvalueindex(1),
                        lua_pushfstring(lua, "a %s has no field", jib_type_name(lua, 1)), "");
    Member member = {lua_topointer(lua, 2), lua_tocfunction(lua, -1), class,
                     type == LUA_TNUMBER ? (int)lua_tointeger(lua, -1) : METHOD};
    lua_pop(lua, 1);
    return member;
}

/* Lua keeps one copy of a short text, so a name is known again by its address. */
int jib_member(lua_State *lua, ClassId class) {
    const void *name = lua_topointer(lua, 2);
    uint32_t hash = ((uint32_t)(uintptr_t)name + class) * 0x9E3779B1U;
    Member *member = &vm_of(lua)->members[hash >> (32 - MEMBER_BITS)];
    if (!name || member->name != name || member->class != (int)class)
        *member = look_up(lua, class);
    if (member->method)
        lua_pushcfunction(lua, member->method);
    return member->field;
}

Call *jib_current_call(lua_State *lua) {
    Call *call = vm_of(lua)->call;
    if (call)
        return call;
    luaL_error(lua, "this works only in a hook such as update, not as the file loads");
    UNREACHABLE();
}

void *jib_scratch_or_raise(lua_State *lua, size_t size) {
    void *block = jib_scratch(vm_of(lua)->runtime, size);
    jib_raise_unless_ok(lua, block ? JIB_OK : JIB_ERROR_MEMORY);
    return block;
}

int jib_push_description(lua_State *lua, const char *name, const double *numbers, int count) {
    for (int i = 0; i < count; i++)
        lua_pushfstring(lua, "%s%s%f%s", i ? "" : name, i ? ", " : "(", numbers[i],
                        i + 1 < count ? "" : ")");
    lua_concat(lua, count);
    return 1;
}

int jib_push_pairs_by_name(lua_State *lua, const List *named) {
    jib_charge(lua, named->count);
    lua_createtable(lua, 0, (int)named->count);
    for (size_t i = 0; i < named->count; i++) {
        lua_getfield(lua, 1, named->items[i]);
        lua_setfield(lua, -2, named->items[i]);
    }
    return jib_push_iterator(lua, lua_gettop(lua));
}

bool jib_push_known(lua_State *lua, lua_Integer key) {
    push_ref(lua, vm_of(lua)->objects);
    bool known = lua_rawgeti(lua, -1, key) != LUA_TNIL;
    lua_copy(lua, -1, -2);
    lua_pop(lua, known ? 1 : 2);
    return known;
}

void jib_make_known(lua_State *lua, lua_Integer key) {
    push_ref(lua, vm_of(lua)->objects);
    lua_pushvalue(lua, -2);
    lua_rawseti(lua, -2, key);
    lua_pop(lua, 1);
}

static int refuse_write(lua_State *lua) {
    return luaL_error(lua, "a %s is read-only, so its '%s' cannot be set", jib_type_name(lua, 1),
                      luaL_tolstring(lua, 2, NULL));
}

static int register_class(lua_State *lua, const Class *class) {
    lua_newtable(lua);
    lua_pushcfunction(lua, refuse_write);
    lua_setfield(lua, -2, "__newindex");
    lua_pushstring(lua, class->name);
    lua_pushvalue(lua, -1);
    lua_setfield(lua, -3, "__name");
    lua_setfield(lua, -2, "__metatable");

    lua_newtable(lua);
    for (int i = 0; class->fields && class->fields[i]; i++) {
        lua_pushinteger(lua, i);
        lua_setfield(lua, -2, class->fields[i]);
    }
    if (class->methods)
        luaL_setfuncs(lua, class->methods, 0);
    luaL_setfuncs(lua, class->metamethods, 1);
    return luaL_ref(lua, LUA_REGISTRYINDEX);
}

static int index_library(lua_State *lua) {
    if (lua_type(lua, 2) == LUA_TSTRING && strcmp(lua_tostring(lua, 2), "drawing") == 0)
        return push_boolean(lua, vm_of(lua)->runtime->drawings != NULL);
    return jib_unknown_key(lua, 1, "there is no", "jib.");
}

static void push_library(lua_State *lua) {
    static const luaL_Reg *const parts[] = {
        jib_vector_functions, jib_rotation_functions, jib_pose_functions, jib_follower_functions,
        jib_number_functions, jib_game_functions,     jib_draw_functions};
    lua_newtable(lua);
    for (size_t i = 0; i < COUNT(parts); i++)
        luaL_setfuncs(lua, parts[i], 0);
    push_ref(lua, vm_of(lua)->views[VALUES]);
    lua_setfield(lua, -2, "values");
    lua_newtable(lua);
    lua_pushcfunction(lua, index_library);
    lua_setfield(lua, -2, "__index");
    lua_setmetatable(lua, -2);
    jib_seal(lua, "jib.");
}

void jib_open_binding(lua_State *lua) {
    Vm *vm = vm_of(lua);
    for (ClassId id = 0; id < CLASS_COUNT; id++)
        vm->metatables[id] = register_class(lua, classes[id]);
    for (ClassId id = FRAME; id < CLASS_COUNT; id++) {
        new_object(lua, id, sizeof(uint32_t));
        vm->views[id] = luaL_ref(lua, LUA_REGISTRYINDEX);
    }
    lua_newtable(lua);
    lua_newtable(lua);
    lua_pushliteral(lua, "v");
    lua_setfield(lua, -2, "__mode");
    lua_setmetatable(lua, -2);
    vm->objects = luaL_ref(lua, LUA_REGISTRYINDEX);
    lua_newtable(lua);
    vm->answers = luaL_ref(lua, LUA_REGISTRYINDEX);
    push_library(lua);
    vm->library = luaL_ref(lua, LUA_REGISTRYINDEX);
}
