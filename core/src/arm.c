/* The spring arm: a sphere cast from the pivot to the eye. It snaps in and glides out. */
#include "damping.h"
#include "drawing.h"
#include "layers.h"

/* The line from the pivot to where the shot wants the eye. */
typedef struct Line {
    jib_vec3 pivot, direction;
    double length;
} Line;

/* How far along the line a sphere gets. One that had to shrink to fit at the pivot stops short of
 * its hit, so that the eye keeps the room that was asked for. */
static double travel(const LayerFrame *frame, Line line, double radius, jib_hit *hit) {
    double fitted = radius;
    *hit = jib_probe_fitted(&frame->probe, line.pivot, line.direction, line.length, &fitted);
    if (!hit->hit)
        return line.length;
    double facing = greatest(-vec_dot(hit->normal, line.direction), 0.5);
    return greatest(hit->distance - (radius - fitted) / facing, 0);
}

/* Inside the standoff the probe's radius is a luxury: only the near plane needs room. */
static double free_length(const LayerFrame *frame, const jib_pose *pose, Line line, jib_hit *hit) {
    double probe_radius = frame->tuning->collision.probe_radius;
    double length = travel(frame, line, probe_radius, hit);
    line.length = least(line.length, frame->tuning->collision.min_distance);
    if (length >= line.length)
        return length;
    jib_hit wall;
    double lens_radius = least(jib_lens_radius(pose, frame->aspect), probe_radius);
    return greatest(length, travel(frame, line, lens_radius, &wall));
}

static void draw(const LayerFrame *frame, Line line, const jib_hit *hit, jib_vec3 eye) {
    double radius = frame->tuning->collision.probe_radius;
    jib_draw(frame->director, "arm", (jib_drawing){.a = line.pivot, .b = eye, .color = COLOR_ARM});
    jib_draw(
        frame->director, "probe",
        (jib_drawing){.kind = JIB_DRAW_SPHERE, .a = eye, .number = radius, .color = COLOR_PROBE});
    if (!hit->hit)
        return;
    jib_vec3 point =
        vec_along(vec_along(line.pivot, line.direction, hit->distance), hit->normal, -radius);
    jib_draw(frame->director, "hit",
             (jib_drawing){.kind = JIB_DRAW_POINT, .a = point, .color = COLOR_HIT});
}

static void move_towards(Arm *arm, const LayerFrame *frame, double goal) {
    const Tuning *tuning = frame->tuning;
    if (goal > arm->length)
        arm->length = lerp(arm->length, goal, approach(tuning->collision.extend_rate, frame->dt));
    else if (goal < arm->length && !tuning->collision.pull_in_immediate)
        arm->length = lerp(arm->length, goal, approach(tuning->collision.pull_in_rate, frame->dt));
    else
        arm->length = goal;
    if (fabs(arm->length - goal) < 1e-6)
        arm->length = goal;
}

void jib_arm_apply(Arm *arm, const LayerFrame *frame, jib_pose *pose) {
    jib_vec3 offset = vec_sub(pose->position, pose->pivot);
    Line line = {pose->pivot, vec_unit(offset), vec_length(offset)};
    jib_hit hit;
    double goal = free_length(frame, pose, line, &hit);

    /* Only what geometry took from the arm glides back. The mode's own changes pass at once. */
    if (!arm->started)
        arm->length = goal;
    else if (arm->length >= arm->wanted)
        arm->length = line.length;
    else
        arm->length = least(arm->length + greatest(line.length - arm->wanted, 0), line.length);
    move_towards(arm, frame, goal);
    arm->started = true;
    arm->wanted = line.length;
    arm->lenient = arm->length > goal;
    arm->occluder = arm->lenient ? hit.object : 0;

    double length = lerp(line.length, arm->length, frame->shot->weights.arm);
    arm->clearance = greatest(length - frame->tuning->collision.min_distance, 0);
    if (length < line.length)
        pose->position = vec_along(line.pivot, line.direction, length);
    if (frame->probe.runtime->drawings)
        draw(frame, line, &hit, pose->position);
}
