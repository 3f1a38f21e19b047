/* A script's `self` across a reload. State is data: one that holds a coroutine or a Lua function
 * holds old code too, so it cannot be kept, and both of these raise an error for it. */
#ifndef JIB_STATE_H
#define JIB_STATE_H

#include <lua.h>

/* Replaces the table on top with a deep copy. */
void jib_copy_state(lua_State *lua);

/* Takes the three tables on top: a state, and scratch states made by the new code and by the old.
 * The first gets what only the new code makes, and the new code's metatables. */
void jib_upgrade_state(lua_State *lua);

#endif
