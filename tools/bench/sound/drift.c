/* A machine of 59.19 Hz runs a frame at each refresh, in real time: drift SECONDS [OPTION]...
 * Reports its stream's gaps, and how far any second's mean queue was from the target. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include <scanout/scanout.h>

enum { RATE = 44100, REFRESH_HZ = 60 };
static const double MACHINE_HZ = 59.19, TARGET_SECONDS = 0.06;

int main(int argc, char **argv) {
    static const int16_t samples[RATE / 50];
    int status;
    sc_engine *engine =
        sc_open(&(sc_game){.width = 64, .height = 48, .arguments = "SECONDS"}, argc, argv, &status);
    if (!engine || !sc_argument(engine, 0))
        return engine ? 2 : status;
    sc_stream *stream = sc_create_stream(
        engine, &(sc_stream_desc){.rate = RATE, .target_seconds = (float)TARGET_SECONDS}, NULL);
    long frames = REFRESH_HZ * strtol(sc_argument(engine, 0), NULL, 10);
    double owed = 0, sum = 0, furthest = 0;
    for (long frame = 1; frame <= frames && sc_begin_frame(engine) == SC_FRAME_READY; frame++) {
        owed += RATE / MACHINE_HZ;
        owed -= (double)sc_push_stream(stream, samples, (size_t)owed);
        sum += (double)sc_stream_queued(stream) / RATE - TARGET_SECONDS;
        if (frame % REFRESH_HZ == 0) {
            /* In the first seconds the device takes its own buffer out of the queue. */
            furthest = frame > 3L * REFRESH_HZ ? fmax(furthest, fabs(sum) / REFRESH_HZ) : 0;
            sum = 0;
        }
        sc_end_frame(engine);
    }
    sc_stream_status flow = sc_get_stream_status(stream);
    sc_timing timing = sc_get_timing(engine);
    printf("{\"gaps\": %d, \"furthest_ms\": %.2f, \"speed\": %.4f, \"missed\": %d, \"refresh_hz\": "
           "%.3f}\n",
           (int)flow.gaps, 1000 * furthest, flow.speed, (int)timing.frames_missed,
           timing.refresh_hz);
    return sc_close(engine);
}
