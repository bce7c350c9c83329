/* The crowd through the public API: one glTF model, posed anew for each character. */
#include <stdio.h>
#include <stdlib.h>

#include "tools/bench/crowd.h"
#include "tools/bench/staging.h"

enum { UINT8 = 5121, UINT16 = 5123, FLOAT = 5126 };

/* The model's buffer. */
typedef struct crowd_file {
    bench_crowd crowd;
    sc_mat4 inverse_binds[CROWD_JOINTS];
} crowd_file;

#define FIELD(name) (offsetof(crowd_file, crowd.vertices) + offsetof(crowd_vertex, name))

static void write_accessors(FILE *json) {
    static const struct {
        size_t offset;
        int component, count;
        const char *type;
    } accessors[] = {{FIELD(position), FLOAT, CROWD_VERTICES, "VEC3"},
                     {FIELD(normal), FLOAT, CROWD_VERTICES, "VEC3"},
                     {FIELD(coordinates), FLOAT, CROWD_VERTICES, "VEC2"},
                     {FIELD(weights), FLOAT, CROWD_VERTICES, "VEC4"},
                     {FIELD(joints), UINT8, CROWD_VERTICES, "VEC4"},
                     {offsetof(crowd_file, crowd.indices), UINT16, 3 * CROWD_TRIANGLES, "SCALAR"},
                     {offsetof(crowd_file, inverse_binds), FLOAT, CROWD_JOINTS, "MAT4"}};
    fprintf(
        json,
        "'buffers': [{'uri': 'crowd.bin', 'byteLength': %zu}], 'bufferViews': ["
        "{'buffer': 0, 'byteLength': %zu}, {'buffer': 0, 'byteLength': %zu, 'byteStride': %zu}],"
        "'accessors': [",
        sizeof(crowd_file), sizeof(crowd_file), sizeof(crowd_file), sizeof(crowd_vertex));
    for (size_t i = 0; i < sizeof accessors / sizeof *accessors; i++)
        fprintf(json,
                "%s{'bufferView': %d, 'byteOffset': %zu, 'componentType': %d, 'count': %d, "
                "'type': '%s'}",
                i ? "," : "", accessors[i].count == CROWD_VERTICES, accessors[i].offset,
                accessors[i].component, accessors[i].count, accessors[i].type);
}

/* With ' for ". The joints are in the order in which the model numbers its nodes. */
static void write_model(FILE *json, const bench_crowd *crowd) {
    fputs("{'asset': {'version': '2.0'}, 'meshes': [{'primitives': [{'indices': 5, 'attributes': "
          "{'POSITION': 0, 'NORMAL': 1, 'TEXCOORD_0': 2, 'WEIGHTS_0': 3, 'JOINTS_0': 4}}]}],"
          "'nodes': [",
          json);
    for (int joint = 0; joint < CROWD_JOINTS; joint++) {
        fputs("{'children': [", json);
        for (int child = joint + 1, count = 0; child < CROWD_JOINTS; child++)
            if (crowd->joints[child].parent == joint)
                fprintf(json, "%s%d", count++ ? "," : "", child);
        fputs("]},", json);
    }
    fputs("{'mesh': 0, 'skin': 0}], 'skins': [{'inverseBindMatrices': 6, 'joints': [0", json);
    for (int joint = 1; joint < CROWD_JOINTS; joint++)
        fprintf(json, ",%d", joint);
    fputs("]}],", json);
    write_accessors(json);
    fputs("]}", json);
}

static sc_model *load_character(sc_engine *engine, const bench_crowd *crowd) {
    static crowd_file file; /* what is embedded must last */
    file.crowd = *crowd;
    for (int joint = 0; joint < CROWD_JOINTS; joint++)
        file.inverse_binds[joint] =
            sc_mat4_translation(sc_vec3_scale(crowd->joints[joint].place, -1));
    char *text;
    size_t size;
    FILE *json = open_memstream(&text, &size);
    if (!json)
        return NULL;
    write_model(json, crowd);
    fclose(json);
    for (char *at = text; *at; at++)
        *at = *at == '\'' ? '"' : *at;
    sc_asset asset = {0};
    if (sc_add_embedded_file(engine, "crowd.bin", &file, sizeof file, NULL))
        sc_load_asset(engine, &(sc_asset_desc){"crowd.gltf", text, .size = size}, &asset, NULL);
    free(text);
    return asset.model;
}

bool bench_upload_crowd(bench_stage *stage) {
    stage->model = load_character(stage->engine, stage->scene.crowd);
    if (!stage->model)
        return false;
    stage->model->parts->material = (sc_material){stage->texture, .filter = SC_FILTER_BILINEAR};
    stage->pose = sc_create_pose(stage->engine, stage->model, NULL);
    return stage->pose.id != 0;
}

void bench_draw_crowd(const bench_stage *stage, sc_channel *view) {
    const bench_crowd *crowd = stage->scene.crowd;
    bench_set_camera(stage, view);
    sc_set_light(view, &CROWD_LIGHT);
    for (int character = 0; character < crowd->count; character++) {
        for (int joint = 0; joint < CROWD_JOINTS; joint++)
            sc_place_node(stage->engine, stage->pose, joint + 1,
                          (sc_placement){crowd_offset(crowd, joint),
                                         crowd_rotation(character, joint),
                                         {1, 1, 1}});
        sc_mat4 transform = crowd_transform(crowd, character);
        sc_draw_posed_model(view, stage->model, stage->pose, &transform);
    }
}
