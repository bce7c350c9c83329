/* The flow from screen to screen. */
#ifndef RIFTWING_SCREENS_H
#define RIFTWING_SCREENS_H

#include "app.h"

/* Goes to the title, or straight to the match that the command line asks for. */
bool screens_start(app *game, sc_error *error);
void screens_update(app *game);

/* Pauses, if somebody is flying. */
void screens_interrupt(app *game, const char *reason);

const char *screens_name(const app *game);

/* ---- For the screens themselves ---- */

void screens_go_to(app *game, screen next);

/* The same, where this frame can no longer show the present screen. */
void screens_cut_to(app *game, screen next);

void screens_restart_backdrop(app *game);

/* Goes there, with the backdrop in place of any match or lobby. */
void screens_leave_match(app *game, screen next);

/* Begins the match, or its lobby. */
void screens_launch(app *game, match_plan plan);

/* Begins this screen's page, with a panel. Both end after the screen's step. */
sc_ui *screens_begin_page(app *game, const char *title);

/* A last row: a button with `label`, unless that is NULL, and one to go back to `before`. True if
 * the first was pressed. */
bool screens_offer(app *game, const char *label, screen before);

/* Where the menus were skipped, Escape ends the program. True if it just did. */
bool screens_quit_on_escape(app *game);

#endif
