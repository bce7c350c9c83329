/* The flow from screen to screen, as a state machine. */
#ifndef RIFTWING_SCREENS_H
#define RIFTWING_SCREENS_H

#include "app.h"

/* Goes to the title, or straight to the match that the command line asks for. */
bool screens_start(app *game, sc_error *error);
void screens_update(app *game);

/* Pauses, if somebody is flying. */
void screens_interrupt(app *game, const char *reason);

const char *screens_name(const app *game);

/* For the screens themselves. */
void screens_go_to(app *game, screen next);
void screens_return_to_title(app *game, screen next);
menu *screens_begin_menu(app *game, const char *title);
/* Where the menus were skipped, Escape ends the program. True if it just did. */
bool screens_quit_on_escape(app *game);

#endif
