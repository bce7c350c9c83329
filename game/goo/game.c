/* The engine's callbacks. */
#include "game.h"

static void stop(sc_engine *engine, void *user) {
    game *play = user;
    record_scores(play);
    if (play->has_unsaved_settings)
        save_settings(&play->chosen, engine);
    sc_stat_hash(engine, "state_hash", hash_world(&play->dish));
    sc_stat_text(engine, "arena", ARENA_WORDS[play->dish.ground.kind]);
    sc_stat_text(engine, "difficulty", DIFFICULTY_WORDS[play->level]);
    sc_stat_number(engine, "round", play->round + 1);
    sc_stat_number(engine, "score", score_of(play, 0));
    sc_stat_number(engine, "best_score", play->best_score);
    sc_destroy_task_group(play->saving);
    free_liquid(&play->paint, engine);
    free_world(&play->dish);
}

static bool start(sc_engine *engine, void *user, sc_error *error) {
    game *play = user;
    play->engine = engine;
    play->menu = sc_create_ui(engine, error);
    if (!play->menu || !define_controls(engine, error))
        return false;
    load_settings(&play->chosen, engine);
    /* The world is made even for the title, so that it can be observed from the start. */
    bool started = make_sounds(&play->audio, engine, error) && load_best_score(play, error) &&
                   begin_game(play, play->given.players, error) && observe_world(play, error);
    if (!started)
        free_world(&play->dish);
    if (!play->given.demo && !play->given.play)
        go_to_title(play);
    return started;
}

static void update(sc_engine *engine, void *user) {
    step_screen(user);
    step_feedback(user);
    /* Not in `stop`: losing the screen at the end pauses the game. */
    sc_stat_text(engine, "screen", screen_name(user));
}

static void draw(sc_engine *engine, void *user) {
    (void)engine;
    draw_game(user);
}

static void screen_connected(sc_engine *engine, bool active, const sc_screen *display, void *user) {
    (void)engine;
    (void)display;
    if (!active)
        pause_if_playing(user);
}

sc_game describe_game(game *play) {
    *play = (game){.given = {.players = 1,
                             .blobs = DEFAULT_BLOBS,
                             .seed = 1,
                             .difficulty = NOT_GIVEN,
                             .arena = NOT_GIVEN}};
    return (sc_game){
        .name = "goo",
        .version = SC_VERSION,
        .summary = "Steer a liquid, and win by enveloping the others.",
        .user = play,
        .start = start,
        .update = update,
        .draw = draw,
        .stop = stop,
        .screen_connected = screen_connected,
        .max_short_side = 1200,
        .tick_rate = TICKS_PER_SECOND,
        .channels = 2,
    };
}
