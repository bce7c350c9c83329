/* Loading images, sounds, music, fonts and models. A file's format is told by its content.
 *
 * A name that starts with "/", "./" or "../" is a path. Any other is looked for among the embedded
 * files, beside the program, in the game's XDG data folders, and last in the working folder. */
#ifndef SCANOUT_ASSETS_H
#define SCANOUT_ASSETS_H

#include <scanout/image.h>
#include <scanout/scene.h>
#include <scanout/sound.h>
#include <scanout/text.h>

/* ---- Models ---- */

/* The faces of one material, on one node. Parts may share a mesh. */
typedef struct sc_model_part {
    const char *name; /* the material's; empty if the faces have none */
    sc_mesh mesh;
    sc_material material; /* the game may change it */
    int node;             /* that carries it: see model.h */
    bool hidden;          /* the game may set it */
    SC_RESERVED(6);
} sc_model_part;

typedef struct sc_model {
    sc_model_part *parts;
    int part_count;
    sc_vec3 low, high; /* the corners of the box round it, at rest */
    uint32_t id;       /* by which a copy of this struct finds its nodes and animations */
    int node_count, animation_count;
    SC_RESERVED(5);
} sc_model;

/* Draws every part at rest, as sc_draw_mesh does: the see-through ones from back to front. */
SC_API void sc_draw_model(sc_channel *view, const sc_model *model, const sc_mat4 *transform);

/* Destroys it with the meshes and textures that were loaded for it. It then has no parts. */
SC_API void sc_destroy_model(sc_engine *engine, sc_model *model);

/* ---- Loading by name, at once ---- */

/* PNG, JPEG, BMP, TGA, GIF, QOI or WebP; of an animation, the first frame. */
SC_API sc_texture sc_load_texture(sc_engine *engine, const char *name, sc_error *error);

/* WAV, FLAC, Ogg, MP3, MOD, S3M, XM or IT. A sound is decoded now; music stays compressed and is
 * decoded as it plays. Either can be an effect or a music track. */
SC_API sc_sound sc_load_sound(sc_engine *engine, const char *name, sc_error *error);
SC_API sc_sound sc_load_music(sc_engine *engine, const char *name, sc_error *error);

/* TrueType, OpenType, BDF, PCF or BMFont. One font serves every size. For options, see
 * sc_load_asset. */
SC_API sc_font sc_load_font(sc_engine *engine, const char *name, sc_error *error);

/* glTF 2.0, GLB or Wavefront OBJ, with the files that it names. model.h animates it. */
SC_API sc_model *sc_load_model(sc_engine *engine, const char *name, sc_error *error);

/* ---- Loading anything, from memory too ---- */

typedef enum sc_asset_kind {
    SC_ASSET_ANY, /* whatever the file holds; a tracker module is music, and other audio a sound */
    SC_ASSET_TEXTURE,
    SC_ASSET_SOUND,
    SC_ASSET_MUSIC,
    SC_ASSET_FONT,
    SC_ASSET_MODEL,
    SC_ASSET_BYTES, /* the file as it is, for a format of the game's own */
    SC_ASSET_IMAGE  /* pixels, where SC_ASSET_ANY would give a texture */
} sc_asset_kind;

typedef struct sc_font_options {
    int face;        /* of a collection, from 0 */
    int weight;      /* of a variable font, from 1 to 1000; default 400, which is Regular */
    bool size_is_em; /* a style's size is the em, as in CSS, and not the height of a line */
    bool hard_edges; /* every pixel is on or off, for pixel fonts */
    SC_RESERVED(2);
} sc_font_options;

typedef struct sc_asset_desc {
    const char *name;  /* with `bytes`, only for messages and to find a model's other files */
    const void *bytes; /* the file in memory; it must last until the load is over */
    size_t size;
    sc_asset_kind kind;
    bool mipmaps; /* for a texture; a model's always have them */
    sc_font_options font;
    SC_RESERVED(3);
} sc_asset_desc;

/* `kind` says which of the other fields is set. */
typedef struct sc_asset {
    sc_asset_kind kind;
    sc_texture texture;
    sc_sound sound; /* or music */
    sc_font font;
    sc_model *model;
    char *bytes; /* the game must free() these; a zero that `size` does not count follows them */
    size_t size;
    sc_image image;
    SC_RESERVED(7);
} sc_asset;

/* After a failure *asset is all zero. */
SC_API bool sc_load_asset(sc_engine *engine, const sc_asset_desc *desc, sc_asset *asset,
                          sc_error *error);

/* Finds what the file `name` refers to, as a model's textures are found: `reference` is relative to
 * that file, embedded or not, and may have backslashes, the wrong case or another machine's
 * folders. Gives a name to load it by, which the caller must free(). Any thread may call it. */
SC_API char *sc_find_file_beside(sc_engine *engine, const char *name, const char *reference,
                                 sc_error *error);

/* ---- Loading in the background ---- */

/* A future asset. Finishing or cancelling makes the handle stale. */
typedef struct sc_loading {
    uint32_t id;
} sc_loading;

/* Queues a load. A missing or damaged file is reported by sc_finish_loading. */
SC_API sc_loading sc_start_loading(sc_engine *engine, const sc_asset_desc *desc, sc_error *error);

/* True if finishing would not wait. Headless it waits and is true, so that runs repeat. */
SC_API bool sc_loading_ready(sc_engine *engine, sc_loading loading);

/* Waits if it must, and gives what sc_load_asset would have. */
SC_API bool sc_finish_loading(sc_engine *engine, sc_loading loading, sc_asset *asset,
                              sc_error *error);

/* Drops a load. It waits only if the loader is reading the game's own `bytes` just then. */
SC_API void sc_cancel_loading(sc_engine *engine, sc_loading loading);

/* ---- Embedding ---- */

/* At file scope: builds the file at `path`, from the compiler's working folder, into the program
 * as the array `symbol`. */
#define SC_EMBED(symbol, path)                                                                  \
    __asm__(".pushsection .rodata\n.balign 16\n"                                                \
            ".globl " #symbol ", " #symbol "_end\n"                                             \
            ".hidden " #symbol ", " #symbol "_end\n" #symbol ": .incbin \"" path "\"\n" #symbol \
            "_end: .byte 0\n.balign 4\n.popsection");                                           \
    extern const unsigned char(symbol)[] __asm__(#symbol), symbol##_end[] __asm__(#symbol "_end")
#define SC_EMBEDDED_SIZE(symbol) ((size_t)((uintptr_t)symbol##_end - (uintptr_t)(symbol)))

/* From now on, loading `name` reads these bytes. They are not copied, and must last until sc_close.
 */
SC_API bool sc_add_embedded_file(sc_engine *engine, const char *name, const void *bytes,
                                 size_t size, sc_error *error);

#endif
