/* The one reader of text files. A byte-order mark, UTF-16, CRLF, CR, blank lines and the process's
 * locale make no difference to what it gives. */
#ifndef ENGINE_BASE_LINES_H
#define ENGINE_BASE_LINES_H

#include <scanout/base.h>

#include "engine/base/values.h"
#include "kernel_if/base/report.h"

typedef struct line_reader {
    const char *name; /* for messages; not copied */
    char *text;       /* the whole of it, as UTF-8 */
    char *rest;
    int number; /* of the line last given, from 1 */
    int complaints;
} line_reader;

/* Text of more than `limit` bytes is refused. After a failure there is nothing to close. */
bool lines_open_file(line_reader *reader, const char *path, size_t limit, sc_error *error);
bool lines_open_memory(line_reader *reader, const char *name, const void *bytes, size_t size,
                       size_t limit, sc_error *error);
void lines_close(line_reader *reader);

/* The next line that is neither blank nor a comment (one that starts with '#'), trimmed; or NULL.
 * The caller may cut it up, and it lasts until lines_close. A zero byte in it has become DEL. */
char *lines_next(line_reader *reader);

/* These put "name:number: " before the message, and return false. Complaints go to the log, and
 * stop after the first twenty. */
bool lines_fail_as(const line_reader *reader, sc_error *error, sc_error_kind kind,
                   const char *format, ...) SC_PRINTF(4);
#define lines_fail(reader, error, ...) lines_fail_as(reader, error, SC_ERROR_DAMAGED, __VA_ARGS__)
bool lines_complain(line_reader *reader, const kif_log *log, const char *format, ...) SC_PRINTF(3);

/* Reads what follows a format's name on its line. Fails unless it is from 1 to `known`. */
bool lines_check_version(const line_reader *reader, char *rest, int known, sc_error *error);

/* ---- Within a line. Tabs and no-break spaces are spaces too. ---- */

char *text_trim(char *text);

/* Cuts the next word off *rest; NULL if there is none. */
char *text_next_word(char **rest);

/* The same, but a word that starts with '#' ends the line. */
char *text_next_word_before_comment(char **rest);

/* Cuts off what comes before the next `separator`, trimmed and perhaps empty; NULL at the end. */
char *text_next_field(char **rest, char separator);

/* Equal but for the case of ASCII letters. NULL equals nothing. */
bool text_same(const char *one, const char *other);

#endif
