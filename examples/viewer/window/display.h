/* The SDL window and its OpenGL context. */
#ifndef DISPLAY_H
#define DISPLAY_H

#include "failure.h"

#include <SDL.h>

typedef struct Display {
    SDL_Window *window;
    SDL_GLContext context;
    bool headless;                          /* there is no screen, and SDL draws into memory */
    float width, height;                    /* in points, as of display_begin */
    float density;                          /* pixels for each point */
    bool always_smooth;                     /* a GPU can afford anti-aliasing on every frame */
    unsigned framebuffer, renderbuffers[2]; /* the anti-aliased picture */
    int buffer_width, buffer_height;
    bool smooth; /* this frame is drawn there */
} Display;

/* A `width` of 0 chooses a size that suits the screen. */
bool display_open(Display *display, int width, int height, Failure *failure);

/* A zeroed display is allowed. */
void display_close(Display *display);

/* Reads the window's size. */
void display_measure(Display *display);

/* Bracket the 3D drawing. `smooth` asks for anti-aliasing even from software GL. */
void display_begin(Display *display, bool smooth);
void display_end(Display *display);

/* Saves what has been drawn and not yet shown. */
bool display_save(const Display *display, const char *path, Failure *failure);

#endif
