/* The library's functions of plain numbers. */
#include "../convert.h"
#include "../sandbox.h"
#include "binding.h"
#include "noise.h"

/* The bounds may be math.huge. */
static int clamp_number(lua_State *lua) {
    double value = luaL_checknumber(lua, 1);
    if (isnan(value))
        jib_wrong_number(lua, 1);
    return push_number(lua, clamp(value, luaL_checknumber(lua, 2), luaL_checknumber(lua, 3)));
}

static int lerp_number(lua_State *lua) {
    return push_number(lua, lerp(check_number(lua, 1), check_number(lua, 2), check_number(lua, 3)));
}

static int wrap(lua_State *lua) {
    return push_number(lua, wrap_degrees(check_number(lua, 1)));
}

static int ease(lua_State *lua) {
    jib_value given = jib_read_value(lua, 1, "the curve");
    Curve curve;
    jib_raise_unless_ok(lua, jib_curve_read(vm_of(lua)->runtime, "the curve", &given, &curve));
    return push_number(lua, jib_curve_at(&curve, clamp(check_number(lua, 2), 0, 1)));
}

static int noise(lua_State *lua) {
    return push_number(lua, jib_noise(check_number(lua, 1), (uint64_t)luaL_optinteger(lua, 2, 0)));
}

const luaL_Reg jib_number_functions[] = {{"clamp", clamp_number}, {"lerp", lerp_number},
                                         {"wrap", wrap},          {"ease", ease},
                                         {"noise", noise},        {0}};
