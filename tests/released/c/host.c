/* A whole host on the released header:
 *
 *     host LIBRARY ENTRY OPERATION PART...
 *
 * Each part is in hexadecimal. The reply goes to stdout in hexadecimal and an error to stderr, and
 * the exit status is the call's. The host's table ends at a page that cannot be read, so a plugin
 * that reads past its size crashes. With -DGROWTH=N it is N bytes longer, or shorter. */

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "grelha.h"

#ifndef GROWTH
#define GROWTH 0
#endif

enum { MOST_PARTS = 8, NOT_CALLED = 100 };

static uint32_t take(void *context, grelha_channel channel, grelha_bytes bytes) {
    for (size_t at = 0; at < bytes.len; at++) {
        if (channel == GRELHA_CHANNEL_REPLY) fprintf(context, "%02x", bytes.data[at]);
        if (channel == GRELHA_CHANNEL_ERROR) fputc(bytes.data[at], stderr);
    }
    return 0;
}

static void progress(void *context, uint64_t done, uint64_t total, grelha_bytes note) {
    (void)context, (void)done, (void)total, (void)note;
}

static uint32_t should_stop(void *context) {
    (void)context;
    return 0;
}

static grelha_bytes unhex(char *text) {
    grelha_bytes part = {(const uint8_t *)text, strlen(text) / 2};
    for (size_t at = 0; at < part.len; at++) {
        char digits[] = {text[2 * at], text[2 * at + 1], 0};
        text[at] = (char)strtol(digits, NULL, 16);
    }
    return part;
}

static const grelha_host *fenced_table(void) {
    grelha_host host = {sizeof host + GROWTH, 1, stdout, take, progress, should_stop};
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    char *pages = mmap(NULL, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED || mprotect(pages + page, page, PROT_NONE)) exit(NOT_CALLED);
    return memcpy(pages + page - host.size, &host, GROWTH < 0 ? host.size : sizeof host);
}

int main(int count, char **arguments) {
    grelha_bytes parts[MOST_PARTS];
    if (count < 4 || count > 4 + MOST_PARTS) return NOT_CALLED;
    void *library = dlopen(arguments[1], RTLD_NOW);
    const grelha_table *(*entry)(void) = library ? dlsym(library, arguments[2]) : NULL;
    const grelha_table *table = entry ? entry() : NULL;
    if (!table || table->abi_version != GRELHA_ABI_VERSION || table->size < sizeof *table) {
        return NOT_CALLED;
    }
    for (int part = 4; part < count; part++) parts[part - 4] = unhex(arguments[part]);
    grelha_operation operation = (grelha_operation)atoi(arguments[3]);
    return (int)table->call(operation, parts, (size_t)count - 4, fenced_table());
}
