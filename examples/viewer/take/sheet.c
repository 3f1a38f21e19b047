/* Feeds libcsv a line at a time, so that every row knows its line. */
#include "sheet.h"

#include <string.h>

static bool is_blank(char c) {
    return c == ' ' || c == '\t';
}

Span span_take_line(Span *text) {
    Span line = {text->start, text->start};
    while (line.end < text->end && *line.end != '\n' && *line.end != '\r')
        line.end++;
    text->start = line.end;
    if (text->start < text->end && *text->start == '\r')
        text->start++;
    if (text->start < text->end && *text->start == '\n')
        text->start++;
    return line;
}

Span span_trimmed(Span text) {
    while (text.start < text.end && is_blank(*text.start))
        text.start++;
    while (text.start < text.end && is_blank(text.end[-1]))
        text.end--;
    return text;
}

void sheet_open(Sheet *sheet, Span text, char separator, size_t lines_before) {
    *sheet = (Sheet){.rest = text, .separator = separator, .lines_read = lines_before};
    csv_init(&sheet->parser, CSV_APPEND_NULL);
    csv_set_delim(&sheet->parser, (unsigned char)separator);
    csv_set_blk_size(&sheet->parser, 1 << 16);
}

void sheet_close(Sheet *sheet) {
    csv_free(&sheet->parser);
    free(sheet->texts.bytes);
}

static void add_cell(Sheet *sheet, Span text) {
    if (sheet->count == MAX_COLUMNS) {
        sheet->error = "more than the limit of 4096 columns";
        return;
    }
    text = span_trimmed(text);
    sheet->offsets[sheet->count++] = sheet->texts.count;
    if (!buffer_append(&sheet->texts, text.start, (size_t)(text.end - text.start)) ||
        !buffer_append(&sheet->texts, "", 1))
        sheet->error = "out of memory";
}

static void on_cell(void *bytes, size_t count, void *sheet) {
    add_cell(sheet, (Span){bytes, (char *)bytes + count});
}

static void on_row_end(int terminator, void *sheet) {
    (void)terminator;
    ((Sheet *)sheet)->row_ended = true;
}

static void split_at_blanks(Sheet *sheet, Span line) {
    for (line = span_trimmed(line); line.start < line.end; line = span_trimmed(line)) {
        Span word = {line.start, line.start};
        for (bool quoted = false; word.end < line.end && (quoted || !is_blank(*word.end));)
            quoted ^= *word.end++ == '"' && *word.start == '"';
        bool has_quotes = word.end - word.start > 1 && *word.start == '"' && word.end[-1] == '"';
        add_cell(sheet, (Span){word.start + has_quotes, word.end - has_quotes});
        line.start = word.end;
    }
}

static void feed(Sheet *sheet, const char *bytes, size_t count) {
    if (csv_parse(&sheet->parser, bytes, count, on_cell, on_row_end, sheet) != count)
        sheet->error = csv_strerror(csv_error(&sheet->parser));
}

/* A quoted cell may run on over further lines. */
static void split_as_csv(Sheet *sheet, Span line) {
    for (sheet->row_ended = false;; sheet->lines_read++) {
        feed(sheet, line.start, (size_t)(line.end - line.start));
        feed(sheet, "\n", 1);
        if (!sheet->row_ended && sheet->rest.start == sheet->rest.end)
            sheet->error = "a quote is never closed; is the file cut off?";
        if (sheet->row_ended || sheet->error)
            return;
        line = span_take_line(&sheet->rest);
    }
}

/* A spreadsheet's error, such as #DIV/0! or #N/A, is a broken cell and not a comment. */
static bool is_comment(Span line) {
    if (*line.start != '#')
        return false;
    const char *end = line.start + 1;
    while (end < line.end && ((*end >= 'A' && *end <= 'Z') || *end == '/' || *end == '0'))
        end++;
    bool not_available = end - line.start == 4 && memcmp(line.start, "#N/A", 4) == 0;
    return !not_available && (end == line.start + 1 || end == line.end || !strchr("!?", *end));
}

bool sheet_next(Sheet *sheet) {
    while (sheet->rest.start < sheet->rest.end && !sheet->error) {
        Span line = span_take_line(&sheet->rest), trimmed = span_trimmed(line);
        sheet->line = ++sheet->lines_read;
        sheet->count = sheet->texts.count = 0;
        if (trimmed.start == trimmed.end || is_comment(trimmed))
            continue;
        if (sheet->separator == ' ')
            split_at_blanks(sheet, line);
        else
            split_as_csv(sheet, line);
        bool has_text = sheet->texts.count > sheet->count; /* besides the terminators */
        if (has_text && !sheet->error)
            return true;
    }
    return false;
}
