/* The loader thread and its queue, which is kept in order of priority. */
#include "engine/files/loader.h"

#include <limits.h>
#include <stdlib.h>

#include "engine/base/util.h"
#include "kernel_if/base/thread.h"

struct loader {
    pthread_mutex_t lock;
    pthread_cond_t has_work, finished_one;
    load_request queue; /* the head of a ring: `next` is the most urgent */
    pthread_t thread;
    bool has_thread, stopping;
};

static void enqueue(loader *loads, load_request *request) {
    load_request *ahead = loads->queue.previous;
    while (ahead != &loads->queue && ahead->priority < request->priority)
        ahead = ahead->previous;
    request->previous = ahead;
    request->next = ahead->next;
    request->previous->next = request->next->previous = request;
    request->state = LOAD_QUEUED;
}

static void dequeue(load_request *request, load_state state) {
    request->previous->next = request->next;
    request->next->previous = request->previous;
    request->state = state;
}

static void requeue(loader *loads, load_request *request, int priority) {
    if (request->state != LOAD_QUEUED || request->priority == priority)
        return;
    dequeue(request, LOAD_IDLE);
    request->priority = priority;
    enqueue(loads, request);
}

static void *run_loader(void *argument) {
    loader *loads = argument;
    pthread_mutex_lock(&loads->lock);
    while (!loads->stopping) {
        load_request *request = loads->queue.next;
        if (request == &loads->queue) {
            pthread_cond_wait(&loads->has_work, &loads->lock);
            continue;
        }
        dequeue(request, LOAD_RUNNING);
        pthread_mutex_unlock(&loads->lock);
        request->run(request);
        pthread_mutex_lock(&loads->lock);
        request->state = LOAD_DONE;
        if (request->discard)
            request->discard(request);
        pthread_cond_broadcast(&loads->finished_one);
    }
    pthread_mutex_unlock(&loads->lock);
    return NULL;
}

loader *loader_create(sc_error *error) {
    loader *loads = calloc(1, sizeof *loads);
    if (!loads) {
        fail_no_memory(error);
        return NULL;
    }
    pthread_mutex_init(&loads->lock, NULL);
    pthread_cond_init(&loads->has_work, NULL);
    pthread_cond_init(&loads->finished_one, NULL);
    loads->queue.previous = loads->queue.next = &loads->queue;
    return loads;
}

void loader_destroy(loader *loads) {
    if (!loads)
        return;
    pthread_mutex_lock(&loads->lock);
    loads->stopping = true;
    pthread_cond_signal(&loads->has_work);
    pthread_mutex_unlock(&loads->lock);
    if (loads->has_thread)
        pthread_join(loads->thread, NULL);
    pthread_cond_destroy(&loads->finished_one);
    pthread_cond_destroy(&loads->has_work);
    pthread_mutex_destroy(&loads->lock);
    free(loads);
}

bool loader_submit(loader *loads, load_request *request, sc_error *error) {
    pthread_mutex_lock(&loads->lock);
    if (!loads->has_thread)
        loads->has_thread = kif_thread_start(&loads->thread, "sc-loader", run_loader, loads, error);
    bool accepted = loads->has_thread;
    if (accepted) {
        enqueue(loads, request);
        pthread_cond_signal(&loads->has_work);
    }
    pthread_mutex_unlock(&loads->lock);
    return accepted;
}

load_state loader_state(loader *loads, const load_request *request) {
    pthread_mutex_lock(&loads->lock);
    load_state state = request->state;
    pthread_mutex_unlock(&loads->lock);
    return state;
}

void loader_set_priority(loader *loads, load_request *request, int priority) {
    pthread_mutex_lock(&loads->lock);
    requeue(loads, request, priority);
    pthread_mutex_unlock(&loads->lock);
}

bool loader_cancel(loader *loads, load_request *request) {
    pthread_mutex_lock(&loads->lock);
    bool was_queued = request->state == LOAD_QUEUED;
    if (was_queued) {
        dequeue(request, LOAD_IDLE);
        pthread_cond_broadcast(&loads->finished_one);
    }
    pthread_mutex_unlock(&loads->lock);
    return was_queued;
}

void loader_abandon(loader *loads, load_request *request, void (*discard)(void *request)) {
    pthread_mutex_lock(&loads->lock);
    bool is_running = request->state == LOAD_RUNNING;
    request->discard = discard;
    pthread_mutex_unlock(&loads->lock);
    if (!is_running)
        discard(request);
}

void loader_wait(loader *loads, load_request *request) {
    pthread_mutex_lock(&loads->lock);
    requeue(loads, request, INT_MAX);
    while (request->state == LOAD_QUEUED || request->state == LOAD_RUNNING)
        pthread_cond_wait(&loads->finished_one, &loads->lock);
    pthread_mutex_unlock(&loads->lock);
}
