/* Completing, mixing and projecting poses, and steadying them at the poles. */
#include "pose.h"

jib_pose jib_look_at(jib_vec3 eye, jib_vec3 point, double fov) {
    return (jib_pose){.position = eye,
                      .rotation = jib_upright(vec_sub(point, eye)),
                      .fov = fov,
                      .look_at = point,
                      .has_look_at = true,
                      .upright = true};
}

bool jib_pose_complete(jib_pose *pose, const Tuning *tuning) {
    if (!vec_is_usable(pose->position) || !quat_is_usable(pose->rotation) ||
        !is_usable(pose->fov) || !is_usable(pose->ortho_size) || !is_usable(pose->near_plane) ||
        !is_usable(pose->far_plane) || (pose->has_look_at && !vec_is_usable(pose->look_at)) ||
        (pose->has_pivot && !vec_is_usable(pose->pivot)))
        return false;
    pose->rotation = quat_unit(pose->rotation);
    pose->fov = pose->fov == 0 ? tuning->lens.fov : clamp(pose->fov, MIN_FOV, MAX_FOV);
    pose->ortho_size = is_orthographic(pose) ? greatest(pose->ortho_size, 1e-6) : 0;
    pose->near_plane = pose->near_plane > 0 ? greatest(pose->near_plane, 1e-6) : tuning->lens.near;
    pose->far_plane =
        greatest(pose->far_plane > 0 ? pose->far_plane : tuning->lens.far, 2 * pose->near_plane);
    return true;
}

void jib_pose_cap_fov(jib_pose *pose, const Tuning *tuning, double aspect) {
    if (tuning->lens.max_horizontal_fov < 180)
        pose->fov = least(pose->fov, fov_across(tuning->lens.max_horizontal_fov, 1 / aspect));
}

void jib_pose_shift(jib_pose *pose, jib_vec3 delta) {
    pose->position = vec_add(pose->position, delta);
    pose->look_at = vec_add(pose->look_at, delta);
    pose->pivot = vec_add(pose->pivot, delta);
}

jib_pose jib_pose_mix(const jib_pose *from, const jib_pose *to, double t, jib_vec3 *turn) {
    jib_pose pose = t < 0.5 ? *from : *to;
    *turn = jib_turn_between(from->rotation, to->rotation, *turn);
    pose.position = vec_lerp(from->position, to->position, t);
    pose.rotation = jib_turned(from->rotation, vec_scale(*turn, t));
    if (from->has_look_at && to->has_look_at)
        pose.look_at = vec_lerp(from->look_at, to->look_at, t);
    if (from->has_pivot && to->has_pivot)
        pose.pivot = vec_lerp(from->pivot, to->pivot, t);

    t = clamp(t, 0, 1); /* a curve may overshoot, but a lens must stay valid */
    pose.fov = lerp(from->fov, to->fov, t);
    pose.near_plane = lerp(from->near_plane, to->near_plane, t);
    pose.far_plane = lerp(from->far_plane, to->far_plane, t);
    if (is_orthographic(from) && is_orthographic(to))
        pose.ortho_size = lerp(from->ortho_size, to->ortho_size, t);
    return pose;
}

jib_vec3 jib_pose_project(const jib_pose *pose, double aspect, jib_vec3 point) {
    jib_vec3 seen = quat_unrotate(pose->rotation, vec_sub(point, pose->position));
    double height = 2 * half_height(pose);
    if (!is_orthographic(pose))
        height *= greatest(fabs(seen.z), 1e-9);
    return vec(0.5 + seen.x / (height * aspect), 0.5 - seen.y / height, -seen.z);
}

/* Staying upright at a pitch of 85 degrees takes this much twist for each degree that the view
 * swings. Allowing no more leaves every flatter pose exactly as it is. */
#define MAX_TWIST_PER_SWING 11.43
#define POLE_SINE 0.0872    /* of the 5 degrees around the vertical */
#define RIGHTING_SPEED 45.0 /* deg/s, of a twisted camera that has stopped */

static void limit_twist(jib_pose *pose, Steadier *steadier, jib_vec3 direction, double dt) {
    jib_vec3 last_direction = quat_rotate(steadier->last, AXIS_FORWARD);
    jib_quat carried = quat_mul(jib_swing(last_direction, direction), steadier->last);
    jib_vec3 twist = jib_turn_between(carried, pose->rotation, vec(0, 0, 0));

    double off_pole = least(hypot(direction.x, direction.z) / POLE_SINE, 1);
    double swing = vec_distance(last_direction, direction) / RADIANS;
    double allowed = off_pole * (MAX_TWIST_PER_SWING * swing + RIGHTING_SPEED * dt);
    steadier->twisted = vec_length(twist) > allowed;
    if (steadier->twisted)
        pose->rotation = jib_turned(carried, vec_limit(twist, allowed));
}

void jib_pose_steady(jib_pose *pose, Steadier *steadier, double dt) {
    if (pose->upright && pose->has_look_at && steadier->has_last) {
        jib_vec3 sight = vec_sub(pose->look_at, pose->position);
        double square = vec_dot(sight, sight);
        if (square < 1e-12)
            pose->rotation = steadier->last;
        else if (steadier->twisted || square - sight.y * sight.y < square * POLE_SINE * POLE_SINE)
            limit_twist(pose, steadier, vec_unit(sight), dt);
    }
    pose->upright = false;
    steadier->last = pose->rotation;
    steadier->has_last = true;
}
