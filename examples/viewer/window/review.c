/* Reviews a take. Cameras have state, so the way back to a row is a fresh runtime and every row
 * before it; at a few microseconds a row that is quick enough to scrub with. */
#include "review.h"

#include "poses.h"

#include <math.h>
#include <stdlib.h>

static const Take *played_take(const Review *review) {
    return review->resampled ? review->resampled : review->take;
}

double review_duration(const Session *session) {
    const Take *take = played_take(&session->review);
    return take_elapsed(take, take_row_count(take) - 1);
}

static bool open_stage(Session *session, Stage *stage, Failure *failure) {
    if (!session_open_stage(session, stage, failure))
        return false;
    if (stage_has_mode(stage, stage->rig, session->review.mode))
        stage_start_in(stage, session->review.mode);
    return true;
}

static bool rewind_stage(Session *session, Failure *failure) {
    Stage stage;
    if (!open_stage(session, &stage, failure))
        return false;
    session_use_stage(session, &stage);
    session->review.playback =
        (Playback){.stage = &session->stage, .take = played_take(&session->review)};
    return true;
}

/* Leaves `row` as the last one played. */
static void show_row(Session *session, size_t row, bool afresh) {
    Playback *playback = &session->review.playback;
    Failure failure;
    /* --out holds one unbroken run of the take. */
    if (session->poses.stream && !output_commit(&session->poses, &failure)) {
        session_notify(session, "%s", failure.message);
        session->lost_output = true;
    }
    session->rehearsal = true;
    bool shown = (!afresh && row + 1 >= playback->row) || rewind_stage(session, &failure);
    while (shown && playback->row <= row) {
        jib_set_drawing(session->stage.runtime, playback->row == row);
        shown = playback_step(playback, &session->frame, &failure);
    }
    session->rehearsal = false;
    session->review.clock = take_elapsed(playback->take, playback->row ? playback->row - 1 : 0);
    if (!shown)
        session_notify(session, "%s", failure.message);
}

static size_t row_at(const Take *take, double time) {
    size_t low = 0, high = take_row_count(take) - 1;
    while (low < high) {
        size_t middle = (low + high + 1) / 2;
        if (take_elapsed(take, middle) <= time)
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}

void review_seek(Session *session, double time) {
    show_row(session, row_at(session->review.playback.take, time), false);
}

void review_step(Session *session, int rows) {
    const Playback *playback = &session->review.playback;
    long long row = (long long)playback->row - 1 + rows;
    if (row >= 0 && row < (long long)take_row_count(playback->take))
        show_row(session, (size_t)row, false);
}

void review_play(Session *session, double real_dt, long long limit) {
    Review *review = &session->review;
    Playback *playback = &review->playback;
    size_t rows = take_row_count(playback->take);
    if (session->paused && playback->row > 0)
        return;
    if (playback->row == rows) {
        show_row(session, 0, true);
        session->frames++;
        return;
    }
    review->clock += real_dt * session->speed;
    jib_set_drawing(session->stage.runtime, true);
    while (limit-- > 0 && playback->row < rows &&
           take_elapsed(playback->take, playback->row) <= review->clock) {
        Failure failure;
        if (!playback_step(playback, &session->frame, &failure)) {
            session_notify(session, "%s", failure.message);
            session->paused = session->halted = true;
            break;
        }
        session->frames++;
        if (session->poses.stream)
            poses_write(&session->poses, &session->frame);
    }
    /* The clock does not run on past a row that had to wait. */
    size_t next = playback->row < rows ? playback->row : rows - 1;
    review->clock = fmin(review->clock, take_elapsed(playback->take, next));
}

static bool simulate(Session *session, Trace *trace, Failure *failure) {
    double start = seconds_now();
    session->rehearsal = true;
    Stage stage;
    Playback playback = {.stage = &stage, .take = played_take(&session->review)};
    bool ran = open_stage(session, &stage, failure);
    for (size_t row = 0; ran && row < take_row_count(playback.take); row++) {
        Frame frame = {0};
        ran = playback_step(&playback, &frame, failure);
        if (ran)
            trace_add(trace, &stage, &frame, take_elapsed(playback.take, row));
    }
    stage_close(&stage);
    session->rehearsal = false;
    session->review.cost = seconds_now() - start;
    return ran;
}

void review_resimulate(Session *session) {
    Review *review = &session->review;
    review->stale = false;
    Trace trace = {0};
    Failure failure;
    if (!simulate(session, &trace, &failure)) {
        session_notify(session, "%s", failure.message);
        trace_free(&trace);
        return;
    }
    if (review->in_gesture) {
        trace_free(&session->trace);
    } else {
        trace_free(&review->before);
        review->before = session->trace;
        session_notify(session, "Re-simulated %zu frames in %.0f ms: %zu clip, %zu hidden",
                       trace.count, 1000 * review->cost, trace.report.clip.count,
                       trace.report.hidden.count);
    }
    session->trace = trace;
    review->in_gesture = review->slider_held;
    /* While it plays, the running camera has had the change already, and blends to it. */
    if (session->paused)
        show_row(session, row_at(played_take(review), review->clock), true);
}

void review_set_rate(Session *session, double hz) {
    Review *review = &session->review;
    Failure failure;
    Take *resampled = hz > 0 ? take_resample(review->take, hz, &failure) : NULL;
    if (hz > 0 && !resampled) {
        session_notify(session, "%s", failure.message);
        return;
    }
    take_free(review->resampled);
    review->resampled = resampled;
    review->playback = (Playback){.stage = &session->stage, .take = played_take(review)};
    review->stale = true;
    show_row(session, row_at(played_take(review), review->clock), true);
}

bool review_begin(Session *session, Take *take, const char *mode, Failure *failure) {
    review_end(session);
    snprintf(session->review.mode, sizeof session->review.mode, "%s", mode);
    session->review.take = take;
    session->paused = false;
    trace_free(&session->trace);
    /* Only the command line's take meets its scripts for the first time. */
    session->rehearsal = session->stage.runtime != NULL;
    bool begun = rewind_stage(session, failure) && simulate(session, &session->trace, failure);
    session->rehearsal = false;
    if (!begun)
        review_end(session);
    return begun;
}

void review_end(Session *session) {
    Review *review = &session->review;
    take_free(review->take);
    take_free(review->resampled);
    trace_free(&review->before);
    free(review->recording.bytes);
    *review = (Review){0};
}
