/* Messages, and the checks that API functions make of their arguments. */
#include "runtime.h"
#include "text.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

const char *jib_error(const jib_runtime *runtime) {
    return runtime ? runtime->message
                   : "the runtime is null; if creating it failed, the log hook was told why";
}

jib_status jib_set_error(jib_runtime *runtime, jib_status status, const char *format, ...) {
    char message[MESSAGE_SIZE]; /* the arguments may point into the old one */
    va_list args;
    va_start(args, format);
    (void)vsnprintf(message, sizeof message, format, args);
    va_end(args);
    memcpy(runtime->message, message, strlen(message) + 1);
    return status;
}

void jib_prefix_error(jib_runtime *runtime, const char *context) {
    jib_set_error(runtime, JIB_OK, "%s: %s", context, runtime->message);
}

void jib_log(jib_runtime *runtime, jib_log_level level, const char *format, ...) {
    if (!runtime->config.log)
        return;
    char message[MESSAGE_SIZE];
    va_list args;
    va_start(args, format);
    (void)vsnprintf(message, sizeof message, format, args);
    va_end(args);
    runtime->busy++;
    runtime->config.log(runtime->config.user, level, message);
    runtime->busy--;
}

jib_status jib_check_name(jib_runtime *runtime, const char *name, const char *what) {
    TRY(jib_require(runtime, name, what));
    if (!*name || strlen(name) >= NAME_SIZE)
        return jib_fail(runtime, JIB_ERROR_ARGUMENT, "%s must hold 1 to %d bytes, unlike '%.80s'",
                        what, NAME_SIZE - 1, name);
    return JIB_OK;
}

jib_status jib_refuse_number(jib_runtime *runtime, double number, const char *what) {
    if (is_usable(number))
        return jib_fail(runtime, JIB_ERROR_ARGUMENT, "%s is negative", what);
    return jib_fail(runtime, JIB_ERROR_ARGUMENT, "%s is %s", what,
                    isfinite(number) ? "beyond 1e15" : "not finite");
}

jib_status jib_check_rotation(jib_runtime *runtime, jib_quat rotation, const char *what) {
    if (quat_is_usable(rotation))
        return JIB_OK;
    return jib_fail(runtime, JIB_ERROR_ARGUMENT, "%s is %s", what,
                    quat_square(rotation) < 1 ? "a zero quaternion; no rotation is (0, 0, 0, 1)"
                                              : "not finite");
}

static jib_status shared_size(jib_runtime *runtime, size_t *size, const void *theirs,
                              const char *type) {
    TRY(jib_require(runtime, theirs, type));
    size_t their_size = *(const size_t *)theirs;
    if (their_size <= sizeof(size_t))
        return jib_fail(runtime, JIB_ERROR_ARGUMENT, "set %s.size to sizeof(%s)", type, type);
    *size = their_size < *size ? their_size : *size;
    return JIB_OK;
}

jib_status jib_read_resized(jib_runtime *runtime, void *ours, size_t size, const void *theirs,
                            const char *type) {
    size_t shared = size;
    TRY(shared_size(runtime, &shared, theirs, type));
    memcpy(ours, theirs, shared);
    if (shared < size)
        memset((char *)ours + shared, 0, size - shared);
    *(size_t *)ours = size;
    return JIB_OK;
}

jib_status jib_write_resized(jib_runtime *runtime, const void *ours, size_t size, void *theirs,
                             const char *type) {
    TRY(shared_size(runtime, &size, theirs, type));
    memcpy((size_t *)theirs + 1, (const size_t *)ours + 1, size - sizeof(size_t));
    return JIB_OK;
}

static jib_status found(jib_runtime *runtime, const void *object, const char *kind, uint32_t id) {
    TRY(jib_enter(runtime));
    if (object)
        return JIB_OK;
    return jib_fail(runtime, JIB_ERROR_STALE, "%u is not the id of a %s%s", id, kind,
                    id ? ", or it has been destroyed" : "");
}

jib_status jib_find_target(jib_runtime *runtime, jib_target id, Target **out) {
    *out = jib_id_object(runtime, ID_TARGET, id);
    return found(runtime, *out, "target", id);
}

jib_status jib_find_director(jib_runtime *runtime, jib_director id, Director **out) {
    *out = jib_id_object(runtime, ID_DIRECTOR, id);
    return found(runtime, *out, "director", id);
}

jib_status jib_find_any_director(jib_runtime *runtime, jib_director id, Director **out) {
    *out = NULL;
    return id ? jib_find_director(runtime, id, out) : jib_enter(runtime);
}

jib_status jib_find_rig(jib_runtime *runtime, jib_rig id, Rig **out) {
    *out = jib_id_object(runtime, ID_RIG, id);
    return found(runtime, *out, "rig", id);
}

jib_status jib_find_mesh(jib_runtime *runtime, jib_mesh id, Mesh **out) {
    *out = jib_id_object(runtime, ID_MESH, id);
    return found(runtime, *out, "mesh", id);
}

jib_status jib_enrol(jib_runtime *runtime, IdKind kind, List *list, void *object, uint32_t *id) {
    TRY(jib_list_add(runtime, list, object));
    jib_status status = jib_id_issue(runtime, kind, object, id);
    if (status)
        jib_list_remove(list, object);
    return status;
}
