/* Gunners who take aim, and the boss's shields and lance. */
#include "threats.h"

#include "../art/palette.h"

#include <math.h>

#define SHIELD_COLOR SC_RGB(110, 190, 255)
#define LANCE_COLOR SC_RGB(214, 60, 255)

static sc_vec3 place_of(const scene *stage, const ship *craft) {
    return position_at(stage->now, craft->position, craft->velocity);
}

/* In front of a ship's own model, which would hide it. */
static sc_vec3 face_of(const scene *stage, const ship *craft) {
    sc_vec3 at = place_of(stage, craft);
    sc_vec3 towards_eye = sc_vec3_normalize(sc_vec3_sub(stage->camera.position, at));
    return moved(at, towards_eye, to_metres(traits_of[craft->kind].radius));
}

/* Fades as it fills the view, where it would hide the game and cost the most. */
static void draw_sprite(const scene *stage, texture_name texture, sc_blend blend, sc_vec3 at,
                        float size, sc_color color) {
    float looming = size / (distance_between(at, stage->camera.position) + 1);
    color = sc_with_opacity(color, smooth_step(1.1f, 0.6f, looming));
    sc_material material = glowing(stage, texture);
    material.blend = blend;
    if (color >> 24)
        sc_draw_billboards(stage->view, &material,
                           &(sc_billboard){.position = at, .width = size, .color = color}, 1);
}

/* A ring closes on the gunner, and the shots come when it has. */
static void draw_aiming(const scene *stage, const volley *salvo) {
    const ship *gunner = &stage->now.state->ships[salvo->gunner];
    float left = saturated(((float)salvo->aim_time + stage->now.lag) / salvo->warning);
    sc_vec3 at = face_of(stage, gunner);
    float size = 10 + distance_between(at, stage->camera.position) / 22;
    draw_sprite(stage, TEXTURE_RING, SC_BLEND_ALPHA, at, size * (0.7f + 2.2f * left),
                sc_with_opacity(SC_RGB(255, 30, 70), 3 * (1 - left)));
    draw_sprite(stage, TEXTURE_FLARE, SC_BLEND_ADD, at, size * (1.8f - 1.4f * left), AMBER);
}

static void draw_shields(const scene *stage) {
    const world *state = stage->now.state;
    for (int i = BOSS_SHIP; i <= BOSS_SHIP + BOSS_PARTS && i < state->ship_count; i++) {
        const ship *part = &state->ships[i];
        if (!is_flying(part) || !is_shielded(state, part))
            continue;
        float size = 3.1f * to_metres(traits_of[part->kind].radius);
        float pulse = 0.08f * sc_sin(4 * moment_seconds(stage->now) + (float)i);
        sc_vec3 at = face_of(stage, part);
        draw_sprite(stage, TEXTURE_RING, SC_BLEND_ALPHA, at, size,
                    sc_with_opacity(part->flash ? SC_WHITE : SHIELD_COLOR, 0.8f + pulse));
        draw_sprite(stage, TEXTURE_GLOW, SC_BLEND_ALPHA, at, 1.3f * size,
                    sc_with_opacity(SHIELD_COLOR, 0.55f + pulse));
    }
}

static float distance_to_ray(const scene *stage, sc_vec3 from, sc_vec3 to) {
    sc_vec3 direction = sc_vec3_normalize(sc_vec3_sub(to, from)), eye = stage->camera.position;
    float along = fmaxf(sc_vec3_dot(sc_vec3_sub(eye, from), direction), 0);
    return distance_between(eye, moved(from, direction, along));
}

static void draw_lance(const scene *stage, const ship *boss) {
    const boss_fight *fight = &stage->now.state->boss;
    sc_vec3 from = place_of(stage, boss), to = to_space(fight->impact), core = face_of(stage, boss);
    float ticks = (float)fight->lance_ticks + 1 - stage->now.lag;
    if (fight->lance == LANCE_FIRING) {
        float width = 5 * to_metres(LANCE_RADIUS) * smooth_step(0, 3, ticks) *
                      smooth_step(LANCE_FIRING_TICKS + 2, LANCE_FIRING_TICKS - 8, ticks) *
                      (1 + 0.1f * sc_sin(1.7f * ticks));
        draw_ray(stage, from, to, width, LANCE_COLOR, SC_BLEND_ALPHA);
        draw_ray(stage, from, to, 0.55f * width, SC_WHITE, SC_BLEND_ADD);
        draw_sprite(stage, TEXTURE_FLARE, SC_BLEND_ADD, core, 4 * width, SC_WHITE);
        return;
    }
    bool locked = fight->lance == LANCE_LOCKED;
    float charge =
        (ticks + (locked ? LANCE_CHARGING_TICKS : 0)) / (LANCE_CHARGING_TICKS + LANCE_LOCKED_TICKS);
    sc_color color = !locked ? LANCE_COLOR : fight->lance_ticks / 6 % 2 ? SC_WHITE : RED;
    /* Thinner where it passes close, or it would hide what it warns of. */
    float width = fminf(locked ? 7 : 2 + 3 * charge, 0.3f + distance_to_ray(stage, from, to) / 14);
    draw_ray(stage, from, to, width, color, SC_BLEND_ALPHA);
    draw_sprite(stage, TEXTURE_FLARE, SC_BLEND_ADD, core, 30 + 110 * charge, VIOLET);
    draw_sprite(stage, TEXTURE_RING, SC_BLEND_ALPHA, core, 150 - 120 * fmodf(5 * charge, 1),
                sc_with_opacity(LANCE_COLOR, fmodf(5 * charge, 1)));
    if (locked) /* the place not to be */
        draw_sprite(stage, TEXTURE_RING, SC_BLEND_ALPHA, to_space(fight->mark),
                    3.4f * to_metres(LANCE_RADIUS), color);
}

void threats_draw(const scene *stage) {
    const world *state = stage->now.state;
    const ship *boss = world_boss(state, NULL);
    if (boss && state->boss.stage != BOSS_SINKING)
        draw_shields(stage);
    if (boss && state->boss.lance != LANCE_IDLE)
        draw_lance(stage, boss);
    for (const volley *salvo = state->volleys; salvo < state->volleys + MAX_VOLLEYS; salvo++)
        if (is_under_way(salvo) && salvo->fired == 0 && is_flying(&state->ships[salvo->gunner]))
            draw_aiming(stage, salvo);
}
