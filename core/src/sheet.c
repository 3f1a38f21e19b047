/* A table whose columns appear as they are needed, written as CSV. */
#include "sheet.h"

#include "text.h"

#include <stdio.h>
#include <string.h>

typedef struct Cell {
    enum { NUMBER_CELL, TEXT_CELL, ROW_END } kind;
    uint32_t column;
    union {
        double number;
        size_t text; /* its offset in the sheet's texts */
    } as;
} Cell;

static void add_cell(Sheet *sheet, Cell cell) {
    Cell *cells = sheet->texts.failed ? NULL
                                      : jib_grow(sheet->texts.runtime, sheet->cells,
                                                 (sheet->cell_count + 1) * sizeof cell);
    sheet->texts.failed = !cells;
    if (!cells)
        return;
    sheet->cells = cells;
    cells[sheet->cell_count++] = cell;
}

static uint32_t column_of(Sheet *sheet, const char *prefix, const char *name) {
    size_t count = sheet->columns.count, length = strlen(prefix);
    for (size_t i = 0; i < count; i++) {
        size_t index = (sheet->next_column + i) % count;
        const char *column = sheet->columns.items[index];
        if (strncmp(column, prefix, length) == 0 && strcmp(column + length, name) == 0) {
            sheet->next_column = index + 1;
            return (uint32_t)index;
        }
    }
    jib_runtime *runtime = sheet->texts.runtime;
    size_t size = length + strlen(name) + 1;
    char *column = jib_allocate(runtime, size);
    if (column && !jib_list_add(runtime, &sheet->columns, column)) {
        (void)snprintf(column, size, "%s%s", prefix, name);
    } else {
        jib_free(runtime, column);
        sheet->texts.failed = true;
    }
    return (uint32_t)count;
}

void jib_sheet_put(Sheet *sheet, const char *prefix, const char *name, double number) {
    add_cell(sheet, (Cell){NUMBER_CELL, column_of(sheet, prefix, name), {.number = number}});
}

void jib_sheet_put_text(Sheet *sheet, const char *name, const char *text) {
    Cell cell = {TEXT_CELL, column_of(sheet, "", name), {.text = sheet->texts.length}};
    jib_buffer_append(&sheet->texts, text, strlen(text) + 1);
    add_cell(sheet, cell);
}

void jib_sheet_end_row(Sheet *sheet) {
    add_cell(sheet, (Cell){ROW_END});
}

static void write_quoted(const char *text, jib_append_fn append, void *sink) {
    append(sink, "\"", 1);
    for (const char *quote; (quote = strchr(text, '"')); text = quote + 1) {
        append(sink, text, (size_t)(quote - text));
        append(sink, "\"\"", 2);
    }
    append(sink, text, strlen(text));
    append(sink, "\"", 1);
}

/* Leaves `row` empty for the next. */
static void write_row(const Sheet *sheet, const Cell **row, jib_append_fn append, void *sink) {
    for (size_t i = 0; i < sheet->columns.count; i++) {
        char number[NUMBER_SIZE];
        if (row[i] && row[i]->kind == TEXT_CELL)
            write_quoted(sheet->texts.text + row[i]->as.text, append, sink);
        else if (row[i])
            append(sink, number, strlen(jib_format_number(row[i]->as.number, number)));
        append(sink, i + 1 < sheet->columns.count ? "," : "\n", 1);
        row[i] = NULL;
    }
}

jib_status jib_sheet_write(const Sheet *sheet, jib_append_fn append, void *sink) {
    jib_runtime *runtime = sheet->texts.runtime;
    const Cell **row = jib_allocate(runtime, sheet->columns.count * sizeof(Cell *));
    if (!row || sheet->texts.failed) {
        jib_free(runtime, row);
        return jib_fail(runtime, JIB_ERROR_MEMORY, "memory ran out for the recording");
    }
    for (size_t i = 0; i < sheet->columns.count; i++) {
        append(sink, sheet->columns.items[i], strlen(sheet->columns.items[i]));
        append(sink, i + 1 < sheet->columns.count ? "," : "\n", 1);
    }
    for (size_t i = 0; i < sheet->cell_count; i++) {
        const Cell *cell = &sheet->cells[i];
        if (cell->kind == ROW_END)
            write_row(sheet, row, append, sink);
        else
            row[cell->column] = cell;
    }
    jib_free(runtime, row);
    return JIB_OK;
}

void jib_sheet_free(Sheet *sheet) {
    jib_runtime *runtime = sheet->texts.runtime;
    jib_list_free(runtime, &sheet->columns);
    jib_free(runtime, sheet->cells);
    jib_free(runtime, sheet->texts.text);
}
