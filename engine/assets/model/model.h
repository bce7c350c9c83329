/* Reads a Wavefront OBJ file, with its materials and textures, into triangles. Any thread. */
#ifndef ENGINE_ASSETS_MODEL_MODEL_H
#define ENGINE_ASSETS_MODEL_MODEL_H

#include <scanout/engine.h>

#include "engine/assets/image/image.h"
#include "engine/base/names.h"
#include "kernel_if/base/report.h"

enum {
    MAX_MODEL_POINTS = 1 << 22, /* positions; and as many texture coordinates, and normals */
    MAX_MODEL_TRIANGLES = 1 << 22,
    MAX_FACE_CORNERS = 1 << 16,
    MAX_MATERIALS = 4096,
    MAX_MATERIAL_FILES = 256,
    MAX_MODEL_TEXELS = 1 << 28,
    NO_TEXTURE = -1
};

typedef struct model_texture {
    char *name; /* of the file that was found */
    decoded_image picture;
} model_texture;

/* A material, and the triangles that have it. */
typedef struct model_part {
    char *name;
    bool is_defined; /* by an MTL file */
    sc_color color;
    int texture; /* or NO_TEXTURE */
    bool clamp;
    sc_vec2 texture_scale, texture_offset;

    sc_vertex *vertices;
    sc_vec3 *normals;
    uint32_t *indices;
    size_t vertex_count, index_count;
} model_part;

typedef struct decoded_model {
    model_part *parts;
    size_t part_count, part_capacity;
    name_index part_names;
    model_texture *textures;
    size_t texture_count, texture_capacity;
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

/* The part with that material name, or NULL. */
model_part *model_find_part(const decoded_model *model, const char *name);

/* Opaque, from channels between 0 and 1. */
sc_color model_color(sc_vec3 channels);

/* Applies an MTL file to the parts that the model has. */
bool model_read_materials(const model_context *context, const asset_file *file,
                          decoded_model *model);

#endif
