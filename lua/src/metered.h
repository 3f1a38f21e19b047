/* Library functions that can do much work in one instruction, made to answer to the budget. */
#ifndef JIB_METERED_H
#define JIB_METERED_H

#include <lua.h>

/* Wraps them where they stand in the global table. */
void jib_meter_library(lua_State *lua);

#endif
