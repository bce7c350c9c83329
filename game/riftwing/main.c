/* Riftwing: dogfights over canyons and a frozen sea. This file joins the game to the engine.
 *
 *   rules/  the simulation, in integers      art/    textures and models
 *   view/   the 3D picture                   audio/  the synthesiser, the score and the mix
 *   ui/     the display and the menus' look  app/    screens, matches, controls, stored data
 */
#include "app/frame.h"
#include "app/screens.h"
#include "app/session.h"

static bool configure(sc_game *description, void *user, sc_error *error) {
    (void)description;
    return command_line_settle(&((app *)user)->asked, error);
}

static void release(app *game) {
    session_release(game);
    terrain_close(&game->land);
}

static bool start(sc_engine *engine, void *user, sc_error *error) {
    app *game = user;
    game->engine = engine;
    settings_load(&game->chosen, engine);
    game->landscape = game->asked.landscape_name ? game->asked.landscape : game->chosen.landscape;
    game->quality = game->asked.quality_name ? game->asked.quality : game->chosen.quality;
    scores_load(&game->scores, engine);
    if (controls_open(engine, error) && session_prepare(game, error) &&
        screens_start(game, error) && art_create(&game->assets, engine, error) &&
        soundscape_open(&game->sound, engine, error) &&
        terrain_open(&game->land, engine, game->asked.stream_delay, error))
        return true;
    release(game);
    return false;
}

static void update(sc_engine *engine, void *user) {
    (void)engine;
    screens_update(user);
}

static void draw(sc_engine *engine, void *user) {
    (void)engine;
    frame_draw(user);
}

static void screen_connected(sc_engine *engine, bool active, const sc_screen *picture, void *user) {
    app *game = user;
    (void)engine;
    (void)picture;
    governor_excuse(&game->pacing);
    if (!active)
        screens_interrupt(game, NULL);
}

/* The engine adds `state_hash` when the match closes. */
static void report(const app *game) {
    sc_engine *engine = game->engine;
    sc_stat_text(engine, "screen", screens_name(game));
    if (game->steps > 0)
        sc_stat_number(engine, "step_ms", 1000 * game->step_seconds / (double)game->steps);
    const world *state = session_state(game);
    int first = session_audience(game).first;
    sc_stat_text(engine, "landscape", landscape_names[state->setup.landscape]);
    sc_stat_text(engine, "quality", quality_names[game->pacing.level]);
    sc_stat_number(engine, "wave", state->wave);
    sc_stat_number(engine, "enemies", state->enemies);
    sc_stat_number(engine, "score", state->pilots[first].score);
    sc_stat_number(engine, "kills", state->pilots[first].kills);
    sc_stat_number(engine, "deaths", state->pilots[first].deaths);
    sc_stat_number(engine, "turned_degrees", game->current.turned * 360.0 / FULL_TURN);
}

static void stop(sc_engine *engine, void *user) {
    app *game = user;
    settings_save(&game->chosen, engine);
    report(game);
    release(game);
}

int main(int argc, char **argv) {
    static app game;
    command_line *asked = &game.asked;
    const sc_option options[] = {
        {"play", NULL, "skip the menus and fly", .flag = &asked->play},
        {"demo", NULL, "skip the menus and watch bots fly", .flag = &asked->demo},
        {"players", "N", "in split screen, or in all with --host", .integer = &asked->players,
         .min = 1, .max = MAX_PILOTS},
        {"duel", NULL, "pilot against pilot, instead of waves", .flag = &asked->duel},
        {"ships", "N", "make every wave a swarm of N ships", .integer = &asked->ships, .min = 1,
         .max = MAX_ENEMIES},
        {"landscape", "NAME", "canyons or glacier", .text = &asked->landscape_name},
        {"quality", "LEVEL", "auto, low, medium or high", .text = &asked->quality_name},
        {"seed", "N", "the same seed gives the same match", .unsigned_integer = &asked->seed},
        {"record", "FILE", "record the first match", .text = &asked->record},
        {"replay", "FILE", "watch a recording", .text = &asked->replay},
        {"host", "[ADDRESS:]PORT", "wait for others to join over UDP", .text = &asked->host},
        {"join", "HOST:PORT", "join a host's match", .text = &asked->join},
        {"sync-test", NULL, "run every tick twice, and fail if they differ",
         .flag = &asked->sync_test},
        {"skip", "TICKS", "start this far into the match", .integer = &asked->skip,
         .max = INT32_MAX},
        {"still", NULL, "freeze the match, for a picture", .flag = &asked->still},
        {"stream-delay", "MS", "load the landscape as if from a slow disk",
         .integer = &asked->stream_delay, .max = 1000},
        {0},
    };
    return sc_run(&(sc_game){.name = "riftwing",
                             .version = SC_VERSION,
                             .summary = "Dogfights over canyons and a frozen sea.",
                             .user = &game,
                             .options = options,
                             .configure = configure,
                             .start = start,
                             .update = update,
                             .draw = draw,
                             .stop = stop,
                             .screen_connected = screen_connected,
                             .max_short_side = 1200,
                             .tick_rate = TICK_RATE,
                             .channels = CHANNEL_COUNT},
                  argc, argv);
}
