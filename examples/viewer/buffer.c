/* Growing buffers and whole-file reads. */
#include "buffer.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

static const size_t max_file_bytes = (size_t)MAX_FILE_MIB << 20;

void *buffer_extend(Buffer *buffer, size_t count) {
    if (!buffer->bytes || count > buffer->capacity - buffer->count) {
        size_t capacity = buffer->count + buffer->count / 2 + count + 64;
        char *bytes = realloc(buffer->bytes, capacity);
        if (!bytes)
            return NULL;
        buffer->bytes = bytes;
        buffer->capacity = capacity;
    }
    buffer->count += count;
    return buffer->bytes + buffer->count - count;
}

bool buffer_append(Buffer *buffer, const void *bytes, size_t count) {
    void *place = buffer_extend(buffer, count);
    if (place)
        memcpy(place, bytes, count);
    return place != NULL;
}

static bool refuse_size(const char *path, Failure *failure) {
    return FAIL(failure, "%s: larger than the limit of %d MiB", path, MAX_FILE_MIB);
}

bool file_is_readable(const char *path, Failure *failure) {
    struct stat file;
    if (stat(path, &file) != 0 || access(path, R_OK) != 0)
        return FAIL(failure, "%s: %s", path, strerror(errno));
    if (S_ISDIR(file.st_mode))
        return FAIL(failure, "%s: %s", path, strerror(EISDIR));
    return (size_t)file.st_size <= max_file_bytes || refuse_size(path, failure);
}

static bool read_stream(Buffer *buffer, FILE *stream, const char *path, Failure *failure) {
    while (!feof(stream)) {
        char chunk[1 << 16];
        size_t count = fread(chunk, 1, sizeof chunk, stream);
        if (ferror(stream) || !buffer_append(buffer, chunk, count))
            return FAIL(failure, "%s: %s", path, strerror(errno));
        if (buffer->count > max_file_bytes)
            return refuse_size(path, failure);
    }
    return true;
}

bool buffer_read(Buffer *buffer, const char *path, Failure *failure) {
    if (!file_is_readable(path, failure))
        return false;
    FILE *stream = fopen(path, "rb");
    if (!stream)
        return FAIL(failure, "%s: %s", path, strerror(errno));
    bool ok = read_stream(buffer, stream, path, failure);
    fclose(stream);
    return ok;
}

size_t byte_order_mark(const char *bytes, size_t count) {
    return count >= 3 && memcmp(bytes, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
}

bool has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

bool texts_have(const Buffer *texts, const char *text) {
    size_t length = strcspn(text, "\n");
    for (size_t at = 0; at < texts->count; at += strlen(texts->bytes + at) + 1)
        if (strncmp(texts->bytes + at, text, length) == 0 && !texts->bytes[at + length])
            return true;
    return false;
}

void texts_add(Buffer *texts, const char *text) {
    size_t length = strcspn(text, "\n");
    char *room = buffer_extend(texts, length + 1);
    if (room)
        snprintf(room, length + 1, "%s", text);
}
