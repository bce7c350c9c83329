/* Each player's pad is one of SDL's virtual game controllers. As a joystick it is numbered as an
 * Xbox pad is on Linux, which games' defaults are made for, with any spare controls after that. */
#include <math.h>
#include <stdio.h>

#include "tools/run/module/events.h"

/* A device with no more controls than these has no spare ones. */
enum { PLAIN_BUTTONS = 13, PLAIN_AXES = SC_AXIS_COUNT, PLAIN_HATS = 1, MOST_BUTTONS = 255 };

enum { ON_HAT = -1, NAMED_BUTTONS = SC_BUTTON_COUNT - 4 };
static const int button_numbers[SC_BUTTON_COUNT] = {
    0, 1, 2, 3, 6, 8, 7, 9, 10, 4, 5, ON_HAT, ON_HAT, ON_HAT, ON_HAT, 11, 12, 13, 14, 15, 16};
static const int axis_numbers[SC_AXIS_COUNT] = {0, 1, 3, 4, 2, 5};
#define MAPPING                                                                                    \
    "a:b0,b:b1,x:b2,y:b3,leftshoulder:b4,rightshoulder:b5,back:b6,start:b7,guide:b8,leftstick:b9," \
    "rightstick:b10,misc1:b11,paddle1:b12,paddle2:b13,paddle3:b14,paddle4:b15,touchpad:b16,"       \
    "dpup:h0.1,dpright:h0.2,dpdown:h0.4,dpleft:h0.8,"                                              \
    "leftx:a0,lefty:a1,lefttrigger:a2,rightx:a3,righty:a4,righttrigger:a5,"

typedef struct pad {
    SDL_Joystick *joystick; /* held open, which setting its controls needs */
    SDL_JoystickID id;
    int buttons, axes, hats;
    Uint8 directions;
} pad;

static pad pads[SC_MAX_PLAYERS];

static int rumble(void *user, Uint16 heavy, Uint16 light) {
    relay_rumble((int)((pad *)user - pads), (float)heavy / UINT16_MAX, (float)light / UINT16_MAX);
    return 0;
}

/* These two take an sc_axis or an sc_button, or past those a spare one. */
static void set_axis(const pad *held, int axis, float value) {
    bool is_trigger = axis == SC_AXIS_LEFT_TRIGGER || axis == SC_AXIS_RIGHT_TRIGGER;
    value = is_trigger ? 2 * value - 1 : value;
    if (axis < held->axes)
        real.JoystickSetVirtualAxis(held->joystick,
                                    axis < SC_AXIS_COUNT ? axis_numbers[axis] : axis,
                                    (Sint16)lroundf(value * (value < 0 ? 32768.f : 32767.f)));
}

static void set_button(pad *held, int button, bool is_down) {
    static const Uint8 directions[] = {SDL_HAT_UP, SDL_HAT_DOWN, SDL_HAT_LEFT, SDL_HAT_RIGHT};
    int number = button < SC_BUTTON_COUNT ? button_numbers[button]
                                          : button - SC_BUTTON_COUNT + NAMED_BUTTONS;
    if (number != ON_HAT && number < held->buttons)
        real.JoystickSetVirtualButton(held->joystick, number, is_down);
    if (number != ON_HAT)
        return;
    Uint8 bit = directions[button - SC_BUTTON_UP];
    held->directions = is_down ? held->directions | bit : held->directions & ~bit;
    real.JoystickSetVirtualHat(held->joystick, 0, held->directions);
}

static void rest(pad *held) {
    for (int button = 0; button < SC_BUTTON_COUNT + held->buttons - NAMED_BUTTONS; button++)
        set_button(held, button, false);
    for (int axis = 0; axis < held->axes; axis++)
        set_axis(held, axis, 0);
    for (int hat = 1; hat < held->hats; hat++)
        real.JoystickSetVirtualHat(held->joystick, hat, SDL_HAT_CENTERED);
    real.JoystickUpdate();
}

/* SDL2 finds no mapping whose id has the checksum of a name in it. "*" keeps the device's name. */
static void add_mapping(const pad *held) {
    char text[33], row[sizeof text + sizeof ",*," MAPPING];
    SDL_JoystickGUID guid = real.JoystickGetGUID(held->joystick);
    guid.data[2] = guid.data[3] = 0;
    real.JoystickGetGUIDString(guid, text, sizeof text);
    snprintf(row, sizeof row, "%s,*," MAPPING, text);
    real.GameControllerAddMapping(row);
}

static void plug(pad *held, const sc_device *device) {
    *held =
        (pad){.buttons = SDL_min(
                  NAMED_BUTTONS + (device->button_count > PLAIN_BUTTONS ? device->button_count : 0),
                  MOST_BUTTONS),
              .axes = SC_AXIS_COUNT + (device->axis_count > PLAIN_AXES ? device->axis_count : 0),
              .hats = 1 + (device->hat_count > PLAIN_HATS ? device->hat_count : 0)};
    /* SDL believes that no window has the focus. */
    real.SetHintWithPriority(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1", SDL_HINT_OVERRIDE);
    int index = real.JoystickAttachVirtualEx(&(SDL_VirtualJoystickDesc){
        SDL_VIRTUAL_JOYSTICK_DESC_VERSION, SDL_JOYSTICK_TYPE_UNKNOWN, held->axes, held->buttons,
        held->hats, .name = device->name, .userdata = held, .Rumble = rumble});
    held->joystick = index >= 0 ? real.JoystickOpen(index) : NULL;
    if (held->joystick) {
        held->id = real.JoystickInstanceID(held->joystick);
        bool was_known = real.IsGameController(index);
        add_mapping(held);
        /* SDL2 says this itself only if the mapping was there first. */
        if (real.WasInit(SDL_INIT_GAMECONTROLLER) && !was_known && !compat_is_in_use())
            events_push((SDL_Event){.cdevice = {SDL_CONTROLLERDEVICEADDED, .which = index}});
        rest(held);
    }
}

static void unplug(pad *held) {
    rest(held);
    for (int index = 0; index < real.NumJoysticks(); index++)
        if (real.JoystickGetDeviceInstanceID(index) == held->id)
            real.JoystickDetachVirtual(index);
    real.JoystickClose(held->joystick);
    *held = (pad){0};
}

void pads_set_up(const relay_setup *setup) {
    for (int player = 0; player < SC_MAX_PLAYERS; player++) {
        if (setup->has_pad[player] && !pads[player].joystick && real.WasInit(SDL_INIT_JOYSTICK))
            plug(&pads[player], &setup->pads[player]);
        else if (!setup->has_pad[player] && pads[player].joystick)
            unplug(&pads[player]);
    }
}

void pads_take(const sc_event *event) {
    if (event->player < 0 || event->player >= SC_MAX_PLAYERS || !pads[event->player].joystick)
        return;
    pad *held = &pads[event->player];
    if (event->type == SC_EVENT_BUTTON_DOWN || event->type == SC_EVENT_BUTTON_UP)
        set_button(held, (int)event->button, event->type == SC_EVENT_BUTTON_DOWN);
    else if (event->type == SC_EVENT_RAW_BUTTON_DOWN || event->type == SC_EVENT_RAW_BUTTON_UP)
        set_button(held, SC_BUTTON_COUNT + event->number, event->type == SC_EVENT_RAW_BUTTON_DOWN);
    else if (event->type == SC_EVENT_AXIS)
        set_axis(held, (int)event->axis, event->value);
    else if (event->type == SC_EVENT_RAW_AXIS)
        set_axis(held, SC_AXIS_COUNT + event->number, event->value);
    else if (event->type == SC_EVENT_RAW_HAT && 1 + event->number < held->hats)
        real.JoystickSetVirtualHat(held->joystick, 1 + event->number, (Uint8)event->directions);
    real.JoystickUpdate(); /* now, or a short tap would be lost */
}

void pads_release(void) {
    for (int player = 0; player < SC_MAX_PLAYERS; player++)
        if (pads[player].joystick)
            rest(&pads[player]);
}

void pads_forget(void) {
    for (int player = 0; player < SC_MAX_PLAYERS; player++)
        pads[player] = (pad){0};
}
