/* Mistakes that leave a script able to run, but not as it was meant to. Each is a warning. */
#ifndef JIB_SLIPS_H
#define JIB_SLIPS_H

#include "script.h"

/* The script's table is at index 1, and its hooks have been read. */
void jib_warn_of_slips(lua_State *lua, const Program *program);

/* For a program that is to serve as a filter. */
void jib_warn_if_no_filter(Vm *vm, const Program *program);

#endif
