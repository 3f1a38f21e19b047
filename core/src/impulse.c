/* Sending impulses, and what each envelope does over its time. */
#include "impulse.h"

#include "director.h"
#include "recorder.h"

static const char *const envelope_names[] = {"steady",    "recoil", "bump",
                                             "explosion", "rumble", "trauma"};

enum { ENVELOPE, STRENGTH, DURATION, DIRECTION, RADIUS, POSITION, SPEED, CHANNELS, FIELD_COUNT };

static const jib_setting fields[FIELD_COUNT] = {
    [ENVELOPE] = {"envelope", JIB_SETTING_CHOICE, "steady",
                  .choices = "steady|recoil|bump|explosion|rumble|trauma"},
    [STRENGTH] = {"strength", JIB_SETTING_NUMBER, NULL, 0, MAX_MAGNITUDE},
    [DURATION] = {"duration", JIB_SETTING_NUMBER, "0", 0, MAX_MAGNITUDE},
    [DIRECTION] = {"direction", JIB_SETTING_VEC3, "0,0,0"},
    [RADIUS] = {"radius", JIB_SETTING_NUMBER, "0", 0, MAX_MAGNITUDE},
    [POSITION] = {"position", JIB_SETTING_VEC3, "0,0,0"},
    [SPEED] = {"speed", JIB_SETTING_NUMBER, "0", 0, MAX_MAGNITUDE},
    [CHANNELS] = {"channels", JIB_SETTING_INTEGER, "0", 0, UINT32_MAX},
};

jib_status jib_impulse_read(jib_runtime *runtime, const jib_value *record, jib_impulse *out) {
    static const jib_setting impulse = {
        .type = JIB_SETTING_RECORD, .fields = fields, .field_count = FIELD_COUNT};
    jib_value *checked;
    TRY(jib_setting_check(runtime, "impulse", &impulse, record, &checked));
    const jib_value *given = checked->as.list.items;
    *out = (jib_impulse){.size = sizeof *out,
                         .envelope =
                             jib_choice_index(fields[ENVELOPE].choices, given[ENVELOPE].as.text),
                         .strength = given[STRENGTH].as.number,
                         .duration = given[DURATION].as.number,
                         .direction = given[DIRECTION].as.vector,
                         .radius = given[RADIUS].as.number,
                         .position = given[POSITION].as.vector,
                         .speed = given[SPEED].as.number,
                         .channels = (uint32_t)given[CHANNELS].as.number};
    jib_free(runtime, checked);
    return JIB_OK;
}

static void note(jib_runtime *runtime, const jib_impulse *impulse) {
    jib_value items[FIELD_COUNT] = {[ENVELOPE] = text_value(envelope_names[impulse->envelope]),
                                    [STRENGTH] = number_value(impulse->strength),
                                    [DURATION] = number_value(impulse->duration),
                                    [DIRECTION] = vector_value(impulse->direction),
                                    [RADIUS] = number_value(impulse->radius),
                                    [POSITION] = vector_value(impulse->position),
                                    [SPEED] = number_value(impulse->speed),
                                    [CHANNELS] = number_value(impulse->channels)};
    for (size_t i = 0; i < FIELD_COUNT; i++)
        items[i].key = fields[i].name;
    jib_recorder_note(runtime, "impulse", NULL, 1, (jib_value[]){record_value(items, FIELD_COUNT)});
}

/* How much of it is left to feel, roughly. */
static double remainder_of(const Impulse *impulse) {
    return impulse->shape.strength * greatest(impulse->shape.duration - impulse->age, 0);
}

/* When all places are taken, the one that will be missed least makes way. */
static Impulse *free_place(Shake *shake) {
    if (shake->impulse_count < MAX_IMPULSES)
        return &shake->impulses[shake->impulse_count++];
    Impulse *faintest = shake->impulses;
    for (Impulse *other = faintest; other < shake->impulses + MAX_IMPULSES; other++)
        if (remainder_of(other) < remainder_of(faintest))
            faintest = other;
    return faintest;
}

void jib_impulse_send(jib_runtime *runtime, Director *director, jib_impulse impulse) {
    impulse.duration = impulse.duration > 0 ? impulse.duration : 0.5;
    impulse.channels = impulse.channels ? impulse.channels : 1;
    impulse.direction = vec_unit(impulse.direction);
    for (size_t i = 0; i < runtime->directors.count; i++) {
        Director *listener = runtime->directors.items[i];
        if (!director || director == listener)
            *free_place(&listener->shake) = (Impulse){impulse};
    }
}

static jib_status check_impulse(jib_runtime *runtime, const jib_impulse *impulse) {
    if ((unsigned)impulse->envelope > JIB_TRAUMA)
        return jib_fail(runtime, JIB_ERROR_ARGUMENT,
                        "the impulse's envelope is not a jib_envelope");
    TRY(jib_check_amount(runtime, impulse->strength, "the impulse's strength"));
    TRY(jib_check_amount(runtime, impulse->duration, "the impulse's duration"));
    TRY(jib_check_amount(runtime, impulse->radius, "the impulse's radius"));
    TRY(jib_check_amount(runtime, impulse->speed, "the impulse's speed"));
    TRY(jib_check_vector(runtime, impulse->direction, "the impulse's direction"));
    return jib_check_vector(runtime, impulse->position, "the impulse's position");
}

jib_status jib_add_impulse(jib_runtime *runtime, jib_director id, const jib_impulse *given) {
    Director *director;
    jib_impulse impulse;
    TRY(jib_find_any_director(runtime, id, &director));
    TRY(READ_SIZED(runtime, jib_impulse, &impulse, given));
    TRY(check_impulse(runtime, &impulse));

    const Space *space = &runtime->space;
    impulse.strength /= impulse.envelope == JIB_TRAUMA ? 1 : space->units;
    impulse.radius /= space->units;
    impulse.speed /= space->units;
    impulse.direction = jib_direction_in(space, impulse.direction);
    impulse.position = jib_point_in(space, impulse.position);
    if (jib_recorder_hears(runtime, director))
        note(runtime, &impulse);
    if (!runtime->rehearsing)
        jib_impulse_send(runtime, director, impulse);
    return JIB_OK;
}

/* Up to 1 at `peak` and back to 0 at 1, with no corner. */
static double swell(double t, double peak) {
    return t < peak ? smoothstep(t / peak) : smoothstep((1 - t) / (1 - peak));
}

static jib_vec3 direction_or(const jib_impulse *impulse, jib_vec3 otherwise) {
    return vec_is_zero(impulse->direction) ? otherwise : impulse->direction;
}

/* How far back an orthographic camera stands is arbitrary, so only the screen's plane counts. */
static jib_vec3 from_source(const jib_impulse *impulse, const jib_pose *pose) {
    jib_vec3 offset = vec_sub(pose->position, impulse->position);
    jib_vec3 forward = quat_rotate(pose->rotation, AXIS_FORWARD);
    return is_orthographic(pose) ? vec_along(offset, forward, -vec_dot(offset, forward)) : offset;
}

/* For a strength of 1, `t` of the way through. Noise and push together never pass 1. */
static Jolt jolt_at(const jib_impulse *impulse, double t, const jib_pose *pose) {
    /* An orthographic view cannot show a push along its axis, so it is kicked up instead. */
    jib_vec3 back = quat_rotate(pose->rotation, is_orthographic(pose) ? AXIS_UP : vec(0, 0, 1));
    switch (impulse->envelope) {
    case JIB_RECOIL:
        return (Jolt){0, vec_scale(direction_or(impulse, back), swell(t, 0.1))};
    case JIB_BUMP: {
        double height = t < 0.6 ? swell(t / 0.6, 0.35) : -0.25 * swell((t - 0.6) / 0.4, 0.5);
        return (Jolt){0, vec_scale(direction_or(impulse, vec(0, -1, 0)), height)};
    }
    case JIB_EXPLOSION: {
        jib_vec3 away = impulse->radius > 0 ? vec_unit(from_source(impulse, pose)) : back;
        double blast = swell(least(t / 0.25, 1), 0.2);
        return (Jolt){swell(t, 0.05) * (1 - blast) * (1 - t),
                      vec_scale(direction_or(impulse, away), blast)};
    }
    case JIB_RUMBLE:
        return (Jolt){swell(t, 0.3)};
    default:
        return (Jolt){smoothstep((1 - t) / 0.1)};
    }
}

/* `level` is the trauma now, had it gone on falling below zero. What arrived `since` seconds ago
 * is added to the level of that moment. */
static double add_trauma(double level, double amount, double since, double decay) {
    double then = greatest(level + decay * since, 0);
    return least(then + amount, 1) - decay * since;
}

/* False once it is over. */
static bool feel_impulse(Shake *shake, const Impulse *impulse, const LayerFrame *frame,
                         const jib_pose *pose, Jolt *sum) {
    const jib_impulse *shape = &impulse->shape;
    double strength =
        shape->channels & (uint32_t)frame->tuning->shake.channels ? shape->strength : 0;
    double felt_for = impulse->age;
    if (shape->radius > 0) {
        double distance = least(vec_length(from_source(shape, pose)), shape->radius);
        strength *= smoothstep(1 - distance / shape->radius);
        felt_for -= shape->speed > 0 ? distance / shape->speed : 0;
    }
    if (felt_for < 0)
        return true;
    if (shape->envelope == JIB_TRAUMA) {
        shake->trauma = add_trauma(shake->trauma, strength, least(felt_for, frame->dt),
                                   frame->tuning->shake.trauma_decay);
        return false;
    }
    if (felt_for >= shape->duration - 1e-9)
        return false;
    Jolt jolt = jolt_at(shape, felt_for / shape->duration, pose);
    sum->noise += strength * jolt.noise;
    sum->push = vec_along(sum->push, jolt.push, strength);
    return true;
}

Jolt jib_impulses_advance(Shake *shake, const LayerFrame *frame, const jib_pose *pose) {
    Jolt sum = {0};
    int kept = 0;
    shake->trauma -= frame->tuning->shake.trauma_decay * frame->dt;
    for (int i = 0; i < shake->impulse_count; i++) {
        shake->impulses[i].age += frame->dt;
        if (feel_impulse(shake, &shake->impulses[i], frame, pose, &sum))
            shake->impulses[kept++] = shake->impulses[i];
    }
    shake->impulse_count = kept;
    shake->trauma = greatest(shake->trauma, 0);
    return sum;
}
