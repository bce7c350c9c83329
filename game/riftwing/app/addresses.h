/* The addresses that players type, and the few that are remembered. */
#ifndef RIFTWING_ADDRESSES_H
#define RIFTWING_ADDRESSES_H

#define DEFAULT_PORT "7777"

/* For the on-screen keyboard: numbers first, and names on a second page. */
#define ADDRESS_KEYS "12345.\n67890:\fabcdefghijk\nlmnopqrstuv\nwxyz.-_%[]:"

/* Room for the longest name of a host, with its port. */
enum { ADDRESS_BYTES = 272, RECENT_HOSTS = 3 };

typedef struct network_address {
    char text[ADDRESS_BYTES];
} network_address;

/* Adds the default port where there is none, and the brackets that an IPv6 address then needs.
 * Digits alone are a port, and nothing at all is the default one. */
network_address address_with_port(const char *typed);

/* Puts it first, once. The oldest makes room. */
void address_remember(network_address recent[RECENT_HOSTS], network_address used);

#endif
