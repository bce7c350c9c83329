/* Images: pixels in the program's memory, to read, change and save. A texture draws them. */
#ifndef SCANOUT_IMAGE_H
#define SCANOUT_IMAGE_H

#include <scanout/base.h>

#define SC_MAX_IMAGE_FRAMES 4096

typedef struct sc_image {
    uint32_t id;
} sc_image;

typedef struct sc_bitmap {
    int width, height; /* of one frame */
    sc_color *pixels;  /* row after row, and then frame after frame, with no gaps */

    /* Each frame of an animation is whole, as it is shown. A still picture has one. */
    int frame_count;
    int plays;           /* how often the animation is shown; 0 is for ever */
    const float *delays; /* for each frame, the seconds that it stays; NULL if there is one */

    /* If the file has one palette, also the number of each pixel's colour; or else NULL. They suit
     * SC_PIXELS_PALETTE8. Changing these does not change `pixels`, nor the other way round. */
    uint8_t *indices;
    sc_color *palette; /* 256 colours, of which the file has the first `palette_size` */
    int palette_size;
    SC_RESERVED(7);
} sc_bitmap;

/* Any format that sc_load_texture takes, by a name as assets.h describes. To load from memory or in
 * the background, ask for SC_ASSET_IMAGE. */
SC_API sc_image sc_load_image(sc_engine *engine, const char *name, sc_error *error);

/* Frees its memory. Textures that were made from it stay. */
SC_API void sc_destroy_image(sc_engine *engine, sc_image handle);

/* The image's own memory, which any thread may change until it is destroyed. All zero for a stale
 * handle. */
SC_API sc_bitmap sc_get_bitmap(const sc_engine *engine, sc_image handle);

/* Writes the first frame of `pixels`, which may be the program's own, as PNG or as PPM, by the
 * ending of `path`. Any thread may call it. */
SC_API bool sc_save_bitmap(const sc_bitmap *bitmap, const char *path, sc_error *error);

#endif
