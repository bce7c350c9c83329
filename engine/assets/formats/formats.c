/* The signatures of file formats, and what to say about a file that cannot be loaded. */
#include "engine/assets/formats/formats.h"

#include <string.h>

#include "engine/assets/formats/mod.h"
#include "engine/assets/formats/mp3.h"
#include "engine/assets/formats/tga.h"
#include "engine/base/util.h"

enum { BYTES_TO_JUDGE = 1024 };

typedef struct signature {
    size_t offset, length;
    const char *pattern; /* '?' is any byte, and '#' any digit */
    file_format format;
} signature;

#define AT(offset, pattern) offset, sizeof(pattern) - 1, pattern

static const signature signatures[] = {
    {AT(0, "\x89PNG"), {"PNG", SC_ASSET_TEXTURE, DECODER_PNG}},
    {AT(0, "\xff\xd8\xff"), {"JPEG", SC_ASSET_TEXTURE, DECODER_JPEG}},
    {AT(0, "GIF8"), {"GIF", SC_ASSET_TEXTURE, DECODER_GIF}},
    {AT(0, "qoif"), {"QOI", SC_ASSET_TEXTURE, DECODER_QOI}},
    {AT(0, "RIFF????WEBP"), {"WebP", SC_ASSET_TEXTURE, DECODER_WEBP}},
    {AT(0, "RIFF????WAVE"), {"WAV", SC_ASSET_SOUND, DECODER_WAV}},
    {AT(0, "RIFX????WAVE"), {"big-endian WAV", SC_ASSET_SOUND, DECODER_SNDFILE}},
    {AT(0, "RF64????WAVE"), {"RF64", SC_ASSET_SOUND, DECODER_SNDFILE}},
    {AT(0, "FORM????AIF"), {"AIFF", SC_ASSET_SOUND, DECODER_SNDFILE}},
    {AT(0, "fLaC"), {"FLAC", SC_ASSET_SOUND, DECODER_SNDFILE}},
    {AT(0, "OggS"), {"Ogg", SC_ASSET_SOUND, DECODER_SNDFILE}},
    {AT(0, "Extended Module:"), {"XM", SC_ASSET_MUSIC, DECODER_XMP}},
    {AT(0, "IMPM"), {"IT", SC_ASSET_MUSIC, DECODER_XMP}},
    {AT(44, "SCRM"), {"S3M", SC_ASSET_MUSIC, DECODER_XMP}},
    {AT(1080, "M?K."), {"MOD", SC_ASSET_MUSIC, DECODER_XMP}},
    {AT(1080, "M?K!"), {"MOD", SC_ASSET_MUSIC, DECODER_XMP}},
    {AT(1080, "FLT#"), {"MOD", SC_ASSET_MUSIC, DECODER_XMP}},
    {AT(1080, "#CHN"), {"MOD", SC_ASSET_MUSIC, DECODER_XMP}},
    {AT(1080, "##CH"), {"MOD", SC_ASSET_MUSIC, DECODER_XMP}},
    {AT(0, "\0\1\0\0\0"), {"TrueType", SC_ASSET_FONT, DECODER_FREETYPE}},
    {AT(0, "true\0"), {"TrueType", SC_ASSET_FONT, DECODER_FREETYPE}},
    {AT(0, "ttcf"), {"TrueType", SC_ASSET_FONT, DECODER_FREETYPE}},
    {AT(0, "OTTO"), {"OpenType", SC_ASSET_FONT, DECODER_FREETYPE}},
    {AT(0, "STARTFONT"), {"BDF", SC_ASSET_FONT, DECODER_FREETYPE}},
    {AT(0, "\1fcp"), {"PCF", SC_ASSET_FONT, DECODER_FREETYPE}},
    {AT(0, "BMF\3"), {"BMFont", SC_ASSET_FONT, DECODER_BMFONT}},
    {AT(0, "wOF?"), {"WOFF", SC_ASSET_FONT, DECODER_NONE}},
    {AT(0, "II*\0"), {"TIFF", SC_ASSET_TEXTURE, DECODER_NONE}},
    {AT(0, "MM\0*"), {"TIFF", SC_ASSET_TEXTURE, DECODER_NONE}},
    {AT(0, "8BPS"), {"PSD", SC_ASSET_TEXTURE, DECODER_NONE}},
    {AT(4, "ftypheic"), {"HEIC", SC_ASSET_TEXTURE, DECODER_NONE}},
    {AT(4, "ftypavi"), {"AVIF", SC_ASSET_TEXTURE, DECODER_NONE}},
    {AT(4, "JXL \r\n"), {"JPEG XL", SC_ASSET_TEXTURE, DECODER_NONE}},
    {AT(0, "DDS |"), {"DDS", SC_ASSET_TEXTURE, DECODER_NONE}},
    {AT(0, "\xabKTX"), {"KTX", SC_ASSET_TEXTURE, DECODER_NONE}},
    {AT(0, "gimp xcf"), {"XCF", SC_ASSET_TEXTURE, DECODER_NONE}},
    {AT(0, "P#\n"), {"Netpbm", SC_ASSET_TEXTURE, DECODER_NONE}},
    {AT(4, "\xe0\xa5???????\0"), {"an Aseprite document", SC_ASSET_TEXTURE, DECODER_NONE}},
    {AT(4, "ftypM4A"), {"M4A", SC_ASSET_SOUND, DECODER_NONE}},
    {AT(0, "MThd"), {"MIDI", SC_ASSET_MUSIC, DECODER_NONE}},
    {AT(0, "glTF"), {"GLB", SC_ASSET_MODEL, DECODER_GLTF}},
    {AT(0, "Kaydara FBX"), {"FBX", SC_ASSET_MODEL, DECODER_NONE}},
};

static const file_format mp3 = {"MP3", SC_ASSET_SOUND, DECODER_MPG123};
static const file_format bmp = {"BMP", SC_ASSET_TEXTURE, DECODER_BMP};
static const file_format tga = {"TGA", SC_ASSET_TEXTURE, DECODER_TGA};
static const file_format mod = {"MOD", SC_ASSET_MUSIC, DECODER_XMP};
static const file_format bmfont = {"BMFont", SC_ASSET_FONT, DECODER_BMFONT};
static const file_format gltf = {"glTF", SC_ASSET_MODEL, DECODER_GLTF};
static const file_format obj = {"OBJ", SC_ASSET_MODEL, DECODER_OBJ};

static const char SOUND_FORMATS[] = "WAV, FLAC, Ogg, MP3, MOD, S3M, XM or IT";
static const struct {
    const char *name, *formats;
} kinds[] = {
    [SC_ASSET_ANY] =
        {"asset",
         "PNG, JPEG, BMP, TGA, GIF, QOI, WebP, WAV, FLAC, Ogg, MP3, MOD, S3M, XM, IT, TrueType, "
         "OpenType, BDF, PCF, BMFont, glTF, GLB or OBJ"},
    [SC_ASSET_TEXTURE] = {"image", "PNG, JPEG, BMP, TGA, GIF, QOI or WebP"},
    [SC_ASSET_SOUND] = {"sound", SOUND_FORMATS},
    [SC_ASSET_MUSIC] = {"music", SOUND_FORMATS},
    [SC_ASSET_FONT] = {"font", "TrueType, OpenType, BDF, PCF or BMFont"},
    [SC_ASSET_MODEL] = {"model", "glTF, GLB or OBJ"},
    [SC_ASSET_BYTES] = {"bytes", ""},
    [SC_ASSET_IMAGE] = {"image", ""},
};

const char *asset_kind_name(sc_asset_kind kind) {
    return kinds[kind].name;
}

static bool matches(const asset_file *file, const signature *candidate) {
    if (file->size < candidate->offset + candidate->length)
        return false;
    for (size_t i = 0; i < candidate->length; i++) {
        uint8_t wanted = (uint8_t)candidate->pattern[i], found = file->bytes[candidate->offset + i];
        if (wanted == '#' ? found < '0' || found > '9' : wanted != '?' && wanted != found)
            return false;
    }
    return true;
}

/* OBJ has no signature, so any text that is nothing else is taken for it. */
static bool is_text(const asset_file *file) {
    enum { DOS_END_OF_FILE = 0x1a };
    if (matches(file, &(signature){AT(0, "\xff\xfe"), obj}) ||
        matches(file, &(signature){AT(0, "\xfe\xff"), obj}))
        return true;
    size_t size = file->size;
    while (size > 1 && (file->bytes[size - 1] == 0 || file->bytes[size - 1] == DOS_END_OF_FILE))
        size--;
    for (size_t i = 0; i < size && i < BYTES_TO_JUDGE; i++)
        if (file->bytes[i] < '\t' || (file->bytes[i] > '\r' && file->bytes[i] < ' '))
            return false;
    return true;
}

/* As text or as XML, it names its line height near the start. Zeros are UTF-16's. */
static bool is_bmfont(const asset_file *file) {
    char start[BYTES_TO_JUDGE + 1];
    size_t length = 0;
    for (size_t i = 0; i < file->size && length < BYTES_TO_JUDGE && i < 2 * sizeof start; i++)
        if (file->bytes[i])
            start[length++] = (char)file->bytes[i];
    start[length] = '\0';
    return strcasestr(start, "common") && strcasestr(start, "lineHeight");
}

/* Any JSON object is taken for it. Skipped are a byte-order mark, and the zeros of UTF-16. */
bool format_is_gltf(const asset_file *file) {
    size_t at = 0;
    while (at < file->size && strchr(" \t\r\n\xef\xbb\xbf\xfe\xff", (char)file->bytes[at]))
        at++;
    return (at < file->size && file->bytes[at] == '{') ||
           matches(file, &(signature){AT(0, "glTF"), gltf});
}

/* The file's length follows "BM", and may make it look like a BMFont. */
static bool is_bmp(const asset_file *file) {
    enum { HEADER_SIZE_AT = 14, SHORTEST = 12, LONGEST = 124 };
    return matches(file, &(signature){AT(0, "BM?????????????\0\0\0"), bmp}) &&
           file->bytes[HEADER_SIZE_AT] >= SHORTEST && file->bytes[HEADER_SIZE_AT] <= LONGEST;
}

static const file_format *find_signature(const asset_file *file, bool is_plain_text) {
    for (size_t i = 0; i < COUNT_OF(signatures); i++)
        if ((signatures[i].offset == 0 || !is_plain_text) && matches(file, &signatures[i]))
            return &signatures[i].format;
    return NULL;
}

static const file_format *recognise(const asset_file *file) {
    if (is_bmp(file))
        return &bmp;
    size_t tags = mp3_leading_bytes(file->bytes, file->size);
    asset_file rest = {.bytes = file->bytes + tags, .size = file->size - tags};
    bool is_plain_text = is_text(file);
    const file_format *format = find_signature(&rest, is_plain_text);
    if (tags > 0)
        return format && format->kind == SC_ASSET_SOUND ? format : &mp3;
    if (format)
        return format;
    if (is_plain_text && format_is_gltf(file))
        return &gltf;
    if (tga_read_header(file->bytes, file->size, &(tga_header){0}))
        return &tga;
    if (!is_plain_text && mod_makes_sense(file->bytes, file->size))
        return &mod;
    if (is_plain_text && is_bmfont(file))
        return &bmfont;
    return mp3_is_frame(file->bytes, file->size) ? &mp3 : is_plain_text ? &obj : NULL;
}

static bool is_audio(sc_asset_kind kind) {
    return kind == SC_ASSET_SOUND || kind == SC_ASSET_MUSIC;
}

const file_format *format_identify(const asset_file *file, sc_asset_kind wanted, sc_error *error) {
    if (wanted == SC_ASSET_IMAGE)
        wanted = SC_ASSET_TEXTURE;
    const file_format *format = recognise(file);
    bool is_wanted = format && (wanted == SC_ASSET_ANY || wanted == format->kind ||
                                (is_audio(wanted) && is_audio(format->kind)));
    if (file->size == 0)
        fail_damaged(error, "%s is empty; save or copy it again", file->name);
    else if (!format || ((format == &obj || format == &gltf) && !is_wanted))
        fail_unsupported(error, "%s is in no format that is known; use %s", file->name,
                         kinds[wanted].formats);
    else if (!is_wanted)
        fail_unsupported(error, "%s is %s, which is no %s; use %s", file->name, format->name,
                         kinds[wanted].name, kinds[wanted].formats);
    else if (format->decoder == DECODER_NONE)
        fail_unsupported(error, "%s is %s, which Scanout does not read; convert it to %s",
                         file->name, format->name, kinds[format->kind].formats);
    else
        return format;
    return NULL;
}

bool format_fail_damaged(const char *name, const char *cause, sc_error *error) {
    int length = (int)strlen(cause);
    return fail_damaged(error, "%s is damaged: %.*s; save or copy it again", name,
                        length - (length > 0 && cause[length - 1] == '.'), cause);
}
