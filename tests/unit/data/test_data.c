#include <stdio.h>
#include <stdlib.h>

#include <scanout/data.h>

#include "tests/unit/support/testing.h"

typedef const sc_data *parser(const char *name, const void *bytes, size_t size, sc_error *error);

static const sc_data *parse(parser *read, const char *text) {
    sc_error error;
    const sc_data *root = read("file", text, strlen(text), &error);
    if (!root)
        fail_msg("%s", error.message);
    return root;
}

static void assert_refused(parser *read, const char *text, sc_error_kind kind, const char *words) {
    sc_error error;
    assert_null(read("file", text, strlen(text), &error));
    assert_contains(error.message, words);
    assert_int_equal(sc_get_error_kind(&error), kind);
}

TEST(json_keeps_its_order_and_kinds) {
    const sc_data *root = parse(sc_parse_json, "\xef\xbb\xbf{\"z\": [4294967295, -2.5e1, null],\r\n"
                                               "\"a\": \"caf\\u00e9\", \"on\": true, \"no\": {}}");
    assert_int_equal(root->count, 4);
    assert_string_equal(root->children[0].name, "z");
    const sc_data *list = sc_data_find(root, "z");
    assert_true(sc_data_at(list, 0)->number == 4294967295.0 && sc_data_at(list, 1)->number == -25);
    assert_int_equal(sc_data_at(list, 2)->kind, SC_DATA_NULL);
    assert_null(sc_data_at(list, 3));
    assert_null(sc_data_find(sc_data_find(root, "absent"), "a"));
    assert_string_equal(sc_data_text(root, "a", NULL), "café");
    assert_true(sc_data_number(root, "on", 7) == 1 && sc_data_number(root, "a", 7) == 7);
    sc_destroy_data(list); /* no root, so nothing happens */
    assert_int_equal(sc_data_find(root, "no")->kind, SC_DATA_OBJECT);
    sc_destroy_data(root);
    sc_destroy_data(root);
}

TEST(xml_has_attributes_then_elements) {
    const sc_data *root =
        parse(sc_parse_xml, "\xef\xbb\xbf<?xml version='1.0'?>\r\n"
                            "<!DOCTYPE map SYSTEM 'http://example.invalid/a.dtd'>"
                            "<map v='1.10' n='a&amp;b' e=''>\r\n"
                            " <t>one\r\n<![CDATA[<two>]]></t> <t k='0x1'/></map>");
    assert_string_equal(root->name, "map");
    assert_string_equal(root->text, "");
    assert_int_equal(root->count, 5);
    assert_true(sc_data_number(root, "v", 0) == 1.1);
    assert_string_equal(sc_data_text(root, "v", NULL), "1.10");
    assert_string_equal(sc_data_text(root, "n", NULL), "a&b");
    assert_string_equal(sc_data_text(root, "e", NULL), "");
    assert_string_equal(sc_data_text(root, "t", NULL), "one\n<two>");
    assert_true(sc_data_number(sc_data_at(root, 4), "k", 7) == 7);
    sc_destroy_data(root);
}

TEST(a_fault_is_given_with_its_place) {
    assert_refused(sc_parse_json, "{\n\"a\": x}", SC_ERROR_DAMAGED, "file:2:6: ");
    assert_refused(sc_parse_json, "\xff\xfe{", SC_ERROR_UNSUPPORTED, "UTF-16");
    assert_refused(sc_parse_xml, "<a>\n</b>", SC_ERROR_DAMAGED, "file:2:3: ");
    assert_refused(sc_parse_xml, "<a>", SC_ERROR_DAMAGED, "cut short");
}

TEST(xml_declarations_that_expand_are_refused) {
    assert_refused(sc_parse_xml, "<!DOCTYPE a [<!ENTITY e 'ee'>]><a>&e;</a>", SC_ERROR_UNSUPPORTED,
                   "entity \"e\"");
    assert_refused(sc_parse_xml, "<!DOCTYPE a [<!ATTLIST a b CDATA 'bb'>]><a/>",
                   SC_ERROR_UNSUPPORTED, "default attribute \"b\"");
}

static const char *nested(int depth, const char *open, const char *middle, const char *close) {
    static char text[4096];
    char *end = text;
    for (int i = 0; i <= 2 * depth; i++)
        end = stpcpy(end, i < depth ? open : i == depth ? middle : close);
    return text;
}

TEST(nesting_has_a_limit) {
    sc_destroy_data(parse(sc_parse_json, nested(256, "[", "\"[\\\"[\"", "]")));
    sc_destroy_data(parse(sc_parse_xml, nested(256, "<a>", "", "</a>")));
    assert_refused(sc_parse_json, nested(257, "[", "", "]"), SC_ERROR_UNSUPPORTED, "256 levels");
    assert_refused(sc_parse_xml, nested(257, "<a>", "", "</a>"), SC_ERROR_UNSUPPORTED,
                   "256 levels");
}

TEST(arrays_of_any_length_come_back_whole) {
    random_source random = {17};
    static char text[1 << 18];
    for (int round = 0; round < 30; round++) {
        int rows = random_int(&random, 1, 12), lengths[12];
        char *end = text;
        for (int row = 0; row < rows; row++) {
            end = stpcpy(end, row ? ",[" : "[[");
            lengths[row] = random_int(&random, 1, 1 << random_int(&random, 0, 11));
            for (int i = 0; i < lengths[row]; i++)
                end += sprintf(end, "%d%c", row + i, i + 1 < lengths[row] ? ',' : ']');
        }
        stpcpy(end, "]");
        const sc_data *root = parse(sc_parse_json, text);
        for (int row = 0; row < rows; row++) {
            assert_int_equal(root->children[row].count, lengths[row]);
            for (int i = 0; i < lengths[row]; i++)
                assert_int_equal(root->children[row].children[i].number, row + i);
        }
        sc_destroy_data(root);
    }
}

TEST(each_compression_must_fill_its_buffer_exactly) {
    static const char *const twelve_letters[] = {
        "eJxLTEQAAB2aBI0=", "H4sIAAAAAAAAA0tMRAAAdgrj9gwAAAA=", "KLUv/SAMRQAAEGFhAQAbwAI="};
    for (int i = 0; i < 3; i++) {
        sc_error error;
        size_t size;
        char *packed = sc_decode_base64("file", twelve_letters[i], &size, &error), room[14] = "";
        assert_true(sc_decompress("file", packed, size, room, 12, &error));
        assert_string_equal(room, "aaaaaaaaaaaa");
        assert_false(sc_decompress("file", packed, size, room, 11, &error));
        assert_contains(error.message, "more than the 11 bytes");
        assert_false(sc_decompress("file", packed, size, room, 13, &error));
        assert_contains(error.message, "less than the 13 bytes");
        assert_false(sc_decompress("file", packed, size - 2, room, 12, &error));
        assert_contains(error.message, "cut short");
        free(packed);
    }
}

TEST(base64_skips_space_and_refuses_the_rest) {
    sc_error error;
    size_t size;
    char *bytes = sc_decode_base64("file", "\r\n YW\nJjZA== ", &size, &error);
    assert_int_equal(size, 4);
    assert_memory_equal(bytes, "abcd", 4);
    free(bytes);
    assert_null(sc_decode_base64("file", "YW*j", &size, &error));
    assert_null(sc_decode_base64("file", "YWJjZ", &size, &error));
    assert_int_equal(sc_get_error_kind(&error), SC_ERROR_DAMAGED);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(json_keeps_its_order_and_kinds),
        cmocka_unit_test(xml_has_attributes_then_elements),
        cmocka_unit_test(a_fault_is_given_with_its_place),
        cmocka_unit_test(xml_declarations_that_expand_are_refused),
        cmocka_unit_test(nesting_has_a_limit),
        cmocka_unit_test(arrays_of_any_length_come_back_whole),
        cmocka_unit_test(each_compression_must_fill_its_buffer_exactly),
        cmocka_unit_test(base64_skips_space_and_refuses_the_rest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
