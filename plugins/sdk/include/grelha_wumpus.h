/* Solvers of the wumpus problem, in C99 or C++: this header reads the request into plain arrays,
 * and writes the answer from plain arrays.
 *
 *     static grelha_status solve(const grelha_wumpus_request *request,
 *                                grelha_wumpus_answer *answer, const grelha_host *host) { ... }
 *
 *     GRELHA_WUMPUS_SOLVER("mine", "0.1.0", solve)
 *
 * A cell is named by its index, row * cols + col, so the entrance is 0. Names that start with
 * grelha_wire_ are the headers' own business, and may change. */

#ifndef GRELHA_WUMPUS_H
#define GRELHA_WUMPUS_H

#include "grelha_wire.h"

/* The version of the wumpus messages that this header speaks. */
#define GRELHA_WUMPUS_VERSION 1

typedef enum grelha_wumpus_task {
    GRELHA_WUMPUS_CHART,  /* Find the interesting positions and their distances. */
    GRELHA_WUMPUS_SCORE,  /* Find the best score and its walk. */
    GRELHA_WUMPUS_PICTURE /* Find nothing. GRELHA_WUMPUS_SOLVER answers this by itself. */
} grelha_wumpus_task;

/* A cave, and what to find out about it. The arrays have one entry a cell, and are lent to a
 * solver until it returns. */
typedef struct grelha_wumpus_request {
    uint32_t rows, cols; /* At least 1 each, and at most 2^30 cells. */
    bool *west;          /* Whether the way to the left of the cell is open. It wraps. */
    bool *north;         /* Whether the way above the cell is open. It wraps. */
    bool *coin;          /* Whether the cell holds a coin. */
    bool has_wumpus;
    uint32_t wumpus;    /* Its cell, if there is one. */
    bool through_walls; /* Whether it can be killed through a wall. */
    grelha_wumpus_task task;
    bool prune;             /* For a chart: whether to leave the superfluous positions out. */
    uint64_t time_limit_ms; /* For a score: when the best walk so far will do. */
} grelha_wumpus_request;

typedef struct grelha_wumpus_position {
    uint32_t cell;
    bool mandatory; /* The entrance or a coin. If not, a mere neighbour of the Wumpus. */
} grelha_wumpus_position;

/* What killing the Wumpus takes of a player who fetches every reachable coin. */
typedef enum grelha_wumpus_kill {
    GRELHA_WUMPUS_FREE,      /* Every such walk passes one of its neighbours. */
    GRELHA_WUMPUS_DETOUR,    /* Some such walk passes none. */
    GRELHA_WUMPUS_IMPOSSIBLE /* There is no Wumpus, or no neighbour can be reached. */
} grelha_wumpus_kill;

/* It starts as zeros, and a solver fills the part that the task asks for. Its arrays must come
 * from grelha_wumpus_calloc or malloc. They are freed for the solver, whether it succeeds or
 * fails. */
typedef struct grelha_wumpus_answer {
    /* A chart. Both lists are in the order of their cells. */
    grelha_wumpus_position *positions;
    uint32_t count;
    grelha_wumpus_position *left_out;
    uint32_t left_out_count;
    grelha_wumpus_kill kill;
    uint32_t *distances; /* From position i to position j at i * count + j. */

    /* A score. */
    int64_t points;
    int64_t bound; /* What no walk can beat: `points`, if that is proved the best. */
    char *walk;    /* A string of the letters N, E, S and W. Null is the empty walk. */
} grelha_wumpus_answer;

typedef grelha_status (*grelha_wumpus_solver)(const grelha_wumpus_request *request,
                                              grelha_wumpus_answer *answer,
                                              const grelha_host *host);

/* Tells the user why, and gives the status to return. */
static inline grelha_status grelha_wumpus_fail(const grelha_host *host, const char *why) {
    return grelha_wire_fail(host, why);
}

/* As calloc, for an array of the answer. A race does not count it among the solver's allocations. */
static inline void *grelha_wumpus_calloc(const grelha_host *host, size_t count, size_t size) {
    grelha_overhead(host, 1);
    void *array = calloc(count, size);
    grelha_overhead(host, 0);
    return array;
}

static inline void grelha_wumpus_free_request(grelha_wumpus_request *request) {
    free(request->west);
    free(request->north);
    free(request->coin);
    memset(request, 0, sizeof *request);
}

static inline void grelha_wumpus_free_answer(grelha_wumpus_answer *answer) {
    free(answer->positions);
    free(answer->left_out);
    free(answer->distances);
    free(answer->walk);
    memset(answer, 0, sizeof *answer);
}

/* Reads a whole request, or fails. Either way, grelha_wumpus_free_request frees it. */
static inline grelha_status grelha_wumpus_read(grelha_bytes bytes, grelha_wumpus_request *request) {
    grelha_wire_reader reader = {bytes, GRELHA_STATUS_DONE}, *in = &reader;
    memset(request, 0, sizeof *request);
    grelha_wire_require(in, grelha_wire_get(in, UINT32_MAX) == GRELHA_WUMPUS_VERSION);
    request->west = grelha_wire_get_plane(in, &request->rows, &request->cols);
    request->north = grelha_wire_get_plane(in, &request->rows, &request->cols);
    request->coin = grelha_wire_get_plane(in, &request->rows, &request->cols);
    request->has_wumpus = grelha_wire_get_flag(in);
    if (request->has_wumpus) request->wumpus = grelha_wire_get_cell(in, request->rows, request->cols);
    request->through_walls = grelha_wire_get(in, 1);
    request->task = (grelha_wumpus_task)grelha_wire_get(in, GRELHA_WUMPUS_PICTURE);
    if (request->task == GRELHA_WUMPUS_CHART) request->prune = grelha_wire_get(in, 1);
    if (request->task == GRELHA_WUMPUS_SCORE) {
        request->time_limit_ms = grelha_wire_get(in, UINT64_MAX);
    }
    grelha_wire_require(in, in->rest.len == 0);
    return in->status;
}

static inline void grelha_wire_put_positions(grelha_wire_writer *out, uint32_t cols,
                                             const grelha_wumpus_position *list, uint32_t count) {
    uint64_t len = 0;
    for (uint32_t i = 0; i < count; i++) {
        len += grelha_wire_len(list[i].cell / cols) + grelha_wire_len(list[i].cell % cols) + 1;
    }
    grelha_wire_put(out, count);
    grelha_wire_put(out, len);
    for (uint32_t i = 0; i < count; i++) {
        grelha_wire_put(out, list[i].cell / cols);
        grelha_wire_put(out, list[i].cell % cols);
        grelha_wire_put(out, !list[i].mandatory);
    }
}

/* Replies to `request` with `answer`. */
static inline grelha_status grelha_wumpus_write(const grelha_wumpus_request *request,
                                                const grelha_wumpus_answer *answer,
                                                const grelha_host *host) {
    grelha_wire_writer writer = {host, GRELHA_STATUS_DONE, 0, {0}}, *out = &writer;
    grelha_wire_put(out, GRELHA_WUMPUS_VERSION);
    grelha_wire_put(out, request->task);
    if (request->task == GRELHA_WUMPUS_CHART) {
        size_t pairs = (size_t)answer->count * answer->count;
        uint64_t len = 0;
        if (!answer->positions || !answer->distances) {
            return grelha_wumpus_fail(host, "the solver left its positions or distances null");
        }
        grelha_wire_put_positions(out, request->cols, answer->positions, answer->count);
        grelha_wire_put_positions(out, request->cols, answer->left_out, answer->left_out_count);
        grelha_wire_put(out, answer->kill);
        for (size_t i = 0; i < pairs; i++) len += grelha_wire_len(answer->distances[i]);
        grelha_wire_put(out, pairs);
        grelha_wire_put(out, len);
        for (size_t i = 0; i < pairs; i++) grelha_wire_put(out, answer->distances[i]);
    } else if (request->task == GRELHA_WUMPUS_SCORE) {
        const char *headings = "NESW", *walk = answer->walk ? answer->walk : "";
        if (walk[strspn(walk, headings)]) {
            return grelha_wumpus_fail(host, "the walk has a letter other than N, E, S and W");
        }
        grelha_wire_put_signed(out, answer->points);
        grelha_wire_put_signed(out, answer->bound);
        grelha_wire_put(out, strlen(walk)); /* The moves, */
        grelha_wire_put(out, strlen(walk)); /* and their bytes. */
        for (; *walk; walk++) grelha_wire_put(out, (uint64_t)(strchr(headings, *walk) - headings));
    }
    return grelha_wire_flush(out);
}

static inline grelha_status grelha_wire_solve(grelha_wumpus_solver solver, grelha_bytes bytes,
                                              const grelha_host *host) {
    grelha_wumpus_request request;
    grelha_wumpus_answer answer;
    memset(&answer, 0, sizeof answer);
    grelha_overhead(host, 1);
    grelha_status status = grelha_wumpus_read(bytes, &request);
    grelha_overhead(host, 0);
    if (status == GRELHA_STATUS_FAILED) grelha_wire_refuse(host);
    if (status == GRELHA_STATUS_DONE && request.task != GRELHA_WUMPUS_PICTURE) {
        status = solver(&request, &answer, host);
    }
    if (status == GRELHA_STATUS_DONE) status = grelha_wumpus_write(&request, &answer, host);
    grelha_wumpus_free_answer(&answer);
    grelha_wumpus_free_request(&request);
    return status;
}

/* Makes the library a plugin, whose solver is the grelha_wumpus_solver `solver`. */
#define GRELHA_WUMPUS_SOLVER(name, version, solver) \
    GRELHA_WIRE_SOLVER(name, version, "wumpus", GRELHA_WUMPUS_VERSION, grelha_wire_solve, solver)

#endif
