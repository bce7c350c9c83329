/* Times each tick, or each whole frame, of Goo's demo. A run repeats exactly, so the suite can take
 * the best of several runs for every tick. */
#include <stdio.h>

#include "engine/base/json.h"
#include "game/goo/bots.h"
#include "game/goo/game.h"
#include "kernel_if/base/clock.h"

enum { BOTS = -1 };

static game play;
static int skipped, timed = 60, held_stance = BOTS;
static bool draws;

static void simulate(void) {
    for (int i = 0; i < play.dish.goo_count; i++) {
        if (held_stance == BOTS) {
            steer_bot(&play.dish, i, DEMO_SKILL);
        } else {
            play.dish.goos[i].steer.wanted = held_stance;
            play.dish.goos[i].breath = 1;
        }
    }
    step_world(&play.dish, NULL);
}

static void run_frame(sc_engine *engine, const sc_game *description) {
    while (sc_begin_frame(engine) == SC_FRAME_AWAY)
        sc_wait(engine, -1, -1);
    sc_begin_tick(engine);
    description->update(engine, &play);
    description->draw(engine, &play);
    sc_end_frame(engine);
}

static void measure(sc_engine *engine, const sc_game *description) {
    json_writer json = {.file = stdout};
    json_begin_object(&json, NULL);
    json_begin_array(&json, "ms");
    for (int step = -skipped; step < timed; step++) {
        int64_t start = kif_now();
        if (draws)
            run_frame(engine, description);
        else
            simulate();
        if (step >= 0)
            json_number(&json, NULL, (double)(kif_now() - start) / KIF_MILLISECOND);
    }
    json_end_array(&json);
    json_end_object(&json);
}

int main(int argc, char **argv) {
    const sc_option own_options[] = {
        {"blobs", "N", "as in goo", .integer = &play.given.blobs, .min = MIN_BLOBS,
         .max = MAX_BLOBS},
        {"skip", "N", "ticks to run first", .integer = &skipped, .max = ROUND_TICKS},
        {"time", "N", "ticks to time", .integer = &timed, .max = ROUND_TICKS},
        {"stance", "N", "hold still: 0 relaxed, 1 clenched, 2 spread", .integer = &held_stance,
         .max = STANCES - 1},
        {"draw", NULL, "time whole frames", .flag = &draws},
        {0},
    };
    sc_game description = describe_game(&play);
    description.options = own_options;
    play.given.demo = true;

    int status;
    sc_engine *engine = sc_open(&description, argc, argv, &status);
    if (!engine)
        return status;
    sc_error error;
    if (description.start(engine, &play, &error)) {
        measure(engine, &description);
        description.stop(engine, &play);
    } else {
        sc_quit_with_error(engine, "%s", error.message);
    }
    return sc_close(engine);
}
