/* Textures: pictures for sprites and faces. They can be made, changed and destroyed at any time;
 * a drawing call shows the texture as it was when the call was made. A target is the exception:
 * see sc_begin_target. */
#ifndef SCANOUT_TEXTURE_H
#define SCANOUT_TEXTURE_H

#include <scanout/base.h>

#define SC_MAX_TEXTURE_SIZE 8192

typedef struct sc_texture {
    uint32_t id;
} sc_texture;

typedef enum sc_pixel_format {
    SC_PIXELS_ARGB8888, /* an sc_color for each pixel */
    SC_PIXELS_XRGB8888, /* the same, but opaque whatever the top byte holds */
    SC_PIXELS_RGB565,   /* a uint16_t, with red in the top five bits */
    SC_PIXELS_PALETTE8, /* a byte that picks one of 256 colours */
    SC_PIXELS_XRGB1555  /* a uint16_t, with five bits each and the top one unused: "0RGB1555" */
} sc_pixel_format;

typedef enum sc_texture_kind {
    SC_TEXTURE_FIXED,     /* never changes, and is the fastest to draw */
    SC_TEXTURE_STREAMING, /* takes new pixels, as often as every frame */
    SC_TEXTURE_TARGET     /* can be drawn into: see sc_begin_target */
} sc_texture_kind;

typedef struct sc_texture_desc {
    int width, height; /* any size from 1 to SC_MAX_TEXTURE_SIZE */
    sc_texture_kind kind;
    sc_pixel_format format;
    const void *pixels;      /* copied; NULL gives black, transparent if the format has alpha */
    size_t pitch;            /* bytes from one row to the next; default: no gap */
    const sc_color *palette; /* 256 colours for SC_PIXELS_PALETTE8; default: black to white */
    bool mipmaps;            /* fixed textures: keep smaller copies, so that distance is smooth */

    /* Targets: if it is true, each drawing call shows what had been drawn into it by then, at the
     * cost of a copy for each further sc_begin_target in that frame. */
    uint32_t in_order;
    SC_RESERVED(7);
} sc_texture_desc;

/* Copies the pixels, so the description need not last. */
SC_API sc_texture sc_create_texture(sc_engine *engine, const sc_texture_desc *desc,
                                    sc_error *error);

/* The handle is stale at once. The memory is freed after the last frame that shows it. */
SC_API void sc_destroy_texture(sc_engine *engine, sc_texture handle);

/* 0 for a stale handle. */
SC_API int sc_texture_width(const sc_engine *engine, sc_texture handle);
SC_API int sc_texture_height(const sc_engine *engine, sc_texture handle);

/* Copies any texture's pixels out. For a target it waits for the frames that have been ended; what
 * the present one draws is not there yet. Pitch 0 means no gap. */
SC_API bool sc_read_texture(sc_engine *engine, sc_texture handle, sc_color *pixels, size_t pitch,
                            sc_error *error);

/* ---- Streaming textures. No call waits for the renderers. ---- */

/* Replaces every pixel with a copy of `pixels`, in the texture's format. Pitch 0 means no gap. */
SC_API bool sc_update_texture(sc_engine *engine, sc_texture handle, const void *pixels,
                              size_t pitch, sc_error *error);

/* The same for an `area` of whole texels inside the texture. `pixels` starts at its corner. */
SC_API bool sc_update_texture_part(sc_engine *engine, sc_texture handle, sc_rect area,
                                   const void *pixels, size_t pitch, sc_error *error);

/* Replaces the 256 colours of an SC_PIXELS_PALETTE8 texture, and keeps its pixels. */
SC_API bool sc_set_texture_palette(sc_engine *engine, sc_texture handle, const sc_color *palette,
                                   sc_error *error);

/* Gives memory for the next picture, and the bytes from row to row in *pitch. Write every pixel,
 * from any threads, then unlock: the memory does not hold the last picture. With
 * SC_PIXELS_XRGB8888 the renderers read this very memory, so nothing is copied. */
SC_API void *sc_lock_texture(sc_engine *engine, sc_texture handle, size_t *pitch, sc_error *error);
SC_API void sc_unlock_texture(sc_engine *engine, sc_texture handle);

#endif
