/* Light and shadow on both paths, against a ray tracer. */
#include "tests/unit/render/checks.h"
#include "tests/unit/render/ray_tracer.h"
#include "tests/unit/support/one_thread.h"

enum { WIDTH = 150, HEIGHT = 90, TEXTURES = 3, SHEETS = 7, MOST_CELLS = 9 };

/* ---- Seeded worlds, which are told to the renderer and to the ray tracer ---- */

typedef struct stage {
    offscreen *screen;
    sc_channel *view;
    random_source random;
    traced_texture textures[TEXTURES]; /* only the first has holes */
    sc_texture handles[TEXTURES];
    traced_material materials[SHEETS];
    traced_world world;
} stage;

static float between(stage *set, float low, float high) {
    return random_float(&set->random, low, high);
}

static bool one_in(stage *set, int chances) {
    return random_one_in(&set->random, chances);
}

static sc_vec3 within(stage *set, float reach) {
    return sc_v3(between(set, -reach, reach), between(set, -reach, reach),
                 between(set, -reach, reach));
}

static sc_color some_color(stage *set, int low, int high) {
    sc_color color = 0xff;
    for (int i = 0; i < 3; i++)
        color = color << 8 | random_int(&set->random, low, high);
    return color;
}

static void make_textures(stage *set) {
    const int size = TRACED_TEXTURE_SIZE;
    for (int i = 0; i < TEXTURES; i++) {
        for (int at = 0; at < size * size; at++) {
            int column = at % size, row = at / size;
            float x = sinf(2 * SC_PI * column / size + i), y = cosf(2 * SC_PI * row / size + i);
            set->textures[i].texels[at] =
                SC_RGBA(170 + 80 * x, 170 + 80 * y, 170 + 80 * x * y, i ? 255 : 165 + 45 * (x + y));
        }
        set->handles[i] = offscreen_texture(set->screen, size, size, set->textures[i].texels);
    }
}

static void pick_texture(stage *set, int index, sc_texture *handle,
                         const traced_texture **texture) {
    *handle = set->handles[index];
    *texture = &set->textures[index];
}

static void pick_material(stage *set, traced_material *material, bool is_floor) {
    sc_material *own = &material->own;
    int kind = is_floor ? 0 : random_int(&set->random, 0, 5);
    *own = (sc_material){.color = some_color(set, 160, 255) & (kind >= 4 ? 0xc0ffffff : SC_WHITE),
                         .filter = SC_FILTER_BILINEAR,
                         .blend = kind == 4   ? SC_BLEND_ALPHA
                                  : kind == 5 ? SC_BLEND_ADD
                                              : SC_BLEND_OPAQUE,
                         .clamp = one_in(set, 4),
                         .alpha_test = kind == 3,
                         .two_sided = !one_in(set, 4),
                         .unlit = one_in(set, 10),
                         .no_fog = one_in(set, 5),
                         .specular = one_in(set, 3) ? 0 : some_color(set, 40, 200),
                         .emission = one_in(set, 3) ? some_color(set, 1, 90) : 0,
                         .shininess = random_int(&set->random, 2, 60),
                         .shading = one_in(set, 4) ? SC_SHADING_PER_VERTEX : SC_SHADING_PER_PIXEL,
                         .casts_no_shadow = one_in(set, 6)};
    if (kind == 3 || !one_in(set, 4))
        pick_texture(set, kind < 3, &own->texture, &material->texture);
    if (own->emission && one_in(set, 2))
        pick_texture(set, 2, &own->emission_texture, &material->emission_texture);
    if (one_in(set, 4))
        pick_texture(set, 2, &own->light_map, &material->light_map);
}

/* A flat sheet whose normals lean, in a place that may stretch and mirror it. */
static void add_sheet(stage *set, const traced_material *material, int cells, sc_mat4 place,
                      sc_vec3 stretch) {
    enum { MOST = (MOST_CELLS + 1) * (MOST_CELLS + 1) };
    sc_vertex vertices[MOST];
    sc_vec3 normals[MOST];
    sc_vec2 coords[MOST];
    uint32_t indices[6 * MOST];
    traced_vertex placed[MOST];
    sc_mat4 transform = sc_mat4_multiply(place, sc_mat4_scaling(stretch));
    bool has_coords = !one_in(set, 3);
    int side = cells + 1, count = 0;
    for (int i = 0; i < side * side; i++) {
        int column = i % side, row = i / side;
        float u = (float)column / cells, v = (float)row / cells;
        vertices[i] = (sc_vertex){
            {2 * u - 1, 0, 2 * v - 1}, 1.5f * u - 0.2f, 1.3f * v, some_color(set, 190, 255)};
        sc_vec3 lean = sc_v3(between(set, -0.2f, 0.2f), 1, between(set, -0.2f, 0.2f));
        normals[i] = sc_v3(lean.x * stretch.x, lean.y * stretch.y, lean.z * stretch.z);
        coords[i] = has_coords ? sc_v2(v, 1 - u) : sc_v2(vertices[i].u, vertices[i].v);
        placed[i] = (traced_vertex){vertices[i], sc_mat4_direction(&place, lean), coords[i]};
        placed[i].own.position = sc_mat4_point(&transform, vertices[i].position);
        const uint32_t quad[] = {i, i + side, i + 1, i + 1, i + side, i + side + 1};
        for (int corner = 0; column < cells && row < cells && corner < 6; corner++)
            indices[count++] = quad[corner];
    }
    for (int i = 0, flip = stretch.x < 0; i < count; i += 3)
        set->world.triangles[set->world.triangle_count++] = (traced_triangle){
            {placed[indices[i]], placed[indices[i + 1 + flip]], placed[indices[i + 2 - flip]]},
            material};
    sc_mesh_desc desc = {vertices, side * side, normals,
                         indices,  count,       .light_map_coords = has_coords ? coords : NULL};
    sc_draw_mesh(set->view, sc_create_mesh(&set->screen->engine, &desc, NULL), &material->own,
                 &transform);
}

static void set_lights(stage *set) {
    traced_world *world = &set->world;
    world->sun = (sc_light){sc_vec3_add(within(set, 0.7f), sc_v3(0, -1, 0)),
                            some_color(set, 70, 150), .ambient = some_color(set, 10, 60)};
    world->light_count = random_int(&set->random, 0, TRACED_LIGHTS);
    for (int i = 0; i < world->light_count; i++)
        world->lights[i] = (sc_point_light){
            sc_vec3_add(within(set, 4), sc_v3(0, 3, 0)),
            some_color(set, 0, 255),
            between(set, 0.2f, 1.2f),
            between(set, 2, 9),
            one_in(set, 3) ? sc_vec3_add(within(set, 1), sc_v3(0, -1, 0)) : sc_v3(0, 0, 0),
            between(set, 0, 0.3f),
            between(set, 0.5f, 1.8f),
            .per_vertex = one_in(set, 5)};
    sc_set_light(set->view, &world->sun);
    sc_set_point_lights(set->view, world->lights, world->light_count);
    if (one_in(set, 4))
        return;
    world->shadows = (sc_shadows){within(set, 1), between(set, 5, 9),
                                  .size = random_int(&set->random, 500, 1100)};
    sc_set_shadows(set->view, &world->shadows);
}

static void make_world(stage *set, bool is_orthographic) {
    traced_world *world = &set->world;
    world->width = WIDTH;
    world->height = HEIGHT;
    world->background = some_color(set, 0, 255);
    world->camera = (sc_camera){sc_vec3_add(within(set, 2), sc_v3(1, 5, 5)),
                                within(set, 1),
                                {between(set, -0.3f, 0.3f), 1, 0},
                                between(set, 0.7f, 1.4f),
                                between(set, 0.1f, 4),
                                between(set, 11, 25),
                                .orthographic_height = is_orthographic ? between(set, 5, 12) : 0};
    sc_clear(set->view, world->background);
    sc_set_camera(set->view, &world->camera);
    if (one_in(set, 2)) {
        world->fog =
            (sc_fog){some_color(set, 0, 255), between(set, 0, 6), .end = between(set, 15, 30)};
        sc_set_fog(set->view, &world->fog);
    }
    set_lights(set);
    for (int i = 0; i < SHEETS; i++) {
        pick_material(set, &set->materials[i], i == 0);
        sc_mat4 place = sc_mat4_place(sc_vec3_add(within(set, 2.5f), sc_v3(0, 2, 0)),
                                      sc_quat_axis_angle(within(set, 1), between(set, -2, 2)), 1);
        sc_vec3 stretch = {between(set, 1, 2) * (one_in(set, 3) ? -1 : 1), between(set, 0.5f, 2),
                           between(set, 1, 2)};
        if (i == 0)
            add_sheet(set, &set->materials[i], 2, sc_mat4_identity(), sc_v3(14, 1, 14));
        else
            add_sheet(set, &set->materials[i], i == 1 ? MOST_CELLS : 1 + i % 2, place, stretch);
    }
}

typedef struct tally {
    int compared, wrong, shadowed;
    double difference;
} tally;

/* Outlines are left out, and where the colour changes fast a pixel may be off by half a step. */
static void compare_pixel(tally *sum, const traced_pixel *expected, uint32_t actual) {
    int steepness = 0;
    for (int i = 0; i < 9; i++) {
        const traced_pixel *near = expected + (i / 3 - 1) * WIDTH + i % 3 - 1;
        if (near->sight != expected->sight || expected->is_unsure)
            return;
        steepness = max_int(steepness, color_distance(near->color, expected->color));
    }
    int difference = color_distance(actual, expected->color);
    sum->compared++;
    sum->wrong += difference > 6 + steepness / 2;
    sum->shadowed += expected->is_shadowed;
    sum->difference += difference;
}

static tally compare_world(uint64_t seed, bool is_orthographic) {
    stage *set = test_calloc(1, sizeof *set);
    traced_pixel *expected = test_calloc(WIDTH * HEIGHT, sizeof *expected);
    set->screen = offscreen_create(WIDTH, HEIGHT);
    set->random.state = seed;
    make_textures(set);
    set->view = offscreen_begin(set->screen);
    make_world(set, is_orthographic);
    offscreen_show(set->screen);
    assert_int_equal(offscreen_counts(set->screen).orders_invalid, 0);
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        expected[i] = trace_pixel(&set->world, i % WIDTH, i / WIDTH);
    tally sum = {0};
    for (int y = 1; y < HEIGHT - 1; y++)
        for (int x = 1; x < WIDTH - 1; x++)
            compare_pixel(&sum, &expected[y * WIDTH + x], offscreen_pixel(set->screen, x, y));
    offscreen_destroy(set->screen);
    test_free(expected);
    test_free(set);
    return sum;
}

static void compare_worlds(bool is_orthographic) {
    int seeds = seed_count(10), shadowed = 0;
    /* Not every world has shadows in view, so a short run may need a few more. */
    for (int seed = 1; seed <= seeds || (shadowed <= 200 * seeds && seed <= 10); seed++) {
        tally sum = compare_world(2 * seed + is_orthographic, is_orthographic);
        if (sum.compared < WIDTH * HEIGHT / 3 || sum.wrong > sum.compared / 500 ||
            sum.difference > 2 * sum.compared)
            fail_msg("seed %d: %d of %d pixels are wrong, and the mean difference is %.2f", seed,
                     sum.wrong, sum.compared, sum.difference / sum.compared);
        shadowed += sum.shadowed;
    }
    assert_true(shadowed > 200 * seeds);
}

TEST(seeded_worlds_look_as_a_ray_tracer_draws_them) {
    compare_worlds(false);
}

TEST(they_do_so_through_an_orthographic_camera_too) {
    compare_worlds(true);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(seeded_worlds_look_as_a_ray_tracer_draws_them),
        cmocka_unit_test(they_do_so_through_an_orthographic_camera_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
