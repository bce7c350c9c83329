/* How the lower layer speaks: an error goes to the caller, a log line to standard error. */
#ifndef KIF_BASE_REPORT_H
#define KIF_BASE_REPORT_H

#include <stdarg.h>
#include <stdbool.h>

#define KIF_PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

enum { KIF_MESSAGE_BYTES = 512 };

/* Names the cause and the fix, in lower case and with no final full stop. */
typedef struct kif_error {
    char message[KIF_MESSAGE_BYTES];
} kif_error;

/* Never changed once made, so any thread but the mixer may log. NULL means "scanout", terse. */
typedef struct kif_log {
    const char *program;
    bool verbose;
} kif_log;

/* Fills `error` (which may be NULL) and returns false, for `return kif_fail(...)`. */
bool kif_fail(kif_error *error, const char *format, ...) KIF_PRINTF(2);

/* Formats one line. Control characters and broken UTF-8 become \xNN, so that a file name or a
 * device name cannot drive the terminal. */
void kif_format_message(char message[KIF_MESSAGE_BYTES], const char *format, va_list arguments);

/* Each writes "program: line". kif_trace writes only under --verbose. */
void kif_say(const kif_log *log, const char *format, ...) KIF_PRINTF(2);
void kif_say_list(const kif_log *log, const char *format, va_list arguments);
void kif_trace(const kif_log *log, const char *format, ...) KIF_PRINTF(2);

#endif
