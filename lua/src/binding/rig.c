/* jib.Rig. In a rehearsal its methods check their arguments and change nothing. */
#include "../convert.h"
#include "../params.h"
#include "../sandbox.h"
#include "binding.h"
#include "director.h"

#include <string.h>

enum { SETTING_COST = 100 };

typedef struct Handle {
    uint32_t tag;
    jib_rig id;
} Handle;

enum { NAME, MODE, LIVE, PRIORITY, ACTIVE, ROOM, AIM };
static const char *const fields[] = {
    [NAME] = "name",     [MODE] = "mode", [LIVE] = "live", [PRIORITY] = "priority",
    [ACTIVE] = "active", [ROOM] = "room", [AIM] = "aim",   NULL};

int jib_push_rig(lua_State *lua, const Rig *rig) {
    if (!rig) {
        lua_pushnil(lua);
    } else if (!jib_push_known(lua, rig->id)) {
        ((Handle *)new_object(lua, RIG, sizeof(Handle)))->id = rig->id;
        jib_make_known(lua, rig->id);
    }
    return 1;
}

uint32_t jib_rig_id_at(lua_State *lua, int index) {
    const Handle *handle = test_object(lua, index, RIG);
    return handle ? handle->id : 0;
}

/* A rig that is being destroyed has lost its id, but its own scripts still get to deactivate. */
static Rig *check_rig(lua_State *lua) {
    jib_rig id = ((Handle *)check_object(lua, 1, RIG))->id;
    Rig *own = jib_current_call(lua)->rig;
    Rig *rig = own->id == id ? own : jib_id_object(own->runtime, ID_RIG, id);
    luaL_argcheck(lua, rig, 1, "the rig has been destroyed");
    return rig ? rig : own;
}

static bool may_change(const Rig *rig) {
    return !rig->runtime->rehearsing && jib_id_object(rig->runtime, ID_RIG, rig->id);
}

static int get(lua_State *lua) {
    int field = jib_member(lua, RIG);
    if (field == METHOD)
        return 1;
    const Rig *rig = check_rig(lua);
    switch (field) {
    case NAME:
        return push_text(lua, rig->name);
    case MODE:
        return push_text(lua, rig->mode ? rig->mode->name : "");
    case LIVE:
        return push_boolean(lua, rig->director && rig->director->live_rig == rig->id);
    case PRIORITY:
        lua_pushinteger(lua, rig->priority);
        return 1;
    case ACTIVE:
        return push_boolean(lua, rig->active);
    case ROOM:
        lua_pushinteger(lua, rig->rooms.current);
        return rig->rooms.current > 0;
    default:
        return push_rotation(lua, jib_aim_rotation(&rig->aim, rig->target->now.rotation));
    }
}

static jib_status read_switch(const Rig *rig, const jib_value *options, Request *request) {
    jib_runtime *runtime = rig->runtime;
    if (!is_record(options))
        return jib_fail(runtime, JIB_ERROR_ARGUMENT, "a switch's options must be named fields");
    const jib_value *blend, *to, *restart, *curve = jib_value_field(options, "curve");
    const jib_value *args = jib_value_field(options, "args");
    TRY(jib_check_keys(runtime, options, "a switch",
                       request->back ? "blend|curve|args|restart|to" : "blend|curve|args|restart"));
    TRY(jib_typed_field(runtime, options, "restart", JIB_BOOLEAN, &restart));
    request->afresh = restart && restart->as.boolean;
    TRY(jib_typed_field(runtime, options, "to", JIB_TEXT, &to));
    if (to) {
        TRY(jib_find_mode(rig, to->as.text, &request->mode));
        request->back = request->mode != rig->mode;
    }
    TRY(jib_typed_field(runtime, options, "blend", JIB_NUMBER, &blend));
    request->manner = (Manner){blend != NULL, curve != NULL, blend ? blend->as.number : 0};
    TRY(jib_check_amount(runtime, request->manner.duration, "'blend'"));
    if (curve)
        TRY(jib_curve_read(runtime, "the curve", curve, &request->manner.curve));
    return args ? jib_value_copy(runtime, args, UNCHANGED, &request->args) : JIB_OK;
}

/* A mode that is blending out has no say, just as after a cut. */
static int ask(lua_State *lua, Rig *rig, Request request, int options_index) {
    if (!lua_isnoneornil(lua, options_index)) {
        luaL_checktype(lua, options_index, LUA_TTABLE);
        jib_value options = jib_read_value(lua, options_index, "the switch");
        jib_raise_unless_ok(lua, read_switch(rig, &options, &request));
    }
    if (may_change(rig) && request.mode && !jib_current_call(lua)->leaving)
        jib_request(rig, request);
    else
        jib_free(rig->runtime, request.args);
    return 0;
}

static int set_mode(lua_State *lua) {
    Rig *rig = check_rig(lua);
    Mode *mode;
    jib_raise_unless_ok(lua, jib_find_mode(rig, luaL_checkstring(lua, 2), &mode));
    return ask(lua, rig, (Request){mode}, 3);
}

static int next_mode(lua_State *lua) {
    Rig *rig = check_rig(lua);
    return ask(lua, rig, (Request){may_change(rig) ? jib_next_in_cycle(rig) : NULL}, 2);
}

static int back(lua_State *lua) {
    Rig *rig = check_rig(lua);
    return ask(lua, rig, (Request){jib_previous_mode(rig), .back = true}, 2);
}

static int set_priority(lua_State *lua) {
    Rig *rig = check_rig(lua);
    lua_Integer priority = luaL_checkinteger(lua, 2);
    luaL_argcheck(lua, priority >= INT32_MIN && priority <= INT32_MAX, 2, "must fit in 32 bits");
    if (may_change(rig))
        jib_request_rank(rig, (int32_t)priority, rig->active);
    return 0;
}

static int set_active(lua_State *lua) {
    Rig *rig = check_rig(lua);
    luaL_checktype(lua, 2, LUA_TBOOLEAN);
    if (may_change(rig))
        jib_request_rank(rig, rig->priority, lua_toboolean(lua, 2));
    return 0;
}

static int set_target(lua_State *lua) {
    Rig *rig = check_rig(lua);
    Target *target = jib_check_target(lua, 2);
    if (may_change(rig))
        jib_request_target(rig, target);
    return 0;
}

static int set_aim(lua_State *lua) {
    Rig *rig = check_rig(lua);
    double yaw = check_number(lua, 2), pitch = check_number(lua, 3);
    if (may_change(rig))
        jib_aim_set(&rig->aim, &rig->tuning, yaw, pitch);
    return 0;
}

static int get_setting(lua_State *lua) {
    const Rig *rig = check_rig(lua);
    Section *section;
    size_t index;
    jib_charge(lua, SETTING_COST);
    jib_raise_unless_ok(lua, jib_find_setting(rig, luaL_checkstring(lua, 2), &section, &index));
    jib_push_value(lua, section->values[index]);
    return 1;
}

static int set_setting(lua_State *lua) {
    Rig *rig = check_rig(lua);
    const char *name = luaL_checkstring(lua, 2);
    if (strncmp(name, "comfort.", strlen("comfort.")) == 0)
        return luaL_error(lua, "'%s' is the player's to set, not a script's", name);
    jib_charge(lua, SETTING_COST);
    jib_value value = jib_read_value(lua, 3, name);
    jib_raise_unless_ok(lua, jib_change_setting(rig, name, &value));
    return 0;
}

static int confine(lua_State *lua) {
    const Rig *rig = check_rig(lua);
    jib_pose pose = {check_vector(lua, 2),
                     jib_quat_of_angles((Angles){.roll = optional_number(lua, 4, 0)}),
                     .ortho_size = check_amount(lua, 3)};
    size_t corners = jib_rooms_polygon(rig).count;
    jib_charge(lua, corners * corners);
    double aspect = jib_current_call(lua)->frame.aspect;
    return push_vector(lua, jib_rooms_confine(rig, &pose, aspect, rig->target->now.position));
}

static const luaL_Reg methods[] = {{"set_mode", set_mode},
                                   {"next_mode", next_mode},
                                   {"back", back},
                                   {"set_priority", set_priority},
                                   {"set_active", set_active},
                                   {"set_target", set_target},
                                   {"set_aim", set_aim},
                                   {"get", get_setting},
                                   {"set", set_setting},
                                   {"confine", confine},
                                   {0}};

static const luaL_Reg metamethods[] = {{"__index", get}, {0}};

const Class jib_rig_class = {"rig", fields, methods, metamethods};
