/* A glTF file while it is read. The first failure sticks: a call that gives a value then gives its
 * fallback, so a few may be made in a row before `is_good` is looked at. */
#ifndef ENGINE_ASSETS_MODEL_GLTF_GLTF_H
#define ENGINE_ASSETS_MODEL_GLTF_GLTF_H

#include <scanout/data.h>

#include "engine/assets/model/model.h"

enum {
    MAX_GLTF_ITEMS = 1 << 18,    /* nodes; and as many parts, joints, morph weights and so on */
    MAX_GLTF_ELEMENTS = 1 << 24, /* of an accessor, so that a float holds any index exactly */
    MAX_GLTF_NUMBERS = 1 << 27,
    MAX_JOINT_SETS = 4
};

/* Anything larger is taken for damage. The square of a sum of them is still finite. */
#define MAX_GLTF_NUMBER 1e15f

typedef enum gltf_list {
    GLTF_ACCESSORS,
    GLTF_ANIMATIONS,
    GLTF_BUFFERS,
    GLTF_VIEWS,
    GLTF_CAMERAS,
    GLTF_IMAGES,
    GLTF_MATERIALS,
    GLTF_MESHES,
    GLTF_NODES,
    GLTF_SAMPLERS,
    GLTF_SCENES,
    GLTF_SKINS,
    GLTF_TEXTURES,
    GLTF_LIGHTS,
    GLTF_LIST_COUNT
} gltf_list;

/* What is said only once for a file. */
typedef enum gltf_warning {
    WARNING_LINES,
    WARNING_IMAGE,
    WARNING_WRAPPING,
    WARNING_MORPH,
    WARNING_EMISSION,
    WARNING_CHANNEL
} gltf_warning;

typedef struct byte_span {
    const uint8_t *bytes;
    size_t size;
} byte_span;

typedef struct gltf_mesh {
    bool is_read;
    size_t first_part, part_count;
    int joint_count; /* the least that its skin must have */
} gltf_mesh;

typedef struct gltf {
    const model_context *context;
    const asset_file *file;
    decoded_model *model;
    bool is_good;
    unsigned warnings;
    const sc_data *root, *lists[GLTF_LIST_COUNT];
    byte_span binary;    /* a GLB's chunk */
    asset_file *buffers; /* each is opened at its first use */
    size_t buffer_bytes, numbers_read, triangles_read;
    int *node_numbers; /* for each of the file's nodes: the skeleton's */
    gltf_mesh *meshes;
    struct texture_variant *variants;
    size_t variant_count, variant_capacity;
} gltf;

/* ---- values.c. `at` is where the fault is; `owner` may be NULL. ---- */

bool gltf_fail_as(gltf *reader, const sc_data *at, sc_error_kind kind, const char *format, ...)
    SC_PRINTF(4);
#define gltf_fail(reader, at, ...) (gltf_fail_as(reader, at, SC_ERROR_DAMAGED, __VA_ARGS__), false)
void gltf_warn(gltf *reader, gltf_warning kind, const sc_data *at, const char *format, ...)
    SC_PRINTF(4);

/* These fail unless all is well, and say whether it is. */
bool gltf_check_limit(gltf *reader, const sc_data *at, uint64_t count, uint64_t limit,
                      const char *things);
bool gltf_check_memory(gltf *reader, bool is_enough);

/* Zeroed, or NULL. */
void *gltf_allocate(gltf *reader, size_t count, size_t size);
char *gltf_copy_text(gltf *reader, const char *text);

/* Never NULL: one that is absent is empty. */
const sc_data *gltf_array(gltf *reader, const sc_data *owner, const char *key);
/* NULL if it is absent. */
const sc_data *gltf_object(gltf *reader, const sc_data *owner, const char *key);
const sc_data *gltf_extension(const sc_data *owner, const char *name);

/* The number of one of the array's items; or ABSENT, also for a NULL `reference`. */
int gltf_index(gltf *reader, const sc_data *reference, const sc_data *array);
/* The item that a key refers to, or NULL. The second fails if there is no such key. */
const sc_data *gltf_follow(gltf *reader, const sc_data *owner, const char *key, gltf_list list);
const sc_data *gltf_require(gltf *reader, const sc_data *owner, const char *key);

/* A count or an offset, which is 0 if absent. */
uint64_t gltf_size(gltf *reader, const sc_data *owner, const char *key);
float gltf_number(gltf *reader, const sc_data *owner, const char *key, float fallback);
/* Leaves them as they are, and gives false, if the key is absent. */
bool gltf_numbers(gltf *reader, const sc_data *owner, const char *key, float *numbers, int count);

/* From glTF's linear light to the colours of a picture. */
sc_color gltf_color(const float channels[3], float alpha);

/* ---- buffers.c ---- */

/* Only OPEN_FAILED is a failure. What is not a file or data in the URI itself is missing. */
open_result gltf_open_uri(gltf *reader, const sc_data *uri, asset_file *opened);
/* What the owner's "bufferView" holds. */
bool gltf_view_bytes(gltf *reader, const sc_data *owner, byte_span *span, uint64_t *stride);

/* ---- accessors.c ---- */

typedef struct element_run {
    const uint8_t *bytes; /* NULL if all are zero */
    size_t count, stride;
    int component;
} element_run;

typedef struct accessor {
    const sc_data *json;
    int width;
    bool is_normalized;
    bool forgives_nan; /* it is read as 0 */
    element_run dense, sparse_indices, sparse_values;
} accessor;

/* Checks all its offsets, and that an element has between so many numbers. */
bool accessor_open(gltf *reader, const sc_data *reference, int narrowest, int widest,
                   accessor *opened);
/* Some of its elements, which must exist; or NULL. free() them. */
float *accessor_read(gltf *reader, const accessor *source, size_t first, size_t count);
/* Counts numbers against the limit, before they are allocated. */
bool gltf_spend(gltf *reader, const sc_data *at, uint64_t numbers);

/* ---- textures.c and materials.c ---- */

/* A use of a texture. */
typedef struct texture_use {
    const sc_data *info; /* the material's reference to it, or NULL */
    float alpha_cutoff;  /* alpha becomes all or nothing there; below 0 it stays as it is */
} texture_use;

int gltf_coordinate_set(gltf *reader, const sc_data *info);

/* Gives the model's texture or NO_TEXTURE, and rewrites pairs of coordinates to suit it. */
int gltf_apply_texture(gltf *reader, texture_use use, float *pairs, size_t count,
                       sc_material *sampling);

/* The vertices of a primitive that its triangles use. */
typedef struct vertex_run {
    const sc_data *primitive;
    size_t first, count;
} vertex_run;

/* Gives the part its material, and its vertices their texture coordinates. */
void gltf_read_material(gltf *reader, vertex_run run, model_part *part);
/* Once its vertices have their colours. */
void gltf_settle_opacity(const gltf *reader, model_part *part);

/* ---- meshes.c and fittings.c ---- */

/* `width` numbers for each vertex, or NULL if `attributes` has no such name. free() them. */
float *gltf_read_attribute(gltf *reader, vertex_run run, const sc_data *attributes,
                           const char *name, int width);

/* Each is read once, when a node that is shown first has it. */
const gltf_mesh *gltf_read_mesh(gltf *reader, int index);

/* A node's camera and light. */
void gltf_read_fittings(gltf *reader, const sc_data *json, int node);

/* ---- The steps, in their order ---- */

bool gltf_read_nodes(gltf *reader);
bool gltf_read_animations(gltf *reader);

#endif
