/* The window's events as input devices. SDL has no descriptor to wait on, so a timer polls it;
 * that goes on while the game is away, for the key that comes back. */
#include <stdlib.h>
#include <unistd.h>

#include "kernel_if/base/clock.h"
#include "kernel_if/base/utf8.h"
#include "kernel_if/display/timer.h"
#include "kernel_if/window/module.h"

#define POLL_PERIOD (4 * KIF_MILLISECOND)
#define SWITCH_KEY SDL_SCANCODE_F12

enum { MAX_PADS = 8 };

_Static_assert((int)SDL_CONTROLLER_BUTTON_DPAD_RIGHT == KIF_PAD_RIGHT &&
                   SDL_CONTROLLER_AXIS_TRIGGERRIGHT == KIF_PAD_RIGHT_TRIGGER - KIF_PAD_FIRST_AXIS,
               "a pad's controls are in SDL's order");

typedef struct window_pad {
    SDL_GameController *controller; /* NULL for a free place */
    uint32_t device;
} window_pad;

typedef struct window_input {
    kif_input base;
    kif_window *window;
    kif_input_sink *sink;
    uint32_t last_device;
    uint32_t desk; /* the keyboard and mouse; 0 while disconnected */
    window_pad pads[MAX_PADS];
} window_input;

static void send_event(window_input *self, uint32_t device, kif_input_event event) {
    event.device = device;
    event.time = kif_now();
    self->sink->take(self->sink, &event);
}

static kif_press press_of(Uint8 state) {
    return state == SDL_PRESSED ? KIF_DOWN : KIF_UP;
}

/* ---- Gamepads ---- */

static window_pad *find_pad(window_input *self, const SDL_GameController *controller) {
    for (int i = 0; i < MAX_PADS; i++)
        if (self->pads[i].controller == controller)
            return &self->pads[i];
    return NULL;
}

static window_pad *pad_with_id(window_input *self, SDL_JoystickID id) {
    SDL_GameController *controller = SDL_GameControllerFromInstanceID(id);
    return controller ? find_pad(self, controller) : NULL;
}

static void add_pad(window_input *self, int index) {
    window_pad *pad = find_pad(self, NULL);
    if (!pad || pad_with_id(self, SDL_JoystickGetDeviceInstanceID(index)))
        return;
    *pad = (window_pad){SDL_GameControllerOpen(index), ++self->last_device};
    if (!pad->controller)
        return;

    kif_input_device device = {.id = pad->device,
                               .kinds = KIF_GAMEPAD,
                               .controls = (1u << KIF_PAD_CONTROL_COUNT) - 1,
                               .can_rumble =
                                   SDL_GameControllerRumble(pad->controller, 0, 0, 0) == 0};
    const char *name = SDL_GameControllerName(pad->controller);
    SDL_utf8strlcpy(device.name, name ? name : "gamepad", sizeof device.name);
    SDL_JoystickGUID guid = SDL_JoystickGetDeviceGUID(index);
    SDL_memcpy(device.model.guid, guid.data, sizeof device.model.guid);
    self->sink->add(self->sink, &device);
}

static void remove_pad(window_input *self, window_pad *pad) {
    if (!pad || !pad->controller)
        return;
    self->sink->remove(self->sink, pad->device);
    SDL_GameControllerClose(pad->controller);
    *pad = (window_pad){0};
}

static void send_pad_event(window_input *self, SDL_JoystickID id, kif_input_event event) {
    const window_pad *pad = pad_with_id(self, id);
    if (pad)
        send_event(self, pad->device, event);
}

static void translate_pad_event(window_input *self, const SDL_Event *event) {
    if (event->type == SDL_CONTROLLERDEVICEADDED)
        add_pad(self, event->cdevice.which);
    else if (event->type == SDL_CONTROLLERDEVICEREMOVED)
        remove_pad(self, pad_with_id(self, event->cdevice.which));
    else if (event->type == SDL_CONTROLLERAXISMOTION)
        send_pad_event(self, event->caxis.which,
                       (kif_input_event){KIF_INPUT_PAD_AXIS, .press = KIF_DOWN,
                                         .code = KIF_PAD_FIRST_AXIS + event->caxis.axis,
                                         .x = SDL_max(event->caxis.value / 32767.f, -1)});
    else if ((event->type == SDL_CONTROLLERBUTTONDOWN || event->type == SDL_CONTROLLERBUTTONUP) &&
             event->cbutton.button < KIF_PAD_FIRST_AXIS)
        send_pad_event(self, event->cbutton.which,
                       (kif_input_event){KIF_INPUT_PAD_BUTTON, .code = event->cbutton.button,
                                         .press = press_of(event->cbutton.state)});
}

/* ---- The keyboard and the mouse ---- */

static void send_key(window_input *self, const SDL_KeyboardEvent *key) {
    int code = window_key_code(key->keysym.scancode);
    if (code)
        send_event(self, self->desk,
                   (kif_input_event){KIF_INPUT_KEY, .code = code,
                                     .press = key->repeat ? KIF_REPEAT : press_of(key->state)});
}

static void send_text(window_input *self, const char *text) {
    while (*text) {
        uint32_t code = kif_utf8_next(&text);
        if (code != KIF_UTF8_INVALID)
            send_event(self, self->desk, (kif_input_event){KIF_INPUT_TEXT, .code = (int)code});
    }
}

static void send_position(window_input *self, int x, int y) {
    send_event(self, self->desk,
               (kif_input_event){KIF_INPUT_POINT, .x = ((float)x + 0.5f) / self->window->width,
                                 .y = ((float)y + 0.5f) / self->window->height});
}

static void send_mouse_button(window_input *self, const SDL_MouseButtonEvent *button) {
    static const kif_mouse_button buttons[] = {[SDL_BUTTON_LEFT] = KIF_MOUSE_LEFT,
                                               [SDL_BUTTON_MIDDLE] = KIF_MOUSE_MIDDLE,
                                               [SDL_BUTTON_RIGHT] = KIF_MOUSE_RIGHT,
                                               [SDL_BUTTON_X1] = KIF_MOUSE_BACK,
                                               [SDL_BUTTON_X2] = KIF_MOUSE_FORWARD};
    send_position(self, button->x, button->y);
    if (button->button <= SDL_BUTTON_X2)
        send_event(self, self->desk,
                   (kif_input_event){KIF_INPUT_MOUSE_BUTTON, .code = (int)buttons[button->button],
                                     .press = press_of(button->state)});
}

static void translate_event(window_input *self, const SDL_Event *event) {
    if (event->type == SDL_KEYDOWN || event->type == SDL_KEYUP)
        send_key(self, &event->key);
    else if (event->type == SDL_TEXTINPUT)
        send_text(self, event->text.text);
    else if (event->type == SDL_MOUSEMOTION)
        send_position(self, event->motion.x, event->motion.y);
    else if (event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP)
        send_mouse_button(self, &event->button);
    else if (event->type == SDL_MOUSEWHEEL)
        send_event(self, self->desk,
                   (kif_input_event){KIF_INPUT_WHEEL, .x = (float)event->wheel.x,
                                     .y = (float)event->wheel.y});
    else
        translate_pad_event(self, event);
}

/* ---- The back end ---- */

/* Returns true if the event was the window's own affair. */
static bool steer_window(kif_window *window, const SDL_Event *event) {
    if (event->type == SDL_QUIT) {
        window->config.inject(window->session, KIF_SESSION_QUIT);
    } else if (event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_EXPOSED) {
        window_repaint(window);
    } else if (event->type == SDL_KEYDOWN && event->key.keysym.scancode == SWITCH_KEY) {
        if (event->key.repeat)
            return true;
        window->is_away = !window->is_away;
        window->config.inject(window->session,
                              window->is_away ? KIF_SESSION_RELEASE : KIF_SESSION_ACQUIRE);
    } else {
        return false;
    }
    return true;
}

static void dispatch(kif_input *input) {
    window_input *self = (window_input *)input;
    kif_timer_set(input->fd, kif_now() + POLL_PERIOD);
    for (SDL_Event event; self->window->frame && SDL_PollEvent(&event);)
        if (!steer_window(self->window, &event) && self->desk)
            translate_event(self, &event);
}

static bool connect_devices(kif_input *input, kif_session *session, sc_error *error) {
    (void)session, (void)error;
    window_input *self = (window_input *)input;
    self->desk = ++self->last_device;
    self->window->is_away = false;
    self->sink->add(self->sink, &(kif_input_device){.id = self->desk,
                                                    .kinds = KIF_KEYBOARD | KIF_MOUSE,
                                                    .name = "the desktop's keyboard and mouse"});
    for (int index = 0; index < SDL_NumJoysticks(); index++)
        add_pad(self, index);
    return true;
}

static void disconnect_devices(kif_input *input) {
    window_input *self = (window_input *)input;
    for (int i = 0; i < MAX_PADS; i++)
        remove_pad(self, &self->pads[i]);
    if (self->desk)
        self->sink->remove(self->sink, self->desk);
    self->desk = 0;
}

static void rumble(kif_input *input, uint32_t device, const kif_rumble *wish) {
    window_input *self = (window_input *)input;
    for (int i = 0; i < MAX_PADS; i++)
        if (self->pads[i].controller && self->pads[i].device == device)
            SDL_GameControllerRumble(self->pads[i].controller, (Uint16)(wish->heavy * UINT16_MAX),
                                     (Uint16)(wish->light * UINT16_MAX),
                                     (Uint32)wish->milliseconds);
}

/* In a window it is SDL that maps the pads. */
static void remap(kif_input *input) {
    (void)input;
}

static void close_input(kif_input *input) {
    close(input->fd);
    free(input);
}

kif_input *window_open_input(const kif_input_config *config, sc_error *error) {
    kif_window *window = config->context;
    kif_input_sink *sink = config->sink;
    static const kif_input_ops ops = {.connect = connect_devices,
                                      .disconnect = disconnect_devices,
                                      .dispatch = dispatch,
                                      .rumble = rumble,
                                      .remap = remap,
                                      .close = close_input};
    window_input *self = calloc(1, sizeof *self);
    int timer = self ? kif_timer_open() : -1;
    if (timer < 0) {
        free(self);
        sc_fail(error, "cannot make a timer; raise the limit with `ulimit -n`");
        return NULL;
    }
    *self = (window_input){.base = {.ops = &ops, .fd = timer}, .window = window, .sink = sink};
    kif_timer_set(timer, kif_now());
    return &self->base;
}
