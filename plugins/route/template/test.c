/* The solver's unit test: `make test`. It includes the source to reach its static functions. */

#undef NDEBUG
#include <assert.h>
#include <stdio.h>

#include "solver.c"

/* S . # G
 * . . . . */
static void a_route_cuts_no_corner(void) {
    uint8_t costs[] = {1, 1, 0, 1, 1, 1, 1, 1};
    uint32_t goal = 3;
    grelha_route_request map = {
        .rows = 2, .cols = 4, .costs = costs,
        .moves = GRELHA_ROUTE_OCTILE, .corners = GRELHA_ROUTE_STRICT,
        .task = GRELHA_ROUTE_ROUTE, .from = 0, .goals = &goal, .goal_count = 1,
    };
    uint8_t moves[8];
    grelha_route_answer answer = {.moves = moves};
    const uint8_t way[] = {GRELHA_ROUTE_SE, GRELHA_ROUTE_E, GRELHA_ROUTE_E, GRELHA_ROUTE_N};

    assert(solve(&map, &answer, NULL) == GRELHA_STATUS_DONE);
    assert(answer.found && answer.move_count == 4 && memcmp(moves, way, sizeof way) == 0);
}

int main(void) {
    a_route_cuts_no_corner();
    puts("ok");
    return 0;
}
