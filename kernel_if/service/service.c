#include "kernel_if/service/service.h"

#include <stddef.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include "kernel_if/base/thread.h"

enum { NANOSECONDS_PER_MICROSECOND = 1000 };

static int connect_to_manager(const char *path) {
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    size_t length = path ? strlen(path) : 0;
    if (length < 2 || length >= sizeof address.sun_path)
        return -1;
    memcpy(address.sun_path, path, length);
    if (path[0] == '@') /* the abstract namespace */
        address.sun_path[0] = '\0';

    int fd = socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    socklen_t size = (socklen_t)(offsetof(struct sockaddr_un, sun_path) + length);
    if (fd >= 0 && connect(fd, (const struct sockaddr *)&address, size) != 0) {
        close(fd);
        return -1;
    }
    return fd;
}

static long long number_in(const char *variable) {
    const char *text = getenv(variable);
    return text ? strtoll(text, NULL, 10) : 0;
}

kif_service kif_service_open(void) {
    kif_service service = {.fd = connect_to_manager(getenv("NOTIFY_SOCKET"))};
    /* A program that a launcher started inherits variables that are meant for the launcher. */
    long long watched = number_in("WATCHDOG_PID"), microseconds = number_in("WATCHDOG_USEC");
    if (service.fd >= 0 && (watched == 0 || watched == getpid()) && microseconds > 0 &&
        microseconds < INT64_MAX / 2 / NANOSECONDS_PER_MICROSECOND)
        service.watchdog_timeout = microseconds * NANOSECONDS_PER_MICROSECOND;
    return service;
}

void kif_service_report(const kif_service *service, const char *state) {
    if (service->fd >= 0)
        send(service->fd, state, strlen(state), MSG_NOSIGNAL);
}

void kif_service_close(kif_service *service) {
    kif_close(service->fd);
    service->fd = -1;
}
