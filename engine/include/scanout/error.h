/* Errors, and the lines of the log. */
#ifndef SCANOUT_ERROR_H
#define SCANOUT_ERROR_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
#define SC_API extern "C" __attribute__((visibility("default")))
#else
#define SC_API __attribute__((visibility("default")))
#endif

/* The library has a symbol for each inline function too, for other languages. */
#ifndef SC_INLINE
#define SC_INLINE static inline
#endif

#define SC_PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

/* Room for later fields, so that a struct can grow under compiled programs. Leave it zero. */
#define SC_RESERVED(words) uint32_t reserved[words]

/* Why a call failed, and how to fix it. A call that can fail takes one of these last and returns
 * false, NULL or a handle with id 0. Pass NULL to have the message logged instead. */
typedef struct sc_error {
    char message[512]; /* its last byte holds the kind, so copy the whole struct */
} sc_error;

/* Later releases may add kinds; treat one that you do not know as SC_ERROR_OTHER. */
typedef enum sc_error_kind {
    SC_ERROR_OTHER,        /* such as a full disk, a busy device or a peer that has left */
    SC_ERROR_INVALID,      /* the program or its user asked for something that makes no sense */
    SC_ERROR_MISSING,      /* there is no such file, device or host */
    SC_ERROR_DAMAGED,      /* a file is cut short, or breaks its format */
    SC_ERROR_UNSUPPORTED,  /* a format, version or size that this engine or machine cannot take */
    SC_ERROR_NO_MEMORY,    /* or no address space */
    SC_ERROR_NO_PERMISSION /* or the disk is read-only */
} sc_error_kind;

/* The kind of an error that a failed call has filled. */
SC_API sc_error_kind sc_get_error_kind(const sc_error *error);

/* Each fills an error as the library would, and returns false. sc_fail gives SC_ERROR_OTHER. Any
 * thread may call them. */
SC_API bool sc_fail(sc_error *error, const char *format, ...) SC_PRINTF(2);
SC_API bool sc_fail_as(sc_error *error, sc_error_kind kind, const char *format, ...) SC_PRINTF(3);
SC_API bool sc_fail_plain(sc_error *error, sc_error_kind kind, const char *text);

typedef enum sc_log_level {
    SC_LOG_DETAIL,  /* only under --verbose */
    SC_LOG_INFO,    /* from sc_log */
    SC_LOG_WARNING, /* the engine's news, after which the game goes on */
    SC_LOG_ERROR    /* why the game ends, or why a call that was given no sc_error failed */
} sc_log_level;

/* What sc_game's `log` is given. */
typedef struct sc_log_line {
    const char *text; /* valid UTF-8 with no control character; it lasts for the call */
    sc_log_level level;
    sc_error_kind kind; /* for SC_LOG_ERROR */
    SC_RESERVED(8);
} sc_log_line;

#endif
