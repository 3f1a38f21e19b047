/* `jib check`: loads modes, filters and rig files, flies them, and names what is wrong. */
#include "commands.h"
#include "flight.h"
#include "inspect.h"
#include "output.h"
#include "playback.h"
#include "vector.h"

#include <stdlib.h>
#include <string.h>

/* How far the same flight may differ between SLOW_HZ and FAST_HZ. A cut that lands a frame apart
 * exceeds any tolerance, so a tenth of the frames may. */
enum { SLOW_HZ = 30, FAST_HZ = 240 };
static const double tolerated_metres = 0.05, tolerated_degrees = 0.5, tolerated_share = 0.1;

/* What is tolerated instead once the view has turned faster than this, in degrees a second. */
static const double whip_degrees = 3, whip_rate = 60;

typedef struct Check {
    const Options *options;
    Take *rough, *slow, *fast;

    const char *file;
    jib_script_kind kind;
    Verdict verdict;
    Buffer need_args; /* the modes that only the rig's own scripts or the take can enter */
    bool loading;
    Failure logged; /* the first script error since a trial began */
} Check;

typedef struct Trial {
    Stage stage;
    Playback playback;
    Frame frame;
} Trial;

/* A warning in flight may be the flight's doing, but one on loading is the file's. */
static void hear_log(void *user, jib_log_level level, const char *message) {
    Check *check = user;
    if (level == JIB_LOG_ERROR && !*check->logged.message)
        failure_set(&check->logged, "%s", message);
    if (level == JIB_LOG_WARNING && check->loading)
        verdict_fault(&check->verdict, message, "");
}

static bool open_stage(Check *check, Stage *stage, const Options *options, Failure *failure) {
    *check->logged.message = '\0';
    jib_config hooks = {.user = check, .log = hear_log};
    return stage_open(stage, options, NULL, &hooks, failure);
}

static Options bare_options(const Check *check) {
    Options options = *check->options;
    options.files.count = options.sets.count = 0;
    return options;
}

/* A mode or a filter is tried in the default rig. `mode` may be null. */
static bool open_trial(Check *check, Trial *trial, const char *mode, const Take *take,
                       Failure *failure) {
    Options options = bare_options(check);
    if (check->kind == JIB_RIG_SCRIPT)
        options.files.items[options.files.count++] = check->file;
    options.mode = check->kind == JIB_MODE_SCRIPT ? check->file : NULL;
    *trial = (Trial){.playback = {.stage = &trial->stage, .take = take}};
    Stage *stage = &trial->stage;
    if (!open_stage(check, stage, &options, failure))
        return false;

    jib_runtime *runtime = stage->runtime;
    if ((check->kind == JIB_FILTER_SCRIPT &&
         jib_rig_load_filter(runtime, stage->rig, NULL, check->file) != JIB_OK) ||
        (check->kind == JIB_RIG_SCRIPT &&
         (jib_rig_set_target(runtime, stage->rig, stage->target) != JIB_OK ||
          jib_rig_set_active(runtime, stage->rig, true) != JIB_OK)) ||
        (mode && stage_start_in(stage, mode) != JIB_OK))
        return FAIL(failure, "%s", jib_error(runtime));
    return stage_apply_settings(stage, &check->options->sets, failure);
}

static bool step(Check *check, Trial *trial, Failure *failure) {
    if (!playback_step(&trial->playback, &trial->frame, failure))
        return false;
    return !trial->frame.script_failed ||
           FAIL(failure, "%s",
                *check->logged.message ? check->logged.message : jib_error(trial->stage.runtime));
}

static bool fly_rough(Check *check, Trial *trial, Failure *failure) {
    while (trial->playback.row < take_row_count(check->rough))
        if (!step(check, trial, failure))
            return false;
    return true;
}

static bool survives_setting(Check *check, const char *mode, const char *name, double value) {
    Trial trial;
    Failure failure;
    bool ok = open_trial(check, &trial, mode, check->rough, &failure) &&
              (jib_rig_set_number(trial.stage.runtime, trial.stage.rig, name, value) == JIB_OK ||
               FAIL(&failure, "%s", jib_error(trial.stage.runtime))) &&
              fly_rough(check, &trial, &failure);
    char circumstance[512];
    snprintf(circumstance, sizeof circumstance, " (with %s = %g, which its range allows)", name,
             value);
    if (!ok)
        verdict_fault(&check->verdict, failure.message, circumstance);
    stage_close(&trial.stage);
    return ok;
}

/* Whether the trial ended with an error in the mode that it began in, and not in the rig file. */
static bool failed_in(const Check *check, const Trial *trial, const char *mode, const char *error) {
    if (!trial->frame.script_failed || strcmp(trial->frame.view.mode, mode) != 0)
        return false;
    const char *rig_file = jib_rig_script(trial->stage.runtime, trial->stage.rig, NULL);
    return check->kind != JIB_FILTER_SCRIPT && strncmp(error, rig_file, strlen(rig_file)) != 0;
}

/* A game enters the first mode, and those of the cycle, with no args. The others may need some. */
static void report_failure(Check *check, const Trial *trial, const char *mode, const char *error) {
    const Stage *stage = &trial->stage;
    const char *entered = mode ? mode : stage->start_mode;
    if (!failed_in(check, trial, entered, error)) {
        verdict_fault(&check->verdict, error, "");
        return;
    }
    bool excused = mode && !jib_rig_cycles_to(stage->runtime, stage->rig, mode) &&
                   strcmp(mode, jib_rig_mode_at(stage->runtime, stage->rig, 0)) != 0;
    char circumstance[512];
    snprintf(circumstance, sizeof circumstance, " (check entered '%s' with no args%s)", entered,
             excused ? "; it is outside the cycle, so it may need some" : "");
    if (excused)
        texts_add(&check->need_args, mode);
    (excused ? verdict_note : verdict_fault)(&check->verdict, error, circumstance);
}

static bool survives(Check *check, const char *mode) {
    Trial trial;
    Failure failure;
    bool ok = open_trial(check, &trial, mode, check->rough, &failure) &&
              fly_rough(check, &trial, &failure);
    if (!ok)
        report_failure(check, &trial, mode, failure.message);
    stage_close(&trial.stage);
    return ok;
}

typedef struct Gap {
    double metres, degrees;
} Gap;

static Gap gap_between(const jib_view *a, const jib_view *b) {
    return (Gap){
        fmax(vector_distance(a->position, b->position), fabs(a->ortho_size - b->ortho_size)),
        fmax(degrees_between(a->rotation, b->rotation), fabs(a->fov - b->fov))};
}

/* Whether they differ by more than is tolerated, with `slack` added. A switch takes a frame to
 * happen, so only settled views of the same mode are compared. */
static bool differ(const jib_view *a, const jib_view *b, Gap slack, Gap *widest) {
    if (strcmp(a->mode, b->mode) != 0 || a->blend_progress < 1 || b->blend_progress < 1)
        return false;
    Gap gap = gap_between(a, b);
    *widest = (Gap){fmax(widest->metres, gap.metres), fmax(widest->degrees, gap.degrees)};
    return gap.metres > tolerated_metres + slack.metres ||
           gap.degrees > tolerated_degrees + slack.degrees;
}

/* A real take is full of landings and doorways, which a slow frame sees a frame late. In any
 * flight, what a whip pan gets wrong stays in the dead zone from then on. */
static Gap slack_after(const Check *check, Gap slack, const jib_view *before, const jib_view *now) {
    if (check->options->take)
        return gap_between(before, now);
    bool whips = degrees_between(before->rotation, now->rotation) * SLOW_HZ > whip_rate;
    return whips ? (Gap){0, whip_degrees - tolerated_degrees} : slack;
}

/* No angle in radians is wider than pi, and few lenses but a telescope's are as narrow. */
static bool may_be_radians(const jib_view *view) {
    return view->ortho_size == 0 && view->fov < 3.15;
}

static void note_radians(Check *check, const char *mode) {
    char message[512];
    snprintf(message, sizeof message, "the FOV of %s stays under 3.15", mode ? mode : "its view");
    verdict_note(&check->verdict, message, "; Jib's angles are in degrees, not radians");
}

static void compare_frame_rates(Check *check, const char *mode) {
    Trial slow, fast = {0};
    Failure failure;
    Gap gap = {0}, slack = {0};
    size_t frames = take_row_count(check->slow), narrow_frames = 0, frames_beyond = 0;
    bool ok = open_trial(check, &slow, mode, check->slow, &failure) &&
              open_trial(check, &fast, mode, check->fast, &failure);
    for (size_t frame = 0; ok && frame < frames; frame++) {
        jib_view before = slow.frame.view;
        ok = step(check, &slow, &failure);
        while (ok && fast.playback.row <= frame * (FAST_HZ / SLOW_HZ))
            ok = step(check, &fast, &failure);
        if (ok && frame > 0)
            slack = slack_after(check, slack, &before, &slow.frame.view);
        frames_beyond += ok && differ(&slow.frame.view, &fast.frame.view, slack, &gap);
        narrow_frames += ok && may_be_radians(&slow.frame.view);
    }
    if (narrow_frames == frames)
        note_radians(check, mode);
    if (ok && (double)frames_beyond > tolerated_share * (double)frames)
        ok = FAIL(&failure,
                  "%s depends on the frame rate: %d and %d Hz differ by up to %.3g m and %.3g "
                  "degrees, where %g m and %g degrees are tolerated; smooth with jib.damper or "
                  "jib.spring, and scale steps by frame.dt",
                  mode ? mode : "its motion", SLOW_HZ, FAST_HZ, gap.metres, gap.degrees,
                  tolerated_metres, tolerated_degrees);
    if (!ok)
        report_failure(check, slow.frame.script_failed ? &slow : &fast, mode, failure.message);
    stage_close(&slow.stage);
    stage_close(&fast.stage);
}

static void try_mode(Check *check, const char *mode) {
    if (survives(check, mode))
        compare_frame_rates(check, mode);
}

/* In a rig file every script's settings are tried, and otherwise the file's own. */
static bool is_on_trial(const Check *check, const Stage *stage, const char *section) {
    const char *script = jib_rig_script(stage->runtime, stage->rig, section);
    return script && (check->kind == JIB_RIG_SCRIPT || strstr(script, check->file) ||
                      same_file(script, check->file));
}

static void try_ranges(Check *check, const Stage *stage) {
    jib_setting_info info = {.size = sizeof info};
    for (size_t i = 0; jib_rig_setting_at(stage->runtime, stage->rig, i, &info) == JIB_OK; i++) {
        const jib_setting *setting = info.setting;
        bool is_number =
            setting->type == JIB_SETTING_NUMBER || setting->type == JIB_SETTING_INTEGER;
        if (!is_number || setting->min == setting->max || !is_on_trial(check, stage, info.section))
            continue;
        char name[256];
        snprintf(name, sizeof name, "%s.%s", info.section, setting->name);
        bool can_enter = stage_has_mode(stage, stage->rig, info.section) &&
                         !texts_have(&check->need_args, info.section);
        const char *mode = can_enter ? info.section : NULL;
        const double ends[] = {setting->min, setting->max}, unbounded = 1e15;
        for (int end = 0; end < 2; end++)
            if (fabs(ends[end]) < unbounded && !survives_setting(check, mode, name, ends[end]))
                break;
    }
}

static bool identify(Check *check, Failure *failure) {
    Options options = bare_options(check);
    Stage stage;
    bool ok = open_stage(check, &stage, &options, failure) &&
              (jib_identify(stage.runtime, check->file, &check->kind) == JIB_OK ||
               FAIL(failure, "%s", jib_error(stage.runtime)));
    stage_close(&stage);
    return ok;
}

static void try_file(Check *check) {
    Failure failure;
    Trial loaded = {0};
    const Stage *stage = &loaded.stage;
    check->loading = true;
    bool ok = identify(check, &failure) && open_trial(check, &loaded, NULL, NULL, &failure);
    check->loading = false;
    if (!ok) {
        verdict_fault(&check->verdict, failure.message, "");
    } else if (check->kind == JIB_RIG_SCRIPT) {
        const char *mode;
        for (size_t i = 0; (mode = jib_rig_mode_at(stage->runtime, stage->rig, i)); i++)
            try_mode(check, mode);
        if (check->options->take)
            survives(check, NULL); /* from the take's own first mode, with its args */
    } else {
        try_mode(check, NULL);
    }
    if (!check->verdict.faults)
        try_ranges(check, stage);
    if (ok)
        inspect_settings(stage, &check->verdict);
    if (!check->verdict.faults && !check->options->take)
        inspect_listeners(&check->verdict);
    stage_close(&loaded.stage);
}

static int check_file(Check *check, const char *file) {
    static const char *const kinds[] = {"mode", "filter", "rig file"};
    Failure failure;
    if (has_extension(file, ".lua") && !file_is_readable(file, &failure))
        return failure_print(&failure);
    check->file = file;
    check->verdict = (Verdict){.file = file};
    check->need_args = (Buffer){0};
    try_file(check);
    free(check->verdict.said.bytes);
    free(check->need_args.bytes);

    if (check->verdict.faults)
        return EXIT_CHECK_FAILED;
    printf("%s: ok (%s)%s\n", file, kinds[check->kind],
           check->verdict.notes ? ", but see above" : "");
    fflush(stdout);
    return EXIT_DONE;
}

/* The fast take is made from the slow one, so that both follow the very same path. */
static bool prepare_flights(Check *check, Failure *failure) {
    bool own = check->options->take;
    check->rough = own ? take_load(check->options, failure) : flight_rough(failure);
    if (check->rough)
        check->slow = own ? take_resample(check->rough, SLOW_HZ, failure) : flight_smooth(failure);
    if (check->slow)
        check->fast = take_resample(check->slow, FAST_HZ, failure);
    return check->fast != NULL;
}

int check_command(const Options *options) {
    Check check = {.options = options};
    Failure failure;
    int worst = prepare_flights(&check, &failure) ? EXIT_DONE : failure_print(&failure);
    for (size_t i = 0; check.fast && i < options->files.count; i++) {
        int status = check_file(&check, options->files.items[i]);
        worst = status > worst ? status : worst;
    }
    take_free(check.rough);
    take_free(check.slow);
    take_free(check.fast);
    return worst;
}
