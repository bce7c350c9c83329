#include "kernel_if/base/report.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "kernel_if/base/utf8.h"

static bool is_control(uint32_t code) {
    return code < 0x20 || (code >= 0x7f && code < 0xa0);
}

void kif_format_message(char message[KIF_MESSAGE_BYTES], const char *format, va_list arguments) {
    char raw[KIF_MESSAGE_BYTES];
    vsnprintf(raw, sizeof raw, format, arguments);

    const size_t longest_piece = sizeof "\\xNN";
    size_t length = 0;
    for (const char *next = raw; *next && length + longest_piece <= KIF_MESSAGE_BYTES;) {
        const char *start = next;
        uint32_t code = kif_utf8_next(&next);
        if (code == KIF_UTF8_INVALID || is_control(code)) {
            length += (size_t)snprintf(message + length, longest_piece, "\\x%02x", *start & 0xff);
            next = start + 1;
        } else {
            memcpy(message + length, start, (size_t)(next - start));
            length += (size_t)(next - start);
        }
    }
    message[length] = '\0';
}

bool kif_fail(kif_error *error, const char *format, ...) {
    if (!error)
        return false;
    va_list arguments;
    va_start(arguments, format);
    kif_format_message(error->message, format, arguments);
    va_end(arguments);
    return false;
}

/* Not through stdio: a hung game may hold its lock, and the console thread must go on. */
void kif_say_list(const kif_log *log, const char *format, va_list arguments) {
    char message[KIF_MESSAGE_BYTES];
    kif_format_message(message, format, arguments);
    dprintf(STDERR_FILENO, "%s: %s\n", log && log->program ? log->program : "scanout", message);
}

void kif_say(const kif_log *log, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    kif_say_list(log, format, arguments);
    va_end(arguments);
}

void kif_trace(const kif_log *log, const char *format, ...) {
    if (!log || !log->verbose)
        return;
    va_list arguments;
    va_start(arguments, format);
    kif_say_list(log, format, arguments);
    va_end(arguments);
}
