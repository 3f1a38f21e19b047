/* The workbench's panels, as the C side sees them. They are the only C++, for Dear ImGui's sake. */
#ifndef PANELS_H
#define PANELS_H

#include "viewer.h"

void panels_open(const Display *display);

/* Allowed if they were never opened. */
void panels_close(void);

void panels_feed(const SDL_Event *event);

/* Whether a text is being typed, and whether the pointer is on a panel. */
bool panels_want_keys(void);
bool panels_want_mouse(void);

/* Carries out what was clicked in the last picture. It waits until now because it may replace the
 * runtime that the panels were reading. */
void panels_act(Viewer *viewer);

void panels_build(Viewer *viewer);
void panels_draw(void);

#endif
