/* The game's screens, as a state machine, and the rounds that lead from one to the next. */
#include "bots.h"
#include "game.h"

enum {
    HEAD_START_TICKS = 2 * TICKS_PER_SECOND, /* before the bots move */
    VERDICT_TICKS = TICKS_PER_SECOND,        /* before a result can be dismissed by accident */
    DEMO_VERDICT_TICKS = 3 * TICKS_PER_SECOND,
    POINTS_FOR_WHOLE_DISH = 10000,
    POINTS_FOR_SECOND_LEFT = 50,
    NO_CHOICE = -1
};

static const struct {
    int bots; /* against a lone player */
    float skill;
} ROUND_PLANS[ROUNDS] = {{1, 0}, {2, 0.2f}, {3, 0.45f}, {1, 0.9f}, {3, 1}};

static const menu MENUS[SCREENS] = {
    [TITLE] = {3, {"One player", "Two players", "Quit"}},
    [PAUSED] = {2, {"Carry on", "Give up"}},
    [ROUND_WON] = {1, {"Next round"}},
    [GAME_WON] = {2, {"Play again", "Title"}},
    [GAME_LOST] = {2, {"Try again", "Title"}},
};

/* ---- Rounds and scores ---- */

static bool begin_round(game *play, int round, sc_error *error) {
    /* A single bot would start beside one of two players, and far from the other. */
    bool full_dish = play->players > 1 || play->given.demo;
    world_rules rules = {.blobs = play->given.blobs,
                         .goos = full_dish ? MAX_GOOS : 1 + ROUND_PLANS[round].bots,
                         .seed = sc_hash("round", 5, play->given.seed) + play->rounds_started++};
    play->round = round;
    sc_go_to_state(&play->screen, PLAYING);
    return start_round(&play->dish, play->engine, &rules, error);
}

bool begin_game(game *play, int players, sc_error *error) {
    play->players = players;
    for (int player = 0; player < MAX_PLAYERS; player++)
        play->banked[player] = 0;
    return begin_round(play, 0, error);
}

int score_of(const game *play, int player) {
    const world *dish = &play->dish;
    return play->banked[player] +
           (int)((int64_t)dish->goos[player].eaten * POINTS_FOR_WHOLE_DISH / play->given.blobs);
}

static bool any_player_lives(const game *play) {
    bool lives = false;
    for (int player = 0; player < play->players; player++)
        lives |= play->dish.goos[player].blobs > 0;
    return lives;
}

static void end_round(game *play) {
    int winner = largest_goo(&play->dish);
    if (winner >= play->players && !play->given.demo) {
        sc_go_to_state(&play->screen, GAME_LOST);
        return;
    }
    if (winner < play->players)
        play->banked[winner] += POINTS_FOR_SECOND_LEFT * seconds_left(&play->dish);
    sc_go_to_state(&play->screen,
                   play->round + 1 < ROUNDS || play->given.demo ? ROUND_WON : GAME_WON);
}

/* ---- Menus ---- */

menu menu_of(const game *play) {
    bool too_soon = play->screen.state >= ROUND_WON && play->screen.ticks < VERDICT_TICKS;
    return too_soon || play->given.demo ? (menu){0} : MENUS[play->screen.state];
}

static bool contains(sc_rect area, sc_vec2 point) {
    return point.x >= area.x && point.x < area.x + area.width && point.y >= area.y &&
           point.y < area.y + area.height;
}

/* Returns the item that was picked in this tick, or NO_CHOICE. */
static int run_menu(game *play) {
    int count = menu_of(play).count;
    if (count == 0)
        return NO_CHOICE;
    int step = sc_action_repeated(play->engine, SC_ANY_PLAYER, GO_DOWN) -
               sc_action_repeated(play->engine, SC_ANY_PLAYER, GO_UP);
    play->choice = (play->choice + step + count) % count;

    int picked = sc_action_pressed(play->engine, SC_ANY_PLAYER, CONFIRM) ? play->choice : NO_CHOICE;
    layout places = layout_of(play->engine);
    for (int item = 0; item < count && play->touch.tapped; item++)
        if (contains(menu_item_area(&places, item), play->touch.finger))
            picked = item;
    if (step || picked != NO_CHOICE)
        play_effect(&play->audio, PLOP, &(sc_play_desc){.pitch = step ? 1 : 1.5f});
    return picked;
}

static void quit_unless(game *play, bool succeeded, const sc_error *error) {
    if (!succeeded)
        sc_quit_with_error(play->engine, "%s", error->message);
}

/* ---- The screens ---- */

static void open_menu(sc_machine *machine, void *user) {
    (void)machine;
    ((game *)user)->choice = 0;
}

static void open_title(sc_machine *machine, void *user) {
    (void)machine;
    game *play = user;
    play->choice = play->players - 1;
}

static void step_title(sc_machine *machine, void *user) {
    (void)machine;
    game *play = user;
    int picked = run_menu(play);
    sc_error error;
    if (picked == MAX_PLAYERS || sc_key_pressed(play->engine, SC_KEY_ESCAPE))
        sc_quit(play->engine);
    else if (picked != NO_CHOICE)
        quit_unless(play, begin_game(play, picked + 1, &error), &error);
}

static void steer_player(game *play, int player) {
    goo *own = &play->dish.goos[player];
    own->steer = read_steering(play->engine, player, play->players);
    if (player == 0) {
        layout places = layout_of(play->engine);
        add_touch_steering(&own->steer, &play->touch, place_in_picture(play, &places, own->center),
                           places.dish.height / 12);
    }
}

static bool wants_pause(const game *play) {
    return sc_action_pressed(play->engine, SC_ANY_PLAYER, PAUSE) || play->touch.pause_tapped;
}

static void step_playing(sc_machine *machine, void *user) {
    (void)machine;
    game *play = user;
    world *dish = &play->dish;
    for (int i = 0; i < dish->goo_count; i++) {
        if (play->given.demo)
            steer_bot(dish, i, DEMO_SKILL);
        else if (i < play->players)
            steer_player(play, i);
        else if (dish->tick >= HEAD_START_TICKS)
            steer_bot(dish, i, ROUND_PLANS[play->round].skill);
    }
    sc_error error;
    quit_unless(play, step_world(dish, &error), &error);

    if (round_is_over(dish) || !(play->given.demo || any_player_lives(play)))
        end_round(play);
    else if (wants_pause(play) || sc_gamepad_unplugged(play->engine, SC_ANY_PLAYER))
        pause_if_playing(play);
}

static void step_paused(sc_machine *machine, void *user) {
    game *play = user;
    int picked = run_menu(play);
    if (picked == 1) {
        record_scores(play);
        sc_go_to_state(machine, TITLE);
    } else if (picked == 0 || wants_pause(play)) {
        sc_return_from_state(machine);
    }
}

static void announce_result(sc_machine *machine, void *user) {
    game *play = user;
    open_menu(machine, play);
    play_effect(&play->audio, machine->state == GAME_LOST ? LAMENT : FANFARE, NULL);
    record_scores(play);
}

static void step_round_won(sc_machine *machine, void *user) {
    game *play = user;
    if (play->given.demo ? machine->ticks < DEMO_VERDICT_TICKS : run_menu(play) == NO_CHOICE)
        return;
    for (int player = 0; player < play->players; player++)
        play->banked[player] = play->given.demo ? 0 : score_of(play, player);
    sc_error error;
    quit_unless(play, begin_round(play, (play->round + 1) % ROUNDS, &error), &error);
}

static void step_game_over(sc_machine *machine, void *user) {
    game *play = user;
    int picked = run_menu(play);
    sc_error error;
    if (picked == 0)
        quit_unless(play, begin_game(play, play->players, &error), &error);
    else if (picked == 1 || wants_pause(play))
        sc_go_to_state(machine, TITLE);
}

static const sc_state SCREEN_STATES[SCREENS] = {
    [TITLE] = {"title", open_title, step_title},
    [PLAYING] = {"playing", NULL, step_playing},
    [PAUSED] = {"paused", open_menu, step_paused},
    [ROUND_WON] = {"round won", announce_result, step_round_won},
    [GAME_WON] = {"game won", announce_result, step_game_over},
    [GAME_LOST] = {"game lost", announce_result, step_game_over},
};

const char *screen_name(const game *play) {
    return sc_state_name(&play->screen, SCREEN_STATES, SCREENS);
}

void pause_if_playing(game *play) {
    if (play->screen.state == PLAYING && !play->given.demo)
        sc_call_state(&play->screen, PAUSED);
}

void step_screen(game *play) {
    if ((play->given.demo || play->given.play) && sc_key_pressed(play->engine, SC_KEY_ESCAPE)) {
        sc_quit(play->engine);
        return;
    }
    read_touches(&play->touch, play->engine, layout_of(play->engine).picture);
    sc_step_machine(&play->screen, SCREEN_STATES, SCREENS, play);
}
