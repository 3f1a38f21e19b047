/* A small set for the fuzzers to film on, and what must hold of every frame. */
#ifndef JIB_FUZZ_USABLE_H
#define JIB_FUZZ_USABLE_H

#include <jib.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define REQUIRE(condition)                                                                         \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            (void)fprintf(stderr, "%s:%d: not so: %s\n", __FILE__, __LINE__, #condition);          \
            abort();                                                                               \
        }                                                                                          \
    } while (0)

typedef struct Set {
    jib_target target;
    jib_director director;
} Set;

/* A target, a director, and a wall behind the target. */
static inline Set build_set(jib_runtime *runtime) {
    static const float wall[] = {-50, -50, 4, 50, -50, 4, 0, 50, 4};
    jib_mesh_data data = {sizeof data, wall, 3, .triangle_count = 1};
    jib_mesh mesh;
    Set set;
    REQUIRE(jib_target_create(runtime, "player", &set.target) == JIB_OK);
    REQUIRE(jib_director_create(runtime, &set.director) == JIB_OK);
    REQUIRE(jib_mesh_create(runtime, &data, &mesh) == JIB_OK);
    return set;
}

static inline void film_frame(jib_runtime *runtime, Set set, int frame) {
    jib_target_state state = {sizeof state, {frame * frame, 0, 0}, {0, 0.1F * frame, 0.2F, 1}};
    jib_input input = {sizeof input, .look_x = 3, .look_y = -2, .zoom = 1};
    REQUIRE(jib_target_submit(runtime, set.target, &state) == JIB_OK);
    REQUIRE(jib_director_submit(runtime, set.director, &input) == JIB_OK);
    REQUIRE(jib_target_crash(runtime, set.target, 1) == JIB_OK);
    jib_status status = jib_update(runtime, 0.02, 0.02, 1);
    REQUIRE(status == JIB_OK || status == JIB_ERROR_SCRIPT);

    jib_view view = {.size = sizeof view};
    REQUIRE(jib_director_read(runtime, set.director, &view) == JIB_OK);
    for (int i = 0; i < 16; i++)
        REQUIRE(isfinite(view.view_matrix[i]) && isfinite(view.projection_matrix[i]));
    jib_quat q = view.rotation;
    REQUIRE(fabsf(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w - 1) < 1e-4F);
    REQUIRE(view.near_plane > 0 && view.far_plane > view.near_plane);
    REQUIRE(view.ortho_size > 0 || (view.fov > 0 && view.fov < 180));
}

#endif
