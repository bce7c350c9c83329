/* State machines, through a guard who patrols, turns twice, and can be stunned. */
#include <stdio.h>

#include <scanout/states.h>

#include "tests/unit/support/testing.h"

enum { PATROL, STUNNED, ALARM, DITHER, STATE_COUNT };

typedef struct trace {
    char text[256];
} trace;

static void note(trace *steps, char what, const sc_machine *machine) {
    size_t length = strlen(steps->text);
    snprintf(steps->text + length, sizeof steps->text - length, "%c%u.%u ", what, machine->loops,
             machine->ticks);
}

static void enter_patrol(sc_machine *machine, void *user) {
    note(user, 'P', machine);
}

static void patrol(sc_machine *machine, void *user) {
    note(user, 'p', machine);
    if (machine->ticks == 1)
        sc_repeat_state(machine);
}

static void be_stunned(sc_machine *machine, void *user) {
    note(user, 's', machine);
    if (machine->ticks == 1)
        sc_return_from_state(machine);
}

static void raise_alarm(sc_machine *machine, void *user) {
    note(user, 'A', machine);
    sc_go_to_state(machine, PATROL);
}

static void dither(sc_machine *machine, void *user) {
    (void)user;
    sc_repeat_state(machine);
}

static const sc_state STATES[STATE_COUNT] = {
    [PATROL] = {"patrol", enter_patrol, patrol},
    [STUNNED] = {"stunned", NULL, be_stunned},
    [ALARM] = {"alarm", raise_alarm, NULL},
    [DITHER] = {NULL, dither, NULL},
};

static void expect_tick(sc_machine *machine, const char *expected) {
    trace steps = {""};
    assert_true(sc_step_machine(machine, STATES, STATE_COUNT, &steps));
    assert_string_equal(steps.text, expected);
}

TEST(entry_steps_run_in_the_same_tick_and_loops_are_counted) {
    sc_machine machine = {0};
    expect_tick(&machine, "P0.0 p0.0 ");
    expect_tick(&machine, "p0.1 P1.0 ");
    expect_tick(&machine, "p1.0 ");
    expect_tick(&machine, "p1.1 P2.0 ");
    sc_go_to_state(&machine, ALARM);
    expect_tick(&machine, "A0.0 P0.0 p0.0 ");
}

TEST(a_called_state_returns_even_if_it_is_called_again) {
    sc_machine machine = {0};
    sc_call_state(&machine, STUNNED);
    expect_tick(&machine, "s0.0 ");
    sc_call_state(&machine, STUNNED);
    expect_tick(&machine, "s0.0 ");
    assert_string_equal(sc_state_name(&machine, STATES, STATE_COUNT), "stunned");

    sc_machine saved = machine;
    expect_tick(&machine, "s0.1 P0.0 ");
    expect_tick(&saved, "s0.1 P0.0 ");
    assert_memory_equal(&machine, &saved, sizeof machine);
}

TEST(unknown_states_and_endless_entries_are_reported) {
    const int bad_states[] = {STATE_COUNT, 256 + PATROL, -1, DITHER};
    for (size_t i = 0; i < sizeof bad_states / sizeof bad_states[0]; i++) {
        sc_machine machine = {0};
        sc_go_to_state(&machine, bad_states[i]);
        assert_false(sc_step_machine(&machine, STATES, STATE_COUNT, NULL));
        assert_string_equal(sc_state_name(&machine, STATES, STATE_COUNT), "?");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(entry_steps_run_in_the_same_tick_and_loops_are_counted),
        cmocka_unit_test(a_called_state_returns_even_if_it_is_called_again),
        cmocka_unit_test(unknown_states_and_endless_entries_are_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
