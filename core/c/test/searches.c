// Searches on random maps against plain relaxation, each in just the scratch that its macro gives.

#include "check.h"

enum { AREA = 300, FAR = UINT16_MAX };

// Each capacity of queue, and widths on both sides of a word.
static const grelha_cell SIZES[] = {{1, 1}, {16, 16}, {9, 33}, {4, 65}, {130, 2}, {1, 300}};
static const int DOWN[] = {-1, -1, 0, 1, 1, 1, 0, -1}, RIGHT[] = {0, 1, 1, 1, 0, -1, -1, -1};

static uint32_t rows, cols;
static uint8_t costs[AREA], moves[AREA];
static uint16_t field[AREA], expected[AREA];
static grelha_word words[GRELHA_MAZE_WORDS(130, 2)], other_words[GRELHA_GRID_WORDS(130, 2)];
static grelha_word scratch[GRELHA_SEARCH_WORDS(1, 300)];
static uint32_t wide_field[AREA];
static grelha_grid grid, other;
static grelha_maze maze;

// What a move pays, or 0 if it is barred. It takes `cell` along.
typedef int rule(grelha_cell *cell, int eighths);

static uint32_t index_of(grelha_cell cell) {
    return cell.row * cols + cell.col;
}

static grelha_cell any_cell(void) {
    uint32_t row = random_below(rows);
    return AT(row, random_below(cols));
}

static int as_a_king(grelha_cell *cell, int eighths) {
    if (!costs[index_of(*cell)]) return 0;
    *cell = AT(cell->row + DOWN[eighths], cell->col + RIGHT[eighths]);
    return cell->row < rows && cell->col < cols ? costs[index_of(*cell)] : 0;
}

static int on_the_floor(grelha_cell *cell, int eighths) {
    return eighths % 2 == 0 && as_a_king(cell, eighths);
}

static int between_walls(grelha_cell *cell, int eighths) {
    return eighths % 2 == 0 && grelha_maze_step(&maze, *cell, eighths / 2, cell) == GRELHA_OK;
}

static void relax(rule *pays, grelha_cell goal) {
    for (uint32_t index = 0; index < AREA; index++) expected[index] = FAR;
    expected[index_of(goal)] = 0;
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (uint32_t index = 0; index < rows * cols; index++) {
            for (int eighths = 0; eighths < 8; eighths++) {
                grelha_cell next = {index / cols, index % cols};
                int paid = pays(&next, eighths);
                if (paid && expected[index_of(next)] + paid < expected[index]) {
                    expected[index] = expected[index_of(next)] + paid;
                    has_changed = true;
                }
            }
        }
    }
}

static bool field_is_expected(void) {
    for (uint32_t index = 0; index < rows * cols; index++) {
        if (field[index] != expected[index]) return false;
    }
    return true;
}

static bool wide_field_is_expected(void) {
    for (uint32_t index = 0; index < rows * cols; index++) {
        if (wide_field[index] != (expected[index] == FAR ? UINT32_MAX : expected[index])) return false;
    }
    return true;
}

// Whether each of the first `length` moves, which are `step` eighths apart, is a best one.
static bool moves_lead_down(rule *pays, grelha_cell cell, size_t length, int step) {
    for (size_t move = 0; move < length; move++) {
        int before = expected[index_of(cell)], paid = pays(&cell, moves[move] * step);
        if (!paid || expected[index_of(cell)] + paid != before) return false;
    }
    return true;
}

static grelha_result verdict(rule *pays, grelha_cell from) {
    if (pays != between_walls && !costs[index_of(from)]) return GRELHA_START_BLOCKED;
    return expected[index_of(from)] == FAR ? GRELHA_NO_ROUTE : GRELHA_OK;
}

static void search_four_ways(const grelha_search *search, rule *pays, grelha_cell goal) {
    grelha_cell from = any_cell(), end;
    grelha_result result = verdict(pays, from);
    size_t length, shortest = expected[index_of(from)];
    bool is_reached;

    OK(grelha_grid_fill(&other, NULL, false));
    OK(grelha_grid_set(&other, goal, true));
    GIVES(result, grelha_search_nearest(search, from, &other, &end, ALL(moves), &length));
    CHECK(result || (same(end, goal) && length == shortest && moves_lead_down(pays, from, length, 2)));
    GIVES(result, grelha_search_route(search, from, goal, ALL(moves), &length));
    CHECK(result || (length == shortest && moves_lead_down(pays, from, length, 2)));
    GIVES(result, grelha_search_distance(search, from, goal, &length));
    CHECK(result || length == shortest);
    OK(grelha_search_reachable(search, goal, &other));
    OK(grelha_grid_get(&other, from, &is_reached));
    CHECK(is_reached == !result);
    if (result || shortest == 0) return;

    length = 0;
    GIVES(GRELHA_SHORT_LIST, grelha_search_route(search, from, goal, moves, shortest - 1, &length));
    CHECK(length == shortest);
    length = 0;
    OK(grelha_grid_fill(&other, NULL, false));
    OK(grelha_grid_set(&other, goal, true));
    GIVES(GRELHA_SHORT_LIST, grelha_search_nearest(search, from, &other, &end, NULL, 0, &length));
    CHECK(length == shortest);
    OK(grelha_search_way(search, ALL(field), from, moves));
    CHECK(moves_lead_down(pays, from, 1, 2));
    OK(pays == between_walls ? grelha_maze_way(&maze, ALL(wide_field), from, moves + 1)
                             : grelha_grid_way(&grid, GRELHA_BOUNDED, ALL(wide_field), from, moves + 1));
    CHECK(moves[1] == moves[0]);
    GIVES(GRELHA_NONE, grelha_search_way(search, ALL(field), goal, moves));
}

static void search_a_floor(grelha_cell goal) {
    grelha_search search;
    OK(grelha_grid_init(&grid, rows, cols, words, GRELHA_GRID_WORDS(rows, cols)));
    OK(grelha_search_on_grid(&search, &grid, GRELHA_BOUNDED, scratch, GRELHA_QUEUE_WORDS(rows, cols)));
    OK(grelha_grid_from_bytes(&grid, ALL(costs), 1, 255));
    relax(on_the_floor, goal);
    OK(grelha_search_field(&search, &goal, 1, field, rows * cols));
    OK(grelha_grid_field(&grid, GRELHA_BOUNDED, &goal, 1, wide_field, rows * cols));
    CHECK(field_is_expected() && wide_field_is_expected());
    OK(grelha_search_on_grid(&search, &grid, GRELHA_BOUNDED, scratch, GRELHA_SEARCH_WORDS(rows, cols)));
    for (int each = 0; each < 8; each++) search_four_ways(&search, on_the_floor, goal);
}

static void search_a_maze(grelha_cell goal, grelha_topology topology, bool is_open) {
    grelha_search search;
    OK(grelha_maze_init(&maze, rows, cols, topology, is_open, words, GRELHA_MAZE_WORDS(rows, cols)));
    for (uint32_t each = 0; each < rows * cols * (is_open ? 1 : 3); each++) {
        grelha_cell cell = any_cell();
        OK(grelha_maze_set_open(&maze, cell, random_below(4), !is_open));
    }
    OK(grelha_maze_wrap(&maze, rows, cols, topology, ALL(words)));
    OK(grelha_search_on_maze(&search, &maze, scratch, GRELHA_SEARCH_WORDS(rows, cols)));
    relax(between_walls, goal);
    OK(grelha_search_field(&search, &goal, 1, ALL(field)));
    OK(grelha_maze_field(&maze, &goal, 1, ALL(wide_field)));
    CHECK(field_is_expected() && wide_field_is_expected());
    for (int each = 0; each < 8; each++) search_four_ways(&search, between_walls, goal);
}

static void search_costs(grelha_cell goal) {
    grelha_weighted search;
    size_t length, word_count = GRELHA_WEIGHTED_WORDS(rows, cols, rows * cols);
    OK(grelha_weighted_on_costs(&search, rows, cols, ALL(costs), GRELHA_KING, GRELHA_SQUEEZE, scratch, word_count));
    relax(as_a_king, goal);
    OK(grelha_weighted_field(&search, &goal, 1, ALL(field)));
    CHECK(field_is_expected());
    GIVES(GRELHA_NONE, grelha_weighted_way(&search, ALL(field), goal, moves));
    for (int each = 0; each < 8; each++) {
        grelha_cell from = any_cell();
        grelha_result result = verdict(as_a_king, from);
        grelha_route route;
        GIVES(result, grelha_weighted_route(&search, from, &goal, 1, &route, ALL(moves), &length));
        if (result || same(from, goal)) continue;
        CHECK(same(route.goal, goal) && route.straight == expected[index_of(from)]);
        CHECK(length > 0 && moves_lead_down(as_a_king, from, length, 1));
        OK(grelha_weighted_way(&search, ALL(field), from, moves));
        CHECK(moves_lead_down(as_a_king, from, 1, 1));
    }
}

static void rules_decide_what_a_route_costs(void) {
    static const struct {
        grelha_moves moves;
        grelha_corners corners;
        uint32_t straight, diagonal;
    } cases[] = {
        {GRELHA_OCTILE, GRELHA_STRICT, 4, 1}, {GRELHA_OCTILE, GRELHA_CUT, 0, 3},
        {GRELHA_KING, GRELHA_STRICT, 5, 0},   {GRELHA_FOUR, GRELHA_SQUEEZE, 6, 0},
    };
    PICTURE(floor, "*.** **** **** **.*");
    grelha_weighted search;
    grelha_route route;
    size_t length;
    for (size_t each = 0; each < GRELHA_COUNT(cases); each++) {
        OK(grelha_weighted_on_grid(&search, &floor, cases[each].moves, cases[each].corners, ALL(scratch)));
        OK(grelha_weighted_route(&search, AT(0, 0), &AT(3, 3), 1, &route, ALL(moves), &length));
        CHECK(route.straight == cases[each].straight && route.diagonal == cases[each].diagonal);
    }
    length = 0;
    GIVES(GRELHA_SHORT_LIST, grelha_weighted_route(&search, AT(0, 0), &AT(3, 3), 1, &route, NULL, 0, &length));
    CHECK(length == 6);
    GIVES(GRELHA_GOAL_BLOCKED, grelha_weighted_route(&search, AT(0, 0), &AT(0, 1), 1, &route, NULL, 0, &length));
}

static void only_a_torus_wraps(void) {
    PICTURE(floor, "**.*");
    grelha_search search;
    grelha_cell next;
    size_t length;
    OK(grelha_search_on_grid(&search, &floor, GRELHA_TORUS, ALL(scratch)));
    OK(grelha_search_distance(&search, AT(0, 1), AT(0, 3), &length));
    CHECK(length == 2);
    OK(grelha_grid_field(&floor, GRELHA_TORUS, &AT(0, 3), 1, ALL(wide_field)));
    OK(grelha_grid_way(&floor, GRELHA_TORUS, ALL(wide_field), AT(0, 0), moves));
    CHECK(wide_field[1] == 2 && moves[0] == GRELHA_WEST);
    GIVES(GRELHA_GOAL_BLOCKED, grelha_search_distance(&search, AT(0, 1), AT(0, 2), &length));

    OK(grelha_maze_init(&maze, 2, 3, GRELHA_TORUS, false, ALL(words)));
    GIVES(GRELHA_NONE, grelha_maze_step(&maze, AT(1, 0), GRELHA_WEST, &next));
    OK(grelha_maze_set_open(&maze, AT(1, 2), GRELHA_EAST, true));
    OK(grelha_maze_set_open(&maze, AT(0, 1), GRELHA_NORTH, true));
    OK(grelha_maze_step(&maze, AT(1, 0), GRELHA_WEST, &next));
    CHECK(same(next, AT(1, 2)) && words[0] == 0 && words[1] == 1 && words[2] == 2 && words[3] == 0);
}

void test_searches(void) {
    for (size_t round = 0; round < 2 * GRELHA_COUNT(SIZES); round++) {
        rows = SIZES[round / 2].row;
        cols = SIZES[round / 2].col;
        OK(grelha_grid_init(&other, rows, cols, ALL(other_words)));
        for (size_t index = 0; index < AREA; index++) {
            costs[index] = random_below(round % 2 ? 4 : 40) ? 1 + random_below(9) : 0;
        }
        grelha_cell goal = any_cell();
        costs[index_of(goal)] = 1;
        search_a_floor(goal);
        search_a_maze(goal, round % 2 ? GRELHA_TORUS : GRELHA_BOUNDED, round % 3);
        search_costs(goal);
    }
    rules_decide_what_a_route_costs();
    only_a_torus_wraps();
}
