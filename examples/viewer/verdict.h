/* What `jib check` has to say of one file. Nothing is said twice. */
#ifndef VERDICT_H
#define VERDICT_H

#include "buffer.h"

/* Start with only the `file`, and free `said.bytes`. */
typedef struct Verdict {
    const char *file;
    size_t faults, notes;
    Buffer said; /* a set of texts */
} Verdict;

/* A fault fails the check, and goes to standard error. `circumstance` joins its first line. */
void verdict_fault(Verdict *verdict, const char *message, const char *circumstance);

/* A note is what may be meant, or could not be tried. It goes to standard output. */
void verdict_note(Verdict *verdict, const char *message, const char *circumstance);

#endif
