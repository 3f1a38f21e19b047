/* Small generated games for cameras to follow, shared by the viewer, `jib run`, specs and
 * benchmarks. A scene ticks at a fixed rate and drives itself until a player takes over.
 *
 *   scene = scene_create("car", NULL, 0);
 *   jib_mesh_create(...scene_solid(scene)...);   the cameras' world
 *   jib_target_create(runtime, "player", ...);   and a director with scene_info(scene)->rigs
 *   scene_attach(scene, runtime);
 *   each frame: jib_update(runtime, dt, dt, scene_advance(scene, dt, NULL)); */
#ifndef SCENES_H
#define SCENES_H

#include <jib/core.h>

enum { SCENE_MAX_PLAYERS = 2, SCENE_MAX_RIGS = 4, SCENE_TICK_RATE = 60 };

typedef struct Scene Scene;

/* Colours are 0xRRGGBB. */
typedef struct Atmosphere {
    float sun[3]; /* towards it */
    uint32_t sunlight, skylight, bounce;
    uint32_t zenith, horizon;
    float visibility; /* metres at which fog is half opaque */
} Atmosphere;

typedef struct SceneInfo {
    const char *name;
    const char *keys;                       /* lines of "keys\twhat they do" */
    const char *rigs[SCENE_MAX_RIGS];       /* built-in rig files for each player; then nulls */
    const char *players[SCENE_MAX_PLAYERS]; /* their targets: "player", and null or one more */
    const Atmosphere *atmosphere;
    float scale; /* metres from which the player and its camera are best seen together */
} SceneInfo;

/* The top byte of a paint, which is 0xMMRRGGBB. */
typedef enum Material {
    MATTE = 0,
    GLOW = 1 << 24,   /* unlit */
    VAPOUR = 2 << 24, /* faintly lit */
    GLASS = 3 << 24,  /* translucent */
    FIELD = 4 << 24,  /* this and the rest carry a pattern that shows motion */
    TILES = 5 << 24,
    BRICKS = 6 << 24,
    WINDOWS = 7 << 24,
    WATER = 8 << 24
} Material;

/* Flat-shaded triangles, anticlockwise from outside. */
typedef struct Shape {
    float *vertices;  /* nine numbers for each triangle */
    uint32_t *paints; /* one for each */
    size_t triangle_count, capacity;
    bool failed; /* memory ran out */
} Shape;

/* A moving part, where it stands in this frame. */
typedef struct Prop {
    size_t shape;     /* for scene_shape */
    float matrix[16]; /* to the world, column-major */
    float opacity;    /* of its glass */
    float heart[3];   /* it is not drawn for an eye within `shyness` metres of this point */
    float shyness;
} Prop;

/* One player's hands. Axes run from -1 to 1. */
typedef struct Controls {
    float right, forward, strafe;
    float trigger; /* right less left: throttle or collective */
    bool jump, shift, respawn;
    jib_director director; /* whose view walking is relative to; may be 0 */
} Controls;

/* The playable scenes; null past the last. */
const SceneInfo *scene_info_at(size_t index);

/* Null if there is no such scene or no memory. `level`, nine numbers for each of `triangle_count`
 * triangles, is copied and replaces the scenery unless it is null. A null `name` makes a scene
 * that only shows a take: a marker for "player", and the level or else a floor. */
Scene *scene_create(const char *name, const float *level, size_t triangle_count);
void scene_destroy(Scene *scene);

const SceneInfo *scene_info(const Scene *scene);

/* What cameras and actors collide with. */
const Shape *scene_solid(const Scene *scene);

/* From now on the scene plays into `runtime`: finds or creates its targets, and submits their
 * sizes, anchors and present state. Start a recording first. Not for replaying a take. */
jib_status scene_attach(Scene *scene, jib_runtime *runtime);

/* Runs the ticks that fall in `dt` seconds and returns jib_update's tick fraction. `controls` is
 * null or has SCENE_MAX_PLAYERS items; a player's first touch turns its autopilot off. */
double scene_advance(Scene *scene, double dt, const Controls *controls);

/* Whether the first player respawned in the last advance. */
bool scene_jumped(const Scene *scene);

bool scene_autopilot(const Scene *scene, size_t player);
void scene_set_autopilot(Scene *scene, size_t player, bool on);

/* The autopilot's thumb on the look stick, in degrees a second to the right, for a view that faces
 * `forward`. Only a walker needs one: the cameras of the others turn by themselves. */
double scene_glance(const Scene *scene, size_t player, jib_vec3 forward);

/* For drawing. The first two shapes stand still: the solid one, then what is only for show. */
enum { SHAPE_SOLID, SHAPE_DECOR };
const Shape *scene_shape(const Scene *scene, size_t index); /* null past the last */

/* Whether the backs of the solid triangles are never seen. A level file promises no such thing. */
bool scene_is_closed(const Scene *scene);

/* What a replay has besides the scene's cast. */
typedef struct Guests {
    const jib_target *targets; /* the take's, the player first; 0 for one that is not there */
    size_t count;
    bool side_on; /* the view is a 2D game's */
} Guests;

/* Poses the actors where the cameras of `runtime`, live or replaying, last saw their targets.
 * A guest whom no actor plays is a box of its size. `time`, in seconds, turns rotors and the like.
 * Valid until the next call. */
const Prop *scene_props(Scene *scene, jib_runtime *runtime, Guests guests, double time,
                        size_t *count);

#endif
