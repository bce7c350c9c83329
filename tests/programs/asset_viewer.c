/* Loads a file and uses it as a game would: a picture or a model is drawn, a sound loops, and a
 * font writes --text, whose width goes into the stats. */
#include <scanout/scanout.h>

typedef struct viewer {
    const char *text;
    bool as_music;
    sc_asset asset;
} viewer;

static const float TEXT_SIZE = 100;

static bool start(sc_engine *engine, void *user, sc_error *error) {
    viewer *state = user;
    sc_asset_desc desc = {.name = sc_argument(engine, 0),
                          .kind = state->as_music ? SC_ASSET_MUSIC : SC_ASSET_ANY};
    if (!sc_load_asset(engine, &desc, &state->asset, error))
        return false;
    sc_text_style style = {.font = state->asset.font, .size = TEXT_SIZE};
    sc_stat_number(engine, "text_width", sc_measure_text(engine, &style, "%s", state->text).x);
    sc_music_desc music = {.tracks[0].sound = state->asset.sound};
    return !state->asset.sound.id || sc_play_music(engine, &music, error);
}

static void draw(sc_engine *engine, void *user) {
    const viewer *state = user;
    sc_channel *view = sc_open_channel(engine, 0);
    sc_clear(view, SC_BLACK);
    if (state->asset.texture.id)
        sc_sprite(view, state->asset.texture, 0, 0);
    sc_draw_text(view, &(sc_text_style){.font = state->asset.font, .size = TEXT_SIZE}, 0, 0, "%s",
                 state->text);
    sc_set_camera(view, &(sc_camera){.position = {0, 0, 1}, .field_of_view = SC_PI / 2});
    sc_draw_model(view, state->asset.model, NULL);
    sc_close_channel(view);
}

int main(int argc, char **argv) {
    viewer state = {.text = ""};
    const sc_option options[] = {{"text", "TEXT", "what a font writes", .text = &state.text},
                                 {"music", NULL, "decode as it plays", .flag = &state.as_music},
                                 {0}};
    return sc_run(&(sc_game){.name = "viewer",
                             .user = &state,
                             .options = options,
                             .arguments = "FILE",
                             .start = start,
                             .draw = draw},
                  argc, argv);
}
