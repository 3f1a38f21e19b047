/* A script's `self` across a reload. The budget and a limit on depth keep every walk finite. */
#ifndef JIB_STATE_H
#define JIB_STATE_H

#include <lua.h>

enum { ENTRY_COST = 4 /* instructions */, MAX_STATE_DEPTH = 100 };

/* Makes room on the stack for one more level of a walk, or raises an error. */
void jib_state_descend(lua_State *lua, int depth);

/* Replaces the table on top with a deep copy. State is data: one that holds a coroutine or a Lua
 * function holds old code too, so it cannot be kept, and this raises an error for it. */
void jib_copy_state(lua_State *lua);

/* Takes a stack of five tables: a state, scratch states made by the new code and by the old, and
 * the metatables of the new `self` and of the old. The first gets what only the new code makes,
 * and the new code's metatables. */
void jib_upgrade_state(lua_State *lua);

#endif
