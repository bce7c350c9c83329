/* Which card, output, mode and format are chosen, and what a wrong choice is told. */
#include <drm_fourcc.h>

#include "kernel_if/display/listing.h"
#include "tests/unit/display/rig.h"

static void assert_open_fails(const char *cause, const char *fix) {
    assert_false(rig_open());
    assert_contains(rig.error.message, cause);
    assert_contains(rig.error.message, fix);
}

TEST(opening_changes_no_picture_and_keeps_no_master) {
    assert_true(rig_open());
    assert_null(rig.card->master);
    assert_int_equal(rig.card->modesets, 0);
}

TEST(every_card_is_probed) {
    rig.card->driver = DRIVER_RENDER_ONLY;
    fake_card *empty = fake_add_card(1), *last = fake_add_card(2);
    fake_plug(last, 0, DRM_MODE_CONNECTOR_DSI, 80, 48);
    rig_start();
    assert_string_equal(rig.output.name, "DSI-1");
    assert_last_frame_is_on(last, 0);
    assert_null(empty->master);
}

TEST(a_free_card_is_preferred_to_a_busy_or_forbidden_one) {
    rig.card->has_foreign_master = true;
    fake_add_card(1)->is_forbidden = true;
    fake_card *free_card = fake_add_card(2);
    fake_plug(free_card, 0, HDMI, 32, 32);
    rig.config.must_be_free = true;
    rig_start();
    assert_last_frame_is_on(free_card, 0);
}

TEST(an_unknown_status_counts_only_when_nothing_is_connected) {
    fake_plug(rig.card, 0, DRM_MODE_CONNECTOR_Composite, 72, 48)->status =
        DRM_MODE_UNKNOWNCONNECTION;
    fake_connector *hdmi = fake_plug(rig.card, 1, HDMI, 64, 36);
    rig_start();
    assert_string_equal(rig.output.name, "HDMI-A-1");
    hdmi->status = DRM_MODE_DISCONNECTED;
    rig_start();
    assert_string_equal(rig.output.name, "Composite-1");
    assert_last_frame_is_on(rig.card, 0);
}

TEST(a_headset_is_used_only_by_name) {
    rig.card->state.values[CONNECTOR_0][PROP_NON_DESKTOP] = 1;
    fake_plug(rig.card, 1, HDMI, 32, 32);
    rig_start();
    assert_string_equal(rig.output.name, "HDMI-A-2");
    strcpy(rig.config.connectors[0], "hdmi-a-1");
    rig_start();
    assert_last_frame_is_on(rig.card, 0);
}

TEST(crtc_masks_count_positions) {
    rig.card->connectors[0].possible_crtcs = 1 << 1;
    rig_start();
    assert_int_equal(rig.card->state.values[CONNECTOR_0][PROP_CRTC_ID], CRTC_1);
    assert_last_frame_is_on(rig.card, 0);
}

TEST(a_named_card_is_the_only_one_opened) {
    fake_card *second = fake_add_card(1);
    fake_plug(second, 0, HDMI, 32, 32);
    rig.config.card = "/dev/dri/card1";
    rig_start();
    assert_last_frame_is_on(second, 0);
    assert_int_equal(rig.card->opens, 0);
}

static int rate_chosen_for(int width, int height, int hertz) {
    rig.config.modes[0].width = width;
    rig.config.modes[0].height = height;
    rig.config.modes[0].refresh_hz = hertz;
    assert_true(rig_open());
    assert_int_equal(rig_probe(), KIF_DISPLAY_OK);
    return rig.output.refresh_millihertz;
}

TEST(modes_are_matched_by_size_and_nearest_rate) {
    fake_connector *monitor = &rig.card->connectors[0];
    monitor->mode_count = 0;
    fake_add_mode(monitor, 1920, 1080, 30)->flags = DRM_MODE_FLAG_INTERLACE;
    fake_add_mode(monitor, 1920, 1080, 120);
    fake_add_mode(monitor, 1920, 1080, 59.94);
    fake_add_mode(monitor, 1920, 1080, 50);
    fake_add_mode(monitor, 1366, 768, 60);
    fake_add_mode(monitor, 1366, 768, 75)->type = DRM_MODE_TYPE_PREFERRED;
    assert_int_equal(rate_chosen_for(0, 0, 0), 75000);
    assert_int_equal(rate_chosen_for(1366, 768, 0), 75000);
    assert_int_equal(rate_chosen_for(1366, 768, 60), 60000);
    assert_int_equal(rate_chosen_for(1920, 1080, 0), 59940);
    assert_int_equal(rate_chosen_for(1920, 1080, 60), 59940);
    assert_int_equal(rate_chosen_for(1920, 1080, 50), 50000);
}

TEST(a_panel_with_no_timings_counts_as_sixty_hertz) {
    drmModeModeInfo *mode = &rig.card->connectors[0].modes[0];
    *mode = (drmModeModeInfo){
        .clock = 1, .hdisplay = 240, .htotal = 240, .vdisplay = 320, .vtotal = 320};
    assert_int_equal(rate_chosen_for(0, 0, 0), 60000);
    mode->htotal = 0;
    assert_int_equal(rate_chosen_for(0, 0, 0), 60000);
}

TEST(a_mode_picks_the_monitor_that_has_it) {
    fake_plug(rig.card, 1, HDMI, 80, 60);
    rate_chosen_for(80, 60, 0);
    assert_string_equal(rig.output.name, "HDMI-A-2");
}

TEST(wrong_overrides_name_what_exists) {
    fake_connector *monitor = &rig.card->connectors[0];
    fake_add_mode(monitor, RIG_WIDTH, RIG_HEIGHT, 50);
    fake_add_mode(monitor, 32, 24, 60);
    fake_plug(rig.card, 1, DRM_MODE_CONNECTOR_DSI, 8, 8)->status = DRM_MODE_DISCONNECTED;
    fake_add_card(1)->driver = DRIVER_RENDER_ONLY;

    rig.config.card = "/dev/dri/card7";
    assert_open_fails("no card /dev/dri/card7", "/dev/dri/card0, /dev/dri/card1");
    rig.config.card = "/dev/dri/card1";
    assert_open_fails("card1 cannot drive a display", "/dev/dri/card0");
    rig.config = (kif_display_config){.session = &machine.session, .connectors = {"VGA-1"}};
    assert_open_fails("no connector VGA-1", "--connector takes HDMI-A-1, DSI-1");
    rig.config =
        (kif_display_config){.session = &machine.session, .modes = {{.width = 9, .height = 9}}};
    assert_open_fails("HDMI-A-1 has no mode 9x9", "--mode takes 64x48, 32x24");
    rig.config.modes[0].width = RIG_WIDTH, rig.config.modes[0].height = RIG_HEIGHT,
    rig.config.modes[0].refresh_hz = 75;
    assert_open_fails("no mode 64x48@75", "64x48@500, 64x48@50");
}

TEST(a_long_list_of_modes_is_cut_short) {
    for (int i = 1; i < FAKE_MODES; i++)
        fake_add_mode(&rig.card->connectors[0], 1000 + i, 1000, 60);
    rig.config.modes[0].width = rig.config.modes[0].height = 9;
    assert_open_fails("1001x1000, 1002x1000", "x1000, ...");
    assert_int_equal(count_occurrences(rig.error.message, "..."), 1);
}

TEST(each_reason_for_no_display_has_its_fix) {
    rig.card->has_foreign_master = rig.config.must_be_free = true;
    assert_open_fails("in use by another program", "Ctrl+Alt+F3");
    rig.card->is_forbidden = true;
    fake_card *render_only = fake_add_card(1);
    render_only->driver = DRIVER_RENDER_ONLY;
    assert_open_fails("no permission to open /dev/dri/card0", "usermod -aG video");
    fake_remove_card(rig.card);
    assert_open_fails("card1 cannot drive a display", "DRM/KMS driver");
    fake_remove_card(render_only);
    assert_open_fails("no card in /dev/dri", "--headless");
    machine.session.grants_master = true;
    assert_open_fails("no card in /dev/dri", "--wait-display");
}

TEST(the_best_format_on_offer_is_taken) {
    const kif_pixel_format expected[] = {KIF_XRGB8888, KIF_RGB565, KIF_RGB888};
    for (int i = 0; i < 3; i++) {
        rig_start();
        assert_int_equal(rig.output.format, expected[i]);
        assert_last_frame_is_on(rig.card, 0);
        rig.card->formats[2 - i] = 0;
    }
    assert_open_fails("HDMI-A-1 takes none of the formats", "rgb565");
}

TEST(a_format_that_is_listed_and_then_refused_gives_way) {
    rig.card->refused_format = DRM_FORMAT_XRGB8888;
    rig_start();
    assert_int_equal(rig.surfaces[0].format, KIF_RGB565);
    assert_last_frame_is_on(rig.card, 0);
}

TEST(a_format_can_be_demanded) {
    rig.config.format_given = true;
    rig.config.format = KIF_RGB888;
    rig_start();
    assert_int_equal(fake_shown_buffer(rig.card, 0)->fourcc, DRM_FORMAT_RGB888);
    rig.card->formats[0] = DRM_FORMAT_ARGB8888;
    assert_open_fails("does not take rgb888", "--pixel-format takes xrgb8888, rgb565");
}

TEST(the_listing_has_every_card_and_changes_nothing) {
    fake_add_mode(&rig.card->connectors[0], 32, 24, 59.94);
    fake_plug(rig.card, 1, DRM_MODE_CONNECTOR_DSI, 8, 8)->status = DRM_MODE_DISCONNECTED;
    rig.card->state.values[CONNECTOR_0][PROP_ORIENTATION] = RIGHT_SIDE_UP;
    rig.card->formats[2] = 0;
    fake_add_card(1)->has_foreign_master = true;
    fake_add_card(2)->is_forbidden = true;

    kif_listed_card *cards;
    assert_int_equal(kif_list_cards(&cards), 3);
    const kif_listed_output *outputs = cards[0].outputs;
    assert_int_equal(cards[0].output_count, 2);
    assert_int_equal(outputs[0].formats, 1 << KIF_RGB565 | 1 << KIF_RGB888);
    assert_int_equal(outputs[0].rotation, 90);
    assert_true(outputs[0].modes[0].is_preferred);
    assert_int_equal(outputs[0].modes[1].refresh_millihertz, 59940);
    assert_string_equal(outputs[1].status, "disconnected");
    assert_true(!cards[0].is_in_use && cards[1].is_in_use);
    assert_contains(cards[2].problem.message, "no permission");
    kif_free_listed_cards(cards, 3);
    assert_int_equal(rig.card->modesets, 0);
}

static void assert_chosen(int width, int height, int hertz) {
    assert_int_equal(rate_chosen_for(0, 0, 0), 1000 * hertz);
    assert_int_equal(rig.output.width, width);
    assert_int_equal(rig.output.height, height);
}

TEST(a_4k_tv_is_not_driven_at_thirty_hertz) {
    fake_connector *tv = &rig.card->connectors[0];
    tv->mode_count = 0;
    fake_add_mode(tv, 4096, 2160, 30);
    drmModeModeInfo *ultra = fake_add_mode(tv, 3840, 2160, 30);
    drmModeModeInfo *interlaced = fake_add_mode(tv, 1920, 1080, 30);
    interlaced->flags = DRM_MODE_FLAG_INTERLACE;
    fake_add_mode(tv, 1920, 1080, 120);
    drmModeModeInfo *full = fake_add_mode(tv, 1920, 1080, 60);
    drmModeModeInfo *european = fake_add_mode(tv, 1920, 1080, 50);
    fake_add_mode(tv, 1280, 1024, 60);
    fake_add_mode(tv, 1280, 720, 60);
    assert_chosen(1920, 1080, 60); /* the driver has pruned the preferred mode */
    ultra->type = DRM_MODE_TYPE_PREFERRED;
    assert_chosen(1920, 1080, 60);

    ultra->type = 0;
    european->type = DRM_MODE_TYPE_PREFERRED;
    assert_chosen(1920, 1080, 50);
    ultra->type = DRM_MODE_TYPE_USERDEF;
    assert_chosen(3840, 2160, 30);

    ultra->type = european->type = 0;
    interlaced->type = DRM_MODE_TYPE_PREFERRED;
    full->flags = DRM_MODE_FLAG_INTERLACE;
    assert_chosen(1280, 720, 60);
    tv->mode_count = 3;
    assert_chosen(1920, 1080, 60); /* with nothing smooth, the preferred one after all */
}

TEST(a_tv_plug_keeps_its_interlaced_norm) {
    fake_connector *tv = fake_plug(rig.card, 0, DRM_MODE_CONNECTOR_Composite, 720, 576);
    tv->mode_count = 0;
    drmModeModeInfo *pal = fake_add_mode(tv, 720, 576, 25);
    pal->flags = DRM_MODE_FLAG_INTERLACE;
    pal->type = DRM_MODE_TYPE_PREFERRED;
    fake_add_mode(tv, 720, 240, 60);
    assert_chosen(720, 576, 50);
}

TEST(pixels_have_the_shape_that_the_mode_or_the_plug_says) {
    static const struct {
        uint32_t plug, flags;
        int width, height;
        float aspect;
    } cases[] = {{DRM_MODE_CONNECTOR_Composite, 0, 720, 480, 8 / 9.f},
                 {DRM_MODE_CONNECTOR_SVIDEO, 0, 720, 576, 16 / 15.f},
                 {DRM_MODE_CONNECTOR_Component, 0, 1280, 720, 0},
                 {HDMI, DRM_MODE_FLAG_PIC_AR_4_3, 720, 480, 8 / 9.f},
                 {HDMI, DRM_MODE_FLAG_PIC_AR_16_9, 720, 576, 64 / 45.f},
                 {HDMI, DRM_MODE_FLAG_PIC_AR_16_9, 1366, 768, 0},
                 {DRM_MODE_CONNECTOR_DPI, 0, 720, 480, 0}};
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        fake_plug(rig.card, 0, cases[i].plug, cases[i].width, cases[i].height)->modes[0].flags =
            cases[i].flags;
        rate_chosen_for(0, 0, 0);
        assert_float_equal(rig.output.pixel_aspect, cases[i].aspect, 1e-4);
    }
}

TEST(the_text_consoles_rotation_stands_in_for_the_panels) {
    static const struct {
        const char *command_line, *fbcon;
        int degrees;
    } cases[] = {{"quiet video=HDMI-A-1:64x48@60,rotate=90\n", "0\n", 270},
                 {"video=HDMI-A-1:rotate=180,margin_left=4 fbcon=rotate:1", "1\n", 180},
                 {"video=64x48,rotate=270", "", 90},
                 {"video=HDMI-A-1:64x48 video=64x48,rotate=270", "", 0},
                 {"video=HDMI-A-10:rotate=90 video=DSI-1:rotate=90 video=efifb:off", "", 0},
                 {"fbcon=font:VGA8x8,rotate:3 fbcon=map:0", "0\n", 270},
                 {"fbcon=rotate:3", "2\n", 180},
                 {"video=HDMI-A-1:rotate=45 fbcon=rotate:7 -- fbcon=rotate:1", "", 0},
                 {"", "1\n", 90}};
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        fake_write_file("/proc/cmdline", cases[i].command_line);
        fake_write_file("/sys/class/graphics/fbcon/rotate", cases[i].fbcon);
        rig_start();
        assert_int_equal(rig.output.rotation, cases[i].degrees);
    }
    rig.card->state.values[CONNECTOR_0][PROP_ORIENTATION] = UPSIDE_DOWN;
    rig_start();
    assert_int_equal(rig.output.rotation, 180);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(opening_changes_no_picture_and_keeps_no_master),
        RIG_TEST(every_card_is_probed),
        RIG_TEST(a_free_card_is_preferred_to_a_busy_or_forbidden_one),
        RIG_TEST(an_unknown_status_counts_only_when_nothing_is_connected),
        RIG_TEST(a_headset_is_used_only_by_name),
        RIG_TEST(crtc_masks_count_positions),
        RIG_TEST(a_named_card_is_the_only_one_opened),
        RIG_TEST(modes_are_matched_by_size_and_nearest_rate),
        RIG_TEST(a_panel_with_no_timings_counts_as_sixty_hertz),
        RIG_TEST(a_mode_picks_the_monitor_that_has_it),
        RIG_TEST(wrong_overrides_name_what_exists),
        RIG_TEST(a_long_list_of_modes_is_cut_short),
        RIG_TEST(each_reason_for_no_display_has_its_fix),
        RIG_TEST(the_best_format_on_offer_is_taken),
        RIG_TEST(a_format_that_is_listed_and_then_refused_gives_way),
        RIG_TEST(a_format_can_be_demanded),
        RIG_TEST(the_listing_has_every_card_and_changes_nothing),
        RIG_TEST(a_4k_tv_is_not_driven_at_thirty_hertz),
        RIG_TEST(a_tv_plug_keeps_its_interlaced_norm),
        RIG_TEST(pixels_have_the_shape_that_the_mode_or_the_plug_says),
        RIG_TEST(the_text_consoles_rotation_stands_in_for_the_panels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
