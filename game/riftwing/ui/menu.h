/* A menu that is described afresh every tick, by calls that also say what the player did:
 *
 *     menu_begin(list, "PAUSED", &cursor, keys);
 *     if (menu_button(list, "RESUME")) ...
 *     menu_end(list);
 */
#ifndef RIFTWING_MENU_H
#define RIFTWING_MENU_H

#include "page.h"

/* What was pressed in this tick, on any keyboard or pad. */
typedef struct menu_keys {
    int across, down; /* -1, 0 or 1 */
    bool confirm, back, pause;
} menu_keys;

typedef enum row_kind { ROW_BUTTON, ROW_CHOICE, ROW_SLIDER, ROW_ENTRY } row_kind;

typedef struct menu_row {
    row_kind kind;
    const char *label;
    char value[48];
    float filled;
} menu_row;

enum { MOST_ROWS = 14 };

typedef struct menu {
    const char *title; /* or NULL */
    const char *hint;  /* under the rows; set it after menu_begin */
    menu_row rows[MOST_ROWS];
    int count;
    int *cursor;
    menu_keys keys;
    bool moved, chosen; /* in this tick, for the sounds */
} menu;

void menu_begin(menu *list, const char *title, int *cursor, menu_keys keys);
void menu_end(menu *list);

/* True if it was chosen. An entry is a button with a value beside it. */
bool menu_button(menu *list, const char *label);
bool menu_entry(menu *list, const char *label, const char *value);

/* True if the value changed. `names` ends with NULL. */
bool menu_choice(menu *list, const char *label, int *value, const char *const *names);
bool menu_switch(menu *list, const char *label, bool *value);
bool menu_slider(menu *list, const char *label, int *value, int most);

/* Centred on the page's origin. */
void menu_draw(const menu *list, const page *canvas);

#endif
