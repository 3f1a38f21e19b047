/* A small game for the C tests, played in steps, on an allocator that counts and can refuse. */
#ifndef JIB_GAME_H
#define JIB_GAME_H

#include <jib.h>

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

typedef struct Game {
    jib_runtime *runtime;
    jib_target target;
    jib_director director;
    jib_rig rig;
    jib_mesh mesh;
    int frame, saves;
    double height; /* of the mode "mine" above the target, as last saved */
    uint64_t hash; /* of every view and all the text that the library has given */

    void (*on_hook)(const char *name); /* "allocate", "log", "read_file" or "function" */

    size_t bytes, requests;
    size_t refuse_from, refuse_to; /* the requests to refuse, counted from 1 */
} Game;

typedef jib_status (*GameStep)(Game *game);

/* The whole game, in order. A step that fails may be tried again. Null ends it. */
extern const GameStep game_steps[];

/* Plays every step, and stops at the first that fails. */
jib_status game_play(Game *game);

/* Makes whatever is missing of the runtime and its world, and a rig on "mine". */
jib_status game_set_up(Game *game);

/* One frame of `dt` seconds, with the target where it is. */
jib_status game_frame(Game *game, double dt, jib_view *view);

/* Saves "mine" with another height, and reloads. */
jib_status game_save(Game *game);

#endif
