/* A scene's life: building it, and ticking its actors into a runtime. */
#include "motion.h"

#include <stdlib.h>
#include <string.h>

enum { SCRIPT_COUNT = 5 };
static const Script *const scripts[SCRIPT_COUNT] = {&helicopter_script, &car_script, &split_script,
                                                    &character_script, &rooms_script};

const SceneInfo *scene_info_at(size_t index) {
    return index < SCRIPT_COUNT ? &scripts[index]->info : NULL;
}

static const Script *find_script(const char *name) {
    if (!name)
        return &take_script;
    for (size_t i = 0; i < SCRIPT_COUNT; i++)
        if (strcmp(scripts[i]->info.name, name) == 0)
            return scripts[i];
    return NULL;
}

static void spawn(const Scene *scene, Actor *actor, size_t waypoint) {
    const Role *role = actor->role;
    vec3s ground = plus(scene->home, v3(role->lane, 0, 0));
    float yaw = 0;
    if (scene->route_length > 0) {
        ground = route_point(scene, waypoint, role->lane);
        yaw = yaw_of(minus(route_point(scene, waypoint + 1, role->lane), ground));
    }
    actor->body = (Body){.position = above(ground, role->breed->stance + 0.01F),
                         .yaw = role->breed->planar ? 0 : yaw,
                         .waypoint = waypoint};
}

static void copy_level(Scene *scene, const float *level, size_t triangle_count) {
    const Shape source = {.vertices = (float *)level};
    for (size_t i = 0; i < 3 * triangle_count; i += 3) {
        vec3s a = shape_corner(&source, i);
        vec3s b = shape_corner(&source, i + 1);
        vec3s c = shape_corner(&source, i + 2);
        bool ground = fabsf(glms_vec3_crossn(minus(b, a), minus(c, a)).y) > 0.7F;
        shape_triangle(&scene->shapes[SHAPE_SOLID], TILES | (ground ? 0xA9B8BE : 0xE3CDB0), a, b,
                       c);
    }
}

static bool build_physics(Scene *scene) {
    const Shape *solid = scene_solid(scene);
    for (size_t i = 0; i < 3 * solid->triangle_count; i++)
        scene->floor = fminf(scene->floor, shape_corner(solid, i).y - 20);
    jib_mesh_data data = {.size = sizeof data,
                          .vertices = solid->vertices,
                          .vertex_count = 3 * solid->triangle_count,
                          .triangle_count = solid->triangle_count};
    jib_mesh mesh = 0;
    return jib_create_core(NULL, &scene->physics) == JIB_OK &&
           (solid->triangle_count == 0 || jib_mesh_create(scene->physics, &data, &mesh) == JIB_OK);
}

Scene *scene_create(const char *name, const float *level, size_t triangle_count) {
    const Script *script = find_script(name);
    /* cglm's matrices ask for more alignment than malloc gives. */
    Scene *scene = script ? aligned_alloc(_Alignof(Scene), sizeof(Scene)) : NULL;
    if (!scene)
        return NULL;
    *scene = (Scene){.script = script, .generated = !level};
    if (level)
        copy_level(scene, level, triangle_count);
    else
        script->build(scene);
    model_stand_ins(scene);
    bool built = !name || build_physics(scene);
    if (built && name && level)
        find_home(scene);

    /* A user's level has no route to keep the extras out of the players' way. */
    size_t roles = !level ? MAX_ACTORS : script->info.players[1] ? 2 : 1;
    for (const Role *role = script->cast; role < script->cast + roles && role->name; role++) {
        Actor *actor = &scene->actors[scene->actor_count];
        *actor = (Actor){.role = role,
                         .first_shape = SHAPE_FIRST_ACTOR + scene->actor_count++ * MAX_PARTS};
        role->breed->model(&scene->shapes[actor->first_shape], role->paint);
        spawn(scene, actor, role->waypoint);
    }
    for (size_t i = 0; i < COUNT(scene->shapes); i++)
        built &= !scene->shapes[i].failed;
    if (built)
        return scene;
    scene_destroy(scene);
    return NULL;
}

void scene_destroy(Scene *scene) {
    if (!scene)
        return;
    for (size_t i = 0; i < COUNT(scene->shapes); i++)
        shape_free(&scene->shapes[i]);
    jib_destroy(scene->physics);
    free(scene);
}

const SceneInfo *scene_info(const Scene *scene) {
    return &scene->script->info;
}

const Shape *scene_solid(const Scene *scene) {
    return &scene->shapes[SHAPE_SOLID];
}

const Shape *scene_shape(const Scene *scene, size_t index) {
    return index < SHAPE_FIRST_ACTOR + scene->actor_count * MAX_PARTS ? &scene->shapes[index]
                                                                      : NULL;
}

bool scene_is_closed(const Scene *scene) {
    return scene->generated;
}

static jib_status submit(const Scene *scene, const Actor *actor) {
    const Body *body = &actor->body;
    versors turn = glms_quat_mul(
        glms_quat_mul(glms_quatv(-body->yaw, GLMS_YUP), glms_quatv(body->pitch, GLMS_XUP)),
        glms_quatv(-body->roll, GLMS_ZUP));
    jib_target_state state = {.size = sizeof state,
                              .position = to_jib(body->position),
                              .rotation = {turn.x, turn.y, turn.z, turn.w},
                              .has_velocity = true,
                              .velocity = to_jib(body->velocity),
                              .tick = 1.0 / SCENE_TICK_RATE};
    return jib_target_submit(scene->runtime, actor->target, &state);
}

static jib_status attach_actor(Scene *scene, Actor *actor) {
    const Breed *breed = actor->role->breed;
    jib_status status = JIB_OK;
    actor->target = jib_target_find(scene->runtime, actor->role->name);
    if (!actor->target)
        status = jib_target_create(scene->runtime, actor->role->name, &actor->target);
    if (status == JIB_OK)
        status = jib_target_set_size(scene->runtime, actor->target, breed->size);
    for (size_t i = 0; status == JIB_OK && i < COUNT(breed->anchors) && breed->anchors[i].name; i++)
        status = jib_target_set_anchor(scene->runtime, actor->target, breed->anchors[i].name,
                                       breed->anchors[i].position, (jib_quat){0, 0, 0, 1});
    return status == JIB_OK ? submit(scene, actor) : status;
}

jib_status scene_attach(Scene *scene, jib_runtime *runtime) {
    scene->runtime = runtime;
    jib_status status = JIB_OK;
    for (size_t i = 0; status == JIB_OK && i < scene->actor_count; i++)
        status = attach_actor(scene, &scene->actors[i]);
    return status;
}

static void respawn(Scene *scene, Actor *actor) {
    bool returns = actor->role->breed->respawns_nearby && scene->route_length > 0;
    spawn(scene, actor,
          returns ? route_nearest(scene, actor->body.position) : actor->role->waypoint);
    scene->jumped |= actor == scene->actors;
    jib_target_respawn(scene->runtime, actor->target);
    jib_target_teleport(scene->runtime, actor->target);
    if (actor == scene->actors)
        jib_emit(scene->runtime, 0, "respawned", NULL);
}

static void tick_actor(Scene *scene, Actor *actor, const Controls *hands) {
    Body *body = &actor->body;
    const Breed *breed = actor->role->breed;
    Controls controls = actor->manual && hands ? *hands : breed->autopilot(scene, actor);
    breed->tick(scene, actor, &controls);
    body->age += TICK;
    body->stuck = actor->manual || glms_vec3_norm(body->velocity) > 0.5F ? 0 : body->stuck + TICK;
    if ((controls.respawn && body->age > 0.5F) || body->wrecked > 2.5F || body->stuck > 5 ||
        body->position.y < scene->floor)
        respawn(scene, actor);
    submit(scene, actor);
}

static bool touched(const Controls *hands) {
    return hands->right != 0 || hands->forward != 0 || hands->strafe != 0 || hands->trigger != 0 ||
           hands->jump || hands->respawn;
}

double scene_advance(Scene *scene, double dt, const Controls *controls) {
    const Controls *hands[MAX_ACTORS] = {0};
    for (size_t i = 0; controls && i < SCENE_MAX_PLAYERS && scene->script->info.players[i]; i++) {
        hands[i] = &controls[i];
        scene->actors[i].manual |= touched(hands[i]);
    }
    scene->jumped = false;
    scene->pending += dt * SCENE_TICK_RATE;
    /* The slack keeps a dt of exactly one tick from rounding to none and then two. */
    while (scene->pending > 1 - 1e-9) {
        for (size_t i = 0; i < scene->actor_count; i++)
            tick_actor(scene, &scene->actors[i], hands[i]);
        scene->pending = fmax(0, scene->pending - 1);
    }
    return scene->pending;
}

bool scene_jumped(const Scene *scene) {
    return scene->jumped;
}

bool scene_autopilot(const Scene *scene, size_t player) {
    return !scene->actors[player].manual;
}

void scene_set_autopilot(Scene *scene, size_t player, bool on) {
    Actor *actor = &scene->actors[player];
    if (on && actor->manual)
        actor->body.waypoint = route_nearest(scene, actor->body.position);
    actor->manual = !on;
}

double scene_glance(const Scene *scene, size_t player, jib_vec3 forward) {
    const Actor *actor = &scene->actors[player];
    float off = glm_deg(wrapped(actor->body.yaw - yaw_of(from_jib(forward))));
    return actor->manual ? 0 : actor->role->breed->glance_rate * off;
}
