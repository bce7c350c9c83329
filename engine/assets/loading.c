/* Loading in the background. The loader decodes; the controller makes the engine's objects. */
#include <stdlib.h>
#include <string.h>

#include "engine/assets/assets.h"
#include "engine/base/util.h"
#include "engine/files/loader.h"

typedef struct pending_load {
    load_request request;
    const sc_engine *engine;
    sc_asset_desc desc;

    /* The loader's, until the request is done. */
    bool is_decoded;
    decoded_asset decoded;
    sc_error error;

    char name[];
} pending_load;

static void run_load(load_request *request) {
    pending_load *load = (pending_load *)request;
    const sc_engine *engine = load->engine;
    load->is_decoded =
        asset_decode(engine->search, &engine->log, &load->desc, &load->decoded, &load->error);
}

static void free_load(void *object) {
    pending_load *load = object;
    asset_free(&load->decoded);
    free(load);
}

static const object_type load_type = {.destroy = free_load};

sc_loading sc_start_loading(sc_engine *engine, const sc_asset_desc *desc, sc_error *error) {
    if (!require_controller(engine, error) || !asset_check_desc(desc, error))
        return (sc_loading){0};
    size_t name_size = desc->name ? strlen(desc->name) + 1 : 0;
    pending_load *load = malloc(sizeof *load + name_size);
    if (load) {
        *load = (pending_load){.request.run = run_load, .engine = engine, .desc = *desc};
        if (desc->name)
            load->desc.name = memcpy(load->name, desc->name, name_size);
    }
    sc_loading loading = {objects_add(&engine->objects, &load_type, load, error)};
    if (!loading.id || loader_submit(engine->loader, &load->request, error))
        return loading;
    free(objects_remove(&engine->objects, &load_type, loading.id));
    return (sc_loading){0};
}

bool sc_loading_ready(sc_engine *engine, sc_loading loading) {
    if (!may_call(engine))
        return false;
    pending_load *load = objects_get(&engine->objects, &load_type, loading.id);
    if (load && engine->headless)
        loader_wait(engine->loader, &load->request);
    return !load || loader_state(engine->loader, &load->request) == LOAD_DONE;
}

bool sc_finish_loading(sc_engine *engine, sc_loading loading, sc_asset *asset, sc_error *error) {
    if (asset)
        *asset = (sc_asset){0};
    if (!require_controller(engine, error))
        return false;
    if (!asset)
        return fail_invalid(error, "sc_finish_loading needs an sc_asset to fill");
    pending_load *load = objects_remove(&engine->objects, &load_type, loading.id);
    if (!load)
        return fail_invalid(error, "that load never started, or is finished or cancelled already");
    loader_wait(engine->loader, &load->request);
    bool is_loaded = load->is_decoded
                         ? assets_adopt(engine, &load->decoded, load->desc.mipmaps, asset, error)
                         : fail_because(error, &load->error);
    free_load(load);
    return is_loaded;
}

void sc_cancel_loading(sc_engine *engine, sc_loading loading) {
    if (!may_call(engine))
        return;
    pending_load *load = objects_remove(&engine->objects, &load_type, loading.id);
    if (!load)
        return;
    if (!loader_cancel(engine->loader, &load->request) && load->desc.bytes)
        loader_wait(engine->loader, &load->request);
    loader_abandon(engine->loader, &load->request, free_load);
}
