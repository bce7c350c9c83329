/* Making all the art. */
#include "art.h"

#include "palette.h"

#include <stdlib.h>

static bool build_models(art *made, modeller *shop, sc_engine *engine, sc_error *error) {
    bool fine = true;
    for (int i = 0; fine && i < MAX_PILOTS; i++) {
        shape_ship(shop, SHIP_RIFTWING, pilot_color(i));
        fine = finish_model(shop, engine, &made->pilots[i], error);
    }
    for (int kind = SHIP_MITE; fine && kind < SHIP_KINDS; kind++) {
        shape_ship(shop, kind, 0);
        fine = finish_model(shop, engine, &made->enemies[kind], error);
    }
    for (int land = 0; land < LANDSCAPE_COUNT; land++) {
        for (int kind = STRUCTURE_NONE + 1; fine && kind < STRUCTURE_KINDS; kind++) {
            shape_structure(shop, land, kind);
            fine = finish_model(shop, engine, &made->landscapes[land].structures[kind], error);
        }
    }
    for (int kind = PICKUP_NONE + 1; fine && kind < PICKUP_KINDS; kind++) {
        shape_pickup(shop, kind);
        fine = finish_model(shop, engine, &made->pickups[kind], error);
    }
    if (!fine)
        return false;
    shape_missile(shop);
    if (!finish_model(shop, engine, &made->missile, error))
        return false;
    shape_logo(shop, "RIFTWING");
    return finish_model(shop, engine, &made->logo, error);
}

bool art_create(art *made, sc_engine *engine, sc_error *error) {
    for (int name = 0; name < TEXTURE_COUNT; name++) {
        made->textures[name] = texture_paint(engine, name, error);
        if (!made->textures[name].id)
            return false;
    }
    modeller *shop = calloc(1, sizeof *shop);
    bool built = shop ? build_models(made, shop, engine, error)
                      : sc_fail(error, "there is not enough memory for the models");
    free(shop);
    return built;
}

void art_prepare_landscape(art *made, sc_engine *engine, landscape_kind land) {
    int lines = sc_get_screen(engine)->height;
    int sharpness = (lines >= 200) + (lines > 400) + (lines >= 700);
    scenery *set = &made->landscapes[land];
    if (set->painted && set->sharpness == sharpness)
        return;
    for (int name = 0; name < SCENERY_COUNT; name++) {
        sc_destroy_texture(engine, set->textures[name]);
        set->textures[name] = scenery_paint(engine, land, name, sharpness);
    }
    set->sharpness = sharpness;
    set->painted = true;
}
