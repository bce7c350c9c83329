/* Keys, modifiers and text. */
#include <string.h>

#include "kernel_if/window/keys.h"
#include "tools/run/module/events.h"
#include "tools/run/module/windows.h"

static Uint8 is_down[SDL_NUM_SCANCODES];
static SDL_Keycode layout[SDL_NUM_SCANCODES]; /* 0 where SDL's own stands */

static SDL_Scancode scancode_of(sc_key key) {
    if (key == SC_KEY_OK) /* a remote control's */
        return SDL_SCANCODE_RETURN;
    for (SDL_Scancode code = SDL_SCANCODE_A; code < SDL_NUM_SCANCODES; code++)
        if (window_key_code(code) == (int)key)
            return code;
    return SDL_SCANCODE_UNKNOWN;
}

/* The digits stay digits, as they do in SDL on a French keyboard. */
void keyboard_set_up(const relay_setup *setup) {
    for (SDL_Scancode code = SDL_SCANCODE_A; code <= SDL_SCANCODE_NONUSBACKSLASH; code++) {
        bool types = code <= SDL_SCANCODE_Z || code == SDL_SCANCODE_NONUSBACKSLASH ||
                     (code >= SDL_SCANCODE_MINUS && code <= SDL_SCANCODE_SLASH &&
                      code != SDL_SCANCODE_NONUSHASH);
        layout[code] = types ? (SDL_Keycode)setup->characters[window_key_code(code)] : 0;
    }
}

static SDL_Keycode GetKeyFromScancode(SDL_Scancode code) {
    return (unsigned)code < SDL_NUM_SCANCODES && layout[code] ? layout[code]
                                                              : real.GetKeyFromScancode(code);
}

static SDL_Scancode GetScancodeFromKey(SDL_Keycode key) {
    for (SDL_Scancode code = SDL_SCANCODE_A; key && code < SDL_NUM_SCANCODES; code++)
        if (layout[code] == key)
            return code;
    return real.GetScancodeFromKey(key);
}

static void follow_modifiers(SDL_Scancode code, bool goes_down) {
    static const Uint16 held[] = {KMOD_LCTRL, KMOD_LSHIFT, KMOD_LALT, KMOD_LGUI,
                                  KMOD_RCTRL, KMOD_RSHIFT, KMOD_RALT, KMOD_RGUI};
    unsigned modifiers = real.GetModState();
    if (code >= SDL_SCANCODE_LCTRL && code <= SDL_SCANCODE_RGUI) {
        unsigned bit = held[code - SDL_SCANCODE_LCTRL];
        modifiers = goes_down ? modifiers | bit : modifiers & ~bit;
    }
    if (goes_down && code == SDL_SCANCODE_CAPSLOCK)
        modifiers ^= KMOD_CAPS;
    if (goes_down && code == SDL_SCANCODE_NUMLOCKCLEAR)
        modifiers ^= KMOD_NUM;
    real.SetModState((SDL_Keymod)modifiers);
}

static void send_key(SDL_Scancode code, bool goes_down) {
    if (code == SDL_SCANCODE_UNKNOWN || (!goes_down && !is_down[code]))
        return;
    bool repeats = goes_down && is_down[code];
    is_down[code] = goes_down;
    if (!repeats)
        follow_modifiers(code, goes_down);
    SDL_Keysym key = {code, GetKeyFromScancode(code), .mod = real.GetModState()};
    events_push(
        (SDL_Event){.key = {goes_down ? SDL_KEYDOWN : SDL_KEYUP, .windowID = windows_front_id(),
                            .state = goes_down, .repeat = repeats, .keysym = key}});
}

void keyboard_take(const sc_event *event) {
    if (event->type != SC_EVENT_TEXT) {
        send_key(scancode_of(event->key), event->type != SC_EVENT_KEY_UP);
        return;
    }
    SDL_Event typed = {.text = {SDL_TEXTINPUT, .windowID = windows_front_id()}};
    memcpy(typed.text.text, event->text, sizeof event->text);
    events_push(typed);
}

void keyboard_release(void) {
    for (SDL_Scancode code = SDL_SCANCODE_A; code < SDL_NUM_SCANCODES; code++)
        send_key(code, false);
}

void keyboard_forget(void) {
    memset(is_down, 0, sizeof is_down);
}

static const Uint8 *GetKeyboardState(int *count) {
    if (count)
        *count = SDL_NUM_SCANCODES;
    return is_down;
}

static void ResetKeyboard(void) {
    keyboard_release();
}

void keyboard_attach(void) {
    TAKE(GetKeyboardState), TAKE(GetKeyFromScancode), TAKE(GetScancodeFromKey), TAKE(ResetKeyboard);
}
