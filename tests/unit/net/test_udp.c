#include <ifaddrs.h>
#include <net/if.h>
#include <poll.h>
#include <stdio.h>
#include <unistd.h>

#include "kernel_if/net/udp.h"
#include "tests/unit/support/testing.h"

static kif_address resolved(const char *host, int port) {
    char text[64];
    snprintf(text, sizeof text, "%s:%d", host, port);
    kif_address_list list;
    assert_true(kif_resolve(text, true, &list, NULL));
    assert_int_equal(list.count, 1);
    return list.items[0];
}

static kif_address expect_packet(int fd, const char *text) {
    assert_int_equal(poll(&(struct pollfd){fd, POLLIN, 0}, 1, 10000), 1);
    char bytes[16];
    size_t size;
    kif_address from;
    assert_true(kif_udp_receive(fd, bytes, sizeof bytes, &size, &from));
    assert_int_equal(size, strlen(text));
    assert_memory_equal(bytes, text, size);
    return from;
}

static void talk(const char *listen_on, const char *call) {
    kif_address address = resolved(listen_on, 0);
    int host = kif_udp_listen(&address, listen_on, NULL);
    if (host < 0 && address.any.sa_family == AF_INET6)
        skip(); /* this machine has no IPv6 */
    address = resolved(call, kif_udp_port(host));
    int one = kif_udp_connect(&address, call, NULL), other = kif_udp_connect(&address, call, NULL);

    kif_udp_send(one, NULL, "ping", 4);
    kif_address first = expect_packet(host, "ping");
    kif_udp_send(other, NULL, "", 0);
    kif_address second = expect_packet(host, "");
    assert_true(kif_same_address(&first, &first));
    assert_false(kif_same_address(&first, &second));
    assert_memory_not_equal(&first.reached, &in6addr_any, sizeof first.reached);
    kif_udp_send(host, &first, "pong", 4);
    expect_packet(one, "pong");

    sc_error error;
    assert_int_equal(kif_udp_listen(&address, "there", &error), -1);
    assert_contains(error.message, "choose another port");
    close(host);
    close(one);
    close(other);
}

TEST(packets_go_both_ways_over_ipv4) {
    talk("127.0.0.1", "127.0.0.1");
}

TEST(packets_go_both_ways_over_ipv6) {
    talk("[::1]", "[::1]");
}

TEST(an_ipv6_socket_serves_ipv4_callers) {
    talk("[::ffff:127.0.0.1]", "127.0.0.1");
}

TEST(a_bare_port_means_every_address_of_both_kinds) {
    kif_address_list list;
    assert_true(kif_resolve("7777", true, &list, NULL));
    assert_int_equal(list.count, 2);
    assert_true(IN6_IS_ADDR_UNSPECIFIED(&list.items[0].v6.sin6_addr));
    assert_int_equal(ntohs(list.items[0].v6.sin6_port), 7777);
    assert_int_equal(list.items[1].any.sa_family, AF_INET);
}

TEST(a_badly_written_address_gets_examples) {
    static const char *const wrong[] = {"",
                                        "7777",
                                        "127.0.0.1",
                                        "127.0.0.1:",
                                        ":7777",
                                        "::1:7777",
                                        "[::1]",
                                        "[::1:7777",
                                        "[]:7777",
                                        "127.0.0.1:0",
                                        "127.0.0.1:65536",
                                        "127.0.0.1:-1",
                                        "127.0.0.1:77x",
                                        "127.0.0.1:99999999999999999999"};
    for (size_t i = 0; i < sizeof wrong / sizeof wrong[0]; i++) {
        kif_address_list list;
        sc_error error;
        assert_false(kif_resolve(wrong[i], false, &list, &error));
        assert_contains(error.message, "[::1]:7777");
    }
}

TEST(a_host_on_every_address_is_named_by_those_that_others_can_call) {
    static const struct {
        const char *host;
        unsigned flags;
    } machine[] = {{"127.0.0.1", IFF_RUNNING | IFF_LOOPBACK},
                   {"[2001:db8::5]", IFF_RUNNING},
                   {"[fe80::1]", IFF_RUNNING},
                   {"198.51.100.1", IFF_UP},
                   {"192.0.2.10", IFF_RUNNING}};
    enum { LINKS = sizeof machine / sizeof *machine };
    kif_address addresses[LINKS];
    struct ifaddrs links[LINKS + 1] = {[LINKS] = {.ifa_flags = IFF_RUNNING}};
    for (int i = 0; i < LINKS; i++) {
        addresses[i] = resolved(machine[i].host, 0);
        links[i] = (struct ifaddrs){&links[i + 1], .ifa_flags = machine[i].flags,
                                    .ifa_addr = &addresses[i].any};
    }
    kif_address every = resolved("[::]", 7777), every_v4 = resolved("0.0.0.0", 7777);
    kif_address_names names;
    kif_name_addresses(&every, links, &names);
    assert_int_equal(names.count, 2);
    assert_string_equal(names.items[0], "192.0.2.10:7777");
    assert_string_equal(names.items[1], "[2001:db8::5]:7777");
    kif_name_addresses(&every_v4, links, &names);
    assert_int_equal(names.count, 1);

    links[0].ifa_next = NULL;
    kif_name_addresses(&every, links, &names);
    assert_int_equal(names.count, 1);
    assert_string_equal(names.items[0], "127.0.0.1:7777");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(packets_go_both_ways_over_ipv4),
        cmocka_unit_test(packets_go_both_ways_over_ipv6),
        cmocka_unit_test(an_ipv6_socket_serves_ipv4_callers),
        cmocka_unit_test(a_bare_port_means_every_address_of_both_kinds),
        cmocka_unit_test(a_host_on_every_address_is_named_by_those_that_others_can_call),
        cmocka_unit_test(a_badly_written_address_gets_examples),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
