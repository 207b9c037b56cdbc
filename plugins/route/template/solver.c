/* A route solver by the book: Dijkstra's algorithm on a binary heap, for every question. */

#include "grelha_route.h"

#define NONE GRELHA_ROUTE_NONE

struct entry {
    grelha_route_cost cost;
    uint32_t cell;
};

/* What is known of a cell: its least cost to a goal, and the move and the cell that lead there. */
struct label {
    grelha_route_cost cost;
    uint32_t next;
    uint8_t direction;
};

struct search {
    const grelha_route_request *map;
    struct label *labels; /* One a cell. */
    struct entry *heap;   /* A cell enters once as a goal, or at most once for each neighbour. */
    size_t waiting;
};

static void push(struct search *s, struct entry entry) {
    size_t at = s->waiting++;
    for (; at > 0 && entry.cost < s->heap[(at - 1) / 2].cost; at = (at - 1) / 2) {
        s->heap[at] = s->heap[(at - 1) / 2];
    }
    s->heap[at] = entry;
}

static struct entry pop(struct search *s) {
    struct entry first = s->heap[0], last = s->heap[--s->waiting];
    size_t at = 0;
    for (size_t child = 1; child < s->waiting; at = child, child = 2 * at + 1) {
        child += child + 1 < s->waiting && s->heap[child + 1].cost < s->heap[child].cost;
        if (last.cost <= s->heap[child].cost) break;
        s->heap[at] = s->heap[child];
    }
    s->heap[at] = last;
    return first;
}

static void offer(struct search *s, uint32_t cell, struct label label) {
    if (label.cost >= s->labels[cell].cost) return;
    s->labels[cell] = label;
    push(s, (struct entry){label.cost, cell});
}

/* Spreads back from the goals until it settles `from`, and gives that cell's cost. */
static grelha_route_cost cheapest(struct search *s, uint32_t from, const uint32_t *goals,
                                  uint32_t count) {
    const grelha_route_request *map = s->map;
    for (uint32_t cell = 0; cell < map->rows * map->cols; cell++) s->labels[cell].cost = NONE;
    s->waiting = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (map->costs[goals[i]]) offer(s, goals[i], (struct label){.cost = 0});
    }
    while (s->waiting > 0) {
        struct entry here = pop(s);
        if (here.cell == from) return here.cost;
        if (here.cost > s->labels[here.cell].cost) continue;
        for (int away = 0; away < 8; away++) {
            uint32_t before, next = 0;
            if (grelha_route_step(map, here.cell, away, &before) == NONE) continue;
            /* The move back is allowed too, but pays for the other cell. */
            uint8_t back = (uint8_t)((away + 4) % 8);
            grelha_route_cost paid = grelha_route_step(map, before, back, &next);
            offer(s, before, (struct label){here.cost + paid, next, back});
        }
    }
    return NONE;
}

static void find_route(struct search *s, grelha_route_answer *answer) {
    uint32_t cell = s->map->from;
    answer->found = cheapest(s, cell, s->map->goals, s->map->goal_count) != NONE;
    for (; answer->found && s->labels[cell].cost > 0; cell = s->labels[cell].next) {
        answer->moves[answer->move_count++] = s->labels[cell].direction;
    }
}

static grelha_status solve(const grelha_route_request *map, grelha_route_answer *answer,
                           const grelha_host *host) {
    (void)host;
    size_t cells = (size_t)map->rows * map->cols;
    struct search s = {map, calloc(cells, sizeof *s.labels), calloc(cells, 8 * sizeof *s.heap), 0};
    bool has_room = s.labels && s.heap;
    if (has_room && map->task == GRELHA_ROUTE_ROUTE) find_route(&s, answer);
    for (size_t i = 0, queries = 0; has_room && i < map->event_count; i++) {
        const grelha_route_event *event = &map->events[i];
        if (event->is_patch) {
            grelha_route_patch(map, event);
        } else {
            answer->costs[queries++] = cheapest(&s, event->from, &event->to, 1);
        }
    }
    free(s.labels);
    free(s.heap);
    return has_room ? GRELHA_STATUS_DONE : GRELHA_STATUS_OUT_OF_MEMORY;
}

GRELHA_ROUTE_SOLVER("{{name}}", "0.1.0", solve)
