/* The whole game: what its screens, its drawing and its sound share. */
#ifndef GOO_GAME_H
#define GOO_GAME_H

#include "controls.h"
#include "liquid.h"
#include "sounds.h"
#include "world.h"

enum { ROUNDS = 5, MAX_RIPPLES = 8, MAX_MENU_ITEMS = 3, TITLE_BLOBS = 900 };

typedef enum screen { TITLE, PLAYING, PAUSED, ROUND_WON, GAME_WON, GAME_LOST, SCREENS } screen;

typedef struct options {
    bool demo, play;
    int players, blobs;
    uint64_t seed;
} options;

/* A ring that spreads from where something happened. */
typedef struct ripple {
    sc_vec2 center;
    float radius;
    int owner, ticks_left;
} ripple;

typedef struct game {
    options given;
    sc_engine *engine;
    sc_machine screen;
    int choice; /* in the screen's menu */

    world dish;
    int players, round;
    uint64_t rounds_started;
    int banked[MAX_PLAYERS]; /* the score of the rounds that are over */
    int best_score;
    int score_being_saved;
    sc_task_group *saving;

    touch_controls touch;
    sounds audio;
    liquid paint;
    ripple ripples[MAX_RIPPLES];
    int next_ripple;
    blob title[TITLE_BLOBS];
} game;

/* A game with the default options, and the description that runs it. */
sc_game describe_game(game *play);

/* ---- screens.c ---- */

typedef struct menu {
    int count;
    const char *items[MAX_MENU_ITEMS];
} menu;

void step_screen(game *play);
void pause_if_playing(game *play);
bool begin_game(game *play, int players, sc_error *error);
menu menu_of(const game *play);
const char *screen_name(const game *play);
int score_of(const game *play, int player);

/* ---- scores.c ---- */

bool load_best_score(game *play, sc_error *error);
void record_scores(game *play);

/* ---- feedback.c: sound, rumble and ripples, which follow the simulation's changes ---- */

enum { RIPPLE_TICKS = 30 };

bool observe_world(game *play, sc_error *error);
void step_feedback(game *play);

/* ---- scene.c, faces.c, title.c and hud.c ---- */

/* Where the dish is in the picture, and the unit in which the interface is measured. */
typedef struct layout {
    sc_vec2 picture;
    sc_rect dish;
    float unit; /* a pixel at 320x240 */
} layout;

layout layout_of(const sc_engine *engine);
sc_rect menu_item_area(const layout *places, int item);
sc_vec2 place_in_picture(const game *play, const layout *places, sc_vec2 position);

void draw_game(game *play);

/* A pair of eyes, `size` pixels apart. */
void draw_face(sc_channel *view, sc_vec2 center, float size, const goo *owner, int tick);

#define TITLE_WIDTH 110.f
void pose_title(blob title[TITLE_BLOBS], float seconds);
void draw_title_faces(sc_channel *view, const layout *places, int tick);

void draw_interface(const game *play, sc_channel *view, const layout *places);

#endif
