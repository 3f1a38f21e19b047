/* The layers that run on the blended shot, in order: arm, feel, shake, guard. Each changes the
 * pose and keeps its own state; none feeds back into a mode. */
#ifndef JIB_LAYERS_H
#define JIB_LAYERS_H

#include "shot.h"
#include "target.h"
#include "world.h"

/* What every layer reads. */
typedef struct LayerFrame {
    const Director *director;
    const Shot *shot;
    const Tuning *tuning; /* the shot's */
    const Tuning *player; /* for its comfort section */
    Probe probe;
    double dt, aspect;
} LayerFrame;

/* From the pivot to where the eye would be. */
typedef struct Line {
    jib_vec3 pivot, direction;
    double length;
} Line;

/* How the line that the shot wants is moving. */
typedef struct Course {
    bool started;
    Line last;
    jib_vec3 velocity; /* of the pivot, smoothed */
    jib_vec3 spin;     /* a turn each second, smoothed */
} Course;

/* The spring arm: pulls the eye in along the line to the pivot. */
typedef struct Arm {
    bool started;
    double length;
    double wanted;     /* what the shot asked for in the last frame */
    double clearance;  /* the length beyond the standoff */
    bool lenient;      /* something may stand between the pivot and the eye */
    jib_vec3 opening;  /* the pivot, or the open air behind the thin things that it let pass */
    double felt;       /* the length that the feelers ask for */
    double hidden_for; /* seconds */
    double swing;      /* degrees to the right, along a wall */
    Course course;
} Arm;

void jib_arm_apply(Arm *arm, const LayerFrame *frame, jib_pose *pose);

/* Feel: roll, sway and FOV that answer the target's motion. */
typedef struct Feel {
    bool started;
    double roll, last_bank;
    double last_roll, unroll_carry; /* of the horizon lock */
    jib_vec3 acceleration;          /* smoothed */
    double surge;
} Feel;

void jib_feel_apply(Feel *feel, const LayerFrame *frame, jib_pose *pose);

/* Takes all roll out of a pose, as VR needs. */
void jib_level_horizon(jib_pose *pose);

/* Gives a pose the roll of `model`. Both let go near the vertical. */
void jib_match_roll(jib_pose *pose, jib_quat model);

/* Shake: noise whose size is the sum of the ambient amplitude, a crash, trauma and impulses,
 * plus the noise profile. */
enum { MAX_IMPULSES = 32 };

typedef struct Impulse {
    jib_impulse shape;
    double age;
} Impulse;

typedef struct Shake {
    double phase;
    double crash;  /* metres */
    double trauma; /* 0 to 1 */
    Impulse impulses[MAX_IMPULSES];
    int impulse_count;
    bool seeded;
    double seed, old_seed, old_share; /* a change of seed fades */
} Shake;

/* Metres: idle + rpm + airspeed + ground wash. */
double jib_ambient_shake(const Target *target, const Tuning *tuning);

/* `news` is of the live target. `reach` limits how far the eye may move. */
void jib_shake_apply(Shake *shake, const LayerFrame *frame, const TargetNews *news, double reach,
                     jib_pose *pose);

/* How one axis of a 2D view was last put on a pixel. */
typedef struct Snap {
    bool rides;      /* whether it moved with its target */
    double rounding; /* pixels */
} Snap;

/* The guard: last, and never weighted. */
typedef struct Guard {
    bool started;
    jib_vec3 last_eye;
    jib_vec3 last_target;
    Snap snaps[2];
} Guard;

/* The radius of the sphere around the eye that holds the near plane. */
double jib_lens_radius(const jib_pose *pose, double aspect);

/* Returns what hides the pivot from the final eye, if anything does. */
jib_hit jib_guard_3d(Guard *guard, Arm *arm, const LayerFrame *frame, jib_pose *pose);

/* `rig` is the one whose room holds the view, or null. */
void jib_guard_2d(Guard *guard, const Rig *rig, const LayerFrame *frame, jib_pose *pose);

#endif
