/* Finding things by name, counted in comparisons of names. See tools/mk/test.mk. */
#include <stdio.h>
#include <stdlib.h>

#include "engine/assets/model/obj.h"
#include "tests/unit/support/testing.h"

static long comparisons;

int __real_strcmp(const char *one, const char *other);
int __wrap_strcmp(const char *one, const char *other);
bool __real_text_same(const char *one, const char *other);
bool __wrap_text_same(const char *one, const char *other);

int __wrap_strcmp(const char *one, const char *other) {
    comparisons++;
    return __real_strcmp(one, other);
}

bool __wrap_text_same(const char *one, const char *other) {
    comparisons++;
    return __real_text_same(one, other);
}

static long cost_of_embedding(int count) {
    static const char bytes[10000];
    embedded_files files = {0};
    char name[64];
    comparisons = 0;
    for (int i = 0; i < count; i++) {
        snprintf(name, sizeof name, "art/tile%d.png", i);
        assert_true(embedded_add(&files, name, bytes + i, 1));
    }
    for (int i = 0; i < count; i++) {
        size_t size;
        snprintf(name, sizeof name, i % 2 ? "Art/TILE%d.png" : "art/tile%d.png", i);
        assert_ptr_equal(embedded_find(&files, name, i % 2, &size), bytes + i);
    }
    embedded_free(&files);
    return comparisons;
}

TEST(ten_times_the_embedded_files_cost_at_most_twelve_times) {
    long few = cost_of_embedding(1000);
    assert_in_range(few, 1000, 4000);
    assert_in_range(cost_of_embedding(10000), few, 12 * few);
}

TEST(embedding_a_name_again_replaces_it_and_the_newest_wins_in_any_case) {
    embedded_files files = {0};
    size_t size;
    assert_true(embedded_add(&files, "map", "old", 1) && embedded_add(&files, "MAP", "big", 2));
    assert_string_equal(embedded_find(&files, "Map", true, &size), "big");
    assert_true(embedded_add(&files, "./map", "new", 3));
    assert_int_equal(files.count, 2);
    assert_string_equal(embedded_find(&files, "Map", true, &size), "new");
    assert_int_equal(size, 3);
    assert_string_equal(embedded_find(&files, "MAP", false, &size), "big");
    assert_null(embedded_find(&files, "Map", false, &size));
    embedded_free(&files);
}

TEST(each_of_the_most_materials_is_found_in_a_few_steps) {
    static model_part parts[MAX_MATERIALS];
    static char names[MAX_MATERIALS][24];
    decoded_model model = {.parts = parts};
    for (int i = 0; i < MAX_MATERIALS; i++) {
        snprintf(names[i], sizeof names[i], "Material.%d", i);
        parts[model.part_count++].name = names[i];
        assert_true(names_set(&model.part_names, names[i], (size_t)i));
    }
    comparisons = 0;
    for (int i = 0; i < MAX_MATERIALS; i++)
        assert_ptr_equal(model_find_part(&model, names[i]), &parts[i]);
    assert_in_range(comparisons, 0, 4 * MAX_MATERIALS);
    names_free(&model.part_names);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ten_times_the_embedded_files_cost_at_most_twelve_times),
        cmocka_unit_test(embedding_a_name_again_replaces_it_and_the_newest_wins_in_any_case),
        cmocka_unit_test(each_of_the_most_materials_is_found_in_a_few_steps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
