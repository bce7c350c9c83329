/* Everything that the running game holds. Only the engine's own thread touches it. */
#ifndef RIFTWING_APP_H
#define RIFTWING_APP_H

#include "../audio/soundscape.h"
#include "../ui/hud.h"
#include "../view/effects.h"
#include "../view/terrain.h"
#include "controls.h"
#include "scores.h"
#include "settings.h"

typedef struct command_line {
    bool play, demo, duel, still, sync_test;
    int players, ships, skip, stream_delay;
    uint64_t seed;
    const char *record, *replay, *host, *join;
} command_line;

typedef enum screen {
    SCREEN_TITLE,
    SCREEN_ATTRACT,
    SCREEN_MAIN_MENU,
    SCREEN_NEW_MATCH,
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

/* The match in progress. There always is one. */
typedef struct session {
    sc_match *match;
    match_purpose purpose;
    bool networked;
    bool advanced;        /* in this tick; if not, frames must not interpolate */
    const world *stepped; /* for the observers, while a tick's events are delivered */
    uint32_t notices_seen;
    double turned;    /* by the first pilot here, to the right; for --stats */
    sc_error failure; /* why it broke off, if it did */
} session;

/* Where the player is in the menus. */
typedef struct navigation {
    sc_machine machine;
    screen shown; /* the one that ran last, whose menu is in `list` */
    menu_keys keys;
    menu list;
    int cursors[SCREEN_COUNT];
    int idle_ticks;
    int mode_choice, players_choice, seat_choice;
    int listening_ticks; /* while a control is being rebound */
    high_score entry;    /* while initials are entered */
    int new_rank;        /* of the score just entered, or MOST_SCORES */
    const char *pause_reason;
} navigation;

typedef struct app {
    sc_engine *engine;
    command_line asked;
    settings chosen;
    score_table scores;

    session current;
    uint32_t matches_begun;
    workspace *work;
    sc_changes *changes;
    double step_seconds; /* spent in the rules, over `steps` ticks */
    uint64_t steps;

    art assets;
    terrain land;
    governor pacing;
    effects show;
    hud display;
    font letters;
    soundscape sound;
    navigation menus;
} app;

#endif
