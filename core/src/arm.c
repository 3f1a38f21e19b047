/* The spring arm: a sphere cast from the pivot to the eye. It snaps in and glides out. */
#include "damping.h"
#include "drawing.h"
#include "feelers.h"

static Line line_of(const jib_pose *pose) {
    jib_vec3 offset = vec_sub(pose->position, pose->pivot);
    return (Line){pose->pivot, vec_unit(offset), vec_length(offset)};
}

/* The whole camera turns about the pivot, so the pivot keeps its place on screen. */
static Line slide(Arm *arm, const LayerFrame *frame, Line line, jib_pose *pose) {
    bool slides = frame->tuning->collision.slide_angle > 0 && line.length > 0;
    arm->swing = slides ? jib_slide(&arm->course, frame, line, arm->swing) : 0;
    double degrees = arm->swing * frame->shot->weights.arm;
    if (degrees == 0)
        return line;
    line = jib_line_swung(line, degrees);
    pose->position = line_at(line, line.length);
    pose->rotation = quat_mul(jib_quat_of_angles((Angles){degrees}), pose->rotation);
    return line;
}

/* Only what geometry took from the arm glides back. The mode's own changes pass at once. */
static double follow_mode(double length, double last_wanted, double wanted) {
    return length >= last_wanted ? wanted
                                 : least(length + greatest(wanted - last_wanted, 0), wanted);
}

/* Inside the standoff the probe's radius is a luxury: only the near plane needs room. */
static Reach free_reach(const LayerFrame *frame, const jib_pose *pose, Line line, double eye) {
    double probe_radius = frame->tuning->collision.probe_radius;
    Reach reach = jib_reach(frame, line, probe_radius, eye);
    line.length = least(line.length, frame->tuning->collision.min_distance);
    if (reach.length < line.length) {
        double lens_radius = least(jib_lens_radius(pose, frame->aspect), probe_radius);
        reach.length = greatest(reach.length, jib_reach(frame, line, lens_radius, eye).length);
    }
    return reach;
}

static double ease(double length, double goal, double rate, double dt) {
    length = lerp(length, goal, approach(rate, dt));
    return fabs(length - goal) < 1e-6 ? goal : length;
}

/* Where the feelers would have the arm. Smoothed here and again by the arm, it starts gently. */
static double anticipate(Arm *arm, const LayerFrame *frame, Line line) {
    const Tuning *tuning = frame->tuning;
    if (tuning->collision.feeler_time == 0 || !arm->started)
        return line.length;
    double goal = greatest(jib_feel_ahead(&arm->course, frame, line),
                           least(tuning->collision.min_distance, line.length));
    return ease(follow_mode(arm->felt, arm->wanted, line.length), goal,
                tuning->collision.pull_in_rate, frame->dt);
}

/* Something that only hides the pivot gets a moment to go away. What nears the eye gets none. */
static bool waits(Arm *arm, const LayerFrame *frame, Line line, double free) {
    const Tuning *tuning = frame->tuning;
    arm->hidden_for = free < arm->length ? arm->hidden_for + frame->dt : 0;
    if (free >= arm->length || arm->hidden_for >= tuning->collision.ignore_time - 1e-9)
        return false;
    jib_vec3 eye = line_at(line, arm->length);
    if (jib_probe(&frame->probe, eye, line.direction, 0, tuning->collision.probe_radius).hit)
        arm->hidden_for = tuning->collision.ignore_time;
    return arm->hidden_for < tuning->collision.ignore_time;
}

static void move(Arm *arm, const LayerFrame *frame, double goal, double free) {
    const Tuning *tuning = frame->tuning;
    double rate =
        goal > arm->length ? tuning->collision.extend_rate : tuning->collision.pull_in_rate;
    arm->length = ease(arm->length, goal, rate, frame->dt);
    if (tuning->collision.pull_in_immediate)
        arm->length = least(arm->length, free);
}

static void draw(const LayerFrame *frame, Line line, const jib_hit *hit, jib_vec3 eye) {
    double radius = frame->tuning->collision.probe_radius;
    jib_draw(frame->director, "arm", (jib_drawing){.a = line.pivot, .b = eye, .color = COLOR_ARM});
    jib_draw(
        frame->director, "probe",
        (jib_drawing){.kind = JIB_DRAW_SPHERE, .a = eye, .number = radius, .color = COLOR_PROBE});
    if (!hit->hit)
        return;
    jib_vec3 point = vec_along(line_at(line, hit->distance), hit->normal, -radius);
    jib_draw(frame->director, "hit",
             (jib_drawing){.kind = JIB_DRAW_POINT, .a = point, .color = COLOR_HIT});
}

void jib_arm_apply(Arm *arm, const LayerFrame *frame, jib_pose *pose) {
    const Tuning *tuning = frame->tuning;
    Line wanted = line_of(pose), line = slide(arm, frame, wanted, pose);
    if (tuning->collision.feeler_time > 0 || tuning->collision.slide_angle > 0)
        jib_course_follow(&arm->course, wanted, frame->dt);
    else
        arm->course.started = false;
    arm->felt = anticipate(arm, frame, wanted);

    arm->length = follow_mode(arm->length, arm->wanted, line.length);
    Reach reach = free_reach(frame, pose, line, arm->length);
    double goal = least(arm->felt, reach.length);
    if (!arm->started)
        arm->length = goal;
    else if (!waits(arm, frame, line, reach.length))
        move(arm, frame, goal, reach.length);
    arm->started = true;
    arm->wanted = line.length;
    arm->lenient = reach.passed || arm->length > reach.length;
    arm->opening = line_at(line, reach.opens <= arm->length ? reach.opens : 0);

    double length = lerp(line.length, arm->length, frame->shot->weights.arm);
    arm->clearance = greatest(length - tuning->collision.min_distance, 0);
    if (length < line.length)
        pose->position = line_at(line, length);
    if (frame->probe.runtime->drawings)
        draw(frame, line, &reach.hit, pose->position);
}
