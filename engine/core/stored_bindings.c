/* A game's bindings, as a text file in the store. */
#include <string.h>

#include <scanout/actions.h>

#include "engine/base/guards.h"

typedef struct bindings_reader {
    sc_engine *engine;
    const sc_store_desc *file;
} bindings_reader;

static sc_store_desc as_text(const sc_store_desc *file) {
    sc_store_desc text_file = *file;
    text_file.text = true;
    return text_file;
}

/* The text has a version of its own. */
static bool read_bindings(const void *text, size_t size, uint32_t version, void *user,
                          sc_error *error) {
    (void)version;
    const bindings_reader *reader = user;
    return sc_bindings_from_text(reader->engine, reader->file->name, text, size, error);
}

sc_store_status sc_load_stored_bindings(sc_engine *engine, const sc_store_desc *file,
                                        sc_error *error) {
    if (!require_controller(engine, error) || !require_argument(file, error))
        return SC_STORE_UNAVAILABLE;
    sc_store_desc text_file = as_text(file);
    return sc_load_stored(engine, &text_file, read_bindings, &(bindings_reader){engine, file},
                          error);
}

bool sc_save_stored_bindings(sc_engine *engine, const sc_store_desc *file, sc_error *error) {
    if (!require_controller(engine, error) || !require_argument(file, error))
        return false;
    const char *text = sc_bindings_to_text(engine);
    sc_store_desc text_file = as_text(file);
    return text ? sc_save_stored(engine, &text_file, text, strlen(text), error)
                : fail_no_memory(error);
}
