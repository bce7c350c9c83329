/* The DRM/KMS display: holds one card at a time, and follows monitors and cards as they change. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <unistd.h>

#include "kernel_if/base/clock.h"
#include "kernel_if/base/thread.h"
#include "kernel_if/display/backlight.h"
#include "kernel_if/display/buffer.h"
#include "kernel_if/display/hotplug.h"
#include "kernel_if/display/modes.h"
#include "kernel_if/display/names.h"
#include "kernel_if/display/presenter.h"
#include "kernel_if/display/search.h"
#include "kernel_if/display/timer.h"

/* How long a connect waits for a monitor's answer, before it goes on without a display. */
#define PROBE_PATIENCE (250 * KIF_MILLISECOND)

typedef enum event_source {
    FROM_PRESENTER = 1 << 0,
    FROM_HOTPLUG = 1 << 1,
    FROM_PROBER = 1 << 2
} event_source;
enum { MAX_DESCRIPTORS = 6 };

typedef struct drm_display {
    kif_display base; /* its fd is an epoll set */
    kif_display_config config;
    kif_mode first_wishes[KIF_MAX_OUTPUTS];
    kif_card card;
    kif_routes routes;
    kif_buffer_set buffers[KIF_MAX_OUTPUTS]; /* for each route, once it is configured */
    kif_thrift thrift;
    bool lacks_memory; /* at the last configure */
    bool owes_warning; /* of the thrift */
    kif_presenter presenter;
    kif_hotplug hotplug;
    kif_prober prober;
    kif_backlight backlight;
    bool is_acquired;
    bool is_running; /* past the first probe, where wrong options are errors */
} drm_display;

/* ---- Holding a card ---- */

static bool watch(drm_display *self, int fd, event_source source) {
    struct epoll_event event = {.events = EPOLLIN, .data.u32 = source};
    return fd < 0 || epoll_ctl(self->base.fd, EPOLL_CTL_ADD, fd, &event) == 0;
}

static void let_go_of_card(drm_display *self) {
    if (self->card.fd < 0)
        return;
    kif_presenter_reset(&self->presenter);
    for (int output = 0; output < KIF_MAX_OUTPUTS; output++)
        for (int i = 0; i < KIF_MAX_SURFACES; i++)
            kif_buffer_detach(&self->buffers[output].items[i], self->card.fd);
    epoll_ctl(self->base.fd, EPOLL_CTL_DEL, self->card.fd, NULL);
    kif_card_close(&self->card);
    self->routes.count = 0;
}

/* Before Linux 5.8 only root may drop master. Closing the card does it for anyone. */
static void give_up_master(drm_display *self) {
    if (!kif_card_drop_master(&self->card))
        let_go_of_card(self);
}

static bool has_lost_card(const drm_display *self) {
    return self->card.fd >= 0 && kif_card_is_gone(&self->card);
}

static kif_display_status search(drm_display *self, int64_t deadline, kif_finding *finding,
                                 sc_error *error) {
    kif_search terms = {.config = &self->config,
                        .held = &self->card,
                        .in_use = &self->routes,
                        .thrift = self->thrift,
                        .running = self->is_running,
                        .prober = &self->prober,
                        .deadline = deadline};
    return kif_search_run(&terms, finding, error);
}

/* Moves to the best outputs there are now. */
static kif_display_status choose_output(drm_display *self, sc_error *error) {
    if (has_lost_card(self))
        let_go_of_card(self);
    kif_finding finding;
    /* The first answer decides whether the game starts at all. */
    int64_t deadline = self->is_running ? kif_now() + PROBE_PATIENCE : KIF_NEVER;
    kif_display_status status = search(self, deadline, &finding, error);
    if (finding.card.fd >= 0) {
        let_go_of_card(self);
        self->card = finding.card;
        if (!watch(self, self->card.fd, FROM_PRESENTER)) {
            sc_fail(error, "cannot watch %s: %s", self->card.path, strerror(errno));
            return KIF_DISPLAY_FAILED;
        }
    }
    if (status == KIF_DISPLAY_OK && !kif_card_is_master(&self->card))
        status = kif_card_in_use(&self->card, error);
    if (status == KIF_DISPLAY_OK && finding.compromise.message[0] &&
        !kif_routes_equal(&finding.routes, &self->routes))
        kif_say(self->config.log, "%s", finding.compromise.message);
    self->routes = status == KIF_DISPLAY_OK ? finding.routes : (kif_routes){0};
    return status;
}

/* Would a probe end anywhere else than where we are? Most events leave our output as it is, and
 * should not interrupt the game. */
static bool output_has_changed(drm_display *self) {
    if (has_lost_card(self))
        return true;
    /* Some monitors seem unplugged while they sleep, and would never be woken. */
    if (self->routes.count && self->presenter.commit.dark)
        return false;

    kif_finding finding;
    bool has_output = search(self, 0, &finding, IGNORE_ERROR) == KIF_DISPLAY_OK;
    if (finding.is_pending)
        return false;
    bool is_on_another_card = finding.card.fd >= 0;
    kif_card_close(&finding.card);
    bool has_bad_link = false;
    for (int i = 0; i < finding.routes.count; i++)
        has_bad_link |= finding.routes.items[i].link_is_bad;
    if (has_output)
        return is_on_another_card || has_bad_link ||
               !kif_routes_equal(&finding.routes, &self->routes);
    if (!self->routes.count)
        kif_hotplug_look_again(&self->hotplug);
    return self->routes.count != 0;
}

static kif_display_status acquire(kif_display *display, sc_error *error) {
    drm_display *self = (drm_display *)display;
    int failure = self->card.fd < 0 ? 0 : kif_card_take_master(&self->card);
    if (failure == EBUSY)
        return kif_card_in_use(&self->card, error);
    /* Without privilege, only a descriptor that began as master can become it. Probing opens a
     * fresh one. */
    if (failure)
        let_go_of_card(self);
    self->is_acquired = true;
    kif_backlight_apply(&self->backlight, self->config.session, IGNORE_ERROR);
    return KIF_DISPLAY_OK;
}

static kif_display_status probe(kif_display *display, kif_outputs *outputs, sc_error *error) {
    drm_display *self = (drm_display *)display;
    kif_presenter_reset(&self->presenter);
    self->presenter.commit.dark = false;
    kif_display_status status = choose_output(self, error);
    if (status == KIF_DISPLAY_ABSENT && !self->prober.errand)
        kif_hotplug_look_again(&self->hotplug);
    if (status == KIF_DISPLAY_OK || status == KIF_DISPLAY_ABSENT)
        self->is_running = true;
    *outputs = (kif_outputs){.count = self->routes.count,
                             .has_little_memory = self->thrift.fewer_surfaces};
    for (int i = 0; i < self->routes.count; i++) {
        const kif_output *output = &self->routes.items[i].output;
        outputs->items[i] = *output;
        kif_trace(self->config.log, "%s on %s: %dx%d at %.2f Hz, %s, %s commits", output->name,
                  self->card.path, output->width, output->height,
                  output->refresh_millihertz / 1000., kif_pixel_format_name(output->format),
                  self->card.atomic ? "atomic" : "legacy");
    }
    return status;
}

static int list_modes(kif_display *display, kif_mode modes[KIF_MAX_MODES]) {
    drm_display *self = (drm_display *)display;
    drmModeConnector *connector =
        drmModeGetConnectorCurrent(self->card.fd, self->routes.items[0].connector);
    int count = connector ? kif_list_modes(connector, modes) : 0;
    drmModeFreeConnector(connector);
    return count;
}

static void wish_for_mode(kif_display *display, const kif_mode *mode) {
    drm_display *self = (drm_display *)display;
    memcpy(self->config.modes, self->first_wishes, sizeof self->first_wishes);
    if (mode)
        self->config.modes[self->routes.items[0].output.position] = *mode;
    self->thrift = (kif_thrift){0};
}

static void release(kif_display *display) {
    drm_display *self = (drm_display *)display;
    kif_presenter_reset(&self->presenter);
    kif_backlight_restore(&self->backlight, self->config.session);
    kif_prober_forget(&self->prober);
    give_up_master(self);
    self->is_acquired = false;
}

/* ---- Surfaces ---- */

/* Each monitor keeps its buffers, and so its picture, when another comes or goes. */
static void hand_out_buffers(drm_display *self) {
    kif_buffer_set *sets = self->buffers;
    for (int output = 0; output < self->routes.count; output++) {
        for (int i = 0; i < KIF_MAX_OUTPUTS; i++) {
            if (sets[i].connector == self->routes.items[output].connector) {
                kif_buffer_set own = sets[i];
                sets[i] = sets[output];
                sets[output] = own;
                break;
            }
        }
    }
    for (int i = 0; i < KIF_MAX_OUTPUTS; i++) {
        sets[i].connector = i < self->routes.count ? self->routes.items[i].connector : 0;
        if (!sets[i].connector)
            kif_buffers_destroy(&sets[i], self->card.fd);
    }
}

/* It is tried together with the outputs before it, since they may share the scalers. */
static bool plane_can_scale(drm_display *self, int output, const kif_display_layout *layout) {
    const kif_route *route = &self->routes.items[output];
    kif_buffer sample = {0};
    if (!self->card.atomic || !self->card.scales || !route->plane ||
        (!kif_buffers_fit(&self->buffers[output], layout, route->formats) &&
         kif_buffer_create(&sample, self->card.fd, layout->width, layout->height,
                           route->output.format) != 0))
        return false;
    kif_commit trial = {.card = &self->card, .routes = &self->routes};
    for (int i = 0; i <= output; i++) {
        trial.layouts[i] = i == output ? *layout : self->presenter.commit.layouts[i];
        trial.framebuffers[i] = self->buffers[i].items[0].framebuffer;
    }
    if (sample.framebuffer)
        trial.framebuffers[output] = sample.framebuffer;
    bool passes = kif_atomic_test(&trial) == 0;
    kif_buffer_destroy(&sample, self->card.fd);
    return passes;
}

static void warn_of_thrift(drm_display *self) {
    kif_name_list modes = {0};
    for (int i = 0; i < self->routes.count; i++) {
        const kif_output *output = &self->routes.items[i].output;
        kif_name_list_add(&modes, "%dx%d in %s", output->width, output->height,
                          kif_pixel_format_name(output->format));
    }
    kif_say(self->config.log,
            "%s has little memory for scan-out buffers, so it shows %s%s; on a board, raise cma= "
            "on the kernel's command line",
            self->card.path, modes.text,
            self->thrift.fewer_surfaces ? " with one frame in flight" : "");
    self->owes_warning = false;
}

static bool configure(kif_display *display, int output, const kif_display_layout *layout,
                      kif_surface surfaces[KIF_MAX_SURFACES], sc_error *error) {
    drm_display *self = (drm_display *)display;
    const kif_route *route = &self->routes.items[output];
    self->lacks_memory = false;
    hand_out_buffers(self);
    if (kif_layout_scales(layout, &route->output) && !plane_can_scale(self, output, layout))
        return fail_unsupported(error, "the plane of %s cannot scale so", route->output.name);

    kif_presenter_reset(&self->presenter);
    kif_buffer_set *buffers = &self->buffers[output];
    int failure = kif_buffers_provide(buffers, self->card.fd, layout, route->formats);
    self->lacks_memory = failure == ENOMEM || failure == ENOSPC;
    if (failure)
        return sc_fail_as(
            error, SC_ERROR_NO_MEMORY,
            "%s gives no %dx%d scan-out buffers: %s; choose a smaller --mode, or on a "
            "board raise cma= on the kernel's command line",
            self->card.path, layout->width, layout->height, strerror(failure));
    self->presenter.commit.layouts[output] = *layout;
    for (int i = 0; i < layout->surface_count; i++)
        surfaces[i] = buffers->items[i].surface;
    if (self->owes_warning && output == self->routes.count - 1)
        warn_of_thrift(self);
    return true;
}

static void destroy_buffers(drm_display *self) {
    for (int i = 0; i < KIF_MAX_OUTPUTS; i++)
        kif_buffers_destroy(&self->buffers[i], self->card.fd);
}

static bool economise(kif_display *display) {
    drm_display *self = (drm_display *)display;
    if (!self->lacks_memory)
        return false;
    destroy_buffers(self);
    self->owes_warning = kif_thrift_increase(&self->thrift, &self->routes);
    return self->owes_warning;
}

/* The kernel gives out new buffers black, so none is read or written here. */
static void restore_picture(kif_display *display) {
    drm_display *self = (drm_display *)display;
    uint32_t framebuffers[KIF_MAX_OUTPUTS] = {0};
    for (int i = 0; i < self->routes.count; i++) {
        int last = self->presenter.commit.layouts[i].surface_count - 1;
        framebuffers[i] = self->buffers[i].items[last].framebuffer;
    }
    kif_presenter_put_up(&self->presenter, framebuffers);
}

/* ---- Showing ---- */

static kif_name_list output_names(const drm_display *self) {
    kif_name_list names = {0};
    for (int i = 0; i < self->routes.count; i++)
        kif_name_list_add(&names, "%s", self->routes.items[i].output.name);
    return names;
}

static kif_display_status diagnose(drm_display *self, int failure, sc_error *error) {
    if (failure == EACCES || failure == EPERM)
        return kif_card_in_use(&self->card, error);

    kif_name_list modes = {0};
    for (int i = 0; i < self->routes.count; i++) {
        const kif_output *output = &self->routes.items[i].output;
        kif_name_list_add(&modes, "%dx%d on %s", output->width, output->height, output->name);
    }
    sc_fail(error, "%s refuses to show %s: %s; try another --mode", self->card.path, modes.text,
            strerror(failure));
    if (output_has_changed(self)) {
        sc_fail(error, "%s has gone or changed", output_names(self).text);
    } else if (kif_commit_scales(&self->presenter.commit)) {
        fail_unsupported(error, "the plane of %s cannot scale after all", output_names(self).text);
        self->card.scales = false;
    } else {
        return KIF_DISPLAY_FAILED;
    }
    kif_hotplug_announce(&self->hotplug, KIF_HOTPLUG_RESTART);
    return KIF_DISPLAY_ABSENT;
}

static kif_display_status show(kif_display *display, int output, int surface, const kif_box *damage,
                               int damage_count, sc_error *error) {
    drm_display *self = (drm_display *)display;
    kif_buffer *buffers = self->buffers[output].items;
    for (int i = 0; i < KIF_MAX_SURFACES; i++)
        buffers[i].was_shown_last = i == surface;
    int failure = kif_presenter_show(&self->presenter, output, buffers[surface].framebuffer, damage,
                                     damage_count);
    return failure ? diagnose(self, failure, error) : KIF_DISPLAY_OK;
}

static unsigned dispatch(kif_display *display) {
    drm_display *self = (drm_display *)display;
    struct epoll_event ready[MAX_DESCRIPTORS];
    unsigned sources = 0;
    for (int i = epoll_wait(display->fd, ready, MAX_DESCRIPTORS, 0) - 1; i >= 0; i--)
        sources |= ready[i].data.u32;

    unsigned events = sources & FROM_PRESENTER ? kif_presenter_dispatch(&self->presenter) : 0;
    for (int i = 0; i < KIF_MAX_OUTPUTS; i++)
        display->has_vblank[i] = self->presenter.flippers[i].has_vblank;
    kif_hotplug_news news =
        sources & FROM_HOTPLUG ? kif_hotplug_read(&self->hotplug) : KIF_HOTPLUG_NOTHING;
    if (news != KIF_HOTPLUG_NOTHING)
        kif_prober_forget(&self->prober);
    if ((sources & FROM_PROBER) && kif_prober_settle(&self->prober, 0) &&
        news == KIF_HOTPLUG_NOTHING)
        news = KIF_HOTPLUG_LOOK;
    if (!self->is_acquired || news == KIF_HOTPLUG_NOTHING)
        return events;
    if (news == KIF_HOTPLUG_LOOK) {
        if (!output_has_changed(self))
            return events;
        self->thrift = (kif_thrift){0}; /* other monitors may need less */
    }
    return events | KIF_DISPLAY_CHANGED;
}

static bool set_power(kif_display *display, bool on, sc_error *error) {
    drm_display *self = (drm_display *)display;
    if (on && self->presenter.commit.dark)
        kif_hotplug_announce(&self->hotplug, KIF_HOTPLUG_LOOK);
    int failure = kif_presenter_set_power(&self->presenter, on);
    if (!failure || diagnose(self, failure, IGNORE_ERROR) != KIF_DISPLAY_FAILED)
        return true; /* if not now, then with the next modeset */
    self->presenter.commit.dark = false;
    return sc_fail(error, "cannot switch %s %s: %s", output_names(self).text, on ? "on" : "off",
                   strerror(failure));
}

static bool set_backlight(kif_display *display, float level, sc_error *error) {
    drm_display *self = (drm_display *)display;
    kif_backlight *backlight = &self->backlight;
    if (!backlight->folder[0] &&
        !kif_backlight_find(backlight, self->routes.items[0].output.name, error))
        return false;
    kif_backlight_choose(backlight, level);
    return !self->is_acquired || kif_backlight_apply(backlight, self->config.session, error);
}

/* ---- Opening and closing ---- */

static void close_display(kif_display *display) {
    drm_display *self = (drm_display *)display;
    kif_backlight_restore(&self->backlight, self->config.session);
    destroy_buffers(self);
    kif_card_close(&self->card);
    kif_backlight_close(&self->backlight);
    kif_prober_close(&self->prober);
    kif_hotplug_close(&self->hotplug);
    kif_close(self->presenter.timer);
    kif_close(display->fd);
    free(self);
}

static const kif_display_ops drm_ops = {
    .acquire = acquire,
    .probe = probe,
    .configure = configure,
    .economise = economise,
    .restore_picture = restore_picture,
    .show = show,
    .dispatch = dispatch,
    .set_power = set_power,
    .set_backlight = set_backlight,
    .list_modes = list_modes,
    .wish_for_mode = wish_for_mode,
    .release = release,
    .close = close_display,
};

static bool open_descriptors(drm_display *self, sc_error *error) {
    const kif_hotplug *hotplug = &self->hotplug;
    self->base.fd = epoll_create1(EPOLL_CLOEXEC);
    self->presenter.timer = kif_timer_open();
    self->prober.done_fd = kif_eventfd_open(IGNORE_ERROR);
    if (!kif_hotplug_open(&self->hotplug) || self->prober.done_fd < 0 || self->base.fd < 0 ||
        self->presenter.timer < 0 || !watch(self, self->presenter.timer, FROM_PRESENTER) ||
        !watch(self, self->prober.done_fd, FROM_PROBER) ||
        !watch(self, hotplug->uevents, FROM_HOTPLUG) ||
        !watch(self, hotplug->clock_jump, FROM_HOTPLUG) ||
        !watch(self, hotplug->timer, FROM_HOTPLUG))
        return sc_fail(error, "cannot watch the display: %s; raise the limit with `ulimit -n`",
                       strerror(errno));
    return true;
}

/* Finds out whether the game could start, while the console is still untouched. */
static bool look_ahead(drm_display *self, sc_error *error) {
    const kif_display_config *config = &self->config;
    /* A seat manager opens nothing until it has the console. */
    if (config->session->grants_master)
        return config->may_be_late || kif_search_has_nodes(config, error);
    kif_display_status status = choose_output(self, error);
    give_up_master(self);
    return status != KIF_DISPLAY_FAILED && !(status == KIF_DISPLAY_BUSY && config->must_be_free);
}

kif_display *kif_drm_display_open(const kif_display_config *config, sc_error *error) {
    drm_display *self = calloc(1, sizeof *self);
    if (!self) {
        fail_no_memory(error);
        return NULL;
    }
    self->base.ops = &drm_ops;
    self->config = *config;
    memcpy(self->first_wishes, config->modes, sizeof config->modes);
    self->card = self->prober.guest = KIF_NO_CARD;
    self->presenter = (kif_presenter){.log = config->log,
                                      .modesets = &self->base.modesets,
                                      .follows_vblanks = config->follows_vblanks,
                                      .commit = {.card = &self->card, .routes = &self->routes},
                                      .has_mentioned_legacy = config->no_atomic};
    if (open_descriptors(self, error) && look_ahead(self, error))
        return &self->base;
    close_display(&self->base);
    return NULL;
}
