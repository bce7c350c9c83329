/* Reads an OBJ model's files in turn: the OBJ, its material libraries, their textures. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "engine/assets/model/obj.h"
#include "engine/base/util.h"

typedef struct library_search {
    const model_context *context;
    const asset_file *parent;
    decoded_model *model;
    int tries;
} library_search;

model_part *model_find_part(const decoded_model *model, const char *name) {
    size_t item = names_find(&model->part_names, name, false);
    return item == NO_ITEM ? NULL : &model->parts[item];
}

static open_result read_library(library_search *libraries, const char *name) {
    const model_context *context = libraries->context;
    if (++libraries->tries > 2 * MAX_MATERIAL_FILES)
        return OPEN_MISSING;
    asset_file file;
    open_result result =
        search_open_beside(context->search, libraries->parent, name, &file, context->error);
    if (result != OPEN_DONE)
        return result;
    bool is_read = model_read_materials(context, &file, libraries->model);
    asset_file_close(&file);
    return is_read ? OPEN_DONE : OPEN_FAILED;
}

/* Cuts off the next name, in which a space is escaped or quoted. NULL at the end. */
static char *next_library(char **rest) {
    char *name = *rest + strspn(*rest, " \t"), *from = name, *to = name;
    for (bool is_quoted = false; *from && (is_quoted || !strchr(" \t", *from)); from++) {
        if (*from == '"')
            is_quoted = !is_quoted;
        else
            *to++ = from[0] == '\\' && from[1] == ' ' ? *++from : *from;
    }
    *rest = from + (*from != '\0');
    *to = '\0';
    return from > name ? name : NULL;
}

/* The format says that spaces part the names, but exporters write one name with spaces in it. */
static bool read_libraries(library_search *libraries, char *names) {
    open_result whole = strstr(names, "\\ ") ? OPEN_MISSING : read_library(libraries, names);
    if (whole != OPEN_MISSING)
        return whole == OPEN_DONE;
    char written[KIF_MESSAGE_BYTES];
    snprintf(written, sizeof written, "%s", names);
    bool has_found_one = false;
    for (const char *name; (name = next_library(&names));) {
        open_result result = read_library(libraries, name);
        if (result == OPEN_FAILED)
            return false;
        has_found_one |= result == OPEN_DONE;
    }
    if (!has_found_one)
        kif_say(libraries->context->log,
                "%s: cannot find the material file %s; put it beside the model",
                libraries->parent->name, written);
    return true;
}

static void warn_of_undefined(const model_context *context, const asset_file *file,
                              const decoded_model *model) {
    for (const model_part *part = model->parts; part < model->parts + model->part_count; part++) {
        if (!part->is_defined && *part->name) {
            kif_say(context->log,
                    "%s: materials that no MTL file defines, such as \"%s\", are white", file->name,
                    part->name);
            return;
        }
    }
}

/* It has no nodes but the model's own. */
static bool place_parts(decoded_model *model, sc_error *error) {
    model_skeleton *skeleton = &model->skeleton;
    bool is_placed = skeleton_begin(skeleton, 0) && pose_create(skeleton, &skeleton->rest);
    for (size_t i = 0; is_placed && i < model->part_count; i++)
        is_placed = model_place(model, i, 0);
    return is_placed || fail_no_memory(error);
}

bool obj_decode(const model_context *context, const asset_file *file, decoded_model *model) {
    obj_file obj;
    library_search libraries = {.context = context, .parent = file, .model = model};
    bool is_read = obj_parse(context, file, &obj, model);
    for (int i = 0; is_read && i < obj.library_count; i++)
        is_read = read_libraries(&libraries, obj.libraries[i]);
    is_read = is_read && obj_build(&obj, model, context->error) &&
              obj_finish_materials(model, file->name, context->error) &&
              place_parts(model, context->error);
    obj_close(&obj);
    if (is_read)
        warn_of_undefined(context, file, model);
    return is_read;
}
