/* OBJ and MTL files, read from memory. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "engine/assets/model/model.h"
#include "engine/base/util.h"
#include "tests/unit/support/testing.h"

#define TRIANGLE "v 0 0 0\nv 1 0 0\nv 0 1 0\n"

static decoded_model model;
static sc_error error;
static const char *warnings;

static int free_model(void **cmocka_state) {
    (void)cmocka_state;
    model_free(&model);
    return 0;
}

static bool load(const char *obj, const char *mtl) {
    model_free(&model);
    asset_search *search = calloc(1, sizeof *search);
    asset_file file;
    assert_true(search_embed(search, "models/a b.mtl", mtl, strlen(mtl), NULL));
    assert_true(asset_file_borrow(&file, "models/test.obj", obj, strlen(obj), NULL));
    stderr_capture_begin();
    bool is_loaded = model_decode(&(model_context){search, NULL, &error}, &file, &model);
    warnings = stderr_capture_end();
    asset_file_close(&file);
    search_destroy(search);
    return is_loaded;
}

static const model_part *load_clean(const char *obj, const char *mtl) {
    if (!load(obj, mtl))
        fail_msg("%s", error.message);
    assert_string_equal(warnings, "");
    return model.parts;
}

static uint64_t hash_of(const model_part *part) {
    uint64_t hash =
        sc_hash(part->vertices, part->vertex_count * sizeof *part->vertices, part->color);
    hash = sc_hash(part->normals, part->vertex_count * sizeof *part->normals, hash);
    return sc_hash(part->indices, part->index_count * sizeof *part->indices, hash);
}

TEST(a_file_reads_the_same_however_it_was_saved) {
    static const char mtl[] = "newmtl red\nKd 1 0 0\n";
    static const char *const spellings[] = {
        "\xef\xbb\xbfmtllib a b.mtl\r\nv 0 0 0\r\nv 1 0 0\r\nv 0 1 0\r\nusemtl red\r\nf 1 2 3",
        "mtllib \"A B.MTL\"\rv 0 0 0\rv 1 0 0\rv 0 1 0\rusemtl red\rf -3 -2 -1\r",
        "mtllib none.mtl a\\ b.mtl\n" TRIANGLE "o x\ng y z\nusemtl red # warm\nf 1/ 2// 3 # one\n",
        "usemtl red\nf 1 \\\n 2 \\\n 3\n V\t0 0 0 1\nv +1. .0 0e5\nv 0 10e-1 0\nmtllib "
        "..\\models\\a b.mtl\n",
        "mtllib D:\\work\\a b.mtl\n" TRIANGLE "usemtl unused\nusemtl red\nl 1 2\nf 1 2 3\n"};
    uint64_t clean = hash_of(load_clean("mtllib a b.mtl\n" TRIANGLE "usemtl red\nf 1 2 3\n", mtl));
    assert_int_equal(model.parts->color, SC_RGB(255, 0, 0));
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        assert_int_equal(hash_of(load_clean(spellings[i], mtl)), clean);
        assert_int_equal(model.part_count, 1);
    }
}

TEST(a_backslash_that_continues_nothing_swallows_no_line) {
    load_clean("mtllib a b.mtl\nv 0 0 0 # C:\\art\\\nv 1 0 0\nv 0 1 0\nv 5 5 5\n"
               "usemtl a\nf 1 2 3 \\\n\nusemtl b\nf\\\n1 2\\\n3\n",
               "newmtl a\nmap_Ka C:\\maps\\\nKd 1 0 0\nmap_Kd .\\\nnewmtl \\\nb\nKd 0 1 0\n");
    assert_true(model.high.x == 1 && model.triangle_count == 2);
    assert_int_equal(model.parts[0].color, SC_RGB(255, 0, 0));
    assert_int_equal(model.parts[1].color, SC_RGB(0, 255, 0));
}

TEST(a_normal_with_no_direction_gives_way_to_the_faces) {
    const model_part *part =
        load_clean(TRIANGLE "vn 0 0 0\nvn nan -nan(ind) NaN\nvn -1.#IND00 -1.#IND00 -1.#IND00\n"
                            "vt 1.#QNAN 0\nf 1/1/1 2/1/2 3/1/3\n",
                   "");
    for (int i = 0; i < 3; i++)
        assert_true(part->normals[i].z == 1 && part->vertices[i].u == 0);
}

TEST(texture_coordinates_normals_and_colours_reach_the_vertices) {
    const model_part *part =
        load_clean("mtllib a b.mtl\nv 0 0 0\nv 1 0 0 255 0 51\nv 0 1 0\nvt 0.25 0.125\nvn 0 -2 0\n"
                   "usemtl m\nf 1/1/1 2//1 3/1\n",
                   "newmtl m\n");
    assert_true(part->vertices[0].u == 0.25f && part->vertices[0].v == 0.875f);
    assert_true(part->normals[1].y == -1 && part->normals[2].z == 1);
    assert_int_equal(part->vertices[0].color, SC_WHITE);
    assert_int_equal(part->vertices[1].color, SC_RGB(255, 0, 51));
}

TEST(a_smoothing_group_shares_vertices_and_normals) {
#define ROOF "v 0 0 0\nv 0 0 1\nv 1 -1 0\nv -1 -1 0\n"
    const model_part *part = load_clean(ROOF "s 1\nf 1 2 3\nf 2 1 4\n", "");
    assert_int_equal(part->vertex_count, 4);
    assert_true(part->normals[0].x == 0 && part->normals[0].y == 1);
    part = load_clean(ROOF "s 1\nf 1 2 3\ns 2\nf 2 1 4\n", "");
    assert_int_equal(part->vertex_count, 6);
    assert_float_equal(part->normals[0].x, M_SQRT1_2, 1e-6);
}

/* The triangles cover the face exactly if all face its way and their areas add up to its own. */
static void expect_cover(const model_part *part, sc_vec3 facing, float area) {
    float covered = 0;
    for (size_t i = 0; i < part->index_count; i += 3) {
        sc_vec3 first = part->vertices[part->indices[i]].position;
        sc_vec3 normal =
            sc_vec3_cross(sc_vec3_sub(part->vertices[part->indices[i + 1]].position, first),
                          sc_vec3_sub(part->vertices[part->indices[i + 2]].position, first));
        assert_true(sc_vec3_dot(normal, facing) >= 0);
        covered += sc_vec3_length(normal) / 2;
    }
    assert_float_equal(covered, area, 1e-3);
}

/* A skyline is full of concave and straight corners, and of corners that are doubled. */
TEST(random_concave_faces_are_covered_exactly) {
    random_source random = {7};
    for (int round = 0; round < 200; round++) {
        int columns = random_int(&random, 1, 12), axis = random_int(&random, 0, 2);
        int side = random_one_in(&random, 2) ? 1 : -1, count = 2 * columns + 2, area = 0;
        char text[2048], *end = text;
        for (int i = 0, height = 0; i < count; i++) {
            if (i >= 2 && i % 2 == 0)
                area += height = random_int(&random, 1, 4);
            int at[3] = {0};
            at[(axis + 1) % 3] = side * (i < 2 ? i * columns : columns - (i - 1) / 2);
            at[(axis + 2) % 3] = height;
            end += sprintf(end, "v %d %d %d\n", at[0], at[1], at[2]);
        }
        end += sprintf(end, "f");
        for (int i = 0, start = random_int(&random, 0, count); i < count; i++)
            end += sprintf(end, " %d", (start + i) % count + 1);
        sc_vec3 facing = sc_vec3_scale(sc_v3(axis == 0, axis == 1, axis == 2), (float)side);
        expect_cover(load_clean(text, ""), facing, (float)area);
        assert_int_equal(model.triangle_count, count - 2);
    }
}

TEST(a_face_with_a_hole_keeps_it) {
    expect_cover(
        load_clean("v 0 0 0\nv 3 0 0\nv 3 3 0\nv 0 3 0\nv 1 1 0\nv 1 2 0\nv 2 2 0\nv 2 1 0\n"
                   "f 1 2 3 4 1 5 6 7 8 5\n",
                   ""),
        sc_v3(0, 0, 1), 8);
}

TEST(materials_give_colour_and_opacity) {
    static const struct {
        const char *mtl;
        sc_color color;
    } cases[] = {{"newmtl m\nKd 0.2\n", SC_RGB(51, 51, 51)},
                 {"newmtl m\nd 0.2\nkd 9 -1 0\nTr 0.2\n", SC_RGBA(255, 0, 0, 51)},
                 {"newmtl m\nTr 0.2\nKd spectral x.rfl\n", SC_RGBA(255, 255, 255, 204)},
                 {"newmtl other\nKd bad\nnewmtl m\nTr 1\nnewmtl m\nKd 0\n", SC_WHITE}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_int_equal(
            load_clean("mtllib a b.mtl\n" TRIANGLE "usemtl m\nf 1 2 3\n", cases[i].mtl)->color,
            cases[i].color);
}

TEST(what_is_missing_is_a_warning) {
    assert_true(load("mtllib gone.mtl\nmtllib a b.mtl\n" TRIANGLE "vt 1 1\nsurf 0 1\n"
                     "usemtl m\nf 1/1 2/1 3/1\nusemtl lost\nf 1 2 3\n",
                     "newmtl m\nmap_Kd -s 2 3 -o 0.5 -clamp on -mm 0 1 old wood.png\n"));
    assert_contains(warnings, "material file gone.mtl");
    assert_contains(warnings, "a b.mtl:2: cannot find the texture old wood.png");
    assert_contains(warnings, "\"lost\"");
    assert_contains(warnings, "test.obj:7: \"surf\"");
    assert_true(model.parts->clamp && model.parts->vertices->u == 2.5f &&
                model.parts->vertices->v == -2);
}

TEST(damage_is_an_error_with_the_line_and_the_cause) {
    static const char *const cases[][2] = {
        {"v 1,5 0 0\n", "test.obj:1: \"1,5\" is not a usable number"},
        {"v 0 0 nan\n", "\"nan\""},
        {"v 0 0 -1.#IND\n", "\"-1.#IND\""},
        {"v 0 0 1e39\n", "\"1e39\""},
        {"\nv 0 0\n", ":2: \"v\" needs 3 numbers"},
        {TRIANGLE "f 1 2", ":4: a face needs at least 3"},
        {TRIANGLE "f 0 1 2", "index 0"},
        {TRIANGLE "f -4 1 2", "index -4"},
        {TRIANGLE "f 1 2 4\nf 1 2 3", ":4: index 4 names none of the 3 vertices"},
        {TRIANGLE "vn 0 0 1\nf 1//1 2//2 3//1", "1 normals"},
        {TRIANGLE "f 1 2 x", "\"x\" is not an index"},
        {TRIANGLE "f 1 2 3/1/1/1", "more than three"},
        {TRIANGLE, "not an OBJ model with faces"},
        {"mtllib a b.mtl\n" TRIANGLE "usemtl m\nf 1 2 3", "a b.mtl:2: \"red\""}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_false(load(cases[i][0], "newmtl m\nKd red\n"));
        assert_contains(error.message, cases[i][1]);
    }
}

static void expect_limit(const char *start, const char *format, int limit, const char *things) {
    char *text = malloc(64 + (size_t)(limit + 1) * 32), *end = stpcpy(text, start);
    for (int i = 0; i <= limit; i++)
        end += sprintf(end, format, i);
    assert_false(load(text, ""));
    free(text);
    assert_contains(error.message, "more than the limit");
    assert_contains(error.message, things);
}

TEST(a_model_past_a_limit_is_refused) {
    expect_limit(TRIANGLE "f", " 1", MAX_FACE_CORNERS, "corners");
    expect_limit(TRIANGLE, "usemtl %d\nf 1 2 3\n", MAX_MATERIALS, "materials");
    expect_limit(TRIANGLE, "mtllib %d\n", MAX_MATERIAL_FILES, "material files");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_reads_the_same_however_it_was_saved),
        cmocka_unit_test(a_backslash_that_continues_nothing_swallows_no_line),
        cmocka_unit_test(a_normal_with_no_direction_gives_way_to_the_faces),
        cmocka_unit_test(texture_coordinates_normals_and_colours_reach_the_vertices),
        cmocka_unit_test(a_smoothing_group_shares_vertices_and_normals),
        cmocka_unit_test(random_concave_faces_are_covered_exactly),
        cmocka_unit_test(a_face_with_a_hole_keeps_it),
        cmocka_unit_test(materials_give_colour_and_opacity),
        cmocka_unit_test(what_is_missing_is_a_warning),
        cmocka_unit_test(damage_is_an_error_with_the_line_and_the_cause),
        cmocka_unit_test(a_model_past_a_limit_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, free_model);
}
