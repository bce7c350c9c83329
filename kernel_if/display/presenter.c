#include "kernel_if/display/presenter.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>
#include <xf86drm.h>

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
    return kif_commit_scales(&self->commit);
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
    return self->commit.card->atomic && self->commit.routes->items[0].framebuffer_property &&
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
    for (int i = 0; i < KIF_MAX_OUTPUTS; i++)
        self->flippers[i].needs_modeset = failure || !self->commit.framebuffers[i];
    *self->modesets += !failure;
    return failure;
}

/* ---- Flips. One changes only the framebuffer, and does not block: an event with the ticket
 * follows. Each returns 0 or an errno. ---- */

static void *ticket_of(const kif_presenter *self) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the kernel only hands the number back
    return (void *)(uintptr_t)self->last_ticket;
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

static int atomic_flip(const kif_presenter *self, int output, const kif_box *damage,
                       int damage_count) {
    const kif_route *route = &self->commit.routes->items[output];
    int fd = self->commit.card->fd;
    uint32_t blob = 0;
    drmModeAtomicReq *changes = drmModeAtomicAlloc();
    bool is_good =
        changes && drmModeAtomicAddProperty(changes, route->plane, route->framebuffer_property,
                                            self->commit.framebuffers[output]) >= 0;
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

static int legacy_flip(const kif_presenter *self, int output) {
    const kif_commit *commit = &self->commit;
    int result =
        drmModePageFlip(commit->card->fd, commit->routes->items[output].crtc,
                        commit->framebuffers[output], DRM_MODE_PAGE_FLIP_EVENT, ticket_of(self));
    return result ? errno : 0;
}

static int flip(kif_presenter *self, int output, const kif_box *damage, int damage_count) {
    self->flippers[output].ticket = ++self->last_ticket;
    if (!uses_atomic(self)) {
        self->legacy_turns -= self->legacy_turns > 0;
        return legacy_flip(self, output);
    }
    int atomic_failure = atomic_flip(self, output, damage, damage_count);
    if (!atomic_failure)
        self->atomic_failures = 0;
    if (!is_worth_a_legacy_try(atomic_failure) || atomic_failure == EBUSY || is_scaled(self))
        return atomic_failure;
    int failure = legacy_flip(self, output);
    if (!failure)
        note_legacy_turn(self, atomic_failure);
    return failure;
}

/* ---- One frame's way to the screen ---- */

static void set_timer(const kif_presenter *self) {
    int64_t first = KIF_NEVER;
    for (const kif_flipper *each = self->flippers; each < self->flippers + KIF_MAX_OUTPUTS; each++)
        if (each->state != KIF_FRAME_NONE && each->due_at < first)
            first = each->due_at;
    kif_timer_set(self->timer, first);
}

static void enter(kif_presenter *self, int output, kif_frame_state state, int64_t due_at) {
    self->flippers[output].state = state;
    self->flippers[output].due_at = due_at;
    set_timer(self);
}

static int64_t frame_period(const kif_presenter *self, int output) {
    return 1000 * KIF_SECOND / self->commit.routes->items[output].output.refresh_millihertz;
}

/* A late frame is not held back to the next period: without a vblank that would only halve the
 * frame rate. */
static void pace(kif_presenter *self, int output) {
    kif_flipper *flipper = &self->flippers[output];
    int64_t due = flipper->last_shown_at + frame_period(self, output), now = kif_now();
    flipper->last_shown_at = due > now ? due : now;
    enter(self, output, KIF_FRAME_PACED, flipper->last_shown_at);
}

static void await_event(kif_presenter *self, int output) {
    int64_t timeout =
        self->flippers[output].events_lost < LOST_EVENTS_TOLERATED ? EVENT_TIMEOUT : 0;
    enter(self, output, KIF_FRAME_FLIPPING, kif_now() + frame_period(self, output) + timeout);
}

/* An event with the ticket follows, as after a flip. */
static bool ask_for_vblank(kif_presenter *self, int output) {
    int crtc = self->commit.routes->items[output].crtc_position;
    self->flippers[output].ticket = ++self->last_ticket;
    drmVBlank wait = {.request = {.type = DRM_VBLANK_RELATIVE | DRM_VBLANK_EVENT |
                                          crtc << DRM_VBLANK_HIGH_CRTC_SHIFT,
                                  .sequence = 1,
                                  .signal = self->last_ticket}};
    return drmWaitVBlank(self->commit.card->fd, &wait) == 0;
}

/* The picture stays, so nothing is flipped. The timer keeps in step with the last vblank and leaves
 * the driver alone, but it strays in time. */
static void hold(kif_presenter *self, int output) {
    kif_flipper *flipper = &self->flippers[output];
    bool awaits_vblank =
        self->follows_vblanks && flipper->has_vblank && ask_for_vblank(self, output);
    flipper->has_vblank = false;
    if (awaits_vblank) {
        await_event(self, output);
        return;
    }
    int64_t period = frame_period(self, output);
    flipper->last_shown_at += ((kif_now() - flipper->last_shown_at) / period + 1) * period;
    enter(self, output, KIF_FRAME_PACED, flipper->last_shown_at);
}

static int submit(kif_presenter *self, int output, const kif_box *damage, int damage_count) {
    kif_flipper *flipper = &self->flippers[output];
    flipper->has_vblank = false;
    if (!flipper->needs_modeset && !self->commit.dark) {
        int failure = flip(self, output, damage, damage_count);
        if (!failure) {
            await_event(self, output);
            return 0;
        }
        if (failure == EBUSY && kif_now() < flipper->given_at + BUSY_TIMEOUT) {
            enter(self, output, KIF_FRAME_REFUSED, kif_now() + BUSY_RETRY);
            return 0;
        }
        /* The plane lost its framebuffer, or the driver cannot flip. */
        flipper->needs_modeset = true;
    }
    int failure = flipper->needs_modeset ? modeset(self) : 0;
    if (failure)
        enter(self, output, KIF_FRAME_NONE, KIF_NEVER);
    else
        pace(self, output);
    return failure;
}

void kif_presenter_reset(kif_presenter *presenter) {
    for (int i = 0; i < KIF_MAX_OUTPUTS; i++) {
        presenter->commit.framebuffers[i] = 0;
        presenter->flippers[i].needs_modeset = true;
        presenter->flippers[i].state = KIF_FRAME_NONE;
    }
    set_timer(presenter);
}

void kif_presenter_put_up(kif_presenter *presenter, const uint32_t framebuffers[KIF_MAX_OUTPUTS]) {
    memcpy(presenter->commit.framebuffers, framebuffers, sizeof presenter->commit.framebuffers);
    modeset(presenter);
}

int kif_presenter_show(kif_presenter *presenter, int output, uint32_t framebuffer,
                       const kif_box *damage, int damage_count) {
    if (damage && damage_count == 0 && framebuffer == presenter->commit.framebuffers[output] &&
        !presenter->flippers[output].needs_modeset) {
        hold(presenter, output);
        return 0;
    }
    presenter->commit.framebuffers[output] = framebuffer;
    presenter->flippers[output].given_at = kif_now();
    return submit(presenter, output, damage, damage_count);
}

int kif_presenter_set_power(kif_presenter *presenter, bool on) {
    if (presenter->commit.dark == !on)
        return 0;
    presenter->commit.dark = !on;
    return kif_commit_routes(&presenter->commit).count ? modeset(presenter) : 0;
}

/* Returns true if the event ends the output's present frame. Even a late one shows that the driver
 * sends them. */
static bool take_event(kif_presenter *self, int output, const struct drm_event_vblank *event) {
    kif_flipper *flipper = &self->flippers[output];
    bool is_ours = event->user_data == flipper->ticket;
    if (!is_ours && event->crtc_id && event->crtc_id != self->commit.routes->items[output].crtc)
        return false;
    bool follows_a_vblank = event->sequence != flipper->sequence;
    flipper->sequence = event->sequence;
    flipper->events_lost = 0;
    if (flipper->state != KIF_FRAME_FLIPPING || !is_ours)
        return false;
    flipper->has_vblank = follows_a_vblank;
    if (follows_a_vblank) {
        flipper->last_shown_at = kif_now();
        enter(self, output, KIF_FRAME_NONE, KIF_NEVER);
    } else {
        pace(self, output);
    }
    return follows_a_vblank;
}

/* Not drmHandleEvent, whose callback has no room for both the presenter and the ticket. Both
 * kinds of event that we ask for have this form, and the kernel gives only whole ones. */
static unsigned read_events(kif_presenter *self) {
    unsigned shown = 0;
    struct drm_event_vblank event;
    int fd = self->commit.card->fd;
    while (fd >= 0 && read(fd, &event, sizeof event) == sizeof event)
        for (int i = 0; i < self->commit.routes->count; i++)
            if (take_event(self, i, &event))
                shown |= KIF_DISPLAY_SHOWN << i;
    return shown;
}

static unsigned time_out(kif_presenter *self, int output) {
    kif_flipper *flipper = &self->flippers[output];
    unsigned shown = KIF_DISPLAY_SHOWN << output;
    if (flipper->state == KIF_FRAME_REFUSED)
        return submit(self, output, NULL, 0) ? shown | KIF_DISPLAY_CHANGED : 0;
    if (flipper->state == KIF_FRAME_FLIPPING && flipper->events_lost < LOST_EVENTS_TOLERATED) {
        flipper->events_lost++;
        kif_trace(self->log, "the driver did not report a page flip in time");
    }
    flipper->state = KIF_FRAME_NONE;
    return shown;
}

unsigned kif_presenter_dispatch(kif_presenter *presenter) {
    unsigned events = read_events(presenter);
    if (events || !kif_timer_clear(presenter->timer))
        return events;
    int64_t now = kif_now();
    bool is_waiting = false;
    for (int i = 0; i < KIF_MAX_OUTPUTS; i++) {
        const kif_flipper *flipper = &presenter->flippers[i];
        if (flipper->state != KIF_FRAME_NONE && flipper->due_at <= now)
            events |= time_out(presenter, i);
        is_waiting |= flipper->state != KIF_FRAME_NONE;
    }
    if (is_waiting)
        set_timer(presenter);
    return events;
}
