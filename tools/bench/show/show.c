/* Shows one 320x240 texture through our own API, as an emulator would. With --paced-frames it
 * reports the processor time of a frame, and otherwise the best time from its start to the screen.
 */
#include <stdio.h>

#include <scanout/scanout.h>

#include "tools/bench/show/pattern.h"
#include "tools/bench/timing.h"

static sc_texture texture;

static bool show(sc_engine *engine) {
    if (sc_begin_frame(engine) != SC_FRAME_READY)
        return false;
    sc_begin_tick(engine);
    sc_update_texture(engine, texture, next_pattern(), 0, NULL);
    sc_sprite(sc_open_channel(engine, 0), texture, 0, 0);
    sc_end_frame(engine);
    return true;
}

static bool show_at_once(void *engine) {
    bool is_shown = show(engine);
    sc_finish_frames(engine);
    return is_shown;
}

int main(int argc, char **argv) {
    int status, paced_frames = 0;
    const sc_option options[] = {{"paced-frames", .integer = &paced_frames}, {0}};
    sc_engine *engine =
        sc_open(&(sc_game){.width = PATTERN_WIDTH, .height = PATTERN_HEIGHT, .options = options},
                argc, argv, &status);
    if (!engine)
        return status;
    texture =
        sc_create_texture(engine,
                          &(sc_texture_desc){PATTERN_WIDTH, PATTERN_HEIGHT, SC_TEXTURE_STREAMING,
                                             .format = SC_PIXELS_XRGB8888},
                          NULL);
    double began = 0;
    for (int frame = -WARM_UP_FRAMES; frame < paced_frames && show(engine); frame++)
        began = frame == -1 ? processor_ms() : began;
    if (paced_frames)
        printf("{\"processor_ms\": %.4f}\n", (processor_ms() - began) / paced_frames);
    else
        printf("{\"best_ms\": %.4f}\n", bench_time(show_at_once, engine, 1).best_ms);
    return sc_close(engine);
}
