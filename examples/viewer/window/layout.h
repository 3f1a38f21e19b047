/* Where the views and panels lie in the window. What is hidden has no width. */
#ifndef LAYOUT_H
#define LAYOUT_H

#include "renderer.h"

typedef enum OutsideSize {
    OUTSIDE_SMALL,
    OUTSIDE_LARGE,
    OUTSIDE_HIDDEN,
    OUTSIDE_SIZES
} OutsideSize;

typedef struct Layout {
    bool bare; /* only the game */
    OutsideSize outside_size;
    Rect games[SCENE_MAX_PLAYERS];
    Rect pictures[SCENE_MAX_PLAYERS]; /* the part of each that has the camera's aspect */
    Rect outside, side, timeline;
} Layout;

void layout_arrange(Layout *layout, float width, float height, size_t view_count);

/* The largest rectangle of that aspect in the middle of `area`. */
Rect rect_fit(Rect area, float aspect);

bool rect_has(Rect area, float x, float y);

#endif
