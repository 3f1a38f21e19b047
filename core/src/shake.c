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
    if (news->respawned || news->teleported)
        shake->crash = shake->trauma = 0;
    shake->crash =
        shake->crash < 1e-6 ? 0 : shake->crash * exp(-tuning->shake.crash_decay * frame->dt);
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

static void turn_by(jib_pose *pose, jib_vec3 turn, double roll_share) {
    jib_quat steady = pose->rotation;
    turn.z *= roll_share;
    pose->rotation = quat_mul(steady, jib_quat_of_turn(turn));
    /* Turning a pitched camera about its own axes tilts its horizon a little. */
    if (roll_share == 0)
        jib_match_roll(pose, steady);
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
    const Wobble *wobble = &frame->shot->drive.wobble;
    bool wobbles = !vec_is_zero(wobble->position) || !vec_is_zero(wobble->rotation);
    if (comfort == 0 || (amplitude == 0 && vec_is_zero(jolt.push) && !wobbles))
        return;
    jib_vec3 push = quat_unrotate(pose->rotation, jolt.push);

    if (weights->shake_position > 0) {
        jib_vec3 offset = vec_add(vec_add(channels(shake, 0, amplitude), push), wobble->position);
        offset.z = is_orthographic(pose) ? 0 : offset.z;
        offset = vec_scale(offset, comfort * weights->shake_position);
        offset = vec_lerp(offset, vec_limit(offset, reach), weights->arm);
        pose->position = vec_add(pose->position, quat_rotate(pose->rotation, offset));
    }
    if (weights->shake_rotation > 0) {
        /* A push backwards or upwards also lifts the view, so that a cockpit shows it too. */
        jib_vec3 metres = vec_add(channels(shake, 3, amplitude), vec(push.y + push.z, -push.x, 0));
        jib_vec3 turn = vec_along(wobble->rotation, metres, tuning->shake.rotation);
        turn_by(pose, vec_scale(turn, comfort * weights->shake_rotation),
                frame->player->comfort.roll);
    }
}
