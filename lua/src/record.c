/* The take is written beside its place and then renamed, so a failure leaves any old file whole. */
#include "record.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#define DRAFT_SUFFIX ".part"

static void write_to_stream(void *stream, const char *bytes, size_t count) {
    (void)fwrite(bytes, 1, count, stream);
}

static jib_status cannot_write(jib_runtime *runtime, const char *path) {
    return jib_fail(runtime, JIB_ERROR_FILE, "cannot write %s: %s", path, strerror(errno));
}

/* With `keep` false it only proves that the file could be written. */
static jib_status write_take(jib_runtime *runtime, const char *path, bool keep) {
    char draft[PATH_SIZE + sizeof DRAFT_SUFFIX];
    if (strlen(path) >= PATH_SIZE)
        return jib_fail(runtime, JIB_ERROR_LIMIT, "a path holds at most %d bytes", PATH_SIZE - 1);
    (void)snprintf(draft, sizeof draft, "%s" DRAFT_SUFFIX, path);
    FILE *stream = fopen(draft, "wb");
    if (!stream)
        return cannot_write(runtime, path);
    jib_status status = keep ? jib_take_write(runtime, write_to_stream, stream) : JIB_OK;
    bool failed = ferror(stream);
    failed |= fclose(stream) != 0;
    if (!status && (failed || (keep && rename(draft, path) != 0)))
        status = cannot_write(runtime, path);
    (void)remove(draft);
    return status;
}

jib_status jib_finish_take(Vm *vm) {
    if (!vm->take_path)
        return JIB_OK;
    if (vm->runtime->recorder)
        TRY(write_take(vm->runtime, vm->take_path, true));
    jib_free(vm->runtime, vm->take_path);
    vm->take_path = NULL;
    return jib_take_stop(vm->runtime);
}

jib_status jib_record(jib_runtime *runtime, jib_director director, const char *path) {
    Vm *vm;
    TRY(jib_find_vm(runtime, &vm));
    TRY(jib_finish_take(vm));
    if (!path)
        return JIB_OK;
    TRY(write_take(runtime, path, false));
    TRY(jib_take_start(runtime, director));
    vm->take_path = jib_copy_text(runtime, path);
    if (vm->take_path)
        return JIB_OK;
    jib_take_stop(runtime);
    return JIB_ERROR_MEMORY;
}
