/* Finding, embedding and loading assets through the public calls. */
#include <scanout/scanout.h>

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "engine/assets/assets.h"
#include "engine/base/util.h"
#include "kernel_if/file/file.h"
#include "tests/unit/support/testing.h"

SC_EMBED(licence, "LICENSE");

static const char triangle[] =
    "mtllib parts/skin.mtl\nusemtl glass\nv 0 0 0\nv 1 0 0\nv 0 2 0\nf 1 2 3\n";
static const char glass[] = "newmtl glass\nKd 0 0 1\nd 0.2\n";
static const char wav[] =
    "RIFF\x28\0\0\0WAVEfmt \x10\0\0\0\1\0\1\0\x40\x1f\0\0\x40\x1f\0\0\1\0\x08\0"
    "data\4\0\0\0\x80\xc0\x80\x40";

static sc_engine *engine;

static int open_engine(void **cmocka_state) {
    (void)cmocka_state;
    char folders[1024];
    snprintf(folders, sizeof folders, "relative::%s:%s", scratch_path("first"),
             scratch_path("second"));
    setenv("XDG_DATA_DIRS", folders, true);
    setenv("XDG_DATA_HOME", scratch_path("home"), true);
    char *arguments[] = {"test", "--headless", "--renderers", "0", "--mode", "16x16"};
    engine = sc_open(&(sc_game){.name = "quest"}, COUNT_OF(arguments), arguments, NULL);
    return engine == NULL;
}

/* What the tests leave loaded, queued or running must be freed here. */
static int close_engine(void **cmocka_state) {
    (void)cmocka_state;
    return sc_close(engine);
}

static void expect_bytes(const char *name, const char *text) {
    sc_asset asset;
    assert_true(
        sc_load_asset(engine, &(sc_asset_desc){name, .kind = SC_ASSET_BYTES}, &asset, NULL));
    assert_string_equal(asset.bytes, text);
    assert_int_equal(asset.size, strlen(text));
    free(asset.bytes);
}

static void expect_file_to_win(const char *folder) {
    char path[1024];
    assert_true(kif_make_folders(folder, NULL));
    snprintf(path, sizeof path, "%s/quest level.txt", folder);
    assert_true(kif_write_file(path, folder, strlen(folder), NULL));
    expect_bytes("quest level.txt", folder);
}

TEST(each_place_wins_over_those_after_it) {
    sc_error error;
    assert_int_equal(sc_load_texture(engine, "quest level.txt", &error).id, 0);
    assert_contains(error.message, "cannot find quest level.txt");
    assert_contains(error.message, "/home/quest");

    assert_int_equal(chdir(scratch_path("")), 0);
    expect_file_to_win(".");
    expect_file_to_win(scratch_path("second/quest"));
    expect_file_to_win(scratch_path("first/quest"));
    expect_file_to_win(scratch_path("home/quest"));
    assert_true(sc_add_embedded_file(engine, "./quest level.txt", "inside!", 6, NULL));
    expect_bytes("quest level.txt", "inside");
    expect_bytes("./quest level.txt", ".");
}

TEST(a_file_beside_the_program_is_found) {
    sc_asset asset;
    sc_asset_desc desc = {"test_loading", .kind = SC_ASSET_BYTES};
    assert_true(sc_load_asset(engine, &desc, &asset, NULL));
    assert_memory_equal(asset.bytes, "\177ELF", 4);
    free(asset.bytes);
}

TEST(the_assembler_embeds_a_whole_file) {
    assert_contains((const char *)licence, "MIT License");
    assert_int_equal(SC_EMBEDDED_SIZE(licence), strlen((const char *)licence));
}

TEST(a_model_in_memory_finds_its_embedded_materials) {
    assert_true(sc_add_embedded_file(engine, "models/parts/skin.mtl", glass, strlen(glass), NULL));
    sc_asset asset;
    sc_asset_desc desc = {"models/pane.obj", triangle, .size = strlen(triangle)};
    assert_true(sc_load_asset(engine, &desc, &asset, NULL));
    assert_int_equal(asset.kind, SC_ASSET_MODEL);
    const sc_model_part *part = asset.model->parts;
    assert_true(asset.model->part_count == 1 && asset.model->high.y == 2 && part->mesh.id);
    assert_string_equal(part->name, "glass");
    assert_int_equal(part->material.color, SC_RGBA(0, 0, 255, 51));
    assert_int_equal(part->material.blend, SC_BLEND_ALPHA);
    sc_destroy_model(engine, asset.model);
    assert_true(sc_load_asset(engine, &desc, &asset, NULL));
}

TEST(only_a_loaded_model_is_destroyed_and_only_once) {
    sc_asset asset;
    sc_asset_desc desc = {"models/pane.obj", triangle, .size = strlen(triangle)};
    assert_true(sc_load_asset(engine, &desc, &asset, NULL));
    sc_model copy = *asset.model;
    sc_destroy_model(engine, &copy);
    sc_destroy_model(NULL, asset.model);
    static sc_engine never_opened;
    sc_destroy_model(&never_opened, asset.model);
    assert_int_equal(asset.model->part_count, 1);
    sc_destroy_model(engine, asset.model);
    sc_destroy_model(engine, asset.model);
    assert_int_equal(asset.model->part_count, 0);
}

TEST(music_from_memory_outlives_the_bytes) {
    char *copy = memcpy(malloc(sizeof wav), wav, sizeof wav);
    sc_asset asset;
    sc_asset_desc desc = {.bytes = copy, .size = sizeof wav - 1, .kind = SC_ASSET_MUSIC};
    assert_true(sc_load_asset(engine, &desc, &asset, NULL));
    free(copy);
    assert_true(sc_play_music(engine, &(sc_music_desc){.tracks[0].sound = asset.sound}, NULL));
    sc_sleep(engine, 0.01);
    assert_float_equal(sc_music_time(engine), 0.01, 1e-6);
}

TEST(the_wrong_kind_of_file_is_named) {
    const char *path = scratch_file("beep.png", wav, sizeof wav - 1);
    sc_error error;
    assert_int_equal(sc_load_texture(engine, path, &error).id, 0);
    assert_contains(error.message, "beep.png is WAV, which is no image");
    assert_null(sc_load_model(engine, NULL, &error));
    assert_contains(error.message, "needs a name");
    assert_true(sc_sound_seconds(engine, sc_load_sound(engine, path, NULL)) == 4 / 8000.0);
}

TEST(a_future_gives_the_asset_or_the_error_once) {
    sc_loading good =
        sc_start_loading(engine, &(sc_asset_desc){.bytes = wav, .size = sizeof wav - 1}, NULL);
    sc_loading bad = sc_start_loading(engine, &(sc_asset_desc){"torn.wav", wav, .size = 20}, NULL);
    sc_asset asset;
    sc_error error;
    assert_false(sc_finish_loading(engine, bad, &asset, &error));
    assert_contains(error.message, "torn.wav is damaged");
    assert_true(sc_loading_ready(engine, good));
    assert_true(sc_finish_loading(engine, good, &asset, NULL));
    assert_true(asset.kind == SC_ASSET_SOUND && asset.sound.id);
    assert_false(sc_finish_loading(engine, good, &asset, &error));
    assert_contains(error.message, "finished or cancelled");
}

/* A pipe that has a writer and no end holds the loader up for as long as the test likes. */
TEST(polling_and_cancelling_never_wait_for_a_slow_file) {
    const char *path = scratch_path("slow");
    assert_int_equal(mkfifo(path, 0600), 0);
    int writer = open(path, O_RDWR);
    assert_int_equal(write(writer, wav, sizeof wav - 1), sizeof wav - 1);
    engine->headless = false;
    sc_loading slow = sc_start_loading(engine, &(sc_asset_desc){.name = path}, NULL);
    sc_asset_desc quick = {.bytes = wav, .size = sizeof wav - 1};
    sc_loading dropped = sc_start_loading(engine, &quick, NULL);
    sc_loading kept = sc_start_loading(engine, &quick, NULL);
    for (int unread = 1; unread > 0; usleep(1000))
        assert_int_equal(ioctl(writer, FIONREAD, &unread), 0);

    assert_false(sc_loading_ready(engine, slow) || sc_loading_ready(engine, kept));
    sc_cancel_loading(engine, dropped);
    sc_cancel_loading(engine, slow);
    close(writer);
    sc_asset asset;
    assert_true(sc_finish_loading(engine, kept, &asset, NULL));
    engine->headless = true;
    assert_true(sc_start_loading(engine, &quick, NULL).id);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_place_wins_over_those_after_it),
        cmocka_unit_test(a_file_beside_the_program_is_found),
        cmocka_unit_test(the_assembler_embeds_a_whole_file),
        cmocka_unit_test(a_model_in_memory_finds_its_embedded_materials),
        cmocka_unit_test(only_a_loaded_model_is_destroyed_and_only_once),
        cmocka_unit_test(music_from_memory_outlives_the_bytes),
        cmocka_unit_test(the_wrong_kind_of_file_is_named),
        cmocka_unit_test(a_future_gives_the_asset_or_the_error_once),
        cmocka_unit_test(polling_and_cancelling_never_wait_for_a_slow_file),
    };
    return cmocka_run_group_tests(tests, open_engine, close_engine);
}
