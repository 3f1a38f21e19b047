/* Impulses: shakes with a place, a beginning and an end. */
#ifndef JIB_IMPULSE_H
#define JIB_IMPULSE_H

#include "layers.h"

/* What the impulses add up to in one frame. */
typedef struct Jolt {
    double noise;  /* metres of amplitude */
    jib_vec3 push; /* metres, in the world */
} Jolt;

/* Gives a checked impulse to `director`, or to all if that is null. */
void jib_impulse_send(jib_runtime *runtime, Director *director, jib_impulse impulse);

/* From the record that scripts and takes describe one with. */
jib_status jib_impulse_read(jib_runtime *runtime, const jib_value *record, jib_impulse *out);

/* Ages the impulses and the trauma, adds trauma that has arrived to the level, and sums the rest.
 */
Jolt jib_impulses_advance(Shake *shake, const LayerFrame *frame, const jib_pose *pose);

#endif
