// A mouse explores random mazes, and ends with the runs that the whole maze gives.

#include "check.h"

enum { ROWS = 6, COLS = 9, AREA = ROWS * COLS };

static const grelha_cell START = {ROWS - 1, 0}, GOALS[] = {{2, 4}, {3, 4}};
static const uint16_t STRAIGHT[] = {50, 30}, DIAGONAL[] = {90};
static const grelha_times TIMID = {ALL(STRAIGHT), ALL(DIAGONAL), 200, 400};

static grelha_word walls[GRELHA_MAZE_WORDS(ROWS, COLS)], words[GRELHA_RUN_WORDS(ROWS, COLS)];
static uint16_t squares[AREA];
static uint32_t field[AREA];
static uint8_t moves[AREA], state[GRELHA_EXPLORER_BYTES(ROWS, COLS)];
static grelha_maze maze;
static grelha_explorer explorer;

static void forget(void) {
    OK(grelha_explorer_init(&explorer, ROWS, COLS, START, ALL(GOALS), ALL(squares)));
}

// It sees only the walls that it is told to look at.
static grelha_advice explore(void) {
    grelha_cell here = START, next;
    grelha_heading facing = GRELHA_NORTH, way;
    grelha_advice advice = GRELHA_STRANDED;
    for (int turn = 0; turn < 40 * AREA; turn++) {
        OK(grelha_explorer_advise(&explorer, here, facing, &advice, &way));
        if (advice != GRELHA_GO && advice != GRELHA_LOOK) break;
        bool is_closed = grelha_maze_step(&maze, here, way, &next) == GRELHA_NONE;
        OK(grelha_explorer_see(&explorer, here, way, is_closed ? GRELHA_CLOSED : GRELHA_OPEN));
        if (advice == GRELHA_GO) {
            CHECK(!is_closed);
            here = next, facing = way;
        }
    }
    CHECK(advice != GRELHA_HOME || same(here, START));
    return advice;
}

static void has_proved(uint64_t expected) {
    uint64_t cost = 0, bound = 0;
    size_t length = 0;
    grelha_cell here = START;
    OK(grelha_explorer_best_run(&explorer, ALL(moves), &length, &cost));
    OK(grelha_explorer_bound(&explorer, &bound));
    CHECK(cost == expected && bound == expected);
    for (size_t index = 0; index < length; index++) OK(grelha_maze_step(&maze, here, moves[index], &here));
    CHECK(same(here, GOALS[0]) || same(here, GOALS[1]));
}

// Says whether the maze has a run.
static bool it_proves_the_best_runs(const grelha_times *times) {
    uint64_t time = 0;
    size_t length;
    OK(grelha_maze_init(&maze, ROWS, COLS, GRELHA_BOUNDED, true, ALL(walls)));
    for (int wall = 0; wall < AREA; wall++) {
        uint32_t row = random_below(ROWS), col = random_below(COLS);
        OK(grelha_maze_set_open(&maze, AT(row, col), random_below(4), false));
    }
    OK(grelha_maze_field(&maze, ALL(GOALS), ALL(field)));
    uint32_t shortest = field[START.row * COLS];
    grelha_result planned = grelha_maze_fastest_run(&maze, START, ALL(GOALS), times, ALL(words), ALL(moves), &length, &time);
    forget();
    if (shortest == UINT32_MAX) {
        CHECK(planned == GRELHA_NO_ROUTE && explore() == GRELHA_WALLED_IN);
        GIVES(GRELHA_NO_ROUTE, grelha_explorer_bound(&explorer, &time));
        OK(grelha_explorer_stop(&explorer, true));
        CHECK(explore() == GRELHA_HOME);
        return false;
    }
    CHECK(planned == GRELHA_OK && explore() == GRELHA_HOME);
    has_proved(shortest);

    OK(grelha_explorer_save(&explorer, ALL(state)));
    forget();
    OK(grelha_explorer_restore(&explorer, ALL(state)));
    has_proved(shortest);

    OK(grelha_explorer_aim_for_fastest(&explorer, times, ALL(words)));
    CHECK(explore() == GRELHA_HOME);
    has_proved(time);
    return true;
}

static void times_are_the_callers(void) {
    const grelha_cell goal = {START.row, 3};
    const grelha_times free_steps = {ALL(STRAIGHT), (const uint16_t[]){0}, 1, 1, 1};
    uint64_t time = 0;
    size_t length = 0;
    OK(grelha_maze_init(&maze, ROWS, COLS, GRELHA_BOUNDED, true, ALL(walls)));
    OK(grelha_maze_fastest_run(&maze, START, &goal, 1, NULL, ALL(words), ALL(moves), &length, &time));
    CHECK(time == 180 + 130 && length == 3 && moves[2] == GRELHA_EAST);
    GIVES(GRELHA_SHORT_LIST, grelha_maze_fastest_run(&maze, START, &goal, 1, &TIMID, ALL(words), moves, 2, &length, &time));
    CHECK(time == 50 + 30 && length == 3);
    GIVES(GRELHA_BAD_VALUE, grelha_maze_fastest_run(&maze, START, &goal, 1, &free_steps, ALL(words), ALL(moves), &length, &time));
}

static void mistakes_are_refused(void) {
    grelha_wall wall;
    forget();
    OK(grelha_explorer_see(&explorer, AT(1, 1), GRELHA_EAST, GRELHA_CLOSED));
    OK(grelha_explorer_save(&explorer, ALL(state)));
    state[12] ^= 1;
    GIVES(GRELHA_BAD_STATE, grelha_explorer_restore(&explorer, ALL(state)));
    OK(grelha_explorer_wall(&explorer, AT(1, 2), GRELHA_WEST, &wall));
    CHECK(wall == GRELHA_CLOSED);
    GIVES(GRELHA_NO_ROOM, grelha_explorer_save(&explorer, state, sizeof state - 1));
    GIVES(GRELHA_OVERLAP, grelha_explorer_save(&explorer, (uint8_t *)squares, sizeof squares));
    GIVES(GRELHA_NO_ROOM, grelha_explorer_aim_for_fastest(&explorer, NULL, words, GRELHA_COUNT(words) / 2));
    GIVES(GRELHA_BAD_VALUE, grelha_explorer_see(&explorer, START, GRELHA_EAST, 3));
    GIVES(GRELHA_OUTSIDE, grelha_explorer_see(&explorer, AT(ROWS, 0), GRELHA_EAST, GRELHA_OPEN));
    GIVES(GRELHA_BAD_SIZE, grelha_explorer_init(&explorer, 64, 64, START, ALL(GOALS), ALL(squares)));
    GIVES(GRELHA_BAD_HANDLE, grelha_explorer_stop(&explorer, false));
}

void test_mouse(void) {
    int with_runs = 0;
    for (int round = 0; round < 24; round++) with_runs += it_proves_the_best_runs(round % 2 ? &TIMID : NULL);
    CHECK(0 < with_runs && with_runs < 24);
    times_are_the_callers();
    mistakes_are_refused();
}
