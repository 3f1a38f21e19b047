/* Directors: director.c has their life and input, switching.c chooses the live camera, pipeline.c
 * runs it and is the one writer of the output, and view.c hands that to the host. */
#ifndef JIB_DIRECTOR_PRIVATE_H
#define JIB_DIRECTOR_PRIVATE_H

#include "blend.h"
#include "layers.h"
#include "rig.h"

/* Kept by name, as the rig or mode may be gone by the time an event mentions it. */
typedef struct CameraName {
    char rig[NAME_SIZE], mode[NAME_SIZE];
} CameraName;

typedef struct Output {
    jib_pose pose;
    jib_vec3 target_position;
    double clearance;
    jib_hit occluder;
} Output;

/* The arm and the guard as they were before the last frame that took time. */
typedef struct Checkpoint {
    Arm arm;
    Guard guard;
    double dt;
} Checkpoint;

struct Director {
    jib_director id;
    jib_runtime *runtime;
    List rigs;  /* in the order of registration */
    List ruled; /* those whose rules run every frame; the others cost nothing */
    Tuning tuning;
    List sections; /* of `tuning`: the player's comfort, and defaults for when no rig is live */

    jib_input submitted, input; /* since the last update, and for this frame */
    double host_aspect, aspect;
    jib_vec3 head_position;
    jib_quat head_rotation;

    bool unsettled; /* something may have changed which camera is live */
    bool suspended;
    jib_pose host_pose;
    jib_rig live_rig;
    CameraName live, blending_from;
    bool blending;
    bool cut;     /* this frame does not continue the last */
    bool may_cut; /* a blend to another rig began this frame, and no request chose its length */
    Blend blend;

    Arm arm;
    Feel feel;
    Shake shake;
    Guard guard;
    Checkpoint checkpoint;

    jib_pose previous; /* the last blended pose, before the layers */
    bool has_previous;
    Output output;
};

void jib_director_free(Director *director);

/* Registers `rig` with `director`, which may be null, and with no other. */
jib_status jib_director_adopt(Director *director, Rig *rig);

/* Brings `ruled` up to date. */
jib_status jib_director_list_rules(Director *director);

/* The rig that would be live now; null if there is none. */
Rig *jib_director_best_rig(const Director *director);

/* If the mode is running, it stops and its last pose stands in for it. */
void jib_director_lose_mode(Director *director, const Mode *mode);

/* Announces the end of the blend, if one was announced. */
void jib_director_end_blend(Director *director);

/* The three steps of a frame. All directors take each step before any takes the next. */
void jib_director_take_input(Director *director);
void jib_director_switch(Director *director);
void jib_director_run(Director *director, const EventQueue *events);

#endif
