/* A sheet from an image's frames, which are laid out in as few columns as a texture allows. */
#include <stdlib.h>
#include <string.h>

#include "engine/kit/sheet/making.h"

static void lay_out(char *texels, const sc_bitmap *bitmap, int columns, size_t texel_bytes) {
    const char *next =
        bitmap->indices ? (const char *)bitmap->indices : (const char *)bitmap->pixels;
    size_t row_bytes = (size_t)bitmap->width * texel_bytes;
    for (int frame = 0; frame < bitmap->frame_count; frame++)
        for (int y = 0; y < bitmap->height; y++, next += row_bytes) {
            size_t row = (size_t)(frame / columns) * bitmap->height + y;
            memcpy(texels + (row * columns + frame % columns) * row_bytes, next, row_bytes);
        }
}

static bool fill_sheet(sc_sheet *sheet, const char *name, const sc_bitmap *bitmap,
                       sc_error *error) {
    int most_rows = SC_MAX_TEXTURE_SIZE / bitmap->height;
    int columns = (bitmap->frame_count + most_rows - 1) / most_rows;
    int rows = (bitmap->frame_count + columns - 1) / columns;
    if (columns * bitmap->width > SC_MAX_TEXTURE_SIZE)
        return sc_fail_as(
            error, SC_ERROR_UNSUPPORTED,
            "the %d frames of %s do not fit in a texture; shorten it or scale it down",
            bitmap->frame_count, name);
    sc_texture_desc desc = {columns * bitmap->width, rows * bitmap->height,
                            .format = bitmap->indices ? SC_PIXELS_PALETTE8 : SC_PIXELS_ARGB8888,
                            .palette = bitmap->palette};
    size_t texel_bytes = bitmap->indices ? 1 : sizeof(sc_color);
    char *texels = calloc((size_t)desc.width * (size_t)desc.height, texel_bytes);
    if (!texels)
        return sc_fail_as(error, SC_ERROR_NO_MEMORY, "there is not enough memory for %s", name);
    lay_out(texels, bitmap, columns, texel_bytes);
    desc.pixels = texels;
    sc_sheet_grid grid = {sc_create_texture(sheet->contents->engine, &desc, error), bitmap->width,
                          bitmap->height, .frame_count = bitmap->frame_count};
    free(texels);
    if (!grid.texture.id || !sheet_cut_grid(sheet, &grid, columns, error))
        return false;
    for (int i = 0; bitmap->delays && i < bitmap->frame_count; i++)
        sheet->frames[i].seconds = bitmap->delays[i];
    sheet->plays = bitmap->plays;
    return true;
}

bool sheet_read_image(sc_sheet *sheet, const char *name, const sc_asset *file, sc_error *error) {
    sc_asset_desc desc = {name, file->bytes, file->size, .kind = SC_ASSET_IMAGE};
    sc_asset asset;
    if (!sc_load_asset(sheet->contents->engine, &desc, &asset, error))
        return false;
    sc_bitmap bitmap = sc_get_bitmap(sheet->contents->engine, asset.image);
    bool is_filled = fill_sheet(sheet, name, &bitmap, error);
    sc_destroy_image(sheet->contents->engine, asset.image);
    return is_filled;
}
