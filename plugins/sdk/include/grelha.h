/* The interface between grelha and a plugin, for C99 or C++.
 *
 * A plugin is a shared library that exports grelha_entry. Only integers, byte slices and function
 * pointers cross, and neither side frees or keeps the other's memory. Both tables give their own
 * size, so either may gain fields at its end. The manual's page on plugins has every message. */

#ifndef GRELHA_H
#define GRELHA_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The version of this interface. */
#define GRELHA_ABI_VERSION 1

/* The version of the messages that all problems share, such as a plugin's description. */
#define GRELHA_CONTRACT_VERSION 1

/* What a call asks for. A solver does the first two. A later host may know more. */
typedef uint32_t grelha_operation;
enum {
    GRELHA_OPERATION_DESCRIBE = 0,   /* Say what the plugin is. */
    GRELHA_OPERATION_SOLVE = 1,      /* Turn a request, the only part, into an answer. */
    GRELHA_OPERATION_PARSE = 2,      /* Turn a user's input into a request. */
    GRELHA_OPERATION_WRITE_TEXT = 3, /* Write an answer as text. */
    GRELHA_OPERATION_WRITE_JSON = 4, /* Write an answer as JSON. */
    GRELHA_OPERATION_DRAW_TEXT = 5,  /* Draw a request and its answer in plain text. */
    GRELHA_OPERATION_DRAW_SCENE = 6, /* Draw them as a scene. */
    GRELHA_OPERATION_GENERATE = 7,   /* Write a random input to order. */
    GRELHA_OPERATION_SAMPLE = 8,     /* Write a small random input to test a solver on. */
    GRELHA_OPERATION_JUDGE = 9,      /* Judge another solver's answer. */
    GRELHA_OPERATION_JUDGE_TEXT = 10, /* Judge an answer that was printed as text. */
    GRELHA_OPERATION_RECOGNISE = 11, /* Say whether a file looks like this problem's. */
    GRELHA_OPERATION_CONVERSE = 12,  /* Give the next step of a dialogue. */
    GRELHA_OPERATION_TEMPLATE = 13,  /* Give the files of a solver to start from. */
    GRELHA_OPERATION_TRIAL = 14,     /* Give an input at an edge, or with an option. */
    GRELHA_OPERATION_MARK = 15,      /* Say what share of the mark a wrong answer earns. */
    GRELHA_OPERATION_QUALITY = 16,   /* Say how good a right answer is. */
    GRELHA_OPERATION_OPTION_OF = 17, /* Say which option an input stands for. */
    GRELHA_OPERATION_HEAT_VALUES = 18 /* Give the exact values of the heat in a small scene. */
};

/* How a call ended. */
typedef uint32_t grelha_status;
enum {
    GRELHA_STATUS_DONE = 0,          /* The reply is whole. */
    GRELHA_STATUS_UNSUPPORTED = 1,   /* The plugin does not do that operation. */
    GRELHA_STATUS_FAILED = 2,        /* It could not do it, or was sent a damaged message. */
    GRELHA_STATUS_BAD_INPUT = 3,     /* The user's input or options are wrong, or past a limit. */
    GRELHA_STATUS_OUT_OF_MEMORY = 4, /* Memory could not be had. */
    GRELHA_STATUS_PANICKED = 5       /* It met a fault of its own, and caught it. */
};

/* Where a plugin's bytes go. A host ignores a channel that it does not know. */
typedef uint32_t grelha_channel;
enum {
    GRELHA_CHANNEL_REPLY = 0,   /* The reply. Writes are joined. */
    GRELHA_CHANNEL_WARNING = 1, /* One UTF-8 warning a write. */
    GRELHA_CHANNEL_ERROR = 2,   /* Why the call is about to fail, in UTF-8. Writes are joined. */
    GRELHA_CHANNEL_SPAN = 3,    /* Where the input is wrong: one span message. */
    GRELHA_CHANNEL_OVERHEAD = 4 /* See grelha_overhead. */
};

/* Bytes that are lent until the function that receives them returns. */
typedef struct grelha_bytes {
    const uint8_t *data; /* It may be null if there are none. */
    size_t len;
} grelha_bytes;

/* What the host offers. The host owns it, and lends it to any thread until the call returns. */
typedef struct grelha_host {
    /* The size of this table in bytes. */
    uint32_t size;
    /* The most threads that the call should keep busy: at least 1. */
    uint32_t threads;
    /* The host's own. Pass it to each function below. */
    void *context;
    /* Copies bytes to a channel. Returns 0, or 1 if the host can take no more. */
    uint32_t (*write)(void *context, grelha_channel channel, grelha_bytes bytes);
    /* Reports that `done` steps of `total` are done, with a UTF-8 note that may be empty. */
    void (*progress)(void *context, uint64_t done, uint64_t total, grelha_bytes note);
    /* Returns 1 once the host wants the call to end soon, else 0. */
    uint32_t (*should_stop)(void *context);

    /* An older host lacks the fields below, or leaves them null: ask GRELHA_HOST_HAS first. */

    /* Gives the name of an input's file, without its folder, in UTF-8 that is lent until the call
     * returns. It is empty if the input is no file. Input 0 is the main one; then come the files
     * of options, and then those that were fetched. */
    grelha_bytes (*name)(void *context, uint32_t input);
    /* Reads the file at the UTF-8 `path`, which starts from the folder of the input `beside`.
     * On GRELHA_STATUS_DONE, `input` is the file's number and `bytes` its contents. Otherwise
     * `bytes` may say why not, in UTF-8. Either way they are lent until the call returns. */
    grelha_status (*fetch)(void *context, uint32_t beside, grelha_bytes path, uint32_t *input,
                           grelha_bytes *bytes);
} grelha_host;

/* Whether the table at `host` has the function `field`. */
#define GRELHA_HOST_HAS(host, field) \
    ((host)->size >= offsetof(grelha_host, field) + sizeof((host)->field) && (host)->field)

/* What the plugin offers. The plugin owns it, and keeps it unchanged until the process ends. */
typedef struct grelha_table {
    /* GRELHA_ABI_VERSION. A host reads nothing further unless it knows this one. */
    uint32_t abi_version;
    /* The size of this table in bytes. */
    uint32_t size;
    /* Does one operation on `count` parts, which the host lends until it returns. It must not
     * throw or jump out, and it answers GRELHA_STATUS_UNSUPPORTED to what it does not know. */
    grelha_status (*call)(grelha_operation operation, const grelha_bytes *parts, size_t count,
                          const grelha_host *host);
} grelha_table;

/* Says that this thread begins (1) or ends (0) work on the messages. A race does not count what it
 * allocates meanwhile as the solver's. Such spells may nest. A unit test may pass no host. */
static inline void grelha_overhead(const grelha_host *host, int begins) {
    uint8_t byte = begins != 0;
    grelha_bytes bytes = {&byte, 1};
    if (host) host->write(host->context, GRELHA_CHANNEL_OVERHEAD, bytes);
}

#ifdef _WIN32
#define GRELHA_EXPORT __declspec(dllexport)
#else
#define GRELHA_EXPORT __attribute__((visibility("default")))
#endif

/* The one function that a plugin defines. */
GRELHA_EXPORT const grelha_table *grelha_entry(void);

#ifdef __cplusplus
}
#endif

#endif
