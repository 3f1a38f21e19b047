/* Casts against the built-in meshes and the host's callback, in Jib's own conventions. */
#ifndef JIB_WORLD_H
#define JIB_WORLD_H

#include "runtime.h"

/* Closer than this to a surface, a point counts as being on it. */
#define MIN_ROOM 0.001

/* What a camera's casts have in common. */
typedef struct Probe {
    jib_runtime *runtime;
    uint32_t mask;
    jib_target skip[2];
} Probe;

jib_hit jib_probe(const Probe *probe, jib_vec3 origin, jib_vec3 direction, double length,
                  double radius);

/* Like jib_probe, but first shrinks `*radius` to what fits at `origin`. From a point on a surface
 * it starts a little way along; if that is on one too, it reports an overlap. */
jib_hit jib_probe_fitted(const Probe *probe, jib_vec3 origin, jib_vec3 direction, double length,
                         double *radius);

void jib_mesh_free(jib_runtime *runtime, Mesh *mesh);

#endif
