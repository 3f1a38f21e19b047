/* Targets. One outlives its id for as long as a rig, a blend or a script holds it, so a camera
 * never mistakes a newcomer for it. */
#ifndef JIB_TARGET_PRIVATE_H
#define JIB_TARGET_PRIVATE_H

#include "motion.h"
#include "runtime.h"
#include "text.h"

typedef struct Anchor {
    char name[NAME_SIZE];
    jib_vec3 position;
    jib_quat rotation;
} Anchor;

typedef struct Reading {
    char name[NAME_SIZE];
    double value;
} Reading;

/* What has happened to it since the last update. */
typedef struct TargetNews {
    bool teleported, respawned;
    jib_vec3 warp;
    double crash;
} TargetNews;

struct Target {
    char name[NAME_SIZE];
    jib_target id;
    Target *next_in_bucket; /* of the runtime's targets_by_name */
    bool alive;
    bool seen; /* by an update; until then no camera has a place to jump from */
    uint32_t holders;
    jib_target_state now; /* in this frame, with velocity and acceleration */
    Motion motion;
    TargetNews news;
    jib_vec3 size;
    List anchors, telemetry;
    const Anchor *pivot; /* the ones that the core reads, or null */
    const Reading *rpm, *ground_height;
};

/* Not alive, with no id and one holder. */
Target *jib_target_new(jib_runtime *runtime, const char *name);

static inline Target *target_hold(Target *target) {
    target->holders++;
    return target;
}

/* Null is allowed. */
void jib_target_release(jib_runtime *runtime, Target *target);

/* The live one of that name, or null. */
Target *jib_target_named(const jib_runtime *runtime, const char *name);

jib_status jib_target_rename(jib_runtime *runtime, Target *target, const char *name);
void jib_target_advance(Target *target, double dt, double tick_fraction);

static inline jib_vec3 target_point(const Target *target, jib_vec3 offset) {
    return vec_add(target->now.position, quat_rotate(target->now.rotation, offset));
}

static inline jib_vec3 target_pivot(const Target *target) {
    return target->pivot ? target_point(target, target->pivot->position) : target->now.position;
}

#endif
