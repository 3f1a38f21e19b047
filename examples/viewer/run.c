/* `jib run`: films a take with no window, writes the poses and reports on the camera. */
#include "commands.h"
#include "furnish.h"
#include "playback.h"
#include "poses.h"
#include "report.h"

#include <signal.h>
#include <unistd.h>

typedef struct Run {
    Options options;
    Take *take; /* without one, the scene drives itself */
    Scene *scene;
    size_t frames;
    Level level;
    Stage stage;
    Output poses;
    Report report;
    double next_progress; /* on the clock of seconds_now */
    bool progress_shown;
} Run;

/* A signal only stops the loop, so that the unfinished poses file can be removed. */
static volatile sig_atomic_t interruption;

static void interrupt(int signal_number) {
    interruption = signal_number;
}

static void catch_interruptions(void) {
    const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++)
        if (signal(signals[i], interrupt) == SIG_IGN)
            signal(signals[i], SIG_IGN);
}

static void show_progress(Run *run, size_t row) {
    if (row % 256 != 0 || seconds_now() < run->next_progress)
        return;
    bool terminal = isatty(STDERR_FILENO);
    size_t rows = run->frames;
    fprintf(stderr, "frame %zu of %zu (%zu%%)%c", row, rows, 100 * row / rows,
            terminal ? '\r' : '\n');
    run->next_progress = seconds_now() + (terminal ? 0.2 : 5);
    run->progress_shown = terminal;
}

static bool prepare(Run *run, Failure *failure) {
    Options *options = &run->options;
    if (options->take && !(run->take = take_load(options, failure)))
        return false;
    run->frames =
        run->take ? take_row_count(run->take) : (size_t)(60 / scene_frame_length(options)) + 1;
    if (options->frames && (!run->take || (size_t)options->frames < run->frames))
        run->frames = (size_t)options->frames;
    return furnish(options, &run->level, options->scene ? &run->scene : NULL, failure) &&
           stage_open(&run->stage, options, &run->level, NULL, failure) &&
           (run->take || scene_attach(run->scene, run->stage.runtime) == JIB_OK ||
            FAIL(failure, "%s", jib_error(run->stage.runtime))) &&
           (!options->out || poses_open(&run->poses, options, failure));
}

static bool film(Run *run, Failure *failure) {
    Playback playback = {.stage = &run->stage, .take = run->take};
    if (run->poses.draft)
        catch_interruptions();
    run->next_progress = seconds_now() + 2;
    Frame frame = {0};
    for (size_t row = 0; row < run->frames; row++) {
        if (interruption)
            return FAIL(failure, "interrupted; %s is as it was", run->poses.path);
        frame.dt = frame.real_dt = row > 0 ? scene_frame_length(&run->options) : 0;
        if (!(run->take ? playback_step(&playback, &frame, failure)
                        : play_scene(run->scene, NULL, &run->stage, &frame, failure)))
            return false;
        report_add(&run->report, &run->stage, &frame);
        if (run->poses.stream)
            poses_write(&run->poses, &frame);
        show_progress(run, row + 1);
    }
    if (run->progress_shown)
        fputs("\033[K", stderr);
    if (*playback.skipped.message)
        fprintf(stderr, "jib: warning: %s\n", playback.skipped.message);
    return !run->poses.stream || output_commit(&run->poses, failure);
}

static int conclude(const Run *run, FILE *stream) {
    (run->options.json ? report_print_json : report_print)(&run->report, stream);
    fflush(stream);
    if (!run->report.has_level && run->options.fail_on & (FAIL_ON_CLIP | FAIL_ON_HIDDEN))
        fputs("jib: warning: with no --level, no frame can clip or be hidden\n", stderr);
    unsigned faults = report_faults(&run->report) & run->options.fail_on;
    for (unsigned i = 0; i < FAIL_ON_COUNT; i++)
        if (faults & 1U << i)
            fprintf(stderr, "jib: the check '%s' did not hold\n", fail_on_names[i]);
    return faults || run->report.script_failures.count ? EXIT_CHECK_FAILED : EXIT_DONE;
}

int run_command(const Options *options) {
    Run run = {.options = *options};
    Failure failure;
    bool ready = prepare(&run, &failure);
    FILE *report_stream = run.poses.stream == stdout ? stderr : stdout;
    int status =
        ready && film(&run, &failure) ? conclude(&run, report_stream) : failure_print(&failure);
    output_discard(&run.poses);
    stage_close(&run.stage);
    level_free(&run.level);
    scene_destroy(run.scene);
    take_free(run.take);
    if (interruption) {
        signal(interruption, SIG_DFL);
        raise(interruption);
    }
    return status;
}
