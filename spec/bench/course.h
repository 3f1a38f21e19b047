/* A level, and a walk through it at 60 frames a second. */
#ifndef BENCH_COURSE_H
#define BENCH_COURSE_H

#include <jib.h>

#define FRAME_SECONDS (1.0 / 60)

/* What a game would submit for one frame. */
typedef struct Step {
    jib_target_state target;
    jib_input input;
    double crash;
} Step;

typedef struct Course {
    const char *name;
    float *vertices; /* nine for each triangle */
    size_t triangle_count;
    Step *steps;
    size_t step_count;
} Course;

/* levels/dungeon.obj and takes/dungeon_walk.csv, from the folder `data`; false without them. */
bool course_read_dungeon(Course *course, const char *data);

/* The viewer's character scene, and its autopilot's first minute. */
Course course_of_hall(void);

/* Hills of `side` by `side` one-metre squares, and a run round them. */
Course course_of_terrain(int side);

void course_free(Course *course);

/* Gives a runtime triangles laid out like a course's. */
void add_mesh(jib_runtime *runtime, const float *vertices, size_t triangle_count);

#endif
