#include "tools/bench/scenes.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tools/bench/crowd.h"

enum { SEED = 0x12345678, SPRITES = 10000, ROTATED_SPRITES = 2000, WALL_TEXTURE_SIZE = 256 };

static uint32_t next_random(uint32_t *state) {
    *state ^= *state << 13;
    *state ^= *state >> 17;
    return *state ^= *state << 5;
}

static float random_between(uint32_t *state, float low, float high) {
    return low + (high - low) * (float)(next_random(state) >> 8) / 0x1p24f;
}

static void *allocate(size_t count, size_t size) {
    void *memory = calloc(count, size);
    if (!memory) {
        perror("the benchmark's scene");
        exit(1);
    }
    return memory;
}

static void allocate_texture(bench_scene *scene, int size) {
    scene->texture_size = size;
    scene->texture = allocate(size * size, sizeof(sc_color));
    scene->premultiplied = allocate(size * size, sizeof(uint32_t));
}

static void set_texel(bench_scene *scene, int x, int y, int red, int green, int blue, int alpha) {
    int index = y * scene->texture_size + x;
    scene->texture[index] = SC_RGBA(red, green, blue, alpha);
    scene->premultiplied[index] = SC_RGBA((red * alpha + 127) / 255, (green * alpha + 127) / 255,
                                          (blue * alpha + 127) / 255, alpha);
}

/* ---- Sprites ---- */

/* It fades out over the last quarter of its radius. */
static void make_disc(bench_scene *scene, int size) {
    allocate_texture(scene, size);
    float radius = (float)size / 2;
    for (int y = 0; y < size; y++)
        for (int x = 0; x < size; x++) {
            float inside = radius - hypotf((float)x + 0.5f - radius, (float)y + 0.5f - radius);
            int alpha = (int)lrintf(255 * fminf(1, fmaxf(0, inside / (radius / 4))));
            int blue = (x / (size / 4) ^ y / (size / 4)) & 1 ? 230 : 60;
            set_texel(scene, x, y, x * 255 / (size - 1), y * 255 / (size - 1), blue, alpha);
        }
}

static void make_sprites(bench_scene *scene, int load) {
    uint32_t random = SEED;
    bool is_rotated = scene->kind == SCENE_ROTATED;
    make_disc(scene, is_rotated ? 64 : 32);
    scene->sprite_count = (is_rotated ? ROTATED_SPRITES : SPRITES) * load;
    scene->sprites = allocate(scene->sprite_count, sizeof *scene->sprites);
    for (int i = 0; i < scene->sprite_count; i++) {
        bench_sprite *sprite = &scene->sprites[i];
        if (is_rotated) {
            sprite->x = random_between(&random, 0, BENCH_WIDTH);
            sprite->y = random_between(&random, 0, BENCH_HEIGHT);
            sprite->angle = random_between(&random, 0, 2 * SC_PI);
            sprite->scale = random_between(&random, 0.5f, 2);
        } else {
            sprite->x = (float)(next_random(&random) % BENCH_WIDTH) - 16;
            sprite->y = (float)(next_random(&random) % BENCH_HEIGHT) - 16;
            sprite->scale = 1;
        }
    }
}

/* ---- Meshes ---- */

static void make_wall_texture(bench_scene *scene) {
    uint32_t random = SEED;
    allocate_texture(scene, WALL_TEXTURE_SIZE);
    for (int y = 0; y < WALL_TEXTURE_SIZE; y++)
        for (int x = 0; x < WALL_TEXTURE_SIZE; x++) {
            int grain = (int)(next_random(&random) & 31);
            if ((x ^ y) & 32)
                set_texel(scene, x, y, 208 + grain, 176 + grain, 128 + grain, 255);
            else
                set_texel(scene, x, y, 80 + grain, 112 + grain, 160 + grain, 255);
        }
}

static void start_mesh(bench_scene *scene, int vertices, int quads) {
    make_wall_texture(scene);
    scene->vertices = allocate(vertices, sizeof *scene->vertices);
    scene->indices = allocate(6 * (size_t)quads, sizeof *scene->indices);
}

/* Darker with distance, and a little different in each channel. */
static void add_vertex(bench_scene *scene, uint32_t *random, sc_vec3 position, float u, float v) {
    float light = 1 / (1 - position.z * 0.04f);
    sc_color color = SC_BLACK;
    for (int shift = 16; shift >= 0; shift -= 8)
        color |= (sc_color)(255 * light * random_between(random, 0.7f, 1)) << shift;
    scene->vertices[scene->vertex_count++] = (sc_vertex){position, u, v, color};
}

static void add_quad(bench_scene *scene, int a, int b, int c, int d) {
    const uint32_t corners[] = {a, b, c, a, c, d};
    memcpy(scene->indices + scene->index_count, corners, sizeof corners);
    scene->index_count += 6;
}

/* Joins the vertices that were just added, row by row. */
static void add_grid(bench_scene *scene, int columns, int rows) {
    int first = scene->vertex_count - (columns + 1) * (rows + 1);
    for (int row = 0; row < rows; row++)
        for (int column = 0; column < columns; column++) {
            int corner = first + row * (columns + 1) + column;
            add_quad(scene, corner, corner + 1, corner + columns + 2, corner + columns + 1);
        }
}

static void add_crate(bench_scene *scene, uint32_t *random) {
    float angle = random_between(random, 0, 2 * SC_PI);
    float radius = random_between(random, 1.5f, 3.3f);
    sc_vec3 center = {radius * cosf(angle), radius * sinf(angle),
                      -random_between(random, 3.5f, 16)};
    float half = random_between(random, 0.4f, 0.8f);
    float yaw = random_between(random, 0, 2 * SC_PI);
    float pitch = random_between(random, 0, 2 * SC_PI);
    for (int face = 0; face < 6; face++) {
        float side = face & 1 ? -half : half;
        for (int corner = 0; corner < 4; corner++) {
            float u = corner == 1 || corner == 2, v = corner > 1, at[3];
            at[face / 2] = side;
            at[(face / 2 + 1) % 3] = side * (2 * u - 1);
            at[(face / 2 + 2) % 3] = half * (2 * v - 1);
            float depth = at[2] * cosf(yaw) - at[0] * sinf(yaw);
            sc_vec3 turned = {at[0] * cosf(yaw) + at[2] * sinf(yaw),
                              at[1] * cosf(pitch) - depth * sinf(pitch),
                              at[1] * sinf(pitch) + depth * cosf(pitch)};
            add_vertex(scene, random, sc_vec3_add(center, turned), u / 2, v / 2);
        }
        int last = scene->vertex_count - 1;
        add_quad(scene, last - 3, last - 2, last - 1, last);
    }
}

/* A tube that closes at its far end, with crates in it. */
static void make_tunnel(bench_scene *scene, int load) {
    enum { SIDES = 24, RINGS = 24, CRATES = 71 };
    uint32_t random = SEED;
    start_mesh(scene, load * ((SIDES + 1) * (RINGS + 1) + CRATES * 24),
               load * (SIDES * RINGS + CRATES * 6));
    for (int copy = 0; copy < load; copy++) {
        for (int ring = 0; ring <= RINGS; ring++)
            for (int side = 0; side <= SIDES; side++) {
                float angle = (float)(side % SIDES) * 2 * SC_PI / SIDES;
                float radius = ring == RINGS ? 0 : 4 + (float)copy / 8;
                add_vertex(scene, &random,
                           sc_v3(radius * cosf(angle), radius * sinf(angle), -3 - (float)ring),
                           (float)side / 4, (float)ring / 4);
            }
        add_grid(scene, SIDES, RINGS);
        for (int crate = 0; crate < CRATES; crate++)
            add_crate(scene, &random);
    }
}

static void make_lit(bench_scene *scene, int load) {
    make_tunnel(scene, load);
    scene->is_bilinear = scene->is_lit = true;
}

/* A rippled sheet that just fills the screen. More load lays more sheets over it. */
static void make_small(bench_scene *scene, int load) {
    enum { COLUMNS = 250, ROWS = 200 };
    uint32_t random = SEED;
    start_mesh(scene, load * (COLUMNS + 1) * (ROWS + 1), load * COLUMNS * ROWS);
    for (int copy = 0; copy < load; copy++) {
        for (int row = 0; row <= ROWS; row++)
            for (int column = 0; column <= COLUMNS; column++) {
                float ripple = sinf((float)column * 0.1f + (float)copy) * cosf((float)row * 0.1f);
                float depth = 5 + (float)row * 0.02f + ripple / 2, reach = depth / BENCH_FOCAL;
                float x = (2.f * (float)column / COLUMNS - 1) * reach * BENCH_WIDTH / BENCH_HEIGHT;
                float y = (2.f * (float)row / ROWS - 1) * reach;
                add_vertex(scene, &random, sc_v3(x, y, -depth), x / 2 + 8, y / 2 + 8);
            }
        add_grid(scene, COLUMNS, ROWS);
    }
}

/* ---- Vector shapes ---- */

static void make_card(bench_shape *card, uint32_t *random) {
    card->area.x = random_between(random, -64, BENCH_WIDTH);
    card->area.y = random_between(random, -32, BENCH_HEIGHT);
    card->area.width = random_between(random, 40, 200);
    card->area.height = random_between(random, 32, 96);
    card->radius = random_between(random, 4, 16);
}

static void make_blob(bench_shape *blob, uint32_t *random) {
    float x = random_between(random, 0, BENCH_WIDTH), y = random_between(random, 0, BENCH_HEIGHT);
    float reach = random_between(random, 16, 128);
    for (int i = 0; i <= 3 * BENCH_BLOB_CURVES; i++) {
        blob->points[i].x = x + random_between(random, -reach, reach);
        blob->points[i].y = y + random_between(random, -reach, reach);
    }
}

static void make_chart(bench_shape *chart, uint32_t *random) {
    float x = random_between(random, 0, BENCH_WIDTH - 8 * BENCH_CHART_POINTS);
    float y = random_between(random, 0, BENCH_HEIGHT);
    for (int i = 0; i < BENCH_CHART_POINTS; i++) {
        y += random_between(random, -20, 20);
        chart->points[i] = sc_v2(x + 8 * (float)i, y);
    }
}

/* The three scenes take their numbers in turn from one sequence. */
static void make_shapes(bench_scene *scene, int load) {
    static const struct {
        int count, points;
        void (*make)(bench_shape *shape, uint32_t *random);
    } kinds[] = {{2000, 1, make_card},
                 {1000, 1 + 3 * BENCH_BLOB_CURVES, make_blob},
                 {100, BENCH_CHART_POINTS, make_chart}};
    uint32_t random = SEED;
    for (unsigned kind = 0; kind <= scene->kind - SCENE_CARDS; kind++) {
        free(scene->shapes);
        free(scene->points);
        scene->shape_count = kinds[kind].count * load;
        scene->shapes = allocate(scene->shape_count, sizeof *scene->shapes);
        scene->points = allocate(scene->shape_count, kinds[kind].points * sizeof(sc_vec2));
        for (int i = 0; i < scene->shape_count; i++) {
            scene->shapes[i].points = scene->points + (ptrdiff_t)i * kinds[kind].points;
            kinds[kind].make(&scene->shapes[i], &random);
            scene->shapes[i].color = 0xc0000000 | next_random(&random) >> 8;
        }
    }
}

static void make_crowd(bench_scene *scene, int load) {
    make_wall_texture(scene);
    scene->is_bilinear = true;
    scene->crowd = allocate(1, sizeof *scene->crowd);
    crowd_make(scene->crowd, load);
}

bool bench_scene_make(bench_scene *scene, const char *name, int load) {
    static const struct {
        const char *name;
        scene_kind kind;
        void (*make)(bench_scene *scene, int load);
    } known[] = {{"sprites", SCENE_SPRITES, make_sprites},
                 {"rotated-nearest", SCENE_ROTATED, make_sprites},
                 {"rotated-bilinear", SCENE_ROTATED, make_sprites},
                 {"tunnel-nearest", SCENE_MESH, make_tunnel},
                 {"tunnel-bilinear", SCENE_MESH, make_tunnel},
                 {"small-nearest", SCENE_MESH, make_small},
                 {"small-bilinear", SCENE_MESH, make_small},
                 {"lit", SCENE_MESH, make_lit},
                 {"panel", SCENE_PANEL, NULL},
                 {"panel-clock", SCENE_CLOCK, NULL},
                 {"cards", SCENE_CARDS, make_shapes},
                 {"blobs", SCENE_BLOBS, make_shapes},
                 {"charts", SCENE_CHARTS, make_shapes},
                 {"crowd", SCENE_CROWD, make_crowd}};
    for (size_t i = 0; i < sizeof known / sizeof *known; i++)
        if (strcmp(name, known[i].name) == 0) {
            *scene = (bench_scene){.kind = known[i].kind, .is_bilinear = strstr(name, "bilinear")};
            if (known[i].make)
                known[i].make(scene, load);
            return true;
        }
    return false;
}

void bench_scene_free(bench_scene *scene) {
    free(scene->texture);
    free(scene->premultiplied);
    free(scene->sprites);
    free(scene->vertices);
    free(scene->indices);
    free(scene->shapes);
    free(scene->points);
    free(scene->crowd);
}
