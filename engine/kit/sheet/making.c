/* Loading a sheet, cutting one from a grid, and destroying it. */
#include "engine/kit/sheet/making.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool fail_no_memory(sc_error *error) {
    return sc_fail_as(error, SC_ERROR_NO_MEMORY, "there is not enough memory for the sheet");
}

bool sheet_allocate(sc_sheet *sheet, const char *name, int frames, int tags, int slices,
                    sc_error *error) {
    if (frames > SC_MAX_SHEET_FRAMES || tags > SC_MAX_SHEET_TAGS || slices > SC_MAX_SHEET_FRAMES)
        return sc_fail_as(error, SC_ERROR_UNSUPPORTED,
                          "%s has %d frames, %d tags and %d keys of slices, and the limits are %d, "
                          "%d and %d; split it",
                          name, frames, tags, slices, SC_MAX_SHEET_FRAMES, SC_MAX_SHEET_TAGS,
                          SC_MAX_SHEET_FRAMES);
    sheet->frames = calloc((size_t)frames + 1, sizeof *sheet->frames);
    sheet->tags = calloc((size_t)tags + 1, sizeof *sheet->tags);
    sheet->slices = calloc((size_t)slices + 1, sizeof *sheet->slices);
    if (!sheet->frames || !sheet->tags || !sheet->slices)
        return fail_no_memory(error);
    sheet->frame_count = frames;
    return true;
}

bool sheet_set_name(const char **name, const char *text, sc_error *error) {
    *name = strdup(text);
    return *name || fail_no_memory(error);
}

static void release_sheet(void *object) {
    sc_sheet *sheet = object;
    if (sheet->contents->owns_texture)
        sc_destroy_texture(sheet->contents->engine, sheet->texture);
    for (int i = 0; i < sheet->frame_count; i++)
        free((char *)sheet->frames[i].name);
    for (int i = 0; i < sheet->tag_count; i++)
        free((char *)sheet->tags[i].name);
    for (int i = 0; i < sheet->slice_count; i++)
        free((char *)sheet->slices[i].name);
    free(sheet->frames);
    free(sheet->tags);
    free(sheet->slices);
    *sheet = (sc_sheet){0};
}

static sc_sheet *create_empty(sc_engine *engine, bool owns_texture, sc_error *error) {
    struct {
        sc_sheet sheet;
        sheet_contents contents;
    } *made = sc_create_object(engine, sizeof *made, release_sheet, error);
    if (!made)
        return NULL;
    made->contents.engine = engine;
    made->contents.owns_texture = owns_texture;
    made->sheet.contents = &made->contents;
    return &made->sheet;
}

void sc_destroy_sheet(sc_sheet *sheet) {
    sc_destroy_object(sheet, release_sheet);
}

/* ---- Grids ---- */

static bool copy_tags(sc_sheet *sheet, const sc_sheet_grid *grid, sc_error *error) {
    for (int i = 0; i < grid->tag_count; i++) {
        const sc_sheet_tag *tag = &grid->tags[i];
        if (!tag->name || tag->first < 0 || tag->last < tag->first ||
            tag->last >= sheet->frame_count ||
            (unsigned)tag->direction > SC_PLAY_PING_PONG_REVERSE || tag->plays < 0)
            return sc_fail_as(
                error, SC_ERROR_INVALID,
                "the grid's tag %d needs a name, a first and then a last frame from 0 "
                "to %d, a known direction, and `plays` of 0 or more",
                i, sheet->frame_count - 1);
        sheet->tags[sheet->tag_count++] = *tag;
        if (!sheet_set_name(&sheet->tags[i].name, tag->name, error))
            return false;
    }
    return true;
}

bool sheet_cut_grid(sc_sheet *sheet, const sc_sheet_grid *grid, int columns, sc_error *error) {
    sheet->texture = grid->texture;
    if (!sheet_allocate(sheet, "the grid", grid->frame_count, grid->tag_count, 0, error))
        return false;
    sc_vec2 size = {(float)grid->frame_width, (float)grid->frame_height};
    for (int i = 0; i < grid->frame_count; i++) {
        int left = grid->margin + i % columns * (grid->frame_width + grid->spacing);
        int top = grid->margin + i / columns * (grid->frame_height + grid->spacing);
        sheet->frames[i] = (sc_sheet_frame){
            .source = {grid->area.x + (float)left, grid->area.y + (float)top, size.x, size.y},
            .size = size,
            .seconds = grid->seconds > 0 ? grid->seconds : USUAL_FRAME_SECONDS};
        if (!sheet_set_name(&sheet->frames[i].name, "", error))
            return false;
    }
    return copy_tags(sheet, grid, error);
}

static int frames_along(const sc_sheet_grid *grid, int texels, int frame_texels) {
    bool makes_sense = frame_texels > 0 && frame_texels <= texels && grid->margin >= 0 &&
                       grid->margin < texels && grid->spacing >= 0 &&
                       grid->spacing <= SC_MAX_TEXTURE_SIZE;
    return makes_sense ? (texels - grid->margin + grid->spacing) / (frame_texels + grid->spacing)
                       : 0;
}

static bool is_within(float start, float length, int size) {
    return start >= 0 && length >= 1 && start + length <= (float)size && start == floorf(start);
}

static bool find_area(sc_engine *engine, sc_sheet_grid *grid, sc_error *error) {
    int width = sc_texture_width(engine, grid->texture);
    int height = sc_texture_height(engine, grid->texture);
    if (width == 0)
        return sc_fail_as(error, SC_ERROR_INVALID, "sc_create_sheet needs a texture");
    sc_rect *area = &grid->area;
    if (area->width == 0 && area->height == 0)
        *area = (sc_rect){area->x, area->y, (float)width - area->x, (float)height - area->y};
    return (is_within(area->x, area->width, width) && is_within(area->y, area->height, height)) ||
           sc_fail_as(error, SC_ERROR_INVALID,
                      "the grid's `area` must be whole texels inside its texture of %dx%d", width,
                      height);
}

static bool fill_from_grid(sc_engine *engine, sc_sheet_grid grid, sc_sheet *sheet,
                           sc_error *error) {
    if (!find_area(engine, &grid, error))
        return false;
    int width = (int)grid.area.width, height = (int)grid.area.height;
    int columns = frames_along(&grid, width, grid.frame_width);
    int room = columns * frames_along(&grid, height, grid.frame_height);
    if (room == 0 || grid.frame_count < 0 || grid.frame_count > room)
        return sc_fail_as(error, SC_ERROR_INVALID,
                          "an area of %dx%d holds %d frames of %dx%d with that margin and spacing; "
                          "check those, and `frame_count`",
                          width, height, room, grid.frame_width, grid.frame_height);
    if (!(grid.seconds >= 0) || grid.tag_count < 0 || (grid.tag_count > 0 && !grid.tags))
        return sc_fail_as(
            error, SC_ERROR_INVALID,
            "the grid's `seconds` or `tag_count` is negative, or its `tags` are NULL");
    grid.frame_count = grid.frame_count ? grid.frame_count : room;
    return sheet_cut_grid(sheet, &grid, columns, error);
}

sc_sheet *sc_create_sheet(sc_engine *engine, const sc_sheet_grid *grid, sc_error *error) {
    sc_sheet *sheet = create_empty(engine, false, error);
    if (sheet && !fill_from_grid(engine, grid ? *grid : (sc_sheet_grid){0}, sheet, error)) {
        sc_destroy_sheet(sheet);
        return NULL;
    }
    return sheet;
}

/* ---- Files ---- */

/* Past any byte-order mark and space, and the zeros of UTF-16. */
static bool is_json(const sc_asset *file) {
    size_t at = 0;
    while (at < file->size && strchr("\xef\xbb\xbf\xff\xfe \t\r\n", file->bytes[at]))
        at++;
    return file->bytes[at] == '{' || file->bytes[at] == '[';
}

static bool fill_from_file(sc_engine *engine, const char *name, sc_sheet *sheet, sc_error *error) {
    sc_asset file;
    if (!sc_load_asset(engine, &(sc_asset_desc){name, .kind = SC_ASSET_BYTES}, &file, error))
        return false;
    bool is_read = (is_json(&file) ? sheet_read_json : sheet_read_image)(sheet, name, &file, error);
    free(file.bytes);
    return is_read;
}

sc_sheet *sc_load_sheet(sc_engine *engine, const char *name, sc_error *error) {
    sc_sheet *sheet = create_empty(engine, true, error);
    if (sheet && !fill_from_file(engine, name, sheet, error)) {
        sc_destroy_sheet(sheet);
        return NULL;
    }
    return sheet;
}
