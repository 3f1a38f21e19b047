/* What the host, the button and scripts ask of a rig. Nothing here runs a mode: it all waits for
 * the director, at the start of the next update. */
#include "director.h"
#include "recorder.h"
#include "rig.h"

#include <string.h>

static void unsettle(const Rig *rig) {
    if (rig->director)
        rig->director->unsettled = true;
}

void jib_request_clear(Rig *rig) {
    jib_free(rig->runtime, rig->request.args);
    rig->request = (Request){0};
}

void jib_request(Rig *rig, Request request) {
    jib_request_clear(rig);
    rig->request = request;
    unsettle(rig);
}

Mode *jib_next_in_cycle(const Rig *rig) {
    size_t count = rig->modes.count, current = 0;
    while (current < count && rig->modes.items[current] != rig->mode)
        current++;
    for (size_t step = 1; step < count; step++) {
        Mode *mode = rig->modes.items[(current + step) % count];
        if (!main_stage(mode)->behaviour.skip_cycle)
            return mode;
    }
    return rig->mode;
}

static Mode *start_mode(const Rig *rig) {
    return rig->modes.count ? rig->modes.items[0] : NULL;
}

Mode *jib_previous_mode(const Rig *rig) {
    return rig->history_count ? rig->history[rig->history_count - 1] : start_mode(rig);
}

static Request restart_of(Mode *mode) {
    return (Request){mode, {.has_duration = true}, .restart = true};
}

void jib_request_target(Rig *rig, Target *target) {
    target_hold(target);
    jib_target_release(rig->runtime, rig->next_target);
    rig->next_target = target;
    rig->awaited_target[0] = '\0';
    jib_request(rig, restart_of(start_mode(rig)));
}

void jib_request_rank(Rig *rig, int32_t priority, bool active) {
    if (priority != rig->priority || active != rig->active)
        unsettle(rig);
    rig->priority = priority;
    rig->active = active;
}

static void remember(Rig *rig, Mode *mode) {
    if (rig->history_count == HISTORY_SIZE)
        memmove(rig->history, rig->history + 1, --rig->history_count * sizeof(Mode *));
    rig->history[rig->history_count++] = mode;
}

/* Forgets the latest stay in `mode`, and all that came after. */
static void unwind(Rig *rig, const Mode *mode) {
    for (int i = rig->history_count; i-- > 0;)
        if (rig->history[i] == mode) {
            rig->history_count = i;
            return;
        }
}

/* Whatever still runs on the old target is let go of first. */
static void change_target(Rig *rig) {
    Target *target = rig->next_target;
    rig->next_target = NULL;
    for (size_t i = 0; i < rig->modes.count; i++)
        jib_director_lose_mode(rig->director, rig->modes.items[i]);
    jib_target_release(rig->runtime, rig->target);
    rig->target = target;
    rig->history_count = 0;
    rig->aim = (Aim){.carrier = target->now.rotation};
}

void jib_request_apply(Rig *rig) {
    Request request = rig->request;
    Mode *mode = request.mode;
    rig->request = (Request){0};
    /* A restart cuts within a rig. It says nothing of how the view gets to that rig. */
    bool arrives = request.restart && rig->director->live_rig != rig->id;
    rig->applied = arrives ? (Manner){0} : request.manner;
    if (mode && request.back)
        unwind(rig, mode);
    else if (mode && mode != rig->mode)
        remember(rig, rig->mode);
    if (rig->next_target)
        change_target(rig);
    if (!mode)
        return;

    if (request.restart || request.afresh || request.args)
        jib_director_lose_mode(rig->director, mode);
    /* Going back or restarting runs a mode with the arguments that it had. */
    if (request.args || !(request.back || mode == rig->mode)) {
        jib_free(rig->runtime, mode->args);
        mode->args = request.args;
    }
    rig->mode = mode;
}

static jib_status read_manner(jib_runtime *runtime, const jib_switch *how, Manner *manner) {
    if (how->has_blend)
        TRY(jib_check_amount(runtime, how->blend, "the switch's blend"));
    *manner = (Manner){how->has_blend, how->curve != NULL, how->blend};
    if (!how->curve)
        return JIB_OK;
    void *mark = runtime->scratch;
    jib_value curve;
    jib_status status = jib_value_parse_all(runtime, how->curve, &curve);
    if (!status)
        status = jib_curve_read(runtime, "the curve", &curve, &manner->curve);
    jib_scratch_unwind(runtime, mark);
    return status;
}

jib_status jib_rig_set_mode(jib_runtime *runtime, jib_rig id, const char *name,
                            const jib_switch *given) {
    Rig *rig;
    jib_switch how = {0};
    Request request = {0};
    TRY(jib_find_rig(runtime, id, &rig));
    TRY(jib_find_mode(rig, name, &request.mode));
    if (given)
        TRY(READ_SIZED(runtime, jib_switch, &how, given));
    TRY(read_manner(runtime, &how, &request.manner));
    if (how.args && how.args->type != JIB_NIL)
        TRY(jib_value_copy(runtime, how.args, FROM_HOST, &request.args));
    jib_request(rig, request);

    jib_value options[] = {keyed("blend", how.has_blend ? number_value(how.blend) : jib_nil),
                           keyed("curve", how.curve ? text_value(how.curve) : jib_nil),
                           keyed("args", request.args ? *request.args : jib_nil)};
    jib_recorder_note(runtime, "mode", rig, given ? 2 : 1,
                      (jib_value[]){text_value(name), record_value(options, COUNT(options))});
    return JIB_OK;
}

jib_status jib_rig_next_mode(jib_runtime *runtime, jib_rig id) {
    Rig *rig;
    TRY(jib_find_rig(runtime, id, &rig));
    jib_request(rig, (Request){jib_next_in_cycle(rig)});
    jib_recorder_note(runtime, "next", rig, 0, NULL);
    return JIB_OK;
}

jib_status jib_rig_back(jib_runtime *runtime, jib_rig id) {
    Rig *rig;
    TRY(jib_find_rig(runtime, id, &rig));
    jib_request(rig, (Request){jib_previous_mode(rig), .back = true});
    jib_recorder_note(runtime, "back", rig, 0, NULL);
    return JIB_OK;
}

jib_status jib_rig_restart(jib_runtime *runtime, jib_rig id) {
    Rig *rig;
    TRY(jib_find_rig(runtime, id, &rig));
    jib_request(rig, restart_of(rig->mode));
    jib_recorder_note(runtime, "restart", rig, 0, NULL);
    return JIB_OK;
}

jib_status jib_rig_set_target(jib_runtime *runtime, jib_rig id, jib_target target_id) {
    Rig *rig;
    TRY(jib_find_rig(runtime, id, &rig));
    Target *target = runtime->nobody;
    if (target_id)
        TRY(jib_find_target(runtime, target_id, &target));
    jib_request_target(rig, target);
    jib_recorder_note(runtime, "follow", rig, 1, &(jib_value){JIB_TARGET, .as.target = target_id});
    return JIB_OK;
}

jib_status jib_rig_set_priority(jib_runtime *runtime, jib_rig id, int32_t priority) {
    Rig *rig;
    TRY(jib_find_rig(runtime, id, &rig));
    if (priority != rig->priority)
        jib_recorder_note(runtime, "priority", rig, 1, (jib_value[]){number_value(priority)});
    jib_request_rank(rig, priority, rig->active);
    return JIB_OK;
}

jib_status jib_rig_set_active(jib_runtime *runtime, jib_rig id, bool active) {
    Rig *rig;
    TRY(jib_find_rig(runtime, id, &rig));
    if (active != rig->active)
        jib_recorder_note(runtime, "active", rig, 1, (jib_value[]){boolean_value(active)});
    jib_request_rank(rig, rig->priority, active);
    return JIB_OK;
}
