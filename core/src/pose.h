/* Poses: made complete, moved, mixed and projected. */
#ifndef JIB_POSE_H
#define JIB_POSE_H

#include "tuning.h"

enum { MIN_FOV = 1, MAX_FOV = 179 };

static inline bool is_orthographic(const jib_pose *pose) {
    return pose->ortho_size > 0;
}

/* Half the view's height at a depth of 1 m, or at any depth if it is orthographic. */
static inline double half_height(const jib_pose *pose) {
    return is_orthographic(pose) ? pose->ortho_size : tan(pose->fov * RADIANS / 2);
}

/* Fills in the lens from the settings and puts it in range. False if the pose is not finite. */
bool jib_pose_complete(jib_pose *pose, const Tuning *tuning);

/* Narrows the lens to lens.max_horizontal_fov. */
void jib_pose_cap_fov(jib_pose *pose, const Tuning *tuning, double aspect);

void jib_pose_shift(jib_pose *pose, jib_vec3 delta);

/* `*turn` holds the way round from one call to the next; it starts at zero. An orthographic lens
 * and a perspective one have nothing between them, so they swap halfway. */
jib_pose jib_pose_mix(const jib_pose *from, const jib_pose *to, double t, jib_vec3 *turn);

/* As jib_world_to_screen. */
jib_vec3 jib_pose_project(const jib_pose *pose, double aspect, jib_vec3 point);

/* An upright camera flips as it passes over what it looks at. Near the vertical this carries on
 * from the last rotation instead, and rights itself as it leaves. */
typedef struct Steadier {
    jib_quat last;
    bool has_last;
    bool twisted;
} Steadier;

void jib_pose_steady(jib_pose *pose, Steadier *steadier, double dt);

#endif
