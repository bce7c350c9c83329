/* The loader thread and its queue, a binary heap with the most urgent request on top. */
#include "engine/files/loader.h"

#include <limits.h>
#include <stdlib.h>

#include "engine/base/util.h"
#include "kernel_if/base/thread.h"

struct loader {
    pthread_mutex_t lock;
    pthread_cond_t has_work, finished_one;
    load_request **queue;
    size_t count, capacity;
    uint64_t tickets;
    pthread_t thread;
    bool has_thread, stopping;
};

static bool goes_before(const load_request *one, const load_request *other) {
    return one->priority != other->priority ? one->priority > other->priority
                                            : one->ticket < other->ticket;
}

static void put(loader *loads, load_request *request, size_t place) {
    loads->queue[place] = request;
    request->place = place;
}

/* Moves the hole at `place` up or down to where the request belongs. */
static void settle(loader *loads, load_request *request, size_t place) {
    load_request **queue = loads->queue;
    for (; place > 0 && goes_before(request, queue[(place - 1) / 2]); place = (place - 1) / 2)
        put(loads, queue[(place - 1) / 2], place);
    for (size_t child; (child = 2 * place + 1) < loads->count; place = child) {
        child += child + 1 < loads->count && goes_before(queue[child + 1], queue[child]);
        if (!goes_before(queue[child], request))
            break;
        put(loads, queue[child], place);
    }
    put(loads, request, place);
}

static void enqueue(loader *loads, load_request *request) {
    request->ticket = loads->tickets++;
    request->state = LOAD_QUEUED;
    settle(loads, request, loads->count++);
}

static void dequeue(loader *loads, load_request *request, load_state state) {
    load_request *last = loads->queue[--loads->count];
    if (last != request)
        settle(loads, last, request->place);
    request->state = state;
}

static void requeue(loader *loads, load_request *request, int priority) {
    if (request->state != LOAD_QUEUED || request->priority == priority)
        return;
    dequeue(loads, request, LOAD_IDLE);
    request->priority = priority;
    enqueue(loads, request);
}

static void *run_loader(void *argument) {
    loader *loads = argument;
    pthread_mutex_lock(&loads->lock);
    while (!loads->stopping) {
        if (loads->count == 0) {
            pthread_cond_wait(&loads->has_work, &loads->lock);
            continue;
        }
        load_request *request = loads->queue[0];
        dequeue(loads, request, LOAD_RUNNING);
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
    free(loads->queue);
    free(loads);
}

bool loader_submit(loader *loads, load_request *request, sc_error *error) {
    pthread_mutex_lock(&loads->lock);
    if (!loads->has_thread)
        loads->has_thread = kif_thread_start(&loads->thread, "sc-loader", run_loader, loads, error);
    bool accepted = loads->has_thread && (array_reserve(&loads->queue, &loads->capacity,
                                                        loads->count + 1, sizeof(load_request *)) ||
                                          fail_no_memory(error));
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
        dequeue(loads, request, LOAD_IDLE);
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
