/* Flat drawing over the views, in window points, while panels are built. Colours are 0xRRGGBB. */
#ifndef CANVAS_H
#define CANVAS_H

#include "renderer.h"

/* What the overlays and the plots agree on. */
enum {
    COLOR_PATH = 0xFFC24B,
    COLOR_BEFORE = 0x9AA7BD,
    COLOR_CLIP = 0xFF4F5E,
    COLOR_HIDDEN = 0xC58CFF,
    COLOR_FRUSTUM = 0xFFFFFF
};

/* Bracket the drawing over one view, which is clipped to it. */
void canvas_begin(Rect area);
void canvas_end(void);

/* Darkens the view, so that lines show against the brightest scenery. */
void canvas_dim(float opacity);

void canvas_line(vec2s from, vec2s to, uint32_t color, float opacity, float width);

/* A `width` of 0 fills it. */
void canvas_circle(vec2s center, float radius, uint32_t color, float width);

void canvas_triangle(vec2s a, vec2s b, vec2s c, uint32_t color, float opacity);

#endif
