/* A frame's row of the take, and the commands in its event cell. */
#include "recorder.h"

#include "director.h"
#include "shared.h"
#include "sheet.h"

#include <stdio.h>
#include <string.h>

enum { MAX_PLAYED_TARGETS = 128 }; /* by the jib program */

/* A target that has columns in the take. */
typedef struct Track {
    char prefix[NAME_SIZE + 1]; /* "" for the main target, else "name." */
    jib_target target;
    bool has_rows;
    char lost_name[NAME_SIZE]; /* it was destroyed since the last row; or "" */
} Track;

typedef struct Recorder {
    jib_director director;
    jib_rig main_rig; /* is called "", so that the take can be played to a rig file of any name */
    Sheet sheet;
    List tracks;
    Buffer introductions; /* of the targets that the next row is the first for */
    Buffer commands;      /* since the last row */
    double start_time;
    bool has_rows;
} Recorder;

static void put_text(Buffer *buffer, const char *text) {
    jib_buffer_append(buffer, text, strlen(text));
}

static void write_command(Buffer *buffer, const char *verb, const char *subject, size_t count,
                          const jib_value *args) {
    put_text(buffer, buffer->length ? "; " : "");
    put_text(buffer, verb);
    for (size_t i = subject ? 0 : 1; i <= count; i++) {
        jib_value name = text_value(subject);
        put_text(buffer, " ");
        jib_value_write(buffer->runtime, i ? &args[i - 1] : &name, jib_buffer_append, buffer);
    }
}

bool jib_recorder_hears(const jib_runtime *runtime, const Director *director) {
    return runtime->recorder && !runtime->busy &&
           (!director || director->id == runtime->recorder->director);
}

static const char *subject_of(const Rig *rig) {
    return rig->id == rig->runtime->recorder->main_rig ? "" : rig->name;
}

void jib_recorder_note(jib_runtime *runtime, const char *verb, const Rig *rig, size_t count,
                       const jib_value *args) {
    if (jib_recorder_hears(runtime, rig ? rig->director : NULL) && (!rig || rig->director))
        write_command(&runtime->recorder->commands, verb, rig ? subject_of(rig) : NULL, count,
                      args);
}

void jib_recorder_note_suspend(const Director *director, bool with_pose) {
    const jib_pose *pose = &director->host_pose;
    if (jib_recorder_hears(director->runtime, director))
        jib_recorder_note(director->runtime, "suspend", NULL, with_pose ? 4 : 0,
                          (jib_value[]){vector_value(pose->position),
                                        rotation_value(pose->rotation), number_value(pose->fov),
                                        number_value(pose->ortho_size)});
}

void jib_recorder_note_head(const Director *director) {
    if (jib_recorder_hears(director->runtime, director))
        jib_recorder_note(director->runtime, "head", NULL, 2,
                          (jib_value[]){vector_value(director->head_position),
                                        rotation_value(director->head_rotation)});
}

/* Unless it is simply in its first mode. */
static void write_mode(Buffer *buffer, const Rig *rig) {
    const Mode *mode = rig->request.mode ? rig->request.mode : rig->mode;
    const jib_value *args = rig->request.args;
    if (mode && mode == rig->mode && !args)
        args = mode->args;
    if (!mode || (mode == rig->modes.items[0] && !args))
        return;
    jib_value option = keyed("args", args ? *args : jib_nil);
    write_command(buffer, "mode", subject_of(rig), args ? 2 : 1,
                  (jib_value[]){text_value(mode->name), record_value(&option, 1)});
}

static Track *track_of(const Recorder *recorder, const Target *target) {
    for (size_t i = recorder ? recorder->tracks.count : 0; i-- > 0;)
        if (((Track *)recorder->tracks.items[i])->target == target->id)
            return recorder->tracks.items[i];
    return NULL;
}

static bool is_introduced(const jib_runtime *runtime, const Target *target) {
    const Track *track = track_of(runtime->recorder, target);
    return track && track->has_rows;
}

static void write_size(Buffer *buffer, const Target *target) {
    write_command(buffer, "size", target->name, 1, (jib_value[]){vector_value(target->size)});
}

static void write_anchor(Buffer *buffer, const Target *target, const Anchor *anchor) {
    write_command(buffer, "anchor", target->name, 3,
                  (jib_value[]){text_value(anchor->name), vector_value(anchor->position),
                                rotation_value(anchor->rotation)});
}

void jib_recorder_note_size(jib_runtime *runtime, const Target *target) {
    if (is_introduced(runtime, target))
        write_size(&runtime->recorder->commands, target);
}

void jib_recorder_note_anchor(jib_runtime *runtime, const Target *target, const Anchor *anchor) {
    if (is_introduced(runtime, target))
        write_anchor(&runtime->recorder->commands, target, anchor);
}

void jib_recorder_lose_target(jib_runtime *runtime, const Target *target) {
    if (is_introduced(runtime, target))
        memcpy(track_of(runtime->recorder, target)->lost_name, target->name, NAME_SIZE);
}

/* After the commands that may name it; but before the introductions if a newcomer has its name. */
static void write_losses(jib_runtime *runtime) {
    Recorder *recorder = runtime->recorder;
    for (size_t i = 0; i < recorder->tracks.count; i++) {
        char *name = ((Track *)recorder->tracks.items[i])->lost_name;
        if (!*name)
            continue;
        const Target *heir = jib_target_named(runtime, name);
        Buffer *buffer =
            heir && heir->motion.count ? &recorder->introductions : &recorder->commands;
        write_command(buffer, "destroy", name, 0, NULL);
        *name = '\0';
    }
}

/* A name that any reader takes back as it is: no capitals, dots or signs, and no column's. */
static bool is_plain(const char *name) {
    static const char columns[] =
        "t|x|y|z|qx|qy|qz|qw|vx|vy|vz|look_x|look_y|zoom|free_look|look_back|"
        "switch|mode|crash|respawn|teleport|dt|real_dt|aspect|warp_x|warp_y|"
        "warp_z|event|jib|time|timestamp|tx|ty|tz";
    return jib_is_identifier(name) && !strpbrk(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") &&
           jib_choice_index(columns, name) < 0;
}

static Track *add_track(jib_runtime *runtime, const Target *target, bool is_main) {
    Recorder *recorder = runtime->recorder;
    Track *track = jib_allocate(runtime, sizeof *track);
    if (!track || jib_list_add(runtime, &recorder->tracks, track)) {
        jib_free(runtime, track);
        recorder->sheet.texts.failed = true;
        return NULL;
    }
    track->target = target->id;
    if (recorder->tracks.count == MAX_PLAYED_TARGETS + 1)
        jib_log(runtime, JIB_LOG_WARNING,
                "the recording has passed %d targets, which is all that jib run and jib view play",
                MAX_PLAYED_TARGETS);
    if (is_main)
        return track;
    char prefix[sizeof track->prefix];
    (void)snprintf(prefix, sizeof prefix, "%s.", target->name);
    if (!is_plain(target->name) || strcmp(target->name, "player") == 0 ||
        jib_list_find(&recorder->tracks, prefix))
        (void)snprintf(prefix, sizeof prefix, "target_%u.", target->id);
    memcpy(track->prefix, prefix, sizeof prefix);
    return track;
}

static void introduce(Buffer *buffer, const Track *track, const Target *target) {
    char column_name[NAME_SIZE] = "player";
    if (*track->prefix)
        (void)snprintf(column_name, sizeof column_name, "%.*s", (int)strlen(track->prefix) - 1,
                       track->prefix);
    if (strcmp(column_name, target->name) != 0)
        write_command(buffer, "rename", column_name, 1, (jib_value[]){text_value(target->name)});
    if (!vec_equal(target->size, vec(1, 1, 1)))
        write_size(buffer, target);
    for (size_t i = 0; i < target->anchors.count; i++)
        write_anchor(buffer, target, target->anchors.items[i]);
}

static const Target *followed_by(const Rig *rig) {
    return rig->next_target ? rig->next_target : rig->target;
}

/* A replay has no target before its first row, so it has missed any earlier call to follow it. */
static void introduce_to_rigs(Recorder *recorder, const Director *director, const Target *target) {
    bool is_first_row = !recorder->has_rows;
    for (size_t i = 0; i < director->rigs.count; i++) {
        const Rig *rig = director->rigs.items[i];
        if (followed_by(rig) != target || (is_first_row && rig->id == recorder->main_rig))
            continue;
        jib_value followed = {JIB_TARGET, .as.target = target->id};
        write_command(&recorder->introductions, "follow", subject_of(rig), 1, &followed);
        write_mode(&recorder->introductions, rig);
    }
}

static void put_vector(Sheet *sheet, const char *prefix, const char *stem, jib_vec3 vector) {
    char name[2 * NAME_SIZE];
    (void)snprintf(name, sizeof name, "%s%s", prefix, stem);
    jib_sheet_put(sheet, name, "x", vector.x);
    jib_sheet_put(sheet, name, "y", vector.y);
    jib_sheet_put(sheet, name, "z", vector.z);
}

static void put_if_any(Sheet *sheet, const char *prefix, const char *name, double number) {
    if (number != 0)
        jib_sheet_put(sheet, prefix, name, number);
}

static void put_target(Recorder *recorder, const Director *director, Track *track,
                       const Target *target) {
    Sheet *sheet = &recorder->sheet;
    const char *prefix = track->prefix;
    const jib_target_state *now = &target->now;
    put_vector(sheet, prefix, "", now->position);
    put_vector(sheet, prefix, "q", vec(now->rotation.x, now->rotation.y, now->rotation.z));
    jib_sheet_put(sheet, prefix, "qw", now->rotation.w);
    put_vector(sheet, prefix, "v", now->velocity);
    put_vector(sheet, prefix, "jib.a", now->acceleration);
    put_if_any(sheet, prefix, "crash", target->news.crash);
    put_if_any(sheet, prefix, "respawn", target->news.respawned);
    put_if_any(sheet, prefix, "teleport", target->news.teleported && track->has_rows);
    if (!vec_is_zero(target->news.warp))
        put_vector(sheet, prefix, "warp_", target->news.warp);

    if (!track->has_rows) {
        introduce(&recorder->introductions, track, target);
        introduce_to_rigs(recorder, director, target);
    }
    track->has_rows = true;
    for (size_t i = 0; i < target->telemetry.count; i++) {
        const Reading *reading = target->telemetry.items[i];
        if (is_plain(reading->name))
            jib_sheet_put(sheet, prefix, reading->name, reading->value);
        else
            write_command(&recorder->commands, "telemetry", target->name, 2,
                          (jib_value[]){text_value(reading->name), number_value(reading->value)});
    }
}

static void put_targets(jib_runtime *runtime, const Director *director) {
    Recorder *recorder = runtime->recorder;
    /* The main target is the first rig's, or else the first that is submitted. */
    const Target *followed = director->rigs.count ? followed_by(director->rigs.items[0]) : NULL;
    if (recorder->tracks.count == 0 && followed && followed->alive)
        add_track(runtime, followed, true);
    /* The main target first, so that it gives up the name "player" before another takes it. */
    const Track *first = recorder->tracks.count ? recorder->tracks.items[0] : NULL;
    const Target *lead = first ? jib_id_object(runtime, ID_TARGET, first->target) : NULL;
    if (lead && lead->motion.count > 0)
        put_target(recorder, director, recorder->tracks.items[0], lead);
    for (size_t i = 0; i < runtime->targets.count; i++) {
        const Target *target = runtime->targets.items[i];
        if (target == lead || target->motion.count == 0)
            continue;
        Track *track = track_of(recorder, target);
        track = track ? track : add_track(runtime, target, recorder->tracks.count == 0);
        if (track)
            put_target(recorder, director, track, target);
    }
}

static void put_input(Sheet *sheet, const Director *director) {
    const jib_input *input = &director->input;
    jib_sheet_put(sheet, "", "look_x", input->look_x);
    jib_sheet_put(sheet, "", "look_y", input->look_y);
    jib_sheet_put(sheet, "", "zoom", input->zoom);
    jib_sheet_put(sheet, "", "free_look", input->free_look);
    jib_sheet_put(sheet, "", "look_back", input->look_back);
    jib_sheet_put(sheet, "jib.", "move_right", input->move_right);
    jib_sheet_put(sheet, "jib.", "move_up", input->move_up);
    jib_sheet_put(sheet, "jib.", "move_forward", input->move_forward);
    put_if_any(sheet, "", "aspect", director->host_aspect);
}

void jib_recorder_add_row(jib_runtime *runtime) {
    Recorder *recorder = runtime->recorder;
    const Director *director = jib_id_object(runtime, ID_DIRECTOR, recorder->director);
    if (!director)
        return;
    Sheet *sheet = &recorder->sheet;
    jib_sheet_put(sheet, "", "t", runtime->time - recorder->start_time);
    jib_sheet_put(sheet, "", "dt", runtime->dt);
    jib_sheet_put(sheet, "", "real_dt", runtime->real_dt);
    write_losses(runtime);
    put_targets(runtime, director);
    put_input(sheet, director);

    Buffer *cell = &recorder->introductions, *commands = &recorder->commands;
    if (commands->length) {
        put_text(cell, cell->length ? "; " : "");
        put_text(cell, commands->text);
    }
    if (cell->length)
        jib_sheet_put_text(sheet, "event", cell->text);
    sheet->texts.failed |= cell->failed || commands->failed;
    cell->length = commands->length = 0;
    jib_sheet_end_row(sheet);
    recorder->has_rows = true;
}

/* What the host did before the recording began and a replay would lack. */
static void note_present_state(jib_runtime *runtime, const Director *director) {
    if (director->suspended)
        jib_recorder_note_suspend(director, true);
    if (!vec_is_zero(director->head_position) || !quat_equal(director->head_rotation, NO_ROTATION))
        jib_recorder_note_head(director);
    for (size_t i = 0; i < runtime->values.count; i++) {
        const NamedValue *entry = runtime->values.items[i];
        jib_recorder_note(runtime, "value", NULL, 2,
                          (jib_value[]){text_value(entry->name), *entry->value});
    }
    for (size_t i = 0; i < director->rigs.count; i++) {
        const Rig *rig = director->rigs.items[i];
        if (!followed_by(rig)->alive && !rig->awaited_target[0])
            jib_recorder_note(runtime, "follow", rig, 0, NULL);
        write_mode(&runtime->recorder->commands, rig);
        if (director->rigs.count > 1) {
            jib_recorder_note(runtime, "priority", rig, 1,
                              (jib_value[]){number_value(rig->priority)});
            jib_recorder_note(runtime, "active", rig, 1, (jib_value[]){boolean_value(rig->active)});
        }
    }
}

jib_status jib_take_start(jib_runtime *runtime, jib_director id) {
    Director *director;
    TRY(jib_take_stop(runtime));
    TRY(jib_find_director(runtime, id, &director));
    Recorder *recorder = jib_allocate(runtime, sizeof *recorder);
    if (!recorder)
        return JIB_ERROR_MEMORY;
    *recorder = (Recorder){id,
                           jib_rig_at(runtime, id, 0),
                           {.texts = {runtime}},
                           .introductions = {runtime},
                           .commands = {runtime},
                           .start_time = runtime->time};
    runtime->recorder = recorder;
    note_present_state(runtime, director);
    return JIB_OK;
}

jib_status jib_take_write(jib_runtime *runtime, jib_append_fn append, void *sink) {
    TRY(jib_enter_idle(runtime));
    if (!append)
        return jib_require(runtime, NULL, "append");
    if (!runtime->recorder)
        return jib_fail(runtime, JIB_ERROR_NOT_FOUND, "nothing is being recorded");
    runtime->busy++;
    jib_status status = jib_sheet_write(&runtime->recorder->sheet, append, sink);
    runtime->busy--;
    return status;
}

jib_status jib_take_stop(jib_runtime *runtime) {
    TRY(jib_enter_idle(runtime));
    Recorder *recorder = runtime->recorder;
    if (!recorder)
        return JIB_OK;
    jib_sheet_free(&recorder->sheet);
    jib_list_free(runtime, &recorder->tracks);
    jib_free(runtime, recorder->introductions.text);
    jib_free(runtime, recorder->commands.text);
    jib_free(runtime, recorder);
    runtime->recorder = NULL;
    return JIB_OK;
}
