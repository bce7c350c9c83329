#include "tests/unit/input/rig.h"

#include <stdio.h>

#include "engine/files/search.h"
#include "engine/input/names.h"
#include "kernel_if/base/clock.h"
#include "tests/programs/recording.h"

enum { MAX_PLUGS = 128 };

static sc_engine the_engine;
sc_engine *const engine = &the_engine;
static kif_decoder devices[MAX_PLUGS];
static int device_count;
static uint64_t ticks;

bool rig_restart(input_config config, sc_error *error) {
    rig_tear_down(NULL);
    config.back_end = &kif_headless_back_end;
    static asset_search nowhere;
    engine->search = &nowhere;
    engine->log.program = "test";
    engine->input = input_create(&config, error);
    if (!engine->input)
        return false;
    input_set_placement(engine->input, &(placement){RIG_WIDTH, RIG_HEIGHT, RIG_WIDTH, RIG_HEIGHT,
                                                    .box = {0, 0, RIG_WIDTH, RIG_HEIGHT}});
    return input_connect(engine->input, NULL, error);
}

int rig_set_up(void **state) {
    (void)state;
    unsetenv("SDL_GAMECONTROLLERCONFIG");
    unsetenv("SDL_GAMECONTROLLERCONFIG_FILE");
    return !rig_restart((input_config){0}, NULL);
}

int rig_tear_down(void **state) {
    (void)state;
    input_destroy(engine->input);
    engine->input = NULL;
    while (device_count > 0)
        libevdev_free(devices[--device_count].evdev);
    ticks = 0;
    return 0;
}

static void play(kif_decoder *device, const char *events, bool is_seen) {
    char *text = strdup(events), *rest = text;
    for (char *word; (word = text_next_word(&rest));) {
        struct input_event event;
        assert_true(recording_event(word, &event));
        struct timespec now = kif_timespec(kif_now());
        event.input_event_sec = now.tv_sec;
        event.input_event_usec = now.tv_nsec / 1000;
        if (is_seen)
            kif_decode(device, &event);
        else
            libevdev_set_event_value(device->evdev, event.type, event.code, event.value);
    }
    free(text);
}

void report(kif_decoder *device, const char *events) {
    play(device, events, true);
}

void report_unseen(kif_decoder *device, const char *events) {
    play(device, events, false);
}

kif_decoder *plug_holding(const char *description, const char *held) {
    char *text = strdup(description);
    struct libevdev *evdev = recording_device(text);
    free(text);
    assert_non_null(evdev);
    assert_true(device_count < MAX_PLUGS);
    kif_decoder *device = &devices[device_count++];
    *device = (kif_decoder){evdev, &engine->input->intake.sink, .device.id = device_count,
                            .abilities = kif_classify(evdev)};
    device->device.can_rumble = libevdev_has_event_type(evdev, EV_FF);
    report_unseen(device, held);
    kif_decoder_start(device, "/dev/input/fake");
    return device;
}

kif_decoder *plug(const char *description) {
    return plug_holding(description, "");
}

void unplug(kif_decoder *device) {
    device->sink->remove(device->sink, device->device.id);
}

input_news tick(void) {
    input_news news = input_dispatch(engine->input);
    news.quit |= input_begin_tick(engine->input, ticks, (double)ticks / RIG_TICK_RATE);
    ticks++;
    return news;
}

const sc_device *listed(const kif_decoder *device) {
    const sc_device *found;
    for (int i = 0; (found = sc_get_device(engine, i)) && found->id != device->device.id; i++) {
    }
    assert_non_null(found);
    return found;
}

int player_of(const kif_decoder *device) {
    tick();
    return listed(device)->player;
}

static void put_control(FILE *text, const char *sign, sc_control_kind kind, int code) {
    sc_label name = control_to_text((sc_control){kind, code});
    name.text[strcspn(name.text, "+")] = '\0';
    fprintf(text, " %s%s", sign, strchr(name.text, ':') + 1);
}

static void put_event(FILE *text, const sc_event *event) {
    sc_event_type type = event->type;
    switch (type) {
    case SC_EVENT_KEY_DOWN:
    case SC_EVENT_KEY_REPEAT:
    case SC_EVENT_KEY_UP:
        put_control(text, (const char *[]){"+", "*", "-"}[type - SC_EVENT_KEY_DOWN], SC_CONTROL_KEY,
                    event->key);
        break;
    case SC_EVENT_TEXT:
        fprintf(text, " '%s'", event->text);
        break;
    case SC_EVENT_MOUSE_MOVE:
        fprintf(text, " move(%.0f,%.0f)", event->x, event->y);
        break;
    case SC_EVENT_MOUSE_DOWN:
    case SC_EVENT_MOUSE_UP:
        put_control(text, type == SC_EVENT_MOUSE_DOWN ? "+mouse_" : "-mouse_", SC_CONTROL_MOUSE,
                    event->mouse_button);
        break;
    case SC_EVENT_WHEEL:
        fprintf(text, " wheel(%g,%g)", event->dx, event->dy);
        break;
    case SC_EVENT_TOUCH_DOWN:
    case SC_EVENT_TOUCH_MOVE:
    case SC_EVENT_TOUCH_UP:
        fprintf(text, " %c%u(%.0f,%.0f)", "+~-"[type - SC_EVENT_TOUCH_DOWN],
                (unsigned)event -> touch, event -> x, event -> y);
        break;
    case SC_EVENT_BUTTON_DOWN:
    case SC_EVENT_BUTTON_UP:
        put_control(text, type == SC_EVENT_BUTTON_DOWN ? "+" : "-", SC_CONTROL_BUTTON,
                    event->button);
        fprintf(text, "@%d", event->player);
        break;
    case SC_EVENT_AXIS:
        put_control(text, "", SC_CONTROL_AXIS_POSITIVE, event->axis);
        fprintf(text, "@%d=%.1f", event->player, event->value);
        break;
    case SC_EVENT_GAMEPAD_ADDED:
    case SC_EVENT_GAMEPAD_REMOVED:
        fprintf(text, " %cpad@%d", type == SC_EVENT_GAMEPAD_ADDED ? '+' : '-', event->player);
        break;
    case SC_EVENT_RAW_BUTTON_DOWN:
    case SC_EVENT_RAW_BUTTON_UP:
        fprintf(text, " %cb%d@%d", type == SC_EVENT_RAW_BUTTON_DOWN ? '+' : '-', event->number,
                event->player);
        break;
    case SC_EVENT_RAW_AXIS:
        fprintf(text, " a%d@%d=%.1f", event->number, event->player, event->value);
        break;
    case SC_EVENT_RAW_HAT:
        fprintf(text, " h%d@%d=%u", event->number, event->player, event->directions);
        break;
    default:
        break;
    }
}

const char *events(void) {
    static char line[4096];
    memset(line, 0, sizeof line);
    FILE *text = fmemopen(line, sizeof line - 1, "w");
    for (sc_event event; sc_next_event(engine, &event);)
        put_event(text, &event);
    fclose(text);
    return line + 1;
}
