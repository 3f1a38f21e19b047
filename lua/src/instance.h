/* An instance is one use of a script: its `self`, and the jib_behaviour through which the core
 * calls it. */
#ifndef JIB_INSTANCE_H
#define JIB_INSTANCE_H

#include "script.h"

struct Instance {
    Vm *vm;
    Script *script;
    Program *program; /* the script's, except in a rehearsal of another version */
    jib_script_kind role;
    bool listed;              /* a rig file put it there, and may take it away again */
    struct RigFile *rig_file; /* for a rig's rules */

    int self, param_values; /* references into Lua's registry; 0 until first use */
    uint32_t params_version;
    uint64_t random;

    bool activated; /* `activate` has run to its end since the core last asked for it */
    bool failing;
    bool overtime; /* a call has run out of time */
    bool halted;   /* it ran away, and rests until the script is saved */

    /* In a rehearsal. */
    int written;     /* a reference to the named values that it has set, which only it sees */
    bool unanswered; /* it has called a host function that has never given an answer */
};

/* Takes over the caller's use of `script`, even on failure. Destroying the behaviour frees it. */
jib_status jib_instance_create(Vm *vm, Script *script, jib_script_kind role, jib_behaviour *out);

/* What the core should call, given the instance's present program. */
jib_behaviour jib_instance_behaviour(Instance *instance);

/* Null for a stage that is not a script's. */
Instance *jib_instance_of(const Stage *stage);

/* Forgets its failures. */
void jib_instance_pardon(Instance *instance);

/* Drops `self`, so that the next call starts from nothing. */
void jib_instance_forget(Instance *instance);

/* Activates it if need be and updates it, without reporting a failure. */
jib_status jib_instance_step(Instance *instance, Call *call, jib_pose *pose);

/* Makes `copy` an instance with a deep copy of `self`, to be forgotten after use. */
jib_status jib_instance_clone(const Instance *instance, Instance *copy);

/* Pushes `self`, with its params up to date. */
void jib_push_self(lua_State *lua, Instance *instance, const Call *call);

#endif
