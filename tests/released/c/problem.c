/* A whole problem on the released header: `letters` counts the bytes of a file that are not `\n`,
 * and refuses a `!`. It uses every channel and every function of the host's table.
 *
 * With -DLATER its table has grown, as that of a later release may. */

#include <stdio.h>
#include <string.h>

#include "grelha.h"

static grelha_status send(const grelha_host *host, grelha_channel channel, const void *bytes,
                          size_t len) {
    grelha_bytes message = {(const uint8_t *)bytes, len};
    return host->write(host->context, channel, message) ? GRELHA_STATUS_FAILED : GRELHA_STATUS_DONE;
}

#define REPLY(text) send(host, GRELHA_CHANNEL_REPLY, text, sizeof text - 1)

/* The request is the version, and then the count or, with --twice, its double. */
static grelha_status parse(grelha_bytes order, grelha_bytes input, const grelha_host *host) {
    static const char twice[] = "\1\5twice";
    uint8_t request[2] = {1, 0};
    if (input.len > 63) return GRELHA_STATUS_BAD_INPUT;
    for (size_t at = 0; at < input.len; at++) {
        if (input.data[at] == '!') {
            uint8_t span[] = {1, 0, (uint8_t)at, (uint8_t)(at + 1)};
            send(host, GRELHA_CHANNEL_ERROR, "no shouting", 11);
            send(host, GRELHA_CHANNEL_SPAN, span, sizeof span);
            return GRELHA_STATUS_BAD_INPUT;
        }
        request[1] += input.data[at] != '\n';
    }
    if (order.len == 2 + sizeof twice && !memcmp(order.data + 2, twice, sizeof twice)) request[1] *= 2;
    if (!request[1]) send(host, GRELHA_CHANNEL_WARNING, "nothing to count", 16);
    return send(host, GRELHA_CHANNEL_REPLY, request, sizeof request);
}

static int is_message(grelha_bytes bytes) {
    return bytes.len == 2 && bytes.data[0] == 1 && bytes.data[1] < 128;
}

static grelha_status judge(grelha_bytes given, const void *right, size_t len, const grelha_host *host) {
    int is_right = given.len == len && !memcmp(given.data, right, len);
    return is_right ? REPLY("\1\0") : REPLY("\1\1" "\12miscounted");
}

static grelha_status call(grelha_operation operation, const grelha_bytes *parts, size_t count,
                          const grelha_host *host) {
    char text[32];
    if (host->size < sizeof *host || host->threads < 1) return GRELHA_STATUS_FAILED;
    switch (operation) {
    case GRELHA_OPERATION_DESCRIBE:
        return REPLY("\1" "\7letters" "\3" "1.0" "\7letters" "\1"
                     "\1" "\5Count" "\1" "\5twice" "\0" "\6Double" "\0" "\0" "\0" "\0");
    case GRELHA_OPERATION_PARSE:
        return count == 2 ? parse(parts[0], parts[1], host) : GRELHA_STATUS_FAILED;
    case GRELHA_OPERATION_SOLVE: {
        grelha_bytes no_note = {NULL, 0};
        if (count != 1 || !is_message(parts[0])) return GRELHA_STATUS_FAILED;
        host->progress(host->context, 1, 1, no_note);
        if (host->should_stop(host->context)) return GRELHA_STATUS_FAILED;
        return send(host, GRELHA_CHANNEL_REPLY, parts[0].data, parts[0].len);
    }
    case GRELHA_OPERATION_WRITE_TEXT:
        if (count != 2 || !is_message(parts[1])) return GRELHA_STATUS_FAILED;
        return send(host, GRELHA_CHANNEL_REPLY, text, (size_t)sprintf(text, "%d\n", parts[1].data[1]));
    case GRELHA_OPERATION_JUDGE:
        if (count != 3 || !is_message(parts[1])) return GRELHA_STATUS_FAILED;
        return judge(parts[2], parts[1].data, parts[1].len, host);
    case GRELHA_OPERATION_JUDGE_TEXT:
        if (count != 3 || !is_message(parts[1])) return GRELHA_STATUS_FAILED;
        return judge(parts[2], text, (size_t)sprintf(text, "%d\n", parts[1].data[1]), host);
    case GRELHA_OPERATION_DRAW_SCENE:
        /* One panel of 1 by 2 cells, of which the first is solid. */
        return REPLY("\1" "\7Letters" "\0" "\1" "\1\2" "\0" "\0" "\1" "\3ink" "\0" "\0" "\1\2\1\1" "\0");
    case GRELHA_OPERATION_GENERATE:
    case GRELHA_OPERATION_SAMPLE:
        return REPLY("abc\n");
    default:
        return GRELHA_STATUS_UNSUPPORTED;
    }
}

const grelha_table *grelha_entry(void) {
#ifdef LATER
    static const struct {
        grelha_table first;
        uint64_t more[4];
    } table = {{GRELHA_ABI_VERSION, sizeof table, call}, {0}};
    return &table.first;
#else
    static const grelha_table table = {GRELHA_ABI_VERSION, sizeof table, call};
    return &table;
#endif
}
