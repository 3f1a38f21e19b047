/* Rigs: rig.c has their make-up, rig_requests.c the switches asked of them, and rig_settings.c
 * their settings by name. */
#ifndef JIB_RIG_PRIVATE_H
#define JIB_RIG_PRIVATE_H

#include "aim.h"
#include "curve.h"
#include "mode.h"
#include "rooms.h"
#include "target.h"

enum { HISTORY_SIZE = 8 };

/* How one switch differs from the settings. */
typedef struct Manner {
    bool has_duration, has_curve;
    double duration;
    Curve curve;
} Manner;

/* Applied at the start of the next update. A later one replaces it. */
typedef struct Request {
    Mode *mode; /* null when there is none */
    Manner manner;
    jib_value *args;
    bool restart; /* even if it is the current mode */
    bool afresh;  /* the mode starts again, but is switched to like any other */
    bool back;    /* it leaves the history rather than joining it */
} Request;

struct Rig {
    char name[NAME_SIZE];
    jib_rig id;
    jib_runtime *runtime;
    Director *director; /* null while unregistered */
    int32_t priority;
    bool active;

    Target *target; /* never null: see jib_runtime.nobody */
    Target *next_target;
    char awaited_target[NAME_SIZE]; /* a name to follow as soon as a target has it */
    double waited;                  /* seconds for which it has been live with nothing to follow */

    List modes;
    Mode *mode; /* the current one */
    Mode *history[HISTORY_SIZE];
    int history_count;
    Request request;
    Manner applied; /* of the request that is being applied */
    Stage rules;    /* a rig file's own hooks; `update` is optional and ignores the pose */

    Tuning tuning;
    List sections; /* the core's, then those of its modes and filters */
    Aim aim;
    Rooms rooms;
};

#define RIG_SECTION(rig, section) ((Section *)(rig)->sections.items[SECTION_##section])
#define RIG_SETTING(rig, section, name)                                                            \
    (RIG_SECTION(rig, section)->values[SETTING_INDEX(section, name)])

void jib_rig_free(Rig *rig);

/* The stage takes over `behaviour` only on success. */
jib_status jib_add_mode(Rig *rig, const char *name, const jib_behaviour *behaviour, Mode **out);
jib_status jib_add_filter(Mode *mode, const char *name, const jib_behaviour *behaviour);
void jib_remove_mode(Rig *rig, Mode *mode);
void jib_remove_stage(Mode *mode, Stage *stage);

/* Replaces the rig's rules; null removes them. */
jib_status jib_set_rules(Rig *rig, const jib_behaviour *behaviour);

/* An unknown name is an error that offers the nearest. */
jib_status jib_find_mode(const Rig *rig, const char *name, Mode **out);

/* Takes over `request.args`. */
void jib_request(Rig *rig, Request request);

/* The modes that "next" and "back" lead to; null if the rig has none. */
Mode *jib_next_in_cycle(const Rig *rig);
Mode *jib_previous_mode(const Rig *rig);

void jib_request_target(Rig *rig, Target *target);
void jib_request_rank(Rig *rig, int32_t priority, bool active);

/* Makes the requested target and mode the current ones. */
void jib_request_apply(Rig *rig);
void jib_request_clear(Rig *rig);

/* Finds "section.name". An unknown name is an error that offers the nearest. */
jib_status jib_find_setting(const Rig *rig, const char *name, Section **section, size_t *index);

/* Hands the comfort values that were set on the rig itself to its director. */
jib_status jib_share_comfort(Rig *rig);

/* Checks and stores; null forgets what a call has set. */
jib_status jib_change_setting(Rig *rig, const char *name, const jib_value *value);

#endif
