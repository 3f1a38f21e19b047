/* A sphere against one triangle, in doubles. Every answer of the mesh comes from here. Distances
 * from lines are taken by cross products, which stay exact where the usual quadratic cancels. */
#ifndef JIB_SWEEP_EXACT_H
#define JIB_SWEEP_EXACT_H

#include "jib/base.h"

#include <math.h>

static inline jib_vec3 vec3_add(jib_vec3 a, jib_vec3 b) {
    return (jib_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}
static inline jib_vec3 vec3_sub(jib_vec3 a, jib_vec3 b) {
    return (jib_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}
static inline jib_vec3 vec3_scale(jib_vec3 a, double s) {
    return (jib_vec3){a.x * s, a.y * s, a.z * s};
}
static inline double vec3_dot(jib_vec3 a, jib_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
static inline jib_vec3 vec3_cross(jib_vec3 a, jib_vec3 b) {
    return (jib_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/* Squared sines of the angle between two directions. */
#define SLIVER 1e-6
#define PARALLEL 1e-24

typedef struct Sphere {
    jib_vec3 origin, direction;
    double radius;
    double graze; /* a hair more: passing this near an edge or a corner counts as touching it */
} Sphere;

typedef struct Contact {
    double distance;
    jib_vec3 away; /* from the surface to the centre, of any length */
    bool found;
} Contact;

/* A triangle as seen from a point. */
typedef struct Triangle {
    jib_vec3 to_point[3]; /* from each corner */
    jib_vec3 edge[3];     /* from each corner to the next */
    jib_vec3 normal;      /* of any length */
    double normal_squared;
    bool has_face;
} Triangle;

static inline double squared(jib_vec3 v) {
    return vec3_dot(v, v);
}

static inline jib_vec3 along(jib_vec3 from, jib_vec3 direction, double distance) {
    return vec3_add(from, vec3_scale(direction, distance));
}

static inline Triangle triangle_from(jib_vec3 point, jib_vec3 a, jib_vec3 b, jib_vec3 c) {
    Triangle triangle = {{vec3_sub(point, a), vec3_sub(point, b), vec3_sub(point, c)},
                         {vec3_sub(b, a), vec3_sub(c, b), vec3_sub(a, c)}};
    jib_vec3 base = triangle.edge[0], side = triangle.edge[1];
    double full = squared(base) * squared(side);
    triangle.normal = vec3_cross(base, side);
    /* On a sliver that product cancels, and the plane would stray from the far end. */
    if (squared(triangle.normal) < SLIVER * full)
        triangle.normal =
            vec3_cross(base, along(side, base, -vec3_dot(side, base) / squared(base)));
    triangle.normal_squared = squared(triangle.normal);
    triangle.has_face = triangle.normal_squared > PARALLEL * full;
    return triangle;
}

/* Whether the point, moved by `travel`, is straight above or below the face. */
static inline bool over_face(const Triangle *triangle, jib_vec3 travel) {
    bool inside = true;
    for (int i = 0; i < 3; i++) {
        jib_vec3 inward = vec3_cross(triangle->normal, triangle->edge[i]);
        inside &= vec3_dot(inward, vec3_add(triangle->to_point[i], travel)) >= 0;
    }
    return inside;
}

static inline void offer(Contact *best, double distance, jib_vec3 away) {
    if (distance <= best->distance)
        *best = (Contact){distance, away, true};
}

static inline void sweep_corner(const Sphere *sphere, jib_vec3 to_centre, Contact *best) {
    double miss_squared = squared(vec3_cross(to_centre, sphere->direction));
    if (miss_squared > sphere->graze * sphere->graze)
        return;
    double spare = sphere->radius * sphere->radius - miss_squared;
    double half_chord = sqrt(spare > 0 ? spare : 0);
    double closest = -vec3_dot(to_centre, sphere->direction);
    if (closest + half_chord < 0)
        return;
    double distance = closest > half_chord ? closest - half_chord : 0;
    offer(best, distance, along(to_centre, sphere->direction, distance));
}

/* The side of the edge only: its ends are corners. */
static inline void sweep_edge(const Sphere *sphere, jib_vec3 to_centre, jib_vec3 edge,
                              Contact *best) {
    double length_squared = squared(edge), radius_squared = sphere->radius * sphere->radius;
    jib_vec3 offset = vec3_cross(to_centre, edge);
    double distance = 0;
    if (squared(offset) > radius_squared * length_squared) {
        jib_vec3 drift = vec3_cross(sphere->direction, edge);
        double drift_squared = squared(drift), closing = -vec3_dot(offset, drift);
        double miss = vec3_dot(offset, sphere->direction);
        if (miss * miss > sphere->graze * sphere->graze * drift_squared || closing <= 0 ||
            drift_squared <= PARALLEL * length_squared)
            return;
        double spare = radius_squared * drift_squared - miss * miss;
        distance = (closing - sqrt(spare > 0 ? spare * length_squared : 0)) / drift_squared;
        distance = distance > 0 ? distance : 0;
    }
    jib_vec3 centre = along(to_centre, sphere->direction, distance);
    double place = vec3_dot(centre, edge);
    if (place > 0 && place < length_squared)
        offer(best, distance, along(centre, edge, -place / length_squared));
}

/* Replaces `best` if the sphere touches the triangle no later. An overlap is a distance of 0. */
static inline void sweep_triangle(const Sphere *sphere, const Triangle *triangle, Contact *best) {
    if (triangle->has_face) {
        double height = vec3_dot(triangle->to_point[0], triangle->normal);
        jib_vec3 up = vec3_scale(triangle->normal, copysign(1, height));
        double gap = fabs(height) - sphere->radius * sqrt(triangle->normal_squared);
        double distance = 0;
        if (gap > 0) {
            double closing = -vec3_dot(sphere->direction, up);
            if (closing <= 0 || gap > best->distance * closing)
                return;
            distance = gap / closing;
        }
        if (over_face(triangle, vec3_scale(sphere->direction, distance))) {
            offer(best, distance, up);
            return;
        }
    }
    for (int i = 0; i < 3; i++) {
        sweep_edge(sphere, triangle->to_point[i], triangle->edge[i], best);
        sweep_corner(sphere, triangle->to_point[i], best);
    }
}

/* Replaces `best` if the triangle is no further from its point. */
static inline void approach_triangle(const Triangle *triangle, Contact *best) {
    if (triangle->has_face && over_face(triangle, (jib_vec3){0})) {
        double height = vec3_dot(triangle->to_point[0], triangle->normal);
        offer(best, fabs(height) / sqrt(triangle->normal_squared),
              vec3_scale(triangle->normal, copysign(1, height)));
        return;
    }
    for (int i = 0; i < 3; i++) {
        jib_vec3 away = triangle->to_point[i], edge = triangle->edge[i];
        double place = vec3_dot(away, edge), length_squared = squared(edge);
        if (place > 0)
            away = along(away, edge, place < length_squared ? -place / length_squared : -1);
        offer(best, sqrt(squared(away)), away);
    }
}

#endif
