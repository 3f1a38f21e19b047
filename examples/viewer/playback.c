/* Feeds a take's rows to the runtime, with every given number untouched. */
#include "playback.h"

#include "take/table.h"

#include <stdlib.h>
#include <string.h>

/* One row on its way in. */
typedef struct Feed {
    Stage *stage;
    const Take *take;
    const Row *row;
    jib_target *targets;
    Failure *skipped;
    bool jumped;
} Feed;

static jib_vec3 vector_at(const Row *row, const TakeTarget *target, int x) {
    return (jib_vec3){cell_or(row, target, x, 0), cell_or(row, target, x + 1, 0),
                      cell_or(row, target, x + 2, 0)};
}

static double frame_cell(const Feed *feed, Field field, double otherwise) {
    return cell_or(feed->row, feed->take->layout.targets, (int)field, otherwise);
}

/* A target keeps its columns when a command renames it. */
static void find_targets(Feed *feed) {
    const Layout *layout = &feed->take->layout;
    for (size_t i = 0; i < layout->target_count; i++)
        if (!jib_target_name(feed->stage->runtime, feed->targets[i]))
            feed->targets[i] = jib_target_find(feed->stage->runtime, layout->targets[i].name);
}

static bool create_targets(Feed *feed) {
    const Layout *layout = &feed->take->layout;
    find_targets(feed);
    for (size_t i = 0; i < layout->target_count; i++)
        if (!feed->targets[i] && has_cell(feed->row, &layout->targets[i], FIELD_X) &&
            jib_target_create(feed->stage->runtime, layout->targets[i].name, &feed->targets[i]))
            return false;
    return true;
}

static const char *end_of_command(const char *text) {
    for (char quote = 0; *text && (quote || *text != ';'); text++) {
        if (quote && *text == '\\' && text[1])
            text++;
        else if (quote ? *text == quote : *text == '"' || *text == '\'')
            quote = quote ? '\0' : *text;
    }
    return text;
}

static bool is_switch(const char *command) {
    return !strncmp(command, "mode ", 5) || !strncmp(command, "next ", 5) ||
           !strncmp(command, "back ", 5);
}

/* A take plays to any camera, so a command for a rig that is not loaded is passed over. */
static bool carry_out(const Feed *feed, const char *text, size_t length) {
    const Stage *stage = feed->stage;
    char *command = strndup(text, length);
    jib_status status = jib_take_command(stage->runtime, stage->director, stage->target, command);
    free(command);
    if (status != JIB_ERROR_NOT_FOUND || !strstr(jib_error(stage->runtime), "there is no rig"))
        return status == JIB_OK;
    if (!*feed->skipped->message)
        failure_set(feed->skipped, "%s:%zu: %s; such commands are skipped", feed->take->name,
                    feed->row->line, jib_error(stage->runtime));
    return true;
}

/* The commands may destroy targets. */
static bool run_commands(Feed *feed) {
    const char *at = take_text(feed->take, feed->row, FIELD_EVENT);
    if (!at)
        return true;
    while (*(at += strspn(at, "; \t\r\n"))) {
        size_t length = (size_t)(end_of_command(at) - at);
        if (!(feed->stage->no_switches && is_switch(at)) && !carry_out(feed, at, length))
            return false;
        at += length;
    }
    find_targets(feed);
    return true;
}

static bool submit_state(const Feed *feed, const TakeTarget *target, jib_target id) {
    const Row *row = feed->row;
    jib_vec3 axis = vector_at(row, target, FIELD_QX);
    jib_quat rotation = {(float)axis.x, (float)axis.y, (float)axis.z,
                         (float)cell_or(row, target, FIELD_QX + 3, 0)};
    jib_target_state state = {
        .size = sizeof state,
        .position = vector_at(row, target, FIELD_X),
        .rotation = has_cell(row, target, FIELD_QX) ? rotation : feed->take->unrotated,
        .has_velocity = has_cell(row, target, FIELD_VX),
        .has_acceleration = has_cell(row, target, FIELD_AX),
        .velocity = vector_at(row, target, FIELD_VX),
        .acceleration = vector_at(row, target, FIELD_AX),
    };
    return jib_target_submit(feed->stage->runtime, id, &state) == JIB_OK;
}

static bool submit_target(Feed *feed, const TakeTarget *target, jib_target id) {
    jib_runtime *runtime = feed->stage->runtime;
    const Row *row = feed->row;
    jib_vec3 warp = vector_at(row, target, FIELD_WARP_X);
    bool warps = warp.x != 0 || warp.y != 0 || warp.z != 0;
    bool teleports = cell_or(row, target, FIELD_TELEPORT, 0) != 0;
    bool respawns = cell_or(row, target, FIELD_RESPAWN, 0) != 0;
    double crash = cell_or(row, target, FIELD_CRASH, 0);
    feed->jumped |= warps || teleports;
    return (!warps || jib_target_warp(runtime, id, warp) == JIB_OK) &&
           (!teleports || jib_target_teleport(runtime, id) == JIB_OK) &&
           (!respawns || jib_target_respawn(runtime, id) == JIB_OK) &&
           (crash == 0 || jib_target_crash(runtime, id, crash) == JIB_OK) &&
           (!has_cell(row, target, FIELD_X) || submit_state(feed, target, id));
}

static bool submit_targets(Feed *feed) {
    const Layout *layout = &feed->take->layout;
    for (size_t i = 0; i < layout->target_count; i++)
        if (feed->targets[i] && !submit_target(feed, &layout->targets[i], feed->targets[i]))
            return false;
    for (size_t i = 0; i < layout->column_count; i++) {
        const Column *column = &layout->columns[i];
        jib_target id = feed->targets[column->target];
        double value = feed->row->cells[i];
        if (column->field == FIELD_TELEMETRY && id && given(value) &&
            jib_target_set_telemetry(feed->stage->runtime, id, column->name + column->prefix,
                                     value))
            return false;
    }
    return true;
}

static bool submit_input(const Feed *feed) {
    const Stage *stage = feed->stage;
    jib_input input = {
        .size = sizeof input,
        .look_x = frame_cell(feed, FIELD_LOOK_X, 0),
        .look_y = frame_cell(feed, FIELD_LOOK_Y, 0),
        .zoom = frame_cell(feed, FIELD_ZOOM, 0),
        .move_right = frame_cell(feed, FIELD_MOVE_RIGHT, 0),
        .move_up = frame_cell(feed, FIELD_MOVE_UP, 0),
        .move_forward = frame_cell(feed, FIELD_MOVE_FORWARD, 0),
        .free_look = frame_cell(feed, FIELD_FREE_LOOK, 0) != 0,
        .look_back = frame_cell(feed, FIELD_LOOK_BACK, 0) != 0,
        .switch_mode = !stage->no_switches && frame_cell(feed, FIELD_SWITCH, 0) != 0,
    };
    double aspect = frame_cell(feed, FIELD_ASPECT, NAN);
    return jib_director_submit(stage->runtime, stage->director, &input) == JIB_OK &&
           (!given(aspect) ||
            jib_director_set_aspect(stage->runtime, stage->director, aspect) == JIB_OK);
}

/* In the main rig, or else the first that has such a mode. */
static bool switch_mode(const Feed *feed, bool first_row) {
    Stage *stage = feed->stage;
    /* Asking again also outranks a `mode` command, which is how a recording names its start. */
    if (first_row && stage->start_mode[0])
        return stage_start_in(stage, stage->start_mode) == JIB_OK;
    const char *mode = take_text(feed->take, feed->row, FIELD_MODE);
    if (!mode || stage->no_switches)
        return true;
    jib_rig rig = stage->rig;
    for (size_t i = 0; rig && !stage_has_mode(stage, rig, mode); i++)
        rig = jib_rig_at(stage->runtime, stage->director, i);
    return jib_rig_set_mode(stage->runtime, rig ? rig : stage->rig, mode, NULL) == JIB_OK;
}

bool playback_step(Playback *playback, Frame *frame, Failure *failure) {
    const Take *take = playback->take;
    size_t index = playback->row++;
    Feed feed = {.stage = playback->stage,
                 .take = take,
                 .row = take_row(take, index),
                 .targets = playback->targets,
                 .skipped = &playback->skipped};
    if (!create_targets(&feed) || !run_commands(&feed) || !submit_targets(&feed) ||
        !submit_input(&feed) || !switch_mode(&feed, index == 0)) {
        const char *why = jib_error(feed.stage->runtime);
        return FAIL(failure, "%s:%zu: %s%s", take->name, feed.row->line, why,
                    strstr(why, "has no mode") ? " (--no-switches ignores the take's modes)" : "");
    }

    double step = index > 0 ? feed.row->elapsed - take_elapsed(take, index - 1) : 0;
    *frame = (Frame){.time = frame_cell(&feed, FIELD_T, 0),
                     .dt = frame_cell(&feed, FIELD_DT, step),
                     .real_dt = frame_cell(&feed, FIELD_REAL_DT, step),
                     .jumped = feed.jumped};
    Failure why;
    return stage_update(feed.stage, frame, 1, &why) ||
           FAIL(failure, "%s:%zu: %s", take->name, feed.row->line, why.message);
}
