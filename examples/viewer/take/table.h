/* What a Take is inside: a row of doubles for each frame, in which NaN means "not given". */
#ifndef TAKE_TABLE_H
#define TAKE_TABLE_H

#include "../take.h"
#include "sheet.h"

#include <jib/core.h>

#include <math.h>

enum { MAX_ROWS = 10000000, MAX_CELLS = 100000000, MAX_NAME = 64 };

typedef enum Field {
    /* Any target's. The parts of a vector or a rotation follow each other. */
    FIELD_X,
    FIELD_QX = FIELD_X + 3,
    FIELD_VX = FIELD_QX + 4,
    FIELD_AX = FIELD_VX + 3,
    FIELD_WARP_X = FIELD_AX + 3,
    FIELD_CRASH = FIELD_WARP_X + 3,
    FIELD_RESPAWN,
    FIELD_TELEPORT,
    /* The frame's, which are listed with the main target's. */
    FIELD_T,
    FIELD_DT,
    FIELD_REAL_DT,
    FIELD_ASPECT,
    FIELD_LOOK_X,
    FIELD_LOOK_Y,
    FIELD_ZOOM,
    FIELD_MOVE_RIGHT,
    FIELD_MOVE_UP,
    FIELD_MOVE_FORWARD,
    FIELD_FREE_LOOK,
    FIELD_LOOK_BACK,
    FIELD_SWITCH,
    FIELD_MODE, /* this and the next hold an offset into Take.texts */
    FIELD_EVENT,
    FIELD_TELEMETRY,
    FIELD_IGNORED
} Field;

typedef struct Column {
    Field field;
    size_t target;           /* an index into Layout.targets */
    char name[2 * MAX_NAME]; /* with its target's prefix */
    size_t prefix;           /* the length of that */
} Column;

typedef struct TakeTarget {
    char name[MAX_NAME];
    int columns[FIELD_TELEMETRY]; /* -1 for a field that has none */
} TakeTarget;

typedef struct Layout {
    Column columns[MAX_COLUMNS];
    size_t column_count;
    TakeTarget targets[MAX_TARGETS]; /* the main one first */
    size_t target_count;
} Layout;

typedef struct Row {
    double elapsed;
    size_t line;
    double cells[];
} Row;

struct Take {
    char name[1024];
    Layout layout;
    jib_quat unrotated; /* for a target that has no rotation */
    Buffer rows, texts;
    size_t row_count;
};

/* Gives meaning to the cells of a header. A failure's message names no file. */
bool layout_from_header(Layout *layout, const Sheet *header, Failure *failure);

/* Null if the row has all of t, x, y and z; else one that it lacks. */
const char *header_lacks(const Sheet *header);

/* How many fields make the vector or rotation that `field` is part of, from `*first`; or 1. */
int field_group(Field field, Field *first);

/* Adds a row with nothing given. It is valid until the next is added. */
Row *take_add_row(Take *take, double elapsed, size_t line, Failure *failure);

/* Adds a command or name to a text cell. Text cells are filled in order, one at a time. */
bool take_add_text(Take *take, double *cell, const char *text, Failure *failure);

static inline size_t take_row_size(const Take *take) {
    return sizeof(Row) + take->layout.column_count * sizeof(double);
}

static inline Row *take_row(const Take *take, size_t index) {
    return (Row *)(take->rows.bytes + index * take_row_size(take));
}

static inline bool given(double cell) {
    return !isnan(cell);
}

/* The cell, or `otherwise` if it is empty or there is no such column. */
static inline double cell_or(const Row *row, const TakeTarget *target, int field,
                             double otherwise) {
    int column = target->columns[field];
    return column >= 0 && given(row->cells[column]) ? row->cells[column] : otherwise;
}

static inline bool has_cell(const Row *row, const TakeTarget *target, int field) {
    return given(cell_or(row, target, field, NAN));
}

/* Null if it is empty. */
static inline const char *take_text(const Take *take, const Row *row, Field field) {
    double offset = cell_or(row, take->layout.targets, (int)field, -1);
    return offset < 0 ? NULL : take->texts.bytes + (size_t)offset;
}

#endif
