/* A camera's history, a sample for each frame: what the paths and plots are drawn from. */
#ifndef TRACE_H
#define TRACE_H

#include "report.h"

typedef enum Plot { PLOT_ARM, PLOT_LENS, PLOT_TURN_RATE, PLOT_COUNT } Plot;

typedef struct Sample {
    double time; /* s since the first frame */
    jib_vec3 eye;
    float plots[PLOT_COUNT]; /* m, degrees, deg/s; in an orthographic view x, size and y */
    bool clip, hidden, failed;
    bool jumped; /* the path does not join it to the one before */
} Sample;

typedef struct Trace {
    Sample *samples;
    size_t count, capacity;
    Report report;
} Trace;

/* Call it after each update. Without memory the sample is dropped. */
void trace_add(Trace *trace, const Stage *stage, const Frame *frame, double time);

/* Lets go of samples well before `time`. */
void trace_forget(Trace *trace, double time);

/* The first sample at or after `time`; `count` if there is none. */
size_t trace_find(const Trace *trace, double time);

/* Leaves it empty and usable. */
void trace_free(Trace *trace);

#endif
