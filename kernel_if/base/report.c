#include "kernel_if/base/report.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "kernel_if/base/stderr.h"
#include "kernel_if/base/utf8.h"

static bool is_control(uint32_t code) {
    return code < 0x20 || (code >= 0x7f && code < 0xa0);
}

void kif_format_message(char message[KIF_MESSAGE_BYTES], const char *format, va_list arguments) {
    char raw[KIF_MESSAGE_BYTES];
    vsnprintf(raw, sizeof raw, format ? format : "(null)", arguments);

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

/* ---- Errors ---- */

_Thread_local const kif_log *kif_thread_log;

/* The struct was released with no room to grow, so the kind lies after the longest message. */
sc_error_kind sc_get_error_kind(const sc_error *error) {
    unsigned kind = error ? (unsigned char)error->message[KIF_MESSAGE_BYTES] : SC_ERROR_OTHER;
    return kind <= SC_ERROR_NO_PERMISSION ? kind : SC_ERROR_OTHER;
}

static bool fail(sc_error *error, sc_error_kind kind, const char *format, va_list arguments) {
    sc_error unclaimed, *filled = error ? error : &unclaimed;
    kif_format_message(filled->message, format, arguments);
    filled->message[KIF_MESSAGE_BYTES] = (char)kind;
    if (!error)
        kif_log_error(kif_thread_log, kind, "%s", filled->message);
    return false;
}

bool sc_fail_as(sc_error *error, sc_error_kind kind, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fail(error, kind, format, arguments);
    va_end(arguments);
    return false;
}

bool sc_fail(sc_error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fail(error, SC_ERROR_OTHER, format, arguments);
    va_end(arguments);
    return false;
}

bool sc_fail_plain(sc_error *error, sc_error_kind kind, const char *text) {
    return sc_fail_as(error, kind, "%s", text ? text : "");
}

bool fail_because(sc_error *error, const sc_error *cause) {
    return sc_fail_plain(error, sc_get_error_kind(cause), cause->message);
}

bool fail_no_memory(sc_error *error) {
    return sc_fail_plain(error, SC_ERROR_NO_MEMORY,
                         "out of memory; close other programs, or raise `ulimit -v`");
}

sc_error_kind kif_kind_of_errno(int number) {
    switch (number) {
    case ENOENT:
    case ENOTDIR:
    case ENODEV:
    case ENXIO:
        return SC_ERROR_MISSING;
    case EACCES:
    case EPERM:
    case EROFS:
        return SC_ERROR_NO_PERMISSION;
    case ENOMEM:
        return SC_ERROR_NO_MEMORY;
    case EISDIR:
    case ENAMETOOLONG:
        return SC_ERROR_INVALID;
    default:
        return SC_ERROR_OTHER;
    }
}

/* ---- The log ---- */

static SC_PRINTF(2) void format_message(char message[KIF_MESSAGE_BYTES], const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    kif_format_message(message, format, arguments);
    va_end(arguments);
}

/* Not through stdio: a hung game may hold its lock, and the console thread must go on. */
void kif_log_to_stderr(const kif_log *log, const sc_log_line *line) {
    char name[KIF_MESSAGE_BYTES]; /* made harmless to the terminal, as the text is */
    format_message(name, "%s", log && log->program ? log->program : "scanout");
    kif_stderr_write(name, line->text);
}

static void write_line(const kif_log *log, sc_log_line line, const char *format,
                       va_list arguments) {
    char text[KIF_MESSAGE_BYTES];
    kif_format_message(text, format, arguments);
    line.text = text;
    if (log && log->write)
        log->write(log->context, &line);
    else
        kif_log_to_stderr(log, &line);
}

void kif_log_list(const kif_log *log, sc_log_level level, const char *format, va_list arguments) {
    if (level != SC_LOG_DETAIL || (log && log->verbose))
        write_line(log, (sc_log_line){.level = level}, format, arguments);
}

void kif_log_error(const kif_log *log, sc_error_kind kind, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    write_line(log, (sc_log_line){.level = SC_LOG_ERROR, .kind = kind}, format, arguments);
    va_end(arguments);
}

void kif_say(const kif_log *log, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    kif_log_list(log, SC_LOG_WARNING, format, arguments);
    va_end(arguments);
}

void kif_trace(const kif_log *log, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    kif_log_list(log, SC_LOG_DETAIL, format, arguments);
    va_end(arguments);
}
