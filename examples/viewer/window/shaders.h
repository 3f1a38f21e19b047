/* The renderer's GL programs. */
#ifndef SHADERS_H
#define SHADERS_H

#include "failure.h"

#include <epoxy/gl.h>

typedef struct Shaders {
    GLuint surface, depth, sky;
} Shaders;

bool shaders_create(Shaders *shaders, Failure *failure);
void shaders_destroy(Shaders *shaders);

#endif
