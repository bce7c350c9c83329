/* A window as a display. The surfaces are the headless display's, so they are inaccessible while
 * the game is away. Resizing the window scales the picture and keeps the mode. */
#include <stdlib.h>
#include <unistd.h>

#include "kernel_if/base/clock.h"
#include "kernel_if/base/thread.h"
#include "kernel_if/display/timer.h"
#include "kernel_if/window/module.h"

typedef struct window_display {
    kif_display base; /* its fd is the timer that stands in for the vblank */
    kif_window *window;
    kif_display *memory;
    kif_surface surfaces[KIF_MAX_SURFACES];
    int64_t period;
} window_display;

void window_repaint(kif_window *window) {
    SDL_RenderClear(window->painter);
    SDL_RenderCopy(window->painter, window->picture, NULL, NULL);
    SDL_RenderPresent(window->painter);
}

static void set_visible(kif_window *window, bool visible) {
    SDL_SetTextureAlphaMod(window->picture, visible ? 255 : 0);
    SDL_SetTextureBlendMode(window->picture, visible ? SDL_BLENDMODE_NONE : SDL_BLENDMODE_BLEND);
}

static void set_title(kif_window *window, const char *hint) {
    char title[256];
    SDL_snprintf(title, sizeof title, "%.200s (%s)", window->config.title, hint);
    SDL_SetWindowTitle(window->frame, title);
}

static kif_display_status acquire(kif_display *display, sc_error *error) {
    window_display *self = (window_display *)display;
    set_title(self->window, "F12 switches away");
    return self->memory->ops->acquire(self->memory, error);
}

static kif_display_status probe(kif_display *display, kif_outputs *outputs, sc_error *error) {
    window_display *self = (window_display *)display;
    kif_display_status status = self->memory->ops->probe(self->memory, outputs, error);
    SDL_strlcpy(outputs->items[0].name, "window", KIF_OUTPUT_NAME_BYTES);
    return status;
}

static bool configure(kif_display *display, int index, const kif_display_layout *layout,
                      kif_surface surfaces[KIF_MAX_SURFACES], sc_error *error) {
    window_display *self = (window_display *)display;
    if (!self->memory->ops->configure(self->memory, index, layout, surfaces, error))
        return false;
    SDL_memcpy(self->surfaces, surfaces, sizeof self->surfaces);
    return true;
}

static kif_display_status show(kif_display *display, int index, int surface, const kif_box *damage,
                               int damage_count, sc_error *error) {
    (void)index, (void)damage, (void)damage_count;
    window_display *self = (window_display *)display;
    const kif_surface *shown = &self->surfaces[surface];
    kif_timer_set(display->fd, (kif_now() / self->period + 1) * self->period);
    if (SDL_UpdateTexture(self->window->picture, NULL, shown->pixels, (int)shown->pitch) != 0) {
        sc_fail(error, "the window took no frame: %s; try a smaller --mode", SDL_GetError());
        return KIF_DISPLAY_FAILED;
    }
    set_visible(self->window, true);
    window_repaint(self->window);
    return KIF_DISPLAY_OK;
}

static unsigned dispatch(kif_display *display) {
    return kif_timer_clear(display->fd) ? KIF_DISPLAY_SHOWN : 0;
}

static bool set_power(kif_display *display, bool on, sc_error *error) {
    (void)error;
    kif_window *window = ((window_display *)display)->window;
    set_visible(window, on);
    window_repaint(window);
    return true;
}

static bool set_backlight(kif_display *display, float level, sc_error *error) {
    (void)error;
    kif_window *window = ((window_display *)display)->window;
    Uint8 value = (Uint8)(level * 255);
    SDL_SetTextureColorMod(window->picture, value, value, value);
    window_repaint(window);
    return true;
}

static void release(kif_display *display) {
    window_display *self = (window_display *)display;
    kif_timer_set(display->fd, KIF_NEVER);
    self->memory->ops->release(self->memory);
    set_power(display, false, IGNORE_ERROR);
    set_title(self->window, "away; F12 comes back");
}

static void close_display(kif_display *display) {
    window_display *self = (window_display *)display;
    kif_window *window = self->window;
    if (window->painter)
        SDL_DestroyRenderer(window->painter);
    if (window->frame)
        SDL_DestroyWindow(window->frame);
    window->frame = NULL;
    SDL_QuitSubSystem(SDL_INIT_VIDEO | SDL_INIT_GAMECONTROLLER);
    if (self->memory)
        self->memory->ops->close(self->memory);
    kif_close(display->fd);
    free(self);
}

static bool open_frame(kif_window *window, const kif_output *output) {
    static const Uint32 formats[] = {[KIF_XRGB8888] = SDL_PIXELFORMAT_RGB888,
                                     [KIF_RGB565] = SDL_PIXELFORMAT_RGB565,
                                     [KIF_RGB888] = SDL_PIXELFORMAT_BGR24};
    window->width = output->width;
    window->height = output->height;
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0)
        return false;
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER); /* a preview without pads is still one */
    if (SDL_CreateWindowAndRenderer(output->width, output->height, SDL_WINDOW_RESIZABLE,
                                    &window->frame, &window->painter) != 0)
        return false;
    SDL_RenderSetLogicalSize(window->painter, output->width, output->height);
    SDL_SetRenderDrawColor(window->painter, 0, 0, 0, 255);
    window->picture = SDL_CreateTexture(window->painter, formats[output->format],
                                        SDL_TEXTUREACCESS_STREAMING, output->width, output->height);
    if (window->picture)
        set_visible(window, false);
    return window->picture != NULL;
}

static bool open_parts(window_display *self, const kif_display_config *config, sc_error *error) {
    if (self->base.fd < 0)
        return sc_fail(error, "cannot make a timer; raise the limit with `ulimit -n`");
    kif_outputs outputs;
    self->memory = kif_headless_display_open(config, error);
    if (!self->memory || probe(&self->base, &outputs, error) != KIF_DISPLAY_OK)
        return false;
    self->period = 1000 * KIF_SECOND / outputs.items[0].refresh_millihertz;
    return open_frame(self->window, outputs.items) ||
           sc_fail(error, "cannot open a window: %s; check DISPLAY, or run with --headless",
                   SDL_GetError());
}

kif_display *window_open_display(const kif_display_config *config, sc_error *error) {
    kif_window *window = config->context;
    static const kif_display_ops ops = {.acquire = acquire,
                                        .probe = probe,
                                        .configure = configure,
                                        .show = show,
                                        .dispatch = dispatch,
                                        .set_power = set_power,
                                        .set_backlight = set_backlight,
                                        .release = release,
                                        .close = close_display};
    window_display *self = calloc(1, sizeof *self);
    if (!self) {
        fail_no_memory(error);
        return NULL;
    }
    self->base = (kif_display){.ops = &ops, .fd = kif_timer_open()};
    self->window = window;
    window->session = config->session;
    if (open_parts(self, config, error))
        return &self->base;
    close_display(&self->base);
    return NULL;
}
