/* Script errors: put into words with their file and line, told once, and listed until mended. */
#ifndef JIB_PROBLEM_H
#define JIB_PROBLEM_H

#include "script.h"

/* Lua's message handler. Sets the runtime's message and vm->failure. */
int jib_describe_error(lua_State *lua);

/* Remembers where a coroutine failed, in case its `error` is raised again. */
void jib_note_casualty(lua_State *thread, const void *error);

/* Sets vm->failure. `line` may be 0. */
void jib_place_failure(Vm *vm, const char *file, int line);

/* Sets it to the line that a script is running; false if none is. */
bool jib_place_at_running_line(Vm *vm);

/* Like jib_place_failure, and puts the place before the runtime's message. Returns `status`. */
jib_status jib_blame(Vm *vm, jib_status status, const char *file, int line);

typedef enum Occasion { WHILE_RUNNING = 1, ON_SAVE = 2 } Occasion;

/* Lists the last failure under `script`, and logs it unless it has been told already. */
void jib_report(Vm *vm, const Script *script, Occasion occasion);

/* `occasions` is a set of Occasion bits. */
void jib_forget_problems(Vm *vm, const Script *script, unsigned occasions);

#endif
