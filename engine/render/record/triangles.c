/* Lists of 2D triangles: an order for each. */
#include <stddef.h>

#include "engine/render/record/sprites.h"

enum { MAX_TRIANGLE_INDICES = 1 << 24 };

/* What turns values at the corners into a plane. */
typedef struct plane_solver {
    sc_vec2 first_side, second_side;
    double scale, x, y;
} plane_solver;

static flat_plane plane_of(const plane_solver *solver, float a, float b, float c) {
    double first = (double)b - a, second = (double)c - a;
    double across = (first * solver->second_side.y - second * solver->first_side.y) * solver->scale;
    double down = (second * solver->first_side.x - first * solver->second_side.x) * solver->scale;
    return (flat_plane){a + across * solver->x + down * solver->y, across, down};
}

static void sort_pair(sc_vertex_2d *upper, sc_vertex_2d *lower) {
    sc_vertex_2d was_upper = *upper;
    if (lower->position.y < was_upper.position.y) {
        *upper = *lower;
        *lower = was_upper;
    }
}

static void lay_texture(triangle_order *made, const plane_solver *solver, const sprite_look *look,
                        const sc_vertex_2d *corners) {
    sprite *texture = &made->texture;
    sprite_choose_level(look, 0, texture);
    float width = texture->shape.width, height = texture->shape.height;
    texture->shape.u =
        plane_of(solver, corners[0].u * width, corners[1].u * width, corners[2].u * width);
    texture->shape.v =
        plane_of(solver, corners[0].v * height, corners[1].v * height, corners[2].v * height);
}

/* Interface libraries draw their plain shapes from a white texel. A texture that never changes can
 * be read now, and then costs the renderers nothing. */
static bool shows_only_white(const sprite_look *look, const sc_vertex_2d *corners) {
    const image *texture = look->texture;
    if (!texture->is_fixed || corners[0].u != corners[1].u || corners[0].u != corners[2].u ||
        corners[0].v != corners[1].v || corners[0].v != corners[2].v)
        return false;
    pixel_box area = image_area(texture);
    float x = clamp_float(corners[0].u * (float)area.right, 0.5f, (float)area.right - 0.5f);
    float y = clamp_float(corners[0].v * (float)area.bottom, 0.5f, (float)area.bottom - 0.5f);
    float off_center = fabsf(x - (float)(int)x - 0.5f) + fabsf(y - (float)(int)y - 0.5f);
    uint32_t texel = image_row(texture, (int)y)[(int)x] | (texture->is_opaque ? ALPHA_BITS : 0);
    return texel == SC_WHITE && (!look->is_bilinear || off_center < 1.f / 128);
}

static void record_triangle(sc_channel *view, const sprite_look *look, sc_vertex_2d *corners) {
    extent bounds = EMPTY_EXTENT;
    for (int i = 0; i < 3; i++) {
        corners[i].position = channel_to_picture(view, corners[i].position);
        if (!channel_check(view, channel_in_range(corners[i].position), BAD_POSITION) ||
            !channel_check(view, channel_in_range(sc_v2(corners[i].u, corners[i].v)),
                           "a u or a v is NaN or huge"))
            return;
        corners[i].color = order_color(corners[i].color);
        bounds = extent_with(bounds, corners[i].position);
    }
    sort_pair(&corners[0], &corners[1]);
    sort_pair(&corners[1], &corners[2]);
    sort_pair(&corners[0], &corners[1]);
    sc_vec2 top = corners[0].position;
    affine frame = {sc_vec2_sub(corners[1].position, top), sc_vec2_sub(corners[2].position, top),
                    top};
    pixel_box area = channel_pixels_between(view, bounds.low, bounds.high);
    if (box_is_empty(area) || !(fabs(affine_determinant(&frame)) > 1e-12))
        return;

    bool is_shaded = corners[0].color != corners[1].color || corners[0].color != corners[2].color;
    size_t bytes = is_shaded ? sizeof(triangle_order) : offsetof(triangle_order, channels);
    triangle_order *made = channel_append(view, ORDER_TRIANGLE, bytes, 1, area, look->blend);
    if (!made)
        return;
    plane_solver solver = {frame.x_axis, frame.y_axis, 1 / affine_determinant(&frame),
                           area.left + 0.5 - top.x, area.top + 0.5 - top.y};
    for (int i = 0; i < 3; i++)
        made->corners[i] = corners[i].position;
    made->is_shaded = is_shaded;
    made->color = is_shaded ? 0 : corners[0].color;
    made->texture = (sprite){0};
    if (look->texture && !shows_only_white(look, corners))
        lay_texture(made, &solver, look, corners);
    for (int i = 0; is_shaded && i < 4; i++) {
        made->channels[i] =
            plane_of(&solver, corners[0].color >> 8 * i & 255, corners[1].color >> 8 * i & 255,
                     corners[2].color >> 8 * i & 255);
        made->channels[i].origin += 0.5f;
    }
}

static bool makes_sense(const sc_channel *view, const sc_triangles *list, int count) {
    if (!channel_check(view, count >= 0 && count % 3 == 0 && count <= MAX_TRIANGLE_INDICES,
                       "it needs three indices or vertices for each triangle, and 16777216 at "
                       "most") ||
        !channel_check(view, count == 0 || (list->vertices && list->vertex_count > 0),
                       "it has no `vertices`"))
        return false;
    for (int i = 0; list->indices && i < count; i++)
        if (!channel_check(view, list->indices[i] < (uint32_t)list->vertex_count,
                           "an index is past the last vertex"))
            return false;
    return true;
}

void sc_draw_triangles(sc_channel *view, const sc_triangles *list) {
    if (!channel_begin_flat(view, __func__) || !channel_check(view, list, NO_DESCRIPTION))
        return;
    int count = list->indices ? list->index_count : list->vertex_count;
    sprite_look look = {.blend = view->settings.blend,
                        .is_bilinear = filter_is_bilinear(list->filter)};
    if (list->texture.id) {
        look.texture = sprite_texture(view, list->texture);
        if (!look.texture)
            return;
        look.source = image_area(look.texture);
    }
    if (!makes_sense(view, list, count))
        return;
    channel_mark mark = channel_begin_group(view);
    for (int first = 0; first < count && !channel_group_is_refused(view, &mark); first += 3) {
        sc_vertex_2d corners[3];
        for (int i = 0; i < 3; i++)
            corners[i] = list->vertices[list->indices ? (int)list->indices[first + i] : first + i];
        record_triangle(view, &look, corners);
    }
    channel_end_group(view, &mark);
}
