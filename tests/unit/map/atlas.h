/* A headless engine with maps in memory. Its "sheet.png" has four 8x8 tiles in a row: red, green,
 * blue and white, each with a black texel at its top left. */
#ifndef TESTS_MAP_ATLAS_H
#define TESTS_MAP_ATLAS_H

#include <scanout/scanout.h>

#include "tests/unit/support/testing.h"

enum { VIEW_SIDE = 64 };

#define RED SC_RGB(255, 0, 0)
#define GREEN SC_RGB(0, 255, 0)
#define BLUE SC_RGB(0, 0, 255)

#define GRID(columns, rows) " width='" #columns "' height='" #rows "' tilewidth='8' tileheight='8'"
#define SHEET(tiles)                                                                            \
    "<tileset firstgid='1' name='sheet' tilewidth='8' tileheight='8'><image source='sheet.png'" \
    "/>" tiles "</tileset>"
#define CELLS(gids) "<layer><data encoding='csv'>" gids "</data></layer>"

extern sc_engine *engine;
extern sc_map *map;
extern char logged[1024]; /* since the last load */

int open_atlas(void **state);
int close_atlas(void **state);

/* In JSON, ' stands for ". The text is copied. */
void embed(const char *name, const char *text);

/* Each replaces `map`. */
bool try_load(const char *text, sc_error *error);
void load(const char *format, ...) SC_PRINTF(1);

/* Draws into a clear target, with `center` in its middle. The second call reads it back. */
sc_channel *begin_view(sc_vec2 center);
void end_view(sc_channel *view);
void draw_from_corner(double seconds);
sc_color pixel_at(int x, int y);

#endif
