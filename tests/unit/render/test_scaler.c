/* The output scaler's filters and scanlines, and the interface over them. */
#include "engine/console/layout.h"
#include "tests/unit/render/checks.h"

enum { MOST_SIDE = 40 };

/* A picture of this size on a display of that, with the surface in `screen->pixels`. */
static offscreen *set_up(picture_request request, kif_output output, kif_simd simd) {
    offscreen *screen = offscreen_create_with(output.width, output.height, simd, 1 << 20);
    screen->target.placement = layout_on_display(&request, &output);
    composition plan = layout_composition(&request, &screen->target.placement);
    screen->target.composed = layout_composed(&plan, &screen->target.placement);
    render_set_composition(screen->engine.render, &plan);
    screen->width = request.width;
    screen->height = request.height;
    return screen;
}

static uint32_t shown(const offscreen *screen, int x, int y) {
    return screen->pixels[y * screen->target.surface.width + x];
}

static void show_texels(offscreen *screen, const sc_color *texels) {
    sc_sprite(offscreen_begin(screen),
              offscreen_texture(screen, screen->width, screen->height, texels), 0, 0);
}

/* How much a texel counts for in a pixel, worked out in floats. */
static double weight_of(sc_scaler scaler, int texel, int texels, int pixel, int pixels) {
    double step = (double)texels / pixels, centre = (pixel + 0.5) * step;
    if (scaler == SC_SCALER_NEAREST)
        return (2 * pixel + 1) * texels / (2 * pixels) == texel;
    if (scaler == SC_SCALER_SHARP && step <= 1)
        return fmax(fmin((pixel + 1) * step, texel + 1) - fmax(pixel * step, texel), 0) / step;
    return fmax(1 - fabs(fmin(fmax(centre - 0.5, 0), texels - 1) - texel), 0);
}

static double expected_blue(const picture_request *request, const sc_color *texels, kif_box box,
                            int x, int y) {
    if (x < 0 || y < 0 || x >= box.width || y >= box.height)
        return 0;
    double sum = 0;
    int column = x * request->width / box.width, row = y * request->height / box.height;
    for (int v = max_int(row - 9, 0); v < min_int(row + 10, request->height); v++) {
        double down = weight_of(request->scaler, v, request->height, y, box.height);
        for (int u = max_int(column - 9, 0); down > 0 && u < min_int(column + 10, request->width);
             u++)
            sum += (texels[v * request->width + u] & 255) * down *
                   weight_of(request->scaler, u, request->width, x, box.width);
    }
    return sum;
}

TEST(each_filter_is_its_formula_and_the_same_in_every_instruction_set) {
    random_source random = {15};
    for (int trial = 0; trial < 36; trial++) {
        picture_request request = {random_int(&random, 1, MOST_SIDE),
                                   random_int(&random, 1, MOST_SIDE),
                                   .scaling = trial % 2 ? SC_SCALE_STRETCH : SC_SCALE_FIT,
                                   .scaler = SC_SCALER_NEAREST + trial % 3};
        kif_output output = {.width = random_int(&random, 20, 300),
                             .height = random_int(&random, 20, 90)};
        sc_color texels[MOST_SIDE * MOST_SIDE];
        for (size_t i = 0; i < COUNT_OF(texels); i++)
            texels[i] = random_bits(&random) | SC_BLACK;
        uint64_t hash = 0;
        for (kif_simd simd = KIF_SIMD_NONE; simd <= KIF_SIMD_NEON; simd++) {
            if (!kif_simd_available(simd))
                continue;
            offscreen *screen = set_up(request, output, simd);
            show_texels(screen, texels);
            sc_channel *interface = render_open_interface(screen->engine.render, &screen->engine);
            if (simd ==
                KIF_SIMD_NONE) /* with an order over it, the picture goes by way of the tile */
                sc_rectangle(interface, (sc_rect){0, 0, 8192, 8192}, SC_TRANSPARENT);
            offscreen_show(screen);
            kif_box box = screen->target.placement.box;
            for (int y = 0; !hash && y < output.height; y++)
                for (int x = 0; x < output.width; x++)
                    assert_true(fabs((shown(screen, x, y) & 255) -
                                     expected_blue(&request, texels, box, x - box.x, y - box.y)) <=
                                2);
            assert_true(!hash || hash == offscreen_hash(screen));
            hash = offscreen_hash(screen);
            offscreen_destroy(screen);
        }
    }
}

TEST(scanlines_darken_every_row_alike_at_any_factor) {
    for (int height = 40; height <= 100; height += 10) {
        picture_request request = {4, 20, .scaling = SC_SCALE_STRETCH, .scaler = SC_SCALER_SHARP,
                                   .scanlines = 0.5f};
        offscreen *screen =
            set_up(request, (kif_output){.width = 8, .height = height}, kif_simd_best());
        sc_clear(offscreen_begin(screen), SC_RGB(0, 0, 200));
        offscreen_show(screen);
        assert_int_equal(shown(screen, 3, 0) & 255, 200);
        assert_int_equal(shown(screen, 3, height - 1) & 255, 100);
        for (int top = 0; top < height; top += height / 10) { /* two rows of the picture */
            int sum = 0;
            for (int y = top; y < top + height / 10; y++)
                sum += (int)(shown(screen, 3, y) & 255);
            assert_float_equal((sum * 10. / height), 150, 1);
        }
        offscreen_destroy(screen);
    }
}

TEST(the_interface_has_the_displays_pixels_at_every_rotation) {
    for (int rotation = 0; rotation < 360; rotation += 90) {
        bool is_sideways = rotation % 180;
        kif_output output = {.width = is_sideways ? 90 : 161,
                             .height = is_sideways ? 161 : 90,
                             .rotation = rotation};
        offscreen *screen =
            set_up((picture_request){.width = 10, .height = 10}, output, kif_simd_best());
        sc_color texels[100] = {RED, [99] = GREEN};
        show_texels(screen, texels);
        offscreen_show(screen);
        uint32_t plain[161 * 90];
        memcpy(plain, screen->pixels, sizeof plain);

        show_texels(screen, texels);
        sc_channel *view = render_open_interface(screen->engine.render, &screen->engine);
        assert_true(sc_view_size(view).x == 161 && sc_view_size(view).y == 90);
        assert_float_equal(sc_picture_to_world(view, sc_v2(5, 1)).x, 80.5, 0.5);
        assert_float_equal(sc_picture_to_world(view, sc_v2(5, 1)).y, 9, 0);
        sc_rectangle(view, (sc_rect){0, 0, 1, 1}, BLUE);
        offscreen_show(screen);
        int x = rotation == 90 || rotation == 180 ? output.width - 1 : 0,
            y = rotation >= 180 ? output.height - 1 : 0;
        plain[y * output.width + x] = BLUE;
        assert_memory_equal(screen->pixels, plain, sizeof plain);
        offscreen_destroy(screen);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_filter_is_its_formula_and_the_same_in_every_instruction_set),
        cmocka_unit_test(scanlines_darken_every_row_alike_at_any_factor),
        cmocka_unit_test(the_interface_has_the_displays_pixels_at_every_rotation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
