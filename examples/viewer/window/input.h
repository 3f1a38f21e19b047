/* Keyboard, mouse and gamepads, turned into the players' hands and the workbench's actions. */
#ifndef INPUT_H
#define INPUT_H

#include "session.h"

#include <SDL.h>

typedef enum Drag { DRAG_NONE, DRAG_GAME, DRAG_OUTSIDE } Drag;

typedef struct Input {
    SDL_GameController *pads[SCENE_MAX_PLAYERS];
    bool held[SDL_NUM_SCANCODES];
    bool tapped[SDL_NUM_SCANCODES]; /* since the last frame, so that the briefest press counts */
    Drag drag;
    bool captured;                   /* the mouse looks around without a button */
    double look_x, look_y, zoom;     /* the mouse's, since the last frame */
    int switches[SCENE_MAX_PLAYERS]; /* presses of the mode button not yet passed on */
    bool switching[SCENE_MAX_PLAYERS];
} Input;

struct Viewer;

/* Handles every waiting event. */
void input_poll(struct Viewer *viewer);

/* Fills SCENE_MAX_PLAYERS `hands` for one frame, using up the mouse's movement. */
void input_take(Input *input, size_t players, Hands *hands);

#endif
