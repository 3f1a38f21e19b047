/* A rig file's settings. A file outranks its base, setting by setting. */
#include "director.h"
#include "rig_file.h"

#include <stdio.h>

static jib_status unknown_section(Vm *vm, const Rig *rig, const char *name) {
    Suggestion suggestion = {name};
    jib_suggest_among(&suggestion, RIG_FILE_KEYS);
    for (size_t i = 0; i < rig->sections.count; i++)
        jib_suggest(&suggestion, rig->sections.items[i]);
    return jib_fail(vm->runtime, JIB_ERROR_NOT_FOUND,
                    "'%s' is not a section of settings, or one of this rig's modes or filters%s",
                    name, suggestion.text);
}

static jib_status check_setting(const Rig *rig, const char *section_name, const jib_value *value) {
    char name[3 * NAME_SIZE];
    Section *section;
    size_t index;
    jib_value *checked;
    (void)snprintf(name, sizeof name, "%s.%s", section_name, value->key);
    TRY(jib_find_setting(rig, name, &section, &index));
    TRY(jib_setting_check(rig->runtime, name, &section->settings[index], value, &checked));
    jib_free(rig->runtime, checked);
    return JIB_OK;
}

static jib_status check_section(Vm *vm, const Rig *rig, const Script *script,
                                const jib_value *section) {
    jib_status status = JIB_OK;
    if (!jib_list_find(&rig->sections, section->key))
        status = unknown_section(vm, rig, section->key);
    else if (!is_record(section))
        status = jib_fail(vm->runtime, JIB_ERROR_ARGUMENT,
                          "'%s' must be a table of named settings, as in %s = { NAME = VALUE }",
                          section->key, section->key);
    if (status)
        return jib_rig_file_blame(vm, status, script, NULL, section->key);
    for (size_t i = 0; i < section->as.list.count; i++) {
        const jib_value *value = &section->as.list.items[i];
        status = check_setting(rig, section->key, value);
        if (status)
            return jib_rig_file_blame(vm, status, script, section->key, value->key);
    }
    return JIB_OK;
}

jib_status jib_check_file_settings(Vm *vm, const Rig *rig, const RigFile *file) {
    size_t modes_depth = jib_rig_file_entry(file, "modes").depth;
    size_t filters_depth = jib_rig_file_entry(file, "filters").depth;
    for (size_t depth = 0; depth < file->count; depth++) {
        /* A base may tune modes and filters that a file above it has dropped. */
        bool overruled = depth > modes_depth || depth > filters_depth;
        const jib_value *entries = file->chain[depth]->program->entries;
        for (size_t i = 0; i < entries->as.list.count; i++) {
            const jib_value *section = &entries->as.list.items[i];
            if (jib_choice_index(RIG_FILE_KEYS, section->key) < 0 &&
                (!overruled || jib_list_find(&rig->sections, section->key)))
                TRY(check_section(vm, rig, file->chain[depth], section));
        }
    }
    return JIB_OK;
}

static const jib_value *find_value(const RigFile *file, const char *section, const char *name) {
    const jib_value *value = NULL;
    for (size_t depth = 0; depth < file->count && !value; depth++)
        value =
            jib_value_field(jib_value_field(file->chain[depth]->program->entries, section), name);
    return value;
}

/* An edit to the file is the latest word, so it displaces what a call has set. */
static jib_status apply_setting(Rig *rig, Section *section, size_t index, const jib_value *value) {
    jib_runtime *runtime = rig->runtime;
    const jib_setting *setting = &section->settings[index];
    jib_value *checked = NULL, *shared = NULL;
    if (value &&
        jib_setting_check(runtime, setting->name, setting, value, &checked) == JIB_ERROR_MEMORY)
        return JIB_ERROR_MEMORY;
    if (jib_value_equal(checked, section->given[index][JIB_FROM_FILE])) {
        jib_free(runtime, checked);
        return JIB_OK;
    }
    jib_section_store(runtime, section, index, JIB_FROM_FILE, checked);
    jib_section_store(runtime, section, index, JIB_FROM_CALL, NULL);
    if (section != RIG_SECTION(rig, comfort) || !rig->director)
        return JIB_OK;
    if (checked)
        TRY(jib_value_copy(runtime, checked, UNCHANGED, &shared));
    jib_section_store(runtime, rig->director->sections.items[SECTION_comfort], index, JIB_FROM_FILE,
                      shared);
    return JIB_OK;
}

jib_status jib_apply_file_settings(Rig *rig, const RigFile *file) {
    for (size_t i = 0; i < rig->sections.count; i++) {
        Section *section = rig->sections.items[i];
        for (size_t j = 0; j < section->count; j++)
            TRY(apply_setting(rig, section, j,
                              find_value(file, section->name, section->settings[j].name)));
    }
    return JIB_OK;
}
