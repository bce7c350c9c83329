/* Parses MTL files, as far as the renderer can show them: colour, opacity and a map of each. */
#include <stdlib.h>
#include <string.h>

#include "engine/assets/model/obj.h"
#include "engine/base/util.h"

typedef struct mtl_parser {
    const model_context *context;
    const asset_file *file;
    decoded_model *model;
    statement_reader reader;
    model_part *part; /* NULL in a material that no face has */
    bool has_dissolve;
} mtl_parser;

/* ---- Textures ---- */

static bool check_texels(const mtl_parser *parser) {
    return model_texel_count(parser->model) < MAX_MODEL_TEXELS ||
           lines_fail_as(&parser->reader.lines, parser->context->error, SC_ERROR_UNSUPPORTED,
                         "the textures pass the limit of %d pixels in all; scale them down",
                         MAX_MODEL_TEXELS);
}

/* A format that cannot be read costs only the texture, but a damaged file is an error. */
static bool use_texture(mtl_parser *parser, asset_file *file, int *map) {
    decoded_model *model = parser->model;
    for (size_t i = 0; i < model->texture_count; i++) {
        if (strcmp(model->textures[i].name, file->name) == 0) {
            *map = (int)i;
            return true;
        }
    }
    sc_error refusal;
    const file_format *format = format_identify(file, SC_ASSET_TEXTURE, &refusal);
    if (!format) {
        lines_complain(&parser->reader.lines, parser->context->log, "%s", refusal.message);
        return true;
    }
    model_texture added = {.name = file->name};
    if (!check_texels(parser) ||
        !image_decode(file, format, &added.picture, parser->context->error))
        return false;
    file->name = NULL;
    *map = model_add_texture(model, added);
    return *map != NO_TEXTURE || fail_no_memory(parser->context->error);
}

/* Takes the next word only if it is a number, and more follows. */
static bool take_number(statement_reader *reader, float *number) {
    char *word = reader->rest + strspn(reader->rest, " \t");
    char *end = word + strcspn(word, " \t"), after = *end;
    double value;
    *end = '\0';
    bool is_taken = after != '\0' && text_to_number(word, &value);
    *end = after;
    if (is_taken) {
        *number = clamp_float((float)value, -1e6f, 1e6f);
        reader->rest = end;
    }
    return is_taken;
}

/* An option, such as "-s 2 2 1" or "-clamp on", has either numbers or one word. */
static void read_option(mtl_parser *parser, model_part *part) {
    const char *option = text_next_word(&parser->reader.rest);
    bool is_scale = text_same(option, "-s");
    float numbers[3] = {is_scale, is_scale, is_scale};
    size_t count = 0;
    while (count < COUNT_OF(numbers) && take_number(&parser->reader, &numbers[count]))
        count++;
    const char *word = count == 0 ? text_next_word(&parser->reader.rest) : NULL;
    if (is_scale)
        part->texture_scale = sc_v2(numbers[0], numbers[1]);
    else if (text_same(option, "-o"))
        part->texture_offset = sc_v2(numbers[0], numbers[1]);
    else if (text_same(option, "-clamp"))
        part->clamp = text_same(word, "on");
}

/* An opacity map lies as the colour map does, if there is one. */
static bool read_texture(mtl_parser *parser, int *map) {
    model_part ignored, *part = parser->part->color_map == NO_TEXTURE ? parser->part : &ignored;
    statement_reader *reader = &parser->reader;
    reader->rest = text_trim(reader->rest);
    while (*reader->rest == '-' && strpbrk(reader->rest, " \t")) {
        read_option(parser, part);
        reader->rest += strspn(reader->rest, " \t");
    }
    const char *name = statement_name(reader);
    if (*name == '\0' || strcmp(name, ".") == 0 || strchr("/\\", name[strlen(name) - 1]))
        return true; /* as some exporters write for no texture */

    asset_file file;
    const model_context *context = parser->context;
    open_result result =
        search_open_beside(context->search, parser->file, name, &file, context->error);
    if (result == OPEN_MISSING)
        lines_complain(&reader->lines, context->log,
                       "cannot find the texture %s; put it beside this file", name);
    if (result != OPEN_DONE)
        return result == OPEN_MISSING;
    bool is_used = use_texture(parser, &file, map);
    asset_file_close(&file);
    return is_used;
}

/* ---- Colours ---- */

static bool read_color(mtl_parser *parser) {
    if (strcasestr(parser->reader.rest, "spectral") || strcasestr(parser->reader.rest, "xyz"))
        return true;
    float rgb[3];
    int count = statement_numbers(&parser->reader, rgb, 1, 3);
    if (count < 0)
        return false;
    sc_vec3 channels = count < 3 ? sc_v3(rgb[0], rgb[0], rgb[0]) : sc_v3(rgb[0], rgb[1], rgb[2]);
    parser->part->color = (parser->part->color | ~SC_BLACK) & model_color(channels);
    return true;
}

/* "Tr" is 1 less "d", but some exporters write it the other way round. So "d" wins, and "Tr 1",
 * which would make the material invisible, is taken for opaque. */
static bool read_opacity(mtl_parser *parser, bool is_dissolve) {
    statement_reader *reader = &parser->reader;
    if (strcasestr(reader->rest, "-halo"))
        text_next_word(&reader->rest);
    float value;
    if (statement_numbers(reader, &value, 1, 1) < 0)
        return false;
    if (is_dissolve || (!parser->has_dissolve && value < 1))
        parser->part->color =
            sc_with_opacity(parser->part->color | SC_BLACK, is_dissolve ? value : 1 - value);
    parser->has_dissolve |= is_dissolve;
    return true;
}

/* The first definition of a name counts. */
static void begin_material(mtl_parser *parser) {
    model_part *part = model_find_part(parser->model, statement_name(&parser->reader));
    parser->part = part && !part->is_defined ? part : NULL;
    parser->has_dissolve = false;
    if (part)
        part->is_defined = true;
}

static bool read_statement(mtl_parser *parser) {
    const statement_reader *reader = &parser->reader;
    if (statement_is(reader, "newmtl"))
        begin_material(parser);
    else if (!parser->part)
        return true;
    else if (statement_is(reader, "Kd"))
        return read_color(parser);
    else if (statement_is(reader, "d") || statement_is(reader, "Tr"))
        return read_opacity(parser, statement_is(reader, "d"));
    else if (statement_is(reader, "map_Kd") && parser->part->color_map == NO_TEXTURE)
        return read_texture(parser, &parser->part->color_map);
    else if (statement_is(reader, "map_d") && parser->part->opacity_map == NO_TEXTURE)
        return read_texture(parser, &parser->part->opacity_map);
    return true;
}

bool model_read_materials(const model_context *context, const asset_file *file,
                          decoded_model *model) {
    mtl_parser parser = {.context = context, .file = file, .model = model};
    if (!statements_open(&parser.reader, file, context->error))
        return false;
    bool is_read = true;
    while (is_read && statements_next(&parser.reader))
        is_read = read_statement(&parser);
    lines_close(&parser.reader.lines);
    return is_read;
}
