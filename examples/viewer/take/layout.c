/* Turns a header into columns and targets. */
#include "table.h"

#include <ctype.h>
#include <string.h>

/* In the order of Field, then the telemetry that Jib itself reads. */
static const char *const known_names[] = {"x",
                                          "y",
                                          "z",
                                          "qx",
                                          "qy",
                                          "qz",
                                          "qw",
                                          "vx",
                                          "vy",
                                          "vz",
                                          "jib.ax",
                                          "jib.ay",
                                          "jib.az",
                                          "warp_x",
                                          "warp_y",
                                          "warp_z",
                                          "crash",
                                          "respawn",
                                          "teleport",
                                          "t",
                                          "dt",
                                          "real_dt",
                                          "aspect",
                                          "look_x",
                                          "look_y",
                                          "zoom",
                                          "jib.move_right",
                                          "jib.move_up",
                                          "jib.move_forward",
                                          "free_look",
                                          "look_back",
                                          "switch",
                                          "mode",
                                          "event",
                                          "rpm",
                                          "ground_height"};
enum { KNOWN_COUNT = sizeof known_names / sizeof *known_names };

int field_group(Field field, Field *first) {
    static const Field starts[] = {FIELD_X,  FIELD_QX,     FIELD_VX,
                                   FIELD_AX, FIELD_WARP_X, FIELD_CRASH};
    for (size_t i = 0; starts[i] != FIELD_CRASH; i++) {
        if (field < starts[i + 1]) {
            *first = starts[i];
            return (int)(starts[i + 1] - starts[i]);
        }
    }
    *first = field;
    return 1;
}

/* "Free Look" spells free_look. */
static bool spells(const char *text, const char *name) {
    while (*name && (tolower((unsigned char)*text) == *name || (*text == ' ' && *name == '_'))) {
        text++;
        name++;
    }
    return !*name && !*text;
}

static const char *find_cell(const Sheet *header, const char *name) {
    for (size_t i = 0; i < header->count; i++)
        if (spells(sheet_cell(header, i), name))
            return sheet_cell(header, i);
    return NULL;
}

const char *header_lacks(const Sheet *header) {
    static const char *const required[] = {"t", "x", "y", "z"};
    for (size_t i = 0; i < 4; i++)
        if (!find_cell(header, required[i]))
            return required[i];
    return NULL;
}

static bool add_target(Layout *layout, const char *name, size_t length, Failure *failure) {
    if (layout->target_count == MAX_TARGETS)
        return FAIL(failure, "more than the limit of %d targets", MAX_TARGETS);
    if (length >= MAX_NAME)
        return FAIL(failure, "the name of '%s' is longer than %d bytes", name, MAX_NAME - 1);
    TakeTarget *target = &layout->targets[layout->target_count++];
    snprintf(target->name, sizeof target->name, "%.*s", (int)length, name);
    for (int field = 0; field < FIELD_TELEMETRY; field++)
        target->columns[field] = -1;
    if (target != layout->targets && strcmp(target->name, MAIN_TARGET) == 0)
        return FAIL(failure, "'%s' clashes with the plain columns, whose target is called '%s'",
                    name, MAIN_TARGET);
    return true;
}

/* A column NAME.x, NAME.y or NAME.z makes NAME a target. */
static bool find_targets(Layout *layout, Failure *failure) {
    if (!add_target(layout, MAIN_TARGET, strlen(MAIN_TARGET), failure))
        return false;
    for (size_t i = 0; i < layout->column_count; i++) {
        const char *name = layout->columns[i].name, *dot = strrchr(name, '.');
        if (!dot || dot == name || !(spells(dot, ".x") || spells(dot, ".y") || spells(dot, ".z")))
            continue;
        size_t length = (size_t)(dot - name), known = 1;
        while (known < layout->target_count &&
               (strlen(layout->targets[known].name) != length ||
                strncmp(layout->targets[known].name, name, length) != 0))
            known++;
        if (known == layout->target_count && !add_target(layout, name, length, failure))
            return false;
    }
    return true;
}

static void find_owner(const Layout *layout, Column *column) {
    for (size_t i = 1; i < layout->target_count; i++) {
        size_t length = strlen(layout->targets[i].name);
        if (length >= column->prefix && column->name[length] == '.' &&
            strncmp(column->name, layout->targets[i].name, length) == 0) {
            column->target = i;
            column->prefix = length + 1;
        }
    }
}

static bool classify(Layout *layout, size_t index, Failure *failure) {
    Column *column = &layout->columns[index];
    find_owner(layout, column);
    char *name = column->name + column->prefix;
    column->field = *name ? FIELD_TELEMETRY : FIELD_IGNORED;
    for (int i = 0; i < KNOWN_COUNT; i++) {
        bool of_the_frame = i >= FIELD_T && i < FIELD_TELEMETRY;
        if (!spells(name, known_names[i]) || (of_the_frame && column->target > 0))
            continue;
        memcpy(name, known_names[i], strlen(name));
        if (i < FIELD_TELEMETRY) {
            column->field = (Field)i;
            layout->targets[column->target].columns[i] = (int)index;
        }
    }
    if (column->field == FIELD_TELEMETRY && strncmp(name, "jib.", 4) == 0)
        return FAIL(failure, "this version of Jib has no column '%s'", column->name);
    if (strlen(name) >= MAX_NAME)
        column->field = FIELD_IGNORED;
    for (size_t i = 0; i < index && column->field != FIELD_IGNORED; i++)
        if (strcmp(layout->columns[i].name, column->name) == 0)
            return FAIL(failure, "two columns are called '%s'", column->name);
    return true;
}

static bool has_whole_group(const Layout *layout, const Column *column, Failure *failure) {
    Field first;
    int size = field_group(column->field, &first);
    for (int i = 0; size > 1 && i < size; i++)
        if (layout->targets[column->target].columns[first + i] < 0 && first != FIELD_WARP_X)
            return FAIL(failure, "the header has '%s' but no '%.*s%s'", column->name,
                        (int)column->prefix, column->name, known_names[first + i]);
    return true;
}

bool layout_from_header(Layout *layout, const Sheet *header, Failure *failure) {
    /* Scripts spell the user's own names exactly, so those keep their case unless the whole
     * header has been capitalised. */
    const char *x = find_cell(header, "x");
    bool capitalised = x && *x == 'X';
    layout->column_count = header->count;
    for (size_t i = 0; i < header->count; i++) {
        char *name = layout->columns[i].name;
        snprintf(name, sizeof layout->columns[i].name, "%s", sheet_cell(header, i));
        for (; capitalised && *name; name++)
            *name = (char)tolower((unsigned char)*name);
    }
    if (!find_targets(layout, failure))
        return false;
    for (size_t i = 0; i < layout->column_count; i++)
        if (!classify(layout, i, failure))
            return false;
    for (size_t i = 0; i < layout->column_count; i++)
        if (!has_whole_group(layout, &layout->columns[i], failure))
            return false;
    return true;
}
