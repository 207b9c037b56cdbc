/* A maze solver by the book: one breadth-first search, a cell at a time, for every question. */

#include "grelha_maze.h"

#define NONE GRELHA_MAZE_NONE

/* The maze, and the arrays that the searches share. Each has one entry a cell. */
struct search {
    const grelha_maze_request *maze;
    uint32_t *moves; /* To the nearest goal. */
    uint32_t *queue;
};

/* Spreads from the goals until it meets `from`, and gives that cell's distance. */
static uint32_t distance(struct search *s, uint32_t from, const uint32_t *goals, uint32_t count) {
    uint32_t head = 0, tail = 0;
    for (uint32_t cell = 0; cell < s->maze->rows * s->maze->cols; cell++) s->moves[cell] = NONE;
    for (uint32_t i = 0; i < count; i++) {
        if (grelha_maze_is_floor(s->maze, goals[i]) && s->moves[goals[i]] == NONE) {
            s->moves[goals[i]] = 0;
            s->queue[tail++] = goals[i];
        }
    }
    while (head < tail && s->moves[from] == NONE) {
        uint32_t cell = s->queue[head++];
        for (int heading = 0; heading < 4; heading++) {
            uint32_t next = grelha_maze_step(s->maze, cell, heading);
            if (next != NONE && s->moves[next] == NONE) {
                s->moves[next] = s->moves[cell] + 1;
                s->queue[tail++] = next;
            }
        }
    }
    return s->moves[from];
}

/* Walks downhill from the start. */
static void find_route(struct search *s, grelha_maze_answer *answer) {
    const grelha_maze_request *maze = s->maze;
    uint32_t cell = maze->from;
    answer->found = distance(s, cell, maze->goals, maze->goal_count) != NONE;
    for (int heading = 0; answer->found && s->moves[cell] > 0; heading = (heading + 1) % 4) {
        uint32_t next = grelha_maze_step(maze, cell, heading);
        if (next != NONE && s->moves[next] < s->moves[cell]) {
            answer->moves[answer->move_count++] = (uint8_t)heading;
            cell = next;
        }
    }
}

static grelha_status solve(const grelha_maze_request *maze, grelha_maze_answer *answer,
                           const grelha_host *host) {
    (void)host;
    size_t cells = (size_t)maze->rows * maze->cols;
    uint32_t *memory = calloc(cells, 2 * sizeof *memory);
    if (!memory) return GRELHA_STATUS_OUT_OF_MEMORY;
    struct search s = {.maze = maze, .moves = memory, .queue = memory + cells};
    if (maze->task == GRELHA_MAZE_ROUTE) find_route(&s, answer);
    for (size_t i = 0; i < maze->pair_count; i++) {
        answer->distances[i] = distance(&s, maze->pairs[2 * i], &maze->pairs[2 * i + 1], 1);
    }
    free(memory);
    return GRELHA_STATUS_DONE;
}

GRELHA_MAZE_SOLVER("{{name}}", "0.1.0", solve)
