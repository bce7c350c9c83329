#include "tests/unit/net/model_network.h"

#include <stdlib.h>

kif_address model_address(int index) {
    return (kif_address){.v4 = {.sin_family = AF_INET,
                                .sin_port = (in_port_t)index,
                                .sin_addr = {htonl(INADDR_LOOPBACK)}}};
}

static bool happens(model_network *network, int percent) {
    return random_int(&network->random, 0, 99) < percent;
}

static void fill_packet(model_packet *packet, int from, int to, const uint8_t *bytes, size_t size) {
    packet->from = from;
    packet->to = to;
    packet->size = size;
    memcpy(packet->bytes, bytes, size);
}

static void send_packet(void *context, const kif_address *to, const uint8_t *bytes, size_t size) {
    model_peer *sender = context;
    model_network *network = sender->network;
    const model_weather *weather = &network->weather;
    int from = (int)(sender - network->peers), receiver = to ? to->v4.sin_port : 0;
    if (receiver >= network->peer_count) {
        fill_packet(&network->last_stray, from, receiver, bytes, size);
        network->stray_bytes += size;
        return;
    }
    if (sender->unplugged || happens(network, weather->loss_percent))
        return;
    for (int copies = 1 + happens(network, weather->duplicate_percent); copies > 0; copies--) {
        model_packet *packet = malloc(sizeof *packet);
        if (!packet || network->flying_count == MODEL_MAX_FLYING)
            abort();
        fill_packet(packet, from, receiver, bytes, size);
        int jitter = random_int(&network->random, -weather->jitter_ms, weather->jitter_ms);
        packet->arrives = network->now + (weather->delay_ms + jitter) * KIF_MILLISECOND;
        network->flying[network->flying_count++] = packet;
    }
}

static uint64_t random_token(void *context) {
    random_source *random = &((model_peer *)context)->network->random;
    uint64_t high = random_bits(random);
    return high << 32 | random_bits(random);
}

model_network *model_create(model_weather weather, uint64_t seed) {
    model_network *network = calloc(1, sizeof *network);
    if (!network)
        abort();
    network->weather = weather;
    network->random.state = seed;
    network->now = random_bits(&network->random) * INT64_C(1000); /* stamps wrap in some runs */
    return network;
}

void model_destroy(model_network *network) {
    for (int i = 0; i < network->peer_count; i++)
        simulation_free(&network->peers[i].sim);
    for (int i = 0; i < network->flying_count; i++)
        free(network->flying[i]);
    free(network);
}

net_config model_config(int players, uint32_t tick_limit) {
    return (net_config){
        .host_name = "the-host",
        .identity = {"toy", 1, TOY_INPUT_BYTES, MODEL_TICK_RATE},
        .terms = {.start.players = players, .input_delay = 2, .tick_limit = tick_limit},
        .timeout = MODEL_TIMEOUT};
}

model_peer *model_add_peer(model_network *network, net_config config) {
    model_peer *peer = &network->peers[network->peer_count];
    config.is_host = network->peer_count++ == 0;
    config.transport = (net_transport){peer, send_packet, random_token};
    peer->network = network;
    peer->game.input_size = config.identity.input_size;
    peer->sim = (simulation){.rules = toy_rules(&peer->game), .version = 1, .will_guess = true};
    /* No two clocks agree: these are up to a thousandth off, and out of phase. */
    int period = (int)(KIF_SECOND / MODEL_TICK_RATE);
    peer->tick_period = period + random_int(&network->random, -period / 1000, period / 1000);
    peer->next_turn = network->now + random_int(&network->random, 0, period);
    net_init(&peer->net, &config, network->now);
    return peer;
}

model_network *model_create_match(model_weather weather, uint64_t seed, net_config config) {
    model_network *network = model_create(weather, seed);
    for (int i = 0; i < config.terms.start.players; i++)
        model_add_peer(network, config);
    return network;
}

static void take_turn(model_peer *peer, int64_t now) {
    if (peer->hung || !peer->net.running || peer->net.leaving)
        return;
    if (peer->sim.finished) {
        net_conclude(&peer->net, now);
        return;
    }
    if (!peer->sim.confirmed) {
        peer->sim.tick_limit = peer->net.config.terms.tick_limit;
        assert_true(simulation_begin(&peer->sim, &peer->net.config.terms.start, NULL));
    }
    uint8_t input[SC_MAX_INPUT_BYTES];
    toy_input(peer->net.player, peer->net.tick, input);
    if (peer->is_bot)
        input[0] = (uint8_t)((const toy_state *)simulation_shown_state(&peer->sim))->mix;
    net_turn turn;
    net_take_turn(&peer->net, input, now, &turn);
    if (turn.confirmed + turn.guessed > 0)
        assert_true(simulation_run(&peer->sim, turn.rows, turn.confirmed, turn.guessed, NULL));
    net_compare_checkpoint(&peer->net, peer->sim.checkpoint, now);
    if (peer->sim.finished)
        net_conclude(&peer->net, now);
}

/* As the network thread does, a peer sleeps until a packet or its deadline comes. */
static void wake(model_peer *peer, int64_t now) {
    net_update(&peer->net, now);
    peer->deadline = net_next_deadline(&peer->net);
}

static void deliver_arrivals(model_network *network) {
    for (int i = 0; i < network->flying_count;) {
        model_packet *packet = network->flying[i];
        if (packet->arrives > network->now) {
            i++;
            continue;
        }
        network->flying[i] = network->flying[--network->flying_count];
        model_peer *receiver = &network->peers[packet->to];
        kif_address from = model_address(packet->from);
        /* A peer that has left has closed its socket. */
        if (!receiver->unplugged && !net_has_left(&receiver->net)) {
            net_receive(&receiver->net, &from, packet->bytes, packet->size, network->now);
            wake(receiver, network->now);
        }
        free(packet);
    }
}

void model_run_for(model_network *network, int64_t duration) {
    const int64_t step = 2 * KIF_MILLISECOND;
    for (int64_t end = network->now + duration; network->now < end; network->now += step) {
        deliver_arrivals(network);
        for (int i = 0; i < network->peer_count; i++) {
            model_peer *peer = &network->peers[i];
            if (peer->deadline <= network->now)
                wake(peer, network->now);
            if (peer->next_turn > network->now)
                continue;
            peer->next_turn += peer->tick_period;
            take_turn(peer, network->now);
            peer->deadline = net_next_deadline(&peer->net);
        }
    }
}

static bool all_are_done(const model_network *network) {
    for (const model_peer *peer = network->peers; peer < network->peers + network->peer_count;
         peer++)
        if (!peer->unplugged && !peer->hung && !net_has_left(&peer->net))
            return false;
    return true;
}

void model_run_to_end(model_network *network) {
    for (int tenths = 0; !all_are_done(network); tenths++) {
        assert_in_range(tenths, 0, 6000);
        model_run_for(network, KIF_SECOND / 10);
    }
}

size_t model_inject(model_network *network, int from, int to, const net_packet *packet) {
    uint8_t bytes[NET_MAX_PACKET];
    size_t size = packet_encode(packet, bytes);
    kif_address address = model_address(from);
    net_receive(&network->peers[to].net, &address, bytes, size, network->now);
    return size;
}

void assert_same_ending(const model_peer *one, const model_peer *other) {
    assert_string_equal(one->net.failure.message, "");
    assert_string_equal(other->net.failure.message, "");
    assert_true(one->sim.finished && other->sim.finished);
    assert_int_equal(one->sim.confirmed_tick, other->sim.confirmed_tick);
    assert_int_equal(simulation_confirmed_hash(&one->sim), simulation_confirmed_hash(&other->sim));
}
