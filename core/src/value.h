/* Trees of jib_value: checked, copied into one block, read from text and written as text. */
#ifndef JIB_VALUE_H
#define JIB_VALUE_H

#include "runtime.h"

enum { MAX_VALUE_DEPTH = 16, MAX_VALUE_BYTES = 4 << 20 };

extern const jib_value jib_nil;

static inline jib_value number_value(double number) {
    return (jib_value){.type = JIB_NUMBER, .as.number = number};
}

static inline jib_value boolean_value(bool boolean) {
    return (jib_value){.type = JIB_BOOLEAN, .as.boolean = boolean};
}

static inline jib_value text_value(const char *text) {
    return (jib_value){.type = JIB_TEXT, .as.text = text};
}

static inline jib_value vector_value(jib_vec3 vector) {
    return (jib_value){.type = JIB_VECTOR, .as.vector = vector};
}

static inline jib_value rotation_value(jib_quat rotation) {
    return (jib_value){.type = JIB_ROTATION, .as.rotation = rotation};
}

static inline jib_value record_value(const jib_value *items, size_t count) {
    return (jib_value){.type = JIB_RECORD, .as.list = {items, count}};
}

static inline jib_value keyed(const char *key, jib_value value) {
    value.key = key;
    return value;
}

static inline bool has_items(const jib_value *value) {
    return value->type == JIB_LIST || value->type == JIB_RECORD;
}

/* Which way a copy crosses the API, and so how its vectors and rotations are converted. */
typedef enum Crossing { UNCHANGED, FROM_HOST, TO_HOST } Crossing;

/* Refuses a value that is malformed, not finite, or past the limits. Null is nil. */
jib_status jib_value_check(jib_runtime *runtime, const jib_value *value);

/* Checks it, then copies it into one block for jib_free. */
jib_status jib_value_copy(jib_runtime *runtime, const jib_value *value, Crossing crossing,
                          jib_value **out);

bool jib_value_equal(const jib_value *a, const jib_value *b);

/* "a number", "a list" and so on. */
const char *jib_value_type_name(const jib_value *value);

/* Reads one value from `*text` into scratch memory and moves `*text` past it. The syntax is Lua's
 * literals and tables, bare words for texts, and vec3(...), quat(...) and target(...). */
jib_status jib_value_parse(jib_runtime *runtime, const char **text, jib_value *out);

/* Reads all of `text`. Several values with commas between are a list. */
jib_status jib_value_parse_all(jib_runtime *runtime, const char *text, jib_value *out);

/* Writes what jib_value_parse reads. With no `runtime` it writes plain Lua: vectors as lists. */
void jib_value_write(const jib_runtime *runtime, const jib_value *value, jib_append_fn append,
                     void *sink);

#endif
