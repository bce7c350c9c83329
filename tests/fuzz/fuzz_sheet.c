/* Sprite sheets: loaded, played and drawn. */
#include <scanout/scanout.h>

#include "tests/fuzz/fuzz.h"

static sc_engine *open_engine(void) {
    static const char *const options[] = {"--headless", "--mode=32x32", "--renderers=0", NULL};
    /* 64 by 64 pixels, all of which are jumped over. */
    static const char bmp[56] = {
        'B', 'M', [10] = 54, [14] = 40, [18] = 64, [22] = 64, [28] = 8, [30] = 1, [55] = 1};
    sc_engine *engine = sc_open(&(sc_game){"fuzz", .engine_options = options}, 0, NULL, &(int){0});
    REQUIRE(sc_add_embedded_file(engine, "sheet.png", bmp, sizeof bmp, NULL));
    return engine;
}

static void play(sc_channel *view, const sc_sheet *sheet, const sc_sheet_tag *tag) {
    sc_sheet_player player = {0};
    for (int i = 0; i < 4; i++) {
        REQUIRE(sc_play_sheet(sheet, &player, tag->name, 0.07 * i * i));
        REQUIRE(player.frame >= 0 && player.frame < sheet->frame_count);
        sc_draw_sheet_frame(view, sheet, player.frame, &(sc_sprite_desc){.x = 16, .flip_x = i % 2});
        const sc_sheet_slice *slice = sc_find_sheet_slice(sheet, "panel", player.frame);
        if (slice)
            sc_draw_nine_slice(view, &(sc_sprite_desc){sheet->texture, slice->bounds, .width = 30},
                               &slice->borders);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static sc_engine *engine;
    engine = engine ? engine : open_engine();
    sc_add_embedded_file(engine, "sheet.json", data, size, NULL);
    sc_error error = {""};
    sc_sheet *sheet = sc_load_sheet(engine, "sheet.json", &error);
    REQUIRE(sheet || error.message[0]);
    sc_begin_frame(engine);
    sc_channel *view = sc_open_channel(engine, 0);
    for (int i = 0; sheet && i < sheet->tag_count; i++)
        play(view, sheet, &sheet->tags[i]);
    sc_end_frame(engine);
    sc_destroy_sheet(sheet);
    return 0;
}
