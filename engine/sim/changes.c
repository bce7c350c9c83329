/* The change controller. Each thread posts to a queue of its own; delivery merges and sorts them.
 */
#include <stdlib.h>

#include <scanout/changes.h>

#include "engine/base/handles.h"
#include "engine/base/util.h"
#include "engine/jobs/pool.h"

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
    change_list list;
    bool lost_one;
    char apart[CACHE_LINE_BYTES];
} thread_queue;

typedef struct registration {
    uint32_t id, subject;
    uint32_t kinds; /* 0 once it is removed; it is freed before the next delivery */
    uint64_t serial;
    sc_change_handler *handler;
    void *user;
} registration;

struct sc_changes {
    pool_tenant tenant;
    thread_pool *pool;

    handle_table ids;
    registration **observers; /* the first `sorted_count` by subject and then by serial */
    size_t observer_count, observer_capacity, sorted_count;
    uint64_t next_serial;
    bool observers_changed;

    uint32_t era;    /* advances whenever a subject is destroyed */
    change_list due; /* being delivered: one change for each subject, in order */
    bool delivering, destroyed_while_delivering;
    thread_queue queues[POOL_MAX_THREADS + 1];
};

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

/* ---- Observers ---- */

sc_observer sc_add_observer(sc_changes *changes, uint32_t subject, uint32_t kinds,
                            sc_change_handler *handler, void *user, sc_error *error) {
    if (!changes || !handler || !kinds) {
        sc_fail(error, "an observer needs a change controller, a handler and at least one kind");
        return (sc_observer){0};
    }
    registration *added = malloc(sizeof *added);
    bool has_room = added && array_reserve(&changes->observers, &changes->observer_capacity,
                                           changes->observer_count + 1, sizeof(registration *));
    uint32_t id = has_room ? handles_add(&changes->ids, added) : 0;
    if (!id) {
        free(added);
        fail_no_memory(error);
        return (sc_observer){0};
    }
    *added = (registration){id, subject, kinds, changes->next_serial++, handler, user};
    changes->observers[changes->observer_count++] = added;
    changes->observers_changed = true;
    return (sc_observer){id};
}

void sc_remove_observer(sc_changes *changes, sc_observer observer) {
    registration *removed = changes ? handles_remove(&changes->ids, observer.id) : NULL;
    if (removed) {
        removed->kinds = 0;
        changes->observers_changed = true;
    }
}

static int compare_observers(const void *left, const void *right) {
    const registration *a = *(registration *const *)left, *b = *(registration *const *)right;
    return a->subject != b->subject ? COMPARE(a->subject, b->subject)
                                    : COMPARE(a->serial, b->serial);
}

static void tidy_observers(sc_changes *changes) {
    size_t kept = 0;
    for (size_t i = 0; i < changes->observer_count; i++) {
        if (changes->observers[i]->kinds)
            changes->observers[kept++] = changes->observers[i];
        else
            free(changes->observers[i]);
    }
    qsort(changes->observers, kept, sizeof(registration *), compare_observers);
    changes->observer_count = changes->sorted_count = kept;
    changes->observers_changed = false;
}

static size_t first_observer_of(const sc_changes *changes, uint32_t subject) {
    size_t low = 0, high = changes->sorted_count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (changes->observers[middle]->subject < subject)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* The sorted observer at `index`, if it watches `subject`. */
static const registration *observer_at(const sc_changes *changes, size_t index, uint32_t subject) {
    bool watches = index < changes->sorted_count && changes->observers[index]->subject == subject;
    return watches ? changes->observers[index] : NULL;
}

static void remove_observers_of(sc_changes *changes, uint32_t subject) {
    for (size_t i = first_observer_of(changes, subject); observer_at(changes, i, subject); i++)
        sc_remove_observer(changes, (sc_observer){changes->observers[i]->id});
    for (size_t i = changes->sorted_count; i < changes->observer_count; i++)
        if (changes->observers[i]->subject == subject)
            sc_remove_observer(changes, (sc_observer){changes->observers[i]->id});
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
    queue->lost_one |= !append(&queue->list, (change){subject, kinds, changes->era});
}

void sc_post_change(sc_changes *changes, uint32_t subject, uint32_t kinds) {
    if (changes && kinds && subject != SC_ANY_SUBJECT)
        enqueue(changes, subject, kinds);
}

static int compare_subjects(const void *left, const void *right) {
    return COMPARE(((const change *)left)->subject, ((const change *)right)->subject);
}

void sc_destroy_subject(sc_changes *changes, uint32_t subject) {
    if (!changes || subject == SC_ANY_SUBJECT)
        return;
    remove_observers_of(changes, subject);

    changes->era++;
    enqueue(changes, subject, 0);
    changes->era++;

    if (changes->delivering) {
        change *due = bsearch(&(change){.subject = subject}, changes->due.items, changes->due.count,
                              sizeof *due, compare_subjects);
        if (due)
            due->kinds = 0;
    }
}

/* ---- Delivering ---- */

static int compare_changes(const void *left, const void *right) {
    int order = compare_subjects(left, right);
    return order ? order : COMPARE(((const change *)left)->era, ((const change *)right)->era);
}

/* Empties the queues into `due`. Returns false if a change was lost. */
static bool collect_queues(sc_changes *changes) {
    bool complete = true;
    changes->due.count = 0;
    changes->era = 0;
    for (size_t thread = 0; thread < COUNT_OF(changes->queues); thread++) {
        thread_queue *queue = &changes->queues[thread];
        for (size_t i = 0; i < queue->list.count; i++)
            complete &= append(&changes->due, queue->list.items[i]);
        complete &= !queue->lost_one;
        queue->list.count = 0;
        queue->lost_one = false;
    }
    return complete;
}

static void merge_by_subject(change_list *list) {
    if (list->count < 2)
        return;
    qsort(list->items, list->count, sizeof(change), compare_changes);
    change *merged = list->items;
    for (const change *next = merged + 1; next < list->items + list->count; next++) {
        if (next->subject != merged->subject)
            *++merged = *next;
        else
            merged->kinds = next->kinds ? merged->kinds | next->kinds : 0;
    }
    list->count = merged - list->items + 1;
}

/* A handler may add, remove and destroy, so everything is read afresh after each call. */
static void notify(sc_changes *changes, const change *due, size_t next_general) {
    size_t next_specific = first_observer_of(changes, due->subject);
    while (!changes->destroyed_while_delivering) {
        const registration *specific = observer_at(changes, next_specific, due->subject);
        const registration *general = observer_at(changes, next_general, SC_ANY_SUBJECT);
        bool specific_first = specific && (!general || specific->serial < general->serial);
        const registration *observer = specific_first ? specific : general;
        if (!observer)
            return;
        next_specific += specific_first;
        next_general += !specific_first;
        if (observer->kinds & due->kinds)
            observer->handler(observer->user, due->subject, observer->kinds & due->kinds);
    }
}

bool sc_deliver_changes(sc_changes *changes, sc_error *error) {
    if (!changes)
        return true;
    if (changes->delivering)
        return sc_fail(error, "a change handler called sc_deliver_changes; leave what it posted "
                              "for the next delivery");
    if (changes->observers_changed)
        tidy_observers(changes);
    bool complete = collect_queues(changes);
    merge_by_subject(&changes->due);

    size_t first_general = first_observer_of(changes, SC_ANY_SUBJECT);
    changes->delivering = true;
    for (size_t i = 0; i < changes->due.count; i++)
        notify(changes, &changes->due.items[i], first_general);
    changes->delivering = false;

    if (changes->destroyed_while_delivering)
        sc_destroy_changes(changes);
    return complete || fail_no_memory(error);
}

/* ---- Creating and destroying ---- */

static void release_changes(pool_tenant *tenant) {
    sc_changes *changes = (sc_changes *)tenant;
    for (size_t i = 0; i < changes->observer_count; i++)
        free(changes->observers[i]);
    for (size_t thread = 0; thread < COUNT_OF(changes->queues); thread++)
        free(changes->queues[thread].list.items);
    handles_free(&changes->ids, NULL);
    free(changes->observers);
    free(changes->due.items);
    free(changes);
}

sc_changes *sc_create_changes(sc_engine *engine, sc_error *error) {
    sc_changes *changes = calloc(1, sizeof *changes);
    if (!changes) {
        fail_no_memory(error);
        return NULL;
    }
    changes->tenant.release = release_changes;
    changes->pool = pool_of(engine);
    pool_add_tenant(changes->pool, &changes->tenant);
    return changes;
}

void sc_destroy_changes(sc_changes *changes) {
    if (!changes)
        return;
    if (changes->delivering) {
        changes->destroyed_while_delivering = true;
        return;
    }
    pool_remove_tenant(changes->pool, &changes->tenant);
    release_changes(&changes->tenant);
}
