/* The messages' encoding, which the header of each problem uses. A solver does not: every name here
 * may change. */

#ifndef GRELHA_WIRE_H
#define GRELHA_WIRE_H

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "grelha.h"

/* Reading. After the first fault every read gives zero, so the status is looked at once. */

typedef struct grelha_wire_reader {
    grelha_bytes rest;
    grelha_status status;
} grelha_wire_reader;

static inline bool grelha_wire_require(grelha_wire_reader *in, bool condition) {
    if (!condition && in->status == GRELHA_STATUS_DONE) in->status = GRELHA_STATUS_FAILED;
    return in->status == GRELHA_STATUS_DONE;
}

/* A varint: seven bits a byte, lowest first, with the top bit set on all but the last. */
static inline uint64_t grelha_wire_get(grelha_wire_reader *in, uint64_t max) {
    uint64_t value = 0;
    for (unsigned shift = 0; grelha_wire_require(in, in->rest.len > 0); shift += 7) {
        uint8_t byte = *in->rest.data++;
        in->rest.len--;
        bool fits = max > UINT32_MAX ? shift < 63 || byte <= 1 : shift < 28 || byte <= 15;
        if (!grelha_wire_require(in, fits)) break;
        value |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80) return grelha_wire_require(in, value <= max) ? value : 0;
    }
    return 0;
}

/* The next `len` bytes, or null. */
static inline const uint8_t *grelha_wire_take(grelha_wire_reader *in, uint64_t len) {
    if (!grelha_wire_require(in, len <= in->rest.len)) return NULL;
    in->rest.data += len;
    in->rest.len -= (size_t)len;
    return in->rest.data - len;
}

/* A flag, or whether an optional value follows: a byte, and not a varint. */
static inline bool grelha_wire_get_flag(grelha_wire_reader *in) {
    const uint8_t *byte = grelha_wire_take(in, 1);
    return byte && grelha_wire_require(in, *byte <= 1) && *byte;
}

/* A cell's index. */
static inline uint32_t grelha_wire_get_cell(grelha_wire_reader *in, uint32_t rows, uint32_t cols) {
    uint64_t row = grelha_wire_get(in, rows - 1);
    return (uint32_t)(row * cols + grelha_wire_get(in, cols - 1));
}

/* A size. If `rows` is not 0, it must be the size that is there. */
static inline bool grelha_wire_get_size(grelha_wire_reader *in, uint32_t *rows, uint32_t *cols) {
    uint64_t down = grelha_wire_get(in, UINT32_MAX), across = grelha_wire_get(in, UINT32_MAX);
    grelha_wire_require(in, *rows == 0 || (down == *rows && across == *cols));
    if (!grelha_wire_require(in, down * across > 0 && down * across <= 1u << 30)) return false;
    *rows = (uint32_t)down;
    *cols = (uint32_t)across;
    return true;
}

/* A new array of zeros, or null after a fault. */
static inline void *grelha_wire_array(grelha_wire_reader *in, size_t count, size_t size) {
    if (in->status != GRELHA_STATUS_DONE) return NULL;
    void *array = calloc(count ? count : 1, size);
    if (!array) in->status = GRELHA_STATUS_OUT_OF_MEMORY;
    return array;
}

/* Bytes after their count, which must be `len`. */
static inline const uint8_t *grelha_wire_get_bytes(grelha_wire_reader *in, uint64_t len) {
    grelha_wire_require(in, grelha_wire_get(in, UINT32_MAX) == len);
    return grelha_wire_take(in, len);
}

/* Rows of bits, each padded with zeros to a whole byte. */
static inline const uint8_t *grelha_wire_take_bits(grelha_wire_reader *in, uint32_t rows,
                                                   uint32_t cols) {
    size_t row_bytes = (cols + 7) / 8;
    const uint8_t *bits = grelha_wire_take(in, (uint64_t)rows * row_bytes);
    for (size_t row = 1; bits && row <= rows; row++) {
        grelha_wire_require(in, bits[row * row_bytes - 1] >> ((cols - 1) % 8 + 1) == 0);
    }
    return bits;
}

static inline bool grelha_wire_bit(const uint8_t *bits, uint32_t cols, size_t row, size_t col) {
    return bits[row * ((cols + 7) / 8) + col / 8] >> col % 8 & 1;
}

/* A bit plane where it lies. Its size is as for grelha_wire_get_size. */
static inline const uint8_t *grelha_wire_get_bits(grelha_wire_reader *in, uint32_t *rows,
                                                  uint32_t *cols) {
    grelha_wire_get_size(in, rows, cols);
    grelha_wire_require(in, grelha_wire_get(in, UINT32_MAX) == (uint64_t)*rows * ((*cols + 7) / 8));
    return grelha_wire_take_bits(in, *rows, *cols);
}

/* The same as a new array. */
static inline bool *grelha_wire_get_plane(grelha_wire_reader *in, uint32_t *rows, uint32_t *cols) {
    const uint8_t *bits = grelha_wire_get_bits(in, rows, cols);
    bool *cells = (bool *)grelha_wire_array(in, (size_t)*rows * *cols, sizeof *cells);
    for (size_t row = 0; cells && row < *rows; row++) {
        for (size_t col = 0; col < *cols; col++) {
            cells[row * *cols + col] = grelha_wire_bit(bits, *cols, row, col);
        }
    }
    return cells;
}

/* The count of a list. After its items, `after` bytes must be left. */
static inline uint32_t grelha_wire_get_list(grelha_wire_reader *in, size_t *after) {
    uint64_t count = grelha_wire_get(in, UINT32_MAX), len = grelha_wire_get(in, UINT32_MAX);
    *after = in->rest.len - (size_t)len;
    return grelha_wire_require(in, count <= len && len <= in->rest.len) ? (uint32_t)count : 0;
}

/* A list whose items are `each` cells, as a new array of indices. */
static inline uint32_t *grelha_wire_get_cells(grelha_wire_reader *in, uint32_t rows, uint32_t cols,
                                              size_t each, uint32_t *count) {
    size_t after;
    *count = grelha_wire_get_list(in, &after);
    uint32_t *cells = (uint32_t *)grelha_wire_array(in, *count, each * sizeof *cells);
    for (size_t i = 0; cells && i < each * *count; i++) {
        cells[i] = grelha_wire_get_cell(in, rows, cols);
    }
    grelha_wire_require(in, in->rest.len == after);
    return cells;
}

/* Writing, a block at a time. */

typedef struct grelha_wire_writer {
    const grelha_host *host;
    grelha_status status;
    size_t filled;
    uint8_t block[4096];
} grelha_wire_writer;

static inline grelha_status grelha_wire_flush(grelha_wire_writer *out) {
    grelha_bytes bytes = {out->block, out->filled};
    out->filled = 0;
    if (out->host->write(out->host->context, GRELHA_CHANNEL_REPLY, bytes)) {
        out->status = GRELHA_STATUS_FAILED;
    }
    return out->status;
}

static inline void grelha_wire_put_byte(grelha_wire_writer *out, uint8_t byte) {
    if (out->filled == sizeof out->block) grelha_wire_flush(out);
    out->block[out->filled++] = byte;
}

static inline void grelha_wire_put(grelha_wire_writer *out, uint64_t value) {
    for (; value >= 0x80; value >>= 7) grelha_wire_put_byte(out, (uint8_t)(value | 0x80));
    grelha_wire_put_byte(out, (uint8_t)value);
}

/* The bytes that grelha_wire_put writes. A list starts with the sum over its items. */
static inline uint64_t grelha_wire_len(uint64_t value) {
    uint64_t len = 1;
    for (; value >= 0x80; value >>= 7) len++;
    return len;
}

/* 0, -1, 1, -2 travel as 0, 1, 2, 3. */
static inline void grelha_wire_put_signed(grelha_wire_writer *out, int64_t value) {
    grelha_wire_put(out, value < 0 ? ~((uint64_t)value << 1) : (uint64_t)value << 1);
}

static inline void grelha_wire_put_string(grelha_wire_writer *out, const char *text) {
    grelha_wire_put(out, strlen(text));
    for (; *text; text++) grelha_wire_put_byte(out, (uint8_t)*text);
}

/* An optional list of moves. */
static inline void grelha_wire_put_route(grelha_wire_writer *out, bool found, const uint8_t *moves,
                                         uint32_t count) {
    grelha_wire_put(out, found);
    if (!found) return;
    grelha_wire_put(out, count); /* The moves, */
    grelha_wire_put(out, count); /* and their bytes. */
    for (uint32_t i = 0; i < count; i++) grelha_wire_put_byte(out, moves[i]);
}

/* Serving. */

static inline grelha_status grelha_wire_fail(const grelha_host *host, const char *why) {
    grelha_bytes bytes = {(const uint8_t *)why, strlen(why)};
    if (host) host->write(host->context, GRELHA_CHANNEL_ERROR, bytes);
    return GRELHA_STATUS_FAILED;
}

static inline grelha_status grelha_wire_refuse(const grelha_host *host) {
    return grelha_wire_fail(host, "the request is damaged, or of another wire version");
}

static inline grelha_status grelha_wire_describe(const char *name, const char *version,
                                                 const char *problem, uint32_t wire_version,
                                                 const grelha_host *host) {
    grelha_wire_writer writer = {host, GRELHA_STATUS_DONE, 0, {0}}, *out = &writer;
    grelha_wire_put(out, GRELHA_CONTRACT_VERSION);
    grelha_wire_put_string(out, name);
    grelha_wire_put_string(out, version);
    grelha_wire_put_string(out, problem);
    grelha_wire_put(out, wire_version);
    grelha_wire_put(out, 0); /* It only solves. */
    return grelha_wire_flush(out);
}

/* The entry point of a library that answers a request by `serve(solver, bytes, host)`. */
#define GRELHA_WIRE_SOLVER(name, version, problem, wire_version, serve, solver)                  \
    static grelha_status grelha_wire_call(grelha_operation operation, const grelha_bytes *parts, \
                                          size_t count, const grelha_host *host) {               \
        if (!host || !GRELHA_HOST_HAS(host, should_stop)) return GRELHA_STATUS_FAILED;           \
        if (operation == GRELHA_OPERATION_DESCRIBE) {                                            \
            return grelha_wire_describe(name, version, problem, wire_version, host);             \
        }                                                                                        \
        if (operation != GRELHA_OPERATION_SOLVE) return GRELHA_STATUS_UNSUPPORTED;               \
        if (count == 0) return grelha_wire_fail(host, "the call lacks its request");             \
        return serve(solver, parts[0], host);                                                    \
    }                                                                                            \
    const grelha_table *grelha_entry(void) {                                                     \
        static const grelha_table table = {GRELHA_ABI_VERSION, sizeof table, grelha_wire_call};  \
        return &table;                                                                           \
    }

#endif
