/* Hands a file to the decoder of its format. */
#include "engine/assets/decode.h"

#include <stdlib.h>

#include "engine/assets/audio/audio.h"
#include "engine/base/defaults.h"

enum { MAX_WEIGHT = 1000 };

static sc_font_options font_options_of(const sc_asset_desc *desc) {
    return has_rubbish(desc) ? (sc_font_options){0} : desc->font;
}

bool asset_check_desc(const sc_asset_desc *desc, sc_error *error) {
    if (!desc || (!desc->bytes && (!desc->name || !*desc->name)))
        return fail_invalid(error, "an asset needs a name, or bytes");
    sc_font_options font = font_options_of(desc);
    if (font.face < 0 || font.weight < 0 || font.weight > MAX_WEIGHT)
        return fail_invalid(error, "a font's face counts from 0, and its weight is from 1 to %d",
                            MAX_WEIGHT);
    return (unsigned)desc->kind <= SC_ASSET_IMAGE ||
           fail_invalid(error, "the asset's kind is not an sc_asset_kind");
}

static bool keep_bytes(asset_file *file, decoded_asset *decoded, sc_error *error) {
    if (!asset_file_own(file, error))
        return false;
    decoded->file = *file;
    *file = (asset_file){0};
    return true;
}

static bool decode_frames(const kif_log *log, const asset_file *file, const file_format *format,
                          decoded_image *picture, sc_error *error) {
    if (!image_decode_fully(file, format, true, picture, error))
        return false;
    if (picture->has_unread_frames)
        kif_say(log,
                "%s is an animated PNG, of which only the still picture is read; for its frames, "
                "convert it to GIF or WebP",
                file->name);
    return true;
}

bool asset_decode_file(const asset_search *search, const kif_log *log, asset_file *file,
                       const sc_asset_desc *desc, decoded_asset *decoded, sc_error *error) {
    *decoded = (decoded_asset){.kind = desc->kind};
    if (decoded->kind == SC_ASSET_BYTES)
        return keep_bytes(file, decoded, error);
    const file_format *format = format_identify(file, decoded->kind, error);
    if (!format)
        return false;
    decoded->format = format->name;
    if (decoded->kind == SC_ASSET_ANY)
        decoded->kind = format->kind;

    switch (decoded->kind) {
    case SC_ASSET_TEXTURE:
        return image_decode_fully(file, format, false, &decoded->picture, error);
    case SC_ASSET_IMAGE:
        return decode_frames(log, file, format, &decoded->picture, error);
    case SC_ASSET_SOUND:
        return (decoded->clip = audio_decode(file, format, error)) != NULL;
    case SC_ASSET_MUSIC:
        return (decoded->clip = audio_keep(file, format, error)) != NULL;
    case SC_ASSET_FONT:
        return format->decoder == DECODER_BMFONT
                   ? bmfont_open(search, file, font_options_of(desc), &decoded->font, error)
                   : typeface_open(file, font_options_of(desc), log, &decoded->font, error);
    default:
        return model_decode(&(model_context){search, log, error}, file, &decoded->model);
    }
}

bool asset_decode(const asset_search *search, const kif_log *log, const sc_asset_desc *desc,
                  decoded_asset *decoded, sc_error *error) {
    const char *name = desc->name ? desc->name : "the file in memory";
    asset_file file;
    if (desc->bytes ? !asset_file_borrow(&file, name, desc->bytes, desc->size, error)
                    : !search_open(search, name, &file, error))
        return false;
    bool is_decoded = asset_decode_file(search, log, &file, desc, decoded, error);
    asset_file_close(&file);
    if (is_decoded)
        clip_remove_ultrasound(decoded->clip);
    return is_decoded;
}

void asset_free(decoded_asset *decoded) {
    free(decoded->picture.pixels);
    clip_destroy(decoded->clip);
    if (decoded->font.source.context)
        decoded->font.source.destroy(decoded->font.source.context);
    model_free(&decoded->model);
    asset_file_close(&decoded->file);
    *decoded = (decoded_asset){0};
}
