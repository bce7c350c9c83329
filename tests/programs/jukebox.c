/* Loops a file as music: jukebox FILE [--whole] [--from SECONDS] */
#include <scanout/scanout.h>

static bool is_decoded_whole;
static double from_seconds;

static bool start(sc_engine *engine, void *user, sc_error *error) {
    (void)user;
    sc_sound sound =
        (is_decoded_whole ? sc_load_sound : sc_load_music)(engine, sc_argument(engine, 0), error);
    if (!sound.id || !sc_play_music(engine, &(sc_music_desc){.tracks = {{.sound = sound}}}, error))
        return false;
    if (from_seconds > 0)
        sc_seek_music(engine, from_seconds);
    return true;
}

int main(int argc, char **argv) {
    const sc_option options[] = {
        {"whole", .flag = &is_decoded_whole}, {"from", .number = &from_seconds}, {0}};
    return sc_run(&(sc_game){.name = "jukebox",
                             .start = start,
                             .options = options,
                             .arguments = "FILE",
                             .width = 8,
                             .height = 8},
                  argc, argv);
}
