/* A small immediate-mode interface, for game menus and simple kiosks. Every widget works by pad,
 * keyboard, mouse and touch.
 *
 * Describe the page in every tick, and draw it in every frame:
 *
 *     sc_begin_page(ui, "pause", 16);                     in `update`
 *     sc_ui_panel(ui, "Paused");
 *     if (sc_ui_button(ui, "Resume") || sc_ui_back(ui))
 *         is_paused = false;
 *     sc_ui_slider(ui, "Volume", &volume, 0, 1, 0.1f);
 *     sc_ui_end(ui);
 *     sc_end_page(ui);
 *
 *     sc_draw_ui(view, ui);                               in `draw`
 *
 * Lengths are in lines of text, so one page suits every screen. A widget is known by its place in
 * the page, so its text may change at any time. Texts are copied, and NULL is an empty one. */
#ifndef SCANOUT_UI_H
#define SCANOUT_UI_H

#include <scanout/actions.h>
#include <scanout/text.h>

#define SC_MAX_WIDGETS 4096 /* on one page; a list is one, and so is each of its rows in view */

typedef struct sc_ui sc_ui;

/* It starts with the default theme. sc_close destroys it too. */
SC_API sc_ui *sc_create_ui(sc_engine *engine, sc_error *error);
SC_API void sc_destroy_ui(sc_ui *ui);

/* Start from sc_default_theme: every zero here is literal. */
typedef struct sc_theme {
    sc_font font;
    float text_size;     /* a line, in pixels; SC_AUTO suits the view */
    float title_scale;   /* from 1 to 4. Above 1 titles are bold too, so a pixel font wants 1. */
    float corner;        /* the radius of a widget's corners, in lines */
    float widget_height; /* in lines, from 1.25 to 4; the gaps follow it */
    sc_color backdrop, panel, widget, text, faint_text, accent, text_on_accent;
    bool right_to_left; /* mirrors the layout */
    int player;         /* whose pad works it, or SC_ANY_PLAYER */

    /* A text field takes only what is on `keys`, changing a letter's case if that helps. */
    bool only_keys;

    /* These three are not copied. */
    const char *keys;   /* the on-screen keyboard: rows between "\n", and pages between "\f" */
    const char *prompt; /* what a binding says while it waits */
    /* NULL, or six actions that also work the page: left, right, up, down, press and back. */
    const int *actions;
    SC_RESERVED(8);
} sc_theme;

/* Dark, in the built-in font, over a backdrop that dims what is under it. */
SC_API sc_theme sc_default_theme(void);

/* It is copied, and NULL is the default. */
SC_API void sc_set_theme(sc_ui *ui, const sc_theme *theme);

/* ---- Pages ---- */

/* Reads this tick's input, and starts a column `width` wide in the middle of the view. With
 * SC_AUTO it fills the view, and its lists and canvases grow to do so. A page that is too high
 * scrolls. A page remembers its focus under its `name`, until a tick passes with no page. */
SC_API void sc_begin_page(sc_ui *ui, const char *name, float width);
SC_API void sc_end_page(sc_ui *ui);

/* Draws the last page that was ended, over the channel's whole viewport. Set a smaller one to put
 * the page under a logo. */
SC_API void sc_draw_ui(sc_channel *view, sc_ui *ui);

/* True if the page is as it was last drawn, and will stay so until there is input: a time for
 * sc_keep_picture and sc_wait. It does not know what a canvas shows. */
SC_API bool sc_ui_is_at_rest(const sc_ui *ui);

/* True if Escape, the east button or the right mouse button was pressed, and nothing used it. */
SC_API bool sc_ui_back(const sc_ui *ui);

typedef enum sc_ui_event {
    SC_UI_NOTHING,
    SC_UI_MOVED,   /* the focus moved, or a key stepped a value */
    SC_UI_PRESSED, /* a widget */
    SC_UI_ENTERED  /* a text field was closed with Enter, Start or the on-screen tick */
} sc_ui_event;

/* What the user did to this tick's page: for its sounds, and to take a text that is complete. */
SC_API sc_ui_event sc_ui_last_event(const sc_ui *ui);

/* Gives the focus to the next widget that is added. Call it in one tick, such as a page's first. */
SC_API void sc_ui_focus_next(sc_ui *ui);

/* ---- Groups. Each lasts until its sc_ui_end. ---- */

/* A row shares its width, and becomes a column where that would be too narrow. */
SC_API void sc_ui_row(sc_ui *ui);
SC_API void sc_ui_column(sc_ui *ui);

/* A column on a card. */
SC_API void sc_ui_panel(sc_ui *ui, const char *title);

/* A card over the page, which takes all input. Going back, or a tap outside it, clears *is_open.
 * Only if this gives true, add its widgets and call sc_ui_end. */
SC_API bool sc_ui_dialog(sc_ui *ui, const char *title, bool *is_open);

/* Ends the group that was begun last. */
SC_API void sc_ui_end(sc_ui *ui);

/* ---- Widgets. Each gives true in the tick in which it was pressed, or changed its value. ---- */

/* It wraps. */
SC_API void sc_ui_label(sc_ui *ui, const char *format, ...) SC_PRINTF(2);
SC_API void sc_ui_label_plain(sc_ui *ui, const char *text);

/* A button, and a switch that turns *value on and off. */
SC_API bool sc_ui_button(sc_ui *ui, const char *label);
SC_API bool sc_ui_toggle(sc_ui *ui, const char *label, bool *value);

/* With a `step` of 0, a pointer gives any value, and keys give twentieths. */
SC_API bool sc_ui_slider(sc_ui *ui, const char *label, float *value, float low, float high,
                         float step);

/* One of `count` names. */
SC_API bool sc_ui_choice(sc_ui *ui, const char *label, int *chosen, const char *const *names,
                         int count);

/* The text of a row, which need last only until the next call. After a tab comes a fainter part,
 * for the row's other end. */
typedef const char *sc_row_text(int row, void *user);

/* A list that scrolls, `height` high or more. Only the rows in view are asked for. *selected
 * follows the keys; the result is true when a row is chosen. */
SC_API bool sc_ui_list(sc_ui *ui, int *selected, int count, float height, sc_row_text *text_of,
                       void *user);

/* Edits one line of UTF-8 in `text`, which has room for `size` bytes with its closing zero. A pad,
 * the mouse or a finger brings up the on-screen keyboard. */
SC_API bool sc_ui_text_field(sc_ui *ui, const char *label, char *text, size_t size);

/* Shows an action's controls, and when pressed waits five seconds for a new one. That replaces
 * those of its own device. If another such row had it, the two swap. */
SC_API bool sc_ui_binding(sc_ui *ui, const char *label, int player, int action);

/* Draws from (0, 0) to `size`, in pixels, and is clipped to that. `line` is the size of text. */
typedef void sc_draw_canvas(sc_channel *view, sc_vec2 size, float line, void *user);

/* Room for a drawing of your own, `height` high or more. sc_draw_ui makes the call, so `user` must
 * last until the next page is ended. */
SC_API void sc_ui_canvas(sc_ui *ui, float height, sc_draw_canvas *draw, void *user);

#endif
