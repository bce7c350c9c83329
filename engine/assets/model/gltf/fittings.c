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
    return camera;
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
}
