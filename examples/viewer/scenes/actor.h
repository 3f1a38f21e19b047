/* Inside a scene: its scenery, and the actors that move through it. Each actor is a target.
 * To add a scene, write a Script and list it in scene.c. To add a target, add it to a cast. */
#ifndef ACTOR_H
#define ACTOR_H

#include "shape.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define TICK (1.0F / SCENE_TICK_RATE)

enum { MAX_ACTORS = 8, MAX_PARTS = 6, MAX_PROPS = 256, MAX_ROUTE = 512 };

/* The shapes after the scenery's. */
enum { SHAPE_PLAYER_BOX = SHAPE_DECOR + 1, SHAPE_GUEST_BOX, SHAPE_BACKDROP, SHAPE_FIRST_ACTOR };

typedef struct Actor Actor;

typedef struct Anchor {
    const char *name;
    jib_vec3 position;
} Anchor;

/* What actors of one sort look like, and how they move. */
typedef struct Breed {
    jib_vec3 size;
    Anchor anchors[4];
    float stance;         /* height of its origin above the ground, m */
    float shyness;        /* see Prop */
    bool planar;          /* keeps to the XY plane, unrotated */
    bool respawns_nearby; /* on the route, rather than at its start */
    float glance_rate;    /* 1/s at which its autopilot turns the view to its heading */
    void (*model)(Shape parts[MAX_PARTS], uint32_t paint);
    void (*show)(Scene *scene, const Actor *actor, float time);
    Controls (*autopilot)(Scene *scene, Actor *actor);
    void (*tick)(Scene *scene, Actor *actor, const Controls *controls);
} Breed;

/* An actor's place in a cast. */
typedef struct Role {
    const char *name;
    const Breed *breed;
    uint32_t paint;
    size_t waypoint; /* where on the route it starts */
    float lane;      /* metres to the right of the route */
} Role;

/* A scene's definition. */
typedef struct Script {
    SceneInfo info;
    void (*build)(Scene *scene); /* the scenery and the route */
    Role cast[MAX_ACTORS];       /* the players first */
} Script;

/* Everything about an actor that a respawn resets. Angles are radians, signed as jib.angles's. */
typedef struct Body {
    vec3s position, velocity;
    float yaw, pitch, roll;
    float turn_rate;   /* of the yaw, each second */
    float rpm;         /* 0 to 1 */
    float ground_rise; /* m/s at which the ground comes up under it */
    float age;         /* s since it spawned */
    float stuck;       /* s for which the autopilot has hardly moved */
    float wrecked;     /* s since a crash that it cannot leave; 0 while it is whole */
    bool grounded;
    size_t waypoint; /* the next on the route */
} Body;

struct Actor {
    const Role *role;
    jib_target target;
    Body body;
    bool manual;
    size_t first_shape;
    /* As last drawn. Only these may decide its looks, so that a replay looks the same. */
    struct {
        mat4s matrix;
        vec3s position, velocity;
        float travel; /* m, for wheels and legs */
    } shown;
};

struct Scene {
    const Script *script;
    bool generated; /* the scenery is the script's, not a user's level */
    Shape shapes[SHAPE_FIRST_ACTOR + MAX_ACTORS * MAX_PARTS];
    vec3s route[MAX_ROUTE]; /* a closed loop for autopilots; empty in a user's level */
    size_t route_length;
    vec3s home;           /* the ground where actors start when there is no route */
    float floor;          /* actors that fall below it respawn */
    jib_runtime *physics; /* the scene's own, so that its casts do not count as the cameras' */
    jib_runtime *runtime;
    Actor actors[MAX_ACTORS];
    size_t actor_count;
    double pending; /* share of a tick that has not run yet */
    bool jumped;
    Prop props[MAX_PROPS];
    size_t prop_count;
};

extern const Breed helicopter_breed, car_breed, walker_breed, hopper_breed, stomper_breed,
    marker_breed;
extern const Script helicopter_script, car_script, split_script, character_script, rooms_script,
    take_script;

/* Builds the boxes and the backdrop that stand in for what a take does not describe. */
void model_stand_ins(Scene *scene);

/* Draws a part at `matrix` in the world. The prop may be changed until the next call. */
Prop *actor_show(Scene *scene, const Actor *actor, int part, mat4s matrix);

/* The matrix of a part hinged at `joint` on the actor, and turned around `axis`. */
mat4s actor_joint(const Actor *actor, vec3s joint, vec3s axis, float radians);

#endif
