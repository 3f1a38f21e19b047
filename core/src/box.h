/* The box that confines a rig's eye in 3D. */
#ifndef JIB_BOX_H
#define JIB_BOX_H

#include "pose.h"

/* The nearest point of the box. */
jib_vec3 jib_box_confine(const Rig *rig, jib_vec3 point);

/* Confines a mode's pose. One that looks at a point turns to keep it in view. */
void jib_box_apply(const Rig *rig, jib_pose *pose);

void jib_box_draw(const Rig *rig, jib_vec3 eye);

#endif
