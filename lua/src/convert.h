/* Between Lua's values and jib_value. */
#ifndef JIB_CONVERT_H
#define JIB_CONVERT_H

#include "vm.h"

/* The result is in scratch memory, and borrows its texts from the Lua value. A table is a list, or
 * a record in the order of its keys. `what` names it in errors. */
jib_value jib_read_value(lua_State *lua, int index, const char *what);

/* The same for what a file declares: math.huge is the largest number allowed, and if `what` is
 * null the functions of the outermost table are passed over. */
jib_value jib_read_declared(lua_State *lua, int index, const char *what);

/* Null pushes nil, as does a target that is gone. A whole number becomes an integer. */
void jib_push_value(lua_State *lua, const jib_value *value);

#endif
