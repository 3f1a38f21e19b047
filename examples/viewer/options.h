/* The command line, parsed. Its texts point into argv; one that was not given is null. */
#ifndef OPTIONS_H
#define OPTIONS_H

#include "failure.h"

#include <stddef.h>
#include <stdio.h>

typedef enum Command {
    COMMAND_RUN,
    COMMAND_VIEW,
    COMMAND_CHECK,
    COMMAND_NEW,
    COMMAND_HELP,
    COMMAND_VERSION
} Command;

/* The bits of --fail-on. */
enum { FAIL_ON_CLIP = 1, FAIL_ON_HIDDEN = 2, FAIL_ON_OFFSCREEN = 4, FAIL_ON_ALLOC = 8 };
enum { FAIL_ON_COUNT = 4 };
extern const char *const fail_on_names[FAIL_ON_COUNT];

enum { MAX_WORDS = 1024 };

typedef struct Words {
    const char *items[MAX_WORDS];
    size_t count;
} Words;

typedef struct Options {
    Command command;
    Words files; /* rig files, the main one first; or what `check` and `new` are given */
    Words sets;  /* KEY=VALUE */
    const char *mode;
    const char *level;
    const char *scene;
    const char *out;

    const char *take;
    bool take_z_up;
    double hz; /* 0 keeps the take's own rows */

    const char *scripts;
    bool no_switches;
    bool trusted;
    long long budget;  /* instructions; 0 is the library's default */
    double memory_cap; /* MiB; likewise */

    unsigned fail_on;
    bool json;

    long long frames; /* 0 runs until the window is closed */
    const char *screenshot;
    const char *record;
    int width, height; /* of the window; 0 suits the screen */

    const char *from;
} Options;

bool options_parse(Options *options, int argc, char **argv, Failure *failure);

void options_print_help(FILE *stream);

#endif
