/* The objects that scripts handle. Each is a userdata that begins with its class's tag, so checking
 * one costs a comparison. Nothing that is not finite gets in: it is an error at the script's line.
 */
#ifndef JIB_BINDING_H
#define JIB_BINDING_H

#include "../vm.h"

typedef enum ClassId {
    VECTOR,
    ROTATION,
    POSE,
    DAMPER,
    SPRING,
    TARGET,
    TELEMETRY,
    RIG,
    /* Views: one object each, which shows the call in progress. */
    FRAME,
    INPUT,
    COMFORT,
    TARGETS,
    RIGS,
    VALUES,
    CLASS_COUNT
} ClassId;

_Static_assert((int)CLASS_COUNT <= (int)MAX_CLASSES, "Vm has too few slots");

/* Odd, unlike the pointer that begins a file handle of Lua's. */
#define TAG(class) (0x4A494201U + 2U * (class))

typedef struct Class {
    const char *name;
    const char *const *fields; /* ends with null */
    const luaL_Reg *methods;
    const luaL_Reg *metamethods; /* __index reads the fields, through jib_member */
} Class;

extern const Class jib_vector_class, jib_rotation_class, jib_pose_class, jib_damper_class,
    jib_spring_class, jib_target_class, jib_telemetry_class, jib_rig_class, jib_frame_class,
    jib_input_class, jib_comfort_class, jib_targets_class, jib_rigs_class, jib_values_class;

/* The functions of `require "jib"`, by the file that has them. */
extern const luaL_Reg jib_vector_functions[], jib_rotation_functions[], jib_pose_functions[],
    jib_follower_functions[], jib_number_functions[], jib_game_functions[], jib_draw_functions[];

/* Sets vm->library and the classes. */
void jib_open_binding(lua_State *lua);

enum { METHOD = -1 };

/* In an __index: the place of the key among the class's fields, or METHOD with the method pushed.
 * Any other key is an error. */
int jib_member(lua_State *lua, ClassId class);

const char *jib_type_name(lua_State *lua, int index);

/* The call in progress. While a script loads there is none, which is an error. */
Call *jib_current_call(lua_State *lua);

void *jib_scratch_or_raise(lua_State *lua, size_t size);

static inline uint32_t tag_at(lua_State *lua, int index) {
    const uint32_t *tag = lua_touserdata(lua, index);
    return tag ? *tag : 0;
}

static inline void *test_object(lua_State *lua, int index, ClassId class) {
    uint32_t *object = lua_touserdata(lua, index);
    return object && *object == TAG(class) ? object : NULL;
}

/* Raises "CLASS expected, got ...". */
_Noreturn void jib_wrong_class(lua_State *lua, int index, ClassId class);

/* Raises that the argument is no number, or not a finite one. */
_Noreturn void jib_wrong_number(lua_State *lua, int index);

/* Raises that the `what` being made is not finite. */
_Noreturn void jib_not_finite(lua_State *lua, const char *what);

static inline void *check_object(lua_State *lua, int index, ClassId class) {
    void *object = test_object(lua, index, class);
    if (!object)
        jib_wrong_class(lua, index, class);
    return object;
}

static inline void *new_object(lua_State *lua, ClassId class, size_t size) {
    uint32_t *object = lua_newuserdatauv(lua, size, 0);
    *object = TAG(class);
    push_ref(lua, vm_of(lua)->metatables[class]);
    lua_setmetatable(lua, -2);
    return object;
}

static inline double check_number(lua_State *lua, int index) {
    int is_number;
    double number = lua_tonumberx(lua, index, &is_number);
    if (!is_number || !is_usable(number))
        jib_wrong_number(lua, index);
    return number;
}

static inline double optional_number(lua_State *lua, int index, double otherwise) {
    return lua_isnoneornil(lua, index) ? otherwise : check_number(lua, index);
}

/* A number that is not negative. */
static inline double check_amount(lua_State *lua, int index) {
    double amount = check_number(lua, index);
    luaL_argcheck(lua, amount >= 0, index, "must not be negative");
    return amount;
}

typedef struct Vector {
    uint32_t tag;
    jib_vec3 value;
} Vector;

typedef struct Rotation {
    uint32_t tag;
    jib_quat value;
} Rotation;

static inline jib_vec3 check_vector(lua_State *lua, int index) {
    return ((const Vector *)check_object(lua, index, VECTOR))->value;
}

static inline jib_quat check_rotation(lua_State *lua, int index) {
    return ((const Rotation *)check_object(lua, index, ROTATION))->value;
}

/* Each of the pushes returns the number of values that it pushed. */
static inline int push_number(lua_State *lua, double number) {
    lua_pushnumber(lua, number);
    return 1;
}

static inline int push_boolean(lua_State *lua, bool boolean) {
    lua_pushboolean(lua, boolean);
    return 1;
}

static inline int push_text(lua_State *lua, const char *text) {
    lua_pushstring(lua, text);
    return 1;
}

static inline int push_parts(lua_State *lua, double x, double y, double z) {
    return push_number(lua, x) + push_number(lua, y) + push_number(lua, z);
}

static inline int push_vector(lua_State *lua, jib_vec3 vector) {
    if (!vec_is_usable(vector))
        jib_not_finite(lua, "vector");
    ((Vector *)new_object(lua, VECTOR, sizeof(Vector)))->value = vector;
    return 1;
}

static inline int push_rotation(lua_State *lua, jib_quat rotation) {
    if (!quat_is_usable(rotation))
        jib_not_finite(lua, "rotation");
    ((Rotation *)new_object(lua, ROTATION, sizeof(Rotation)))->value = quat_unit(rotation);
    return 1;
}

/* Pushes "`name`(1, 2, 3)". */
int jib_push_description(lua_State *lua, const char *name, const double *numbers, int count);

int jib_push_pose(lua_State *lua, const jib_pose *pose);
bool jib_test_pose(lua_State *lua, int index, jib_pose *out);

bool jib_is_follower(lua_State *lua, int index);
bool jib_follow_alike(lua_State *lua, int a, int b); /* both angles, say, or both vectors */
void jib_copy_follower(lua_State *lua, int index);

/* Null pushes nil. */
int jib_push_target(lua_State *lua, Target *target);
int jib_push_rig(lua_State *lua, const Rig *rig);
Target *jib_check_target(lua_State *lua, int index);

/* The id of a target or a rig; 0 for any other value. */
uint32_t jib_id_at(lua_State *lua, int index);
uint32_t jib_rig_id_at(lua_State *lua, int index);

/* The __pairs of an object that is indexed by the names of what `named` lists. */
int jib_push_pairs_by_name(lua_State *lua, const List *named);

/* Targets and rigs are made on demand and found again by a key. The first pushes the one that
 * exists, or returns false; the second records the one on top. */
bool jib_push_known(lua_State *lua, lua_Integer key);
void jib_make_known(lua_State *lua, lua_Integer key);

#endif
