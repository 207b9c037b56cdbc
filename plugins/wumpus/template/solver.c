/* A wumpus solver by the book: one breadth-first search, a cell at a time, for every question. */

#include "grelha_wumpus.h"

#define ENTRANCE 0
#define UNREACHED UINT32_MAX

enum heading { NORTH, EAST, SOUTH, WEST, HEADINGS };

/* The cave, and the arrays that the searches share. Each has one entry a cell. */
struct search {
    const grelha_wumpus_request *cave;
    uint32_t cells;
    uint32_t *moves; /* From the start of the last search. */
    uint32_t *queue;
    bool *reachable; /* From the entrance. */
    bool *neighbour; /* Of the Wumpus, and reachable. */
    bool *removed;   /* From the cave, for the length of one search. */
};

static uint32_t beside(const grelha_wumpus_request *cave, uint32_t cell, int heading) {
    uint32_t row = cell / cave->cols, col = cell % cave->cols;
    switch (heading) {
    case NORTH: row = (row == 0 ? cave->rows : row) - 1; break;
    case EAST: col = col + 1 == cave->cols ? 0 : col + 1; break;
    case SOUTH: row = row + 1 == cave->rows ? 0 : row + 1; break;
    default: col = (col == 0 ? cave->cols : col) - 1; break;
    }
    return row * cave->cols + col;
}

/* Whether the way from `cell` to `next`, which is beside it at `heading`, is open. */
static bool is_open(const grelha_wumpus_request *cave, uint32_t cell, uint32_t next, int heading) {
    switch (heading) {
    case NORTH: return cave->north[cell];
    case EAST: return cave->west[next];
    case SOUTH: return cave->north[next];
    default: return cave->west[cell];
    }
}

static void search_from(struct search *s, uint32_t start) {
    uint32_t head = 0, tail = 0;
    for (uint32_t cell = 0; cell < s->cells; cell++) s->moves[cell] = UNREACHED;
    s->moves[start] = 0;
    s->queue[tail++] = start;
    while (head < tail) {
        uint32_t cell = s->queue[head++];
        for (int heading = 0; heading < HEADINGS; heading++) {
            uint32_t next = beside(s->cave, cell, heading);
            if (is_open(s->cave, cell, next, heading) && s->moves[next] == UNREACHED &&
                !s->removed[next]) {
                s->moves[next] = s->moves[cell] + 1;
                s->queue[tail++] = next;
            }
        }
    }
}

static bool is_mandatory(const struct search *s, uint32_t cell) {
    return s->reachable[cell] && (cell == ENTRANCE || s->cave->coin[cell]);
}

/* Whether the removed cells cut some other coin off from the entrance. It puts them back. */
static bool removal_cuts_a_coin_off(struct search *s) {
    bool cut = false;
    search_from(s, ENTRANCE);
    for (uint32_t cell = 0; cell < s->cells; cell++) {
        cut |= is_mandatory(s, cell) && !s->removed[cell] && s->moves[cell] == UNREACHED;
        s->removed[cell] = false;
    }
    return cut;
}

/* Marks the Wumpus's neighbours, and tells what killing it takes. */
static grelha_wumpus_kill find_neighbours(struct search *s) {
    const grelha_wumpus_request *cave = s->cave;
    bool any = false, any_mandatory = false;
    for (int heading = 0; cave->has_wumpus && heading < HEADINGS; heading++) {
        uint32_t cell = beside(cave, cave->wumpus, heading);
        if (cell != cave->wumpus && s->reachable[cell] &&
            (cave->through_walls || is_open(cave, cave->wumpus, cell, heading))) {
            any = s->neighbour[cell] = true;
            any_mandatory |= is_mandatory(s, cell);
        }
    }
    if (!any) return GRELHA_WUMPUS_IMPOSSIBLE;
    if (any_mandatory) return GRELHA_WUMPUS_FREE;
    memcpy(s->removed, s->neighbour, s->cells * sizeof(bool));
    return removal_cuts_a_coin_off(s) ? GRELHA_WUMPUS_FREE : GRELHA_WUMPUS_DETOUR;
}

static bool is_superfluous(struct search *s, uint32_t cell, grelha_wumpus_kill kill) {
    if (!is_mandatory(s, cell)) return kill == GRELHA_WUMPUS_FREE;
    if (cell == ENTRANCE) return false;
    s->removed[cell] = true;
    return removal_cuts_a_coin_off(s);
}

static grelha_status chart(struct search *s, grelha_wumpus_answer *answer,
                           const grelha_host *host) {
    size_t most = HEADINGS;
    search_from(s, ENTRANCE);
    for (uint32_t cell = 0; cell < s->cells; cell++) {
        s->reachable[cell] = s->moves[cell] != UNREACHED;
        most += is_mandatory(s, cell);
    }
    answer->kill = find_neighbours(s);

    answer->positions = grelha_wumpus_calloc(host, most, sizeof *answer->positions);
    answer->left_out = grelha_wumpus_calloc(host, most, sizeof *answer->left_out);
    if (!answer->positions || !answer->left_out) return GRELHA_STATUS_OUT_OF_MEMORY;
    for (uint32_t cell = 0; cell < s->cells; cell++) {
        grelha_wumpus_position position = {cell, is_mandatory(s, cell)};
        if (!position.mandatory && !s->neighbour[cell]) continue;
        if (s->cave->prune && is_superfluous(s, cell, answer->kill)) {
            answer->left_out[answer->left_out_count++] = position;
        } else {
            answer->positions[answer->count++] = position;
        }
    }

    size_t count = answer->count;
    answer->distances = grelha_wumpus_calloc(host, count, count * sizeof *answer->distances);
    if (!answer->distances) return GRELHA_STATUS_OUT_OF_MEMORY;
    for (size_t from = 0; from < count; from++) {
        search_from(s, answer->positions[from].cell);
        for (size_t to = 0; to < count; to++) {
            answer->distances[from * count + to] = s->moves[answer->positions[to].cell];
        }
    }
    return GRELHA_STATUS_DONE;
}

static grelha_status solve(const grelha_wumpus_request *cave, grelha_wumpus_answer *answer,
                           const grelha_host *host) {
    if (cave->task != GRELHA_WUMPUS_CHART) {
        return grelha_wumpus_fail(host, "this solver does not find scores: leave out --score");
    }
    uint32_t cells = cave->rows * cave->cols;
    struct search s = {
        .cave = cave,
        .cells = cells,
        .moves = calloc(cells, sizeof(uint32_t)),
        .queue = calloc(cells, sizeof(uint32_t)),
        .reachable = calloc(cells, sizeof(bool)),
        .neighbour = calloc(cells, sizeof(bool)),
        .removed = calloc(cells, sizeof(bool)),
    };
    grelha_status status = GRELHA_STATUS_OUT_OF_MEMORY;
    if (s.moves && s.queue && s.reachable && s.neighbour && s.removed) {
        status = chart(&s, answer, host);
    }
    free(s.moves);
    free(s.queue);
    free(s.reachable);
    free(s.neighbour);
    free(s.removed);
    return status;
}

#ifndef SOLVER_NAME
#define SOLVER_NAME "{{name}}"
#endif

GRELHA_WUMPUS_SOLVER(SOLVER_NAME, "0.1.0", solve)
