/* State machines for game objects. */
#include <scanout/states.h>

_Static_assert(sizeof(sc_machine) == 12, "games hash and save it, so it must have no padding");

static const sc_state *state_of(const sc_machine *machine, const sc_state *states, int count) {
    bool known = machine && states && machine->state < count && machine->state < SC_MAX_STATES;
    return known ? &states[machine->state] : NULL;
}

/* Returns the state in which the machine comes to rest, or NULL. */
static const sc_state *run_entry_steps(sc_machine *machine, const sc_state *states, int count,
                                       void *user) {
    for (int entries = 0;; entries++) {
        const sc_state *state = state_of(machine, states, count);
        if (!state || machine->entered)
            return state;
        if (entries == SC_MAX_ENTRIES_PER_TICK)
            return NULL;
        machine->entered = true;
        if (state->enter)
            state->enter(machine, user);
    }
}

bool sc_step_machine(sc_machine *machine, const sc_state *states, int state_count, void *user) {
    const sc_state *state = run_entry_steps(machine, states, state_count, user);
    if (!state)
        return false;
    if (state->step)
        state->step(machine, user);
    if (machine->entered && machine->ticks < UINT32_MAX)
        machine->ticks++;
    return run_entry_steps(machine, states, state_count, user) != NULL;
}

void sc_go_to_state(sc_machine *machine, int state) {
    if (!machine)
        return;
    /* A state that does not fit must not wrap round to one that exists. */
    machine->state = state >= 0 && state < SC_MAX_STATES ? state : SC_MAX_STATES;
    machine->entered = false;
    machine->ticks = 0;
    machine->loops = 0;
}

void sc_call_state(sc_machine *machine, int state) {
    if (!machine)
        return;
    if (state != machine->state)
        machine->return_state = machine->state;
    sc_go_to_state(machine, state);
}

void sc_return_from_state(sc_machine *machine) {
    if (!machine)
        return;
    sc_go_to_state(machine, machine->return_state);
}

void sc_repeat_state(sc_machine *machine) {
    if (!machine)
        return;
    machine->entered = false;
    machine->ticks = 0;
    machine->loops++;
}

const char *sc_state_name(const sc_machine *machine, const sc_state *states, int state_count) {
    const sc_state *state = state_of(machine, states, state_count);
    return state && state->name ? state->name : "?";
}
