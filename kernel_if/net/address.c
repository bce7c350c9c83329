/* From what a user types to socket addresses. */
#include "kernel_if/net/udp.h"

#include <errno.h>
#include <netdb.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_HOST = 255, PORT_DIGITS = 5 };

static bool is_port(const char *text, long lowest) {
    size_t digits = strspn(text, "0123456789");
    long port = strtol(text, NULL, 10);
    return digits > 0 && digits <= PORT_DIGITS && !text[digits] && port >= lowest &&
           port <= UINT16_MAX;
}

/* Returns the port's text, or NULL. `host` is left empty if there is only a port. */
static const char *split_address(const char *text, char host[LONGEST_HOST + 1]) {
    const char *colon = strrchr(text, ':');
    size_t length = colon ? (size_t)(colon - text) : 0;
    if (length >= 2 && text[0] == '[' && text[length - 1] == ']') {
        text++;
        length -= 2;
    } else if (memchr(text, ':', length)) {
        return NULL;
    }
    if (length > LONGEST_HOST || (colon && length == 0))
        return NULL;
    snprintf(host, LONGEST_HOST + 1, "%.*s", (int)length, text);
    return colon ? colon + 1 : text;
}

static bool look_up(const char *host, const char *port, kif_address_list *list, sc_error *error) {
    struct addrinfo hints = {.ai_socktype = SOCK_DGRAM, .ai_flags = AI_NUMERICSERV}, *found;
    int failure = getaddrinfo(host, port, &hints, &found);
    if (failure)
        return fail_missing(error,
                            "cannot find the host %s: %s; check the name, or give its address",
                            host, failure == EAI_SYSTEM ? strerror(errno) : gai_strerror(failure));
    for (struct addrinfo *next = found; next && list->count < KIF_MAX_ADDRESSES;
         next = next->ai_next)
        if (next->ai_addrlen <= sizeof(struct sockaddr_in6))
            memcpy(&list->items[list->count++].v6, next->ai_addr, next->ai_addrlen);
    freeaddrinfo(found);
    return true;
}

bool kif_resolve(const char *text, bool to_listen, kif_address_list *list, sc_error *error) {
    *list = (kif_address_list){0};
    char host[LONGEST_HOST + 1];
    const char *port = split_address(text, host);
    if (!port || !is_port(port, to_listen ? 0 : 1) || (!*host && !to_listen))
        return fail_invalid(error, "\"%.100s\" is not %s with a port up to 65535; write it like %s",
                            text, to_listen ? "[ADDRESS:]PORT" : "HOST:PORT",
                            to_listen ? "7777, 192.168.1.5:7777 or [::1]:7777"
                                      : "192.168.1.5:7777, cabinet.local:7777 or [::1]:7777");
    if (*host)
        return look_up(host, port, list, error);
    /* The first takes IPv4 too; the second is for a kernel without IPv6. */
    return look_up("::", port, list, error) && look_up("0.0.0.0", port, list, error);
}

bool kif_same_address(const kif_address *one, const kif_address *other) {
    if (one->any.sa_family != other->any.sa_family)
        return false;
    if (one->any.sa_family == AF_INET)
        return one->v4.sin_port == other->v4.sin_port &&
               one->v4.sin_addr.s_addr == other->v4.sin_addr.s_addr;
    return one->v6.sin6_port == other->v6.sin6_port &&
           one->v6.sin6_scope_id == other->v6.sin6_scope_id &&
           IN6_ARE_ADDR_EQUAL(&one->v6.sin6_addr, &other->v6.sin6_addr);
}
