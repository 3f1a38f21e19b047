/* The aim coupler: a yaw and a clamped pitch that ride on a carrier. Yaw that the host has taken
 * for the carrier stays in the aim until the carrier is seen to turn. */
#ifndef JIB_AIM_H
#define JIB_AIM_H

#include "tuning.h"

typedef struct Aim {
    double yaw, pitch;            /* relative to the carrier */
    double owed_right, owed_left; /* taken by the host, and not yet seen in the carrier */
    jib_quat carrier;             /* as last seen */
} Aim;

void jib_aim_set(Aim *aim, const Tuning *tuning, double yaw, double pitch);
void jib_aim_update(Aim *aim, const Tuning *tuning, const jib_input *input, jib_quat carrier);
jib_quat jib_aim_rotation(const Aim *aim, jib_quat carrier);

#endif
