#include "tools/inspect/portrait.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include <scanout/scanout.h>

#include "engine/render/resources/mesh.h"

/* It is drawn at twice the size, for smooth edges. */
enum { SIDE = 768, DRAWN_SIDE = 2 * SIDE, ORDER_BYTES = 256 << 20 };

#define BACKGROUND SC_RGB(96, 112, 132)
#define FIELD_OF_VIEW 0.45f

/* The box round a pose, once the model is turned to show its front, right side and top. */
static bool measure(sc_engine *engine, const sc_model *model, sc_pose pose, const sc_mat4 *turn,
                    sc_vec3 *low, sc_vec3 *high, sc_error *error) {
    *low = sc_v3(INFINITY, INFINITY, INFINITY);
    *high = sc_vec3_scale(*low, -1);
    for (int i = 0; i < model->part_count; i++) {
        sc_mesh_data *data = sc_read_model_part(engine, model, pose, i, error);
        if (!data)
            return false;
        for (size_t k = 0; k < data->vertex_count; k++)
            mesh_enclose(low, high, sc_mat4_point(turn, data->vertices[k].position));
        free(data);
    }
    return true;
}

/* Whatever its units, the box is moved to the origin and made 2 across. */
static void draw(sc_channel *view, const sc_model *model, sc_pose pose, sc_mat4 turn, sc_vec3 low,
                 sc_vec3 high) {
    sc_clear(view, BACKGROUND);
    sc_vec3 size = sc_vec3_sub(high, low);
    float scale = 2 / sc_vec3_length(size);
    if (!(scale > 0 && isfinite(scale)))
        return;
    sc_vec3 shift = sc_vec3_scale(sc_vec3_add(low, high), -scale / 2);
    sc_mat4 place = sc_mat4_multiply(sc_mat4_place(shift, (sc_quat){0}, scale), turn);
    float reach = 1.08f * max_float(size.x, size.y) * scale / 2;
    float distance = reach / tanf(FIELD_OF_VIEW / 2) + max_float(size.z * scale / 2, 0.1f);
    sc_set_camera(view, &(sc_camera){.position = {0, 0, distance},
                                     .field_of_view = FIELD_OF_VIEW,
                                     .near = 0.01f,
                                     .far = distance + 2});
    sc_set_light(view, &(sc_light){.direction = {1, -1.5f, -2},
                                   .color = SC_RGB(150, 146, 136),
                                   .ambient = SC_RGB(105, 109, 119)});
    sc_draw_posed_model(view, model, pose, &place);
}

static void halve(sc_color *pixels) {
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            const sc_color *top = pixels + 2 * y * DRAWN_SIDE + 2 * x, *bottom = top + DRAWN_SIDE;
            pixels[y * SIDE + x] = sc_mix_colors(sc_mix_colors(top[0], top[1], 0.5f),
                                                 sc_mix_colors(bottom[0], bottom[1], 0.5f), 0.5f);
        }
    }
}

static bool photograph(sc_engine *engine, const sc_model *model, sc_pose pose, sc_color *pixels,
                       sc_error *error) {
    sc_mat4 turn = sc_mat4_rotation(sc_quat_multiply(sc_quat_axis_angle(sc_v3(1, 0, 0), 0.3f),
                                                     sc_quat_axis_angle(sc_v3(0, 1, 0), -0.5f)));
    sc_vec3 low, high;
    if (!measure(engine, model, pose, &turn, &low, &high, error))
        return false;
    sc_texture target = sc_create_texture(
        engine, &(sc_texture_desc){DRAWN_SIDE, DRAWN_SIDE, .kind = SC_TEXTURE_TARGET}, error);
    sc_channel *view = target.id ? sc_open_target(engine, target, error) : NULL;
    if (!view)
        return false;
    draw(view, model, pose, turn, low, high);
    sc_close_channel(view);
    if (!sc_read_texture(engine, target, pixels, 0, error))
        return false;
    halve(pixels);
    return true;
}

/* The first reading of the file has given its warnings already. */
static void log_once_loaded(const sc_log_line *line, void *is_loaded) {
    if (*(bool *)is_loaded)
        kif_log_to_stderr(&(kif_log){.program = "scanout-inspect"}, line);
}

bool write_portrait(const char *path, const sc_animation_layer *moment, const char *out,
                    sc_error *error) {
    static const char *const options[] = {"--headless", "--mode=64x64", NULL};
    bool is_loaded = false;
    sc_game game = {"scanout-inspect",      .user = &is_loaded,
                    .channels = 1,          .channel_bytes = ORDER_BYTES,
                    .log = log_once_loaded, .engine_options = options};
    sc_engine *engine = sc_open(&game, 0, NULL, &(int){0});
    if (!engine)
        return sc_fail(error, "cannot start the engine to draw %s", path);
    char name[PATH_MAX + 2]; /* so that nothing is searched for */
    snprintf(name, sizeof name, "%s%s", *path == '/' ? "" : "./", path);
    sc_model *model = sc_load_model(engine, name, error);
    is_loaded = true;
    sc_pose pose = model ? sc_create_pose(engine, model, error) : (sc_pose){0};
    sc_color *pixels = malloc((size_t)DRAWN_SIDE * DRAWN_SIDE * sizeof *pixels);
    if (!pixels)
        fail_no_memory(error);
    bool is_written = pose.id && pixels && sc_blend_animation(engine, pose, moment, 1, error) &&
                      photograph(engine, model, pose, pixels, error) &&
                      sc_save_bitmap(&(sc_bitmap){SIDE, SIDE, .pixels = pixels}, out, error);
    free(pixels);
    sc_close(engine);
    return is_written;
}
