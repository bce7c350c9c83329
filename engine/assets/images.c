/* Images that the game holds as pixels. */
#include <stdlib.h>

#include "engine/assets/assets.h"
#include "engine/base/util.h"
#include "engine/files/image_file.h"

static void free_image(void *object) {
    decoded_image *picture = object;
    if (picture)
        free(picture->pixels);
    free(picture);
}

static const object_type image_type = {.destroy = free_image};

sc_image images_register(sc_engine *engine, decoded_image *picture, sc_error *error) {
    decoded_image *kept = malloc(sizeof *kept);
    if (kept) {
        *kept = *picture;
        *picture = (decoded_image){0};
    }
    return (sc_image){objects_add(&engine->objects, &image_type, kept, error)};
}

void sc_destroy_image(sc_engine *engine, sc_image handle) {
    if (may_call(engine))
        free_image(objects_remove(&engine->objects, &image_type, handle.id));
}

sc_bitmap sc_get_bitmap(const sc_engine *engine, sc_image handle) {
    const decoded_image *picture =
        may_call(engine) ? objects_get(&engine->objects, &image_type, handle.id) : NULL;
    if (!picture)
        return (sc_bitmap){0};
    return (sc_bitmap){.width = picture->width,
                       .height = picture->height,
                       .pixels = picture->pixels,
                       .frame_count = picture->frame_count,
                       .plays = picture->plays,
                       .delays = picture->delays,
                       .indices = picture->indices,
                       .palette = picture->palette,
                       .palette_size = picture->palette_size};
}

bool sc_save_bitmap(const sc_bitmap *bitmap, const char *path, sc_error *error) {
    if (!require_argument(bitmap, error) || !require_argument(path, error))
        return false;
    if (!bitmap->pixels || bitmap->width < 1 || bitmap->width > SC_MAX_TEXTURE_SIZE ||
        bitmap->height < 1 || bitmap->height > SC_MAX_TEXTURE_SIZE)
        return fail_invalid(error, "a bitmap needs `pixels`, and sides from 1 to %d; this is %dx%d",
                            SC_MAX_TEXTURE_SIZE, bitmap->width, bitmap->height);
    size_t count = (size_t)bitmap->width * (size_t)bitmap->height;
    image_view view = {bitmap->pixels, bitmap->width, bitmap->height,
                       image_has_alpha(bitmap->pixels, count)};
    return image_file_write(path, &view, error);
}
