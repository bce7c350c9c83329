/* Loading in the background. The loader decodes; the controller makes the engine's objects. */
#include <stdlib.h>
#include <string.h>

#include "engine/assets/system.h"
#include "engine/base/util.h"
#include "engine/files/loader.h"

struct pending_load {
    load_request request;
    const sc_engine *engine;
    sc_asset_desc desc;
    pending_load *next_abandoned;

    /* The loader's, until the request is done. */
    bool is_decoded;
    decoded_asset decoded;
    sc_error error;

    char name[];
};

static void run_load(load_request *request) {
    pending_load *load = (pending_load *)request;
    const sc_engine *engine = load->engine;
    load->is_decoded = asset_decode(&engine->assets->search, &engine->log, &load->desc,
                                    &load->decoded, &load->error);
}

static void free_load(void *object) {
    pending_load *load = object;
    asset_free(&load->decoded);
    free(load);
}

/* `running` is NULL once the loader has stopped. */
static void free_abandoned(asset_system *assets, loader *running) {
    for (pending_load **link = &assets->abandoned; *link;) {
        pending_load *load = *link;
        if (running && loader_state(running, &load->request) != LOAD_DONE) {
            link = &load->next_abandoned;
        } else {
            *link = load->next_abandoned;
            free_load(load);
        }
    }
}

void loads_free_all(asset_system *assets) {
    free_abandoned(assets, NULL);
    handles_free(&assets->loads, free_load);
}

sc_loading sc_start_loading(sc_engine *engine, const sc_asset_desc *desc, sc_error *error) {
    free_abandoned(engine->assets, engine->loader);
    if (!asset_check_desc(desc, error))
        return (sc_loading){0};
    size_t name_size = desc->name ? strlen(desc->name) + 1 : 0;
    pending_load *load = malloc(sizeof *load + name_size);
    sc_loading loading = {load ? handles_add(&engine->assets->loads, load) : 0};
    if (!loading.id) {
        free(load);
        fail_no_memory(error);
        return loading;
    }
    *load = (pending_load){.request.run = run_load, .engine = engine, .desc = *desc};
    if (desc->name)
        load->desc.name = memcpy(load->name, desc->name, name_size);
    if (loader_submit(engine->loader, &load->request, error))
        return loading;
    free(handles_remove(&engine->assets->loads, loading.id));
    return (sc_loading){0};
}

bool sc_loading_ready(sc_engine *engine, sc_loading loading) {
    pending_load *load = handles_get(&engine->assets->loads, loading.id);
    if (load && engine->headless)
        loader_wait(engine->loader, &load->request);
    return !load || loader_state(engine->loader, &load->request) == LOAD_DONE;
}

bool sc_finish_loading(sc_engine *engine, sc_loading loading, sc_asset *asset, sc_error *error) {
    if (!asset)
        return sc_fail(error, "sc_finish_loading needs an sc_asset to fill");
    *asset = (sc_asset){0};
    pending_load *load = handles_remove(&engine->assets->loads, loading.id);
    if (!load)
        return sc_fail(error, "that load never started, or is finished or cancelled already");
    loader_wait(engine->loader, &load->request);
    bool is_loaded = load->is_decoded
                         ? assets_adopt(engine, &load->decoded, load->desc.mipmaps, asset, error)
                         : sc_fail(error, "%s", load->error.message);
    free_load(load);
    free_abandoned(engine->assets, engine->loader);
    return is_loaded;
}

void sc_cancel_loading(sc_engine *engine, sc_loading loading) {
    asset_system *assets = engine->assets;
    pending_load *load = handles_remove(&assets->loads, loading.id);
    if (!load)
        return;
    if (loader_cancel(engine->loader, &load->request)) {
        free_load(load);
        return;
    }
    if (load->desc.bytes)
        loader_wait(engine->loader, &load->request);
    load->next_abandoned = assets->abandoned;
    assets->abandoned = load;
    free_abandoned(assets, engine->loader);
}
