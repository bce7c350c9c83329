#include "engine/store/envelope.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "engine/base/lines.h"
#include "engine/base/util.h"
#include "engine/base/wire.h"

#define MAGIC "SCSTORE\x1a"
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

enum { MAGIC_BYTES = sizeof MAGIC - 1, LAYOUT = 1, DEL = 0x7f, LONGEST_VERSION_LINE = 80 };
enum { OVERHEAD = ENVELOPE_MAX_BYTES - SC_MAX_STORED_BYTES };

static bool is_plain_text(const char *text, size_t size) {
    for (size_t i = 0; i < size; i++) {
        unsigned char byte = (unsigned char)text[i];
        if (byte == DEL || (byte < ' ' && (byte < '\t' || byte > '\r')))
            return false;
    }
    return true;
}

void *envelope_seal(const sc_store_desc *file, const void *bytes, size_t size, size_t *sealed_size,
                    sc_error *error) {
    if (file->text && !is_plain_text(bytes, size)) {
        fail_invalid(error, "cannot save %s as text: it has control characters; store it as bytes",
                     file->name);
        return NULL;
    }
    wire_writer writer = {.bytes = malloc(size + OVERHEAD), .capacity = size + OVERHEAD};
    if (!writer.bytes) {
        fail_no_memory(error);
        return NULL;
    }

    if (file->text) {
        /* It comes last so that the line numbers in a game's messages are those of the file. */
        char line[OVERHEAD];
        snprintf(line, sizeof line, "\n# format version %" PRIu32 "\n", stored_version(file));
        wire_put_bytes(&writer, bytes, size);
        wire_put_bytes(&writer, line, strlen(line));
    } else {
        wire_put_bytes(&writer, MAGIC, MAGIC_BYTES);
        wire_put(&writer, WIRE_U32, LAYOUT);
        wire_put(&writer, WIRE_U32, stored_version(file));
        wire_put_bytes(&writer, bytes, size);
        wire_put_checksum(&writer, 0);
    }
    *sealed_size = writer.size;
    return writer.bytes;
}

static sc_store_status refuse(sc_store_status status, sc_error *reason, const char *words) {
    sc_fail(reason, "%s", words);
    return status;
}

/* ---- Bytes ---- */

/* Every layout ends in this checksum, so damage is never mistaken for a newer one. */
static sc_store_status open_bytes(const uint8_t *sealed, size_t size, envelope_contents *contents,
                                  sc_error *reason) {
    wire_reader whole = {.bytes = sealed, .size = size, .offset = size - WIRE_U64};
    wire_reader reader = {.bytes = sealed, .size = whole.offset};
    wire_take(&reader, MAGIC_BYTES);
    uint64_t layout = wire_get(&reader, WIRE_U32);
    contents->version = wire_get_within(&reader, WIRE_U32, 1, UINT32_MAX);
    if (reader.failed || !wire_checksum_matches(&whole, 0))
        return refuse(SC_STORE_DAMAGED, reason, "it is cut short, or its checksum is wrong");
    if (layout != LAYOUT)
        return refuse(SC_STORE_TOO_NEW, reason, "its layout is unknown");

    contents->size = reader.size - reader.offset;
    contents->bytes = calloc(contents->size + 1, 1);
    if (!contents->bytes) {
        fail_no_memory(reason);
        return SC_STORE_UNAVAILABLE;
    }
    wire_get_bytes(&reader, contents->bytes, contents->size);
    return SC_STORE_LOADED;
}

/* ---- Text ---- */

/* 0 if this is some other line. */
static uint32_t version_on_line(const char *line, size_t length) {
    char copy[LONGEST_VERSION_LINE];
    if (length >= sizeof copy)
        return 0;
    memcpy(copy, line, length);
    copy[length] = '\0';

    char *rest = text_trim(copy);
    int64_t version;
    if (*rest++ != '#' || !text_same(text_next_word(&rest), "format") ||
        !text_same(text_next_word(&rest), "version") ||
        !text_to_integer(text_next_word(&rest), &version) || version < 1)
        return 0;
    return version > UINT32_MAX ? UINT32_MAX : (uint32_t)version;
}

/* Takes the last version line out of the text. Lines that were added below it keep their number. */
static uint32_t cut_version_line(char *text) {
    uint32_t version = 0;
    char *start = NULL, *end = NULL;
    for (char *line = text; *line; line += strspn(line, "\r\n")) {
        size_t length = strcspn(line, "\r\n");
        uint32_t found = version_on_line(line, length);
        if (found) {
            version = found;
            start = line;
            end = line + length;
        }
        line += length;
    }
    if (!start)
        return 0;

    if (end[strspn(end, "\r\n")]) {
        memmove(start, end, strlen(end) + 1);
        return version;
    }
    start -= start > text && start[-1] == '\n';
    start -= start > text && start[-1] == '\r' && *end == '\r';
    *start = '\0';
    return version;
}

static sc_store_status open_text(const sc_store_desc *file, const uint8_t *sealed, size_t size,
                                 envelope_contents *contents, sc_error *reason) {
    /* These two are what a power cut leaves of a file that was written in place. */
    if (size == 0)
        return refuse(SC_STORE_DAMAGED, reason, "it is empty");
    if (sealed[size - 1] == 0 && (size == 1 || sealed[size - 2] == 0))
        return refuse(SC_STORE_DAMAGED, reason, "it ends in zero bytes");

    line_reader decoded;
    if (!lines_open_memory(&decoded, file->name, sealed, size, size, reason))
        return SC_STORE_UNAVAILABLE;
    char *text = contents->bytes = decoded.text;
    size_t mark = strlen(BYTE_ORDER_MARK);
    if (strncmp(text, BYTE_ORDER_MARK, mark) == 0)
        memmove(text, text + mark, strlen(text + mark) + 1);

    contents->version = cut_version_line(text);
    contents->size = strlen(text);
    if (!contents->version && !file->text)
        return refuse(SC_STORE_DAMAGED, reason, "it does not begin as stored data does");
    if (!is_plain_text(text, contents->size))
        return refuse(SC_STORE_DAMAGED, reason, "it is not text");
    if (!contents->version) /* somebody has typed it */
        contents->version = stored_version(file);
    return SC_STORE_LOADED;
}

sc_store_status envelope_open(const sc_store_desc *file, const void *sealed, size_t size,
                              envelope_contents *contents, sc_error *reason) {
    *contents = (envelope_contents){0};
    /* The file says which it is: a later version may have changed from one to the other. */
    sc_store_status status = size >= MAGIC_BYTES && memcmp(sealed, MAGIC, MAGIC_BYTES) == 0
                                 ? open_bytes(sealed, size, contents, reason)
                                 : open_text(file, sealed, size, contents, reason);
    if (status == SC_STORE_LOADED && contents->version > stored_version(file)) {
        sc_fail(reason, "its format is version %" PRIu32 ", and this program knows %" PRIu32,
                contents->version, stored_version(file));
        status = SC_STORE_TOO_NEW;
    }
    if (status != SC_STORE_LOADED) {
        free(contents->bytes);
        *contents = (envelope_contents){0};
    }
    return status;
}
