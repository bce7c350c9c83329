#include "engine/store/folders.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "engine/base/engine.h"

enum { LONGEST_NAME = 200 };

bool store_is_enabled(const sc_engine *engine) {
    return engine->data_dir || !engine->headless;
}

static bool is_plain_name(const char *name) {
    return name && *name && *name != '.' && !strchr(name, '/') && strlen(name) <= LONGEST_NAME;
}

/* The XDG specification says to ignore an empty or relative path. */
static const char *absolute_path_in(const char *variable) {
    const char *value = getenv(variable);
    return value && *value == '/' ? value : NULL;
}

static bool find_folder(const sc_engine *engine, const sc_store_desc *file, char folder[PATH_MAX],
                        sc_error *error) {
    if (engine->data_dir) {
        snprintf(folder, PATH_MAX, "%s", engine->data_dir);
        return *folder || sc_fail(error, "--data-dir is empty; name a folder");
    }
    if (!is_plain_name(engine->name))
        return sc_fail(error, "the game's name cannot be a folder's; give --data-dir");

    bool is_config = file->folder == SC_STORE_CONFIG;
    const char *base = absolute_path_in(is_config ? "XDG_CONFIG_HOME" : "XDG_DATA_HOME");
    const char *home = absolute_path_in("HOME");
    if (base)
        snprintf(folder, PATH_MAX, "%s/%s", base, engine->name);
    else if (home)
        snprintf(folder, PATH_MAX, "%s/%s/%s", home, is_config ? ".config" : ".local/share",
                 engine->name);
    else
        return sc_fail(error, "there is no folder to keep %s in; set HOME, or give --data-dir",
                       file->name);
    return true;
}

bool store_find_path(const sc_engine *engine, const sc_store_desc *file, store_path *where,
                     sc_error *error) {
    if (!is_plain_name(file->name))
        return sc_fail(error,
                       "a stored file needs a name of up to %d bytes, with no '/' in it "
                       "and no '.' first",
                       LONGEST_NAME);
    if (!find_folder(engine, file, where->folder, error))
        return false;
    if (snprintf(where->path, PATH_MAX, "%s/%s", where->folder, file->name) >= PATH_MAX)
        return sc_fail(error, "the path of %s is too long; give a shorter --data-dir", file->name);
    return true;
}
