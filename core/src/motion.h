/* A target's motion, from the states that the host submits. Velocity and acceleration come from
 * the samples' own spacing, so frames that fall between ticks do not disturb them. */
#ifndef JIB_MOTION_H
#define JIB_MOTION_H

#include "jib/target.h"

typedef struct Motion {
    jib_target_state samples[4]; /* newest first; `tick` is the time since the one before */
    int count;
    bool ticking;  /* the host submits ticks, not frames */
    bool fresh;    /* samples[0] came after the last update */
    bool broken;   /* the host said "teleport", and the new place has not been seen yet */
    bool in_doubt; /* the next tick may be that place, if its step is longer than `jump` */
    double jump;
    jib_vec3 stride; /* the newest step, at the last update */
    double fraction;
} Motion;

void jib_motion_add(Motion *motion, const jib_target_state *state);

void jib_motion_teleport(Motion *motion);

/* Moves what is remembered from before a warp. */
void jib_motion_warp(Motion *motion, jib_vec3 delta);

/* Writes the state for this frame. True if it does not continue the last frame's. */
bool jib_motion_advance(Motion *motion, double dt, double fraction, jib_target_state *now);

#endif
