/* Plays a take on a fresh stage, a row at a time. To go back, open another stage and start again.
 *
 *     Playback playback = {.stage = &stage, .take = take};
 *     while (playback.row < take_row_count(take) && playback_step(&playback, &frame, &failure))
 */
#ifndef PLAYBACK_H
#define PLAYBACK_H

#include "stage.h"
#include "take.h"

typedef struct Playback {
    Stage *stage;
    const Take *take;
    size_t row;                      /* the next to play */
    jib_target targets[MAX_TARGETS]; /* by their columns; 0 for one that has not appeared */
    Failure skipped;                 /* the first command for a rig that is not loaded; or "" */
} Playback;

/* Feeds the next row to the stage and updates it. */
bool playback_step(Playback *playback, Frame *frame, Failure *failure);

#endif
