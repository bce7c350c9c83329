/* The smallest program: it draws a line of text until Escape is pressed. */
#include <scanout/scanout.h>

static void update(sc_engine *engine, void *user) {
    (void)user;
    if (sc_key_pressed(engine, SC_KEY_ESCAPE))
        sc_quit(engine);
}

static void draw(sc_engine *engine, void *user) {
    (void)user;
    sc_channel *view = sc_open_channel(engine, 0);
    sc_clear(view, SC_RGB(32, 48, 64));
    sc_text(view, 16, 16, SC_WHITE, "Hello from the console");
    sc_close_channel(view);
}

int main(int argc, char **argv) {
    return sc_run(&(sc_game){.name = "hello", .update = update, .draw = draw}, argc, argv);
}
