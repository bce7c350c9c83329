/* The addresses that others can call a listening socket by. */
#include "kernel_if/net/udp.h"

#include <arpa/inet.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <stdio.h>

static void add(kif_address_names *names, const struct sockaddr *address, int port) {
    bool is_v6 = address->sa_family == AF_INET6;
    const void *number = is_v6 ? (const void *)&((const struct sockaddr_in6 *)address)->sin6_addr
                               : (const void *)&((const struct sockaddr_in *)address)->sin_addr;
    char host[INET6_ADDRSTRLEN];
    if (names->count < KIF_MAX_ADDRESSES &&
        inet_ntop(address->sa_family, number, host, sizeof host))
        snprintf(names->items[names->count++], sizeof *names->items, is_v6 ? "[%s]:%d" : "%s:%d",
                 host, port);
}

/* A link-local address is no use without the caller's own name for the link. */
static bool reaches_others(const struct ifaddrs *link, int family) {
    const struct sockaddr *address = link->ifa_addr;
    if (!address || address->sa_family != family ||
        (link->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) != IFF_RUNNING)
        return false;
    return family == AF_INET ||
           !IN6_IS_ADDR_LINKLOCAL(&((const struct sockaddr_in6 *)address)->sin6_addr);
}

void kif_name_addresses(const kif_address *bound, const struct ifaddrs *links,
                        kif_address_names *names) {
    bool is_v6 = bound->any.sa_family == AF_INET6;
    int port = ntohs(is_v6 ? bound->v6.sin6_port : bound->v4.sin_port);
    names->count = 0;
    if (is_v6 ? !IN6_IS_ADDR_UNSPECIFIED(&bound->v6.sin6_addr) : bound->v4.sin_addr.s_addr != 0) {
        add(names, &bound->any, port);
        return;
    }
    static const int families[] = {AF_INET, AF_INET6};
    for (int i = 0; i <= is_v6; i++)
        for (const struct ifaddrs *link = links; link; link = link->ifa_next)
            if (reaches_others(link, families[i]))
                add(names, link->ifa_addr, port);
    if (names->count == 0)
        snprintf(names->items[names->count++], sizeof *names->items, "127.0.0.1:%d", port);
}

void kif_udp_addresses(int fd, kif_address_names *names) {
    kif_address bound = {0};
    socklen_t size = sizeof bound.v6;
    getsockname(fd, &bound.any, &size);
    struct ifaddrs *links;
    if (getifaddrs(&links) != 0)
        links = NULL;
    kif_name_addresses(&bound, links, names);
    if (links)
        freeifaddrs(links);
}
