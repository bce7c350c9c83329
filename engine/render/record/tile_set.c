#include "engine/render/record/tile_set.h"

#include <stdlib.h>

#include "engine/base/guards.h"
#include "engine/render/record/texture.h"

enum { MAX_SHEETS = 1 << 16 };

const object_type tile_set_type = {.destroy = free};

/* As in Tiled, the far edge needs no margin. */
static uint32_t tiles_along(const sc_tile_sheet *desc, int texels, int tile_texels) {
    return max_int(texels - desc->margin + desc->spacing, 0) / (tile_texels + desc->spacing);
}

tile_sheet tile_sheet_on(const sc_tile_sheet *desc, int width, int height) {
    uint32_t across = tiles_along(desc, width, desc->tile_width);
    return (tile_sheet){*desc, across, across * tiles_along(desc, height, desc->tile_height)};
}

extent tile_sheet_reach(const tile_sheet *sheet) {
    float side = (float)max_int(sheet->desc.tile_width, sheet->desc.tile_height);
    sc_vec2 corner = sheet->desc.offset;
    return (extent){{corner.x, corner.y - side}, {corner.x + side, corner.y}};
}

const tile_sheet *tile_set_find(const tile_set *set, uint32_t number) {
    int low = 0;
    for (int high = set->sheet_count; high - low > 1;) {
        int middle = (low + high) / 2;
        if (set->sheets[middle].desc.first <= number)
            low = middle;
        else
            high = middle;
    }
    return tile_sheet_has(&set->sheets[low], number) ? &set->sheets[low] : NULL;
}

static bool is_a_size(int texels) {
    return texels >= 0 && texels <= SC_MAX_TEXTURE_SIZE;
}

static bool add_sheet(tile_set *set, const renderer *render, sc_tile_sheet desc, sc_error *error) {
    int index = set->sheet_count;
    const texture_state *found = texture_find(render, desc.texture);
    if (!found)
        return fail_invalid(error, "tile sheet %d's texture was destroyed, or never made", index);
    if (!is_a_size(desc.tile_width) || !is_a_size(desc.tile_height) || !is_a_size(desc.margin) ||
        !is_a_size(desc.spacing) ||
        !(fabsf(desc.offset.x) + fabsf(desc.offset.y) <= SC_MAX_TEXTURE_SIZE))
        return fail_invalid(error,
                            "tile sheet %d needs sizes from 0 to %d, and an offset within that",
                            index, SC_MAX_TEXTURE_SIZE);
    int width = texture_width(found), height = texture_height(found);
    desc.tile_width = desc.tile_width ? desc.tile_width : max_int(width - 2 * desc.margin, 1);
    desc.tile_height = desc.tile_height ? desc.tile_height : max_int(height - 2 * desc.margin, 1);
    tile_sheet *added = &set->sheets[index], *last = index > 0 ? added - 1 : NULL;
    if (desc.first == 0)
        desc.first = last ? last->desc.first + last->count : 1;
    *added = tile_sheet_on(&desc, width, height);
    if (added->count == 0)
        return fail_invalid(error, "tile sheet %d holds no tile of %dx%d: its texture is %dx%d",
                            index, desc.tile_width, desc.tile_height, width, height);
    if (desc.first > SC_TILE_NUMBER || (last && desc.first <= last->desc.first))
        return fail_invalid(error, "tile sheet %d starts at %u; the numbers must rise, up to %u",
                            index, desc.first, SC_TILE_NUMBER);
    if (last && tile_sheet_has(last, desc.first))
        last->count = desc.first - last->desc.first;
    extent reach = tile_sheet_reach(added);
    set->reach = last ? extent_with(extent_with(set->reach, reach.low), reach.high) : reach;
    set->sheet_count++;
    return true;
}

sc_tile_set sc_create_tile_set(sc_engine *engine, const sc_tile_sheet *sheets, int count,
                               sc_error *error) {
    if (!require_controller(engine, error) || !require_argument(sheets, error))
        return (sc_tile_set){0};
    if (count < 1 || count > MAX_SHEETS) {
        fail_invalid(error, "a tile set has from 1 to %d sheets, not %d", MAX_SHEETS, count);
        return (sc_tile_set){0};
    }
    tile_set *set = malloc(sizeof *set + count * sizeof(tile_sheet));
    if (set)
        *set = (tile_set){.sheets = (tile_sheet *)(set + 1)};
    for (int i = 0; set && i < count; i++) {
        if (!add_sheet(set, engine->render, sheets[i], error)) {
            free(set);
            return (sc_tile_set){0};
        }
    }
    return (sc_tile_set){objects_add(&engine->objects, &tile_set_type, set, error)};
}

void sc_destroy_tile_set(sc_engine *engine, sc_tile_set handle) {
    if (may_call(engine))
        free(objects_remove(&engine->objects, &tile_set_type, handle.id));
}
