/* The files that the workbench writes. None replaces a file that a person wrote or edited. */
#ifndef SAVING_H
#define SAVING_H

#include "buffer.h"
#include "stage.h"
#include "tweaks.h"

enum { PATH_SIZE = 4096 };

bool save_bytes(const char *path, const char *bytes, size_t count, Failure *failure);

/* The first of STEM-1.EXTENSION, STEM-2.EXTENSION... that names no file. */
void unused_name(char *path, size_t size, const char *stem, const char *extension);

/* Writes the settings of `rig` that were changed by calls, as a rig file based on `file`, the one
 * that it was loaded from. Unless `start` is null, its modes are listed too, from that one on.
 * `path` receives the place. It replaces only `file` itself or a path in `written`, which it joins.
 */
bool save_tuning(jib_runtime *runtime, jib_rig rig, const char *file, const char *start,
                 Buffer *written, char path[PATH_SIZE], Failure *failure);

/* Prints changed settings in the form that --set takes, so that closing the window does not lose
 * them. */
void print_unsaved(const Tweaks *tweaks, const Stage *stage);

/* A value as text, which the caller frees. Null if there is no memory. */
char *format_value(const jib_value *value);

#endif
