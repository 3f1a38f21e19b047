/* The rest of a director's frame: events, rules, modes, blend, then the layers. This is the one
 * writer of the output. */
#include "box.h"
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

/* While the view passes between rigs or rooms, no one room or box holds it. */
static const Rig *confining_rig(const Director *director, const Mode *incoming, bool flat) {
    const Rig *live = incoming ? incoming->rig : NULL;
    if (!live || (flat && live->rooms.glide_left > 0))
        return NULL;
    for (int i = 0; i < director->blend.count; i++) {
        const Mode *mode = director->blend.sources[i].mode;
        if (overhangs(&director->blend.sources[i].shot.detour))
            return NULL;
        if (mode ? mode->rig != live || is_orthographic(&mode->pose) != flat
                 : strcmp(director->blending_from.rig, live->name) != 0)
            return NULL;
    }
    return live;
}

static void settle_3d(const Director *director, const Mode *live, jib_pose *pose) {
    if (director->tuning.comfort.vr)
        jib_level_horizon(pose);
    if (!live || !live->rig->tuning.bounds.confine_shake)
        return;
    jib_vec3 inside = jib_box_confine(live->rig, pose->position);
    if (!vec_equal(inside, pose->position) && confining_rig(director, live, false))
        pose->position = inside;
}

/* The guard corrects the arm, so running on from their result would move a paused camera. A frame
 * of no length solves the last step again instead. Returns that step's length. */
static double step_of_arm(Director *director, double dt) {
    if (dt > 0 || !director->arm.started) {
        director->checkpoint = (Checkpoint){director->arm, director->guard, dt};
    } else {
        director->arm = director->checkpoint.arm;
        director->guard = director->checkpoint.guard;
    }
    return director->checkpoint.dt;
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

    if (collides) {
        LayerFrame step = frame;
        step.dt = step_of_arm(director, frame.dt);
        jib_arm_apply(&director->arm, &step, &pose);
    }
    jib_feel_apply(&director->feel, &frame, &pose);
    jib_shake_apply(&director->shake, &frame, &(live ? live->rig->target : runtime->nobody)->news,
                    director->arm.clearance * shot->tuning.shake.clearance_share, &pose);
    jib_pose_cap_fov(&pose, &shot->tuning, frame.aspect);

    if (is_orthographic(&pose))
        jib_guard_2d(&director->guard, confining_rig(director, live, true), &frame, &pose);
    else
        settle_3d(director, live, &pose);
    jib_hit occluder = {0};
    if (collides)
        occluder = jib_guard_3d(&director->guard, &director->arm, &frame, &pose);
    double spare = vec_distance(pose.position, pose.pivot) - shot->tuning.collision.min_distance;
    return (Output){pose, shot->target_position, greatest(spare, 0), occluder};
}

/* Where the arm will leave a shot's eye. */
static jib_vec3 eye_of(const Shot *shot, const Probe *probe) {
    const jib_pose *pose = &shot->pose;
    jib_vec3 offset = vec_sub(pose->position, pose->pivot), direction = vec_unit(offset);
    if (shot->weights.arm == 0)
        return pose->position;
    double radius = shot->tuning.collision.probe_radius;
    jib_hit hit = jib_probe_fitted(probe, pose->pivot, direction, vec_length(offset), &radius);
    return hit.hit ? vec_along(pose->pivot, direction, hit.distance) : pose->position;
}

/* Known only once the incoming mode has given its first pose. */
static bool is_out_of_reach(Director *director, const Shot *incoming) {
    const Tuning *tuning = &incoming->tuning;
    if (tuning->blend.cut_distance == 0 && !tuning->blend.cut_if_blocked)
        return false;
    Probe probe = probe_for(director, incoming);
    jib_vec3 from = director->output.pose.position, way = vec_sub(eye_of(incoming, &probe), from);
    if (tuning->blend.cut_distance > 0 && vec_length(way) > tuning->blend.cut_distance)
        return true;
    return tuning->blend.cut_if_blocked &&
           jib_probe(&probe, from, vec_unit(way), vec_length(way), MIN_ROOM).hit;
}

static const Shot *blend_or_cut(Director *director) {
    Blend *blend = &director->blend;
    const Shot *shot = jib_blend_run(blend);
    if (!director->may_cut || !is_out_of_reach(director, &jib_blend_incoming(blend)->shot))
        return shot;
    jib_blend_finish(director->runtime, blend);
    jib_director_end_blend(director);
    director->cut = true;
    return &blend->sources[0].shot;
}

/* A glide to another room moves only the live rig's shots. Unless they are all that is blended, it
 * starts from the incoming one, for the others keep their share of the view. */
static jib_vec3 glide_start(Blend *blend, const Shot *blended) {
    const Source *incoming = jib_blend_incoming(blend);
    for (int i = 0; i < blend->count; i++)
        if (!blend->sources[i].mode || blend->sources[i].mode->rig != incoming->mode->rig)
            return incoming->shot.pose.position;
    return blended->pose.position;
}

void jib_director_run(Director *director, const EventQueue *events) {
    for (const Event *event = events->first; event; event = event->next)
        if (!event->director || event->director == director->id)
            deliver(director, event);
    for (size_t i = 0; i < director->ruled.count; i++)
        run_rules(director->ruled.items[i]);
    if (director->blend.count == 0)
        return;

    const Shot *shot = blend_or_cut(director);
    const Mode *live = jib_blend_incoming(&director->blend)->mode;
    director->previous = shot->pose;
    director->has_previous = true;
    director->output = run_layers(director, shot, live);
    if (live)
        live->rig->rooms.last_center = glide_start(&director->blend, shot);
    if (live && director->runtime->drawings) {
        jib_rooms_draw(live->rig);
        jib_box_draw(live->rig, director->output.pose.position);
    }
}
