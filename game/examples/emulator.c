/* The shape of an emulator or a port: the program owns its loop, its pixels and its samples.
 * The "machine" has 320x200 pixels in 256 colours, shown as 4:3. It was made for 59.19 Hz, and runs
 * at 60 so that it scrolls smoothly; the stream takes up the difference. */
#include <scanout/scanout.h>

enum { WIDTH = 320, HEIGHT = 200, SAMPLE_RATE = 22078, SAMPLES_PER_FRAME = 373 };

static struct {
    uint8_t video[HEIGHT][WIDTH];
    uint8_t audio[SAMPLES_PER_FRAME];
    unsigned frame, scroll, phase;
} machine;

static void run_machine_for_a_frame(int joystick) {
    static const unsigned tune_hz[] = {220, 262, 330, 440, 330, 262, 196, 247};
    machine.scroll += 2 * joystick;
    for (unsigned y = 0; y < HEIGHT; y++)
        for (unsigned x = 0; x < WIDTH; x++)
            machine.video[y][x] = (uint8_t)(((x + machine.scroll) ^ y) + machine.frame);
    for (int i = 0; i < SAMPLES_PER_FRAME; i++) {
        machine.phase = (machine.phase + tune_hz[machine.frame / 10 % 8]) % SAMPLE_RATE;
        machine.audio[i] = machine.phase < SAMPLE_RATE / 2 ? 140 : 116;
    }
    machine.frame++;
}

static sc_texture create_monitor(sc_engine *engine) {
    sc_color palette[256];
    for (int i = 0; i < 256; i++)
        palette[i] = SC_RGB(i, i * i / 255, 160 - i / 2);
    sc_texture_desc monitor = {.width = WIDTH,
                               .height = HEIGHT,
                               .kind = SC_TEXTURE_STREAMING,
                               .format = SC_PIXELS_PALETTE8,
                               .palette = palette};
    return sc_create_texture(engine, &monitor, NULL);
}

/* S steps through the scalers, and L switches the scanlines. */
static void change_look(sc_engine *engine) {
    sc_picture picture = sc_get_picture(engine);
    if (sc_key_pressed(engine, SC_KEY_S))
        picture.scaler = picture.scaler % SC_SCALER_SHARP + 1;
    if (sc_key_pressed(engine, SC_KEY_L))
        picture.scanlines = picture.scanlines > 0 ? 0 : 0.4f;
    sc_set_picture(engine, &picture, NULL);
}

static void play(sc_engine *engine, sc_texture monitor, sc_stream *speaker) {
    for (sc_frame_status frame; (frame = sc_begin_frame(engine)) != SC_FRAME_QUIT;) {
        if (frame == SC_FRAME_AWAY) {
            sc_wait(engine, -1, -1);
            continue;
        }
        while (sc_next_tick(engine)) {
            if (sc_key_pressed(engine, SC_KEY_ESCAPE))
                sc_quit(engine);
            change_look(engine);
            run_machine_for_a_frame(sc_key_down(engine, SC_KEY_RIGHT) -
                                    sc_key_down(engine, SC_KEY_LEFT));
            sc_push_stream(speaker, machine.audio, SAMPLES_PER_FRAME);
        }
        sc_update_texture(engine, monitor, machine.video, 0, NULL);
        sc_sprite(sc_open_channel(engine, 0), monitor, 0, 0);
        sc_text(sc_open_interface(engine), 8, 8, SC_WHITE, "%.0f ms",
                1000 * sc_get_stream_status(speaker).latency_seconds);
        sc_end_frame(engine);
    }
}

int main(int argc, char **argv) {
    int status;
    sc_game emulator = {.name = "emulator",
                        .width = WIDTH,
                        .height = HEIGHT,
                        .pixel_aspect = 5 / 6.f,
                        .engine_options = (const char *[]){"--scaler=sharp", NULL}};
    sc_engine *engine = sc_open(&emulator, argc, argv, &status);
    if (!engine)
        return status;

    sc_texture monitor = create_monitor(engine);
    sc_stream *speaker = sc_create_stream(
        engine,
        &(sc_stream_desc){.rate = SAMPLE_RATE, .format = SC_SAMPLE_U8, .target_seconds = 0.05f},
        NULL);
    if (monitor.id && speaker)
        play(engine, monitor, speaker);
    else
        sc_quit_with_error(engine, "the machine could not be set up");
    return sc_close(engine);
}
