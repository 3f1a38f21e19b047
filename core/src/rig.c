/* What a rig is made of: its modes, their filters, and the sections that hold their params. */
#include "rig.h"

#include "director.h"

#include <stdio.h>
#include <string.h>

enum { MAX_RIGS = 16384, MAX_MODES = 256, MAX_FILTERS = 16 };

static void release_section(Rig *rig, Section *section) {
    if (!section || --section->users > 0)
        return;
    jib_list_remove(&rig->sections, section);
    jib_section_free(rig->runtime, section);
}

static void drop_behaviour(Rig *rig, Stage *stage) {
    Call call = jib_call_of(rig, stage, NULL);
    jib_stage_stop(&call);
    release_section(rig, stage->section);
    rig->runtime->busy++;
    if (stage->behaviour.destroy)
        stage->behaviour.destroy(stage->behaviour.self);
    rig->runtime->busy--;
}

void jib_remove_stage(Mode *mode, Stage *stage) {
    jib_list_remove(&mode->stages, stage);
    drop_behaviour(mode->rig, stage);
    jib_free(mode->rig->runtime, stage);
}

static void forget_in_history(Rig *rig, const Mode *mode) {
    int kept = 0;
    for (int i = 0; i < rig->history_count; i++)
        if (rig->history[i] != mode)
            rig->history[kept++] = rig->history[i];
    rig->history_count = kept;
}

void jib_remove_mode(Rig *rig, Mode *mode) {
    if (rig->director)
        jib_director_lose_mode(rig->director, mode);
    while (mode->stages.count)
        jib_remove_stage(mode, mode->stages.items[mode->stages.count - 1]);
    jib_list_remove(&rig->modes, mode);
    forget_in_history(rig, mode);
    if (rig->request.mode == mode)
        jib_request_clear(rig);
    if (rig->mode == mode)
        rig->mode = rig->modes.count ? rig->modes.items[0] : NULL;
    jib_free(rig->runtime, mode->stages.items);
    jib_free(rig->runtime, mode->args);
    jib_free(rig->runtime, mode);
}

static jib_status check_script_name(Rig *rig, const char *name) {
    static const char rig_file_keys[] =
        "base|name|modes|filters|target|priority|active|clock|params|"
        "activate|update|deactivate|on_event|warp|jib";
    jib_runtime *runtime = rig->runtime;
    TRY(jib_check_name(runtime, name, "the name of a mode or filter"));
    bool reserved = jib_choice_index(rig_file_keys, name) >= 0;
    for (size_t i = 0; i < CORE_SECTION_COUNT; i++)
        reserved |= strcmp(rig->sections.items[i], name) == 0;
    if (reserved)
        return jib_fail(
            runtime, JIB_ERROR_ARGUMENT,
            "'%s' means something else in a rig file, so it cannot name a mode or filter", name);
    return JIB_OK;
}

static jib_status name_in_use(Rig *rig, const char *name) {
    return jib_fail(rig->runtime, JIB_ERROR_ARGUMENT,
                    "rig '%s' already has another mode or filter called '%s'", rig->name, name);
}

static jib_status add_stage(Mode *mode, const char *name, const jib_behaviour *behaviour) {
    Rig *rig = mode->rig;
    jib_runtime *runtime = rig->runtime;
    Section *section = jib_list_find(&rig->sections, name);
    if (!section) {
        TRY(jib_section_create(runtime, name, behaviour->params, behaviour->param_count, NULL,
                               &section));
        if (jib_list_add(runtime, &rig->sections, section)) {
            jib_section_free(runtime, section);
            return JIB_ERROR_MEMORY;
        }
    }
    section->users++;
    Stage *stage = jib_allocate(runtime, sizeof *stage);
    if (!stage || jib_list_add(runtime, &mode->stages, stage)) {
        jib_free(runtime, stage);
        release_section(rig, section);
        return JIB_ERROR_MEMORY;
    }
    *stage = (Stage){*behaviour, section};
    return JIB_OK;
}

/* The new behaviour keeps the mode's place, its filters, and the settings that still fit. */
static jib_status replace_mode(Mode *mode, const jib_behaviour *behaviour) {
    Rig *rig = mode->rig;
    Stage *stage = main_stage(mode);
    Section *section = stage->section, *fresh;
    TRY(jib_section_create(rig->runtime, mode->name, behaviour->params, behaviour->param_count,
                           NULL, &fresh));
    jib_status status = jib_section_inherit(rig->runtime, fresh, section);
    if (!status) {
        if (rig->director)
            jib_director_lose_mode(rig->director, mode);
        section->users++;
        drop_behaviour(rig, stage);
        jib_section_swap(section, fresh);
        *stage = (Stage){*behaviour, section};
    }
    jib_section_free(rig->runtime, fresh);
    return status;
}

jib_status jib_add_mode(Rig *rig, const char *name, const jib_behaviour *behaviour, Mode **out) {
    jib_runtime *runtime = rig->runtime;
    TRY(check_script_name(rig, name));
    *out = jib_list_find(&rig->modes, name);
    if (*out)
        return replace_mode(*out, behaviour);
    if (jib_list_find(&rig->sections, name))
        return name_in_use(rig, name);
    if (rig->modes.count == MAX_MODES)
        return jib_fail(runtime, JIB_ERROR_LIMIT, "a rig holds at most %d modes", MAX_MODES);

    Mode *mode = jib_allocate(runtime, sizeof *mode);
    if (!mode)
        return JIB_ERROR_MEMORY;
    (void)snprintf(mode->name, sizeof mode->name, "%s", name);
    mode->rig = rig;
    jib_status status = jib_list_add(runtime, &rig->modes, mode);
    if (!status)
        status = add_stage(mode, name, behaviour);
    if (status) {
        jib_remove_mode(rig, mode);
        return status;
    }
    if (!rig->mode)
        rig->mode = mode;
    if (rig->director)
        rig->director->unsettled = true;
    *out = mode;
    return JIB_OK;
}

jib_status jib_add_filter(Mode *mode, const char *name, const jib_behaviour *behaviour) {
    Rig *rig = mode->rig;
    TRY(check_script_name(rig, name));
    const Section *shared = jib_list_find(&rig->sections, name);
    if (jib_list_find(&rig->modes, name) || (shared && (shared->settings != behaviour->params ||
                                                        shared->count != behaviour->param_count)))
        return name_in_use(rig, name);
    if (mode->stages.count > MAX_FILTERS)
        return jib_fail(rig->runtime, JIB_ERROR_LIMIT, "a mode has at most %d filters",
                        MAX_FILTERS);
    return add_stage(mode, name, behaviour);
}

jib_status jib_set_rules(Rig *rig, const jib_behaviour *behaviour) {
    drop_behaviour(rig, &rig->rules);
    rig->rules = behaviour ? (Stage){*behaviour} : (Stage){0};
    return rig->director ? jib_director_list_rules(rig->director) : JIB_OK;
}

jib_status jib_find_mode(const Rig *rig, const char *name, Mode **out) {
    TRY(jib_require(rig->runtime, name, "the mode's name"));
    *out = jib_list_find(&rig->modes, name);
    if (*out)
        return JIB_OK;
    Suggestion suggestion = {name};
    for (size_t i = 0; i < rig->modes.count; i++)
        jib_suggest(&suggestion, rig->modes.items[i]);
    return jib_fail(rig->runtime, JIB_ERROR_NOT_FOUND, "rig '%s' has no mode '%s'%s", rig->name,
                    name, suggestion.text);
}

void jib_rig_free(Rig *rig) {
    jib_runtime *runtime = rig->runtime;
    if (rig->id) /* first, so that the callbacks below cannot ask anything of it */
        jib_id_retire(runtime, rig->id);
    jib_director_adopt(NULL, rig);
    while (rig->modes.count)
        jib_remove_mode(rig, rig->modes.items[rig->modes.count - 1]);
    jib_set_rules(rig, NULL);
    for (size_t i = 0; i < rig->sections.count; i++)
        jib_section_free(runtime, rig->sections.items[i]);
    jib_list_remove(&runtime->rigs, rig);
    jib_target_release(runtime, rig->target);
    jib_target_release(runtime, rig->next_target);
    jib_free(runtime, rig->sections.items);
    jib_free(runtime, rig->modes.items);
    jib_free(runtime, rig);
}

static jib_status set_up(Rig *rig, Director *director) {
    TRY(jib_tuning_declare(rig->runtime, &rig->tuning, &rig->sections));
    TRY(jib_enrol(rig->runtime, ID_RIG, &rig->runtime->rigs, rig, &rig->id));
    return jib_director_adopt(director, rig);
}

jib_status jib_rig_create(jib_runtime *runtime, jib_director director_id, const char *name,
                          jib_rig *out) {
    Director *director;
    TRY(jib_enter_idle(runtime));
    TRY(jib_require(runtime, out, "out"));
    *out = 0;
    TRY(jib_find_any_director(runtime, director_id, &director));
    TRY(jib_check_name(runtime, name, "a rig's name"));
    if (runtime->rigs.count >= MAX_RIGS)
        return jib_fail(runtime, JIB_ERROR_LIMIT, "a runtime holds at most %d rigs", MAX_RIGS);

    Rig *rig = jib_allocate(runtime, sizeof *rig);
    if (!rig)
        return JIB_ERROR_MEMORY;
    (void)snprintf(rig->name, sizeof rig->name, "%s", name);
    rig->runtime = runtime;
    rig->active = true;
    rig->target = target_hold(runtime->nobody);
    rig->aim.carrier = NO_ROTATION;
    jib_status status = set_up(rig, director);
    if (status)
        jib_rig_free(rig);
    else
        *out = rig->id;
    return status;
}

jib_status jib_rig_destroy(jib_runtime *runtime, jib_rig id) {
    Rig *rig;
    TRY(jib_enter_idle(runtime));
    TRY(jib_find_rig(runtime, id, &rig));
    jib_rig_free(rig);
    return JIB_OK;
}

jib_status jib_rig_read(jib_runtime *runtime, jib_rig id, jib_rig_info *out) {
    Rig *rig;
    TRY(jib_find_rig(runtime, id, &rig));
    const Target *target = rig->next_target ? rig->next_target : rig->target;
    jib_rig_info info = {.name = rig->name,
                         .director = rig->director ? rig->director->id : 0,
                         .target = target->alive ? target->id : 0,
                         .priority = rig->priority,
                         .active = rig->active,
                         .mode = rig->mode ? rig->mode->name : "",
                         .mode_count = rig->modes.count};
    return WRITE_SIZED(runtime, jib_rig_info, &info, out);
}

const char *jib_rig_mode_at(const jib_runtime *runtime, jib_rig id, size_t index) {
    const Rig *rig = jib_id_object(runtime, ID_RIG, id);
    return rig && index < rig->modes.count ? ((Mode *)rig->modes.items[index])->name : NULL;
}

static const Mode *mode_named(const jib_runtime *runtime, jib_rig id, const char *name) {
    const Rig *rig = jib_id_object(runtime, ID_RIG, id);
    return rig && name ? jib_list_find(&rig->modes, name) : NULL;
}

bool jib_rig_cycles_to(const jib_runtime *runtime, jib_rig id, const char *name) {
    const Mode *mode = mode_named(runtime, id, name);
    return mode && !main_stage(mode)->behaviour.skip_cycle;
}

const char *jib_rig_filter_at(const jib_runtime *runtime, jib_rig id, const char *name,
                              size_t index) {
    const Mode *mode = mode_named(runtime, id, name);
    if (!mode || index >= mode->stages.count - 1)
        return NULL;
    return ((const Stage *)mode->stages.items[index + 1])->section->name;
}

static jib_status read_behaviour(jib_runtime *runtime, jib_rig id, const jib_behaviour *given,
                                 Rig **rig, jib_behaviour *behaviour) {
    TRY(jib_enter_idle(runtime));
    TRY(jib_find_rig(runtime, id, rig));
    TRY(READ_SIZED(runtime, jib_behaviour, behaviour, given));
    return behaviour->update ? JIB_OK : jib_require(runtime, NULL, "jib_behaviour.update");
}

jib_status jib_rig_add_mode(jib_runtime *runtime, jib_rig id, const char *name,
                            const jib_behaviour *given) {
    Rig *rig;
    Mode *mode;
    jib_behaviour behaviour;
    TRY(read_behaviour(runtime, id, given, &rig, &behaviour));
    return jib_add_mode(rig, name, &behaviour, &mode);
}

jib_status jib_rig_add_filter(jib_runtime *runtime, jib_rig id, const char *mode_name,
                              const char *name, const jib_behaviour *given) {
    Rig *rig;
    Mode *mode;
    jib_behaviour behaviour;
    TRY(read_behaviour(runtime, id, given, &rig, &behaviour));
    TRY(jib_find_mode(rig, mode_name, &mode));
    return jib_add_filter(mode, name, &behaviour);
}
