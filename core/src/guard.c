/* The guard keeps the promises that the layers before it may have bent: in 3D that the near plane
 * touches nothing, in 2D that the view is inside its room and on whole pixels. */
#include "layers.h"
#include "rig.h"

/* A lens that needs more room than this, or the probe, has its near plane lowered first. */
#define ROOM_FOR_ANY_LENS 0.25

double jib_lens_radius(const jib_pose *pose, double aspect) {
    const double margin = 1.01; /* for rounding, and for the host's casts */
    double slope = half_height(pose);
    return margin * pose->near_plane * sqrt(1 + slope * slope * (1 + aspect * aspect));
}

static jib_hit hit_between(const LayerFrame *frame, jib_vec3 from, jib_vec3 to, double radius) {
    jib_vec3 offset = vec_sub(to, from);
    return jib_probe(&frame->probe, from, vec_unit(offset), vec_length(offset), radius);
}

/* Brings the eye to where `from` sees it. Returns the room that it then surely has. */
static double sweep_to_eye(const LayerFrame *frame, jib_vec3 from, jib_pose *pose, double radius) {
    jib_vec3 offset = vec_sub(pose->position, from), direction = vec_unit(offset);
    jib_hit hit = jib_probe_fitted(&frame->probe, from, direction, vec_length(offset), &radius);
    if (hit.hit)
        pose->position = vec_along(from, direction, hit.distance);
    return radius;
}

jib_hit jib_guard_3d(Guard *guard, Arm *arm, const LayerFrame *frame, jib_pose *pose) {
    double needed = jib_lens_radius(pose, frame->aspect);
    double room = least(needed, greatest(frame->tuning->collision.probe_radius, ROOM_FOR_ANY_LENS));

    /* The last eye may just touch a wall, and rounding must not call that a hit. The lens's own
     * margin covers the difference. */
    double slim = 0.995 * room;

    /* A lenient arm may leave the eye behind something, if it got there through open air. */
    if (!arm->lenient) {
        room = sweep_to_eye(frame, pose->pivot, pose, room);
    } else if (!guard->started || hit_between(frame, guard->last_eye, pose->position, slim).hit) {
        jib_vec3 wanted = pose->position;
        room = sweep_to_eye(frame, arm->opening, pose, room);
        if (!vec_equal(wanted, pose->position))
            arm->length = least(arm->length, vec_distance(pose->position, pose->pivot));
    }
    if (room < needed) {
        double at_eye = needed;
        jib_probe_fitted(&frame->probe, pose->position, AXIS_UP, 0, &at_eye);
        pose->near_plane *= greatest(room, at_eye) / needed;
    }
    guard->started = true;
    guard->last_eye = pose->position;
    return arm->lenient ? hit_between(frame, pose->position, pose->pivot, MIN_ROOM) : (jib_hit){0};
}

/* Rounding the view and a sprite apart makes the sprite flicker while the two move together. So
 * a view that rides along is rounded relative to its target, and any other by itself. */
static double snap_axis(double place, double last_place, double target, double last_target,
                        Snap *snap) {
    const double tie_break = 1e-6; /* keeps noise from deciding a lag of exactly half a pixel */
    double move = place - last_place, slipped = fabs(move - (target - last_target));
    if (fabs(fabs(move) - slipped) > tie_break)
        snap->rides = slipped < fabs(move);
    double pixel = snap->rides ? floor(target + 0.5) + floor(place - target + 0.5 + tie_break)
                               : floor(place + 0.5 + tie_break);

    /* While the lag changes, the two roundings can add up to a step against the view's motion. */
    double last_pixel = floor(last_place + snap->rounding + 0.5);
    if ((pixel - last_pixel) * move <= 0)
        pixel = last_pixel;
    snap->rounding = pixel - place;
    return pixel;
}

static void snap_to_pixels(Guard *guard, const LayerFrame *frame, jib_pose *pose) {
    double pixels = frame->tuning->lens.pixels_per_unit;
    jib_vec3 eye = vec_scale(pose->position, pixels);
    jib_vec3 target = vec_scale(frame->shot->target_position, pixels);
    jib_vec3 last_eye = guard->started ? vec_scale(guard->last_eye, pixels) : eye;
    jib_vec3 last_target = guard->started ? vec_scale(guard->last_target, pixels) : target;
    guard->started = true;
    guard->last_eye = pose->position;
    guard->last_target = frame->shot->target_position;
    pose->position.x =
        snap_axis(eye.x, last_eye.x, target.x, last_target.x, &guard->snaps[0]) / pixels;
    pose->position.y =
        snap_axis(eye.y, last_eye.y, target.y, last_target.y, &guard->snaps[1]) / pixels;
}

/* The nearest whole pixel to `inside` that is no farther out than it. */
static double snap_inwards(double place, double inside, double pixels) {
    const double slack = 1e-6;
    if (fabs(inside - place) * pixels < slack)
        return place;
    return (inside > place ? ceil(inside * pixels - slack) : floor(inside * pixels + slack)) /
           pixels;
}

void jib_guard_2d(Guard *guard, const Rig *rig, const LayerFrame *frame, jib_pose *pose) {
    bool confines = rig && frame->tuning->bounds.confine_shake;
    double pixels = frame->tuning->lens.pixels_per_unit;
    if (confines)
        pose->position = jib_rooms_confine(rig, pose, frame->aspect, frame->shot->pose.position);
    if (pixels == 0)
        return;
    snap_to_pixels(guard, frame, pose);
    if (confines) {
        jib_vec3 inside = jib_rooms_confine(rig, pose, frame->aspect, frame->shot->pose.position);
        pose->position.x = snap_inwards(pose->position.x, inside.x, pixels);
        pose->position.y = snap_inwards(pose->position.y, inside.y, pixels);
    }
}
