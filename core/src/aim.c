/* The aim coupler's steps, and its two calls for the host. */
#include "aim.h"

#include "recorder.h"
#include "rig.h"

void jib_aim_set(Aim *aim, const Tuning *tuning, double yaw, double pitch) {
    aim->yaw = wrap_degrees(yaw);
    aim->pitch = clamp(pitch, tuning->aim.min_pitch, tuning->aim.max_pitch);
}

/* With ticks, a turn one way may arrive after yaw has been taken the other, so each way has its own
 * account. If they balance at rest, they cancelled out before the carrier could show it. */
static void settle(Aim *aim, jib_quat carrier) {
    jib_quat turn = quat_mul(quat_inverse(aim->carrier), carrier);
    double right = wrap_degrees(-2 * atan2((double)turn.y, turn.w) / RADIANS);
    aim->owed_right -= clamp(right, 0, aim->owed_right);
    aim->owed_left -= clamp(-right, 0, aim->owed_left);
    if (right == 0 && fabs(aim->owed_right - aim->owed_left) < 1e-3)
        aim->owed_right = aim->owed_left = 0;
}

void jib_aim_update(Aim *aim, const Tuning *tuning, const jib_input *input, jib_quat carrier) {
    if (aim->owed_right > 0 || aim->owed_left > 0)
        settle(aim, carrier);
    aim->carrier = carrier;
    double gain = tuning->aim.sensitivity;
    jib_aim_set(aim, tuning, aim->yaw + gain * input->look_x, aim->pitch + gain * input->look_y);
}

jib_quat jib_aim_rotation(const Aim *aim, jib_quat carrier) {
    double yaw = aim->yaw + aim->owed_right - aim->owed_left;
    return quat_mul(carrier, jib_quat_of_angles((Angles){yaw, aim->pitch}));
}

jib_status jib_rig_aim(jib_runtime *runtime, jib_rig id, jib_quat *out) {
    Rig *rig;
    TRY(jib_find_rig(runtime, id, &rig));
    TRY(jib_require(runtime, out, "out"));
    *out =
        jib_rotation_out(&runtime->space, jib_aim_rotation(&rig->aim, rig->target->now.rotation));
    return JIB_OK;
}

jib_status jib_rig_take_yaw(jib_runtime *runtime, jib_rig id, double *degrees) {
    Rig *rig;
    TRY(jib_enter_idle(runtime));
    TRY(jib_find_rig(runtime, id, &rig));
    TRY(jib_require(runtime, degrees, "degrees"));
    Aim *aim = &rig->aim;
    *degrees = aim->yaw;
    if (aim->yaw == 0)
        return JIB_OK;
    jib_recorder_note(runtime, "take_yaw", rig, 0, NULL);
    aim->owed_right += greatest(aim->yaw, 0);
    aim->owed_left += greatest(-aim->yaw, 0);
    aim->yaw = 0;
    return JIB_OK;
}
