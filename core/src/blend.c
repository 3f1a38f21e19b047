/* Adding, reversing, freezing and running a blend's sources. */
#include "blend.h"

#include "rig.h"

#include <string.h>

Source *jib_blend_incoming(Blend *blend) {
    int index = blend->count - 1;
    while (index > 0 && blend->links[index - 1].reversed)
        index--;
    return index >= 0 ? &blend->sources[index] : NULL;
}

void jib_blend_freeze(jib_runtime *runtime, Source *source, bool captured) {
    Mode *mode = source->mode;
    source->mode = NULL;
    if (mode)
        jib_mode_stop(mode);
    if (captured) {
        jib_target_release(runtime, source->target);
        source->target = NULL;
    }
}

/* Each source but the first goes with the link that leads to it. */
static void remove_source(jib_runtime *runtime, Blend *blend, int index) {
    jib_blend_freeze(runtime, &blend->sources[index], true);
    blend->count--;
    memmove(&blend->sources[index], &blend->sources[index + 1],
            (blend->count - index) * sizeof(Source));
    int link = index > 0 ? index - 1 : 0;
    if (link + 1 < blend->count)
        blend->links[link] = blend->links[link + 1];
}

void jib_blend_hold(jib_runtime *runtime, Blend *blend, const Shot *shot) {
    while (blend->count > 0)
        remove_source(runtime, blend, blend->count - 1);
    if (shot)
        blend->sources[blend->count++] = (Source){.shot = *shot};
}

void jib_blend_finish(jib_runtime *runtime, Blend *blend) {
    int incoming = blend->count ? (int)(jib_blend_incoming(blend) - blend->sources) : 0;
    for (int i = blend->count - 1; i >= 0; i--)
        if (i != incoming)
            remove_source(runtime, blend, i);
}

static void mix(Link *link, const Shot *earlier, const Shot *later, Shot *out) {
    jib_shot_mix(earlier, later, link->weight, link->reversed ? earlier : later, &link->route, out);
}

/* The two oldest become one frozen shot, which rides on the target of the one that showed more. */
static void merge_oldest(jib_runtime *runtime, Blend *blend) {
    Source *sources = blend->sources;
    Link outer = blend->links[1];
    mix(&blend->links[0], &sources[0].shot, &sources[1].shot, &blend->mixed);
    remove_source(runtime, blend, blend->links[0].weight < 0.5);
    jib_blend_freeze(runtime, &sources[0], false);
    sources[0].shot = blend->mixed;
    blend->links[0] = outer;
}

static bool back_out(Blend *blend, const Mode *mode, const Transition *transition) {
    if (blend->count < 2)
        return false;
    Link *link = &blend->links[blend->count - 2];
    if (blend->sources[blend->count - (link->reversed ? 1 : 2)].mode != mode)
        return false;
    /* With three sources, the middle one is the way back only if it was being headed for. */
    if (blend->count == MAX_SOURCES && !link->reversed && blend->links[0].reversed)
        return false;
    *link = (Link){*transition, 0, link->weight, link->weight, !link->reversed, link->route};
    link->transition.duration *= least(fabs(link->reversed ? link->weight : 1 - link->weight), 1);
    return true;
}

static void make_way(jib_runtime *runtime, Blend *blend, const Mode *mode, bool captured) {
    if (blend->count == MAX_SOURCES)
        merge_oldest(runtime, blend);
    const Source *outgoing = jib_blend_incoming(blend);
    for (Source *source = blend->sources; source < blend->sources + blend->count; source++)
        if (captured || source != outgoing || source->mode == mode)
            jib_blend_freeze(runtime, source, captured);
}

void jib_blend_to(jib_runtime *runtime, Blend *blend, Mode *mode, const Transition *transition) {
    if (transition->duration == 0 || blend->count == 0) {
        jib_blend_hold(runtime, blend, NULL);
    } else {
        if (back_out(blend, mode, transition))
            return;
        make_way(runtime, blend, mode, transition->captured);
        blend->links[blend->count - 1] = (Link){*transition, .route = {transition->path}};
    }
    blend->sources[blend->count++] = (Source){mode, target_hold(mode->rig->target)};
}

static double progress_of(const Link *link) {
    /* Sixty steps of 1/60 s may add up to a hair under a second. */
    return link->elapsed >= link->transition.duration - 1e-9
               ? 1
               : link->elapsed / link->transition.duration;
}

void jib_blend_advance(jib_runtime *runtime, Blend *blend) {
    for (int i = blend->count - 2; i >= 0; i--) {
        Link *link = &blend->links[i];
        link->elapsed += link->transition.real_clock ? runtime->real_dt : runtime->dt;
        double progress = progress_of(link);
        link->weight =
            lerp(link->start, !link->reversed, jib_curve_at(&link->transition.curve, progress));
        if (progress < 1)
            continue;
        if (link->reversed) {
            remove_source(runtime, blend, i + 1);
            continue;
        }
        for (; i >= 0; i--)
            remove_source(runtime, blend, 0);
    }
}

static void run_source(Source *source) {
    if (source->mode) {
        jib_mode_update(source->mode);
        jib_shot_take(&source->shot, source->mode);
    } else if (source->target) {
        jib_shot_shift(&source->shot, vec_sub(source->target->now.position, source->anchor));
    }
    if (source->target)
        source->anchor = source->target->now.position;
}

const Shot *jib_blend_run(Blend *blend) {
    run_source(&blend->sources[0]);
    const Shot *shot = &blend->sources[0].shot;
    for (int i = 1; i < blend->count; i++) {
        run_source(&blend->sources[i]);
        mix(&blend->links[i - 1], shot, &blend->sources[i].shot, &blend->mixed);
        shot = &blend->mixed;
    }
    return shot;
}

double jib_blend_progress(const Blend *blend) {
    return blend->count > 1 ? progress_of(&blend->links[blend->count - 2]) : 1;
}
