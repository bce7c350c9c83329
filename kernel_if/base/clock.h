/* Monotonic time, in nanoseconds. */
#ifndef KIF_BASE_CLOCK_H
#define KIF_BASE_CLOCK_H

#include <stdint.h>
#include <time.h>

#define KIF_MILLISECOND INT64_C(1000000)
#define KIF_SECOND INT64_C(1000000000)
#define KIF_NEVER INT64_MAX

int64_t kif_now(void);
void kif_sleep_until(int64_t deadline);
struct timespec kif_timespec(int64_t nanoseconds);

/* The time-out that poll needs to reach `deadline`: rounded up, and -1 for KIF_NEVER. */
int kif_poll_timeout(int64_t deadline);

#endif
