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

/* It grows from under the origin, and glows from within. */
static void add_crystal(modeller *shop, sc_vec3 tip, float radius) {
    enum { SIDES = 5 };
    static const sc_color faces[SIDES] = {SC_RGB(226, 130, 240), SC_RGB(130, 64, 200),
                                          SC_RGB(186, 96, 230), SC_RGB(104, 52, 180),
                                          SC_RGB(160, 84, 216)};
    sc_vec3 root = {0, -30, 0}, middle = sc_vec3_lerp(root, tip, 0.84f), shoulders[SIDES];
    for (int i = 0; i < SIDES; i++) {
        float angle = 2 * SC_PI * (float)i / SIDES + tip.y;
        shoulders[i] =
            sc_vec3_add(middle, sc_v3(radius * sc_cos(angle), 0, radius * sc_sin(angle)));
    }
    for (int i = 0; i < SIDES; i++) {
        sc_vec3 left = shoulders[i], right = shoulders[(i + 1) % SIDES];
        add_face(shop, (sc_vec3[]){root, left, right}, 3, middle, LAMP(faces[i]));
        add_face(shop, (sc_vec3[]){tip, left, right}, 3, middle,
                 LAMP(sc_mix_colors(faces[i], SC_RGB(255, 226, 250), 0.55f)));
    }
}

/* Each reaches below its base, because the ground there is not quite level. */
// clang-format off
static void shape_canyon_structure(modeller *shop, structure_kind kind) {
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

/* Warm lamps and paint, which stand out from the ice: a lighthouse, a crystal, a station, a mast. */
static void shape_glacier_structure(modeller *shop, structure_kind kind) {
    if (kind == STRUCTURE_RIG) {
        TURNED(shop, 0, 0, 8, {-2, 18, BASALT}, {5, 15, LAMP(AMBER)}, {6, 15, GIRDER}, {7, 11, CONCRETE},
               {15, 9.6f, RUST}, {23, 8.2f, CONCRETE}, {31, 6.8f, GIRDER}, {33, 10, GIRDER}, {34, 10, GIRDER},
               {34, 5.5f, LAMP(SC_RGB(255, 240, 170))}, {41, 5.5f, RUST}, {41, 8, RUST}, {48, 0, 0});
    } else if (kind == STRUCTURE_OBELISK) {
        add_crystal(shop, sc_v3(1, 74, 0), 7);
        add_crystal(shop, sc_v3(13, 34, 5), 4);
        add_crystal(shop, sc_v3(-12, 22, 9), 3.6f);
        add_crystal(shop, sc_v3(-6, 42, -11), 4.2f);
    } else if (kind == STRUCTURE_DOME) {
        TURNED(shop, 0, 0, 6, {-12, 9, GIRDER}, {4, 9, BASALT}, {6, 21, RUST}, {9, 22, LAMP(AMBER)},
               {11.5f, 22, RUST}, {15, 19, CONCRETE}, {16.5f, 0, 0});
        TURNED(shop, -5, 0, 8, {15, 4, CONCRETE}, {19, 6, CONCRETE}, {23, 4.4f, CONCRETE}, {25, 0, 0});
        TURNED(shop, 9, 0, 3, {15, 0.8f, GIRDER}, {31, 0.3f, LAMP(RED)}, {33, 0, 0});
    } else {
        TURNED(shop, 0, 0, 3, {-10, 13, BASALT}, {6, 8, RUST}, {20, 5.4f, CONCRETE}, {34, 3.8f, RUST},
               {46, 2.8f, GIRDER}, {48, 9, LAMP(AMBER)}, {50, 9, GIRDER}, {52, 2, CONCRETE},
               {66, 1, LAMP(RED)}, {71, 0, 0});
    }
}
// clang-format on

void shape_structure(modeller *shop, landscape_kind land, structure_kind kind) {
    if (land == LANDSCAPE_GLACIER)
        shape_glacier_structure(shop, kind);
    else
        shape_canyon_structure(shop, kind);
}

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

/* ---- The title: its letters' strokes, made solid ---- */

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
