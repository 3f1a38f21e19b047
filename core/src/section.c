/* A section's values, by where each came from. */
#include "section.h"

#include <stdio.h>
#include <string.h>

static double as_number(const jib_setting *setting, const jib_value *value) {
    switch (setting->type) {
    case JIB_SETTING_BOOLEAN:
        return value->as.boolean;
    case JIB_SETTING_NUMBER:
    case JIB_SETTING_INTEGER:
        return value->as.number;
    case JIB_SETTING_CHOICE:
        return jib_choice_index(setting->choices, value->as.text);
    case JIB_SETTING_LIST:
        return (double)value->as.list.count;
    default:
        return 0;
    }
}

jib_origin jib_section_origin(const Section *section, size_t index) {
    jib_origin origin = JIB_FROM_CALL;
    while (origin > JIB_FROM_DEFAULT && !section->given[index][origin])
        origin--;
    return origin;
}

void jib_section_store(jib_runtime *runtime, Section *section, size_t index, jib_origin origin,
                       jib_value *checked) {
    jib_free(runtime, section->given[index][origin]);
    section->given[index][origin] = checked;
    section->values[index] = section->given[index][jib_section_origin(section, index)];
    if (section->numbers)
        section->numbers[index] = as_number(&section->settings[index], section->values[index]);
    section->version++;
}

static jib_status set_default(jib_runtime *runtime, Section *section, size_t index) {
    const jib_setting *setting = &section->settings[index];
    if (!setting->name || !setting->initial)
        return jib_fail(runtime, JIB_ERROR_ARGUMENT, "setting %zu of %s needs a name and a default",
                        index + 1, section->name);
    char name[3 * NAME_SIZE];
    (void)snprintf(name, sizeof name, "the default of %s.%s", section->name, setting->name);
    jib_value *value;
    TRY(jib_setting_parse(runtime, name, setting, setting->initial, &value));
    jib_section_store(runtime, section, index, JIB_FROM_DEFAULT, value);
    return JIB_OK;
}

jib_status jib_section_create(jib_runtime *runtime, const char *name, const jib_setting *settings,
                              size_t count, double *numbers, Section **out) {
    if (count > MAX_SECTION_SETTINGS)
        return jib_fail(runtime, JIB_ERROR_LIMIT, "%s has more than %d settings", name,
                        MAX_SECTION_SETTINGS);
    if (count > 0 && !settings)
        return jib_fail(runtime, JIB_ERROR_ARGUMENT, "the params of %s are null", name);
    Section *section = jib_allocate(runtime, sizeof *section);
    if (!section)
        return JIB_ERROR_MEMORY;
    (void)snprintf(section->name, sizeof section->name, "%s", name);
    section->settings = settings;
    section->numbers = numbers;
    section->values = jib_allocate(runtime, count * sizeof(jib_value *));
    section->given = jib_allocate(runtime, count * sizeof *section->given);

    jib_status status = section->values && section->given ? JIB_OK : JIB_ERROR_MEMORY;
    while (!status && section->count < count)
        status = set_default(runtime, section, section->count++);
    if (status)
        jib_section_free(runtime, section);
    else
        *out = section;
    return status;
}

void jib_section_free(jib_runtime *runtime, Section *section) {
    if (!section)
        return;
    for (size_t i = 0; i < section->count; i++)
        for (int origin = 0; origin < ORIGIN_COUNT; origin++)
            jib_free(runtime, section->given[i][origin]);
    jib_free(runtime, section->given);
    jib_free(runtime, section->values);
    jib_free(runtime, section);
}

int jib_section_index(const Section *section, const char *name) {
    for (size_t i = 0; i < section->count; i++)
        if (strcmp(section->settings[i].name, name) == 0)
            return (int)i;
    return -1;
}

jib_status jib_section_inherit(jib_runtime *runtime, Section *to, const Section *from) {
    for (size_t i = 0; i < to->count; i++) {
        const jib_setting *setting = &to->settings[i];
        int old = jib_section_index(from, setting->name);
        for (jib_origin origin = JIB_FROM_FILE; old >= 0 && origin <= JIB_FROM_CALL; origin++) {
            const jib_value *value = from->given[old][origin];
            if (!value)
                continue;
            jib_value *checked;
            jib_status status = jib_setting_check(runtime, setting->name, setting, value, &checked);
            if (status == JIB_ERROR_MEMORY)
                return status;
            if (!status)
                jib_section_store(runtime, to, i, origin, checked);
        }
    }
    return JIB_OK;
}

void jib_section_swap(Section *a, Section *b) {
    Section old_a = *a, old_b = *b;
    *a = old_b;
    *b = old_a;
    a->users = old_a.users;
    b->users = old_b.users;
    a->version = b->version = old_a.version + old_b.version + 1;
}
