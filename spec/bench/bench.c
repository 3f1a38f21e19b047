/* Timing, output and failure. */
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
    return 1e6 * (processor_time() - start) / (double)runner->count;
}

void race(Runner *runners, size_t count, int rounds) {
    for (int round = 0; round < rounds; round++)
        for (Runner *runner = runners; runner < runners + count; runner++)
            runner->microseconds = fmin(round ? runner->microseconds : NAN, time_once(runner));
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
