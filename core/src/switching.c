/* The start of a director's frame: requests are applied, the live camera is chosen, and teleports
 * and warps are passed on. */
#include "director.h"
#include "events.h"

#include <string.h>

/* How closely a rule's pattern names a camera; negative if it does not. */
static int closeness(const char *pattern, const CameraName *camera) {
    size_t length = strlen(camera->rig);
    if (strncmp(pattern, camera->rig, length) == 0 && pattern[length] == '.' &&
        strcmp(pattern + length + 1, camera->mode) == 0)
        return 3;
    if (strcmp(pattern, camera->mode) == 0)
        return 2;
    if (strcmp(pattern, camera->rig) == 0)
        return 1;
    return strcmp(pattern, "*") == 0 ? 0 : -100;
}

/* Of the rules of both rigs; the incoming one's come last, and so win a tie. */
static const jib_value *find_rule(const Director *director, const Rig *incoming,
                                  const CameraName *to) {
    const Rig *rigs[] = {jib_id_object(director->runtime, ID_RIG, director->live_rig), incoming};
    const jib_value *best = NULL;
    int best_score = 0;
    for (size_t i = 0; i < COUNT(rigs); i++) {
        const jib_value *rules = rigs[i] ? RIG_SETTING(rigs[i], blend, rules) : NULL;
        for (size_t j = 0; rules && j < rules->as.list.count; j++) {
            const jib_value *rule = rules->as.list.items[j].as.list.items;
            int score = closeness(rule[RULE_FROM].as.text, &director->live) +
                        closeness(rule[RULE_TO].as.text, to);
            if (score >= best_score) {
                best = rule;
                best_score = score;
            }
        }
    }
    return best;
}

/* The request outranks a rule, and a rule the incoming rig's settings. */
static Transition transition_to(const Director *director, const Rig *rig, const CameraName *to) {
    const jib_value *rule = find_rule(director, rig, to);
    const Manner *manner = &rig->applied;
    Transition transition = {
        rig->tuning.blend.duration, jib_curve_of(RIG_SETTING(rig, blend, curve)),
        .real_clock = rig->tuning.blend.clock != 0, .captured = rig->tuning.blend.outgoing != 0,
        .path = (Path)rig->tuning.blend.path};
    if (rule && rule[RULE_DURATION].type)
        transition.duration = rule[RULE_DURATION].as.number;
    if (rule && rule[RULE_CURVE].type)
        transition.curve = jib_curve_of(&rule[RULE_CURVE]);
    if (rule && rule[RULE_PATH].type)
        transition.path = (Path)jib_choice_index(PATH_NAMES, rule[RULE_PATH].as.text);
    if (manner->has_duration)
        transition.duration = manner->duration;
    if (manner->has_curve)
        transition.curve = manner->curve;
    if (director->blend.count == 0 || rig->target->news.teleported)
        transition.duration = 0;
    return transition;
}

static void announce(Director *director, const char *event, const char *from, const char *to) {
    jib_value names[] = {keyed("from", text_value(from)), keyed("to", text_value(to))};
    jib_value payload = record_value(names, COUNT(names));
    if (jib_raise(director->runtime, director->id, director->live_rig, event, &payload))
        jib_log(director->runtime, JIB_LOG_WARNING, "lost a %s event: %s", event,
                jib_error(director->runtime));
}

void jib_director_end_blend(Director *director) {
    if (director->blending)
        announce(director, "blend_ended", director->blending_from.mode, director->live.mode);
    director->blending = false;
}

static void make_live(Director *director, Rig *rig) {
    jib_runtime *runtime = director->runtime;
    CameraName from = director->live, to = {0};
    jib_rig old_rig = director->live_rig;
    Transition transition = {0};
    if (rig) {
        memcpy(to.rig, rig->name, NAME_SIZE);
        memcpy(to.mode, rig->mode->name, NAME_SIZE);
        transition = transition_to(director, rig, &to);
        jib_blend_to(runtime, &director->blend, rig->mode, &transition);
    } else {
        Shot last = jib_shot_of_pose(&director->output.pose, &director->tuning);
        jib_blend_hold(runtime, &director->blend, &last);
    }
    jib_director_end_blend(director);
    director->cut = transition.duration == 0;
    director->live = to;
    director->live_rig = rig ? rig->id : 0;

    if (director->live_rig != old_rig)
        announce(director, "rig_changed", from.rig, to.rig);
    else if (strcmp(from.mode, to.mode) != 0)
        announce(director, "mode_changed", from.mode, to.mode);
    if (rig && !director->cut) {
        director->blending = true;
        director->may_cut = rig->id != old_rig && !rig->applied.has_duration;
        director->blending_from = from;
        announce(director, "blend_started", from.mode, to.mode);
    }
}

static void arbitrate(Director *director) {
    director->unsettled = false; /* first, as a mode's deactivate may ask for more */
    for (size_t i = 0; i < director->rigs.count; i++)
        jib_request_apply(director->rigs.items[i]);

    Rig *rig = jib_director_best_rig(director);
    const Source *incoming = jib_blend_incoming(&director->blend);
    if (rig ? !incoming || incoming->mode != rig->mode : director->live_rig != 0)
        make_live(director, rig);
}

static void start_afresh(Director *director) {
    jib_blend_finish(director->runtime, &director->blend);
    jib_mode_stop(director->blend.sources[0].mode);
    director->cut = true;
}

static void warp_with_live_target(Director *director, Rooms *rooms, jib_vec3 delta) {
    for (int i = 0; i < director->blend.count; i++)
        if (!director->blend.sources[i].target)
            jib_shot_shift(&director->blend.sources[i].shot, delta);
    jib_pose_shift(&director->previous, delta);
    jib_pose_shift(&director->output.pose, delta);
    rooms->last_center = vec_add(rooms->last_center, delta);
    rooms->glide_from = vec_add(rooms->glide_from, delta);
    director->arm.course.last.pivot = vec_add(director->arm.course.last.pivot, delta);
    director->guard.last_eye = vec_add(director->guard.last_eye, delta);
    director->guard.last_target = vec_add(director->guard.last_target, delta);
    director->checkpoint = (Checkpoint){director->arm, director->guard};
}

static void pass_on_jumps(Director *director, Rig *live) {
    const TargetNews *news = &live->target->news;
    if (news->teleported) {
        start_afresh(director);
        director->has_previous = false;
        return;
    }
    if (!vec_is_zero(news->warp))
        warp_with_live_target(director, &live->rooms, news->warp);
    for (int i = 0; i < director->blend.count; i++) {
        Source *source = &director->blend.sources[i];
        if (!source->target)
            continue;
        if (source->target->news.teleported)
            jib_blend_freeze(director->runtime, source, true);
        else if (source->mode && !vec_is_zero(source->target->news.warp))
            jib_mode_warp(source->mode, source->target->news.warp);
    }
}

/* A rig that was given no target is fine, but one whose target never shows up is a mistake. */
static void warn_if_kept_waiting(Rig *rig) {
    const double patience = 1; /* seconds */
    const Target *target = rig->target;
    bool waits = rig->awaited_target[0] || (target->alive && target->motion.count == 0);
    if (!waits || rig->waited > patience)
        return;
    rig->waited += rig->runtime->dt;
    if (rig->waited > patience)
        jib_log(rig->runtime, JIB_LOG_WARNING, "rig '%s' is live, but its target '%s' %s",
                rig->name, rig->awaited_target[0] ? rig->awaited_target : target->name,
                rig->awaited_target[0] ? "does not exist" : "has not been submitted");
}

void jib_director_switch(Director *director) {
    jib_runtime *runtime = director->runtime;
    jib_rig old_rig = director->live_rig;
    director->cut = director->may_cut = false;
    if (director->unsettled)
        arbitrate(director);
    if (director->suspended) {
        Shot shot = jib_shot_of_pose(&director->host_pose, &director->tuning);
        jib_blend_hold(runtime, &director->blend, &shot);
    }

    Rig *live = jib_id_object(runtime, ID_RIG, director->live_rig);
    if (live) {
        warn_if_kept_waiting(live);
        pass_on_jumps(director, live);
        if (jib_rooms_update(live, runtime->dt, director->cut || old_rig != live->id))
            start_afresh(director);
        jib_aim_update(&live->aim, &live->tuning, &director->input, live->target->now.rotation);
    }
    if (director->host_aspect > 0)
        director->aspect = director->host_aspect;
    else if (live)
        director->aspect = live->tuning.lens.aspect;

    jib_blend_advance(runtime, &director->blend);
    if (director->blend.count < 2)
        jib_director_end_blend(director);
}
