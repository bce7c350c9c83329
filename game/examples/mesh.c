/* A mesh: a lit, spinning cube over a textured floor, with fog and a sky. */
#include <scanout/scanout.h>

#define HAZE SC_RGB(200, 215, 235)

typedef struct assets {
    sc_mesh cube;
    sc_texture checks;
} assets;

static bool start(sc_engine *engine, void *user, sc_error *error) {
    sc_vertex corners[8];
    for (int i = 0; i < 8; i++)
        corners[i] = (sc_vertex){.position = {i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1}};
    const uint32_t faces[] = {0, 2, 3, 1, 4, 5, 7, 6, 0, 1, 5, 4,
                              2, 6, 7, 3, 0, 4, 6, 2, 1, 3, 7, 5};
    sc_mesh_desc cube = {.vertices = corners,
                         .vertex_count = 8,
                         .indices = faces,
                         .index_count = 24,
                         .topology = SC_FACES,
                         .face_sizes = (uint8_t[]){4, 4, 4, 4, 4, 4},
                         .face_count = 6,
                         .flat = true};

    sc_color pixels[64][64];
    for (int y = 0; y < 64; y++)
        for (int x = 0; x < 64; x++)
            pixels[y][x] = (x ^ y) & 32 ? SC_RGB(70, 130, 80) : SC_RGB(150, 190, 120);
    sc_texture_desc checks = {.width = 64, .height = 64, .pixels = pixels, .mipmaps = true};

    assets *made = user;
    made->cube = sc_create_mesh(engine, &cube, error);
    made->checks = sc_create_texture(engine, &checks, error);
    return made->cube.id && made->checks.id;
}

static void draw(sc_engine *engine, void *user) {
    const assets *made = user;
    sc_channel *view = sc_open_channel(engine, 0);
    sc_set_camera(view, &(sc_camera){.position = {2, 3, 6}, .target = {0, 2, 0}});
    sc_set_light(view, &(sc_light){.direction = {-1, -3, -2},
                                   .color = SC_RGB(190, 180, 160),
                                   .ambient = SC_RGB(80, 90, 110)});
    sc_set_fog(view, &(sc_fog){.color = HAZE, .start = 5, .end = 80});
    sc_draw_sky(view, &(sc_sky){.zenith = SC_RGB(50, 100, 200), .horizon = HAZE, .ground = HAZE});

    const sc_vertex ground[] = {{.position = {-99, 0, -99}},
                                {.position = {-99, 0, 99}},
                                {.position = {99, 0, 99}},
                                {.position = {99, 0, -99}}};
    sc_material grass = {.texture = made->checks,
                         .filter = SC_FILTER_BILINEAR,
                         .mapping = {.u_axis = {0.25f, 0, 0}, .v_axis = {0, 0, 0.25f}}};
    sc_draw_face(view, &grass, ground, 4);

    float time = (float)sc_time(engine);
    sc_mat4 place = sc_mat4_place(sc_v3(0, 2, 0), sc_quat_euler(time, time / 2, 0), 1);
    sc_material paint = sc_default_material();
    paint.color = SC_RGB(255, 130, 50);
    sc_draw_mesh(view, made->cube, &paint, &place);
    sc_close_channel(view);
}

int main(int argc, char **argv) {
    assets made = {0};
    return sc_run(&(sc_game){.name = "mesh", .user = &made, .start = start, .draw = draw}, argc,
                  argv);
}
