#include "engine/files/search.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "engine/base/lines.h"
#include "engine/base/util.h"
#include "engine/files/paths.h"
#include "kernel_if/file/file.h"

/* ---- The places ---- */

/* The last place is kept for the working folder. */
SC_PRINTF(2) static void add_folder(asset_search *search, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (search->folder_count < MAX_SEARCH_FOLDERS - 1 &&
        vasprintf(&search->folders[search->folder_count], format, arguments) >= 0)
        search->folder_count++;
    va_end(arguments);
}

/* The XDG specification says to ignore an empty or relative path. */
bool search_user_folder(const char *game, bool is_config, char folder[PATH_MAX]) {
    const char *own = getenv(is_config ? "XDG_CONFIG_HOME" : "XDG_DATA_HOME");
    const char *home = getenv("HOME");
    if (own && *own == '/')
        snprintf(folder, PATH_MAX, "%s/%s", own, game);
    else if (home && *home == '/')
        snprintf(folder, PATH_MAX, "%s/%s/%s", home, is_config ? ".config" : ".local/share", game);
    else
        return false;
    return true;
}

static void add_data_folders(asset_search *search, const char *game) {
    char own[PATH_MAX];
    if (search_user_folder(game, false, own))
        add_folder(search, "%s", own);

    const char *list = getenv("XDG_DATA_DIRS");
    for (list = list && *list ? list : "/usr/local/share:/usr/share"; *list;) {
        int length = (int)strcspn(list, ":");
        if (*list == '/')
            add_folder(search, "%.*s/%s", length, list, game);
        list += length + (list[length] == ':');
    }
}

asset_search *search_create(const char *game, const char *data_dir, sc_error *error) {
    asset_search *search = calloc(1, sizeof *search);
    if (!search) {
        fail_no_memory(error);
        return NULL;
    }
    char program[PATH_MAX];
    if (kif_program_folder(program)) {
        add_folder(search, "%s", program);
        add_folder(search, "%s/assets", program);
    }
    if (data_dir && *data_dir)
        add_folder(search, "%s", data_dir);
    if (game && *game)
        add_data_folders(search, game);
    if ((search->folders[search->folder_count] = strdup(".")))
        search->folder_count++;
    return search;
}

bool search_embed(asset_search *search, const char *name, const void *bytes, size_t size,
                  sc_error *error) {
    if (!name || !*name || !bytes)
        return fail_invalid(error, "an embedded file needs a name and bytes");
    return embedded_add(&search->embedded, name, bytes, size) || fail_no_memory(error);
}

void search_destroy(asset_search *search) {
    if (!search)
        return;
    for (int i = 0; i < search->folder_count; i++)
        free(search->folders[i]);
    embedded_free(&search->embedded);
    free(search);
}

/* ---- Files ---- */

bool asset_file_borrow(asset_file *file, const char *name, const void *bytes, size_t size,
                       sc_error *error) {
    *file = (asset_file){.bytes = bytes, .size = size, .origin = FILE_BORROWED};
    if (size > MAX_ASSET_BYTES)
        return fail_unsupported(error, "%s is larger than the limit of %d MiB", name,
                                MAX_ASSET_BYTES >> 20);
    file->name = strdup(name);
    return file->name || fail_no_memory(error);
}

bool asset_file_read(asset_file *file, const char *path, sc_error *error) {
    kif_file contents;
    if (!kif_read_file(path, MAX_ASSET_BYTES, &contents, error))
        return false;
    if (!asset_file_borrow(file, path, contents.bytes, contents.size, error)) {
        free(contents.bytes);
        return false;
    }
    file->origin = FILE_ON_DISK;
    file->owned = contents.bytes;
    return true;
}

bool asset_file_own(asset_file *file, sc_error *error) {
    if (file->owned)
        return true;
    file->owned = calloc(1, file->size + 1);
    if (!file->owned)
        return fail_no_memory(error);
    file->bytes = memcpy(file->owned, file->bytes, file->size);
    return true;
}

void asset_file_close(asset_file *file) {
    free(file->name);
    free(file->owned);
    *file = (asset_file){0};
}

/* ---- Opening ---- */

typedef struct lookup {
    const asset_search *search;
    bool any_case;
    asset_file *file;
    sc_error *error;
    bool wants_name_only;
} lookup;

static open_result try_path(const lookup *look, char *path) {
    if ((look->any_case && !kif_match_names(path, text_same)) || !kif_is_file(path))
        return OPEN_MISSING;
    bool is_open = look->wants_name_only ? asset_file_borrow(look->file, path, NULL, 0, look->error)
                                         : asset_file_read(look->file, path, look->error);
    if (!is_open)
        return OPEN_FAILED;
    look->file->origin = FILE_ON_DISK;
    return OPEN_DONE;
}

static open_result try_embedded(const lookup *look, const char *name) {
    char simple[PATH_MAX];
    snprintf(simple, sizeof simple, "%s", name);
    path_simplify(simple);
    size_t size;
    const void *bytes = embedded_find(&look->search->embedded, simple, look->any_case, &size);
    if (!bytes)
        return OPEN_MISSING;
    if (look->any_case && look->wants_name_only)
        embedded_spell(&look->search->embedded, simple);
    if (!asset_file_borrow(look->file, simple, bytes, size, look->error))
        return OPEN_FAILED;
    look->file->origin = FILE_EMBEDDED;
    return OPEN_DONE;
}

static open_result try_everywhere(const lookup *look, const char *name) {
    open_result result = try_embedded(look, name);
    for (int i = 0; i < look->search->folder_count && result == OPEN_MISSING; i++) {
        char path[PATH_MAX];
        if (snprintf(path, sizeof path, "%s/%s", look->search->folders[i], name) < PATH_MAX)
            result = try_path(look, path);
    }
    return result;
}

static bool fail_not_found(const asset_search *search, const char *name, sc_error *error) {
    char places[sizeof error->message] = "";
    for (int i = 0; i < search->folder_count; i++) {
        size_t length = strlen(places);
        snprintf(places + length, sizeof places - length, ", %s", search->folders[i]);
    }
    return fail_missing(error, "cannot find %s; put it in one of these: the embedded files%s", name,
                        places);
}

static bool is_path(const char *name) {
    return *name == '/' || strncmp(name, "./", 2) == 0 || strncmp(name, "../", 3) == 0;
}

bool search_open(const asset_search *search, const char *name, asset_file *file, sc_error *error) {
    if (is_path(name))
        return asset_file_read(file, name, error);
    open_result result = try_everywhere(&(lookup){search, false, file, error, false}, name);
    return result == OPEN_MISSING ? fail_not_found(search, name, error) : result == OPEN_DONE;
}

/* "C:\art\maps\Wood.png" is tried as "art/maps/Wood.png", "maps/Wood.png" and "Wood.png" too. */
static open_result try_beside(const lookup *look, const asset_file *parent, const char *reference) {
    char whole[PATH_MAX], path[PATH_MAX];
    if (!path_from_foreign(reference, whole))
        return OPEN_MISSING;
    bool is_on_disk = parent->origin == FILE_ON_DISK;
    open_result result = is_on_disk && *whole == '/' ? try_path(look, whole) : OPEN_MISSING;

    const char *slash = strrchr(parent->name, '/');
    int folder_length = slash ? (int)(slash - parent->name) + 1 : 0;
    for (const char *tail = whole; *tail && result == OPEN_MISSING;) {
        if (snprintf(path, sizeof path, "%.*s%s", folder_length, parent->name, tail) < PATH_MAX)
            result = is_on_disk ? try_path(look, path) : try_everywhere(look, path);
        tail += strcspn(tail, "/");
        tail += strspn(tail, "/");
    }
    return result;
}

open_result search_open_beside(const asset_search *search, const asset_file *parent,
                               const char *reference, asset_file *file, sc_error *error) {
    return try_beside(&(lookup){search, true, file, error, false}, parent, reference);
}

char *search_name_beside(const asset_search *search, const char *name, const char *reference,
                         sc_error *error) {
    asset_file parent = {0}, file = {0};
    open_result result = OPEN_MISSING;
    if (!is_path(name))
        result = try_everywhere(&(lookup){search, false, &parent, error, true}, name);
    asset_file unsought = {(char *)name, .origin = is_path(name) ? FILE_ON_DISK : FILE_BORROWED};
    if (result != OPEN_FAILED)
        result = try_beside(&(lookup){search, true, &file, error, true},
                            parent.name ? &parent : &unsought, reference);
    char *found = NULL;
    if (result == OPEN_MISSING)
        fail_missing(error, "%s needs %s; put it beside that file", name, reference);
    if (file.name) {
        bool needs_dot = file.origin == FILE_ON_DISK && !is_path(file.name);
        if (asprintf(&found, "%s%s", needs_dot ? "./" : "", file.name) < 0) {
            found = NULL;
            fail_no_memory(error);
        }
    }
    asset_file_close(&parent);
    asset_file_close(&file);
    return found;
}
