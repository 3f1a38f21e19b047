/* Reads a take's rows, and refuses what could only be guessed at. */
#include "format.h"
#include "number.h"

#include <string.h>

static const double max_time = 1e12; /* s; more is a time in milliseconds or finer */

/* A column that the user named is telemetry if it holds numbers, and notes if it holds words. */
typedef struct Contents {
    size_t numbers, words;
    size_t word_line;
    char word[48]; /* the first */
} Contents;

typedef struct Reader {
    Take *take;
    Sheet sheet;
    Instant start;
    size_t point_line, comma_line; /* the last with a decimal point, and with a decimal comma */
    Contents contents[MAX_COLUMNS];
    Buffer last_row; /* as text */
    Failure why;     /* without the file and line */
} Reader;

static bool note_decimal_mark(Reader *reader, const char *text) {
    const char *mark = strpbrk(text, ".,");
    if (mark)
        *(*mark == '.' ? &reader->point_line : &reader->comma_line) = reader->sheet.line;
    if (!mark || !reader->point_line || !reader->comma_line)
        return true;
    return FAIL(&reader->why,
                "'%.40s' is ambiguous, since line %zu has a decimal %s; use one decimal mark and "
                "no thousands separators",
                text, *mark == '.' ? reader->comma_line : reader->point_line,
                *mark == '.' ? "comma" : "point");
}

static bool read_cell(Reader *reader, size_t index, double *cell) {
    const Column *column = &reader->take->layout.columns[index];
    char *text = sheet_cell(&reader->sheet, index);
    if (!*text || column->field == FIELD_IGNORED)
        return true;
    if (column->field == FIELD_MODE || column->field == FIELD_EVENT)
        return take_add_text(reader->take, cell, text, &reader->why);

    Contents *contents = &reader->contents[index];
    if (number_parse(text, cell)) {
        contents->numbers++;
        return note_decimal_mark(reader, text);
    }
    if (column->field != FIELD_TELEMETRY)
        return FAIL(&reader->why, "%s is '%.40s', which is not a finite number", column->name,
                    text);
    *cell = NAN;
    if (contents->words++ == 0) {
        contents->word_line = reader->sheet.line;
        snprintf(contents->word, sizeof contents->word, "%s", text);
    }
    return true;
}

static bool read_time(Reader *reader, Row *row, const Row *previous) {
    const TakeTarget *main = reader->take->layout.targets;
    const char *text = sheet_cell(&reader->sheet, (size_t)main->columns[FIELD_T]);
    if (!*text)
        return FAIL(&reader->why, "t is empty");
    if (fabs(cell_or(row, main, FIELD_T, 0)) >= max_time)
        return FAIL(&reader->why, "t is %.40s, which is too large to be in seconds", text);
    if (!previous)
        reader->start = instant_parse(text);
    row->elapsed = seconds_between(reader->start, instant_parse(text));
    if (previous && row->elapsed < previous->elapsed)
        return FAIL(&reader->why, "time runs backwards: t is %.40s, after %.15g on line %zu", text,
                    cell_or(previous, main, FIELD_T, 0), previous->line);
    return true;
}

static bool check_group(Reader *reader, const Row *row, const TakeTarget *target, Field field) {
    const Column *columns = reader->take->layout.columns;
    Field first;
    int size = field_group(field, &first);
    for (int i = 1; i < size && target->columns[first] >= 0; i++) {
        int a = target->columns[first], b = target->columns[first + i];
        if (given(row->cells[a]) != given(row->cells[b]))
            return FAIL(&reader->why, "%s is empty but %s is not",
                        columns[given(row->cells[a]) ? b : a].name,
                        columns[given(row->cells[a]) ? a : b].name);
    }
    return true;
}

/* A rotation that is left out stays as it was. One of any sane length is passed on untouched. */
static bool settle_rotation(Reader *reader, Row *row, const Row *previous, const int columns[4]) {
    double largest = 0;
    for (int i = 0; i < 4; i++) {
        if (previous && !given(row->cells[columns[i]]))
            row->cells[columns[i]] = previous->cells[columns[i]];
        if (!given(row->cells[columns[i]]))
            continue;
        largest = fmax(largest, fabs(row->cells[columns[i]]));
    }
    if (largest == 0 && given(row->cells[columns[0]]))
        return FAIL(&reader->why,
                    "%s to qw are all zero, which is no rotation; unrotated is 0,0,0,1",
                    reader->take->layout.columns[columns[0]].name);
    for (int i = 0; i < 4 && (largest < 1e-3 || largest > 1e3); i++)
        row->cells[columns[i]] /= largest;
    return true;
}

static bool check_targets(Reader *reader, Row *row, const Row *previous) {
    const Layout *layout = &reader->take->layout;
    for (const TakeTarget *target = layout->targets;
         target < layout->targets + layout->target_count; target++) {
        const Field groups[] = {FIELD_X, FIELD_QX, FIELD_VX, FIELD_AX};
        for (size_t i = 0; i < sizeof groups / sizeof *groups; i++)
            if (!check_group(reader, row, target, groups[i]))
                return false;
        if (target->columns[FIELD_QX] >= 0 &&
            !settle_rotation(reader, row, previous, &target->columns[FIELD_QX]))
            return false;
    }
    return true;
}

/* A row that was logged twice is a frame of no length, and what happened in it happened once.
 * A recording has a dt column and means every row. */
static bool drop_repeated_events(Reader *reader, Row *row) {
    const Layout *layout = &reader->take->layout;
    const Buffer *text = &reader->sheet.texts;
    bool repeated = layout->targets->columns[FIELD_DT] < 0 &&
                    text->count == reader->last_row.count &&
                    memcmp(text->bytes, reader->last_row.bytes, text->count) == 0;
    for (size_t i = 0; repeated && i < layout->column_count; i++) {
        Field field = layout->columns[i].field;
        if ((field >= FIELD_WARP_X && field <= FIELD_TELEPORT) ||
            (field >= FIELD_LOOK_X && field <= FIELD_ZOOM) || field == FIELD_EVENT)
            row->cells[i] = NAN;
    }
    reader->last_row.count = 0;
    return buffer_append(&reader->last_row, text->bytes, text->count) ||
           FAIL(&reader->why, "out of memory");
}

/* Empty cells at the end of a row or of the header are a spreadsheet's padding. */
static bool check_width(Reader *reader) {
    const Layout *layout = &reader->take->layout;
    size_t count = reader->sheet.count, named = layout->column_count;
    while (count > layout->column_count && !*sheet_cell(&reader->sheet, count - 1))
        count--;
    while (layout->columns[named - 1].field == FIELD_IGNORED && reader->sheet.separator != ' ')
        named--;
    if (count < named)
        return FAIL(&reader->why, "the row is cut off: it has %zu of %zu cells", count, named);
    if (count > layout->column_count)
        return FAIL(&reader->why, "the row has %zu cells for %zu columns%s", count,
                    layout->column_count,
                    reader->sheet.separator == ',' ? "; a comma within a cell needs quotes" : "");
    return true;
}

static bool read_row(Reader *reader) {
    Take *take = reader->take;
    Row *row = check_width(reader) ? take_add_row(take, 0, reader->sheet.line, &reader->why) : NULL;
    if (!row)
        return false;
    for (size_t i = 0; i < take->layout.column_count && i < reader->sheet.count; i++)
        if (!read_cell(reader, i, &row->cells[i]))
            return false;
    const Row *previous = take->row_count > 1 ? take_row(take, take->row_count - 2) : NULL;
    return read_time(reader, row, previous) && check_targets(reader, row, previous) &&
           drop_repeated_events(reader, row);
}

static bool tell_notes_from_telemetry(Reader *reader, Failure *failure) {
    Take *take = reader->take;
    for (size_t i = 0; i < take->layout.column_count; i++) {
        const Contents *contents = &reader->contents[i];
        Column *column = &take->layout.columns[i];
        if (contents->words > contents->numbers)
            column->field = FIELD_IGNORED;
        else if (contents->words)
            return FAIL(failure, "%s:%zu: %s is '%s', which is not a finite number", take->name,
                        contents->word_line, column->name, contents->word);
    }
    return true;
}

static bool read_rows(Reader *reader, Failure *failure) {
    const Take *take = reader->take;
    bool ok = true;
    while (ok && sheet_next(&reader->sheet))
        ok = read_row(reader);
    if (!ok || reader->sheet.error)
        return FAIL(failure, "%s:%zu: %s", take->name, reader->sheet.line,
                    ok ? reader->sheet.error : reader->why.message);
    if (take->row_count == 0)
        return FAIL(failure, "%s: the take has a header but no rows", take->name);
    return tell_notes_from_telemetry(reader, failure);
}

static bool read_text(Take *take, Span text, Failure *failure) {
    if (memchr(text.start, '\0', (size_t)(text.end - text.start)))
        return FAIL(failure, "%s: the file holds NUL bytes; a take is UTF-8 text", take->name);
    Format format;
    if (!format_find(&format, take, text, failure))
        return false;
    Reader reader = {.take = take};
    sheet_open(&reader.sheet, format.rows, format.separator, format.lines_before);
    bool ok = read_rows(&reader, failure);
    sheet_close(&reader.sheet);
    free(reader.last_row.bytes);
    return ok;
}

Take *take_parse(const char *name, const char *bytes, size_t count, Failure *failure) {
    Take *take = calloc(1, sizeof *take);
    if (!take) {
        failure_set(failure, "%s: out of memory", name);
        return NULL;
    }
    snprintf(take->name, sizeof take->name, "%s", name);
    take->unrotated.w = 1;
    if (read_text(take, (Span){bytes + byte_order_mark(bytes, count), bytes + count}, failure))
        return take;
    take_free(take);
    return NULL;
}
