/* The solver's unit test: `make test`. It includes the source to reach its static functions. */

#undef NDEBUG
#include <assert.h>
#include <stdio.h>

#include "solver.c"

/* | . m m . w |   The first coin is on the way to the second, and the kill needs a detour. */
static void a_coin_on_the_way_is_pruned(void) {
    bool west[] = {0, 1, 1, 1, 1}, north[5] = {0}, coin[] = {0, 1, 1, 0, 0};
    grelha_wumpus_request cave = {
        .rows = 1, .cols = 5, .west = west, .north = north, .coin = coin,
        .has_wumpus = true, .wumpus = 4, .task = GRELHA_WUMPUS_CHART, .prune = true,
    };
    grelha_wumpus_answer answer = {0};
    const uint32_t distances[] = {0, 2, 3, 2, 0, 1, 3, 1, 0};

    assert(solve(&cave, &answer, NULL) == GRELHA_STATUS_DONE);
    assert(answer.count == 3 && answer.positions[2].cell == 3 && !answer.positions[2].mandatory);
    assert(answer.left_out_count == 1 && answer.left_out[0].cell == 1);
    assert(answer.kill == GRELHA_WUMPUS_DETOUR);
    assert(memcmp(answer.distances, distances, sizeof distances) == 0);
    grelha_wumpus_free_answer(&answer);
}

int main(void) {
    a_coin_on_the_way_is_pruned();
    puts("ok");
    return 0;
}
