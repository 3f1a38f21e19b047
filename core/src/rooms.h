/* The rooms of a 2D rig: which one its target is in, and keeping the view's edges inside it. */
#ifndef JIB_ROOMS_H
#define JIB_ROOMS_H

#include "detour.h"
#include "pose.h"

typedef struct Rooms {
    int current; /* from 1, rectangles before polygons; 0 when there are none */
    Box bounds;
    uint32_t version;    /* of the settings that it was chosen under */
    double moving_left;  /* seconds for which the room still counts as moving */
    double glide_left;   /* seconds */
    jib_vec3 glide_from; /* where the view was when the room changed */
    jib_vec3 last_center;
} Rooms;

/* Chooses the room for this frame, at once if `fresh`. True if the view should cut to it. */
bool jib_rooms_update(Rig *rig, double dt, bool fresh);

/* The current room's outline. It has no points unless the room is a polygon. */
Polygon jib_rooms_polygon(const Rig *rig);

/* The nearest centre at which a view of this size and rotation is inside the current room.
 * A polygon prefers to overhang rather than lose `subject`. */
jib_vec3 jib_rooms_confine(const Rig *rig, const jib_pose *pose, double aspect, jib_vec3 subject);

/* Confines a mode's pose, gliding over from the last room. */
void jib_rooms_apply(const Rig *rig, Detour *detour, jib_pose *pose, double aspect);

void jib_rooms_draw(const Rig *rig);

#endif
