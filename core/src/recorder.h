/* Records what the host feeds one director, in Jib's own conventions. Numbers go into columns, and
 * every other call into the row's `event` cell as a command that command.c carries out again.
 * All of these do nothing while there is no recording. */
#ifndef JIB_RECORDER_H
#define JIB_RECORDER_H

#include "target.h"
#include "value.h"

/* Whether a call for `director`, which is null for all of them, belongs in the take. */
bool jib_recorder_hears(const jib_runtime *runtime, const Director *director);

/* A command of the host's; `rig` may be null. What scripts ask for is left out, as a replay's
 * scripts will ask again. */
void jib_recorder_note(jib_runtime *runtime, const char *verb, const Rig *rig, size_t count,
                       const jib_value *args);

void jib_recorder_note_suspend(const Director *director, bool with_pose);
void jib_recorder_note_head(const Director *director);
void jib_recorder_note_size(jib_runtime *runtime, const Target *target);
void jib_recorder_note_anchor(jib_runtime *runtime, const Target *target, const Anchor *anchor);
void jib_recorder_lose_target(jib_runtime *runtime, const Target *target);

/* Once the targets and the input are settled for the frame. */
void jib_recorder_add_row(jib_runtime *runtime);

#endif
