/* How the kit's menus look in this game. */
#ifndef RIFTWING_THEME_H
#define RIFTWING_THEME_H

#include <scanout/scanout.h>

/* With text as large as lets a page that many `lines` high fit, as long as it can still be read. */
sc_theme menu_theme(const sc_screen *picture, float lines);

#endif
