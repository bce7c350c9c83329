/* Looks for seatd and logind. */
#include "kernel_if/session/managers.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

bool kif_seatd_is_at_hand(void) {
    const char *path = getenv("SEATD_SOCK");
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    snprintf(address.sun_path, sizeof address.sun_path, "%s", path ? path : "/run/seatd.sock");
    int fd = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (fd < 0)
        return false;
    bool listens = connect(fd, (struct sockaddr *)&address, sizeof address) == 0;
    close(fd);
    return listens;
}

bool kif_logind_is_at_hand(void) {
    const char *type = getenv("XDG_SESSION_TYPE");
    return getenv("XDG_SEAT") && type && strcmp(type, "tty") == 0;
}
