/* What the OBJ and MTL fuzzers share: any model that loads must be one that can be drawn. */
#ifndef TESTS_MODEL_CHECKS_H
#define TESTS_MODEL_CHECKS_H

#include <math.h>
#include <string.h>

#include "engine/assets/model/model.h"
#include "tests/fuzz/fuzz.h"

static inline void check_part(const decoded_model *model, const model_part *part) {
    REQUIRE(part->index_count > 0 && part->index_count % 3 == 0);
    REQUIRE(part->texture >= NO_TEXTURE && part->texture < (int)model->texture_count);
    for (size_t i = 0; i < part->index_count; i++)
        REQUIRE(part->indices[i] < part->vertex_count);
    for (size_t i = 0; i < part->vertex_count; i++) {
        const sc_vertex *vertex = &part->vertices[i];
        REQUIRE(vertex->position.x >= model->low.x && vertex->position.y <= model->high.y);
        REQUIRE(isfinite(vertex->position.z) && isfinite(vertex->u + vertex->v));
        REQUIRE(fabsf(sc_vec3_length(part->normals[i]) - 1) < 0.001f);
    }
}

/* The other files come from memory alone: a search with no folders never reaches the disk. */
static inline void check_model(const void *obj, size_t obj_size, const void *mtl, size_t mtl_size) {
    static const char pixel[] =
        "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1\0\0\0\1\x08\0\0\0\0\x3a\x7e\x9b"
        "\x55\0\0\0\nIDAT\x78\x9c\x63\x60\0\0\0\2\0\1\x48\xaf\xa4\x71"
        "\0\0\0\0IEND\xae\x42\x60\x82";
    asset_search *search = calloc(1, sizeof *search);
    REQUIRE(search_embed(search, "a.mtl", mtl, mtl_size, NULL));
    REQUIRE(search_embed(search, "maps/a b.png", pixel, sizeof pixel - 1, NULL));
    asset_file file;
    REQUIRE(asset_file_borrow(&file, "a.obj", obj, obj_size, NULL));

    decoded_model model;
    sc_error error = {""};
    if (model_decode(&(model_context){search, NULL, &error}, &file, &model)) {
        size_t indices = 0;
        for (size_t i = 0; i < model.part_count; i++) {
            check_part(&model, &model.parts[i]);
            indices += model.parts[i].index_count;
        }
        REQUIRE(indices == 3 * model.triangle_count);
        model_free(&model);
    } else {
        REQUIRE(strstr(error.message, "a.obj") || strstr(error.message, "a.mtl"));
    }
    asset_file_close(&file);
    search_destroy(search);
}

#endif
