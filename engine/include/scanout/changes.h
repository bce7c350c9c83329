/* The change controller: systems that run side by side tell each other what changed, without
 * touching each other's data.
 *
 * A subject is any number that the game picks for a thing, such as a ship's index. A kind of change
 * is one bit of a 32-bit mask. What is posted during a tick is merged, and delivered at one point
 * in an order that does not depend on which thread posted it, or when. */
#ifndef SCANOUT_CHANGES_H
#define SCANOUT_CHANGES_H

#include <scanout/base.h>

#define SC_ANY_SUBJECT UINT32_MAX
#define SC_ANY_CHANGE UINT32_MAX

typedef struct sc_changes sc_changes;

typedef struct sc_observer {
    uint32_t id;
} sc_observer;

/* `kinds` holds those that were both posted and asked for, and is never 0. */
typedef void sc_change_handler(void *user, uint32_t subject, uint32_t kinds);

/* The engine may be NULL. But for sc_post_change, one thread at a time makes the calls below. */
SC_API sc_changes *sc_create_changes(sc_engine *engine, sc_error *error);

/* From a handler, this ends the delivery. */
SC_API void sc_destroy_changes(sc_changes *changes);

/* Registers for these kinds of change to one subject, or to SC_ANY_SUBJECT. An observer that is
 * added during a delivery starts with the next. */
SC_API sc_observer sc_add_observer(sc_changes *changes, uint32_t subject, uint32_t kinds,
                                   sc_change_handler *handler, void *user, sc_error *error);

/* The observer is never called again, even if a delivery is under way. */
SC_API void sc_remove_observer(sc_changes *changes, sc_observer handle);

/* Removes the subject's own observers and drops its undelivered changes, even if a delivery is
 * under way. Its number can be used again at once. No job may be posting at the time. */
SC_API void sc_destroy_subject(sc_changes *changes, uint32_t subject);

/* Queues a change. Any thread may call it, also during a delivery; it is then for the next one, as
 * is what a handler posts. For a game that must repeat, post from jobs that end before delivery. */
SC_API void sc_post_change(sc_changes *changes, uint32_t subject, uint32_t kinds);

/* Calls the handlers, on this thread: subjects from the lowest number up, each once with all its
 * kinds, to its observers in the order in which they were added. Returns false if a change was lost
 * for lack of memory. */
SC_API bool sc_deliver_changes(sc_changes *changes, sc_error *error);

#endif
