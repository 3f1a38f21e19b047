/* What the game and its scripts share by name: values, and the host's functions. */
#ifndef JIB_SHARED_H
#define JIB_SHARED_H

#include "text.h"
#include "value.h"

typedef struct NamedValue {
    char name[NAME_SIZE];
    jib_value *value;
} NamedValue;

/* Null or nil removes it. */
jib_status jib_shared_set(jib_runtime *runtime, const char *name, const jib_value *value,
                          Crossing crossing);

/* Calls a host function, converting both ways. `*result` is one block for jib_free. */
jib_status jib_shared_call(jib_runtime *runtime, const char *name, const jib_value *args,
                           jib_value **result);

void jib_shared_free(jib_runtime *runtime);

#endif
