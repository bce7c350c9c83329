#include "engine/match/terms/terms.h"

void identity_put(wire_writer *writer, const match_identity *identity) {
    wire_put_bytes(writer, identity->name, MATCH_NAME_BYTES);
    wire_put(writer, WIRE_U32, identity->version);
    wire_put(writer, WIRE_U8, identity->input_size);
    wire_put(writer, WIRE_U32, identity->tick_rate);
}

void identity_get(wire_reader *reader, match_identity *identity) {
    wire_get_bytes(reader, identity->name, MATCH_NAME_BYTES);
    reader->failed |= identity->name[MATCH_NAME_BYTES - 1] != '\0';
    identity->version = wire_get_within(reader, WIRE_U32, 1, UINT32_MAX);
    identity->input_size = wire_get_within(reader, WIRE_U8, 1, SC_MAX_INPUT_BYTES);
    identity->tick_rate = wire_get_within(reader, WIRE_U32, 1, UINT32_MAX);
}

void start_put(wire_writer *writer, const match_start *start) {
    wire_put(writer, WIRE_U8, (uint64_t)start->players);
    wire_put(writer, WIRE_U16, start->setup_size);
    wire_put_bytes(writer, start->setup, start->setup_size);
}

void start_get(wire_reader *reader, match_start *start) {
    start->players = (int)wire_get_within(reader, WIRE_U8, 1, SC_MAX_MATCH_PLAYERS);
    start->setup_size = wire_get_within(reader, WIRE_U16, 0, SC_MAX_SETUP_BYTES);
    wire_get_bytes(reader, start->setup, start->setup_size);
}
