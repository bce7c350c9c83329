/* One-shot timers that poll readable, on the monotonic clock. */
#ifndef KIF_DISPLAY_TIMER_H
#define KIF_DISPLAY_TIMER_H

#include <stdbool.h>
#include <stdint.h>

int kif_timer_open(void); /* -1 and errno on failure */

/* KIF_NEVER stops it. Either way an earlier expiry is forgotten. */
void kif_timer_set(int timer, int64_t deadline);
bool kif_timer_clear(int timer); /* true if it had signalled */

#endif
