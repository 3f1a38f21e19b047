/* A take under review: played, stepped, scrubbed, and re-simulated whenever anything changes. */
#ifndef REVIEW_H
#define REVIEW_H

#include "session.h"

/* Starts to play `take`, which it owns even after a failure. Unless `mode` is "", it starts in
 * that one. */
bool review_begin(Session *session, Take *take, const char *mode, Failure *failure);
void review_end(Session *session);

double review_duration(const Session *session);

/* Plays the rows that fall in the next `real_dt` seconds, at most `limit`, and loops at the end. */
void review_play(Session *session, double real_dt, long long limit);

/* Shows the last row at or before `time`, or the one `rows` away from the present. */
void review_seek(Session *session, double time);
void review_step(Session *session, int rows);

/* Plays the take resampled to `hz`; 0 is as it came. */
void review_set_rate(Session *session, double hz);

/* Runs the whole take in a fresh runtime, and keeps the trace that it replaces. */
void review_resimulate(Session *session);

#endif
