/* Failures' messages. */
#include "failure.h"

#include <stdarg.h>
#include <stdio.h>

void failure_set(Failure *failure, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(failure->message, sizeof failure->message, format, arguments);
    va_end(arguments);
}

int failure_print(const Failure *failure) {
    fprintf(stderr, "jib: %s\n", failure->message);
    return EXIT_BAD_INPUT;
}
