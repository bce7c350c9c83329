/* Loads the image `file` in the background, saves each frame as N.png, and prints the rest. */
#include <scanout/scanout.h>

#include <stdio.h>

static void print_list(const char *key, const sc_bitmap *bitmap, int count,
                       double (*item)(const sc_bitmap *bitmap, int index)) {
    printf(", \"%s\": [", key);
    for (int i = 0; i < count; i++)
        printf("%s%.10g", i ? ", " : "", item(bitmap, i));
    printf("]");
}

static double delay_at(const sc_bitmap *bitmap, int index) {
    return bitmap->delays[index];
}

static double index_at(const sc_bitmap *bitmap, int index) {
    return bitmap->indices[index];
}

static double color_at(const sc_bitmap *bitmap, int index) {
    return bitmap->palette[index];
}

static bool start(sc_engine *engine, void *user, sc_error *error) {
    (void)user;
    sc_asset asset;
    sc_asset_desc desc = {"./file", .kind = SC_ASSET_IMAGE};
    if (!sc_finish_loading(engine, sc_start_loading(engine, &desc, error), &asset, error))
        return false;
    sc_bitmap all = sc_get_bitmap(engine, asset.image), frame = all;
    for (int i = 0; i < all.frame_count; i++, frame.pixels += all.width * all.height) {
        char name[20];
        snprintf(name, sizeof name, "%d.png", i);
        if (!sc_save_bitmap(&frame, name, error))
            return false;
    }
    printf("{\"count\": %d, \"plays\": %d", all.frame_count, all.plays);
    print_list("delays", &all, all.delays ? all.frame_count : 0, delay_at);
    print_list("indices", &all, all.indices ? all.width * all.height * all.frame_count : 0,
               index_at);
    print_list("palette", &all, all.palette_size, color_at);
    puts("}");
    sc_destroy_image(engine, asset.image);
    return sc_get_bitmap(engine, asset.image).pixels == NULL;
}

int main(int argc, char **argv) {
    return sc_run(&(sc_game){.start = start}, argc, argv);
}
