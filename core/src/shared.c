/* Named values and host functions. */
#include "shared.h"

#include "recorder.h"

#include <string.h>

typedef struct NamedFunction {
    char name[NAME_SIZE];
    jib_function function;
    void *user;
} NamedFunction;

static void forget_value(jib_runtime *runtime, NamedValue *entry) {
    runtime->value_bytes -= jib_block_size(entry->value);
    jib_free(runtime, entry->value);
}

jib_status jib_shared_set(jib_runtime *runtime, const char *name, const jib_value *value,
                          Crossing crossing) {
    TRY(jib_check_name(runtime, name, "a value's name"));
    NamedValue *old = jib_list_find(&runtime->values, name);
    if (!value || value->type == JIB_NIL) {
        if (old)
            forget_value(runtime, old);
        jib_list_remove(&runtime->values, old);
        jib_free(runtime, old);
        return JIB_OK;
    }
    jib_value *copy;
    void *entry;
    TRY(jib_value_copy(runtime, value, crossing, &copy));
    size_t others = runtime->value_bytes - jib_block_size(old ? old->value : NULL);
    jib_status status =
        others + jib_block_size(copy) > (size_t)2 * MAX_VALUE_BYTES
            ? jib_fail(runtime, JIB_ERROR_LIMIT, "named values may take %d MiB in all",
                       2 * MAX_VALUE_BYTES >> 20)
            : jib_list_named(runtime, &runtime->values, name, sizeof(NamedValue), &entry);
    if (status) {
        jib_free(runtime, copy);
        return status;
    }
    forget_value(runtime, entry);
    ((NamedValue *)entry)->value = copy;
    runtime->value_bytes += jib_block_size(copy);
    return JIB_OK;
}

jib_status jib_set_value(jib_runtime *runtime, const char *name, const jib_value *value) {
    TRY(jib_enter(runtime));
    TRY(jib_shared_set(runtime, name, value, FROM_HOST));
    if (runtime->recorder) {
        const NamedValue *entry = jib_list_find(&runtime->values, name);
        jib_recorder_note(runtime, "value", NULL, 2,
                          (jib_value[]){text_value(name), entry ? *entry->value : jib_nil});
    }
    return JIB_OK;
}

jib_status jib_get_value(jib_runtime *runtime, const char *name, const jib_value **out) {
    TRY(jib_enter(runtime));
    TRY(jib_require(runtime, name, "the name"));
    TRY(jib_require(runtime, out, "out"));
    *out = &jib_nil;
    const NamedValue *entry = jib_list_find(&runtime->values, name);
    if (!entry)
        return jib_fail(runtime, JIB_ERROR_NOT_FOUND, "there is no value called '%s'", name);
    jib_value *copy;
    TRY(jib_value_copy(runtime, entry->value, TO_HOST, &copy));
    jib_free(runtime, runtime->value_for_host);
    *out = runtime->value_for_host = copy;
    return JIB_OK;
}

jib_status jib_set_function(jib_runtime *runtime, const char *name, jib_function function,
                            void *user) {
    void *found;
    TRY(jib_enter_idle(runtime));
    TRY(jib_list_named(runtime, &runtime->functions, name, sizeof(NamedFunction), &found));
    NamedFunction *entry = found;
    entry->function = function;
    entry->user = user;
    if (!function) {
        jib_list_remove(&runtime->functions, entry);
        jib_free(runtime, entry);
    }
    return JIB_OK;
}

static jib_status unknown_function(jib_runtime *runtime, const char *name) {
    Suggestion suggestion = {name};
    for (size_t i = 0; i < runtime->functions.count; i++)
        jib_suggest(&suggestion, runtime->functions.items[i]);
    return jib_fail(runtime, JIB_ERROR_NOT_FOUND, "the game offers no function called '%s'%s", name,
                    suggestion.text);
}

jib_status jib_shared_call(jib_runtime *runtime, const char *name, const jib_value *args,
                           jib_value **result) {
    const NamedFunction *entry = jib_list_find(&runtime->functions, name);
    if (!entry)
        return unknown_function(runtime, name);
    jib_value *converted, answer = jib_nil;
    TRY(jib_value_copy(runtime, args, TO_HOST, &converted));
    runtime->busy++;
    bool worked = entry->function(entry->user, converted, &answer);
    runtime->busy--;

    bool has_reason = answer.type == JIB_TEXT && answer.as.text;
    jib_status status = worked ? jib_value_copy(runtime, &answer, FROM_HOST, result)
                               : jib_fail(runtime, JIB_ERROR_SCRIPT, "%s: %s", name,
                                          has_reason ? answer.as.text : "the game refused");
    jib_free(runtime, converted);
    return status;
}

void jib_shared_free(jib_runtime *runtime) {
    for (size_t i = 0; i < runtime->values.count; i++)
        forget_value(runtime, runtime->values.items[i]);
    jib_list_free(runtime, &runtime->values);
    jib_list_free(runtime, &runtime->functions);
    jib_free(runtime, runtime->value_for_host);
}
