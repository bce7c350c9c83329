/* A touch kiosk that costs nothing while nobody is there: it draws once, sleeps until input, and
 * switches the display off after a minute. Visitors vote by touch, mouse or the keys 1 to 3. */
#include <scanout/scanout.h>

enum { WIDTH = 800, HEIGHT = 480, CHOICES = 3, IDLE_SECONDS = 60 };

static const char *const labels[CHOICES] = {"Great", "Fine", "Poor"};
static const sc_color colors[CHOICES] = {SC_RGB(40, 150, 90), SC_RGB(50, 110, 190),
                                         SC_RGB(190, 70, 60)};
static int votes[CHOICES];

static sc_rect button(int choice) {
    return (sc_rect){40 + 250 * choice, 170, 220, 220};
}

/* The choice that an event makes, or -1. */
static int choice_of(const sc_event *event) {
    bool is_tap = event->type == SC_EVENT_TOUCH_DOWN || event->type == SC_EVENT_MOUSE_DOWN;
    for (int choice = 0; choice < CHOICES; choice++) {
        sc_rect area = button(choice);
        if (is_tap && event->x >= area.x && event->x < area.x + area.width && event->y >= area.y &&
            event->y < area.y + area.height)
            return choice;
        if (event->type == SC_EVENT_KEY_DOWN && (int)event->key == SC_KEY_1 + choice)
            return choice;
    }
    return -1;
}

/* Returns true if the picture has changed. */
static bool take_votes(sc_engine *engine) {
    bool has_changed = false;
    for (sc_event event; sc_next_event(engine, &event);) {
        int choice = choice_of(&event);
        if (choice >= 0)
            votes[choice]++;
        has_changed |= choice >= 0;
    }
    return has_changed;
}

static void draw(sc_channel *view) {
    sc_text_style style = {.size = 48, .align = SC_ALIGN_CENTER, .anchor = SC_ANCHOR_MIDDLE};
    sc_clear(view, SC_RGB(24, 28, 36));
    sc_draw_text(view, &style, WIDTH / 2.f, 90, "How was your visit?");
    for (int choice = 0; choice < CHOICES; choice++) {
        sc_rect area = button(choice);
        sc_rectangle(view, area, colors[choice]);
        sc_draw_text(view, &style, area.x + area.width / 2, area.y + area.height / 2, "%s\n%d",
                     labels[choice], votes[choice]);
    }
}

/* The touch that wakes the display is not a vote. */
static void blank(sc_engine *engine) {
    sc_set_display_power(engine, false, NULL);
    sc_wait(engine, -1, -1);
    sc_begin_tick(engine);
    sc_set_display_power(engine, true, NULL);
}

int main(int argc, char **argv) {
    int status;
    sc_game kiosk = {.name = "kiosk", .width = WIDTH, .height = HEIGHT};
    sc_engine *engine = sc_open(&kiosk, argc, argv, &status);
    if (!engine)
        return status;
    sc_show_pointer(engine, true);

    for (sc_frame_status frame; (frame = sc_begin_frame(engine)) != SC_FRAME_QUIT;) {
        if (frame == SC_FRAME_READY) {
            sc_begin_tick(engine);
            if (sc_key_pressed(engine, SC_KEY_ESCAPE))
                sc_quit(engine);
            if (take_votes(engine) || !sc_keep_picture(engine))
                draw(sc_open_channel(engine, 0));
            sc_end_frame(engine);
        }
        if (sc_wait(engine, IDLE_SECONDS, -1) == SC_WOKE_TIMEOUT)
            blank(engine);
    }
    return sc_close(engine);
}
