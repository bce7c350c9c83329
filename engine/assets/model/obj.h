/* An OBJ file as it is written, before its faces become triangles. */
#ifndef ENGINE_ASSETS_MODEL_OBJ_H
#define ENGINE_ASSETS_MODEL_OBJ_H

#include "engine/assets/model/model.h"
#include "engine/assets/model/statements.h"

typedef enum obj_attribute { OBJ_POSITION, OBJ_UV, OBJ_NORMAL, OBJ_ATTRIBUTES } obj_attribute;

enum { OBJ_ABSENT = -1 };

typedef struct obj_vectors {
    sc_vec3 *items;
    size_t count, capacity;
} obj_vectors;

typedef struct obj_corner {
    int32_t index[OBJ_ATTRIBUTES]; /* from 0, or OBJ_ABSENT */
} obj_corner;

typedef struct obj_face {
    uint32_t first_corner, corner_count;
    uint32_t part;
    uint32_t smoothing_group; /* 0 is flat */
    int line;
} obj_face;

typedef struct obj_file {
    statement_reader reader;
    obj_vectors attributes[OBJ_ATTRIBUTES];
    obj_vectors colors; /* of the first so many positions; negative for one that has none */
    obj_corner *corners;
    size_t corner_count, corner_capacity;
    obj_face *faces;
    size_t face_count, face_capacity;
    char *libraries[MAX_MATERIAL_FILES]; /* what follows each "mtllib", in the reader's text */
    int library_count;
} obj_file;

/* Adds a part to `model` for each material that a face uses, and counts the triangles. Every index
 * is checked. Close the file even after a failure. */
bool obj_parse(const model_context *context, const asset_file *file, obj_file *obj,
               decoded_model *model);
void obj_close(obj_file *obj);

bool obj_append(obj_vectors *vectors, sc_vec3 vector, sc_error *error);

/* The part with that material name, or NULL. */
model_part *model_find_part(const decoded_model *model, const char *name);

/* Applies an MTL file to the parts that the model has. */
bool model_read_materials(const model_context *context, const asset_file *file,
                          decoded_model *model);
bool obj_finish_materials(decoded_model *model, const char *name, sc_error *error);

/* Fills in the vertices and indices of each part, whose material is read already. */
bool obj_build(obj_file *obj, decoded_model *model, sc_error *error);

#endif
