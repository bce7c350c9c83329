#include "engine/sound/puller.h"

#include <stdlib.h>

#include "engine/base/guards.h"
#include "kernel_if/base/clock.h"
#include "kernel_if/base/thread.h"

#define PATIENCE (2 * KIF_SECOND)

struct puller {
    puller_config config;
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t ended;
    bool is_running;   /* on its thread, or further up the controller's stack */
    bool is_abandoned; /* and so it frees itself */
    atomic_bool must_end;
    max_align_t samples[];
};

static void destroy(puller *pull) {
    pthread_cond_destroy(&pull->ended);
    pthread_mutex_destroy(&pull->lock);
    free(pull);
}

static void fill_up(puller *pull) {
    const puller_config *config = &pull->config;
    while (!pull->must_end && config->is_hungry(config->stream)) {
        config->fill(pull->samples, config->frames, config->user);
        if (pull->must_end || sc_push_stream(config->stream, pull->samples, config->frames) == 0)
            return;
    }
}

static void end_run(puller *pull) {
    pthread_mutex_lock(&pull->lock);
    bool is_abandoned = pull->is_abandoned;
    pull->is_running = false;
    pthread_cond_signal(&pull->ended);
    pthread_mutex_unlock(&pull->lock);
    if (is_abandoned)
        destroy(pull);
}

static void *run_thread(void *argument) {
    puller *pull = argument;
    for (fill_up(pull); !pull->must_end; fill_up(pull)) {
        kif_wait_readable(&pull->config.hunger_fd, 1, KIF_NEVER);
        kif_eventfd_clear(pull->config.hunger_fd);
    }
    end_run(pull);
    return NULL;
}

puller *puller_start(const puller_config *config, sc_error *error) {
    puller *pull = calloc(1, sizeof *pull + config->frames * config->frame_bytes);
    if (!pull) {
        fail_no_memory(error);
        return NULL;
    }
    pull->config = *config;
    pull->is_running = config->hunger_fd >= 0;
    pthread_mutex_init(&pull->lock, NULL);
    kif_cond_init(&pull->ended);
    if (config->hunger_fd < 0 ||
        kif_thread_start(&pull->thread, "sc-stream", run_thread, pull, error))
        return pull;
    destroy(pull);
    return NULL;
}

void puller_run(puller *pull, sc_engine *engine) {
    if (pull->config.hunger_fd >= 0 || pull->is_running)
        return;
    pull->is_running = true;
    engine_begin_callback(engine);
    fill_up(pull);
    engine_end_callback(engine);
    end_run(pull);
}

bool puller_stop(puller *pull) {
    bool has_thread = pull->config.hunger_fd >= 0;
    pthread_t thread = pull->thread;
    pull->must_end = true;
    if (has_thread)
        kif_eventfd_signal(pull->config.hunger_fd);

    int64_t deadline = kif_now() + PATIENCE;
    pthread_mutex_lock(&pull->lock);
    while (has_thread && pull->is_running &&
           kif_cond_wait_until(&pull->ended, &pull->lock, deadline)) {
    }
    bool is_abandoned = pull->is_abandoned = pull->is_running;
    pthread_mutex_unlock(&pull->lock);

    if (has_thread && is_abandoned)
        pthread_detach(thread);
    else if (has_thread)
        pthread_join(thread, NULL);
    if (!is_abandoned)
        destroy(pull);
    return !(has_thread && is_abandoned);
}
