/* A display in ordinary memory, for tests, benchmarks and screenshots. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "kernel_if/base/thread.h"
#include "kernel_if/display/display.h"

enum { DEFAULT_WIDTH = 1280, DEFAULT_HEIGHT = 720, DEFAULT_HZ = 60 };

typedef struct headless_display {
    kif_display base; /* its fd is an eventfd that each show signals */
    kif_output output;
    size_t pitch, surface_bytes;
    void *pixels[KIF_MAX_SURFACES]; /* mapped when first needed, and kept until closing */
} headless_display;

static kif_display_status acquire(kif_display *display, sc_error *error) {
    (void)display, (void)error;
    return KIF_DISPLAY_OK;
}

static kif_display_status probe(kif_display *display, kif_outputs *outputs, sc_error *error) {
    (void)error;
    *outputs = (kif_outputs){.count = 1, .items = {((headless_display *)display)->output}};
    return KIF_DISPLAY_OK;
}

static bool make_writable(headless_display *self, int index) {
    const int access = PROT_READ | PROT_WRITE;
    if (self->pixels[index])
        return mprotect(self->pixels[index], self->surface_bytes, access) == 0;
    void *pixels = mmap(NULL, self->surface_bytes, access, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pixels != MAP_FAILED)
        self->pixels[index] = pixels;
    return pixels != MAP_FAILED;
}

static bool configure(kif_display *display, int index, const kif_display_layout *layout,
                      kif_surface surfaces[KIF_MAX_SURFACES], sc_error *error) {
    (void)index;
    headless_display *self = (headless_display *)display;
    const kif_output *output = &self->output;
    if (kif_layout_scales(layout, output))
        return fail_unsupported(error, "the headless display cannot scale");

    for (int i = 0; i < layout->surface_count; i++) {
        if (!make_writable(self, i))
            return sc_fail_as(error, SC_ERROR_NO_MEMORY,
                              "cannot make a screen of %dx%d: %s; choose a smaller --mode",
                              output->width, output->height, strerror(errno));
        surfaces[i] = (kif_surface){.pixels = self->pixels[i],
                                    .width = output->width,
                                    .height = output->height,
                                    .pitch = self->pitch,
                                    .format = output->format};
    }
    return true;
}

static kif_display_status show(kif_display *display, int index, int surface, const kif_box *damage,
                               int damage_count, sc_error *error) {
    (void)surface, (void)index, (void)damage, (void)damage_count, (void)error;
    kif_eventfd_signal(display->fd);
    return KIF_DISPLAY_OK;
}

static unsigned dispatch(kif_display *display) {
    return kif_eventfd_clear(display->fd) ? KIF_DISPLAY_SHOWN : 0;
}

static bool set_power(kif_display *display, bool on, sc_error *error) {
    (void)display, (void)on, (void)error;
    return true;
}

static bool set_backlight(kif_display *display, float level, sc_error *error) {
    (void)display, (void)level, (void)error;
    return true;
}

static void release(kif_display *display) {
    headless_display *self = (headless_display *)display;
    kif_eventfd_clear(display->fd);
    for (int i = 0; i < KIF_MAX_SURFACES; i++)
        if (self->pixels[i])
            mprotect(self->pixels[i], self->surface_bytes, PROT_NONE);
}

static void close_display(kif_display *display) {
    headless_display *self = (headless_display *)display;
    for (int i = 0; i < KIF_MAX_SURFACES; i++)
        if (self->pixels[i])
            munmap(self->pixels[i], self->surface_bytes);
    close(display->fd);
    free(self);
}

static const kif_display_ops headless_ops = {
    .acquire = acquire,
    .probe = probe,
    .configure = configure,
    .show = show,
    .dispatch = dispatch,
    .set_power = set_power,
    .set_backlight = set_backlight,
    .release = release,
    .close = close_display,
};

kif_display *kif_headless_display_open(const kif_display_config *config, sc_error *error) {
    headless_display *self = calloc(1, sizeof *self);
    if (!self) {
        fail_no_memory(error);
        return NULL;
    }
    self->base = (kif_display){.ops = &headless_ops, .fd = kif_eventfd_open(error)};
    if (self->base.fd < 0) {
        free(self);
        return NULL;
    }
    const kif_mode *mode = &config->modes[0];
    self->output = (kif_output){
        .name = "headless",
        .width = mode->width ? mode->width : DEFAULT_WIDTH,
        .height = mode->height ? mode->height : DEFAULT_HEIGHT,
        .refresh_millihertz = 1000 * (mode->refresh_hz ? mode->refresh_hz : DEFAULT_HZ),
        .format = config->format_given ? config->format : KIF_XRGB8888,
        .ordinary_memory = true,
    };
    self->pitch = (size_t)self->output.width * (size_t)kif_pixel_bytes(self->output.format);
    self->surface_bytes = self->pitch * (size_t)self->output.height;
    return &self->base;
}
