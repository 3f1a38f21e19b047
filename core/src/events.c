/* Queueing events, and handing them to the host. */
#include "events.h"

#include "recorder.h"

#include <string.h>

enum { MAX_EVENTS = 4096 };

static jib_status enqueue(jib_runtime *runtime, EventQueue *queue, Event model, const char *name,
                          const jib_value *payload, Crossing crossing) {
    TRY(jib_check_name(runtime, name, "an event's name"));
    if (queue->count >= MAX_EVENTS || queue->bytes >= MAX_VALUE_BYTES)
        return jib_fail(runtime, JIB_ERROR_LIMIT,
                        "a frame holds at most %d events, or %d MiB of them", MAX_EVENTS,
                        MAX_VALUE_BYTES >> 20);
    TRY(jib_value_copy(runtime, payload, crossing, &model.payload));
    Event *event = jib_allocate(runtime, sizeof *event);
    if (!event) {
        jib_free(runtime, model.payload);
        return JIB_ERROR_MEMORY;
    }
    *event = model;
    memcpy(event->name, name, strlen(name) + 1);
    *(queue->last ? &queue->last->next : &queue->first) = event;
    queue->last = event;
    queue->count++;
    queue->bytes += jib_block_size(event->payload);
    return JIB_OK;
}

jib_status jib_raise(jib_runtime *runtime, jib_director director, jib_rig rig, const char *name,
                     const jib_value *payload) {
    Event model = {.director = director, .rig = rig};
    TRY(enqueue(runtime, &runtime->for_scripts, model, name, payload, UNCHANGED));
    return enqueue(runtime, &runtime->for_host, model, name, payload, TO_HOST);
}

jib_status jib_emit(jib_runtime *runtime, jib_director id, const char *name,
                    const jib_value *payload) {
    Director *director;
    TRY(jib_find_any_director(runtime, id, &director));
    TRY(enqueue(runtime, &runtime->for_scripts, (Event){.director = id}, name, payload, FROM_HOST));
    if (jib_recorder_hears(runtime, director))
        jib_recorder_note(runtime, "emit", NULL, payload ? 2 : 1,
                          (jib_value[]){text_value(name), *runtime->for_scripts.last->payload});
    return JIB_OK;
}

bool jib_poll_event(jib_runtime *runtime, jib_event *out) {
    if (jib_enter(runtime) || !runtime->next_polled)
        return false;
    const Event *next = runtime->next_polled;
    jib_event event = {sizeof event, next->name, next->payload, next->director, next->rig};
    if (WRITE_SIZED(runtime, jib_event, &event, out))
        return false;
    runtime->next_polled = next->next;
    return true;
}

void jib_events_free(jib_runtime *runtime, EventQueue *queue) {
    while (queue->first) {
        Event *event = queue->first;
        queue->first = event->next;
        jib_free(runtime, event->payload);
        jib_free(runtime, event);
    }
    *queue = (EventQueue){0};
}
