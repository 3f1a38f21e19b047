/* Timing, statistics and output. */
#include "bench.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

double processor_time(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static double time_once(const Runner *runner) {
    if (!runner->run)
        return NAN;
    double start = processor_time();
    runner->run(runner->self);
    return (processor_time() - start) / (double)runner->count;
}

void race(Runner *runners, size_t count, int rounds) {
    for (size_t i = 0; i < count; i++)
        time_once(&runners[i]);
    for (int round = 0; round < rounds; round++)
        for (size_t i = 0; i < count; i++)
            runners[i].seconds[round] = time_once(&runners[i]);
}

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double percentile(double *numbers, size_t count, double share) {
    qsort(numbers, count, sizeof *numbers, ascending);
    return numbers[(size_t)(share * (double)(count - 1))];
}

double microseconds(const Runner *runner, int rounds) {
    Runner copy = *runner;
    return 1e6 * percentile(copy.seconds, rounds, 0.5);
}

double time_ratio(const Runner *above, const Runner *below, int rounds) {
    double ratios[MAX_ROUNDS];
    for (int round = 0; round < rounds; round++)
        ratios[round] = above->seconds[round] / below->seconds[round];
    return percentile(ratios, rounds, 0.5);
}

void report(double value, const char *format, ...) {
    va_list args;
    va_start(args, format);
    vprintf(format, args);
    va_end(args);
    if (isnan(value))
        puts(" n/a");
    else
        printf(value < 100 ? " %.3g\n" : " %.0f\n", value);
    fflush(stdout);
}

void give_up(const char *format, ...) {
    va_list args;
    va_start(args, format);
    fputs("bench: ", stderr);
    vfprintf(stderr, format, args);
    fputs("\n", stderr);
    va_end(args);
    exit(EXIT_FAILURE);
}

void must(const jib_runtime *runtime, jib_status status) {
    if (status != JIB_OK)
        give_up("%s", jib_error(runtime));
}

void *must_allocate(size_t count, size_t size) {
    void *block = calloc(count, size);
    if (!block)
        give_up("out of memory");
    return block;
}
