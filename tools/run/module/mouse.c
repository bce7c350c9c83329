/* The mouse's place, buttons and wheel. */
#include <math.h>
#include <stdlib.h>

#include "tools/run/module/events.h"
#include "tools/run/module/host.h"
#include "tools/run/module/windows.h"

static const double DOUBLE_CLICK_SECONDS = 0.5;
enum { DOUBLE_CLICK_PIXELS = 32 };

static struct {
    SDL_Point place, moved; /* the second since the program last asked */
    sc_vec2 engines_place;  /* in the last message */
    sc_vec2 part_moved, part_turned;
    Uint32 buttons;
    bool is_relative;
    unsigned warps;
    struct {
        int button, count;
        SDL_Point place;
        double time;
    } clicks;
} mouse;

/* Gives the whole units of a sum, and keeps the rest. */
static int take_whole(float *sum, float added) {
    float whole = truncf(*sum + added);
    *sum += added - whole;
    return (int)whole;
}

static void send_motion(Uint32 which, SDL_Point to, SDL_Point by) {
    windows_note_mouse();
    if (to.x == mouse.place.x && to.y == mouse.place.y && by.x == 0 && by.y == 0)
        return;
    mouse.place = to;
    mouse.moved = (SDL_Point){mouse.moved.x + by.x, mouse.moved.y + by.y};
    events_push((SDL_Event){.motion = {SDL_MOUSEMOTION, 0, windows_front_id(), which, mouse.buttons,
                                       to.x, to.y, by.x, by.y}});
}

static void move_to(Uint32 which, sc_vec2 place) {
    SDL_Point to = {(int)place.x, (int)place.y};
    send_motion(which, to, (SDL_Point){to.x - mouse.place.x, to.y - mouse.place.y});
}

static void count_click(int button) {
    double now = host_seconds();
    bool follows = button == mouse.clicks.button &&
                   now - mouse.clicks.time < DOUBLE_CLICK_SECONDS &&
                   abs(mouse.place.x - mouse.clicks.place.x) <= DOUBLE_CLICK_PIXELS &&
                   abs(mouse.place.y - mouse.clicks.place.y) <= DOUBLE_CLICK_PIXELS;
    mouse.clicks.count = follows ? SDL_min(mouse.clicks.count + 1, UINT8_MAX) : 1;
    mouse.clicks.button = button;
    mouse.clicks.place = mouse.place;
    mouse.clicks.time = now;
}

static void send_button(Uint32 which, int button, bool goes_down) {
    if (goes_down == ((mouse.buttons & SDL_BUTTON(button)) != 0))
        return;
    mouse.buttons ^= SDL_BUTTON(button);
    if (goes_down)
        count_click(button);
    events_push(
        (SDL_Event){.button = {goes_down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP, 0,
                               windows_front_id(), which, (Uint8)button, goes_down,
                               (Uint8)mouse.clicks.count, 0, mouse.place.x, mouse.place.y}});
}

/* What was on its way during a warp counts as a step from the new place. */
static void follow_pointer(const message *input) {
    const sc_event *event = &input->event;
    sc_vec2 place = sc_v2(event->x, event->y), step = sc_vec2_sub(place, mouse.engines_place);
    mouse.engines_place = place;
    if (input->warps != mouse.warps)
        place = sc_v2(SDL_clamp(mouse.place.x + step.x, 0, input->window_size.x - 1),
                      SDL_clamp(mouse.place.y + step.y, 0, input->window_size.y - 1));
    if (!mouse.is_relative)
        move_to(0, place);
    else if (event->type == SC_EVENT_MOUSE_MOVE)
        send_motion(0, (SDL_Point){(int)place.x, (int)place.y},
                    (SDL_Point){take_whole(&mouse.part_moved.x, event->dx),
                                take_whole(&mouse.part_moved.y, event->dy)});
}

static void send_wheel(const sc_event *event) {
    SDL_Event turn = {.wheel = {SDL_MOUSEWHEEL, .windowID = windows_front_id(),
                                .x = take_whole(&mouse.part_turned.x, event->dx),
                                .y = take_whole(&mouse.part_turned.y, event->dy),
                                .preciseX = event->dx, .preciseY = event->dy}};
#if SDL_VERSION_ATLEAST(2, 26, 0)
    turn.wheel.mouseX = mouse.place.x;
    turn.wheel.mouseY = mouse.place.y;
#endif
    events_push(turn);
}

void mouse_take(const message *input) {
    static const int buttons[SC_MOUSE_BUTTON_COUNT] = {
        SDL_BUTTON_LEFT, SDL_BUTTON_RIGHT, SDL_BUTTON_MIDDLE, SDL_BUTTON_X1, SDL_BUTTON_X2};
    const sc_event *event = &input->event;
    follow_pointer(input);
    if (event->type == SC_EVENT_WHEEL)
        send_wheel(event);
    else if (event->type != SC_EVENT_MOUSE_MOVE)
        send_button(0, buttons[event->mouse_button], event->type == SC_EVENT_MOUSE_DOWN);
}

void mouse_follow_finger(sc_vec2 place, bool is_down) {
    move_to(SDL_TOUCH_MOUSEID, place);
    send_button(SDL_TOUCH_MOUSEID, SDL_BUTTON_LEFT, is_down);
}

void mouse_release(void) {
    for (int button = SDL_BUTTON_LEFT; button <= SDL_BUTTON_X2; button++)
        send_button(0, button, false);
}

void mouse_forget(void) {
    mouse.buttons = 0;
    mouse.is_relative = false;
}

SDL_Point mouse_place(void) {
    return mouse.place;
}

bool mouse_is_relative(void) {
    return mouse.is_relative;
}

/* ---- The program's calls ---- */

static Uint32 answer(SDL_Point point, int *x, int *y) {
    if (x)
        *x = point.x;
    if (y)
        *y = point.y;
    return mouse.buttons;
}

static Uint32 GetMouseState(int *x, int *y) {
    return answer(mouse.place, x, y);
}

static Uint32 GetGlobalMouseState(int *x, int *y) {
    SDL_Point corner = windows_corner(windows_front());
    return answer((SDL_Point){corner.x + mouse.place.x, corner.y + mouse.place.y}, x, y);
}

static Uint32 GetRelativeMouseState(int *x, int *y) {
    SDL_Point moved = mouse.moved;
    mouse.moved = (SDL_Point){0, 0};
    return answer(moved, x, y);
}

static int SetRelativeMouseMode(SDL_bool on) {
    mouse.is_relative = on;
    cursor_refresh();
    return 0;
}

static SDL_bool GetRelativeMouseMode(void) {
    return mouse.is_relative ? SDL_TRUE : SDL_FALSE;
}

/* As in SDL, it is told as a motion of no distance. */
static void WarpMouseInWindow(SDL_Window *window, int x, int y) {
    int width = 1, height = 1;
    if (!window && !(window = windows_front()))
        return;
    real.GetWindowSize(window, &width, &height);
    SDL_Point to = {SDL_clamp(x, 0, width - 1), SDL_clamp(y, 0, height - 1)};
    mouse.warps = relay_warp(sc_v2(to.x + 0.5f, to.y + 0.5f));
    if (mouse.is_relative)
        mouse.place = to;
    send_motion(0, to, (SDL_Point){0, 0});
}

static int WarpMouseGlobal(int x, int y) {
    SDL_Point corner = windows_corner(windows_front());
    WarpMouseInWindow(NULL, x - corner.x, y - corner.y);
    return 0;
}

/* It never leaves the window. */
static int CaptureMouse(SDL_bool on) {
    (void)on;
    return 0;
}

void mouse_attach(void) {
    TAKE(GetMouseState), TAKE(GetGlobalMouseState), TAKE(GetRelativeMouseState);
    TAKE(SetRelativeMouseMode), TAKE(GetRelativeMouseMode), TAKE(CaptureMouse);
    TAKE(WarpMouseInWindow), TAKE(WarpMouseGlobal);
}
