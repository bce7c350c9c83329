/* What a player may leave out of an address, and which addresses are remembered. */
#include "game/riftwing/app/addresses.h"
#include "tests/unit/support/testing.h"

TEST(the_default_port_is_added_only_where_there_is_none) {
    static const char *const examples[][2] = {{"", "7777"},
                                              {"9000", "9000"},
                                              {"192.0.2.10", "192.0.2.10:7777"},
                                              {"192.0.2.10:9", "192.0.2.10:9"},
                                              {"192.0.2.10:", "192.0.2.10:"},
                                              {"cabinet.local", "cabinet.local:7777"},
                                              {"::1", "[::1]:7777"},
                                              {"[::1]", "[::1]:7777"},
                                              {"[::1]:9", "[::1]:9"}};
    for (size_t i = 0; i < sizeof examples / sizeof *examples; i++) {
        network_address whole = address_with_port(examples[i][0]),
                        again = address_with_port(whole.text);
        assert_string_equal(whole.text, examples[i][1]);
        assert_string_equal(again.text, whole.text);
    }
}

TEST(the_latest_hosts_come_first_and_each_only_once) {
    network_address recent[RECENT_HOSTS] = {{""}};
    for (const char *used = "abbcad"; *used; used++)
        address_remember(recent, (network_address){{*used}});
    assert_string_equal(recent[0].text, "d");
    assert_string_equal(recent[1].text, "a");
    assert_string_equal(recent[2].text, "c");
    address_remember(recent, recent[1]);
    assert_string_equal(recent[1].text, "d");
    assert_string_equal(recent[2].text, "c");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_default_port_is_added_only_where_there_is_none),
        cmocka_unit_test(the_latest_hosts_come_first_and_each_only_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
