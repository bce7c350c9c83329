/* Joining, and what becomes of packets that should not have been sent. */
#include "tests/unit/net/model_network.h"

enum { HOST = 0, JOINER = 1, STRANGER = 100, NONCE = 0x1234 };

static net_packet hello(void) {
    return (net_packet){.type = PACKET_HELLO, .token = NONCE, .hello = model_config(2, 0).identity};
}

/* What the host sends back to an address that no peer has; type 0 if nothing. */
static net_packet ask_host(model_network *network, int from, net_packet question) {
    network->last_stray.size = 0;
    model_inject(network, from, HOST, &question);
    net_packet answer = {0};
    if (network->last_stray.size)
        assert_true(packet_decode(&answer, network->last_stray.bytes, network->last_stray.size));
    return answer;
}

static model_network *lone_host(int players) {
    model_network *network = model_create((model_weather){.delay_ms = 10}, 1);
    model_add_peer(network, model_config(players, 200));
    return network;
}

static model_network *match_under_way(void) {
    model_network *network = lone_host(2);
    model_add_peer(network, model_config(2, 0));
    model_run_for(network, KIF_SECOND);
    return network;
}

static void finish_unharmed(model_network *network) {
    model_run_to_end(network);
    assert_same_ending(&network->peers[HOST], &network->peers[JOINER]);
    model_destroy(network);
}

TEST(a_repeated_ping_gets_the_same_pong) {
    model_network *network = lone_host(3);
    uint64_t token = ask_host(network, STRANGER, hello()).offered_token;
    assert_int_equal(ask_host(network, STRANGER, hello()).offered_token, token);
    assert_int_not_equal(ask_host(network, STRANGER + 1, hello()).offered_token, token);

    for (int i = 0; i < 2; i++) {
        net_packet answer = ask_host(network, STRANGER, (net_packet){PACKET_JOIN, .token = token});
        assert_int_equal(answer.type, PACKET_WELCOME);
        assert_int_equal(answer.welcome.joined, 2);
    }
    net_packet leave = {PACKET_LEAVE, .token = token, .leave.reason = PARTING_LEFT};
    for (int i = 0; i < 2; i++)
        assert_int_equal(ask_host(network, STRANGER, leave).type, PACKET_BYE);

    ask_host(network, STRANGER, (net_packet){PACKET_JOIN, .token = token}); /* a late copy */
    assert_int_equal(network->peers[HOST].net.joined, 1);
    model_destroy(network);
}

TEST(a_token_works_only_from_the_address_it_was_sent_to) {
    model_network *network = lone_host(2);
    uint64_t token = ask_host(network, STRANGER, hello()).offered_token;
    assert_int_equal(
        ask_host(network, STRANGER + 1, (net_packet){PACKET_JOIN, .token = token}).type, 0);
    assert_int_equal(ask_host(network, STRANGER, (net_packet){PACKET_JOIN, .token = NONCE}).type,
                     0);
    assert_int_equal(network->peers[HOST].net.counters.foreign, 2);
    assert_int_equal(network->peers[HOST].net.joined, 1);
    model_destroy(network);
}

TEST(a_flood_of_callers_keeps_nobody_from_joining) {
    model_network *network = lone_host(2);
    const model_peer *joiner = model_add_peer(network, model_config(2, 0));
    net_packet packet = hello();
    for (int step = 0; step < 100; step++) {
        for (int i = 0; i < 200; i++, packet.token++) {
            packet.type = i % 2 ? PACKET_HELLO : PACKET_JOIN;
            model_inject(network, STRANGER + i, HOST, &packet);
        }
        model_run_for(network, 2 * KIF_MILLISECOND);
    }
    assert_true(joiner->net.running);
    finish_unharmed(network);
}

/* The key and the messages are the bytes 0, 1, 2 and so on. */
TEST(tokens_are_signed_with_siphash) {
    const token_key key = {{0x0706050403020100, 0x0f0e0d0c0b0a0908}};
    assert_int_equal(token_sign(&key, key.words, 0), 0x726fdb47dd0e0e31);
    assert_int_equal(token_sign(&key, key.words, 1), 0x93f5f5799a932462);
}

/* Some protocol's packet, with only a header and `padding` zeros. */
static size_t encode_bare(uint8_t *bytes, int protocol, int type, uint64_t token, size_t padding) {
    static const uint8_t zeros[100];
    wire_writer writer = {.bytes = bytes, .capacity = NET_MAX_PACKET};
    wire_put_bytes(&writer, "SCNP", 4);
    wire_put(&writer, WIRE_U8, (uint64_t)protocol);
    wire_put(&writer, WIRE_U8, (uint64_t)type);
    wire_put(&writer, WIRE_U64, token);
    wire_put_bytes(&writer, zeros, padding);
    wire_put_checksum(&writer, 0);
    return writer.size;
}

static void pester(model_network *network) {
    kif_address stranger = model_address(STRANGER);
    uint8_t bytes[NET_MAX_PACKET];
    for (int kind = 0; kind < 2 * (PACKET_INPUTS + 1); kind++) {
        for (size_t padding = 0; padding < 100; padding++) {
            size_t size = encode_bare(bytes, NET_PROTOCOL + kind % 2, kind / 2, NONCE, padding);
            network->stray_bytes = 0;
            net_receive(&network->peers[HOST].net, &stranger, bytes, size, network->now);
            assert_in_range(network->stray_bytes, 0, size);
        }
    }
    for (uint32_t version = 1; version <= 2; version++) {
        net_packet packet = hello();
        packet.hello.version = version;
        network->stray_bytes = 0;
        size_t size = model_inject(network, STRANGER, HOST, &packet);
        model_run_for(network, KIF_SECOND / 2); /* nothing is sent again unasked, either */
        assert_in_range(network->stray_bytes, 1, size);
    }
}

TEST(an_unverified_sender_never_gets_back_more_than_it_sent) {
    model_network *network = lone_host(2);
    pester(network);
    model_add_peer(network, model_config(2, 0));
    model_run_for(network, KIF_SECOND);
    pester(network);
    finish_unharmed(network);
}

static void assert_refused(net_config config, const char *words) {
    model_network *network = lone_host(2);
    const model_peer *joiner = model_add_peer(network, config);
    model_run_for(network, KIF_SECOND);
    assert_contains(joiner->net.failure.message, words);
    assert_int_equal(network->peers[HOST].net.joined, 1);
    model_destroy(network);
}

TEST(the_game_and_its_rules_must_match) {
    net_config config = model_config(2, 0);
    config.identity.tick_rate = 30;
    assert_refused(config, "has 60 ticks a second");
    config = model_config(2, 0);
    config.identity.input_size = 5;
    assert_refused(config, "inputs of 4 bytes");
    config.identity.version = 2;
    assert_refused(config, "version 1 of the rules, and this program 2");
    config.identity.name[0] = 'j';
    assert_refused(config, "plays toy, not joy");
}

TEST(a_host_of_another_protocol_is_named_as_such) {
    model_network *network = lone_host(2);
    net_peer *joiner = &model_add_peer(network, model_config(2, 0))->net;
    uint8_t bytes[NET_MAX_PACKET];
    size_t size = encode_bare(bytes, 9, PACKET_REFUSE, joiner->links[HOST].token, 0);
    net_receive(joiner, NULL, bytes, size, network->now);
    assert_contains(joiner->failure.message, "version 9 of the network protocol");
    model_destroy(network);
}

TEST(those_who_find_no_seat_are_told) {
    model_network *network = lone_host(2);
    model_add_peer(network, model_config(2, 0));
    model_run_for(network, 10 * KIF_MILLISECOND);
    const model_peer *just_too_late = model_add_peer(network, model_config(2, 0));
    model_run_for(network, KIF_SECOND);
    const model_peer *late = model_add_peer(network, model_config(2, 0));
    model_run_for(network, KIF_SECOND);
    assert_contains(just_too_late->net.failure.message, "is full");
    assert_contains(late->net.failure.message, "is full");
    finish_unharmed(network);
}

TEST(a_seat_is_kept_while_its_player_waits_and_freed_when_it_goes) {
    model_network *network = lone_host(3);
    const net_peer *host = &network->peers[HOST].net;
    const model_peer *patient = model_add_peer(network, model_config(3, 0));
    model_run_for(network, 3 * MODEL_TIMEOUT);
    assert_int_equal(patient->net.joined, 2);

    network->peers[JOINER].unplugged = true;
    model_run_for(network, 2 * MODEL_TIMEOUT);
    assert_int_equal(host->joined, 1);
    model_add_peer(network, model_config(3, 0));
    const model_peer *last = model_add_peer(network, model_config(3, 0));
    model_run_to_end(network);
    assert_same_ending(&network->peers[HOST], last);
    model_destroy(network);
}

TEST(a_joiner_waits_a_while_for_its_host_and_hears_if_it_gives_up) {
    model_network *network = lone_host(4);
    network->peers[HOST].unplugged = true;
    const model_peer *early = model_add_peer(network, model_config(4, 0));
    model_run_for(network, MODEL_TIMEOUT);
    const model_peer *later = model_add_peer(network, model_config(4, 0));
    model_run_for(network, MODEL_TIMEOUT * 3 / 2);
    assert_contains(early->net.failure.message, "no answer from the-host");

    network->peers[HOST].unplugged = false;
    model_run_for(network, KIF_SECOND);
    assert_int_equal(later->net.joined, 2);
    net_leave(&network->peers[HOST].net, network->now);
    model_run_to_end(network);
    assert_contains(later->net.failure.message, "has left");
    model_destroy(network);
}

/* A packet that the joiner could send next, with no new inputs. */
static net_packet honest_inputs(const model_network *network) {
    const net_peer *host = &network->peers[HOST].net;
    const net_link *link = &host->links[JOINER];
    static const uint8_t inputs[UINT8_MAX * TOY_INPUT_BYTES];
    return (net_packet){PACKET_INPUTS, .token = link->token,
                        .inputs = {.sequence = link->heard_sequence + 1,
                                   .input_size = TOY_INPUT_BYTES,
                                   .players = 2,
                                   .runs = {{link->acknowledged[HOST], .inputs = inputs},
                                            {host->streams[JOINER].count, .inputs = inputs}}}};
}

TEST(impossible_inputs_are_dropped_and_counted) {
    enum { LIES = 8 };
    model_network *network = match_under_way();
    const net_counters *counters = &network->peers[HOST].net.counters;
    net_packet lies[LIES];
    for (int i = 0; i < LIES; i++)
        lies[i] = honest_inputs(network);
    lies[0].inputs.runs[JOINER].first++;                     /* a gap */
    lies[1].inputs.runs[JOINER].count = 200;                 /* too far ahead */
    lies[2].inputs.runs[JOINER].parting = PARTING_TIMED_OUT; /* the host's to decide */
    lies[3].inputs.runs[HOST].first += 100;                  /* never sent */
    lies[4].inputs.runs[HOST].first = 0;                     /* could not have got this far */
    lies[5].inputs.runs[HOST].count = 1;                     /* somebody else's input */
    lies[6].inputs.players = 3;
    lies[7].inputs.input_size = 1;
    for (int i = 0; i < LIES; i++) {
        model_inject(network, JOINER, HOST, &lies[i]);
        assert_int_equal(counters->malformed, i + 1);
    }
    net_packet truth = honest_inputs(network);
    model_inject(network, JOINER, HOST, &truth);
    assert_int_equal(counters->malformed, LIES);
    finish_unharmed(network);
}

TEST(stale_foreign_and_mangled_packets_are_dropped_and_counted) {
    model_network *network = match_under_way();
    net_peer *host = &network->peers[HOST].net;
    host->counters = (net_counters){0};

    net_packet packet = honest_inputs(network);
    model_inject(network, STRANGER, HOST, &packet);
    packet.inputs.sequence--;
    model_inject(network, JOINER, HOST, &packet);
    packet = (net_packet){PACKET_LEAVE, .token = packet.token + 1, .leave.reason = PARTING_LEFT};
    model_inject(network, JOINER, HOST, &packet);
    assert_int_equal(host->counters.stale, 1);
    assert_int_equal(host->counters.foreign, 2);

    packet.token--;
    uint8_t bytes[NET_MAX_PACKET];
    size_t size = packet_encode(&packet, bytes);
    kif_address joiner = model_address(JOINER);
    for (size_t i = 0; i < size; i++) {
        net_receive(host, &joiner, bytes, i, network->now);
        bytes[i] ^= 1;
        net_receive(host, &joiner, bytes, size, network->now);
        bytes[i] ^= 1;
    }
    assert_int_equal(host->counters.malformed, 2 * size);
    assert_int_equal(host->counters.sent, 0);
    finish_unharmed(network);
}

TEST(the_bytes_of_protocol_1_never_change) {
    net_packet packet = {PACKET_INPUTS, .token = UINT64_C(0x8877665544332211),
                         .inputs = {1,
                                    2,
                                    3,
                                    4,
                                    {30, 0xabcd},
                                    2,
                                    2,
                                    {{5, 0, PARTING_NONE, NULL},
                                     {0x106, 2, PARTING_LEFT, (const uint8_t *)"wxyz"}}}};
    static const char expected[] = "SCNP\1\12\x11\x22\x33\x44\x55\x66\x77\x88"
                                   "\1\0\0\0\2\0\0\0\3\0\0\0\4\0\0\0"
                                   "\36\0\0\0\xcd\xab\0\0\0\0\0\0\2\2"
                                   "\5\0\0\0\0\0"
                                   "\6\1\0\0\2\1wxyz";
    uint8_t bytes[NET_MAX_PACKET];
    assert_int_equal(packet_encode(&packet, bytes), sizeof expected - 1 + WIRE_U64);
    assert_memory_equal(bytes, expected, sizeof expected - 1);
}

TEST(there_is_no_desync_before_the_match) {
    model_network *network = lone_host(3);
    uint64_t token = ask_host(network, STRANGER, hello()).offered_token;
    ask_host(network, STRANGER, (net_packet){PACKET_JOIN, .token = token});
    ask_host(network, STRANGER,
             (net_packet){PACKET_LEAVE, .token = token, .leave.reason = PARTING_DESYNC});
    model_add_peer(network, model_config(3, 0));
    model_add_peer(network, model_config(3, 0));
    finish_unharmed(network);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_repeated_ping_gets_the_same_pong),
        cmocka_unit_test(a_token_works_only_from_the_address_it_was_sent_to),
        cmocka_unit_test(a_flood_of_callers_keeps_nobody_from_joining),
        cmocka_unit_test(tokens_are_signed_with_siphash),
        cmocka_unit_test(an_unverified_sender_never_gets_back_more_than_it_sent),
        cmocka_unit_test(the_game_and_its_rules_must_match),
        cmocka_unit_test(a_host_of_another_protocol_is_named_as_such),
        cmocka_unit_test(those_who_find_no_seat_are_told),
        cmocka_unit_test(a_seat_is_kept_while_its_player_waits_and_freed_when_it_goes),
        cmocka_unit_test(a_joiner_waits_a_while_for_its_host_and_hears_if_it_gives_up),
        cmocka_unit_test(impossible_inputs_are_dropped_and_counted),
        cmocka_unit_test(stale_foreign_and_mangled_packets_are_dropped_and_counted),
        cmocka_unit_test(the_bytes_of_protocol_1_never_change),
        cmocka_unit_test(there_is_no_desync_before_the_match),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
