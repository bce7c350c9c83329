/* Skipping what later orders hide changes no bit of the picture. */
#include "engine/render/record/renderer.h"
#include "tests/unit/render/busy_scene.h"
#include "tests/unit/render/checks.h"
#include "tests/unit/support/one_thread.h"

enum { WIDTH = 301, HEIGHT = 150, TEXTURES = 5, SEEDS = 150 };

/* ---- Kernels that are watched, or told to draw everything ---- */

static const render_kernels *real;
static bool skips;
static struct { int late_starts, skipped, cut, split; } seen;

static void draw_watched_tile(tile *canvas, bin_cursor cursor, bool starts_black) {
    static tile_plan plan;
    /* So that a pixel which is wrongly left out shows. */
    for (int y = 0; starts_black && y < TILE_HEIGHT; y++)
        memset(tile_pixel(canvas, 0, y), 0x5a, TILE_WIDTH * sizeof(uint32_t));
    if (!skips) {
        plan.start = cursor;
        plan.backdrop = canvas->area;
        plan.part_count = 0;
        real->draw_as_planned(canvas, &plan, starts_black);
        return;
    }
    real->draw_tile(canvas, cursor, starts_black);
    visibility_plan(&plan, canvas->area, cursor, true);
    seen.late_starts += bins_peek(&plan.start) != bins_peek(&cursor);
    for (const shown_part *part = plan.parts; part < plan.parts + plan.part_count; part++)
        ++*(box_is_empty(part->area) ? &seen.skipped : part->cells ? &seen.split : &seen.cut);
}

static offscreen *watched_screen(kif_simd simd, bool skips_hidden) {
    static render_kernels watched;
    offscreen *screen = offscreen_create_with(WIDTH, HEIGHT, simd, 4 << 20);
    real = screen->engine.render->drawing.kernels;
    watched = *real;
    watched.draw_tile = draw_watched_tile;
    screen->engine.render->drawing.kernels = &watched;
    skips = skips_hidden;
    memset(&seen, 0, sizeof seen);
    return screen;
}

/* ---- Seeded frames ---- */

static uint64_t dice;

static int roll(int count) {
    return (int)(busy_bits(&dice) % count);
}

static sc_color any_color(void) {
    sc_color color = busy_bits(&dice);
    return roll(3) ? color | SC_BLACK : color;
}

static sc_rect any_area(void) {
    int size = roll(4) ? 90 : 400, margin = size / 2;
    sc_rect area;
    area.x = (float)(roll(WIDTH + margin) - margin);
    area.y = (float)(roll(HEIGHT + margin) - margin);
    area.width = (float)(1 + roll(size));
    area.height = (float)(1 + roll(size));
    return area;
}

/* Opaque but for holes: clear ones, faint ones, and ones that are very nearly opaque. */
static sc_texture any_texture(offscreen *screen, int holes) {
    static const uint32_t alphas[] = {0, 0, 1, 128, 254};
    int width = 1 + roll(170), height = 1 + roll(170);
    sc_color *pixels = test_malloc(sizeof *pixels * width * height);
    for (int i = 0; i < width * height; i++)
        pixels[i] = busy_bits(&dice) | SC_BLACK;
    for (int hole = 0; hole < holes; hole++) {
        int left = roll(width), top = roll(height), size = 1 + roll(hole % 2 ? 2 : 50);
        uint32_t alpha = alphas[roll(COUNT_OF(alphas))];
        for (int y = top; y < min_int(top + size, height); y++)
            for (int x = left; x < min_int(left + size, width); x++)
                pixels[y * width + x] = alpha << 24 | (pixels[y * width + x] & 0xffffff);
    }
    sc_texture made = offscreen_texture(screen, width, height, pixels);
    test_free(pixels);
    return made;
}

static void draw_any_sprite(offscreen *screen, sc_channel *view, sc_texture texture, sc_rect area) {
    sc_sprite_desc desc = {.texture = texture, .x = area.x, .y = area.y};
    desc.tint = roll(3) ? SC_WHITE : any_color();
    if (roll(2)) {
        desc.source.x = (float)roll(sc_texture_width(&screen->engine, texture));
        desc.source.y = (float)roll(sc_texture_height(&screen->engine, texture));
        desc.source.width = area.width;
        desc.source.height = area.height;
    }
    desc.scale = roll(5) ? 1 : 2.3f;
    desc.rotation = roll(8) ? 0 : 0.4f;
    desc.flip_x = roll(8) == 0;
    if (roll(10))
        sc_draw_sprite(view, &desc);
    else
        sc_draw_repeated(view, &desc, sc_v2(3, 5));
}

static void draw_any_scene(sc_channel *view) {
    sc_vertex corners[3];
    for (int i = 0; i < 3; i++) {
        corners[i] = (sc_vertex){.position.z = -3, .color = any_color()};
        corners[i].position.x = busy_number(&dice, false, -4, 4);
        corners[i].position.y = busy_number(&dice, false, -2, 2);
    }
    sc_set_camera(view, &(sc_camera){.antialias = true});
    sc_draw_face(view, &(sc_material){.two_sided = true}, corners, 3);
}

static void draw_anything(offscreen *screen, sc_channel *view, const sc_texture *textures,
                          int *clips) {
    static const sc_blend blends[] = {SC_BLEND_ADD, SC_BLEND_MULTIPLY, SC_BLEND_OPAQUE,
                                      SC_BLEND_ERASE};
    sc_set_blend(view, roll(5) ? SC_BLEND_ALPHA : blends[roll(COUNT_OF(blends))]);
    sc_rect area = any_area();
    sc_color color = any_color();
    int choice = roll(20);
    if (choice < 3) {
        sc_rectangle(view, area, color);
    } else if (choice < 5) {
        sc_rounded_rectangle(view, area, 9, color);
    } else if (choice == 5) {
        sc_gradient(view, area, color, RED, GREEN, BLUE);
    } else if (choice == 6) {
        sc_circle(view, sc_v2(area.x, area.y), area.width / 4, color);
    } else if (choice == 7) {
        draw_any_scene(view);
    } else if (choice == 8 && *clips < 2) {
        sc_push(view);
        sc_clip_rectangle(view, area, 30);
        ++*clips;
    } else if (choice < 11 && *clips > 0) {
        sc_pop(view);
        --*clips;
    } else {
        draw_any_sprite(screen, view, textures[roll(TEXTURES)], area);
    }
}

static uint64_t seeded_frame(uint64_t seed, kif_simd simd, bool skips_hidden) {
    offscreen *screen = watched_screen(simd, skips_hidden);
    dice = seed;
    sc_texture textures[TEXTURES];
    for (int i = 0; i < TEXTURES; i++)
        textures[i] = any_texture(screen, 3 * i);
    sc_channel *view = offscreen_begin(screen);
    int clips = 0;
    for (int left = 1 + roll(60); left > 0; left--)
        draw_anything(screen, view, textures, &clips);
    for (; clips > 0; clips--)
        sc_pop(view);
    render_counts counts;
    return busy_finish(screen, &counts);
}

static void seeded_frames_are_the_same_with_and_without_skipping(void **state) {
    (void)state;
    int late_starts = 0, skipped = 0, cut = 0, split = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
        kif_simd simd = seed % 2 ? kif_simd_best() : KIF_SIMD_NONE;
        uint64_t whole = seeded_frame(seed, simd, false);
        if (seeded_frame(seed, simd, true) != whole)
            fail_msg("seed %d differs", seed);
        late_starts += seen.late_starts;
        skipped += seen.skipped;
        cut += seen.cut;
        split += seen.split;
    }
    assert_true(min_int(min_int(late_starts, skipped), min_int(cut, split)) > SEEDS / 3);
}

/* More parts and columns than a plan holds. */
static uint64_t crowded_frame(bool skips_hidden) {
    offscreen *screen = watched_screen(KIF_SIMD_NONE, skips_hidden);
    dice = 1;
    sc_texture dot = offscreen_texture(screen, 2, 1, (sc_color[]){0x08ff8040, 0});
    sc_channel *view = offscreen_begin(screen);
    sc_rectangle(view, (sc_rect){0, 0, 50, 60}, GREEN);
    for (int i = 0; i < 3 * MAX_SHOWN_COLUMNS; i++) {
        float x = (float)roll(TILE_WIDTH);
        sc_sprite(view, dot, x, (float)roll(TILE_HEIGHT));
    }
    sc_rectangle(view, (sc_rect){20, 20, 80, 30}, RED);
    render_counts counts;
    return busy_finish(screen, &counts);
}

static void a_tile_with_more_orders_than_a_plan_holds_is_the_same(void **state) {
    (void)state;
    uint64_t whole = crowded_frame(false);
    assert_int_equal(crowded_frame(true), whole);
    assert_true(seen.skipped + seen.cut + seen.split >= MAX_SHOWN_PARTS);
}

static void boxes_that_hide_a_tile_together_spare_it_the_scene_below(void **state) {
    (void)state;
    offscreen *screen = watched_screen(kif_simd_best(), true);
    sc_channel *view = offscreen_begin(screen);
    sc_clear(view, BLUE);
    draw_any_scene(view);
    sc_rectangle(view, (sc_rect){0, 0, WIDTH, 21}, RED);
    sc_rectangle(view, (sc_rect){0, 21, WIDTH, HEIGHT}, GREEN);
    offscreen_show(screen);
    assert_int_equal(seen.late_starts, tiles_across(WIDTH) * tiles_down(HEIGHT));
    assert_box(screen, GREEN, 0, 21, WIDTH, HEIGHT - 21);
    offscreen_destroy(screen);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(seeded_frames_are_the_same_with_and_without_skipping),
        cmocka_unit_test(a_tile_with_more_orders_than_a_plan_holds_is_the_same),
        cmocka_unit_test(boxes_that_hide_a_tile_together_spare_it_the_scene_below),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
