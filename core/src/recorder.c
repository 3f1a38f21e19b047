/* A frame's row of the take, and the commands in its event cell. */
#include "recorder.h"

#include "director.h"
#include "shared.h"
#include "sheet.h"

#include <stdio.h>
#include <string.h>

/* A target that has columns in the take. */
typedef struct Track {
    char prefix[NAME_SIZE + 1]; /* "" for the main target, else "name." */
    jib_target target;
    bool has_rows;
} Track;

typedef struct Recorder {
    jib_director director;
    jib_rig main_rig; /* is called "", so that the take can be played to a rig file of any name */
    Sheet sheet;
    List tracks;
    Buffer introductions; /* of the targets that the next row is the first for */
    Buffer commands;      /* since the last row */
    double start_time;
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

void jib_recorder_note(jib_runtime *runtime, const char *verb, const Rig *rig, size_t count,
                       const jib_value *args) {
    if (!jib_recorder_hears(runtime, rig ? rig->director : NULL) || (rig && !rig->director))
        return;
    const char *subject = rig ? rig->name : NULL;
    if (rig && rig->id == runtime->recorder->main_rig)
        subject = "";
    write_command(&runtime->recorder->commands, verb, subject, count, args);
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

/* Before the introductions, as a newcomer may take the name. */
void jib_recorder_lose_target(jib_runtime *runtime, const Target *target) {
    if (is_introduced(runtime, target))
        write_command(&runtime->recorder->introductions, "destroy", target->name, 0, NULL);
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

static void put_target(Recorder *recorder, Track *track, const Target *target) {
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

    if (!track->has_rows)
        introduce(&recorder->introductions, track, target);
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
    if (recorder->tracks.count == 0) {
        const Rig *rig = director->rigs.count ? director->rigs.items[0] : NULL;
        const Target *lead = !rig               ? runtime->nobody
                             : rig->next_target ? rig->next_target
                                                : rig->target;
        add_track(runtime, lead, true);
    }
    /* The main target first, so that it gives up the name "player" before another takes it. */
    const Track *first = recorder->tracks.count ? recorder->tracks.items[0] : NULL;
    const Target *lead = first ? jib_id_object(runtime, ID_TARGET, first->target) : NULL;
    if (lead && lead->motion.count > 0)
        put_target(recorder, recorder->tracks.items[0], lead);
    for (size_t i = 0; i < runtime->targets.count; i++) {
        const Target *target = runtime->targets.items[i];
        if (target == lead || target->motion.count == 0)
            continue;
        Track *track = track_of(recorder, target);
        track = track ? track : add_track(runtime, target, false);
        if (track)
            put_target(recorder, track, target);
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
}

/* What the host did before the recording began and a replay would lack. */
static void note_present_state(jib_runtime *runtime, const Director *director) {
    for (size_t i = 0; i < runtime->values.count; i++) {
        const NamedValue *entry = runtime->values.items[i];
        jib_recorder_note(runtime, "value", NULL, 2,
                          (jib_value[]){text_value(entry->name), *entry->value});
    }
    for (size_t i = 0; i < director->rigs.count; i++) {
        const Rig *rig = director->rigs.items[i];
        const Mode *mode = rig->request.mode ? rig->request.mode : rig->mode;
        if (mode && mode != rig->modes.items[0])
            jib_recorder_note(runtime, "mode", rig, 1, (jib_value[]){text_value(mode->name)});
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
