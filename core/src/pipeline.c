/* The rest of a director's frame: events, rules, modes, blend, then the layers. This is the one
 * writer of the output. */
#include "director.h"
#include "events.h"

#include <string.h>

static void deliver(Director *director, const Event *event) {
    for (size_t i = 0; i < director->rigs.count; i++) {
        Rig *rig = director->rigs.items[i];
        if (rig->rules.behaviour.on_event) {
            Call call = jib_call_of(rig, &rig->rules, NULL);
            jib_stage_tell(&call, event->name, event->payload);
        }
    }
    for (int i = 0; i < director->blend.count; i++)
        if (director->blend.sources[i].mode)
            jib_mode_tell(director->blend.sources[i].mode, event->name, event->payload);
}

static void run_rules(Rig *rig) {
    const jib_behaviour *rules = &rig->rules.behaviour;
    Call call = jib_call_of(rig, &rig->rules, NULL);
    jib_stage_start(&call);
    if (rules->update)
        rules->update(rules->self, &call.frame, NULL);
}

/* Casts skip the targets at both ends of the newest link. */
static Probe probe_for(Director *director, const Shot *shot) {
    Probe probe = {director->runtime, (uint32_t)shot->tuning.collision.mask};
    for (int i = director->blend.count - 1, found = 0; i >= 0 && found < 2; i--) {
        const Target *target = director->blend.sources[i].target;
        if (target && target->id && target->id != probe.skip[0])
            probe.skip[found++] = target->id;
    }
    return probe;
}

static bool uses_arm(const Blend *blend) {
    for (int i = 0; i < blend->count; i++)
        if (blend->sources[i].shot.weights.arm > 0)
            return true;
    return false;
}

/* While the view passes between rigs or rooms, no one room holds it. */
static const Rig *confining_rig(const Director *director, const Rig *live) {
    if (!live || live->rooms.glide_left > 0)
        return NULL;
    for (int i = 0; i < director->blend.count; i++) {
        const Mode *mode = director->blend.sources[i].mode;
        if (mode ? mode->rig != live || !is_orthographic(&mode->pose)
                 : strcmp(director->blending_from.rig, live->name) != 0)
            return NULL;
    }
    return live;
}

static Output run_layers(Director *director, const Shot *shot, const Mode *live) {
    jib_runtime *runtime = director->runtime;
    bool real_clock = live && main_stage(live)->behaviour.real_clock;
    LayerFrame frame = {director,
                        shot,
                        &shot->tuning,
                        &director->tuning,
                        probe_for(director, shot),
                        real_clock ? runtime->real_dt : runtime->dt,
                        director->aspect};
    jib_pose pose = shot->pose;
    bool collides = uses_arm(&director->blend) && !is_orthographic(&pose);
    if (director->cut || !collides)
        director->arm = (Arm){0};
    if (director->cut || !(collides || is_orthographic(&pose)))
        director->guard = (Guard){0};
    if (director->cut)
        director->feel = (Feel){0};

    if (collides)
        jib_arm_apply(&director->arm, &frame, &pose);
    jib_feel_apply(&director->feel, &frame, &pose);
    jib_shake_apply(&director->shake, &frame, &(live ? live->rig->target : runtime->nobody)->news,
                    director->arm.clearance * shot->tuning.shake.clearance_share, &pose);
    jib_pose_cap_fov(&pose, &shot->tuning, frame.aspect);

    if (is_orthographic(&pose))
        jib_guard_2d(&director->guard, confining_rig(director, live ? live->rig : NULL), &frame,
                     &pose);
    else if (director->tuning.comfort.vr)
        jib_level_horizon(&pose);
    jib_hit occluder = {0};
    if (collides)
        occluder = jib_guard_3d(&director->guard, &director->arm, &frame, &pose);
    double spare = vec_distance(pose.position, pose.pivot) - shot->tuning.collision.min_distance;
    return (Output){pose, shot->target_position, greatest(spare, 0), occluder};
}

void jib_director_run(Director *director, const EventQueue *events) {
    for (const Event *event = events->first; event; event = event->next)
        if (!event->director || event->director == director->id)
            deliver(director, event);
    for (size_t i = 0; i < director->ruled.count; i++)
        run_rules(director->ruled.items[i]);
    if (director->blend.count == 0)
        return;

    const Shot *shot = jib_blend_run(&director->blend);
    const Mode *live = jib_blend_incoming(&director->blend)->mode;
    director->previous = shot->pose;
    director->has_previous = true;
    director->output = run_layers(director, shot, live);
    if (live)
        live->rig->rooms.last_center = shot->pose.position;
    if (live && director->runtime->drawings)
        jib_rooms_draw(live->rig);
}
