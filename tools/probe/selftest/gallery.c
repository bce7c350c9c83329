/* A still picture for each kind of rendering order. tests/pictures/hashes.txt pins them, so what
 * a scene draws never changes. */
#include "tools/probe/selftest/gallery.h"

#include <string.h>

enum { SIZE = 32, COLUMNS = 8, CELL = 40, BLENDS = 4 };

#define HAZE SC_RGB(200, 215, 235)

static sc_color color_at(int index) {
    return SC_RGBA(60 + 90 * index, 240 - 50 * index, 30 + 140 * index, index % 3 ? 255 : 150);
}

/* Steps through a grid with one blend for each row, and gives the cell's middle. */
static sc_vec2 enter_cell(sc_channel *view, int index) {
    int column = index % COLUMNS, row = index / COLUMNS;
    sc_set_blend(view, SC_BLEND_OPAQUE + row);
    return sc_v2(20 + CELL * column + column / 8.f, 25 + (CELL + 3) * row);
}

static void draw_fill(sc_channel *view, const gallery *art, sc_vec2 at, int index) {
    (void)art;
    sc_rectangle(view, (sc_rect){at.x - 18, at.y - 18, 5 + index * 1.3f, 36}, color_at(index));
}

static void draw_blit(sc_channel *view, const gallery *art, sc_vec2 at, int index) {
    sc_sprite(view, index % 2 ? art->ball : art->checks, at.x - 16, at.y - 16);
}

static void draw_mirrored(sc_channel *view, const gallery *art, sc_vec2 at, int index) {
    sc_draw_sprite(view, &(sc_sprite_desc){.texture = art->checks,
                                           .source = {3, 0, 21, 13},
                                           .x = at.x,
                                           .y = at.y,
                                           .scale = 0.7f + 0.13f * (float)(index % 9),
                                           .rotation = SC_PI / 2 * (float)(index % 4),
                                           .flip_x = index % 3 != 0,
                                           .flip_y = index % 3 != 1});
}

static void draw_sprite(sc_channel *view, const gallery *art, sc_vec2 at, int index) {
    sc_draw_sprite(view, &(sc_sprite_desc){.texture = index % 3 ? art->ball : art->checks,
                                           .source = {index % 5, 0, index % 4 * 8, 0},
                                           .x = at.x,
                                           .y = at.y,
                                           .scale = 0.3f + index % 7 / 6.f,
                                           .pivot = {0.5f, 0.5f},
                                           .rotation = index % 4 * 0.4f,
                                           .flip_x = index % 8 == 5,
                                           .tint = index % 2 ? color_at(index) : 0,
                                           .fade = index % 5 / 8.f,
                                           .filter = index / 2 % 2});
}

static void draw_path(sc_channel *view, const gallery *art, sc_vec2 at, int index) {
    const sc_color_stop stops[] = {{0, SC_WHITE}, {1, color_at(index + 1)}};
    sc_rect box = {-15, -13, 30, 26};
    sc_push(view);
    sc_translate(view, at);
    sc_rotate(view, (float)(index % 3) * 0.2f);
    if (index % 5 == 1)
        sc_set_radial_gradient(view, sc_v2(-5, -5), 20, stops, 2);
    if (index % 8 == 7)
        sc_clip_rectangle(view, box, 12);
    sc_begin_path(view);
    sc_cubic_to(view, sc_v2(-14, 12), sc_v2(50, -40), sc_v2(-10, -12));
    sc_line_to(view, sc_v2(15, 14));
    if (index % 4 == 0)
        sc_fill(view, index / 4 % 2, color_at(index));
    else if (index % 4 == 1)
        sc_stroke(view, &(sc_pen){4, index % 3, index / 3 % 3, .dashes = {9}, index % 8 / 4},
                  color_at(index));
    else if (index % 4 == 2)
        sc_box_shadow(view, box, 4, (float)(index % 8), color_at(index));
    else
        sc_draw_sprite(view, &(sc_sprite_desc){art->checks, .pivot = {0.5f, 0.5f},
                                               .filter = SC_FILTER_SMOOTH_EDGES});
    sc_pop(view);
}

static void draw_triangle(sc_channel *view, const gallery *art, sc_vec2 at, int index) {
    const sc_vertex_2d corners[] = {{{at.x - 18, at.y - 15}, 0, 0, color_at(index)},
                                    {{at.x + 19, at.y - 9}, 1, 0, color_at(index + index % 2)},
                                    {{at.x - 4, at.y + 19}, 0.3f, 1, color_at(index)}};
    sc_draw_triangles(view, &(sc_triangles){corners, 3, .texture = {index % 3 ? art->checks.id : 0},
                                            index / 2 % 2});
}

static void draw_effect(sc_channel *view, const gallery *art, sc_vec2 at, int index) {
    sc_sprite_desc desc = {.texture = index % 2 ? art->rings : art->ball,
                           .x = at.x,
                           .y = at.y,
                           .width = 60,
                           .height = 48,
                           .scale = 0.55f,
                           .pivot = {0.5f, 0.5f},
                           .rotation = index % 5 < 3 ? 0 : 0.3f,
                           .flip_x = index % 7 == 3,
                           .filter = index % 3,
                           .flash = index % 5 < 2 ? color_at(index) : 0,
                           .palette = index % 4 == 1 ? art->checks : (sc_texture){0}};
    if (index % COLUMNS < 3)
        sc_draw_sprite(view, &desc);
    else if (index % COLUMNS < 5)
        sc_draw_repeated(view, &desc, sc_v2(index, 2.5f));
    else
        sc_draw_nine_slice(view, &desc, &(sc_nine_slice){12, 12, 12, 12, .repeats = index % 3});
}

static void draw_gradient(sc_channel *view, const gallery *art, sc_vec2 at, int index) {
    (void)art;
    sc_gradient(view, (sc_rect){at.x - 18, at.y - 18, 36.5f, 36}, color_at(index),
                color_at(index + 1), color_at(index + 2), color_at(index + 3));
}

static void draw_stroke(sc_channel *view, const gallery *art, sc_vec2 at, int index) {
    (void)art;
    float width = 0.4f + index % COLUMNS * 0.6f;
    sc_ring(view, at, 15, width, color_at(index));
    sc_circle(view, at, 1.5f * width, color_at(index + 1));
    sc_line(view, sc_v2(at.x - 17, at.y - index / 2.f), sc_v2(at.x + 17, at.y + 9), width,
            color_at(index + 2));
}

static void draw_polygon(sc_channel *view, const gallery *art, sc_vec2 at, int index) {
    (void)art;
    sc_vec2 points[3 + COLUMNS];
    int count = 3 + index % COLUMNS;
    for (int i = 0; i < count; i++) {
        float angle = index + (index % 2 ? 2 : -2) * SC_PI * i / count;
        points[i] = sc_v2(at.x + 18 * sc_cos(angle), at.y + 18 * sc_sin(angle));
    }
    sc_polygon(view, points, count, color_at(index));
}

static void draw_text(sc_channel *view, const gallery *art, sc_vec2 at, int index) {
    (void)art;
    sc_text_style style = {.size = 9 + index % COLUMNS,
                           .color = color_at(index),
                           .shadow = index % 2 ? SC_BLACK : 0,
                           .align = SC_ALIGN_CENTER,
                           .anchor = SC_ANCHOR_MIDDLE,
                           .wrap_width = 36,
                           .bold = index % 3 == 0};
    sc_draw_text(view, &style, at.x, at.y, "Zoë %d¥", index);
}

static void draw_tile_map(sc_channel *view, const gallery *art, sc_vec2 at, int index) {
    const uint16_t cells[] = {1, 2, 0, 16, 6, 7, 11, 0, 10};
    sc_draw_tile_map(view, &(sc_tile_map){art->ball, 8, 8, cells, 3, 3, at.x - 18, at.y - 18,
                                          1 + index % 3 / 4.f, .filter = index % 2});
}

static void draw_target(sc_channel *view, const gallery *art, sc_vec2 at, int index) {
    if (index == 0) {
        sc_begin_target(view, art->target);
        sc_clear(view, SC_TRANSPARENT);
        draw_stroke(view, art, sc_v2(16, 16), 3);
        sc_end_target(view);
    }
    sc_sprite(view, art->target, at.x - 16, at.y - 16);
}

static void draw_sky(sc_channel *view, const gallery *art) {
    for (int half = 0; half < 2; half++) {
        sc_set_viewport(view, (sc_rect){160 * half, 0, 160, 180});
        sc_set_camera(view, &(sc_camera){.target = {1, 0.2f, -1}, .up = {0.2f, 1, 0}});
        sc_draw_sky(view,
                    &(sc_sky){SC_RGB(50, 100, 200), HAZE, SC_RGB(90, 60, 30),
                              half ? art->checks : (sc_texture){0}, .filter = SC_FILTER_BILINEAR});
    }
}

static void draw_billboards(sc_channel *view, const gallery *art) {
    sc_billboard boards[24];
    for (int i = 0; i < 24; i++)
        boards[i] = (sc_billboard){{3 * sc_cos(i), 1.5f * sc_sin(i * 2), -4 - i % 5},
                                   1.2f,
                                   .rotation = i % 3,
                                   .color = color_at(i)};
    sc_set_fog(view, &(sc_fog){.color = HAZE, .start = 5, .end = 12});
    sc_draw_billboards(view, &(sc_material){.texture = art->ball, .alpha_test = true}, boards, 8);
    sc_draw_billboards(view, &(sc_material){.texture = art->ball, .filter = SC_FILTER_BILINEAR},
                       boards + 8, 16);
}

static void draw_geometry(sc_channel *view, const gallery *art) {
    sc_set_camera(view, &(sc_camera){.position = {1, 3, 7}, .target = {0, 1, 0}});
    sc_set_light(view, &(sc_light){{-1, -3, -2}, SC_RGB(190, 180, 160), .ambient = 0xff505a6e});
    sc_set_fog(view, &(sc_fog){.color = HAZE, .start = 5, .end = 60});
    const sc_vertex ground[] = {{.position = {-99, 0, -99}},
                                {.position = {-99, 0, 99}},
                                {.position = {99, 0, 99}},
                                {.position = {99, 0, -99}}};
    sc_material material = {.texture = art->checks,
                            .filter = SC_FILTER_BILINEAR,
                            .mapping = {.u_axis = {0.25f, 0, 0}, .v_axis = {0, 0.25f, 0.25f}}};
    sc_draw_face(view, &material, ground, 4);
    for (int i = 0; i < 12; i++) {
        material.texture = i % 3 == 0 ? (sc_texture){0} : i % 3 == 1 ? art->ball : art->checks;
        material.color = color_at(i);
        material.filter = i % 2;
        material.blend = i % 5;
        material.alpha_test = i == 4;
        sc_mat4 transform = sc_mat4_place(sc_v3(i % 4 * 2.6f - 4, 1, 2 - i * 0.9f),
                                          sc_quat_euler(i, i / 2.f, 0), 0.7f);
        sc_draw_mesh(view, art->cube, &material, &transform);
    }
    sc_vertex strip[10];
    for (int i = 0; i < 10; i++)
        strip[i] = (sc_vertex){{i - 5, 2.8f + i % 2 / 2.f, sc_sin(i)}, .color = color_at(i)};
    sc_draw_triangle_strip(view, &(sc_material){.two_sided = true}, strip, 10);
}

static void draw_shading(sc_channel *view, const gallery *art) {
    sc_set_camera(view, &(sc_camera){{1, 4, 7}, .target = {0, 0.5f, 0}, .antialias = true});
    sc_set_light(view, &(sc_light){{2, -3, -1}, SC_RGB(170, 160, 140), .ambient = 0xff303a50});
    sc_set_shadows(view, &(sc_shadows){.radius = 9, .size = 256});
    const sc_point_light lamps[] = {{{-3, 1, 3}, SC_RGB(255, 90, 40), 2, .range = 4},
                                    {{3, 4, 3}, .direction = {0, -1, 0}, .outer_angle = 0.4f},
                                    {{0, 2, -2}, SC_RGB(40, 90, 255), .per_vertex = true}};
    sc_set_point_lights(view, lamps, 3);
    const sc_vertex ground[] = {
        {{-99, 0, -99}, .u = 0}, {{0, 0, 99}, .u = 20, .v = 40}, {{99, 0, -99}, .u = 40}};
    sc_draw_face(view, &(sc_material){art->checks, .filter = SC_FILTER_TRILINEAR, .specular = HAZE},
                 ground, 3);
    const sc_mapping around = {{-1, -1, -1}, {0.5f, 0, 0.5f}, .v_axis = {0, 0.5f, 0.5f}};
    const sc_material materials[] = {
        {.specular = SC_WHITE, .shininess = 4},
        {art->ball, .alpha_test = true, .two_sided = true, .mapping = around},
        {.color = color_at(1), .shading = SC_SHADING_PER_VERTEX},
        {.color = SC_BLACK, .emission_texture = art->ball, .mapping = around},
        {.color = color_at(0), .blend = SC_BLEND_ALPHA},
        {.light_map = art->checks}};
    for (int i = 0; i < 6; i++) {
        sc_mat4 place = sc_mat4_place(sc_v3(1.7f * i - 4.4f, 1, i % 2 ? 1.5f : -1),
                                      sc_quat_euler(i, 0, 0), 0.7f);
        sc_draw_mesh(view, art->cube, &materials[i], &place);
    }
}

static void draw_orthographic(sc_channel *view, const gallery *art) {
    sc_set_camera(view, &(sc_camera){{9, 5, 6}, .orthographic_height = 6});
    sc_cube_map cube = {.filter = SC_FILTER_BILINEAR};
    for (int i = 0; i < 6; i++)
        cube.faces[i] = i % 2 ? art->checks : art->ball;
    sc_draw_cube_sky(view, &cube);
    sc_set_light(view, &(sc_light){{-1, -3, -2}, SC_WHITE, .ambient = 0xff505a6e});
    sc_draw_mesh(view, art->cube, &(sc_material){.color = color_at(2)}, NULL);
    const sc_vertex decal[] = {{.position = {1, -0.8f, 0.8f}},
                               {.position = {1, -0.8f, -0.8f}},
                               {.position = {1, 0.8f, 0}}};
    sc_draw_face(view, &(sc_material){.depth_bias = 1}, decal, 3);
    for (int i = 0; i < 7; i++) {
        const sc_vertex ends[] = {{{i - 3, -1, -3}, .color = color_at(i)},
                                  {.position = {i - 3, -1, 3}}};
        sc_draw_lines(view, NULL, ends, 2, 1 + i / 2.f);
    }
}

static const struct {
    const char *name;
    void (*draw_cell)(sc_channel *view, const gallery *art, sc_vec2 at, int index);
    void (*draw_whole)(sc_channel *view, const gallery *art);
} scenes[] = {{"fill", draw_fill, NULL},         {"blit", draw_blit, NULL},
              {"sprite", draw_sprite, NULL},     {"mirrored", draw_mirrored, NULL},
              {"effect", draw_effect, NULL},     {"gradient", draw_gradient, NULL},
              {"stroke", draw_stroke, NULL},     {"polygon", draw_polygon, NULL},
              {"path", draw_path, NULL},         {"triangle", draw_triangle, NULL},
              {"text", draw_text, NULL},         {"tile-map", draw_tile_map, NULL},
              {"target", draw_target, NULL},     {"sky", NULL, draw_sky},
              {"geometry", NULL, draw_geometry}, {"billboard", NULL, draw_billboards},
              {"shading", NULL, draw_shading},   {"orthographic", NULL, draw_orthographic}};

static void draw(sc_engine *engine, void *user) {
    const gallery *art = user;
    sc_channel *view = sc_open_channel(engine, 0);
    sc_clear(view, SC_RGB(70, 80, 110));
    for (size_t i = 0; i < sizeof scenes / sizeof *scenes; i++) {
        if (strcmp(scenes[i].name, art->scene) != 0)
            continue;
        for (int cell = 0; scenes[i].draw_cell && cell < COLUMNS * BLENDS; cell++)
            scenes[i].draw_cell(view, art, enter_cell(view, cell), cell);
        if (scenes[i].draw_whole)
            scenes[i].draw_whole(view, art);
        return;
    }
    sc_quit_with_error(engine, "there is no scene \"%s\"", art->scene);
}

static bool start(sc_engine *engine, void *user, sc_error *error) {
    sc_color ball[SIZE][SIZE], checks[SIZE][SIZE];
    uint8_t rings[SIZE][SIZE];
    for (int y = 0; y < SIZE; y++)
        for (int x = 0; x < SIZE; x++) {
            float distance = sc_vec2_length(sc_v2(x - 15.5f, y - 15.5f));
            ball[y][x] = sc_with_opacity(SC_RGB(255, 8 * x, 8 * y), (16 - distance) / 3);
            rings[y][x] = (uint8_t)(distance * 4);
            checks[y][x] = (x ^ y) & 8 ? SC_RGB(70, 130, 80) : SC_RGB(200, 220, 160);
        }
    sc_vertex corners[8];
    for (int i = 0; i < 8; i++)
        corners[i] = (sc_vertex){.position = {i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1}};
    const uint32_t faces[] = {0, 2, 3, 1, 4, 5, 7, 6, 0, 1, 5, 4,
                              2, 6, 7, 3, 0, 4, 6, 2, 1, 3, 7, 5};

    gallery *art = user;
    art->ball = sc_create_texture(engine, &(sc_texture_desc){SIZE, SIZE, .pixels = ball}, error);
    art->checks = sc_create_texture(
        engine, &(sc_texture_desc){SIZE, SIZE, .pixels = checks, .mipmaps = true}, error);
    art->rings = sc_create_texture(
        engine, &(sc_texture_desc){SIZE, SIZE, .format = SC_PIXELS_PALETTE8, .pixels = rings},
        error);
    art->target =
        sc_create_texture(engine, &(sc_texture_desc){SIZE, SIZE, .kind = SC_TEXTURE_TARGET}, error);
    art->cube = sc_create_mesh(engine,
                               &(sc_mesh_desc){corners, 8, NULL, faces, 24, SC_FACES,
                                               (uint8_t[]){4, 4, 4, 4, 4, 4}, 6, .flat = true},
                               error);
    return art->ball.id && art->checks.id && art->target.id && art->rings.id && art->cube.id;
}

sc_game gallery_game(gallery *art) {
    return (sc_game){.user = art, .width = 320, .height = 180, .start = start, .draw = draw};
}
