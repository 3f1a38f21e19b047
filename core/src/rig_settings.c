/* A rig's settings, by name. */
#include "director.h"
#include "recorder.h"
#include "rig.h"

#include <stdio.h>
#include <string.h>

static Section *section_at(const Rig *rig, size_t index) {
    bool is_players = index == SECTION_comfort && rig->director;
    return (is_players ? &rig->director->sections : &rig->sections)->items[index];
}

jib_status jib_share_comfort(Rig *rig) {
    if (!rig->director)
        return JIB_OK;
    Section *own = RIG_SECTION(rig, comfort);
    TRY(jib_section_inherit(rig->runtime, section_at(rig, SECTION_comfort), own));
    /* Handed over once, or registering again would undo what the player has chosen since. */
    for (size_t i = 0; i < own->count; i++)
        jib_section_store(rig->runtime, own, i, JIB_FROM_CALL, NULL);
    return JIB_OK;
}

static jib_status unknown_setting(const Rig *rig, const char *name) {
    Suggestion suggestion = {name};
    for (size_t i = 0; i < rig->sections.count; i++) {
        const Section *section = section_at(rig, i);
        for (size_t j = 0; j < section->count; j++) {
            char known[2 * NAME_SIZE];
            (void)snprintf(known, sizeof known, "%s.%s", section->name, section->settings[j].name);
            jib_suggest(&suggestion, known);
        }
    }
    return jib_fail(rig->runtime, JIB_ERROR_NOT_FOUND, "unknown setting '%s'%s", name,
                    suggestion.text);
}

jib_status jib_find_setting(const Rig *rig, const char *name, Section **section, size_t *index) {
    TRY(jib_require(rig->runtime, name, "the setting's name"));
    const char *dot = strrchr(name, '.');
    size_t length = dot ? (size_t)(dot - name) : 0;
    for (size_t i = 0; dot && i < rig->sections.count; i++) {
        *section = section_at(rig, i);
        if (strncmp((*section)->name, name, length) != 0 || (*section)->name[length])
            continue;
        int found = jib_section_index(*section, dot + 1);
        if (found < 0)
            break;
        *index = (size_t)found;
        return JIB_OK;
    }
    unknown_setting(rig, name);
    return JIB_ERROR_NOT_FOUND;
}

/* From `text` if there is one, else from `value`. */
static jib_status change(Rig *rig, const char *name, const char *text, const jib_value *value) {
    jib_runtime *runtime = rig->runtime;
    Section *section;
    size_t index;
    jib_value *checked = NULL;
    TRY(jib_find_setting(rig, name, &section, &index));
    if (text)
        TRY(jib_setting_parse(runtime, name, &section->settings[index], text, &checked));
    else if (value && value->type != JIB_NIL)
        TRY(jib_setting_check(runtime, name, &section->settings[index], value, &checked));

    if (runtime->rehearsing || jib_value_equal(checked, section->given[index][JIB_FROM_CALL])) {
        jib_free(runtime, checked);
        return JIB_OK;
    }
    jib_section_store(runtime, section, index, JIB_FROM_CALL, checked);
    jib_recorder_note(runtime, "set", rig, 2,
                      (jib_value[]){text_value(name), checked ? *checked : jib_nil});
    return JIB_OK;
}

jib_status jib_change_setting(Rig *rig, const char *name, const jib_value *value) {
    return change(rig, name, NULL, value);
}

jib_status jib_rig_set(jib_runtime *runtime, jib_rig id, const char *name, const char *text) {
    Rig *rig;
    TRY(jib_enter_idle(runtime));
    TRY(jib_find_rig(runtime, id, &rig));
    TRY(jib_require(runtime, text, "the text"));
    return change(rig, name, text, NULL);
}

jib_status jib_rig_set_value(jib_runtime *runtime, jib_rig id, const char *name,
                             const jib_value *value) {
    Rig *rig;
    TRY(jib_enter_idle(runtime));
    TRY(jib_find_rig(runtime, id, &rig));
    return jib_change_setting(rig, name, value);
}

jib_status jib_rig_set_number(jib_runtime *runtime, jib_rig id, const char *name, double number) {
    jib_value value = number_value(number);
    return jib_rig_set_value(runtime, id, name, &value);
}

static jib_status describe(jib_runtime *runtime, const Section *section, size_t index,
                           jib_setting_info *out) {
    jib_setting_info info = {.section = section->name,
                             .setting = &section->settings[index],
                             .value = section->values[index],
                             .origin = jib_section_origin(section, index)};
    return WRITE_SIZED(runtime, jib_setting_info, &info, out);
}

jib_status jib_rig_get(jib_runtime *runtime, jib_rig id, const char *name, jib_setting_info *out) {
    Rig *rig;
    Section *section;
    size_t index;
    TRY(jib_find_rig(runtime, id, &rig));
    TRY(jib_find_setting(rig, name, &section, &index));
    return describe(runtime, section, index, out);
}

jib_status jib_rig_setting_at(jib_runtime *runtime, jib_rig id, size_t index,
                              jib_setting_info *out) {
    Rig *rig;
    TRY(jib_find_rig(runtime, id, &rig));
    for (size_t i = 0; i < rig->sections.count; i++) {
        const Section *section = section_at(rig, i);
        if (index < section->count)
            return describe(runtime, section, index, out);
        index -= section->count;
    }
    return jib_fail(runtime, JIB_ERROR_NOT_FOUND, "the rig has no more settings");
}
