#include "kernel_if/base/errand.h"

#include <stdlib.h>

#include "kernel_if/base/thread.h"

static void dispose(kif_errand *errand) {
    if (errand->discard)
        errand->discard(errand);
    pthread_cond_destroy(&errand->finished);
    pthread_mutex_destroy(&errand->lock);
    free(errand);
}

/* Returns false if nobody waits for it any more. */
static bool carry_out(kif_errand *errand) {
    errand->run(errand);
    pthread_mutex_lock(&errand->lock);
    errand->is_done = true;
    bool is_wanted = !errand->is_abandoned;
    if (is_wanted && errand->done_fd >= 0)
        kif_eventfd_signal(errand->done_fd);
    pthread_cond_signal(&errand->finished);
    pthread_mutex_unlock(&errand->lock);
    return is_wanted;
}

static void *run_thread(void *errand) {
    if (!carry_out(errand))
        dispose(errand);
    return NULL;
}

void kif_errand_start(kif_errand *errand) {
    pthread_mutex_init(&errand->lock, NULL);
    kif_cond_init(&errand->finished);
    errand->is_done = errand->is_abandoned = false;
    errand->has_thread =
        kif_thread_start(&errand->thread, "sc-errand", run_thread, errand, IGNORE_ERROR);
    if (!errand->has_thread)
        carry_out(errand);
}

bool kif_errand_wait(kif_errand *errand, int64_t deadline) {
    pthread_mutex_lock(&errand->lock);
    while (!errand->is_done && deadline &&
           kif_cond_wait_until(&errand->finished, &errand->lock, deadline)) {
    }
    bool is_done = errand->is_done;
    pthread_mutex_unlock(&errand->lock);
    return is_done;
}

void kif_errand_end(kif_errand *errand) {
    if (!errand)
        return;
    pthread_mutex_lock(&errand->lock);
    bool is_done = errand->is_done;
    errand->is_abandoned = !is_done;
    if (!is_done)
        pthread_detach(errand->thread);
    pthread_mutex_unlock(&errand->lock);
    if (!is_done)
        return;
    if (errand->has_thread)
        pthread_join(errand->thread, NULL);
    dispose(errand);
}
