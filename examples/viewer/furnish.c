/* Joins the scenes to stages, for both `jib run` and `jib view`. */
#include "furnish.h"

#include <string.h>

static bool is_scene(const char *name, Failure *failure) {
    char names[256] = "";
    const SceneInfo *info;
    for (size_t i = 0; (info = scene_info_at(i)); i++) {
        if (strcmp(info->name, name) == 0)
            return true;
        size_t used = strlen(names);
        snprintf(names + used, sizeof names - used, "%s%s", i ? ", " : "", info->name);
    }
    return FAIL(failure, "--scene %s: no such scene; there are %s", name, names);
}

bool furnish(Options *options, Level *level, Scene **scene, Failure *failure) {
    if ((options->scene && !is_scene(options->scene, failure)) ||
        (options->level && !level_read(level, options->level, failure)))
        return false;
    if (!scene)
        return true;
    *scene = scene_create(options->scene, level->vertices, level->triangle_count);
    if (!*scene)
        return FAIL(failure, "out of memory for the scene");

    const char *const *rigs = scene_info(*scene)->rigs;
    /* The rigs after the first belong to places in the scene's own scenery. */
    size_t wanted = options->files.count > 0 ? 0 : options->level ? 1 : SCENE_MAX_RIGS;
    for (size_t i = 0; i < wanted && rigs[i]; i++)
        options->files.items[options->files.count++] = rigs[i];
    const Shape *solid = scene_solid(*scene);
    return options->level || !options->scene ||
           level_create(level, solid->vertices, solid->triangle_count, failure);
}

double scene_frame_length(const Options *options) {
    return 1 / (options->hz > 0 ? options->hz : SCENE_TICK_RATE);
}

/* Gives a player's input to the camera, and returns what is left for the game. */
static Controls share_out(const Scene *scene, size_t player, jib_runtime *runtime, Hands hands) {
    jib_director director = hands.controls.director;
    jib_view view = {.size = sizeof view};
    if (!director || jib_director_read(runtime, director, &view) != JIB_OK)
        return (Controls){0};
    bool camera_moves = strcmp(view.mode, "free_fly") == 0 || strcmp(view.mode, "top_down") == 0;
    if (view.rig && !camera_moves && !hands.camera.free_look)
        hands.camera.look_rate_x += scene_glance(scene, player, view.flat_forward);
    jib_director_submit(runtime, director, &hands.camera);
    return camera_moves ? (Controls){0} : hands.controls;
}

bool play_scene(Scene *scene, const Hands *hands, Stage *stage, Frame *frame, Failure *failure) {
    const Hands idle[SCENE_MAX_PLAYERS] = {{{.director = stage->director}, {sizeof(jib_input)}}};
    Controls controls[SCENE_MAX_PLAYERS];
    for (size_t i = 0; i < SCENE_MAX_PLAYERS; i++)
        controls[i] = share_out(scene, i, stage->runtime, hands ? hands[i] : idle[i]);
    double tick_fraction = scene_advance(scene, frame->dt, controls);
    frame->time += frame->dt;
    frame->jumped = scene_jumped(scene);
    return stage_update(stage, frame, tick_fraction, failure);
}
