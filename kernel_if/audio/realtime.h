/* Real-time scheduling, for the mixer. */
#ifndef KIF_AUDIO_REALTIME_H
#define KIF_AUDIO_REALTIME_H

#include <pthread.h>
#include <stddef.h>

#include "kernel_if/base/report.h"

/* Puts a thread under SCHED_FIFO, as high as the hard limit allows. The error names the fix. */
bool kif_make_realtime(pthread_t thread, sc_error *error);

/* Whether that would work for this user, by trying it on a thread that does nothing. */
bool kif_can_be_realtime(sc_error *error);

/* The hard limit on real-time priority, from 0 to 99. Root needs none. */
int kif_realtime_limit(void);

/* Keeps memory out of swap, if the limit on locked memory allows, or lets it go again. */
void kif_pin_memory(const void *memory, size_t size, bool pinned);

#endif
