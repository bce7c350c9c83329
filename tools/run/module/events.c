#include "tools/run/module/events.h"

#include <math.h>
#include <stdatomic.h>

#include "tools/run/module/host.h"
#include "tools/run/module/windows.h"

/* Events that SDL makes for itself wake nobody, so a wait looks for them this often. */
static const double LONGEST_WAIT = 1 / 60.;

void events_push(SDL_Event event) {
    if (real.EventState(event.type, SDL_QUERY) == SDL_ENABLE && !compat_push(&event))
        real.PushEvent(&event);
}

static void take_input(const message *input) {
    sc_event_type type = input->event.type;
    if (type >= SC_EVENT_KEY_DOWN && type <= SC_EVENT_TEXT)
        keyboard_take(&input->event);
    else if (type >= SC_EVENT_MOUSE_MOVE && type <= SC_EVENT_WHEEL)
        mouse_take(input);
    else if (type >= SC_EVENT_TOUCH_DOWN && type <= SC_EVENT_TOUCH_UP)
        touch_take(input);
    else
        pads_take(&input->event);
}

static void take_message(const message *taken) {
    if (taken->kind == MESSAGE_FOCUS_LOST) {
        keyboard_release();
        touch_release();
        mouse_release();
        pads_release();
    }
    if (taken->kind == MESSAGE_INPUT)
        take_input(taken);
    else if (taken->kind == MESSAGE_QUIT)
        events_push((SDL_Event){.type = SDL_QUIT});
    else
        windows_set_focus(taken->kind == MESSAGE_FOCUS_GAINED);
}

void events_deliver(void) {
    static atomic_flag is_delivering; /* on another thread, or under an event filter */
    static relay_setup setup;
    if (atomic_flag_test_and_set(&is_delivering))
        return;
    if (relay_take_setup(&setup)) {
        keyboard_set_up(&setup);
        touch_set_up(&setup);
    }
    pads_set_up(&setup);
    for (message taken; relay_take(&taken);)
        take_message(&taken);
    atomic_flag_clear(&is_delivering);
}

static void pump(void) {
    host_note_life();
    events_deliver();
}

static void PumpEvents(void) {
    pump();
    real.PumpEvents();
}

static int PollEvent(SDL_Event *event) {
    pump();
    return real.PollEvent(event);
}

static int WaitEventTimeout(SDL_Event *event, int milliseconds) {
    if (milliseconds == 0)
        return PollEvent(event);
    double deadline = milliseconds < 0 ? INFINITY : host_seconds() + milliseconds / 1000.;
    for (;;) {
        /* The first poll may only find the end of the last round of them. */
        for (int i = 0; i < 2; i++)
            if (PollEvent(event))
                return 1;
        double left = deadline - host_seconds();
        if (left <= 0 || !real.WasInit(SDL_INIT_EVENTS))
            return 0;
        relay_wait(fmin(left, LONGEST_WAIT));
    }
}

static int WaitEvent(SDL_Event *event) {
    return WaitEventTimeout(event, -1);
}

static int PushEvent(SDL_Event *event) {
    int result = real.PushEvent(event);
    relay_stir();
    return result;
}

static void JoystickUpdate(void) {
    pump();
    real.JoystickUpdate();
}

static void GameControllerUpdate(void) {
    JoystickUpdate();
}

void events_attach(void) {
    TAKE(PumpEvents), TAKE(PollEvent), TAKE(WaitEvent), TAKE(WaitEventTimeout), TAKE(PushEvent);
    TAKE(JoystickUpdate), TAKE(GameControllerUpdate);
}
