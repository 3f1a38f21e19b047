/* Triangles sorted along a Morton curve, under a complete binary tree of boxes: node n has the
 * children 2n and 2n + 1, and each leaf a run of LEAF_SIZE triangles. */
#include "survey.h"

#include "vector.h"

#include <stdlib.h>

enum { LEAF_SIZE = 8, MORTON_BITS = 21 };

typedef struct Box {
    float min[3], max[3];
} Box;

typedef struct Entry {
    uint64_t code;
    const float *triangle;
} Entry;

struct Survey {
    Entry *entries;
    size_t count;
    Box *boxes;
    size_t first_leaf;
};

/* Visits the triangles within `reach` of a line until `touches` says yes. */
typedef struct Query {
    jib_vec3 from, to;
    double reach;
    bool (*touches)(const struct Query *query, const jib_vec3 corners[3]);
    const jib_view *view;
} Query;

static const Box empty_box = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};

static void enclose(Box *box, const float *points, size_t count) {
    for (size_t i = 0; i < 3 * count; i++) {
        if (points[i] < box->min[i % 3])
            box->min[i % 3] = points[i];
        if (points[i] > box->max[i % 3])
            box->max[i % 3] = points[i];
    }
}

static uint64_t morton_code(const float *triangle, const Box *world) {
    double extent = 1e-9;
    for (int axis = 0; axis < 3; axis++)
        extent = fmax(extent, (double)world->max[axis] - world->min[axis]);
    uint64_t code = 0;
    for (int axis = 0; axis < 3; axis++) {
        double center = ((double)triangle[axis] + triangle[3 + axis] + triangle[6 + axis]) / 3;
        uint64_t cell = (uint64_t)((center - world->min[axis]) / extent * ((1 << MORTON_BITS) - 1));
        for (int bit = 0; bit < MORTON_BITS; bit++)
            code |= (cell >> bit & 1) << (3 * bit + axis);
    }
    return code;
}

static int compare_codes(const void *a, const void *b) {
    const Entry *first = a, *second = b;
    return (first->code > second->code) - (first->code < second->code);
}

Survey *survey_create(const float *vertices, size_t triangle_count) {
    Survey *survey = malloc(sizeof *survey);
    if (!survey)
        return NULL;
    *survey = (Survey){.count = triangle_count, .first_leaf = 1};
    while (survey->first_leaf * LEAF_SIZE < triangle_count)
        survey->first_leaf *= 2;
    survey->entries = malloc(triangle_count * sizeof(Entry));
    survey->boxes = malloc(2 * survey->first_leaf * sizeof(Box));
    if (!survey->entries || !survey->boxes) {
        survey_destroy(survey);
        return NULL;
    }

    Box world = empty_box;
    enclose(&world, vertices, 3 * triangle_count);
    for (size_t i = 0; i < triangle_count; i++)
        survey->entries[i] = (Entry){morton_code(vertices + 9 * i, &world), vertices + 9 * i};
    qsort(survey->entries, triangle_count, sizeof(Entry), compare_codes);

    for (size_t node = 0; node < 2 * survey->first_leaf; node++)
        survey->boxes[node] = empty_box;
    for (size_t i = 0; i < triangle_count; i++)
        enclose(&survey->boxes[survey->first_leaf + i / LEAF_SIZE], survey->entries[i].triangle, 3);
    for (size_t node = survey->first_leaf + (triangle_count - 1) / LEAF_SIZE; node > 1; node--) {
        const Box *child = &survey->boxes[node];
        if (child->min[0] <= child->max[0]) {
            enclose(&survey->boxes[node / 2], child->min, 1);
            enclose(&survey->boxes[node / 2], child->max, 1);
        }
    }
    return survey;
}

void survey_destroy(Survey *survey) {
    if (!survey)
        return;
    free(survey->entries);
    free(survey->boxes);
    free(survey);
}

static bool may_reach(const Query *query, const Box *box) {
    const double from[3] = {query->from.x, query->from.y, query->from.z};
    const double to[3] = {query->to.x, query->to.y, query->to.z};
    double enter = 0, leave = 1;
    for (int axis = 0; axis < 3; axis++) {
        double low = box->min[axis] - query->reach - from[axis];
        double high = box->max[axis] + query->reach - from[axis];
        double step = to[axis] - from[axis];
        if (step != 0) {
            enter = fmax(enter, (step > 0 ? low : high) / step);
            leave = fmin(leave, (step > 0 ? high : low) / step);
        } else if (low > 0 || high < 0) {
            return false;
        }
    }
    return enter <= leave;
}

static bool search(const Survey *survey, const Query *query, size_t node) {
    if (!may_reach(query, &survey->boxes[node]))
        return false;
    if (node < survey->first_leaf)
        return search(survey, query, 2 * node) || search(survey, query, 2 * node + 1);
    size_t first = (node - survey->first_leaf) * LEAF_SIZE;
    for (size_t i = first; i < first + LEAF_SIZE && i < survey->count; i++) {
        const float *v = survey->entries[i].triangle;
        const jib_vec3 corners[3] = {{v[0], v[1], v[2]}, {v[3], v[4], v[5]}, {v[6], v[7], v[8]}};
        if (query->touches(query, corners))
            return true;
    }
    return false;
}

/* Narrows [*enter, *leave], a share of the way from `a` to `b`, to where |value| <= limit. */
static void narrow(double a, double b, double limit, double *enter, double *leave) {
    if (a != b) {
        *enter = fmax(*enter, (copysign(limit, a - b) - a) / (b - a));
        *leave = fmin(*leave, (copysign(limit, b - a) - a) / (b - a));
    } else if (fabs(a) > limit) {
        *leave = -1;
    }
}

/* A triangle that crosses the near plane meets it in a line, which may enter the rectangle. */
static bool touches_near_plane(const Query *query, const jib_vec3 corners[3]) {
    const jib_view *view = query->view;
    jib_vec3 seen[3], ends[2];
    for (int i = 0; i < 3; i++) {
        seen[i] = seen_from(view, corners[i]);
        seen[i].z -= view->near_plane;
    }
    int found = 0;
    for (int i = 0; i < 3; i++) {
        jib_vec3 a = seen[i], b = seen[(i + 1) % 3];
        if ((a.z < 0) != (b.z < 0))
            ends[found++] = vector_minus(a, vector_times(vector_minus(a, b), a.z / (a.z - b.z)));
    }
    if (found != 2)
        return false;
    double half_height = half_height_at(view, view->near_plane), enter = 0, leave = 1;
    narrow(ends[0].x, ends[1].x, half_height * view->aspect, &enter, &leave);
    narrow(ends[0].y, ends[1].y, half_height, &enter, &leave);
    return enter <= leave;
}

bool survey_clips(const Survey *survey, const jib_view *view) {
    jib_vec3 back = jib_rotate(view->rotation, (jib_vec3){0, 0, view->near_plane});
    jib_vec3 center = vector_minus(view->position, back);
    double half_diagonal = half_height_at(view, view->near_plane) * hypot(1, view->aspect);
    return search(survey, &(Query){center, center, half_diagonal, touches_near_plane, view}, 1);
}

static bool crosses_line(const Query *query, const jib_vec3 corners[3]) {
    jib_vec3 line = vector_minus(query->to, query->from);
    jib_vec3 side_u = vector_minus(corners[1], corners[0]);
    jib_vec3 side_v = vector_minus(corners[2], corners[0]);
    jib_vec3 start = vector_minus(query->from, corners[0]);
    jib_vec3 p = vector_cross(line, side_v), q = vector_cross(start, side_u);
    double volume = vector_dot(side_u, p), length = sqrt(vector_dot(line, line));
    if (volume == 0)
        return false;
    double u = vector_dot(start, p) / volume, v = vector_dot(line, q) / volume;
    double distance = vector_dot(side_v, q) / volume * length;
    const double seam = 1e-9; /* so that no line slips between two triangles */
    return u >= -seam && v >= -seam && u + v <= 1 + seam && distance > 0 &&
           distance < length - 1e-3;
}

bool survey_blocks(const Survey *survey, jib_vec3 from, jib_vec3 to) {
    return search(survey, &(Query){from, to, 1e-6, crosses_line}, 1);
}
