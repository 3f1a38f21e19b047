/* Running a mode's chain, standing in when it fails, and fading when it changes. */
#include "mode.h"

#include "director.h"

#define FADE_TIME 0.4 /* seconds */

Call jib_call_of(Rig *rig, Stage *stage, const jib_value *args) {
    static const jib_input no_input = {sizeof no_input};
    jib_runtime *runtime = rig->runtime;
    const Director *director = rig->director;
    bool real = stage->behaviour.real_clock, still = runtime->rehearsing;
    jib_frame frame = {.size = sizeof frame,
                       .runtime = runtime,
                       .rig = rig->id,
                       .time = real ? runtime->real_time : runtime->time,
                       .aspect = director ? director->aspect : rig->tuning.lens.aspect,
                       .input = director ? &director->input : &no_input,
                       .target = &rig->target->now,
                       .params = stage->section ? stage->section->values : NULL};
    if (!still) {
        frame.dt = real ? runtime->real_dt : runtime->dt;
        frame.real_dt = runtime->real_dt;
    }
    return (Call){frame, rig, stage, args};
}

static Call call_at(const Mode *mode, size_t index) {
    Call call = jib_call_of(mode->rig, mode->stages.items[index], index == 0 ? mode->args : NULL);
    call.leaving = mode != mode->rig->mode;
    return call;
}

void jib_stage_start(Call *call) {
    Stage *stage = call->stage;
    if (stage->started)
        return;
    /* A rehearsal's activation is thrown away, so the next frame must do it again. */
    stage->started = !call->frame.runtime->rehearsing;
    stage->steadier = (Steadier){0};
    if (stage->behaviour.activate)
        stage->behaviour.activate(stage->behaviour.self, &call->frame, call->args);
}

void jib_stage_stop(Call *call) {
    Stage *stage = call->stage;
    call->frame.runtime->busy++;
    if (stage->started && stage->behaviour.deactivate)
        stage->behaviour.deactivate(stage->behaviour.self, &call->frame);
    call->frame.runtime->busy--;
    stage->started = false;
}

void jib_stage_tell(Call *call, const char *event, const jib_value *payload) {
    const jib_behaviour *behaviour = &call->stage->behaviour;
    if (!behaviour->on_event)
        return;
    jib_stage_start(call);
    behaviour->on_event(behaviour->self, &call->frame, event, payload);
}

/* On failure `pose` is left as it was. */
static bool run_stage(Call *call, jib_pose *pose) {
    Stage *stage = call->stage;
    jib_pose result = *pose;
    jib_stage_start(call);
    if (!stage->behaviour.update(stage->behaviour.self, &call->frame, &result))
        return false;
    if (!jib_pose_complete(&result, &call->rig->tuning)) {
        if (!stage->complained)
            jib_log(call->frame.runtime, JIB_LOG_ERROR, "'%s' gave a pose that is not finite",
                    stage->section->name);
        stage->complained = true;
        return false;
    }
    jib_pose_steady(&result, &stage->steadier, call->frame.dt);
    *pose = result;
    return true;
}

static bool run_chain(const Mode *mode, jib_pose *pose) {
    *pose = (jib_pose){.rotation = NO_ROTATION};
    for (size_t i = 0; i < mode->stages.count; i++) {
        Call call = call_at(mode, i);
        if (!run_stage(&call, pose) && i == 0)
            return false;
    }
    return true;
}

static jib_vec3 ride(const Mode *mode, jib_quat turn, jib_vec3 point) {
    jib_vec3 offset = vec_sub(point, mode->target_position);
    return vec_add(mode->rig->target->now.position, quat_rotate(turn, offset));
}

/* A pose of the last frame, moved as the target has moved and turned as it has turned. */
static jib_pose carried(const Mode *mode, jib_pose pose) {
    double yaw = jib_heading(mode->rig->target->now.rotation) - jib_heading(mode->target_rotation);
    jib_quat turn = jib_quat_of_angles((Angles){is_orthographic(&pose) ? 0 : yaw});
    pose.position = ride(mode, turn, pose.position);
    pose.look_at = ride(mode, turn, pose.look_at);
    pose.pivot = ride(mode, turn, pose.pivot);
    pose.rotation = quat_mul(turn, pose.rotation);
    return pose;
}

/* For a mode that has failed: its last good pose, or else a plain view from behind. */
static jib_pose stand_in(const Mode *mode) {
    if (mode->posed)
        return carried(mode, mode->pose);
    const jib_target_state *target = &mode->rig->target->now;
    jib_quat heading = jib_quat_of_angles((Angles){jib_heading(target->rotation)});
    jib_vec3 eye = vec_add(target->position, quat_rotate(heading, vec(0, 2, 6)));
    jib_pose pose = jib_look_at(eye, target->position, 0);
    jib_pose_complete(&pose, &mode->rig->tuning);
    return pose;
}

static void start_fade(Mode *mode) {
    mode->fading = mode->pose;
    mode->fading_turn = vec(0, 0, 0);
    mode->fade_left = FADE_TIME;
}

static jib_pose faded(Mode *mode, const jib_pose *pose) {
    mode->fading = carried(mode, mode->fading);
    mode->fade_left -= mode->rig->runtime->real_dt;
    double weight = smoothstep(1 - mode->fade_left / FADE_TIME);
    return jib_pose_mix(&mode->fading, pose, weight, &mode->fading_turn);
}

static void rest_if_target_is_gone(Mode *mode) {
    const Target *target = mode->rig->target;
    mode->saw_target_alive |= target->alive;
    if (target->alive || !mode->saw_target_alive || mode->resting)
        return;
    mode->resting = true;
    if (mode->rig->mode == mode)
        jib_log(mode->rig->runtime, JIB_LOG_WARNING,
                "target '%s' was destroyed, so rig '%s' rests on its last pose", target->name,
                mode->rig->name);
}

void jib_mode_update(Mode *mode) {
    rest_if_target_is_gone(mode);
    jib_pose pose;
    bool works = run_chain(mode, &pose);
    if (mode->resting)
        return;

    if (works && mode->failing)
        start_fade(mode);
    mode->failing = !works;
    if (!works)
        mode->pose = stand_in(mode);
    else
        mode->pose = mode->fade_left > 0 ? faded(mode, &pose) : pose;
    mode->posed = true;
    mode->target_position = mode->rig->target->now.position;
    mode->target_rotation = mode->rig->target->now.rotation;
}

void jib_mode_stop(Mode *mode) {
    for (size_t i = 0; i < mode->stages.count; i++) {
        Call call = call_at(mode, i);
        jib_stage_stop(&call);
    }
    mode->posed = mode->saw_target_alive = mode->resting = mode->failing = false;
    mode->fade_left = 0;
}

void jib_mode_warp(Mode *mode, jib_vec3 delta) {
    for (size_t i = 0; i < mode->stages.count; i++) {
        Call call = call_at(mode, i);
        const jib_behaviour *behaviour = &call.stage->behaviour;
        if (call.stage->started &&
            !(behaviour->warp && behaviour->warp(behaviour->self, &call.frame, delta)))
            jib_stage_stop(&call);
    }
}

void jib_mode_tell(Mode *mode, const char *event, const jib_value *payload) {
    for (size_t i = 0; i < mode->stages.count; i++) {
        Call call = call_at(mode, i);
        jib_stage_tell(&call, event, payload);
    }
}

static bool looks_the_same(const jib_pose *a, const jib_pose *b) {
    const double metres = 1e-5, degrees = 1e-3;
    return vec_distance(a->position, b->position) < metres &&
           fabs(a->ortho_size - b->ortho_size) < metres && fabs(a->fov - b->fov) < degrees &&
           vec_length(jib_turn_between(a->rotation, b->rotation, vec(0, 0, 0))) < degrees;
}

void jib_mode_absorb_change(Mode *mode) {
    if (!mode->posed || !mode->rig->director)
        return;
    jib_runtime *runtime = mode->rig->runtime;
    jib_input *input = &mode->rig->director->input;
    input->look_x = input->look_y = input->zoom = 0; /* the last frame has had these */
    jib_pose pose;
    runtime->busy++;
    runtime->rehearsing = true;
    if (!run_chain(mode, &pose) || !looks_the_same(&pose, &mode->pose))
        start_fade(mode);
    runtime->rehearsing = false;
    runtime->busy--;
}
