/* Cross-hairs, brackets on the target, and an arrow to a foe when none is in view. */
#include "sights.h"

#include "../art/palette.h"

#include <math.h>

#define SIGHT_DISTANCE 260.0f

static void draw_cross_hairs(const scene *stage, const page *canvas, int index) {
    pose own = ship_pose(stage->now, index);
    sc_vec2 pixel;
    if (!sc_project(stage->view, pose_point(&own, sc_v3(0, 0, -SIGHT_DISTANCE)), &pixel))
        return;
    page middle = page_from(canvas, pixel);
    sc_color color = sc_with_opacity(GREEN, 0.9f);
    sc_ring(canvas->view, pixel, 7 * canvas->unit, 2.4f * canvas->unit, sc_with_opacity(INK, 0.3f));
    sc_ring(canvas->view, pixel, 7 * canvas->unit, canvas->unit, color);
    page_line(&middle, sc_v2(-14, 0), sc_v2(-7, 0), color);
    page_line(&middle, sc_v2(14, 0), sc_v2(7, 0), color);
    page_line(&middle, sc_v2(0, 7), sc_v2(0, 11), color);
}

/* Edged with white, since red alone is lost against the cliffs. */
static void draw_pointer(const page *canvas, float y, sc_vec2 direction, float size,
                         sc_color color) {
    page_arrow(canvas, 0, y, sc_vec2_scale(direction, size + 1.2f), SC_WHITE);
    page_arrow(canvas, 0, y, sc_vec2_scale(direction, size), color);
}

static void draw_brackets(const page *middle, float reach, float health) {
    for (int corner = 0; corner < 4; corner++) {
        sc_vec2 sign = {corner % 2 ? 1 : -1, corner < 2 ? 1 : -1}, tip = sc_vec2_scale(sign, reach);
        page_line(middle, tip, sc_v2(tip.x - 4 * sign.x, tip.y), SC_WHITE);
        page_line(middle, tip, sc_v2(tip.x, tip.y - 4 * sign.y), SC_WHITE);
    }
    if (health < 1)
        page_bar(middle, (sc_rect){-reach, -reach - 5, 2 * reach, 2}, health, RED);
}

/* False if the ship is out of view. */
static bool mark_ship(const scene *stage, const page *canvas, int index, bool is_target) {
    const ship *craft = &stage->now.state->ships[index];
    const ship_traits *traits = &traits_of[craft->kind];
    sc_vec3 at = position_at(stage->now, craft->position, craft->velocity);
    sc_vec2 pixel, top, size = sc_view_size(stage->view);
    if (!sc_project(stage->view, at, &pixel) ||
        !sc_project(stage->view, moved(at, UP, to_metres(traits->radius)), &top) || pixel.x < 0 ||
        pixel.y < 0 || pixel.x > size.x || pixel.y > size.y)
        return false;
    page middle = page_from(canvas, pixel);
    float reach = fminf(sc_vec2_length(sc_vec2_sub(top, pixel)) / canvas->unit + 5, 45);
    if (is_target)
        draw_brackets(&middle, reach, (float)craft->hull / (float)traits->hull);
    else
        draw_pointer(&middle, -reach - 2, sc_v2(0, 1), 2.6f,
                     index < MAX_PILOTS ? pilot_color(index) : RED);
    return true;
}

static void point_towards(const scene *stage, const page *canvas, sc_vec3 place) {
    const sc_camera *eye = &stage->camera;
    sc_quat facing = sc_quat_look(sc_vec3_sub(eye->target, eye->position), eye->up);
    sc_vec3 seen = sc_quat_rotate(sc_quat_inverse(facing), sc_vec3_sub(place, eye->position));
    if (seen.z > 0) /* behind: the way there is to turn, and never to loop */
        seen.x += copysignf(seen.z, seen.x);
    sc_vec2 direction = sc_vec2_normalize(sc_v2(seen.x, -seen.y));
    sc_vec2 half = sc_vec2_scale(sc_view_size(stage->view), 0.5f);
    page tip = page_from(
        canvas, sc_v2(half.x * (1 + 0.6f * direction.x), half.y * (1 + 0.7f * direction.y)));
    draw_pointer(&tip, 0, direction, 7, RED);
}

void sights_draw(const scene *stage, const page *canvas, int index) {
    const world *state = stage->now.state;
    sc_vec3 here = to_space(state->ships[index].position), nearest = here;
    float least = INFINITY;
    bool foe_in_view = false;
    for (int i = 0; i < state->ship_count; i++) {
        const ship *other = &state->ships[i];
        bool is_target = i == state->pilots[index].target;
        if (i == index || !is_flying(other) || (other->kind == SHIP_MITE && !is_target))
            continue;
        bool in_view = mark_ship(stage, canvas, i, is_target);
        float distance = distance_between(here, to_space(other->position));
        bool is_foe = i >= MAX_PILOTS ? other->kind != SHIP_MITE : state->setup.mode == MODE_DUEL;
        foe_in_view |= is_foe && in_view;
        if (is_foe && distance < least) {
            least = distance;
            nearest = to_space(other->position);
        }
    }
    if (!foe_in_view && least < INFINITY)
        point_towards(stage, canvas, nearest);
    draw_cross_hairs(stage, canvas, index);
}
