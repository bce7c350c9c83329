/* Playing, blending and drawing poses, and reading and updating meshes, through the public calls.
 */
#include <scanout/scanout.h>

#include <math.h>
#include <stdlib.h>

#include "engine/base/util.h"
#include "tests/unit/support/testing.h"

SC_EMBED(fox_file, "game/examples/courtyard/hero.glb");
SC_EMBED(tiny_file, "tests/fuzz/seeds/gltf/tiny.gltf");

enum { SIDE = 96 };

static sc_engine *engine;
static sc_model *fox;
static sc_pose pose, other;
static sc_texture target;
static int complaints;

static void count_complaint(const sc_log_line *line, void *user) {
    (void)user;
    complaints += strstr(line->text, "no animation") != NULL;
}

static sc_model *load(const void *bytes, size_t size) {
    sc_asset asset;
    assert_true(
        sc_load_asset(engine, &(sc_asset_desc){.bytes = bytes, .size = size}, &asset, NULL));
    return asset.model;
}

static int open_engine(void **cmocka_state) {
    (void)cmocka_state;
    char *arguments[] = {"test", "--headless", "--mode", "96x96"};
    engine = sc_open(&(sc_game){.name = "poses", .log = count_complaint}, COUNT_OF(arguments),
                     arguments, NULL);
    fox = load(fox_file, SC_EMBEDDED_SIZE(fox_file));
    pose = sc_create_pose(engine, fox, NULL);
    other = sc_create_pose(engine, fox, NULL);
    target =
        sc_create_texture(engine, &(sc_texture_desc){SIDE, SIDE, .kind = SC_TEXTURE_TARGET}, NULL);
    return !pose.id || !other.id || !target.id;
}

static int close_engine(void **cmocka_state) {
    (void)cmocka_state;
    return sc_close(engine);
}

/* ---- Animations ---- */

static sc_vec3 place_of(sc_pose which, const char *name) {
    sc_node node = sc_get_node(engine, fox, which, sc_find_node(engine, fox, name));
    assert_string_equal(node.name, name);
    return sc_mat4_point(&node.transform, sc_v3(0, 0, 0));
}

static float gap_at(const char *name) {
    return sc_vec3_length(sc_vec3_sub(place_of(pose, name), place_of(other, name)));
}

static float gap(void) {
    return gap_at("hand.R") + gap_at("foot.L") + gap_at("tail.tip");
}

static void blend(sc_pose which, sc_animation_layer layer, float weight) {
    assert_true(sc_blend_animation(engine, which, &layer, weight, NULL));
}

static void play(const char *name, sc_playback how) {
    assert_true(sc_play_animation(engine, pose, name, &how, NULL));
}

TEST(an_animation_loops_and_asking_for_it_again_does_not_restart_it) {
    assert_int_equal(fox->animation_count, 3);
    assert_string_equal(sc_get_animation(engine, fox, 2).name, "run");
    assert_true(sc_get_animation(engine, fox, 2).seconds == 0.5f);
    assert_null(sc_get_animation(engine, fox, 3).name);
    for (int tick = 0; tick < 13; tick++) {
        play("run", (sc_playback){.speed = 2});
        sc_advance_pose(engine, pose, 0.025f);
    }
    assert_true(gap() > 0.1f);
    blend(other, (sc_animation_layer){"run", .seconds = -0.35f}, 1);
    assert_true(gap() < 1e-4f && !sc_get_playing(engine, pose).has_ended);
    play("run", (sc_playback){.restart = true});
    assert_true(sc_get_playing(engine, pose).seconds == 0);
    sc_playback still = sc_default_playback();
    still.speed = 0;
    play("run", still);
    sc_advance_pose(engine, pose, 0.1f);
    assert_true(sc_get_playing(engine, pose).seconds == 0);
}

TEST(a_misspelt_name_does_not_flood_the_log) {
    sc_error error;
    for (int tick = 0; tick < 3; tick++) {
        assert_false(sc_play_animation(engine, pose, "rnu", NULL, &error));
        assert_contains(error.message, "\"run\"");
        assert_false(sc_play_animation(engine, pose, "rnu", NULL, NULL));
    }
    assert_int_equal(complaints, 1);
}

TEST(an_animation_that_plays_once_ends_and_holds) {
    for (int speed = -1; speed <= 1; speed += 2) {
        play("run", (sc_playback){.speed = (float)speed, .once = true, .restart = true});
        sc_advance_pose(engine, pose, 0.375f);
        sc_playing playing = sc_get_playing(engine, pose);
        assert_true(!playing.has_ended && playing.seconds == (speed > 0 ? 0.375f : 0.125f));
        sc_advance_pose(engine, pose, 0.375f);
        playing = sc_get_playing(engine, pose);
        assert_true(playing.has_ended && playing.seconds == (speed > 0 ? 0.5f : 0));
    }
}

TEST(a_fade_mixes_two_animations_that_both_go_on) {
    play("idle", (sc_playback){0});
    sc_advance_pose(engine, pose, 1);
    play("run", (sc_playback){.fade = 0.4f});
    sc_advance_pose(engine, pose, 0.1f);
    blend(other, (sc_animation_layer){"idle", .seconds = 1.1f}, 1);
    assert_true(gap() > 0.05f);
    blend(other, (sc_animation_layer){"run", .seconds = 0.1f}, 0.25f);
    assert_true(gap() < 1e-4f);
    sc_advance_pose(engine, pose, 0.35f);
    blend(other, (sc_animation_layer){"run", .seconds = 0.45f}, 1);
    assert_true(gap() < 1e-4f);
}

TEST(a_fade_that_is_interrupted_does_not_jump) {
    static const char *const names[] = {"idle", "walk", "run", NULL};
    random_source random = {3};
    for (int i = 0; i < 300; i++) {
        sc_vec3 before = place_of(pose, "hand.R");
        play(names[random_int(&random, 0, 3)], (sc_playback){.fade = 0.3f});
        assert_true(sc_vec3_length(sc_vec3_sub(place_of(pose, "hand.R"), before)) < 1e-5f);
        sc_advance_pose(engine, pose, random_float(&random, 0.05f, 0.2f));
    }
}

TEST(a_layer_may_move_one_branch_or_only_what_it_animates) {
    blend(pose, (sc_animation_layer){"walk", .seconds = 0.2f}, 1);
    blend(other, (sc_animation_layer){"walk", .seconds = 0.2f}, 1);
    blend(pose, (sc_animation_layer){"run", 0.1f, .branch = sc_find_node(engine, fox, "arm.R")}, 1);
    assert_true(gap_at("hand.R") > 0.05f && gap_at("hand.L") == 0 && gap_at("foot.R") == 0);

    int hand = sc_find_node(engine, fox, "hand.R");
    sc_placement far = {{0, 9, 0}, .scale = {1, 1, 1}};
    sc_place_node(engine, pose, hand, far);
    blend(pose, (sc_animation_layer){"walk", 0.2f, .overlay = true}, 1);
    assert_true(gap_at("hand.R") > 8 && gap_at("forearm.R") == 0);
    blend(pose, (sc_animation_layer){"walk", .seconds = 0.2f}, 1);
    assert_true(gap() == 0);
}

TEST(a_pose_serves_only_its_own_model_while_that_lasts) {
    sc_error error;
    sc_model *tiny = load(tiny_file, SC_EMBEDDED_SIZE(tiny_file));
    assert_null(sc_read_model_part(engine, tiny, pose, 0, &error));
    assert_contains(error.message, "another model's");
    assert_false(sc_play_animation(engine, pose, "Run", NULL, &error));
    assert_contains(error.message, "\"walk\", \"run\"");
    sc_destroy_model(engine, fox);
    assert_false(sc_play_animation(engine, pose, "run", NULL, &error));
    assert_contains(error.message, "destroyed");
}

TEST(a_game_may_set_a_morph_weight) {
    sc_model *tiny = load(tiny_file, SC_EMBEDDED_SIZE(tiny_file));
    sc_pose own = sc_create_pose(engine, tiny, NULL);
    assert_int_equal(sc_get_node(engine, tiny, own, 1).morph_count, 1);
    sc_set_morph_weight(engine, own, 1, 0, 0.5f);
    sc_mesh_data *data = sc_read_model_part(engine, tiny, own, 0, NULL);
    assert_true(data->vertices->position.y == 1.5f && data->vertices->position.z == -3);
    free(data);
}

/* ---- Drawing ---- */

static sc_channel *begin_picture(sc_vec3 center) {
    sc_channel *view = sc_open_target(engine, target, NULL);
    sc_clear(view, SC_BLACK);
    sc_set_camera(view,
                  &(sc_camera){sc_vec3_add(center, sc_v3(0.3f, 0.2f, 0.9f)), .target = center});
    return view;
}

/* Gives how many pixels are not black. */
static int end_picture(sc_channel *view, sc_color pixels[SIDE * SIDE]) {
    sc_close_channel(view);
    assert_true(sc_read_texture(engine, target, pixels, 0, NULL));
    int count = 0;
    for (int i = 0; i < SIDE * SIDE; i++)
        count += pixels[i] != SC_BLACK;
    return count;
}

static sc_mesh_desc describe(const sc_mesh_data *data) {
    return (sc_mesh_desc){data->vertices, data->vertex_count, data->normals,
                          data->indices,  data->index_count,  .flat = !data->normals};
}

/* One joint is taken far from the rest, where a wrong bounding sphere would lose it. */
TEST(a_pose_is_drawn_as_it_is_read_and_as_it_was_at_the_call) {
    static const char *const joints[] = {"hips", "head", "hand.L", "foot.R", "tail"};
    static sc_color skinned[SIDE * SIDE], plain[SIDE * SIDE];
    random_source random = {5};
    for (int round = 0; round < 20; round++) {
        const char *joint = joints[round % COUNT_OF(joints)];
        blend(pose, (sc_animation_layer){"run", .seconds = random_float(&random, 0, 1)}, 1);
        sc_vec3 away = {random_float(&random, -20, 20), random_float(&random, -20, 20), 3};
        sc_place_node(engine, pose, sc_find_node(engine, fox, joint),
                      (sc_placement){away, .scale = {1, 1.5f, 1}});
        sc_vec3 center = place_of(pose, joint);
        sc_mesh_data *data = sc_read_model_part(engine, fox, pose, 0, NULL);
        sc_mesh_desc desc = describe(data);
        sc_mesh fixed = sc_create_mesh(engine, &desc, NULL);
        free(data);

        sc_channel *view = begin_picture(center);
        sc_draw_posed_model(view, fox, pose, NULL);
        blend(pose, (sc_animation_layer){0}, 1);
        assert_true(end_picture(view, skinned) > 50);
        view = begin_picture(center);
        sc_draw_mesh(view, fixed, NULL, NULL);
        end_picture(view, plain);
        assert_memory_equal(skinned, plain, sizeof plain);
    }
}

TEST(a_copy_of_a_model_may_have_parts_of_its_own) {
    static sc_color pixels[SIDE * SIDE];
    sc_model copy = *fox;
    sc_model_part part = fox->parts[0];
    copy.parts = &part;
    sc_place_node(engine, pose, 0, (sc_placement){{50, 0, 0}, .scale = {1, 1, 1}});
    for (int hidden = 0; hidden < 2; hidden++) {
        part.hidden = hidden;
        sc_destroy_model(engine, &copy);
        sc_channel *view = begin_picture(sc_v3(50, 1, 0));
        sc_draw_posed_model(view, &copy, pose, NULL);
        assert_int_equal(end_picture(view, pixels) == 0, hidden);
    }
}

TEST(a_model_may_be_destroyed_while_its_frame_waits) {
    sc_set_picture(engine, &(sc_picture){.readable = true}, NULL);
    assert_int_equal(sc_begin_frame(engine), SC_FRAME_READY);
    sc_channel *view = sc_open_channel(engine, 0);
    sc_mat4 place = sc_mat4_translation(sc_v3(0, -0.8f, -2));
    sc_draw_posed_model(view, fox, pose, &place);
    sc_destroy_pose(engine, pose);
    sc_destroy_model(engine, fox);
    sc_end_frame(engine);
    static sc_color pixels[SIDE * SIDE];
    assert_true(sc_read_picture(engine, pixels, 0, NULL));
    assert_int_not_equal(pixels[SIDE * SIDE / 2 + SIDE / 2], SC_BLACK);
}

/* ---- Meshes ---- */

TEST(a_mesh_reads_back_as_it_was_given_but_for_unused_vertices) {
    enum { COUNT = 999 };
    static sc_vertex vertices[COUNT + 1];
    static sc_vec2 coords[COUNT + 1];
    static uint32_t indices[2 * COUNT];
    random_source random = {8};
    for (int i = 0; i < COUNT; i++) {
        vertices[i + 1] = (sc_vertex){{(float)i, random_float(&random, 0, 9), (float)(i % 5)},
                                      random_float(&random, 0, 1),
                                      2,
                                      random_bits(&random) | 1};
        coords[i + 1] = sc_v2(random_float(&random, 0, 1), random_float(&random, 0, 1));
        indices[i] = COUNT - i;
        indices[COUNT + i] = random_int(&random, 1, COUNT);
    }
    sc_mesh_desc desc = {vertices, COUNT + 1, .indices = indices, .index_count = COUNT_OF(indices),
                         .light_map_coords = coords};
    sc_mesh_data *data = sc_read_mesh(engine, sc_create_mesh(engine, &desc, NULL), NULL);
    assert_true(data->vertex_count == COUNT && data->index_count == COUNT_OF(indices));
    assert_memory_equal(data->vertices, vertices + 1, COUNT * sizeof *vertices);
    assert_memory_equal(data->light_map_coords, coords + 1, COUNT * sizeof *coords);
    for (size_t i = 0; i < data->index_count; i++)
        assert_int_equal(data->indices[i], indices[i] - 1);
    assert_true(fabsf(sc_vec3_length(data->normals[7]) - 1) < 1e-5f);
    free(data);
}

TEST(an_update_changes_what_is_drawn_after_it) {
    static sc_color pixels[SIDE * SIDE];
    sc_vertex corners[] = {
        {.position = {0, 0, 0}}, {.position = {0.2f, 0, 0}}, {.position = {0, 0.2f, 0}}};
    sc_mesh_desc desc = {corners, .vertex_count = 3};
    sc_mesh shape = sc_create_mesh(engine, &desc, NULL);
    sc_channel *view = begin_picture(sc_v3(0, 0, 0));
    sc_draw_mesh(view, shape, NULL, NULL);
    int one = end_picture(view, pixels);

    view = begin_picture(sc_v3(0, 0, 0));
    sc_draw_mesh(view, shape, NULL, NULL);
    corners[1].position.x = corners[2].position.y = -0.2f;
    assert_true(sc_update_mesh(engine, shape, &desc, NULL));
    sc_error error;
    assert_false(
        sc_update_mesh(engine, shape, &(sc_mesh_desc){corners, .vertex_count = 2}, &error));
    sc_draw_mesh(view, shape, NULL, NULL);
    assert_in_range(end_picture(view, pixels), one * 3 / 2, one * 5 / 2);

    assert_false(sc_update_mesh(engine, fox->parts->mesh, &desc, &error));
    assert_int_equal(sc_get_error_kind(&error), SC_ERROR_UNSUPPORTED);
}

#define WITH_ENGINE(test) cmocka_unit_test_setup_teardown(test, open_engine, close_engine)

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_ENGINE(an_animation_loops_and_asking_for_it_again_does_not_restart_it),
        WITH_ENGINE(a_misspelt_name_does_not_flood_the_log),
        WITH_ENGINE(an_animation_that_plays_once_ends_and_holds),
        WITH_ENGINE(a_fade_mixes_two_animations_that_both_go_on),
        WITH_ENGINE(a_fade_that_is_interrupted_does_not_jump),
        WITH_ENGINE(a_layer_may_move_one_branch_or_only_what_it_animates),
        WITH_ENGINE(a_pose_serves_only_its_own_model_while_that_lasts),
        WITH_ENGINE(a_game_may_set_a_morph_weight),
        WITH_ENGINE(a_pose_is_drawn_as_it_is_read_and_as_it_was_at_the_call),
        WITH_ENGINE(a_copy_of_a_model_may_have_parts_of_its_own),
        WITH_ENGINE(a_model_may_be_destroyed_while_its_frame_waits),
        WITH_ENGINE(a_mesh_reads_back_as_it_was_given_but_for_unused_vertices),
        WITH_ENGINE(an_update_changes_what_is_drawn_after_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
