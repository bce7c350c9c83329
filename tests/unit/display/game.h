/* A game on the whole engine, over the scripted kernel. */
#ifndef TESTS_DISPLAY_GAME_H
#define TESTS_DISPLAY_GAME_H

#include <scanout/scanout.h>

#include "tests/unit/display/rig.h"

enum { RED = 0xff0000, GREEN = 0x00ff00, BLUE = 0x0000ff, BLACK = 0 };

typedef struct test_game {
    sc_engine *engine;
    bool is_connected;
    int connects;
    sc_screen screen;
} test_game;

extern test_game game;

/* `options` is NULL, or has semicolons between its words. The first gives the exit status. */
int try_to_open(sc_game description, const char *options);
void open_game(sc_game description, const char *options);
void close_game(void);

/* Red on the left and green on the right, with a blue dot. The second begins the frame too. */
void draw_frame(float dot_x, float dot_y);
void show_frame(float dot_x, float dot_y);

/* Plays on until the game has been told this much. */
void play_until(bool is_connected, int connects);

uint32_t pixel_on(int connector, int x, int y);
#define pixel_at(x, y) pixel_on(0, x, y)

#endif
