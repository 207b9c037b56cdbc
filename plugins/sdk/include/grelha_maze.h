/* Solvers of the maze problem, in C99 or C++: this header reads the request into plain arrays, and
 * writes the answer from plain arrays.
 *
 *     static grelha_status solve(const grelha_maze_request *request, grelha_maze_answer *answer,
 *                                const grelha_host *host) { ... }
 *
 *     GRELHA_MAZE_SOLVER("mine", "0.1.0", solve)
 *
 * A cell is named by its index, row * cols + col. Names that start with grelha_wire_ are the
 * headers' own business, and may change. */

#ifndef GRELHA_MAZE_H
#define GRELHA_MAZE_H

#include "grelha_wire.h"

/* The version of the maze messages that this header speaks. */
#define GRELHA_MAZE_VERSION 1

/* No cell, and the distance where there is no route. */
#define GRELHA_MAZE_NONE UINT32_MAX

enum { GRELHA_MAZE_NORTH, GRELHA_MAZE_EAST, GRELHA_MAZE_SOUTH, GRELHA_MAZE_WEST };

typedef enum grelha_maze_task {
    GRELHA_MAZE_ROUTE,    /* Find a shortest route from `from` to the nearest goal. */
    GRELHA_MAZE_DISTANCES /* Find the distance of each pair. */
} grelha_maze_task;

/* A maze, and what to find in it. It is lent to a solver until that returns. */
typedef struct grelha_maze_request {
    uint32_t rows, cols; /* At least 1 each, and at most 2^30 cells. */
    /* A map has `floor`, and a maze of thin walls the other two. The rest is null. */
    bool *floor; /* Whether one may stand on the cell. */
    bool *west;  /* Whether the way to its left is open. The outer wall stands whatever this says. */
    bool *north; /* Whether the way above it is open, likewise. */
    grelha_maze_task task;
    uint32_t from;
    uint32_t *goals, goal_count; /* At least one. */
    uint32_t *pairs, pair_count; /* Pair i is from pairs[2 * i] to pairs[2 * i + 1]. */
} grelha_maze_request;

/* A solver fills the part that the task asks for. It starts as zeros, and owns its arrays. */
typedef struct grelha_maze_answer {
    bool found;
    uint8_t *moves; /* Headings, with room for one a cell. */
    uint32_t move_count;
    uint32_t *distances; /* One for each pair. */
} grelha_maze_answer;

typedef grelha_status (*grelha_maze_solver)(const grelha_maze_request *request,
                                            grelha_maze_answer *answer, const grelha_host *host);

/* Tells the user why, and gives the status to return. */
static inline grelha_status grelha_maze_fail(const grelha_host *host, const char *why) {
    return grelha_wire_fail(host, why);
}

/* Whether one may stand on `cell`. If not, it has no route, even to itself. */
static inline bool grelha_maze_is_floor(const grelha_maze_request *maze, uint32_t cell) {
    return !maze->floor || maze->floor[cell];
}

/* Where one move from `cell` leads, or GRELHA_MAZE_NONE if it is not allowed. */
static inline uint32_t grelha_maze_step(const grelha_maze_request *maze, uint32_t cell,
                                        int heading) {
    uint32_t row = cell / maze->cols, col = cell % maze->cols;
    row += (uint32_t)((heading == GRELHA_MAZE_SOUTH) - (heading == GRELHA_MAZE_NORTH));
    col += (uint32_t)((heading == GRELHA_MAZE_EAST) - (heading == GRELHA_MAZE_WEST));
    if (row >= maze->rows || col >= maze->cols) return GRELHA_MAZE_NONE;
    uint32_t next = row * maze->cols + col, later = next > cell ? next : cell;
    const bool *ways = heading % 2 ? maze->west : maze->north;
    bool is_open = maze->floor ? maze->floor[cell] && maze->floor[next] : ways[later];
    return is_open ? next : GRELHA_MAZE_NONE;
}

static inline void grelha_wire_get_maze(grelha_wire_reader *in, grelha_maze_request *maze) {
    grelha_wire_require(in, grelha_wire_get(in, UINT32_MAX) == GRELHA_MAZE_VERSION);
    if (grelha_wire_get(in, 1)) {
        maze->west = grelha_wire_get_plane(in, &maze->rows, &maze->cols);
        maze->north = grelha_wire_get_plane(in, &maze->rows, &maze->cols);
    } else {
        maze->floor = grelha_wire_get_plane(in, &maze->rows, &maze->cols);
    }
    maze->task = (grelha_maze_task)grelha_wire_get(in, GRELHA_MAZE_DISTANCES);
    if (maze->task == GRELHA_MAZE_ROUTE) {
        maze->from = grelha_wire_get_cell(in, maze->rows, maze->cols);
        maze->goals = grelha_wire_get_cells(in, maze->rows, maze->cols, 1, &maze->goal_count);
        grelha_wire_require(in, maze->goal_count > 0);
    } else {
        maze->pairs = grelha_wire_get_cells(in, maze->rows, maze->cols, 2, &maze->pair_count);
    }
    grelha_wire_require(in, in->rest.len == 0);
}

static inline grelha_status grelha_wire_reply_maze(const grelha_maze_request *maze,
                                                   const grelha_maze_answer *answer,
                                                   const grelha_host *host) {
    grelha_wire_writer writer = {host, GRELHA_STATUS_DONE, 0, {0}}, *out = &writer;
    grelha_wire_put(out, GRELHA_MAZE_VERSION);
    grelha_wire_put(out, maze->task);
    if (maze->task == GRELHA_MAZE_ROUTE) {
        if (answer->move_count > maze->rows * maze->cols) {
            return grelha_wire_fail(host, "the route has more moves than the maze has cells");
        }
        grelha_wire_put_route(out, answer->found, answer->moves, answer->move_count);
        return grelha_wire_flush(out);
    }
    const uint32_t *distances = answer->distances;
    uint64_t len = maze->pair_count;
    for (uint32_t i = 0; i < maze->pair_count; i++) {
        if (distances[i] != GRELHA_MAZE_NONE) len += grelha_wire_len(distances[i]);
    }
    grelha_wire_put(out, maze->pair_count);
    grelha_wire_put(out, len);
    for (uint32_t i = 0; i < maze->pair_count; i++) {
        grelha_wire_put(out, distances[i] != GRELHA_MAZE_NONE);
        if (distances[i] != GRELHA_MAZE_NONE) grelha_wire_put(out, distances[i]);
    }
    return grelha_wire_flush(out);
}

static inline grelha_status grelha_wire_serve_maze(grelha_maze_solver solver, grelha_bytes bytes,
                                                   const grelha_host *host) {
    grelha_wire_reader in = {bytes, GRELHA_STATUS_DONE};
    grelha_maze_request maze;
    grelha_maze_answer answer = {false, NULL, 0, NULL};
    memset(&maze, 0, sizeof maze);
    grelha_overhead(host, 1);
    grelha_wire_get_maze(&in, &maze);
    answer.moves = (uint8_t *)grelha_wire_array(&in, (size_t)maze.rows * maze.cols, 1);
    answer.distances = (uint32_t *)grelha_wire_array(&in, maze.pair_count, sizeof(uint32_t));
    grelha_overhead(host, 0);

    grelha_status status = in.status == GRELHA_STATUS_FAILED ? grelha_wire_refuse(host) : in.status;
    if (status == GRELHA_STATUS_DONE) status = solver(&maze, &answer, host);
    if (status == GRELHA_STATUS_DONE) status = grelha_wire_reply_maze(&maze, &answer, host);
    void *arrays[] = {maze.floor, maze.west,    maze.north,      maze.goals,
                      maze.pairs, answer.moves, answer.distances};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++) free(arrays[i]);
    return status;
}

/* Makes the library a plugin, whose solver is the grelha_maze_solver `solver`. */
#define GRELHA_MAZE_SOLVER(name, version, solver) \
    GRELHA_WIRE_SOLVER(name, version, "maze", GRELHA_MAZE_VERSION, grelha_wire_serve_maze, solver)

#endif
