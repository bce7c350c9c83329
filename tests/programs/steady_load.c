/* A game whose frames take a known time, with 30% jitter, for measuring latency with --stats. */
#include <time.h>

#include <scanout/scanout.h>

static int microseconds = 2000, frames_a_picture = 1;
static int frames, frames_with_one_tick, ticks;

static double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static void update(sc_engine *engine, void *user) {
    (void)engine, (void)user;
    ticks++;
}

static void draw(sc_engine *engine, void *user) {
    (void)user;
    double chance = (double)(sc_hash(&frames, sizeof frames, 0) % 1000) / 1000;
    double done_at = seconds_now() + microseconds * (0.7 + 0.6 * chance) / 1e6;
    while (seconds_now() < done_at) {
    }
    sc_clear(sc_open_channel(engine, 0), SC_RGB(0, 0, frames++ / frames_a_picture % 256));
    frames_with_one_tick += ticks == 1;
    ticks = 0;
}

static void stop(sc_engine *engine, void *user) {
    (void)user;
    sc_stat_number(engine, "frames_with_one_tick", frames_with_one_tick);
}

int main(int argc, char **argv) {
    static const sc_option options[] = {
        {"work", "N", "microseconds of work in a frame", .integer = &microseconds, .max = 1000000},
        {"hold", "N", "frames that show the same picture", .integer = &frames_a_picture, .min = 1,
         .max = 1000},
        {0},
    };
    return sc_run(&(sc_game){.name = "steady_load",
                             .options = options,
                             .update = update,
                             .draw = draw,
                             .stop = stop},
                  argc, argv);
}
