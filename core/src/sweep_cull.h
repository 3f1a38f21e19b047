/* Rules out boxes and triangles four at a time, in floats. Every test allows for its own rounding,
 * so it may keep what the sphere misses but never drops what it touches. */
#ifndef JIB_SWEEP_CULL_H
#define JIB_SWEEP_CULL_H

#include "bvh_tree.h"
#include "simd.h"
#include "sweep_exact.h"

/* Above the relative error of any chain of float operations here: 32 roundings. */
#define ROUNDING 2e-6f
/* Keeps a squared length from vanishing, and a divisor from being zero. */
#define TINY 1e-30f
#define ALL_LANES 15u

/* One axis of a sweep, as boxes see it. */
typedef struct Slab {
    Float4 front, back;           /* of the sphere */
    Float4 enter_rate, exit_rate; /* 1 / direction, rounded to enter early and exit late */
    size_t enter_row, exit_row;   /* of a node's bounds */
} Slab;

typedef struct Probe {
    Slab slabs[3];
    Vec3x4 origin;
    Vec3x4 right, up, forward; /* the sweep's own space, in which it runs along +z */
    Float4 radius;
} Probe;

/* What rounding a position near `origin` to floats can cost. */
static inline double position_error(jib_vec3 origin) {
    return 2.5e-7 * (fabs(origin.x) + fabs(origin.y) + fabs(origin.z));
}

static inline Vec3x4 in_all_lanes(jib_vec3 v) {
    return v4_all((float)v.x, (float)v.y, (float)v.z);
}

static inline Slab slab_of(size_t axis, double origin, double direction, double radius) {
    size_t backward = signbit(direction) != 0;
    float rate = 1 / (float)(direction + copysign(TINY, direction));
    double lead = copysign(radius, direction);
    return (Slab){f4_all((float)(origin + lead)),
                  f4_all((float)(origin - lead)),
                  f4_all(rate * (1 - ROUNDING)),
                  f4_all(rate * (1 + ROUNDING)),
                  axis + 3 * backward,
                  axis + 3 - 3 * backward};
}

static inline void aim_probe(Probe *probe, const Sphere *sphere) {
    jib_vec3 at = sphere->origin, to = sphere->direction;
    double radius = sphere->graze * (1 + ROUNDING) + position_error(at);
    probe->slabs[0] = slab_of(0, at.x, to.x, radius);
    probe->slabs[1] = slab_of(1, at.y, to.y, radius);
    probe->slabs[2] = slab_of(2, at.z, to.z, radius);
    probe->origin = in_all_lanes(at);
    probe->radius = f4_all((float)radius);

    /* The shortest turn from the nearer of +z and -z to the direction carries x and y along. */
    double sign = copysign(1, to.z), bend = -1 / (sign + to.z), shared = to.x * to.y * bend;
    probe->right = in_all_lanes((jib_vec3){sign + to.x * to.x * bend, shared, -to.x});
    probe->up = in_all_lanes((jib_vec3){shared, sign + to.y * to.y * bend, -to.y});
    probe->forward = in_all_lanes(to);
}

/* The children that the sweep may touch within `limit`, and no more than the distance to each. */
static inline unsigned cull_boxes(const Probe *probe, const BvhNode *node, Float4 limit,
                                  Float4 *distance) {
    Float4 enter = f4_all(0), exit = limit;
    for (int axis = 0; axis < 3; axis++) {
        const Slab *slab = &probe->slabs[axis];
        Float4 first = f4_sub(f4_load(node->bounds[slab->enter_row]), slab->front);
        Float4 last = f4_sub(f4_load(node->bounds[slab->exit_row]), slab->back);
        enter = f4_max(f4_mul(first, slab->enter_rate), enter);
        exit = f4_min(f4_mul(last, slab->exit_rate), exit);
    }
    *distance = enter;
    return f4_above(enter, exit) ^ ALL_LANES;
}

static inline Vec3x4 load_rows(const float *rows, size_t stride) {
    return (Vec3x4){f4_load(rows), f4_load(rows + stride), f4_load(rows + 2 * stride)};
}

static inline Vec3x4 in_sweep_space(const Probe *probe, Vec3x4 point) {
    Vec3x4 offset = v4_sub(point, probe->origin);
    return (Vec3x4){v4_dot(offset, probe->right), v4_dot(offset, probe->up),
                    v4_dot(offset, probe->forward)};
}

/* Looking along the sweep, the triangles that lie wholly to one side of it across this edge. */
static inline unsigned beside_edge(Vec3x4 from, Vec3x4 to, Vec3x4 opposite, Float4 radius) {
    Float4 x = f4_sub(to.x, from.x), y = f4_sub(to.y, from.y);
    Float4 length = f4_sqrt(f4_add(f4_add(f4_mul(x, x), f4_mul(y, y)), f4_all(TINY)));
    Float4 edge = f4_sub(f4_mul(from.x, y), f4_mul(from.y, x));
    Float4 tip = f4_sub(f4_mul(opposite.x, y), f4_mul(opposite.y, x));
    return f4_above(f4_max(f4_min(edge, tip), f4_negate(f4_max(edge, tip))),
                    f4_mul(radius, length));
}

/* As cull_boxes, for the triangles of a leaf. */
static inline unsigned cull_triangles(const Probe *probe, const float *rows, size_t count,
                                      Float4 limit, Float4 *distance) {
    Vec3x4 a = in_sweep_space(probe, load_rows(rows, count));
    Vec3x4 b = in_sweep_space(probe, load_rows(rows + 3 * count, count));
    Vec3x4 c = in_sweep_space(probe, load_rows(rows + 6 * count, count));
    Vec3x4 lower = v4_min3(a, b, c), upper = v4_max3(a, b, c);
    Float4 size =
        f4_max(f4_max3(upper.x, upper.y, upper.z), f4_negate(f4_min3(lower.x, lower.y, lower.z)));
    Float4 radius = f4_add(probe->radius, f4_mul(size, f4_all(ROUNDING)));

    Float4 aside = f4_max3(lower.x, lower.y, f4_negate(f4_min(upper.x, upper.y)));
    unsigned missed = f4_above(aside, radius) | beside_edge(a, b, c, radius) |
                      beside_edge(b, c, a, radius) | beside_edge(c, a, b, radius);

    /* A sliver's normal is mostly noise, but any axis is sound when all three corners are
     * measured along it. */
    Vec3x4 normal = v4_cross(v4_sub(b, a), v4_sub(c, a));
    Float4 reach = f4_mul(radius, f4_sqrt(f4_add(v4_dot(normal, normal), f4_all(TINY))));
    Float4 to_a = v4_dot(normal, a), to_b = v4_dot(normal, b), to_c = v4_dot(normal, c);
    Float4 rate = f4_div(f4_all(1), normal.z);
    Float4 below = f4_mul(f4_sub(f4_min3(to_a, to_b, to_c), reach), rate);
    Float4 above = f4_mul(f4_add(f4_max3(to_a, to_b, to_c), reach), rate);
    Float4 enter = f4_max(f4_min(below, above), f4_max(f4_sub(lower.z, radius), f4_all(0)));
    Float4 exit = f4_min(f4_max(below, above), f4_min(f4_add(upper.z, radius), limit));
    *distance = enter;
    return ~(missed | f4_above(enter, exit)) & ((1u << count) - 1);
}

/* How far `point` is from each of four boxes, less a little for rounding. */
static inline Float4 distance_to_boxes(Vec3x4 point, Vec3x4 lower, Vec3x4 upper) {
    Vec3x4 gap = v4_max3(v4_sub(lower, point), v4_sub(point, upper), v4_all(0, 0, 0));
    return f4_mul(f4_sqrt(v4_dot(gap, gap)), f4_all(1 - ROUNDING));
}

#endif
