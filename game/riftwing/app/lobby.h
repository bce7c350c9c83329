/* Network play from the menus: hosting, joining, waiting, and being told why not. */
#ifndef RIFTWING_LOBBY_H
#define RIFTWING_LOBBY_H

#include "app.h"

void host_menu(app *game);
void join_menu(app *game);
void lobby_page(app *game);
void no_match_page(app *game);

/* Once a tick while there is a lobby. True if its match has begun, and so has run this tick. */
bool lobby_advance(app *game);

/* Says why a match could not begin. */
void lobby_fail(app *game, const sc_error *error);

/* Adds the engine's message to the page, as a sentence. */
void lobby_explain(sc_ui *ui, const sc_error *error);

#endif
