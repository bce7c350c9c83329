#include "engine/kit/map/reader.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <scanout/assets.h>
#include <scanout/engine.h>

/* ---- Failures ---- */

bool reader_fail(map_reader *reader, sc_error_kind kind, const char *format, ...) {
    char text[sizeof reader->error];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    return reader_check(reader, !reader->has_failed &&
                                    sc_fail_as(&reader->error, kind, "%s: %s", reader->file, text));
}

void reader_warn(const map_reader *reader, const char *format, ...) {
    char text[sizeof reader->error];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    if (!reader->has_failed)
        sc_log(reader->contents->engine, "%s: %s", reader->file, text);
}

bool reader_check(map_reader *reader, bool is_well) {
    reader->has_failed |= !is_well;
    return is_well;
}

bool reader_check_limit(map_reader *reader, int64_t count, int64_t limit, const char *things) {
    return count <= limit ? !reader->has_failed
                          : reader_fail(reader, SC_ERROR_UNSUPPORTED,
                                        "%lld %s are more than the limit of %lld", (long long)count,
                                        things, (long long)limit);
}

/* ---- Memory ---- */

void *reader_allocate(map_reader *reader, size_t count, size_t size) {
    void *memory =
        reader->has_failed ? NULL : map_allocate(reader->contents, count, size, &reader->error);
    reader_check(reader, memory);
    return memory;
}

const char *reader_copy(map_reader *reader, const char *text) {
    size_t size = strlen(text) + 1;
    char *copy = size > 1 ? reader_allocate(reader, size, 1) : NULL;
    return copy ? memcpy(copy, text, size) : "";
}

/* It is full whenever its count is a power of two. */
bool reader_grow(map_reader *reader, void *array_pointer, int count, size_t item_size) {
    if (reader->has_failed || (count & (count - 1)) != 0)
        return !reader->has_failed;
    void *array;
    memcpy(&array, array_pointer, sizeof array);
    if (!(array = reallocarray(array, count > 0 ? 2 * (size_t)count : 1, item_size)))
        return reader_fail(reader, SC_ERROR_NO_MEMORY, "there is not enough memory to read it");
    memcpy(array_pointer, &array, sizeof array);
    return true;
}

/* ---- Files ---- */

const char *reader_find_file(map_reader *reader, const char *reference) {
    if (reader->has_failed)
        return NULL;
    char *found =
        sc_find_file_beside(reader->contents->engine, reader->file, reference, &reader->error);
    const char *file = reader_check(reader, found) ? reader_copy(reader, found) : NULL;
    free(found);
    return reader->has_failed ? NULL : file;
}

/* Past any byte-order mark and space. */
static char first_sign(const sc_asset *file) {
    size_t i = 0;
    while (i < file->size && strchr("\xef\xbb\xbf\xff\xfe \t\r\n", file->bytes[i]))
        i++;
    return file->bytes[i];
}

/* Older JSON files have no "type". */
static const char *kind_of(const sc_data *root) {
    if (is_xml(root))
        return root->name;
    const char *guess = sc_data_find(root, "orientation") ? "map"
                        : sc_data_find(root, "tilewidth") ? "tileset"
                        : sc_data_find(root, "maps")      ? "world"
                                                          : "";
    return sc_data_text(root, "type", guess);
}

static void refuse_kind(map_reader *reader, const char *found, const char *kind) {
    bool is_tiled = strcmp(found, "map") == 0 || strcmp(found, "tileset") == 0 ||
                    strcmp(found, "template") == 0 || strcmp(found, "world") == 0;
    if (is_tiled)
        reader_fail(reader, SC_ERROR_UNSUPPORTED, "this is a Tiled %s, where a %s is needed", found,
                    kind);
    else
        reader_fail(reader, SC_ERROR_UNSUPPORTED,
                    "this is not a Tiled %s; save one from Tiled as XML or JSON", kind);
}

map_document reader_open(map_reader *reader, const char *file, const char *kind) {
    map_document document = {file, NULL};
    sc_asset asset;
    if (reader->has_failed ||
        !reader_check(reader, sc_load_asset(reader->contents->engine,
                                            &(sc_asset_desc){file, .kind = SC_ASSET_BYTES}, &asset,
                                            &reader->error)))
        return document;
    const char *user = reader->file;
    reader->file = file;
    char sign = first_sign(&asset);
    if (sign == '<' || sign == '{') {
        document.root = sign == '<' ? sc_parse_xml(file, asset.bytes, asset.size, &reader->error)
                                    : sc_parse_json(file, asset.bytes, asset.size, &reader->error);
        reader_check(reader, document.root);
    } else if (sign == '\0') {
        reader_fail(reader, SC_ERROR_DAMAGED, "it is empty");
    }
    free(asset.bytes);
    if (strcmp(kind_of(document.root), kind) != 0) {
        refuse_kind(reader, kind_of(document.root), kind);
        sc_destroy_data(document.root);
        document.root = NULL;
    }
    reader->file = user;
    return document;
}

/* ---- Lists ---- */

item_list items_of(const sc_data *node, const char *key, const char *tag) {
    return (item_list){is_xml(node) ? node : sc_data_find(node, key), tag, 0};
}

const sc_data *next_item(item_list *items) {
    for (const sc_data *item; (item = sc_data_at(items->parent, items->next));) {
        items->next++;
        if (!is_xml(items->parent) ||
            (is_xml(item) && (!items->tag || strcmp(item->name, items->tag) == 0)))
            return item;
    }
    return NULL;
}

int count_items(item_list items) {
    int count = 0;
    while (next_item(&items))
        count++;
    return count;
}

/* ---- Values ---- */

double read_number(map_reader *reader, const sc_data *node, const char *key, double fallback,
                   double low, double high) {
    const sc_data *value = sc_data_find(node, key);
    bool is_given = value && value->kind != SC_DATA_NULL;
    double number = is_given ? value->number : fallback;
    if (is_given && value->kind != SC_DATA_NUMBER)
        reader_fail(reader, SC_ERROR_DAMAGED, "\"%s\" must be a number, not \"%.40s\"", key,
                    value->text);
    else if (number >= low && number <= high)
        return number;
    else if (!is_given)
        reader_fail(reader, SC_ERROR_DAMAGED, "a \"%s\" is missing", key);
    else
        reader_fail(reader, number > high ? SC_ERROR_UNSUPPORTED : SC_ERROR_DAMAGED,
                    "\"%s\" is %.10g, but must be from %.10g to %.10g", key, number, low, high);
    return low > 0 ? low : 0;
}

int read_int(map_reader *reader, const sc_data *node, const char *key, int fallback, int low,
             int high) {
    return (int)read_number(reader, node, key, fallback, low, high);
}

float read_float(map_reader *reader, const sc_data *node, const char *key, float fallback) {
    return (float)read_number(reader, node, key, fallback, -MAX_PLACE, MAX_PLACE);
}

sc_vec2 read_point(map_reader *reader, const sc_data *node, const char *x_key, const char *y_key,
                   sc_vec2 fallback) {
    fallback.x = read_float(reader, node, x_key, fallback.x);
    fallback.y = read_float(reader, node, y_key, fallback.y);
    return fallback;
}

bool read_flag(const sc_data *node, const char *key, bool fallback) {
    const sc_data *value = sc_data_find(node, key);
    return value ? value->number != 0 || strcmp(value->text, "true") == 0 : fallback;
}

sc_color read_color(map_reader *reader, const sc_data *node, const char *key, sc_color fallback) {
    const char *text = sc_data_text(node, key, ""), *digits = text + (*text == '#');
    size_t length = strspn(digits, "0123456789abcdefABCDEF");
    if (!digits[length] && (length == 6 || length == 8))
        return (sc_color)strtoul(digits, NULL, 16) | (length == 6 ? SC_BLACK : 0);
    if (*text)
        reader_fail(reader, SC_ERROR_DAMAGED, "\"%s\" must be #RRGGBB or #AARRGGBB, not \"%.40s\"",
                    key, text);
    return fallback;
}

int read_choice(map_reader *reader, const sc_data *node, const char *key,
                const char *const *choices) {
    const char *text = sc_data_text(node, key, "");
    char known[256] = "";
    for (int i = 0; choices[i]; i++) {
        if (!*text || strcmp(text, choices[i]) == 0)
            return i;
        size_t length = strlen(known);
        snprintf(known + length, sizeof known - length, "%s%s", i > 0 ? ", " : "", choices[i]);
    }
    reader_fail(reader, SC_ERROR_UNSUPPORTED, "the %s \"%.40s\" is not supported; use one of: %s",
                key, text, known);
    return 0;
}

const char *read_name(map_reader *reader, const sc_data *node, const char *key,
                      const char *fallback) {
    const char *text = sc_data_text(node, key, "");
    return *text ? reader_copy(reader, text) : fallback;
}
