/* Opens and closes a session, plays it live, and records it. */
#include "session.h"

#include "poses.h"
#include "review.h"
#include "saving.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

void session_notify(Session *session, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(session->notice.message, sizeof session->notice.message, format, arguments);
    va_end(arguments);
    session->notice_time = seconds_now();
    fprintf(stderr, "%s\n", session->notice.message);
}

static void log_message(void *user, jib_log_level level, const char *message) {
    Session *session = user;
    if (session->rehearsal)
        return;
    /* The window lists errors for as long as they last, so they need no notice. */
    if (level == JIB_LOG_ERROR)
        fprintf(stderr, "%s\n", message);
    else
        session_notify(session, "%s%s", level == JIB_LOG_WARNING ? "warning: " : "", message);
}

static bool read_script(void *user, const char *path, jib_append_fn append, void *sink) {
    Session *session = user;
    return sources_read(&session->sources, path, session->rehearsal, append, sink);
}

bool session_open_stage(Session *session, Stage *stage, Failure *failure) {
    jib_config hooks = {.user = session, .log = log_message, .read_file = read_script};
    if (!stage_open(stage, &session->options, &session->level, &hooks, failure))
        return false;
    tweaks_apply(&session->tweaks, stage->runtime, stage->director);
    return true;
}

void session_use_stage(Session *session, const Stage *stage) {
    stage_close(&session->stage);
    session->stage = *stage;
    session->directors[0] = stage->director;
    session->view_count = 1;
    session->frame = (Frame){.rig = "", .view = {.mode = ""}};
}

static bool add_second_view(Session *session, const char *player, Failure *failure) {
    Stage view = session->stage;
    view.target = jib_target_find(view.runtime, player);
    if (!stage_add_view(&view, &session->options, failure))
        return false;
    tweaks_apply(&session->tweaks, view.runtime, view.director);
    session->directors[session->view_count++] = view.director;
    return true;
}

static bool start_live(Session *session, bool record, Failure *failure) {
    char mode[64];
    snprintf(mode, sizeof mode, "%s", session->frame.view.mode);
    Stage stage;
    if (!session_open_stage(session, &stage, failure))
        return false;
    session_use_stage(session, &stage);
    review_end(session);
    trace_free(&session->trace);
    session->paused = false;
    session->recording = record;
    if ((record && jib_take_start(stage.runtime, stage.director) != JIB_OK) ||
        scene_attach(session->scene, stage.runtime) != JIB_OK)
        return FAIL(failure, "%s", jib_error(stage.runtime));
    if (stage_has_mode(&stage, stage.rig, mode))
        stage_start_in(&session->stage, mode);
    const char *second = scene_info(session->scene)->players[1];
    return !second || add_second_view(session, second, failure);
}

/* Finds out at the start, rather than after the play, that a file cannot be written. */
static bool can_write(const char *flag, const char *path, const Options *options,
                      Failure *failure) {
    Output trial = {0};
    bool opened = !path || output_open_flag(&trial, flag, path, options, failure);
    output_discard(&trial);
    return opened;
}

static bool start(Session *session, Failure *failure) {
    Options *options = &session->options;
    if (options->take && options->record)
        return FAIL(failure, "--record records live play, so it cannot go with --take");
    if (!options->take && !options->scene)
        options->scene = options->level ? "character" : scene_info_at(0)->name;
    if (!furnish(options, &session->level, &session->scene, failure) ||
        !can_write("--record", options->record, options, failure) ||
        !can_write("--screenshot", options->screenshot, options, failure) ||
        (options->out && !poses_open(&session->poses, options, failure)))
        return false;
    if (!options->take)
        return start_live(session, options->record != NULL, failure);
    Take *take = take_load(options, failure);
    return take && review_begin(session, take, "", failure);
}

static void release(Session *session) {
    output_discard(&session->poses);
    review_end(session);
    stage_close(&session->stage);
    trace_free(&session->trace);
    tweaks_free(&session->tweaks);
    free(session->tunings.bytes);
    sources_free(&session->sources);
    scene_destroy(session->scene);
    level_free(&session->level);
    free(session);
}

Session *session_open(const Options *options, Failure *failure) {
    Session *session = malloc(sizeof *session);
    if (!session) {
        failure_set(failure, "out of memory");
        return NULL;
    }
    *session = (Session){.options = *options, .speed = 1, .frame = {.view = {.mode = ""}}};
    if (start(session, failure))
        return session;
    release(session);
    return NULL;
}

static void append_bytes(void *buffer, const char *bytes, size_t count) {
    buffer_append(buffer, bytes, count);
}

/* Ends the first run of frames, which is what --out and --record hold. */
static void finish_outputs(Session *session, const Buffer *recording) {
    Failure failure;
    const char *path = session->options.record;
    session->options.record = NULL;
    bool written = !path || save_bytes(path, recording->bytes, recording->count, &failure);
    written &= !session->poses.stream || output_commit(&session->poses, &failure);
    output_discard(&session->poses);
    if (!written)
        session_notify(session, "%s", failure.message);
    session->lost_output |= !written;
}

static Buffer end_recording(Session *session) {
    Buffer text = {0};
    if (session->recording) {
        jib_take_write(session->stage.runtime, append_bytes, &text);
        jib_take_stop(session->stage.runtime);
    }
    session->recording = false;
    finish_outputs(session, &text);
    return text;
}

int session_close(Session *session) {
    if (!session)
        return EXIT_DONE;
    free(end_recording(session).bytes);
    print_unsaved(&session->tweaks, &session->stage);
    jib_problem problem = {.size = sizeof problem};
    int status = session->lost_output || session->halted               ? EXIT_BAD_INPUT
                 : jib_problem_at(session->stage.runtime, 0, &problem) ? EXIT_CHECK_FAILED
                                                                       : EXIT_DONE;
    release(session);
    return status;
}

double session_time(const Session *session) {
    return session->review.take ? session->review.clock : session->frame.time;
}

void session_refresh(Session *session, double real_dt) {
    bool reloaded = false;
    jib_reload(session->stage.runtime, real_dt, &reloaded);
    if (reloaded) {
        sources_accept(&session->sources, session->stage.runtime);
        tweaks_yield(&session->tweaks, session->stage.runtime, session->stage.director);
        stage_drop_displaced(&session->stage, &session->options.sets);
        session_notify(session, "Reloaded");
        session->review.stale = true;
    }
    if (session->review.take && session->review.stale)
        review_resimulate(session);
}

void session_play(Session *session, double real_dt, Hands *hands, double aspect) {
    jib_runtime *runtime = session->stage.runtime;
    for (size_t i = 0; i < session->view_count; i++) {
        hands[i].controls.director = session->directors[i];
        jib_director_set_aspect(runtime, session->directors[i], aspect);
    }
    Frame *frame = &session->frame;
    frame->real_dt = session->trace.report.frames ? real_dt : 0;
    frame->dt = session->paused ? session->stepping * (1.0 / SCENE_TICK_RATE)
                                : frame->real_dt * session->speed;
    session->stepping = false;
    jib_set_drawing(runtime, true);
    Failure failure;
    if (!play_scene(session->scene, hands, &session->stage, frame, &failure)) {
        session_notify(session, "%s", failure.message);
        session->halted = true;
        return;
    }
    session->frames++;
    if (session->poses.stream)
        poses_write(&session->poses, frame);
    if (frame->dt > 0 || session->trace.count == 0)
        trace_add(&session->trace, &session->stage, frame, frame->time);
    trace_forget(&session->trace, frame->time - LIVE_HISTORY);
}

bool session_tweak(Session *session, const Tweak *tweak) {
    for (size_t i = 0; i < session->view_count; i++) {
        if (tweak_apply(tweak, session->stage.runtime, session->directors[i]) != JIB_OK) {
            session_notify(session, "%s", jib_error(session->stage.runtime));
            return false;
        }
    }
    session->review.stale = true;
    return tweaks_keep(&session->tweaks, tweak);
}

void session_emit(Session *session, const char *event) {
    const Stage *stage = &session->stage;
    char command[512];
    snprintf(command, sizeof command, "emit %s", event);
    for (size_t i = 0; i < session->view_count; i++) {
        if (jib_take_command(stage->runtime, session->directors[i], stage->target, command)) {
            session_notify(session, "%s", jib_error(stage->runtime));
            return;
        }
    }
    session_notify(session, "Emitted %s", event);
}

void session_set_mode(Session *session, jib_rig rig, const char *mode) {
    Review *review = &session->review;
    if (review->take && rig == session->stage.rig) {
        snprintf(review->mode, sizeof review->mode, "%s", mode);
        review->stale = true;
    }
    jib_rig_set_mode(session->stage.runtime, rig, mode, NULL);
}

void session_go_live(Session *session, bool record) {
    if (!session->options.scene) {
        session_notify(session, "There is no scene to play: choose one with the keys 1 to 5");
        return;
    }
    free(end_recording(session).bytes);
    Failure failure;
    session->rehearsal = true;
    bool started = start_live(session, record, &failure);
    session->rehearsal = false;
    if (!started)
        session_notify(session, "%s", failure.message);
}

void session_stop_recording(Session *session) {
    Buffer text = end_recording(session);
    Failure failure;
    Take *take = take_parse("the recording", text.bytes ? text.bytes : "", text.count, &failure);
    if (take && review_begin(session, take, session->stage.start_mode, &failure)) {
        session->review.recording = text;
        return;
    }
    session_notify(session, "%s", failure.message);
    free(text.bytes);
}

void session_save_take(Session *session) {
    const Buffer *text = &session->review.recording;
    char path[64];
    Failure failure;
    unused_name(path, sizeof path, "take", "csv");
    if (!text->bytes)
        session_notify(session, "There is no recording to save: press R, play, and press R again");
    else if (save_bytes(path, text->bytes, text->count, &failure))
        session_notify(session, "Saved %s", path);
    else
        session_notify(session, "%s", failure.message);
}
