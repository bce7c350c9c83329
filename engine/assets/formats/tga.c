#include "engine/assets/formats/tga.h"

#include "engine/base/util.h"

enum { MAPPED = 1, TRUE_COLOR, GREY, RUNS = 8 }; /* the kind */
enum { RIGHT_TO_LEFT = 0x10, INTERLEAVING = 0xc0, REPEATS = 0x80 };

/* Where things lie in the header. */
enum {
    LABEL_LENGTH_AT = 0,
    HAS_MAP_AT = 1,
    KIND_AT = 2,
    MAP_LENGTH_AT = 5,
    MAP_BITS_AT = 7,
    WIDTH_AT = 12,
    HEIGHT_AT = 14,
    BITS_AT = 16,
    FLAGS_AT = 17,
    HEADER_BYTES = 18
};

static bool is_color_depth(int bits) {
    return bits == 15 || bits == 16 || bits == 24 || bits == 32;
}

bool tga_read_header(const uint8_t *bytes, size_t size, tga_header *header) {
    if (size < HEADER_BYTES)
        return false;
    int kind = bytes[KIND_AT] & ~RUNS, bits = bytes[BITS_AT], has_map = bytes[HAS_MAP_AT];
    size_t map_bytes =
        has_map ? little_endian(bytes + MAP_LENGTH_AT, 2) * ((bytes[MAP_BITS_AT] + 7u) / 8) : 0;
    *header = (tga_header){little_endian(bytes + WIDTH_AT, 2),
                           little_endian(bytes + HEIGHT_AT, 2),
                           (bits + 7u) / 8,
                           HEADER_BYTES + bytes[LABEL_LENGTH_AT] + map_bytes,
                           bytes[KIND_AT] & RUNS,
                           bytes[FLAGS_AT] & RIGHT_TO_LEFT};
    return kind >= MAPPED && kind <= GREY && has_map <= 1 && (has_map || kind != MAPPED) &&
           (!has_map || is_color_depth(bytes[MAP_BITS_AT])) &&
           (kind == TRUE_COLOR ? is_color_depth(bits) : bits == 8 || bits == 16) &&
           header->width > 0 && header->height > 0 && !(bytes[FLAGS_AT] & INTERLEAVING);
}

bool tga_is_whole(const uint8_t *bytes, size_t size, const tga_header *header) {
    int64_t left = (int64_t)header->width * header->height;
    uint64_t at = header->pixels_at;
    if (!header->has_runs)
        return at + (uint64_t)left * header->pixel_bytes <= size;
    while (left > 0 && at < size) {
        int count = (bytes[at] & ~REPEATS) + 1;
        at += 1 + header->pixel_bytes * (bytes[at] & REPEATS ? 1 : (size_t)count);
        left -= count;
    }
    return left <= 0 && at <= size;
}
