/* Builds a runtime from the command line, and advances it. */
#include "stage.h"

#include "buffer.h"

#include <string.h>
#include <time.h>
#include <unistd.h>

static void log_to_stderr(void *user, jib_log_level level, const char *message) {
    (void)user;
    fprintf(stderr, "%s%s\n", level == JIB_LOG_WARNING ? "warning: " : "", message);
}

static void cast_against_level(void *collider, const jib_sweep *sweep, jib_hit *hit) {
    jib_cast(collider, sweep, hit);
}

static bool succeeded(const Stage *stage, jib_status status, Failure *failure) {
    return status == JIB_OK || FAIL(failure, "%s", jib_error(stage->runtime));
}

static bool load_rigs(Stage *stage, const Words *files, Failure *failure) {
    for (size_t i = 0; i == 0 || i < files->count; i++) {
        jib_rig rig;
        const char *file = files->count ? files->items[i] : NULL;
        jib_status status =
            jib_rig_load(stage->runtime, stage->director, file, stage->target, &rig);
        if (!succeeded(stage, status, failure))
            return false;
        if (i == 0)
            stage->rig = rig;
    }
    return true;
}

bool stage_has_mode(const Stage *stage, jib_rig rig, const char *name) {
    const char *mode;
    for (size_t i = 0; (mode = jib_rig_mode_at(stage->runtime, rig, i)); i++)
        if (strcmp(mode, name) == 0)
            return true;
    return false;
}

jib_status stage_start_in(Stage *stage, const char *mode) {
    if (mode != stage->start_mode)
        snprintf(stage->start_mode, sizeof stage->start_mode, "%s", mode);
    jib_switch cut = {.size = sizeof cut, .has_blend = true};
    return jib_rig_set_mode(stage->runtime, stage->rig, mode, &cut);
}

static bool choose_mode(Stage *stage, const char *mode, Failure *failure) {
    bool is_file = has_extension(mode, ".lua");
    const char *stem = strrchr(mode, '/') ? strrchr(mode, '/') + 1 : mode;
    char name[256];
    snprintf(name, sizeof name, "%.*s", (int)strlen(stem) - (is_file ? 4 : 0), stem);

    stage->mode_loaded = is_file || !stage_has_mode(stage, stage->rig, name);
    if (stage->mode_loaded &&
        !succeeded(stage, jib_rig_load_mode(stage->runtime, stage->rig, name, mode), failure))
        return false;
    return succeeded(stage, stage_start_in(stage, name), failure);
}

static const char *rig_name(const Stage *stage, jib_rig rig) {
    jib_rig_info info = {.size = sizeof info};
    return rig && jib_rig_read(stage->runtime, rig, &info) == JIB_OK ? info.name : "";
}

static jib_rig find_rig(const Stage *stage, const char *name) {
    jib_rig rig;
    for (size_t i = 0; (rig = jib_rig_at(stage->runtime, stage->director, i)); i++)
        if (strcmp(rig_name(stage, rig), name) == 0)
            break;
    return rig;
}

/* The parts of [RIG:]KEY=VALUE. */
typedef struct Assignment {
    char rig_name[256], key[256];
    jib_rig rig; /* 0 if none has that name */
    const char *value;
} Assignment;

static Assignment parse_assignment(const Stage *stage, const char *text) {
    Assignment parts = {.rig = stage->rig, .value = strchr(text, '=') + 1};
    snprintf(parts.rig_name, sizeof parts.rig_name, "%.*s", (int)(parts.value - 1 - text), text);
    char *colon = strrchr(parts.rig_name, ':');
    snprintf(parts.key, sizeof parts.key, "%s", colon ? colon + 1 : parts.rig_name);
    if (colon) {
        *colon = '\0';
        parts.rig = find_rig(stage, parts.rig_name);
    }
    return parts;
}

static bool apply_setting(Stage *stage, const char *text, Failure *failure) {
    Assignment parts = parse_assignment(stage, text);
    if (!parts.rig)
        return FAIL(failure, "--set %s: no rig is called '%s'", text, parts.rig_name);
    if (jib_rig_set(stage->runtime, parts.rig, parts.key, parts.value) != JIB_OK)
        return FAIL(failure, "--set %s: %s", text, jib_error(stage->runtime));
    return true;
}

void stage_drop_displaced(const Stage *stage, Words *sets) {
    size_t kept = 0;
    for (size_t i = 0; i < sets->count; i++) {
        Assignment parts = parse_assignment(stage, sets->items[i]);
        jib_setting_info info = {.size = sizeof info};
        if (jib_rig_get(stage->runtime, parts.rig, parts.key, &info) == JIB_OK &&
            info.origin == JIB_FROM_CALL)
            sets->items[kept++] = sets->items[i];
    }
    sets->count = kept;
}

bool stage_apply_settings(Stage *stage, const Words *sets, Failure *failure) {
    for (size_t i = 0; i < sets->count; i++)
        if (!apply_setting(stage, sets->items[i], failure))
            return false;
    return true;
}

bool stage_add_view(Stage *stage, const Options *options, Failure *failure) {
    return succeeded(stage, jib_director_create(stage->runtime, &stage->director), failure) &&
           load_rigs(stage, &options->files, failure) &&
           (!options->mode || choose_mode(stage, options->mode, failure)) &&
           stage_apply_settings(stage, &options->sets, failure);
}

static bool furnish(Stage *stage, const Options *options, Failure *failure) {
    jib_runtime *runtime = stage->runtime, *collider = stage->level->collider;
    return succeeded(stage, jib_target_create(runtime, MAIN_TARGET, &stage->target), failure) &&
           (!collider ||
            succeeded(stage, jib_set_caster(runtime, cast_against_level, collider), failure)) &&
           stage_add_view(stage, options, failure);
}

bool stage_open(Stage *stage, const Options *options, const Level *level, const jib_config *hooks,
                Failure *failure) {
    static const Level empty_space;
    *stage = (Stage){.level = level ? level : &empty_space, .no_switches = options->no_switches};
    if (options->scripts && access(options->scripts, X_OK) != 0)
        return FAIL(failure, "--scripts %s: no such folder", options->scripts);

    jib_config config = hooks ? *hooks : (jib_config){.log = log_to_stderr};
    config.size = sizeof config;
    config.builtin_folder = options->scripts;
    config.instruction_budget = (uint64_t)options->budget;
    config.memory_cap = (size_t)(options->memory_cap * (1 << 20));
    config.trusted = options->trusted;
    if (jib_create(&config, &stage->runtime) != JIB_OK)
        return FAIL(failure, "the runtime could not be created");
    if (furnish(stage, options, failure))
        return true;
    stage_close(stage);
    return false;
}

void stage_close(Stage *stage) {
    jib_destroy(stage->runtime);
    *stage = (Stage){0};
}

double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

bool stage_update(Stage *stage, Frame *frame, double tick_fraction, Failure *failure) {
    jib_stats before = {.size = sizeof before}, after = before;
    jib_read_stats(stage->runtime, &before);
    double start = seconds_now();
    jib_status status = jib_update(stage->runtime, frame->dt, frame->real_dt, tick_fraction);
    frame->update_seconds = seconds_now() - start;
    frame->script_failed = status == JIB_ERROR_SCRIPT;
    if (!frame->script_failed && !succeeded(stage, status, failure))
        return false;

    jib_read_stats(stage->runtime, &after);
    frame->allocator_calls = after.allocator_calls - before.allocator_calls;
    frame->script_garbage = after.script_garbage - before.script_garbage;
    frame->view = (jib_view){.size = sizeof frame->view};
    status = jib_director_read(stage->runtime, stage->director, &frame->view);
    frame->rig = rig_name(stage, frame->view.rig);
    return succeeded(stage, status, failure);
}
