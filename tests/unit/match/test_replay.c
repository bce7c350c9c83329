#include <stdlib.h>
#include <sys/resource.h>

#include "engine/match/replay/recorder.h"
#include "engine/match/replay/replay.h"
#include "kernel_if/file/file.h"
#include "tests/unit/match/match_fixture.h"

enum { TICKS = 130, HEADER_BYTES = 62, TICK_BYTES = 12, BLOCK_BYTES = 60 * TICK_BYTES + 17 };

static toy_game game;
static sc_rules rules;

static outcome record(uint32_t ticks) {
    game = (toy_game){0};
    rules = toy_rules(&game);
    return play((sc_match_desc){.rules = &rules, .players = 2, .record = scratch_path("match")},
                ticks);
}

static kif_file recorded_bytes(void) {
    kif_file file;
    record(TICKS);
    assert_true(kif_read_file(scratch_path("match"), 1 << 20, &file, NULL));
    return file;
}

static outcome watch(const char *path) {
    return play((sc_match_desc){.rules = &rules, .replay = path}, UINT32_MAX);
}

TEST(a_replay_ends_in_the_recorded_state) {
    static const uint32_t lengths[] = {0, 1, 59, 60, 61, 120, 1000};
    for (size_t i = 0; i < sizeof lengths / sizeof lengths[0]; i++) {
        outcome played = record(lengths[i]), watched = watch(scratch_path("match"));
        assert_int_equal(watched.status, SC_MATCH_FINISHED);
        assert_int_equal(watched.ticks, lengths[i]);
        assert_int_equal(watched.hash, played.hash);
        assert_string_equal(watched.notice, "");
    }
}

TEST(a_file_of_format_1_still_plays) {
    record(0);
    outcome watched = watch("tests/unit/match/format-1.replay");
    assert_int_equal(watched.status, SC_MATCH_FINISHED);
    assert_int_equal(watched.ticks, TICKS);
    assert_int_equal(watched.hash, UINT64_C(0x34167aab1c835e14));
}

TEST(a_file_cut_anywhere_has_all_its_whole_ticks) {
    kif_file file = recorded_bytes();
    for (size_t size = 0; size < file.size; size++) {
        replay in;
        sc_error error;
        assert_int_equal(replay_open(&in, "cut", file.bytes, size, &error), size >= HEADER_BYTES);
        if (size < HEADER_BYTES)
            continue;
        size_t body = size - HEADER_BYTES, in_block = body % BLOCK_BYTES / TICK_BYTES;
        size_t whole = body / BLOCK_BYTES * 60 + (in_block < 60 ? in_block : 60);
        assert_int_equal(in.length, whole < TICKS ? whole : TICKS);
        assert_int_equal(in.ending, REPLAY_CUT_OFF);
    }
    free(file.bytes);
}

TEST(a_cut_off_file_plays_as_far_as_it_goes) {
    kif_file file = recorded_bytes();
    size_t cut = HEADER_BYTES + BLOCK_BYTES + 15 * TICK_BYTES + 5;
    memset(file.bytes + cut, 0, file.size - cut);
    uint64_t expected = record(75).hash;
    for (int padded_with_zeros = 0; padded_with_zeros < 2; padded_with_zeros++) {
        outcome watched =
            watch(scratch_file("cut", file.bytes, padded_with_zeros ? file.size : cut));
        assert_int_equal(watched.status, SC_MATCH_FINISHED);
        assert_int_equal(watched.hash, expected);
        assert_contains(watched.notice, "cut off after 75 ticks");
    }
    free(file.bytes);
}

TEST(damage_is_never_taken_for_a_divergence) {
    kif_file file = recorded_bytes();
    for (size_t i = 0; i < file.size; i++) {
        replay in;
        sc_error error;
        file.bytes[i] ^= 0x40;
        assert_true(
            !replay_open(&in, "bad", file.bytes, file.size, &error) ||
            (in.ending == REPLAY_DAMAGED && in.length == (i - HEADER_BYTES) / BLOCK_BYTES * 60));
        file.bytes[i] ^= 0x40;
    }
    file.bytes[HEADER_BYTES + BLOCK_BYTES + 5] ^= 1;
    outcome watched = watch(scratch_file("bad", file.bytes, file.size));
    assert_int_equal(watched.status, SC_MATCH_FAILED);
    assert_contains(watched.error.message, "damaged after its first 60 ticks");
    free(file.bytes);
}

TEST(a_divergence_is_reported_with_its_very_tick) {
    static const struct {
        uint32_t tick;
        const char *words;
    } cases[] = {
        {1, "at tick 1:"}, {59, "at tick 59:"}, {77, "at tick 77:"}, {129, "at tick 129:"}};
    record(TICKS);
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        game.stray_at = cases[i].tick;
        outcome watched = watch(scratch_path("match"));
        assert_int_equal(watched.status, SC_MATCH_FAILED);
        assert_contains(watched.error.message, cases[i].words);
    }
}

static void assert_unplayable(const char *path, const char *words) {
    outcome watched = watch(path);
    assert_int_equal(watched.status, SC_MATCH_WAITING);
    assert_contains(watched.error.message, words);
}

TEST(a_later_release_plays_it_by_the_rules_that_it_names) {
    const char *path = scratch_path("match");
    record(10);
    rules.version = 3;
    assert_unplayable(path,
                      "needs version 1 of the rules, and the oldest that this program has is 3");
    rules.oldest_version = 1;
    assert_int_equal(watch(path).status, SC_MATCH_FINISHED);
    assert_int_equal(game.version_seen, 1);

    play((sc_match_desc){.rules = &rules, .record = path}, 10);
    rules.input_size += 2; /* the toy goes on reading only the old part */
    assert_int_equal(watch(path).status, SC_MATCH_FINISHED);
    rules.input_size = 1;
    assert_unplayable(path, "has inputs of 4 bytes");
    rules.version = 2;
    assert_unplayable(path, "play it with a newer release");
    rules.name = "other";
    assert_unplayable(path, "a replay of toy, not of other");
}

TEST(what_is_no_replay_is_refused) {
    record(0);
    assert_unplayable(scratch_path("missing"), "No such file");
    assert_unplayable(scratch_file("empty", "", 0), "not a replay");
    assert_unplayable(scratch_file("newer", "SCREPLAY\2\0", 10), "format 2");
    assert_unplayable(scratch_file("short", "SCREPLAY\1\0toy", 13), "before its first tick");
}

TEST(a_full_disk_ends_the_recording_but_not_the_match) {
    struct rlimit before;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &before), 0);
    stderr_capture_begin();
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){HEADER_BYTES + 50 * TICK_BYTES + 1, before.rlim_max});
    outcome played = record(TICKS);
    setrlimit(RLIMIT_FSIZE, &before);
    const char *warning = stderr_capture_end();
    assert_contains(warning, "the recording stops at tick 50");
    assert_int_equal(played.ticks, TICKS);
    assert_int_equal(watch(scratch_path("match")).ticks, 50);
}

static replay replay_of_rows(const match_row *rows, int count, size_t limit, kif_file *file) {
    const char *path = scratch_path("rows");
    recorder *out = recorder_open(path, limit, &(match_identity){"toy", 1, TOY_INPUT_BYTES, 60},
                                  &(match_start){.players = 2}, NULL, NULL);
    for (int tick = 0; tick < count; tick++)
        recorder_add(out, &rows[tick], 0);
    recorder_close(out, 0);
    replay in;
    assert_true(kif_read_file(path, limit, file, NULL));
    assert_true(replay_open(&in, path, file->bytes, file->size, NULL));
    return in;
}

TEST(no_file_makes_a_player_who_has_gone_act_or_return) {
    const match_row forged[] = {{"AAAABBBB", .present = 1}, {"AAAABBBB", .present = 3}};
    kif_file file;
    replay in = replay_of_rows(forged, 2, BLOCK_BYTES, &file);
    for (int tick = 0; tick < 2; tick++) {
        match_row row;
        replay_read_row(&in, TOY_INPUT_BYTES, &row);
        assert_int_equal(row.present, 1);
        assert_memory_equal(row.inputs, "AAAA\0\0\0\0", 8);
    }
    free(file.bytes);
}

TEST(a_recording_stops_before_it_is_too_long_to_play) {
    static const match_row rows[10];
    kif_file file;
    stderr_capture_begin();
    replay in = replay_of_rows(rows, 10, HEADER_BYTES + 7 * TICK_BYTES, &file);
    const char *warning = stderr_capture_end();
    assert_contains(warning, "stops at tick 7");
    assert_int_equal(in.length, 7);
    free(file.bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_replay_ends_in_the_recorded_state),
        cmocka_unit_test(a_file_of_format_1_still_plays),
        cmocka_unit_test(a_file_cut_anywhere_has_all_its_whole_ticks),
        cmocka_unit_test(a_cut_off_file_plays_as_far_as_it_goes),
        cmocka_unit_test(damage_is_never_taken_for_a_divergence),
        cmocka_unit_test(a_divergence_is_reported_with_its_very_tick),
        cmocka_unit_test(a_later_release_plays_it_by_the_rules_that_it_names),
        cmocka_unit_test(what_is_no_replay_is_refused),
        cmocka_unit_test(a_full_disk_ends_the_recording_but_not_the_match),
        cmocka_unit_test(no_file_makes_a_player_who_has_gone_act_or_return),
        cmocka_unit_test(a_recording_stops_before_it_is_too_long_to_play),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
