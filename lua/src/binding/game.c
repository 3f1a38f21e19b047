/* How a script reaches the game: casts, events, host functions, impulses and named values.
 * In a rehearsal none of them has an effect. */
#include "world.h"

#include "../convert.h"
#include "../instance.h"
#include "../sandbox.h"
#include "binding.h"
#include "director.h"
#include "events.h"
#include "impulse.h"
#include "shared.h"

/* In instructions: about what each takes. */
enum { CAST_COST = 200, MESSAGE_COST = 200 };

static int cast(lua_State *lua) {
    const Rig *rig = jib_current_call(lua)->rig;
    jib_vec3 from = check_vector(lua, 1), path = vec_sub(check_vector(lua, 2), from);
    double radius = lua_isnoneornil(lua, 3) ? 0 : check_amount(lua, 3), length = vec_length(path);
    lua_Integer mask = luaL_optinteger(lua, 4, (lua_Integer)rig->tuning.collision.mask);
    jib_charge(lua, CAST_COST);

    Probe probe = {rig->runtime, (uint32_t)mask, {rig->target->id}};
    jib_hit hit = jib_probe(&probe, from, length > 0 ? vec_unit(path) : AXIS_UP, length, radius);
    if (!hit.hit) {
        lua_pushnil(lua);
        return 1;
    }
    push_number(lua, hit.distance);
    push_vector(lua, hit.normal);
    return 2 + push_boolean(lua, hit.overlap);
}

static int emit(lua_State *lua) {
    const Rig *rig = jib_current_call(lua)->rig;
    const char *name = luaL_checkstring(lua, 1);
    jib_value payload = jib_read_value(lua, 2, "the payload");
    jib_charge(lua, MESSAGE_COST);
    if (!rig->runtime->rehearsing && rig->director)
        jib_raise_unless_ok(lua,
                            jib_raise(rig->runtime, rig->director->id, rig->id, name, &payload));
    return 0;
}

static int push_answer(lua_State *lua) {
    jib_push_value(lua, lua_touserdata(lua, 1));
    return 1;
}

/* A rehearsal gets the function's last real answer. Among those, their own table stands for nil. */
static int push_last_answer(lua_State *lua, const Vm *vm, const char *name) {
    if (lua_getfield(lua, -1, name) == LUA_TNIL && vm->instance)
        vm->instance->unanswered |= jib_list_find(&vm->runtime->functions, name) != NULL;
    if (lua_rawequal(lua, -1, -2))
        lua_pushnil(lua);
    return 1;
}

static int call_host(lua_State *lua) {
    const Vm *vm = vm_of(lua);
    const char *name = luaL_checkstring(lua, 1);
    int count = lua_gettop(lua) - 1;
    jib_charge(lua, MESSAGE_COST + (uint64_t)count * sizeof(jib_value));
    jib_value *items = jib_scratch_or_raise(lua, (size_t)count * sizeof *items), *result;
    for (int i = 0; i < count; i++)
        items[i] = jib_read_value(lua, i + 2, "an argument");
    push_ref(lua, vm->answers);
    if (vm->runtime->rehearsing)
        return push_last_answer(lua, vm, name);
    jib_value args = {JIB_LIST, .as.list = {items, (size_t)count}};
    jib_raise_unless_ok(lua, jib_shared_call(vm->runtime, name, &args, &result));
    lua_pushcfunction(lua, push_answer);
    lua_pushlightuserdata(lua, result);
    int failed = lua_pcall(lua, 1, 1, 0);
    jib_free(vm->runtime, result);
    if (failed)
        return lua_error(lua);
    lua_pushvalue(lua, lua_isnil(lua, -1) ? -2 : -1);
    lua_setfield(lua, -3, name);
    return 1;
}

static int add_impulse(lua_State *lua) {
    const Rig *rig = jib_current_call(lua)->rig;
    luaL_checktype(lua, 1, LUA_TTABLE);
    jib_value record = jib_read_value(lua, 1, "the impulse");
    jib_impulse impulse;
    jib_charge(lua, MESSAGE_COST);
    jib_raise_unless_ok(lua, jib_impulse_read(rig->runtime, &record, &impulse));
    if (!rig->runtime->rehearsing && rig->director)
        jib_impulse_send(rig->runtime, impulse.radius > 0 ? NULL : rig->director, impulse);
    return 0;
}

static int get_value(lua_State *lua) {
    const Vm *vm = vm_of(lua);
    const char *name = luaL_checkstring(lua, 2);
    if (vm->runtime->rehearsing && vm->instance && vm->instance->written) {
        push_ref(lua, vm->instance->written);
        if (lua_getfield(lua, -1, name) != LUA_TNIL)
            return 1;
    }
    jib_charge(lua, vm->runtime->values.count);
    const NamedValue *entry = jib_list_find(&vm->runtime->values, name);
    jib_push_value(lua, entry ? entry->value : NULL);
    return 1;
}

static void pretend_to_set(lua_State *lua, Instance *instance, const char *name) {
    if (!instance->written) {
        lua_newtable(lua);
        instance->written = luaL_ref(lua, LUA_REGISTRYINDEX);
    }
    push_ref(lua, instance->written);
    lua_pushvalue(lua, 3);
    lua_setfield(lua, -2, name);
}

static int set_value(lua_State *lua) {
    jib_runtime *runtime = vm_of(lua)->runtime;
    const char *name = luaL_checkstring(lua, 2);
    jib_value value = jib_read_value(lua, 3, name);
    jib_charge(lua, MESSAGE_COST + runtime->values.count);
    if (!runtime->rehearsing)
        jib_raise_unless_ok(lua, jib_shared_set(runtime, name, &value, UNCHANGED));
    else if (vm_of(lua)->instance)
        pretend_to_set(lua, vm_of(lua)->instance, name);
    return 0;
}

static int pairs_of_values(lua_State *lua) {
    return jib_push_pairs_by_name(lua, &vm_of(lua)->runtime->values);
}

static const luaL_Reg values_metamethods[] = {
    {"__index", get_value}, {"__newindex", set_value}, {"__pairs", pairs_of_values}, {0}};

const Class jib_values_class = {"table of named values", .metamethods = values_metamethods};
const luaL_Reg jib_game_functions[] = {
    {"cast", cast}, {"emit", emit}, {"call", call_host}, {"impulse", add_impulse}, {0}};
