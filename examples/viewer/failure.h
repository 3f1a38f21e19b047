/* How the program's functions fail: they return false and leave a message for the user. */
#ifndef FAILURE_H
#define FAILURE_H

#include <stdbool.h>

/* The program's exit status. */
enum { EXIT_DONE = 0, EXIT_CHECK_FAILED = 1, EXIT_BAD_INPUT = 2 };

typedef struct Failure {
    char message[2048];
} Failure;

/* Writes the message, as printf would. */
void failure_set(Failure *failure, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* The same, and is false: `return FAIL(failure, "%s: no rows", path);`. */
#define FAIL(...) (failure_set(__VA_ARGS__), false)

/* Prints it on standard error and returns EXIT_BAD_INPUT. */
int failure_print(const Failure *failure);

#endif
