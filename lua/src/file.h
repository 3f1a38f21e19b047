/* The texts of scripts: provided from memory, compiled into the library, or read through the host.
 * A file stays open, and is watched, for as long as some list holds it. */
#ifndef JIB_FILE_H
#define JIB_FILE_H

#include "vm.h"

/* Begins the paths of the scripts that are compiled in. */
#define EMBEDDED_FOLDER "[jib]"

enum { MAX_FILE_BYTES = 1 << 20 };

typedef struct Embedded {
    const char *path, *text;
} Embedded;

/* Made by embed.cmake. A null path ends it. */
extern const Embedded jib_embedded[];

/* Its path in jib_embedded; null for a path outside EMBEDDED_FOLDER. */
const char *jib_embedded_name(const char *path);

typedef struct Contents {
    enum { FILE_MISSING, FILE_TOO_LARGE, FILE_READ } state;
    Buffer bytes;
} Contents;

typedef struct File {
    Contents contents;
    Contents glimpse; /* what the last poll saw, if that was something else */
    bool glimpsed;
    bool changed; /* in the last poll */
    size_t holders;
    char path[];
} File;

/* Adds the file to `holder`, even if it cannot be read: it may yet appear. */
jib_status jib_file_open(Vm *vm, const char *path, List *holder, File **out);

/* Empties `holder`. */
void jib_files_release(Vm *vm, List *holder);

/* Reads every open file, and takes over the changes that have read the same twice. */
jib_status jib_files_poll(Vm *vm);

/* The open file whose path ends in these bytes; null if there is none. */
const File *jib_file_ending(const Vm *vm, const char *ending, size_t length);

/* Without any byte-order mark. Never null. */
const char *jib_file_text(const File *file, size_t *length);

/* Whether a line ends with this character, as Lua counts lines. */
static inline bool ends_line(const char *text) {
    return *text == '\n' || (*text == '\r' && text[1] != '\n');
}

/* The line that sets `key`, after the one that sets `outer` unless that is null; 0 if unknown. */
int jib_line_of_key(const File *file, const char *outer, const char *key);

void jib_forget_provided(Vm *vm);

#endif
