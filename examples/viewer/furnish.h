/* What --scene and --level put on a stage. */
#ifndef FURNISH_H
#define FURNISH_H

#include "scenes.h"
#include "stage.h"

/* One frame of one player's input, for the view of `controls.director`. */
typedef struct Hands {
    Controls controls;
    jib_input camera;
} Hands;

/* Builds the level and the scene that `options` name, and gives the options the scene's rig files
 * if they have none. Without --scene, `*scene` only shows a take; `scene` may then be null.
 * Free both, even after a failure. */
bool furnish(Options *options, Level *level, Scene **scene, Failure *failure);

/* Seconds for each frame of a scene that is not played by the clock: one tick, or as --hz says. */
double scene_frame_length(const Options *options);

/* Advances an attached scene, the stage and the frame's `time` by the frame's `dt`. `hands` has
 * SCENE_MAX_PLAYERS items, or is null when nobody plays. */
bool play_scene(Scene *scene, const Hands *hands, Stage *stage, Frame *frame, Failure *failure);

#endif
