/* Noise profiles: layers of noise, each with its own pace and its own size on every axis. */
#ifndef JIB_PROFILE_H
#define JIB_PROFILE_H

#include "tuning.h"

/* In the camera's space. */
typedef struct Wobble {
    jib_vec3 position; /* metres */
    jib_vec3 rotation; /* degrees about x, y and z: pitch, yaw and roll */
} Wobble;

/* The sum of shake.profile and shake.layers at `time`. */
Wobble jib_profile_wobble(const Rig *rig, double time);

#endif
