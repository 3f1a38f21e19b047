/* `jib check`: loads modes, filters and rig files, flies them, and names what is wrong. */
#include "buffer.h"
#include "commands.h"
#include "flight.h"
#include "output.h"
#include "playback.h"
#include "vector.h"

#include <string.h>

/* How far the same flight may differ between SLOW_HZ and FAST_HZ. A cut that lands a frame apart
 * exceeds any tolerance, so a tenth of the frames may. */
enum { SLOW_HZ = 30, FAST_HZ = 240 };
static const double tolerated_metres = 0.05, tolerated_degrees = 0.5, tolerated_share = 0.1;

typedef struct Check {
    const Options *options;
    Take *rough, *slow, *fast;

    const char *file;
    jib_script_kind kind;
    size_t findings;
    Failure logged; /* the first script error since a trial began */
} Check;

typedef struct Trial {
    Stage stage;
    Playback playback;
    Frame frame;
} Trial;

static void keep_first_error(void *user, jib_log_level level, const char *message) {
    Check *check = user;
    if (level == JIB_LOG_ERROR && !*check->logged.message)
        failure_set(&check->logged, "%s", message);
}

/* Script errors start with their own file and line. */
static void report_finding(Check *check, const char *circumstance, const char *message) {
    if (strncmp(message, check->file, strlen(check->file)) != 0)
        fprintf(stderr, "%s: ", check->file);
    int first_line = (int)strcspn(message, "\n");
    fprintf(stderr, "%.*s%s%s\n", first_line, message, circumstance, message + first_line);
    check->findings++;
}

static bool open_stage(Check *check, Stage *stage, const Options *options, Failure *failure) {
    *check->logged.message = '\0';
    jib_config hooks = {.user = check, .log = keep_first_error};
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
    jib_switch cut = {.size = sizeof cut, .has_duration = true};
    if ((check->kind == JIB_FILTER_SCRIPT &&
         jib_rig_load_filter(runtime, stage->rig, NULL, check->file) != JIB_OK) ||
        (check->kind == JIB_RIG_SCRIPT &&
         (jib_rig_set_target(runtime, stage->rig, stage->target) != JIB_OK ||
          jib_rig_set_active(runtime, stage->rig, true) != JIB_OK)) ||
        (mode && jib_rig_set_mode(runtime, stage->rig, mode, &cut) != JIB_OK))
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

/* With the setting `name` at `value`, unless that is null. */
static bool survives(Check *check, const char *mode, const char *name, double value) {
    Trial trial;
    Failure failure;
    bool ok = open_trial(check, &trial, mode, check->rough, &failure);
    if (ok && name && jib_rig_set_number(trial.stage.runtime, trial.stage.rig, name, value))
        ok = FAIL(&failure, "%s", jib_error(trial.stage.runtime));
    while (ok && trial.playback.row < take_row_count(check->rough))
        ok = step(check, &trial, &failure);
    char circumstance[256] = "";
    if (name)
        snprintf(circumstance, sizeof circumstance, " (with %s = %g, which its range allows)", name,
                 value);
    if (!ok)
        report_finding(check, circumstance, failure.message);
    stage_close(&trial.stage);
    return ok;
}

typedef struct Gap {
    double metres, degrees;
    size_t frames_beyond;
} Gap;

/* A switch takes a frame to happen, so only settled views of the same mode are compared. */
static void widen(Gap *gap, const jib_view *a, const jib_view *b) {
    if (strcmp(a->mode, b->mode) != 0 || a->blend_progress < 1 || b->blend_progress < 1)
        return;
    double metres =
        fmax(vector_distance(a->position, b->position), fabs(a->ortho_size - b->ortho_size));
    double degrees = fmax(degrees_between(a->rotation, b->rotation), fabs(a->fov - b->fov));
    gap->metres = fmax(gap->metres, metres);
    gap->degrees = fmax(gap->degrees, degrees);
    gap->frames_beyond += metres > tolerated_metres || degrees > tolerated_degrees;
}

static void compare_frame_rates(Check *check, const char *mode) {
    Trial slow, fast = {0};
    Failure failure;
    Gap gap = {0};
    size_t frames = take_row_count(check->slow);
    bool ok = open_trial(check, &slow, mode, check->slow, &failure) &&
              open_trial(check, &fast, mode, check->fast, &failure);
    for (size_t frame = 0; ok && frame < frames; frame++) {
        ok = step(check, &slow, &failure);
        while (ok && fast.playback.row <= frame * (FAST_HZ / SLOW_HZ))
            ok = step(check, &fast, &failure);
        if (ok)
            widen(&gap, &slow.frame.view, &fast.frame.view);
    }
    if (ok && (double)gap.frames_beyond > tolerated_share * (double)frames)
        ok = FAIL(&failure,
                  "%s depends on the frame rate: %d and %d Hz differ by up to %.3g m and %.3g "
                  "degrees, where %g m and %g degrees are tolerated; smooth with jib.damper or "
                  "jib.spring, and scale steps by frame.dt",
                  mode ? mode : "its motion", SLOW_HZ, FAST_HZ, gap.metres, gap.degrees,
                  tolerated_metres, tolerated_degrees);
    if (!ok)
        report_finding(check, "", failure.message);
    stage_close(&slow.stage);
    stage_close(&fast.stage);
}

static void try_mode(Check *check, const char *mode) {
    if (survives(check, mode, NULL, 0))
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
        const char *mode = stage_has_mode(stage, stage->rig, info.section) ? info.section : NULL;
        const double ends[] = {setting->min, setting->max}, unbounded = 1e15;
        for (int end = 0; end < 2; end++)
            if (fabs(ends[end]) < unbounded && !survives(check, mode, name, ends[end]))
                break;
    }
}

static void check_collision_mask(Check *check, const Stage *stage) {
    jib_setting_info enabled = {.size = sizeof enabled}, mask = enabled;
    if (jib_rig_get(stage->runtime, stage->rig, "collision.enabled", &enabled) == JIB_OK &&
        jib_rig_get(stage->runtime, stage->rig, "collision.mask", &mask) == JIB_OK &&
        enabled.value->as.boolean && mask.value->as.number == 0)
        report_finding(check, "",
                       "collision is enabled but collision.mask is empty, so nothing blocks the "
                       "camera");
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

static int check_file(Check *check, const char *file) {
    static const char *const kinds[] = {"mode", "filter", "rig file"};
    Failure failure;
    if (has_extension(file, ".lua") && !file_is_readable(file, &failure))
        return failure_print(&failure);
    check->file = file;
    check->findings = 0;

    Trial loaded = {0};
    const Stage *stage = &loaded.stage;
    if (!identify(check, &failure) || !open_trial(check, &loaded, NULL, NULL, &failure)) {
        report_finding(check, "", failure.message);
    } else if (check->kind == JIB_RIG_SCRIPT) {
        const char *mode;
        for (size_t i = 0; (mode = jib_rig_mode_at(stage->runtime, stage->rig, i)); i++)
            try_mode(check, mode);
    } else {
        try_mode(check, NULL);
    }
    if (check->findings == 0)
        try_ranges(check, stage);
    if (stage->runtime)
        check_collision_mask(check, stage);
    stage_close(&loaded.stage);

    if (check->findings)
        return EXIT_CHECK_FAILED;
    printf("%s: ok (%s)\n", file, kinds[check->kind]);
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
