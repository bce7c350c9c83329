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

#define ACE "ACE\x40\xe2\x01\0\x09\0\0\0"
#define J_7 "J.7\x64\0\0\0\x01\0\0\0"
#define BOB "BOB\x0a\0\0\0\x02\0\0\0"

TEST(the_scores_of_version_1_keep_a_table_of_their_own) {
    static const uint8_t first[] = ACE J_7, second[] = "\2" ACE J_7 BOB;
    score_book book, again;
    assert_true(scores_decode(&book, first, sizeof first - 1, 1, NULL));
    assert_true(book.first.count == 2 && book.present.count == 0);
    assert_int_equal(book.first.entries[0].points, 123456);
    assert_int_equal(book.first.entries[0].wave, 9);
    assert_string_equal(book.first.entries[1].initials, "J.7");

    scores_insert(&book.present, (high_score){"BOB", 10, 2});
    uint8_t written[MOST_STORED_BYTES];
    assert_int_equal(scores_encode(&book, written), sizeof second - 1);
    assert_memory_equal(written, second, sizeof second - 1);
    assert_true(scores_decode(&again, second, sizeof second - 1, 2, NULL));
    assert_memory_equal(&again, &book, sizeof book);
}

TEST(a_bad_table_is_refused_and_changes_nothing) {
    static const uint8_t zeros[(MOST_SCORES + 1) * SCORE_BYTES], overcounted[] = "\2" ACE;
    score_book book = {.present = {{{"OLD", 5, 1}}, 1}};
    sc_error error;
    assert_false(scores_decode(&book, zeros, SCORE_BYTES - 1, 1, &error));
    assert_false(scores_decode(&book, zeros, sizeof zeros, 1, &error));
    assert_contains(error.message, "up to 8 scores");
    assert_false(scores_decode(&book, zeros, 1 + SCORE_BYTES, 2, &error));
    assert_contains(error.message, "initials");
    assert_false(scores_decode(&book, zeros, 0, 2, &error));
    assert_false(scores_decode(&book, overcounted, sizeof overcounted - 1, 2, &error));
    assert_contains(error.message, "cut short");
    assert_string_equal(book.present.entries[0].initials, "OLD");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_best_come_first_and_the_worst_drops_off),
        cmocka_unit_test(nothing_is_no_high_score),
        cmocka_unit_test(the_scores_of_version_1_keep_a_table_of_their_own),
        cmocka_unit_test(a_bad_table_is_refused_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
