/* Someone who works a page of every widget through an input script, by one of the four devices.
 * Each step adds to the script, and plays all of it again in a new engine. */
#ifndef TESTS_UI_VISITOR_H
#define TESTS_UI_VISITOR_H

#include "engine/kit/ui/ui.h"
#include "tests/unit/support/testing.h"

enum { JUMP, FIRE };

/* What the page has made of the script. */
typedef struct outcome {
    int presses, toggles, slides, backs, confirmations, rows_asked;
    int events[SC_UI_ENTERED + 1];
    bool is_on, is_asking, is_at_rest;
    float level;
    int color, selected, chosen_row;
    char name[8];
    sc_control jump[2], fire[2];
} outcome;

typedef struct visitor {
    device device;
    int width, height, rows; /* the last is the list's */
    bool right_to_left;
    void (*change_theme)(sc_theme *theme);
    int focus_tick;  /* if not 0, the page gives the slider the focus then */
    int absent_tick; /* if not 0, there is no page then */

    char script[16384];
    int tick;
    sc_engine *engine; /* of the last playing, which is still open */
    sc_ui *ui;
    outcome now;
} visitor;

/* Zero sizes are those of a page that fits. */
void visit(visitor *guest);
void leave(visitor *guest);

/* A line of a script, one tick after the last. `play` then plays, and that many ticks more. */
void add_input(visitor *guest, const char *format, ...) SC_PRINTF(2);
void play(visitor *guest, int more_ticks);

/* In the top layer. A NULL label is the first of that kind. */
const node *find_widget(const visitor *guest, node_kind kind, const char *label);
const node *focused(const visitor *guest);

/* These play. The first two are for the keyboard and the pad, and the next for the pointers. */
void give_command(visitor *guest, command given);
void move_focus_to(visitor *guest, node_kind kind, const char *label);
void click_at(visitor *guest, sc_vec2 point);
void drag_between(visitor *guest, sc_vec2 from, sc_vec2 to, int ticks, int ticks_held_still);
void press_widget(visitor *guest, node_kind kind, const char *label);

#endif
