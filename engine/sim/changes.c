/* The change controller. Each thread of the pool posts to its own queue, and all others share one;
 * delivery merges and sorts them. */
#include <stdlib.h>

#include <scanout/changes.h>

#include "engine/base/guards.h"
#include "engine/base/util.h"
#include "engine/jobs/pool.h"
#include "engine/sim/observers.h"

/* With no kinds, it marks the subject's destruction, and so drops its changes of earlier eras. */
typedef struct change {
    uint32_t subject, kinds;
    uint32_t era;
} change;

typedef struct change_list {
    change *items;
    size_t count, capacity;
} change_list;

typedef struct thread_queue {
    pthread_mutex_t lock;
    change_list list;
    bool lost_one;
    char apart[CACHE_LINE_BYTES];
} thread_queue;

struct sc_changes {
    object_header header;
    sc_engine *engine; /* or NULL */
    observer_table observers;

    _Atomic uint32_t era; /* advances whenever a subject is destroyed, and may wrap */
    change_list due;      /* being delivered: one change for each subject, in order */
    change_list spare;    /* for sorting */
    bool delivering, destroyed_while_delivering;
    thread_queue queues[POOL_MAX_THREADS + 1];
};

static void free_changes(void *object);
static const object_type changes_type = {.destroy = free_changes};

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

/* ---- Observers ---- */

sc_observer sc_add_observer(sc_changes *changes, uint32_t subject, uint32_t kinds,
                            sc_change_handler *handler, void *user, sc_error *error) {
    if (!require_object(changes, &changes_type, error))
        return (sc_observer){0};
    if (!handler || !kinds) {
        fail_invalid(error, "an observer needs a handler and at least one kind");
        return (sc_observer){0};
    }
    observer wanted = {.subject = subject, .kinds = kinds, .handler = handler, .user = user};
    uint32_t id = observers_add(&changes->observers, &wanted);
    if (!id)
        sc_fail_as(error, SC_ERROR_NO_MEMORY,
                   "no room for another observer: memory is short, or there are %d already",
                   MAX_OBJECTS);
    return (sc_observer){id};
}

static void free_retired_unless_delivering(sc_changes *changes) {
    if (!changes->delivering)
        observers_free_retired(&changes->observers);
}

void sc_remove_observer(sc_changes *changes, sc_observer handle) {
    if (!object_is(changes, &changes_type))
        return;
    observers_retire(&changes->observers, handle.id);
    free_retired_unless_delivering(changes);
}

static void remove_observers_of(sc_changes *changes, uint32_t subject) {
    observer_table *table = &changes->observers;
    for (const observer *own = observers_first(table, subject); own; own = observers_next(own))
        if (own->kinds)
            observers_retire(table, own->id);
    free_retired_unless_delivering(changes);
}

/* ---- Posting ---- */

static bool append(change_list *list, change posted) {
    if (!array_reserve(&list->items, &list->capacity, list->count + 1, sizeof posted))
        return false;
    list->items[list->count++] = posted;
    return true;
}

static void enqueue(sc_changes *changes, uint32_t subject, uint32_t kinds) {
    thread_queue *queue = &changes->queues[pool_thread_number()];
    pthread_mutex_lock(&queue->lock);
    queue->lost_one |= !append(&queue->list, (change){subject, kinds, changes->era});
    pthread_mutex_unlock(&queue->lock);
}

void sc_post_change(sc_changes *changes, uint32_t subject, uint32_t kinds) {
    if (object_is(changes, &changes_type) && kinds && subject != SC_ANY_SUBJECT)
        enqueue(changes, subject, kinds);
}

static int compare_subjects(const void *left, const void *right) {
    return COMPARE(((const change *)left)->subject, ((const change *)right)->subject);
}

void sc_destroy_subject(sc_changes *changes, uint32_t subject) {
    if (!object_is(changes, &changes_type) || subject == SC_ANY_SUBJECT)
        return;
    remove_observers_of(changes, subject);

    changes->era++;
    enqueue(changes, subject, 0);
    changes->era++;

    if (changes->delivering && changes->due.count > 0) {
        change *due = bsearch(&(change){.subject = subject}, changes->due.items, changes->due.count,
                              sizeof *due, compare_subjects);
        if (due)
            due->kinds = 0;
    }
}

/* ---- Delivering ---- */

/* Empties the queues into `due`. Returns false if a change was lost. */
static bool collect_queues(sc_changes *changes) {
    bool complete = true;
    changes->due.count = 0;
    for (size_t thread = 0; thread < COUNT_OF(changes->queues); thread++) {
        thread_queue *queue = &changes->queues[thread];
        pthread_mutex_lock(&queue->lock);
        for (size_t i = 0; i < queue->list.count; i++)
            complete &= append(&changes->due, queue->list.items[i]);
        complete &= !queue->lost_one;
        queue->list.count = 0;
        queue->lost_one = false;
        pthread_mutex_unlock(&queue->lock);
    }
    return complete;
}

/* In linear time: a byte of the subject at each pass, from the lowest. */
static void sort_by_subject(change_list *list, change_list *spare) {
    enum { FEW = 64, DIGITS = 256 };
    if (list->count <= FEW ||
        !array_reserve(&spare->items, &spare->capacity, list->count, sizeof(change))) {
        qsort(list->items, list->count, sizeof(change), compare_subjects);
        return;
    }
    change *from = list->items, *to = spare->items;
    for (int shift = 0; shift < 32; shift += 8) {
        size_t starts[DIGITS + 1] = {0};
        for (size_t i = 0; i < list->count; i++)
            starts[(from[i].subject >> shift) % DIGITS + 1]++;
        for (int digit = 0; digit < DIGITS; digit++)
            starts[digit + 1] += starts[digit];
        for (size_t i = 0; i < list->count; i++)
            to[starts[(from[i].subject >> shift) % DIGITS]++] = from[i];
        change *sorted = to;
        to = from;
        from = sorted;
    }
}

static bool is_later(const change *one, const change *other) {
    return !other || (int32_t)(one->era - other->era) > 0;
}

/* Of one subject's changes, those since its last destruction. */
static uint32_t merge_kinds(const change *first, const change *end) {
    const change *destruction = NULL;
    for (const change *each = first; each < end; each++)
        if (!each->kinds && is_later(each, destruction))
            destruction = each;
    uint32_t kinds = 0;
    for (const change *each = first; each < end; each++)
        kinds |= is_later(each, destruction) ? each->kinds : 0;
    return kinds;
}

static void merge_by_subject(change_list *list, change_list *spare) {
    if (list->count < 2)
        return;
    sort_by_subject(list, spare);
    change *items = list->items;
    size_t merged = 0;
    for (size_t first = 0, end = 0; first < list->count; first = end) {
        while (end < list->count && items[end].subject == items[first].subject)
            end++;
        uint32_t kinds = merge_kinds(items + first, items + end);
        items[merged++] = (change){.subject = items[first].subject, .kinds = kinds};
    }
    list->count = merged;
}

static uint64_t serial_of(const observer *candidate) {
    return candidate ? candidate->serial : UINT64_MAX;
}

/* Calls the observers that are older than `newcomers`. A handler may add, remove and destroy, so
 * the kinds are read afresh after each call. */
static void notify(sc_changes *changes, const change *due, uint64_t newcomers) {
    const observer *specific = observers_first(&changes->observers, due->subject);
    const observer *general = observers_first(&changes->observers, SC_ANY_SUBJECT);
    while (!changes->destroyed_while_delivering) {
        const observer **older = serial_of(specific) < serial_of(general) ? &specific : &general;
        const observer *called = *older;
        if (!called || called->serial >= newcomers)
            return;
        *older = observers_next(called);
        if (called->kinds & due->kinds)
            called->handler(called->user, due->subject, called->kinds & due->kinds);
    }
}

bool sc_deliver_changes(sc_changes *changes, sc_error *error) {
    if (!require_object(changes, &changes_type, error))
        return false;
    if (changes->delivering)
        return fail_invalid(error,
                            "a change handler called sc_deliver_changes; leave what it posted "
                            "for the next delivery");
    bool complete = collect_queues(changes);
    merge_by_subject(&changes->due, &changes->spare);

    uint64_t newcomers = changes->observers.next_serial;
    changes->delivering = true;
    engine_begin_callback(changes->engine);
    for (size_t i = 0; i < changes->due.count; i++)
        notify(changes, &changes->due.items[i], newcomers);
    engine_end_callback(changes->engine);
    changes->delivering = false;
    observers_free_retired(&changes->observers);

    if (changes->destroyed_while_delivering)
        sc_destroy_changes(changes);
    return complete || fail_no_memory(error);
}

/* ---- Creating and destroying ---- */

static void free_changes(void *object) {
    sc_changes *changes = object;
    for (size_t thread = 0; thread < COUNT_OF(changes->queues); thread++)
        free(changes->queues[thread].list.items);
    observers_free(&changes->observers);
    free(changes->due.items);
    free(changes->spare.items);
    object_free(changes);
}

sc_changes *sc_create_changes(sc_engine *engine, sc_error *error) {
    if (engine && !require_engine(engine, error))
        return NULL;
    sc_changes *changes = object_create(engine, &changes_type, sizeof *changes, error);
    if (!changes)
        return NULL;
    changes->engine = engine;
    for (size_t thread = 0; thread < COUNT_OF(changes->queues); thread++)
        pthread_mutex_init(&changes->queues[thread].lock, NULL);
    return changes;
}

void sc_destroy_changes(sc_changes *changes) {
    if (!object_is(changes, &changes_type))
        return;
    if (changes->delivering) {
        changes->destroyed_while_delivering = true;
        return;
    }
    object_destroy(&changes->header);
}
