/* Moving, ageing and drawing particles. */
#include "particles.h"

#include "../art/palette.h"

#include <math.h>

#define MOST_LOOMING 0.75f /* one particle, in heights of the view */
#define MOST_COVER 0.7f    /* all particles together, in squares of the view's height */
#define WIDEST_SPARK 0.02f /* in heights of the view, so that a near one is not a blob */

enum { FAINTEST_ALPHA = 12 };

static float chance(particles *pool, float low, float high) {
    return sc_lerp(low, high, (float)sc_random_int(&pool->dice, 0, UNIT) / UNIT);
}

void particles_add(particles *pool, particle added) {
    added.rotation = chance(pool, -SC_PI, SC_PI);
    if (pool->count < MOST_PARTICLES)
        pool->items[pool->count++] = added;
}

void particles_scatter(particles *pool, particle pattern, int count, float speed) {
    for (int i = 0; i < count; i++) {
        particle added = pattern;
        sc_vec3 direction = sc_vec3_normalize(to_space(roll_offset(&pool->dice, UNIT, UNIT)));
        added.velocity = moved(pattern.velocity, direction, chance(pool, speed / 3, speed));
        added.size *= chance(pool, 0.7f, 1.2f);
        added.life = (int)((float)pattern.life * chance(pool, 0.7f, 1.2f));
        particles_add(pool, added);
    }
}

void particles_step(particles *pool) {
    static const struct {
        float drag, lift;
    } physics[PARTICLE_KINDS] = {[PARTICLE_SMOKE] = {0.94f, 0.004f},
                                 [PARTICLE_FIRE] = {0.92f, 0.003f},
                                 [PARTICLE_RING] = {0.92f, 0},
                                 [PARTICLE_FLASH] = {1, 0},
                                 [PARTICLE_SPARK] = {0.975f, -0.012f}};
    int kept = 0;
    for (int i = 0; i < pool->count; i++) {
        particle each = pool->items[i];
        each.velocity = sc_vec3_scale(each.velocity, physics[each.kind].drag);
        each.velocity.y += physics[each.kind].lift;
        each.position = sc_vec3_add(each.position, each.velocity);
        if (++each.age < each.life)
            pool->items[kept++] = each;
    }
    pool->count = kept;
}

static sc_color color_at(const particle *each, float spent) {
    static const color_stop cooling[] = {
        {0, SC_RGB(255, 255, 220)},        {0.22f, SC_RGB(255, 220, 70)},
        {0.46f, SC_RGB(255, 124, 20)},     {0.62f, SC_RGBA(214, 52, 24, 235)},
        {0.76f, SC_RGBA(56, 36, 40, 170)}, {1, SC_RGBA(44, 36, 46, 0)}};
    if (each->kind == PARTICLE_FIRE)
        return color_ramp(cooling, COUNT_OF(cooling), spent);
    return sc_with_opacity(each->color,
                           each->kind == PARTICLE_SPARK ? 2.5f * (1 - spent) : 1 - spent);
}

static float spent_part(const particle *each, const scene *stage) {
    return saturated(((float)each->age + 1 - stage->now.lag) / (float)each->life);
}

static float size_at(const particle *each, float spent) {
    return each->size + each->growth * (1 - (1 - spent) * (1 - spent) * (1 - spent));
}

/* Its size over its distance: 1 is about the height of the view. */
static float looming(const particle *each, const scene *stage) {
    float size = size_at(each, spent_part(each, stage));
    if (!sc_sphere_in_view(stage->view, each->position, 0.7f * size))
        return 0;
    return size / (distance_between(each->position, stage->camera.position) + 1);
}

/* Particles that fill the view hide the game, and cost the most. So the largest fade out, and the
 * thicker the smoke, the sooner. This finds how large one may loom. */
static float largest_affordable(const float *loomings, int count) {
    enum { STEPS = 32 };
    float areas[STEPS] = {0}, total = 0;
    for (int i = 0; i < count; i++)
        if (loomings[i] < MOST_LOOMING)
            areas[(int)(loomings[i] / MOST_LOOMING * STEPS)] += loomings[i] * loomings[i];
    for (int step = 0; step < STEPS; step++) {
        if (total + areas[step] > MOST_COVER)
            return ((float)step + (MOST_COVER - total) / areas[step]) * MOST_LOOMING / STEPS;
        total += areas[step];
    }
    return MOST_LOOMING;
}

static void draw_particle(const particle *each, const scene *stage, sprite_batch *batch,
                          float opacity) {
    float spent = spent_part(each, stage), size = size_at(each, spent);
    sc_vec3 position = moved(each->position, each->velocity, -stage->now.lag);
    sc_color color = sc_with_opacity(color_at(each, spent), opacity);
    if (color >> 24 < FAINTEST_ALPHA)
        return;
    if (each->kind == PARTICLE_SPARK)
        draw_streak(stage, moved(position, each->velocity, -5), position,
                    fminf(size, WIDEST_SPARK * distance_between(position, stage->camera.position)),
                    color, SC_BLEND_ADD);
    else
        batch_add(batch, (sc_billboard){.position = position,
                                        .width = size,
                                        .rotation = each->rotation,
                                        .color = color});
}

void particles_draw(const particles *pool, const scene *stage) {
    static const texture_name textures[PARTICLE_KINDS] = {[PARTICLE_SMOKE] = TEXTURE_PUFF,
                                                          [PARTICLE_FIRE] = TEXTURE_PUFF,
                                                          [PARTICLE_RING] = TEXTURE_RING,
                                                          [PARTICLE_FLASH] = TEXTURE_FLARE,
                                                          [PARTICLE_SPARK] = TEXTURE_GLOW};
    float loomings[MOST_PARTICLES];
    for (int i = 0; i < pool->count; i++)
        loomings[i] = looming(&pool->items[i], stage);
    float limit = largest_affordable(loomings, pool->count);

    sprite_batch batch;
    for (particle_kind kind = 0; kind < PARTICLE_KINDS; kind++) {
        sc_material material = glowing(stage, textures[kind]);
        if (textures[kind] == TEXTURE_PUFF)
            material.blend = SC_BLEND_ALPHA;
        batch_begin(&batch, stage, material);
        for (int i = 0; i < pool->count; i++)
            if (pool->items[i].kind == kind && loomings[i] > 0)
                draw_particle(&pool->items[i], stage, &batch,
                              smooth_step(limit, 0.7f * limit, loomings[i]));
        batch_flush(&batch);
    }
}
