/* Bytes for files and packets: little-endian integers, one at a time. Running past the end sets
 * `failed`, after which reads give zeros and writes do nothing, so callers check once, last. */
#ifndef ENGINE_BASE_WIRE_H
#define ENGINE_BASE_WIRE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct wire_writer {
    uint8_t *bytes;
    size_t capacity, size;
    bool failed;
} wire_writer;

typedef struct wire_reader {
    const uint8_t *bytes;
    size_t size, offset;
    bool failed;
} wire_reader;

/* The width of an integer, in bytes. */
typedef enum wire_width { WIRE_U8 = 1, WIRE_U16 = 2, WIRE_U32 = 4, WIRE_U64 = 8 } wire_width;

void wire_put(wire_writer *writer, wire_width width, uint64_t value);
void wire_put_bytes(wire_writer *writer, const void *bytes, size_t size);

uint64_t wire_get(wire_reader *reader, wire_width width);
/* A value outside the range fails the reader, and gives `low`. */
uint32_t wire_get_within(wire_reader *reader, wire_width width, uint32_t low, uint32_t high);
/* Points into the reader's bytes; NULL on failure. */
const uint8_t *wire_take(wire_reader *reader, size_t size);
void wire_get_bytes(wire_reader *reader, void *bytes, size_t size);

/* A checksum of everything from the offset `start` up to here. */
void wire_put_checksum(wire_writer *writer, size_t start);
bool wire_checksum_matches(wire_reader *reader, size_t start);

#endif
