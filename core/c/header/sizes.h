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
