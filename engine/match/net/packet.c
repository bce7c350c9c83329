#include "engine/match/net/packet.h"

#define MAGIC UINT32_C(0x504e4353) /* "SCNP" */

/* ---- Encoding ---- */

static void put_checkpoint(wire_writer *writer, match_checkpoint checkpoint) {
    wire_put(writer, WIRE_U32, checkpoint.tick);
    wire_put(writer, WIRE_U64, checkpoint.hash);
}

static void put_inputs(wire_writer *writer, const net_inputs *inputs) {
    wire_put(writer, WIRE_U32, inputs->sequence);
    wire_put(writer, WIRE_U32, inputs->tick);
    wire_put(writer, WIRE_U32, inputs->stamp);
    wire_put(writer, WIRE_U32, inputs->echo);
    put_checkpoint(writer, inputs->checkpoint);
    wire_put(writer, WIRE_U8, inputs->input_size);
    wire_put(writer, WIRE_U8, (uint64_t)inputs->players);
    for (int player = 0; player < inputs->players; player++) {
        const net_run *run = &inputs->runs[player];
        wire_put(writer, WIRE_U32, run->first);
        wire_put(writer, WIRE_U8, run->count);
        wire_put(writer, WIRE_U8, run->parting);
        wire_put_bytes(writer, run->inputs, run->count * inputs->input_size);
    }
}

static void put_body(wire_writer *writer, const net_packet *packet) {
    switch (packet->type) {
    case PACKET_HELLO:
        wire_put(writer, WIRE_U8, 0); /* makes it as long as a refusal */
        identity_put(writer, &packet->hello);
        break;
    case PACKET_REFUSE:
        wire_put(writer, WIRE_U8, packet->refuse.reason);
        identity_put(writer, &packet->refuse.host);
        break;
    case PACKET_OFFER:
        wire_put(writer, WIRE_U64, packet->offered_token);
        break;
    case PACKET_WELCOME:
        wire_put(writer, WIRE_U8, (uint64_t)packet->welcome.joined);
        wire_put(writer, WIRE_U8, (uint64_t)packet->welcome.players);
        break;
    case PACKET_START:
        wire_put(writer, WIRE_U8, (uint64_t)packet->start.player);
        wire_put(writer, WIRE_U8, packet->start.terms.input_delay);
        wire_put(writer, WIRE_U32, packet->start.terms.tick_limit);
        start_put(writer, &packet->start.terms.start);
        break;
    case PACKET_LEAVE:
        wire_put(writer, WIRE_U8, packet->leave.reason);
        put_checkpoint(writer, packet->leave.checkpoint);
        break;
    case PACKET_INPUTS:
        put_inputs(writer, &packet->inputs);
        break;
    case PACKET_JOIN:
    case PACKET_READY:
    case PACKET_BYE:
        break;
    }
}

size_t packet_encode(const net_packet *packet, uint8_t bytes[NET_MAX_PACKET]) {
    wire_writer writer = {.bytes = bytes, .capacity = NET_MAX_PACKET};
    wire_put(&writer, WIRE_U32, MAGIC);
    wire_put(&writer, WIRE_U8, NET_PROTOCOL);
    wire_put(&writer, WIRE_U8, packet->type);
    wire_put(&writer, WIRE_U64, packet->token);
    put_body(&writer, packet);
    wire_put_checksum(&writer, 0);
    return writer.size;
}

/* ---- Decoding ---- */

static int get_players(wire_reader *reader, uint32_t fewest) {
    return (int)wire_get_within(reader, WIRE_U8, fewest, SC_MAX_MATCH_PLAYERS);
}

static void get_checkpoint(wire_reader *reader, match_checkpoint *checkpoint) {
    checkpoint->tick = (uint32_t)wire_get(reader, WIRE_U32);
    checkpoint->hash = wire_get(reader, WIRE_U64);
}

static void get_inputs(wire_reader *reader, net_inputs *inputs) {
    inputs->sequence = (uint32_t)wire_get(reader, WIRE_U32);
    inputs->tick = (uint32_t)wire_get(reader, WIRE_U32);
    inputs->stamp = (uint32_t)wire_get(reader, WIRE_U32);
    inputs->echo = (uint32_t)wire_get(reader, WIRE_U32);
    get_checkpoint(reader, &inputs->checkpoint);
    inputs->input_size = wire_get_within(reader, WIRE_U8, 1, SC_MAX_INPUT_BYTES);
    inputs->players = get_players(reader, 2);
    for (int player = 0; player < inputs->players; player++) {
        net_run *run = &inputs->runs[player];
        run->first = wire_get_within(reader, WIRE_U32, 0, INT32_MAX);
        run->count = (uint32_t)wire_get(reader, WIRE_U8);
        run->parting = wire_get_within(reader, WIRE_U8, PARTING_NONE, PARTING_DESYNC);
        run->inputs = wire_take(reader, run->count * inputs->input_size);
    }
}

static void get_start(wire_reader *reader, net_packet *packet) {
    net_terms *terms = &packet->start.terms;
    packet->start.player = get_players(reader, 1);
    terms->input_delay = wire_get_within(reader, WIRE_U8, 0, NET_MAX_INPUT_DELAY);
    terms->tick_limit = (uint32_t)wire_get(reader, WIRE_U32);
    start_get(reader, &terms->start);
    reader->failed |= packet->start.player >= terms->start.players;
}

static void get_body(wire_reader *reader, net_packet *packet) {
    switch (packet->type) {
    case PACKET_HELLO:
        wire_get_within(reader, WIRE_U8, 0, 0);
        identity_get(reader, &packet->hello);
        break;
    case PACKET_REFUSE:
        packet->refuse.reason = wire_get_within(reader, WIRE_U8, REFUSED_MISMATCH, REFUSED_FULL);
        identity_get(reader, &packet->refuse.host);
        break;
    case PACKET_OFFER:
        packet->offered_token = wire_get(reader, WIRE_U64);
        break;
    case PACKET_WELCOME:
        packet->welcome.joined = get_players(reader, 2);
        packet->welcome.players = get_players(reader, (uint32_t)packet->welcome.joined);
        break;
    case PACKET_START:
        get_start(reader, packet);
        break;
    case PACKET_LEAVE:
        packet->leave.reason = wire_get_within(reader, WIRE_U8, PARTING_LEFT, PARTING_DESYNC);
        get_checkpoint(reader, &packet->leave.checkpoint);
        break;
    case PACKET_INPUTS:
        get_inputs(reader, &packet->inputs);
        break;
    case PACKET_JOIN:
    case PACKET_READY:
    case PACKET_BYE:
        break;
    }
}

bool packet_decode(net_packet *packet, const uint8_t *bytes, size_t size) {
    if (size < WIRE_U64 || size > NET_MAX_PACKET)
        return false;
    wire_reader whole = {.bytes = bytes, .size = size, .offset = size - WIRE_U64};
    wire_reader reader = {.bytes = bytes, .size = whole.offset};
    if (wire_get(&reader, WIRE_U32) != MAGIC || !wire_checksum_matches(&whole, 0))
        return false;

    *packet = (net_packet){0};
    packet->protocol = (uint32_t)wire_get(&reader, WIRE_U8);
    packet->type = wire_get_within(&reader, WIRE_U8, PACKET_HELLO, PACKET_INPUTS);
    packet->token = wire_get(&reader, WIRE_U64);
    /* These two keep their header in every protocol, so that a mismatch can be explained. */
    if (packet->protocol != NET_PROTOCOL)
        return !reader.failed && (packet->type == PACKET_HELLO || packet->type == PACKET_REFUSE);
    get_body(&reader, packet);
    return !reader.failed && reader.offset == reader.size;
}
