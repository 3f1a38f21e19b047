/* Hot reload. A new version is rehearsed on every use of the script, with no effects, and only
 * then replaces the old one everywhere at once. */
#include "director.h"
#include "problem.h"
#include "rig_file.h"
#include "state.h"

#define POLL_INTERVAL 0.05      /* seconds */
#define REHEARSAL_DT (1.0 / 60) /* seconds */

/* One use of the script, and what its rehearsal has prepared. */
typedef struct Use {
    Rig *rig;
    Mode *mode; /* null for a rig's rules */
    Stage *stage;
    Section *section;    /* the new version's params, with the values that were set */
    Instance fresh, old; /* scratch instances of the two versions */
    bool fresh_works;
} Use;

typedef struct Reload {
    Vm *vm;
    Script *script;
    Program *fresh;
    List uses;
} Reload;

static jib_status add_use(Reload *reload, Rig *rig, Mode *mode, Stage *stage) {
    Vm *vm = reload->vm;
    const Instance *instance = jib_instance_of(stage);
    if (!instance || instance->script != reload->script)
        return JIB_OK;
    TRY(jib_check_kind(vm, reload->fresh, instance->role));
    Use *use = jib_allocate(vm->runtime, sizeof *use);
    if (!use || jib_list_add(vm->runtime, &reload->uses, use)) {
        jib_free(vm->runtime, use);
        return JIB_ERROR_MEMORY;
    }
    *use = (Use){rig, mode, stage, .fresh = {vm, reload->script, reload->fresh, instance->role},
                 .old = {vm, reload->script, instance->program, instance->role}};
    if (!stage->section)
        return JIB_OK;
    const Params *params = &reload->fresh->params;
    TRY(jib_section_create(vm->runtime, stage->section->name, params->settings, params->count, NULL,
                           &use->section));
    return jib_section_inherit(vm->runtime, use->section, stage->section);
}

static jib_status find_uses(Reload *reload) {
    const List *rigs = &reload->vm->runtime->rigs;
    for (size_t i = 0; i < rigs->count; i++) {
        Rig *rig = rigs->items[i];
        TRY(add_use(reload, rig, NULL, &rig->rules));
        for (size_t j = 0; j < rig->modes.count; j++) {
            Mode *mode = rig->modes.items[j];
            for (size_t k = 0; k < mode->stages.count; k++)
                TRY(add_use(reload, rig, mode, mode->stages.items[k]));
        }
    }
    return JIB_OK;
}

/* Runs one frame of `instance` in the place of the use, on the params in `section`. */
static jib_status rehearse(const Use *use, Instance *instance, Section *section) {
    Stage stage = {jib_instance_behaviour(instance), section};
    const Mode *mode = use->mode;
    Call call =
        jib_call_of(use->rig, &stage, mode && use->stage == main_stage(mode) ? mode->args : NULL);
    call.frame.dt = call.frame.real_dt = REHEARSAL_DT;
    jib_vec3 target = use->rig->target->now.position;
    jib_pose pose =
        mode && mode->posed ? mode->pose : jib_look_at(vec_add(target, vec(0, 2, 6)), target, 0);
    jib_pose_complete(&pose, &use->rig->tuning);
    return jib_instance_step(instance, &call, &pose);
}

static bool is_built_on(const Rig *rig, const Script *script) {
    const RigFile *file = rig_file_of(rig);
    for (size_t i = 0; file && i < file->count; i++)
        if (file->chain[i] == script)
            return true;
    return false;
}

static const char *file_of(const Rig *rig) {
    return script_path(rig_file_of(rig)->chain[0]);
}

/* What the rig would be if it were loaded now, from the new version. */
static jib_status build_twin(const Reload *reload, const Rig *rig, Rig **out) {
    Program *old = reload->script->program;
    jib_rig id;
    reload->script->program = reload->fresh;
    jib_status status = jib_rig_load(rig->runtime, 0, file_of(rig), 0, &id);
    reload->script->program = old;
    return status ? status : jib_find_rig(rig->runtime, id, out);
}

/* Building a twin finds any fault in the file's modes and settings. */
static jib_status rehearse_rigs(const Reload *reload) {
    const List *rigs = &reload->vm->runtime->rigs;
    const char *last_tried = NULL;
    for (size_t i = 0; i < rigs->count; i++) {
        Rig *rig = rigs->items[i], *twin;
        if (!is_built_on(rig, reload->script) || file_of(rig) == last_tried)
            continue;
        last_tried = file_of(rig);
        TRY(build_twin(reload, rig, &twin));
        jib_rig_free(twin);
    }
    return JIB_OK;
}

/* For rules that need a mode or a setting which the same save adds. */
static jib_status rehearse_on_twin(const Reload *reload, Use *use) {
    Use trial = {.stage = use->stage};
    TRY(build_twin(reload, use->rig, &trial.rig));
    Target *nobody = trial.rig->target;
    trial.rig->target = use->rig->target;
    trial.rig->director = use->rig->director;
    jib_instance_forget(&use->fresh);
    jib_status status = rehearse(&trial, &use->fresh, NULL);
    trial.rig->target = nobody;
    trial.rig->director = NULL;
    jib_rig_free(trial.rig);
    return status;
}

/* Whether a rehearsal seems to have tripped over the nil that stood in for a host's answer. */
static bool lacked_answer(const Instance *failed) {
    return failed->unanswered && strstr(jib_error(failed->vm->runtime), " nil");
}

/* A failure counts only where the old version passes: a mode may need arguments or a target that
 * it has not been given yet. */
static jib_status rehearse_uses(const Reload *reload) {
    for (size_t i = 0; i < reload->uses.count; i++) {
        Use *use = reload->uses.items[i];
        const Instance *instance = jib_instance_of(use->stage);
        bool old_works = !instance->halted && !rehearse(use, &use->old, use->stage->section);
        jib_status status = rehearse(use, &use->fresh, use->section);
        use->fresh_works = !status;
        if (status && !use->mode && !reload->vm->budget.overrun)
            status = rehearse_on_twin(reload, use);
        if (status && ((old_works && !lacked_answer(&use->fresh)) || reload->vm->budget.overrun))
            return status;
    }
    return JIB_OK;
}

static void upgrade_self(lua_State *lua, void *data) {
    const Use *use = data;
    push_ref(lua, jib_instance_of(use->stage)->self);
    push_ref(lua, use->fresh.self);
    push_ref(lua, use->old.self);
    push_ref(lua, use->fresh.program->metatable);
    push_ref(lua, use->old.program->metatable);
    if (lua_istable(lua, 2))
        jib_upgrade_state(lua);
}

/* A rig's rules may hold the way back from a cutscene or a zone, which starting afresh would lose.
 * So they keep their state if they get over a failure, as a sequence does in its next frame. */
static bool runs_on_old_state(Use *use, Instance *instance) {
    if (use->mode && (!use->fresh_works || instance->failing || instance->halted))
        return false;
    jib_instance_pardon(instance);
    Instance copy = {instance->vm};
    Section *section = use->stage->section;
    bool runs = !jib_protect(instance->vm, script_path(instance->script), upgrade_self, use) &&
                !jib_instance_clone(instance, &copy) &&
                (!rehearse(use, &copy, section) || (!use->mode && !rehearse(use, &copy, section)));
    jib_instance_forget(&copy);
    return runs;
}

/* The upgrade turns `self.params` towards the scratch instance's values, so they are kept. */
static void adopt_params(Instance *instance, Instance *scratch, const Section *section) {
    jib_unref(instance->vm, &instance->param_values);
    instance->param_values = scratch->param_values;
    instance->params_version = section->version - 1;
    scratch->param_values = 0;
}

static void switch_use(Use *use, Program *fresh) {
    Stage *stage = use->stage;
    Instance *instance = jib_instance_of(stage);
    bool skip_cycle = stage->behaviour.skip_cycle;
    instance->program = fresh;
    stage->behaviour = jib_instance_behaviour(instance);
    stage->behaviour.skip_cycle = skip_cycle;
    if (use->section) {
        jib_section_swap(stage->section, use->section);
        adopt_params(instance, &use->fresh, stage->section);
    }
    if (!instance->self || !runs_on_old_state(use, instance))
        jib_instance_forget(instance);
}

static void absorb_changes(Rig *rig) {
    for (size_t i = 0; i < rig->modes.count; i++)
        jib_mode_absorb_change(rig->modes.items[i]);
}

/* A mode's new version may no longer take a value that the rig file gives it. */
static jib_status reapply_settings(Vm *vm, Rig *rig) {
    if (jib_check_file_settings(vm, rig, rig_file_of(rig)) != JIB_OK)
        jib_log(vm->runtime, JIB_LOG_WARNING, "%s", jib_error(vm->runtime));
    return jib_apply_file_settings(rig, rig_file_of(rig));
}

/* Only running out of memory can fail from here on, and that leaves every rig usable. */
static jib_status settle(const Reload *reload) {
    Vm *vm = reload->vm;
    const List *rigs = &vm->runtime->rigs;
    for (size_t i = 0; i < rigs->count; i++) {
        if (!is_built_on(rigs->items[i], reload->script))
            continue;
        TRY(jib_rig_file_apply(vm, rigs->items[i], file_of(rigs->items[i])));
        absorb_changes(rigs->items[i]);
    }
    for (size_t i = 0; i < reload->uses.count; i++) {
        const Use *use = reload->uses.items[i];
        if (use->mode && rig_file_of(use->rig))
            TRY(reapply_settings(vm, use->rig));
        if (use->mode)
            jib_mode_absorb_change(use->mode);
    }
    return JIB_OK;
}

static jib_status try_out(Reload *reload) {
    TRY(jib_program_load(reload->vm, script_path(reload->script), &reload->fresh));
    if (reload->script->program->kind == JIB_RIG_SCRIPT) {
        TRY(jib_check_kind(reload->vm, reload->fresh, JIB_RIG_SCRIPT));
        TRY(rehearse_rigs(reload));
    }
    TRY(find_uses(reload));
    return rehearse_uses(reload);
}

static void clean_up(Reload *reload) {
    for (size_t i = 0; i < reload->uses.count; i++) {
        Use *use = reload->uses.items[i];
        jib_instance_forget(&use->fresh);
        jib_instance_forget(&use->old);
        jib_section_free(reload->vm->runtime, use->section);
    }
    jib_list_free(reload->vm->runtime, &reload->uses);
    jib_program_free(reload->vm, reload->fresh);
}

static jib_status reload_script(Vm *vm, Script *script, bool *reloaded) {
    Reload reload = {vm, script};
    List read = {0};
    vm->watcher = &read;
    vm->runtime->rehearsing = true;
    jib_place_failure(vm, script_path(script), 0);
    jib_status status = try_out(&reload);
    vm->watcher = NULL;
    jib_files_release(vm, &script->awaited);
    jib_forget_problems(vm, script, status ? ON_SAVE : ON_SAVE | WHILE_RUNNING);

    if (status) {
        vm->runtime->rehearsing = false;
        script->awaited = read;
        jib_report(vm, script, ON_SAVE);
    } else {
        Program *fresh = reload.fresh;
        reload.fresh = script->program; /* to be freed in its stead */
        script->program = fresh;
        for (size_t i = 0; i < reload.uses.count; i++)
            switch_use(reload.uses.items[i], fresh);
        vm->runtime->rehearsing = false;
        status = settle(&reload);
        jib_files_release(vm, &read);
        *reloaded = true;
    }
    clean_up(&reload);
    return status == JIB_ERROR_MEMORY ? status : JIB_OK;
}

static bool any_changed(const List *files) {
    for (size_t i = 0; i < files->count; i++)
        if (((const File *)files->items[i])->changed)
            return true;
    return false;
}

/* Modes and filters go first, as a rig file may set a param that one of them has just gained. For
 * the same reason, a rejected rig file is tried again after them. */
static jib_status reload_changed(Vm *vm, const List *scripts, bool *reloaded) {
    for (int rigs = 0; rigs <= 1; rigs++) {
        bool retry = *reloaded;
        for (size_t i = 0; i < scripts->count; i++) {
            Script *script = scripts->items[i];
            if ((script->program->kind == JIB_RIG_SCRIPT) == rigs && script->users > 1 &&
                (any_changed(&script->program->files) || any_changed(&script->awaited) ||
                 (retry && script->awaited.count)))
                TRY(reload_script(vm, script, reloaded));
        }
    }
    return jib_reserve_garbage(vm);
}

/* Holds every script meanwhile, as a rig file's new version may let go of some. */
static jib_status reload_all(Vm *vm, bool *reloaded) {
    List held = {jib_allocate(vm->runtime, vm->scripts.count * sizeof(void *)), vm->scripts.count};
    if (!held.items)
        return JIB_ERROR_MEMORY;
    for (size_t i = 0; i < held.count; i++) {
        held.items[i] = vm->scripts.items[i];
        ((Script *)held.items[i])->users++;
    }
    jib_status status = reload_changed(vm, &held, reloaded);
    for (size_t i = 0; i < held.count; i++)
        jib_script_release(vm, held.items[i]);
    jib_free(vm->runtime, held.items);
    return status;
}

jib_status jib_reload(jib_runtime *runtime, double elapsed, bool *reloaded) {
    Vm *vm;
    bool ignored;
    reloaded = reloaded ? reloaded : &ignored;
    *reloaded = false;
    TRY(jib_find_vm(runtime, &vm));
    TRY(jib_check_amount(runtime, elapsed, "elapsed"));
    vm->since_poll += elapsed;
    if (vm->since_poll < POLL_INTERVAL - 1e-9)
        return JIB_OK;
    vm->since_poll = 0;
    TRY(jib_files_poll(vm));
    return any_changed(&vm->files) ? reload_all(vm, reloaded) : JIB_OK;
}
