/* How far an arm gets along a line before something stops it. Thin things do not. */
#ifndef JIB_REACH_H
#define JIB_REACH_H

#include "layers.h"

typedef struct Reach {
    double length;
    jib_hit hit;  /* what stopped it; `distance` is from the pivot */
    bool passed;  /* something thin lies across the line */
    double opens; /* how far along the line open air begins again, behind thin things */
} Reach;

static inline jib_vec3 line_at(Line line, double distance) {
    return vec_along(line.pivot, line.direction, distance);
}

/* `eye` is how far along the line the eye is: `opens` is the last opening that is no farther. */
Reach jib_reach(const LayerFrame *frame, Line line, double radius, double eye);

#endif
