/* Whole matches on a simulated clock. */
#include <stdlib.h>

#include "tests/unit/net/model_network.h"

#define CALM_WEATHER ((model_weather){.delay_ms = 10})

/* There is one thread here, so ThreadSanitizer would only take long. */
#ifdef __SANITIZE_THREAD__
enum { SEEDS = 1 };
#else
enum { SEEDS = 12 };
#endif

static const toy_state *final_state(const model_peer *peer) {
    return peer->sim.confirmed;
}

/* The same inputs, with no network. */
static uint64_t hash_of_local_play(const net_config *config, uint32_t ticks) {
    toy_game game = {.input_size = config->identity.input_size};
    simulation sim = {.rules = toy_rules(&game)};
    assert_true(simulation_begin(&sim, &config->terms.start, NULL));
    for (uint32_t tick = 0; tick < ticks; tick++) {
        match_row row = {.present = all_players(sim.players)};
        for (int player = 0; player < sim.players && tick >= config->terms.input_delay; player++) {
            uint8_t input[SC_MAX_INPUT_BYTES];
            toy_input(player, tick - config->terms.input_delay, input);
            memcpy(row.inputs + player * game.input_size, input, game.input_size);
        }
        assert_true(simulation_run(&sim, &row, 1, 0, NULL));
    }
    uint64_t hash = simulation_confirmed_hash(&sim);
    simulation_free(&sim);
    return hash;
}

static void play_as_if_local(model_network *network, const net_config *config, uint32_t ticks) {
    model_run_to_end(network);
    assert_int_equal(simulation_confirmed_hash(&network->peers[0].sim),
                     hash_of_local_play(config, ticks));
    for (const model_peer *peer = network->peers; peer < network->peers + network->peer_count;
         peer++) {
        assert_same_ending(network->peers, peer);
        assert_int_equal(peer->game.first_runs, ticks);
        assert_int_equal(peer->game.confirmations, ticks);
        assert_int_equal(peer->net.counters.malformed, 0);
    }
}

TEST(four_peers_in_foul_weather_agree_and_lose_under_one_tick_in_a_hundred) {
    enum { TICKS = 1800 };
    uint64_t stalls = 0, pauses = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        net_config config = model_config(4, TICKS);
        model_network *network = model_create_match(FOUL_WEATHER, seed, config);
        play_as_if_local(network, &config, TICKS);
        for (const model_peer *peer = network->peers; peer < network->peers + 4; peer++) {
            const net_counters *counters = &peer->net.counters;
            assert_in_range(counters->stalls + counters->pauses, 0, TICKS / 100 - 1);
            assert_true(peer->sim.rollbacks > 0 && counters->stale > 0);
            stalls += counters->stalls;
            pauses += counters->pauses;
        }
        model_destroy(network);
    }
    print_message("of %d ticks, %d stalled and %d were left out to keep in step\n",
                  SEEDS * TICKS * 4, (int)stalls, (int)pauses);
}

TEST(any_terms_in_any_weather_end_as_local_play_does) {
    random_source random = {7};
    for (uint64_t seed = 0; seed < 4 * SEEDS; seed++) {
        uint32_t ticks = (uint32_t)random_int(&random, 1, 150);
        net_config config = model_config(random_int(&random, 2, 4), ticks);
        if (random_one_in(&random, 2)) { /* the rules end it instead */
            config.terms.tick_limit = 0;
            config.terms.start.setup_size = sizeof ticks;
            memcpy(config.terms.start.setup, &ticks, sizeof ticks);
        }
        config.identity.input_size = (uint32_t)random_int(&random, 1, SC_MAX_INPUT_BYTES);
        config.terms.input_delay = (uint32_t)random_int(&random, 0, NET_MAX_INPUT_DELAY);
        config.unpaced = seed % 4 == 3;
        model_weather weather = {.loss_percent = random_int(&random, 0, 35),
                                 .duplicate_percent = 30};
        weather.delay_ms = random_int(&random, 0, 150);
        weather.jitter_ms = random_int(&random, 0, weather.delay_ms);

        model_network *network = model_create_match(weather, seed, config);
        play_as_if_local(network, &config, ticks);
        model_destroy(network);
    }
}

TEST(within_the_input_delay_nothing_is_guessed) {
    model_network *network = model_create_match((model_weather){0}, 1, model_config(2, 200));
    model_run_to_end(network);
    assert_int_equal(network->peers[0].game.repeats + network->peers[1].game.repeats, 0);
    model_destroy(network);
}

TEST(a_fast_clock_is_held_back_before_it_stalls) {
    for (int fast = 0; fast < 3; fast++) {
        model_network *network = model_create_match(FOUL_WEATHER, 2, model_config(3, 0));
        network->peers[fast].tick_period -= network->peers[fast].tick_period / 50;
        model_run_for(network, 30 * KIF_SECOND);
        const net_peer *ahead = &network->peers[fast].net;
        const net_peer *behind = &network->peers[(fast + 1) % 3].net;
        assert_in_range(abs((int)(ahead->tick - behind->tick)), 0, 6);
        assert_in_range(ahead->counters.pauses, 25, 50);
        assert_in_range(ahead->counters.stalls, 0, 5);
        assert_in_range((int)net_round_trip_ms(ahead), 80, 120);
        model_destroy(network);
    }
}

TEST(an_outage_shorter_than_the_time_out_only_stalls) {
    net_config config = model_config(3, 300);
    model_network *network = model_create_match(FOUL_WEATHER, 3, config);
    model_run_for(network, 2 * KIF_SECOND);
    network->peers[2].unplugged = true;
    model_run_for(network, MODEL_TIMEOUT * 3 / 4);
    network->peers[2].unplugged = false;
    play_as_if_local(network, &config, 300);
    assert_true(network->peers[1].net.counters.stalls > 30);
    model_destroy(network);
}

typedef enum way_to_go { LEAVES, VANISHES, HANGS, WAYS_TO_GO } way_to_go;

static model_network *match_where_one_goes(int who, way_to_go way, uint64_t seed) {
    net_config config = model_config(4, 400);
    config.unpaced = seed % 2;
    model_network *network = model_create_match(FOUL_WEATHER, seed, config);
    model_run_for(network, 3 * KIF_SECOND);
    model_peer *goer = &network->peers[who];
    assert_true(goer->net.running);
    if (way == LEAVES)
        net_leave(&goer->net, network->now);
    goer->unplugged = way == VANISHES;
    goer->hung = way == HANGS;
    model_run_to_end(network);
    return network;
}

TEST(a_player_who_goes_is_absent_from_the_same_tick_for_all) {
    for (uint64_t seed = 0; seed < 3 * WAYS_TO_GO; seed++) {
        way_to_go way = seed % WAYS_TO_GO;
        model_network *network = match_where_one_goes(2, way, seed);
        int gone = network->peers[2].net.player;
        for (int stayer = 1; stayer < 4; stayer += 2) {
            const model_peer *peer = &network->peers[stayer];
            assert_same_ending(network->peers, peer);
            assert_int_equal(peer->net.streams[gone].parting,
                             way == LEAVES ? PARTING_LEFT : PARTING_TIMED_OUT);
            assert_in_range(final_state(peer)->ticks_present[gone], 30, 190);
            assert_int_equal(final_state(peer)->ticks_present[peer->net.player], 400);
        }
        if (way == HANGS)
            assert_contains(network->peers[2].net.failure.message, "has dropped this player");
        model_destroy(network);
    }
}

TEST(joiners_are_told_when_the_host_goes) {
    for (way_to_go way = 0; way < WAYS_TO_GO; way++) {
        model_network *network = match_where_one_goes(0, way, way);
        for (int joiner = 1; joiner < 4; joiner++)
            assert_contains(network->peers[joiner].net.failure.message,
                            way == LEAVES ? "the-host has left" : "the-host has stopped answering");
        model_destroy(network);
    }
}

TEST(a_desync_ends_the_match_for_everyone_with_its_tick) {
    for (int stray = 0; stray < 3; stray++) {
        model_network *network = model_create_match(FOUL_WEATHER, 5, model_config(3, 0));
        network->peers[stray].game.stray_at = 100;
        model_run_to_end(network);
        for (int i = 0; i < 3; i++)
            assert_contains(network->peers[i].net.failure.message, "differ by tick 120");
        model_destroy(network);
    }
}

TEST(a_desync_on_the_very_last_tick_is_told_to_all) {
    for (int seed = 0; seed < 24; seed++) {
        int players = 2 + seed % 3;
        model_network *network =
            model_create_match(FOUL_WEATHER, (uint64_t)seed, model_config(players, 100));
        network->peers[seed / 3 % players].game.stray_at = 99;
        model_run_to_end(network);
        for (int i = 0; i < players; i++)
            assert_contains(network->peers[i].net.failure.message, "differ by tick 100");
        model_destroy(network);
    }
}

TEST(a_peer_that_goes_silent_at_the_end_does_not_spoil_a_finished_match) {
    for (int silent = 0; silent < 2; silent++) {
        model_network *network = model_create_match(CALM_WEATHER, 3, model_config(2, 100));
        const model_peer *other = &network->peers[!silent];
        while (!other->sim.finished) {
            network->peers[silent].hung = network->peers[silent].net.tick == 99;
            model_run_for(network, KIF_MILLISECOND);
        }
        network->peers[silent].unplugged = true;
        model_run_to_end(network);
        assert_string_equal(other->net.failure.message, "");
        model_destroy(network);
    }
}

TEST(the_count_of_packets_may_wrap) {
    model_network *network = model_create_match(CALM_WEATHER, 4, model_config(2, 300));
    model_run_for(network, KIF_SECOND);
    for (int half = 0; half < 2; half++) { /* in leaps that the receiver takes for losses */
        for (int i = 0; i < 2; i++)
            network->peers[i].net.links[!i].sent_sequence += INT32_MAX - 100;
        model_run_for(network, KIF_SECOND / 4);
    }
    model_run_to_end(network);
    assert_in_range(network->peers[0].net.links[1].heard_sequence, 1, 1000);
    assert_same_ending(&network->peers[0], &network->peers[1]);
    model_destroy(network);
}

TEST(the_hosts_tick_limit_holds_for_all_and_a_joiners_for_itself) {
    model_network *network = model_create(CALM_WEATHER, 6);
    const model_peer *host = model_add_peer(network, model_config(3, 100));
    const model_peer *endless = model_add_peer(network, model_config(3, 0));
    const model_peer *hasty = model_add_peer(network, model_config(3, 40));
    model_run_to_end(network);
    assert_same_ending(host, endless);
    assert_int_equal(host->sim.confirmed_tick, 100);
    assert_int_equal(hasty->sim.confirmed_tick, 40);
    model_destroy(network);
}

TEST(joiners_are_not_blamed_for_a_host_that_is_slow_to_start) {
    net_config config = model_config(3, 100);
    model_network *network = model_create_match(CALM_WEATHER, 8, config);
    network->peers[0].hung = true;
    model_run_for(network, MODEL_TIMEOUT * 5 / 2);
    network->peers[0].hung = false;
    play_as_if_local(network, &config, 100);
    model_destroy(network);
}

static uint64_t hash_of_unpaced_bots(model_weather weather, uint64_t seed, bool rules_end_it) {
    const uint32_t ticks = 100;
    net_config config = model_config(2, rules_end_it ? 0 : ticks);
    config.unpaced = true;
    config.terms.start.setup_size = rules_end_it ? sizeof ticks : 0;
    memcpy(config.terms.start.setup, &ticks, sizeof ticks);
    model_network *network = model_create_match(weather, seed, config);
    network->peers[0].is_bot = network->peers[1].is_bot = true;
    model_run_to_end(network);
    assert_same_ending(&network->peers[0], &network->peers[1]);
    uint64_t hash = simulation_confirmed_hash(&network->peers[0].sim);
    model_destroy(network);
    return hash;
}

TEST(unpaced_bots_play_the_same_match_in_any_weather) {
    for (uint64_t seed = 0; seed < 4; seed++)
        assert_int_equal(hash_of_unpaced_bots(FOUL_WEATHER, seed, seed % 2),
                         hash_of_unpaced_bots(CALM_WEATHER, seed, seed % 2));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(four_peers_in_foul_weather_agree_and_lose_under_one_tick_in_a_hundred),
        cmocka_unit_test(any_terms_in_any_weather_end_as_local_play_does),
        cmocka_unit_test(within_the_input_delay_nothing_is_guessed),
        cmocka_unit_test(a_fast_clock_is_held_back_before_it_stalls),
        cmocka_unit_test(an_outage_shorter_than_the_time_out_only_stalls),
        cmocka_unit_test(a_player_who_goes_is_absent_from_the_same_tick_for_all),
        cmocka_unit_test(joiners_are_told_when_the_host_goes),
        cmocka_unit_test(a_desync_ends_the_match_for_everyone_with_its_tick),
        cmocka_unit_test(a_desync_on_the_very_last_tick_is_told_to_all),
        cmocka_unit_test(a_peer_that_goes_silent_at_the_end_does_not_spoil_a_finished_match),
        cmocka_unit_test(the_count_of_packets_may_wrap),
        cmocka_unit_test(the_hosts_tick_limit_holds_for_all_and_a_joiners_for_itself),
        cmocka_unit_test(joiners_are_not_blamed_for_a_host_that_is_slow_to_start),
        cmocka_unit_test(unpaced_bots_play_the_same_match_in_any_weather),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
