/* The packet parser and the protocol behind it. A host and a joiner get to know each other for as
 * long as the first byte says; then one of them is sent the fuzzer's packets, each with the right
 * token and checksum so that it gets past the door. */
#include <string.h>

#include "engine/match/net/protocol.h"
#include "kernel_if/base/clock.h"
#include "tests/fuzz/fuzz.h"

enum { PEERS = 2, STEP = 20 * KIF_MILLISECOND, MOST_STEPS_TO_MEET = 16 };

typedef struct mailbox {
    uint8_t bytes[NET_MAX_PACKET];
    size_t size;
} mailbox;

static net_peer peers[PEERS];
static mailbox last_sent[PEERS];
static const kif_address address = {.v4 = {.sin_family = AF_INET}};
static int64_t now;

static void post(void *context, const kif_address *to, const uint8_t *bytes, size_t size) {
    (void)to;
    net_packet packet;
    /* Nothing that a peer is told may make it send nonsense. */
    REQUIRE(packet_decode(&packet, bytes, size));
    mailbox *box = context;
    memcpy(box->bytes, bytes, size);
    box->size = size;
}

static uint64_t next_token(void *context) {
    return (uint64_t)((mailbox *)context - last_sent) + 1;
}

static void pass_time(net_peer *peer) {
    static const uint8_t input[SC_MAX_INPUT_BYTES] = {1};
    static net_turn turn;
    now += STEP;
    net_update(peer, now);
    if (!peer->running)
        return;
    net_take_turn(peer, input, now, &turn);
    net_compare_checkpoint(peer, (match_checkpoint){peer->confirmed_tick, 0}, now);
    REQUIRE(turn.guessed <= MATCH_MAX_GUESSES);
}

static void meet(int steps) {
    now = 0;
    for (int i = 0; i < PEERS; i++) {
        last_sent[i].size = 0;
        net_config config = {.transport = {&last_sent[i], post, next_token},
                             .is_host = i == NET_HOST,
                             .host_name = "fuzz",
                             .identity = {"toy", 1, 1, 60},
                             .terms.start.players = PEERS,
                             .timeout = KIF_SECOND};
        net_init(&peers[i], &config, now);
    }
    for (int step = 0; step < steps; step++) {
        const mailbox *box = &last_sent[!(step % PEERS)];
        net_receive(&peers[step % PEERS], &address, box->bytes, box->size, now);
        pass_time(&peers[step % PEERS]);
    }
}

static void send_next_packet(wire_reader *script, net_peer *target) {
    uint8_t bytes[NET_MAX_PACKET];
    wire_writer writer = {.bytes = bytes, .capacity = sizeof bytes};
    wire_put_bytes(&writer, "SCNP", 4);
    wire_put(&writer, WIRE_U8, NET_PROTOCOL);
    wire_put(&writer, WIRE_U8, wire_get(script, WIRE_U8));
    wire_put(&writer, WIRE_U64, target->links[target->config.is_host ? 1 : NET_HOST].token);
    size_t size = wire_get(script, WIRE_U8);
    const uint8_t *body = wire_take(script, size);
    wire_put_bytes(&writer, body, body ? size : 0);
    wire_put_checksum(&writer, 0);
    net_receive(target, &address, bytes, writer.size, now);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    wire_reader script = {.bytes = data, .size = size};
    int choice = (int)wire_get(&script, WIRE_U8);
    meet(choice / PEERS % MOST_STEPS_TO_MEET);
    net_peer *target = &peers[choice % PEERS];
    net_receive(target, &address, data, size, now);
    while (!script.failed) {
        send_next_packet(&script, target);
        pass_time(target);
    }
    return 0;
}
