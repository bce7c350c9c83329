#include "engine/match/net/connection.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "engine/base/util.h"
#include "kernel_if/base/clock.h"
#include "kernel_if/base/thread.h"

#define TIME_FOR_EACH_ADDRESS (500 * KIF_MILLISECOND)

enum { PACKETS_AT_A_TIME = 32 }; /* a flood must not keep the lock from the game */

struct connection {
    pthread_t thread;
    int wake_fd, news_fd;
    int port;
    kif_address_names own_addresses;

    pthread_mutex_t lock; /* guards all that follows */
    int socket;
    kif_address_list addresses;
    int addresses_tried;
    int64_t address_expires;
    int64_t thread_wakes; /* at the latest */
    bool closing;
    net_peer peer;
    char name[];
};

static void send_packet(void *context, const kif_address *to, const uint8_t *bytes, size_t size) {
    const connection *net = context;
    kif_udp_send(net->socket, to, bytes, size);
}

static uint64_t random_token(void *context) {
    (void)context;
    return kif_random_token();
}

/* Moves to the next address that works, if any does. */
static bool open_next_address(connection *net, bool is_host, sc_error *error) {
    sc_error cause = {""};
    for (int i = 0; i < net->addresses.count; i++) {
        const kif_address *address =
            &net->addresses.items[net->addresses_tried++ % net->addresses.count];
        int opened = is_host ? kif_udp_listen(address, net->name, &cause)
                             : kif_udp_connect(address, net->name, &cause);
        if (opened >= 0) {
            kif_close(net->socket);
            net->socket = opened;
            net->address_expires = kif_now() + TIME_FOR_EACH_ADDRESS;
            return true;
        }
        if (errno == EADDRINUSE)
            break;
    }
    return fail_because(error, &cause);
}

static void receive_packets(connection *net) {
    uint8_t bytes[NET_MAX_PACKET + 1];
    size_t size;
    kif_address from;
    for (int i = 0;
         i < PACKETS_AT_A_TIME && kif_udp_receive(net->socket, bytes, sizeof bytes, &size, &from);
         i++)
        net_receive(&net->peer, &from, bytes, size, kif_now());
}

/* Returns false once the goodbyes are over. */
static bool serve(connection *net) {
    receive_packets(net);
    /* A name may have an IPv6 and an IPv4 address, of which the host listens on one. */
    if (net->peer.links[NET_HOST].state == LINK_GREETING && net->addresses.count > 1 &&
        kif_now() >= net->address_expires)
        open_next_address(net, false, IGNORE_ERROR);
    net_update(&net->peer, kif_now());
    net->thread_wakes = net_next_deadline(&net->peer);
    return !net->closing || !net_has_left(&net->peer);
}

static void *run_thread(void *argument) {
    connection *net = argument;
    for (;;) {
        pthread_mutex_lock(&net->lock);
        bool goes_on = serve(net);
        const int watched[] = {net->wake_fd, net->socket};
        int64_t deadline = net->thread_wakes;
        pthread_mutex_unlock(&net->lock);
        if (!goes_on)
            return NULL;

        kif_eventfd_signal(net->news_fd);
        if (kif_wait_readable(watched, COUNT_OF(watched), deadline) & 1)
            kif_eventfd_clear(net->wake_fd);
    }
}

static void free_connection(connection *net) {
    kif_close(net->socket);
    kif_close(net->wake_fd);
    kif_close(net->news_fd);
    pthread_mutex_destroy(&net->lock);
    free(net);
}

static bool start(connection *net, net_config config, sc_error *error) {
    net->socket = -1;
    net->wake_fd = kif_eventfd_open(error);
    net->news_fd = kif_eventfd_open(error);
    if (net->wake_fd < 0 || net->news_fd < 0 ||
        !kif_resolve(net->name, config.is_host, &net->addresses, error) ||
        !open_next_address(net, config.is_host, error))
        return false;
    if (!kif_random_token())
        return sc_fail(error, "the kernel gives no random numbers; allow the getrandom call");

    if (config.is_host) {
        net->port = kif_udp_port(net->socket);
        kif_udp_addresses(net->socket, &net->own_addresses);
    }
    config.transport = (net_transport){net, send_packet, random_token};
    config.host_name = net->name;
    net_init(&net->peer, &config, kif_now());
    return kif_thread_start(&net->thread, "sc-network", run_thread, net, error);
}

connection *connection_open(const char *address, const net_config *config, sc_error *error) {
    size_t name_size = strlen(address) + 1;
    connection *net = calloc(1, sizeof *net + name_size);
    if (!net) {
        fail_no_memory(error);
        return NULL;
    }
    memcpy(net->name, address, name_size);
    pthread_mutex_init(&net->lock, NULL);
    if (start(net, *config, error))
        return net;
    free_connection(net);
    return NULL;
}

void connection_close(connection *net, net_counters *final_counters) {
    net_leave(connection_lock(net), kif_now());
    net->closing = true;
    connection_unlock(net);
    kif_eventfd_signal(net->wake_fd);
    pthread_join(net->thread, NULL);
    *final_counters = net->peer.counters;
    free_connection(net);
}

net_peer *connection_lock(connection *net) {
    pthread_mutex_lock(&net->lock);
    return &net->peer;
}

void connection_unlock(connection *net) {
    bool is_due_sooner = net_next_deadline(&net->peer) < net->thread_wakes;
    pthread_mutex_unlock(&net->lock);
    if (is_due_sooner)
        kif_eventfd_signal(net->wake_fd);
}

int connection_news_wake_fd(const connection *net) {
    return net->news_fd;
}

const kif_address_names *connection_addresses(const connection *net) {
    return &net->own_addresses;
}

int connection_port(const connection *net) {
    return net->port;
}
