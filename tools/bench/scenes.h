/* The benchmark's scenes, as plain data that every contender draws in its own way. */
#ifndef BENCH_SCENES_H
#define BENCH_SCENES_H

#include <scanout/scene.h>

enum { BENCH_WIDTH = 1920, BENCH_HEIGHT = 1080 };
#define BENCH_BACKGROUND SC_RGB(32, 48, 64)
#define BENCH_SCENE_NAMES                                                                         \
    "sprites, panel, panel-clock, cards, blobs, charts, crowd, lit; or rotated, tunnel or small " \
    "with -nearest or "                                                                           \
    "-bilinear"

/* The camera is at the origin and looks along -z. */
#define BENCH_FOCAL 1.7320508f /* 60 degrees from top to bottom */
#define BENCH_NEAR 0.5f
#define BENCH_FAR 100.f

typedef enum scene_kind {
    SCENE_SPRITES,
    SCENE_ROTATED,
    SCENE_MESH,
    SCENE_PANEL,
    SCENE_CLOCK,
    SCENE_CARDS,
    SCENE_BLOBS,
    SCENE_CHARTS,
    SCENE_CROWD
} scene_kind;

typedef struct bench_sprite {
    float x, y; /* the top left corner, or for SCENE_ROTATED the centre */
    float angle, scale;
} bench_sprite;

enum { BENCH_BLOB_CURVES = 6, BENCH_CHART_POINTS = 100, BENCH_CHART_WIDTH = 3 };

/* A card has an area and a radius. A blob has a start, and three points for each curve. */
typedef struct bench_shape {
    sc_color color;
    sc_rect area;
    float radius;
    sc_vec2 *points;
} bench_shape;

typedef struct bench_scene {
    scene_kind kind;
    bool is_bilinear;
    bool is_lit; /* see lit.h */
    int texture_size;
    sc_color *texture;       /* square, with straight alpha */
    uint32_t *premultiplied; /* the same, for peers that want it so */
    bench_sprite *sprites;
    int sprite_count;
    sc_vertex *vertices;
    uint32_t *indices;
    int vertex_count, index_count;
    bench_shape *shapes;
    sc_vec2 *points;
    int shape_count;
    struct bench_crowd *crowd;
} bench_scene;

/* `load` multiplies the number of sprites, shapes or triangles. False for an unknown name. */
bool bench_scene_make(bench_scene *scene, const char *name, int load);
void bench_scene_free(bench_scene *scene);

#endif
