/* Builds a Bvh from the top down, splitting where the surface area heuristic (SAH) says. */
#include "bvh_tree.h"
#include "simd.h"

#include <math.h>
#include <string.h>

enum {
    MAX_BINS = 16,
    /* Deeper than this, runs are just halved: 16 levels of that finish any mesh. */
    MAX_SAH_DEPTH = BVH_MAX_DEPTH - 16
};

typedef struct Box {
    float lower[4], upper[4]; /* x, y, z and a zero */
} Box;

/* Triangles that are neighbours in the builder's order. */
typedef struct Run {
    Box box;
    uint32_t first, count;
} Run;

typedef struct Builder {
    Allocator *allocator;
    const float *vertices;
    const uint32_t *indices;
    uint32_t *order; /* the triangles, sorted in step with their boxes */
    Box *boxes;
    BvhNode *nodes;
    size_t node_count, node_capacity;
} Builder;

/* Equal slices of the space that a run's centres fill, along each axis. */
typedef struct Grid {
    Float4 start, scale;
    uint32_t bins;
} Grid;

typedef struct Bin {
    Box box;
    uint32_t count;
} Bin;

typedef struct Split {
    float cost;
    int axis;
    uint32_t bin; /* the bins before this one go left */
} Split;

static const Box EMPTY = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};

static inline void grow(Box *box, Float4 lower, Float4 upper) {
    f4_store(box->lower, f4_min(f4_load(box->lower), lower));
    f4_store(box->upper, f4_max(f4_load(box->upper), upper));
}

static inline void merge(Box *box, const Box *other) {
    grow(box, f4_load(other->lower), f4_load(other->upper));
}

static inline Float4 twice_centre(const Box *box) {
    return f4_add(f4_load(box->lower), f4_load(box->upper));
}

/* What is swept is a sphere, so even a flat or thin box is as good as this much thicker. */
static inline float area(const Box *box) {
    const float thickness = 0.3f; /* m */
    float size[4];
    f4_store(size, f4_add(f4_sub(f4_load(box->upper), f4_load(box->lower)), f4_all(thickness)));
    return size[0] * size[1] + size[1] * size[2] + size[2] * size[0];
}

static inline uint32_t leaves_for(uint32_t triangles) {
    return (triangles + BVH_WIDTH - 1) / BVH_WIDTH;
}

static inline float cost(const Bin *bin) {
    return area(&bin->box) * (float)leaves_for(bin->count);
}

static const float *corner(const Builder *builder, size_t triangle, size_t which) {
    size_t index = triangle * 3 + which;
    return builder->vertices + 3 * (builder->indices ? builder->indices[index] : index);
}

static Run run_of(const Builder *builder, uint32_t first, uint32_t count) {
    Box box = EMPTY;
    for (uint32_t i = first; i < first + count; i++)
        merge(&box, &builder->boxes[i]);
    return (Run){box, first, count};
}

static Grid grid_over(const Box *boxes, uint32_t count) {
    Box centres = EMPTY;
    for (uint32_t i = 0; i < count; i++)
        grow(&centres, twice_centre(&boxes[i]), twice_centre(&boxes[i]));
    uint32_t bins = count < MAX_BINS ? count : MAX_BINS;
    Float4 start = f4_load(centres.lower);
    Float4 size = f4_max(f4_sub(f4_load(centres.upper), start), f4_all(1e-20f));
    return (Grid){start, f4_div(f4_all((float)bins), size), bins};
}

/* The bin along each axis, before rounding down. An overflow lands in the last. */
static inline void locate(const Grid *grid, const Box *box, float place[4]) {
    Float4 scaled = f4_mul(f4_sub(twice_centre(box), grid->start), grid->scale);
    f4_store(place, f4_min(scaled, f4_all((float)(grid->bins - 1))));
}

static inline void pour(Bin *into, const Bin *from) {
    merge(&into->box, &from->box);
    into->count += from->count;
}

static void improve_split(Split *best, int axis, const Bin *bins, uint32_t bin_count,
                          uint32_t total) {
    float right_cost[MAX_BINS];
    Bin left = {EMPTY}, right = {EMPTY};
    for (uint32_t i = bin_count; i-- > 1;) {
        pour(&right, &bins[i]);
        right_cost[i] = cost(&right);
    }
    for (uint32_t i = 1; i < bin_count; i++) {
        pour(&left, &bins[i - 1]);
        float sum = cost(&left) + right_cost[i];
        if (sum < best->cost && left.count > 0 && left.count < total)
            *best = (Split){sum, axis, i};
    }
}

/* Its cost is infinite when nothing parts the centres. */
static Split cheapest_split(const Grid *grid, const Box *boxes, uint32_t count) {
    Bin bins[3][MAX_BINS];
    for (int axis = 0; axis < 3; axis++)
        for (uint32_t i = 0; i < grid->bins; i++)
            bins[axis][i] = (Bin){EMPTY};
    for (uint32_t i = 0; i < count; i++) {
        float place[4];
        locate(grid, &boxes[i], place);
        for (int axis = 0; axis < 3; axis++)
            pour(&bins[axis][(int)place[axis]], &(Bin){boxes[i], 1});
    }
    Split best = {INFINITY};
    for (int axis = 0; axis < 3; axis++)
        improve_split(&best, axis, bins[axis], grid->bins, count);
    return best;
}

/* Sorts the run into two sides, and returns how many are on the left. */
static uint32_t partition(Builder *builder, Run run) {
    Box *boxes = builder->boxes + run.first;
    uint32_t *order = builder->order + run.first;
    Grid grid = grid_over(boxes, run.count);
    Split split = cheapest_split(&grid, boxes, run.count);
    if (isinf(split.cost))
        return run.count / 2;

    uint32_t left = 0;
    for (uint32_t i = 0; i < run.count; i++) {
        Box box = boxes[i];
        uint32_t triangle = order[i];
        float place[4];
        locate(&grid, &box, place);
        /* Swapping every time is cheaper than a branch that cannot be predicted. */
        boxes[i] = boxes[left];
        order[i] = order[left];
        boxes[left] = box;
        order[left] = triangle;
        left += place[split.axis] < (float)split.bin;
    }
    return left;
}

/* The run that gains most from a split, or null when all are leaves. */
static Run *next_to_split(Run *runs, int count, bool by_area) {
    Run *best = NULL;
    for (Run *run = runs; run < runs + count; run++) {
        if (run->count <= BVH_WIDTH)
            continue;
        if (!best || (by_area ? area(&run->box) > area(&best->box) : run->count > best->count))
            best = run;
    }
    return best;
}

/* Divides runs[0] among up to four children, and returns how many. */
static int divide(Builder *builder, Run runs[BVH_WIDTH], int depth) {
    bool by_area = depth < MAX_SAH_DEPTH;
    int count = 1;
    for (; count < BVH_WIDTH; count++) {
        Run *run = next_to_split(runs, count, by_area);
        if (!run)
            break;
        uint32_t left = by_area ? partition(builder, *run) : run->count / 2;
        runs[count] = run_of(builder, run->first + left, run->count - left);
        *run = run_of(builder, run->first, left);
    }
    return count;
}

static bool resize_nodes(Builder *builder, size_t capacity) {
    BvhNode *nodes = host_allocate(builder->allocator, capacity * sizeof *nodes);
    if (!nodes)
        return false;
    if (builder->nodes)
        memcpy(nodes, builder->nodes, builder->node_count * sizeof *nodes);
    host_free(builder->allocator, builder->nodes, builder->node_capacity * sizeof *nodes);
    builder->nodes = nodes;
    builder->node_capacity = capacity;
    return true;
}

/* Appends the node for `run`, then all below it. */
static bool add_node(Builder *builder, Run run, int depth) {
    size_t index = builder->node_count;
    if (index == builder->node_capacity && !resize_nodes(builder, index + index / 2 + 1))
        return false;
    builder->node_count++;

    Run runs[BVH_WIDTH] = {run};
    int count = divide(builder, runs, depth);
    BvhNode node;
    for (int lane = 0; lane < BVH_WIDTH; lane++) {
        Run child = lane < count ? runs[lane] : (Run){EMPTY};
        for (int axis = 0; axis < 3; axis++) {
            node.bounds[axis][lane] = child.box.lower[axis];
            node.bounds[axis + 3][lane] = child.box.upper[axis];
        }
        if (child.count > BVH_WIDTH) {
            node.children[lane] = link_to_node((uint32_t)builder->node_count);
            if (!add_node(builder, child, depth + 1))
                return false;
        } else {
            /* An unused lane repeats a leaf, so even a sweep that overflows reads a real one. */
            node.children[lane] =
                lane < count ? link_to_leaf(child.first, child.count) : node.children[0];
        }
    }
    builder->nodes[index] = node;
    return true;
}

static bool build_nodes(Builder *builder, uint32_t count) {
    builder->boxes = host_allocate(builder->allocator, count * sizeof(Box));
    if (!builder->boxes)
        return false;
    for (uint32_t i = 0; i < count; i++) {
        Box box = EMPTY;
        for (size_t which = 0; which < 3; which++) {
            const float *at = corner(builder, i, which);
            Float4 point = f4_set(at[0], at[1], at[2], 0);
            grow(&box, point, point);
        }
        builder->boxes[i] = box;
        builder->order[i] = i;
    }
    /* Real meshes need a node for every seven or eight triangles. */
    bool built =
        resize_nodes(builder, count / 7 + 1) && add_node(builder, run_of(builder, 0, count), 0);
    host_free(builder->allocator, builder->boxes, count * sizeof(Box));
    return built && resize_nodes(builder, builder->node_count);
}

static void write_leaf(const Builder *builder, BvhLink leaf, float *leaves) {
    size_t first = link_first(leaf), count = link_count(leaf);
    float *rows = leaves + first * TRIANGLE_FLOATS;
    for (size_t lane = 0; lane < count; lane++)
        for (size_t which = 0; which < 3; which++) {
            const float *at = corner(builder, builder->order[first + lane], which);
            for (size_t axis = 0; axis < 3; axis++)
                rows[(which * 3 + axis) * count + lane] = at[axis];
        }
}

/* With room for reading four floats from the last row. */
static size_t bvh_size(size_t triangle_count) {
    return sizeof(Bvh) + (triangle_count * TRIANGLE_FLOATS + BVH_WIDTH) * sizeof(float);
}

static Bvh *finish(const Builder *builder, size_t triangle_count) {
    Bvh *bvh = host_allocate(builder->allocator, bvh_size(triangle_count));
    if (!bvh)
        return NULL;
    *bvh = (Bvh){builder->nodes, builder->node_count, triangle_count};
    for (const BvhNode *node = bvh->nodes; node < bvh->nodes + builder->node_count; node++)
        for (int lane = 0; lane < BVH_WIDTH; lane++)
            if (link_is_leaf(node->children[lane]))
                write_leaf(builder, node->children[lane], bvh->leaves);
    f4_store(bvh->leaves + triangle_count * TRIANGLE_FLOATS, f4_all(0));
    return bvh;
}

Bvh *jib_bvh_build(Allocator *allocator, const float *vertices, const uint32_t *indices,
                   size_t triangle_count) {
    if (triangle_count > BVH_MAX_TRIANGLES)
        return NULL;
    size_t order_size = triangle_count * sizeof(uint32_t);
    Builder builder = {allocator, vertices, indices, host_allocate(allocator, order_size)};
    Bvh *bvh = NULL;
    if (builder.order && build_nodes(&builder, (uint32_t)triangle_count))
        bvh = finish(&builder, triangle_count);
    if (!bvh)
        host_free(allocator, builder.nodes, builder.node_capacity * sizeof(BvhNode));
    host_free(allocator, builder.order, order_size);
    return bvh;
}

void jib_bvh_free(Allocator *allocator, Bvh *bvh) {
    if (!bvh)
        return;
    host_free(allocator, bvh->nodes, bvh->node_count * sizeof(BvhNode));
    host_free(allocator, bvh, bvh_size(bvh->triangle_count));
}
