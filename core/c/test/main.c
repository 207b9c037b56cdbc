#include "check.h"

static int failures;

int main(void) {
    test_grids();
    test_searches();
    test_mouse();
    test_refusals();
    say(failures ? "the C tests failed\n" : "the C tests passed\n");
    return failures > 0;
}

void check(bool holds, const char *complaint) {
    if (!holds && failures++ < 20) say(complaint);
}

uint32_t random_below(uint32_t limit) {
    static uint32_t state = 1;
    state = state * 1664525 + 1013904223;
    return (state >> 8) % limit;
}

bool same(grelha_cell one, grelha_cell other) {
    return one.row == other.row && one.col == other.col;
}

static grelha_cell size_of(const char *picture) {
    uint32_t cols = 0, length = 0;
    while (picture[cols] && picture[cols] != ' ') cols++;
    while (picture[length]) length++;
    return AT((length + 1) / (cols + 1), cols);
}

static bool is_drawn(const char *picture, uint32_t row, uint32_t col) {
    return picture[row * (size_of(picture).col + 1) + col] == '*';
}

grelha_grid drawn(const char *picture, grelha_word *words, size_t word_count) {
    grelha_cell size = size_of(picture);
    grelha_grid grid;
    OK(grelha_grid_init(&grid, size.row, size.col, words, word_count));
    for (uint32_t row = 0; row < size.row; row++) {
        for (uint32_t col = 0; col < size.col; col++) {
            OK(grelha_grid_set(&grid, AT(row, col), is_drawn(picture, row, col)));
        }
    }
    return grid;
}

bool shows(const grelha_grid *grid, const char *picture) {
    grelha_cell size = size_of(picture);
    for (uint32_t row = 0; row < size.row; row++) {
        for (uint32_t col = 0; col < size.col; col++) {
            bool is_set;
            if (grelha_grid_get(grid, AT(row, col), &is_set)) return false;
            if (is_set != is_drawn(picture, row, col)) return false;
        }
    }
    return true;
}
