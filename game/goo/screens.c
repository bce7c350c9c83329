/* The game's screens, as a state machine, and the rounds that lead from one to the next. */
#include "game.h"

enum {
    HEAD_START_TICKS = 2 * TICKS_PER_SECOND, /* before the bots move */
    VERDICT_TICKS = TICKS_PER_SECOND,        /* before a result can be dismissed by accident */
    DEMO_VERDICT_TICKS = 3 * TICKS_PER_SECOND,
    POINTS_FOR_WHOLE_DISH = 10000,
    POINTS_FOR_SECOND_LEFT = 50
};

static const int BOTS_AGAINST_ONE[ROUNDS] = {1, 2, 3, 1, 3};
static const int PERCENT_OF_POINTS[DIFFICULTIES] = {[EASY] = 50, [NORMAL] = 100, [HARD] = 150};

static void go_to(game *play, screen next) {
    play->resets_focus = true;
    sc_go_to_state(&play->screen, next);
}

void go_to_title(game *play) {
    play->is_under_way = false;
    go_to(play, TITLE);
}

void pause_if_playing(game *play) {
    if (play->screen.state == PLAYING && !play->given.demo)
        go_to(play, PAUSED);
}

static void quit_unless(game *play, bool succeeded, const sc_error *error) {
    if (!succeeded)
        sc_quit_with_error(play->engine, "%s", error->message);
}

/* ---- Rounds and scores ---- */

static bool begin_round(game *play, int round, sc_error *error) {
    /* A single bot would start beside one of two players, and far from the other. */
    bool full_dish = play->players > 1 || play->given.demo;
    int kind = given_or(play->given.arena, play->chosen.arena);
    layout places = layout_of(play);
    world_rules rules = {.blobs = play->given.blobs,
                         .goos = full_dish ? MAX_GOOS : 1 + BOTS_AGAINST_ONE[round],
                         .seed = sc_hash("round", 5, play->given.seed) + play->rounds_started++,
                         .arena = kind == ARENAS_IN_TURN ? round % ARENAS : kind,
                         .shape = shape_of_room(&places)};
    play->round = round;
    play->is_under_way = true;
    play->news_ticks_left = 0;
    go_to(play, PLAYING);
    return start_round(&play->dish, play->engine, &rules, error);
}

bool begin_game(game *play, int players, sc_error *error) {
    play->players = players;
    play->level = given_or(play->given.difficulty, play->chosen.difficulty);
    play->score_to_beat = play->best_score;
    for (int player = 0; player < MAX_PLAYERS; player++)
        play->banked[player] = 0;
    return begin_round(play, 0, error);
}

static bool begin_next_round(game *play, sc_error *error) {
    for (int player = 0; player < MAX_PLAYERS; player++)
        play->banked[player] = play->given.demo ? 0 : score_of(play, player);
    return begin_round(play, (play->round + 1) % ROUNDS, error);
}

static int at_this_level(const game *play, int64_t points) {
    return (int)(points * PERCENT_OF_POINTS[play->level] / 100);
}

int score_of(const game *play, int player) {
    int64_t eaten = play->dish.goos[player].eaten;
    return play->banked[player] +
           at_this_level(play, eaten * POINTS_FOR_WHOLE_DISH / play->given.blobs);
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
        go_to(play, GAME_LOST);
        return;
    }
    if (winner < play->players)
        play->banked[winner] +=
            at_this_level(play, (int64_t)POINTS_FOR_SECOND_LEFT * seconds_left(&play->dish));
    go_to(play, play->round + 1 < ROUNDS || play->given.demo ? ROUND_WON : GAME_WON);
}

/* ---- Playing ---- */

static void steer_player(game *play, int player) {
    goo *own = &play->dish.goos[player];
    layout places = layout_of(play);
    own->steer = read_steering(play->engine, player, play->players);
    if (player == 0)
        add_pointing(&own->steer, &play->hand, place_in_picture(&places, own->center),
                     play->dish.ground.span * places.scale / 12);
    own->steer.direction = swapped_if(places.is_upright, own->steer.direction);
}

static bool wants_pause(const game *play) {
    return sc_action_pressed(play->engine, SC_ANY_PLAYER, PAUSE) || play->hand.pause_tapped ||
           sc_key_pressed(play->engine, SC_KEY_ESCAPE);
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
            steer_bot(dish, i, skill_at(play->level, (float)play->round / (ROUNDS - 1)));
    }
    sc_error error;
    quit_unless(play, step_world(dish, &error), &error);

    if (round_is_over(dish) || !(play->given.demo || any_player_lives(play)))
        end_round(play);
    else if (wants_pause(play) || sc_gamepad_unplugged(play->engine, SC_ANY_PLAYER))
        pause_if_playing(play);
}

/* ---- Menus ---- */

bool shows_menu(const game *play) {
    if (play->screen.state >= ROUND_WON)
        return !play->given.demo && play->screen.ticks > VERDICT_TICKS;
    return play->screen.state != PLAYING;
}

/* The page that is returned to keeps its focus. */
static void go_back(game *play) {
    screen from = play->screen.state, above = play->is_under_way ? PAUSED : TITLE;
    if (from == OPTIONS && play->has_unsaved_settings) {
        save_settings(&play->chosen, play->engine);
        play->has_unsaved_settings = false;
    }
    sc_go_to_state(&play->screen, from == PAUSED ? PLAYING : from == CONTROLS ? OPTIONS : above);
}

static void act_on(game *play, choice picked) {
    sc_error error;
    switch (picked) {
    case NO_CHOICE:
        break;
    case ONE_PLAYER:
    case TWO_PLAYERS:
        quit_unless(play, begin_game(play, picked == ONE_PLAYER ? 1 : 2, &error), &error);
        break;
    case PLAY_AGAIN:
        quit_unless(play, begin_game(play, play->players, &error), &error);
        break;
    case NEXT_ROUND:
        quit_unless(play, begin_next_round(play, &error), &error);
        break;
    case SHOW_HELP:
        go_to(play, HELP);
        break;
    case SHOW_OPTIONS:
        go_to(play, OPTIONS);
        break;
    case SHOW_CONTROLS:
        go_to(play, CONTROLS);
        break;
    case GO_BACK:
        go_back(play);
        break;
    case GO_TO_TITLE:
        record_scores(play);
        go_to_title(play);
        break;
    case QUIT:
        sc_quit(play->engine);
        break;
    }
}

/* So that the frame after this tick already shows the new page. It takes no input yet. */
static void open_menu(sc_machine *machine, void *user) {
    (void)machine;
    run_menu(user);
}

static void step_menu(sc_machine *machine, void *user) {
    (void)machine;
    act_on(user, run_menu(user));
}

/* The control that pauses may also be one that works the menu, which then comes first. */
static void step_paused(sc_machine *machine, void *user) {
    game *play = user;
    choice picked = run_menu(play);
    bool resumes = sc_ui_last_event(play->menu) == SC_UI_NOTHING && wants_pause(play);
    act_on(play, resumes && machine->ticks > 0 ? GO_BACK : picked);
}

static void announce_result(sc_machine *machine, void *user) {
    game *play = user;
    play->idle_ticks = 0;
    play_effect(&play->audio, machine->state == GAME_LOST ? LAMENT : FANFARE, NULL);
    record_scores(play);
}

static void step_result(sc_machine *machine, void *user) {
    game *play = user;
    if (play->given.demo || machine->ticks < VERDICT_TICKS) {
        act_on(play, machine->ticks == DEMO_VERDICT_TICKS ? NEXT_ROUND : NO_CHOICE);
        return;
    }
    choice picked = run_menu(play);
    play->idle_ticks = sc_ui_last_event(play->menu) == SC_UI_NOTHING ? play->idle_ticks + 1 : 0;
    if (play->idle_ticks == PATIENCE_TICKS)
        picked = machine->state == ROUND_WON ? NEXT_ROUND : GO_TO_TITLE;
    act_on(play, picked);
}

static const sc_state SCREEN_STATES[SCREENS] = {
    [TITLE] = {"title", open_menu, step_menu},
    [HELP] = {"help", open_menu, step_menu},
    [OPTIONS] = {"options", open_menu, step_menu},
    [CONTROLS] = {"controls", open_menu, step_menu},
    [PLAYING] = {"playing", NULL, step_playing},
    [PAUSED] = {"paused", open_menu, step_paused},
    [ROUND_WON] = {"round won", announce_result, step_result},
    [GAME_WON] = {"game won", announce_result, step_result},
    [GAME_LOST] = {"game lost", announce_result, step_result},
};

const char *screen_name(const game *play) {
    return sc_state_name(&play->screen, SCREEN_STATES, SCREENS);
}

static bool escape_quits(const game *play) {
    screen shown = play->screen.state;
    return shown == TITLE || ((play->given.demo || play->given.play) && shown >= PLAYING);
}

void step_screen(game *play) {
    if (escape_quits(play) && sc_key_pressed(play->engine, SC_KEY_ESCAPE)) {
        sc_quit(play->engine);
        return;
    }
    play->hand.has_touched |= sc_get_touch(play->engine, 0) != NULL;
    layout places = layout_of(play);
    read_pointing(&play->hand, play->engine, &places, play->players);
    sc_step_machine(&play->screen, SCREEN_STATES, SCREENS, play);
    sc_show_pointer(play->engine, shows_menu(play) || play->hand.mouse_ticks_left > 0);
}
