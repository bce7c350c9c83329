/* Tells a file's format from its first bytes. */
#ifndef ENGINE_ASSETS_FORMATS_FORMATS_H
#define ENGINE_ASSETS_FORMATS_FORMATS_H

#include <scanout/assets.h>

#include "engine/files/search.h"
#include "kernel_if/base/report.h"

typedef enum file_decoder {
    DECODER_NONE, /* a format that we know and do not read */
    DECODER_PNG,
    DECODER_JPEG,
    DECODER_BMP,
    DECODER_TGA,
    DECODER_GIF,
    DECODER_QOI,
    DECODER_WEBP,
    DECODER_WAV,
    DECODER_SNDFILE,
    DECODER_MPG123,
    DECODER_XMP,
    DECODER_FREETYPE,
    DECODER_BMFONT,
    DECODER_GLTF,
    DECODER_OBJ
} file_decoder;

typedef struct file_format {
    const char *name; /* such as "PNG" */
    sc_asset_kind kind;
    file_decoder decoder;
} file_format;

/* Gives the format, if the file can be loaded as `wanted`; or NULL, with what to do. */
const file_format *format_identify(const asset_file *file, sc_asset_kind wanted, sc_error *error);

/* For a file that is known to be a model. */
bool format_is_gltf(const asset_file *file);

/* Fails with a library's words for what is wrong. */
bool format_fail_damaged(const char *name, const char *cause, sc_error *error);

/* "image", "sound" and so on. */
const char *asset_kind_name(sc_asset_kind kind);

#endif
