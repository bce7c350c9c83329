/* Reports to a service manager such as systemd, over the datagram socket in NOTIFY_SOCKET. The
 * protocol is stable and two lines long, so it is not worth linking libsystemd for. */
#ifndef KIF_SERVICE_SERVICE_H
#define KIF_SERVICE_SERVICE_H

#include <stdint.h>

typedef struct kif_service {
    int fd;                   /* -1 if no manager listens */
    int64_t watchdog_timeout; /* nanoseconds, or 0 if it keeps no watch on this process */
} kif_service;

kif_service kif_service_open(void);

/* Sends "READY=1" or the like. Never blocks. */
void kif_service_report(const kif_service *service, const char *state);
void kif_service_close(kif_service *service);

#endif
