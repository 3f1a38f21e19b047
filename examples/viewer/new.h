/* `jib new`: starts a script, and sets up editors to complete it. */
#ifndef NEW_H
#define NEW_H

#include "options.h"

/* Copies a built-in, named like "chase" or "modes/chase.lua", to `path`, or writes a starter mode
 * if `builtin` is null. Adds .luarc.json and types/jib.lua beside it. Never overwrites a file. */
bool new_script(const char *path, const char *builtin, Failure *failure);

int new_command(const Options *options);

#endif
