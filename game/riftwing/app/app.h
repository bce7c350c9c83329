/* Everything that the running game holds. Only the engine's own thread touches it. */
#ifndef RIFTWING_APP_H
#define RIFTWING_APP_H

#include "../audio/soundscape.h"
#include "../ui/hud.h"
#include "../view/effects.h"
#include "../view/terrain.h"
#include "command_line.h"
#include "controls.h"
#include "scores.h"
#include "settings.h"

typedef enum screen {
    SCREEN_TITLE,
    SCREEN_ATTRACT,
    SCREEN_MAIN_MENU,
    SCREEN_NEW_MATCH,
    SCREEN_HOST,
    SCREEN_JOIN,
    SCREEN_LOBBY,
    SCREEN_NO_MATCH,
    SCREEN_OPTIONS,
    SCREEN_CONTROLS,
    SCREEN_SCORES,
    SCREEN_FLYING,
    SCREEN_PAUSED,
    SCREEN_RESULTS,
    SCREEN_INITIALS,
    SCREEN_COUNT
} screen;

typedef enum match_purpose {
    MATCH_BACKDROP, /* a bot flies behind the title and the menus */
    MATCH_WATCHED,  /* a demo or a replay */
    MATCH_PLAYED
} match_purpose;

typedef enum match_venue { VENUE_HERE, VENUE_HOSTED, VENUE_JOINED } match_venue;

/* All that it takes to begin a match, but for its seed. */
typedef struct match_plan {
    match_setup setup;
    int players; /* 0 for the default */
    match_venue venue;
    network_address address; /* to listen on, or to call */
    bool is_watched;
    const char *replay;
} match_plan;

/* The match in progress. There always is one. */
typedef struct session {
    sc_match *match; /* NULL once it has ended; then its state is in `last_state` */
    match_purpose purpose;
    audience seats;
    bool networked;
    bool advanced;        /* in this tick; if not, frames must not interpolate */
    const world *stepped; /* for the observers, while a tick's events are delivered */
    uint32_t notices_seen;
    double turned;    /* by the first pilot here, to the right; for --stats */
    sc_error failure; /* why it broke off, if it did */
} session;

/* Where the player is in the menus. */
typedef struct navigation {
    screen shown, next, came_from; /* the first ran last, and is drawn */
    bool has_changed;              /* `next` is yet to have its first tick */
    int ticks, idle_ticks;         /* on this screen, and since anyone touched anything */
    sc_ui *ui;
    screen page_of; /* whose page that holds, or SCREEN_COUNT if this tick made none */

    int mode_choice, players_choice, guests_choice, seat_choice, table_choice;
    network_address typed_host;
    bool lacks_address;
    sc_error trouble; /* why there is no match */
    char typed_initials[4 * INITIALS];
    int new_place; /* of the last match among the high scores, or MOST_SCORES */
    bool is_after_match;
    const char *pause_reason;
} navigation;

typedef struct app {
    sc_engine *engine;
    command_line asked;
    settings chosen;
    int landscape, quality; /* as chosen, unless an option says otherwise for this run */
    score_book scores;

    session current;
    match_plan plan; /* of the last match that was asked for */
    sc_match *lobby; /* a network match that waits for its players, while the backdrop goes on */
    world last_state;
    uint32_t matches_begun;
    bool has_recorded;
    workspace *work;
    sc_changes *changes;
    double step_seconds; /* spent in the rules, over `steps` ticks */
    uint64_t steps;

    art assets;
    terrain land;
    governor pacing;
    effects show;
    hud display;
    soundscape sound;
    navigation menus;
} app;

#endif
