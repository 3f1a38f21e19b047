/* A target's life, and what the host sets on it. */
#include "target.h"

#include "noise.h"
#include "recorder.h"
#include "rig.h"

#include <stdio.h>
#include <string.h>

Target *jib_target_new(jib_runtime *runtime, const char *name) {
    Target *target = jib_allocate(runtime, sizeof *target);
    if (!target)
        return NULL;
    (void)snprintf(target->name, sizeof target->name, "%s", name);
    target->holders = 1;
    target->now = (jib_target_state){sizeof target->now, .rotation = NO_ROTATION};
    target->size = vec(1, 1, 1);
    return target;
}

void jib_target_release(jib_runtime *runtime, Target *target) {
    if (!target || --target->holders > 0)
        return;
    jib_list_free(runtime, &target->anchors);
    jib_list_free(runtime, &target->telemetry);
    jib_free(runtime, target);
}

static size_t bucket_of(const char *name) {
    return jib_stir(0, name) % NAME_BUCKETS;
}

Target *jib_target_named(const jib_runtime *runtime, const char *name) {
    Target *target = runtime->targets_by_name[bucket_of(name)];
    while (target && strcmp(target->name, name) != 0)
        target = target->next_in_bucket;
    return target;
}

static void withdraw_name(jib_runtime *runtime, const Target *target) {
    Target **link = &runtime->targets_by_name[bucket_of(target->name)];
    while (*link != target)
        link = &(*link)->next_in_bucket;
    *link = target->next_in_bucket;
}

static jib_status check_free_name(jib_runtime *runtime, const char *name) {
    TRY(jib_check_name(runtime, name, "a target's name"));
    if (jib_target_named(runtime, name))
        return jib_fail(runtime, JIB_ERROR_ARGUMENT, "there is already a target called '%s'", name);
    return JIB_OK;
}

/* Makes it known by its name, also to the rigs that have been waiting for it. */
static void publish_name(jib_runtime *runtime, Target *target) {
    Target **bucket = &runtime->targets_by_name[bucket_of(target->name)];
    target->next_in_bucket = *bucket;
    *bucket = target;
    for (size_t i = 0; i < runtime->rigs.count; i++) {
        Rig *rig = runtime->rigs.items[i];
        if (strcmp(rig->awaited_target, target->name) == 0)
            jib_request_target(rig, target);
    }
}

jib_status jib_target_rename(jib_runtime *runtime, Target *target, const char *name) {
    if (strcmp(target->name, name) == 0)
        return JIB_OK;
    TRY(check_free_name(runtime, name));
    withdraw_name(runtime, target);
    (void)snprintf(target->name, sizeof target->name, "%s", name);
    publish_name(runtime, target);
    return JIB_OK;
}

jib_status jib_target_create(jib_runtime *runtime, const char *name, jib_target *out) {
    TRY(jib_enter_idle(runtime));
    TRY(jib_require(runtime, out, "out"));
    *out = 0;
    TRY(check_free_name(runtime, name));
    Target *target = jib_target_new(runtime, name);
    if (!target)
        return JIB_ERROR_MEMORY;
    jib_status status = jib_enrol(runtime, ID_TARGET, &runtime->targets, target, &target->id);
    if (status) {
        jib_target_release(runtime, target);
        return status;
    }
    target->alive = true;
    publish_name(runtime, target);
    *out = target->id;
    return JIB_OK;
}

static jib_status find_to_change(jib_runtime *runtime, jib_target id, Target **out) {
    TRY(jib_enter_idle(runtime));
    return jib_find_target(runtime, id, out);
}

jib_status jib_target_destroy(jib_runtime *runtime, jib_target id) {
    Target *target;
    TRY(find_to_change(runtime, id, &target));
    jib_recorder_lose_target(runtime, target);
    jib_id_retire(runtime, id);
    jib_list_remove(&runtime->targets, target);
    withdraw_name(runtime, target);
    target->alive = false;
    target->news = (TargetNews){0};
    target->now.velocity = target->now.acceleration = vec(0, 0, 0);
    jib_target_release(runtime, target);
    return JIB_OK;
}

jib_target jib_target_find(const jib_runtime *runtime, const char *name) {
    const Target *target = runtime && name ? jib_target_named(runtime, name) : NULL;
    return target ? target->id : 0;
}

const char *jib_target_name(const jib_runtime *runtime, jib_target id) {
    const Target *target = jib_id_object(runtime, ID_TARGET, id);
    return target ? target->name : NULL;
}

static jib_status check_state(jib_runtime *runtime, const jib_target_state *state) {
    TRY(jib_check_vector(runtime, state->position, "the position"));
    TRY(jib_check_rotation(runtime, state->rotation, "the rotation"));
    if (state->has_velocity)
        TRY(jib_check_vector(runtime, state->velocity, "the velocity"));
    if (state->has_acceleration)
        TRY(jib_check_vector(runtime, state->acceleration, "the acceleration"));
    if (state->tick != 0 && !(state->tick >= 1e-9 && is_usable(state->tick)))
        return jib_fail(runtime, JIB_ERROR_ARGUMENT, "the tick is neither 0 nor a length of time");
    return JIB_OK;
}

jib_status jib_target_submit(jib_runtime *runtime, jib_target id, const jib_target_state *given) {
    Target *target;
    jib_target_state state;
    TRY(find_to_change(runtime, id, &target));
    TRY(READ_SIZED(runtime, jib_target_state, &state, given));
    if (check_state(runtime, &state))
        return jib_fail(runtime, JIB_ERROR_ARGUMENT, "target '%s': %s", target->name,
                        runtime->message);

    const Space *space = &runtime->space;
    state.position = jib_point_in(space, state.position);
    state.rotation = jib_rotation_in(space, state.rotation);
    if (state.has_velocity)
        state.velocity = jib_vector_in(space, state.velocity);
    if (state.has_acceleration)
        state.acceleration = jib_vector_in(space, state.acceleration);
    jib_motion_add(&target->motion, &state);
    return JIB_OK;
}

void jib_target_advance(Target *target, double dt, double tick_fraction) {
    bool jumped = jib_motion_advance(&target->motion, dt, tick_fraction, &target->now);
    target->news.teleported = jumped && target->seen;
    target->seen = true;
}

jib_status jib_target_read(jib_runtime *runtime, jib_target id, jib_target_state *out) {
    Target *target;
    TRY(jib_find_target(runtime, id, &target));
    const Space *space = &runtime->space;
    jib_target_state state = target->now;
    state.position = jib_point_out(space, state.position);
    state.rotation = jib_rotation_out(space, state.rotation);
    state.velocity = jib_vector_out(space, state.velocity);
    state.acceleration = jib_vector_out(space, state.acceleration);
    return WRITE_SIZED(runtime, jib_target_state, &state, out);
}

jib_status jib_target_set_size(jib_runtime *runtime, jib_target id, jib_vec3 size) {
    Target *target;
    TRY(find_to_change(runtime, id, &target));
    TRY(jib_check_vector(runtime, size, "the size"));
    size = jib_vector_in(&runtime->space, size);
    target->size = vec(fabs(size.x), fabs(size.y), fabs(size.z));
    jib_recorder_note_size(runtime, target);
    return JIB_OK;
}

jib_status jib_target_get_size(jib_runtime *runtime, jib_target id, jib_vec3 *out) {
    Target *target;
    TRY(jib_find_target(runtime, id, &target));
    TRY(jib_require(runtime, out, "out"));
    jib_vec3 size = jib_vector_out(&runtime->space, target->size);
    *out = vec(fabs(size.x), fabs(size.y), fabs(size.z));
    return JIB_OK;
}

jib_status jib_target_set_anchor(jib_runtime *runtime, jib_target id, const char *name,
                                 jib_vec3 position, jib_quat rotation) {
    Target *target;
    void *part;
    TRY(find_to_change(runtime, id, &target));
    TRY(jib_check_vector(runtime, position, "the anchor's position"));
    TRY(jib_check_rotation(runtime, rotation, "the anchor's rotation"));
    TRY(jib_list_named(runtime, &target->anchors, name, sizeof(Anchor), &part));
    Anchor *anchor = part;
    anchor->position = jib_vector_in(&runtime->space, position);
    anchor->rotation = jib_rotation_in(&runtime->space, rotation);
    if (strcmp(name, "pivot") == 0)
        target->pivot = anchor;
    jib_recorder_note_anchor(runtime, target, anchor);
    return JIB_OK;
}

jib_status jib_target_set_telemetry(jib_runtime *runtime, jib_target id, const char *name,
                                    double value) {
    Target *target;
    void *part;
    TRY(find_to_change(runtime, id, &target));
    TRY(jib_check_number(runtime, value, name ? name : "the value"));
    size_t count = target->telemetry.count;
    TRY(jib_list_named(runtime, &target->telemetry, name, sizeof(Reading), &part));
    ((Reading *)part)->value = value;
    if (target->telemetry.count > count) {
        target->rpm = jib_list_find(&target->telemetry, "rpm");
        target->ground_height = jib_list_find(&target->telemetry, "ground_height");
    }
    return JIB_OK;
}

jib_status jib_target_teleport(jib_runtime *runtime, jib_target id) {
    Target *target;
    TRY(find_to_change(runtime, id, &target));
    jib_motion_teleport(&target->motion);
    return JIB_OK;
}

jib_status jib_target_warp(jib_runtime *runtime, jib_target id, jib_vec3 delta) {
    Target *target;
    TRY(find_to_change(runtime, id, &target));
    TRY(jib_check_vector(runtime, delta, "the warp"));
    delta = jib_vector_in(&runtime->space, delta);
    target->news.warp = vec_add(target->news.warp, delta);
    jib_motion_warp(&target->motion, delta);
    return JIB_OK;
}

jib_status jib_target_crash(jib_runtime *runtime, jib_target id, double magnitude) {
    Target *target;
    TRY(find_to_change(runtime, id, &target));
    TRY(jib_check_amount(runtime, magnitude, "a crash's magnitude"));
    target->news.crash += magnitude;
    return JIB_OK;
}

jib_status jib_target_respawn(jib_runtime *runtime, jib_target id) {
    Target *target;
    TRY(find_to_change(runtime, id, &target));
    target->news.respawned = true;
    target->news.crash = 0;
    return JIB_OK;
}
