/* Splits text into lines, and into rows of trimmed cells. */
#ifndef TAKE_SHEET_H
#define TAKE_SHEET_H

#include "../buffer.h"

#include <csv.h>

enum { MAX_COLUMNS = 4096 };

typedef struct Span {
    const char *start, *end;
} Span;

/* Takes the first line off `text`. It may end in LF, CRLF or CR, which is left out. */
Span span_take_line(Span *text);

/* Without the blanks at either end. */
Span span_trimmed(Span text);

typedef struct Sheet {
    Span rest;
    char separator;    /* a space stands for any run of spaces and tabs */
    size_t lines_read; /* so far */
    size_t line;       /* on which the present row starts */
    size_t count;      /* of its cells */
    const char *error; /* why there was no next row, unless the text ended */

    Buffer texts;
    size_t offsets[MAX_COLUMNS];
    struct csv_parser parser;
    bool row_ended;
} Sheet;

/* `lines_before` is how many lines of the file come before `text`. */
void sheet_open(Sheet *sheet, Span text, char separator, size_t lines_before);
void sheet_close(Sheet *sheet);

/* Reads the next row, passing over empty ones and # comments. */
bool sheet_next(Sheet *sheet);

/* Valid until the next row is read. */
static inline char *sheet_cell(const Sheet *sheet, size_t index) {
    return sheet->texts.bytes + sheet->offsets[index];
}

#endif
