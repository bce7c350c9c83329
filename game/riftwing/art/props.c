/* Structures, pick-ups and the title's letters. */
#include "glyphs.h"
#include "palette.h"
#include "shapes.h"

#define CONCRETE SC_RGB(226, 220, 214)
#define GIRDER SC_RGB(104, 108, 128)
#define RUST SC_RGB(226, 84, 44)
#define BASALT SC_RGB(66, 62, 96)

#define TURNED(shop, x, z, sides, ...)                             \
    add_turned(shop, sc_v3(x, 0, z), sides, (hoop[]){__VA_ARGS__}, \
               COUNT_OF(((hoop[]){__VA_ARGS__})))

/* Each reaches below its base, because the ground there is not quite level. */
// clang-format off
void shape_structure(modeller *shop, structure_kind kind) {
    if (kind == STRUCTURE_RIG) {
        TURNED(shop, 0, 0, 8, {17, 0, GIRDER}, {17, 15, GIRDER}, {20, 18, AMBER}, {22, 18, CONCRETE},
               {22, 9, CONCRETE}, {27, 9, LAMP(CYAN)}, {28.5f, 9, CONCRETE}, {31, 8, GIRDER},
               {32, 3, RUST}, {46, 1.2f, LAMP(AMBER)}, {49, 0, 0});
        shop->mirrored = true;
        TURNED(shop, 9, 9, 4, {-2, 3.4f, RUST}, {5, 2.6f, GIRDER}, {17, 2.2f, 0});
        TURNED(shop, 9, -9, 4, {-2, 3.4f, RUST}, {5, 2.6f, GIRDER}, {17, 2.2f, 0});
    } else if (kind == STRUCTURE_OBELISK) {
        TURNED(shop, 0, 0, 4, {-10, 15, BASALT}, {5, 12, BASALT}, {7, 8, BASALT}, {24, 7, LAMP(CYAN)},
               {25.5f, 6.9f, BASALT}, {46, 5.7f, LAMP(CYAN)}, {47.5f, 5.6f, BASALT}, {60, 4.8f, BASALT},
               {61, 0, 0});
        TURNED(shop, 0, 0, 4, {62, 0, LAMP(SC_RGB(40, 170, 230))}, {67, 3.6f, LAMP(CYAN)}, {76, 0, 0});
    } else if (kind == STRUCTURE_DOME) {
        TURNED(shop, 0, 0, 12, {-12, 23, GIRDER}, {3, 21, LAMP(AMBER)}, {4.5f, 20.6f, CONCRETE},
               {11, 18, CONCRETE}, {17, 12, RUST}, {19, 8, CONCRETE}, {21, 0, 0});
        TURNED(shop, 6, 0, 3, {17, 0.8f, GIRDER}, {33, 0.3f, LAMP(RED)}, {35, 0, 0});
    } else {
        TURNED(shop, 0, 0, 6, {-10, 13, GIRDER}, {4, 10, CONCRETE}, {14, 4.5f, RUST}, {26, 3.6f, CONCRETE},
               {42, 3, GIRDER}, {47, 10, LAMP(CYAN)}, {49.5f, 10.5f, CONCRETE}, {53, 7, CONCRETE},
               {54, 1.2f, RUST}, {68, 0.6f, LAMP(RED)}, {71, 0, 0});
    }
}
// clang-format on

sc_color pickup_color(pickup_kind kind) {
    return kind == PICKUP_REPAIR ? GREEN : kind == PICKUP_MISSILES ? AMBER : CYAN;
}

/* A cross repairs, a rocket is missiles, and a gem is a better laser. */
void shape_pickup(modeller *shop, pickup_kind kind) {
    sc_color color = pickup_color(kind);
    if (kind == PICKUP_REPAIR) {
        TURNED(shop, 0, 0, 4, {-4, 0, color}, {-4, 1.8f, LAMP(color)}, {4, 1.8f, color}, {4, 0, 0});
        add_hull(shop, sc_v3(0, 0, 0),
                 (rib[]){{-4, 1.5f, 1.3f, -1.3f, LAMP(color)}, {4, 1.5f, 1.3f, -1.3f, color}}, 2);
    } else if (kind == PICKUP_MISSILES) {
        TURNED(shop, 0, 0, 4, {-4, 0, RUST}, {-4.5f, 3.4f, RUST}, {-2, 1.6f, SC_WHITE},
               {2, 1.8f, LAMP(color)}, {5, 0, 0});
    } else {
        TURNED(shop, 0, 0, 6, {-4.5f, 0, LAMP(color)}, {1, 3.6f, SC_WHITE}, {3, 2, LAMP(color)},
               {3, 0, 0});
    }
}

/* ---- The title: the font's strokes, made solid ---- */

#define LETTER_GAP 0.38f
#define STROKE_RADIUS 0.135f
#define LETTER_DEPTH 0.34f

static float letter_width(char letter) {
    return letter == 'I' ? 0 : letter == 'W' ? 1.05f : 0.74f;
}

static sc_vec3 letter_point(char letter, float left, sc_vec2 grid) {
    return sc_v3(left + grid.x / GLYPH_WIDTH * letter_width(letter), 0.5f - grid.y / GLYPH_HEIGHT,
                 0);
}

/* A bar with pointed ends, so that bars meet at any angle with no notch. */
static void add_stroke(modeller *shop, sc_vec3 from, sc_vec3 to) {
    enum { CORNERS = 8 };
    static const sc_vec2 rim[CORNERS] = {{0.414f, 1},   {1, 0.414f},   {1, -0.414f}, {0.414f, -1},
                                         {-0.414f, -1}, {-1, -0.414f}, {-1, 0.414f}, {-0.414f, 1}};
    sc_vec3 along = sc_vec3_scale(sc_vec3_normalize(sc_vec3_sub(to, from)), STROKE_RADIUS);
    sc_vec3 across = {-along.y, along.x, 0}, front[CORNERS + 1];
    for (int i = 0; i <= CORNERS; i++) {
        sc_vec2 corner = rim[i % CORNERS];
        front[i] =
            sc_vec3_add(corner.x > 0 ? to : from, sc_vec3_add(sc_vec3_scale(along, corner.x),
                                                              sc_vec3_scale(across, corner.y)));
        front[i].x += 0.22f * front[i].y; /* italic */
    }
    sc_vec3 depth = {0, 0, -LETTER_DEPTH};
    sc_vec3 inside =
        sc_vec3_add(sc_vec3_lerp(front[0], front[4], 0.5f), sc_vec3_scale(depth, 0.5f));
    add_face(shop, &front[0], 5, inside, LAMP(SC_WHITE));
    add_face(shop, &front[4], 5, inside, LAMP(SC_WHITE));
    for (int i = 0; i < CORNERS; i++)
        add_face(shop,
                 (sc_vec3[]){front[i], front[i + 1], sc_vec3_add(front[i + 1], depth),
                             sc_vec3_add(front[i], depth)},
                 4, inside, SC_RGB(70, 44, 140));
}

void shape_logo(modeller *shop, const char *word) {
    float left = LETTER_GAP / 2;
    for (const char *letter = word; *letter; letter++)
        left -= (letter_width(*letter) + LETTER_GAP) / 2;
    for (; *word; left += letter_width(*word++) + LETTER_GAP) {
        stroke strokes[MOST_STROKES] = {{{0, 0}, {0, GLYPH_HEIGHT}}}; /* an I with no serifs */
        int count = *word == 'I' ? 1 : glyph_strokes(*word, strokes);
        for (int i = 0; i < count; i++)
            add_stroke(shop, letter_point(*word, left, strokes[i].from),
                       letter_point(*word, left, strokes[i].to));
    }
}
