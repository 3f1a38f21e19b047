/* Turns a script's declarations into the core's, so that one mechanism serves all settings. */
#include "params.h"

#include "curve.h"

#include <stdio.h>
#include <string.h>

jib_status jib_check_keys(jib_runtime *runtime, const jib_value *record, const char *what,
                          const char *keys) {
    for (size_t i = 0; i < record->as.list.count; i++) {
        const char *key = record->as.list.items[i].key;
        if (jib_choice_index(keys, key) >= 0)
            continue;
        Suggestion suggestion = {key};
        jib_suggest_among(&suggestion, keys);
        return jib_fail(runtime, JIB_ERROR_SCRIPT, "%s has no field '%s'%s", what, key,
                        suggestion.text);
    }
    return JIB_OK;
}

jib_status jib_typed_field(jib_runtime *runtime, const jib_value *record, const char *key,
                           jib_value_type type, const jib_value **out) {
    *out = jib_value_field(record, key);
    if (!*out || (*out)->type == type || (type == JIB_RECORD && is_record(*out)))
        return JIB_OK;
    return jib_fail(runtime, JIB_ERROR_SCRIPT, "'%s' must be %s, not %s", key,
                    jib_value_type_name(&(jib_value){type}), jib_value_type_name(*out));
}

typedef struct Builder {
    jib_runtime *runtime;
    List *blocks;
} Builder;

/* Takes over a block, which is null if memory ran out. */
static jib_status keep(Builder builder, void *block) {
    if (block && !jib_list_add(builder.runtime, builder.blocks, block))
        return JIB_OK;
    jib_free(builder.runtime, block);
    return JIB_ERROR_MEMORY;
}

static jib_status keep_text(Builder builder, Buffer *buffer, const char **out) {
    *out = buffer->text;
    TRY(keep(builder, buffer->text));
    return buffer->failed ? JIB_ERROR_MEMORY : JIB_OK;
}

static jib_status read_choices(Builder builder, const jib_value *list, const char **out) {
    bool fits = list->as.list.count > 0;
    for (size_t i = 0; i < list->as.list.count; i++) {
        const jib_value *choice = &list->as.list.items[i];
        fits &= choice->type == JIB_TEXT && *choice->as.text && !strchr(choice->as.text, '|');
    }
    if (!fits)
        return jib_fail(builder.runtime, JIB_ERROR_SCRIPT, "'choices' must list texts without '|'");
    Buffer joined = {builder.runtime};
    for (size_t i = 0; i < list->as.list.count; i++) {
        const char *choice = list->as.list.items[i].as.text;
        jib_buffer_append(&joined, "|", i > 0);
        jib_buffer_append(&joined, choice, strlen(choice));
    }
    return keep_text(builder, &joined, out);
}

static jib_status read_type(jib_runtime *runtime, const jib_value *named, const jib_value *initial,
                            jib_setting_type *out) {
    static const char names[] = "boolean|number|integer|text|vec2|vec3|curve";
    static const jib_setting_type types[] = {
        JIB_SETTING_BOOLEAN, JIB_SETTING_NUMBER, JIB_SETTING_INTEGER, JIB_SETTING_TEXT,
        JIB_SETTING_VEC2,    JIB_SETTING_VEC3,   JIB_SETTING_CURVE};
    static const char *const implied[JIB_RECORD + 1] = {[JIB_BOOLEAN] = "boolean",
                                                        [JIB_NUMBER] = "number",
                                                        [JIB_TEXT] = "text",
                                                        [JIB_VECTOR] = "vec3"};
    const char *name = initial ? implied[initial->type] : NULL;
    if (initial && initial->type == JIB_LIST && initial->as.list.count >= 2)
        name = initial->as.list.count == 2 ? "vec2" : "vec3";
    name = named ? named->as.text : name;
    int index = name ? jib_choice_index(names, name) : -1;
    if (index < 0)
        return jib_fail(runtime, JIB_ERROR_SCRIPT,
                        "it needs a `type` of %s, a `default` that shows one, or `choices`, "
                        "`items` or `fields`",
                        names);
    *out = types[index];
    return JIB_OK;
}

static jib_status declare(Builder builder, const jib_value *param, jib_setting *out);

static jib_status declare_all(Builder builder, const jib_value *items, size_t count,
                              jib_setting *parent) {
    jib_setting *fields = jib_allocate(builder.runtime, count * sizeof *fields);
    TRY(keep(builder, fields));
    parent->fields = fields;
    for (; parent->field_count < count; parent->field_count++) {
        const jib_value *item = &items[parent->field_count];
        jib_status status = declare(builder, item, &fields[parent->field_count]);
        if (status)
            return jib_fail_within(builder.runtime, status, item->key);
    }
    return JIB_OK;
}

static jib_status read_shape(Builder builder, const jib_value *param, const jib_value *initial,
                             jib_setting *out) {
    const jib_value *type, *choices, *items, *fields;
    TRY(jib_typed_field(builder.runtime, param, "type", JIB_TEXT, &type));
    TRY(jib_typed_field(builder.runtime, param, "choices", JIB_LIST, &choices));
    TRY(jib_typed_field(builder.runtime, param, "items", JIB_RECORD, &items));
    TRY(jib_typed_field(builder.runtime, param, "fields", JIB_RECORD, &fields));
    if (choices) {
        out->type = JIB_SETTING_CHOICE;
        return read_choices(builder, choices, &out->choices);
    }
    if (items) {
        out->type = JIB_SETTING_LIST;
        return declare_all(builder, items, 1, out);
    }
    if (fields) {
        out->type = JIB_SETTING_RECORD;
        return declare_all(builder, fields->as.list.items, fields->as.list.count, out);
    }
    TRY(read_type(builder.runtime, type, initial, &out->type));
    out->choices = out->type == JIB_SETTING_CURVE ? CURVE_NAMES : NULL;
    return JIB_OK;
}

static jib_status read_range(jib_runtime *runtime, const jib_value *param, jib_setting *out) {
    const jib_value *min, *max;
    TRY(jib_typed_field(runtime, param, "min", JIB_NUMBER, &min));
    TRY(jib_typed_field(runtime, param, "max", JIB_NUMBER, &max));
    if (!min && !max)
        return JIB_OK;
    out->min = min ? min->as.number : -MAX_MAGNITUDE;
    out->max = max ? max->as.number : MAX_MAGNITUDE;
    if (out->min >= out->max)
        return jib_fail(runtime, JIB_ERROR_SCRIPT, "its range is empty: `min` must be below `max`");
    return JIB_OK;
}

static jib_status read_default(Builder builder, const jib_value *initial, jib_setting *out) {
    jib_value *checked;
    TRY(jib_setting_check(builder.runtime, "the default", out, initial, &checked));
    Buffer text = {builder.runtime};
    jib_value_write(NULL, checked, jib_buffer_append, &text);
    jib_free(builder.runtime, checked);
    return keep_text(builder, &text, &out->initial);
}

/* A bare value, as in `height = 10`, is its own default. */
static jib_status declare(Builder builder, const jib_value *param, jib_setting *out) {
    jib_runtime *runtime = builder.runtime;
    TRY(jib_check_name(runtime, param->key, "its name"));
    if (!jib_is_identifier(param->key))
        return jib_fail(runtime, JIB_ERROR_SCRIPT, "its name must be letters, digits and _");
    const jib_value *unit, *doc, *optional;
    const jib_value *initial = is_record(param) ? jib_value_field(param, "default") : param;
    if (is_record(param))
        TRY(jib_check_keys(runtime, param, "a param",
                           "default|type|min|max|unit|doc|choices|items|fields|optional"));
    TRY(jib_typed_field(runtime, param, "unit", JIB_TEXT, &unit));
    TRY(jib_typed_field(runtime, param, "doc", JIB_TEXT, &doc));
    TRY(jib_typed_field(runtime, param, "optional", JIB_BOOLEAN, &optional));
    *out = (jib_setting){param->key, .initial = optional && optional->as.boolean ? "nil" : NULL,
                         .unit = unit ? unit->as.text : "", .doc = doc ? doc->as.text : ""};
    TRY(read_shape(builder, param, initial, out));
    TRY(read_range(runtime, param, out));
    if (!initial && !out->initial && out->type == JIB_SETTING_LIST)
        out->initial = "{}";
    return initial ? read_default(builder, initial, out) : JIB_OK;
}

jib_status jib_params_declare(jib_runtime *runtime, const jib_value *table, Params *out,
                              const char **culprit) {
    if (table->type == JIB_NIL)
        return JIB_OK;
    if (!is_record(table))
        return jib_fail(runtime, JIB_ERROR_SCRIPT, "'params' must be a table of named params");
    if (table->as.list.count > MAX_SECTION_SETTINGS)
        return jib_fail(runtime, JIB_ERROR_LIMIT, "a script has at most %d params",
                        MAX_SECTION_SETTINGS);
    Builder builder = {runtime, &out->blocks};
    jib_value *copy;
    TRY(jib_value_copy(runtime, table, UNCHANGED, &copy));
    TRY(keep(builder, copy));

    jib_setting all = {0};
    jib_status status = declare_all(builder, copy->as.list.items, copy->as.list.count, &all);
    if (status && all.field_count < copy->as.list.count)
        *culprit = copy->as.list.items[all.field_count].key;
    if (status)
        return jib_fail_within(runtime, status, "params");
    for (size_t i = 0; i < all.field_count; i++) {
        *culprit = all.fields[i].name;
        if (!all.fields[i].initial || strcmp(all.fields[i].initial, "nil") == 0)
            return jib_fail(runtime, JIB_ERROR_SCRIPT, "params: %s needs a `default`", *culprit);
    }
    out->settings = all.fields;
    out->count = all.field_count;
    return JIB_OK;
}

void jib_params_free(jib_runtime *runtime, Params *params) {
    jib_list_free(runtime, &params->blocks);
}

jib_status jib_read_layers(jib_runtime *runtime, const jib_value *value, uint32_t *out) {
    /* In the order of the JIB_LAYER_ bits. */
    static const char names[] =
        "arm|bank|horizon_lock|sway|head_sway|fov_kick|shake_position|shake_rotation";
    static const uint32_t sets[] = {JIB_LAYERS_EXTERIOR, JIB_LAYERS_INTERIOR, 0};
    *out = JIB_LAYERS_EXTERIOR;
    if (value->type == JIB_NIL)
        return JIB_OK;
    if (!is_record(value)) {
        int set = value->type == JIB_TEXT
                      ? jib_choice_index("exterior|interior|none", value->as.text)
                      : -1;
        if (set < 0)
            return jib_fail(runtime, JIB_ERROR_SCRIPT,
                            "'layers' must be \"exterior\", \"interior\", \"none\" or a table "
                            "such as { arm = false }");
        *out = sets[set];
        return JIB_OK;
    }
    TRY(jib_check_keys(runtime, value, "'layers'", names));
    for (size_t i = 0; i < value->as.list.count; i++) {
        const jib_value *layer;
        TRY(jib_typed_field(runtime, value, value->as.list.items[i].key, JIB_BOOLEAN, &layer));
        uint32_t bit = layer ? 1U << (unsigned)jib_choice_index(names, layer->key) : 0;
        *out = layer && layer->as.boolean ? *out | bit : *out & ~bit;
    }
    return JIB_OK;
}

jib_status jib_read_clock(jib_runtime *runtime, const jib_value *value, bool *real) {
    int clock = value->type == JIB_TEXT ? jib_choice_index("game|real", value->as.text) : -1;
    if (clock < 0 && value->type != JIB_NIL)
        return jib_fail(runtime, JIB_ERROR_SCRIPT, "'clock' must be \"game\" or \"real\"");
    *real = clock == 1;
    return JIB_OK;
}
