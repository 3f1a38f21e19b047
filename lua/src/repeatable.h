/* `pairs`, `next` and `math.random` that give the same in every run. */
#ifndef JIB_REPEATABLE_H
#define JIB_REPEATABLE_H

#include "vm.h"

/* Replaces Lua's own in the global table. */
void jib_make_repeatable(lua_State *lua);

/* Pushes a list of the table's keys: numbers, texts, booleans, then targets and rigs. */
lua_Integer jib_push_sorted_keys(lua_State *lua, int table);

/* Pushes what `pairs` returns, and gives their count. */
int jib_push_iterator(lua_State *lua, int table);

#endif
