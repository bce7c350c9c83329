/* Ships, shots and pick-ups: a solid model each, and the lights that go with it. */
#include "actors.h"

#include "../art/palette.h"
#include "blast.h"
#include "threats.h"

#include <math.h>

/* Beyond this a mite is a few pixels, and a speck will do for its model. */
#define MITE_MODEL_DISTANCE 170.0f

typedef struct batches {
    sprite_batch glows, specks;
} batches;

static void add_glow(batches *sprites, sc_vec3 at, float size, sc_color color) {
    float reach = GLOW_REACH * GLOW_TEXELS, margin = GLOW_MARGIN * GLOW_TEXELS;
    batch_add(&sprites->glows, (sc_billboard){.position = at,
                                              .width = GLOW_REACH * size,
                                              .color = color,
                                              .source = {margin, margin, reach, reach}});
}

/* A shadow straight below tells a pilot how high the ship is. */
static void draw_shadow(const scene *stage, const pose *placed) {
    static const sc_vec2 corners[] = {{0, 0}, {0, 1}, {1, 0}, {1, 1}};
    float strength =
        smooth_step(70, 5, placed->position.y - surface_under(stage->now, placed->position));
    if (strength == 0)
        return;
    sc_vertex points[COUNT_OF(corners)];
    for (int i = 0; i < COUNT_OF(corners); i++) {
        sc_vec3 corner =
            sc_vec3_add(placed->position, sc_v3(16 * corners[i].x - 8, 0, 16 * corners[i].y - 8));
        corner.y = surface_under(stage->now, corner) + 0.8f;
        points[i] =
            (sc_vertex){corner, corners[i].x, corners[i].y, sc_with_opacity(INK, 0.6f * strength)};
    }
    sc_material material = glowing(stage, TEXTURE_GLOW);
    material.blend = SC_BLEND_ALPHA;
    sc_draw_triangle_strip(stage->view, &material, points, COUNT_OF(points));
}

static void draw_shield(const scene *stage, int index, const pose *placed) {
    const pilot *flyer = &stage->now.state->pilots[index];
    float strength = flyer->shield > 0 ? (float)stage->now.state->ships[index].flash / 6 : 0;
    if (flyer->deaths > 0)
        strength = fmaxf(strength, 0.6f * saturated((float)flyer->safe_time / TICK_RATE));
    if (strength == 0)
        return;
    sc_material material = glowing(stage, TEXTURE_RING);
    material.blend = SC_BLEND_ALPHA;
    sc_billboard bubble = {.position = placed->position,
                           .width = 15,
                           .height = 10,
                           .color = sc_with_opacity(CYAN, 0.6f * strength)};
    sc_draw_billboards(stage->view, &material, &bubble, 1);
}

static void draw_exhaust(const scene *stage, batches *sprites, int index, const pose *placed) {
    const ship *craft = &stage->now.state->ships[index];
    const exhaust *engine = &exhaust_of[craft->kind];
    float thrust = fminf((float)craft->speed / (float)traits_of[craft->kind].speed, 2);
    float flicker = 1 + 0.08f * sc_sin(moment_seconds(stage->now) * 90 + (float)index);
    sc_vec3 nozzle = engine->nozzle;
    for (int side = 0; side < (engine->nozzle.x > 0 ? 2 : 1); side++, nozzle.x = -nozzle.x) {
        sc_vec3 at = pose_point(placed, nozzle);
        add_glow(sprites, at, engine->size * (0.6f + 0.7f * thrust) * flicker, engine->color);
        if (index < MAX_PILOTS) {
            sc_vec3 flame =
                sc_quat_rotate(placed->rotation, sc_v3(0, 0, 2.6f * thrust * thrust * flicker));
            draw_streak(stage, sc_vec3_add(at, flame), moved(at, flame, -0.5f), 1.5f, CYAN,
                        SC_BLEND_ADD);
        }
    }
}

static void draw_ship(const scene *stage, batches *sprites, int index) {
    const ship *craft = &stage->now.state->ships[index];
    float radius = to_metres(traits_of[craft->kind].radius);
    sc_vec3 position = position_at(stage->now, craft->position, craft->velocity);
    if (!sc_sphere_in_view(stage->view, position, (craft->kind == SHIP_BOSS ? 6 : 2) * radius))
        return;
    if (craft->kind == SHIP_MITE &&
        distance_between(position, stage->camera.position) > MITE_MODEL_DISTANCE) {
        batch_add(&sprites->specks, (sc_billboard){.position = position,
                                                   .width = 5.5f,
                                                   .height = 2.75f,
                                                   .rotation = 0.5f * to_radians(craft->bank)});
        return;
    }
    pose placed = ship_pose(stage->now, index);
    const art *assets = stage->assets;
    sc_mat4 place = sc_mat4_place(placed.position, placed.rotation, 1);
    bool flashes =
        craft->flash > 0 && craft->kind != SHIP_BOSS && !is_shielded(stage->now.state, craft);
    if (craft->kind == SHIP_BOSS && craft->flash > 0) /* only its core is hit */
        add_glow(sprites, position, 5 * radius, SC_WHITE);
    draw_model(stage, index < MAX_PILOTS ? &assets->pilots[index] : &assets->enemies[craft->kind],
               &place, flashes);
    draw_exhaust(stage, sprites, index, &placed);
    if (index < MAX_PILOTS) {
        draw_shadow(stage, &placed);
        draw_shield(stage, index, &placed);
    }
}

static void draw_shot(const scene *stage, batches *sprites, const shot *flying) {
    sc_vec3 at = position_at(stage->now, flying->position, flying->velocity);
    sc_vec3 velocity = to_space(flying->velocity);
    if (!sc_sphere_in_view(stage->view, at, 20))
        return;
    if (flying->kind == SHOT_MISSILE) {
        sc_mat4 place = sc_mat4_place(at, sc_quat_look(velocity, UP), 1);
        draw_model(stage, &stage->assets->missile, &place, false);
        add_glow(sprites, moved(at, sc_vec3_normalize(velocity), -2), 7,
                 flying->owner < MAX_PILOTS ? AMBER : VIOLET);
        return;
    }
    /* Added light turns white against a bright sky, so the halo is painted and only the core added.
     */
    bool is_laser = flying->kind == SHOT_LASER;
    sc_color color = is_laser ? pilot_color(flying->owner) : SC_RGB(255, 30, 70);
    sc_vec3 tail = moved(at, velocity, -0.9f), head = moved(at, velocity, is_laser ? 2.0f : 1.6f);
    float width = 1.5f + distance_between(at, stage->camera.position) / 90;
    draw_streak(stage, tail, head, 1.5f * width, color, SC_BLEND_ALPHA);
    draw_streak(stage, tail, head, 0.6f * width, SC_WHITE, SC_BLEND_ADD);
    add_glow(sprites, sc_vec3_lerp(tail, head, 0.6f), 1.4f * width, color);
}

static void draw_pickup(const scene *stage, batches *sprites, const pickup *item) {
    bool blinked_out = item->life < SECONDS(4) && item->life / 8 % 2;
    if (blinked_out)
        return;
    float time = moment_seconds(stage->now);
    sc_vec3 at =
        moved(position_at(stage->now, item->position, item->velocity), UP, sc_sin(3 * time));
    float scale = 0.3f + 0.9f * smooth_step(25, 110, distance_between(at, stage->camera.position));
    sc_mat4 place = sc_mat4_place(at, sc_quat_euler(3 * time, 0, 0.3f), scale);
    draw_model(stage, &stage->assets->pickups[item->kind], &place, false);
    add_glow(sprites, at, 26 * scale, sc_with_opacity(pickup_color(item->kind), 0.7f));
}

void actors_draw(const scene *stage) {
    const world *state = stage->now.state;
    batches sprites;
    batch_begin(&sprites.glows, stage, glowing(stage, TEXTURE_GLOW));
    batch_begin(&sprites.specks, stage,
                (sc_material){.texture = stage->assets->textures[TEXTURE_MITE],
                              .filter = stage->filter,
                              .clamp = true});
    for (int i = 0; i < state->ship_count; i++)
        if (is_flying(&state->ships[i]))
            draw_ship(stage, &sprites, i);
    batch_flush(&sprites.specks);
    for (int i = 0; i < MAX_SHOTS; i++)
        if (state->shots[i].life > 0)
            draw_shot(stage, &sprites, &state->shots[i]);
    for (int i = 0; i < MAX_PICKUPS; i++)
        if (state->pickups[i].kind != PICKUP_NONE)
            draw_pickup(stage, &sprites, &state->pickups[i]);
    batch_flush(&sprites.glows);
    threats_draw(stage);
    blast_draw(stage);
}
