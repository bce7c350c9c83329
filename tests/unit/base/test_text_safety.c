/* Users' text stays text, in messages and in JSON. */
#include <math.h>
#include <stdlib.h>

#include "engine/base/json.h"
#include "engine/base/util.h"
#include "kernel_if/base/utf8.h"
#include "tests/unit/support/testing.h"

TEST(every_character_survives_encoding_and_decoding) {
    for (uint32_t code = 1; code < 0x110100; code += code < 0x11000 ? 1 : 61) {
        char text[5];
        int length = kif_utf8_encode(code, text);
        assert_int_equal(length == 0, code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff));
        const char *next = text;
        if (length > 0)
            assert_int_equal(kif_utf8_next(&next), code);
        assert_int_equal(next - text, length);
    }
}

TEST(overlong_cut_off_and_stray_bytes_are_invalid) {
    static const char *const broken[] = {"\xc0\xaf", "\xe0\x80\xaf",     "\xed\xa0\x80", "\xe2\x82",
                                         "\x80",     "\xf4\x90\x80\x80", "\xff"};
    for (size_t i = 0; i < COUNT_OF(broken); i++) {
        const char *next = broken[i];
        assert_int_equal(kif_utf8_next(&next), KIF_UTF8_INVALID);
        assert_ptr_equal(next, broken[i] + 1);
    }
}

TEST(a_message_escapes_what_could_drive_a_terminal) {
    sc_error error;
    assert_false(sc_fail(&error, "%s", "é\033[2J\n\xc2\x9b\xff%s"));
    assert_string_equal(error.message, "é\\x1b[2J\\x0a\\xc2\\x9b\\xff%s");
}

TEST(any_bytes_give_a_message_of_whole_printable_characters) {
    random_source random = {2};
    for (int round = 0; round < 500; round++) {
        char text[700] = {0};
        for (int i = random_int(&random, 0, sizeof text - 2); i >= 0; i--)
            text[i] = (char)random_int(&random, 1, 255);
        sc_error error;
        sc_fail(&error, "%s", text);
        for (const char *next = error.message; *next;) {
            uint32_t code = kif_utf8_next(&next);
            assert_true(code != KIF_UTF8_INVALID && code >= 0x20 && (code < 0x7f || code >= 0xa0));
        }
    }
}

TEST(a_message_that_nobody_takes_is_printed) {
    stderr_capture_begin();
    sc_fail(NULL, "no %s", "luck");
    assert_string_equal(stderr_capture_end(), "scanout: no luck\n");
}

TEST(json_is_nested_and_escaped) {
    char *text;
    size_t size;
    json_writer json = {.file = open_memstream(&text, &size)};
    json_begin_object(&json, NULL);
    json_text(&json, "a\"b", "\\é\x1b\xff");
    json_begin_array(&json, "list");
    json_number(&json, NULL, -1.25e-7);
    json_number(&json, NULL, INFINITY);
    json_bool(&json, NULL, true);
    json_end_array(&json);
    json_begin_object(&json, "empty");
    json_end_object(&json);
    json_end_object(&json);
    fclose(json.file);
    assert_string_equal(text, "{\n  \"a\\\"b\": \"\\\\é\\u001b\\ufffd\",\n"
                              "  \"list\": [\n    -1.25e-07,\n    null,\n    true\n  ],\n"
                              "  \"empty\": {}\n}\n");
    free(text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_character_survives_encoding_and_decoding),
        cmocka_unit_test(overlong_cut_off_and_stray_bytes_are_invalid),
        cmocka_unit_test(a_message_escapes_what_could_drive_a_terminal),
        cmocka_unit_test(any_bytes_give_a_message_of_whole_printable_characters),
        cmocka_unit_test(a_message_that_nobody_takes_is_printed),
        cmocka_unit_test(json_is_nested_and_escaped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
