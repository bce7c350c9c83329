/* A game that prints its input, an event a line, and sleeps in between. A pad's East button makes
 * it rumble, and F5 loads /tmp/pads.txt. */
#include <stdio.h>

#include <scanout/scanout.h>

static void print_devices(const sc_engine *engine) {
    const sc_device *device;
    printf("devices");
    for (int i = 0; (device = sc_get_device(engine, i)); i++)
        printf(" [%s: %u]", device->name, device->kinds);
    printf("\n");
}

/* As sdl_pad_log does. */
static void print_pad(const sc_engine *engine, int player) {
    unsigned buttons = 0;
    for (int button = 0; button < SC_BUTTON_COUNT; button++)
        buttons |= (unsigned)sc_button_down(engine, player, button) << button;
    printf("state %d %u", player, buttons);
    for (int axis = 0; axis < SC_AXIS_COUNT; axis++)
        printf(" %.4f", sc_axis_value(engine, player, axis));
    printf("\n");
}

static void print_event(const sc_engine *engine, const sc_event *event) {
    static const char *const verbs[SC_EVENT_RAW_HAT + 1] = {[SC_EVENT_RAW_BUTTON_DOWN] = "down",
                                                            [SC_EVENT_RAW_BUTTON_UP] = "up",
                                                            [SC_EVENT_KEY_DOWN] = "down",
                                                            [SC_EVENT_KEY_REPEAT] = "repeat",
                                                            [SC_EVENT_KEY_UP] = "up",
                                                            [SC_EVENT_MOUSE_DOWN] = "down",
                                                            [SC_EVENT_MOUSE_UP] = "up",
                                                            [SC_EVENT_TOUCH_DOWN] = "down",
                                                            [SC_EVENT_TOUCH_MOVE] = "move",
                                                            [SC_EVENT_TOUCH_UP] = "up",
                                                            [SC_EVENT_BUTTON_DOWN] = "down",
                                                            [SC_EVENT_BUTTON_UP] = "up",
                                                            [SC_EVENT_GAMEPAD_ADDED] = "in",
                                                            [SC_EVENT_GAMEPAD_REMOVED] = "out"};
    sc_event_type type = event->type;
    const char *verb = verbs[type];
    if (type <= SC_EVENT_KEY_UP)
        printf("key %s %s\n",
               sc_control_label(engine, (sc_control){SC_CONTROL_KEY, event->key}).text, verb);
    else if (type == SC_EVENT_TEXT)
        printf("text %s\n", event->text);
    else if (type == SC_EVENT_MOUSE_MOVE)
        printf("mouse at %.0f %.0f\n", event->x, event->y);
    else if (type <= SC_EVENT_MOUSE_UP)
        printf("mouse %d %s at %.0f %.0f\n", event->mouse_button, verb, event->x, event->y);
    else if (type == SC_EVENT_WHEEL)
        printf("wheel %g %g\n", event->dx, event->dy);
    else if (type <= SC_EVENT_TOUCH_UP)
        printf("touch %u %s %.0f %.0f\n", (unsigned)event->touch, verb, event->x, event->y);
    else if (type <= SC_EVENT_BUTTON_UP)
        printf("%d: %s %s\n", event->player,
               sc_control_label(engine, (sc_control){SC_CONTROL_BUTTON, event->button}).text, verb);
    else if (type == SC_EVENT_AXIS)
        printf("%d: axis %d %.2f\n", event->player, event->axis, event->value);
    else if (type == SC_EVENT_DEVICES_CHANGED)
        print_devices(engine);
    else if (type == SC_EVENT_RAW_AXIS || type == SC_EVENT_RAW_HAT)
        printf("%d: raw %s %d %g\n", event->player, type == SC_EVENT_RAW_HAT ? "hat" : "axis",
               event->number, event->value);
    else if (type >= SC_EVENT_RAW_BUTTON_DOWN)
        printf("%d: raw button %d %s\n", event->player, event->number, verb);
    else
        printf("%d: plugged %s\n", event->player, verb);
}

static void update(sc_engine *engine, bool prints_pads) {
    for (sc_event event; sc_next_event(engine, &event);) {
        if (!prints_pads)
            print_event(engine, &event);
        else if (event.type >= SC_EVENT_BUTTON_DOWN && event.type <= SC_EVENT_GAMEPAD_ADDED)
            print_pad(engine, event.player);
        if (event.type == SC_EVENT_BUTTON_DOWN && event.button == SC_BUTTON_EAST)
            sc_rumble(engine, event.player, 1, 0.5f, 20);
        if (event.type == SC_EVENT_KEY_DOWN && event.key == SC_KEY_F5 &&
            sc_load_gamepad_mappings(engine, "/tmp/pads.txt", NULL))
            printf("mappings loaded\n");
    }
}

int main(int argc, char **argv) {
    bool prints_pads = false;
    const sc_option options[] = {
        {"pads", .help = "print each pad's state instead, with no dead zone", .flag = &prints_pads},
        {0}};
    int status;
    sc_engine *engine =
        sc_open(&(sc_game){.name = "input_log", .options = options}, argc, argv, &status);
    if (!engine)
        return status;
    setlinebuf(stdout);
    if (prints_pads) {
        sc_set_dead_zones(engine, 0, 0);
        sc_set_quit_chord(engine, 0);
    }
    for (sc_frame_status frame; (frame = sc_begin_frame(engine)) != SC_FRAME_QUIT;) {
        if (frame == SC_FRAME_READY) {
            sc_begin_tick(engine);
            update(engine, prints_pads);
            sc_keep_picture(engine);
            sc_end_frame(engine);
        }
        sc_wait(engine, -1, -1);
    }
    return sc_close(engine);
}
