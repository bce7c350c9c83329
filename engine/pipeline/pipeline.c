/* Making a pipeline, and asking after it. */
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
    pthread_cond_destroy(&pipe->changed);
    pthread_mutex_destroy(&pipe->lock);
    free(pipe);
}

void pipeline_quit(pipeline *pipe) {
    pthread_mutex_lock(&pipe->lock);
    pipe->quitting = true;
    pthread_cond_broadcast(&pipe->changed);
    kif_bell_ring(pipe->config.controller_bell);
    pthread_mutex_unlock(&pipe->lock);
}

bool pipeline_is_quitting(pipeline *pipe) {
    pthread_mutex_lock(&pipe->lock);
    bool quitting = pipe->quitting;
    pthread_mutex_unlock(&pipe->lock);
    return quitting;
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
