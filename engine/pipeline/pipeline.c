/* Making a pipeline, and asking after it. */
#include <sched.h>
#include <stdlib.h>

#include "engine/base/util.h"
#include "engine/pipeline/state.h"
#include "kernel_if/base/thread.h"

pipeline *pipeline_create(const pipeline_config *config, sc_error *error) {
    pipeline *pipe = calloc(1, sizeof *pipe);
    if (!pipe) {
        fail_no_memory(error);
        return NULL;
    }
    pipe->config = *config;
    pthread_mutex_init(&pipe->lock, NULL);
    kif_cond_init(&pipe->changed);
    return pipe;
}

void pipeline_destroy(pipeline *pipe) {
    while (pipe->quit_calls > 0)
        sched_yield();
    pthread_cond_destroy(&pipe->changed);
    pthread_mutex_destroy(&pipe->lock);
    free(pipe);
}

void pipeline_quit(pipeline *pipe) {
    pipe->quit_calls++;
    pipe->quitting = true;
    kif_eventfd_signal(pipe->config.controller_wake_fd);
    pipe->quit_calls--;
}

void pipeline_lose_controller(pipeline *pipe) {
    pipe->controller_is_gone = true;
}

bool pipeline_is_quitting(pipeline *pipe) {
    return pipe->quitting;
}

void pipeline_wait_as_controller(pipeline *pipe, int64_t deadline) {
    pipe->controller_waits = true;
    pthread_mutex_unlock(&pipe->lock);
    if (kif_wait_readable(&pipe->config.controller_wake_fd, 1, deadline))
        kif_eventfd_clear(pipe->config.controller_wake_fd);
    pthread_mutex_lock(&pipe->lock);
    pipe->controller_waits = false;
}

pipeline_counts pipeline_get_counts(pipeline *pipe) {
    pthread_mutex_lock(&pipe->lock);
    pipeline_counts counts = pipe->counts;
    pthread_mutex_unlock(&pipe->lock);
    return counts;
}

void pipeline_get_timings(pipeline *pipe, pipeline_timings *timings) {
    pthread_mutex_lock(&pipe->lock);
    *timings = pipe->timings;
    pthread_mutex_unlock(&pipe->lock);
}
