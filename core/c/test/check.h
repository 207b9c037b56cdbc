// What the tests share. They use no C library, so that they also run on a board.

#include "grelha_engine.h"

#define TEXT_(line) #line
#define PLACE_(line) __FILE__ ":" TEXT_(line) ": "
#define CHECK(claim) check(claim, PLACE_(__LINE__) #claim "\n")
#define GIVES(result, call) check((call) == (result), PLACE_(__LINE__) "expected " #result "\n")
#define OK(call) GIVES(GRELHA_OK, call)

#define AT(row, col) ((grelha_cell){row, col})
// An array, and its length.
#define ALL(array) array, GRELHA_COUNT(array)
// A grid with words of its own, from rows in which `*` is a set cell, with a space after each.
#define PICTURE(name, picture) \
    grelha_word name##_words[8]; \
    grelha_grid name = drawn(picture, ALL(name##_words))

void say(const char *text);
void check(bool holds, const char *complaint);
uint32_t random_below(uint32_t limit);
bool same(grelha_cell one, grelha_cell other);
grelha_grid drawn(const char *picture, grelha_word *words, size_t word_count);
bool shows(const grelha_grid *grid, const char *picture);

void test_grids(void);
void test_searches(void);
void test_mouse(void);
void test_refusals(void);
