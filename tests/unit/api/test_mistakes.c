/* Honest mistakes, in every public call: each gives an error or does nothing. */
#include "tests/unit/api/session.h"
#include "tests/unit/support/testing.h"

enum { NOWHERE = -1 };

static struct {
    int argument;
    mistake kind;
    int call_in_callback;
    int callbacks_used;
    random_source random;
} plan;

static mistake mistake_in(int argument) {
    return argument == plan.argument ? plan.kind : NO_MISTAKE;
}

static uint8_t next_random_byte(void) {
    return (uint8_t)random_bits(&plan.random);
}

static void call_from_callback(void) {
    int number = plan.call_in_callback;
    plan.call_in_callback = NOWHERE;
    plan.callbacks_used++;
    if (number != NOWHERE)
        make_call(number);
}

static const session_driver driver = {mistake_in, next_random_byte, call_from_callback, true};

static void begin(int renderers) {
    plan.argument = plan.call_in_callback = NOWHERE;
    session_open(&driver, renderers);
}

static bool has_failed(const call_record *call) {
    return call->error.message[0];
}

/* Draws what the call has recorded, and shows that the engine lives. */
static void carry_on(const call_record *call, int renderers) {
    sc_engine *engine = session_engine();
    if (call->spends_the_engine) {
        session_close();
        begin(renderers);
        return;
    }
    sc_end_frame(engine);
    if (sc_begin_frame(engine) != SC_FRAME_READY)
        fail_msg("no frame can begin after %s", call->text);
    sc_end_frame(engine);
}

TEST(with_good_arguments_no_call_fails) {
    for (int round = 0; round < 4; round++) {
        begin(0);
        for (int number = 0; number < call_count; number++) {
            call_record call = make_call(number);
            if (has_failed(&call) && !call.may_fail)
                fail_msg("%s: %s", call.text, call.error.message);
            carry_on(&call, 0);
        }
        session_close();
    }
}

static int make_mistake(int number, int argument, mistake kind) {
    plan.argument = argument;
    plan.kind = kind;
    call_record call = make_call(number);
    plan.argument = NOWHERE;
    if (call.must_fail && call.has_error && !has_failed(&call))
        fail_msg("%s took mistake %d in its argument %d", call.text, kind, argument);
    carry_on(&call, 0);
    return call.arguments;
}

TEST(every_argument_may_be_null_stale_foreign_or_wild) {
    for (int number = 0; number < call_count; number++) {
        begin(0);
        for (mistake kind = MISTAKE_NULL; kind < MISTAKE_KINDS; kind++)
            for (int argument = 0; argument < make_mistake(number, argument, kind);)
                argument++;
        session_close();
    }
}

typedef struct errand {
    int number;
    call_record call;
} errand;

static void *call_from_thread(void *argument) {
    errand *sent = argument;
    sent->call = make_call(sent->number);
    return NULL;
}

TEST(a_call_of_the_controllers_fails_on_another_thread) {
    begin(2);
    for (int number = 0; number < call_count; number++) {
        session_make_everything();
        errand sent = {.number = number};
        pthread_t thread;
        assert_int_equal(pthread_create(&thread, NULL, call_from_thread, &sent), 0);
        pthread_join(thread, NULL);
        if (sent.call.is_for_the_controller && sent.call.has_error &&
            !strstr(sent.call.error.message, "only the thread that opened the engine"))
            fail_msg("%s: \"%s\"", sent.call.text, sent.call.error.message);
        sent.call.spends_the_engine |= strstr(sent.call.text, "woken_engine") != NULL;
        carry_on(&sent.call, 2);
    }
    session_close();
}

/* Each try has the same numbers, so that it reaches the same callback. */
static bool nest(int outer, int inner) {
    plan.random = (random_source){1};
    plan.callbacks_used = 0;
    plan.call_in_callback = inner;
    make_call(outer);
    plan.call_in_callback = NOWHERE;
    return plan.callbacks_used > 0;
}

/* Those that could free or restart what is in use further up the stack. */
static bool is_drastic(const char *text) {
    static const char *const words[] = {"last_use_of", "spent_engine", "_frame(",
                                        "deliver",     "advance",      "update_grid",
                                        "wait",        "sleep",        "keep("};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        if (strstr(text, words[i]))
            return true;
    return false;
}

TEST(closing_destroying_and_reentering_are_harmless_inside_every_callback) {
    int outers[64], inners[128], outer_count = 0, inner_count = 0;
    for (int number = 0; number < call_count; number++) {
        begin(0);
        if (nest(number, NOWHERE) && outer_count < 64)
            outers[outer_count++] = number;
        if (is_drastic(make_call(number).text) && inner_count < 128)
            inners[inner_count++] = number;
        session_close();
    }
    assert_in_range(outer_count, 12, 63);
    assert_in_range(inner_count, 20, 127);
    for (int outer = 0; outer < outer_count; outer++) {
        for (int inner = 0; inner < inner_count; inner++) {
            begin(0);
            if (!nest(outers[outer], inners[inner]))
                fail_msg("no callback came of %s", make_call(outers[outer]).text);
            session_close();
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_good_arguments_no_call_fails),
        cmocka_unit_test(every_argument_may_be_null_stale_foreign_or_wild),
        cmocka_unit_test(a_call_of_the_controllers_fails_on_another_thread),
        cmocka_unit_test(closing_destroying_and_reentering_are_harmless_inside_every_callback),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
