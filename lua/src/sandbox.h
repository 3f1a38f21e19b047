/* The part of Lua's library that scripts get, and the read-only tables that they get it in. */
#ifndef JIB_SANDBOX_H
#define JIB_SANDBOX_H

#include "vm.h"

/* Sets vm->globals. */
void jib_open_sandbox(lua_State *lua);

/* Replaces the table on top with a read-only view of it, in which an unknown name is an error.
 * `prefix`, such as "math.", is for messages. */
void jib_seal(lua_State *lua, const char *prefix);

/* Raises "`what` 'KEY'", offering the nearest key of the table at `table`. KEY is argument 2. */
int jib_unknown_key(lua_State *lua, int table, const char *what, const char *prefix);

/* Raises the runtime's message at the script's line, unless `status` is JIB_OK. */
void jib_raise_unless_ok(lua_State *lua, jib_status status);

#endif
