/* Pictures of the land: from one landscape to the other, and from one quality to the next. */
#include "game/riftwing/view/camera.h"
#include "game/riftwing/view/lights.h"
#include "game/riftwing/view/terrain.h"
#include "tests/unit/support/testing.h"

#include <math.h>
#include <stdlib.h>

enum { WIDTH = 96, HEIGHT = 64, PIXELS = WIDTH * HEIGHT };

/* It has no textures, which take long to paint and would only blur what is compared. */
typedef struct studio {
    sc_engine *engine;
    art assets;
    terrain land;
    world state;
    particles pool;
    sc_camera camera;
} studio;

static studio *studio_open(void) {
    studio *set = calloc(1, sizeof *set);
    int status;
    set->engine = sc_open(&(sc_game){.name = "test"}, 3,
                          (char *[]){"test", "--headless", "--mode=96x64", NULL}, &status);
    assert_true(sc_set_picture(set->engine, &(sc_picture){.readable = true}, NULL));
    assert_true(terrain_open(&set->land, set->engine, 0, NULL));
    set->camera = (sc_camera){.position = {0, 260, 100}, .target = {0, 0, 0}, .near = 1};
    return set;
}

static void studio_close(studio *set) {
    terrain_close(&set->land);
    assert_int_equal(sc_close(set->engine), 0);
    free(set);
}

/* A `roof` is a large square, out of sight, between the sun and what is seen. */
static void shoot(studio *set, landscape_kind kind, quality level, bool roof, sc_color *pixels) {
    set->state.setup.landscape = (uint8_t)kind;
    assert_int_equal(sc_begin_frame(set->engine), SC_FRAME_READY);
    terrain_follow(&set->land, kind, &set->camera, 1);
    scene stage = {.view = sc_open_channel(set->engine, 0),
                   .assets = &set->assets,
                   .now = {&set->state, 0},
                   .camera = set->camera,
                   .level = level};
    scene_choose_quality(&stage, true);
    scene_begin(&stage);
    lights_shine(&stage, &set->pool);
    terrain_draw(&set->land, &stage);
    if (roof) {
        sc_vec3 middle = moved(set->camera.target, stage.weather->towards_sun, 1200);
        sc_vertex corners[4];
        for (int i = 0; i < 4; i++)
            corners[i] = (sc_vertex){
                .position = sc_vec3_add(middle, sc_v3(i & 1 ? 600 : -600, 0, i & 2 ? 600 : -600))};
        sc_draw_quad_strip(stage.view, NULL, corners, 4);
    }
    sc_close_channel(stage.view);
    sc_end_frame(set->engine);
    assert_true(sc_read_picture(set->engine, pixels, 0, NULL));
}

/* The mean of a - b in the red channel, or of its size. */
static double redder(const sc_color *a, const sc_color *b, bool either_way) {
    int sum = 0;
    for (int i = 0; i < PIXELS; i++) {
        int gap = (int)(a[i] >> 16 & 255) - (int)(b[i] >> 16 & 255);
        sum += either_way ? magnitude(gap) : gap;
    }
    return (double)sum / PIXELS;
}

TEST(no_sector_outlives_its_landscape) {
    sc_color fresh[PIXELS], canyons[PIXELS], again[PIXELS];
    studio *set = studio_open();
    shoot(set, LANDSCAPE_GLACIER, QUALITY_LOW, false, fresh);
    shoot(set, LANDSCAPE_CANYONS, QUALITY_LOW, false, canyons);
    shoot(set, LANDSCAPE_GLACIER, QUALITY_LOW, false, again);
    assert_memory_equal(fresh, again, sizeof fresh);
    assert_true(redder(canyons, fresh, true) > 30);
    studio_close(set);
}

TEST(a_level_adds_its_lights_and_shadows_and_leaves_the_sunlight_as_it_was) {
    sc_color low[PIXELS], plain[PIXELS], changed[PIXELS];
    studio *set = studio_open();
    for (landscape_kind kind = 0; kind < LANDSCAPE_COUNT; kind++) {
        set->camera.target.y = to_metres(landscape_surface(kind, 0, 0));
        set->camera.position.y = set->camera.target.y + 130;
        shoot(set, kind, QUALITY_LOW, false, low);
        for (quality level = QUALITY_LOW; level < QUALITY_COUNT; level++) {
            shoot(set, kind, level, false, plain);
            assert_true(redder(plain, low, true) < 4);

            shoot(set, kind, level, true, changed);
            assert_int_equal(redder(plain, changed, false) > 2, level == QUALITY_HIGH);

            particles_add(&set->pool, (particle){PARTICLE_FLASH, moved(set->camera.target, UP, 60),
                                                 .size = 80, .color = SC_WHITE, .life = 9});
            shoot(set, kind, level, false, changed);
            set->pool.count = 0;
            assert_int_equal(redder(changed, plain, false) > 2, level > QUALITY_LOW);
        }
    }
    studio_close(set);
}

TEST(a_view_of_any_shape_shows_fifty_degrees_from_side_to_side) {
    world *state = calloc(1, sizeof *state);
    assert_true(world_begin(state, RULES_VERSION, &(match_setup){0}, 1, NULL));
    for (int sixteenths = 7; sixteenths < 64; sixteenths++) {
        float aspect = (float)sixteenths / 16;
        float upright = chase_camera((moment){state, 0}, 0, 0, aspect).field_of_view;
        assert_true(2 * atanf(aspect * tanf(upright / 2)) > 50 * SC_PI / 180);
        assert_true(upright < 105 * SC_PI / 180);
    }
    free(state);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_sector_outlives_its_landscape),
        cmocka_unit_test(a_level_adds_its_lights_and_shadows_and_leaves_the_sunlight_as_it_was),
        cmocka_unit_test(a_view_of_any_shape_shows_fifty_degrees_from_side_to_side),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
