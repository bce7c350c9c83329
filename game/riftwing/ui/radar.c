/* Blips for ships and pick-ups. What is out of range sits on the rim. */
#include "radar.h"

#include "../art/palette.h"
#include "../art/shapes.h"
#include "marks.h"

#include <math.h>

#define RADAR_RANGE 650.0f

enum { MOST_MITE_BLIPS = 120 };

typedef struct scope {
    sc_channel *view;
    sc_vec2 dial; /* its middle */
    float radius, unit;
    sc_vec3 middle;
    sc_quat turn;
} scope;

static void draw_blip(const scope *radar, ivec3 position, float size, sc_color color) {
    sc_vec3 offset = sc_quat_rotate(radar->turn, sc_vec3_sub(to_space(position), radar->middle));
    sc_vec2 at = sc_vec2_scale(sc_v2(offset.x, offset.z), 1 / RADAR_RANGE);
    if (sc_vec2_dot(at, at) > 1)
        at = sc_vec2_normalize(at);
    at = sc_vec2_add(radar->dial, sc_vec2_scale(at, radar->radius - 2.5f * radar->unit));
    float side = roundf(size * radar->unit);
    sc_rectangle(radar->view, (sc_rect){at.x - side / 2, at.y - side / 2, side, side}, color);
}

static void draw_face(const scene *stage, sc_vec2 middle, float radius, float unit) {
    sc_channel *view = stage->view;
    sc_vec2 cone[] = {middle,
                      {middle.x - 0.62f * radius, middle.y - 0.76f * radius},
                      {middle.x, middle.y - radius},
                      {middle.x + 0.62f * radius, middle.y - 0.76f * radius}};
    sc_circle(view, middle, radius, sc_with_opacity(INK, 0.66f));
    sc_polygon(view, cone, COUNT_OF(cone), sc_with_opacity(CYAN, 0.16f));
    if (stage->level > QUALITY_LOW)
        sc_ring(view, middle, radius / 2, 0.7f * unit, sc_with_opacity(CYAN, 0.3f));
    sc_ring(view, middle, radius, unit, CYAN);
}

void radar_draw(const scene *stage, sc_vec2 middle, float radius, float unit, int index) {
    const world *state = stage->now.state;
    pose own = ship_pose(stage->now, index);
    scope radar = {stage->view, middle,       radius,
                   unit,        own.position, sc_quat_axis_angle(UP, own.heading)};
    draw_face(stage, middle, radius, unit);

    /* Backwards, so that a hive is drawn over its swarm and pilots over all. */
    int mites_a_blip = 1 + state->mites / MOST_MITE_BLIPS;
    for (int i = state->ship_count - 1; i >= 0; i--) {
        const ship *craft = &state->ships[i];
        if (i == index || !is_flying(craft))
            continue;
        if (i < MAX_PILOTS)
            draw_blip(&radar, craft->position, 3.4f, pilot_color(i));
        else if (craft->kind != SHIP_MITE)
            draw_blip(&radar, craft->position, craft->kind >= SHIP_GUNSHIP ? 4.4f : 2.4f, RED);
        else if (i % mites_a_blip == 0)
            draw_blip(&radar, craft->position, 0.9f, exhaust_of[SHIP_MITE].color);
    }
    for (int i = 0; i < MAX_PICKUPS; i++)
        if (state->pickups[i].kind != PICKUP_NONE && state->tick / 12 % 3)
            draw_blip(&radar, state->pickups[i].position, 2.4f,
                      pickup_color(state->pickups[i].kind));
    draw_arrow(stage->view, middle, sc_v2(0, -3 * unit), SC_WHITE);
}
