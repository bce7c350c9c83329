/* Loads a model in the background, turns it round, and plays its animations. Space goes on to the
 * next.
 *
 *     model                     shows a house that is part of the program
 *     model --file hero.glb     shows a glTF or OBJ file
 */
#include <scanout/scanout.h>

/* The gable ends have five corners, and the front wall is concave round the door. */
static const char house_obj[] =
    "mtllib house.mtl\n"
    "v -2 0 1.5\nv 2 0 1.5\nv 2 2 1.5\nv -2 2 1.5\n"
    "v -2 0 -1.5\nv 2 0 -1.5\nv 2 2 -1.5\nv -2 2 -1.5\nv -2 3.2 0\nv 2 3.2 0\n"
    "v -0.4 0 1.5\nv 0.4 0 1.5\nv 0.4 1.4 1.5\nv -0.4 1.4 1.5\n"
    "usemtl wall\nf 1 11 14 13 12 2 3 4\nf 6 5 8 7\nf 2 6 7 10 3\nf 5 1 4 9 8\n"
    "usemtl roof\nf 4 3 10 9\nf 7 8 9 10\n"
    "usemtl door\nf 11 12 13 14\n";
static const char house_mtl[] = "newmtl wall\nKd 0.95 0.88 0.72\n"
                                "newmtl roof\nKd 0.78 0.28 0.2\n"
                                "newmtl door\nKd 0.2 0.38 0.55\n";

typedef struct viewer {
    const char *file;
    sc_loading loading;
    sc_model *model;
    sc_pose pose;
    int animation;
} viewer;

static bool start(sc_engine *engine, void *user, sc_error *error) {
    viewer *state = user;
    const char *name = state->file;
    if (!name &&
        !(sc_add_embedded_file(engine, "house.obj", house_obj, sizeof house_obj - 1, error) &&
          sc_add_embedded_file(engine, "house.mtl", house_mtl, sizeof house_mtl - 1, error)))
        return false;
    sc_asset_desc desc = {.name = name ? name : "house.obj", .kind = SC_ASSET_MODEL};
    state->loading = sc_start_loading(engine, &desc, error);
    return state->loading.id != 0;
}

static void animate(sc_engine *engine, viewer *state) {
    if (sc_key_pressed(engine, SC_KEY_SPACE) && ++state->animation >= state->model->animation_count)
        state->animation = 0;
    const char *name = sc_get_animation(engine, state->model, state->animation).name;
    sc_play_animation(engine, state->pose, name, &(sc_playback){.fade = 0.3f}, NULL);
    sc_advance_pose(engine, state->pose, 1.f / (float)sc_get_game(engine)->tick_rate);
}

static void update(sc_engine *engine, void *user) {
    viewer *state = user;
    if (state->loading.id && sc_loading_ready(engine, state->loading)) {
        sc_asset asset;
        sc_error error;
        if (!sc_finish_loading(engine, state->loading, &asset, &error))
            sc_quit_with_error(engine, "%s", error.message);
        state->model = asset.model;
        state->pose = asset.model ? sc_create_pose(engine, asset.model, NULL) : (sc_pose){0};
        state->loading = (sc_loading){0};
    }
    if (state->pose.id)
        animate(engine, state);
    if (sc_key_pressed(engine, SC_KEY_ESCAPE))
        sc_quit(engine);
}

/* The camera keeps a distance that suits the model, whatever its units. */
static void draw_model(sc_channel *view, const sc_model *model, sc_pose pose, float angle) {
    sc_vec3 center = sc_vec3_lerp(model->low, model->high, 0.5f);
    float size = sc_vec3_length(sc_vec3_sub(model->high, model->low));
    sc_vec3 offset = sc_vec3_scale(sc_v3(sc_sin(angle), 0.35f, sc_cos(angle)), size);
    sc_camera camera = sc_default_camera();
    camera.position = sc_vec3_add(center, offset);
    camera.target = center;
    camera.near = size / 10;
    camera.far = size * 10;
    sc_set_camera(view, &camera);
    sc_set_light(view, &(sc_light){.direction = {-1, -3, -2},
                                   .color = SC_RGB(170, 165, 150),
                                   .ambient = SC_RGB(95, 100, 115)});
    sc_draw_posed_model(view, model, pose, NULL);
}

static void draw(sc_engine *engine, void *user) {
    const viewer *state = user;
    sc_channel *view = sc_open_channel(engine, 0);
    sc_clear(view, SC_RGB(40, 56, 72));
    if (state->model)
        draw_model(view, state->model, state->pose, 0.6f + (float)sc_time(engine) / 2);
    else
        sc_text(view, 16, 16, SC_WHITE, "Loading...");
    if (sc_get_playing(engine, state->pose).name)
        sc_text(view, 16, 16, SC_WHITE, "%s", sc_get_playing(engine, state->pose).name);
    sc_close_channel(view);
}

int main(int argc, char **argv) {
    viewer state = {0};
    const sc_option options[] = {{"file", "FILE", "the model to show", .text = &state.file},
                                 {"obj", "FILE", "the same", .text = &state.file},
                                 {0}};
    return sc_run(&(sc_game){.name = "model",
                             .options = options,
                             .user = &state,
                             .start = start,
                             .update = update,
                             .draw = draw},
                  argc, argv);
}
