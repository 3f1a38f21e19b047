/* Feel: bank roll, horizon lock, acceleration sway, head sway and FOV kick. Each follows the
 * target's motion smoothly and is limited afterwards, so the frame rate does not show. */
#include "damping.h"
#include "director.h"

static void roll_by(jib_pose *pose, double degrees) {
    if (degrees != 0)
        pose->rotation = quat_mul(pose->rotation, jib_quat_of_angles((Angles){.roll = degrees}));
}

/* Roll means nothing at the vertical, so a lock lets go over the last 15 degrees before it. */
static double grip_at(double pitch) {
    return smoothstep((90 - fabs(pitch)) / 15);
}

void jib_level_horizon(jib_pose *pose) {
    Angles angles = jib_angles_of_quat(pose->rotation);
    roll_by(pose, -angles.roll * grip_at(angles.pitch));
}

void jib_match_roll(jib_pose *pose, jib_quat model) {
    Angles angles = jib_angles_of_quat(pose->rotation), wanted = jib_angles_of_quat(model);
    double grip = least(grip_at(angles.pitch), grip_at(wanted.pitch));
    roll_by(pose, wrap_degrees(wanted.roll - angles.roll) * grip);
}

/* Where the roll wraps from 180 to -180, a part of it would jump. The jump is carried instead, and
 * dies away. */
static double unroll(Feel *feel, const LayerFrame *frame, const jib_pose *pose) {
    const double carry_rate = 3; /* 1/s */
    double weight = frame->shot->weights.horizon_lock;
    /* A blend adds roll of its own, so comfort then takes all but what the modes chose. */
    bool blends = frame->director->blend.count > 1;
    double discomfort = (1 - frame->player->comfort.roll) * (blends ? 1 : weight);
    double lock = 1 - (1 - weight * frame->tuning->feel.horizon_lock) * (1 - discomfort);
    if (lock == 0) {
        feel->last_roll = feel->unroll_carry = 0;
        return 0;
    }
    Angles angles = jib_angles_of_quat(pose->rotation);
    double grip = grip_at(angles.pitch);
    lock *= grip;
    feel->unroll_carry *= exp(-carry_rate * frame->dt);
    if (fabs(angles.roll - feel->last_roll) > 180)
        feel->unroll_carry += wrap_degrees(lock * copysign(360, angles.roll));
    feel->last_roll = angles.roll;
    return feel->unroll_carry - lock * angles.roll + grip * discomfort * frame->shot->drive.tilt;
}

static double bank(Feel *feel, const LayerFrame *frame) {
    const Tuning *tuning = frame->tuning;
    double goal = frame->shot->drive.bank * tuning->feel.bank_roll;
    if (goal != 0 || feel->roll != 0)
        feel->roll = jib_damp(feel->roll, feel->started ? feel->last_bank : goal, goal,
                              tuning->feel.roll_rate, frame->dt);
    feel->last_bank = goal;
    double roll = clamp(feel->roll, -tuning->feel.max_roll, tuning->feel.max_roll);
    return roll * tuning->feel.gain * frame->shot->weights.bank * frame->player->comfort.roll;
}

static jib_vec3 sway(const Feel *feel, double gain, double limit, double weight) {
    return vec_scale(vec_limit(vec_scale(feel->acceleration, -gain), limit), weight);
}

void jib_feel_apply(Feel *feel, const LayerFrame *frame, jib_pose *pose) {
    const Tuning *tuning = frame->tuning;
    const LayerWeights *weights = &frame->shot->weights;
    double roll = unroll(feel, frame, pose);
    roll_by(pose, roll + bank(feel, frame));
    feel->started = true;

    /* An acceleration holds for the whole of its frame. */
    double share = approach(tuning->feel.sway_rate, frame->dt);
    feel->acceleration = vec_lerp(feel->acceleration, frame->shot->drive.acceleration, share);
    feel->surge = lerp(feel->surge, frame->shot->drive.surge, share);

    jib_vec3 body = sway(feel, tuning->feel.sway, tuning->feel.max_sway, weights->sway);
    jib_vec3 head =
        sway(feel, tuning->feel.head_sway, tuning->feel.max_head_sway, weights->head_sway);
    pose->position = vec_along(pose->position, vec_add(body, head),
                               tuning->feel.gain * frame->player->comfort.sway);

    double kick = clamp(feel->surge * tuning->feel.fov_kick, 0, tuning->feel.max_fov_kick);
    kick *= tuning->feel.gain * weights->fov_kick * frame->player->comfort.fov;
    pose->fov = least(pose->fov + kick, MAX_FOV);
}
