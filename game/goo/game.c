/* The engine's callbacks. */
#include "game.h"

static void stop(sc_engine *engine, void *user) {
    game *play = user;
    record_scores(play);
    sc_stat_hash(engine, "state_hash", hash_world(&play->dish));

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
    /* The world is made first even for the title, so that it can be observed from the start. */
    bool started = define_controls(engine, error) && make_sounds(&play->audio, engine, error) &&
                   load_best_score(play, error) && begin_game(play, play->given.players, error) &&
                   observe_world(play, error);
    if (!started)
        free_world(&play->dish);
    if (!play->given.demo && !play->given.play)
        sc_go_to_state(&play->screen, TITLE);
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
    (void)engine, (void)display;
    if (!active)
        pause_if_playing(user);
}

sc_game describe_game(game *play) {
    *play = (game){.given = {.players = 1, .blobs = DEFAULT_BLOBS, .seed = 1}};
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
        .max_height = 1200,
        .tick_rate = TICKS_PER_SECOND,
        .channels = 2,
    };
}
