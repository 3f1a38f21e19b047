/* jib.Frame and its parts. They read the call in progress, so a frame costs only what is read. */
#include "binding.h"
#include "director.h"

enum {
    TIME,
    DT,
    REAL_DT,
    ASPECT,
    INPUT_FIELD,
    COMFORT_FIELD,
    RIG_FIELD,
    RIGS_FIELD,
    TARGET_FIELD,
    TARGETS_FIELD,
    PREVIOUS
};

static const char *const frame_fields[] = {[TIME] = "time",           [DT] = "dt",
                                           [REAL_DT] = "real_dt",     [ASPECT] = "aspect",
                                           [INPUT_FIELD] = "input",   [COMFORT_FIELD] = "comfort",
                                           [RIG_FIELD] = "rig",       [RIGS_FIELD] = "rigs",
                                           [TARGET_FIELD] = "target", [TARGETS_FIELD] = "targets",
                                           [PREVIOUS] = "previous",   NULL};

static int push_view(lua_State *lua, ClassId class) {
    push_ref(lua, vm_of(lua)->views[class]);
    return 1;
}

static int get_frame(lua_State *lua) {
    const Call *call = jib_current_call(lua);
    const Director *director = call->rig->director;
    switch (jib_member(lua, FRAME)) {
    case TIME:
        return push_number(lua, call->frame.time);
    case DT:
        return push_number(lua, call->frame.dt);
    case REAL_DT:
        return push_number(lua, call->frame.real_dt);
    case ASPECT:
        return push_number(lua, call->frame.aspect);
    case INPUT_FIELD:
        return push_view(lua, INPUT);
    case COMFORT_FIELD:
        return push_view(lua, COMFORT);
    case RIG_FIELD:
        return jib_push_rig(lua, call->rig);
    case RIGS_FIELD:
        return push_view(lua, RIGS);
    case TARGET_FIELD:
        return jib_push_target(lua, call->rig->target);
    case TARGETS_FIELD:
        return push_view(lua, TARGETS);
    default:
        return director && director->has_previous ? jib_push_pose(lua, &director->previous) : 0;
    }
}

enum { LOOK_X, LOOK_Y, ZOOM, MOVE, FREE_LOOK, LOOK_BACK };
static const char *const input_fields[] = {[LOOK_X] = "look_x",
                                           [LOOK_Y] = "look_y",
                                           [ZOOM] = "zoom",
                                           [MOVE] = "move",
                                           [FREE_LOOK] = "free_look",
                                           [LOOK_BACK] = "look_back",
                                           NULL};

static int get_input(lua_State *lua) {
    const jib_input *input = jib_current_call(lua)->frame.input;
    switch (jib_member(lua, INPUT)) {
    case LOOK_X:
        return push_number(lua, input->look_x);
    case LOOK_Y:
        return push_number(lua, input->look_y);
    case ZOOM:
        return push_number(lua, input->zoom);
    case MOVE:
        return push_vector(lua, vec(input->move_right, input->move_up, 0 - input->move_forward));
    case FREE_LOOK:
        return push_boolean(lua, input->free_look);
    default:
        return push_boolean(lua, input->look_back);
    }
}

enum { SHAKE, ROLL, SWAY, FOV, VR };
static const char *const comfort_fields[] = {
    [SHAKE] = "shake", [ROLL] = "roll", [SWAY] = "sway", [FOV] = "fov", [VR] = "vr", NULL};

static int get_comfort(lua_State *lua) {
    const Rig *rig = jib_current_call(lua)->rig;
    const Tuning *tuning = rig->director ? &rig->director->tuning : &rig->tuning;
    const double scales[] = {[SHAKE] = tuning->comfort.shake,
                             [ROLL] = tuning->comfort.roll,
                             [SWAY] = tuning->comfort.sway,
                             [FOV] = tuning->comfort.fov};
    int field = jib_member(lua, COMFORT);
    return field >= SHAKE && field <= FOV ? push_number(lua, scales[field])
                                          : push_boolean(lua, tuning->comfort.vr != 0);
}

static int get_target(lua_State *lua) {
    return jib_push_target(lua, jib_target_named(vm_of(lua)->runtime, luaL_checkstring(lua, 2)));
}

static int pairs_of_targets(lua_State *lua) {
    return jib_push_pairs_by_name(lua, &vm_of(lua)->runtime->targets);
}

static const List *fellow_rigs(lua_State *lua) {
    static const List none;
    const Director *director = jib_current_call(lua)->rig->director;
    return director ? &director->rigs : &none;
}

static int get_rig(lua_State *lua) {
    const List *rigs = fellow_rigs(lua);
    jib_charge(lua, rigs->count);
    return jib_push_rig(lua, jib_list_find(rigs, luaL_checkstring(lua, 2)));
}

static int pairs_of_rigs(lua_State *lua) {
    return jib_push_pairs_by_name(lua, fellow_rigs(lua));
}

static const luaL_Reg frame_metamethods[] = {{"__index", get_frame}, {0}};
static const luaL_Reg input_metamethods[] = {{"__index", get_input}, {0}};
static const luaL_Reg comfort_metamethods[] = {{"__index", get_comfort}, {0}};
static const luaL_Reg targets_metamethods[] = {
    {"__index", get_target}, {"__pairs", pairs_of_targets}, {0}};
static const luaL_Reg rigs_metamethods[] = {{"__index", get_rig}, {"__pairs", pairs_of_rigs}, {0}};

const Class jib_frame_class = {"frame", frame_fields, NULL, frame_metamethods};
const Class jib_input_class = {"frame's input", input_fields, NULL, input_metamethods};
const Class jib_comfort_class = {"frame's comfort", comfort_fields, NULL, comfort_metamethods};
const Class jib_targets_class = {"list of targets", .metamethods = targets_metamethods};
const Class jib_rigs_class = {"list of rigs", .metamethods = rigs_metamethods};
