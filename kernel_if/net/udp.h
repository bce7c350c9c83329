/* UDP over IPv4 and IPv6. Sockets never block; close them with close(). */
#ifndef KIF_NET_UDP_H
#define KIF_NET_UDP_H

#include <netinet/in.h>
#include <stddef.h>
#include <stdint.h>

#include "kernel_if/base/report.h"

enum { KIF_MAX_ADDRESSES = 8 };

typedef struct kif_address {
    union {
        struct sockaddr any;
        struct sockaddr_in v4;
        struct sockaddr_in6 v6;
    };
    /* Of a received packet: which of this machine's addresses it went to. A reply must come from
     * the same one, or the sender's kernel discards it. */
    union {
        struct in_addr v4;
        struct in6_addr v6;
    } reached;
} kif_address;

typedef struct kif_address_list {
    kif_address items[KIF_MAX_ADDRESSES];
    int count;
} kif_address_list;

/* Takes "HOST:PORT" or "[IPV6]:PORT". To listen, "PORT" alone means every address, and port 0 any
 * port. Looking up a name blocks. */
bool kif_resolve(const char *text, bool to_listen, kif_address_list *list, sc_error *error);
bool kif_same_address(const kif_address *one, const kif_address *other);

/* Both return -1 on failure, with errno; `name` is for the message. A connected socket hears nobody
 * else. */
int kif_udp_listen(const kif_address *address, const char *name, sc_error *error);
int kif_udp_connect(const kif_address *address, const char *name, sc_error *error);
int kif_udp_port(int fd);

/* As kif_resolve takes them. */
typedef struct kif_address_names {
    char items[KIF_MAX_ADDRESSES][INET6_ADDRSTRLEN + sizeof "[]:65535"];
    int count;
} kif_address_names;

/* Where a listening socket can be called: at least one address, IPv4 first, and loopback only if
 * there is no other. The second call is the first's choice among the machine's `links`. */
struct ifaddrs;
void kif_udp_addresses(int fd, kif_address_names *names);
void kif_name_addresses(const kif_address *bound, const struct ifaddrs *links,
                        kif_address_names *names);

/* `to` is NULL on a connected socket. A failure is one more way to lose a packet. */
void kif_udp_send(int fd, const kif_address *to, const void *bytes, size_t size);

/* Returns false if nothing is waiting. A packet longer than `capacity` is cut short. */
bool kif_udp_receive(int fd, void *bytes, size_t capacity, size_t *size, kif_address *from);

/* Unguessable. Returns 0 only if the kernel has none to give. */
uint64_t kif_random_token(void);

#endif
