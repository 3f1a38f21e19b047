/* Remembers scripts as the runtime reads them. */
#include "sources.h"

#include <stdlib.h>
#include <string.h>

typedef struct Source {
    struct Source *next;
    Buffer latest, good;
    char path[];
} Source;

static bool copy(Buffer *to, const Buffer *from) {
    to->count = 0;
    return from->count == 0 || buffer_append(to, from->bytes, from->count);
}

static Source *remember(Sources *sources, const char *path, const Buffer *text) {
    size_t size = strlen(path) + 1;
    Source *source = calloc(1, sizeof *source + size);
    if (!source)
        return NULL;
    memcpy(source->path, path, size);
    source->next = sources->first;
    sources->first = source;
    return copy(&source->good, text) ? source : NULL;
}

bool sources_read(Sources *sources, const char *path, bool last_good, jib_append_fn append,
                  void *sink) {
    Source *source = sources->first;
    while (source && strcmp(source->path, path) != 0)
        source = source->next;
    if (source && last_good) {
        append(sink, source->good.bytes ? source->good.bytes : "", source->good.count);
        return true;
    }
    Buffer text = {0};
    Failure unused;
    bool read = buffer_read(&text, path, &unused);
    if (read && !source)
        source = remember(sources, path, &text);
    read = read && source && copy(&source->latest, &text);
    if (read)
        append(sink, text.bytes ? text.bytes : "", text.count);
    free(text.bytes);
    return read;
}

static bool has_problem(const jib_runtime *runtime, const char *path) {
    jib_problem problem = {.size = sizeof problem};
    for (size_t i = 0; jib_problem_at(runtime, i, &problem); i++)
        if (strcmp(problem.file, path) == 0)
            return true;
    return false;
}

void sources_accept(Sources *sources, const jib_runtime *runtime) {
    for (Source *source = sources->first; source; source = source->next)
        if (!has_problem(runtime, source->path))
            copy(&source->good, &source->latest);
}

void sources_free(Sources *sources) {
    while (sources->first) {
        Source *source = sources->first;
        sources->first = source->next;
        free(source->latest.bytes);
        free(source->good.bytes);
        free(source);
    }
}
