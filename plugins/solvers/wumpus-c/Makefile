# `make` builds libwumpus-c.so beside the release executable, and `make test` runs the unit test.

OUT = ../../../target/release
# It is the solver that `grelha new` starts from.
SOURCE = ../../wumpus/template
HEADERS = ../../sdk/include
CFLAGS ?= -O2 -Wall -Wextra

COMPILE = mkdir -p "$(OUT)" && $(CC) -std=c99 $(CFLAGS) -I$(HEADERS) -DSOLVER_NAME='"wumpus-c"'

library:
	$(COMPILE) -shared -fPIC -fvisibility=hidden $(SOURCE)/solver.c -o "$(OUT)/libwumpus-c.so"

test:
	$(COMPILE) $(SOURCE)/test.c -o "$(OUT)/wumpus-c-test"
	"$(OUT)/wumpus-c-test"

.PHONY: library test
