/* What the game says: names, advice and verdicts. */
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "game.h"

enum { LESSON_TICKS = 5 * TICKS_PER_SECOND };

const char *const GOO_NAMES[MAX_GOOS] = {"Lime", "Cherry", "Honey", "Ink"};
const char *const DIFFICULTY_NAMES[DIFFICULTIES] = {"Easy", "Normal", "Hard"};
const char *const ARENA_NAMES[ARENA_CHOICES] = {"Open dish", "Pillars",    "Gates",
                                                "Island",    "Crossroads", "All in turn"};

static const char *const ARENA_ADVICE[ARENAS] = {
    [OPEN] = "there is nowhere to hide", [PILLARS] = "they part whatever flows by",
    [GATES] = "lie in wait at a gap",    [ISLAND] = "go round, and head them off",
    [CROSSROADS] = "hold the middle",
};

SC_PRINTF(2) static message say(bool is_urgent, const char *format, ...) {
    message said = {.is_urgent = is_urgent};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(said.text, sizeof said.text, format, arguments);
    va_end(arguments);
    return said;
}

/* ---- Controls, on the device that a player is using ---- */

static int whose_controls(const game *play, int player) {
    return play->players == 1 ? SC_ANY_PLAYER : player;
}

static sc_label control_name(const game *play, int player, int action) {
    sc_control click = mouse_button_of(play->engine, player, action);
    if (player == 0 && play->hand.last_used == TOUCH_SCREEN)
        return action == DO_SPREAD ? (sc_label){"Spread"} : (sc_label){"Clench"};
    if (play->hand.last_used == MOUSE && click.kind != SC_CONTROL_NONE)
        return sc_printed_label(play->engine, player, click);
    return sc_action_label(play->engine, whose_controls(play, player), action);
}

/* For a sentence that has named the move, which is also what its touch button says. */
static message control_for_move(const game *play, int player, int action) {
    bool is_touched = player == 0 && play->hand.last_used == TOUCH_SCREEN;
    return say(false, "%s", is_touched ? "its button" : control_name(play, player, action).text);
}

static message steering_controls(const game *play, int player) {
    bool is_alone = play->players == 1;
    if (player == 0 && play->hand.last_used == TOUCH_SCREEN)
        return say(false, "%s", is_alone ? "hold a finger down" : "a finger");
    if (player == 0 && play->hand.last_used == MOUSE)
        return say(false, "%s", is_alone ? "hold Mouse Left" : "the mouse");
    sc_label ways[4];
    for (int way = GO_LEFT; way <= GO_DOWN; way++)
        ways[way] = sc_action_label(play->engine, whose_controls(play, player), way);
    if (strstr(ways[GO_UP].text, "Stick"))
        return say(false, "the stick");
    message keys = say(false, "%s %s %s %s", ways[GO_UP].text, ways[GO_LEFT].text,
                       ways[GO_DOWN].text, ways[GO_RIGHT].text);
    return strcmp(keys.text, "Up Left Down Right") == 0 ? say(false, "the arrows") : keys;
}

message heading_for(const game *play, stance move) {
    static const char *const NAMES[STANCES] = {
        [RELAXED] = "Steer", [SPREAD] = "Spread", [CLENCHED] = "Clench"};
    message controls[MAX_PLAYERS];
    for (int player = 0; player < MAX_PLAYERS; player++)
        controls[player] =
            move == RELAXED
                ? steering_controls(play, player)
                : control_for_move(play, player, move == SPREAD ? DO_SPREAD : DO_CLENCH);
    if (play->players > 1)
        return say(false, "%s: %s, or %s for Cherry", NAMES[move], controls[0].text,
                   controls[1].text);
    return say(false, "%s: %s%s", NAMES[move], move == RELAXED ? "" : "hold ", controls[0].text);
}

/* ---- The line under the dish ---- */

/* Two players' game goes to the higher score, whoever won its last round. */
static message final_verdict(const game *play) {
    int lead = score_of(play, LIME) - score_of(play, CHERRY);
    if (play->players == 1)
        return say(false, "The dish is yours!");
    if (lead == 0)
        return say(false, "A dead heat!");
    return say(false, "%s wins on points!", GOO_NAMES[lead > 0 ? LIME : CHERRY]);
}

message verdict_of(const game *play) {
    int winner = largest_goo(&play->dish);
    bool is_alone = play->players == 1 && !play->given.demo;
    if (play->screen.state == GAME_LOST)
        return say(true, "%s", seconds_left(&play->dish) ? "Swallowed!" : "Outgrown!");
    if (play->screen.state == GAME_WON)
        return final_verdict(play);
    if (is_alone)
        return say(false, "You win round %d", play->round + 1);
    return say(false, "%s wins round %d", GOO_NAMES[winner], play->round + 1);
}

static message lesson_on(const game *play, int action) {
    sc_label first = control_name(play, 0, action);
    if (play->players > 1)
        return say(false, "To %s: %s for Lime, %s for Cherry",
                   action == DO_SPREAD ? "spread" : "clench",
                   control_for_move(play, 0, action).text, control_for_move(play, 1, action).text);
    if (action == DO_SPREAD)
        return say(false, "Hold %s to ring a rival, then let go", first.text);
    return say(false, "Hold %s to dash, or to break out", first.text);
}

static message warning_for(const game *play, int player) {
    sc_label control = control_name(play, player, DO_CLENCH);
    if (play->players > 1)
        return say(true, "%s is caught! Hold %s and run", GOO_NAMES[player], control.text);
    return say(true, "Caught! Hold %s and run", control.text);
}

message message_for(const game *play) {
    const world *dish = &play->dish;
    arena_kind kind = dish->ground.kind;
    bool is_live = play->screen.state == PLAYING, advises = is_live && !play->given.demo;
    if (play->screen.state >= ROUND_WON && !shows_menu(play))
        return verdict_of(play);
    for (int player = 0; player < play->players && advises; player++)
        if (dish->goos[player].covered > ENVELOPED)
            return warning_for(play, player);
    if (is_live && play->news_ticks_left > 0)
        return say(false, "%s has been swallowed", GOO_NAMES[play->last_swallowed]);

    int lesson = dish->tick / LESSON_TICKS;
    if (advises && play->round == 0 && lesson == 0)
        return say(false, "%s. Drink the puddles to grow",
                   play->players == 1 ? "You are Lime" : "Lime against Cherry");
    if (advises && play->round == 0 && lesson <= 2)
        return lesson_on(play, lesson == 1 ? DO_SPREAD : DO_CLENCH);
    if (advises && lesson == 0)
        return say(false, "%s: %s", ARENA_NAMES[kind], ARENA_ADVICE[kind]);
    return say(false, "Round %d of %d  ·  %s", play->round + 1, ROUNDS, ARENA_NAMES[kind]);
}
