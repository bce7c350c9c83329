/* Reads pair adjustments. A table is a row of big-endian 16-bit fields, named here by their place
 * in it as the OpenType specification lists them; an offset counts from the table that holds it. */
#include "engine/assets/font/gpos.h"

#include <stdbool.h>

enum { HEADER_FEATURES = 3, HEADER_LOOKUPS = 4 };
enum { LOOKUP_TYPE, LOOKUP_TABLE_COUNT = 2, LOOKUP_TABLES };
enum { EXTENSION_TYPE = 1, EXTENSION_OFFSET_HIGH, EXTENSION_OFFSET_LOW };
enum { PAIR_FORMAT, PAIR_COVERAGE, PAIR_LEFT_VALUES, PAIR_RIGHT_VALUES };
enum { PAIR_SETS = 5 }; /* format 1 goes on with this, and format 2 with these: */
enum { PAIR_LEFT_CLASSES = 4, PAIR_RIGHT_CLASSES, PAIR_RIGHT_CLASS_COUNT = 7, PAIR_MATRIX };
enum { RANGE_FIRST, RANGE_LAST, RANGE_VALUE, RANGE_FIELDS };

enum { TYPE_PAIR = 2, TYPE_EXTENSION = 9, HAS_X_ADVANCE = 4, MAX_STEPS = 1 << 16 };

static unsigned field(const gpos_kerning *gpos, size_t table, size_t place) {
    size_t at = table + 2 * place;
    return at < gpos->size && at + 1 < gpos->size ? gpos->bytes[at] << 8 | gpos->bytes[at + 1] : 0;
}

static size_t follow(const gpos_kerning *gpos, size_t table, size_t place) {
    return table + field(gpos, table, place);
}

/* ---- Finding the pair tables ---- */

static void add_pair_table(gpos_kerning *gpos, size_t table) {
    for (int i = 0; i < gpos->pair_table_count; i++)
        if (gpos->pair_tables[i] == table)
            return;
    if (gpos->pair_table_count < MAX_PAIR_TABLES)
        gpos->pair_tables[gpos->pair_table_count++] = table;
}

static void add_lookup(gpos_kerning *gpos, size_t lookup, int *steps) {
    for (unsigned i = 0; i < field(gpos, lookup, LOOKUP_TABLE_COUNT) && ++*steps < MAX_STEPS; i++) {
        size_t table = follow(gpos, lookup, LOOKUP_TABLES + i);
        unsigned type = field(gpos, lookup, LOOKUP_TYPE);
        if (type == TYPE_EXTENSION) {
            type = field(gpos, table, EXTENSION_TYPE);
            table += field(gpos, table, EXTENSION_OFFSET_HIGH) << 16 |
                     field(gpos, table, EXTENSION_OFFSET_LOW);
        }
        if (type == TYPE_PAIR)
            add_pair_table(gpos, table);
    }
}

/* Both lists start with a count. A feature's record is a tag of two fields, and an offset. */
void gpos_open(gpos_kerning *gpos, const uint8_t *bytes, size_t size) {
    *gpos = (gpos_kerning){.bytes = bytes, .size = size};
    size_t features = follow(gpos, 0, HEADER_FEATURES), lookups = follow(gpos, 0, HEADER_LOOKUPS);
    int steps = 0;
    for (unsigned i = 0; i < field(gpos, features, 0); i++) {
        size_t record = 1 + 3 * i;
        if (field(gpos, features, record) != ('k' << 8 | 'e') ||
            field(gpos, features, record + 1) != ('r' << 8 | 'n'))
            continue;
        size_t feature = follow(gpos, features, record + 2);
        for (unsigned j = 0; j < field(gpos, feature, 1) && ++steps < MAX_STEPS; j++)
            add_lookup(gpos, follow(gpos, lookups, 1 + field(gpos, feature, 2 + j)), &steps);
    }
}

/* ---- Looking a pair up ---- */

/* A count, and then that many sorted records of `width` fields, each for the glyphs from its first
 * field to field `last`. Gives the number of the glyph's record, or -1. */
static int find_record(const gpos_kerning *gpos, size_t list, size_t width, size_t last,
                       unsigned glyph) {
    for (int low = 0, high = (int)field(gpos, list, 0); low < high;) {
        int middle = (low + high) / 2;
        if (glyph < field(gpos, list, 1 + middle * width))
            high = middle;
        else if (glyph > field(gpos, list, 1 + middle * width + last))
            low = middle + 1;
        else
            return middle;
    }
    return -1;
}

/* Format 2 of both a coverage and a class table. Gives where the glyph's range starts, or 0. */
static size_t find_range(const gpos_kerning *gpos, size_t table, unsigned glyph) {
    int record = find_record(gpos, table + 2, RANGE_FIELDS, RANGE_LAST, glyph);
    return record < 0 ? 0 : table + 2 * (2 + (size_t)record * RANGE_FIELDS);
}

static int coverage_index(const gpos_kerning *gpos, size_t coverage, unsigned glyph) {
    if (field(gpos, coverage, 0) == 1)
        return find_record(gpos, coverage + 2, 1, 0, glyph);
    size_t range = find_range(gpos, coverage, glyph);
    return range ? (int)(field(gpos, range, RANGE_VALUE) + glyph - field(gpos, range, RANGE_FIRST))
                 : -1;
}

static size_t class_of(const gpos_kerning *gpos, size_t classes, unsigned glyph) {
    if (field(gpos, classes, 0) == 1) {
        unsigned index = glyph - field(gpos, classes, 1);
        return index < field(gpos, classes, 2) ? field(gpos, classes, 3 + index) : 0;
    }
    size_t range = find_range(gpos, classes, glyph);
    return range ? field(gpos, range, RANGE_VALUE) : 0;
}

/* A value has one field for each bit of its format. Returns false if the table lacks the pair. */
static bool look_up(const gpos_kerning *gpos, size_t table, unsigned left, unsigned right,
                    int *adjustment) {
    int index = coverage_index(gpos, follow(gpos, table, PAIR_COVERAGE), left);
    if (index < 0)
        return false;
    unsigned format = field(gpos, table, PAIR_LEFT_VALUES);
    size_t width = (size_t)__builtin_popcount(format) +
                   (size_t)__builtin_popcount(field(gpos, table, PAIR_RIGHT_VALUES));
    size_t place = (size_t)__builtin_popcount(format & (HAS_X_ADVANCE - 1));
    if (field(gpos, table, PAIR_FORMAT) == 1) {
        table = follow(gpos, table, PAIR_SETS + (size_t)index);
        int record = find_record(gpos, table, 1 + width, 0, right);
        if (record < 0)
            return false;
        place += 1 + (size_t)record * (1 + width) + 1;
    } else {
        size_t row = class_of(gpos, follow(gpos, table, PAIR_LEFT_CLASSES), left);
        size_t column = class_of(gpos, follow(gpos, table, PAIR_RIGHT_CLASSES), right);
        place += PAIR_MATRIX + (row * field(gpos, table, PAIR_RIGHT_CLASS_COUNT) + column) * width;
    }
    *adjustment = format & HAS_X_ADVANCE ? (int16_t)field(gpos, table, place) : 0;
    return true;
}

/* The first table that has the pair decides: each script may list the same pair again. */
int gpos_adjustment(const gpos_kerning *gpos, unsigned left, unsigned right) {
    int adjustment = 0;
    for (int i = 0; i < gpos->pair_table_count; i++)
        if (look_up(gpos, gpos->pair_tables[i], left, right, &adjustment))
            break;
    return adjustment;
}
