/* The output pass: placement, pixel formats, the mirror and damage. */
#include "tests/unit/render/checks.h"

enum { UNTOUCHED = 0x5a, MOST_BOXES = 8 };

static sc_color pattern_at(int x, int y) {
    return SC_RGB(x * 7 + 1, y * 5, x / 16 + y);
}

static void draw_pattern(offscreen *screen) {
    sc_color *pixels = test_malloc(sizeof *pixels * screen->width * screen->height);
    for (int i = 0; i < screen->width * screen->height; i++)
        pixels[i] = pattern_at(i % screen->width, i / screen->width);
    sc_sprite(offscreen_begin(screen),
              offscreen_texture(screen, screen->width, screen->height, pixels), 0, 0);
    test_free(pixels);
}

static sc_color expected_at(const placement *place, int x, int y) {
    int64_t across = 2 * (x - place->box.x) + 1, down = 2 * (y - place->box.y) + 1;
    if (across < 0 || down < 0 || across > 2 * place->box.width || down > 2 * place->box.height)
        return SC_BLACK;
    int width = place->picture_width, height = place->picture_height;
    bool is_sideways = place->rotation % 180;
    int column = (int)(across * (is_sideways ? height : width) / (2 * place->box.width));
    int row = (int)(down * (is_sideways ? width : height) / (2 * place->box.height));
    return place->rotation == 0     ? pattern_at(column, row)
           : place->rotation == 90  ? pattern_at(row, height - 1 - column)
           : place->rotation == 180 ? pattern_at(width - 1 - column, height - 1 - row)
                                    : pattern_at(width - 1 - row, column);
}

static sc_color read_pixel(const kif_surface *surface, int x, int y) {
    uint32_t bits = 0;
    int bytes = kif_pixel_bytes(surface->format);
    memcpy(&bits, (const char *)surface->pixels + y * surface->pitch + x * bytes, bytes);
    if (surface->format == KIF_RGB565)
        return SC_RGB(((bits >> 11) * 255 + 15) / 31, ((bits >> 5 & 63) * 255 + 31) / 63,
                      ((bits & 31) * 255 + 15) / 31);
    return surface->format == KIF_RGB888 ? bits | SC_BLACK : bits;
}

static void place_at_random(offscreen *screen, random_source *random, int trial) {
    placement *place = &screen->target.placement;
    bool is_plain_span = trial >= 80;
    place->rotation = is_plain_span ? 0 : 90 * (trial % 4);
    kif_box *box = &place->box;
    box->x = random_int(random, 0, 3);
    box->y = random_int(random, 0, 3);
    if (trial % 5 && !is_plain_span) {
        box->width = random_int(random, 1, trial % 7 ? 300 : 1200);
        box->height = random_int(random, 1, 120);
    }
    place->surface_width = box->x + box->width + random_int(random, 0, 2);
    place->surface_height = box->y + box->height + random_int(random, 0, 2);
    if (trial >= 36) { /* one output of a span */
        box->x -= random_int(random, 0, box->width + 4);
        box->y -= random_int(random, 0, box->height / 2);
        place->surface_width = random_int(random, 1, place->surface_width);
        place->surface_height = random_int(random, 1, place->surface_height);
    }
    kif_pixel_format format = trial % 3;
    size_t pitch = place->surface_width * kif_pixel_bytes(format) + random_int(random, 0, 5);
    void *pixels = memset(test_malloc(pitch * place->surface_height), UNTOUCHED,
                          pitch * place->surface_height);
    screen->target.surface =
        (kif_surface){pixels, place->surface_width, place->surface_height, pitch, format};
}

TEST(every_pixel_is_placed_as_the_transform_says_and_padding_is_left_alone) {
    random_source random = {5};
    for (int trial = 0; trial < 100; trial++) {
        int width = random_int(&random, 1, trial % 2 ? 280 : 9);
        offscreen *screen = offscreen_create(width, random_int(&random, 1, 90));
        place_at_random(screen, &random, trial);
        const kif_surface *surface = &screen->target.surface;
        size_t bytes = surface->pitch * surface->height;
        screen->target.mirror = memset(test_malloc(bytes), UNTOUCHED, bytes);
        draw_pattern(screen);
        offscreen_show(screen);

        for (int y = 0; y < surface->height; y++) {
            for (int x = 0; x < surface->width; x++) {
                sc_color shown = read_pixel(surface, x, y);
                sc_color expected = expected_at(&screen->target.placement, x, y);
                if (surface->format == KIF_RGB565 ? color_distance(shown, expected) > 8
                                                  : shown != expected)
                    fail_msg("trial %d: (%d, %d) is %08x, not %08x", trial, x, y, shown, expected);
            }
            const uint8_t *row = (const uint8_t *)surface->pixels + y * surface->pitch;
            for (size_t i = surface->width * kif_pixel_bytes(surface->format); i < surface->pitch;
                 i++)
                assert_int_equal(row[i], UNTOUCHED);
        }
        assert_memory_equal(screen->target.mirror, surface->pixels, bytes);
        test_free(screen->target.mirror);
        test_free(surface->pixels);
        offscreen_destroy(screen);
    }
}

TEST(dithering_keeps_the_mean_and_leaves_exact_colours_plain) {
    offscreen *screen = offscreen_create(4, 4);
    kif_surface *surface = &screen->target.surface;
    surface->format = KIF_RGB565;
    for (int level = 0; level < 256; level++) {
        sc_clear(offscreen_begin(screen), SC_RGB(level, level, level));
        offscreen_show(screen);
        int sum = 0, like_first = 0;
        for (int i = 0; i < 16; i++) {
            int blue = (int)(read_pixel(surface, i % 4, i / 4) & 255);
            sum += blue;
            like_first += blue == (int)(read_pixel(surface, 0, 0) & 255);
        }
        assert_float_equal(sum / 16.0, level, 1.5);
        if (level == ((level & 0xf8) | level >> 5))
            assert_int_equal(like_first, 16);
    }
    offscreen_destroy(screen);
}

TEST(the_top_byte_is_full_even_where_the_picture_is_not) {
    offscreen *screen = offscreen_create(131, 3);
    sc_clear(offscreen_begin(screen), SC_RGBA(0, 0, 0, 7));
    offscreen_show(screen);
    assert_int_equal(offscreen_count(screen, SC_BLACK), 131 * 3);
    offscreen_destroy(screen);
}

static bool is_in_any(const kif_box *boxes, int count, int x, int y) {
    for (int i = 0; i < count; i++)
        if (x >= boxes[i].x && x < boxes[i].x + boxes[i].width && y >= boxes[i].y &&
            y < boxes[i].y + boxes[i].height)
            return true;
    return false;
}

TEST(damage_covers_every_change_and_little_else) {
    enum { WIDTH = 300, HEIGHT = 150 };
    static uint32_t before[WIDTH * HEIGHT];
    offscreen *screen = offscreen_create(WIDTH, HEIGHT);
    screen->target.era = 1;
    render_want_damage(screen->engine.render, true);
    random_source random = {6};
    kif_box boxes[MOST_BOXES];
    for (int frame = 0; frame < 24; frame++) {
        screen->target.placement.rotation = frame / 6 * 90;
        memcpy(before, screen->pixels, sizeof before);
        sc_channel *view = offscreen_begin(screen);
        sc_clear(view, BLUE);
        for (int dot = 0; frame % 6 >= 2 && dot < (frame % 6 == 2 ? 1 : 9); dot++) {
            float x = random_float(&random, 0, WIDTH - 2);
            sc_rectangle(view, (sc_rect){x, random_float(&random, 0, HEIGHT - 2), 2, 2}, RED);
        }
        offscreen_show(screen);

        int count = render_damage(render_drawing(screen->engine.render), boxes,
                                  frame % 6 == 5 ? 1 : MOST_BOXES);
        int covered = 0;
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            bool is_covered = is_in_any(boxes, count, i % WIDTH, i / WIDTH);
            assert_true(is_covered || before[i] == screen->pixels[i]);
            covered += is_covered;
        }
        if (frame % 6 == 0)
            assert_int_equal(covered, WIDTH * HEIGHT);
        else if (frame % 6 == 1)
            assert_int_equal(count, 0);
        else if (frame % 6 == 2)
            assert_in_range(covered, 1, WIDTH * HEIGHT / 16);
    }
    offscreen_destroy(screen);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_pixel_is_placed_as_the_transform_says_and_padding_is_left_alone),
        cmocka_unit_test(dithering_keeps_the_mean_and_leaves_exact_colours_plain),
        cmocka_unit_test(the_top_byte_is_full_even_where_the_picture_is_not),
        cmocka_unit_test(damage_covers_every_change_and_little_else),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
