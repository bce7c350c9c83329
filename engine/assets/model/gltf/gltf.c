/* Opens a glTF or GLB file, and reads it step by step. */
#include "engine/assets/model/gltf/gltf.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { GLB_HEADER_BYTES = 12, CHUNK_HEADER_BYTES = 8 };

static const char *const list_names[] = {
    "accessors", "animations", "buffers",  "bufferViews", "cameras", "images",   "materials",
    "meshes",    "nodes",      "samplers", "scenes",      "skins",   "textures", "lights"};

static const char *const known_extensions[] = {"EXT_texture_webp",
                                               "KHR_lights_punctual",
                                               "KHR_materials_emissive_strength",
                                               "KHR_materials_pbrSpecularGlossiness",
                                               "KHR_materials_transmission",
                                               "KHR_materials_unlit",
                                               "KHR_mesh_quantization",
                                               "KHR_texture_transform"};

static uint32_t word_at(const uint8_t *bytes) {
    return bytes[0] | bytes[1] << 8 | bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static bool refuse_version(const gltf *reader, const char *version) {
    return fail_unsupported(reader->context->error,
                            "%s is glTF %.10s, which Scanout does not read; export it as glTF 2.0",
                            reader->file->name, version);
}

static bool split_glb(gltf *reader, byte_span *json) {
    const asset_file *file = reader->file;
    sc_error *error = reader->context->error;
    if (file->size >= GLB_HEADER_BYTES && word_at(file->bytes + 4) != 2) {
        char version[sizeof "4294967295"];
        snprintf(version, sizeof version, "%u", word_at(file->bytes + 4));
        return refuse_version(reader, version);
    }
    if (file->size < GLB_HEADER_BYTES || word_at(file->bytes + 8) > file->size)
        return format_fail_damaged(file->name, "it is cut short", error);
    *json = (byte_span){0};
    size_t end = word_at(file->bytes + 8);
    for (size_t at = GLB_HEADER_BYTES; at + CHUNK_HEADER_BYTES <= end;) {
        const uint8_t *header = file->bytes + at;
        byte_span chunk = {header + CHUNK_HEADER_BYTES, word_at(header)};
        if (chunk.size > end - at - CHUNK_HEADER_BYTES)
            return format_fail_damaged(file->name, "a chunk runs past its end", error);
        if (memcmp(header + 4, "JSON", 4) == 0 && !json->bytes)
            *json = chunk;
        else if (memcmp(header + 4, "BIN", 4) == 0 && !reader->binary.bytes)
            reader->binary = chunk;
        at += CHUNK_HEADER_BYTES + chunk.size;
    }
    while (json->size > 0 && json->bytes[json->size - 1] == 0) /* it should be padded with spaces */
        json->size--;
    return json->bytes || format_fail_damaged(file->name, "it has no JSON chunk", error);
}

/* glTF 1 often left its version out, and kept its lists in objects. */
static bool check_version(const gltf *reader) {
    const sc_data *version = sc_data_find(sc_data_find(reader->root, "asset"), "version");
    const sc_data *meshes = sc_data_find(reader->root, "meshes");
    if (version && (version->text[0] == '2' || version->number == 2))
        return true;
    if (version || (meshes && meshes->kind == SC_DATA_OBJECT))
        return refuse_version(reader, version && *version->text ? version->text : "1");
    return fail_damaged(reader->context->error,
                        "%s is JSON, but not a glTF model, which has an \"asset\" with a version",
                        reader->file->name);
}

/* Lists those that we lack. */
static bool has_unknown(gltf *reader, const char *key, char names[KIF_MESSAGE_BYTES]) {
    const sc_data *extensions = gltf_array(reader, reader->root, key);
    *names = '\0';
    for (int i = 0; i < extensions->count; i++) {
        const char *name = extensions->children[i].text;
        bool is_known = false;
        for (size_t k = 0; k < COUNT_OF(known_extensions); k++)
            is_known |= strcmp(name, known_extensions[k]) == 0;
        size_t length = strlen(names);
        if (!is_known)
            snprintf(names + length, KIF_MESSAGE_BYTES - length, "%s%s", length ? ", " : "", name);
    }
    return *names;
}

static bool check_extensions(gltf *reader) {
    char names[KIF_MESSAGE_BYTES];
    if (has_unknown(reader, "extensionsRequired", names))
        return fail_unsupported(reader->context->error,
                                "%s requires %s, which Scanout lacks; export it without",
                                reader->file->name, names);
    if (has_unknown(reader, "extensionsUsed", names))
        kif_say(reader->context->log, "%s: Scanout lacks %s, and shows the model without",
                reader->file->name, names);
    return reader->is_good;
}

static bool open_lists(gltf *reader) {
    for (int list = 0; list < GLTF_LIST_COUNT; list++) {
        const sc_data *owner = list == GLTF_LIGHTS
                                   ? gltf_extension(reader->root, "KHR_lights_punctual")
                                   : reader->root;
        const sc_data *items = reader->lists[list] = gltf_array(reader, owner, list_names[list]);
        if (list != GLTF_ACCESSORS && list != GLTF_VIEWS)
            gltf_check_limit(reader, items, items->count, MAX_GLTF_ITEMS, list_names[list]);
        for (int i = 0; i < items->count; i++)
            if (items->children[i].kind != SC_DATA_OBJECT)
                return gltf_fail(reader, &items->children[i], "is not an object");
    }
    reader->buffers = gltf_allocate(reader, reader->lists[GLTF_BUFFERS]->count, sizeof(asset_file));
    reader->meshes = gltf_allocate(reader, reader->lists[GLTF_MESHES]->count, sizeof(gltf_mesh));
    return reader->is_good;
}

static bool check_something_is_left(gltf *reader) {
    return reader->model->placing_count > 0 || !(reader->warnings & 1u << WARNING_LINES) ||
           gltf_fail_as(reader, NULL, SC_ERROR_UNSUPPORTED,
                        "has only points or lines; export a model with faces");
}

bool gltf_decode(const model_context *context, const asset_file *file, decoded_model *model) {
    gltf reader = {.context = context, .file = file, .model = model, .is_good = true};
    byte_span json = {file->bytes, file->size};
    if (file->size >= 4 && memcmp(file->bytes, "glTF", 4) == 0 && !split_glb(&reader, &json))
        return false;
    reader.root = sc_parse_json(file->name, json.bytes, json.size, context->error);
    bool is_read = reader.root && check_version(&reader) && check_extensions(&reader) &&
                   open_lists(&reader) && gltf_read_nodes(&reader) &&
                   gltf_read_animations(&reader) && check_something_is_left(&reader);
    for (int i = 0; reader.buffers && i < reader.lists[GLTF_BUFFERS]->count; i++)
        asset_file_close(&reader.buffers[i]);
    free(reader.buffers);
    free(reader.meshes);
    free(reader.node_numbers);
    free(reader.variants);
    sc_destroy_data(reader.root);
    return is_read;
}
