/* What `jib check` can tell of a loaded file without flying it. */
#ifndef INSPECT_H
#define INSPECT_H

#include "stage.h"
#include "verdict.h"

/* Looks over the settings of the stage's main rig. */
void inspect_settings(const Stage *stage, Verdict *verdict);

/* Notes that the file listens for events, which only a take can send. */
void inspect_listeners(Verdict *verdict);

#endif
