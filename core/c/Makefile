# make              the library for this machine, in $(BUILD)/release
# make RUST_TARGET=thumbv7em-none-eabihf
#                   the library for a chip, in $(BUILD)/thumbv7em-none-eabihf/release
# make test         the C tests, on this machine
# make firmware     the same tests and a demo on an emulated Cortex-M0, and the budget for flash
# make header       include/grelha_engine.h, from src/
# make lint         fails if that header is out of date, or the Rust is untidy

BUILD ?= target
CARGO ?= cargo
CROSS ?= arm-none-eabi-
CFLAGS ?= -O1

HEADER = include/grelha_engine.h
STRICT = -Wall -Wextra -Wpedantic -Werror -Iinclude
TESTS = $(filter-out test/desktop.c,$(wildcard test/*.c))
OUT = $(BUILD)/c

.PHONY: library test firmware header lint
.DELETE_ON_ERROR:

library:
	$(CARGO) build --locked --release --target-dir $(BUILD) $(addprefix --target=,$(RUST_TARGET))

test: | $(OUT)
	$(MAKE) library RUST_TARGET=
	$(CC) -std=c99 $(STRICT) $(CFLAGS) $(TESTS) test/desktop.c $(BUILD)/release/libgrelha_engine.a -o $(OUT)/test
	$(OUT)/test

# $(call link,NAME,SOURCES)
link = $(CROSS)gcc -mcpu=cortex-m0 -mthumb -Os -std=c99 $(STRICT) -ffreestanding -nostdlib \
	-ffunction-sections -Wl,--gc-sections,-z,noexecstack -T firmware/microbit.ld firmware/start.c $(2) \
	$(BUILD)/thumbv6m-none-eabi/release/libgrelha_engine.a -lgcc -o $(OUT)/$(1).elf
boot = timeout 120 qemu-system-arm -M microbit -display none -monitor none -serial none -semihosting -kernel

firmware: | $(OUT)
	$(MAKE) library RUST_TARGET=thumbv6m-none-eabi
	$(call link,bare,firmware/bare.c)
	$(call link,field,firmware/field.c)
	$(call link,test,$(TESTS))
	$(boot) $(OUT)/field.elf
	$(boot) $(OUT)/test.elf
	CROSS=$(CROSS) sh firmware/inspect $(HEADER) $(OUT)

generate = $(CARGO) run --locked --quiet --package header --target-dir $(BUILD) >$(OUT)/header.h

header: | $(OUT)
	$(generate)
	cp $(OUT)/header.h $(HEADER)

lint: | $(OUT)
	$(CARGO) fmt --check --package grelha-engine --package header
	$(CARGO) clippy --locked --target-dir $(BUILD) -- -D warnings
	$(generate)
	diff -u $(HEADER) $(OUT)/header.h
	$(CXX) -fsyntax-only $(STRICT) -x c++ -include $(HEADER) -include ../../plugins/sdk/include/grelha.h /dev/null

$(OUT):
	mkdir -p $@
