// The core's tests hold each operation to a plain twin. These hold each argument to its meaning.

#include "check.h"

static void words_are_laid_out_as_promised(void) {
    enum { COLS = 70, STRIDE = GRELHA_ROW_WORDS(COLS) };
    static const grelha_word in_flash[] = {1, 6};
    grelha_word words[GRELHA_GRID_WORDS(2, COLS)];
    grelha_grid grid, again;
    size_t count;

    GIVES(GRELHA_NO_ROOM, grelha_grid_init(&grid, 2, COLS, words, GRELHA_COUNT(words) - 1));
    OK(grelha_grid_init(&grid, 2, COLS, ALL(words)));
    OK(grelha_grid_set(&grid, AT(1, 69), true));
    CHECK(words[STRIDE + 69 / GRELHA_WORD_BITS] == (grelha_word)1 << 69 % GRELHA_WORD_BITS);
    OK(grelha_grid_wrap(&again, 2, COLS, ALL(words)));
    OK(grelha_grid_count(&again, NULL, &count));
    CHECK(count == 1);
    GIVES(GRELHA_BAD_WORDS, grelha_grid_wrap(&again, 2, COLS - 1, ALL(words)));

    OK(grelha_grid_wrap_const(&grid, 2, 3, ALL(in_flash)));
    CHECK(shows(&grid, "*.. .**"));
    GIVES(GRELHA_READ_ONLY, grelha_grid_invert(&grid));
}

static void bytes_and_pixels_go_in_and_out(void) {
    static const uint8_t odds[] = {9, 10, 20, 21, 15, 255};
    uint8_t rows[GRELHA_ROWS_BYTES(2, 3)], pages[GRELHA_PAGES_BYTES(2, 3)], screen[] = {0, 0xff};
    PICTURE(grid, "*** ***");

    OK(grelha_grid_from_bytes(&grid, ALL(odds), 10, 20));
    CHECK(shows(&grid, ".** .*."));
    OK(grelha_grid_store(&grid, ALL(rows), GRELHA_ROWS_HIGH_BIT_FIRST));
    CHECK(rows[0] == 0x60 && rows[1] == 0x40);
    OK(grelha_grid_store(&grid, ALL(rows), GRELHA_ROWS_LOW_BIT_FIRST));
    CHECK(rows[0] == 6 && rows[1] == 2);
    OK(grelha_grid_store(&grid, ALL(pages), GRELHA_PAGES));
    CHECK(pages[0] == 0 && pages[1] == 3 && pages[2] == 1);
    pages[0] = 2;
    OK(grelha_grid_load(&grid, ALL(pages), GRELHA_PAGES));
    CHECK(shows(&grid, ".** **."));
    OK(grelha_grid_store_rect(&grid, NULL, ALL(screen), GRELHA_ROWS_HIGH_BIT_FIRST, 2, 8, 1, 4));
    CHECK(screen[0] == 0 && screen[1] == 0xf7);
}

static void grids_blend(void) {
    static const struct {
        grelha_blend blend;
        const char *result;
    } cases[] = {
        {GRELHA_COPY, ".*.*"}, {GRELHA_AND, "...*"},     {GRELHA_OR, ".***"},
        {GRELHA_XOR, ".**."},  {GRELHA_AND_NOT, "..*."},
    };
    PICTURE(source, ".*.*");
    PICTURE(sheet, "***** **.*.");
    for (size_t each = 0; each < GRELHA_COUNT(cases); each++) {
        PICTURE(whole, "..**");
        OK(grelha_grid_blend(&whole, cases[each].blend, &source));
        CHECK(shows(&whole, cases[each].result));
        PICTURE(part, "..**");
        OK(grelha_grid_blend_rect(&part, cases[each].blend, &sheet, &(grelha_rect){1, 1, 1, 4}, 0, -1));
        OK(grelha_grid_blend_rect(&part, cases[each].blend, &source, &(grelha_rect){0, 3, 1, 1}, 0, 3));
        CHECK(shows(&part, cases[each].result));
    }
}

static void grids_move(void) {
    PICTURE(grid, "**. ...");
    PICTURE(tall, ".. .. ..");
    OK(grelha_grid_transpose(&grid, &tall));
    CHECK(shows(&tall, "*. *. .."));
    OK(grelha_grid_turn(&grid, GRELHA_WEST, &tall));
    CHECK(shows(&tall, ".. *. *."));
    OK(grelha_grid_flip(&grid, false, true));
    CHECK(shows(&grid, ".** ..."));
    OK(grelha_grid_flip(&grid, true, false));
    OK(grelha_grid_shift(&grid, -1, 1));
    OK(grelha_grid_invert(&grid));
    CHECK(shows(&grid, "**. ***"));
}

static void shapes_grow_and_shrink(void) {
    PICTURE(post, "*... .... .... ....");
    PICTURE(grown, ".... .... .... ....");
    PICTURE(other, ".... .... .... ....");
    OK(grelha_grid_grow(&post, GRELHA_DIAMOND, 3, &grown));
    CHECK(shows(&grown, "**** ***. **.. *..."));
    OK(grelha_grid_grow(&post, GRELHA_DISC, 3, &grown));
    CHECK(shows(&grown, "**** ***. ***. *..."));
    OK(grelha_grid_grow(&post, GRELHA_DISC_SQUARED, 5, &grown));
    CHECK(shows(&grown, "***. ***. **.. ...."));
    OK(grelha_grid_shrink(&grown, GRELHA_SQUARE, 1, &other));
    CHECK(shows(&other, "**.. *... .... ...."));
    OK(grelha_grid_fill(&post, NULL, false));
    OK(grelha_grid_fill(&post, &(grelha_rect){1, 3, 9, 9}, true));
    OK(grelha_grid_border(&grown, &post, GRELHA_SQUARE, 1, &other));
    CHECK(shows(&other, "..*. ..*. .... ...."));
}

static void cells_are_counted_and_found(void) {
    PICTURE(grid, "..... ..*.* ...*.");
    PICTURE(blank, ".");
    grelha_rect bounds;
    grelha_cell cells[2];
    size_t count;
    OK(grelha_grid_bounds(&grid, &bounds));
    CHECK(bounds.top == 1 && bounds.left == 2 && bounds.rows == 2 && bounds.cols == 3);
    GIVES(GRELHA_NONE, grelha_grid_bounds(&blank, &bounds));
    bounds.left = 3;
    OK(grelha_grid_find(&grid, &bounds, ALL(cells), &count));
    CHECK(count == 2 && same(cells[0], AT(1, 4)) && same(cells[1], AT(2, 3)));
    GIVES(GRELHA_SHORT_LIST, grelha_grid_find(&grid, NULL, ALL(cells), &count));
    CHECK(count == 3 && same(cells[0], AT(1, 2)));
}

static void obstacles_block_sight(void) {
    PICTURE(floor, "******* **.**** *******");
    PICTURE(seen, "....... ....... .......");
    grelha_cell cells[4];
    size_t count;
    OK(grelha_sight_line(AT(0, 0), AT(1, 3), ALL(cells), &count));
    CHECK(count == 4 && same(cells[1], AT(0, 1)) && same(cells[2], AT(1, 2)));
    OK(grelha_sight_cast(&floor, AT(1, 6), 0, -9, cells));
    CHECK(same(cells[0], AT(1, 2)));
    GIVES(GRELHA_NONE, grelha_sight_cast(&floor, AT(1, 6), -9, 0, cells));
    OK(grelha_sight_view(&floor, AT(1, 0), GRELHA_SQUARE, 5, &seen));
    CHECK(shows(&seen, "*****.. ***.... *****.."));
}

static void a_turtle_draws_and_patterns_match(void) {
    static const grelha_instruction program[] = {
        {GRELHA_PEN_DOWN, 0}, {GRELHA_FORWARD, 2}, {GRELHA_RIGHT, 0},   {GRELHA_FORWARD, 99},
        {GRELHA_PEN_UP, 0},   {GRELHA_LEFT, 0},    {GRELHA_FORWARD, 1},
    };
    PICTURE(paper, ".... .... ....");
    grelha_turtle turtle;
    grelha_pose pose;
    grelha_statistics statistics;
    OK(grelha_turtle_init(&turtle));
    OK(grelha_turtle_run(&turtle, &paper, program, 3));
    OK(grelha_turtle_run(&turtle, &paper, program + 3, 4));
    CHECK(shows(&paper, "***. ..*. ..*."));
    OK(grelha_turtle_pose(&turtle, &pose));
    CHECK(same(pose.cell, AT(2, 3)) && pose.heading == GRELHA_EAST && !pose.is_pen_down);
    OK(grelha_turtle_statistics(&paper, &statistics));
    CHECK(statistics.marked == 5 && statistics.empty_rows == 0 && statistics.empty_cols == 1);

    PICTURE(cells, "**.");
    PICTURE(ignored, "..*");
    grelha_pattern pattern = {.cells = &cells};
    grelha_cell found[2];
    size_t count;
    OK(grelha_pattern_first(&paper, &pattern, found));
    CHECK(same(found[0], AT(0, 1)));
    pattern.heading = GRELHA_EAST;
    GIVES(GRELHA_NONE, grelha_pattern_first(&paper, &pattern, found));
    pattern.ignored = &ignored;
    OK(grelha_pattern_find(&paper, &pattern, ALL(found), &count));
    CHECK(count == 1 && same(found[0], AT(0, 2)));
    pattern.heading = GRELHA_NORTH;
    OK(grelha_pattern_count(&paper, &pattern, &count));
    CHECK(count == 2);
}

void test_grids(void) {
    words_are_laid_out_as_promised();
    bytes_and_pixels_go_in_and_out();
    grids_blend();
    grids_move();
    shapes_grow_and_shrink();
    cells_are_counted_and_found();
    obstacles_block_sight();
    a_turtle_draws_and_patterns_match();
}
