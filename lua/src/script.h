/* A script is a mode, filter or rig file in use. A program is one version of it, loaded with its
 * own copies of the helpers that it requires, so that no script can alter another's. */
#ifndef JIB_SCRIPT_H
#define JIB_SCRIPT_H

#include "file.h"
#include "params.h"

typedef enum Hook { ACTIVATE, UPDATE, DEACTIVATE, ON_EVENT, WARP, HOOK_COUNT } Hook;

extern const char *const jib_hook_names[HOOK_COUNT];

struct Program {
    List files; /* its own, then its helpers' */
    jib_script_kind kind;

    /* References into Lua's registry; a missing hook's is 0. */
    int modules, metatable, hooks[HOOK_COUNT];

    Account *account;
    Params params;
    uint32_t layers;
    bool real_clock;
    jib_value *entries; /* of a rig file: a record of all but its functions */
    bool evicted;       /* its Lua half was dropped to free memory */
};

typedef struct Script {
    Program *program;
    size_t users;
    bool has_filtered; /* so that a warning comes once, and not for each mode */
    List awaited;      /* the files that a rejected save read; a change to one tries it again */
} Script;

static inline const File *program_file(const Program *program) {
    return program->files.items[0];
}

static inline const char *script_path(const Script *script) {
    return program_file(script->program)->path;
}

static inline bool has_hooks(const Program *program) {
    return program->hooks[ACTIVATE] || program->hooks[UPDATE] || program->hooks[ON_EVENT];
}

jib_status jib_program_load(Vm *vm, const char *path, Program **out);

/* Null is allowed. */
void jib_program_free(Vm *vm, Program *program);

/* Lets Lua collect all that the program holds. It runs no more. */
void jib_program_evict(Vm *vm, Program *program);

/* Finds or loads what `name` means in the file `from`, and adds a user. */
jib_status jib_script_open(Vm *vm, const char *name, const char *from, jib_script_kind kind,
                           Script **out);

/* Null is allowed. */
void jib_script_release(Vm *vm, Script *script);

/* Refuses a program that cannot serve as `kind`. */
jib_status jib_check_kind(Vm *vm, const Program *program, jib_script_kind kind);

/* Scripts' `require`. */
int jib_require_module(lua_State *lua);

#endif
