/* Prints what reaches a game, over a picture of two known colours and a steady tone. */
#include <stdio.h>

#include <scanout/scanout.h>

static bool start(sc_engine *engine, void *user, sc_error *error) {
    (void)user;
    int16_t wave[100];
    for (int i = 0; i < 100; i++)
        wave[i] = i < 50 ? 8000 : -8000;
    sc_sound tone = sc_create_sound(
        engine, &(sc_sound_desc){.samples = wave, .frames = 100, .channels = 1}, error);
    sc_play_sound(engine, tone, &(sc_play_desc){.loop = true});
    return tone.id != 0;
}

static void update(sc_engine *engine, void *user) {
    (void)user;
    for (sc_event event; sc_next_event(engine, &event);) {
        if (event.type == SC_EVENT_KEY_DOWN || event.type == SC_EVENT_KEY_UP)
            printf("key %d %s\n", event.key, event.type == SC_EVENT_KEY_DOWN ? "down" : "up");
        else if (event.type == SC_EVENT_TEXT)
            printf("text %s\n", event.text);
        else if (event.type == SC_EVENT_MOUSE_DOWN)
            printf("click %d at %d %d\n", event.mouse_button, (int)event.x, (int)event.y);
        else if (event.type == SC_EVENT_BUTTON_DOWN)
            printf("button %d\n", event.button);
        else if (event.type == SC_EVENT_AXIS)
            printf("axis %d %.1f\n", event.axis, event.value);
    }
}

static void draw(sc_engine *engine, void *user) {
    (void)user;
    sc_channel *view = sc_open_channel(engine, 0);
    sc_clear(view, SC_RGB(0, 64, 128));
    sc_rectangle(view, (sc_rect){10, 10, 20, 20}, SC_RGB(255, 128, 0));
}

static void screen_connected(sc_engine *engine, bool active, const sc_screen *screen, void *user) {
    (void)engine, (void)user;
    printf("%s %s\n", screen->name, active ? "connected" : "disconnected");
}

int main(int argc, char **argv) {
    setvbuf(stdout, NULL, _IOLBF, 0);
    sc_game game = {
        .start = start, .update = update, .draw = draw, .screen_connected = screen_connected};
    return sc_run(&game, argc, argv);
}
