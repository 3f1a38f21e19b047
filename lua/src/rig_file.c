/* A rig file's chain of bases, its rules, and the rig's own properties. */
#include "rig_file.h"

#include "director.h"
#include "path.h"
#include "problem.h"

#include <stdio.h>
#include <string.h>

Entry jib_rig_file_entry(const RigFile *file, const char *key) {
    for (size_t depth = 0; depth < file->count; depth++) {
        const jib_value *value = jib_value_field(file->chain[depth]->program->entries, key);
        if (value)
            return (Entry){value, depth};
    }
    return (Entry){NULL, file->count};
}

jib_status jib_rig_file_blame(Vm *vm, jib_status status, const Script *script, const char *outer,
                              const char *key) {
    const File *file = program_file(script->program);
    return jib_blame(vm, status, file->path, jib_line_of_key(file, outer, key));
}

void jib_rig_file_free(Vm *vm, RigFile *file) {
    while (file && file->count)
        jib_script_release(vm, file->chain[--file->count]);
    jib_free(vm->runtime, file);
}

static jib_status check_property(jib_runtime *runtime, const jib_value *entries, const char *key,
                                 jib_value_type type) {
    static const jib_setting priority = {
        .type = JIB_SETTING_INTEGER, .min = INT32_MIN, .max = INT32_MAX};
    const jib_value *value;
    jib_value *checked = NULL;
    TRY(jib_typed_field(runtime, entries, key, type, &value));
    if (value && type == JIB_TEXT && strcmp(key, "base") != 0)
        TRY(jib_check_name(runtime, value->as.text, key));
    if (value && type == JIB_NUMBER)
        TRY(jib_setting_check(runtime, key, &priority, value, &checked));
    jib_free(runtime, checked);
    return JIB_OK;
}

static jib_status check_properties(Vm *vm, const Script *script) {
    static const struct {
        const char *key;
        jib_value_type type;
    } properties[] = {{"base", JIB_TEXT},     {"name", JIB_TEXT},       {"modes", JIB_LIST},
                      {"filters", JIB_LIST},  {"priority", JIB_NUMBER}, {"target", JIB_TEXT},
                      {"active", JIB_BOOLEAN}};
    const jib_value *entries = script->program->entries;
    if (!is_record(entries)) {
        jib_set_error(vm->runtime, JIB_ERROR_SCRIPT, "a rig file lists its modes under `modes`");
        return jib_blame(vm, JIB_ERROR_SCRIPT, script_path(script), 0);
    }
    for (size_t i = 0; i < COUNT(properties); i++) {
        jib_status status =
            check_property(vm->runtime, entries, properties[i].key, properties[i].type);
        if (status)
            return jib_rig_file_blame(vm, status, script, NULL, properties[i].key);
    }
    return JIB_OK;
}

/* A chain that names no modes ends in the default rig. */
static jib_status open_chain(Vm *vm, const char *name, RigFile *file) {
    for (const Script *last = NULL; name;) {
        jib_status status =
            file->count > MAX_BASES
                ? jib_fail(vm->runtime, JIB_ERROR_LIMIT,
                           "the bases form a loop, or are more than %d deep", MAX_BASES)
                : jib_script_open(vm, name, last ? script_path(last) : NULL, JIB_RIG_SCRIPT,
                                  &file->chain[file->count]);
        if (status && status != JIB_ERROR_SCRIPT && last)
            return jib_rig_file_blame(vm, status, last, NULL, "base");
        TRY(status);
        last = file->chain[file->count++];
        TRY(check_properties(vm, last));
        const jib_value *base = jib_value_field(last->program->entries, "base");
        name = base ? base->as.text : NULL;
        if (!name && !jib_rig_file_entry(file, "modes").value)
            name = "default";
    }
    return JIB_OK;
}

/* A base's name stands for the files that build on it, so that a saved tuning changes no name. */
static void apply_name(Rig *rig, const RigFile *file) {
    const jib_value *name = jib_rig_file_entry(file, "name").value;
    if (name)
        (void)snprintf(rig->name, sizeof rig->name, "%s", name->as.text);
    else
        jib_stem(script_path(file->chain[0]), rig->name);
}

static void apply_target(Rig *rig, RigFile *file, const RigFile *before) {
    const jib_value *name = jib_rig_file_entry(file, "target").value;
    (void)snprintf(file->target, sizeof file->target, "%s", name ? name->as.text : "");
    if (!name || strcmp(file->target, before->target) == 0)
        return;
    Target *target = jib_target_named(rig->runtime, file->target);
    if (target)
        jib_request_target(rig, target);
    else
        memcpy(rig->awaited_target, file->target, NAME_SIZE);
}

static void apply_rank(Rig *rig, RigFile *file, const RigFile *before) {
    const jib_value *priority = jib_rig_file_entry(file, "priority").value;
    const jib_value *active = jib_rig_file_entry(file, "active").value;
    file->priority = priority ? (int32_t)priority->as.number : 0;
    file->active = !active || active->as.boolean;
    jib_request_rank(rig, file->priority != before->priority ? file->priority : rig->priority,
                     file->active != before->active ? file->active : rig->active);
}

/* The rules are those of the first file in the chain that has any. Their instance owns `file`. */
static jib_status apply_rules(Vm *vm, Rig *rig, RigFile *file) {
    Script *script = file->chain[0];
    for (size_t i = file->count; i-- > 0;)
        script = has_hooks(file->chain[i]->program) ? file->chain[i] : script;

    Instance *rules = jib_instance_of(&rig->rules);
    if (rules && rules->script == script) {
        jib_rig_file_free(vm, rules->rig_file);
        rules->rig_file = file;
        return rig->director ? jib_director_list_rules(rig->director) : JIB_OK;
    }
    jib_behaviour behaviour;
    script->users++;
    if (jib_instance_create(vm, script, JIB_RIG_SCRIPT, &behaviour)) {
        jib_rig_file_free(vm, file);
        return JIB_ERROR_MEMORY;
    }
    ((Instance *)behaviour.self)->rig_file = file;
    return jib_set_rules(rig, &behaviour);
}

static jib_status apply_chain(Vm *vm, Rig *rig, RigFile *file) {
    const RigFile *before = rig_file_of(rig);
    before = before ? before : &(RigFile){.active = true};
    apply_name(rig, file);
    TRY(jib_apply_modes(vm, rig, file));
    TRY(jib_check_file_settings(vm, rig, file));
    TRY(jib_apply_file_settings(rig, file));
    apply_target(rig, file, before);
    apply_rank(rig, file, before);
    return JIB_OK;
}

jib_status jib_rig_file_apply(Vm *vm, Rig *rig, const char *name) {
    RigFile *file = jib_allocate(vm->runtime, sizeof *file);
    if (!file)
        return JIB_ERROR_MEMORY;
    jib_status status = open_chain(vm, name, file);
    if (!status)
        status = apply_chain(vm, rig, file);
    if (!status)
        return apply_rules(vm, rig, file);
    jib_rig_file_free(vm, file);
    return status;
}
