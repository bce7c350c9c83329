/* Trails remember where their ships have been. */
#include "trails.h"

#include "../art/palette.h"

#include <string.h>

static int trail_count(const world *state, int index) {
    if (index >= state->ship_count || !is_flying(&state->ships[index]))
        return 0;
    ship_kind kind = state->ships[index].kind;
    return kind == SHIP_RIFTWING ? 2 : kind == SHIP_RAIDER || kind == SHIP_LANCER;
}

static sc_vec3 source_of(moment now, int index, int side) {
    pose placed = ship_pose(now, index);
    sc_vec3 local = index < MAX_PILOTS ? WING_TIP : exhaust_of[now.state->ships[index].kind].nozzle;
    local.x *= side ? -1 : 1;
    return pose_point(&placed, local);
}

void trails_step(trails *all, const world *state) {
    for (int index = 0; index < TRAILED_SHIPS; index++) {
        int interval = index < MAX_PILOTS ? 2 : 6;
        for (int side = 0; side < 2; side++) {
            trail *ribbon = &all->of_ship[index][side];
            if (side >= trail_count(state, index)) {
                ribbon->count = 0;
            } else if (state->tick % interval == 0) {
                memmove(&ribbon->points[1], ribbon->points, sizeof(sc_vec3) * (TRAIL_POINTS - 1));
                ribbon->points[0] = source_of((moment){state, 1}, index, side);
                ribbon->count = lesser(ribbon->count + 1, TRAIL_POINTS);
            }
        }
    }
}

static void draw_trail(const trail *ribbon, const scene *stage, sc_vec3 head, float width,
                       sc_color color) {
    sc_vertex strip[2 * TRAIL_POINTS];
    for (int i = 0; i < ribbon->count; i++) {
        sc_vec3 point = i ? ribbon->points[i] : head;
        sc_vec3 along =
            i ? sc_vec3_sub(ribbon->points[i - 1], point) : sc_vec3_sub(head, ribbon->points[1]);
        sc_vec3 sight = sc_vec3_sub(point, stage->camera.position);
        sc_vec3 side = sc_vec3_normalize(sc_vec3_cross(along, sight));
        float strength = (1 - (float)i / (float)(ribbon->count - 1)) *
                         smooth_step(12 * width, 40 * width, sc_vec3_length(sight));
        for (int edge = 0; edge < 2; edge++) {
            float across = edge ? GLOW_REACH : -GLOW_REACH;
            strip[2 * i + edge] = (sc_vertex){.position = moved(point, side, width * across),
                                              .u = 0.5f + across / 2,
                                              .v = 0.5f,
                                              .color = sc_with_opacity(color, strength)};
        }
    }
    sc_material material = glowing(stage, TEXTURE_GLOW);
    sc_draw_quad_strip(stage->view, &material, strip, 2 * ribbon->count);
}

void trails_draw(const trails *all, const scene *stage) {
    const world *state = stage->now.state;
    for (int index = 0; index < TRAILED_SHIPS; index++) {
        for (int side = 0; side < trail_count(state, index); side++) {
            const trail *ribbon = &all->of_ship[index][side];
            if (ribbon->count < 2 || !sc_sphere_in_view(stage->view, ribbon->points[0], 80))
                continue;
            sc_vec3 head = source_of(stage->now, index, side);
            if (index < MAX_PILOTS)
                draw_trail(
                    ribbon, stage, head, 0.35f,
                    sc_with_opacity(sc_mix_colors(pilot_color(index), SC_WHITE, 0.5f), 0.7f));
            else
                draw_trail(ribbon, stage, head, 1.7f, exhaust_of[state->ships[index].kind].color);
        }
    }
}
