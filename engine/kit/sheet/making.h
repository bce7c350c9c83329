/* Inside a sheet. After a failure its makers leave the sheet to be destroyed. */
#ifndef ENGINE_KIT_SHEET_MAKING_H
#define ENGINE_KIT_SHEET_MAKING_H

#include <stdatomic.h>

#include <scanout/assets.h>
#include <scanout/engine.h>
#include <scanout/sheet.h>

#define USUAL_FRAME_SECONDS 0.1f

/* A sheet that has been destroyed is all zero, and so has no frames, tags or contents. */
typedef struct sc_sheet_contents {
    sc_engine *engine;
    bool owns_texture;
    atomic_bool has_warned_of_tag;
} sheet_contents;

/* Makes zeroed room, and refuses what is past the limit. Only `frame_count` is set. */
bool sheet_allocate(sc_sheet *sheet, const char *name, int frames, int tags, int slices,
                    sc_error *error);

/* Every name is the sheet's own copy, or NULL until it has one. */
bool sheet_set_name(const char **name, const char *text, sc_error *error);

/* `grid` has no defaults left but `seconds`. */
bool sheet_cut_grid(sc_sheet *sheet, const sc_sheet_grid *grid, int columns, sc_error *error);

bool sheet_read_json(sc_sheet *sheet, const char *name, const sc_asset *file, sc_error *error);
bool sheet_read_image(sc_sheet *sheet, const char *name, const sc_asset *file, sc_error *error);

#endif
