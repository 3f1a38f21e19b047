// Lets a Bullet world answer Jib's casts. It knows nothing of this game: copy it into yours.
#pragma once

#include <LinearMath/btVector3.h>
#include <jib.h>

inline btVector3 to_bullet(jib_vec3 v) {
    return {btScalar(v.x), btScalar(v.y), btScalar(v.z)};
}

inline jib_vec3 to_jib(const btVector3 &v) {
    return {v.x(), v.y(), v.z()};
}

// A jib_cast_fn for a btCollisionWorld. Filter groups are the layers, and the user index of a
// target's body is its jib_target.
void cast_in_bullet(void *world, const jib_sweep *sweep, jib_hit *hit);
