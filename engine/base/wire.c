#include "engine/base/wire.h"

#include <scanout/engine.h>

#include <limits.h>
#include <string.h>

void wire_put_bytes(wire_writer *writer, const void *bytes, size_t size) {
    writer->failed |= size > writer->capacity - writer->size;
    if (writer->failed || size == 0)
        return;
    memcpy(writer->bytes + writer->size, bytes, size);
    writer->size += size;
}

void wire_put(wire_writer *writer, wire_width width, uint64_t value) {
    uint8_t bytes[WIRE_U64];
    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = (uint8_t)(value >> i * CHAR_BIT);
    wire_put_bytes(writer, bytes, width);
}

const uint8_t *wire_take(wire_reader *reader, size_t size) {
    reader->failed |= size > reader->size - reader->offset;
    if (reader->failed)
        return NULL;
    reader->offset += size;
    return reader->bytes + reader->offset - size;
}

void wire_get_bytes(wire_reader *reader, void *bytes, size_t size) {
    const uint8_t *source = wire_take(reader, size);
    if (source)
        memcpy(bytes, source, size);
    else
        memset(bytes, 0, size);
}

uint64_t wire_get(wire_reader *reader, wire_width width) {
    const uint8_t *bytes = wire_take(reader, width);
    uint64_t value = 0;
    for (size_t i = 0; bytes && i < width; i++)
        value |= (uint64_t)bytes[i] << i * CHAR_BIT;
    return value;
}

uint32_t wire_get_within(wire_reader *reader, wire_width width, uint32_t low, uint32_t high) {
    uint64_t value = wire_get(reader, width);
    reader->failed |= value < low || value > high;
    return reader->failed ? low : (uint32_t)value;
}

void wire_put_checksum(wire_writer *writer, size_t start) {
    wire_put(writer, WIRE_U64, sc_hash(writer->bytes + start, writer->size - start, 0));
}

bool wire_checksum_matches(wire_reader *reader, size_t start) {
    uint64_t expected = sc_hash(reader->bytes + start, reader->offset - start, 0);
    return wire_get(reader, WIRE_U64) == expected && !reader->failed;
}
