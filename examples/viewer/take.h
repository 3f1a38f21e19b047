/* A take in memory: a table with a row for each frame, in Jib's own axes. */
#ifndef TAKE_H
#define TAKE_H

#include "options.h"

/* The target that a take's plain columns describe. */
#define MAIN_TARGET "player"

enum { MAX_TARGETS = 128 };

typedef struct Take Take;

/* Reads --take, and applies --take-up and --hz. Null on failure. */
Take *take_load(const Options *options, Failure *failure);

/* Reads a CSV or TUM text, such as jib_take_write's. Messages call it `name`. Null on failure. */
Take *take_parse(const char *name, const char *bytes, size_t count, Failure *failure);

/* A new take with `hz` rows a second, every event, and the same sums of look and zoom. */
Take *take_resample(const Take *take, double hz, Failure *failure);

/* Null is allowed. */
void take_free(Take *take);

/* At least 1. */
size_t take_row_count(const Take *take);

/* Seconds since the first row. */
double take_elapsed(const Take *take, size_t row);

#endif
