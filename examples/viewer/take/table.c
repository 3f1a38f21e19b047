/* A take's storage, and loading one as the command line asks. */
#include "table.h"

#include <string.h>

Row *take_add_row(Take *take, double elapsed, size_t line, Failure *failure) {
    size_t columns = take->layout.column_count;
    if (take->row_count == MAX_ROWS || (take->row_count + 1) * columns > MAX_CELLS) {
        failure_set(failure, "more than the limit of %d rows or %d cells", MAX_ROWS, MAX_CELLS);
        return NULL;
    }
    Row *row = buffer_extend(&take->rows, take_row_size(take));
    if (!row) {
        failure_set(failure, "out of memory");
        return NULL;
    }
    take->row_count++;
    row->elapsed = elapsed;
    row->line = line;
    for (size_t i = 0; i < columns; i++)
        row->cells[i] = NAN;
    return row;
}

bool take_add_text(Take *take, double *cell, const char *text, Failure *failure) {
    if (given(*cell))
        take->texts.bytes[take->texts.count - 1] = ';';
    else
        *cell = (double)take->texts.count;
    return buffer_append(&take->texts, text, strlen(text) + 1) || FAIL(failure, "out of memory");
}

void take_free(Take *take) {
    if (!take)
        return;
    free(take->rows.bytes);
    free(take->texts.bytes);
    free(take);
}

size_t take_row_count(const Take *take) {
    return take->row_count;
}

double take_elapsed(const Take *take, size_t row) {
    return take_row(take, row)->elapsed;
}

/* (x, y, z) becomes (x, z, -y), as when a modelling tool exports such a world to glTF. Only the
 * columns' meanings and one sign change, so a warp that lacks a column works too. */
static void stand_axes_up(Take *take, TakeTarget *target, Field x) {
    int y = target->columns[x + 1], z = target->columns[x + 2];
    target->columns[x + 1] = z;
    target->columns[x + 2] = y;
    if (z >= 0)
        take->layout.columns[z].field--;
    if (y < 0)
        return;
    take->layout.columns[y].field++;
    for (size_t i = 0; i < take->row_count; i++)
        take_row(take, i)->cells[y] = 0 - take_row(take, i)->cells[y];
}

/* Follows the rotation with a quarter turn, which brings the body's +X to Jib's forward. */
static void face_plus_x(Row *row, const int columns[4]) {
    double x = row->cells[columns[0]], y = row->cells[columns[1]];
    double z = row->cells[columns[2]], w = row->cells[columns[3]];
    const double turned[4] = {x + z, y - w, z - x, w + y};
    for (int i = 0; i < 4; i++)
        row->cells[columns[i]] = turned[i] * sqrt(0.5);
}

static void convert_from_z_up(Take *take) {
    take->unrotated = (jib_quat){0, -sqrtf(0.5F), 0, sqrtf(0.5F)};
    for (size_t i = 0; i < take->layout.target_count; i++) {
        TakeTarget *target = &take->layout.targets[i];
        const Field vectors[] = {FIELD_X, FIELD_QX, FIELD_VX, FIELD_AX, FIELD_WARP_X};
        for (size_t j = 0; j < sizeof vectors / sizeof *vectors; j++)
            stand_axes_up(take, target, vectors[j]);
        for (size_t row = 0; target->columns[FIELD_QX] >= 0 && row < take->row_count; row++)
            face_plus_x(take_row(take, row), &target->columns[FIELD_QX]);
    }
}

Take *take_load(const Options *options, Failure *failure) {
    Buffer file = {0};
    Take *take = buffer_read(&file, options->take, failure)
                     ? take_parse(options->take, file.bytes, file.count, failure)
                     : NULL;
    free(file.bytes);
    if (take && options->take_z_up)
        convert_from_z_up(take);
    if (!take || options->hz == 0)
        return take;
    Take *resampled = take_resample(take, options->hz, failure);
    take_free(take);
    return resampled;
}
