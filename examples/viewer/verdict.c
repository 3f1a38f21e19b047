/* Prints faults and notes. */
#include "verdict.h"

#include <stdio.h>
#include <string.h>

void verdict_fault(Verdict *verdict, const char *message, const char *circumstance) {
    verdict->faults++;
    if (texts_have(&verdict->said, message))
        return;
    texts_add(&verdict->said, message);
    /* Script errors start with their own file and line. */
    if (strncmp(message, verdict->file, strlen(verdict->file)) != 0)
        fprintf(stderr, "%s: ", verdict->file);
    int first_line = (int)strcspn(message, "\n");
    fprintf(stderr, "%.*s%s%s\n", first_line, message, circumstance, message + first_line);
}

void verdict_note(Verdict *verdict, const char *message, const char *circumstance) {
    if (texts_have(&verdict->said, message))
        return;
    verdict->notes++;
    printf("%s: note: %.*s%s\n", verdict->file, (int)strcspn(message, "\n"), message, circumstance);
    fflush(stdout);
}
