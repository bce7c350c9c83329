/* Tag, for two: at one keyboard (arrows and WASD), over the network, or from a recording. The game
 * is `begin` and `step`; the engine does the rest.
 *
 *     tag --host 7777 --record tag.replay
 *     tag --join cabinet.local:7777
 *     tag --replay tag.replay
 */
#include <scanout/scanout.h>

#include <stdlib.h>

enum { PLAYERS = 2, WIDTH = 320, HEIGHT = 200, SIZE = 12, HEAD_START_TICKS = 60 };

typedef struct stick {
    int8_t x, y;
} stick;

/* Integers only, so that every machine computes the same. */
typedef struct world {
    int32_t x[PLAYERS], y[PLAYERS];
    int32_t ticks_free[PLAYERS];
    int32_t chaser, head_start;
} world;

static bool begin(void *state, const sc_match_setup *setup, void *user, sc_error *error) {
    (void)user;
    *(world *)state = (world){.x = {WIDTH / 4, WIDTH * 3 / 4}, .y = {HEIGHT / 2, HEIGHT / 2}};
    return setup->players == PLAYERS || sc_fail(error, "tag is for two players");
}

static int32_t moved(int32_t position, int8_t push, int32_t speed, int32_t end) {
    position += push > 0 ? speed : push < 0 ? -speed : 0;
    return position < 0 ? 0 : position > end - SIZE ? end - SIZE : position;
}

static void step(void *state, const sc_tick *tick, void *user) {
    (void)user;
    world *now = state;
    const stick *sticks = tick->inputs;
    for (int player = 0; player < PLAYERS; player++) {
        int32_t speed = player != now->chaser ? 2 : now->head_start > 0 ? 0 : 3;
        now->x[player] = moved(now->x[player], sticks[player].x, speed, WIDTH);
        now->y[player] = moved(now->y[player], sticks[player].y, speed, HEIGHT);
        now->ticks_free[player] += player != now->chaser;
    }
    if (now->head_start > 0) {
        now->head_start--;
    } else if (abs(now->x[0] - now->x[1]) < SIZE && abs(now->y[0] - now->y[1]) < SIZE) {
        now->chaser = !now->chaser;
        now->head_start = HEAD_START_TICKS;
    }
}

static const sc_rules rules = {.name = "tag",
                               .state_size = sizeof(world),
                               .input_size = sizeof(stick),
                               .begin = begin,
                               .step = step};

static sc_match_desc desc = {.rules = &rules, .players = PLAYERS};
static sc_match *match;

static bool start(sc_engine *engine, void *user, sc_error *error) {
    (void)user;
    match = sc_open_match(engine, &desc, error);
    return match != NULL;
}

static int8_t axis(const sc_engine *engine, sc_key less, sc_key more) {
    return (int8_t)(sc_key_down(engine, more) - sc_key_down(engine, less));
}

static void update(sc_engine *engine, void *user) {
    (void)user;
    /* Network play takes only the first of these, and a replay neither. */
    const stick sticks[PLAYERS] = {
        {axis(engine, SC_KEY_LEFT, SC_KEY_RIGHT), axis(engine, SC_KEY_UP, SC_KEY_DOWN)},
        {axis(engine, SC_KEY_A, SC_KEY_D), axis(engine, SC_KEY_W, SC_KEY_S)}};
    sc_error error;
    sc_match_status status = sc_advance_match(match, sticks, &error);
    if (status == SC_MATCH_FAILED)
        sc_quit_with_error(engine, "%s", error.message);
    if (status == SC_MATCH_FINISHED || sc_key_pressed(engine, SC_KEY_ESCAPE))
        sc_quit(engine);
}

static void draw(sc_engine *engine, void *user) {
    (void)user;
    static const sc_color colors[PLAYERS] = {SC_RGB(255, 160, 48), SC_RGB(64, 192, 255)};
    const world *shown = sc_match_state(match);
    sc_channel *view = sc_open_channel(engine, 0);
    sc_clear(view, SC_RGB(24, 28, 40));
    for (int player = 0; shown && player < PLAYERS; player++) {
        sc_rectangle(view, (sc_rect){shown->x[player], shown->y[player], SIZE, SIZE},
                     colors[player]);
        sc_text(view, 8 + player * WIDTH / 2.F, 8, colors[player], "%d s%s",
                shown->ticks_free[player] / 60, player == shown->chaser ? ", chasing" : "");
    }
    sc_text(view, 8, HEIGHT - 20, SC_WHITE, "%s", sc_get_match_info(match)->notice);
    sc_close_channel(view);
}

int main(int argc, char **argv) {
    const sc_option options[] = {
        {"host", "[ADDRESS:]PORT", "wait for the other player", .text = &desc.host},
        {"join", "HOST:PORT", "join the other player", .text = &desc.join},
        {"record", "FILE", "record the match", .text = &desc.record},
        {"replay", "FILE", "watch a recording", .text = &desc.replay},
        {"sync-test", NULL, "check that every tick is repeatable", .flag = &desc.sync_test},
        {0}};
    sc_game game = {.name = "tag",
                    .options = options,
                    .width = WIDTH,
                    .height = HEIGHT,
                    .start = start,
                    .update = update,
                    .draw = draw};
    return sc_run(&game, argc, argv);
}
