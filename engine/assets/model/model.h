/* Reads a glTF or an OBJ file, with its materials and textures, into triangles. Any thread. */
#ifndef ENGINE_ASSETS_MODEL_MODEL_H
#define ENGINE_ASSETS_MODEL_MODEL_H

#include <scanout/engine.h>

#include "engine/assets/image/image.h"
#include "engine/assets/model/skeleton.h"
#include "kernel_if/base/report.h"

enum {
    MAX_MODEL_POINTS = 1 << 22, /* positions; and as many texture coordinates, and normals */
    MAX_MODEL_TRIANGLES = 1 << 22,
    MAX_FACE_CORNERS = 1 << 16,
    MAX_MATERIALS = 4096,
    MAX_MATERIAL_FILES = 256,
    MAX_MODEL_TEXELS = 1 << 28,
    MAX_PLACED_POINTS = 1 << 28, /* counting a part once for each node that has it */
    NO_TEXTURE = -1
};

typedef struct model_texture {
    char *name; /* of the file that was found */
    decoded_image picture;
    bool has_no_mipmaps;
    bool has_partial_alpha; /* known for glTF alone */
} model_texture;

/* A material, and the triangles that have it. */
typedef struct model_part {
    char *name;
    sc_material material;          /* but for its textures */
    sc_color color;                /* as the file has it */
    int texture, emission_texture; /* or NO_TEXTURE */
    bool is_hidden;

    sc_vertex *vertices;
    sc_vec3 *normals;          /* NULL if it is flat */
    sc_vec2 *light_map_coords; /* or NULL */
    uint32_t *indices;
    size_t vertex_count, index_count;
    rig_desc bones;

    /* From an MTL file. */
    bool is_defined, clamp, is_translucent;
    int color_map, opacity_map;
    sc_vec2 texture_scale, texture_offset;
} model_part;

/* Several nodes may have one part. */
typedef struct model_placing {
    size_t part;
    int node;
} model_placing;

typedef struct decoded_model {
    model_part *parts;
    size_t part_count, part_capacity;
    name_index part_names;
    model_texture *textures;
    size_t texture_count, texture_capacity;
    model_placing *placings;
    size_t placing_count, placing_capacity;
    model_skeleton skeleton;
    size_t triangle_count;
    sc_vec3 low, high;
} decoded_model;

/* What a model's files are read with. One that is missing is only a warning in the log. */
typedef struct model_context {
    const asset_search *search;
    const kif_log *log;
    sc_error *error;
} model_context;

/* After a failure there is nothing to free. */
bool model_decode(const model_context *context, const asset_file *file, decoded_model *model);
void model_free(decoded_model *model);

/* ---- For the decoders, which leave the model to be freed even if they fail ---- */

bool obj_decode(const model_context *context, const asset_file *file, decoded_model *model);
bool gltf_decode(const model_context *context, const asset_file *file, decoded_model *model);

/* False if memory is short. */
bool model_place(decoded_model *model, size_t part, int node);
void model_free_part(model_part *part);

/* Takes it over. NO_TEXTURE if memory is short. */
int model_add_texture(decoded_model *model, model_texture added);
size_t model_texel_count(const decoded_model *model);

/* Finds the box round it, and counts its triangles. */
bool model_measure(decoded_model *model, const char *name, sc_error *error);

/* Opaque, from channels between 0 and 1. */
sc_color model_color(sc_vec3 channels);

#endif
