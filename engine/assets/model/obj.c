/* Parses OBJ statements. */
#include "engine/assets/model/obj.h"

#include <stdlib.h>
#include <string.h>

#include "engine/base/util.h"

typedef struct obj_parser {
    obj_file *obj;
    statement_reader *reader;
    decoded_model *model;
    const model_context *context;
    const char *material;
    int part; /* of that material; -1 until a face needs it */
    uint32_t smoothing_group;
    bool has_warned;
} obj_parser;

static const char *const attribute_names[] = {"vertices", "texture coordinates", "normals"};

#define FAIL(parser, ...) lines_fail(&(parser)->reader->lines, (parser)->reader->error, __VA_ARGS__)

static bool fail_too_many(const obj_parser *parser, int limit, const char *things) {
    return lines_fail_as(&parser->reader->lines, parser->reader->error, SC_ERROR_UNSUPPORTED,
                         "more than the limit of %d %s; simplify or split the model", limit,
                         things);
}

bool obj_append(obj_vectors *vectors, sc_vec3 vector, sc_error *error) {
    if (!array_reserve(&vectors->items, &vectors->capacity, vectors->count + 1, sizeof vector))
        return fail_no_memory(error);
    vectors->items[vectors->count++] = vector;
    return true;
}

/* ---- Points ---- */

static bool add_color(obj_parser *parser, const float *channels) {
    obj_file *obj = parser->obj;
    while (obj->colors.count + 1 < obj->attributes[OBJ_POSITION].count)
        if (!obj_append(&obj->colors, sc_v3(-1, -1, -1), parser->reader->error))
            return false;
    return obj_append(&obj->colors, sc_v3(channels[0], channels[1], channels[2]),
                      parser->reader->error);
}

/* Exporters write it for the normal or the texture coordinates of a face with no area. */
static bool has_nan(const statement_reader *reader) {
    return strcasestr(reader->rest, "nan") || strstr(reader->rest, "#IND");
}

static bool read_vector(obj_parser *parser, obj_attribute attribute) {
    enum { WITH_COLOR = 6 };
    obj_vectors *vectors = &parser->obj->attributes[attribute];
    if (vectors->count == MAX_MODEL_POINTS)
        return fail_too_many(parser, MAX_MODEL_POINTS, attribute_names[attribute]);
    if (attribute != OBJ_POSITION && has_nan(parser->reader))
        return obj_append(vectors, sc_v3(0, 0, 0), parser->reader->error);
    float numbers[WITH_COLOR] = {0};
    int count = statement_numbers(parser->reader, numbers, attribute == OBJ_UV ? 1 : 3, WITH_COLOR);
    if (count < 0 ||
        !obj_append(vectors, sc_v3(numbers[0], numbers[1], numbers[2]), parser->reader->error))
        return false;
    return attribute != OBJ_POSITION || count < WITH_COLOR || add_color(parser, numbers + 3);
}

/* ---- Faces ---- */

/* "v", "v/vt", "v//vn" or "v/vt/vn". A negative index counts back from the latest. */
static bool read_corner(obj_parser *parser, char *word, obj_corner *corner) {
    for (int attribute = 0; attribute < OBJ_ATTRIBUTES; attribute++) {
        const char *field = text_next_field(&word, '/');
        corner->index[attribute] = OBJ_ABSENT;
        if (attribute != OBJ_POSITION && (!field || !*field))
            continue;
        int64_t index, known = (int64_t)parser->obj->attributes[attribute].count;
        if (!text_to_integer(field, &index))
            return FAIL(parser,
                        "\"%.40s\" is not an index; write a corner like 1, 1/2, 1//3 or 1/2/3",
                        field ? field : "");
        if (index == 0 || index < -known || index > MAX_MODEL_POINTS)
            return FAIL(parser, "index %lld names none of the %lld %s, which count from 1",
                        (long long)index, (long long)known, attribute_names[attribute]);
        corner->index[attribute] = (int32_t)(index < 0 ? known + index : index - 1);
    }
    return *word == '\0' || FAIL(parser, "a corner has more than three indices");
}

static bool choose_part(obj_parser *parser) {
    decoded_model *model = parser->model;
    const model_part *known = model_find_part(model, parser->material);
    parser->part = (int)(known ? (size_t)(known - model->parts) : model->part_count);
    if (known)
        return true;
    if (model->part_count == MAX_MATERIALS)
        return fail_too_many(parser, MAX_MATERIALS, "materials");
    char *name = strdup(parser->material);
    if (!name ||
        !array_reserve(&model->parts, &model->part_capacity, model->part_count + 1,
                       sizeof *model->parts) ||
        !names_set(&model->part_names, name, model->part_count)) {
        free(name);
        return fail_no_memory(parser->reader->error);
    }
    model->parts[model->part_count++] = (model_part){.name = name,
                                                     .color = SC_WHITE,
                                                     .color_map = NO_TEXTURE,
                                                     .opacity_map = NO_TEXTURE,
                                                     .texture_scale = {1, 1}};
    return true;
}

static bool read_face(obj_parser *parser) {
    obj_file *obj = parser->obj;
    if (parser->part < 0 && !choose_part(parser))
        return false;
    obj_face face = {.first_corner = (uint32_t)obj->corner_count,
                     .part = (uint32_t)parser->part,
                     .smoothing_group = parser->smoothing_group,
                     .line = parser->reader->lines.number};
    for (char *word; (word = text_next_word(&parser->reader->rest));) {
        if (++face.corner_count > MAX_FACE_CORNERS)
            return fail_too_many(parser, MAX_FACE_CORNERS, "corners in a face");
        if (face.corner_count > 2 && ++parser->model->triangle_count > MAX_MODEL_TRIANGLES)
            return fail_too_many(parser, MAX_MODEL_TRIANGLES, "triangles");
        if (!array_reserve(&obj->corners, &obj->corner_capacity, obj->corner_count + 1,
                           sizeof *obj->corners))
            return fail_no_memory(parser->reader->error);
        if (!read_corner(parser, word, &obj->corners[obj->corner_count++]))
            return false;
    }
    if (face.corner_count < 3)
        return FAIL(parser, "a face needs at least 3 corners, and this has %u", face.corner_count);
    if (!array_reserve(&obj->faces, &obj->face_capacity, obj->face_count + 1, sizeof face))
        return fail_no_memory(parser->reader->error);
    obj->faces[obj->face_count++] = face;
    return true;
}

/* A face may come before its vertices, so this waits until the end. Some exporters name normals or
 * texture coordinates, and write none at all. */
static bool check_indices(obj_parser *parser, const obj_face *face) {
    const obj_file *obj = parser->obj;
    parser->reader->lines.number = face->line;
    for (uint32_t i = 0; i < face->corner_count; i++) {
        for (int attribute = 0; attribute < OBJ_ATTRIBUTES; attribute++) {
            int32_t *index = &obj->corners[face->first_corner + i].index[attribute];
            size_t count = obj->attributes[attribute].count;
            if (count == 0 && attribute != OBJ_POSITION)
                *index = OBJ_ABSENT;
            if (*index >= (int32_t)count)
                return FAIL(parser, "index %d names none of the %zu %s; export the model again",
                            *index + 1, count, attribute_names[attribute]);
        }
    }
    return true;
}

/* ---- Statements ---- */

static void read_smoothing_group(obj_parser *parser) {
    const char *word = text_next_word(&parser->reader->rest);
    int64_t group;
    parser->smoothing_group =
        text_to_integer(word, &group) ? (uint32_t)group : text_same(word, "on");
}

static bool read_library(obj_parser *parser) {
    obj_file *obj = parser->obj;
    char *names = statement_name(parser->reader);
    for (int i = 0; i < obj->library_count; i++)
        if (strcmp(obj->libraries[i], names) == 0)
            return true;
    if (obj->library_count == MAX_MATERIAL_FILES)
        return fail_too_many(parser, MAX_MATERIAL_FILES, "material files");
    obj->libraries[obj->library_count++] = names;
    return true;
}

/* Names, lines and points draw nothing. Anything else may be a face that is lost. */
static void skip_statement(obj_parser *parser) {
    static const char *const harmless[] = {"o", "g", "l", "p", "mg", "vp", "usemap", "maplib"};
    for (size_t i = 0; i < COUNT_OF(harmless); i++)
        if (statement_is(parser->reader, harmless[i]))
            return;
    bool has_geometry = parser->obj->attributes[OBJ_POSITION].count > 0;
    if (parser->has_warned || !has_geometry)
        return;
    parser->has_warned = true;
    lines_complain(&parser->reader->lines, parser->context->log,
                   "\"%.40s\" and any other unknown statements are skipped",
                   parser->reader->keyword);
}

static bool read_statement(obj_parser *parser) {
    statement_reader *reader = parser->reader;
    if (statement_is(reader, "v"))
        return read_vector(parser, OBJ_POSITION);
    if (statement_is(reader, "f"))
        return read_face(parser);
    if (statement_is(reader, "vt"))
        return read_vector(parser, OBJ_UV);
    if (statement_is(reader, "vn"))
        return read_vector(parser, OBJ_NORMAL);
    if (statement_is(reader, "mtllib"))
        return read_library(parser);
    if (statement_is(reader, "usemtl")) {
        parser->material = statement_name(reader);
        parser->part = -1;
    } else if (statement_is(reader, "s")) {
        read_smoothing_group(parser);
    } else {
        skip_statement(parser);
    }
    return true;
}

bool obj_parse(const model_context *context, const asset_file *file, obj_file *obj,
               decoded_model *model) {
    *obj = (obj_file){0};
    if (!statements_open(&obj->reader, file, context->error))
        return false;
    obj_parser parser = {obj, &obj->reader, model, context, .material = "", .part = -1};
    while (statements_next(&obj->reader))
        if (!read_statement(&parser))
            return false;
    if (obj->face_count == 0)
        return fail_damaged(context->error,
                            "%s is text, but not an OBJ model with faces (\"f\" lines)",
                            file->name);
    for (size_t i = 0; i < obj->face_count; i++)
        if (!check_indices(&parser, &obj->faces[i]))
            return false;
    return true;
}

void obj_close(obj_file *obj) {
    lines_close(&obj->reader.lines);
    for (int attribute = 0; attribute < OBJ_ATTRIBUTES; attribute++)
        free(obj->attributes[attribute].items);
    free(obj->colors.items);
    free(obj->corners);
    free(obj->faces);
}
