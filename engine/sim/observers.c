/* A hash table of chains, each of which keeps the order in which its observers came. */
#include "engine/sim/observers.h"

#include <stdlib.h>

#include "engine/base/util.h"

enum { FEWEST_CHAINS = 16 };

static observer_chain *chain_of(const observer_table *table, uint32_t subject) {
    uint32_t hash = subject * 0x9e3779b1u;
    return &table->chains[(uint64_t)hash * table->chain_count >> 32];
}

static void link_last(observer_table *table, observer *added) {
    observer_chain *chain = chain_of(table, added->subject);
    added->previous = chain->last;
    added->next = NULL;
    *(chain->last ? &chain->last->next : &chain->first) = added;
    chain->last = added;
}

static void unlink_observer(observer_table *table, const observer *leaving) {
    observer_chain *chain = chain_of(table, leaving->subject);
    *(leaving->previous ? &leaving->previous->next : &chain->first) = leaving->next;
    *(leaving->next ? &leaving->next->previous : &chain->last) = leaving->previous;
}

/* A subject's observers stay in order in one chain, so a walk can carry on afterwards. */
static bool grow(observer_table *table) {
    observer_chain *old = table->chains;
    size_t old_count = table->chain_count, count = old_count ? 2 * old_count : FEWEST_CHAINS;
    observer_chain *chains = calloc(count, sizeof *chains);
    if (!chains)
        return false;
    table->chains = chains;
    table->chain_count = count;
    for (size_t i = 0; i < old_count; i++) {
        for (observer *moving = old[i].first, *next; moving; moving = next) {
            next = moving->next;
            link_last(table, moving);
        }
    }
    free(old);
    return true;
}

static const object_type observer_type = {.destroy = free};

uint32_t observers_add(observer_table *table, const observer *wanted) {
    if (table->count == table->chain_count && !grow(table))
        return 0;
    observer *added = malloc(sizeof *added);
    uint32_t id = objects_add(&table->ids, &observer_type, added, IGNORE_ERROR);
    if (!id)
        return 0;
    *added = *wanted;
    added->id = id;
    added->serial = table->next_serial++;
    link_last(table, added);
    table->count++;
    return id;
}

static const observer *skip_to(const observer *candidate, uint32_t subject) {
    while (candidate && candidate->subject != subject)
        candidate = candidate->next;
    return candidate;
}

const observer *observers_first(const observer_table *table, uint32_t subject) {
    return table->chains ? skip_to(chain_of(table, subject)->first, subject) : NULL;
}

const observer *observers_next(const observer *current) {
    return skip_to(current->next, current->subject);
}

void observers_retire(observer_table *table, uint32_t id) {
    observer *retiring = objects_remove(&table->ids, &observer_type, id);
    if (!retiring)
        return;
    retiring->kinds = 0;
    retiring->next_retired = table->retired;
    table->retired = retiring;
}

void observers_free_retired(observer_table *table) {
    while (table->retired) {
        observer *leaving = table->retired;
        table->retired = leaving->next_retired;
        unlink_observer(table, leaving);
        free(leaving);
        table->count--;
    }
}

void observers_free(observer_table *table) {
    observers_free_retired(table);
    objects_free(&table->ids);
    free(table->chains);
}
