/* A runtime's private Lua state. Lua is only ever entered through jib_protect, so nothing that a
 * script does can unwind through the core or the host. */
#ifndef JIB_VM_H
#define JIB_VM_H

#include "budget.h"
#include "heap.h"
#include "jib.h"
#include "rig.h"

#include <lauxlib.h>
#include <locale.h>

enum { PATH_SIZE = 1024, MAX_CLASSES = 16, MEMBER_BITS = 8 };

typedef struct Program Program;
typedef struct Instance Instance;

/* Where the runtime's last script error happened. */
typedef struct Failure {
    char file[PATH_SIZE];
    int line;
} Failure;

/* A coroutine's stack is out of sight by the time that its error is raised again. */
typedef struct Casualty {
    Failure place;     /* in a script rather than a library; line 0 if there is none */
    const void *error; /* only ever compared */
    bool overran;
} Casualty;

/* What a name means to one of the binding's classes. */
typedef struct Member {
    const void *name;
    lua_CFunction method;
    int class, field;
} Member;

typedef struct Vm {
    jib_runtime *runtime;
    lua_State *lua;
    locale_t c_locale;
    Budget budget;
    Heap heap;

    /* References into Lua's registry. */
    int globals, library; /* what scripts see as _ENV and get from require "jib" */
    int metatables[MAX_CLASSES];
    int views[MAX_CLASSES]; /* the one object of each class that shows the present call */
    int objects;            /* targets and rigs, weakly, so that each has one identity */
    int answers;            /* the last result of each host function */

    Member members[1 << MEMBER_BITS]; /* a cache for jib_member */

    /* What is running; null where it does not apply. */
    Program *loading;
    Instance *instance;
    Call *call;
    uint64_t random; /* the state of math.random while no instance is running */

    char *builtin_folder;
    List provided, files, scripts;
    List *watcher;   /* also receives the files that are opened */
    bool has_loaded; /* a script, since jib_reserve_garbage */
    double since_poll;
    char *poll_room;

    Failure failure;
    Casualty casualty; /* the last coroutine to fail in this call */
    List problems;
    const char *news; /* the message of a problem that began in this frame */
    char *take_path;
} Vm;

static inline Vm *vm_of(lua_State *lua) {
    return *(Vm **)lua_getextraspace(lua);
}

/* Null for a runtime without Lua. */
static inline Vm *vm_behind(const jib_runtime *runtime) {
    return runtime ? runtime->extension.self : NULL;
}

static inline void push_ref(lua_State *lua, int ref) {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, ref);
}

/* Includes jib_enter_idle. */
jib_status jib_find_vm(jib_runtime *runtime, Vm **out);

/* Runs `body` with a fresh budget. An error in it becomes the runtime's message and vm->failure,
 * and is put down to the file `culprit` if it names no other place. */
jib_status jib_protect(Vm *vm, const char *culprit, void (*body)(lua_State *lua, void *data),
                       void *data);

/* Lets go of `*ref` and zeroes it. Zero is none. */
void jib_unref(Vm *vm, int *ref);

/* Sets aside what the loaded scripts' garbage will need, so that frames need not ask the host. */
jib_status jib_reserve_garbage(Vm *vm);

#endif
