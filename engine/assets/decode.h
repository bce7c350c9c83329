/* Finds, reads and decodes an asset: all of loading that needs no engine. Any thread. */
#ifndef ENGINE_ASSETS_DECODE_H
#define ENGINE_ASSETS_DECODE_H

#include "engine/assets/font/font.h"
#include "engine/assets/model/model.h"
#include "engine/sound/clip.h"

/* `kind` says which of the fields after `format` is set. */
typedef struct decoded_asset {
    sc_asset_kind kind;
    const char *format; /* such as "PNG" */
    decoded_image picture;
    sound_clip *clip;
    decoded_font font;
    decoded_model model;
    asset_file file; /* for SC_ASSET_BYTES */
} decoded_asset;

bool asset_check_desc(const sc_asset_desc *desc, sc_error *error);

/* `desc` has been checked. After a failure there is nothing to free. */
bool asset_decode(const asset_search *search, const kif_log *log, const sc_asset_desc *desc,
                  decoded_asset *decoded, sc_error *error);
/* The same for a file that is open. It may take the file over, and leave it empty. */
bool asset_decode_file(const asset_search *search, const kif_log *log, asset_file *file,
                       const sc_asset_desc *desc, decoded_asset *decoded, sc_error *error);
void asset_free(decoded_asset *decoded);

#endif
