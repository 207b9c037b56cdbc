// Each mistake that can be detected has its own result.

#include "check.h"

static void pointers_and_handles_are_checked(void) {
    static grelha_grid never_set_up;
    grelha_word words[4];
    grelha_grid grid;
    grelha_maze maze;
    grelha_cell cell;
    size_t count;
    bool is_set;

    GIVES(GRELHA_BAD_POINTER, grelha_grid_invert(NULL));
    GIVES(GRELHA_BAD_POINTER, grelha_grid_init(NULL, 2, 2, ALL(words)));
    GIVES(GRELHA_BAD_POINTER, grelha_grid_init(&grid, 2, 2, NULL, 2));
    GIVES(GRELHA_BAD_POINTER, grelha_grid_init(&grid, 2, 2, (grelha_word *)((uintptr_t)words + 1), 2));
    GIVES(GRELHA_BAD_HANDLE, grelha_grid_invert(&never_set_up));
    OK(grelha_maze_init(&maze, 2, 2, GRELHA_BOUNDED, true, ALL(words)));
    GIVES(GRELHA_BAD_HANDLE, grelha_grid_invert((grelha_grid *)&maze));

    OK(grelha_grid_init(&grid, 2, 2, ALL(words)));
    GIVES(GRELHA_BAD_POINTER, grelha_grid_find(&grid, NULL, &cell, (size_t)-1, &count));
    GIVES(GRELHA_BAD_POINTER, grelha_grid_get(&grid, AT(0, 0), NULL));
    GIVES(GRELHA_BAD_SIZE, grelha_grid_init(&grid, 0, 2, ALL(words)));
    GIVES(GRELHA_BAD_HANDLE, grelha_grid_get(&grid, AT(0, 0), &is_set));
    GIVES(GRELHA_BAD_SIZE, grelha_grid_init(&grid, 1 << 16, 1 << 16, ALL(words)));
    GIVES(GRELHA_NO_ROOM, grelha_maze_init(&maze, 2, 2, GRELHA_BOUNDED, true, words, 3));
}

static void only_what_is_read_may_overlap(void) {
    grelha_word words[5];
    grelha_grid first, middle, last;
    OK(grelha_grid_init(&first, 2, 2, ALL(words)));
    OK(grelha_grid_init(&middle, 2, 2, words + 1, 4));
    OK(grelha_grid_init(&last, 2, 2, words + 2, 3));
    GIVES(GRELHA_OVERLAP, grelha_grid_grow(&first, GRELHA_SQUARE, 1, &first));
    GIVES(GRELHA_OVERLAP, grelha_grid_grow(&first, GRELHA_SQUARE, 1, &middle));
    GIVES(GRELHA_OVERLAP, grelha_grid_store(&last, (uint8_t *)words, sizeof words, GRELHA_PAGES));
    OK(grelha_grid_border(&first, &first, GRELHA_SQUARE, 1, &last));
}

static void a_refused_operation_changes_nothing(void) {
    static const grelha_instruction program[] = {{GRELHA_PEN_DOWN, 0}, {5, 0}};
    PICTURE(grid, ".* *.");
    PICTURE(other, "** **");
    PICTURE(wide, "***");
    uint8_t bytes[4] = {0};
    grelha_turtle turtle;
    size_t count;
    bool is_set;

    GIVES(GRELHA_OUTSIDE, grelha_grid_set(&grid, AT(0, 2), true));
    GIVES(GRELHA_OUTSIDE, grelha_grid_get(&grid, AT(2, 0), &is_set));
    GIVES(GRELHA_OUTSIDE, grelha_sight_view(&other, AT(2, 0), GRELHA_DISC, 3, &grid));
    GIVES(GRELHA_OUTSIDE, grelha_sight_line(AT(0, 0), AT(-1, 0), NULL, 0, &count));
    GIVES(GRELHA_SIZE_MISMATCH, grelha_grid_blend(&grid, GRELHA_OR, &wide));
    GIVES(GRELHA_SIZE_MISMATCH, grelha_pattern_count(&grid, &(grelha_pattern){&other, &wide, 0}, &count));
    GIVES(GRELHA_BAD_SIZE, grelha_grid_fill(&grid, &(grelha_rect){0, 0, 0, 2}, true));
    GIVES(GRELHA_NO_ROOM, grelha_grid_load(&grid, bytes, 1, GRELHA_PAGES));
    GIVES(GRELHA_NO_ROOM, grelha_grid_from_bytes(&grid, bytes, 3, 0, 0));
    GIVES(GRELHA_BAD_VALUE, grelha_grid_from_bytes(&grid, ALL(bytes), 2, 1));
    GIVES(GRELHA_BAD_VALUE, grelha_grid_load(&grid, ALL(bytes), 3));
    GIVES(GRELHA_BAD_VALUE, grelha_grid_blend(&grid, 5, &other));
    GIVES(GRELHA_BAD_VALUE, grelha_grid_blend_rect(&grid, 5, &other, NULL, 0, 0));
    GIVES(GRELHA_BAD_VALUE, grelha_grid_turn(&other, 4, &grid));
    GIVES(GRELHA_BAD_VALUE, grelha_grid_grow(&other, 4, 1, &grid));
    OK(grelha_turtle_init(&turtle));
    GIVES(GRELHA_BAD_VALUE, grelha_turtle_run(&turtle, &grid, ALL(program)));
    CHECK(shows(&grid, ".* *."));
}

static void searches_check_their_room(void) {
    PICTURE(floor, "** **");
    grelha_word scratch[GRELHA_SEARCH_WORDS(2, 2)];
    uint16_t field[4];
    uint8_t way;
    grelha_search search;
    grelha_weighted weighted;
    grelha_route route;
    size_t length;

    GIVES(GRELHA_BAD_VALUE, grelha_search_on_grid(&search, &floor, 2, ALL(scratch)));
    OK(grelha_search_on_grid(&search, &floor, GRELHA_BOUNDED, scratch, 8));
    GIVES(GRELHA_NO_ROOM, grelha_search_field(&search, &AT(0, 0), 1, ALL(field)));
    OK(grelha_search_on_grid(&search, &floor, GRELHA_BOUNDED, ALL(scratch)));
    GIVES(GRELHA_NO_ROOM, grelha_search_field(&search, &AT(0, 0), 1, field, 3));
    GIVES(GRELHA_OUTSIDE, grelha_search_field(&search, &AT(0, 2), 1, ALL(field)));
    GIVES(GRELHA_OVERLAP, grelha_search_field(&search, &AT(0, 0), 1, (uint16_t *)scratch, 4));
    GIVES(GRELHA_OVERLAP, grelha_search_reachable(&search, AT(0, 0), &floor));
    OK(grelha_search_field(&search, NULL, 0, ALL(field)));
    GIVES(GRELHA_NO_ROUTE, grelha_search_way(&search, ALL(field), AT(0, 0), &way));
    GIVES(GRELHA_NO_ROOM, grelha_search_way(&search, field, 3, AT(0, 0), &way));

    GIVES(GRELHA_BAD_VALUE, grelha_weighted_on_grid(&weighted, &floor, 3, GRELHA_CUT, ALL(scratch)));
    GIVES(GRELHA_BAD_VALUE, grelha_weighted_on_grid(&weighted, &floor, GRELHA_KING, 3, ALL(scratch)));
    GIVES(GRELHA_NO_ROOM, grelha_weighted_on_costs(&weighted, 2, 2, &way, 1, GRELHA_KING, GRELHA_CUT, ALL(scratch)));
    OK(grelha_weighted_on_grid(&weighted, &floor, GRELHA_OCTILE, GRELHA_CUT, scratch, 1));
    GIVES(GRELHA_NO_ROOM, grelha_weighted_route(&weighted, AT(0, 0), &AT(1, 1), 1, &route, &way, 1, &length));
    GIVES(GRELHA_BAD_VALUE, grelha_weighted_field(&weighted, &AT(0, 0), 1, ALL(field)));
}

static void a_field_without_scratch_has_a_limit(void) {
    static const grelha_word blank[GRELHA_GRID_WORDS(1, GRELHA_FIELD_MOST_CELLS + 1)];
    uint32_t field[1];
    grelha_grid grid;
    OK(grelha_grid_wrap_const(&grid, 1, GRELHA_FIELD_MOST_CELLS + 1, ALL(blank)));
    GIVES(GRELHA_BAD_SIZE, grelha_grid_field(&grid, GRELHA_BOUNDED, NULL, 0, ALL(field)));
    OK(grelha_grid_wrap_const(&grid, 1, GRELHA_FIELD_MOST_CELLS, ALL(blank)));
    GIVES(GRELHA_NO_ROOM, grelha_grid_field(&grid, GRELHA_BOUNDED, NULL, 0, ALL(field)));
}

static void a_cost_that_does_not_fit_is_an_overflow(void) {
    uint8_t costs[259];
    uint16_t field[259];
    grelha_word scratch[GRELHA_WEIGHTED_WORDS(1, 259, 4)];
    grelha_weighted search;
    for (size_t col = 0; col < 259; col++) costs[col] = 255;
    OK(grelha_weighted_on_costs(&search, 1, 259, ALL(costs), GRELHA_FOUR, GRELHA_CUT, ALL(scratch)));
    GIVES(GRELHA_OVERFLOW, grelha_weighted_field(&search, &AT(0, 0), 1, ALL(field)));
}

void test_refusals(void) {
    pointers_and_handles_are_checked();
    only_what_is_read_may_overlap();
    a_refused_operation_changes_nothing();
    searches_check_their_room();
    a_field_without_scratch_has_a_limit();
    a_cost_that_does_not_fit_is_an_overflow();
}
