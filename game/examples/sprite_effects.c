/* One small indexed sheet: turned tiles, tall tiles, palettes, a flash, a repeat and a nine-slice.
 */
#include <scanout/scanout.h>

#include <string.h>

enum { TILE = 8, COLUMNS = 16, ROWS = 7, SLIMES = 4, ART_WIDTH = 64, ART_HEIGHT = 12, ZOOM = 4 };
enum { SHORE = 1, CORNER, GRASS, TREE = 16 }; /* tiles; the tall ones start at 9 */

static const sc_rect water = {24, 0, TILE, TILE}, panel = {32, 0, TILE, TILE};
static const char letters[] = ".abcgGswWtTpPk";
static const sc_color colors[256] = {0,          0xff1c3c78, 0xff4890f0, 0xffc8e8ff, 0xff70b050,
                                     0xff90cc68, 0xffecd8a0, 0xff2870b0, 0xff78b8e0, 0xff286840,
                                     0xff409050, 0xff383058, 0xffc8a868, 0xff201828};
static const char *const art[ART_HEIGHT] = {
    "................ggggggggwwwwwwww.kkkkkk...........aaaa....tttt..",
    ".WW..WW.....WWW.gggggGggwwwwwwwwkPPPPPPk.........acbbba..tTTttt.",
    "WssWWssW..WWsssWggggggggwWWwwwwwkPppppPk..aaaa...abbbba..TTtttt.",
    "ssssssss..WsssssgGggggggwwwwwwwwkPppppPk.acbbba..abkbka.tTtttTtt",
    "ssssssss.WssssssggggggggwwwwwwwwkPppppPkabbbbbba.abbbba.tttttttt",
    "sggssggs.WsssggsggggggggwwwwwwwwkPppppPkabbkbkba.abbbba.ttTttttt",
    "gggggggg.WsssgggggggGgggwwwwwWwwkPPPPPPkabbbbbba..aaaa..tttttTtt",
    "gggggggg..Wssgggggggggggwwwwwwww.kkkkkk..aaaaaa..........tttttt.",
    "..........................................................tttt..",
    "...........................................................kk...",
    "...........................................................kk...",
    "..........................................................tkkt.."};

typedef struct island {
    sc_texture texture, palettes[SLIMES];
    sc_tile_set tiles;
    sc_sheet *slime;
    sc_sheet_player players[SLIMES];
    uint32_t ground[ROWS][COLUMNS], trees[ROWS][COLUMNS];
} island;

/* One piece of shore and one corner serve all four sides. */
static uint32_t ground_at(int x, int y) {
    static const uint32_t pieces[3][3] = {
        {CORNER, SHORE, CORNER | SC_TILE_TURN_90},
        {SHORE | SC_TILE_TURN_270, GRASS, SHORE | SC_TILE_TURN_90},
        {CORNER | SC_TILE_TURN_270, SHORE | SC_TILE_TURN_180, CORNER | SC_TILE_TURN_180}};
    return pieces[(y > 0) + (y == ROWS - 1)][(x > 0) + (x == COLUMNS - 1)];
}

static bool start(sc_engine *engine, void *user, sc_error *error) {
    island *world = user;
    uint8_t indices[ART_HEIGHT][ART_WIDTH];
    for (int y = 0; y < ART_HEIGHT; y++)
        for (int x = 0; x < ART_WIDTH; x++)
            indices[y][x] = (uint8_t)(strchr(letters, art[y][x]) - letters);
    world->texture =
        sc_create_texture(engine,
                          &(sc_texture_desc){ART_WIDTH, ART_HEIGHT, .format = SC_PIXELS_PALETTE8,
                                             .pixels = indices, .palette = colors},
                          error);

    /* Each replaces the first four colours. The first slime has none, and so the sheet's own. */
    static const sc_color swaps[SLIMES][4] = {{0},
                                              {0, 0xff781c30, 0xfff05060, 0xffffd0d0},
                                              {0, 0xff784810, 0xfff8c030, 0xfffff8d0},
                                              {0, 0xff482078, 0xffb070f0, 0xfff0d8ff}};
    for (int i = 1; i < SLIMES; i++)
        world->palettes[i] =
            sc_create_texture(engine, &(sc_texture_desc){4, 1, .pixels = swaps[i]}, error);

    for (int y = 0; y < ROWS; y++)
        for (int x = 0; x < COLUMNS; x++) {
            bool is_wooded = ground_at(x, y) == GRASS && (y == 1 ? x % 4 : x % 13 == 1 && y % 2);
            world->ground[y][x] = ground_at(x, y);
            world->trees[y][x] = is_wooded ? TREE | (x % 2 ? SC_TILE_FLIP_X : 0) : 0;
        }
    const sc_tile_sheet sheets[] = {{world->texture, TILE, .tile_height = TILE},
                                    {world->texture, TILE, .tile_height = ART_HEIGHT}};
    world->tiles = sc_create_tile_set(engine, sheets, 2, error);
    sc_sheet_grid grid = {
        world->texture, TILE, TILE, .seconds = 0.3f, .tags = &(sc_sheet_tag){"hop", 5, .last = 6},
        .tag_count = 1};
    world->slime = world->tiles.id ? sc_create_sheet(engine, &grid, error) : NULL;
    return world->slime != NULL;
}

static void update(sc_engine *engine, void *user) {
    island *world = user;
    for (int i = 0; i < SLIMES; i++)
        sc_play_sheet(world->slime, &world->players[i], "hop",
                      (1 + 0.3 * i) / sc_get_game(engine)->tick_rate);
}

static void draw_slime(sc_channel *view, const island *world, int index, double time) {
    bool is_hit = index == (int)time % SLIMES;
    sc_draw_sheet_frame(
        view, world->slime, world->players[index].frame,
        &(sc_sprite_desc){.x = 44 + 24 * index,
                          .y = 52,
                          .scale = 2,
                          .pivot = {0.5f, 1},
                          .flip_x = index >= SLIMES / 2,
                          .palette = world->palettes[index],
                          .flash = is_hit ? sc_with_opacity(SC_WHITE, 1 - (float)(time - (int)time))
                                          : 0});
}

static void draw(sc_engine *engine, void *user) {
    const island *world = user;
    double time = sc_time(engine);
    sc_channel *view = sc_open_channel(engine, 0);
    sc_set_camera_2d(view, &(sc_camera_2d){{80, 45}, .zoom = ZOOM});
    sc_draw_repeated(view, &(sc_sprite_desc){world->texture, water, .width = 160, .height = 90},
                     sc_v2(4 * (float)time, 0));
    sc_tile_map map = {.tile_width = TILE,
                       .tile_height = TILE,
                       .columns = COLUMNS,
                       .rows = ROWS,
                       .x = 16,
                       .y = 8,
                       .wide_cells = world->ground[0],
                       .tile_set = world->tiles};
    sc_draw_tile_map(view, &map);
    map.wide_cells = world->trees[0];
    sc_draw_tile_map(view, &map);
    for (int i = 0; i < SLIMES; i++)
        draw_slime(view, world, i, time);
    sc_draw_nine_slice(view, &(sc_sprite_desc){world->texture, panel, 24, 69, 112, .height = 16},
                       &(sc_nine_slice){2, 2, 2, .bottom = 2});
    sc_set_camera_2d(view, NULL);
    sc_draw_text(view,
                 &(sc_text_style){.size = 22, .align = SC_ALIGN_CENTER, .anchor = SC_ANCHOR_MIDDLE},
                 320, 308, "All of this is 64 by 12 texels");
}

int main(int argc, char **argv) {
    static island world;
    sc_game game = {.name = "sprite-effects",
                    .width = 640,
                    .height = 360,
                    .user = &world,
                    .start = start,
                    .update = update,
                    .draw = draw};
    return sc_run(&game, argc, argv);
}
