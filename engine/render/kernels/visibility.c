#include "engine/render/kernels/visibility.h"

#include <assert.h>

#include "engine/base/prefetch.h"

_Static_assert((int)CELL_WIDTH == (int)OPACITY_RUN && (int)TILE_HEIGHT == (int)OPACITY_BAND,
               "a texture's runs are laid over a tile's cells");

enum {
    LOOK_AHEAD = 6,   /* a tile's orders lie far apart in their buffer */
    MAX_SEGMENTS = 64 /* earlier ones are drawn whole, unless the tile is hidden by then */
};

typedef struct planner {
    tile_plan *plan;
    pixel_box tile;
    bool splits_low_blits;
    int column_count;    /* used of the plan's */
    unsigned open_clips; /* a bit for each level whose end has been passed, but not its beginning */
    uint64_t hidden[TILE_CELLS];
    unsigned touched_columns; /* a bit for each in which something may be hidden */
    int full_columns;         /* so many from the left are all hidden */
} planner;

/* The part of an order's area that is in the tile, counted from the tile's corner. */
typedef struct footprint {
    int left, top, right, bottom;
    int first_column, end_column;
    uint64_t rows;
} footprint;

static inline footprint footprint_of(const planner *walk, pixel_box area) {
    pixel_box within = walk->tile;
    int left = max_int(area.left - within.left, 0), top = max_int(area.top - within.top, 0);
    int right = min_int(area.right, within.right) - within.left;
    int bottom = min_int(area.bottom, within.bottom) - within.top;
    assert(top >= 0 && top < TILE_HEIGHT && bottom > 0 && bottom <= TILE_HEIGHT);
    return (footprint){left,
                       top,
                       right,
                       bottom,
                       (unsigned)left / CELL_WIDTH,
                       (unsigned)(right + CELL_WIDTH - 1) / CELL_WIDTH,
                       rows_between(top, bottom - 1)};
}

static inline unsigned columns_of(const footprint *place) {
    return (1u << place->end_column) - (1u << place->first_column);
}

/* What lies outside the picture counts as hidden. */
static void hide_nothing(planner *walk) {
    footprint whole = footprint_of(walk, walk->tile);
    for (int column = 0; column < TILE_CELLS; column++)
        walk->hidden[column] = column < whole.end_column ? ~whole.rows : UINT64_MAX;
    walk->touched_columns = 0;
    walk->full_columns = 0;
}

static inline bool is_all_hidden(planner *walk) {
    while (walk->full_columns < TILE_CELLS && walk->hidden[walk->full_columns] == UINT64_MAX)
        walk->full_columns++;
    return walk->full_columns == TILE_CELLS;
}

static void hide_box(planner *walk, pixel_box area) {
    footprint place = footprint_of(walk, area);
    int end = area.right >= walk->tile.right ? place.end_column : place.right / CELL_WIDTH;
    for (int column = (place.left + CELL_WIDTH - 1) / CELL_WIDTH; column < end; column++)
        walk->hidden[column] |= place.rows;
    walk->touched_columns |= columns_of(&place);
}

/* The box around what shows of an area. It is the area itself, if nothing near it is hidden. */
static pixel_box shown_box(const planner *walk, pixel_box area) {
    footprint place = footprint_of(walk, area);
    if (!(walk->touched_columns & columns_of(&place)))
        return area;
    int first = place.first_column, end = place.end_column;
    while (first < end && !(place.rows & ~walk->hidden[first]))
        first++;
    if (first == end)
        return (pixel_box){0};
    while (!(place.rows & ~walk->hidden[end - 1]))
        end--;
    uint64_t rows = 0;
    for (int column = first; column < end; column++)
        rows |= place.rows & ~walk->hidden[column];
    int left = walk->tile.left, top = walk->tile.top;
    return box_within(area, left + first * CELL_WIDTH, top + __builtin_ctzll(rows),
                      left + end * CELL_WIDTH, top + TILE_HEIGHT - __builtin_clzll(rows));
}

static inline void add_part(planner *walk, shown_part part) {
    if (walk->plan->part_count < MAX_SHOWN_PARTS)
        walk->plan->parts[walk->plan->part_count++] = part;
}

/* ---- A blit whose texture knows where it is clear, and where opaque ---- */

static inline bool goes_by_cells(const planner *walk, const blit_order *blit) {
    return (walk->splits_low_blits || blit->header.kind == ORDER_BLIT) && blit->texture &&
           blit->header.blend == SC_BLEND_ALPHA &&
           walk->column_count <= MAX_SHOWN_COLUMNS - TILE_CELLS;
}

/* TILE_HEIGHT rows that start `shift` into one band, and go on in the next. */
static inline uint64_t rows_from(uint64_t upper, uint64_t lower, unsigned shift) {
    return upper >> shift | lower << 1 << (OPACITY_BAND - 1 - shift);
}

static inline void plan_cells(planner *walk, const bin_entry *entry) {
    const blit_order *blit = entry->item;
    const image *texture = blit->texture;
    pixel_box area = blit->header.area;
    footprint place = footprint_of(walk, area);
    unsigned offset = (unsigned)(blit->source.texels - texture->texels), pitch = blit->source.pitch;
    int x = (int)(offset % pitch) + walk->tile.left - area.left + place.first_column * CELL_WIDTH;
    unsigned y = offset / pitch + walk->tile.top - area.top + place.top;
    const opacity_band *upper = image_opacity(texture, x, y);
    const opacity_band *lower = image_opacity(texture, x, y + (place.bottom - place.top - 1));
    unsigned shift = y % OPACITY_BAND;

    /* A cell that the area only partly covers is never opaque. */
    unsigned whole_columns = (1u << place.right / CELL_WIDTH) - 1;
    whole_columns &= -1u << (place.left + CELL_WIDTH - 1) / CELL_WIDTH;
    if (blit->tint < ALPHA_BITS)
        whole_columns = 0;
    uint64_t may_hide = walk->open_clips ? 0 : UINT64_MAX, any_shown = 0;
    shown_cells *first = walk->plan->columns + walk->column_count, *cells = first;
    for (int column = place.first_column; column < place.end_column; column++) {
        uint64_t hidden = walk->hidden[column], open = place.rows & ~hidden;
        uint64_t shown = rows_from(upper->shown, lower->shown, shift) << place.top & open;
        uint64_t opaque = rows_from(upper->opaque, lower->opaque, shift) << place.top & open &
                          -(uint64_t)(whole_columns >> column & 1);
        *cells++ = (shown_cells){shown & ~opaque, opaque};
        walk->hidden[column] = hidden | (opaque & may_hide);
        any_shown |= shown;
        upper += CELL_WIDTH;
        lower += CELL_WIDTH;
    }
    walk->touched_columns |= columns_of(&place);
    walk->column_count += any_shown ? (int)(cells - first) : 0;
    add_part(walk, (shown_part){entry, any_shown ? area : (pixel_box){0}, first});
}

/* ---- Any order ---- */

/* It replaces every pixel of its area. */
static bool is_opaque_box(const order *header) {
    if (header->blend != SC_BLEND_OPAQUE)
        return false;
    switch (header->kind) {
    case ORDER_FILL:
    case ORDER_BLIT:
        return true;
    case ORDER_SPRITE:
    case ORDER_MIRRORED:
    case ORDER_EFFECT:
        return ((const sprite_order *)header)->sprite.shape.is_upright;
    case ORDER_GRADIENT:
        return ((const gradient_order *)header)->shape.is_upright;
    default:
        return false;
    }
}

static inline void plan_area(planner *walk, const bin_entry *entry, pixel_box area) {
    if (!walk->touched_columns)
        return;
    pixel_box shown = shown_box(walk, area);
    bool can_be_cut = entry->kind == ORDER_FILL || kind_is_blit(entry->kind);
    if (box_is_empty(shown) || (can_be_cut && !box_contains(shown, area)))
        add_part(walk, (shown_part){entry, shown, NULL});
}

/* The end of a clip puts back pixels from before its beginning, so nothing between them hides. */
static void plan_path(planner *walk, const bin_entry *entry) {
    const path_tile *part = entry->item;
    const path_order *path = part->path;
    if (path->paint == PAINT_END_CLIP) {
        walk->open_clips |= 1u << path->clip_level;
    } else if (path->paint == PAINT_BEGIN_CLIP) {
        walk->open_clips &= ~(1u << path->clip_level);
    } else {
        plan_area(walk, entry, path->header.area);
        /* With no edge in the tile, it is only listed if it covers all of it. */
        if (!part->chains && !walk->open_clips && path->paint == PAINT_COLOR &&
            path->color >= ALPHA_BITS &&
            (path->header.blend == SC_BLEND_ALPHA || path->header.blend == SC_BLEND_OPAQUE))
            hide_box(walk, walk->tile);
    }
}

static inline void plan_entry(planner *walk, const bin_entry *entry) {
    const order *header = entry->item;
    if (entry->kind == ORDER_PATH) {
        plan_path(walk, entry);
    } else if (kind_is_blit(entry->kind) && goes_by_cells(walk, entry->item)) {
        plan_cells(walk, entry);
    } else {
        plan_area(walk, entry, header->area);
        if (is_opaque_box(header) && !walk->open_clips)
            hide_box(walk, header->area);
    }
}

/* True if the tile can start among these entries. */
static bool plan_segment(planner *walk, bin_cursor entries) {
    const bin_entry *first = entries.next, *entry = entries.end;
    while (entry > first) {
        if ((--entry)->layer != LAYER_FLAT) {
            /* Smoothing a scene's edges mixes hidden pixels into those that show. */
            hide_nothing(walk);
            while (entry > first && entry[-1].layer != LAYER_FLAT)
                entry--;
            continue;
        }
        if (!walk->touched_columns &&
            (entry->hides_nothing || (entry->kind == ORDER_LOW_BLIT && !walk->splits_low_blits)))
            continue; /* without even fetching it */
        if (entry - first >= LOOK_AHEAD)
            prefetch_to_read(entry[-LOOK_AHEAD].item, 0);
        plan_entry(walk, entry);
        if (walk->touched_columns && is_all_hidden(walk)) {
            walk->plan->start = entries;
            walk->plan->start.next = entry;
            return true;
        }
    }
    return false;
}

static bool sky_fills_tile(const bin_entry *entry, pixel_box tile_area) {
    if (!entry || entry->kind != ORDER_SKY)
        return false;
    const order *header = entry->item;
    return header->blend == SC_BLEND_OPAQUE && box_contains(header->area, tile_area);
}

static inline bin_cursor entries_in(const segment *orders, int tile_index) {
    bin_cursor entries = {.later = orders->next_in_pass, .tile_index = tile_index};
    if (orders->tile_starts) {
        entries.next = orders->entries + orders->tile_starts[tile_index];
        entries.end = orders->entries + orders->tile_starts[tile_index + 1];
    }
    return entries;
}

void visibility_plan(tile_plan *plan, pixel_box tile_area, bin_cursor cursor,
                     bool splits_low_blits) {
    assert(cursor.next == cursor.end);
    plan->start = cursor;
    plan->backdrop = (pixel_box){0};
    plan->part_count = 0;
    const segment *segments[MAX_SEGMENTS];
    int count = 0;
    for (const segment *orders = cursor.later; orders; orders = orders->next_in_pass) {
        bin_cursor entries = entries_in(orders, cursor.tile_index);
        if (entries.next == entries.end)
            continue;
        segments[count++ % MAX_SEGMENTS] = orders;
        size_t bytes =
            min_int((int)(entries.end - entries.next) * sizeof(bin_entry), PREFETCH_BYTES);
        for (size_t offset = 0; offset < bytes + CACHE_LINE_BYTES; offset += CACHE_LINE_BYTES)
            prefetch_to_read(entries.next, offset);
    }

    planner walk = {.plan = plan, .tile = tile_area, .splits_low_blits = splits_low_blits};
    hide_nothing(&walk);
    uint32_t kinds_that_hide = ~(1u << ORDER_GEOMETRY | 1u << ORDER_BILLBOARD | 1u << ORDER_SKY |
                                 (uint32_t)!splits_low_blits << ORDER_LOW_BLIT);
    for (int i = count - 1; i >= max_int(count - MAX_SEGMENTS, 0); i--) {
        const segment *orders = segments[i % MAX_SEGMENTS];
        if ((walk.touched_columns || orders->kinds & kinds_that_hide) &&
            plan_segment(&walk, entries_in(orders, cursor.tile_index)))
            return;
    }
    if (!sky_fills_tile(bins_peek(&plan->start), tile_area))
        plan->backdrop = count > MAX_SEGMENTS ? tile_area : shown_box(&walk, tile_area);
}
