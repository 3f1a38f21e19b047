/* Events wait in two queues, one for scripts and one for the host. Nothing is called back at the
 * moment one is raised, so whoever handles it may change anything. */
#ifndef JIB_EVENTS_H
#define JIB_EVENTS_H

#include "text.h"
#include "value.h"

struct Event {
    Event *next;
    char name[NAME_SIZE];
    jib_value *payload;
    jib_director director; /* 0 is all of them */
    jib_rig rig;
};

/* From Jib or a script, to both queues. */
jib_status jib_raise(jib_runtime *runtime, jib_director director, jib_rig rig, const char *name,
                     const jib_value *payload);

void jib_events_free(jib_runtime *runtime, EventQueue *queue);

#endif
