/* model_poser FILE [--animation NAME] [SECONDS...]: prints, as JSON, the corners of each part's
 * triangles at each of those times. Then it draws the last pose on blue, by the model's first
 * camera and its lights. Without a camera, the square from -1 to 1 at z = 0 fills the picture. */
#include <scanout/scanout.h>

#include <stdlib.h>

#include "engine/base/json.h"

static const char *animation;
static sc_model *model;
static sc_pose pose;

static void print_part(const sc_mesh_data *data, json_writer *json) {
    json_begin_array(json, NULL);
    for (size_t i = 0; i < data->index_count; i++) {
        sc_vec3 at = data->vertices[data->indices[i]].position;
        sc_vec3 normal = data->normals ? data->normals[data->indices[i]] : sc_v3(0, 0, 0);
        const float numbers[] = {at.x, at.y, at.z, normal.x, normal.y, normal.z};
        json_begin_array(json, NULL);
        for (int k = 0; k < (data->normals ? 6 : 3); k++)
            json_number(json, NULL, numbers[k]);
        json_end_array(json);
    }
    json_end_array(json);
}

static bool print_pose(sc_engine *engine, float seconds, json_writer *json, sc_error *error) {
    if (!sc_blend_animation(engine, pose, &(sc_animation_layer){animation, seconds, .once = true},
                            1, error))
        return false;
    json_begin_array(json, NULL);
    for (int part = 0; part < model->part_count; part++) {
        sc_mesh_data *data = sc_read_model_part(engine, model, pose, part, error);
        if (!data)
            return false;
        print_part(data, json);
        free(data);
    }
    json_end_array(json);
    return true;
}

static bool start(sc_engine *engine, void *user, sc_error *error) {
    (void)user;
    model = sc_load_model(engine, sc_argument(engine, 0), error);
    if (!model || !(pose = sc_create_pose(engine, model, error)).id)
        return false;
    json_writer json = {.file = stdout};
    json_begin_array(&json, NULL);
    for (int i = 1; sc_argument(engine, i); i++)
        if (!print_pose(engine, strtof(sc_argument(engine, i), NULL), &json, error))
            return false;
    json_end_array(&json);
    return true;
}

static void set_lights(sc_engine *engine, sc_channel *view) {
    sc_point_light lamps[SC_MAX_POINT_LIGHTS];
    int count = 0;
    sc_model_light light;
    for (int i = 0; i < SC_MAX_POINT_LIGHTS && sc_get_model_light(engine, model, pose, i, &light);
         i++) {
        if (light.is_sun)
            sc_set_light(view, &(sc_light){light.lamp.direction, .color = light.lamp.color});
        else
            lamps[count++] = light.lamp;
    }
    sc_set_point_lights(view, lamps, count);
}

static void draw(sc_engine *engine, void *user) {
    (void)user;
    sc_camera camera = {.position = {0, 0, 1}, .field_of_view = SC_PI / 2};
    sc_get_model_camera(engine, model, pose, 0, &camera);
    sc_channel *view = sc_open_channel(engine, 0);
    sc_clear(view, SC_RGB(0, 0, 255));
    sc_set_camera(view, &camera);
    set_lights(engine, view);
    sc_draw_posed_model(view, model, pose, NULL);
    sc_close_channel(view);
}

int main(int argc, char **argv) {
    const sc_option options[] = {{"animation", "NAME", "default: none", .text = &animation}, {0}};
    return sc_run(&(sc_game){.name = "model_poser",
                             .options = options,
                             .arguments = "FILE SECONDS...",
                             .start = start,
                             .draw = draw},
                  argc, argv);
}
