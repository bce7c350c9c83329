/* The change controller. */
#include <stdio.h>

#include <scanout/changes.h>

#include "tests/unit/support/bare_engine.h"
#include "tests/unit/support/testing.h"

enum { MOVED = 1, HURT = 2, FIRED = 4 };

typedef struct scene {
    sc_changes *changes;
    sc_observer victim;
    char heard[256]; /* "a7:3 " means that observer a heard kinds 3 of subject 7 */
} scene;

static void hear(scene *test, char observer, uint32_t subject, uint32_t kinds) {
    size_t length = strlen(test->heard);
    snprintf(test->heard + length, sizeof test->heard - length, "%c%u:%u ", observer, subject,
             kinds);
}

static void observer_a(void *user, uint32_t subject, uint32_t kinds) {
    hear(user, 'a', subject, kinds);
}

static void observer_b(void *user, uint32_t subject, uint32_t kinds) {
    hear(user, 'b', subject, kinds);
}

static sc_observer observe(scene *test, uint32_t subject, uint32_t kinds,
                           sc_change_handler *handler) {
    sc_observer observer = sc_add_observer(test->changes, subject, kinds, handler, test, NULL);
    assert_int_not_equal(observer.id, 0);
    return observer;
}

static void expect_delivery(scene *test, const char *expected) {
    test->heard[0] = '\0';
    assert_true(sc_deliver_changes(test->changes, NULL));
    assert_string_equal(test->heard, expected);
}

static scene scene_with_three_moves(void) {
    scene test = {.changes = sc_create_changes(NULL, NULL)};
    for (uint32_t subject = 3; subject >= 1; subject--)
        sc_post_change(test.changes, subject, MOVED);
    return test;
}

TEST(changes_are_merged_masked_and_delivered_by_subject_and_then_by_observer) {
    scene test = scene_with_three_moves();
    observe(&test, 2, MOVED | HURT, observer_a);
    observe(&test, SC_ANY_SUBJECT, SC_ANY_CHANGE, observer_b);
    observe(&test, 2, FIRED, observer_a);
    observe(&test, 3, HURT, observer_a);
    sc_post_change(test.changes, 2, HURT | FIRED);
    expect_delivery(&test, "b1:1 a2:3 b2:7 a2:4 b3:1 ");
    expect_delivery(&test, "");
    sc_destroy_changes(test.changes);
}

static void remove_victim(void *user, uint32_t subject, uint32_t kinds) {
    scene *test = user;
    hear(test, 'r', subject, kinds);
    sc_remove_observer(test->changes, test->victim);
}

TEST(a_handler_may_remove_itself_or_an_observer_still_to_be_called) {
    scene test = scene_with_three_moves();
    observe(&test, 2, MOVED, remove_victim);
    test.victim = observe(&test, SC_ANY_SUBJECT, MOVED, observer_a);
    expect_delivery(&test, "a1:1 r2:1 ");

    test.victim = observe(&test, SC_ANY_SUBJECT, HURT, remove_victim);
    sc_post_change(test.changes, 1, HURT);
    sc_post_change(test.changes, 3, HURT);
    expect_delivery(&test, "r1:2 ");
    sc_destroy_changes(test.changes);
}

static void destroy_this_and_next_subject(void *user, uint32_t subject, uint32_t kinds) {
    scene *test = user;
    hear(test, 'd', subject, kinds);
    sc_destroy_subject(test->changes, subject);
    sc_destroy_subject(test->changes, subject + 1);
}

TEST(a_subject_destroyed_during_delivery_is_not_heard_of_again) {
    scene test = scene_with_three_moves();
    observe(&test, 1, MOVED, destroy_this_and_next_subject);
    observe(&test, 2, MOVED, observer_a);
    observe(&test, SC_ANY_SUBJECT, MOVED, observer_b);
    expect_delivery(&test, "d1:1 b3:1 ");
    sc_post_change(test.changes, 2, MOVED);
    expect_delivery(&test, "b2:1 ");
    sc_destroy_changes(test.changes);
}

TEST(a_subjects_number_can_be_used_again_in_the_same_tick) {
    scene test = scene_with_three_moves();
    observe(&test, 2, SC_ANY_CHANGE, observer_a);
    sc_destroy_subject(test.changes, 2);
    observe(&test, 2, SC_ANY_CHANGE, observer_b);
    sc_post_change(test.changes, 2, FIRED);
    expect_delivery(&test, "b2:4 ");
    sc_destroy_changes(test.changes);
}

static void add_post_and_deliver(void *user, uint32_t subject, uint32_t kinds) {
    scene *test = user;
    for (int i = 0; i < 100; i++)
        observe(test, 3, i ? HURT : kinds | FIRED, observer_a);
    sc_post_change(test->changes, subject + 2, FIRED);
    sc_error error;
    assert_false(sc_deliver_changes(test->changes, &error));
    assert_contains(error.message, "next delivery");
}

TEST(what_a_handler_adds_and_posts_waits_for_the_next_delivery) {
    scene test = scene_with_three_moves();
    observe(&test, 1, MOVED, add_post_and_deliver);
    observe(&test, 1, MOVED, observer_b);
    observe(&test, 1, MOVED, observer_b);
    expect_delivery(&test, "b1:1 b1:1 ");
    expect_delivery(&test, "a3:4 ");
    sc_destroy_changes(test.changes);
}

static void destroy_controller(void *user, uint32_t subject, uint32_t kinds) {
    hear(user, 'x', subject, kinds);
    sc_destroy_changes(((scene *)user)->changes);
}

TEST(a_handler_may_destroy_the_controller) {
    scene test = scene_with_three_moves();
    observe(&test, SC_ANY_SUBJECT, MOVED, destroy_controller);
    observe(&test, SC_ANY_SUBJECT, MOVED, observer_a);
    expect_delivery(&test, "x1:1 ");
}

enum { SUBJECTS = 1000, KINDS = 32 };

static void post_one_kind_each(void *changes, sc_chunk chunk) {
    for (int i = chunk.begin; i < chunk.end; i++)
        sc_post_change(changes, i * 7 % SUBJECTS, 1u << i / SUBJECTS);
}

static void expect_next_subject(void *user, uint32_t subject, uint32_t kinds) {
    assert_int_equal(subject, (*(uint32_t *)user)++);
    assert_int_equal(kinds, SC_ANY_CHANGE);
}

TEST(changes_from_many_threads_all_arrive_in_order) {
    sc_engine *engine = open_bare_engine(2, 3);
    sc_changes *changes = sc_create_changes(engine, NULL);
    uint32_t next;
    sc_add_observer(changes, SC_ANY_SUBJECT, SC_ANY_CHANGE, expect_next_subject, &next, NULL);
    for (int tick = 0; tick < 5; tick++) {
        next = 0;
        sc_parallel_for(engine, SUBJECTS * KINDS, 50, post_one_kind_each, changes);
        assert_true(sc_deliver_changes(changes, NULL));
        assert_int_equal(next, SUBJECTS);
    }
    close_bare_engine(engine);
}

static void count_first(void *calls, uint32_t subject, uint32_t kinds) {
    (void)kinds;
    assert_int_equal(((int *)calls)[subject]++, 0);
}

static void count_second(void *calls, uint32_t subject, uint32_t kinds) {
    (void)kinds;
    assert_int_equal(((int *)calls)[subject]++, 1);
}

TEST(subjects_come_and_go_in_crowds_and_keep_their_observers_in_order) {
    int calls[SUBJECTS] = {0};
    sc_changes *changes = sc_create_changes(NULL, NULL);
    for (uint32_t subject = 0; subject < SUBJECTS; subject++)
        sc_add_observer(changes, subject, MOVED, count_first, calls, NULL);
    for (uint32_t subject = 0; subject < SUBJECTS; subject++)
        sc_add_observer(changes, subject, MOVED, count_second, calls, NULL);
    for (uint32_t subject = 0; subject < SUBJECTS; subject++) {
        if (subject % 3 == 0)
            sc_destroy_subject(changes, subject);
        sc_post_change(changes, subject, MOVED);
    }
    assert_true(sc_deliver_changes(changes, NULL));
    for (uint32_t subject = 0; subject < SUBJECTS; subject++)
        assert_int_equal(calls[subject], subject % 3 ? 2 : 0);
    sc_destroy_changes(changes);
}

static void expect_a_higher_subject(void *user, uint32_t subject, uint32_t kinds) {
    uint32_t *last_and_count = user;
    assert_true(subject > last_and_count[0] && kinds == 2);
    last_and_count[0] = subject;
    last_and_count[1]++;
}

TEST(thousands_of_scattered_subjects_come_in_order_without_what_was_destroyed) {
    sc_changes *many = sc_create_changes(NULL, NULL);
    uint32_t last_and_count[2] = {0};
    sc_add_observer(many, SC_ANY_SUBJECT, SC_ANY_CHANGE, expect_a_higher_subject, last_and_count,
                    NULL);
    for (uint32_t i = 1; i <= 5000; i++) {
        sc_post_change(many, i * 0x9e3779b1u, 1);
        sc_destroy_subject(many, i * 0x9e3779b1u);
        sc_post_change(many, i * 0x9e3779b1u, 2);
    }
    assert_true(sc_deliver_changes(many, NULL));
    assert_int_equal(last_and_count[1], 5000);
    sc_destroy_changes(many);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(changes_are_merged_masked_and_delivered_by_subject_and_then_by_observer),
        cmocka_unit_test(a_handler_may_remove_itself_or_an_observer_still_to_be_called),
        cmocka_unit_test(a_subject_destroyed_during_delivery_is_not_heard_of_again),
        cmocka_unit_test(a_subjects_number_can_be_used_again_in_the_same_tick),
        cmocka_unit_test(what_a_handler_adds_and_posts_waits_for_the_next_delivery),
        cmocka_unit_test(a_handler_may_destroy_the_controller),
        cmocka_unit_test(changes_from_many_threads_all_arrive_in_order),
        cmocka_unit_test(subjects_come_and_go_in_crowds_and_keep_their_observers_in_order),
        cmocka_unit_test(thousands_of_scattered_subjects_come_in_order_without_what_was_destroyed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
