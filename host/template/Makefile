# `make` builds the solver, and `make test` runs its unit test.

LIBRARY = lib{{name}}{{suffix}}
CFLAGS ?= -O2 -Wall -Wextra

$(LIBRARY): solver.c $(wildcard *.h)
	$(CC) $(CFLAGS) -shared -fPIC -fvisibility=hidden solver.c -o $@ $(LDLIBS)

unit-test: test.c solver.c $(wildcard *.h)
	$(CC) $(CFLAGS) test.c -o $@ $(LDLIBS)

test: unit-test
	./unit-test

clean:
	rm -f $(LIBRARY) unit-test

.PHONY: test clean
