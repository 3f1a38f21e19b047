/* The window's state, which its input, its drawing and its panels share. */
#ifndef VIEWER_H
#define VIEWER_H

#include "display.h"
#include "input.h"
#include "layout.h"
#include "outside.h"
#include "session.h"

typedef struct Viewer {
    Options options; /* as given; the session has its own, furnished */
    Display display;
    Session *session;
    Renderer *renderer;
    Input input;
    Layout layout;
    Outside outside;

    size_t rig;      /* the one whose settings are shown, by its place in the director */
    bool all_keys;   /* the key list is the long one */
    bool searching;  /* the search box is to take the keyboard */
    bool emitting;   /* the event box is */
    bool photograph; /* the next picture is to be saved */
    double limit_hz; /* 0 is no limit */
    bool hitches;

    double last_time, next_hitch;
    double owed; /* real seconds that a run of --frames has yet to play */
    double frame_rate;
    bool quit;
    int status;
} Viewer;

/* Close it even after a failure. */
bool viewer_open(Viewer *viewer, const Options *options, Failure *failure);

/* Returns the exit status. */
int viewer_close(Viewer *viewer);

/* Reads input, advances and draws. False once it is time to close. */
bool viewer_frame(Viewer *viewer);

/* Keeps the present scene if the other cannot be opened. */
void viewer_change_scene(Viewer *viewer, const char *name);

#endif
