/* The outside view: a second camera that watches the first. */
#ifndef OUTSIDE_H
#define OUTSIDE_H

#include "renderer.h"
#include "session.h"

typedef struct Outside {
    float yaw, pitch, zoom; /* the user's changes: degrees, and steps in */
    float heading;          /* radians; trails the game camera's */
    bool settled;
    Shot shot;
} Outside;

/* Whether it is a 2D game's view: orthographic, along -Z. */
bool is_side_on(const jib_view *view);

/* What a director sees, drawn in `area`. */
Shot shot_of(const jib_view *view, Rect area);

/* Frames the first view's camera and its target. */
void outside_follow(Outside *outside, const Session *session, Rect area, double real_dt);

#endif
