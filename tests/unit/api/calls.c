/* Every public call. tests/cli/test_api_calls.py fails if one is missing. */
#include <stdlib.h>

#include "engine/base/util.h"
#include "tests/unit/api/arguments.h"

/* Each makes one case of a switch. */
#define CALL(...)                     \
    case __COUNTER__:                 \
        current->text = #__VA_ARGS__; \
        (void)(__VA_ARGS__);          \
        break

#define VIEW some(CHANNEL).pointer
#define HANDLE(type, kind) ((type){some(kind).id})
#define LAST_HANDLE(type, kind) ((type){last_use_of(kind).id})
#define A_UI some(UI).pointer
#define PLAYER whole(0, 7)
#define ACTION whole(0, 1)
#define KEY whole(1, 100)
#define STORED(file_name) \
    NEEDED(&(sc_store_desc){NEEDED(file_name), whole(0, 1), .version = whole(1, 1)})

/* ---- Arguments that are too long for a line ---- */

static void update(sc_engine *running, void *user) {
    if (flag())
        sc_close(running);
    task(user);
}

static const sc_game *game(void) {
    static const char *const options[] = {"--headless", "--frames=2", "--mode=8x8", NULL};
    static sc_game described;
    described = (sc_game){.name = text(),
                          .update = update,
                          .stop = update,
                          .width = whole(8, 9),
                          .height = whole(8, 9),
                          .scaling = whole(0, 2),
                          .pixel_aspect = real(0.5f, 2),
                          .tick_rate = whole(1, 90),
                          .channels = whole(1, 4),
                          .channel_bytes = 4096,
                          .engine_options = options};
    return &described;
}

static sc_sprite_desc sprite(void) {
    return (sc_sprite_desc){.texture = material().texture,
                            .source = {real(0, 4), real(0, 4), real(0, 8), real(0, 8)},
                            .x = real(-10, 100),
                            .y = real(-10, 80),
                            .width = real(0, 40),
                            .height = real(0, 40),
                            .scale = real(0, 3),
                            .pivot = {real(0, 1), real(0, 1)},
                            .rotation = flag() ? real(-7, 7) : 0,
                            .flip_x = flag(),
                            .flip_y = flag(),
                            .tint = color(),
                            .fade = real(0, 1),
                            .filter = whole(0, 1),
                            .blend = whole(0, 4),
                            .literal = flag() ? sc_default_sprite_desc().literal : 0,
                            .flash = color(),
                            .palette = flag() ? material().texture : (sc_texture){0}};
}

static sc_tile_map tile_map(void) {
    static const uint16_t cells[16] = {1, 2, 3, 4, 0, 65535, 1, 1, 2};
    return (sc_tile_map){HANDLE(sc_texture, TEXTURE),
                         whole(2, 4),
                         whole(2, 4),
                         MAYBE(cells),
                         up_to(4),
                         up_to(4),
                         real(-9, 90),
                         real(-9, 70),
                         real(0, 5),
                         color(),
                         .filter = whole(0, 1)};
}

static sc_level_hit level_hit;

static sc_level_desc level_desc(void) {
    static sc_vec3 corners[18];
    corners[next_byte() % COUNT_OF(corners)] = vec3();
    return flag() ? (sc_level_desc){.model = some(MODEL).pointer}
                  : (sc_level_desc){.corners = MAYBE(corners), up_to(6)};
}

static sc_walker walker(void) {
    return (sc_walker){vec3(),     vec3(),     real(0, 1),  real(0, 2),
                       real(0, 1), real(0, 2), real(0, 20), .is_on_ground = flag()};
}

static sc_theme theme(void) {
    return (sc_theme){.font = {whole(0, 0)},
                      real(4, 20),
                      real(0, 1),
                      real(0, 1),
                      real(1, 3),
                      color(),
                      .text = color(),
                      .right_to_left = flag(),
                      whole(-1, 7),
                      flag(),
                      text(),
                      text()};
}

static sc_pen pen(void) {
    return (sc_pen){real(0, 20),
                    whole(0, 2),
                    whole(0, 2),
                    real(0, 9),
                    {real(0, 20), real(1, 20)},
                    whole(0, 2),
                    .dash_offset = real(-30, 30)};
}

static sc_color_stop color_stop(void) {
    return (sc_color_stop){real(0.5f, 0.5f), color()};
}

static sc_triangles triangles(void) {
    static sc_vertex_2d corners[3];
    static uint32_t indices[3] = {2, 1};
    for (int i = 0; i < 3; i++)
        corners[i] = (sc_vertex_2d){vec2(), real(-1, 2), real(-1, 2), color()};
    indices[2] = whole(0, 0);
    return (sc_triangles){MAYBE(corners), up_to(3),           MAYBE(indices),
                          up_to(3),       material().texture, .filter = whole(0, 2)};
}

static sc_tile_map turned_tile_map(void) {
    static const uint32_t cells[16] = {1, 2 | SC_TILE_TURN_90, UINT32_MAX, 4 | SC_TILE_FLIP_Y};
    sc_tile_map map = tile_map();
    map.texture = (sc_texture){0};
    map.cells = NULL;
    map.wide_cells = MAYBE(cells);
    map.tile_set = HANDLE(sc_tile_set, TILE_SET);
    return map;
}

static sc_tile_sheet tile_sheet(void) {
    return (sc_tile_sheet){HANDLE(sc_texture, TEXTURE),
                           whole(0, 1),
                           whole(0, 1),
                           whole(0, 0),
                           whole(0, 2),
                           whole(0, 9),
                           .offset = vec2()};
}

static sc_texture_desc texture_desc(sc_texture_kind kind) {
    sc_texture_desc desc = {whole(1, 16), whole(1, 16), kind, .format = whole(0, 0),
                            .mipmaps = kind == SC_TEXTURE_FIXED && flag()};
    if (kind != SC_TEXTURE_TARGET)
        desc.format = whole(0, 4);
    desc.in_order = flag();
    if (desc.width <= 16 && desc.height <= 16)
        desc.pixels = MAYBE(bytes);
    return desc;
}

/* Of a size that room_for_pixels holds. */
static sc_picture picture(void) {
    return (sc_picture){max_int(up_to(40), 1),  max_int(up_to(30), 1),
                        .scaling = whole(0, 2), .pixel_aspect = real(0.5f, 2),
                        .scaler = whole(0, 3),  .scanlines = real(0, 1),
                        .readable = flag()};
}

static sc_color *room_for_pixels(void) {
    static sc_color room[256 * 256];
    return room;
}

static void fill_samples(void *samples, size_t frames, void *user) {
    (void)samples, (void)frames;
    task(user);
}

static void draw_posed_model(void) {
    sc_model *model = some(MODEL).pointer;
    sc_engine *owner = engine();
    sc_pose pose = flag() ? HANDLE(sc_pose, POSE) : sc_create_pose(owner, model, &(sc_error){""});
    sc_place_node(owner, pose, 1, (sc_placement){vec3(), quat(), vec3()});
    sc_set_morph_weight(owner, pose, 1, 0, real(0, 1));
    sc_draw_posed_model(VIEW, model, pose, MAYBE((sc_mat4[]){mat4()}));
    sc_destroy_pose(owner, pose);
}

static void make_mesh(void) {
    static const uint8_t face_sizes[] = {3, 3};
    sc_vertex corners[] = {vertex(), vertex(), vertex(), vertex()};
    sc_vec3 normals[] = {vec3(), {0, 0, 1}, {0, 0, 0}, {0, 1, 0}};
    uint32_t indices[] = {0, 1, whole(2, 3), 3, 2, 1};
    sc_mesh_desc desc = {MAYBE(corners),    max_int(up_to(4), 0), MAYBE(normals),
                         MAYBE(indices),    max_int(up_to(6), 0), whole(0, 3),
                         MAYBE(face_sizes), max_int(up_to(2), 0), .flat = flag()};
    keep_id(MESH, sc_create_mesh(engine(), NEEDED(&desc), error()).id);
}

static sc_play_desc play_desc(void) {
    return (sc_play_desc){
        real(0, 2),  real(-1, 1), real(0, 4), flag(),     flag(),
        whole(0, 2), flag(),      vec3(),     real(0, 2), .far_distance = real(0, 9)};
}

static sc_asset_desc asset_desc(void) {
    static const char *const names[] = {"a.png", "a.wav", "a.obj"};
    return (sc_asset_desc){NEEDED(names[next_byte() % 3]), .kind = whole(0, 0), .mipmaps = flag()};
}

static const sc_setting *settings(void) {
    static int integer;
    static char name[8];
    static sc_setting list[3];
    list[0] = (sc_setting){"lives", MAYBE("help"), .integer = MAYBE(&integer), .min = real(0, 0),
                           .max = real(9, 9)};
    list[1] = (sc_setting){"name", .text = name, .text_size = max_int(up_to(sizeof name), 0)};
    return NEEDED(list);
}

static sc_grid_desc grid_desc(void) {
    return (sc_grid_desc){whole(1, 9),       whole(0, 2),         whole(0, 1),
                          whole(0, 2),       whole(4, 9),         whole(4, 9),
                          NEEDED(load_cell), MAYBE(cell_arrived), .evicted = MAYBE(cell_evicted)};
}

static sc_match_desc match_desc(void) {
    return (sc_match_desc){NEEDED(&rules),       whole(0, 4),
                           MAYBE(bytes),         max_int(up_to(8), 0),
                           whole(0, 3),          .record = flag() ? path("replay") : NULL,
                           .sync_test = flag(),  .tick_limit = whole(0, 3),
                           .timeout = real(0, 5)};
}

static void take_asset(bool is_in_background) {
    sc_asset asset = {0};
    sc_asset_desc desc = is_in_background ? (sc_asset_desc){0} : asset_desc();
    if (is_in_background)
        sc_finish_loading(engine(), LAST_HANDLE(sc_loading, LOADING), MAYBE(&asset), error());
    else
        sc_load_asset(engine(), NEEDED(&desc), MAYBE(&asset), error());
    free(asset.bytes);
}

// NOLINTBEGIN(bugprone-macro-parentheses): a type cannot have them
#define ONE(type, value) MAYBE((type[]){value})
#define NEEDED_ONE(type, value) NEEDED((type[]){value})
#define FOUR(type, make) MAYBE((type[]){make(), make(), make(), make()}), up_to(4)
// NOLINTEND(bugprone-macro-parentheses)

#define MAP some(TILED_MAP).pointer
#define MAP_CELL ((sc_map_cell){whole(0, 1), whole(0, 1)})
#define MAP_OBJECT        \
    ONE(sc_map_object,    \
        ((sc_map_object){ \
            .layer = whole(0, 1), .position = vec2(), .size = vec2(), .gid = whole(0, 1)}))

static sc_sheet_grid sheet_grid(void) {
    static sc_sheet_tag tag;
    tag =
        (sc_sheet_tag){NEEDED("tag"), whole(0, 0), whole(0, 0), whole(0, 3), .plays = whole(0, 2)};
    return (sc_sheet_grid){HANDLE(sc_texture, TEXTURE),
                           whole(1, 1),
                           whole(1, 1),
                           whole(0, 0),
                           whole(0, 2),
                           whole(0, 1),
                           real(0, 1),
                           MAYBE(&tag),
                           .tag_count = up_to(1)};
}

/* ---- The calls ---- */

// NOLINTNEXTLINE(readability-function-size): it is a table
static void dispatch(int number) {
    switch (number) {
        /* The engine. A NULL description would take the real console, so there is always one. */
        CALL(sc_version());
        CALL(sc_get_error_kind(MAYBE(&(sc_error){"text"})));
        CALL(sc_fail(likely_error(), MAYBE("%d"), 1));
        CALL(sc_fail_as(likely_error(), whole(0, 6), MAYBE("%d"), 1));
        CALL(sc_fail_plain(likely_error(), whole(0, 6), text()));
        CALL(sc_run(game(), up_to(2), MAYBE((char *[]){"game", MAYBE("--low-latency")})));
        CALL(sc_close(sc_open(game(), 0, NULL, MAYBE(&(int){0}))));
        CALL(sc_close(spent_engine()));
        CALL(sc_quit(spent_engine()));
        CALL(sc_quit_with_error(spent_engine(), MAYBE("%d"), 1));
        CALL(sc_quit_with_error_plain(spent_engine(), whole(0, 6), text()));
        CALL(sc_begin_frame(engine()));
        CALL(sc_begin_tick(engine()));
        CALL(sc_next_tick(engine()));
        CALL(sc_wait_for_tick(woken_engine()));
        CALL(sc_is_in_frame(engine()));
        CALL(sc_end_frame(engine()));
        CALL(sc_dropped_frames(engine()));
        CALL(sc_finish_frames(engine()));
        CALL(sc_time(engine()));
        CALL(sc_sleep(woken_engine(), seconds()));
        CALL(sc_ticks(engine()));
        CALL(sc_tick_fraction(engine()));
        CALL(sc_keep_picture(engine()));
        CALL(sc_wait(woken_engine(), seconds(), whole(-1, -1) > 2 ? 1000 : -1));
        CALL(sc_wake(shared_engine()));
        CALL(sc_set_display_power(engine(), flag(), error()));
        CALL(sc_set_backlight(engine(), real(0, 1), likely_error()));
        CALL(sc_give_up_screen(spent_engine()));
        CALL(sc_take_back_screen(engine(), error()));
        CALL(sc_get_screen(engine())->width);
        CALL(sc_get_output(engine(), whole(0, 1)));
        CALL(sc_get_picture(engine()));
        CALL(sc_set_picture(engine(), NEEDED_ONE(sc_picture, picture()), error()));
        CALL(sc_read_picture(engine(), NEEDED(room_for_pixels()), 0, likely_error()));
        CALL(sc_get_mode(engine(), whole(0, 9)));
        CALL(sc_set_mode(engine(),
                         MAYBE(&(sc_mode){.refresh_hz = real(60, 60), .interlaced = flag()}),
                         error()));
        CALL(sc_get_timing(engine()));
        CALL(sc_get_game(engine()));
        CALL(sc_is_headless(engine()));
        CALL(sc_frame_limit(engine()));
        CALL(sc_argument(engine(), whole(0, 1)));
        CALL(sc_log(optional_engine(), MAYBE("%d"), 1));
        CALL(sc_log_plain(optional_engine(), text()));
        CALL(sc_stat_number(engine(), text(), real(0, 9)));
        CALL(sc_stat_text(engine(), text(), text()));
        CALL(sc_stat_hash(engine(), text(), 7));
        CALL(sc_hash(MAYBE(bytes), next_byte(), 0));

        /* Drawing in two dimensions. */
        CALL(keep(CHANNEL, sc_open_channel(engine(), whole(0, 3))));
        CALL(sc_close_channel(last_use_of(CHANNEL).pointer));
        CALL(sc_set_viewport(VIEW, rect()));
        CALL(sc_view_size(VIEW));
        CALL(sc_set_clip(VIEW, rect()));
        CALL(sc_reset_clip(VIEW));
        CALL(sc_begin_target(VIEW, HANDLE(sc_texture, TARGET)));
        CALL(sc_end_target(VIEW));
        CALL(keep(CHANNEL, sc_open_target(engine(), HANDLE(sc_texture, TARGET), likely_error())));
        CALL(keep(CHANNEL, sc_open_interface(engine())));
        CALL(sc_default_camera_2d());
        CALL(sc_set_camera_2d(VIEW,
                              MAYBE(&(sc_camera_2d){vec2(), real(0, 4), .rotation = real(-1, 1)})));
        CALL(sc_picture_to_world(VIEW, vec2()));
        CALL(sc_set_blend(VIEW, whole(0, 4)));
        CALL(sc_clear(VIEW, color()));
        CALL(sc_rectangle(VIEW, rect(), color()));
        CALL(sc_gradient(VIEW, rect(), color(), color(), color(), color()));
        CALL(sc_line(VIEW, vec2(), vec2(), real(0, 9), color()));
        CALL(sc_circle(VIEW, vec2(), real(0, 50), color()));
        CALL(sc_ring(VIEW, vec2(), real(0, 50), real(0, 9), color()));
        CALL(sc_polygon(VIEW, FOUR(sc_vec2, vec2), color()));
        CALL(sc_sprite(VIEW, HANDLE(sc_texture, TEXTURE), real(-9, 99), real(-9, 79)));
        CALL(sc_default_sprite_desc());
        CALL(sc_draw_sprite(VIEW, ONE(sc_sprite_desc, sprite())));
        CALL(sc_draw_repeated(VIEW, ONE(sc_sprite_desc, sprite()), vec2()));
        CALL(sc_draw_nine_slice(VIEW, ONE(sc_sprite_desc, sprite()),
                                MAYBE(&(sc_nine_slice){whole(0, 1), whole(0, 1), whole(0, 1),
                                                       whole(0, 1), .repeats = flag()})));
        CALL(keep_id(TILE_SET, sc_create_tile_set(engine(), NEEDED_ONE(sc_tile_sheet, tile_sheet()),
                                                  up_to(1), error())
                                   .id));
        CALL(sc_destroy_tile_set(engine(), LAST_HANDLE(sc_tile_set, TILE_SET)));
        CALL(sc_draw_tile_map(VIEW, ONE(sc_tile_map, turned_tile_map())));
        CALL(sc_default_tile_map());
        CALL(sc_draw_tile_map(VIEW, ONE(sc_tile_map, tile_map())));

        /* Objects of a library's own. */
        CALL(keep(OWN_OBJECT,
                  sc_create_object(engine(), whole(1, 99), NEEDED(release_object), error())));
        CALL(sc_is_object(some(OWN_OBJECT).pointer, MAYBE(release_object)));
        CALL(sc_destroy_object(last_use_of(OWN_OBJECT).pointer, release_object));

        /* Levels. */
        CALL(keep(LEVEL, sc_create_level(engine(), NEEDED_ONE(sc_level_desc, level_desc()),
                                         likely_error())));
        CALL(sc_destroy_level(last_use_of(LEVEL).pointer));
        CALL(sc_cast_level_ray(some(LEVEL).pointer, (sc_ray3){vec3(), vec3()}, real(0, 9),
                               MAYBE(&level_hit)));
        CALL(sc_sweep_sphere(some(LEVEL).pointer, vec3(), real(0, 2), vec3(), MAYBE(&level_hit)));
        CALL(sc_sweep_capsule(some(LEVEL).pointer, vec3(), vec3(), real(0, 2), vec3(),
                              MAYBE(&level_hit)));
        CALL(sc_default_walker());
        CALL(sc_walk(some(LEVEL).pointer, ONE(sc_walker, walker()), real(0, 1)));

        /* The interface. */
        CALL(keep(UI, sc_create_ui(engine(), error())));
        CALL(sc_destroy_ui(last_use_of(UI).pointer));
        CALL(sc_default_theme());
        CALL(sc_set_theme(A_UI, ONE(sc_theme, theme())));
        CALL(sc_begin_page(A_UI, text(), real(0, 30)));
        CALL(sc_end_page(A_UI));
        CALL(sc_draw_ui(VIEW, A_UI));
        CALL(sc_ui_is_at_rest(A_UI));
        CALL(sc_ui_back(A_UI));
        CALL(sc_ui_last_event(A_UI));
        CALL(sc_ui_focus_next(A_UI));
        CALL(sc_ui_row(A_UI));
        CALL(sc_ui_column(A_UI));
        CALL(sc_ui_panel(A_UI, text()));
        CALL(sc_ui_dialog(A_UI, text(), ONE(bool, flag())));
        CALL(sc_ui_end(A_UI));
        CALL(sc_ui_label(A_UI, "%d", whole(0, 9)));
        CALL(sc_ui_label_plain(A_UI, text()));
        CALL(sc_ui_button(A_UI, text()));
        CALL(sc_ui_toggle(A_UI, text(), ONE(bool, flag())));
        CALL(
            sc_ui_slider(A_UI, text(), ONE(float, real(0, 1)), real(0, 0), real(1, 9), real(0, 1)));
        CALL(sc_ui_choice(A_UI, text(), ONE(int, whole(0, 3)), FOUR(const char *, text)));
        CALL(sc_ui_list(A_UI, ONE(int, whole(0, 3)), whole(0, 9), real(0, 9), MAYBE(name_row),
                        NULL));
        CALL(sc_ui_text_field(A_UI, text(), MAYBE((char[8]){"text"}), max_int(up_to(8), 0)));
        CALL(sc_ui_binding(A_UI, text(), PLAYER, ACTION));
        CALL(sc_ui_canvas(A_UI, real(0, 9), MAYBE(draw_canvas), NULL));

        /* Vector shapes. */
        CALL(sc_rounded_rectangle(VIEW, rect(), real(0, 30), color()));
        CALL(sc_outline(VIEW, rect(), real(0, 30), real(0, 9), color()));
        CALL(sc_box_shadow(VIEW, rect(), real(0, 30), real(0, 20), color()));
        CALL(sc_ellipse(VIEW, vec2(), vec2(), color()));
        CALL(sc_arc(VIEW, vec2(), real(0, 50), real(-7, 7), real(-7, 7), real(0, 9), color()));
        CALL(sc_polyline(VIEW, FOUR(sc_vec2, vec2), real(0, 9), color()));
        CALL(sc_begin_path(VIEW));
        CALL(sc_move_to(VIEW, vec2()));
        CALL(sc_line_to(VIEW, vec2()));
        CALL(sc_quadratic_to(VIEW, vec2(), vec2()));
        CALL(sc_cubic_to(VIEW, vec2(), vec2(), vec2()));
        CALL(sc_add_arc(VIEW, vec2(), real(0, 50), real(-7, 7), real(-7, 7)));
        CALL(sc_add_rectangle(VIEW, rect(), real(0, 30)));
        CALL(sc_close_path(VIEW));
        CALL(sc_fill(VIEW, whole(0, 1), color()));
        CALL(sc_default_pen());
        CALL(sc_stroke(VIEW, ONE(sc_pen, pen()), color()));
        CALL(keep_id(PATH, sc_create_path(engine(), NEEDED(flag() ? "M0 0a9 9 0 1 1 9 9" : "%s"),
                                          likely_error())
                               .id));
        CALL(keep_id(PATH, sc_copy_path(VIEW, likely_error()).id));
        CALL(sc_destroy_path(engine(), LAST_HANDLE(sc_path, PATH)));
        CALL(sc_add_path(VIEW, HANDLE(sc_path, PATH)));
        CALL(sc_set_linear_gradient(VIEW, vec2(), vec2(), FOUR(sc_color_stop, color_stop)));
        CALL(sc_set_radial_gradient(VIEW, vec2(), real(0, 90), FOUR(sc_color_stop, color_stop)));
        CALL(sc_reset_gradient(VIEW));
        CALL(sc_push(VIEW));
        CALL(sc_pop(VIEW));
        CALL(sc_translate(VIEW, vec2()));
        CALL(sc_rotate(VIEW, real(-7, 7)));
        CALL(sc_scale(VIEW, sc_v2(real(-2, 2), real(-2, 2))));
        CALL(sc_transform(VIEW, sc_v2(real(-2, 2), 1), sc_v2(1, real(-2, 2)), vec2()));
        CALL(sc_clip_rectangle(VIEW, rect(), real(0, 30)));
        CALL(sc_clip_path(VIEW, whole(0, 1)));
        CALL(sc_draw_triangles(VIEW, ONE(sc_triangles, triangles())));

        /* Textures. */
        CALL(keep_id(TEXTURE,
                     sc_create_texture(engine(),
                                       NEEDED_ONE(sc_texture_desc, texture_desc(SC_TEXTURE_FIXED)),
                                       error())
                         .id));
        CALL(keep_id(TARGET,
                     sc_create_texture(engine(),
                                       NEEDED_ONE(sc_texture_desc, texture_desc(SC_TEXTURE_TARGET)),
                                       error())
                         .id));
        CALL(keep_id(STREAMING, sc_create_texture(
                                    engine(),
                                    &(sc_texture_desc){next_byte() % 16 + 1, next_byte() % 16 + 1,
                                                       whole(1, 1), .format = whole(0, 3)},
                                    error())
                                    .id));
        CALL(sc_destroy_texture(engine(), LAST_HANDLE(sc_texture, TEXTURE + next_byte() % 3)));
        CALL(sc_texture_width(engine(), HANDLE(sc_texture, TEXTURE)));
        CALL(sc_texture_height(engine(), HANDLE(sc_texture, TEXTURE)));
        CALL(sc_update_texture(engine(), HANDLE(sc_texture, STREAMING), NEEDED(bytes),
                               max_int(up_to(64), 0), error()));
        CALL(sc_update_texture_part(engine(), HANDLE(sc_texture, STREAMING),
                                    (sc_rect){real(0, 0), real(0, 0), real(1, 1), real(1, 1)},
                                    NEEDED(bytes), max_int(up_to(64), 0), error()));
        CALL(sc_set_texture_palette(engine(), HANDLE(sc_texture, STREAMING),
                                    MAYBE((sc_color[256]){color()}), error()));
        CALL(sc_lock_texture(engine(), HANDLE(sc_texture, STREAMING), MAYBE(&(size_t){0}),
                             likely_error()));
        CALL(sc_read_texture(engine(), HANDLE(sc_texture, TARGET), NEEDED(room_for_pixels()),
                             max_int(up_to(64), 1), error()));
        CALL(sc_unlock_texture(engine(), HANDLE(sc_texture, STREAMING)));

        /* Text. */
        CALL(sc_default_text_style());
        CALL(sc_text(VIEW, real(0, 90), real(0, 70), color(), MAYBE("%d"), 1));
        CALL(sc_text_plain(VIEW, real(0, 90), real(0, 70), color(), text()));
        CALL(sc_draw_text(VIEW, ONE(sc_text_style, style()), real(0, 90), real(0, 70), MAYBE("%d"),
                          1));
        CALL(sc_draw_text_plain(VIEW, ONE(sc_text_style, style()), real(0, 90), real(0, 70),
                                text()));
        CALL(sc_measure_text(engine(), ONE(sc_text_style, style()), MAYBE("%d"), 1));
        CALL(sc_measure_text_plain(engine(), ONE(sc_text_style, style()), text()));
        CALL(sc_text_caret(engine(), ONE(sc_text_style, style()), text(), whole(0, 9)));
        CALL(sc_text_offset_at(engine(), ONE(sc_text_style, style()), text(), vec2()));
        CALL(
            sc_text_step(engine(), ONE(sc_text_style, style()), text(), whole(0, 9), whole(-2, 2)));
        CALL(sc_set_fallback_fonts(engine(), (sc_font){whole(0, 0)},
                                   NEEDED(&(sc_font){whole(0, 0)}), 1, likely_error()));
        CALL(sc_destroy_font(engine(), HANDLE(sc_font, MESH)));

        /* Drawing in three dimensions. */
        CALL(sc_default_camera());
        CALL(sc_set_camera(VIEW, MAYBE(&(sc_camera){vec3(), vec3(), vec3(), real(0, 3), real(0, 1),
                                                    .far = real(2, 99)})));
        CALL(sc_project(VIEW, vec3(), MAYBE(&(sc_vec2){0})));
        CALL(sc_camera_ray(MAYBE(&(sc_camera){vec3(), .field_of_view = real(0, 2)}), rect(),
                           sc_v2(real(0, 99), real(0, 99))));
        CALL(sc_default_point_light());
        CALL(sc_default_playback());
        CALL(sc_set_point_lights(
            VIEW,
            MAYBE(&(sc_point_light){vec3(), color(), real(0, 3), real(0, 9), vec3(), real(0, 1),
                                    real(0, 2), .per_vertex = whole(0, 1)}),
            1));
        CALL(sc_set_shadows(VIEW, MAYBE(&(sc_shadows){vec3(), real(1, 9), .size = whole(16, 99)})));
        CALL(sc_draw_cube_sky(VIEW,
                              MAYBE(&(sc_cube_map){{material().texture}, .filter = whole(0, 3)})));
        CALL(sc_draw_lines(VIEW, NULL, MAYBE(((sc_vertex[]){vertex(), vertex()})), 2, real(0, 9)));
        CALL(sc_sphere_in_view(VIEW, vec3(), real(0, 3)));
        CALL(sc_set_light(VIEW, MAYBE(&(sc_light){vec3(), color(), .ambient = color()})));
        CALL(sc_set_fog(VIEW, MAYBE(&(sc_fog){color(), real(0, 3), .end = real(0, 9)})));
        CALL(sc_draw_sky(VIEW, MAYBE(&(sc_sky){color(), color(), color(), material().texture,
                                               .filter = whole(0, 1)})));
        CALL(sc_default_material());
        CALL(make_mesh());
        CALL(sc_update_mesh(
            engine(), HANDLE(sc_mesh, MESH),
            NEEDED(&(sc_mesh_desc){(sc_vertex[]){vertex(), vertex(), vertex()}, .vertex_count = 3}),
            error()));
        CALL(free(sc_read_mesh(engine(), HANDLE(sc_mesh, MESH), error())));
        CALL(free(
            sc_read_model_part(engine(), some(MODEL).pointer, (sc_pose){0}, whole(0, 0), error())));
        CALL(sc_destroy_mesh(engine(), LAST_HANDLE(sc_mesh, MESH)));
        CALL(sc_draw_mesh(VIEW, HANDLE(sc_mesh, MESH), ONE(sc_material, material()),
                          ONE(sc_mat4, mat4())));
        CALL(sc_draw_face(VIEW, ONE(sc_material, material()), FOUR(sc_vertex, vertex)));
        CALL(sc_draw_triangle_strip(VIEW, ONE(sc_material, material()), FOUR(sc_vertex, vertex)));
        CALL(sc_draw_quad_strip(VIEW, ONE(sc_material, material()), FOUR(sc_vertex, vertex)));
        CALL(sc_default_billboard());
        CALL(sc_draw_billboards(VIEW, ONE(sc_material, material()), FOUR(sc_billboard, billboard)));

        /* Assets. */
        CALL(sc_draw_model(VIEW, some(MODEL).pointer, ONE(sc_mat4, mat4())));
        CALL(keep_id(POSE, sc_create_pose(engine(), some(MODEL).pointer, error()).id));
        CALL(sc_destroy_pose(engine(), LAST_HANDLE(sc_pose, POSE)));
        CALL(draw_posed_model());
        CALL(sc_get_animation(engine(), some(MODEL).pointer, whole(0, 0)));
        CALL(sc_play_animation(
            engine(), HANDLE(sc_pose, POSE), MAYBE("a"),
            MAYBE(&(sc_playback){real(0, 1), real(-2, 2), flag(), .restart = flag()}),
            likely_error()));
        CALL(sc_advance_pose(engine(), HANDLE(sc_pose, POSE), real(0, 2)));
        CALL(sc_get_playing(engine(), HANDLE(sc_pose, POSE)));
        CALL(sc_blend_animation(engine(), HANDLE(sc_pose, POSE),
                                NEEDED(&(sc_animation_layer){MAYBE("a"), real(-2, 2), whole(0, 1),
                                                             flag(), .overlay = flag()}),
                                real(0, 1), likely_error()));
        CALL(sc_find_node(engine(), some(MODEL).pointer, text()));
        CALL(sc_get_node(engine(), some(MODEL).pointer, HANDLE(sc_pose, POSE), whole(0, 1)));
        CALL(sc_place_node(engine(), HANDLE(sc_pose, POSE), whole(0, 1),
                           (sc_placement){vec3(), quat(), vec3()}));
        CALL(sc_set_morph_weight(engine(), HANDLE(sc_pose, POSE), whole(1, 1), whole(0, 0),
                                 real(0, 1)));
        CALL(sc_get_model_camera(engine(), some(MODEL).pointer, (sc_pose){0}, whole(0, 0),
                                 MAYBE(&(sc_camera){0})));
        CALL(sc_get_model_light(engine(), some(MODEL).pointer, (sc_pose){0}, whole(0, 0),
                                MAYBE(&(sc_model_light){0})));
        CALL(sc_destroy_model(engine(), last_use_of(MODEL).pointer));
        CALL(keep_id(IMAGE, sc_load_image(engine(), NEEDED("a.png"), error()).id));
        CALL(sc_get_bitmap(engine(), HANDLE(sc_image, IMAGE)));
        CALL(sc_destroy_image(engine(), LAST_HANDLE(sc_image, IMAGE)));
        CALL(sc_save_bitmap(
            NEEDED(&(sc_bitmap){up_to(8), 8, .pixels = NEEDED(&(sc_color[64]){0}[0])}),
            NEEDED(path("bitmap.png")), error()));
        CALL(keep_id(TEXTURE, sc_load_texture(engine(), NEEDED("a.png"), error()).id));
        CALL(keep_id(SOUND, sc_load_sound(engine(), NEEDED("a.wav"), error()).id));
        CALL(keep_id(SOUND, sc_load_music(engine(), NEEDED("a.wav"), error()).id));
        CALL(sc_load_font(engine(), NEEDED("a.png"), likely_error()));
        CALL(keep(MODEL, sc_load_model(engine(), NEEDED("a.obj"), error())));
        CALL(take_asset(false));
        CALL(keep_id(
            LOADING,
            sc_start_loading(engine(), NEEDED_ONE(sc_asset_desc, asset_desc()), error()).id));
        CALL(sc_loading_ready(engine(), HANDLE(sc_loading, LOADING)));
        CALL(take_asset(true));
        CALL(sc_cancel_loading(engine(), LAST_HANDLE(sc_loading, LOADING)));
        CALL(sc_add_embedded_file(engine(), NEEDED("more"), NEEDED(bytes), 9, likely_error()));
        CALL(free(sc_find_file_beside(shared_engine(), NEEDED("a.obj"), NEEDED("a.png"), error())));
        CALL(keep(SHEET, sc_load_sheet(engine(), NEEDED(flag() ? "a.json" : "a.png"), error())));
        CALL(keep(SHEET,
                  sc_create_sheet(engine(), NEEDED_ONE(sc_sheet_grid, sheet_grid()), error())));
        CALL(sc_destroy_sheet(last_use_of(SHEET).pointer));
        CALL(sc_draw_sheet_frame(VIEW, some(SHEET).pointer, whole(0, 0),
                                 ONE(sc_sprite_desc, sprite())));
        CALL(sc_find_sheet_slice(some(SHEET).pointer, text(), whole(0, 0)));
        CALL(sc_play_sheet(some(SHEET).pointer, MAYBE(&(sc_sheet_player){.seconds = seconds()}),
                           flag() ? text() : NULL, seconds()));
        CALL(keep(TILED_MAP, sc_load_map(engine(), NEEDED("a.tmx"), error())));
        CALL(sc_destroy_map(last_use_of(TILED_MAP).pointer));
        CALL(sc_find_map_layer(MAP, text()));
        CALL(sc_find_map_object(MAP, text()));
        CALL(sc_get_map_object(MAP, whole(0, 2)));
        CALL(sc_get_map_tile(MAP, whole(0, 2)));
        CALL(sc_draw_map(VIEW, MAP, seconds()));
        CALL(sc_draw_map_layer(VIEW, MAP, whole(0, 1), seconds()));
        CALL(sc_draw_map_object(VIEW, MAP, MAP_OBJECT, seconds()));
        CALL(sc_map_cell_at(MAP, whole(0, 1), vec2()));
        CALL(sc_map_cell_center(MAP, whole(0, 1), MAP_CELL));
        CALL(sc_map_gid(MAP, whole(0, 1), MAP_CELL));
        CALL(sc_set_map_gid(MAP, whole(0, 0), MAP_CELL, whole(0, 1), error()));
        CALL(sc_map_tile_at(MAP, whole(0, 1), vec2()));
        CALL(sc_map_object_at(MAP, whole(0, 1), vec2()));
        CALL(sc_map_object_bounds(MAP, MAP_OBJECT));
        CALL(sc_move_through_map(MAP, whole(0, 1), rect(), vec2()));
        CALL(sc_view_area(VIEW));
        CALL(sc_destroy_data(sc_parse_json(text(), NEEDED("[1]"), 3, error())));
        CALL(sc_destroy_data(sc_parse_xml(text(), NEEDED("<a/>"), 4, error())));
        CALL(sc_data_find(MAYBE(&(sc_data){0}), text()));
        CALL(sc_data_at(MAYBE(&(sc_data){0}), whole(0, 1)));
        CALL(sc_data_number(MAYBE(&(sc_data){0}), text(), 1));
        CALL(sc_data_text(MAYBE(&(sc_data){0}), text(), text()));
        CALL(free(sc_decode_base64(text(), NEEDED("YQ=="), NEEDED(&(size_t){0}), error())));
        CALL(sc_decompress(text(), NEEDED(bytes), 9, NEEDED((char[4]){0}), 4, likely_error()));

        /* Sound. */
        CALL(keep_id(SOUND,
                     sc_create_sound(engine(),
                                     NEEDED(&(sc_sound_desc){NEEDED(bytes), max_int(up_to(300), 0),
                                                             1000 * (unsigned)whole(8, 96),
                                                             whole(1, 2), .format = whole(0, 2)}),
                                     error())
                         .id));
        CALL(sc_destroy_sound(engine(), LAST_HANDLE(sc_sound, SOUND)));
        CALL(sc_sound_seconds(engine(), HANDLE(sc_sound, SOUND)));
        CALL(sc_set_sound_loop(engine(), HANDLE(sc_sound, SOUND), whole(0, 0), whole(0, 9),
                               error()));
        CALL(sc_pause_voice(engine(), HANDLE(sc_voice, VOICE), flag()));
        CALL(sc_seek_voice(engine(), HANDLE(sc_voice, VOICE), real(0, 1)));
        CALL(sc_voice_time(engine(), HANDLE(sc_voice, VOICE)));
        CALL(sc_pause_music(engine(), flag()));
        CALL(sc_seek_music(engine(), real(0, 1)));
        CALL(sc_default_play_desc());
        CALL(keep_id(
            VOICE,
            sc_play_sound(engine(), HANDLE(sc_sound, SOUND), ONE(sc_play_desc, play_desc())).id));
        CALL(sc_stop_voice(engine(), LAST_HANDLE(sc_voice, VOICE), real(0, 1)));
        CALL(sc_voice_playing(engine(), HANDLE(sc_voice, VOICE)));
        CALL(sc_fade_voice(engine(), HANDLE(sc_voice, VOICE), real(0, 2), real(0, 1)));
        CALL(sc_set_voice_pan(engine(), HANDLE(sc_voice, VOICE), real(-1, 1)));
        CALL(sc_set_voice_pitch(engine(), HANDLE(sc_voice, VOICE), real(0, 9)));
        CALL(sc_set_voice_position(engine(), HANDLE(sc_voice, VOICE), vec3()));
        CALL(sc_set_listener(engine(), vec3(), vec3()));
        CALL(sc_default_music_desc());
        CALL(sc_play_music(
            engine(),
            NEEDED(&(sc_music_desc){.tracks = {{HANDLE(sc_sound, SOUND), .gain = real(0, 2)}},
                                    .once = flag(),
                                    .fade_seconds = real(0, 1)}),
            error()));
        CALL(sc_fade_track(engine(), whole(0, 3), real(0, 2), real(0, 1)));
        CALL(sc_stop_music(engine(), real(0, 1)));
        CALL(sc_music_playing(engine()));
        CALL(sc_music_time(engine()));
        CALL(sc_set_music_volume(engine(), real(0, 1)));
        CALL(sc_set_effect_volume(engine(), real(0, 1)));
        CALL(keep(STREAM, sc_create_stream(
                              engine(),
                              MAYBE(&(sc_stream_desc){1000 * (unsigned)whole(8, 96), whole(1, 2),
                                                      whole(0, 2), .capacity = whole(1, 200),
                                                      .target_seconds = flag() ? real(0, 1e-5f) : 0,
                                                      .start_seconds = real(0, 1e-5f)}),
                              error())));
        CALL(sc_destroy_stream(engine(), last_use_of(STREAM).pointer));
        CALL(sc_push_stream(some(STREAM).pointer, MAYBE(bytes), next_byte()));
        CALL(sc_flush_stream(some(STREAM).pointer));
        CALL(sc_get_stream_status(some(STREAM).pointer));
        CALL(sc_pull_stream(engine(), some(STREAM).pointer, whole(50, 200), NEEDED(fill_samples),
                            NULL, likely_error()));
        CALL(sc_stream_queued(some(STREAM).pointer));
        CALL(keep_id(VOICE, sc_stream_voice(some(STREAM).pointer).id));

        /* Input. */
        CALL(sc_key_down(engine(), KEY));
        CALL(sc_key_pressed(engine(), KEY));
        CALL(sc_key_released(engine(), KEY));
        CALL(sc_key_repeated(engine(), KEY));
        CALL(sc_modifiers(engine()));
        CALL(*sc_typed_text(engine()));
        CALL(sc_get_mouse(engine()));
        CALL(sc_mouse_down(engine(), whole(0, 4)));
        CALL(sc_mouse_pressed(engine(), whole(0, 4)));
        CALL(sc_mouse_released(engine(), whole(0, 4)));
        CALL(sc_show_pointer(engine(), flag()));
        CALL(sc_move_pointer(engine(), real(0, 99), real(0, 99)));
        CALL(sc_get_pointer(engine(), whole(0, 1)));
        CALL(sc_get_touch(engine(), whole(0, 1)));
        CALL(sc_gamepad_connected(engine(), PLAYER));
        CALL(sc_gamepad_unplugged(engine(), PLAYER));
        CALL(sc_button_down(engine(), PLAYER, whole(0, 20)));
        CALL(sc_button_pressed(engine(), PLAYER, whole(0, 20)));
        CALL(sc_button_released(engine(), PLAYER, whole(0, 20)));
        CALL(sc_axis_value(engine(), PLAYER, whole(0, 5)));
        CALL(sc_set_dead_zones(engine(), real(0, 1), real(0, 1)));
        CALL(sc_rumble(engine(), PLAYER, real(0, 1), real(0, 1), real(0, 1)));
        CALL(sc_set_quit_chord(engine(), whole(0, 9)));
        CALL(sc_load_gamepad_mappings(engine(), NEEDED("pads.txt"), error()));
        CALL(sc_get_device(engine(), whole(0, 1)));
        CALL(sc_raw_button_down(engine(), whole(0, 1), whole(0, 3)));
        CALL(sc_raw_button_pressed(engine(), whole(0, 1), whole(0, 3)));
        CALL(sc_raw_button_released(engine(), whole(0, 1), whole(0, 3)));
        CALL(sc_raw_axis(engine(), whole(0, 1), whole(0, 3)));
        CALL(sc_raw_hat(engine(), whole(0, 1), whole(0, 3)));
        CALL(sc_next_event(engine(), MAYBE(&(sc_event){0})));

        /* Actions. */
        CALL(sc_define_actions(engine(),
                               NEEDED((sc_action_desc[]){
                                   {NEEDED("fire"), .everyone = MAYBE("key:a")}, {.name = "jump"}}),
                               2, error()));
        CALL(sc_action_down(engine(), PLAYER, ACTION));
        CALL(sc_action_pressed(engine(), PLAYER, ACTION));
        CALL(sc_action_released(engine(), PLAYER, ACTION));
        CALL(sc_action_repeated(engine(), PLAYER, ACTION));
        CALL(sc_action_value(engine(), PLAYER, ACTION));
        CALL(sc_action_axis(engine(), PLAYER, ACTION, ACTION));
        CALL(sc_pressed_control(engine(), PLAYER));
        CALL(sc_control_label(engine(), control()));
        CALL(sc_printed_label(engine(), PLAYER, control()));
        CALL(sc_action_label(engine(), PLAYER, ACTION));
        CALL(sc_get_binding(engine(), PLAYER, ACTION, whole(0, 2)));
        CALL(sc_bind(engine(), PLAYER, ACTION, control(), error()));
        CALL(sc_unbind(engine(), PLAYER, ACTION, control()));
        CALL(sc_reset_bindings(engine(), PLAYER));
        CALL(sc_bindings_to_text(engine()));
        CALL(sc_bindings_from_text(engine(), text(), MAYBE("0 fire key:b"), 12, error()));
        CALL(sc_save_bindings(engine(), NEEDED(path("bindings")), error()));
        CALL(sc_load_bindings(engine(), NEEDED(path("bindings")), likely_error()));

        /* Stored data. */
        CALL(sc_save_stored(shared_engine(), STORED("scores"), NEEDED(bytes), 9, error()));
        CALL(sc_load_stored(shared_engine(), STORED("scores"), MAYBE(read_stored), NULL, error()));
        CALL(sc_save_settings(shared_engine(), STORED("settings"), settings(), error()));
        CALL(sc_save_stored_bindings(engine(), STORED("bindings"), error()));
        CALL(sc_load_stored_bindings(engine(), STORED("bindings"), error()));
        CALL(sc_load_settings(shared_engine(), STORED("settings"), settings(), error()));

        /* Jobs. */
        CALL(sc_parallel_for(optional_engine(), up_to(200), whole(0, 64), MAYBE(run_chunk), NULL));
        CALL(sc_parallel_reduce(
            optional_engine(),
            NEEDED(&(sc_reduction){up_to(200), whole(0, 64), next_byte() + 1, NEEDED(reduce_chunk),
                                   .merge = MAYBE(merge_result)}),
            error()));
        CALL(keep(GROUP, sc_create_task_group(optional_engine(), whole(0, 1), error())));
        CALL(sc_run_task(some(GROUP).pointer, MAYBE(task), NULL));
        CALL(sc_tasks_done(some(GROUP).pointer));
        CALL(sc_wait_for_tasks(some(GROUP).pointer));
        CALL(sc_destroy_task_group(last_use_of(GROUP).pointer));
        CALL(keep(FUTURE,
                  sc_start_future(optional_engine(), whole(0, 1), NEEDED(compute), NULL, error())));
        CALL(sc_future_ready(some(FUTURE).pointer));
        CALL(sc_finish_future(last_use_of(FUTURE).pointer));

        /* Changes and states. */
        CALL(keep(CHANGES, sc_create_changes(optional_engine(), error())));
        CALL(sc_destroy_changes(last_use_of(CHANGES).pointer));
        CALL(sc_add_observer(some(CHANGES).pointer, whole(0, 3), whole(1, 3), NEEDED(hear_change),
                             NULL, error()));
        CALL(sc_remove_observer(some(CHANGES).pointer, (sc_observer){(1u << 20) + whole(0, 3)}));
        CALL(sc_destroy_subject(some(CHANGES).pointer, whole(0, 3)));
        CALL(sc_post_change(some(CHANGES).pointer, whole(0, 3), whole(0, 3)));
        CALL(sc_deliver_changes(some(CHANGES).pointer, error()));
        CALL(sc_step_machine(ONE(sc_machine, machine()), MAYBE(states), up_to(2), NULL));
        CALL(sc_go_to_state(ONE(sc_machine, machine()), whole(0, 1)));
        CALL(sc_call_state(ONE(sc_machine, machine()), whole(0, 1)));
        CALL(sc_return_from_state(ONE(sc_machine, machine())));
        CALL(sc_repeat_state(ONE(sc_machine, machine())));
        CALL(*sc_state_name(ONE(sc_machine, machine()), MAYBE(states), up_to(2)));

        /* Collision and grids. */
        CALL(keep(COLLIDER, sc_create_collider(optional_engine(), whole(2, 3), error())));
        CALL(sc_destroy_collider(last_use_of(COLLIDER).pointer));
        CALL(sc_collide(some(COLLIDER).pointer, FOUR(sc_body, body), error()));
        CALL(sc_all_contacts(some(COLLIDER).pointer));
        CALL(sc_contacts_of(some(COLLIDER).pointer, whole(0, 3)));
        CALL(sc_find_bodies(some(COLLIDER).pointer, ONE(sc_body, body()), MAYBE((int32_t[2]){0}),
                            up_to(2)));
        CALL(sc_cast_ray(some(COLLIDER).pointer,
                         MAYBE(&(sc_ray){point(), point(), .leaves_start = flag()}),
                         MAYBE(&(sc_ray_hit){0})));
        CALL(sc_default_grid_desc());
        CALL(keep(GRID, sc_create_grid(optional_engine(), NEEDED_ONE(sc_grid_desc, grid_desc()),
                                       error())));
        CALL(sc_destroy_grid(last_use_of(GRID).pointer));
        CALL(sc_update_grid(some(GRID).pointer,
                            MAYBE((sc_cell[]){{whole(4, 9), whole(0, 9)}, {whole(0, 9), 0}}),
                            up_to(2)));
        CALL(sc_get_cell(some(GRID).pointer, (sc_cell){whole(0, 9), whole(0, 9)},
                         MAYBE(&(sc_cell_status){0})));

        /* Matches, on this machine alone. */
        CALL(sc_default_match_desc());
        CALL(
            keep(MATCH, sc_open_match(engine(), NEEDED_ONE(sc_match_desc, match_desc()), error())));
        CALL(keep(MATCH, sc_open_match(engine(), &(sc_match_desc){&rules, .replay = path("replay")},
                                       likely_error())));
        CALL(sc_advance_match(some(MATCH).pointer, MAYBE(bytes), error()));
        CALL(sc_match_state(some(MATCH).pointer));
        CALL(sc_match_address(some(MATCH).pointer, whole(0, 1)));
        CALL(sc_match_hash(some(MATCH).pointer));
        CALL(sc_get_match_info(some(MATCH).pointer)->status);
        CALL(sc_close_match(last_use_of(MATCH).pointer));

        /* Mathematics. */
        CALL(sc_sin(real(-9, 9)) + sc_cos(real(-9, 9)) + sc_atan2(real(-1, 1), real(-1, 1)));
        CALL(sc_lerp(real(0, 1), real(0, 1), sc_clamp(real(0, 1), real(0, 1), real(0, 1))));
        CALL(sc_rect_contains(rect(), vec2()) || sc_rects_overlap(rect(), rect()));
        CALL(sc_vec2_lerp(vec2(), vec2(), real(0, 1)));
        CALL(sc_fixed_multiply(sc_fixed_sin(whole(0, 9)), sc_fixed_cos(whole(0, 9))));
        CALL(sc_fixed_sqrt(sc_fixed_atan2(whole(0, 9), whole(0, 9))));
        CALL(sc_seeded_random(sc_scramble(whole(0, 9), whole(0, 9))));
        CALL(sc_random_int(MAYBE(&(sc_random){0}), whole(0, 9), whole(0, 9)));
        CALL(sc_random_float(MAYBE(&(sc_random){0}), real(0, 9), real(0, 9)));
        CALL(sc_with_opacity(sc_mix_colors(color(), color(), real(0, 1)), real(0, 1)));
        CALL(sc_vec2_dot(sc_vec2_add(vec2(), sc_v2(1, 2)),
                         sc_vec2_sub(vec2(), sc_vec2_scale(vec2(), 2))));
        CALL(sc_vec3_dot(sc_vec3_add(vec3(), sc_v3(1, 2, 3)),
                         sc_vec3_sub(vec3(), sc_vec3_scale(vec3(), 2))));
        CALL(sc_vec3_cross(vec3(), sc_vec3_lerp(vec3(), vec3(), real(0, 1))));
        CALL(sc_vec2_length(sc_vec2_normalize(vec2())) + sc_vec3_length(sc_vec3_normalize(vec3())));
        CALL(sc_quat_multiply(sc_quat_axis_angle(vec3(), real(-4, 4)), sc_quat_inverse(quat())));
        CALL(sc_quat_slerp(sc_quat_euler(real(-4, 4), real(-4, 4), real(-4, 4)), quat(),
                           real(0, 1)));
        CALL(sc_quat_rotate(sc_quat_look(vec3(), vec3()), vec3()));
        CALL(sc_mat4_multiply(sc_mat4_identity(), sc_mat4_translation(vec3())));
        CALL(sc_mat4_multiply(sc_mat4_rotation(quat()), sc_mat4_scaling(vec3())));
        CALL(sc_mat4_inverse(sc_mat4_place(vec3(), quat(), real(0, 2))));
        CALL(sc_mat4_point(ONE(sc_mat4, mat4()), sc_mat4_direction(ONE(sc_mat4, mat4()), vec3())));
    default:
        abort();
    }
}

const int call_count = __COUNTER__;

call_record make_call(int number) {
    call_record record = {0}, *outer = current;
    current = &record;
    dispatch(number);
    current = outer;
    return record;
}
