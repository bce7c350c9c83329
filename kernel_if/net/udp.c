#include "kernel_if/net/udp.h"

#include <errno.h>
#include <string.h>
#include <sys/random.h>
#include <sys/socket.h>
#include <unistd.h>

#include "kernel_if/base/thread.h"

typedef union control_buffer {
    struct cmsghdr header;
    char bytes[CMSG_SPACE(sizeof(struct in6_pktinfo))];
} control_buffer;

static bool is_v6(const kif_address *address) {
    return address->any.sa_family == AF_INET6;
}

static socklen_t size_of(const kif_address *address) {
    return is_v6(address) ? sizeof address->v6 : sizeof address->v4;
}

static void set_option(int fd, int level, int option, int value) {
    setsockopt(fd, level, option, &value, sizeof value);
}

static int open_socket(const kif_address *address) {
    int fd = socket(address->any.sa_family, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (fd >= 0 && is_v6(address))
        set_option(fd, IPPROTO_IPV6, IPV6_V6ONLY, false);
    return fd;
}

static const char *fix_for(int cause) {
    switch (cause) {
    case EADDRINUSE:
        return "stop the other program, or choose another port";
    case EACCES:
        return "choose a port from 1024 up, and no broadcast address";
    case EADDRNOTAVAIL:
    case EAFNOSUPPORT:
        return "use an address that `ip address` shows, or one of the same kind";
    default:
        return "check the network";
    }
}

static int fail_and_close(int fd, const char *verb, const char *name, sc_error *error) {
    int cause = errno;
    kif_close(fd);
    fail_errno(error, cause, "cannot %s %s: %s; %s", verb, name, strerror(cause), fix_for(cause));
    errno = cause;
    return -1;
}

int kif_udp_listen(const kif_address *address, const char *name, sc_error *error) {
    int fd = open_socket(address);
    if (fd < 0 || bind(fd, &address->any, size_of(address)) != 0)
        return fail_and_close(fd, "listen on", name, error);
    if (is_v6(address))
        set_option(fd, IPPROTO_IPV6, IPV6_RECVPKTINFO, true);
    else
        set_option(fd, IPPROTO_IP, IP_PKTINFO, true);
    return fd;
}

int kif_udp_connect(const kif_address *address, const char *name, sc_error *error) {
    int fd = open_socket(address);
    if (fd < 0 || connect(fd, &address->any, size_of(address)) != 0)
        return fail_and_close(fd, "reach", name, error);
    return fd;
}

int kif_udp_port(int fd) {
    kif_address own = {0};
    socklen_t size = sizeof own.v6;
    getsockname(fd, &own.any, &size);
    return ntohs(is_v6(&own) ? own.v6.sin6_port : own.v4.sin_port);
}

static void attach(struct msghdr *message, int level, int type, const void *value, size_t size) {
    struct cmsghdr *header = message->msg_control;
    *header = (struct cmsghdr){.cmsg_level = level, .cmsg_type = type, .cmsg_len = CMSG_LEN(size)};
    memcpy(CMSG_DATA(header), value, size);
    message->msg_controllen = CMSG_SPACE(size);
}

void kif_udp_send(int fd, const kif_address *to, const void *bytes, size_t size) {
    if (!to) {
        send(fd, bytes, size, 0);
        return;
    }
    control_buffer control = {.bytes = {0}};
    struct msghdr message = {.msg_name = (void *)&to->any,
                             .msg_namelen = size_of(to),
                             .msg_iov = &(struct iovec){(void *)bytes, size},
                             .msg_iovlen = 1,
                             .msg_control = &control};
    if (is_v6(to)) {
        struct in6_pktinfo source = {.ipi6_addr = to->reached.v6};
        attach(&message, IPPROTO_IPV6, IPV6_PKTINFO, &source, sizeof source);
    } else {
        struct in_pktinfo source = {.ipi_spec_dst = to->reached.v4};
        attach(&message, IPPROTO_IP, IP_PKTINFO, &source, sizeof source);
    }
    sendmsg(fd, &message, 0);
}

static void note_address_reached(const struct cmsghdr *header, kif_address *from) {
    if (header->cmsg_level == IPPROTO_IPV6 && header->cmsg_type == IPV6_PKTINFO)
        memcpy(&from->reached.v6, CMSG_DATA(header) + offsetof(struct in6_pktinfo, ipi6_addr),
               sizeof from->reached.v6);
    if (header->cmsg_level == IPPROTO_IP && header->cmsg_type == IP_PKTINFO)
        memcpy(&from->reached.v4, CMSG_DATA(header) + offsetof(struct in_pktinfo, ipi_spec_dst),
               sizeof from->reached.v4);
}

bool kif_udp_receive(int fd, void *bytes, size_t capacity, size_t *size, kif_address *from) {
    memset(from, 0, sizeof *from);
    control_buffer control;
    struct msghdr message = {.msg_name = &from->any,
                             .msg_namelen = sizeof from->v6,
                             .msg_iov = &(struct iovec){bytes, capacity},
                             .msg_iovlen = 1,
                             .msg_control = &control,
                             .msg_controllen = sizeof control};
    ssize_t count = recvmsg(fd, &message, 0);
    if (count < 0)
        return false;
    *size = (size_t)count;
    const struct cmsghdr *header = CMSG_FIRSTHDR(&message);
    if (header)
        note_address_reached(header, from);
    return true;
}

uint64_t kif_random_token(void) {
    uint64_t token;
    ssize_t count;
    do
        count = getrandom(&token, sizeof token, 0);
    while (count < 0 && errno == EINTR);
    return count == sizeof token ? token : 0;
}
