/* The controller's ways to sleep. All listen to one eventfd, and so answer a VT switch at once. */
#include "engine/core/controller.h"
#include "kernel_if/base/clock.h"
#include "kernel_if/base/thread.h"

typedef struct wait_terms {
    int64_t deadline;
    int fd;
    bool for_news; /* input and sc_wake end it too */
} wait_terms;

static uint64_t next_tick(const struct controller *control) {
    return control->ticks + control->ticks_slept;
}

/* Returns SC_WOKE_TIMEOUT if there is no other reason to wake. */
static sc_wake_reason look_for_news(sc_engine *engine, const wait_terms *terms) {
    struct controller *control = engine->controller;
    if (control->screen.is_quitting || screen_has_news(&control->screen) ||
        (terms->for_news && control->owes_screen_wake))
        return SC_WOKE_SCREEN;
    if (!terms->for_news)
        return SC_WOKE_TIMEOUT;
    if (atomic_exchange(&control->was_woken, false))
        return SC_WOKE_CALLED;
    /* While away, what is queued is for the first tick after the return. */
    uint64_t tick = next_tick(control);
    if (control->screen.view == VIEW_PRESENT && input_next_busy_tick(engine->input, tick) <= tick)
        return SC_WOKE_INPUT;
    return SC_WOKE_TIMEOUT;
}

/* Returns true if `fd` is readable. */
static bool sleep_on(struct controller *control, int fd, int64_t deadline) {
    enum { WAKE_UP, OWN, SOURCES };
    log_hook_deliver(control->log_hook);
    bool was_resting = atomic_exchange(&control->signs.is_resting, true);
    unsigned ready = kif_wait_readable((int[SOURCES]){control->wake_fd, fd}, SOURCES, deadline);
    control->signs.has_stirred = true;
    control->signs.is_resting = was_resting;
    if (ready & 1u << WAKE_UP)
        kif_eventfd_clear(control->wake_fd);
    return ready & 1u << OWN;
}

static sc_wake_reason wait_in_real_time(sc_engine *engine, const wait_terms *terms) {
    sc_wake_reason reason;
    while ((reason = look_for_news(engine, terms)) == SC_WOKE_TIMEOUT) {
        if (sleep_on(engine->controller, terms->fd, terms->deadline))
            return SC_WOKE_DESCRIPTOR;
        if (kif_now() >= terms->deadline)
            break;
    }
    return reason;
}

void engine_sleep_until(sc_engine *engine, int64_t deadline) {
    wait_in_real_time(engine, &(wait_terms){.deadline = deadline, .fd = -1});
}

bool engine_has_virtual_time(const sc_engine *engine) {
    return engine->controller->clock.is_virtual;
}

bool engine_wait_for(sc_engine *engine, int fd, int64_t deadline) {
    struct controller *control = engine->controller;
    while (!control->screen.is_quitting)
        if (sleep_on(control, fd, deadline) || kif_now() >= deadline)
            return true;
    return false;
}

void engine_wait_for_console(sc_engine *engine, bool (*is_done)(const console_thread *console),
                             bool may_tell) {
    struct controller *control = engine->controller;
    /* Telling may clear the eventfd, so it never comes between the question and the sleep. */
    for (;;) {
        if (may_tell)
            engine_tell_of_screen(engine);
        if (is_done(control->console) || console_has_ended(control->console))
            break;
        sleep_on(control, -1, KIF_NEVER);
    }
    if (may_tell)
        engine_tell_of_screen(engine);
}

static void after_sleeping(sc_engine *engine) {
    log_hook_deliver(engine->controller->log_hook);
    sound_advance(engine->sound, game_clock_now(&engine->controller->clock));
    engine_tell_of_screen(engine);
}

void sc_sleep(sc_engine *engine, double seconds) {
    if (!may_call(engine))
        return;
    struct controller *control = engine->controller;
    int64_t duration = seconds_to_duration(seconds);
    if (engine_is_paused(engine) && duration > 0)
        engine_sleep_until(engine, KIF_NEVER);
    else if (control->clock.is_virtual)
        game_clock_pass_sleep(&control->clock, duration);
    else
        engine_sleep_until(engine, kif_now() + duration);
    after_sleeping(engine);
}

static void skip_ahead(sc_engine *engine, int64_t duration) {
    struct controller *control = engine->controller;
    int64_t period = KIF_SECOND / control->game.tick_rate,
            slept = control->part_tick_slept + duration;
    control->ticks_slept += (uint64_t)(slept / period);
    control->part_tick_slept = slept % period;
    game_clock_pass_sleep(&control->clock, duration);
}

/* Skips ahead to the script's next input or to the time-out. If neither will ever come, the wait
 * has to be real, unless --frames promises an end. A descriptor is first given that long in real
 * time, since whoever writes to it knows no other. */
static sc_wake_reason wait_in_virtual_time(sc_engine *engine, double seconds,
                                           const wait_terms *terms) {
    struct controller *control = engine->controller;
    sc_wake_reason reason = look_for_news(engine, terms);
    if (reason != SC_WOKE_TIMEOUT)
        return reason;

    uint64_t busy_tick = input_next_busy_tick(engine->input, next_tick(control));
    double until_input = (double)(busy_tick - next_tick(control)) / control->game.tick_rate -
                         (double)control->part_tick_slept / KIF_SECOND;
    bool reaches_input = busy_tick != UINT64_MAX && (seconds < 0 || until_input <= seconds);
    if (terms->fd >= 0) {
        wait_terms real = *terms;
        if (reaches_input)
            real.deadline = kif_now() + seconds_to_duration(until_input);
        if ((reason = wait_in_real_time(engine, &real)) != SC_WOKE_TIMEOUT)
            return reason;
    }
    if (reaches_input) {
        control->ticks_slept = busy_tick - control->ticks;
        control->part_tick_slept = 0;
        game_clock_pass_sleep(&control->clock, seconds_to_duration(until_input));
        return SC_WOKE_INPUT;
    }
    if (seconds < 0)
        return sc_frame_limit(engine) ? SC_WOKE_TIMEOUT : wait_in_real_time(engine, terms);
    if (seconds > 0)
        skip_ahead(engine, seconds_to_duration(seconds));
    return SC_WOKE_TIMEOUT;
}

sc_wake_reason sc_wait(sc_engine *engine, double seconds, int fd) {
    if (!may_call(engine))
        return SC_WOKE_SCREEN;
    struct controller *control = engine->controller;
    wait_terms terms = {.deadline =
                            seconds < 0 ? KIF_NEVER : kif_now() + seconds_to_duration(seconds),
                        .fd = fd,
                        .for_news = true};
    bool is_virtual = control->clock.is_virtual && !engine_is_away(engine);
    sc_wake_reason reason = is_virtual ? wait_in_virtual_time(engine, seconds, &terms)
                                       : wait_in_real_time(engine, &terms);
    control->ticker.has_idled |= seconds != 0;
    if (seconds != 0)
        pipeline_note_rest(control->pipe);
    after_sleeping(engine);
    if (reason == SC_WOKE_SCREEN)
        control->owes_screen_wake = false;
    return reason;
}

void sc_wake(sc_engine *engine) {
    if (!engine_is_open(engine))
        return;
    atomic_store(&engine->controller->was_woken, true);
    kif_eventfd_signal(engine->controller->wake_fd);
}
