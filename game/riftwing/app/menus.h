/* The screens that are menus. Each is a step of the state machine in screens.c. */
#ifndef RIFTWING_MENUS_H
#define RIFTWING_MENUS_H

#include "app.h"

void main_menu(sc_machine *machine, void *user);
void new_match_menu(sc_machine *machine, void *user);
void options_menu(sc_machine *machine, void *user);
void controls_menu(sc_machine *machine, void *user);
void pause_menu(sc_machine *machine, void *user);
void initials_menu(sc_machine *machine, void *user);

#endif
