/* The menus that lead to a match at this machine, and those of the settings. */
#ifndef RIFTWING_MENUS_H
#define RIFTWING_MENUS_H

#include "app.h"

void main_menu(app *game);
void new_match_menu(app *game);
void options_menu(app *game);
void controls_menu(app *game);
void pause_menu(app *game);

/* The rows that say what a match is to be, here or hosted, and the match that they describe. */
void menus_offer_match(app *game, match_venue venue);
match_plan menus_planned_match(const app *game, match_venue venue);

#endif
