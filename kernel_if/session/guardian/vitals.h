/* Tells from /proc whether a thread can still act, without waking it. */
#ifndef KIF_GUARDIAN_VITALS_H
#define KIF_GUARDIAN_VITALS_H

#include <stdbool.h>
#include <sys/types.h>

typedef struct kif_vitals {
    bool halted;            /* stopped, held by a debugger, dumping core or dead */
    unsigned long switches; /* grows whenever it has run: strace halts a thread only briefly */
} kif_vitals;

/* Gives -1 where there is no /proc. Such a thread never reads as halted. */
int kif_vitals_open(pid_t process, pid_t thread);
kif_vitals kif_vitals_read(int fd);

/* `status` is the text of /proc/PID/task/TID/status. */
kif_vitals kif_vitals_parse(const char *status);

#endif
