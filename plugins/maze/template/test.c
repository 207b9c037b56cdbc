/* The solver's unit test: `make test`. It includes the source to reach its static functions. */

#undef NDEBUG
#include <assert.h>
#include <stdio.h>

#include "solver.c"

/* S # G
 * . . . */
static void a_route_goes_round_a_wall(void) {
    bool cells[] = {1, 0, 1, 1, 1, 1};
    uint32_t goal = 2;
    grelha_maze_request maze = {
        .rows = 2, .cols = 3, .floor = cells,
        .task = GRELHA_MAZE_ROUTE, .from = 0, .goals = &goal, .goal_count = 1,
    };
    uint8_t moves[6];
    grelha_maze_answer answer = {.moves = moves};
    const uint8_t way[] = {GRELHA_MAZE_SOUTH, GRELHA_MAZE_EAST, GRELHA_MAZE_EAST, GRELHA_MAZE_NORTH};

    assert(solve(&maze, &answer, NULL) == GRELHA_STATUS_DONE);
    assert(answer.found && answer.move_count == 4 && memcmp(moves, way, sizeof way) == 0);
}

int main(void) {
    a_route_goes_round_a_wall();
    puts("ok");
    return 0;
}
