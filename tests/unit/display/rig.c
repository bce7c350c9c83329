#include "tests/unit/display/rig.h"

#include <poll.h>

enum { PATIENCE_MILLISECONDS = 20000 };

display_rig rig;

int rig_set_up(void **state) {
    (void)state;
    fake_reset();
    rig = (display_rig){.card = fake_add_card(0),
                        .config = {.session = &machine.session},
                        .descriptors_before = fake_count_descriptors()};
    fake_plug(rig.card, 0, HDMI, RIG_WIDTH, RIG_HEIGHT);
    return 0;
}

int rig_tear_down(void **state) {
    (void)state;
    rig_close();
    assert_int_equal(fake_count_descriptors(), rig.descriptors_before);
    assert_int_equal(fake_count_mappings(), 0);
    assert_int_equal(machine.closed_as_master, 0);
    for (int i = 0; i < FAKE_SLOTS; i++)
        assert_int_equal(rig.card->blobs[i].size, 0);
    return 0;
}

bool rig_open(void) {
    rig_close();
    rig.display = kif_drm_display_open(&rig.config, &rig.error);
    return rig.display != NULL;
}

void rig_release(void) {
    rig.display->ops->release(rig.display);
}

void rig_close(void) {
    if (rig.display)
        rig.display->ops->close(rig.display);
    rig.display = NULL;
}

kif_display_status rig_probe(void) {
    kif_display_status status = rig.display->ops->acquire(rig.display, &rig.error);
    kif_outputs outputs;
    if (status == KIF_DISPLAY_OK)
        status = rig.display->ops->probe(rig.display, &outputs, &rig.error);
    if (status == KIF_DISPLAY_OK)
        rig.output = outputs.items[0];
    return status;
}

bool rig_configure(int width, int height, kif_box place) {
    kif_display_layout layout = {width, height, place, RIG_SURFACES};
    return rig.display->ops->configure(rig.display, 0, &layout, rig.surfaces, &rig.error);
}

kif_display_status rig_connect(void) {
    kif_display_status status = rig_probe();
    kif_box whole = {0, 0, rig.output.width, rig.output.height};
    if (status == KIF_DISPLAY_OK && !rig_configure(whole.width, whole.height, whole))
        return KIF_DISPLAY_FAILED;
    return status;
}

static uint8_t shade_of_last_frame(void) {
    return (uint8_t)(1 + rig.frames % 255);
}

kif_display_status rig_begin_show(const kif_box *damage, int damage_count) {
    int index = ++rig.frames % RIG_SURFACES;
    const kif_surface *surface = &rig.surfaces[index];
    for (int y = 0; y < surface->height; y++)
        memset((char *)surface->pixels + (size_t)y * surface->pitch, shade_of_last_frame(),
               (size_t)surface->width * (size_t)kif_pixel_bytes(surface->format));
    return rig.display->ops->show(rig.display, 0, index, damage, damage_count, &rig.error);
}

static bool is_readable(int milliseconds) {
    return poll(&(struct pollfd){.fd = rig.display->fd, .events = POLLIN}, 1, milliseconds) == 1;
}

unsigned rig_await(unsigned events) {
    unsigned seen = 0;
    while (!(seen & events)) {
        assert_true(is_readable(PATIENCE_MILLISECONDS));
        seen |= rig.display->ops->dispatch(rig.display);
    }
    return seen;
}

unsigned rig_poll(void) {
    unsigned seen = 0;
    for (int rounds = 0; is_readable(0); rounds++) {
        assert_in_range(rounds, 0, 100); /* or the console thread would spin */
        seen |= rig.display->ops->dispatch(rig.display);
    }
    return seen;
}

static void assert_ok(kif_display_status status) {
    if (status != KIF_DISPLAY_OK)
        fail_msg("status %d: %s", status, rig.error.message);
}

void rig_show(void) {
    assert_ok(rig_begin_show(NULL, 0));
    assert_int_equal(rig_await(KIF_DISPLAY_SHOWN), KIF_DISPLAY_SHOWN);
}

void rig_start(void) {
    assert_ok(rig_open() ? rig_connect() : KIF_DISPLAY_FAILED);
    rig_show();
}

void rig_follow_change(void) {
    rig_await(KIF_DISPLAY_CHANGED);
    assert_ok(rig_connect());
    rig_show();
}

void assert_last_frame_is_on(const fake_card *card, int connector) {
    uint32_t ones = rig.surfaces[0].format == KIF_RGB565 ? 0x0101 : 0x010101;
    assert_int_equal(fake_monitor_pixel(card, connector, 0, 0), shade_of_last_frame() * ones);
    assert_int_equal(
        fake_monitor_pixel(card, connector, rig.output.width - 1, rig.output.height - 1),
        shade_of_last_frame() * ones);
}

int count_occurrences(const char *text, const char *part) {
    int count = 0;
    for (text = strstr(text, part); text; text = strstr(text + 1, part))
        count++;
    return count;
}
