/* Reads a thread's state from /proc. */
#include "kernel_if/session/guardian/thread_status.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { STATUS_BYTES = 8192, PATH_BYTES = 64 };

int kif_thread_status_open(pid_t process, pid_t thread) {
    char path[PATH_BYTES];
    snprintf(path, sizeof path, "/proc/%d/task/%d/status", (int)process, (int)thread);
    return open(path, O_RDONLY | O_CLOEXEC);
}

static const char *field(const char *status, const char *label) {
    const char *line = strstr(status, label);
    return line ? line + strlen(label) : "";
}

kif_thread_status kif_thread_status_parse(const char *status) {
    char state = *field(status, "\nState:\t");
    bool dumping_core = *field(status, "\nCoreDumping:\t") == '1';
    return (kif_thread_status){
        .halted = dumping_core || (state && strchr("TtZX", state)),
        .switches = strtoul(field(status, "\nvoluntary_ctxt_switches:\t"), NULL, 10),
    };
}

kif_thread_status kif_thread_status_read(int fd) {
    char status[STATUS_BYTES];
    ssize_t length = pread(fd, status, sizeof status - 1, 0);
    if (length < 0)
        return (kif_thread_status){.halted = errno == ESRCH};
    status[length] = '\0';
    return kif_thread_status_parse(status);
}
