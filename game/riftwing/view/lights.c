/* Of all that could give light, the few that the view would miss most are kept. */
#include "lights.h"

#define FIRELIGHT SC_RGB(255, 150, 130)

enum { MOST_LIGHTS = 12 };

typedef struct shortlist {
    const scene *stage;
    sc_point_light lights[MOST_LIGHTS]; /* the most important first */
    float importance[MOST_LIGHTS];
    int count;
} shortlist;

static void offer(shortlist *best, sc_vec3 at, sc_color color, float intensity, float range) {
    if (intensity <= 0 || !sc_sphere_in_view(best->stage->view, at, range))
        return;
    float importance =
        intensity * range / (distance_between(at, best->stage->camera.position) + range);
    if (best->count == MOST_LIGHTS && importance <= best->importance[MOST_LIGHTS - 1])
        return;
    best->count = lesser(best->count + 1, MOST_LIGHTS);
    int place = best->count - 1;
    for (; place > 0 && best->importance[place - 1] < importance; place--) {
        best->lights[place] = best->lights[place - 1];
        best->importance[place] = best->importance[place - 1];
    }
    best->lights[place] = (sc_point_light){
        .position = at, .color = color | SC_BLACK, .intensity = intensity, .range = range};
    best->importance[place] = importance;
}

static void offer_flashes(shortlist *best, const particles *pool) {
    for (const particle *each = pool->items; each < pool->items + pool->count; each++) {
        if (each->kind != PARTICLE_FLASH)
            continue;
        float left = 1 - (float)each->age / (float)each->life;
        offer(best, each->position, color_product(each->color, FIRELIGHT), 1.5f * left,
              sc_clamp(2.2f * (each->size + each->growth), 0, 220));
    }
}

static void offer_shots(shortlist *best, moment now) {
    for (const shot *each = now.state->shots; each < now.state->shots + MAX_SHOTS; each++) {
        if (each->life == 0)
            continue;
        sc_color color = each->kind == SHOT_LASER     ? pilot_color(each->owner)
                         : each->kind == SHOT_MISSILE ? AMBER
                                                      : RED;
        offer(best, position_at(now, each->position, each->velocity), color, 1, 48);
    }
}

/* A swarm's would be too many to tell apart. */
static void offer_engines(shortlist *best, moment now) {
    for (int i = 0; i < now.state->ship_count; i++) {
        const ship *craft = &now.state->ships[i];
        if (!is_flying(craft) || craft->kind == SHIP_MITE)
            continue;
        const exhaust *engine = &exhaust_of[craft->kind];
        pose placed = ship_pose(now, i);
        float thrust = (float)craft->speed / (float)traits_of[craft->kind].speed;
        sc_vec3 flame = {0, engine->nozzle.y, engine->nozzle.z + engine->size};
        offer(best, pose_point(&placed, flame), engine->color, 0.55f * thrust,
              20 + 3 * engine->size);
    }
}

void lights_shine(const scene *stage, const particles *pool) {
    if (stage->level == QUALITY_LOW)
        return;
    shortlist best = {.stage = stage};
    offer_flashes(&best, pool);
    offer_shots(&best, stage->now);
    offer_engines(&best, stage->now);
    sc_set_point_lights(stage->view, best.lights, best.count);
}
