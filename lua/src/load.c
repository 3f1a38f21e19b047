/* The API's calls that load scripts into rigs. */
#include "director.h"
#include "path.h"
#include "rig_file.h"

#include <string.h>

static jib_status fill_rig(Vm *vm, Rig *rig, Director *director, const char *file, Target *target) {
    TRY(jib_rig_file_apply(vm, rig, file ? file : "default"));
    if (target && !rig_file_of(rig)->target[0])
        jib_request_target(rig, target);
    TRY(jib_reserve_garbage(vm));
    return jib_director_adopt(director, rig);
}

jib_status jib_rig_load(jib_runtime *runtime, jib_director director_id, const char *file,
                        jib_target target_id, jib_rig *out) {
    Vm *vm;
    Director *director;
    Target *target = NULL;
    TRY(jib_find_vm(runtime, &vm));
    TRY(jib_require(runtime, out, "out"));
    *out = 0;
    TRY(jib_find_any_director(runtime, director_id, &director));
    if (target_id)
        TRY(jib_find_target(runtime, target_id, &target));

    jib_rig id;
    TRY(jib_rig_create(runtime, 0, "loading", &id));
    Rig *rig = jib_id_object(runtime, ID_RIG, id);
    jib_status status = fill_rig(vm, rig, director, file, target);
    if (status)
        jib_rig_free(rig);
    else
        *out = id;
    return status;
}

jib_status jib_rig_load_mode(jib_runtime *runtime, jib_rig id, const char *name,
                             const char *script) {
    Vm *vm;
    Rig *rig;
    Mode *mode;
    TRY(jib_find_vm(runtime, &vm));
    TRY(jib_find_rig(runtime, id, &rig));
    size_t count = rig->modes.count;
    TRY(jib_add_script(vm, rig, NULL, name, script, &mode));
    const RigFile *file = rig_file_of(rig);
    if (file && rig->modes.count > count)
        TRY(jib_apply_common_filters(vm, mode, file));
    if (file)
        TRY(jib_apply_file_settings(rig, file));
    return jib_reserve_garbage(vm);
}

jib_status jib_rig_load_filter(jib_runtime *runtime, jib_rig id, const char *mode_name,
                               const char *script) {
    Vm *vm;
    Rig *rig;
    Mode *only = NULL;
    TRY(jib_find_vm(runtime, &vm));
    TRY(jib_find_rig(runtime, id, &rig));
    if (mode_name)
        TRY(jib_find_mode(rig, mode_name, &only));
    for (size_t i = 0; i < rig->modes.count; i++)
        if (!only || only == rig->modes.items[i])
            TRY(jib_add_script(vm, rig, rig->modes.items[i], NULL, script, NULL));
    return jib_reserve_garbage(vm);
}

jib_status jib_identify(jib_runtime *runtime, const char *file, jib_script_kind *out) {
    Vm *vm;
    char path[PATH_SIZE];
    Program *program;
    TRY(jib_find_vm(runtime, &vm));
    TRY(jib_require(runtime, out, "out"));
    jib_status status = jib_script_path(vm, file, NULL, JIB_RIG_SCRIPT, path);
    if (status == JIB_ERROR_NOT_FOUND)
        status = jib_script_path(vm, file, NULL, JIB_FILTER_SCRIPT, path);
    if (status == JIB_ERROR_NOT_FOUND)
        status = jib_script_path(vm, file, NULL, JIB_MODE_SCRIPT, path);
    TRY(status);
    TRY(jib_program_load(vm, path, &program));
    *out = program->kind;
    jib_program_free(vm, program);
    return JIB_OK;
}

static const Script *script_named(const Rig *rig, const char *name) {
    for (size_t i = 0; i < rig->modes.count; i++) {
        const List *stages = &((Mode *)rig->modes.items[i])->stages;
        for (size_t j = 0; j < stages->count; j++) {
            const Stage *stage = stages->items[j];
            if (jib_instance_of(stage) && strcmp(stage->section->name, name) == 0)
                return jib_instance_of(stage)->script;
        }
    }
    return NULL;
}

const char *jib_rig_script(const jib_runtime *runtime, jib_rig id, const char *name) {
    const Rig *rig = jib_id_object(runtime, ID_RIG, id);
    if (!rig || (!name && !rig_file_of(rig)))
        return NULL;
    const Script *script = name ? script_named(rig, name) : rig_file_of(rig)->chain[0];
    if (!script)
        return NULL;
    const char *builtin = jib_embedded_name(script_path(script));
    return builtin ? builtin : script_path(script);
}
