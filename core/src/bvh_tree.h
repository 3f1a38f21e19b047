/* How a Bvh lies in memory: what the build writes and the sweep reads. */
#ifndef JIB_BVH_TREE_H
#define JIB_BVH_TREE_H

#include "bvh.h"

enum {
    BVH_WIDTH = 4,      /* children in a node, and the most triangles in a leaf */
    BVH_MAX_DEPTH = 48, /* nodes from the root to any leaf */
    BVH_MAX_TRIANGLES = sizeof(size_t) > 4 ? 1 << 29 : 1 << 24, /* so links and sizes fit */
    TRIANGLE_FLOATS = 9
};

/* A node's index or a leaf's run of triangles; the lowest bit tells which. */
typedef uint32_t BvhLink;

/* A lane for each child. An unused lane has its box inside out. */
typedef struct BvhNode {
    float bounds[6][BVH_WIDTH]; /* lower x, y, z, then upper x, y, z */
    BvhLink children[BVH_WIDTH];
} BvhNode;

/* A leaf of n triangles is nine rows of n floats, a row for each coordinate of each corner. Rows
 * are read four floats at a time, and the lanes past n ignored. */
struct Bvh {
    BvhNode *nodes; /* the first is the root */
    size_t node_count;
    size_t triangle_count;
    float leaves[];
};

static inline BvhLink link_to_node(uint32_t index) {
    return index << 1;
}

static inline BvhLink link_to_leaf(uint32_t first, uint32_t count) {
    return first << 3 | (count - 1) << 1 | 1;
}

static inline bool link_is_leaf(BvhLink link) {
    return link & 1;
}

static inline size_t link_node(BvhLink link) {
    return link >> 1;
}

static inline size_t link_first(BvhLink link) {
    return link >> 3;
}

static inline size_t link_count(BvhLink link) {
    return (link >> 1 & 3) + 1;
}

#endif
