// Starts a Cortex-M with no C library. Text and the exit status leave by semihosting.

#include <stdint.h>

enum { WRITE_TEXT = 0x04, EXIT = 0x18, FINISHED = 0x20026, FAILED = 0x20023 };

extern uint32_t data_image[], data_start[], data_end[], bss_end[];
int main(void);

static void ask_debugger(uintptr_t operation, uintptr_t argument) {
    register uintptr_t r0 __asm__("r0") = operation, r1 __asm__("r1") = argument;
    __asm__ volatile("bkpt 0xab" : "+r"(r0) : "r"(r1) : "memory");
}

void say(const char *text) {
    ask_debugger(WRITE_TEXT, (uintptr_t)text);
}

void reset(void) {
    // Volatile, or the loop becomes calls that the program may have no other use for.
    volatile uint32_t *word = data_start;
    for (const uint32_t *image = data_image; word < bss_end; word++) {
        *word = word < data_end ? *image++ : 0;
    }
    ask_debugger(EXIT, main() == 0 ? FINISHED : FAILED);
}

static void fault(void) {
    say("the processor faulted\n");
    ask_debugger(EXIT, FAILED);
}

__attribute__((section(".vectors"), used)) static void (*const vectors[])(void) = {reset, fault, fault};
