/* Cameras and lights. Each looks or shines along its node's -z. */
#include <math.h>

#include "engine/assets/model/gltf/gltf.h"

#define NO_FAR_PLANE 1e6f

static sc_camera read_camera(gltf *reader, const sc_data *json) {
    const sc_data *flat = sc_data_find(json, "orthographic");
    const sc_data *lens = flat ? flat : sc_data_find(json, "perspective");
    sc_camera camera = {.field_of_view = gltf_number(reader, lens, "yfov", 0),
                        .near = gltf_number(reader, lens, "znear", 0),
                        .far = gltf_number(reader, lens, "zfar", NO_FAR_PLANE)};
    camera.near = max_float(camera.near, 1e-4f);
    if (flat)
        camera.orthographic_height = 2 * fabsf(gltf_number(reader, flat, "ymag", 1));
    return camera;
}

/* glTF's lamps fade as 1 / d^2, and leave the exposure to the viewer. Ours are at full strength
 * nearby, and end where those have fallen to a sixteenth of a lux. */
static model_light read_light(gltf *reader, const sc_data *json, int node) {
    const char *type = sc_data_text(json, "type", "");
    float color[3] = {1, 1, 1}, intensity = max_float(gltf_number(reader, json, "intensity", 1), 0);
    gltf_numbers(reader, json, "color", color, 3);
    model_light light = {node, strcmp(type, "directional") == 0, sc_default_point_light()};
    for (int i = 0; light.is_sun && i < 3; i++)
        color[i] *= min_float(intensity, 1);
    light.lamp.color = gltf_color(color, 1);
    float range = gltf_number(reader, json, "range", 0), reach = 4 * sqrtf(intensity);
    light.lamp.range = range > 0 ? min_float(range, reach) : reach;
    if (light.is_sun || strcmp(type, "spot") == 0) {
        const sc_data *cone = gltf_object(reader, json, "spot");
        light.lamp.direction = sc_v3(0, 0, -1);
        light.lamp.inner_angle = gltf_number(reader, cone, "innerConeAngle", 0);
        light.lamp.outer_angle = gltf_number(reader, cone, "outerConeAngle", SC_PI / 4);
    }
    return light;
}

void gltf_read_fittings(gltf *reader, const sc_data *json, int node) {
    model_skeleton *skeleton = &reader->model->skeleton;
    const sc_data *camera = gltf_follow(reader, json, "camera", GLTF_CAMERAS);
    if (camera && gltf_check_memory(
                      reader, array_reserve(&skeleton->cameras, &skeleton->camera_capacity,
                                            skeleton->camera_count + 1, sizeof(model_camera)))) {
        skeleton->nodes[node].camera = skeleton->camera_count;
        skeleton->cameras[skeleton->camera_count++] =
            (model_camera){node, read_camera(reader, camera)};
    }
    const sc_data *light =
        gltf_follow(reader, gltf_extension(json, "KHR_lights_punctual"), "light", GLTF_LIGHTS);
    if (light &&
        gltf_check_memory(reader, array_reserve(&skeleton->lights, &skeleton->light_capacity,
                                                skeleton->light_count + 1, sizeof(model_light)))) {
        skeleton->nodes[node].light = skeleton->light_count;
        skeleton->lights[skeleton->light_count++] = read_light(reader, light, node);
    }
}
