/* glTF and GLB files: each gives an error with the file's name, or a model that can be posed, read
 * and drawn. A search with no folders never reaches the disk. */
#include <scanout/scanout.h>

#include <ctype.h>
#include <string.h>

#include "engine/assets/assets.h"
#include "tests/fuzz/fuzz.h"

enum { MOST_TRIANGLES_TO_DRAW = 1000 };

static void exercise(sc_engine *engine, sc_texture target, const sc_model *model) {
    sc_pose pose = sc_create_pose(engine, model, NULL);
    for (int i = 0; i < model->animation_count; i++) {
        sc_animation animation = sc_get_animation(engine, model, i);
        REQUIRE(sc_play_animation(engine, pose, animation.name, &(sc_playback){.fade = 1}, NULL));
        sc_advance_pose(engine, pose, animation.seconds * 0.4f);
    }
    for (int node = 0; node < model->node_count; node++)
        REQUIRE(sc_get_node(engine, model, pose, node).parent < node);
    for (int part = 0; part < model->part_count; part++) {
        sc_mesh_data *data = sc_read_model_part(engine, model, pose, part, NULL);
        REQUIRE(data && data->index_count > 0);
        free(data);
    }
    sc_camera camera = {.position = {0, 0, 3}};
    sc_get_model_camera(engine, model, pose, 0, &camera);
    sc_channel *view = sc_open_target(engine, target, NULL);
    sc_set_camera(view, &camera);
    sc_draw_posed_model(view, model, pose, NULL);
    sc_close_channel(view);
    sc_destroy_pose(engine, pose);
}

static void adopt(decoded_model *decoded) {
    static sc_engine *engine;
    static sc_texture target;
    if (!engine) {
        const char *const options[] = {"--headless", "--renderers=0", "--mode=8x8", NULL};
        engine = sc_open(&(sc_game){.name = "fuzz", .engine_options = options}, 0, NULL, NULL);
        target =
            sc_create_texture(engine, &(sc_texture_desc){16, 16, .kind = SC_TEXTURE_TARGET}, NULL);
    }
    sc_model *model = models_create(engine, decoded, NULL);
    REQUIRE(model);
    exercise(engine, target, model);
    sc_destroy_model(engine, model);
}

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);

/* Nearly every blind change breaks the JSON, and so never reaches the reader. Most of these change
 * a digit instead, or spoil a key so that it counts as absent. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) {
    uint64_t bits = sc_hash(&seed, sizeof seed, 0);
    unsigned kind = bits % 8, digit = bits / 8 % 10;
    for (size_t at = size ? (bits >> 16) % size : 0; kind > 1 && at + 2 < size; at++) {
        if (kind > 3 ? isdigit(data[at]) : memcmp(data + at + 1, "\":", 2) == 0) {
            data[at] = (uint8_t)('0' + digit);
            return size;
        }
    }
    return LLVMFuzzerMutate(data, size, room);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    asset_file file;
    REQUIRE(asset_file_borrow(&file, "a.gltf", data, size, NULL));
    decoded_model decoded;
    sc_error error = {""};
    if (model_decode(&(model_context){&(asset_search){0}, NULL, &error}, &file, &decoded)) {
        if (decoded.triangle_count <= MOST_TRIANGLES_TO_DRAW)
            adopt(&decoded);
        model_free(&decoded);
    } else {
        REQUIRE(strstr(error.message, "a.gltf"));
    }
    asset_file_close(&file);
    return 0;
}
