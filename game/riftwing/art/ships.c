/* The ships. Pilots fly white; the enemy is dark iron and crimson, with burning eyes. */
#include "palette.h"
#include "shapes.h"

#define PEARL SC_RGB(244, 246, 252)
#define STEEL SC_RGB(150, 158, 178)
#define IRON SC_RGB(74, 72, 92)
#define SOOT SC_RGB(40, 38, 54)
#define CRIMSON SC_RGB(214, 36, 48)
#define PLUM SC_RGB(122, 52, 170)
#define GLASS SC_RGB(24, 54, 110)
#define ACID SC_RGB(170, 255, 60)
#define EMBER SC_RGB(255, 130, 40)

#define HULL(shop, x, y, ...) \
    add_hull(shop, sc_v3(x, y, 0), (rib[]){__VA_ARGS__}, COUNT_OF(((rib[]){__VA_ARGS__})))
#define TURNED(shop, at, sides, ...) \
    add_turned(shop, at, sides, (hoop[]){__VA_ARGS__}, COUNT_OF(((hoop[]){__VA_ARGS__})))
#define WING(shop, ...) add_wing(shop, (spar[]){__VA_ARGS__}, COUNT_OF(((spar[]){__VA_ARGS__})))

const exhaust exhaust_of[SHIP_KINDS] = {
    [SHIP_RIFTWING] = {{1.25f, 0, 4.3f}, 2.0f, SC_RGB(90, 190, 255)},
    [SHIP_MITE] = {{0, 0, 1.8f}, 4.5f, ACID},
    [SHIP_RAIDER] = {{0, 0, 5.2f}, 6.5f, EMBER},
    [SHIP_LANCER] = {{0, 0, 6.7f}, 6.0f, VIOLET},
    [SHIP_GUNSHIP] = {{10, -1, 12.5f}, 10, EMBER},
    [SHIP_HIVE] = {{0, -21, 0}, 34, ACID},
    [SHIP_TURRET] = {{0, 4, 0}, 9, RED},
    [SHIP_REACTOR] = {{0, 2, 0}, 30, ACID},
    [SHIP_BOSS] = {{40, 0, 82}, 26, EMBER},
};

// clang-format off
static void shape_riftwing(modeller *shop, sc_color livery) {
    HULL(shop, 0, 0, {-6.4f, 0, -0.15f, -0.15f, livery}, {-4.4f, 0.5f, 0.15f, -0.4f, PEARL},
         {-1.2f, 1.05f, 0.55f, -0.65f, PEARL}, {1.6f, 1.15f, 0.75f, -0.6f, livery},
         {2.4f, 0.95f, 0.62f, -0.5f, STEEL}, {3.9f, 0.35f, 0.25f, -0.2f, SOOT});
    HULL(shop, 0, 0.4f, {-3.2f, 0, 0, 0, GLASS}, {-1.5f, 0.55f, 0.72f, -0.2f, GLASS},
         {-0.3f, 0.58f, 0.8f, -0.2f, PEARL}, {2.2f, 0.1f, 0.3f, 0, PEARL});
    shop->mirrored = true;
    HULL(shop, 1.25f, 0, {-0.6f, 0.5f, 0.3f, -0.45f, SOOT}, {-0.3f, 0.66f, 0.5f, -0.55f, PEARL},
         {3.1f, 0.72f, 0.6f, -0.6f, IRON}, {4.1f, 0.52f, 0.44f, -0.44f, LAMP(SC_RGB(210, 245, 255))});
    WING(shop, {{1.6f, 0, -1.3f}, 4.5f, 0.5f, PEARL}, {{3.7f, -0.2f, 0.7f}, 2.6f, 0.32f, livery},
         {{4.6f, -0.35f, 1.4f}, 2.0f, 0.24f, PEARL}, {{5.7f, -0.55f, 2.2f}, 1.3f, 0.1f, 0});
    WING(shop, {{1.35f, 0.4f, 1.2f}, 2.5f, 0.26f, PEARL}, {{1.95f, 1.6f, 2.7f}, 1.5f, 0.16f, livery},
         {{2.35f, 2.4f, 3.8f}, 0.7f, 0.02f, 0});
    WING(shop, {{0.6f, 0, -3.6f}, 1.5f, 0.16f, livery}, {{2.0f, 0.1f, -2.3f}, 0.4f, 0.02f, 0});
    HULL(shop, 5.7f, -0.55f, {-0.9f, 0.04f, 0.04f, -0.04f, STEEL}, {1.9f, 0.2f, 0.18f, -0.18f, livery},
         {3.6f, 0.16f, 0.14f, -0.14f, LAMP(livery)});
}

static void shape_mite(modeller *shop) {
    add_turned(shop, sc_v3(0, 0, 0), 3,
               (hoop[]){{-1.1f, 0, SOOT}, {0, 1.9f, LAMP(ACID)}, {0.9f, 0, 0}}, 3);
    shop->mirrored = true;
    WING(shop, {{0.4f, 0, -1.2f}, 2.8f, 1.0f, SOOT}, {{3.8f, 0.9f, -2.6f}, 0, 0, 0});
}

static void shape_raider(modeller *shop) {
    HULL(shop, 0, 0, {-5.0f, 0.3f, -0.2f, -0.6f, LAMP(EMBER)}, {-3.6f, 1.3f, 0.8f, -1.0f, CRIMSON},
         {0, 2.3f, 1.7f, -1.4f, IRON}, {5.0f, 1.2f, 0.9f, -0.9f, LAMP(AMBER)});
    WING(shop, {{0, 1.2f, -0.5f}, 4.6f, 0.6f, CRIMSON}, {{0, 4.6f, 4.6f}, 0.9f, 0, 0});
    shop->mirrored = true;
    WING(shop, {{1.6f, 0.2f, -1.6f}, 6.0f, 1.2f, IRON}, {{5.6f, 1.5f, -1.4f}, 4.2f, 0.8f, CRIMSON},
         {{8.8f, -0.6f, -4.0f}, 3.0f, 0.5f, SOOT}, {{9.2f, -2.2f, -7.8f}, 0, 0, 0});
}

static void shape_lancer(modeller *shop) {
    HULL(shop, 0, 0, {-11, 0, 0, 0, STEEL}, {-4.5f, 0.7f, 0.5f, -0.5f, LAMP(VIOLET)},
         {-3, 1.1f, 1.0f, -0.8f, PLUM}, {2.5f, 1.8f, 1.4f, -1.3f, SOOT},
         {6.5f, 1.0f, 0.9f, -0.9f, LAMP(SC_RGB(255, 210, 255))});
    shop->mirrored = true;
    WING(shop, {{1, 0.5f, -1}, 6.2f, 0.8f, PLUM}, {{4.6f, 2.7f, 3.4f}, 3.2f, 0.4f, LAMP(VIOLET)},
         {{5.2f, 3.1f, 4.2f}, 2.8f, 0.4f, SOOT}, {{7.4f, 4.4f, 8.2f}, 0, 0, 0});
    WING(shop, {{1, -0.5f, 0}, 5.2f, 0.8f, SOOT}, {{6.0f, -3.6f, 7.2f}, 0, 0, 0});
}

static void shape_gunship(modeller *shop) {
    HULL(shop, 0, 0, {-19, 1.6f, -0.8f, -2.6f, CRIMSON}, {-13, 4.6f, 2.0f, -3.8f, IRON},
         {-2, 6.4f, 3.4f, -5.0f, CRIMSON}, {1, 6.4f, 3.4f, -5.0f, IRON},
         {13, 4.0f, 2.6f, -2.6f, SOOT});
    HULL(shop, 0, 3, {-7, 1.4f, 0.4f, -1, STEEL}, {-5, 2.4f, 2.2f, -1, LAMP(EMBER)},
         {-3.8f, 2.8f, 3.2f, -1, STEEL}, {7, 2.0f, 2.6f, -1, IRON});
    WING(shop, {{0, 4, 3}, 9, 1.4f, CRIMSON}, {{0, 12, 11}, 3, 0.1f, 0});
    shop->mirrored = true;
    HULL(shop, 10, -1, {-15, 0.3f, 0.3f, -0.3f, STEEL}, {-7, 0.7f, 0.6f, -0.6f, CRIMSON},
         {-4, 2.8f, 2.4f, -2.4f, IRON}, {12, 2.4f, 2.1f, -2.1f, LAMP(AMBER)});
    WING(shop, {{4, 0, -4}, 13, 2.2f, IRON}, {{13, -1, 0}, 9, 1.4f, CRIMSON},
         {{19, -4, 6}, 3, 0.1f, 0});
}

static void shape_hive(modeller *shop) {
    static const hoop body[] = {
        {-22, 0, LAMP(ACID)}, {-14, 6, SOOT},       {-8, 19, IRON},  {-2, 31, LAMP(ACID)},
        {-0.4f, 32, SOOT},    {2, 33, PLUM},        {7, 23, IRON},   {10, 15, LAMP(ACID)},
        {12, 13.5f, IRON},    {19, 7, SOOT},        {36, 0, 0}};
    add_turned(shop, sc_v3(0, 0, 0), 10, body, COUNT_OF(body));
    shop->mirrored = true;
    for (int leg = -1; leg <= 1; leg++) {
        float z = 19.0f * (float)leg, x = leg ? 17 : 26;
        WING(shop, {{x, -1, z - 5}, 10, 5, IRON}, {{x + 15, -8, z * 1.5f - 3}, 6, 3.5f, PLUM},
             {{x + 11, -31, z * 1.4f}, 0, 0, 0});
    }
}

/* The boss's weak points are bright, and the rest of it is dark. rules/boss.c says where they go. */
static void shape_turret(modeller *shop) {
    TURNED(shop, sc_v3(0, 0, 0), 8, {-5, 9.5f, SOOT}, {-2, 11, LAMP(AMBER)}, {0, 11, CRIMSON},
           {4.5f, 8, STEEL}, {6.5f, 4, LAMP(RED)}, {8, 0, 0});
    shop->mirrored = true;
    HULL(shop, 3.6f, 2.2f, {-23, 1.5f, 1.3f, -1.3f, LAMP(EMBER)}, {-20, 1.5f, 1.3f, -1.3f, STEEL},
         {-12, 1.2f, 1.1f, -1.1f, IRON}, {-4, 2.6f, 2.2f, -2.2f, IRON});
}

static void shape_reactor(modeller *shop) {
    TURNED(shop, sc_v3(0, 0, 0), 8, {-9, 12, IRON}, {-6, 12.5f, SOOT}, {-5, 9, LAMP(ACID)},
           {0, 11, IRON}, {1.5f, 11, LAMP(ACID)}, {7, 8, SOOT}, {8, 10.5f, CRIMSON}, {11, 8, STEEL},
           {13, 2, STEEL}, {22, 0, 0});
}

static void shape_boss_core(modeller *shop) {
    TURNED(shop, sc_v3(0, 0, 0), 12, {-36, 0, STEEL}, {-20, 6, SOOT}, {-16, 15, LAMP(PLUM)},
           {-9, 19, LAMP(VIOLET)}, {-3, 21, IRON}, {-2, 25, CRIMSON}, {2, 25, IRON},
           {3, 21, LAMP(SC_RGB(255, 214, 255))}, {10, 18.5f, LAMP(VIOLET)}, {16, 13, SOOT},
           {20, 6, STEEL}, {42, 0, 0});
}

static void shape_boss(modeller *shop) {
    shape_boss_core(shop);
    shop->mirrored = true;
    HULL(shop, 40, 0, {-104, 0, -5, -5, CRIMSON}, {-78, 7, 4, -9, LAMP(EMBER)},
         {-76, 7.6f, 5, -9.4f, IRON}, {-58, 13, 10, -12, CRIMSON}, {-36, 14, 10, -13, IRON},
         {-26, 11, 7, -11, SOOT}, {-4, 11, 7, -11, LAMP(VIOLET)}, {-1, 11, 7, -11, SOOT},
         {22, 11, 7, -11, IRON}, {38, 15, 9, -13, CRIMSON}, {44, 15, 9, -13, IRON},
         {70, 14, 9, -11, SOOT}, {80, 9, 6.5f, -6.5f, LAMP(AMBER)});
    HULL(shop, 40, 7, {-22, 2, 0, -1, STEEL}, {-14, 5.5f, 5, -1, LAMP(EMBER)}, {-11, 6, 7, -1, STEEL},
         {6, 6, 8, -1, IRON}, {24, 3, 2, -1, IRON});
    WING(shop, {{40, 12, 0}, 20, 3, CRIMSON}, {{43, 30, 16}, 9, 1.5f, LAMP(EMBER)}, {{44, 38, 26}, 0, 0, 0});
    WING(shop, {{40, -10, 8}, 46, 5, IRON}, {{44, -27, 38}, 18, 2, CRIMSON}, {{47, -40, 66}, 0, 0, 0});
    /* Spokes hold the core, and outriggers the far turrets. */
    WING(shop, {{20, 0, -12}, 8, 4, STEEL}, {{32, 0, -30}, 14, 6, 0});
    WING(shop, {{20, 0, 4}, 8, 4, STEEL}, {{32, 0, 20}, 14, 6, 0});
    WING(shop, {{50, -1, -14}, 42, 7, IRON}, {{70, -3, 0}, 24, 5, LAMP(EMBER)},
         {{72, -3, 1}, 23, 5, CRIMSON}, {{90, -5, 5}, 20, 4, 0});
    HULL(shop, 96, -6, {-26, 0, -1, -1, CRIMSON}, {0, 8, 4, -5, IRON}, {14, 11, 5.5f, -6, IRON},
         {34, 5, 3, -3, LAMP(AMBER)});
    WING(shop, {{103, -6, 4}, 22, 3, CRIMSON}, {{120, -20, 30}, 0, 0, 0});
}

void shape_missile(modeller *shop) {
    HULL(shop, 0, 0, {-2, 0, 0, 0, RED}, {-1, 0.4f, 0.35f, -0.35f, PEARL},
         {1.5f, 0.4f, 0.35f, -0.35f, LAMP(AMBER)});
}
// clang-format on

void shape_ship(modeller *shop, ship_kind kind, sc_color livery) {
    static void (*const enemies[SHIP_KINDS])(modeller *) = {
        [SHIP_MITE] = shape_mite,       [SHIP_RAIDER] = shape_raider, [SHIP_LANCER] = shape_lancer,
        [SHIP_GUNSHIP] = shape_gunship, [SHIP_HIVE] = shape_hive,     [SHIP_TURRET] = shape_turret,
        [SHIP_REACTOR] = shape_reactor, [SHIP_BOSS] = shape_boss,
    };
    if (kind == SHIP_RIFTWING)
        shape_riftwing(shop, livery);
    else
        enemies[kind](shop);
}
