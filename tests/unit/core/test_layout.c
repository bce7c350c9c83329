#include "engine/console/layout.h"
#include "tests/unit/support/testing.h"

static void assert_box(kif_box box, int x, int y, int width, int height) {
    assert_memory_equal(&box, &((kif_box){x, y, width, height}), sizeof box);
}

static placement place_on(const picture_request *request, int width, int height, int rotation) {
    return layout_on_display(request,
                             &(kif_output){.width = width, .height = height, .rotation = rotation});
}

TEST(by_default_the_picture_is_the_upright_screen) {
    placement place = place_on(&(picture_request){0}, 376, 960, 90);
    assert_int_equal(place.picture_width, 960);
    assert_int_equal(place.picture_height, 376);
    assert_box(place.box, 0, 0, 376, 960);
}

TEST(each_kind_of_scaling) {
    picture_request request = {.width = 320, .height = 240};
    assert_box(place_on(&request, 1366, 768, 0).box, 171, 0, 1024, 768);
    request.scaling = SC_SCALE_INTEGER;
    assert_box(place_on(&request, 1366, 768, 0).box, 203, 24, 960, 720);
    assert_box(place_on(&request, 160, 160, 0).box, 0, 20, 160, 120);
    request.scaling = SC_SCALE_STRETCH;
    assert_box(place_on(&request, 1366, 768, 0).box, 0, 0, 1366, 768);
}

TEST(tall_pixels_show_320x200_as_4_to_3) {
    picture_request request = {.width = 320, .height = 200, .pixel_aspect = 5 / 6.f};
    assert_box(place_on(&request, 1920, 1080, 0).box, 240, 0, 1440, 1080);
    request.scaling = SC_SCALE_INTEGER;
    assert_box(place_on(&request, 1600, 1200, 0).box, 0, 0, 1600, 1200);
}

TEST(a_height_limit_divides_by_a_whole_number) {
    picture_request request = {.max_height = 1080};
    assert_int_equal(place_on(&request, 1920, 1080, 0).picture_height, 1080);
    assert_int_equal(place_on(&request, 2560, 1440, 0).picture_height, 720);
    assert_box(place_on(&request, 3840, 2160, 0).box, 0, 0, 3840, 2160);
    assert_int_equal(place_on(&request, 1920, 1080, 90).picture_height, 960);
    request = (picture_request){.max_short_side = 1080};
    assert_int_equal(place_on(&request, 1920, 1080, 90).picture_height, 1920);
    assert_int_equal(place_on(&request, 2160, 3840, 0).picture_height, 1920);
    assert_int_equal(place_on(&request, 3840, 2160, 0).picture_height, 1080);
}

TEST(any_picture_lands_centred_inside_any_display) {
    random_source random = {4};
    for (int round = 0; round < 20000; round++) {
        picture_request request = {.width = random_int(&random, 1, 8192),
                                   .height = random_int(&random, 1, 8192),
                                   .scaling = (sc_scaling)random_int(&random, 0, 2),
                                   .pixel_aspect = random_float(&random, 0, 3)};
        int width = random_int(&random, 1, 4096), height = random_int(&random, 1, 4096);
        int rotation = 90 * random_int(&random, 0, 3);
        placement place = place_on(&request, width, height, rotation);
        assert_in_range(place.box.width, 1, width);
        assert_in_range(place.box.height, 1, height);
        assert_in_range(width - place.box.width - 2 * place.box.x, 0, 1);
        assert_in_range(height - place.box.height - 2 * place.box.y, 0, 1);
        if (request.scaling == SC_SCALE_FIT)
            assert_true(place.box.width == width || place.box.height == height);

        placement unscaled = layout_unscaled(&place);
        assert_int_equal(unscaled.box.width, rotation % 180 ? request.height : request.width);
        assert_int_equal(unscaled.surface_height, rotation % 180 ? request.width : request.height);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(by_default_the_picture_is_the_upright_screen),
        cmocka_unit_test(each_kind_of_scaling),
        cmocka_unit_test(tall_pixels_show_320x200_as_4_to_3),
        cmocka_unit_test(a_height_limit_divides_by_a_whole_number),
        cmocka_unit_test(any_picture_lands_centred_inside_any_display),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
