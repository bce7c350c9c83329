#include "engine/assets/font/bmfont_file.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "engine/base/lines.h"
#include "engine/base/util.h"
#include "engine/base/wire.h"

enum { MAX_ATTRIBUTES = 32, LAST_CODE = 0x10ffff, ALL_CHANNELS = 15 };

/* Some writers list their stand-in for missing characters under -1. */
static bool add_glyph(bmfont_file *read, bmfont_glyph glyph, sc_error *error) {
    if (glyph.code > LAST_CODE)
        return true;
    if (!array_reserve(&read->glyphs, &read->glyph_capacity, read->glyph_count + 1, sizeof glyph))
        return fail_no_memory(error);
    read->glyphs[read->glyph_count++] = glyph;
    return true;
}

static bool add_pair(bmfont_file *read, bmfont_pair pair, sc_error *error) {
    if (!array_reserve(&read->pairs, &read->pair_capacity, read->pair_count + 1, sizeof pair))
        return fail_no_memory(error);
    read->pairs[read->pair_count++] = pair;
    return true;
}

static bool keep_name(char **kept, const char *name, size_t most, sc_error *error) {
    free(*kept);
    return (*kept = strndup(name, most)) || fail_no_memory(error);
}

/* ---- Text and XML. Both are tags with attributes; one ends with its line, the other at '>'. ----
 */

typedef struct tag_reader {
    line_reader lines;
    sc_error *error;
    bool is_xml, has_failed;
    const char *tag; /* or NULL */
    const char *names[MAX_ATTRIBUTES], *values[MAX_ATTRIBUTES];
    int count;
} tag_reader;

static const char *text_of(const tag_reader *reader, const char *name) {
    for (int i = 0; i < reader->count; i++)
        if (text_same(reader->names[i], name))
            return reader->values[i];
    return NULL;
}

static int number_of(tag_reader *reader, const char *name, int low, int high, int fallback) {
    const char *text = text_of(reader, name);
    double value = fallback;
    if (text && !(text_to_number(text, &value) && value >= low && value <= high)) {
        if (!reader->has_failed)
            lines_fail(&reader->lines, reader->error,
                       "%s must be a number from %d to %d, not \"%.40s\"", name, low, high, text);
        reader->has_failed = true;
        return fallback;
    }
    return (int)lrint(value);
}

static int length_of(tag_reader *reader, const char *name) {
    return number_of(reader, name, 0, UINT16_MAX, 0);
}

static int offset_of(tag_reader *reader, const char *name) {
    return number_of(reader, name, INT16_MIN, INT16_MAX, 0);
}

static uint32_t code_of(tag_reader *reader, const char *name) {
    return (uint32_t)number_of(reader, name, -1, LAST_CODE, -1);
}

static bool read_glyph_tag(tag_reader *reader, bmfont_file *read) {
    bmfont_glyph glyph = {.code = code_of(reader, "id")};
    glyph.x = length_of(reader, "x");
    glyph.y = length_of(reader, "y");
    glyph.width = length_of(reader, "width");
    glyph.height = length_of(reader, "height");
    glyph.left = offset_of(reader, "xoffset");
    glyph.top = offset_of(reader, "yoffset");
    glyph.advance = offset_of(reader, "xadvance");
    glyph.page = number_of(reader, "page", 0, BMFONT_MAX_PAGES - 1, 0);
    glyph.channels = number_of(reader, "chnl", 0, ALL_CHANNELS, ALL_CHANNELS);
    return add_glyph(read, glyph, reader->error);
}

static bool use_tag(tag_reader *reader, bmfont_file *read) {
    const char *face = text_of(reader, "face"), *picture = text_of(reader, "file");
    if (text_same(reader->tag, "char"))
        return read_glyph_tag(reader, read);
    if (text_same(reader->tag, "kerning"))
        return add_pair(read,
                        (bmfont_pair){code_of(reader, "first"), code_of(reader, "second"),
                                      offset_of(reader, "amount")},
                        reader->error);
    if (text_same(reader->tag, "page") && picture)
        return keep_name(&read->pages[number_of(reader, "id", 0, BMFONT_MAX_PAGES - 1, 0)], picture,
                         PATH_MAX, reader->error);
    if (text_same(reader->tag, "common")) {
        read->line = length_of(reader, "lineHeight");
        read->baseline = offset_of(reader, "base");
        read->is_packed = length_of(reader, "packed");
    } else if (text_same(reader->tag, "info")) {
        read->em = abs(offset_of(reader, "size"));
        read->is_smooth = number_of(reader, "smooth", 0, UINT8_MAX, 1);
        return !face || keep_name(&read->family, face, NAME_MAX, reader->error);
    }
    return true;
}

static bool end_tag(tag_reader *reader, bmfont_file *read) {
    bool is_used = use_tag(reader, read) && !reader->has_failed;
    reader->tag = NULL;
    reader->count = 0;
    return is_used;
}

/* In place, since each entity is longer than its character. */
static const char *unescaped(char *text) {
    static const char *const entities[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&apos;"};
    static const char characters[] = "&<>\"'";
    char *end = text;
    for (const char *next = text; *next; end++) {
        size_t i = 0;
        while (i < COUNT_OF(entities) && strncmp(next, entities[i], strlen(entities[i])) != 0)
            i++;
        *end = *(i < COUNT_OF(entities) ? &characters[i] : next);
        next += i < COUNT_OF(entities) ? strlen(entities[i]) : 1;
    }
    *end = '\0';
    return text;
}

/* Cuts the value off what follows '='. */
static void read_attribute(tag_reader *reader, const char *name, char **rest) {
    char *value = *rest + strspn(*rest, " \t");
    bool is_quoted = *value == '"' || (*value == '\'' && reader->is_xml);
    char *end = is_quoted ? strchrnul(value + 1, *value) : value + strcspn(value, " \t");
    *rest = end + (*end != '\0');
    *end = '\0';
    if (reader->count == MAX_ATTRIBUTES)
        return;
    reader->names[reader->count] = name;
    reader->values[reader->count++] =
        reader->is_xml ? unescaped(value + is_quoted) : value + is_quoted;
}

static bool read_line(tag_reader *reader, bmfont_file *read, char *rest) {
    while (*rest) {
        char *word = rest, *end = word + strcspn(word, reader->is_xml ? " \t=<>" : " \t=");
        char *after = end + strspn(end, " \t");
        if (*after != '=')
            after = end;
        char mark = *after;
        rest = after + (mark != '\0');
        *end = '\0';
        if (mark == '=')
            read_attribute(reader, word, &rest);
        else if (*word && !reader->tag)
            reader->tag = word;
        if ((mark == '<' || mark == '>') && !end_tag(reader, read))
            return false;
    }
    return reader->is_xml || end_tag(reader, read);
}

static bool read_tags(const asset_file *file, bmfont_file *read, sc_error *error) {
    tag_reader reader = {.error = error};
    if (!lines_open_memory(&reader.lines, file->name, file->bytes, file->size, BMFONT_MAX_BYTES,
                           error))
        return false;
    char *line = lines_next(&reader.lines);
    reader.is_xml = line && *line == '<';
    while (line && read_line(&reader, read, line))
        line = lines_next(&reader.lines);
    lines_close(&reader.lines);
    return !line;
}

/* ---- Binary: numbered blocks ---- */

enum { BLOCK_INFO = 1, BLOCK_COMMON, BLOCK_PAGES, BLOCK_GLYPHS, BLOCK_PAIRS };
enum {
    SIGNATURE_BYTES = 4,
    FACE_NAME_AT = 14,
    COMMON_FLAGS_AT = 10,
    SMOOTH_BIT = 0x80,
    PACKED_BITS = 0x81
};

static int get_signed(wire_reader *block) {
    return (int16_t)wire_get(block, WIRE_U16);
}

static bmfont_glyph get_glyph(wire_reader *block) {
    bmfont_glyph glyph = {.code = (uint32_t)wire_get(block, WIRE_U32)};
    glyph.x = (int)wire_get(block, WIRE_U16);
    glyph.y = (int)wire_get(block, WIRE_U16);
    glyph.width = (int)wire_get(block, WIRE_U16);
    glyph.height = (int)wire_get(block, WIRE_U16);
    glyph.left = get_signed(block);
    glyph.top = get_signed(block);
    glyph.advance = get_signed(block);
    glyph.page = (int)wire_get(block, WIRE_U8);
    glyph.channels = (int)wire_get(block, WIRE_U8);
    return glyph;
}

static bmfont_pair get_pair(wire_reader *block) {
    bmfont_pair pair = {.first = (uint32_t)wire_get(block, WIRE_U32)};
    pair.second = (uint32_t)wire_get(block, WIRE_U32);
    pair.amount = get_signed(block);
    return pair;
}

static bool get_name(wire_reader *block, char **kept, sc_error *error) {
    const char *name = (const char *)block->bytes + block->offset;
    size_t length = strnlen(name, block->size - block->offset);
    wire_take(block, length + 1);
    return keep_name(kept, name, length, error);
}

static bool read_block(wire_reader *block, int kind, bmfont_file *read, sc_error *error) {
    if (kind == BLOCK_INFO) {
        read->em = abs(get_signed(block));
        read->is_smooth = wire_get(block, WIRE_U8) & SMOOTH_BIT;
        return !wire_take(block, FACE_NAME_AT - block->offset) ||
               get_name(block, &read->family, error);
    }
    if (kind == BLOCK_COMMON) {
        read->line = (int)wire_get(block, WIRE_U16);
        read->baseline = get_signed(block);
        wire_take(block, COMMON_FLAGS_AT - block->offset);
        read->is_packed =
            wire_get(block, WIRE_U8) & PACKED_BITS; /* writers count bits from either end */
    }
    bool is_kept = true;
    for (int i = 0; is_kept && !block->failed && block->offset < block->size; i++) {
        if (kind == BLOCK_GLYPHS)
            is_kept = add_glyph(read, get_glyph(block), error);
        else if (kind == BLOCK_PAIRS)
            is_kept = add_pair(read, get_pair(block), error);
        else if (kind == BLOCK_PAGES && i < BMFONT_MAX_PAGES)
            is_kept = get_name(block, &read->pages[i], error);
        else
            break;
    }
    return is_kept;
}

static bool read_blocks(const asset_file *file, bmfont_file *read, sc_error *error) {
    if (file->size > BMFONT_MAX_BYTES)
        return fail_unsupported(error,
                                "%s is larger than %d MiB; leave out characters or kerning pairs",
                                file->name, BMFONT_MAX_BYTES >> 20);
    wire_reader whole = {file->bytes, file->size, .offset = SIGNATURE_BYTES};
    while (whole.offset < whole.size) {
        int kind = (int)wire_get(&whole, WIRE_U8);
        wire_reader block = {.size = (size_t)wire_get(&whole, WIRE_U32)};
        block.bytes = wire_take(&whole, block.size);
        if (block.bytes && !read_block(&block, kind, read, error))
            return false;
        if (whole.failed || block.failed)
            return format_fail_damaged(file->name, "it is cut short", error);
    }
    return true;
}

/* ---- Either ---- */

static int compare_glyphs(const void *first, const void *second) {
    const bmfont_glyph *one = first, *other = second;
    return (one->code > other->code) - (one->code < other->code);
}

static int compare_pairs(const void *first, const void *second) {
    const bmfont_pair *one = first, *other = second;
    uint64_t key = (uint64_t)one->first << 32 | one->second,
             other_key = (uint64_t)other->first << 32 | other->second;
    return (key > other_key) - (key < other_key);
}

bool bmfont_file_read(const asset_file *file, bmfont_file *read, sc_error *error) {
    *read = (bmfont_file){.is_smooth = true};
    bool is_binary =
        file->size >= SIGNATURE_BYTES && memcmp(file->bytes, "BMF\3", SIGNATURE_BYTES) == 0;
    if (!(is_binary ? read_blocks : read_tags)(file, read, error))
        return false;
    if (read->line == 0 || read->glyph_count == 0)
        return format_fail_damaged(
            file->name, read->line ? "it has no characters" : "it has no line height", error);
    for (size_t i = 0; i < read->glyph_count; i++)
        if (!read->pages[read->glyphs[i].page])
            return format_fail_damaged(file->name, "a character is on a page that it does not name",
                                       error);
    read->em = read->em ? read->em : read->line;
    qsort(read->glyphs, read->glyph_count, sizeof *read->glyphs, compare_glyphs);
    if (read->pairs)
        qsort(read->pairs, read->pair_count, sizeof *read->pairs, compare_pairs);
    return true;
}

void bmfont_file_free(bmfont_file *read) {
    for (int i = 0; i < BMFONT_MAX_PAGES; i++)
        free(read->pages[i]);
    free(read->family);
    free(read->glyphs);
    free(read->pairs);
}

const bmfont_glyph *bmfont_file_glyph(const bmfont_file *read, uint32_t code) {
    return bsearch(&(bmfont_glyph){.code = code}, read->glyphs, read->glyph_count,
                   sizeof *read->glyphs, compare_glyphs);
}

int bmfont_file_kerning(const bmfont_file *read, uint32_t first, uint32_t second) {
    const bmfont_pair wanted = {.first = first, .second = second};
    const bmfont_pair *found =
        read->pairs ? bsearch(&wanted, read->pairs, read->pair_count, sizeof wanted, compare_pairs)
                    : NULL;
    return found ? found->amount : 0;
}
