/* Bytes that grow, and files read into them. Start from a zeroed Buffer and free its `bytes`. */
#ifndef BUFFER_H
#define BUFFER_H

#include "failure.h"

#include <stddef.h>

enum { MAX_FILE_MIB = 512 };

typedef struct Buffer {
    char *bytes;
    size_t count, capacity;
} Buffer;

/* Adds `count` bytes for the caller to fill. Null if there is no memory. */
void *buffer_extend(Buffer *buffer, size_t count);

bool buffer_append(Buffer *buffer, const void *bytes, size_t count);

/* A set of texts holds each one's first line, ended by a zero. */
bool texts_have(const Buffer *texts, const char *text);
void texts_add(Buffer *texts, const char *text);

/* Reads a whole file or pipe of up to MAX_FILE_MIB. */
bool buffer_read(Buffer *buffer, const char *path, Failure *failure);

/* Whether `path` is a file that buffer_read would take. */
bool file_is_readable(const char *path, Failure *failure);

/* The length of the UTF-8 byte-order mark that the bytes start with: 3 or 0. */
size_t byte_order_mark(const char *bytes, size_t count);

/* Whether `path` ends in `extension`, in any letter case. */
bool has_extension(const char *path, const char *extension);

#endif
