/* Checking a value against a setting's declaration. What comes out has exactly the declared
 * shape, so nothing that reads a setting checks it again. */
#ifndef JIB_SETTING_H
#define JIB_SETTING_H

#include "jib/settings.h"
#include "value.h"

/* `name` is for messages. `*out` is one block for jib_free. */
jib_status jib_setting_check(jib_runtime *runtime, const char *name, const jib_setting *setting,
                             const jib_value *value, jib_value **out);

/* The same, from text. */
jib_status jib_setting_parse(jib_runtime *runtime, const char *name, const jib_setting *setting,
                             const char *text, jib_value **out);

/* Its place in "one|two|three", or -1. */
int jib_choice_index(const char *choices, const char *text);

#endif
