/* Network play through the public calls: an engine and a thread for each peer, on loopback. */
#include <pthread.h>
#include <stdio.h>

#include "tests/unit/match/match_fixture.h"

enum { TICKS = 300, PATIENT_SECONDS = 60 };

typedef struct peer {
    pthread_t thread;
    toy_game game;
    sc_rules rules;
    char address[64];
    sc_match_desc desc;
    uint32_t leaves_at; /* or 0 */
    outcome result;
} peer;

static void *run_joiner(void *argument) {
    peer *joiner = argument;
    joiner->result = play(joiner->desc, joiner->leaves_at ? joiner->leaves_at : UINT32_MAX);
    return NULL;
}

static void play_together(peer *peers, int count) {
    for (peer *each = peers; each < peers + count; each++) {
        each->rules = toy_rules(&each->game);
        each->desc.rules = &each->rules;
        each->desc.timeout = PATIENT_SECONDS;
    }
    peers->desc.host = "127.0.0.1:0";
    peers->desc.players = count;
    peers->desc.tick_limit = TICKS;
    sc_engine *engine = open_engine();
    sc_match *match = sc_open_match(engine, &peers->desc, NULL);
    assert_int_equal(sc_get_match_info(match)->status, SC_MATCH_WAITING);
    assert_null(sc_match_state(match));

    for (peer *joiner = peers + 1; joiner < peers + count; joiner++) {
        snprintf(joiner->address, sizeof joiner->address, "127.0.0.1:%d",
                 sc_get_match_info(match)->port);
        assert_string_equal(sc_match_address(match, 0), joiner->address);
        assert_null(sc_match_address(match, 1));
        joiner->desc.join = joiner->address;
        assert_int_equal(pthread_create(&joiner->thread, NULL, run_joiner, joiner), 0);
    }
    peers->result = play_match(match, UINT32_MAX);
    sc_close(engine);
    for (int i = 1; i < count; i++)
        pthread_join(peers[i].thread, NULL);
}

static void assert_same_finish(const outcome *one, const outcome *other) {
    assert_string_equal(other->error.message, "");
    assert_int_equal(other->status, SC_MATCH_FINISHED);
    assert_int_equal(other->ticks, TICKS);
    assert_int_equal(other->hash, one->hash);
}

TEST(four_peers_and_their_recordings_end_in_one_state) {
    uint32_t setup = 9999;
    peer peers[4] = {{.desc = {.setup = &setup, .setup_size = sizeof setup}},
                     {.desc = {.record = scratch_path("joiner.replay")}},
                     {.desc = {.sync_test = true}}};
    play_together(peers, 4);
    for (int i = 0; i < 4; i++) {
        assert_same_finish(&peers->result, &peers[i].result);
        assert_int_equal(peers[i].game.first_runs, TICKS);
        assert_int_equal(peers[i].result.present, 0xf);
    }
    outcome watched =
        play((sc_match_desc){.rules = &peers->rules, .replay = peers[1].desc.record}, UINT32_MAX);
    assert_same_finish(&peers->result, &watched);
}

TEST(the_others_play_on_when_one_leaves_and_so_does_the_replay) {
    peer peers[3] = {{.desc = {.record = scratch_path("host.replay")}}, {.leaves_at = 50}};
    play_together(peers, 3);
    outcome watched =
        play((sc_match_desc){.rules = &peers->rules, .replay = peers->desc.record}, UINT32_MAX);
    assert_same_finish(&peers->result, &peers[2].result);
    assert_same_finish(&peers->result, &watched);
    assert_contains(peers->result.notice, " left");
    assert_string_equal(peers[2].result.notice, peers->result.notice);
    assert_string_equal(watched.notice, peers->result.notice);
}

TEST(a_desync_fails_the_match_on_both_sides_even_on_the_last_tick) {
    for (int round = 0; round < 3; round++) {
        peer peers[2] = {0};
        peers[round % 2].game.stray_at = round ? TICKS - 1 : 40;
        play_together(peers, 2);
        for (int i = 0; i < 2; i++) {
            assert_int_equal(peers[i].result.status, SC_MATCH_FAILED);
            assert_contains(peers[i].result.error.message, "out of sync");
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(four_peers_and_their_recordings_end_in_one_state),
        cmocka_unit_test(the_others_play_on_when_one_leaves_and_so_does_the_replay),
        cmocka_unit_test(a_desync_fails_the_match_on_both_sides_even_on_the_last_tick),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
