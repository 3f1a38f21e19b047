/* Taking a shot from a mode, and mixing two. */
#include "shot.h"

#include "box.h"
#include "director.h"

static LayerWeights weights_of(const Mode *mode) {
    uint32_t layers = main_stage(mode)->behaviour.layers;
    if (is_orthographic(&mode->pose))
        layers &= JIB_LAYER_SWAY | JIB_LAYER_SHAKE_POSITION;
    return (LayerWeights){.arm = layers & JIB_LAYER_ARM && mode->rig->tuning.collision.enabled,
                          .bank = !!(layers & JIB_LAYER_BANK),
                          .horizon_lock = !!(layers & JIB_LAYER_HORIZON_LOCK),
                          .sway = !!(layers & JIB_LAYER_SWAY),
                          .head_sway = !!(layers & JIB_LAYER_HEAD_SWAY),
                          .fov_kick = !!(layers & JIB_LAYER_FOV_KICK),
                          .shake_position = !!(layers & JIB_LAYER_SHAKE_POSITION),
                          .shake_rotation = !!(layers & JIB_LAYER_SHAKE_ROTATION)};
}

static Drive drive_of(const Target *target, const Tuning *tuning) {
    if (!target->alive)
        return (Drive){0};
    const jib_target_state *now = &target->now;
    Drive drive = {now->acceleration,
                   vec_dot(now->acceleration, quat_rotate(now->rotation, AXIS_FORWARD))};
    /* The wing's slope, unlike a roll angle, has no jump upside down or at the vertical. */
    if (tuning->feel.bank_roll > 0)
        drive.bank = -asin(clamp(quat_rotate(now->rotation, AXIS_RIGHT).y, -1, 1)) / RADIANS;
    if (tuning->shake.enabled)
        drive.ambient = jib_ambient_shake(target, tuning);
    return drive;
}

void jib_shot_take(Shot *shot, const Mode *mode) {
    Rig *rig = mode->rig;
    shot->pose = mode->pose;
    if (!shot->pose.has_pivot)
        shot->pose.pivot = target_pivot(rig->target);
    shot->pose.has_pivot = true;
    if (is_orthographic(&shot->pose))
        jib_rooms_apply(rig, &shot->detour, &shot->pose, rig->director->aspect);
    else
        jib_box_apply(rig, &shot->pose);
    shot->target_position = rig->target->now.position;
    shot->weights = weights_of(mode);
    shot->drive = drive_of(rig->target, &rig->tuning);
    if (rig->director->tuning.comfort.roll < 1 && shot->weights.horizon_lock == 0)
        shot->drive.tilt = jib_angles_of_quat(shot->pose.rotation).roll;
    if (rig->tuning.shake.profile > 0 || rig->tuning.shake.layers > 0) {
        bool real_clock = main_stage(mode)->behaviour.real_clock;
        shot->drive.wobble =
            jib_profile_wobble(rig, real_clock ? rig->runtime->real_time : rig->runtime->time);
    }
    shot->tuning = rig->tuning;
}

Shot jib_shot_of_pose(const jib_pose *pose, const Tuning *tuning) {
    Shot shot = {*pose, pose->position, .tuning = *tuning};
    shot.pose.pivot = pose->position;
    shot.pose.has_pivot = true;
    return shot;
}

void jib_shot_shift(Shot *shot, jib_vec3 delta) {
    jib_pose_shift(&shot->pose, delta);
    shot->target_position = vec_add(shot->target_position, delta);
}

static void mix_numbers(const void *from, const void *to, double t, void *out, size_t size) {
    for (size_t i = 0; i < size / sizeof(double); i++)
        ((double *)out)[i] = lerp(((const double *)from)[i], ((const double *)to)[i], t);
}

void jib_shot_mix(const Shot *from, const Shot *to, double t, const Shot *incoming, Route *route,
                  Shot *out) {
    out->pose = jib_route_mix(route, &from->pose, &to->pose, t);
    t = clamp(t, 0, 1); /* only the pose may overshoot */
    out->target_position = vec_lerp(from->target_position, to->target_position, t);
    mix_numbers(&from->weights, &to->weights, t, &out->weights, sizeof out->weights);
    mix_numbers(&from->drive, &to->drive, t, &out->drive, sizeof out->drive);
    jib_tuning_mix(&from->tuning, &to->tuning, t, &incoming->tuning, &out->tuning);
}
