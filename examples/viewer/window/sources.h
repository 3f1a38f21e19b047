/* The last good text of every script that has been read. Re-simulating and scrubbing start fresh
 * runtimes, and these must not fail because a file is broken on the disk just now. */
#ifndef SOURCES_H
#define SOURCES_H

#include "buffer.h"

#include <jib.h>

typedef struct Sources {
    struct Source *first;
} Sources;

/* Reads the disk, or with `last_good` gives the accepted text if there is one. */
bool sources_read(Sources *sources, const char *path, bool last_good, jib_append_fn append,
                  void *sink);

/* Accepts what was last read of each file that `runtime` has no problem with. */
void sources_accept(Sources *sources, const jib_runtime *runtime);

void sources_free(Sources *sources);

#endif
