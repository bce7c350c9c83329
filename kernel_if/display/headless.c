/* A display in ordinary memory, for tests, benchmarks and screenshots. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "kernel_if/base/clock.h"
#include "kernel_if/base/thread.h"
#include "kernel_if/display/display.h"
#include "kernel_if/display/timer.h"

enum { DEFAULT_WIDTH = 1280, DEFAULT_HEIGHT = 720, DEFAULT_HZ = 60 };

typedef struct headless_display {
    kif_display base; /* its fd is an eventfd that each show signals, or a timer */
    bool is_paced;
    kif_mode first_mode, mode;
    kif_output output;
    size_t pitch, surface_bytes;
    void *pixels[KIF_MAX_SURFACES]; /* mapped when first needed, and kept while the size stays */
} headless_display;

static kif_display_status acquire(kif_display *display, sc_error *error) {
    (void)display, (void)error;
    return KIF_DISPLAY_OK;
}

static void unmap_surfaces(headless_display *self) {
    for (int i = 0; i < KIF_MAX_SURFACES; i++)
        if (self->pixels[i])
            munmap(self->pixels[i], self->surface_bytes);
    memset(self->pixels, 0, sizeof self->pixels);
}

static kif_display_status probe(kif_display *display, kif_outputs *outputs, sc_error *error) {
    (void)error;
    headless_display *self = (headless_display *)display;
    kif_output *output = &self->output;
    if (output->width != self->mode.width || output->height != self->mode.height)
        unmap_surfaces(self);
    output->width = self->mode.width;
    output->height = self->mode.height;
    output->refresh_millihertz = self->mode.millihertz;
    self->pitch = (size_t)output->width * (size_t)kif_pixel_bytes(output->format);
    self->surface_bytes = self->pitch * (size_t)output->height;
    *outputs = (kif_outputs){.count = 1, .items = {*output}};
    return KIF_DISPLAY_OK;
}

/* Its own, and those of a TV, so that a menu of modes can be tested. */
static int list_modes(kif_display *display, kif_mode modes[KIF_MAX_MODES]) {
    static const int others[][3] = {{1920, 1080, 60000},
                                    {1920, 1080, 50000},
                                    {1280, 720, 60000},
                                    {1280, 720, 50000},
                                    {640, 480, 60000}};
    const kif_mode *own = &((headless_display *)display)->first_mode;
    int count = 0;
    modes[count++] = *own;
    for (size_t i = 0; i < sizeof others / sizeof *others; i++)
        if (others[i][0] != own->width || others[i][1] != own->height ||
            others[i][2] != own->millihertz)
            modes[count++] = (kif_mode){others[i][0], others[i][1], .millihertz = others[i][2]};
    return count;
}

static void wish_for_mode(kif_display *display, const kif_mode *mode) {
    headless_display *self = (headless_display *)display;
    self->mode = mode ? *mode : self->first_mode;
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
    const headless_display *self = (headless_display *)display;
    int64_t period = 1000 * KIF_SECOND / self->output.refresh_millihertz;
    if (self->is_paced)
        kif_timer_set(display->fd, (kif_now() / period + 1) * period);
    else
        kif_eventfd_signal(display->fd);
    return KIF_DISPLAY_OK;
}

/* Both kinds of descriptor are cleared by a read. */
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
    if (self->is_paced)
        kif_timer_set(display->fd, KIF_NEVER);
    kif_eventfd_clear(display->fd);
    for (int i = 0; i < KIF_MAX_SURFACES; i++)
        if (self->pixels[i])
            mprotect(self->pixels[i], self->surface_bytes, PROT_NONE);
}

static void close_display(kif_display *display) {
    headless_display *self = (headless_display *)display;
    unmap_surfaces(self);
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
    .list_modes = list_modes,
    .wish_for_mode = wish_for_mode,
    .release = release,
    .close = close_display,
};

kif_display *kif_headless_display_open(const kif_display_config *config, sc_error *error) {
    headless_display *self = calloc(1, sizeof *self);
    if (!self) {
        fail_no_memory(error);
        return NULL;
    }
    self->is_paced = config->is_paced;
    self->base = (kif_display){.ops = &headless_ops,
                               .fd = self->is_paced ? kif_timer_open() : kif_eventfd_open(error),
                               .has_vblank = {self->is_paced}};
    if (self->base.fd < 0) {
        if (self->is_paced)
            sc_fail(error, "cannot make a timer; raise the limit with `ulimit -n`");
        free(self);
        return NULL;
    }
    const kif_mode *mode = &config->modes[0];
    self->mode = self->first_mode =
        (kif_mode){.width = mode->width ? mode->width : DEFAULT_WIDTH,
                   .height = mode->height ? mode->height : DEFAULT_HEIGHT,
                   .millihertz = 1000 * (mode->refresh_hz ? mode->refresh_hz : DEFAULT_HZ),
                   .is_preferred = true};
    self->output = (kif_output){.name = "headless",
                                .format = config->format_given ? config->format : KIF_XRGB8888,
                                .ordinary_memory = true};
    probe(&self->base, &(kif_outputs){0}, error);
    return &self->base;
}
