/* What the window shows, with no window in it: a scene that is played live, or a take under review.
 * Whatever fails here after opening becomes a notice, and the session carries on. */
#ifndef SESSION_H
#define SESSION_H

#include "furnish.h"
#include "output.h"
#include "playback.h"
#include "sources.h"
#include "trace.h"
#include "tweaks.h"

#define LIVE_HISTORY 10.0 /* s of plots and trail that live play keeps */

typedef struct Review {
    Take *take;      /* null during live play */
    Take *resampled; /* played in its place while the frame rate is limited */
    Playback playback;
    double clock;  /* s into the take */
    Trace before;  /* the camera before the last change */
    char mode[64]; /* chosen in the panel to start the take; or "" */
    bool stale;    /* something changed, and the take has yet to be re-simulated */
    bool slider_held;
    bool in_gesture;  /* it was held at the last re-simulation too, so `before` stands */
    double cost;      /* s that the last re-simulation took */
    Buffer recording; /* the take's text, if it was recorded here */
} Review;

typedef struct Session {
    Options options;
    Level level;
    Scene *scene;
    Sources sources;
    Tweaks tweaks;
    Buffer tunings; /* the paths that it has saved them to */

    Stage stage;
    jib_director directors[SCENE_MAX_PLAYERS];
    size_t view_count;
    Frame frame;      /* the first view's latest */
    long long frames; /* played so far, not counting seeks */
    Trace trace;      /* the recent past, or all of the take */
    Review review;

    bool paused, recording;
    bool stepping;  /* the next paused frame of live play advances by one tick */
    double speed;   /* of game time */
    bool rehearsal; /* a fresh runtime is catching up: it reads last good scripts, in silence */
    bool halted;    /* a frame was refused, so a run of --frames cannot finish */
    Output poses;
    bool lost_output; /* a file that the command line asked for could not be written */

    Failure notice; /* the latest news for the user */
    double notice_time;
} Session;

/* Null on failure. */
Session *session_open(const Options *options, Failure *failure);

/* Finishes --out and --record, and returns the exit status. Null is allowed. */
int session_close(Session *session);

/* Prints it too. */
void session_notify(Session *session, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* Seconds into the take, or since live play began. */
double session_time(const Session *session);

/* Takes up saved files, and re-simulates the take if anything changed. Call it once a picture. */
void session_refresh(Session *session, double real_dt);

/* One frame of live play. `hands` has SCENE_MAX_PLAYERS items. */
void session_play(Session *session, double real_dt, Hands *hands, double aspect);

/* Applies a change to every view and remembers it. False if it was refused. */
bool session_tweak(Session *session, const Tweak *tweak);

/* Emits "NAME [PAYLOAD]", as a take's `emit` command has it, in every view. */
void session_emit(Session *session, const char *event);

/* Switches a rig's mode; under review, the take then starts in that mode. */
void session_set_mode(Session *session, jib_rig rig, const char *mode);

/* Goes back to live play on a fresh runtime, so that a recording replays exactly. */
void session_go_live(Session *session, bool record);

/* Ends the recording and reviews it. */
void session_stop_recording(Session *session);

/* Writes the recording under review to a new file. */
void session_save_take(Session *session);

/* For review.c: opens a stage with the session's scripts and tweaks, and swaps one in. */
bool session_open_stage(Session *session, Stage *stage, Failure *failure);
void session_use_stage(Session *session, const Stage *stage);

#endif
