/* A director's life, its rigs, and what the host gives it. */
#include "director.h"

#include "recorder.h"

static jib_status find_to_change(jib_runtime *runtime, jib_director id, Director **out) {
    TRY(jib_enter_idle(runtime));
    return jib_find_director(runtime, id, out);
}

void jib_director_free(Director *director) {
    jib_runtime *runtime = director->runtime;
    if (director->id)
        jib_id_retire(runtime, director->id);
    while (director->rigs.count)
        jib_rig_free(director->rigs.items[director->rigs.count - 1]);
    jib_blend_hold(runtime, &director->blend, NULL);
    for (size_t i = 0; i < director->sections.count; i++)
        jib_section_free(runtime, director->sections.items[i]);
    jib_list_remove(&runtime->directors, director);
    jib_free(runtime, director->sections.items);
    jib_free(runtime, director->rigs.items);
    jib_free(runtime, director->ruled.items);
    jib_free(runtime, director);
}

jib_status jib_director_create(jib_runtime *runtime, jib_director *out) {
    TRY(jib_enter_idle(runtime));
    TRY(jib_require(runtime, out, "out"));
    *out = 0;
    Director *director = jib_allocate(runtime, sizeof *director);
    if (!director)
        return JIB_ERROR_MEMORY;
    director->runtime = runtime;
    jib_status status = jib_tuning_declare(runtime, &director->tuning, &director->sections);
    if (!status)
        status = jib_enrol(runtime, ID_DIRECTOR, &runtime->directors, director, &director->id);
    if (status) {
        jib_director_free(director);
        return status;
    }
    director->submitted.size = director->input.size = sizeof(jib_input);
    director->aspect = director->tuning.lens.aspect;
    director->head_rotation = director->output.pose.rotation = NO_ROTATION;
    jib_pose_complete(&director->output.pose, &director->tuning);
    *out = director->id;
    return JIB_OK;
}

jib_status jib_director_destroy(jib_runtime *runtime, jib_director id) {
    Director *director;
    TRY(find_to_change(runtime, id, &director));
    jib_director_free(director);
    return JIB_OK;
}

void jib_director_lose_mode(Director *director, const Mode *mode) {
    Blend *blend = &director->blend;
    for (int i = 0; i < blend->count; i++)
        if (blend->sources[i].mode == mode)
            jib_blend_freeze(director->runtime, &blend->sources[i], false);
    director->unsettled = true;
}

jib_status jib_director_list_rules(Director *director) {
    director->ruled.count = 0;
    for (size_t i = 0; i < director->rigs.count; i++) {
        Rig *rig = director->rigs.items[i];
        if (rig->rules.behaviour.update || rig->rules.behaviour.activate)
            TRY(jib_list_add(director->runtime, &director->ruled, rig));
    }
    return JIB_OK;
}

static void disown(Director *director, Rig *rig) {
    for (size_t i = 0; i < rig->modes.count; i++)
        jib_director_lose_mode(director, rig->modes.items[i]);
    jib_list_remove(&director->rigs, rig);
    jib_list_remove(&director->ruled, rig);
    rig->director = NULL;
}

jib_status jib_director_adopt(Director *director, Rig *rig) {
    bool stays = director && rig->director == director;
    if (stays)
        jib_list_remove(&director->rigs, rig);
    else if (rig->director)
        disown(rig->director, rig);
    if (!director)
        return JIB_OK;

    TRY(jib_list_add(rig->runtime, &director->rigs, rig));
    rig->director = director;
    director->unsettled = true;
    if (!stays)
        TRY(jib_share_comfort(rig));
    return rig->rules.behaviour.self ? jib_director_list_rules(director) : JIB_OK;
}

jib_status jib_rig_register(jib_runtime *runtime, jib_rig rig_id, jib_director director_id) {
    Rig *rig;
    Director *director;
    TRY(jib_enter_idle(runtime));
    TRY(jib_find_rig(runtime, rig_id, &rig));
    TRY(jib_find_any_director(runtime, director_id, &director));
    return jib_director_adopt(director, rig);
}

jib_rig jib_rig_at(const jib_runtime *runtime, jib_director id, size_t index) {
    const Director *director = jib_id_object(runtime, ID_DIRECTOR, id);
    return director && index < director->rigs.count ? ((Rig *)director->rigs.items[index])->id : 0;
}

Rig *jib_director_best_rig(const Director *director) {
    Rig *best = NULL;
    for (size_t i = 0; i < director->rigs.count && !director->suspended; i++) {
        Rig *rig = director->rigs.items[i];
        if (rig->active && rig->mode && (!best || rig->priority >= best->priority))
            best = rig;
    }
    return best;
}

jib_status jib_director_set_aspect(jib_runtime *runtime, jib_director id, double aspect) {
    Director *director;
    TRY(find_to_change(runtime, id, &director));
    if (!(aspect >= 1e-4 && aspect <= 1e4))
        return jib_fail(runtime, JIB_ERROR_ARGUMENT, "the aspect must be from 0.0001 to 10000");
    director->host_aspect = aspect;
    return JIB_OK;
}

static jib_status check_input(jib_runtime *runtime, const jib_input *input) {
    TRY(jib_check_number(runtime, input->look_x, "the input's look_x"));
    TRY(jib_check_number(runtime, input->look_y, "the input's look_y"));
    TRY(jib_check_number(runtime, input->look_rate_x, "the input's look_rate_x"));
    TRY(jib_check_number(runtime, input->look_rate_y, "the input's look_rate_y"));
    TRY(jib_check_number(runtime, input->zoom, "the input's zoom"));
    TRY(jib_check_number(runtime, input->move_right, "the input's move_right"));
    TRY(jib_check_number(runtime, input->move_up, "the input's move_up"));
    return jib_check_number(runtime, input->move_forward, "the input's move_forward");
}

jib_status jib_director_submit(jib_runtime *runtime, jib_director id, const jib_input *given) {
    Director *director;
    jib_input input;
    TRY(find_to_change(runtime, id, &director));
    TRY(READ_SIZED(runtime, jib_input, &input, given));
    TRY(check_input(runtime, &input));

    jib_input *held = &director->submitted;
    Rig *rig = input.switch_mode && !held->switch_mode ? jib_director_best_rig(director) : NULL;
    input.look_x += held->look_x;
    input.look_y += held->look_y;
    input.zoom += held->zoom;
    *held = input;
    return rig ? jib_rig_next_mode(runtime, rig->id) : JIB_OK;
}

void jib_director_take_input(Director *director) {
    jib_input *input = &director->input, *held = &director->submitted;
    *input = *held;
    input->look_x += input->look_rate_x * director->runtime->real_dt;
    input->look_y += input->look_rate_y * director->runtime->real_dt;
    input->move_right = clamp(input->move_right, -1, 1);
    input->move_up = clamp(input->move_up, -1, 1);
    input->move_forward = clamp(input->move_forward, -1, 1);
    held->look_x = held->look_y = held->zoom = 0;
}

static jib_status read_host_pose(Director *director, const jib_view *given, jib_pose *pose) {
    jib_runtime *runtime = director->runtime;
    const Space *space = &runtime->space;
    jib_view view;
    TRY(READ_SIZED(runtime, jib_view, &view, given));
    TRY(jib_check_vector(runtime, view.position, "the view's position"));
    TRY(jib_check_rotation(runtime, view.rotation, "the view's rotation"));
    TRY(jib_check_amount(runtime, view.fov, "the view's fov"));
    TRY(jib_check_amount(runtime, view.ortho_size, "the view's ortho_size"));
    double aspect = director->host_aspect ? director->host_aspect : director->aspect;
    pose->position = jib_point_in(space, view.position);
    pose->rotation = jib_rotation_in(space, view.rotation);
    pose->ortho_size = view.ortho_size / space->units;
    if (view.fov > 0)
        pose->fov = space->conventions.horizontal_fov ? fov_across(view.fov, 1 / aspect) : view.fov;
    jib_pose_complete(pose, &director->tuning);
    return JIB_OK;
}

jib_status jib_director_suspend(jib_runtime *runtime, jib_director id, const jib_view *view) {
    Director *director;
    TRY(find_to_change(runtime, id, &director));
    jib_pose pose = director->suspended ? director->host_pose : director->output.pose;
    if (view)
        TRY(read_host_pose(director, view, &pose));
    director->host_pose = pose;
    director->suspended = director->unsettled = true;
    jib_recorder_note_suspend(director, view != NULL);
    return JIB_OK;
}

jib_status jib_director_resume(jib_runtime *runtime, jib_director id) {
    Director *director;
    TRY(find_to_change(runtime, id, &director));
    director->suspended = false;
    director->unsettled = true;
    if (jib_recorder_hears(runtime, director))
        jib_recorder_note(runtime, "resume", NULL, 0, NULL);
    return JIB_OK;
}

jib_status jib_director_set_head(jib_runtime *runtime, jib_director id, jib_vec3 position,
                                 jib_quat rotation) {
    Director *director;
    TRY(find_to_change(runtime, id, &director));
    TRY(jib_check_vector(runtime, position, "the head's position"));
    TRY(jib_check_rotation(runtime, rotation, "the head's rotation"));
    director->head_position = jib_vector_in(&runtime->space, position);
    director->head_rotation = jib_rotation_in(&runtime->space, rotation);
    jib_recorder_note_head(director);
    return JIB_OK;
}
