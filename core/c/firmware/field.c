// A mouse finds a wall ahead, floods its maze from the goal, and learns which way to turn.

#include "grelha_engine.h"

enum { ROWS = 16, COLS = 16 };

static grelha_word walls[GRELHA_MAZE_WORDS(ROWS, COLS)];
static uint32_t field[ROWS * COLS];

int main(void) {
    const grelha_cell here = {.row = 0, .col = 0}, goal = {.row = 7, .col = 8};
    grelha_maze maze;
    grelha_heading way;

    if (grelha_maze_init(&maze, ROWS, COLS, GRELHA_BOUNDED, true, walls, GRELHA_COUNT(walls)) ||
        grelha_maze_set_open(&maze, here, GRELHA_EAST, false) ||
        grelha_maze_field(&maze, &goal, 1, field, GRELHA_COUNT(field)) ||
        grelha_maze_way(&maze, field, GRELHA_COUNT(field), here, &way)) {
        return 1;
    }
    return way == GRELHA_SOUTH && field[0] == 15 ? 0 : 1;
}
