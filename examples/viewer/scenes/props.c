/* Poses a scene's actors for drawing, and stand-ins for a take's other targets. */
#include "actor.h"

#include <string.h>

/* A unit cube with a dark patch on its front. */
static void model_box(Shape *shape, uint32_t paint) {
    shape_box(shape, paint, GLMS_VEC3_ZERO, GLMS_VEC3_ONE);
    shape_box(shape, 0x2B3140, v3(0, 0.2F, -0.45F), v3(0.8F, 0.3F, 0.12F));
}

void model_stand_ins(Scene *scene) {
    model_box(&scene->shapes[SHAPE_PLAYER_BOX], 0xF0532F);
    model_box(&scene->shapes[SHAPE_GUEST_BOX], 0x2D8FE0);
    shape_box(&scene->shapes[SHAPE_BACKDROP], TILES | 0xA9B8BE, GLMS_VEC3_ZERO,
              v3(2e4F, 2e4F, 0.1F));
}

static Prop *add_prop(Scene *scene, size_t shape, mat4s matrix, vec3s heart, float shyness) {
    Prop *prop = &scene->props[scene->prop_count < MAX_PROPS ? scene->prop_count++ : MAX_PROPS - 1];
    *prop = (Prop){
        .shape = shape, .opacity = 0.3F, .heart = {heart.x, heart.y, heart.z}, .shyness = shyness};
    memcpy(prop->matrix, matrix.raw, sizeof prop->matrix);
    return prop;
}

Prop *actor_show(Scene *scene, const Actor *actor, int part, mat4s matrix) {
    float shyness = actor->role->breed->shyness;
    return add_prop(scene, actor->first_shape + (size_t)part, matrix,
                    above(actor->shown.position, shyness / 2), shyness);
}

mat4s actor_joint(const Actor *actor, vec3s joint, vec3s axis, float radians) {
    return glms_rotate(glms_translate(actor->shown.matrix, joint), radians, axis);
}

static mat4s matrix_of(const jib_target_state *state) {
    versors turn = {{state->rotation.x, state->rotation.y, state->rotation.z, state->rotation.w}};
    return glms_quat_rotate(glms_translate_make(from_jib(state->position)), turn);
}

static vec3s size_of(jib_runtime *runtime, jib_target target) {
    jib_vec3 size = {1, 1, 1};
    jib_target_get_size(runtime, target, &size);
    return from_jib(size);
}

/* The target that an actor plays, or 0. A take may have renamed the player, and the drone of a
 * bare take stands in only for a target of no given size. */
static jib_target part_of(const Scene *scene, const Actor *actor, jib_runtime *runtime,
                          Guests guests) {
    if (actor != scene->actors || guests.count == 0)
        return jib_target_find(runtime, actor->role->name);
    bool sized = !glms_vec3_eq(size_of(runtime, guests.targets[0]), 1);
    return scene->script == &take_script && sized ? 0 : guests.targets[0];
}

static void show_guests(Scene *scene, jib_runtime *runtime, Guests guests) {
    for (size_t i = 0; i < guests.count; i++) {
        jib_target target = guests.targets[i];
        jib_target_state state = {.size = sizeof state};
        if (!target || jib_target_read(runtime, target, &state) != JIB_OK)
            continue;
        vec3s place = from_jib(state.position), size = size_of(runtime, target);
        if (i == 0 && guests.side_on && scene->script == &take_script) {
            vec3s behind = v3(0, 0, place.z - size.z - 10);
            add_prop(scene, SHAPE_BACKDROP, glms_translate_make(behind), behind, 0);
        }
        bool played = false;
        for (size_t j = 0; j < scene->actor_count; j++)
            played |= part_of(scene, &scene->actors[j], runtime, guests) == target;
        if (!played)
            add_prop(scene, i == 0 ? SHAPE_PLAYER_BOX : SHAPE_GUEST_BOX,
                     glms_scale(matrix_of(&state), size), place, glms_vec3_norm(size) / 2);
    }
}

const Prop *scene_props(Scene *scene, jib_runtime *runtime, Guests guests, double time,
                        size_t *count) {
    scene->prop_count = 0;
    for (Actor *actor = scene->actors; actor < scene->actors + scene->actor_count; actor++) {
        jib_target target = part_of(scene, actor, runtime, guests);
        jib_target_state state = {.size = sizeof state};
        if (!target || jib_target_read(runtime, target, &state) != JIB_OK)
            continue;
        vec3s position = from_jib(state.position);
        actor->shown.travel += glms_vec3_norm(flat(minus(position, actor->shown.position)));
        actor->shown.position = position;
        actor->shown.velocity = from_jib(state.velocity);
        actor->shown.matrix = matrix_of(&state);
        actor->role->breed->show(scene, actor, (float)fmod(time, 3600));
    }
    show_guests(scene, runtime, guests);
    *count = scene->prop_count;
    return scene->props;
}
