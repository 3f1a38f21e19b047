/* What the parts of the benchmark share. docs/performance.md explains every figure. */
#ifndef BENCH_H
#define BENCH_H

#include "course.h"

#include <stdnoreturn.h>

enum { MAX_ROUNDS = 41 };

/* How much to measure. */
typedef struct Effort {
    int rounds;
    size_t casts;     /* in a random set */
    int terrain_side; /* in squares, each of two triangles */
} Effort;

/* Some work to time. */
typedef struct Runner {
    void (*run)(void *self); /* null for a peer that is not installed, whose times are NaN */
    void *self;
    size_t count;               /* of casts or frames in one run */
    double seconds[MAX_ROUNDS]; /* for one of them, in each round */
} Runner;

/* Seconds of this thread's processor time. */
double processor_time(void);

/* After a round to warm up, runs each in turn `rounds` times, so that all meet the same noise. */
void race(Runner *runners, size_t count, int rounds);

/* Medians over the rounds. */
double microseconds(const Runner *runner, int rounds);
double time_ratio(const Runner *above, const Runner *below, int rounds);

/* Sorts the numbers, and returns the one that `share` of them lie below. */
double percentile(double *numbers, size_t count, double share);

/* Prints a line `name value`; `format` makes the name. NaN prints as "n/a". */
void report(double value, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* A wrong answer or a failed call ends the benchmark. */
noreturn void give_up(const char *format, ...) __attribute__((format(printf, 1, 2)));
void must(const jib_runtime *runtime, jib_status status);

/* Zeroed. */
void *must_allocate(size_t count, size_t size);

#endif
