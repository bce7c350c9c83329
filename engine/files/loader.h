/* The loader thread, as the rest of the engine sees it. It runs one request at a time, the most
 * urgent first. Any thread but the loader itself may make these calls. */
#ifndef ENGINE_FILES_LOADER_H
#define ENGINE_FILES_LOADER_H

#include <scanout/base.h>

typedef struct loader loader;

typedef enum load_state { LOAD_IDLE, LOAD_QUEUED, LOAD_RUNNING, LOAD_DONE } load_state;

/* The caller's memory, usually the first field of a larger struct. It must stay in place from
 * loader_submit until it is done or cancelled, and may then be freed or submitted again. */
typedef struct load_request load_request;
struct load_request {
    void (*run)(load_request *request); /* on the loader thread */
    int priority;                       /* higher runs first; equals run in order */

    load_state state; /* the rest is the loader's, under its lock; start it at zero */
    size_t place;     /* in the queue */
    uint64_t ticket;
    void (*discard)(void *request);
};

/* The thread starts with the first request. */
loader *loader_create(sc_error *error);

/* Lets the running request finish and drops the rest. */
void loader_destroy(loader *loads);

/* Fails only if the thread cannot be started, or memory is short. */
bool loader_submit(loader *loads, load_request *request, sc_error *error);

/* Never waits for a load. Once this gives LOAD_DONE, all that `run` wrote may be read. */
load_state loader_state(loader *loads, const load_request *request);

/* Moves a request that is still queued. */
void loader_set_priority(loader *loads, load_request *request, int priority);

/* Takes a queued request back and returns true. One that has started is left alone. */
bool loader_cancel(loader *loads, load_request *request);

/* Has `discard` free a request that is not queued: now, or on the loader thread when it has run. */
void loader_abandon(loader *loads, load_request *request, void (*discard)(void *request));

/* Puts a queued request first, and waits until it is neither queued nor running. */
void loader_wait(loader *loads, load_request *request);

#endif
