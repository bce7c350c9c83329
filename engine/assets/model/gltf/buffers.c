/* The bytes behind a model: in its own file, in a URI, or in a file beside it. */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "engine/assets/model/gltf/gltf.h"

enum { MAX_BUFFER_BYTES = 2 * MAX_ASSET_BYTES };

static open_result open_data(gltf *reader, const sc_data *uri, asset_file *opened) {
    const char *digits = strcasestr(uri->text, ";base64,");
    if (!digits) {
        gltf_fail_as(reader, uri, SC_ERROR_DAMAGED, "holds data that is not in base64");
        return OPEN_FAILED;
    }
    size_t size;
    const char *name = reader->file->name;
    void *bytes = sc_decode_base64(name, strchr(digits, ',') + 1, &size, reader->context->error);
    if (!bytes || !asset_file_borrow(opened, name, bytes, size, reader->context->error)) {
        free(bytes);
        return OPEN_FAILED;
    }
    opened->owned = bytes;
    return OPEN_DONE;
}

static void decode_escapes(const char *text, char name[PATH_MAX]) {
    size_t length = 0;
    for (; *text && length < PATH_MAX - 1; text++) {
        bool is_escape = *text == '%' && isxdigit((uint8_t)text[1]) && isxdigit((uint8_t)text[2]);
        name[length++] = is_escape ? (char)strtol((char[]){text[1], text[2], 0}, NULL, 16) : *text;
        text += is_escape ? 2 : 0;
    }
    name[length] = '\0';
}

/* Not every exporter escapes a name's own percent signs. */
static open_result open_file(gltf *reader, const char *uri, asset_file *opened) {
    const model_context *context = reader->context;
    char name[PATH_MAX];
    decode_escapes(uri, name);
    open_result result =
        search_open_beside(context->search, reader->file, name, opened, context->error);
    if (result == OPEN_MISSING && strcmp(name, uri) != 0)
        result = search_open_beside(context->search, reader->file, uri, opened, context->error);
    return result;
}

open_result gltf_open_uri(gltf *reader, const sc_data *uri, asset_file *opened) {
    if (!reader->is_good)
        return OPEN_FAILED;
    open_result result = strncasecmp(uri->text, "data:", strlen("data:")) == 0
                             ? open_data(reader, uri, opened)
                             : open_file(reader, uri->text, opened);
    reader->is_good = result != OPEN_FAILED;
    return result;
}

static bool open_buffer(gltf *reader, const sc_data *buffer, asset_file *opened) {
    const sc_data *uri = gltf_require(reader, buffer, "uri");
    if (!uri)
        return false;
    if (gltf_open_uri(reader, uri, opened) == OPEN_MISSING)
        gltf_fail_as(reader, uri, SC_ERROR_MISSING,
                     "names %.200s, which %s; put it beside the model", uri->text,
                     strstr(uri->text, "://") ? "is never fetched" : "cannot be found");
    reader->buffer_bytes += opened->size;
    return gltf_check_limit(reader, buffer, reader->buffer_bytes, MAX_BUFFER_BYTES,
                            "bytes in all buffers");
}

static bool buffer_bytes(gltf *reader, const sc_data *buffer, byte_span *span) {
    size_t index = buffer - reader->lists[GLTF_BUFFERS]->children;
    asset_file *opened = &reader->buffers[index];
    if (index == 0 && reader->binary.bytes && !*sc_data_text(buffer, "uri", ""))
        *span = reader->binary;
    else if (opened->name || open_buffer(reader, buffer, opened))
        *span = (byte_span){opened->bytes, opened->size};
    else
        return false;
    uint64_t size = gltf_size(reader, buffer, "byteLength");
    return size <= span->size || gltf_fail(reader, buffer, "is cut short, at %zu of its %llu bytes",
                                           span->size, (unsigned long long)size);
}

bool gltf_view_bytes(gltf *reader, const sc_data *owner, byte_span *span, uint64_t *stride) {
    gltf_require(reader, owner, "bufferView");
    const sc_data *view = gltf_follow(reader, owner, "bufferView", GLTF_VIEWS);
    gltf_require(reader, view, "buffer");
    const sc_data *buffer = gltf_follow(reader, view, "buffer", GLTF_BUFFERS);
    uint64_t offset = gltf_size(reader, view, "byteOffset");
    uint64_t size = gltf_size(reader, view, "byteLength");
    *stride = gltf_size(reader, view, "byteStride");
    byte_span whole;
    if (!reader->is_good || !buffer_bytes(reader, buffer, &whole))
        return false;
    if (offset + size > whole.size)
        return gltf_fail(reader, view, "ends at byte %llu, past the end of its buffer of %zu",
                         (unsigned long long)(offset + size), whole.size);
    *span = (byte_span){whole.bytes + offset, (size_t)size};
    return reader->is_good;
}
