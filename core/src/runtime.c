/* A runtime's life, and the order of one update. */
#include "runtime.h"

#include "director.h"
#include "events.h"
#include "recorder.h"
#include "shared.h"
#include "world.h"

#include <stdlib.h>

int jib_version(void) {
    return JIB_VERSION;
}

static void *allocate_with_libc(void *user, void *block, size_t old_size, size_t new_size) {
    (void)user, (void)old_size;
    if (new_size > 0)
        return realloc(block, new_size);
    free(block);
    return NULL;
}

static void *allocate_with_hook(void *self, void *block, size_t old_size, size_t new_size) {
    jib_runtime *runtime = self;
    runtime->allocating = true;
    block = runtime->config.allocate(runtime->config.user, block, old_size, new_size);
    runtime->allocating = false;
    return block;
}

/* Runs on the stack, as there is no runtime yet to hold a message. */
static jib_status prepare(jib_runtime *draft, const jib_config *config, jib_runtime **out) {
    if (config)
        TRY(READ_SIZED(draft, jib_config, &draft->config, config));
    TRY(jib_require(draft, out, "out"));
    if (!jib_space_init(&draft->space, draft->config.conventions))
        return jib_fail(draft, JIB_ERROR_ARGUMENT,
                        "the conventions need three different axes, a jib_depth, and 1e-6 to 1e6 "
                        "units to the metre");
    if (!draft->config.allocate)
        draft->config.allocate = allocate_with_libc;

    jib_runtime *runtime = allocate_with_hook(draft, NULL, 0, sizeof *runtime);
    if (!runtime)
        return jib_out_of_memory(draft);
    *runtime = *draft;
    runtime->allocator = (Allocator){allocate_with_hook, runtime, 1, sizeof *runtime};
    runtime->pool.host = &runtime->allocator;
    runtime->nobody = jib_target_new(runtime, "");
    if (!runtime->nobody) {
        jib_destroy(runtime);
        return jib_out_of_memory(draft);
    }
    *out = runtime;
    return JIB_OK;
}

jib_status jib_create_core(const jib_config *config, jib_runtime **out) {
    jib_runtime draft = {0};
    if (out)
        *out = NULL;
    jib_status status = prepare(&draft, config, out);
    if (status)
        jib_log(&draft, JIB_LOG_ERROR, "%s", draft.message);
    return status;
}

static void *last_of(const List *list) {
    return list->items[list->count - 1];
}

jib_status jib_destroy(jib_runtime *runtime) {
    if (!runtime)
        return JIB_OK;
    TRY(jib_enter_idle(runtime));
    Extension extension = runtime->extension;
    if (extension.self)
        extension.before_destroy(extension.self);

    jib_take_stop(runtime);
    while (runtime->rigs.count)
        jib_rig_free(last_of(&runtime->rigs));
    while (runtime->directors.count)
        jib_director_free(last_of(&runtime->directors));
    while (runtime->meshes.count)
        jib_mesh_free(runtime, last_of(&runtime->meshes));
    if (extension.self)
        extension.after_destroy(extension.self);
    for (size_t i = 0; i < runtime->targets.count; i++)
        jib_target_release(runtime, runtime->targets.items[i]);
    jib_target_release(runtime, runtime->nobody);

    jib_events_free(runtime, &runtime->for_scripts);
    jib_events_free(runtime, &runtime->for_host);
    jib_shared_free(runtime);
    void *blocks[] = {runtime->rigs.items,    runtime->directors.items, runtime->meshes.items,
                      runtime->targets.items, runtime->ids.slots,       runtime->drawings};
    for (size_t i = 0; i < COUNT(blocks); i++)
        jib_free(runtime, blocks[i]);
    jib_pool_close(&runtime->pool);
    runtime->allocating = true;
    runtime->config.allocate(runtime->config.user, runtime, sizeof *runtime, 0);
    return JIB_OK;
}

/* For idle rigs too, as one may come back after a respawn. */
static void reset_teleported_aims(const List *rigs) {
    for (size_t i = 0; i < rigs->count; i++) {
        Rig *rig = rigs->items[i];
        if (rig->target->news.teleported)
            rig->aim = (Aim){.carrier = rig->target->now.rotation};
    }
}

static void run_frame(jib_runtime *runtime, double tick_fraction) {
    const List *targets = &runtime->targets, *directors = &runtime->directors;
    bool any_teleported = false;
    for (size_t i = 0; i < targets->count; i++) {
        Target *target = targets->items[i];
        jib_target_advance(target, runtime->dt, tick_fraction);
        any_teleported |= target->news.teleported;
    }
    if (any_teleported)
        reset_teleported_aims(&runtime->rigs);
    for (size_t i = 0; i < directors->count; i++)
        jib_director_take_input(directors->items[i]);
    if (runtime->recorder)
        jib_recorder_add_row(runtime);

    for (size_t i = 0; i < directors->count; i++)
        jib_director_switch(directors->items[i]);
    /* What scripts raise from here on waits for the next frame. */
    EventQueue events = runtime->for_scripts;
    runtime->for_scripts = (EventQueue){0};
    for (size_t i = 0; i < directors->count; i++)
        jib_director_run(directors->items[i], &events);

    jib_events_free(runtime, &events);
    for (size_t i = 0; i < targets->count; i++)
        ((Target *)targets->items[i])->news = (TargetNews){0};
}

jib_status jib_update(jib_runtime *runtime, double dt, double real_dt, double tick_fraction) {
    TRY(jib_enter_idle(runtime));
    TRY(jib_check_amount(runtime, dt, "dt"));
    TRY(jib_check_amount(runtime, real_dt, "real_dt"));
    TRY(jib_check_amount(runtime, tick_fraction, "tick_fraction"));

    /* Anything shorter would make velocities of noise. */
    const double shortest = 1e-9;
    runtime->dt = dt < shortest ? 0 : dt;
    runtime->real_dt = real_dt < shortest ? 0 : real_dt;
    runtime->time += runtime->dt;
    runtime->real_time += runtime->real_dt;
    runtime->stats.frames++;
    runtime->drawing_count = 0;
    runtime->next_polled = NULL;
    jib_events_free(runtime, &runtime->for_host);

    uint64_t errors = runtime->stats.script_errors;
    runtime->busy++;
    run_frame(runtime, least(tick_fraction, 1));
    if (runtime->extension.self)
        runtime->extension.after_update(runtime->extension.self);
    runtime->busy--;
    runtime->next_polled = runtime->for_host.first;
    return runtime->stats.script_errors == errors ? JIB_OK : JIB_ERROR_SCRIPT;
}

jib_status jib_shift_origin(jib_runtime *runtime, jib_vec3 delta) {
    TRY(jib_enter_idle(runtime));
    jib_vec3 origin = vec_add(runtime->space.origin, delta);
    TRY(jib_check_vector(runtime, origin, "the shifted origin"));
    runtime->space.origin = origin;
    return JIB_OK;
}

jib_status jib_read_stats(jib_runtime *runtime, jib_stats *out) {
    TRY(jib_enter(runtime));
    runtime->stats.allocator_calls = runtime->allocator.calls;
    runtime->stats.bytes = runtime->allocator.bytes;
    return WRITE_SIZED(runtime, jib_stats, &runtime->stats, out);
}
