/* How a game and its cameras talk: events, named values, host functions and impulses. */
#ifndef JIB_MESSAGES_H
#define JIB_MESSAGES_H

#include "base.h"

/* Jib's own events have a record for payload, with the names `from` and `to`:
 *   rig_changed                 the live rig; "" is none
 *   mode_changed                the live rig's mode
 *   blend_started, blend_ended  modes; every start gets one end, even when interrupted */
typedef struct jib_event {
    size_t size;
    const char *name;
    const jib_value *payload; /* never null */
    jib_director director;    /* where it happened */
    jib_rig rig;
} jib_event;

/* In the next update, calls `on_event` in the rig files and running modes and filters of
 * `director`, or of every director if that is 0. `payload` may be null. */
JIB_API jib_status jib_emit(jib_runtime *runtime, jib_director director, const char *name,
                            const jib_value *payload);

/* The next event that Jib or a script raised in the last update; false when there are no more.
 * Any call is safe while handling one. It is valid until the next update, which drops the rest. */
JIB_API bool jib_poll_event(jib_runtime *runtime, jib_event *out);

/* A named value that scripts read as `jib.values.NAME`. Null removes it. */
JIB_API jib_status jib_set_value(jib_runtime *runtime, const char *name, const jib_value *value);

/* A named value that the host or a script set. `*out` is valid until the next call of this. */
JIB_API jib_status jib_get_value(jib_runtime *runtime, const char *name, const jib_value **out);

/* `args` is a list. What `result` points to must outlive the call. Returning false raises an error
 * in the script, with `result` for its message if that is a text. */
typedef bool (*jib_function)(void *user, const jib_value *args, jib_value *result);

/* Lets scripts call `function` as `jib.call(NAME, ...)`. Null removes it. */
JIB_API jib_status jib_set_function(jib_runtime *runtime, const char *name, jib_function function,
                                    void *user);

typedef enum jib_envelope {
    JIB_STEADY = 0, /* noise of constant size that stops at the end: a timed screen shake */
    JIB_RECOIL,     /* a sharp push along `direction` and a slow return */
    JIB_BUMP,       /* there and back along `direction`, with a rebound */
    JIB_EXPLOSION,  /* a push away from `position`, then dying noise */
    JIB_RUMBLE,     /* noise that swells and fades */
    JIB_TRAUMA      /* adds `strength` to a level from 0 to 1 that decays; shake is its square */
} jib_envelope;

/* A shake with a beginning and an end. It needs no setting to be on, and ends exactly at rest. */
typedef struct jib_impulse {
    size_t size;
    jib_envelope envelope;
    double strength;    /* the greatest move on any axis, in the host's units; see JIB_TRAUMA */
    double duration;    /* seconds; 0 means 0.5 */
    jib_vec3 direction; /* of a push, in the world; zero means the envelope's own */
    double radius;      /* it fades to nothing this far from `position`; 0 reaches everywhere */
    jib_vec3 position;
    double speed;      /* at which it travels within `radius`, units/s; 0 is at once */
    uint32_t channels; /* felt by rigs whose shake.channels has one of these bits; 0 means 1 */
} jib_impulse;

/* Shakes `director`, or every director if that is 0. */
JIB_API jib_status jib_add_impulse(jib_runtime *runtime, jib_director director,
                                   const jib_impulse *impulse);

#endif
