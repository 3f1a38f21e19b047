/* Reading and watching scripts' texts. Contents are compared, as times miss quick saves. */
#include "file.h"

#include <stdio.h>
#include <string.h>

static File *find(const List *files, const char *path) {
    for (size_t i = 0; i < files->count; i++)
        if (strcmp(((File *)files->items[i])->path, path) == 0)
            return files->items[i];
    return NULL;
}

static const char *embedded_text(const char *path) {
    for (const Embedded *file = jib_embedded; file->path; file++)
        if (strcmp(file->path, path) == 0)
            return file->text;
    return NULL;
}

const char *jib_embedded_name(const char *path) {
    size_t length = strlen(EMBEDDED_FOLDER "/");
    return strncmp(path, EMBEDDED_FOLDER "/", length) == 0 ? path + length : NULL;
}

const char *jib_builtin_at(size_t index, const char **text) {
    const Embedded *file = jib_embedded;
    while (file->path && index-- > 0)
        file++;
    if (text)
        *text = file->text;
    return file->path;
}

static void append(void *sink, const char *bytes, size_t count) {
    Contents *contents = sink;
    if (count > MAX_FILE_BYTES - contents->bytes.length)
        contents->state = FILE_TOO_LARGE;
    else if (count > 0)
        jib_buffer_append(&contents->bytes, bytes, count);
}

static bool read_disk(const char *path, Contents *contents) {
    FILE *stream = fopen(path, "rb");
    if (!stream)
        return false;
    char piece[4096];
    while (contents->state == FILE_READ && !feof(stream) && !ferror(stream))
        append(contents, piece, fread(piece, 1, sizeof piece, stream));
    bool whole = !ferror(stream);
    (void)fclose(stream);
    return whole;
}

static bool read_anywhere(Vm *vm, const char *path, Contents *contents) {
    const jib_config *config = &vm->runtime->config;
    const File *provided = find(&vm->provided, path);
    if (provided) {
        append(contents, provided->contents.bytes.text, provided->contents.bytes.length);
        return true;
    }
    if (jib_embedded_name(path)) {
        const char *text = embedded_text(jib_embedded_name(path));
        append(contents, text, text ? strlen(text) : 0);
        return text;
    }
    if (!config->read_file)
        return read_disk(path, contents);
    vm->runtime->busy++;
    bool found = config->read_file(config->user, path, append, contents);
    vm->runtime->busy--;
    return found;
}

/* Reuses the room that `contents` has, so that polling does not allocate. */
static jib_status read_into(Vm *vm, const char *path, Contents *contents) {
    *contents = (Contents){FILE_READ, {vm->runtime, contents->bytes.text}};
    if (!read_anywhere(vm, path, contents))
        contents->state = FILE_MISSING;
    if (contents->state != FILE_READ)
        contents->bytes.length = 0;
    return contents->bytes.failed ? jib_out_of_memory(vm->runtime) : JIB_OK;
}

static void free_file(Vm *vm, List *files, File *file) {
    jib_list_remove(files, file);
    jib_free(vm->runtime, file->contents.bytes.text);
    jib_free(vm->runtime, file->glimpse.bytes.text);
    jib_free(vm->runtime, file);
}

static jib_status add_file(Vm *vm, List *files, const char *path, File **out) {
    size_t size = strlen(path) + 1;
    *out = jib_allocate(vm->runtime, sizeof(File) + size);
    if (!*out || jib_list_add(vm->runtime, files, *out)) {
        jib_free(vm->runtime, *out);
        return JIB_ERROR_MEMORY;
    }
    memcpy((*out)->path, path, size);
    return JIB_OK;
}

static jib_status hold(Vm *vm, List *holder, File *file) {
    if (!holder || find(holder, file->path))
        return JIB_OK;
    TRY(jib_list_add(vm->runtime, holder, file));
    file->holders++;
    return JIB_OK;
}

jib_status jib_file_open(Vm *vm, const char *path, List *holder, File **out) {
    File *file = find(&vm->files, path);
    jib_status status = JIB_OK;
    if (!file) {
        TRY(add_file(vm, &vm->files, path, &file));
        status = read_into(vm, path, &file->contents);
    }
    if (!status)
        status = hold(vm, holder, file);
    if (status) {
        if (file->holders == 0)
            free_file(vm, &vm->files, file);
        return status;
    }
    TRY(hold(vm, vm->watcher, file));
    *out = file;
    if (file->contents.state == FILE_TOO_LARGE)
        return jib_fail(vm->runtime, JIB_ERROR_LIMIT, "%s: a script may hold at most %d MiB", path,
                        MAX_FILE_BYTES >> 20);
    if (file->contents.state == FILE_MISSING)
        return jib_fail(vm->runtime, JIB_ERROR_FILE, "%s: no such file, or it cannot be read",
                        path);
    return JIB_OK;
}

void jib_files_release(Vm *vm, List *holder) {
    for (size_t i = 0; i < holder->count; i++) {
        File *file = holder->items[i];
        if (--file->holders == 0)
            free_file(vm, &vm->files, file);
    }
    jib_free(vm->runtime, holder->items);
    *holder = (List){0};
}

static bool same(const Contents *a, const Contents *b) {
    return a->state == b->state && a->bytes.length == b->bytes.length &&
           (a->bytes.length == 0 || memcmp(a->bytes.text, b->bytes.text, a->bytes.length) == 0);
}

static void exchange(Contents *a, Contents *b) {
    Contents old_a = *a;
    *a = *b;
    *b = old_a;
}

jib_status jib_files_poll(Vm *vm) {
    Contents seen = {.bytes.text = vm->poll_room};
    jib_status status = JIB_OK;
    for (size_t i = 0; i < vm->files.count; i++) {
        File *file = vm->files.items[i];
        file->changed = false;
        if (status || jib_embedded_name(file->path))
            continue;
        status = read_into(vm, file->path, &seen);
        bool differs = !status && !same(&seen, &file->contents);
        file->changed = differs && file->glimpsed && same(&seen, &file->glimpse);
        file->glimpsed = differs && !file->changed;
        if (differs)
            exchange(&seen, file->changed ? &file->contents : &file->glimpse);
    }
    vm->poll_room = seen.bytes.text;
    return status;
}

jib_status jib_provide_file(jib_runtime *runtime, const char *path, const char *text,
                            size_t length) {
    Vm *vm;
    TRY(jib_find_vm(runtime, &vm));
    TRY(jib_require(runtime, path, "the path"));
    TRY(jib_require(runtime, text, "the text"));
    if (length > MAX_FILE_BYTES)
        return jib_fail(runtime, JIB_ERROR_LIMIT, "%s: a script may hold at most %d MiB", path,
                        MAX_FILE_BYTES >> 20);
    Contents contents = {FILE_READ, {runtime}};
    append(&contents, text, length);
    File *file = find(&vm->provided, path);
    jib_status status = contents.bytes.failed ? JIB_ERROR_MEMORY : JIB_OK;
    if (!status && !file)
        status = add_file(vm, &vm->provided, path, &file);
    if (!status)
        exchange(&file->contents, &contents);
    jib_free(runtime, contents.bytes.text);
    return status;
}

void jib_forget_provided(Vm *vm) {
    while (vm->provided.count)
        free_file(vm, &vm->provided, vm->provided.items[vm->provided.count - 1]);
    jib_free(vm->runtime, vm->provided.items);
}

const File *jib_file_ending(const Vm *vm, const char *ending, size_t length) {
    const File *best = NULL;
    for (size_t i = 0; i < vm->files.count; i++) {
        const File *file = vm->files.items[i];
        size_t whole = strlen(file->path);
        if (whole >= length && memcmp(file->path + whole - length, ending, length) == 0 &&
            (!best || whole == length))
            best = file;
    }
    return best;
}

const char *jib_file_text(const File *file, size_t *length) {
    const Buffer *bytes = &file->contents.bytes;
    size_t mark = bytes->length >= 3 && memcmp(bytes->text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    if (length)
        *length = bytes->length - mark;
    return bytes->length ? bytes->text + mark : "";
}

static const char *find_key(const char *text, const char *key) {
    for (const char *at = strstr(text, key); at && *key; at = strstr(at + 1, key)) {
        const char *after = at + strlen(key);
        if ((at == text || strchr(" \t\r\n{,;", at[-1])) && after[strspn(after, " \t")] == '=')
            return at;
    }
    return NULL;
}

int jib_line_of_key(const File *file, const char *outer, const char *key) {
    const char *text = jib_file_text(file, NULL);
    const char *start = outer ? find_key(text, outer) : NULL;
    const char *at = find_key(start ? start : text, key);
    at = at ? at : start;
    int line = at != NULL;
    for (; at && text < at; text++)
        line += ends_line(text);
    return line;
}
