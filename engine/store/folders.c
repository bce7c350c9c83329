#include "engine/store/folders.h"

#include <stdio.h>
#include <string.h>

#include "engine/base/engine.h"
#include "engine/files/search.h"

enum { LONGEST_NAME = 200 };

bool store_is_enabled(const sc_engine *engine) {
    return engine->data_dir || !engine->headless;
}

static bool is_plain_name(const char *name) {
    return name && *name && *name != '.' && !strchr(name, '/') && strlen(name) <= LONGEST_NAME;
}

static bool find_folder(const sc_engine *engine, const sc_store_desc *file, char folder[PATH_MAX],
                        sc_error *error) {
    if (engine->data_dir) {
        snprintf(folder, PATH_MAX, "%s", engine->data_dir);
        return *folder || fail_invalid(error, "--data-dir is empty; name a folder");
    }
    if (!is_plain_name(engine->name))
        return fail_invalid(error, "the game's name cannot be a folder's; give --data-dir");

    return search_user_folder(engine->name, file->folder == SC_STORE_CONFIG, folder) ||
           fail_missing(error, "there is no folder to keep %s in; set HOME, or give --data-dir",
                        file->name);
}

bool store_find_path(const sc_engine *engine, const sc_store_desc *file, store_path *where,
                     sc_error *error) {
    if (!is_plain_name(file->name))
        return fail_invalid(error,
                            "a stored file needs a name of up to %d bytes, with no '/' in it "
                            "and no '.' first",
                            LONGEST_NAME);
    if (!find_folder(engine, file, where->folder, error))
        return false;
    if (snprintf(where->path, PATH_MAX, "%s/%s", where->folder, file->name) >= PATH_MAX)
        return fail_invalid(error, "the path of %s is too long; give a shorter --data-dir",
                            file->name);
    return true;
}
