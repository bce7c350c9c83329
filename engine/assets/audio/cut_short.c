/* Tells whether a sound file has lost its end, as after a download that broke off. */
#include <endian.h>
#include <string.h>

#include "engine/assets/audio/audio.h"

/* An Ogg page is a header, whose last byte counts the lengths after it, and those segments. */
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

/* The length of the whole follows the first four letters, or in RF64 the first chunk's header. */
static bool is_shorter_than_stated(const uint8_t *bytes, size_t size) {
    enum { LENGTH_AT = 4, RF64_LENGTH_AT = 20 };
    uint32_t stated = 0;
    if (size < RF64_LENGTH_AT + sizeof stated)
        return false;
    if (memcmp(bytes, "RF64", 4) == 0) {
        memcpy(&stated, bytes + RF64_LENGTH_AT, sizeof stated);
        stated = le32toh(stated);
    } else if (memcmp(bytes, "FORM", 4) == 0 || memcmp(bytes, "RIFX", 4) == 0) {
        memcpy(&stated, bytes + LENGTH_AT, sizeof stated);
        stated = be32toh(stated);
    }
    return stated > size && stated < UNKNOWN_LENGTH;
}

bool audio_is_cut_short(const uint8_t *bytes, size_t size) {
    return has_broken_page(bytes, size) || is_shorter_than_stated(bytes, size);
}
