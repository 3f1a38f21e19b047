/* What scripts draw for the viewer. Arguments are checked even when nothing is looking, so that a
 * script does not fail only there. */
#include "binding.h"
#include "drawing.h"

#define DEFAULT_COLOR 0xFFFFFF

static int draw(lua_State *lua, const char *label, jib_drawing drawing) {
    const Director *director = jib_current_call(lua)->rig->director;
    if (director)
        jib_draw(director, label, drawing);
    return 0;
}

static uint32_t optional_color(lua_State *lua, int index) {
    return (uint32_t)luaL_optinteger(lua, index, DEFAULT_COLOR) & 0xFFFFFFU;
}

static int draw_line(lua_State *lua) {
    return draw(lua, "",
                (jib_drawing){.kind = JIB_DRAW_LINE,
                              .a = check_vector(lua, 1),
                              .b = check_vector(lua, 2),
                              .color = optional_color(lua, 3)});
}

static int draw_point(lua_State *lua) {
    double radius = optional_number(lua, 3, 0);
    return draw(lua, "",
                (jib_drawing){.kind = radius > 0 ? JIB_DRAW_SPHERE : JIB_DRAW_POINT,
                              .a = check_vector(lua, 1),
                              .number = radius,
                              .color = optional_color(lua, 2)});
}

static int draw_guide(lua_State *lua) {
    double left = check_number(lua, 1), top = check_number(lua, 2);
    double right = check_number(lua, 3), bottom = check_number(lua, 4);
    jib_vec3 corners[] = {{left, top}, {right, top}, {right, bottom}, {left, bottom}};
    for (size_t i = 0; i < COUNT(corners); i++)
        draw(lua, "",
             (jib_drawing){.kind = JIB_DRAW_SCREEN_LINE,
                           .a = corners[i],
                           .b = corners[(i + 1) % COUNT(corners)],
                           .color = optional_color(lua, 5)});
    return 0;
}

static int watch(lua_State *lua) {
    return draw(lua, luaL_checkstring(lua, 1),
                (jib_drawing){.kind = JIB_DRAW_WATCH, .number = luaL_checknumber(lua, 2)});
}

const luaL_Reg jib_draw_functions[] = {{"draw_line", draw_line},
                                       {"draw_point", draw_point},
                                       {"draw_guide", draw_guide},
                                       {"watch", watch},
                                       {0}};
