/* How the work grows with the number of settings. tools/mk/test.mk sends text_same here. */
#include <stdio.h>

#include "tests/unit/store/store_fixture.h"

enum { MANY = 1000 };

static int comparisons;

bool __real_text_same(const char *one, const char *other);
bool __wrap_text_same(const char *one, const char *other);
bool __wrap_text_same(const char *one, const char *other) {
    comparisons++;
    return __real_text_same(one, other);
}

TEST(a_name_is_compared_with_few_others_however_many_there_are) {
    static char names[MANY][24];
    static int values[MANY];
    static sc_setting table[MANY + 1];
    for (int i = 0; i < MANY; i++) {
        snprintf(names[i], sizeof names[i], "level_%d", i);
        values[i] = i;
        table[i] = (sc_setting){names[i], .integer = &values[i]};
    }
    sc_engine engine = fresh_store();
    const sc_store_desc file = {.name = "settings"};
    assert_true(sc_save_settings(&engine, &file, table, NULL));
    memset(values, 0, sizeof values);
    comparisons = 0;
    assert_int_equal(sc_load_settings(&engine, &file, table, NULL), SC_STORE_LOADED);
    for (int i = 0; i < MANY; i++)
        assert_int_equal(values[i], i);
    assert_in_range(comparisons, MANY, 8 * MANY);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_name_is_compared_with_few_others_however_many_there_are),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
