/* What a tile set's handle names: sheets of tiles, by rising number. The controller's. */
#ifndef ENGINE_RENDER_RECORD_TILE_SET_H
#define ENGINE_RENDER_RECORD_TILE_SET_H

#include "engine/render/record/channel.h"

typedef struct tile_sheet {
    sc_tile_sheet desc; /* with no defaults left */
    uint32_t across, count;
} tile_sheet;

typedef struct tile_set {
    tile_sheet *sheets;
    int sheet_count;
    extent reach; /* of any tile, turned or not, from its cell's bottom left corner */
} tile_set;

extern const object_type tile_set_type;

/* `desc` has no defaults left, and no negative size. */
tile_sheet tile_sheet_on(const sc_tile_sheet *desc, int texture_width, int texture_height);
extent tile_sheet_reach(const tile_sheet *sheet);

/* NULL if no sheet has that number. */
const tile_sheet *tile_set_find(const tile_set *set, uint32_t number);

static inline bool tile_sheet_has(const tile_sheet *sheet, uint32_t number) {
    return number - sheet->desc.first < sheet->count;
}

static inline pixel_box tile_sheet_source(const tile_sheet *sheet, uint32_t number) {
    const sc_tile_sheet *desc = &sheet->desc;
    uint32_t index = number - desc->first;
    int left = desc->margin + (int)(index % sheet->across) * (desc->tile_width + desc->spacing);
    int top = desc->margin + (int)(index / sheet->across) * (desc->tile_height + desc->spacing);
    return (pixel_box){left, top, left + desc->tile_width, top + desc->tile_height};
}

#endif
