/* What a script declares besides its hooks: its params, layers and clock. */
#ifndef JIB_PARAMS_H
#define JIB_PARAMS_H

#include "section.h"

typedef struct Params {
    const jib_setting *settings;
    size_t count;
    List blocks; /* all that `settings` points to */
} Params;

/* From the script's `params` table, or nil. On failure `*culprit` may name the one at fault. */
jib_status jib_params_declare(jib_runtime *runtime, const jib_value *table, Params *out,
                              const char **culprit);

void jib_params_free(jib_runtime *runtime, Params *params);

jib_status jib_read_layers(jib_runtime *runtime, const jib_value *value, uint32_t *out);
jib_status jib_read_clock(jib_runtime *runtime, const jib_value *value, bool *real);

/* Refuses a key of `record` that is not among "one|two|three", and offers the nearest. */
jib_status jib_check_keys(jib_runtime *runtime, const jib_value *record, const char *what,
                          const char *keys);

/* Finds a field that may be left out, in which case `*out` is null, but must be of `type`. */
jib_status jib_typed_field(jib_runtime *runtime, const jib_value *record, const char *key,
                           jib_value_type type, const jib_value **out);

/* An empty table is read as a list, and serves for either. */
static inline bool is_record(const jib_value *value) {
    return value->type == JIB_RECORD || (value->type == JIB_LIST && value->as.list.count == 0);
}

#endif
