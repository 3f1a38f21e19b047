/* The runtime, and what every API function does first: check its arguments and name what is wrong.
 * Checks stay in release builds. */
#ifndef JIB_RUNTIME_PRIVATE_H
#define JIB_RUNTIME_PRIVATE_H

#include "compiler.h"
#include "jib/core.h"
#include "pool.h"
#include "space.h"
#include "storage.h"

#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

#define TRY(call)                                                                                  \
    do {                                                                                           \
        jib_status tried = (call);                                                                 \
        if (tried != JIB_OK)                                                                       \
            return tried;                                                                          \
    } while (0)

typedef struct Target Target;
typedef struct Director Director;
typedef struct Rig Rig;
typedef struct Mode Mode;
typedef struct Mesh Mesh;
typedef struct Event Event;

typedef struct EventQueue {
    Event *first, *last;
    size_t count, bytes;
} EventQueue;

/* What the script host hangs on a runtime. */
typedef struct Extension {
    void *self;
    void (*after_update)(void *self);
    void (*before_destroy)(void *self);
    void (*after_destroy)(void *self); /* once the rigs are gone */
} Extension;

enum { MESSAGE_SIZE = 2048, NAME_BUCKETS = 1024 };

struct jib_runtime {
    jib_config config;
    Space space;
    Extension extension;

    Allocator allocator;
    Pool pool;
    void *scratch;
    IdTable ids;

    List targets, directors, rigs, meshes;
    Target *targets_by_name[NAME_BUCKETS];
    Target *nobody; /* stands in where a rig has no target */
    jib_cast_fn caster;
    void *caster_user;
    bool caster_faulted; /* and the log has said so */

    double time, real_time, dt, real_dt;

    EventQueue for_scripts, for_host;
    Event *next_polled;
    List values, functions;
    size_t value_bytes;
    jib_value *value_for_host;

    jib_drawing *drawings; /* null while nothing is looking */
    size_t drawing_count;
    struct Recorder *recorder;
    jib_stats stats;

    int busy;        /* how deep in calls to the host's or a script's code */
    bool allocating; /* inside the host's allocator */
    bool rehearsing; /* scripts are being tried out: nothing they do may have an effect */
    char message[MESSAGE_SIZE];
};

/* Sets the message and returns `status`. */
jib_status jib_set_error(jib_runtime *runtime, jib_status status, const char *format, ...)
    PRINTF_LIKE(3);

/* A macro, so that a static analyser sees which status comes back. */
#define jib_fail(runtime, status, ...) (jib_set_error(runtime, status, __VA_ARGS__), (status))

/* Puts "`context`: " before the message. */
void jib_prefix_error(jib_runtime *runtime, const char *context);

static inline jib_status jib_fail_within(jib_runtime *runtime, jib_status status,
                                         const char *context) {
    jib_prefix_error(runtime, context);
    return status;
}

static inline jib_status jib_out_of_memory(jib_runtime *runtime) {
    return jib_fail(runtime, JIB_ERROR_MEMORY, "out of memory");
}

void jib_log(jib_runtime *runtime, jib_log_level level, const char *format, ...) PRINTF_LIKE(3);

/* For a call that is safe from inside a callback. */
static inline jib_status jib_enter(jib_runtime *runtime) {
    if (!runtime)
        return JIB_ERROR_ARGUMENT;
    if (runtime->allocating)
        return jib_fail(runtime, JIB_ERROR_BUSY, "Jib cannot be called from inside its allocator");
    return JIB_OK;
}

/* For a call that changes what a frame in progress relies on. */
static inline jib_status jib_enter_idle(jib_runtime *runtime) {
    TRY(jib_enter(runtime));
    if (runtime->busy)
        return jib_fail(runtime, JIB_ERROR_BUSY, "this call is not allowed from inside a callback");
    return JIB_OK;
}

static inline jib_status jib_require(jib_runtime *runtime, const void *pointer, const char *what) {
    return pointer ? JIB_OK : jib_fail(runtime, JIB_ERROR_ARGUMENT, "%s is null", what);
}

jib_status jib_check_name(jib_runtime *runtime, const char *name, const char *what);
jib_status jib_check_rotation(jib_runtime *runtime, jib_quat rotation, const char *what);

/* Says why a number is too large, not finite or else negative. */
jib_status jib_refuse_number(jib_runtime *runtime, double number, const char *what);

static inline jib_status jib_check_number(jib_runtime *runtime, double number, const char *what) {
    return is_usable(number) ? JIB_OK : jib_refuse_number(runtime, number, what);
}

static inline jib_status jib_check_amount(jib_runtime *runtime, double number, const char *what) {
    return is_usable(number) && number >= 0 ? JIB_OK : jib_refuse_number(runtime, number, what);
}

static inline jib_status jib_check_vector(jib_runtime *runtime, jib_vec3 vector, const char *what) {
    TRY(jib_check_number(runtime, vector.x, what));
    TRY(jib_check_number(runtime, vector.y, what));
    return jib_check_number(runtime, vector.z, what);
}

/* Copy a struct that begins with its size to or from a caller built against any version. */
jib_status jib_read_resized(jib_runtime *runtime, void *ours, size_t size, const void *theirs,
                            const char *type);
jib_status jib_write_resized(jib_runtime *runtime, const void *ours, size_t size, void *theirs,
                             const char *type);

/* The same, but a caller of this version gets a copy whose size the compiler knows. */
static inline jib_status jib_read_sized(jib_runtime *runtime, void *ours, size_t size,
                                        const void *theirs, const char *type) {
    if (!theirs || *(const size_t *)theirs != size)
        return jib_read_resized(runtime, ours, size, theirs, type);
    memcpy(ours, theirs, size);
    return JIB_OK;
}

static inline jib_status jib_write_sized(jib_runtime *runtime, const void *ours, size_t size,
                                         void *theirs, const char *type) {
    if (!theirs || *(size_t *)theirs != size)
        return jib_write_resized(runtime, ours, size, theirs, type);
    memcpy((size_t *)theirs + 1, (const size_t *)ours + 1, size - sizeof(size_t));
    return JIB_OK;
}

#define READ_SIZED(runtime, type, ours, theirs)                                                    \
    jib_read_sized(runtime, ours, sizeof(type), theirs, #type)
#define WRITE_SIZED(runtime, type, ours, theirs)                                                   \
    jib_write_sized(runtime, ours, sizeof(type), theirs, #type)

/* The object behind an id. These include jib_enter. */
jib_status jib_find_target(jib_runtime *runtime, jib_target id, Target **out);
jib_status jib_find_director(jib_runtime *runtime, jib_director id, Director **out);
jib_status jib_find_rig(jib_runtime *runtime, jib_rig id, Rig **out);
jib_status jib_find_mesh(jib_runtime *runtime, jib_mesh id, Mesh **out);

/* Like jib_find_director, but 0 gives null. */
jib_status jib_find_any_director(jib_runtime *runtime, jib_director id, Director **out);

/* Gives `object` an id and a place in `list`, or neither. */
jib_status jib_enrol(jib_runtime *runtime, IdKind kind, List *list, void *object, uint32_t *id);

#endif
