/* Solvers of the route problem, in C99 or C++: this header reads the request into plain arrays, and
 * writes the answer from plain arrays.
 *
 *     static grelha_status solve(const grelha_route_request *request, grelha_route_answer *answer,
 *                                const grelha_host *host) { ... }
 *
 *     GRELHA_ROUTE_SOLVER("mine", "0.1.0", solve)
 *
 * A cell is named by its index, row * cols + col. Names that start with grelha_wire_ are the
 * headers' own business, and may change. */

#ifndef GRELHA_ROUTE_H
#define GRELHA_ROUTE_H

#include "grelha_wire.h"

/* The version of the route messages that this header speaks. */
#define GRELHA_ROUTE_VERSION 1

/* A cost of a + b * sqrt(2), held as a * STRAIGHT + b * DIAGONAL. Up to the largest, these integers
 * add, tie and order exactly as the real numbers do. */
typedef uint64_t grelha_route_cost;
#define GRELHA_ROUTE_STRAIGHT UINT64_C(543339720)
#define GRELHA_ROUTE_DIAGONAL UINT64_C(768398401)
#define GRELHA_ROUTE_MAX_COST (500000000 * GRELHA_ROUTE_STRAIGHT)
/* The cost where there is no move or no route. */
#define GRELHA_ROUTE_NONE UINT64_MAX

enum { GRELHA_ROUTE_N, GRELHA_ROUTE_NE, GRELHA_ROUTE_E, GRELHA_ROUTE_SE,
       GRELHA_ROUTE_S, GRELHA_ROUTE_SW, GRELHA_ROUTE_W, GRELHA_ROUTE_NW };

typedef enum grelha_route_moves {
    GRELHA_ROUTE_OCTILE, /* A diagonal pays sqrt(2) times the cost of the cell that it enters. */
    GRELHA_ROUTE_KING,   /* It pays that cost, as a straight move does. */
    GRELHA_ROUTE_FOUR    /* There are no diagonals. */
} grelha_route_moves;

/* Each is the number of the two cells beside a diagonal move that may be blocked. */
typedef enum grelha_route_corners {
    GRELHA_ROUTE_STRICT,
    GRELHA_ROUTE_CUT,
    GRELHA_ROUTE_SQUEEZE
} grelha_route_corners;

typedef enum grelha_route_task {
    GRELHA_ROUTE_ROUTE,   /* Find a cheapest route from `from` to any goal. */
    GRELHA_ROUTE_SCENARIO /* Go through the events, and find the cost of each query. */
} grelha_route_task;

/* A query on the map as it then is, or a patch that changes the map. */
typedef struct grelha_route_event {
    bool is_patch;
    uint32_t from, to;           /* A query's ends. */
    uint32_t corner, rows, cols; /* A patch's top left cell and its size. It lies inside the map. */
    uint32_t offset;             /* Where its cells start in `patches`. */
} grelha_route_event;

/* A map, and what to find on it. It is lent to a solver until that returns. */
typedef struct grelha_route_request {
    uint32_t rows, cols; /* At least 1 each, and at most 2^30 cells. */
    uint8_t *costs;      /* Of entering each cell. A blocked one has 0, and no route even to itself. */
    grelha_route_moves moves;
    grelha_route_corners corners;
    grelha_route_task task;
    uint32_t from;
    uint32_t *goals, goal_count; /* At least one. */
    grelha_route_event *events;
    uint32_t event_count, query_count;
    const uint8_t *patches; /* Packed: see grelha_route_patch. */
} grelha_route_request;

/* A solver fills the part that the task asks for. It starts as zeros, and owns its arrays. */
typedef struct grelha_route_answer {
    bool found;
    uint8_t *moves; /* Directions, with room for one a cell. */
    uint32_t move_count;
    grelha_route_cost *costs; /* One for each query. */
} grelha_route_answer;

typedef grelha_status (*grelha_route_solver)(const grelha_route_request *request,
                                             grelha_route_answer *answer, const grelha_host *host);

/* Tells the user why, and gives the status to return. */
static inline grelha_status grelha_route_fail(const grelha_host *host, const char *why) {
    return grelha_wire_fail(host, why);
}

/* What one move from `cell` pays, or GRELHA_ROUTE_NONE if it is not allowed. It leads to *next. */
static inline grelha_route_cost grelha_route_step(const grelha_route_request *map, uint32_t cell,
                                                  int direction, uint32_t *next) {
    static const int down[] = {-1, -1, 0, 1, 1, 1, 0, -1}, right[] = {0, 1, 1, 1, 0, -1, -1, -1};
    uint32_t row = cell / map->cols, to_row = row + (uint32_t)down[direction];
    uint32_t col = cell % map->cols, to_col = col + (uint32_t)right[direction];
    if (to_row >= map->rows || to_col >= map->cols) return GRELHA_ROUTE_NONE;
    *next = to_row * map->cols + to_col;
    uint8_t cost = map->costs[*next];
    if (!map->costs[cell] || !cost) return GRELHA_ROUTE_NONE;
    if (direction % 2 == 0) return cost * GRELHA_ROUTE_STRAIGHT;
    int blocked = !map->costs[row * map->cols + to_col] + !map->costs[to_row * map->cols + col];
    if (map->moves == GRELHA_ROUTE_FOUR || blocked > (int)map->corners) return GRELHA_ROUTE_NONE;
    return cost * (map->moves == GRELHA_ROUTE_KING ? GRELHA_ROUTE_STRAIGHT : GRELHA_ROUTE_DIAGONAL);
}

/* Writes a patch into the map's `costs`. */
static inline void grelha_route_patch(const grelha_route_request *map,
                                      const grelha_route_event *patch) {
    for (size_t row = 0; row < patch->rows; row++) {
        for (size_t col = 0; col < patch->cols; col++) {
            map->costs[patch->corner + row * map->cols + col] =
                grelha_wire_bit(map->patches + patch->offset, patch->cols, row, col);
        }
    }
}

/* Gives whether the map came with costs, and not as a bit plane. */
static inline bool grelha_wire_get_costs(grelha_wire_reader *in, grelha_route_request *map) {
    bool has_costs = grelha_wire_get(in, 1);
    if (has_costs) grelha_wire_get_size(in, &map->rows, &map->cols);
    const uint8_t *sent =
        has_costs ? grelha_wire_get_bytes(in, (uint64_t)map->rows * map->cols)
                  : grelha_wire_get_bits(in, &map->rows, &map->cols);
    size_t cols = map->cols, cells = map->rows * cols;
    map->costs = (uint8_t *)grelha_wire_array(in, cells, 1);
    for (size_t i = 0; map->costs && i < cells; i++) {
        map->costs[i] = has_costs ? sent[i] : grelha_wire_bit(sent, map->cols, i / cols, i % cols);
    }
    return has_costs;
}

static inline void grelha_wire_get_events(grelha_wire_reader *in, grelha_route_request *map) {
    size_t after;
    map->event_count = grelha_wire_get_list(in, &after);
    map->events = (grelha_route_event *)grelha_wire_array(in, map->event_count, sizeof *map->events);
    for (size_t i = 0; map->events && i < map->event_count; i++) {
        grelha_route_event *event = &map->events[i];
        event->is_patch = grelha_wire_get(in, 1);
        if (event->is_patch) {
            event->corner = grelha_wire_get_cell(in, map->rows, map->cols);
            grelha_wire_get_size(in, &event->rows, &event->cols);
            grelha_wire_require(in, event->corner / map->cols + event->rows <= map->rows &&
                                        event->corner % map->cols + event->cols <= map->cols);
            event->offset = (uint32_t)grelha_wire_get(in, UINT32_MAX);
        } else {
            event->from = grelha_wire_get_cell(in, map->rows, map->cols);
            event->to = grelha_wire_get_cell(in, map->rows, map->cols);
            map->query_count++;
        }
    }
    grelha_wire_require(in, in->rest.len == after);

    size_t len = (size_t)grelha_wire_get(in, UINT32_MAX);
    map->patches = grelha_wire_take(in, len);
    for (size_t i = 0; map->patches && i < map->event_count; i++) {
        const grelha_route_event *event = &map->events[i];
        if (!event->is_patch) continue;
        grelha_wire_reader cells = {{map->patches, len}, GRELHA_STATUS_DONE};
        grelha_wire_take(&cells, event->offset);
        grelha_wire_take_bits(&cells, event->rows, event->cols);
        grelha_wire_require(in, cells.status == GRELHA_STATUS_DONE);
    }
}

static inline void grelha_wire_check_real(grelha_wire_reader *in, double least, double most) {
    const uint8_t *bytes = grelha_wire_take(in, 8);
    uint64_t bits = 0;
    double real;
    for (int i = 0; bytes && i < 8; i++) bits |= (uint64_t)bytes[i] << 8 * i;
    memcpy(&real, &bits, sizeof real);
    grelha_wire_require(in, least <= real && real <= most);
}

/* How the answer is to be told. A solver needs none of it, but must refuse it if it is damaged. */
static inline void grelha_wire_check_report(grelha_wire_reader *in, grelha_route_request *map,
                                            bool has_costs) {
    bool is_plain = !has_costs && map->moves == GRELHA_ROUTE_OCTILE && !map->corners;
    grelha_wire_require(in, !grelha_wire_get_flag(in) || is_plain); /* Waypoints. */
    if (grelha_wire_get_flag(in)) {                                 /* A frame. */
        grelha_wire_check_real(in, 1e-4, 1e4);
        for (int i = 0; i < 3; i++) grelha_wire_check_real(in, -1e9, 1e9);
    }
    if (grelha_wire_get_flag(in)) grelha_wire_get_bits(in, &map->rows, &map->cols); /* A margin. */
    size_t after;
    uint32_t count = grelha_wire_get_list(in, &after); /* The order. */
    for (uint32_t i = 0; i < count; i++) grelha_wire_get(in, map->query_count - 1);
    grelha_wire_require(in, in->rest.len == after && (!count || count == map->query_count));
    count = grelha_wire_get_list(in, &after); /* The published lengths. */
    for (uint32_t i = 0; i < count; i++) grelha_wire_take(in, grelha_wire_get_flag(in) ? 16 : 8);
    grelha_wire_require(in, in->rest.len == after && (!count || count == map->query_count));
}

static inline void grelha_wire_get_route(grelha_wire_reader *in, grelha_route_request *map) {
    grelha_wire_require(in, grelha_wire_get(in, UINT32_MAX) == GRELHA_ROUTE_VERSION);
    bool has_costs = grelha_wire_get_costs(in, map);
    map->moves = (grelha_route_moves)grelha_wire_get(in, GRELHA_ROUTE_FOUR);
    map->corners = (grelha_route_corners)grelha_wire_get(in, GRELHA_ROUTE_SQUEEZE);
    map->task = (grelha_route_task)grelha_wire_get(in, GRELHA_ROUTE_SCENARIO);
    if (map->task == GRELHA_ROUTE_ROUTE) {
        map->from = grelha_wire_get_cell(in, map->rows, map->cols);
        map->goals = grelha_wire_get_cells(in, map->rows, map->cols, 1, &map->goal_count);
        grelha_wire_require(in, map->goal_count > 0);
    } else {
        grelha_wire_get_events(in, map);
        grelha_wire_require(in, !has_costs || map->query_count == map->event_count);
    }
    grelha_wire_check_report(in, map, has_costs);
    grelha_wire_require(in, in->rest.len == 0);
}

/* Takes a cost apart into its a and b, unless it is none that grelha can hold. */
static inline bool grelha_wire_split_cost(grelha_route_cost cost, uint64_t *a, uint64_t *b) {
    /* DIAGONAL is its own inverse modulo STRAIGHT. */
    *b = cost % GRELHA_ROUTE_STRAIGHT * GRELHA_ROUTE_DIAGONAL % GRELHA_ROUTE_STRAIGHT;
    *a = (cost - *b * GRELHA_ROUTE_DIAGONAL) / GRELHA_ROUTE_STRAIGHT;
    return cost <= GRELHA_ROUTE_MAX_COST && *b * GRELHA_ROUTE_DIAGONAL <= cost;
}

static inline grelha_status grelha_wire_reply_route(const grelha_route_request *map,
                                                    const grelha_route_answer *answer,
                                                    const grelha_host *host) {
    grelha_wire_writer writer = {host, GRELHA_STATUS_DONE, 0, {0}}, *out = &writer;
    grelha_wire_put(out, GRELHA_ROUTE_VERSION);
    grelha_wire_put(out, map->task);
    if (map->task == GRELHA_ROUTE_ROUTE) {
        if (answer->move_count > map->rows * map->cols) {
            return grelha_wire_fail(host, "the route has more moves than the map has cells");
        }
        grelha_wire_put_route(out, answer->found, answer->moves, answer->move_count);
        return grelha_wire_flush(out);
    }
    uint64_t len = map->query_count, a, b;
    for (uint32_t i = 0; i < map->query_count; i++) {
        if (answer->costs[i] == GRELHA_ROUTE_NONE) continue;
        if (!grelha_wire_split_cost(answer->costs[i], &a, &b)) {
            return grelha_wire_fail(host, "a cost is too large, or is not a sum of moves");
        }
        len += grelha_wire_len(a) + grelha_wire_len(b);
    }
    grelha_wire_put(out, map->query_count);
    grelha_wire_put(out, len);
    for (uint32_t i = 0; i < map->query_count; i++) {
        bool has_route = grelha_wire_split_cost(answer->costs[i], &a, &b);
        grelha_wire_put(out, has_route);
        if (!has_route) continue;
        grelha_wire_put(out, a);
        grelha_wire_put(out, b);
    }
    return grelha_wire_flush(out);
}

static inline grelha_status grelha_wire_serve_route(grelha_route_solver solver, grelha_bytes bytes,
                                                    const grelha_host *host) {
    grelha_wire_reader in = {bytes, GRELHA_STATUS_DONE};
    grelha_route_request map;
    grelha_route_answer answer = {false, NULL, 0, NULL};
    memset(&map, 0, sizeof map);
    grelha_overhead(host, 1);
    grelha_wire_get_route(&in, &map);
    answer.moves = (uint8_t *)grelha_wire_array(&in, (size_t)map.rows * map.cols, 1);
    answer.costs = (uint64_t *)grelha_wire_array(&in, map.query_count, sizeof *answer.costs);
    grelha_overhead(host, 0);

    grelha_status status = in.status == GRELHA_STATUS_FAILED ? grelha_wire_refuse(host) : in.status;
    if (status == GRELHA_STATUS_DONE) status = solver(&map, &answer, host);
    if (status == GRELHA_STATUS_DONE) status = grelha_wire_reply_route(&map, &answer, host);
    void *arrays[] = {map.costs, map.goals, map.events, answer.moves, answer.costs};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++) free(arrays[i]);
    return status;
}

/* Makes the library a plugin, whose solver is the grelha_route_solver `solver`. */
#define GRELHA_ROUTE_SOLVER(name, version, solver)                                            \
    GRELHA_WIRE_SOLVER(name, version, "route", GRELHA_ROUTE_VERSION, grelha_wire_serve_route, \
                       solver)

#endif
