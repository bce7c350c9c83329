/* Tells whether an Ogg or an MP3 file has lost its end, as after a download that broke off. */
#include <string.h>

#include "engine/assets/audio/audio.h"

/* A page is a header, whose last byte counts the lengths that follow it, and then those segments.
 */
static bool has_broken_page(const uint8_t *bytes, size_t size) {
    enum { PAGE_HEADER_BYTES = 27 };
    size_t at = 0;
    while (at + 4 <= size && memcmp(bytes + at, "OggS", 4) == 0) {
        size_t lengths = at + PAGE_HEADER_BYTES;
        if (lengths > size || lengths + bytes[lengths - 1] > size)
            return true;
        at = lengths + bytes[lengths - 1];
        for (size_t segment = 0; segment < bytes[lengths - 1]; segment++)
            at += bytes[lengths + segment];
    }
    return at > size;
}

/* Four bytes, the highest first, of which an ID3 tag uses only seven bits each. */
static size_t number_at(const uint8_t *bytes, int bits) {
    size_t number = 0;
    for (int i = 0; i < 4; i++)
        number = number << bits | bytes[i];
    return number;
}

/* Most encoders put a Xing header into the first frame, with flags and then the counts they name.
 */
static bool is_shorter_than_stated(const uint8_t *bytes, size_t size) {
    enum { ID3_LENGTH_AT = 6, ID3_HEADER_BYTES = 10, LATEST_XING = 42, XING_BYTES = 16 };
    enum { FLAGS_AT = 4, COUNTS_AT = 8, HAS_FRAME_COUNT = 1, HAS_BYTE_COUNT = 2 };
    size_t frame = 0;
    if (size >= ID3_HEADER_BYTES && memcmp(bytes, "ID3", 3) == 0)
        frame = ID3_HEADER_BYTES + number_at(bytes + ID3_LENGTH_AT, 7);
    if (frame > size || size - frame < LATEST_XING + XING_BYTES || bytes[frame] != 0xff)
        return false;
    const uint8_t *xing = memmem(bytes + frame, LATEST_XING, "Xing", 4);
    if (!xing)
        xing = memmem(bytes + frame, LATEST_XING, "Info", 4);
    size_t flags = xing ? number_at(xing + FLAGS_AT, 8) : 0;
    if (!(flags & HAS_BYTE_COUNT))
        return false;
    size_t stated = number_at(xing + COUNTS_AT + (flags & HAS_FRAME_COUNT ? 4 : 0), 8);
    return size < stated - stated / 100; /* some count a tag that may since have gone */
}

bool audio_is_cut_short(const uint8_t *bytes, size_t size) {
    return has_broken_page(bytes, size) || is_shorter_than_stated(bytes, size);
}
