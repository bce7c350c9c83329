/* Cross-hairs, brackets on the target, and an arrow to a foe when none is in view. */
#include "sights.h"

#include "../art/palette.h"
#include "marks.h"

#include <math.h>

#define SIGHT_DISTANCE 260.0f

static void draw_hair(sc_channel *view, float unit, sc_vec2 from, sc_vec2 way, sc_color color) {
    sc_line(view, from, sc_vec2_add(from, sc_vec2_scale(way, unit)), 0.4f + 0.8f * unit, color);
}

static void draw_cross_hairs(const scene *stage, float unit, int index) {
    sc_channel *view = stage->view;
    pose own = ship_pose(stage->now, index);
    sc_vec2 at;
    if (!sc_project(view, pose_point(&own, sc_v3(0, 0, -SIGHT_DISTANCE)), &at))
        return;
    sc_color color = sc_with_opacity(GREEN, 0.9f);
    float radius = 7 * unit;
    sc_ring(view, at, radius, 2.4f * unit, sc_with_opacity(INK, 0.45f));
    sc_ring(view, at, radius, unit, color);
    draw_hair(view, unit, sc_v2(at.x - radius, at.y), sc_v2(-7, 0), color);
    draw_hair(view, unit, sc_v2(at.x + radius, at.y), sc_v2(7, 0), color);
    draw_hair(view, unit, sc_v2(at.x, at.y + radius), sc_v2(0, 4), color);
}

/* Edged with white, since red alone is lost against the cliffs. */
static void draw_pointer(sc_channel *view, float unit, sc_vec2 at, sc_vec2 direction, float size,
                         sc_color color) {
    draw_arrow(view, at, sc_vec2_scale(direction, (size + 1.2f) * unit), SC_WHITE);
    draw_arrow(view, at, sc_vec2_scale(direction, size * unit), color);
}

/* Over a dark copy, since white alone is lost against ice. */
static void draw_brackets(sc_channel *view, float unit, sc_vec2 at, float reach, float health) {
    float thickness = roundf(1.1f * unit), length = roundf(5 * unit), edge = ceilf(unit / 3);
    for (int i = 0; i < 2 * 4; i++) {
        bool is_dark = i < 4, is_right = i % 2, is_low = i / 2 % 2;
        float x = roundf(at.x + (is_right ? reach : -reach)), grown = is_dark ? edge : 0;
        float y = roundf(at.y + (is_low ? reach : -reach));
        for (int arm = 0; arm < 2; arm++) {
            float width = arm ? thickness : length, height = arm ? length : thickness;
            sc_rectangle(view,
                         (sc_rect){x - (is_right ? width : 0) - grown,
                                   y - (is_low ? height : 0) - grown, width + 2 * grown,
                                   height + 2 * grown},
                         is_dark ? INK : SC_WHITE);
        }
    }
    if (health < 1)
        draw_gauge(view, (sc_rect){at.x - reach, at.y - reach - 5 * unit, 2 * reach, 2 * unit},
                   unit, health, RED);
}

/* False if the ship is out of view. */
static bool mark_ship(const scene *stage, float unit, int index, bool is_target) {
    const ship *craft = &stage->now.state->ships[index];
    const ship_traits *traits = &traits_of[craft->kind];
    sc_vec3 at = position_at(stage->now, craft->position, craft->velocity);
    sc_vec2 pixel, top, size = sc_view_size(stage->view);
    if (!sc_project(stage->view, at, &pixel) ||
        !sc_project(stage->view, moved(at, UP, to_metres(traits->radius)), &top) || pixel.x < 0 ||
        pixel.y < 0 || pixel.x > size.x || pixel.y > size.y)
        return false;
    float reach = fminf(sc_vec2_length(sc_vec2_sub(top, pixel)) + 5 * unit, 45 * unit);
    if (is_target)
        draw_brackets(stage->view, unit, pixel, reach,
                      (float)craft->hull / (float)full_hull_of(stage->now.state, craft));
    else if (!is_shielded(stage->now.state, craft))
        draw_pointer(stage->view, unit, sc_v2(pixel.x, pixel.y - reach - 2 * unit), sc_v2(0, 1),
                     2.6f, index < MAX_PILOTS ? pilot_color(index) : RED);
    return true;
}

static void point_towards(const scene *stage, float unit, sc_vec3 place, float size,
                          sc_color color) {
    const sc_camera *eye = &stage->camera;
    sc_quat facing = sc_quat_look(sc_vec3_sub(eye->target, eye->position), eye->up);
    sc_vec3 seen = sc_quat_rotate(sc_quat_inverse(facing), sc_vec3_sub(place, eye->position));
    if (seen.z > 0) /* behind: the way there is to turn, and never to loop */
        seen.x += copysignf(seen.z, seen.x);
    sc_vec2 direction = sc_vec2_normalize(sc_v2(seen.x, -seen.y));
    sc_vec2 half = sc_vec2_scale(sc_view_size(stage->view), 0.5f);
    sc_vec2 tip = {half.x * (1 + 0.6f * direction.x), half.y * (1 + 0.7f * direction.y)};
    draw_pointer(stage->view, unit, tip, direction, size, color);
}

/* Those in view show their aim themselves. */
static void point_at_gunners(const scene *stage, float unit, int index) {
    const world *state = stage->now.state;
    for (const volley *salvo = state->volleys; salvo < state->volleys + MAX_VOLLEYS; salvo++) {
        sc_vec3 gunner = to_space(state->ships[salvo->gunner].position);
        if (is_under_way(salvo) && salvo->quarry == index &&
            !sc_sphere_in_view(stage->view, gunner, 1))
            point_towards(stage, unit, gunner, state->tick / 5 % 2 ? 11 : 9, AMBER);
    }
}

void sights_draw(const scene *stage, float unit, int index) {
    const world *state = stage->now.state;
    sc_vec3 here = to_space(state->ships[index].position), nearest = here;
    float least = INFINITY;
    bool foe_in_view = false;
    for (int i = 0; i < state->ship_count; i++) {
        const ship *other = &state->ships[i];
        bool is_target = i == state->pilots[index].target;
        if (i == index || !is_flying(other) || (other->kind == SHIP_MITE && !is_target))
            continue;
        bool in_view = mark_ship(stage, unit, i, is_target);
        float distance = distance_between(here, to_space(other->position));
        bool is_foe = i >= MAX_PILOTS ? other->kind != SHIP_MITE : state->setup.mode == MODE_DUEL;
        foe_in_view |= is_foe && in_view;
        if (is_foe && distance < least) {
            least = distance;
            nearest = to_space(other->position);
        }
    }
    if (!foe_in_view && least < INFINITY)
        point_towards(stage, unit, nearest, 7, RED);
    point_at_gunners(stage, unit, index);
    draw_cross_hairs(stage, unit, index);
}
