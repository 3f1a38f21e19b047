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
    bool has_rigs = options->files.count > 0;
    for (size_t i = 0; !has_rigs && i < SCENE_MAX_RIGS && rigs[i]; i++)
        options->files.items[options->files.count++] = rigs[i];
    const Shape *solid = scene_solid(*scene);
    return options->level || !options->scene ||
           level_create(level, solid->vertices, solid->triangle_count, failure);
}

double scene_frame_length(const Options *options) {
    return 1 / (options->hz > 0 ? options->hz : SCENE_TICK_RATE);
}

bool play_scene(Scene *scene, const Controls *controls, Stage *stage, Frame *frame,
                Failure *failure) {
    double tick_fraction = scene_advance(scene, frame->dt, controls);
    frame->time += frame->dt;
    frame->jumped = scene_jumped(scene);
    return stage_update(stage, frame, tick_fraction, failure);
}
