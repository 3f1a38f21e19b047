/* Conversion between the host's conventions and Jib's own. It happens once, at the API. */
#ifndef JIB_SPACE_H
#define JIB_SPACE_H

#include "jib/runtime.h"
#include "maths.h"

typedef struct Space {
    jib_conventions conventions;
    jib_vec3 right, up, back; /* Jib's axes, as the host sees them */
    double handedness;        /* -1 when the host's is the other one */
    double units;             /* to the metre */
    jib_vec3 origin;          /* Jib's, as the host sees it */
} Space;

/* False if the axes are not three different ones, or the scale is not positive. */
bool jib_space_init(Space *space, jib_conventions conventions);

jib_vec3 jib_direction_in(const Space *space, jib_vec3 direction);
jib_vec3 jib_direction_out(const Space *space, jib_vec3 direction);

/* For offsets, velocities and the like, which scale but have no origin. */
jib_vec3 jib_vector_in(const Space *space, jib_vec3 vector);
jib_vec3 jib_vector_out(const Space *space, jib_vec3 vector);

jib_vec3 jib_point_in(const Space *space, jib_vec3 point);
jib_vec3 jib_point_out(const Space *space, jib_vec3 point);

/* Normalises too. */
jib_quat jib_rotation_in(const Space *space, jib_quat rotation);
jib_quat jib_rotation_out(const Space *space, jib_quat rotation);

/* The field of view across an axis that is `ratio` times as long. */
static inline double fov_across(double fov, double ratio) {
    return 2 * atan(tan(fov * RADIANS / 2) * ratio) / RADIANS;
}

#endif
