// grelha's grid engine for C99 and C++. `make header` writes this file: do not edit it.
//
// - You own all memory. The macros below size it, and the library keeps no state of its own.
// - Every function returns a grelha_result: 0 if it has an answer, above 0 if there is none (such
//   as no route), and below 0 if it refuses its arguments.
// - An array comes with its length, in items. One of no items may be NULL.
// - Null, misaligned, short and overlapping arguments are refused. A length that overstates its
//   array, and a pointer to memory that has gone, cannot be detected.
// - A handle (a grid, a maze, a search) points to the memory that it was set up with, which must
//   outlive it. It needs no cleaning up, and may be copied unless it is an explorer's.
// - Calls may run at once, in threads or interrupts, unless one writes memory that another uses.

#ifndef GRELHA_ENGINE_H
#define GRELHA_ENGINE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The unit of storage. Rows of a grid follow one another from the top, each in GRELHA_ROW_WORDS
// words. Column `c` is bit `c % GRELHA_WORD_BITS` of the row's word `c / GRELHA_WORD_BITS`. You may
// read and write the words between calls, but keep the bits after the last column zero.
#if UINTPTR_MAX > UINT32_MAX
typedef uint64_t grelha_word;
#define GRELHA_WORD_BITS 64
#elif UINTPTR_MAX == UINT32_MAX
typedef uint32_t grelha_word;
#define GRELHA_WORD_BITS 32
#else
#error "grelha serves 32-bit and 64-bit processors"
#endif

// The items in an array.
#define GRELHA_COUNT(array) (sizeof(array) / sizeof((array)[0]))

// Names that end in `_` are private.
#define GRELHA_GROUPS_(items, each) (((size_t)(items) + (each) - 1) / (each))
#define GRELHA_WORDS_(bytes) GRELHA_GROUPS_(bytes, sizeof(grelha_word))
#define GRELHA_QUEUE_(sides) \
  ((sides) <= 32 ? 32 : (sides) <= 64 ? 64 : (sides) <= 128 ? 128 : (sides) <= 256 ? 256 : 512)

// The words of one row of a grid, of a whole grid, and of a maze.
#define GRELHA_ROW_WORDS(cols) GRELHA_GROUPS_(cols, GRELHA_WORD_BITS)
#define GRELHA_GRID_WORDS(rows, cols) ((size_t)(rows) * GRELHA_ROW_WORDS(cols))
#define GRELHA_MAZE_WORDS(rows, cols) (2 * GRELHA_GRID_WORDS(rows, cols))

// The bytes of a framebuffer in rows, and of one in pages.
#define GRELHA_ROWS_BYTES(rows, cols) ((size_t)(rows) * GRELHA_GROUPS_(cols, 8))
#define GRELHA_PAGES_BYTES(rows, cols) (GRELHA_GROUPS_(rows, 8) * (size_t)(cols))

// The scratch words of a grelha_search: for its fields alone, and for all its jobs.
#define GRELHA_QUEUE_WORDS(rows, cols) (GRELHA_WORDS_(8 * GRELHA_QUEUE_((rows) + (cols))) + 4)
#define GRELHA_SEARCH_WORDS(rows, cols) \
  (GRELHA_QUEUE_WORDS(rows, cols) + GRELHA_WORDS_(32 * GRELHA_GROUPS_(rows, 8) * GRELHA_GROUPS_(cols, 8)))

// The scratch words of a grelha_weighted whose routes may have `frontier` cells touched but not
// settled. Twice the rows and columns together is enough on most maps, and the area on all.
#define GRELHA_WEIGHTED_WORDS(rows, cols, frontier) \
  GRELHA_WORDS_(4 * GRELHA_GROUPS_((size_t)(rows) * (cols), 8) + 12 * ((size_t)(frontier) + 1))

// The words to plan a fastest run in. They hold any run of under 65,535 times the greatest common
// divisor of the times, and a longer one is GRELHA_NO_ROOM. The second macro holds any run.
#define GRELHA_RUN_WORDS(rows, cols) GRELHA_WORDS_(27 * (size_t)(rows) * (cols) + 200)
#define GRELHA_LONG_RUN_WORDS(rows, cols) (14 * (size_t)(rows) * (cols) + 64)

// The bytes of an explorer's saved state.
#define GRELHA_EXPLORER_BYTES(rows, cols) (GRELHA_GROUPS_((size_t)(rows) * (cols), 2) + 14)

// The most cells of a map for `grelha_maze_field` and `grelha_grid_field`.
#define GRELHA_FIELD_MOST_CELLS 32767

// How a call ended. Values above 0 are answers, and those below 0 are refusals.
enum grelha_result
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // The work is done, and the outputs are written.
  GRELHA_OK = 0,
  // There is no such thing: no match, no obstacle, no set cell, no move left to make.
  GRELHA_NONE = 1,
  // The start and a goal are passable, but no route joins them.
  GRELHA_NO_ROUTE = 2,
  // The start is not passable.
  GRELHA_START_BLOCKED = 3,
  // No goal is passable.
  GRELHA_GOAL_BLOCKED = 4,
  // A pointer is null or misaligned, or its array would pass the end of memory.
  GRELHA_BAD_POINTER = -1,
  // A handle has not been set up, or is of another kind.
  GRELHA_BAD_HANDLE = -2,
  // A constant is not one of those listed for it, or does not suit the job.
  GRELHA_BAD_VALUE = -3,
  // A size has no rows, no columns, or too many cells: more than 2^30, unless a function says less.
  GRELHA_BAD_SIZE = -4,
  // Words to be wrapped have a bit set beyond the last column.
  GRELHA_BAD_WORDS = -5,
  // A cell lies outside the grid.
  GRELHA_OUTSIDE = -6,
  // Grids that must be the same size are not.
  GRELHA_SIZE_MISMATCH = -7,
  // Storage, scratch or an array with an item a cell is too short.
  GRELHA_NO_ROOM = -8,
  // A list is too short for the answer. The length that would do has been written.
  GRELHA_SHORT_LIST = -9,
  // Memory that the call writes is also another of its arguments.
  GRELHA_OVERLAP = -10,
  // The call would change constant words.
  GRELHA_READ_ONLY = -11,
  // A distance or a cost is too large to hold.
  GRELHA_OVERFLOW = -12,
  // Bytes are no explorer's state, are damaged, or are of a later release.
  GRELHA_BAD_STATE = -13,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum grelha_result grelha_result;
#else
typedef int32_t grelha_result;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// A handle to a mouse's map and mind. It is told of walls, and asked where to go: to a goal, then
// to the unseen walls that could still give a better run, and then home.
//
// Its goals, squares and words are its own for as long as it is used: change none of them, and
// use no copy of the handle beside it.
typedef struct grelha_explorer {
  size_t opaque[40];
} grelha_explorer;

// A place on a grid.
typedef struct grelha_cell {
  // Counted from 0 at the top.
  uint32_t row;
  // Counted from 0 at the left.
  uint32_t col;
} grelha_cell;

// How long a mouse takes over steps and turns, in any one unit. NULL stands for straight steps of
// 180, 130, 100 and 90, diagonal ones of 140, 100, 80 and 70, and turns of 60 and 110.
typedef struct grelha_times {
  // The times of a straight leg's first step, its second, and so on, each at least 1. The last
  // stands for all later steps.
  const uint16_t *straight;
  // How many there are, from 1 to 32.
  size_t straight_count;
  // The same for a diagonal leg.
  const uint16_t *diagonal;
  // How many there are.
  size_t diagonal_count;
  // A turn between a straight leg and a diagonal one.
  uint16_t turn45;
  // A turn between two diagonal legs.
  uint16_t turn90;
} grelha_times;

// `GRELHA_NORTH`, `GRELHA_EAST`, `GRELHA_SOUTH` or `GRELHA_WEST`.
typedef uint8_t grelha_heading;

// `GRELHA_OPEN`, `GRELHA_CLOSED` or `GRELHA_UNSEEN`.
typedef uint8_t grelha_wall;

// `GRELHA_GO`, `GRELHA_LOOK`, `GRELHA_HOME`, `GRELHA_WALLED_IN` or `GRELHA_STRANDED`.
typedef uint8_t grelha_advice;

// A handle to a maze of thin walls. Its words are those of two grids, one after the other: the
// cells that are open to the west, and then those that are open to the north.
typedef struct grelha_maze {
  size_t opaque[12];
} grelha_maze;

// A handle to a grid of one bit a cell. To searches and to sight, a set cell is floor.
typedef struct grelha_grid {
  size_t opaque[6];
} grelha_grid;

// `GRELHA_BOUNDED` or `GRELHA_TORUS`.
typedef uint8_t grelha_topology;

// `GRELHA_ROWS_HIGH_BIT_FIRST`, `GRELHA_ROWS_LOW_BIT_FIRST` or `GRELHA_PAGES`.
typedef uint8_t grelha_pixel_order;

// A rectangle of cells. What lies outside a grid is ignored, and NULL stands for a whole grid.
typedef struct grelha_rect {
  // Its first row.
  uint32_t top;
  // Its first column.
  uint32_t left;
  // Its height, which is at least 1.
  uint32_t rows;
  // Its width, which is at least 1.
  uint32_t cols;
} grelha_rect;

// `GRELHA_COPY`, `GRELHA_AND`, `GRELHA_OR`, `GRELHA_XOR` or `GRELHA_AND_NOT`.
typedef uint8_t grelha_blend;

// `GRELHA_SQUARE`, `GRELHA_DIAMOND`, `GRELHA_DISC` or `GRELHA_DISC_SQUARED`.
typedef uint8_t grelha_shape;

// What to look for. A match lies wholly inside the grid, and is named by its top left cell there.
typedef struct grelha_pattern {
  // The cells that must be set, and those that must be clear.
  const struct grelha_grid *cells;
  // The cells that do not matter, in a grid of the same size, or NULL if all do.
  const struct grelha_grid *ignored;
  // Where the top of the pattern faces.
  grelha_heading heading;
} grelha_pattern;

// A handle to a grid or a maze, with scratch for four-way searches on it.
//
// It points to the map's handle, and each search sees the map as it is then. The scratch keeps
// nothing between calls, so it may be shared with other searches, or used for anything else.
typedef struct grelha_search {
  size_t opaque[8];
} grelha_search;

// A handle that holds a turtle.
typedef struct grelha_turtle {
  uint32_t opaque[4];
} grelha_turtle;

// `GRELHA_PEN_UP`, `GRELHA_PEN_DOWN`, `GRELHA_LEFT`, `GRELHA_RIGHT` or `GRELHA_FORWARD`.
typedef uint8_t grelha_verb;

// One order to a turtle.
typedef struct grelha_instruction {
  // What to do.
  grelha_verb verb;
  // How far, for `GRELHA_FORWARD`.
  uint32_t cells;
} grelha_instruction;

// How a turtle stands.
typedef struct grelha_pose {
  // The cell that it is on.
  struct grelha_cell cell;
  // The way that it faces.
  grelha_heading heading;
  // Whether it marks the cells that it crosses.
  bool is_pen_down;
} grelha_pose;

// How much of a grid is marked.
typedef struct grelha_statistics {
  // The cells that are set.
  uint32_t marked;
  // The rows with none.
  uint32_t empty_rows;
  // The columns with none.
  uint32_t empty_cols;
} grelha_statistics;

// A handle to a map and its rules, with scratch for eight-way searches on it. As for a
// `grelha_search`, the map may change and the scratch keeps nothing.
typedef struct grelha_weighted {
  size_t opaque[12];
} grelha_weighted;

// `GRELHA_OCTILE`, `GRELHA_KING` or `GRELHA_FOUR`. A straight move pays the cost of the cell that it
// enters.
typedef uint8_t grelha_moves;

// `GRELHA_STRICT`, `GRELHA_CUT` or `GRELHA_SQUEEZE`.
typedef uint8_t grelha_corners;

// A cheapest route. Its exact cost is `straight + diagonal * sqrt(2)`.
typedef struct grelha_route {
  // The goal that it ends on.
  struct grelha_cell goal;
  // The whole part of its cost.
  uint32_t straight;
  // What its octile diagonals pay, over the square root of 2.
  uint32_t diagonal;
} grelha_route;

// Eighths of a turn clockwise from north: 0 is north, 1 north-east, 2 east, and 7 north-west.
typedef uint8_t grelha_direction;

// Wall: there is a way through.
#define GRELHA_OPEN 0

// Wall: it stands.
#define GRELHA_CLOSED 1

// Wall: nobody has looked, or the reading is not to be trusted.
#define GRELHA_UNSEEN 2

// Advice: move one cell that way, which has been seen open.
#define GRELHA_GO 0

// Advice: read the wall on that side. A mouse that reports all four sides never hears this.
#define GRELHA_LOOK 1

// Advice: it is at the start, and the best run is proved or it was told to stop.
#define GRELHA_HOME 2

// Advice: the walls seen cut every goal off. Doubt one of them, or stop to go home.
#define GRELHA_WALLED_IN 3

// Advice: the walls seen cut the mouse off from the start, so one of the readings was wrong.
#define GRELHA_STRANDED 4

// Pixel order: rows padded to a byte, the leftmost pixel in the highest bit, as in PBM.
#define GRELHA_ROWS_HIGH_BIT_FIRST 0

// Pixel order: rows padded to a byte, the leftmost pixel in the lowest bit, as in XBM.
#define GRELHA_ROWS_LOW_BIT_FIRST 1

// Pixel order: pages of eight rows, a byte a column, the top in the lowest bit, as on an SSD1306.
#define GRELHA_PAGES 2

// Blend: take the source's cells.
#define GRELHA_COPY 0

// Blend: keep the cells that are set in the source too.
#define GRELHA_AND 1

// Blend: set the cells that are set in the source.
#define GRELHA_OR 2

// Blend: flip the cells that are set in the source.
#define GRELHA_XOR 3

// Blend: clear the cells that are set in the source.
#define GRELHA_AND_NOT 4

// Verb: lift the pen.
#define GRELHA_PEN_UP 0

// Verb: lower the pen, which marks the cell under the turtle.
#define GRELHA_PEN_DOWN 1

// Verb: turn a quarter anticlockwise.
#define GRELHA_LEFT 2

// Verb: turn a quarter clockwise.
#define GRELHA_RIGHT 3

// Verb: go so many cells, or as far as the border, marking each if the pen is down.
#define GRELHA_FORWARD 4

// Heading: to the row above.
#define GRELHA_NORTH 0

// Heading: to the next column.
#define GRELHA_EAST 1

// Heading: to the row below.
#define GRELHA_SOUTH 2

// Heading: to the previous column.
#define GRELHA_WEST 3

// Topology: nothing lies beyond an edge.
#define GRELHA_BOUNDED 0

// Topology: beyond an edge lies the opposite one.
#define GRELHA_TORUS 1

// Shape: within `radius` rows and `radius` columns.
#define GRELHA_SQUARE 0

// Shape: within `radius` rows and columns together.
#define GRELHA_DIAMOND 1

// Shape: within `radius`, from centre to centre.
#define GRELHA_DISC 2

// Shape: within the square root of `radius`.
#define GRELHA_DISC_SQUARED 3

// Moves: a diagonal one pays the square root of 2 times as much.
#define GRELHA_OCTILE 0

// Moves: a diagonal one pays the same.
#define GRELHA_KING 1

// Moves: there are no diagonal ones.
#define GRELHA_FOUR 2

// Corners: both cells beside a diagonal move must be passable.
#define GRELHA_STRICT 0

// Corners: one of them must be.
#define GRELHA_CUT 1

// Corners: neither need be.
#define GRELHA_SQUEEZE 2

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Sets up an explorer that knows only the outer wall, and aims for the shortest run. It takes a
// square for each cell, of which there may be 4,094.
grelha_result grelha_explorer_init(struct grelha_explorer *explorer,
                                   uint32_t rows,
                                   uint32_t cols,
                                   struct grelha_cell start,
                                   const struct grelha_cell *goals,
                                   size_t goal_count,
                                   uint16_t *squares,
                                   size_t square_count);

// Makes it prove the fastest run, in `GRELHA_RUN_WORDS` words, and keeps the walls. The times are
// copied. If this fails, it aims for the shortest.
grelha_result grelha_explorer_aim_for_fastest(struct grelha_explorer *explorer,
                                              const struct grelha_times *times,
                                              grelha_word *words,
                                              size_t word_count);

// Notes the wall on one side of `cell`, in place of any earlier reading of it from either side.
// The outer wall stays closed.
grelha_result grelha_explorer_see(struct grelha_explorer *explorer,
                                  struct grelha_cell cell,
                                  grelha_heading side,
                                  grelha_wall wall);

// Gives what it knows of the wall on one side of `cell`.
grelha_result grelha_explorer_wall(struct grelha_explorer *explorer,
                                   struct grelha_cell cell,
                                   grelha_heading side,
                                   grelha_wall *wall);

// Gives what a mouse that stands `here` should do, and for `GRELHA_GO` or `GRELHA_LOOK` which
// way. Of equal ways it prefers the one that it is `facing`.
grelha_result grelha_explorer_advise(struct grelha_explorer *explorer,
                                     struct grelha_cell here,
                                     grelha_heading facing,
                                     grelha_advice *advice,
                                     grelha_heading *way);

// Gives up exploring, so that the advice leads home, or with `false` takes it up again.
grelha_result grelha_explorer_stop(struct grelha_explorer *explorer, bool is_stopped);

// Lists the moves of the best run through ways seen open, and gives its time, or its length if the
// aim is the shortest. It is `GRELHA_NO_ROUTE` until there is one.
grelha_result grelha_explorer_best_run(struct grelha_explorer *explorer,
                                       grelha_heading *moves,
                                       size_t capacity,
                                       size_t *length,
                                       uint64_t *cost);

// Gives the cost of the best run if every unseen wall is open, which no run can beat. It is
// `GRELHA_NO_ROUTE` if the goals are walled in.
grelha_result grelha_explorer_bound(struct grelha_explorer *explorer, uint64_t *cost);

// Writes all that it has learnt to `GRELHA_EXPLORER_BYTES` bytes, to keep across a reset.
grelha_result grelha_explorer_save(struct grelha_explorer *explorer,
                                   uint8_t *bytes,
                                   size_t byte_count);

// Takes up a saved state. The start, the goals and the aim stay as they are, and so does all else
// if the bytes are refused.
grelha_result grelha_explorer_restore(struct grelha_explorer *explorer,
                                      const uint8_t *bytes,
                                      size_t byte_count);

// Writes the moves from each cell, row after row, to the nearest of `sources`, or `UINT32_MAX` if
// none can be reached. Above `GRELHA_FIELD_MOST_CELLS`, use `grelha_search_field`.
grelha_result grelha_maze_field(const struct grelha_maze *maze,
                                const struct grelha_cell *sources,
                                size_t source_count,
                                uint32_t *field,
                                size_t entry_count);

// Gives the first heading from `cell`, clockwise from north, that leads down `field`. At a source
// it is `GRELHA_NONE`, and where none can be reached, `GRELHA_NO_ROUTE`.
grelha_result grelha_maze_way(const struct grelha_maze *maze,
                              const uint32_t *field,
                              size_t entry_count,
                              struct grelha_cell cell,
                              grelha_heading *way);

// `grelha_maze_field`, between the set cells of a grid.
grelha_result grelha_grid_field(const struct grelha_grid *grid,
                                grelha_topology topology,
                                const struct grelha_cell *sources,
                                size_t source_count,
                                uint32_t *field,
                                size_t entry_count);

// `grelha_maze_way`, between the set cells of a grid.
grelha_result grelha_grid_way(const struct grelha_grid *grid,
                              grelha_topology topology,
                              const uint32_t *field,
                              size_t entry_count,
                              struct grelha_cell cell,
                              grelha_heading *way);

// Sets up a grid with no cell set, in `GRELHA_GRID_WORDS(rows, cols)` words.
grelha_result grelha_grid_init(struct grelha_grid *grid,
                               uint32_t rows,
                               uint32_t cols,
                               grelha_word *words,
                               size_t word_count);

// Sets up the grid that `words` already hold, such as a map kept across a reset.
grelha_result grelha_grid_wrap(struct grelha_grid *grid,
                               uint32_t rows,
                               uint32_t cols,
                               grelha_word *words,
                               size_t word_count);

// The same for words in flash. A call that would change them gives `GRELHA_READ_ONLY`.
grelha_result grelha_grid_wrap_const(struct grelha_grid *grid,
                                     uint32_t rows,
                                     uint32_t cols,
                                     const grelha_word *words,
                                     size_t word_count);

// Gives whether `cell` is set.
grelha_result grelha_grid_get(const struct grelha_grid *grid,
                              struct grelha_cell cell,
                              bool *is_set);

// Sets or clears `cell`.
grelha_result grelha_grid_set(struct grelha_grid *grid, struct grelha_cell cell, bool value);

// From a byte a cell, row after row: sets the cells whose byte is from `least` to `most`, and
// clears the rest.
grelha_result grelha_grid_from_bytes(struct grelha_grid *grid,
                                     const uint8_t *bytes,
                                     size_t byte_count,
                                     uint8_t least,
                                     uint8_t most);

// Replaces every cell with the pixel of a 1-bit framebuffer of the same size.
grelha_result grelha_grid_load(struct grelha_grid *grid,
                               const uint8_t *pixels,
                               size_t byte_count,
                               grelha_pixel_order order);

// Writes every cell to a 1-bit framebuffer of the same size.
grelha_result grelha_grid_store(const struct grelha_grid *grid,
                                uint8_t *pixels,
                                size_t byte_count,
                                grelha_pixel_order order);

// Writes `part` of the grid at row `top` and column `left` of a framebuffer of `rows` by `cols`
// pixels, and changes no other pixel. What lies off the screen is left out.
grelha_result grelha_grid_store_rect(const struct grelha_grid *grid,
                                     const struct grelha_rect *part,
                                     uint8_t *pixels,
                                     size_t byte_count,
                                     grelha_pixel_order order,
                                     uint32_t rows,
                                     uint32_t cols,
                                     int32_t top,
                                     int32_t left);

// Sets up a maze in `GRELHA_MAZE_WORDS(rows, cols)` words, with every inner way open or with none.
grelha_result grelha_maze_init(struct grelha_maze *maze,
                               uint32_t rows,
                               uint32_t cols,
                               grelha_topology topology,
                               bool is_open,
                               grelha_word *words,
                               size_t word_count);

// Sets up the maze that `words` already hold.
grelha_result grelha_maze_wrap(struct grelha_maze *maze,
                               uint32_t rows,
                               uint32_t cols,
                               grelha_topology topology,
                               grelha_word *words,
                               size_t word_count);

// Opens or walls the way out of `cell`, for the cells on both sides. The outer wall of a bounded
// maze stays as it is.
grelha_result grelha_maze_set_open(struct grelha_maze *maze,
                                   struct grelha_cell cell,
                                   grelha_heading heading,
                                   bool is_open);

// Gives the cell that one move from `cell` leads to, or `GRELHA_NONE` if a wall is in the way.
grelha_result grelha_maze_step(const struct grelha_maze *maze,
                               struct grelha_cell cell,
                               grelha_heading heading,
                               struct grelha_cell *next);

// Sets or clears every cell of `part`.
grelha_result grelha_grid_fill(struct grelha_grid *grid,
                               const struct grelha_rect *part,
                               bool value);

// Clears the cells that are set, and sets the others.
grelha_result grelha_grid_invert(struct grelha_grid *grid);

// Blends into `grid` another of its size.
grelha_result grelha_grid_blend(struct grelha_grid *grid,
                                grelha_blend blend,
                                const struct grelha_grid *source);

// Blends `part` of `source` into `grid`, at row `top` and column `left`. What lies outside either
// grid is left out.
grelha_result grelha_grid_blend_rect(struct grelha_grid *grid,
                                     grelha_blend blend,
                                     const struct grelha_grid *source,
                                     const struct grelha_rect *part,
                                     int32_t top,
                                     int32_t left);

// Moves every cell `down` and `right`. Those that leave are lost, and those that enter are clear.
grelha_result grelha_grid_shift(struct grelha_grid *grid, int32_t down, int32_t right);

// Reverses the order of the rows, of the columns, or of both.
grelha_result grelha_grid_flip(struct grelha_grid *grid, bool top_to_bottom, bool left_to_right);

// Writes to `target` the grid with its rows as columns.
grelha_result grelha_grid_transpose(const struct grelha_grid *grid, struct grelha_grid *target);

// Writes to `target` the grid, turned so that its top faces `heading`.
grelha_result grelha_grid_turn(const struct grelha_grid *grid,
                               grelha_heading heading,
                               struct grelha_grid *target);

// Writes to `target` the cells that have a set cell within `shape` of them.
grelha_result grelha_grid_grow(const struct grelha_grid *grid,
                               grelha_shape shape,
                               uint32_t radius,
                               struct grelha_grid *target);

// Writes to `target` the cells that have no clear cell within `shape` of them. What lies outside
// the grid counts as set.
grelha_result grelha_grid_shrink(const struct grelha_grid *grid,
                                 grelha_shape shape,
                                 uint32_t radius,
                                 struct grelha_grid *target);

// Writes to `target` the set cells of `grid` that have one of `other`'s within `shape` of them.
grelha_result grelha_grid_border(const struct grelha_grid *grid,
                                 const struct grelha_grid *other,
                                 grelha_shape shape,
                                 uint32_t radius,
                                 struct grelha_grid *target);

// Gives the bounding box of the cells that are set, or `GRELHA_NONE`.
grelha_result grelha_grid_bounds(const struct grelha_grid *grid, struct grelha_rect *bounds);

// Counts the cells of `part` that are set.
grelha_result grelha_grid_count(const struct grelha_grid *grid,
                                const struct grelha_rect *part,
                                size_t *count);

// Lists the cells of `part` that are set, row after row. A short list gets the first of them.
grelha_result grelha_grid_find(const struct grelha_grid *grid,
                               const struct grelha_rect *part,
                               struct grelha_cell *cells,
                               size_t capacity,
                               size_t *count);

// Gives the first match in reading order, or `GRELHA_NONE`.
grelha_result grelha_pattern_first(const struct grelha_grid *grid,
                                   const struct grelha_pattern *pattern,
                                   struct grelha_cell *first);

// Counts the matches, which may overlap.
grelha_result grelha_pattern_count(const struct grelha_grid *grid,
                                   const struct grelha_pattern *pattern,
                                   size_t *count);

// Lists the matches in reading order. A short list gets the first of them.
grelha_result grelha_pattern_find(const struct grelha_grid *grid,
                                  const struct grelha_pattern *pattern,
                                  struct grelha_cell *cells,
                                  size_t capacity,
                                  size_t *count);

// Lists the moves of a fastest run through a bounded maze, from `start` to any of `goals`, and
// gives its time. It takes `GRELHA_RUN_WORDS` of scratch.
grelha_result grelha_maze_fastest_run(const struct grelha_maze *maze,
                                      struct grelha_cell start,
                                      const struct grelha_cell *goals,
                                      size_t goal_count,
                                      const struct grelha_times *times,
                                      grelha_word *scratch,
                                      size_t word_count,
                                      grelha_heading *moves,
                                      size_t capacity,
                                      size_t *length,
                                      uint64_t *time);

// Sets up searches between the set cells of `grid`, with `GRELHA_SEARCH_WORDS` of scratch.
grelha_result grelha_search_on_grid(struct grelha_search *search,
                                    const struct grelha_grid *grid,
                                    grelha_topology topology,
                                    grelha_word *scratch,
                                    size_t word_count);

// The same, between the cells of `maze`.
grelha_result grelha_search_on_maze(struct grelha_search *search,
                                    const struct grelha_maze *maze,
                                    grelha_word *scratch,
                                    size_t word_count);

// `grelha_maze_field` in half the memory, and on a map of any size. It takes more time and flash.
// An unreached cell gets `UINT16_MAX`, and a distance above 65,534 gives `GRELHA_OVERFLOW`.
// `GRELHA_QUEUE_WORDS` of scratch is enough.
grelha_result grelha_search_field(const struct grelha_search *search,
                                  const struct grelha_cell *sources,
                                  size_t source_count,
                                  uint16_t *field,
                                  size_t entry_count);

// `grelha_maze_way`, for such a field.
grelha_result grelha_search_way(const struct grelha_search *search,
                                const uint16_t *field,
                                size_t entry_count,
                                struct grelha_cell cell,
                                grelha_heading *way);

// Gives the number of moves on a shortest route.
grelha_result grelha_search_distance(const struct grelha_search *search,
                                     struct grelha_cell from,
                                     struct grelha_cell to,
                                     size_t *length);

// Lists the moves of a shortest route. One a cell is always enough.
grelha_result grelha_search_route(const struct grelha_search *search,
                                  struct grelha_cell from,
                                  struct grelha_cell to,
                                  grelha_heading *moves,
                                  size_t capacity,
                                  size_t *length);

// Gives the nearest of the cells that are set in `goals`, and lists the moves to it.
grelha_result grelha_search_nearest(const struct grelha_search *search,
                                    struct grelha_cell from,
                                    const struct grelha_grid *goals,
                                    struct grelha_cell *goal,
                                    grelha_heading *moves,
                                    size_t capacity,
                                    size_t *length);

// Sets in `reached` exactly the cells that can be reached from `from`.
grelha_result grelha_search_reachable(const struct grelha_search *search,
                                      struct grelha_cell from,
                                      struct grelha_grid *reached);

// Lists the cells nearest to the straight line from `from` to `to`, both included. A short list
// gets the first of them.
grelha_result grelha_sight_line(struct grelha_cell from,
                                struct grelha_cell to,
                                struct grelha_cell *cells,
                                size_t capacity,
                                size_t *count);

// Gives the first clear cell on the line from `from` to the place `down` and `right` of it, or
// `GRELHA_NONE`.
grelha_result grelha_sight_cast(const struct grelha_grid *floor,
                                struct grelha_cell from,
                                int32_t down,
                                int32_t right,
                                struct grelha_cell *obstacle);

// Sets in `seen` the cells within `shape` of `eye` that it can see, obstacles included. It clears
// none. Of two floor cells, each sees the other or neither does.
grelha_result grelha_sight_view(const struct grelha_grid *floor,
                                struct grelha_cell eye,
                                grelha_shape shape,
                                uint32_t radius,
                                struct grelha_grid *seen);

// Sets up a turtle on the top left cell, facing east, with its pen up.
grelha_result grelha_turtle_init(struct grelha_turtle *turtle);

// Carries out `program` on `grid`. If one of its verbs is unknown, it carries out none.
grelha_result grelha_turtle_run(struct grelha_turtle *turtle,
                                struct grelha_grid *grid,
                                const struct grelha_instruction *program,
                                size_t instruction_count);

// Gives how the turtle stands.
grelha_result grelha_turtle_pose(const struct grelha_turtle *turtle, struct grelha_pose *pose);

// Gives how much of `grid` is marked.
grelha_result grelha_turtle_statistics(const struct grelha_grid *grid,
                                       struct grelha_statistics *statistics);

// Sets up searches between the set cells of `grid`, which each cost 1, with
// `GRELHA_WEIGHTED_WORDS` of scratch.
grelha_result grelha_weighted_on_grid(struct grelha_weighted *search,
                                      const struct grelha_grid *grid,
                                      grelha_moves moves,
                                      grelha_corners corners,
                                      grelha_word *scratch,
                                      size_t word_count);

// The same on a byte a cell, row after row: the cost of entering it, or 0 if it is blocked.
grelha_result grelha_weighted_on_costs(struct grelha_weighted *search,
                                       uint32_t rows,
                                       uint32_t cols,
                                       const uint8_t *costs,
                                       size_t cost_count,
                                       grelha_moves moves,
                                       grelha_corners corners,
                                       grelha_word *scratch,
                                       size_t word_count);

// Gives a cheapest route to any of `goals`, and lists its moves. One a cell is always enough. If
// the frontier outgrows the scratch, the result is `GRELHA_NO_ROOM`.
grelha_result grelha_weighted_route(const struct grelha_weighted *search,
                                    struct grelha_cell from,
                                    const struct grelha_cell *goals,
                                    size_t goal_count,
                                    struct grelha_route *route,
                                    grelha_direction *moves,
                                    size_t capacity,
                                    size_t *length);

// Writes the cost from each cell, row after row, to the cheapest of `sources`, or
// `UINT16_MAX`. A cost above 65,534 gives `GRELHA_OVERFLOW`. Octile costs are not whole, so
// they give `GRELHA_BAD_VALUE`.
grelha_result grelha_weighted_field(const struct grelha_weighted *search,
                                    const struct grelha_cell *sources,
                                    size_t source_count,
                                    uint16_t *field,
                                    size_t entry_count);

// Gives the first direction from `cell`, clockwise from north, on a cheapest route down `field`.
// At a source it is `GRELHA_NONE`, and where none can be reached, `GRELHA_NO_ROUTE`.
grelha_result grelha_weighted_way(const struct grelha_weighted *search,
                                  const uint16_t *field,
                                  size_t entry_count,
                                  struct grelha_cell cell,
                                  grelha_direction *way);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* GRELHA_ENGINE_H */
