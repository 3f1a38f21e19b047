/* A mode and its chain of filters, run to a pose. Whatever they do, a usable pose comes out. */
#ifndef JIB_MODE_PRIVATE_H
#define JIB_MODE_PRIVATE_H

#include "pose.h"

/* One use of a behaviour: a mode, a filter, or a rig's own rules. */
typedef struct Stage {
    jib_behaviour behaviour;
    Section *section; /* its params; null for a rig's rules */
    bool started;
    bool complained;
    Steadier steadier;
} Stage;

/* What a behaviour's jib_frame really is. */
typedef struct Call {
    jib_frame frame;
    Rig *rig;
    Stage *stage;
    const jib_value *args; /* of the mode's last activation */
    bool leaving;          /* its rig has switched away from the mode, which is blending out */
} Call;

struct Mode {
    char name[NAME_SIZE];
    Rig *rig;
    List stages; /* the mode itself, then its filters */
    jib_value *args;

    jib_pose pose; /* the last one */
    bool posed;
    jib_vec3 target_position; /* when `pose` was made */
    jib_quat target_rotation;
    bool saw_target_alive, resting, failing;

    /* Where a reload or a recovery changes the pose, the old one fades out. */
    jib_pose fading;
    jib_vec3 fading_turn;
    double fade_left; /* real seconds */
};

static inline Stage *main_stage(const Mode *mode) {
    return mode->stages.items[0];
}

Call jib_call_of(Rig *rig, Stage *stage, const jib_value *args);

/* Activates it if it has not started. */
void jib_stage_start(Call *call);
void jib_stage_stop(Call *call);
void jib_stage_tell(Call *call, const char *event, const jib_value *payload);

/* Advances one frame and leaves the result in `mode->pose`. The first one activates it. */
void jib_mode_update(Mode *mode);

/* Deactivates it, so that the next update starts afresh. */
void jib_mode_stop(Mode *mode);

void jib_mode_warp(Mode *mode, jib_vec3 delta);
void jib_mode_tell(Mode *mode, const char *event, const jib_value *payload);

/* For a running mode whose code or settings were replaced between frames. If the last frame would
 * now come out differently, the next ones fade from it. */
void jib_mode_absorb_change(Mode *mode);

#endif
