/* State machines for game objects. The states are a constant table that many objects share; each
 * object holds one small sc_machine. Any thread may step a machine that it alone is using. */
#ifndef SCANOUT_STATES_H
#define SCANOUT_STATES_H

#include <scanout/base.h>

/* Plain data with no pointer or padding, so it can be copied, hashed and saved. A zeroed machine is
 * about to enter state 0. Read the fields freely, and change them with the calls below. */
typedef struct sc_machine {
    uint32_t ticks;       /* steps finished since the state was entered: 0 in the first */
    uint32_t loops;       /* sc_repeat_state calls since the machine came from another state */
    uint8_t state;        /* an index into the table */
    uint8_t return_state; /* where sc_return_from_state goes */
    uint8_t entered;      /* 0 while the entry step is still to run */
    uint8_t unused;
} sc_machine;

/* Either function may be NULL, and either may change the state. */
typedef struct sc_state {
    const char *name;
    void (*enter)(sc_machine *machine, void *user); /* once, on entering */
    void (*step)(sc_machine *machine, void *user);  /* every tick */
} sc_state;

enum { SC_MAX_STATES = 255, SC_MAX_ENTRIES_PER_TICK = 16 };

/* Runs one tick: the entry step if it is due, then the state's step. If that changes the state, the
 * new state's entry step runs in this same tick, and its first step in the next. Returns false if
 * the state is not in the table, or if entry steps keep changing the state. */
SC_API bool sc_step_machine(sc_machine *machine, const sc_state *states, int state_count,
                            void *user);

/* Goes to a state, which may be the present one, and zeroes `ticks` and `loops`. */
SC_API void sc_go_to_state(sc_machine *machine, int state);

/* The same, but makes the present state the return state, unless it is `state` itself. */
SC_API void sc_call_state(sc_machine *machine, int state);

/* Goes to the return state. */
SC_API void sc_return_from_state(sc_machine *machine);

/* Enters the present state again, and counts one more loop. */
SC_API void sc_repeat_state(sc_machine *machine);

/* The present state's name, or "?". */
SC_API const char *sc_state_name(const sc_machine *machine, const sc_state *states,
                                 int state_count);

#endif
