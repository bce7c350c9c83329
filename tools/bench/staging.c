#include "tools/bench/staging.h"

#include "tools/bench/lit.h"

bool bench_upload(bench_stage *stage) {
    const bench_scene *scene = &stage->scene;
    if (!scene->texture)
        return true;
    sc_texture_desc texture = {
        .width = scene->texture_size, .height = scene->texture_size, .pixels = scene->texture};
    stage->texture = sc_create_texture(stage->engine, &texture, NULL);
    if (scene->crowd)
        return stage->texture.id && bench_upload_crowd(stage);
    if (scene->kind != SCENE_MESH)
        return stage->texture.id != 0;
    sc_mesh_desc mesh = {.vertices = scene->vertices,
                         .vertex_count = scene->vertex_count,
                         .indices = scene->indices,
                         .index_count = scene->index_count};
    stage->mesh = sc_create_mesh(stage->engine, &mesh, NULL);
    return stage->texture.id && stage->mesh.id;
}

static float shift_of(const bench_stage *stage) {
    enum { PLACES = 7 }; /* more than there are surfaces, which keep their pictures */
    return stage->scene.kind == SCENE_CLOCK ? 0 : (float)(stage->frame % PLACES);
}

void bench_set_camera(const bench_stage *stage, sc_channel *view) {
    sc_vec3 position = {shift_of(stage) / 500, 0, 0};
    sc_set_camera(view, &(sc_camera){position, position, .near = BENCH_NEAR, .far = BENCH_FAR,
                                     .antialias = stage->antialias});
}

static void draw_shape(sc_channel *view, scene_kind kind, const bench_shape *shape) {
    const sc_vec2 *at = shape->points;
    if (kind == SCENE_CARDS) {
        sc_rounded_rectangle(view, shape->area, shape->radius, shape->color);
    } else if (kind == SCENE_CHARTS) {
        sc_polyline(view, at, BENCH_CHART_POINTS, BENCH_CHART_WIDTH, shape->color);
    } else {
        sc_begin_path(view);
        sc_move_to(view, *at);
        for (int curve = 0; curve < BENCH_BLOB_CURVES; curve++, at += 3)
            sc_cubic_to(view, at[1], at[2], at[3]);
        sc_fill(view, SC_FILL_NONZERO, shape->color);
    }
}

/* Only the clock changes, unless the whole panel is shifted. */
static void draw_panel(const bench_stage *stage, sc_channel *view) {
    enum { COLUMNS = 20, ROWS = 10, WIDTH = BENCH_WIDTH / COLUMNS, HEIGHT = 100, TOP = 72 };
    for (int i = 0; i < COLUMNS * ROWS; i++) {
        int x = i % COLUMNS * WIDTH + 4, y = i / COLUMNS * HEIGHT + TOP;
        sc_rounded_rectangle(view, (sc_rect){x, y, WIDTH - 8, HEIGHT - 8}, 10,
                             SC_RGBA(90, 120, 200, 160));
        sc_text(view, x + 10, y + 10, SC_WHITE, "Sensor %d", i + 1);
    }
    sc_draw_text(view, &(sc_text_style){.size = 48}, 16, 8, "12:%02d:%02d", stage->frame / 60 % 60,
                 stage->frame % 60);
}

static void draw_mesh(const bench_stage *stage, sc_channel *view, sc_filter filter) {
    sc_material material = {.texture = stage->texture, .filter = filter};
    bench_set_camera(stage, view);
    if (stage->scene.is_lit) {
        sc_set_light(view, &lit_sun);
        sc_set_shadows(view, &lit_shadows);
        sc_set_point_lights(view, lit_lamps, LIT_LAMPS);
        material.specular = LIT_SPECULAR;
        material.shininess = LIT_SHININESS;
    }
    sc_draw_mesh(view, stage->mesh, &material, NULL);
}

static void draw(const bench_stage *stage, sc_channel *view) {
    const bench_scene *scene = &stage->scene;
    const bench_sprite *sprite = scene->sprites, *end = sprite + scene->sprite_count;
    sc_filter filter = scene->is_bilinear ? SC_FILTER_BILINEAR : SC_FILTER_NEAREST;
    sc_clear(view, BENCH_BACKGROUND);
    sc_translate(view, sc_v2(shift_of(stage), 0));
    switch (scene->kind) {
    case SCENE_SPRITES:
        for (; sprite < end; sprite++)
            sc_sprite(view, stage->texture, sprite->x, sprite->y);
        break;
    case SCENE_ROTATED:
        for (; sprite < end; sprite++)
            sc_draw_sprite(view, &(sc_sprite_desc){.texture = stage->texture,
                                                   .x = sprite->x,
                                                   .y = sprite->y,
                                                   .pivot = {0.5f, 0.5f},
                                                   .rotation = sprite->angle,
                                                   .scale = sprite->scale,
                                                   .filter = filter});
        break;
    case SCENE_MESH:
        draw_mesh(stage, view, filter);
        break;
    case SCENE_PANEL:
    case SCENE_CLOCK:
        draw_panel(stage, view);
        break;
    case SCENE_CROWD:
        bench_draw_crowd(stage, view);
        break;
    default:
        for (int i = 0; i < scene->shape_count; i++)
            draw_shape(view, scene->kind, &scene->shapes[i]);
    }
}

static bool show_frames(bench_stage *stage, int count) {
    for (int frame = 0; frame < count; frame++) {
        if (sc_begin_frame(stage->engine) != SC_FRAME_READY)
            return false;
        sc_channel *view = sc_open_channel(stage->engine, 0);
        draw(stage, view);
        stage->frame++;
        sc_close_channel(view);
        sc_end_frame(stage->engine);
    }
    sc_finish_frames(stage->engine);
    return true;
}

bool bench_show_frame(void *stage) {
    return show_frames(stage, 1);
}

bool bench_show_burst(void *stage) {
    return show_frames(stage, BURST_FRAMES);
}
