/* A change controller's observers, found by subject in constant time. A zeroed table is empty.
 *
 * Removal has two steps, so that a walk survives whatever a handler does: a retired observer wants
 * no kind of change, but keeps its place until observers_free_retired. */
#ifndef ENGINE_SIM_OBSERVERS_H
#define ENGINE_SIM_OBSERVERS_H

#include <scanout/changes.h>

#include "engine/base/objects.h"

typedef struct observer observer;
struct observer {
    uint32_t subject, kinds;
    sc_change_handler *handler;
    void *user;

    uint32_t id;
    uint64_t serial; /* rises with each that is added */
    observer *previous, *next, *next_retired;
};

typedef struct observer_chain {
    observer *first, *last;
} observer_chain;

typedef struct observer_table {
    object_table ids;
    observer_chain *chains;
    size_t chain_count, count;
    uint64_t next_serial;
    observer *retired;
} observer_table;

/* Copies the first four fields, and returns an id; or 0 if there is no room. */
uint32_t observers_add(observer_table *table, const observer *wanted);

/* A subject's own observers, in the order in which they were added. Both end with NULL. */
const observer *observers_first(const observer_table *table, uint32_t subject);
const observer *observers_next(const observer *current);

/* A stale id does nothing. */
void observers_retire(observer_table *table, uint32_t id);
void observers_free_retired(observer_table *table);
void observers_free(observer_table *table);

#endif
