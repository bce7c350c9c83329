#include "engine/base/lines.h"

#include <stdlib.h>
#include <string.h>

#include "engine/base/util.h"
#include "kernel_if/base/utf8.h"
#include "kernel_if/file/file.h"

enum { MAX_COMPLAINTS = 20, DOS_END_OF_FILE = 0x1a, DEL = 0x7f, REPLACEMENT_CHARACTER = 0xfffd };

/* ---- Decoding ---- */

static bool is_utf16(const uint8_t *bytes, size_t size) {
    return size >= 2 && (memcmp(bytes, "\xff\xfe", 2) == 0 || memcmp(bytes, "\xfe\xff", 2) == 0);
}

static uint32_t utf16_unit(const uint8_t *bytes, size_t index) {
    bool big_endian = bytes[0] == 0xfe;
    return (uint32_t)bytes[2 * index + !big_endian] << 8 | bytes[2 * index + big_endian];
}

/* Needs three bytes of `text` for each unit. Returns the length. */
static size_t utf16_to_utf8(const uint8_t *bytes, size_t units, char *text) {
    size_t length = 0;
    for (size_t i = 1; i < units; i++) {
        uint32_t code = utf16_unit(bytes, i);
        bool is_pair = code >> 10 == 0xd800 >> 10 && i + 1 < units &&
                       utf16_unit(bytes, i + 1) >> 10 == 0xdc00 >> 10;
        if (is_pair)
            code = 0x10000 + ((code & 0x3ff) << 10 | (utf16_unit(bytes, ++i) & 0x3ff));
        int written = kif_utf8_encode(code ? code : DEL, text + length);
        length += written ? written : kif_utf8_encode(REPLACEMENT_CHARACTER, text + length);
    }
    return length;
}

/* Takes over `text`, which has room for a terminator after `length`. */
static void adopt(line_reader *reader, const char *name, char *text, size_t length) {
    while (length > 0 && (text[length - 1] == '\0' || text[length - 1] == DOS_END_OF_FILE))
        length--;
    text[length] = '\0';
    for (char *zero = text + strlen(text); zero < text + length; zero += strlen(zero))
        *zero = DEL;
    *reader = (line_reader){.name = name, .text = text, .rest = text};
}

bool lines_open_memory(line_reader *reader, const char *name, const void *bytes, size_t size,
                       size_t limit, sc_error *error) {
    if (size > limit)
        return fail_unsupported(error, "%s is too large: it has %zu bytes, and the limit is %zu",
                                name, size, limit);
    bool wide = is_utf16(bytes, size);
    char *text = malloc((wide ? size / 2 * 3 : size) + 1);
    if (!text)
        return fail_no_memory(error);
    if (wide)
        size = utf16_to_utf8(bytes, size / 2, text);
    else if (size > 0)
        memcpy(text, bytes, size);
    adopt(reader, name, text, size);
    return true;
}

bool lines_open_file(line_reader *reader, const char *path, size_t limit, sc_error *error) {
    kif_file file;
    if (!kif_read_file(path, limit, &file, error))
        return false;
    if (!is_utf16((const uint8_t *)file.bytes, file.size)) {
        adopt(reader, path, file.bytes, file.size);
        return true;
    }
    bool opened = lines_open_memory(reader, path, file.bytes, file.size, limit, error);
    free(file.bytes);
    return opened;
}

void lines_close(line_reader *reader) {
    free(reader->text);
    reader->text = reader->rest = NULL;
}

/* ---- Lines ---- */

char *lines_next(line_reader *reader) {
    while (*reader->rest) {
        char *line = reader->rest;
        char *end = line + strcspn(line, "\r\n");
        reader->rest = end + (*end != '\0') + (end[0] == '\r' && end[1] == '\n');
        reader->number++;
        *end = '\0';
        line = text_trim(line);
        if (*line && *line != '#')
            return line;
    }
    return NULL;
}

bool lines_fail_as(const line_reader *reader, sc_error *error, sc_error_kind kind,
                   const char *format, ...) {
    char cause[KIF_MESSAGE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    kif_format_message(cause, format, arguments);
    va_end(arguments);
    return sc_fail_as(error, kind, "%s:%d: %s", reader->name, reader->number, cause);
}

bool lines_complain(line_reader *reader, const kif_log *log, const char *format, ...) {
    if (++reader->complaints == MAX_COMPLAINTS + 1)
        kif_say(log, "%s has more bad lines, which are skipped too", reader->name);
    if (reader->complaints > MAX_COMPLAINTS)
        return false;

    char cause[KIF_MESSAGE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    kif_format_message(cause, format, arguments);
    va_end(arguments);
    kif_say(log, "%s:%d: %s", reader->name, reader->number, cause);
    return false;
}

/* ---- Words ---- */

/* In bytes, or 0. A byte-order mark counts, since joining files leaves one on any line. */
static int space_at(const char *text) {
    switch (text[0]) {
    case ' ':
    case '\t':
    case '\v':
    case '\f':
        return 1;
    case '\xc2':
        return text[1] == '\xa0' ? 2 : 0;
    case '\xef':
        return text[1] == '\xbb' && text[2] == '\xbf' ? 3 : 0;
    default:
        return 0;
    }
}

static char *skip_spaces(char *text) {
    for (int length; (length = space_at(text)) > 0;)
        text += length;
    return text;
}

char *text_trim(char *text) {
    text = skip_spaces(text);
    char *end = text;
    for (char *next = text; *next; next = skip_spaces(end))
        end = next + 1;
    *end = '\0';
    return text;
}

char *text_next_word(char **rest) {
    char *word = skip_spaces(*rest);
    char *end = word;
    while (*end && !space_at(end))
        end++;
    *rest = end + space_at(end);
    *end = '\0';
    return *word ? word : NULL;
}

char *text_next_field(char **rest, char separator) {
    char *field = *rest;
    if (!*field)
        return NULL;
    char *end = strchrnul(field, separator);
    *rest = end + (*end != '\0');
    *end = '\0';
    return text_trim(field);
}

char *text_next_word_before_comment(char **rest) {
    char *word = text_next_word(rest);
    if (!word || *word != '#')
        return word;
    *rest += strlen(*rest);
    return NULL;
}

bool lines_check_version(const line_reader *reader, char *rest, int known, sc_error *error) {
    const char *word = text_next_word_before_comment(&rest);
    int64_t version;
    if (text_to_integer(word, &version) && version >= 1 && version <= known)
        return true;
    return lines_fail_as(
        reader, error, SC_ERROR_UNSUPPORTED,
        "the format's version is \"%.20s\", and this program reads up to version %d; use "
        "the program that wrote it, or a newer one",
        word ? word : "", known);
}

static int lower_case(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

bool text_same(const char *one, const char *other) {
    if (!one || !other)
        return false;
    for (; lower_case(*one) == lower_case(*other); one++, other++)
        if (!*one)
            return true;
    return false;
}
