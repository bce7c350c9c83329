/* Threads, and the ways in which they sleep. */
#ifndef KIF_THREAD_H
#define KIF_THREAD_H

#include <pthread.h>
#include <stdint.h>

#include "kernel_if/base/report.h"

/* Starts a named thread that takes no asynchronous signal. */
bool kif_thread_start(pthread_t *thread, const char *name, void *(*run)(void *), void *argument,
                      kif_error *error);

/* The processor time that a running thread has used, in nanoseconds. */
int64_t kif_thread_time(pthread_t thread);

/* A condition variable on the monotonic clock. The wait returns false once `deadline` is past. */
void kif_cond_init(pthread_cond_t *cond);
bool kif_cond_wait_until(pthread_cond_t *cond, pthread_mutex_t *mutex, int64_t deadline);

/* A bell is a descriptor that polls readable from a ring until it is cleared. Ringing takes no
 * lock, and is safe in a signal handler. Opening returns -1 on failure; close it with close(). */
int kif_bell_open(kif_error *error);
void kif_bell_ring(int bell);
bool kif_bell_clear(int bell); /* true if it had been rung */

/* Sleeps until a descriptor is readable or has failed, the deadline passes or a signal is handled.
 * Negative descriptors are skipped. Bit i of the result stands for fds[i]. */
enum { KIF_MAX_WAITED = 8 };
unsigned kif_wait_readable(const int *fds, int count, int64_t deadline);

#endif
