/* A renderer that skips unchanged tiles always shows what one that draws everything does. */
#include <scanout/scanout.h>

#include "engine/render/draw/frame.h"
#include "engine/render/record/meshes.h"
#include "tests/unit/render/checks.h"

enum { WIDTH = 400, HEIGHT = 200, SURFACES = 3, THINGS = 26, KINDS = 22, SIDE = 8, KNOBS = 8 };
#ifdef __SANITIZE_THREAD__
enum { FRAMES = 150 };
#else
enum { FRAMES = 1600 };
#endif
enum { FIXED, STREAMING, INDEXED, SWAP, TARGET, IN_ORDER, TEXTURES };

/* Each knob is from 0 to 1, and feeds another field of the order. */
typedef struct thing {
    int kind, channel, texture;
    bool is_gone;
    sc_vec2 at;
    sc_color color;
    float knobs[KNOBS];
} thing;

/* Two of these get the same calls. */
typedef struct stage {
    offscreen *screen;
    sc_texture textures[TEXTURES];
    sc_mesh mesh, rigged;
    uint32_t surfaces[SURFACES][WIDTH * HEIGHT], mirror[WIDTH * HEIGHT];
    int on_screen;
} stage;

static stage stages[2];
static thing things[THINGS];

static void random_texels(random_source *random, sc_color texels[SIDE * SIDE]) {
    for (int i = 0; i < SIDE * SIDE; i++)
        texels[i] = random_bits(random) | 0x80000000;
}

static void remake_texture(stage *on, int which, random_source random) {
    static const sc_texture_kind kinds[] = {SC_TEXTURE_FIXED,     SC_TEXTURE_STREAMING,
                                            SC_TEXTURE_STREAMING, SC_TEXTURE_STREAMING,
                                            SC_TEXTURE_TARGET,    SC_TEXTURE_TARGET};
    sc_color texels[SIDE * SIDE];
    random_texels(&random, texels);
    sc_destroy_texture(&on->screen->engine, on->textures[which]);
    sc_texture_desc desc = {which == SWAP ? SIDE * SIDE : SIDE,
                            which == SWAP ? 1 : SIDE,
                            kinds[which],
                            which == INDEXED ? SC_PIXELS_PALETTE8 : SC_PIXELS_ARGB8888,
                            texels,
                            .in_order = which == IN_ORDER};
    on->textures[which] = sc_create_texture(&on->screen->engine, &desc, NULL);
}

static void reshape_mesh(stage *on, random_source random) {
    sc_vertex corners[3] = {{{-1, -1, 0}, 0, 0, 0}, {{1, -1, 0}, 1, 0, 0}, {{0, 1, 0}, 0, 1, 0}};
    corners[2].position.x = random_float(&random, -1, 1);
    sc_mesh_desc desc = {corners, .vertex_count = 3};
    if (on->mesh.id)
        sc_update_mesh(&on->screen->engine, on->mesh, &desc, NULL);
    else
        on->mesh = sc_create_mesh(&on->screen->engine, &desc, NULL);
}

static void change_resource(stage *on, random_source random) {
    sc_engine *engine = &on->screen->engine;
    sc_color texels[256];
    for (size_t i = 0; i < COUNT_OF(texels); i += (size_t)SIDE * SIDE)
        random_texels(&random, texels + i);
    sc_texture streamed = on->textures[random_int(&random, STREAMING, SWAP)];
    size_t pitch;
    switch (random_int(&random, 0, 5)) {
    case 0:
        sc_update_texture(engine, streamed, texels, 0, NULL);
        break;
    case 1:
        sc_update_texture_part(engine, streamed, (sc_rect){1, 0, 4, 1}, texels, 0, NULL);
        break;
    case 2:
        sc_set_texture_palette(engine, on->textures[INDEXED], texels, NULL);
        break;
    case 3:
        for (char *row = sc_lock_texture(engine, on->textures[STREAMING], &pitch, NULL),
                  *end = row + SIDE * pitch;
             row < end; row += pitch)
            memcpy(row, texels, SIDE * sizeof *texels);
        sc_unlock_texture(engine, on->textures[STREAMING]);
        break;
    case 4:
        reshape_mesh(on, random);
        break;
    default:
        remake_texture(on, random_int(&random, 0, TEXTURES - 1), random);
    }
}

/* ---- Every kind of order ---- */

static void draw_sprite(const stage *on, sc_channel *view, const thing *it) {
    const float *k = it->knobs;
    sc_sprite_desc desc = {on->textures[it->texture],
                           .x = it->at.x,
                           it->at.y,
                           .scale = 2 + 5 * k[0],
                           .rotation = k[1] > 0.5f ? k[1] : 0,
                           .flip_x = k[2] > 0.7f,
                           .flip_y = k[3] > 0.7f,
                           .tint = it->color,
                           .filter = (int)(k[4] * 3)};
    if (it->kind == 2)
        desc.flash = SC_RGBA(255, 0, 0, k[5] * 255);
    if (it->kind == 3) {
        desc.texture = on->textures[INDEXED];
        desc.palette = on->textures[SWAP];
    }
    if (it->kind == 4 && k[6] > 0.5f)
        sc_draw_repeated(view, &desc, sc_v2(9 * k[5], 0));
    else if (it->kind == 4)
        sc_draw_nine_slice(
            view,
            &(sc_sprite_desc){desc.texture, .x = desc.x, desc.y, 60, 30, .filter = desc.filter},
            &(sc_nine_slice){.left = 1 + (int)(k[5] * 4), .repeats = k[0] > 0.5f});
    else
        sc_draw_sprite(view, &desc);
}

static void draw_shape(const stage *on, sc_channel *view, const thing *it) {
    const float *k = it->knobs;
    sc_vec2 at = it->at,
            corners[] = {at, {at.x + 50 * k[0], at.y + 3}, {at.x + 9, at.y + 9 + 40 * k[1]}};
    sc_rect area = {at.x, at.y, 5 + 60 * k[0], 5 + 40 * k[1]};
    sc_vertex_2d vertices[3];
    for (int i = 0; i < 3; i++)
        vertices[i] = (sc_vertex_2d){corners[i], k[2 + i], k[3 + i],
                                     k[6] > 0.5f ? it->color + 99 * i : it->color};
    switch (it->kind) {
    case 5:
        sc_rectangle(view, area, it->color);
        break;
    case 6:
        sc_gradient(view, area, it->color, SC_RGB(k[2] * 255, 0, 0), RED, SC_RGB(0, k[3] * 255, 0));
        break;
    case 7:
        sc_ring(view, at, 30 * k[0], 1 + 9 * k[1], it->color);
        break;
    case 8:
        sc_polygon(view, corners, 3, it->color);
        break;
    case 9:
        sc_set_linear_gradient(view, at, sc_v2(at.x + 40, at.y + 40 * k[2]),
                               (sc_color_stop[]){{0, RED}, {k[3], it->color}}, 2);
        sc_rounded_rectangle(view, area, 20 * k[4], SC_WHITE);
        break;
    case 10:
        sc_begin_path(view);
        sc_cubic_to(view, corners[0], corners[1], corners[2]);
        sc_stroke(
            view,
            &(sc_pen){1 + 9 * k[2], .cap = (int)(k[3] * 3), .dashes = {5 + 9 * k[4]}, 1, 9 * k[5]},
            it->color);
        break;
    case 11:
        sc_box_shadow(view, area, 9 * k[2], 9 * k[3], it->color);
        break;
    case 12:
        sc_clip_rectangle(view, area, 20 * k[2]);
        sc_clear(view, it->color);
        break;
    case 13:
        sc_draw_triangles(view, &(sc_triangles){vertices, 3, .texture = on->textures[it->texture]});
        break;
    default:
        sc_text(view, at.x, at.y, it->color, "%d", (int)(k[0] * 99));
    }
}

static void draw_scene(const stage *on, sc_channel *view, const thing *it) {
    const float *k = it->knobs;
    sc_texture texture = on->textures[it->texture];
    sc_material material = {texture, it->color, .scroll = {k[0], 0}, .two_sided = true};
    sc_mat4 place = sc_mat4_translation(sc_v3(k[1], 0, -3));
    const sc_vertex floor[] = {
        {{-3, -2, -4}, 0, 0, 0}, {{3, -2, -4}, 1, 0, 0}, {{k[2], 3, -4}, 0, 1, 0}};
    sc_set_viewport(view, (sc_rect){it->at.x, it->at.y, 70, 50});
    sc_set_camera(view, &(sc_camera){.position = {0, 0, k[3]}, .target = {0, 0, -9}});
    sc_set_light(view,
                 &(sc_light){{k[4] - 0.5f, -0.2f, -1}, SC_WHITE, .ambient = SC_RGB(60, 60, 60)});
    if (it->kind == 15)
        sc_set_fog(view, &(sc_fog){GREEN, 1, .end = 5 + 9 * k[5]});
    if (it->kind == 16)
        sc_set_point_lights(view, &(sc_point_light){{k[5], 0, -2}, .color = RED}, 1);
    if (it->kind == 17) {
        sc_set_shadows(view, &(sc_shadows){{0, 0, -3}, 2 + 3 * k[5], .size = 32});
        material.emission_texture = on->textures[STREAMING];
    }
    if (it->kind == 18)
        sc_draw_sky(view, &(sc_sky){it->color, SC_RGB(0, 0, k[5] * 255), .ground = RED});
    if (it->kind == 19)
        sc_draw_cube_sky(view, &(sc_cube_map){.faces = {texture, texture, texture, texture,
                                                        on->textures[FIXED], texture}});
    if (it->kind == 20)
        sc_draw_billboards(view, &material, &(sc_billboard){{k[5], 0, -2 - 2 * k[6]}, .width = 1},
                           1);
    if (it->kind == 21)
        render_draw_mesh(
            view, __func__, on->rigged, NULL, &place,
            &(stance){(sc_mat4[]){sc_mat4_scaling(sc_v3(1, 1 + k[5], 1))}, &k[6], 1, 1});
    sc_draw_face(view, NULL, floor, 3);
    sc_draw_mesh(view, on->mesh, &material, &place);
}

static void draw_thing(const stage *on, sc_channel *view, const thing *it) {
    sc_push(view);
    sc_set_blend(view, it->knobs[7] < 0.6f ? SC_BLEND_ALPHA : 1 + (int)(it->knobs[7] * 100) % 5);
    if (it->kind == 0)
        sc_sprite(view, on->textures[it->texture], it->at.x, it->at.y);
    else
        (it->kind < 5 ? draw_sprite : it->kind < 15 ? draw_shape : draw_scene)(on, view, it);
    sc_pop(view);
}

/* ---- Frames ---- */

static thing random_thing(random_source *random, int kind) {
    thing made = {kind, .color = random_bits(random) | 0x80000000};
    made.channel = random_int(random, 0, 3);
    made.texture = random_int(random, 0, TEXTURES - 1);
    made.at.x = random_float(random, -9, WIDTH - 30);
    made.at.y = random_float(random, -9, HEIGHT - 30);
    for (int i = 0; i < KNOBS; i++)
        made.knobs[i] = random_float(random, 0.01f, 0.99f);
    return made;
}

static void change_thing(random_source *random) {
    thing *it = &things[random_int(random, 0, THINGS - 1)],
          *other = &things[random_int(random, 0, THINGS - 1)];
    thing fresh = random_thing(random, it->kind), was = *it;
    int choice = random_int(random, 0, KNOBS + 5);
    if (choice < KNOBS)
        it->knobs[choice] = fresh.knobs[choice];
    it->is_gone ^= choice == KNOBS;
    it->color = choice == KNOBS + 1 ? fresh.color : it->color;
    it->at = choice == KNOBS + 2 ? other->at : it->at;
    it->texture = choice == KNOBS + 3 ? fresh.texture : it->texture;
    it->channel = choice == KNOBS + 4 ? fresh.channel : it->channel;
    if (choice == KNOBS + 5) {
        *it = *other;
        *other = was;
    }
}

/* Now and then a texture changes or a target is drawn into, between any two orders. */
static void record(stage *on, random_source random) {
    offscreen *screen = on->screen;
    sc_channel *views[4] = {offscreen_begin(screen), sc_open_channel(&screen->engine, 1),
                            sc_open_channel(&screen->engine, 2)};
    views[3] = render_open_interface(screen->engine.render, &screen->engine);
    for (const thing *it = things; it < things + THINGS; it++) {
        if (random_one_in(&random, 3 * THINGS))
            change_resource(on, random);
        if (random_one_in(&random, 8 * THINGS)) {
            sc_begin_target(views[0], on->textures[random_int(&random, TARGET, IN_ORDER)]);
            sc_circle(views[0], sc_v2(4, 4), 3, random_bits(&random));
            sc_end_target(views[0]);
        }
        if (!it->is_gone)
            draw_thing(on, views[it->channel], it);
    }
    render_end_recording(screen->engine.render);
}

static void show(stage *on, bool is_dropped) {
    offscreen *screen = on->screen;
    int next = (on->on_screen + 1) % SURFACES;
    render_settle_frame(screen->engine.render, !is_dropped);
    screen->target.surface.pixels = on->surfaces[next];
    screen->target.surface_index = next;
    if (!is_dropped)
        offscreen_draw(screen, screen->frame);
    screen->retired = screen->frame;
    if (!is_dropped && !render_is_repeat(render_drawing(screen->engine.render)))
        on->on_screen = next;
}

/* As after a VT switch, the surfaces hold anything. */
static void change_screen(stage *on, random_source random, bool skips) {
    offscreen *screen = on->screen;
    bool is_small = random_one_in(&random, 2), is_composed = random_one_in(&random, 2);
    screen->width = is_small ? 150 : WIDTH;
    screen->height = is_small ? 70 : HEIGHT;
    kif_box box = {is_small ? 9 : 0, 0, is_small ? WIDTH - 20 : WIDTH, HEIGHT};
    int rotation = random_one_in(&random, 3) ? 180 : 0;
    screen->target.placement =
        (placement){screen->width, screen->height, WIDTH, HEIGHT, rotation, box};
    screen->target.composed =
        (placement){WIDTH, HEIGHT, WIDTH, HEIGHT, rotation, {0, 0, WIDTH, HEIGHT}};
    composition plan = {WIDTH, HEIGHT, box, SC_SCALER_SMOOTH, 0};
    render_set_composition(screen->engine.render, is_composed ? &plan : &(composition){0});
    render_keep_pictures(screen->engine.render, random_one_in(&random, 2));
    render_want_damage(screen->engine.render, random_one_in(&random, 2));
    if (random_one_in(&random, 2)) {
        screen->target.era += skips;
        memset(on->surfaces, 0x5a, sizeof on->surfaces);
    }
}

static void open_stage(stage *on, bool skips) {
    *on = (stage){.screen = offscreen_create(WIDTH, HEIGHT)};
    on->screen->target.era = skips;
    on->screen->target.mirror = on->mirror;
    for (int i = 0; i < TEXTURES; i++)
        remake_texture(on, i, (random_source){i});
    reshape_mesh(on, (random_source){1});
    rig_desc rig = {(influence[]){{0, 1}, {0, 1}, {0, 1}}, 1, 1,
                    (morph_offset[3]){{.position = {-2, 0, 0}}}, 1};
    assert_true(render_rig_mesh(&on->screen->engine, on->mesh, &rig, NULL));
    on->rigged = on->mesh;
    on->mesh.id = 0;
    reshape_mesh(on, (random_source){0});
}

static int tiles_drawn(const stage *on) {
    const tile_mask *tiles = &render_drawing(on->screen->engine.render)->changes.picture_tiles;
    return tiles->is_whole ? tiles->most : tiles->count;
}

static void assert_damage_covers(const stage *on, const uint32_t *before) {
    static uint32_t patched[WIDTH * HEIGHT];
    kif_box boxes[8];
    memcpy(patched, before, sizeof patched);
    for (int i = render_damage(render_drawing(on->screen->engine.render), boxes, 8) - 1; i >= 0;
         i--)
        for (int y = boxes[i].y; y < boxes[i].y + boxes[i].height; y++)
            memcpy(patched + (y * WIDTH + boxes[i].x), on->mirror + (y * WIDTH + boxes[i].x),
                   boxes[i].width * sizeof *patched);
    assert_true(memcmp(patched, on->mirror, sizeof patched) == 0);
}

TEST(skipping_equals_a_full_redraw_whatever_changes) {
    static uint32_t before[WIDTH * HEIGHT];
    random_source random = {19};
    int drawn[2] = {0, 0};
    open_stage(&stages[0], true);
    open_stage(&stages[1], false);
    for (int frame = 0; frame < FRAMES; frame++) {
        for (int i = 0; i < THINGS && frame % 200 == 0; i++)
            things[i] = random_thing(&random, i % KINDS);
        if (!random_one_in(&random, 4))
            change_thing(&random);
        bool is_dropped = random_one_in(&random, 15), is_reconnected = random_one_in(&random, 40);
        random_source seed = {random_bits(&random)};
        memcpy(before, stages[0].mirror, sizeof before);
        for (int i = 0; i < 2; i++) {
            if (is_reconnected && !is_dropped)
                change_screen(&stages[i], seed, i == 0);
            record(&stages[i], seed);
            show(&stages[i], is_dropped);
            drawn[i] += tiles_drawn(&stages[i]);
        }
        if (memcmp(stages[0].surfaces[stages[0].on_screen], stages[1].mirror, sizeof before) != 0 ||
            memcmp(stages[0].mirror, stages[1].mirror, sizeof before) != 0)
            fail_msg("frame %d differs", frame);
        if (!is_dropped)
            assert_damage_covers(&stages[0], before);
    }
    assert_in_range(drawn[0], 1, drawn[1] * 3 / 4);
    assert_int_equal(offscreen_counts(stages[0].screen).orders_invalid, 0);
    offscreen_destroy(stages[0].screen);
    offscreen_destroy(stages[1].screen);
}

/* Padding, or an address in either buffer, would make some order seem new. */
TEST(a_still_picture_of_every_kind_is_drawn_once) {
    random_source random = {20};
    stage *on = &stages[0];
    open_stage(on, true);
    for (int round = 0; round < 12; round++) {
        for (int i = 0; i < THINGS; i++)
            things[i] = random_thing(&random, (i + round) % KINDS);
        for (int frame = 0; frame < 3; frame++) {
            sc_channel *view = offscreen_begin(on->screen);
            for (int i = 0; i < frame; i++)
                sc_set_linear_gradient(view, sc_v2(0, 0), sc_v2(9, 9),
                                       &(sc_color_stop){0, random_bits(&random)}, 1);
            sc_reset_gradient(view);
            for (const thing *it = things; it < things + THINGS; it++)
                draw_thing(on, view, it);
            render_end_recording(on->screen->engine.render);
            show(on, false);
            assert_int_equal(render_is_repeat(render_drawing(on->screen->engine.render)),
                             frame > 0);
            assert_int_equal(tiles_drawn(on) == 0, frame > 0);
            if (round == 0)
                assert_int_equal(render_drew_most(render_drawing(on->screen->engine.render)),
                                 frame == 0);
        }
    }
    offscreen_destroy(on->screen);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(skipping_equals_a_full_redraw_whatever_changes),
        cmocka_unit_test(a_still_picture_of_every_kind_is_drawn_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
