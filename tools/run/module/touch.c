/* All touch screens, as one device. The first finger is the mouse too, as in SDL. */
#include <string.h>

#include "tools/run/module/events.h"
#include "tools/run/module/windows.h"

enum { DEVICE = 1 };

static SDL_Finger fingers[SC_MAX_TOUCHES];
static int finger_count;
static bool has_device;
static SDL_FingerID mouse_finger; /* or 0 */

void touch_set_up(const relay_setup *setup) {
    has_device |= setup->has_touch;
}

static void send_finger(Uint32 type, SDL_Finger *finger, sc_vec2 to) {
    SDL_TouchFingerEvent event = {type,
                                  0,
                                  DEVICE,
                                  finger->id,
                                  to.x,
                                  to.y,
                                  to.x - finger->x,
                                  to.y - finger->y,
                                  1,
                                  windows_front_id()};
    finger->x = to.x;
    finger->y = to.y;
    if (type == SDL_FINGERUP)
        memmove(finger, finger + 1, (size_t)(fingers + --finger_count - finger) * sizeof *finger);
    events_push((SDL_Event){.tfinger = event});
}

void touch_take(const message *input) {
    const sc_event *event = &input->event;
    sc_vec2 to = sc_v2(event->x / input->window_size.x, event->y / input->window_size.y);
    has_device = true;
    if (event->type == SC_EVENT_TOUCH_DOWN && finger_count < SC_MAX_TOUCHES) {
        if (finger_count == 0 && real.GetHintBoolean(SDL_HINT_TOUCH_MOUSE_EVENTS, SDL_TRUE))
            mouse_finger = event->touch;
        fingers[finger_count++] = (SDL_Finger){event->touch, to.x, to.y, 1};
    }
    for (SDL_Finger *finger = fingers; finger < fingers + finger_count; finger++) {
        if (finger->id != event->touch)
            continue;
        if (finger->id == mouse_finger)
            mouse_follow_finger(sc_v2(event->x, event->y), event->type != SC_EVENT_TOUCH_UP);
        send_finger(event->type == SC_EVENT_TOUCH_DOWN ? SDL_FINGERDOWN
                    : event->type == SC_EVENT_TOUCH_UP ? SDL_FINGERUP
                                                       : SDL_FINGERMOTION,
                    finger, to);
        break;
    }
}

void touch_release(void) {
    while (finger_count > 0)
        send_finger(SDL_FINGERUP, fingers, sc_v2(fingers->x, fingers->y));
}

static int GetNumTouchDevices(void) {
    return has_device;
}

static SDL_TouchID GetTouchDevice(int index) {
    return has_device && index == 0 ? DEVICE : real.GetTouchDevice(-1);
}

static const char *GetTouchName(int index) {
    return has_device && index == 0 ? "Touch screen" : real.GetTouchName(-1);
}

static SDL_TouchDeviceType GetTouchDeviceType(SDL_TouchID device) {
    return device == DEVICE ? SDL_TOUCH_DEVICE_DIRECT : SDL_TOUCH_DEVICE_INVALID;
}

static int GetNumTouchFingers(SDL_TouchID device) {
    return device == DEVICE ? finger_count : 0;
}

static SDL_Finger *GetTouchFinger(SDL_TouchID device, int index) {
    return index >= 0 && index < GetNumTouchFingers(device) ? &fingers[index] : NULL;
}

void touch_attach(void) {
    TAKE(GetNumTouchDevices), TAKE(GetTouchDevice), TAKE(GetTouchName), TAKE(GetTouchDeviceType);
    TAKE(GetNumTouchFingers), TAKE(GetTouchFinger);
}
