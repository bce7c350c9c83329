/* Ranking high scores, and their stored form. */
#include "game/riftwing/app/scores.h"
#include "tests/unit/support/testing.h"

TEST(the_best_come_first_and_the_worst_drops_off) {
    score_table table = {0};
    for (uint32_t points = 1; points <= MOST_SCORES + 1; points++)
        scores_insert(&table, (high_score){"OLD", points * 10, 1});
    assert_int_equal(table.count, MOST_SCORES);
    assert_int_equal(table.entries[MOST_SCORES - 1].points, 20);
    assert_int_equal(scores_rank(&table, 20), MOST_SCORES);

    scores_insert(&table, (high_score){"NEW", 90, 2});
    assert_string_equal(table.entries[0].initials, "OLD");
    assert_string_equal(table.entries[1].initials, "NEW");
}

TEST(nothing_is_no_high_score) {
    score_table table = {0};
    scores_insert(&table, (high_score){"AAA", 0, 1});
    assert_int_equal(table.count, 0);
}

TEST(version_1_is_written_and_read_byte_for_byte) {
    static const uint8_t stored[] = "ACE\x40\xe2\x01\0\x09\0\0\0"
                                    "J.7\x64\0\0\0\x01\0\0\0";
    score_table table;
    assert_true(scores_decode(&table, stored, sizeof stored - 1, NULL));
    assert_int_equal(table.count, 2);
    assert_int_equal(table.entries[0].points, 123456);
    assert_int_equal(table.entries[0].wave, 9);
    assert_string_equal(table.entries[1].initials, "J.7");

    uint8_t written[MOST_SCORES * SCORE_BYTES];
    assert_int_equal(scores_encode(&table, written), sizeof stored - 1);
    assert_memory_equal(written, stored, sizeof stored - 1);
}

TEST(a_bad_table_is_refused_and_changes_nothing) {
    static const uint8_t zeros[(MOST_SCORES + 1) * SCORE_BYTES];
    score_table table = {{{"OLD", 5, 1}}, 1};
    sc_error error;
    assert_false(scores_decode(&table, zeros, SCORE_BYTES - 1, &error));
    assert_false(scores_decode(&table, zeros, sizeof zeros, &error));
    assert_contains(error.message, "up to 8 scores");
    assert_false(scores_decode(&table, zeros, SCORE_BYTES, &error));
    assert_contains(error.message, "initials");
    assert_string_equal(table.entries[0].initials, "OLD");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_best_come_first_and_the_worst_drops_off),
        cmocka_unit_test(nothing_is_no_high_score),
        cmocka_unit_test(version_1_is_written_and_read_byte_for_byte),
        cmocka_unit_test(a_bad_table_is_refused_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
