/* The takes on which `jib check` tries scripts. */
#ifndef FLIGHT_H
#define FLIGHT_H

#include "take.h"

/* Six seconds of speeding up into a banked, climbing turn. Both flights have a second target,
 * which goes by both "boss" and "enemy". */
Take *flight_smooth(Failure *failure);

/* All that a game may do to a camera: rest, input, crashes, jumps, dives, pauses and hitches. */
Take *flight_rough(Failure *failure);

#endif
