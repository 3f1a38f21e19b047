/* Finds out how a take is written: where its table starts, and what separates the cells. */
#ifndef TAKE_FORMAT_H
#define TAKE_FORMAT_H

#include "table.h"

typedef struct Format {
    char separator;
    Span rows;           /* the text below the header */
    size_t lines_before; /* that text */
} Format;

/* Fills in `format` and the take's layout. */
bool format_find(Format *format, Take *take, Span text, Failure *failure);

#endif
