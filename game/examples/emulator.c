/* The shape of an emulator or a port: the program owns its loop, its pixels and its samples.
 * The "machine" runs at 50 Hz and has 320x200 pixels in 256 colours, shown as 4:3. */
#include <scanout/scanout.h>

enum { WIDTH = 320, HEIGHT = 200, MACHINE_HZ = 50, SAMPLE_RATE = 22050 };
enum { SAMPLES_PER_FRAME = SAMPLE_RATE / MACHINE_HZ, WANTED_BACKLOG = 3 * SAMPLES_PER_FRAME };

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

/* The sound card's clock is not ours. Running up to 1% fast or slow keeps its queue steady. */
static double frame_seconds(const sc_stream *speaker) {
    double surplus = (double)sc_stream_queued(speaker) / WANTED_BACKLOG - 1;
    return (1 + 0.01 * (surplus < 1 ? surplus : 1)) / MACHINE_HZ;
}

static void play(sc_engine *engine, sc_texture monitor, sc_stream *speaker) {
    double next_frame = 0;
    for (sc_frame_status frame; (frame = sc_begin_frame(engine)) != SC_FRAME_QUIT;) {
        if (frame == SC_FRAME_AWAY) {
            sc_wait(engine, -1, -1);
            continue;
        }
        sc_begin_tick(engine);
        if (sc_key_pressed(engine, SC_KEY_ESCAPE))
            sc_quit(engine);
        do { /* more than once only to fill the queue: at the start, or after a stall */
            run_machine_for_a_frame(sc_key_down(engine, SC_KEY_RIGHT) -
                                    sc_key_down(engine, SC_KEY_LEFT));
        } while (sc_push_stream(speaker, machine.audio, SAMPLES_PER_FRAME) &&
                 sc_stream_queued(speaker) < WANTED_BACKLOG - SAMPLES_PER_FRAME);

        sc_update_texture(engine, monitor, machine.video, 0, NULL);
        sc_sprite(sc_open_channel(engine, 0), monitor, 0, 0);
        sc_end_frame(engine);

        /* After a stall, carry on from now. */
        double now = sc_time(engine), due = next_frame + frame_seconds(speaker);
        next_frame = due > now ? due : now;
        sc_sleep(engine, next_frame - now);
    }
}

int main(int argc, char **argv) {
    int status;
    sc_game emulator = {
        .name = "emulator", .width = WIDTH, .height = HEIGHT, .pixel_aspect = 5 / 6.f};
    sc_engine *engine = sc_open(&emulator, argc, argv, &status);
    if (!engine)
        return status;

    sc_texture monitor = create_monitor(engine);
    sc_stream *speaker = sc_create_stream(
        engine, &(sc_stream_desc){.rate = SAMPLE_RATE, .format = SC_SAMPLE_U8}, NULL);
    if (monitor.id && speaker)
        play(engine, monitor, speaker);
    else
        sc_quit_with_error(engine, "the machine could not be set up");
    return sc_close(engine);
}
