/* Shake: six channels of noise, three that move the eye and three that turn it. */
#include "impulse.h"
#include "noise.h"

#define SEED_FADE_TIME 0.25 /* seconds */

double jib_ambient_shake(const Target *target, const Tuning *tuning) {
    double rpm = target->rpm ? clamp(target->rpm->value, 0, 1) : 0;
    double speed = least(vec_length(target->now.velocity) / tuning->shake.full_speed, 1);
    double wash = 0;
    if (target->ground_height)
        wash = clamp(1 - target->ground_height->value / tuning->shake.ground_wash_height, 0, 1);
    return tuning->shake.idle_amplitude + tuning->shake.rpm_amplitude * rpm +
           tuning->shake.speed_amplitude * speed +
           tuning->shake.ground_wash_amplitude * wash * (target->rpm ? rpm : 1);
}

static void advance(Shake *shake, const LayerFrame *frame, const TargetNews *news) {
    const Tuning *tuning = frame->tuning;
    shake->phase += tuning->shake.frequency * frame->dt;
    shake->trauma = greatest(shake->trauma - tuning->shake.trauma_decay * frame->dt, 0);

    if (news->respawned || news->teleported || shake->crash < 1e-6)
        shake->crash = 0;
    else
        shake->crash *= exp(-tuning->shake.crash_decay * frame->dt);
    if (news->crash > 0)
        shake->crash = least(shake->crash + news->crash * tuning->shake.crash_scale,
                             tuning->shake.max_crash_amplitude);

    if (shake->seeded && shake->seed != tuning->shake.seed) {
        shake->old_seed = shake->seed;
        shake->old_share = 1;
    }
    shake->old_share = greatest(shake->old_share - frame->dt / SEED_FADE_TIME, 0);
    shake->seed = tuning->shake.seed;
    shake->seeded = true;
}

static double channel(const Shake *shake, unsigned index) {
    double noise = jib_noise(shake->phase, (uint64_t)shake->seed * 8 + index);
    if (shake->old_share == 0)
        return noise;
    return lerp(noise, jib_noise(shake->phase, (uint64_t)shake->old_seed * 8 + index),
                smoothstep(shake->old_share));
}

static jib_vec3 channels(const Shake *shake, unsigned first, double amplitude) {
    if (amplitude == 0)
        return vec(0, 0, 0);
    return vec_scale(
        vec(channel(shake, first), channel(shake, first + 1), channel(shake, first + 2)),
        amplitude);
}

/* Turning a pitched camera about its own axes tilts its horizon a little. */
static jib_quat with_roll_of(jib_quat rotation, jib_quat model) {
    Angles angles = jib_angles_of_quat(rotation);
    angles.roll = jib_angles_of_quat(model).roll;
    return fabs(angles.pitch) < 85 ? jib_quat_of_angles(angles) : rotation;
}

void jib_shake_apply(Shake *shake, const LayerFrame *frame, const TargetNews *news, double reach,
                     jib_pose *pose) {
    const Tuning *tuning = frame->tuning;
    const LayerWeights *weights = &frame->shot->weights;
    advance(shake, frame, news);
    Jolt jolt = jib_impulses_advance(shake, frame, pose);
    double amplitude = frame->shot->drive.ambient + shake->crash + jolt.noise +
                       shake->trauma * shake->trauma * tuning->shake.trauma_amplitude;
    double comfort = frame->player->comfort.shake;
    if (comfort == 0 || (amplitude == 0 && vec_is_zero(jolt.push)))
        return;
    jib_vec3 push = quat_unrotate(pose->rotation, jolt.push);

    if (weights->shake_position > 0) {
        jib_vec3 offset = vec_add(channels(shake, 0, amplitude), push);
        offset.z = is_orthographic(pose) ? 0 : offset.z;
        offset = vec_scale(offset, comfort * weights->shake_position);
        offset = vec_lerp(offset, vec_limit(offset, reach), weights->arm);
        pose->position = vec_add(pose->position, quat_rotate(pose->rotation, offset));
    }
    /* A push backwards or upwards also lifts the view, so that a cockpit shows it too. */
    double degrees = tuning->shake.rotation * comfort * weights->shake_rotation;
    if (degrees > 0) {
        jib_vec3 turn = vec_add(channels(shake, 3, amplitude), vec(push.y + push.z, -push.x, 0));
        turn.z *= frame->player->comfort.roll;
        jib_quat shaken = quat_mul(pose->rotation, jib_quat_of_turn(vec_scale(turn, degrees)));
        pose->rotation =
            frame->player->comfort.roll > 0 ? shaken : with_roll_of(shaken, pose->rotation);
    }
}
