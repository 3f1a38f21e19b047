/* A named group of settings with their values: one of the core's, or a script's params. */
#ifndef JIB_SECTION_H
#define JIB_SECTION_H

#include "setting.h"
#include "text.h"

enum { ORIGIN_COUNT = JIB_FROM_CALL + 1, MAX_SECTION_SETTINGS = 256 };

typedef struct Section {
    char name[NAME_SIZE];
    const jib_setting *settings;
    size_t count;
    const jib_value **values;          /* the ones in force */
    jib_value *(*given)[ORIGIN_COUNT]; /* for each setting, by where it came from */
    double *numbers;                   /* a core section's part of a Tuning, kept in step */
    uint32_t version;                  /* changes with any value */
    uint32_t users;                    /* a filter's section serves each mode that lists it */
} Section;

/* `settings` must outlive it. `numbers` may be null. */
jib_status jib_section_create(jib_runtime *runtime, const char *name, const jib_setting *settings,
                              size_t count, double *numbers, Section **out);

void jib_section_free(jib_runtime *runtime, Section *section);

/* -1 if it has no such setting. */
int jib_section_index(const Section *section, const char *name);

jib_origin jib_section_origin(const Section *section, size_t index);

/* Takes over a checked value, or with null forgets what came from `origin`. */
void jib_section_store(jib_runtime *runtime, Section *section, size_t index, jib_origin origin,
                       jib_value *checked);

/* Copies the values that someone set in `from`, where `to` declares them and accepts them. */
jib_status jib_section_inherit(jib_runtime *runtime, Section *to, const Section *from);

/* Exchanges declarations and values, so that pointers to either section stay good. */
void jib_section_swap(Section *a, Section *b);

#endif
