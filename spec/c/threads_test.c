/* Runtimes share nothing: four at once play as one does alone. CI runs it under ThreadSanitizer. */
#include "game.h"

#include <pthread.h>

enum { THREADS = 4, GAMES = 5 };

typedef struct Outcome {
    jib_status status;
    uint64_t hash;
} Outcome;

static void *play_games(void *out) {
    Outcome *outcome = out;
    for (int i = 0; i < GAMES && !outcome->status; i++) {
        Game game = {.hash = outcome->hash};
        *outcome = (Outcome){game_play(&game)};
        outcome->hash = game.hash;
        jib_destroy(game.runtime);
    }
    return NULL;
}

static void four_runtimes_do_not_meet(void **state) {
    (void)state;
    pthread_t threads[THREADS];
    Outcome together[THREADS] = {0}, alone = {0};
    for (int i = 0; i < THREADS; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, play_games, &together[i]), 0);
    for (int i = 0; i < THREADS; i++)
        assert_int_equal(pthread_join(threads[i], NULL), 0);
    play_games(&alone);
    for (int i = 0; i < THREADS; i++) {
        assert_int_equal(together[i].status, JIB_OK);
        assert_int_equal(together[i].hash, alone.hash);
    }
}

static void *play_on(void *game) {
    jib_view view;
    return game_save(game) || game_frame(game, 1, &view) ? NULL : game;
}

static void a_runtime_may_change_threads(void **state) {
    (void)state;
    Game game = {0};
    pthread_t thread;
    void *worked;
    assert_int_equal(game_play(&game), JIB_OK);
    assert_int_equal(pthread_create(&thread, NULL, play_on, &game), 0);
    assert_int_equal(pthread_join(thread, &worked), 0);
    assert_non_null(worked);
    assert_non_null(play_on(&game));
    jib_destroy(game.runtime);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(four_runtimes_do_not_meet),
                                       cmocka_unit_test(a_runtime_may_change_threads)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
