/* jib.Target and its telemetry. Each object holds its target, so it never shows another. */
#include "binding.h"

typedef struct Handle {
    uint32_t tag;
    Target *target;
} Handle;

enum {
    NAME,
    ALIVE,
    POSITION,
    ROTATION_FIELD,
    HEADING,
    VELOCITY,
    SPEED,
    ACCELERATION,
    SIZE,
    PIVOT,
    TELEMETRY_FIELD
};

static const char *const fields[] = {[NAME] = "name",
                                     [ALIVE] = "alive",
                                     [POSITION] = "position",
                                     [ROTATION_FIELD] = "rotation",
                                     [HEADING] = "heading",
                                     [VELOCITY] = "velocity",
                                     [SPEED] = "speed",
                                     [ACCELERATION] = "acceleration",
                                     [SIZE] = "size",
                                     [PIVOT] = "pivot",
                                     [TELEMETRY_FIELD] = "telemetry",
                                     NULL};

/* The keys are negative, and so never a rig's id. */
static int push_handle(lua_State *lua, Target *target, ClassId class) {
    lua_Integer key = -(lua_Integer)((uintptr_t)target + (class == TELEMETRY));
    if (jib_push_known(lua, key))
        return 1;
    ((Handle *)new_object(lua, class, sizeof(Handle)))->target = target_hold(target);
    jib_make_known(lua, key);
    return 1;
}

int jib_push_target(lua_State *lua, Target *target) {
    if (target)
        return push_handle(lua, target, TARGET);
    lua_pushnil(lua);
    return 1;
}

Target *jib_check_target(lua_State *lua, int index) {
    return ((Handle *)check_object(lua, index, TARGET))->target;
}

uint32_t jib_id_at(lua_State *lua, int index) {
    const Handle *handle = test_object(lua, index, TARGET);
    return handle ? handle->target->id : jib_rig_id_at(lua, index);
}

static int release(lua_State *lua) {
    jib_target_release(vm_of(lua)->runtime, ((Handle *)lua_touserdata(lua, 1))->target);
    return 0;
}

static int get(lua_State *lua) {
    Target *target = jib_check_target(lua, 1);
    const jib_target_state *now = &target->now;
    switch (jib_member(lua, TARGET)) {
    case NAME:
        return push_text(lua, target->name);
    case ALIVE:
        return push_boolean(lua, target->alive);
    case POSITION:
        return push_vector(lua, now->position);
    case ROTATION_FIELD:
        return push_rotation(lua, now->rotation);
    case HEADING:
        return push_number(lua, jib_heading(now->rotation));
    case VELOCITY:
        return push_vector(lua, now->velocity);
    case SPEED:
        return push_number(lua, vec_length(now->velocity));
    case ACCELERATION:
        return push_vector(lua, now->acceleration);
    case SIZE:
        return push_vector(lua, target->size);
    case PIVOT:
        return push_vector(lua, target_pivot(target));
    case TELEMETRY_FIELD:
        return push_handle(lua, target, TELEMETRY);
    default:
        return 1;
    }
}

static int point(lua_State *lua) {
    return push_vector(lua, target_point(jib_check_target(lua, 1), check_vector(lua, 2)));
}

static int ahead(lua_State *lua) {
    const jib_target_state *now = &jib_check_target(lua, 1)->now;
    jib_vec3 travel = vec_scale(now->velocity, check_number(lua, 2));
    if (!lua_isnoneornil(lua, 3))
        travel = vec_limit(travel, check_amount(lua, 3));
    return push_vector(lua, vec_add(now->position, travel));
}

static int anchor(lua_State *lua) {
    const Target *target = jib_check_target(lua, 1);
    const Anchor *found = jib_list_find(&target->anchors, luaL_checkstring(lua, 2));
    if (!found) {
        lua_pushnil(lua);
        return 1;
    }
    push_vector(lua, target_point(target, found->position));
    return 1 + push_rotation(lua, quat_mul(target->now.rotation, found->rotation));
}

static int describe(lua_State *lua) {
    lua_pushfstring(lua, "target '%s'", jib_check_target(lua, 1)->name);
    return 1;
}

static const List *readings(lua_State *lua) {
    return &((Handle *)check_object(lua, 1, TELEMETRY))->target->telemetry;
}

static int get_reading(lua_State *lua) {
    const Reading *reading = jib_list_find(readings(lua), luaL_checkstring(lua, 2));
    return reading ? push_number(lua, reading->value) : 0;
}

static int pairs_of_readings(lua_State *lua) {
    return jib_push_pairs_by_name(lua, readings(lua));
}

static const luaL_Reg methods[] = {{"point", point}, {"ahead", ahead}, {"anchor", anchor}, {0}};
static const luaL_Reg metamethods[] = {
    {"__index", get}, {"__gc", release}, {"__tostring", describe}, {0}};
static const luaL_Reg telemetry_metamethods[] = {
    {"__index", get_reading}, {"__gc", release}, {"__pairs", pairs_of_readings}, {0}};

const Class jib_target_class = {"target", fields, methods, metamethods};
const Class jib_telemetry_class = {"target's telemetry", .metamethods = telemetry_metamethods};
