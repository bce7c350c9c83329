/* The engine's one pool of threads: the renderers, and job-only workers that start on demand. */
#ifndef ENGINE_POOL_H
#define ENGINE_POOL_H

#include <scanout/base.h>

typedef struct thread_pool thread_pool;

typedef struct pool_config {
    int renderers;
    /* Renderer `index` calls this after every pool_wake_renderers, before it takes another job.
     * It returns when there is nothing left to draw. */
    void (*draw)(void *context, int index);
    void *context;
} pool_config;

thread_pool *pool_create(const pool_config *config, sc_error *error);

/* Any thread. */
void pool_wake_renderers(thread_pool *pool);

/* Returns false if a job hangs: its thread is left behind, so nothing it can reach may be freed. */
bool pool_destroy(thread_pool *pool);

#endif
