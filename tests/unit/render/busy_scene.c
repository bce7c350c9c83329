#include "tests/unit/render/busy_scene.h"

#include <math.h>
#include <stdlib.h>

#include "engine/base/util.h"

enum { TEXTURES = 6, GRID = 14, MOST_POINTS = 12, FLAT_ORDERS = 30, SCENE_ORDERS = 24 };

typedef struct painter {
    offscreen *screen;
    sc_channel *view;
    uint64_t state;
    bool is_wild;
    sc_texture textures[TEXTURES], target;
    sc_mesh terrain;
} painter;

/* C leaves the order of arguments open, so a number depends on where it is asked for, and not on
 * when. `roll` makes all numbers new. */
#define BITS() bits_at(paint, __COUNTER__)
#define PICK(count) ((int)(BITS() % (count)))
#define ONE_IN(count) (PICK(count) == 0)
#define NUMBER(low, high) number_at(paint, __COUNTER__, low, high)
#define COLOR() (BITS() | (ONE_IN(2) ? SC_BLACK : 0))
#define POINT() sc_v2(NUMBER(-40, 300), NUMBER(-40, 190))
#define VECTOR(reach) \
    sc_v3(NUMBER(-(reach), reach), NUMBER(-(reach), reach), NUMBER(-(reach), reach))
#define RECT() ((sc_rect){NUMBER(-40, 250), NUMBER(-40, 140), NUMBER(1, 200), NUMBER(1, 120)})
#define TEXTURE() \
    (paint->is_wild && ONE_IN(20) ? (sc_texture){BITS()} : paint->textures[PICK(TEXTURES)])

static uint32_t bits_at(const painter *paint, uint32_t place) {
    return (uint32_t)sc_hash(&place, sizeof place, paint->state);
}

static void roll(painter *paint) {
    paint->state = sc_hash(NULL, 0, paint->state);
}

static float number_at(const painter *paint, uint32_t place, float low, float high) {
    static const float wild[] = {NAN,  INFINITY, -INFINITY, 0,     3e38f, -3e38f, 1e20f,  -1e12f,
                                 4e8f, -4e8f,    1e6f,      -9e3f, 1e-3f, -1,     1e-12f, 70000};
    uint32_t bits = bits_at(paint, place);
    if (paint->is_wild && bits % 32 == 0)
        return wild[bits / 32 % COUNT_OF(wild)];
    return low + (high - low) * (float)(bits >> 8) / 0x1p24f;
}

/* ---- Resources ---- */

static sc_texture make_texture(painter *paint, int index) {
    uint32_t pixels[70 * 70], palette[256];
    for (size_t i = 0; i < COUNT_OF(pixels); i++)
        pixels[i] = palette[i % COUNT_OF(palette)] =
            bits_at(paint, (uint32_t)i) | (i % 3 ? SC_BLACK : 0);
    roll(paint);
    sc_texture_desc desc = {.width = index == 0 ? 32 : 1 + PICK(70),
                            .height = index == 0 ? 32 : 1 + PICK(70),
                            .kind = index == 1 ? SC_TEXTURE_STREAMING : SC_TEXTURE_FIXED,
                            .format = index % 4,
                            .pixels = pixels,
                            .palette = palette,
                            .mipmaps = index != 1 && !ONE_IN(3)};
    return sc_create_texture(&paint->screen->engine, &desc, NULL);
}

static sc_mesh make_terrain(painter *paint) {
    sc_vertex vertices[GRID * GRID];
    uint32_t indices[(GRID - 1) * (GRID - 1) * 6], *next = indices;
    for (int z = 0; z < GRID; z++)
        for (int x = 0; x < GRID; x++) {
            roll(paint);
            int at = z * GRID + x;
            vertices[at] = (sc_vertex){
                {x - GRID / 2.f, NUMBER(-1, 0), z - GRID / 2.f}, x / 3.f, z / 3.f, COLOR()};
            const uint32_t corners[] = {at, at + GRID, at + 1, at + 1, at + GRID, at + GRID + 1};
            for (int i = 0; x < GRID - 1 && z < GRID - 1 && i < 6; i++)
                *next++ = corners[i];
        }
    sc_mesh_desc desc = {.vertices = vertices,
                         .vertex_count = COUNT_OF(vertices),
                         .indices = indices,
                         .index_count = COUNT_OF(indices),
                         .flat = ONE_IN(2)};
    return sc_create_mesh(&paint->screen->engine, &desc, NULL);
}

/* ---- Two dimensions ---- */

static void draw_sprite(painter *paint) {
    sc_sprite_desc sprite = {.texture = TEXTURE(),
                             .x = NUMBER(0, 260),
                             .y = NUMBER(0, 150),
                             .scale = ONE_IN(3) ? 1 : NUMBER(0.1f, 4),
                             .pivot = {NUMBER(0, 1), NUMBER(0, 1)},
                             .rotation = ONE_IN(2) ? 0 : NUMBER(-7, 7),
                             .flip_x = ONE_IN(4),
                             .flip_y = ONE_IN(4),
                             .tint = ONE_IN(2) ? 0 : COLOR(),
                             .fade = ONE_IN(4) ? NUMBER(0, 1) : 0,
                             .filter = PICK(2)};
    if (ONE_IN(3))
        sprite.source = (sc_rect){NUMBER(-9, 0), NUMBER(-9, 0), NUMBER(10, 50), NUMBER(10, 50)};
    sc_draw_sprite(paint->view, &sprite);
}

static void draw_polygon(painter *paint) {
    sc_vec2 points[MOST_POINTS], center = POINT();
    int count = 3 + PICK(MOST_POINTS - 2);
    float radius = NUMBER(1, 90), first = NUMBER(0, 7), turn = ONE_IN(2) ? 2 * SC_PI : -2 * SC_PI;
    for (int i = 0; i < count; i++) {
        float angle = first + turn * i / count;
        points[i] = sc_v2(center.x + radius * sc_cos(angle), center.y + radius / 2 * sc_sin(angle));
    }
    sc_polygon(paint->view, points, count, COLOR());
}

static void draw_tile_map(painter *paint) {
    uint16_t cells[6 * 5];
    for (size_t i = 0; i < COUNT_OF(cells); i++)
        cells[i] = bits_at(paint, (uint32_t)i) % (paint->is_wild ? 20 : 17);
    sc_draw_tile_map(paint->view,
                     &(sc_tile_map){paint->textures[0], 8, 8, cells, 6, 5, NUMBER(0, 200),
                                    NUMBER(0, 100), ONE_IN(2) ? 1 : NUMBER(0.5f, 3),
                                    .filter = PICK(2)});
}

static void draw_flat_order(painter *paint) {
    sc_channel *view = paint->view;
    roll(paint);
    sc_set_blend(view, ONE_IN(2) ? SC_BLEND_ALPHA : PICK(paint->is_wild ? 9 : 5));
    if (ONE_IN(10))
        sc_set_clip(view, RECT());
    else if (ONE_IN(3))
        sc_reset_clip(view);
    if (ONE_IN(8))
        sc_set_camera_2d(view, &(sc_camera_2d){POINT(), NUMBER(0.5f, 2),
                                               .rotation = ONE_IN(2) ? 0 : NUMBER(-3, 3)});
    else if (ONE_IN(3))
        sc_set_camera_2d(view, NULL);

    switch (PICK(13)) {
    case 0:
        sc_rectangle(view, RECT(), COLOR());
        break;
    case 1:
        sc_gradient(view, RECT(), COLOR(), COLOR(), COLOR(), COLOR());
        break;
    case 2:
        sc_line(view, POINT(), POINT(), NUMBER(0.2f, 9), COLOR());
        break;
    case 3:
        sc_circle(view, POINT(), NUMBER(0.2f, 50), COLOR());
        break;
    case 4:
        sc_ring(view, POINT(), NUMBER(1, 70), NUMBER(0.2f, 12), COLOR());
        break;
    case 5:
        draw_polygon(paint);
        break;
    case 6:
        draw_tile_map(paint);
        break;
    case 7:
        sc_draw_text(view,
                     &(sc_text_style){.size = paint->is_wild && ONE_IN(4) ? NAN : 6 + PICK(20),
                                      .color = COLOR(),
                                      .shadow = COLOR(),
                                      .align = PICK(3),
                                      .anchor = PICK(3),
                                      .wrap_width = NUMBER(20, 200),
                                      .spacing = NUMBER(0, 2),
                                      .bold = ONE_IN(2)},
                     NUMBER(0, 260), NUMBER(0, 150), "Zoë\t%d\xff\nfor ¥", PICK(999));
        break;
    case 8:
        sc_sprite(view, TEXTURE(), NUMBER(-20, 260), NUMBER(-20, 150));
        break;
    default:
        draw_sprite(paint);
    }
}

/* ---- Three dimensions ---- */

static sc_material pick_material(painter *paint) {
    sc_material material = {.texture = ONE_IN(4) ? (sc_texture){0} : TEXTURE(),
                            .color = ONE_IN(2) ? 0 : COLOR(),
                            .filter = PICK(2),
                            .blend = ONE_IN(3) ? PICK(5) : SC_BLEND_OPAQUE,
                            .scroll = {NUMBER(-3, 3), NUMBER(-3, 3)},
                            .clamp = ONE_IN(5),
                            .alpha_test = ONE_IN(6),
                            .two_sided = ONE_IN(2),
                            .unlit = ONE_IN(5),
                            .no_fog = ONE_IN(5)};
    if (ONE_IN(4))
        material.mapping = (sc_mapping){VECTOR(5), VECTOR(1), VECTOR(1)};
    return material;
}

static void draw_scene_order(painter *paint) {
    roll(paint);
    sc_material material = pick_material(paint);
    sc_vec3 center = VECTOR(6);
    float reach = ONE_IN(3) ? 30 : 2;
    sc_vertex points[MOST_POINTS];
    sc_billboard boards[MOST_POINTS];
    for (int i = 0; i < MOST_POINTS; i++) {
        roll(paint);
        sc_vec3 position = sc_vec3_add(center, VECTOR(reach));
        points[i] = (sc_vertex){position, NUMBER(-2, 2), NUMBER(-2, 2), COLOR()};
        boards[i] = (sc_billboard){position, NUMBER(0.1f, 2), NUMBER(0.1f, 2),
                                   ONE_IN(2) ? 0 : NUMBER(-3, 3), .color = COLOR()};
    }
    sc_mat4 place = sc_mat4_multiply(
        sc_mat4_place(center, sc_quat_euler(NUMBER(-3, 3), NUMBER(-1, 1), 0), NUMBER(0.1f, 2)),
        sc_mat4_scaling(sc_v3(ONE_IN(4) ? -1 : 1, NUMBER(0.5f, 2), 1)));
    int kind = PICK(6);
    if (kind == 0)
        sc_draw_face(paint->view, &material, points, 3 + PICK(paint->is_wild ? 6 : 4));
    else if (kind == 1)
        sc_draw_triangle_strip(paint->view, &material, points, 3 + PICK(3));
    else if (kind == 2)
        sc_draw_quad_strip(paint->view, &material, points, 4);
    else if (kind == 3)
        sc_draw_billboards(paint->view, &material, boards, MOST_POINTS);
    else
        sc_draw_mesh(paint->view, paint->is_wild && ONE_IN(9) ? (sc_mesh){BITS()} : paint->terrain,
                     &material, &place);
}

static void draw_scene(painter *paint) {
    sc_channel *view = paint->view;
    roll(paint);
    sc_set_camera(view, &(sc_camera){VECTOR(12), VECTOR(2), .field_of_view = NUMBER(0.6f, 1.8f),
                                     .near = NUMBER(0.05f, 1), .far = NUMBER(15, 90)});
    if (!ONE_IN(3))
        sc_set_light(view, &(sc_light){VECTOR(1), COLOR(), .ambient = COLOR()});
    if (!ONE_IN(3))
        sc_set_fog(view, &(sc_fog){COLOR(), NUMBER(0, 9), .end = NUMBER(10, 50)});
    if (!ONE_IN(3))
        sc_draw_sky(view, &(sc_sky){COLOR(), COLOR(), COLOR(),
                                    ONE_IN(2) ? TEXTURE() : (sc_texture){0}, .filter = PICK(2)});
    for (int i = 0; i < SCENE_ORDERS; i++)
        draw_scene_order(paint);
}

/* ---- The frame ---- */

static void record(painter *paint) {
    paint->view = offscreen_begin(paint->screen);
    sc_begin_target(paint->view, paint->target);
    for (int i = 0; i < FLAT_ORDERS / 3; i++)
        draw_flat_order(paint);
    sc_end_target(paint->view);
    paint->textures[TEXTURES - 1] = paint->target;

    draw_scene(paint);
    paint->view = sc_open_channel(&paint->screen->engine, 1);
    sc_set_viewport(paint->view, RECT());
    draw_scene(paint);
    paint->view = sc_open_channel(&paint->screen->engine, 2);
    for (int i = 0; i < FLAT_ORDERS; i++)
        draw_flat_order(paint);
}

static void *make_surface(painter *paint) {
    offscreen *screen = paint->screen;
    placement *place = &screen->target.placement;
    if (ONE_IN(3)) {
        kif_box box = {PICK(5), PICK(5), 100 + PICK(300), 100 + PICK(200)};
        *place = (placement){screen->width,
                             screen->height,
                             box.x + box.width + PICK(5),
                             box.y + box.height + PICK(5),
                             90 * PICK(4),
                             box};
    }
    kif_pixel_format format = ONE_IN(3) ? PICK(3) : KIF_XRGB8888;
    size_t pitch = place->surface_width * kif_pixel_bytes(format) + (ONE_IN(2) ? PICK(9) : 0);
    void *pixels = calloc(place->surface_height, pitch);
    screen->target.surface =
        (kif_surface){pixels, place->surface_width, place->surface_height, pitch, format};
    return pixels;
}

uint64_t busy_scene_hash(busy_scene scene, render_counts *counts) {
    painter *paint = &(painter){.state = scene.seed};
    offscreen *screen = offscreen_create_with(ONE_IN(2) ? 256 : 200 + PICK(70), 100 + PICK(50),
                                              scene.simd, 1 << 20);
    paint->screen = screen;
    screen->threads = scene.threads;
    void *surface = make_surface(paint);
    for (int i = 0; i < TEXTURES; i++)
        paint->textures[i] = make_texture(paint, i);
    paint->target = sc_create_texture(&screen->engine,
                                      &(sc_texture_desc){150, 70, .kind = SC_TEXTURE_TARGET}, NULL);
    paint->terrain = make_terrain(paint);
    paint->is_wild = scene.is_wild;

    record(paint);
    offscreen_show(screen);
    uint64_t hash = offscreen_hash(screen);
    *counts = offscreen_counts(screen);
    free(surface);
    offscreen_destroy(screen);
    return hash;
}
