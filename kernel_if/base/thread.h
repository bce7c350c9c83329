/* Threads, and the ways in which they sleep. */
#ifndef KIF_BASE_THREAD_H
#define KIF_BASE_THREAD_H

#include <pthread.h>
#include <stdint.h>

#include "kernel_if/base/report.h"

/* Starts a named thread that takes no asynchronous signal. */
bool kif_thread_start(pthread_t *thread, const char *name, void *(*run)(void *), void *argument,
                      sc_error *error);

/* The processor time that a running thread has used, in nanoseconds. */
int64_t kif_thread_time(pthread_t thread);

/* The calling thread's alone, on Linux. */
int kif_niceness(void);
void kif_set_niceness(int niceness);

/* It changes in a forked child, which has none of our threads. */
int kif_process_id(void);
bool kif_is_main_thread(void);

/* A condition variable on the monotonic clock. The wait returns false once `deadline` is past. */
void kif_cond_init(pthread_cond_t *cond);
bool kif_cond_wait_until(pthread_cond_t *cond, pthread_mutex_t *mutex, int64_t deadline);

/* An event descriptor polls readable from a signal until it is cleared. Signalling takes no lock,
 * and is safe in a signal handler. Opening returns -1 on failure. */
int kif_eventfd_open(sc_error *error);
void kif_eventfd_signal(int fd);
bool kif_eventfd_clear(int fd); /* true if it had been signalled */

/* As a wait on a condition variable, for the controller, which must never be inside one: a signal
 * handler that called exit() there would leave every later broadcast blocked. */
void kif_eventfd_wait(int fd, pthread_mutex_t *held, int64_t deadline);

/* Takes -1 too. */
void kif_close(int fd);

/* Sleeps until a descriptor is readable or has failed, the deadline passes or a signal is handled.
 * Negative descriptors are skipped. Bit i of the result stands for fds[i]. */
enum { KIF_MAX_WAITED = 8 };
unsigned kif_wait_readable(const int *fds, int count, int64_t deadline);

#endif
