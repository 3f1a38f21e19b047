/* A file that is replaced whole or not at all: it is written beside its place, then renamed.
 * A symbolic link keeps pointing at it. Pipes, devices and "-" are written as they are. */
#ifndef OUTPUT_H
#define OUTPUT_H

#include "failure.h"
#include "options.h"

#include <stdio.h>

typedef struct Output {
    FILE *stream;
    const char *path; /* as given; must outlive the output */
    char *place;      /* the same with links followed, or null if there is no draft */
    char *draft;
} Output;

bool output_open(Output *output, const char *path, Failure *failure);

/* The same for the file that a flag names, which may not be the take, the level or a script. */
bool output_open_flag(Output *output, const char *flag, const char *path, const Options *options,
                      Failure *failure);

/* Puts the file in place and closes it. Any failed write shows here. */
bool output_commit(Output *output, Failure *failure);

/* Leaves an existing file as it was. A zeroed or committed output is allowed. */
void output_discard(Output *output);

/* Whether both paths lead to one existing file. */
bool same_file(const char *a, const char *b);

#endif
