/* A stage: a fresh runtime with one director, the target "player", and the rigs, --mode and --set
 * of the command line. `run` and `view` both film on one, so they give the same bytes. */
#ifndef STAGE_H
#define STAGE_H

#include "level.h"
#include "options.h"
#include "take.h"

typedef struct Stage {
    jib_runtime *runtime;
    jib_director director;
    jib_target target;
    jib_rig rig;          /* the main one */
    const Level *level;   /* must outlive the stage */
    char start_mode[256]; /* as --mode chose, which outranks a take's first row; or "" */
    bool no_switches;     /* a take's changes of mode are ignored */
    bool mode_loaded;     /* that mode is not one of the rig file's */
} Stage;

/* One frame's result. Its texts are valid until the stage is next updated. */
typedef struct Frame {
    double time; /* the `t` of the poses file */
    double dt, real_dt;
    bool jumped; /* a target teleported or warped, so the camera may too */

    const char *rig; /* the live rig's name, or "" */
    jib_view view;
    bool script_failed;    /* a script began to fail in this frame */
    double update_seconds; /* what jib_update cost, and the next two likewise */
    uint64_t allocator_calls;
    uint64_t script_garbage; /* bytes */
} Frame;

/* Logs to standard error. Opening does not rebuild the level's tree, so it is cheap. `level`
 * may be null. `hooks`, if not null, supplies the runtime's `user`, `allocate`, `log` and
 * `read_file`. */
bool stage_open(Stage *stage, const Options *options, const Level *level, const jib_config *hooks,
                Failure *failure);

/* Makes a director whose rigs follow `stage->target`, and points `director` and `rig` at it. Given
 * a copy of a stage with another target, it adds a view for split screen. */
bool stage_add_view(Stage *stage, const Options *options, Failure *failure);

/* A zeroed or closed stage is allowed. */
void stage_close(Stage *stage);

/* Calls jib_update with the frame's `dt` and `real_dt`, and fills in `rig` and the rest. */
bool stage_update(Stage *stage, Frame *frame, double tick_fraction, Failure *failure);

/* Applies each KEY=VALUE as --set does. */
bool stage_apply_settings(Stage *stage, const Words *sets, Failure *failure);

/* Takes out those that no longer hold, as when a save of the rig file has displaced one. */
void stage_drop_displaced(const Stage *stage, Words *sets);

/* Cuts the main rig to a mode, and makes it the `start_mode`. */
jib_status stage_start_in(Stage *stage, const char *mode);

bool stage_has_mode(const Stage *stage, jib_rig rig, const char *name);

/* Seconds on a steady clock. */
double seconds_now(void);

#endif
