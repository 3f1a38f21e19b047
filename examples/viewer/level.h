/* A level: triangles, and the search trees over them. Build it once; any number of stages share
 * it. A zeroed Level is empty space. */
#ifndef LEVEL_H
#define LEVEL_H

#include "failure.h"

#include <jib.h>

typedef struct Level {
    float *vertices; /* nine for each triangle: x, y, z of its three corners */
    size_t triangle_count;
    jib_runtime *collider; /* holds the mesh and answers the stages' casts */
    struct Survey *survey; /* answers the report, without the library's help */
} Level;

/* Reads an OBJ, glTF or GLB file. */
bool level_read(Level *level, const char *path, Failure *failure);

/* Copies triangles laid out like Level.vertices. */
bool level_create(Level *level, const float *vertices, size_t triangle_count, Failure *failure);

void level_free(Level *level);

#endif
