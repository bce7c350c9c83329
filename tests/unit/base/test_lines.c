/* The reader of text files. */
#include <stdio.h>

#include "engine/base/lines.h"
#include "engine/base/util.h"
#include "tests/unit/support/testing.h"

enum { LIMIT = 1000 };

/* Gives "number:line|" for each line, having checked that a file and memory agree. */
static const char *lines_of(const void *bytes, size_t size) {
    static char listings[2][LIMIT];
    line_reader readers[2];
    assert_true(lines_open_memory(&readers[0], "text", bytes, size, LIMIT, NULL));
    assert_true(lines_open_file(&readers[1], scratch_file("text", bytes, size), LIMIT, NULL));
    for (int i = 0; i < 2; i++) {
        int length = 0;
        listings[i][0] = '\0';
        for (const char *line; (line = lines_next(&readers[i]));)
            length +=
                snprintf(listings[i] + length, LIMIT - length, "%d:%s|", readers[i].number, line);
        lines_close(&readers[i]);
    }
    assert_string_equal(listings[0], listings[1]);
    return listings[0];
}

#define LINES_OF(literal) lines_of(literal, sizeof(literal) - 1)

TEST(line_ends_marks_blanks_and_comments_make_no_difference) {
    assert_string_equal(LINES_OF("a b\n\n # note\nc"), "1:a b|4:c|");
    assert_string_equal(LINES_OF("\xef\xbb\xbf a b\t\r\n\r\n#\r\n\xc2\xa0"
                                 "c\r\n\x1a"),
                        "1:a b|4:c|");
    assert_string_equal(LINES_OF("a b\r\r\rc\r"), "1:a b|4:c|");
    assert_string_equal(LINES_OF(""), "");
}

TEST(utf16_is_read_in_both_byte_orders) {
    assert_string_equal(LINES_OF("\xff\xfe\xe9\0\r\0\n\0\x3d\xd8\x00\xde"), "1:é|2:😀|");
    assert_string_equal(LINES_OF("\xfe\xff\0\xe9\0\n\xd8\x3d\0x\0"), "1:é|2:\xef\xbf\xbdx|");
}

TEST(a_zero_byte_hides_nothing) {
    assert_string_equal(LINES_OF("x\0y\nz\0\0"), "1:x\x7fy|2:z|");
}

TEST(text_past_the_limit_is_refused) {
    line_reader reader;
    sc_error error;
    assert_false(lines_open_memory(&reader, "big", "12345", 5, 4, &error));
    assert_contains(error.message, "big is too large");
    assert_false(lines_open_file(&reader, scratch_file("big", "12345", 5), 4, &error));
}

TEST(complaints_name_the_line_and_do_not_flood) {
    line_reader reader;
    assert_true(lines_open_memory(&reader, "name", "\nx", 2, LIMIT, NULL));
    lines_next(&reader);
    stderr_capture_begin();
    for (int i = 1; i <= 100; i++)
        lines_complain(&reader, NULL, "problem %d.", i);
    const char *log = stderr_capture_end();
    assert_contains(log, "name:2: problem 20.\nscanout: name has more bad lines");
    assert_null(strstr(log, "problem 21."));
    lines_close(&reader);
}

TEST(lines_are_cut_into_words_and_fields) {
    char words[] = " one\ttwo  ", fields[] = "a , ,b c,", *rest = words;
    assert_string_equal(text_next_word(&rest), "one");
    assert_string_equal(text_next_word(&rest), "two");
    assert_null(text_next_word(&rest));
    rest = fields;
    assert_string_equal(text_next_field(&rest, ','), "a");
    assert_string_equal(text_next_field(&rest, ','), "");
    assert_string_equal(text_next_field(&rest, ','), "b c");
    assert_null(text_next_field(&rest, ','));
    assert_true(text_same("Linux", "lINUX") && !text_same("a", "ab") && !text_same(NULL, NULL));
}

TEST(a_number_must_be_the_whole_word) {
    double number;
    int64_t integer;
    assert_true(text_to_number("-.5e1", &number) && number == -5);
    assert_true(text_to_integer("+010", &integer) && integer == 10);
    const char *bad[] = {NULL, "", "1,5", "1x", "nan", "inf", "1e999"};
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_false(text_to_number(bad[i], &number) || text_to_integer(bad[i], &integer));
    assert_false(text_to_integer("9223372036854775808", &integer));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(line_ends_marks_blanks_and_comments_make_no_difference),
        cmocka_unit_test(utf16_is_read_in_both_byte_orders),
        cmocka_unit_test(a_zero_byte_hides_nothing),
        cmocka_unit_test(text_past_the_limit_is_refused),
        cmocka_unit_test(complaints_name_the_line_and_do_not_flood),
        cmocka_unit_test(lines_are_cut_into_words_and_fields),
        cmocka_unit_test(a_number_must_be_the_whole_word),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
