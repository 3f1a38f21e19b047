/* Settings: every tunable is declared once and set by name, as "section.name". A section is one of
 * the core's (see docs/settings.md) or the name of one of the rig's modes or filters. The comfort
 * section belongs to the player, so all rigs of a director share it. */
#ifndef JIB_SETTINGS_H
#define JIB_SETTINGS_H

#include "base.h"

typedef enum jib_setting_type {
    JIB_SETTING_BOOLEAN,
    JIB_SETTING_NUMBER,
    JIB_SETTING_INTEGER,
    JIB_SETTING_TEXT,
    JIB_SETTING_CHOICE, /* a text among `choices` */
    JIB_SETTING_VEC2,   /* a JIB_VECTOR whose z is 0 */
    JIB_SETTING_VEC3,   /* a JIB_VECTOR; given two numbers, z is 0 */
    JIB_SETTING_CURVE,  /* a text among `choices`, or 2 to 16 evenly spaced weights from 0 to 1 */
    JIB_SETTING_LIST,   /* of items declared by fields[0] */
    JIB_SETTING_RECORD  /* of `fields`, in that order; an optional one left out is JIB_NIL */
} jib_setting_type;

typedef struct jib_setting {
    const char *name;
    jib_setting_type type;
    const char *initial; /* the default, as text. In a record, null is required, "nil" optional */
    double min, max;     /* of a number, a vector's parts or a list's length; both 0 for none */
    const char *unit;
    const char *doc;     /* one line */
    const char *choices; /* "one|two|three" */
    const struct jib_setting *fields;
    size_t field_count;
} jib_setting;

/* Where a value came from. A later one outranks an earlier one. */
typedef enum jib_origin { JIB_FROM_DEFAULT, JIB_FROM_FILE, JIB_FROM_CALL } jib_origin;

/* Its pointers are valid until the rig's settings or scripts next change. */
typedef struct jib_setting_info {
    size_t size;
    const char *section;
    const jib_setting *setting;
    const jib_value *value;
    jib_origin origin;
} jib_setting_info;

/* Sets from text, in any locale: `true`, `0.3`, `0,2,6`, `linear`, or a Lua table of such, as in
 * `{{center = {0, 0}, size = {40, 20}}}`. An unknown name is an error that offers the nearest. */
JIB_API jib_status jib_rig_set(jib_runtime *runtime, jib_rig rig, const char *name,
                               const char *text);

JIB_API jib_status jib_rig_set_number(jib_runtime *runtime, jib_rig rig, const char *name,
                                      double number);

/* A null `value` goes back to the rig file's value, or else the default. */
JIB_API jib_status jib_rig_set_value(jib_runtime *runtime, jib_rig rig, const char *name,
                                     const jib_value *value);

JIB_API jib_status jib_rig_get(jib_runtime *runtime, jib_rig rig, const char *name,
                               jib_setting_info *out);

/* Every setting of the rig, section by section; JIB_ERROR_NOT_FOUND past the last. */
JIB_API jib_status jib_rig_setting_at(jib_runtime *runtime, jib_rig rig, size_t index,
                                      jib_setting_info *out);

/* Writes a setting's value as text that both jib_rig_set and Lua read back exactly. Like snprintf,
 * it returns the length that the whole text needs. */
JIB_API size_t jib_setting_format(const jib_value *value, char *buffer, size_t capacity);

#endif
