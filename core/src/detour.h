/* At a polygon's inward corner the nearest place where the view fits jumps. The view lags behind
 * that place, and slides round the corner to it. */
#ifndef JIB_DETOUR_H
#define JIB_DETOUR_H

#include "polygon.h"

typedef struct Detour {
    int room; /* the one that this is about */
    bool started;
    Box last_wanted, last_confined;
    bool last_fitted;
    jib_vec3 lag;
    double age; /* seconds since the jump */
    bool loose; /* the view did not fit at one end, so the way between is not confined */
} Detour;

/* Whether the view is, for now, allowed to show what lies outside. */
static inline bool overhangs(const Detour *detour) {
    return detour->started && (detour->loose || !detour->last_fitted);
}

/* As jib_polygon_fit, but a jump takes about `glide_time`. */
Box jib_detour_step(Detour *detour, Polygon polygon, jib_vec3 subject, Box wanted,
                    double glide_time, double dt);

#endif
