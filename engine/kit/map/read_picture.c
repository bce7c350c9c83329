/* The images of tile sets, tiles and layers. A file is loaded once, however many use it. */
#include <stdlib.h>
#include <string.h>

#include <scanout/assets.h>

#include "engine/kit/map/reader.h"

enum { MAX_PICTURES = 1 << 14, MAX_TEXELS = 1 << 28 };

static sc_texture load_keyed(map_reader *reader, const sc_asset_desc *desc, sc_color key) {
    sc_engine *engine = reader->contents->engine;
    sc_asset asset;
    if (!reader_check(reader, sc_load_asset(engine, desc, &asset, &reader->error)))
        return (sc_texture){0};
    sc_bitmap bitmap = sc_get_bitmap(engine, asset.image);
    for (int i = 0; key && i < bitmap.width * bitmap.height; i++)
        if (bitmap.pixels[i] == key)
            bitmap.pixels[i] = 0;
    reader->texels += (int64_t)bitmap.width * bitmap.height;
    sc_texture texture = {0};
    if (reader_check_limit(reader, reader->texels, MAX_TEXELS, "pixels of images"))
        texture = sc_create_texture(
            engine, &(sc_texture_desc){bitmap.width, bitmap.height, .pixels = bitmap.pixels},
            &reader->error);
    sc_destroy_image(engine, asset.image);
    reader_check(reader, texture.id);
    return texture;
}

/* With `base64`, the picture is that, and is not shared. */
static sc_texture add_picture(map_reader *reader, const char *file, const char *base64,
                              sc_color key) {
    map_contents *contents = reader->contents;
    if (!reader_check_limit(reader, contents->picture_count + 1, MAX_PICTURES, "images") ||
        !reader_grow(reader, &contents->pictures, contents->picture_count, sizeof(map_picture)))
        return (sc_texture){0};
    sc_asset_desc desc = {file, .kind = SC_ASSET_IMAGE};
    void *bytes = base64 ? sc_decode_base64(file, base64, &desc.size, &reader->error) : NULL;
    if (!reader_check(reader, bytes || !base64))
        return (sc_texture){0};
    desc.bytes = bytes;
    sc_texture texture = load_keyed(reader, &desc, key);
    free(bytes);
    contents->pictures[contents->picture_count++] = (map_picture){base64 ? "" : file, key, texture};
    return texture;
}

sc_texture read_picture(map_reader *reader, const sc_data *node) {
    const sc_data *element = is_xml(node) ? sc_data_find(node, "image") : NULL;
    const char *reference =
        element ? sc_data_text(element, "source", "") : sc_data_text(node, "image", "");
    sc_color key = element ? read_color(reader, element, "trans", 0)
                           : read_color(reader, node, "transparentcolor", 0);
    const char *base64 = sc_data_text(element, "data", NULL);
    if (strncmp(reference, "data:", strlen("data:")) == 0 && strchr(reference, ','))
        base64 = strchr(reference, ',') + 1;
    if (base64)
        return add_picture(reader, reader->file, base64, key);

    const char *file = *reference ? reader_find_file(reader, reference) : NULL;
    if (!file)
        return (sc_texture){0};
    for (int i = 0; i < reader->contents->picture_count; i++) {
        const map_picture *picture = &reader->contents->pictures[i];
        if (picture->key == key && strcmp(picture->file, file) == 0)
            return picture->texture;
    }
    return add_picture(reader, file, NULL, key);
}
