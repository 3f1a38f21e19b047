/* Walks a Bvh, nearest child first. Floats rule things out (sweep_cull.h) and doubles measure what
 * is left (sweep_exact.h). */
#include "sweep_cull.h"

/* A ray is a sphere this small, in metres, so it cannot slip between two triangles. */
#define RAY_RADIUS 1e-9

typedef struct Visit {
    BvhLink link;
    float distance; /* nothing in it is nearer */
} Visit;

typedef struct Stack {
    Visit visits[BVH_MAX_DEPTH * (BVH_WIDTH - 1) + 1];
    size_t count;
} Stack;

/* Pushes the children named in `lanes`, the nearest on top. */
static inline void push(Stack *stack, const BvhNode *node, unsigned lanes, Float4 distances) {
    float distance[BVH_WIDTH];
    f4_store(distance, distances);
    size_t base = stack->count;
    for (; lanes; lanes &= lanes - 1) {
        unsigned lane = first_lane(lanes);
        size_t at = stack->count++;
        for (; at > base && stack->visits[at - 1].distance < distance[lane]; at--)
            stack->visits[at] = stack->visits[at - 1];
        stack->visits[at] = (Visit){node->children[lane], distance[lane]};
    }
}

/* Takes the next visit that is within `limit`. */
static inline bool pop(Stack *stack, float limit, BvhLink *link) {
    while (stack->count) {
        Visit visit = stack->visits[--stack->count];
        *link = visit.link;
        if (!(visit.distance > limit))
            return true;
    }
    return false;
}

static inline const float *leaf_rows(const Bvh *bvh, BvhLink leaf) {
    return bvh->leaves + link_first(leaf) * TRIANGLE_FLOATS;
}

static inline Triangle leaf_triangle(const float *rows, size_t count, unsigned lane,
                                     jib_vec3 point) {
    const float *a = rows + lane, *b = a + 3 * count, *c = b + 3 * count;
    return triangle_from(point, (jib_vec3){a[0], a[count], a[2 * count]},
                         (jib_vec3){b[0], b[count], b[2 * count]},
                         (jib_vec3){c[0], c[count], c[2 * count]});
}

static inline float rounded_up(double distance) {
    return (float)distance * (1 + ROUNDING);
}

static void sweep_leaf(const Bvh *bvh, BvhLink leaf, const Sphere *sphere, const Probe *probe,
                       Contact *best) {
    const float *rows = leaf_rows(bvh, leaf);
    size_t count = link_count(leaf);
    Float4 distances;
    unsigned lanes =
        cull_triangles(probe, rows, count, f4_all(rounded_up(best->distance)), &distances);
    while (lanes) {
        Triangle triangle = leaf_triangle(rows, count, first_lane(lanes), sphere->origin);
        sweep_triangle(sphere, &triangle, best);
        lanes &= (lanes - 1) & ~f4_above(distances, f4_all(rounded_up(best->distance)));
    }
}

/* Stops at the first overlap, which need not be the deepest. */
static Contact first_contact(const Bvh *bvh, const Sphere *sphere, double length) {
    Probe probe;
    aim_probe(&probe, sphere);
    Contact best = {length};
    float limit = rounded_up(length);
    Stack stack;
    stack.count = 0;
    BvhLink link = link_to_node(0);
    do {
        if (link_is_leaf(link)) {
            sweep_leaf(bvh, link, sphere, &probe, &best);
            if (best.distance == 0)
                break;
            limit = rounded_up(best.distance);
        } else {
            const BvhNode *node = &bvh->nodes[link_node(link)];
            Float4 distances;
            unsigned lanes = cull_boxes(&probe, node, f4_all(limit), &distances);
            push(&stack, node, lanes, distances);
        }
    } while (pop(&stack, limit, &link));
    return best;
}

static void approach_leaf(const Bvh *bvh, BvhLink leaf, jib_vec3 point, float limit,
                          Contact *best) {
    const float *rows = leaf_rows(bvh, leaf);
    size_t count = link_count(leaf);
    Vec3x4 a = load_rows(rows, count), b = load_rows(rows + 3 * count, count),
           c = load_rows(rows + 6 * count, count);
    Float4 distances = distance_to_boxes(in_all_lanes(point), v4_min3(a, b, c), v4_max3(a, b, c));
    unsigned lanes = ~f4_above(distances, f4_all(limit)) & ((1u << count) - 1);
    for (; lanes; lanes &= lanes - 1) {
        Triangle triangle = leaf_triangle(rows, count, first_lane(lanes), point);
        approach_triangle(&triangle, best);
    }
}

/* The surface nearest to `point`, if one is within `radius`. */
static Contact nearest_surface(const Bvh *bvh, jib_vec3 point, double radius) {
    Contact best = {radius};
    double error = position_error(point);
    float limit = rounded_up(radius + error);
    Stack stack;
    stack.count = 0;
    BvhLink link = link_to_node(0);
    do {
        if (link_is_leaf(link)) {
            approach_leaf(bvh, link, point, limit, &best);
            limit = rounded_up(best.distance + error);
        } else {
            const BvhNode *node = &bvh->nodes[link_node(link)];
            const float *rows = (const float *)node->bounds;
            Float4 distances = distance_to_boxes(in_all_lanes(point), load_rows(rows, BVH_WIDTH),
                                                 load_rows(rows + 12, BVH_WIDTH));
            push(&stack, node, f4_above(distances, f4_all(limit)) ^ ALL_LANES, distances);
        }
    } while (pop(&stack, limit, &link));
    return best;
}

/* A centre right on an edge has no way out of its own, so it gets the way it came. */
static jib_vec3 normal_of(const Contact *contact, jib_vec3 direction) {
    double length = sqrt(squared(contact->away));
    return length > 0 ? vec3_scale(contact->away, 1 / length) : vec3_scale(direction, -1);
}

bool jib_bvh_sweep(const Bvh *bvh, jib_vec3 origin, jib_vec3 direction, double length,
                   double radius, BvhHit *hit) {
    /* Far from the mesh's origin, doubles are coarser too. */
    double least = RAY_RADIUS + 1e-14 * (fabs(origin.x) + fabs(origin.y) + fabs(origin.z));
    Sphere sphere = {origin, direction, radius > least ? radius : least};
    sphere.graze = sphere.radius + least / 4;

    Contact contact = length > 0 ? first_contact(bvh, &sphere, length) : (Contact){0};
    if (contact.distance == 0) {
        Contact nearest = nearest_surface(bvh, origin, sphere.graze);
        if (nearest.found) {
            double depth = radius > nearest.distance ? radius - nearest.distance : 0;
            *hit = (BvhHit){0, normal_of(&nearest, direction), true, depth};
            return true;
        }
    }
    if (contact.found)
        *hit = (BvhHit){contact.distance, normal_of(&contact, direction)};
    return contact.found;
}
