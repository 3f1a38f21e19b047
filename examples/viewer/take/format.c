/* Tries each separator on each of the first lines, until one gives a header or a TUM row. */
#include "format.h"

#include "number.h"

#include <string.h>

enum { TUM_COLUMNS = 8, MAX_TITLE_LINES = 1000, MAX_HEADER_BYTES = 1 << 18 };

/* The most telling line that was neither header nor data, for the message if none is found. */
typedef struct NearMiss {
    size_t line, cells;
    const char *lacks;
} NearMiss;

typedef enum Verdict { NEITHER, HEADER, NUMBERS, REFUSED } Verdict;

static bool has_next_row_of(Span text, char separator, size_t cells) {
    Sheet sheet;
    sheet_open(&sheet, text, separator, 0);
    bool matches = sheet_next(&sheet) && sheet.count == cells;
    sheet_close(&sheet);
    return matches;
}

static bool read_header(Take *take, const Sheet *header, Failure *failure) {
    Failure why;
    return layout_from_header(&take->layout, header, &why) ||
           FAIL(failure, "%s:%zu: %s", take->name, header->line, why.message);
}

static bool use_tum_header(Take *take, size_t cells, Failure *failure) {
    static const char names[] = "t x y z qx qy qz qw";
    Sheet header;
    sheet_open(&header, (Span){names, names + strlen(names)}, ' ', 0);
    bool ok =
        sheet_next(&header) ? read_header(take, &header, failure) : FAIL(failure, "out of memory");
    sheet_close(&header);
    while (take->layout.column_count < cells)
        take->layout.columns[take->layout.column_count++].field = FIELD_IGNORED;
    return ok;
}

static bool starts_with_numbers(const Sheet *sheet) {
    double number;
    return sheet->count >= 2 && number_parse(sheet_cell(sheet, 0), &number) &&
           number_parse(sheet_cell(sheet, 1), &number);
}

/* A comment, as NumPy writes its headers, counts only if the rows below it fit. */
static Verdict judge(Take *take, const Format *format, Span line, NearMiss *miss, size_t *cells,
                     Failure *failure) {
    bool comment = line.start < line.end && *line.start == '#';
    line.start += comment;
    Sheet sheet;
    sheet_open(&sheet, line, format->separator, format->lines_before - 1);
    Verdict verdict = NEITHER;
    if (sheet_next(&sheet)) {
        const char *lacks = header_lacks(&sheet);
        if (!lacks && (!comment || has_next_row_of(format->rows, format->separator, sheet.count)))
            verdict = read_header(take, &sheet, failure) ? HEADER : REFUSED;
        else if (!comment && starts_with_numbers(&sheet))
            verdict = NUMBERS;
        else if (!comment && sheet.count >= 3 && sheet.count >= miss->cells)
            *miss = (NearMiss){sheet.line, sheet.count, lacks};
    } else if (sheet.count == MAX_COLUMNS && sheet.error) {
        failure_set(failure, "%s:%zu: %s", take->name, sheet.line, sheet.error);
        verdict = REFUSED;
    }
    *cells = sheet.count;
    sheet_close(&sheet);
    return verdict;
}

static bool refuse(const Take *take, const NearMiss *miss, size_t line, Failure *failure) {
    if (miss->line)
        return FAIL(failure, "%s:%zu: the header has no column '%s'; a take needs t, x, y and z",
                    take->name, miss->line, miss->lacks);
    return FAIL(failure,
                "%s:%zu: expected a CSV header with t, x, y and z, or a TUM row of eight numbers "
                "between spaces: t x y z qx qy qz qw",
                take->name, line);
}

static bool has_spaced_comma(Span line) {
    for (const char *at = line.start; at + 1 < line.end; at++)
        if (at[0] == ' ' && at[1] == ',')
            return true;
    return false;
}

bool format_find(Format *format, Take *take, Span text, Failure *failure) {
    NearMiss miss = {0};
    *format = (Format){.rows = text};
    while (format->rows.start < format->rows.end && format->lines_before < MAX_TITLE_LINES) {
        Span rest = format->rows, line = span_take_line(&format->rows);
        format->lines_before++;
        if (line.end - line.start > MAX_HEADER_BYTES)
            return FAIL(failure, "%s:%zu: the line is longer than the limit of %d bytes",
                        take->name, format->lines_before, MAX_HEADER_BYTES);
        for (const char *separator = "\t; ,"; *separator; separator++) {
            if (*separator == ' ' && has_spaced_comma(line))
                continue;
            format->separator = *separator;
            size_t cells;
            Verdict verdict = judge(take, format, line, &miss, &cells, failure);
            if (verdict == HEADER || verdict == REFUSED)
                return verdict == HEADER;
            if (verdict != NUMBERS || cells < 4 || *separator == '\t') /* ' ' splits at tabs too */
                continue;
            /* Under a header of other names, or between commas, the order is anyone's guess. */
            if (cells < TUM_COLUMNS || miss.cells == cells || *separator == ',')
                return refuse(take, &miss, format->lines_before, failure);
            *format = (Format){*separator == ';' ? ';' : ' ', rest, format->lines_before - 1};
            return use_tum_header(take, cells, failure);
        }
    }
    if (text.start == text.end)
        return FAIL(failure, "%s: the file is empty", take->name);
    return refuse(take, &miss, 1, failure);
}
