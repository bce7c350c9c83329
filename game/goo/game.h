/* The whole game: what its screens, its drawing and its sound share. */
#ifndef GOO_GAME_H
#define GOO_GAME_H

#include "controls.h"
#include "liquid.h"
#include "settings.h"
#include "sounds.h"

enum { ROUNDS = 5, MAX_RIPPLES = 8, TITLE_BLOBS = 1100, NOT_GIVEN = -1 };

typedef enum screen {
    TITLE,
    HELP,
    OPTIONS,
    CONTROLS,
    PLAYING,
    PAUSED,
    ROUND_WON, /* this and the rest are results */
    GAME_WON,
    GAME_LOST,
    SCREENS
} screen;

/* The command line. */
typedef struct options {
    bool demo, play;
    int players, blobs;
    uint64_t seed;
    int difficulty, arena; /* in place of the settings, which they leave alone; or NOT_GIVEN */
} options;

/* A ring that spreads from where something happened. */
typedef struct ripple {
    sc_vec2 center;
    float radius;
    int owner, ticks_left;
} ripple;

typedef struct game {
    options given;
    settings chosen;
    bool has_unsaved_settings;
    sc_engine *engine;

    sc_machine screen;
    bool is_under_way; /* menus lie over the dish, and not over the title's floor */
    sc_ui *menu;
    bool resets_focus;
    int idle_ticks;     /* since the menu was last used */
    int player_to_bind; /* on the page of controls */

    world dish;
    int players, round;
    difficulty level;
    uint64_t rounds_started;
    int banked[MAX_PLAYERS]; /* the score of the rounds that are over */
    int best_score, score_to_beat;
    int score_being_saved;
    sc_task_group *saving;

    pointing hand;
    sounds audio;
    liquid paint;
    ripple ripples[MAX_RIPPLES];
    int next_ripple;
    int last_swallowed, news_ticks_left;
    blob title[TITLE_BLOBS];
} game;

/* A game with the default options, and the description that runs it. */
sc_game describe_game(game *play);

static inline int given_or(int given, int otherwise) {
    return given == NOT_GIVEN ? otherwise : given;
}

/* ---- screens.c ---- */

enum { PATIENCE_TICKS = 20 * TICKS_PER_SECOND }; /* after which a result goes away by itself */

void step_screen(game *play);
void pause_if_playing(game *play);
bool begin_game(game *play, int players, sc_error *error);
void go_to_title(game *play);
bool shows_menu(const game *play);
const char *screen_name(const game *play);
int score_of(const game *play, int player);

/* ---- menus.c ---- */

typedef enum choice {
    NO_CHOICE,
    ONE_PLAYER,
    TWO_PLAYERS,
    NEXT_ROUND,
    PLAY_AGAIN,
    SHOW_HELP,
    SHOW_OPTIONS,
    SHOW_CONTROLS,
    GO_BACK,
    GO_TO_TITLE,
    QUIT
} choice;

/* Describes the present screen's page, and gives what was picked on it in this tick. */
choice run_menu(game *play);

/* ---- scores.c ---- */

bool load_best_score(game *play, sc_error *error);
void record_scores(game *play);

/* ---- feedback.c: sound, rumble, ripples and news, which follow the simulation's changes ---- */

enum { RIPPLE_TICKS = 30, INTRODUCTION_TICKS = 4 * TICKS_PER_SECOND };

bool observe_world(game *play, sc_error *error);
void step_feedback(game *play);

/* ---- messages.c ---- */

extern const char *const GOO_NAMES[MAX_GOOS], *const ARENA_NAMES[ARENA_CHOICES],
                                                  *const DIFFICULTY_NAMES[DIFFICULTIES];

typedef struct message {
    char text[160];
    bool is_urgent;
} message;

/* What the line under the dish says now. */
message message_for(const game *play);
message verdict_of(const game *play);

/* On the page of help: a move, and what each player presses for it. */
message heading_for(const game *play, stance move);

/* ---- scene.c, faces.c, title.c, hud.c and cards.c ---- */

#define PALE SC_RGB(176, 192, 218)
#define WARNING SC_RGB(255, 128, 104)
#define PLATE SC_RGB(27, 35, 56)

layout layout_of(const game *play);
void draw_game(game *play);

/* The eyes of goo `who`, `size` pixels apart. NULL is a goo at rest. */
void draw_face(sc_channel *view, sc_vec2 center, float size, int who, const goo *state, int tick);

/* A pill of a goo's liquid, with its markings; and the same with its face, if there is room. */
void draw_swatch(sc_channel *view, sc_rect area, int who);
void draw_emblem(sc_channel *view, sc_rect area, int who, const goo *state);

/* Pixels for each of the title's units. */
float title_scale(const layout *places);
puddle pose_title(blob title[TITLE_BLOBS], const layout *places, bool has_word, float seconds);
void draw_title_faces(sc_channel *view, const layout *places, const puddle *shown, int tick);

/* The largest size up to the style's own at which the text fits, down to a few pixels. */
sc_text_style shrunk_to_fit(sc_engine *engine, sc_text_style style, sc_vec2 room, const char *text);

/* Centred from top to bottom, and smaller than `size` if it would not fit. */
void write_in(sc_engine *engine, sc_channel *view, sc_rect area, sc_text_style style,
              const char *text);
void draw_hud(const game *play, sc_channel *view, const layout *places);

/* The menus' pictures, which take the game as `user`. */
sc_draw_canvas draw_title_line, draw_moves, draw_arenas, draw_standings;

#endif
