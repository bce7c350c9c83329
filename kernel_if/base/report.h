/* How every layer speaks: an error goes to the caller, and a line to the log. */
#ifndef KIF_BASE_REPORT_H
#define KIF_BASE_REPORT_H

#include <stdarg.h>

#include <scanout/error.h>

enum { KIF_MESSAGE_BYTES = sizeof(sc_error) - 1 };

/* Formats one line. Control characters and broken UTF-8 become \xNN, so that a file name or a
 * device name cannot drive the terminal. */
void kif_format_message(char message[KIF_MESSAGE_BYTES], const char *format, va_list arguments);

/* ---- Errors. A message names the cause and the fix, in lower case and with no full stop. ---- */

#define fail_invalid(error, ...) sc_fail_as(error, SC_ERROR_INVALID, __VA_ARGS__)
#define fail_missing(error, ...) sc_fail_as(error, SC_ERROR_MISSING, __VA_ARGS__)
#define fail_damaged(error, ...) sc_fail_as(error, SC_ERROR_DAMAGED, __VA_ARGS__)
#define fail_unsupported(error, ...) sc_fail_as(error, SC_ERROR_UNSUPPORTED, __VA_ARGS__)
#define fail_forbidden(error, ...) sc_fail_as(error, SC_ERROR_NO_PERMISSION, __VA_ARGS__)

/* These take their kind from an errno, and from another error. */
#define fail_errno(error, number, ...) sc_fail_as(error, kif_kind_of_errno(number), __VA_ARGS__)
#define fail_like(error, cause, ...) sc_fail_as(error, sc_get_error_kind(cause), __VA_ARGS__)
sc_error_kind kif_kind_of_errno(int number);

bool fail_because(sc_error *error, const sc_error *cause);
bool fail_no_memory(sc_error *error);

/* For a failure that nobody needs to hear of. NULL would have it logged. */
#define IGNORE_ERROR (&(sc_error){""})

/* ---- The log ---- */

/* Never changed once threads run, so any but the mixer may log. NULL means "scanout", terse. */
typedef struct kif_log {
    const char *program;
    bool verbose;
    void (*write)(void *context, const sc_log_line *line); /* NULL means standard error */
    void *context;
} kif_log;

/* A warning; a detail, which only --verbose shows; an error; and a line of any level. */
void kif_say(const kif_log *log, const char *format, ...) SC_PRINTF(2);
void kif_trace(const kif_log *log, const char *format, ...) SC_PRINTF(2);
void kif_log_error(const kif_log *log, sc_error_kind kind, const char *format, ...) SC_PRINTF(3);
void kif_log_list(const kif_log *log, sc_log_level level, const char *format, va_list arguments);

/* Writes "program: text" to standard error, whatever the log's `write`. */
void kif_log_to_stderr(const kif_log *log, const sc_log_line *line);

/* Where this thread's errors go when their caller passed NULL. It starts as NULL. */
extern _Thread_local const kif_log *kif_thread_log;

#endif
