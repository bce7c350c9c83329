/* An errand makes system calls that a driver or another program may hold up, on a thread of its
 * own, so that the console thread can stop waiting for them. */
#ifndef KIF_BASE_ERRAND_H
#define KIF_BASE_ERRAND_H

#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>

/* The first member of a struct from malloc, which holds all that `run` uses: an errand may outlive
 * whoever started it. */
typedef struct kif_errand kif_errand;
struct kif_errand {
    void (*run)(kif_errand *errand);
    void (*discard)(kif_errand *errand); /* releases a result that nobody waited for; may be NULL */
    int done_fd;                         /* an eventfd to signal when it is done, or -1 */

    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t finished;
    bool has_thread, is_done, is_abandoned;
};

/* Given the first three fields. Where no thread can be had, it runs here and now. */
void kif_errand_start(kif_errand *errand);

/* True once it is done. A deadline of 0 only asks. */
bool kif_errand_wait(kif_errand *errand, int64_t deadline);

/* Discards and frees it, now or when it is done. Takes NULL too. */
void kif_errand_end(kif_errand *errand);

#endif
