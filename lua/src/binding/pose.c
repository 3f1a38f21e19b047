/* jib.Pose. */
#include "binding.h"

#include <stddef.h>
#include <string.h>

/* A jib_pose packed tightly, as every frame makes one. Most have no pivot, and end before it. */
typedef struct Pose {
    uint32_t tag;
    bool has_look_at, has_pivot, upright;
    jib_vec3 position;
    jib_quat rotation;
    double fov, ortho_size, near_plane, far_plane;
    jib_vec3 look_at;
    jib_vec3 pivot;
} Pose;

enum { POSITION, ROTATION_FIELD, FOV, ORTHO_SIZE, NEAR, FAR, LOOK_AT, PIVOT, FIELD_COUNT };
static const char *const fields[] = {[POSITION] = "position",
                                     [ROTATION_FIELD] = "rotation",
                                     [FOV] = "fov",
                                     [ORTHO_SIZE] = "ortho_size",
                                     [NEAR] = "near",
                                     [FAR] = "far",
                                     [LOOK_AT] = "look_at",
                                     [PIVOT] = "pivot",
                                     NULL};

static size_t size_of(bool has_pivot) {
    return has_pivot ? sizeof(Pose) : offsetof(Pose, pivot);
}

int jib_push_pose(lua_State *lua, const jib_pose *pose) {
    if (!vec_is_usable(pose->position))
        jib_not_finite(lua, "pose");
    Pose packed = {TAG(POSE),        pose->has_look_at, pose->has_pivot, pose->upright,
                   pose->position,   pose->rotation,    pose->fov,       pose->ortho_size,
                   pose->near_plane, pose->far_plane,   pose->look_at,   pose->pivot};
    memcpy(new_object(lua, POSE, size_of(pose->has_pivot)), &packed, size_of(pose->has_pivot));
    return 1;
}

static jib_pose unpacked(const Pose *pose) {
    return (jib_pose){pose->position,    pose->rotation,
                      pose->fov,         pose->ortho_size,
                      pose->near_plane,  pose->far_plane,
                      pose->look_at,     pose->has_pivot ? pose->pivot : vec(0, 0, 0),
                      pose->has_look_at, pose->has_pivot,
                      pose->upright};
}

bool jib_test_pose(lua_State *lua, int index, jib_pose *out) {
    const Pose *pose = test_object(lua, index, POSE);
    if (pose)
        *out = unpacked(pose);
    return pose;
}

/* A lens number of 0 is one that was not given. */
static int push_lens(lua_State *lua, double number) {
    return number > 0 ? push_number(lua, number) : 0;
}

static int get(lua_State *lua) {
    const Pose *pose = check_object(lua, 1, POSE);
    switch (jib_member(lua, POSE)) {
    case POSITION:
        return push_vector(lua, pose->position);
    case ROTATION_FIELD:
        return push_rotation(lua, pose->rotation);
    case FOV:
        return push_lens(lua, pose->fov);
    case ORTHO_SIZE:
        return push_lens(lua, pose->ortho_size);
    case NEAR:
        return push_lens(lua, pose->near_plane);
    case FAR:
        return push_lens(lua, pose->far_plane);
    case LOOK_AT:
        return pose->has_look_at ? push_vector(lua, pose->look_at) : 0;
    case PIVOT:
        return pose->has_pivot ? push_vector(lua, pose->pivot) : 0;
    default:
        return 1;
    }
}

static double optional_fov(lua_State *lua, int index) {
    return lua_isnoneornil(lua, index) ? 0 : clamp(check_number(lua, index), MIN_FOV, MAX_FOV);
}

static int create(lua_State *lua) {
    jib_pose pose = {check_vector(lua, 1), check_rotation(lua, 2), optional_fov(lua, 3)};
    return jib_push_pose(lua, &pose);
}

static int look_at(lua_State *lua) {
    jib_pose pose = jib_look_at(check_vector(lua, 1), check_vector(lua, 2), optional_fov(lua, 3));
    return jib_push_pose(lua, &pose);
}

static int orbit(lua_State *lua) {
    jib_vec3 center = check_vector(lua, 1);
    jib_quat rotation = jib_quat_of_angles((Angles){check_number(lua, 2), check_number(lua, 3)});
    jib_vec3 eye = vec_add(center, quat_rotate(rotation, vec(0, 0, check_number(lua, 4))));
    jib_pose pose = {eye, rotation, optional_fov(lua, 5), .look_at = center, .has_look_at = true};
    return jib_push_pose(lua, &pose);
}

static int ortho(lua_State *lua) {
    jib_pose pose = {check_vector(lua, 1),
                     lua_isnoneornil(lua, 3) ? NO_ROTATION : check_rotation(lua, 3),
                     .ortho_size = check_number(lua, 2)};
    luaL_argcheck(lua, pose.ortho_size > 0, 2, "must be more than 0");
    return jib_push_pose(lua, &pose);
}

/* These read the value on top, which is that of the field `name`. */
static const void *field_object(lua_State *lua, const char *name, ClassId class) {
    const void *object = test_object(lua, -1, class);
    if (!object)
        luaL_error(lua, "a pose's '%s' must be a %s, not a %s", name,
                   class == VECTOR ? "vec3" : "quat", jib_type_name(lua, -1));
    return object;
}

static jib_vec3 field_vector(lua_State *lua, const char *name) {
    const Vector *vector = field_object(lua, name, VECTOR);
    return vector ? vector->value : vec(0, 0, 0);
}

static double field_number(lua_State *lua, const char *name) {
    if (lua_type(lua, -1) != LUA_TNUMBER || !is_usable(lua_tonumber(lua, -1)))
        luaL_error(lua, "a pose's '%s' must be a finite number", name);
    return greatest(lua_tonumber(lua, -1), 0);
}

static void change(lua_State *lua, jib_pose *pose, const char *name) {
    int field = 0;
    while (field < FIELD_COUNT && strcmp(fields[field], name) != 0)
        field++;
    const Rotation *rotation;
    switch (field) {
    case POSITION:
        pose->position = field_vector(lua, name);
        pose->upright = false;
        break;
    case ROTATION_FIELD:
        rotation = field_object(lua, name, ROTATION);
        pose->rotation = rotation ? rotation->value : NO_ROTATION;
        pose->upright = false;
        break;
    case FOV:
        pose->fov = clamp(field_number(lua, name), MIN_FOV, MAX_FOV);
        break;
    case ORTHO_SIZE:
        pose->ortho_size = field_number(lua, name);
        break;
    case NEAR:
        pose->near_plane = field_number(lua, name);
        break;
    case FAR:
        pose->far_plane = field_number(lua, name);
        break;
    case LOOK_AT:
        pose->look_at = field_vector(lua, name);
        pose->has_look_at = true;
        pose->upright = false;
        break;
    case PIVOT:
        pose->pivot = field_vector(lua, name);
        pose->has_pivot = true;
        break;
    default: {
        Suggestion suggestion = {name};
        for (field = 0; field < FIELD_COUNT; field++)
            jib_suggest(&suggestion, fields[field]);
        luaL_error(lua, "a pose has no field '%s'%s", name, suggestion.text);
    }
    }
}

static int with(lua_State *lua) {
    jib_pose pose = unpacked(check_object(lua, 1, POSE));
    luaL_checktype(lua, 2, LUA_TTABLE);
    for (lua_pushnil(lua); lua_next(lua, 2); lua_pop(lua, 1)) {
        luaL_argcheck(lua, lua_type(lua, -2) == LUA_TSTRING, 2, "its fields must be named");
        change(lua, &pose, lua_tostring(lua, -2));
    }
    return jib_push_pose(lua, &pose);
}

static int project(lua_State *lua) {
    jib_pose pose = unpacked(check_object(lua, 1, POSE));
    double aspect = check_number(lua, 3);
    luaL_argcheck(lua, aspect > 0, 3, "must be more than 0");
    if (pose.fov == 0 && !is_orthographic(&pose))
        pose.fov = jib_current_call(lua)->rig->tuning.lens.fov;
    jib_vec3 screen = jib_pose_project(&pose, aspect, check_vector(lua, 2));
    return push_parts(lua, screen.x, screen.y, screen.z);
}

static int equal(lua_State *lua) {
    jib_pose a, b;
    return push_boolean(lua, jib_test_pose(lua, 1, &a) && jib_test_pose(lua, 2, &b) &&
                                 vec_equal(a.position, b.position) &&
                                 quat_equal(a.rotation, b.rotation) && a.fov == b.fov &&
                                 a.ortho_size == b.ortho_size && a.near_plane == b.near_plane &&
                                 a.far_plane == b.far_plane && a.has_look_at == b.has_look_at &&
                                 a.has_pivot == b.has_pivot && vec_equal(a.pivot, b.pivot) &&
                                 (!a.has_look_at || vec_equal(a.look_at, b.look_at)));
}

static int describe(lua_State *lua) {
    jib_vec3 eye = ((const Pose *)check_object(lua, 1, POSE))->position;
    return jib_push_description(lua, "pose at ", (double[]){eye.x, eye.y, eye.z}, 3);
}

static const luaL_Reg methods[] = {{"with", with}, {"project", project}, {0}};
static const luaL_Reg metamethods[] = {
    {"__index", get}, {"__eq", equal}, {"__tostring", describe}, {0}};

const Class jib_pose_class = {"pose", fields, methods, metamethods};
const luaL_Reg jib_pose_functions[] = {
    {"pose", create}, {"look_at", look_at}, {"orbit", orbit}, {"ortho", ortho}, {0}};
