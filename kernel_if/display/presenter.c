#include "kernel_if/display/presenter.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "kernel_if/base/clock.h"
#include "kernel_if/display/timer.h"

#define EVENT_TIMEOUT (150 * KIF_MILLISECOND)
#define BUSY_RETRY (4 * KIF_MILLISECOND)
#define BUSY_TIMEOUT (200 * KIF_MILLISECOND)
enum { LOST_EVENTS_TOLERATED = 3, ATOMIC_FAILURES_TOLERATED = 3, LEGACY_TURNS = 120 };

/* ---- Atomic first, then legacy ---- */

/* These say nothing about the kind of commit, so the other kind would fare no better. */
static bool is_worth_a_legacy_try(int failure) {
    return failure != 0 && failure != EACCES && failure != EPERM && failure != ENODEV;
}

static bool is_scaled(const kif_presenter *self) {
    return kif_layout_scales(&self->commit.layout, &self->commit.route->output);
}

/* After a legacy call that worked. A failure may pass, so atomic commits are never given up. */
static void note_legacy_turn(kif_presenter *self, int atomic_failure) {
    const kif_card *card = self->commit.card;
    if (self->legacy_turns > 0) {
        self->legacy_turns--;
        return;
    }
    if (atomic_failure && self->atomic_failures + 1 < ATOMIC_FAILURES_TOLERATED) {
        self->atomic_failures++;
        return;
    }
    self->legacy_turns = atomic_failure ? LEGACY_TURNS : 0;
    if (self->has_mentioned_legacy)
        return;
    self->has_mentioned_legacy = true;
    if (atomic_failure)
        kif_say(self->log, "%s refuses atomic commits (%s); using legacy mode setting", card->path,
                strerror(atomic_failure));
    else
        kif_say(self->log, "%s has no atomic commits; using legacy mode setting", card->path);
}

static bool uses_atomic(const kif_presenter *self) {
    return self->commit.card->atomic && self->commit.route->framebuffer_property &&
           (self->legacy_turns == 0 || is_scaled(self));
}

static int modeset(kif_presenter *self) {
    int atomic_failure = uses_atomic(self) ? kif_atomic_modeset(&self->commit) : 0;
    int failure = atomic_failure;
    if (!uses_atomic(self) || (is_worth_a_legacy_try(failure) && !is_scaled(self))) {
        failure = kif_legacy_modeset(&self->commit);
        if (!failure)
            note_legacy_turn(self, atomic_failure);
    }
    self->needs_modeset = failure != 0;
    *self->modesets += !failure;
    return failure;
}

/* ---- Flips. One changes only the framebuffer, and does not block: an event with the ticket
 * follows. Each returns 0 or an errno. ---- */

static void *ticket_of(const kif_presenter *self) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the kernel only hands the number back
    return (void *)(uintptr_t)self->ticket;
}

static bool make_damage_blob(int fd, const kif_box *damage, int count, uint32_t *blob) {
    /* To the kernel no clips mean everything, so one pixel stands for nothing. */
    struct drm_mode_rect clips[KIF_MAX_DAMAGE] = {{.x2 = 1, .y2 = 1}};
    for (int i = 0; i < count; i++)
        clips[i] = (struct drm_mode_rect){.x1 = damage[i].x,
                                          .y1 = damage[i].y,
                                          .x2 = damage[i].x + damage[i].width,
                                          .y2 = damage[i].y + damage[i].height};
    return drmModeCreatePropertyBlob(fd, clips, sizeof clips[0] * (size_t)(count ? count : 1),
                                     blob) == 0;
}

static int atomic_flip(const kif_presenter *self, const kif_box *damage, int damage_count) {
    const kif_route *route = self->commit.route;
    int fd = self->commit.card->fd;
    uint32_t blob = 0;
    drmModeAtomicReq *changes = drmModeAtomicAlloc();
    bool is_good =
        changes && drmModeAtomicAddProperty(changes, route->plane, route->framebuffer_property,
                                            self->commit.framebuffer) >= 0;
    if (is_good && route->damage_property && damage && damage_count <= KIF_MAX_DAMAGE)
        is_good =
            make_damage_blob(fd, damage, damage_count, &blob) &&
            drmModeAtomicAddProperty(changes, route->plane, route->damage_property, blob) >= 0;
    is_good = is_good &&
              drmModeAtomicCommit(fd, changes, DRM_MODE_ATOMIC_NONBLOCK | DRM_MODE_PAGE_FLIP_EVENT,
                                  ticket_of(self)) == 0;
    int failure = is_good ? 0 : errno ? errno : EIO;
    if (blob)
        drmModeDestroyPropertyBlob(fd, blob);
    drmModeAtomicFree(changes);
    return failure;
}

static int legacy_flip(const kif_presenter *self) {
    const kif_commit *commit = &self->commit;
    int result = drmModePageFlip(commit->card->fd, commit->route->crtc, commit->framebuffer,
                                 DRM_MODE_PAGE_FLIP_EVENT, ticket_of(self));
    return result ? errno : 0;
}

static int flip(kif_presenter *self, const kif_box *damage, int damage_count) {
    self->ticket++;
    if (!uses_atomic(self)) {
        self->legacy_turns -= self->legacy_turns > 0;
        return legacy_flip(self);
    }
    int atomic_failure = atomic_flip(self, damage, damage_count);
    if (!atomic_failure)
        self->atomic_failures = 0;
    if (!is_worth_a_legacy_try(atomic_failure) || atomic_failure == EBUSY || is_scaled(self))
        return atomic_failure;
    int failure = legacy_flip(self);
    if (!failure)
        note_legacy_turn(self, atomic_failure);
    return failure;
}

/* ---- One frame's way to the screen ---- */

static void enter(kif_presenter *self, kif_frame_state state, int64_t deadline) {
    self->state = state;
    kif_timer_set(self->timer, deadline);
}

static int64_t frame_period(const kif_presenter *self) {
    return 1000 * KIF_SECOND / self->commit.route->output.refresh_millihertz;
}

/* A late frame is not held back to the next period: without a vblank that would only halve the
 * frame rate. */
static void pace(kif_presenter *self) {
    int64_t due = self->last_shown_at + frame_period(self), now = kif_now();
    self->last_shown_at = due > now ? due : now;
    enter(self, KIF_FRAME_PACED, self->last_shown_at);
}

static void await_event(kif_presenter *self) {
    int64_t timeout = self->events_lost < LOST_EVENTS_TOLERATED ? EVENT_TIMEOUT : 0;
    enter(self, KIF_FRAME_FLIPPING, kif_now() + frame_period(self) + timeout);
}

static int submit(kif_presenter *self, const kif_box *damage, int damage_count) {
    if (!self->needs_modeset && !self->commit.dark) {
        int failure = flip(self, damage, damage_count);
        if (!failure) {
            await_event(self);
            return 0;
        }
        if (failure == EBUSY && kif_now() < self->given_at + BUSY_TIMEOUT) {
            enter(self, KIF_FRAME_REFUSED, kif_now() + BUSY_RETRY);
            return 0;
        }
        self->needs_modeset = true; /* the plane lost its framebuffer, or the driver cannot flip */
    }
    int failure = self->needs_modeset ? modeset(self) : 0;
    if (failure)
        enter(self, KIF_FRAME_NONE, KIF_NEVER);
    else
        pace(self);
    return failure;
}

void kif_presenter_reset(kif_presenter *presenter) {
    presenter->commit.framebuffer = 0;
    presenter->needs_modeset = true;
    enter(presenter, KIF_FRAME_NONE, KIF_NEVER);
}

void kif_presenter_put_up(kif_presenter *presenter, uint32_t framebuffer) {
    presenter->commit.framebuffer = framebuffer;
    modeset(presenter);
}

int kif_presenter_show(kif_presenter *presenter, uint32_t framebuffer, const kif_box *damage,
                       int damage_count) {
    presenter->commit.framebuffer = framebuffer;
    presenter->given_at = kif_now();
    return submit(presenter, damage, damage_count);
}

int kif_presenter_set_power(kif_presenter *presenter, bool on) {
    if (presenter->commit.dark == !on)
        return 0;
    presenter->commit.dark = !on;
    return presenter->commit.framebuffer ? modeset(presenter) : 0;
}

/* Returns true if the event ends the present frame. */
static bool take_event(kif_presenter *self, const struct drm_event_vblank *event) {
    bool follows_a_vblank = event->sequence != self->sequence;
    self->sequence = event->sequence;
    self->events_lost = 0;
    if (self->state != KIF_FRAME_FLIPPING || event->user_data != self->ticket)
        return false;
    if (follows_a_vblank)
        enter(self, KIF_FRAME_NONE, KIF_NEVER);
    else
        pace(self);
    return follows_a_vblank;
}

/* Not drmHandleEvent, whose callback has no room for both the presenter and the ticket. We ask
 * for no other kind of event, and the kernel gives only whole ones. */
static bool read_events(kif_presenter *self) {
    bool shown = false;
    struct drm_event_vblank event;
    int fd = self->commit.card->fd;
    while (fd >= 0 && read(fd, &event, sizeof event) == sizeof event)
        if (event.base.type == DRM_EVENT_FLIP_COMPLETE)
            shown |= take_event(self, &event);
    return shown;
}

unsigned kif_presenter_dispatch(kif_presenter *presenter) {
    if (read_events(presenter))
        return KIF_DISPLAY_SHOWN;
    if (!kif_timer_clear(presenter->timer))
        return 0;
    if (presenter->state == KIF_FRAME_REFUSED)
        return submit(presenter, NULL, 0) ? KIF_DISPLAY_SHOWN | KIF_DISPLAY_CHANGED : 0;
    if (presenter->state == KIF_FRAME_FLIPPING && presenter->events_lost < LOST_EVENTS_TOLERATED) {
        presenter->events_lost++;
        kif_trace(presenter->log, "the driver did not report a page flip in time");
    }
    presenter->state = KIF_FRAME_NONE;
    return KIF_DISPLAY_SHOWN;
}
