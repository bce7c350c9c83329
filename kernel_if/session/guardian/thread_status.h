/* Tells from /proc whether a thread can still act, without waking it. */
#ifndef KIF_SESSION_GUARDIAN_THREAD_STATUS_H
#define KIF_SESSION_GUARDIAN_THREAD_STATUS_H

#include <stdbool.h>
#include <sys/types.h>

typedef struct kif_thread_status {
    bool halted;            /* stopped, held by a debugger, dumping core or dead */
    unsigned long switches; /* grows whenever it has run: strace halts a thread only briefly */
} kif_thread_status;

/* Gives -1 where there is no /proc. Such a thread never reads as halted. */
int kif_thread_status_open(pid_t process, pid_t thread);
kif_thread_status kif_thread_status_read(int fd);

/* `status` is the text of /proc/PID/task/TID/status. */
kif_thread_status kif_thread_status_parse(const char *status);

#endif
