#include "engine/render/record/paths.h"

#include <string.h>

#include "engine/render/paths/outline.h"

/* A longer path is kept beside the buffer, since an order has at most 64 KiB. */
enum { LARGEST_INLINE_PATH = 16 << 10 };

/* A gradient that is steeper than this is a sharp edge anyway, and its planes stay finite. */
#define STEEPEST_PAINT 1e12

bool path_box_is_usable(const sc_channel *view, sc_rect area, float radius) {
    return channel_check(view, area.width >= 0 && area.height >= 0 && radius >= 0,
                         "the width, height or radius is negative or NaN") &&
           area.width > 0 && area.height > 0;
}

static int pixel_before(float edge) {
    return (int)edge - (edge < (float)(int)edge);
}

static bool find_area(const sc_channel *view, const path_builder *path, const path_look *look,
                      pixel_box *area) {
    extent bounds = extent_grown(path->bounds, look->pen ? pen_reach(look->pen) : 0);
    bounds = affine_extent(look->transform, bounds, affine_point);
    if (!channel_check(view, channel_in_range(bounds.low) && channel_in_range(bounds.high),
                       BAD_POSITION))
        return false;
    *area = box_within(view->settings.clip, pixel_before(bounds.low.x), pixel_before(bounds.low.y),
                       -pixel_before(-bounds.high.x), -pixel_before(-bounds.high.y));
    return !box_is_empty(*area) && affine_determinant(look->transform) != 0;
}

static float tame(double value) {
    return (float)fmin(fmax(value, -STEEPEST_PAINT), STEEPEST_PAINT);
}

static void lay_planes(path_paint *details, const affine *frame, pixel_box area) {
    double scale = 1 / affine_determinant(frame);
    double x = area.left + 0.5 - frame->origin.x, y = area.top + 0.5 - frame->origin.y;
    sc_vec2 u = frame->x_axis, v = frame->y_axis;
    details->u =
        (flat_plane){tame((x * v.y - y * v.x) * scale), tame(v.y * scale), tame(-v.x * scale)};
    details->v =
        (flat_plane){tame((y * u.x - x * u.y) * scale), tame(-u.y * scale), tame(u.x * scale)};
}

/* Binning it costs about what two triangles for each point would. It starts a new segment if its
 * tiles might not fit in this one. */
path_order *path_append_order(sc_channel *view, size_t bytes, const path_data *data, pixel_box area,
                              sc_blend blend) {
    int tiles = (box_width(area) / TILE_WIDTH + 2) * (box_height(area) / TILE_HEIGHT + 2);
    if (tiles > view->cursor.weight_left * ENTRIES_PER_WEIGHT)
        view->cursor.weight_left = 0;
    int weight = tiles / ENTRIES_PER_WEIGHT + 1 + 2 * data->point_count;
    return channel_append(view, ORDER_PATH, bytes, weight, area, blend);
}

static void *put(char **next, const void *bytes, size_t size) {
    char *place = memcpy(*next, bytes, size);
    *next += size;
    return place;
}

path_order *path_record(sc_channel *view, const path_builder *path, const path_look *look) {
    const path_data *data = &path->data;
    pixel_box area;
    if (!channel_check(view, !path->fault, path_complaint(path)) || data->verb_count == 0 ||
        !find_area(view, path, look, &area))
        return NULL;
    size_t point_bytes = data->point_count * sizeof(sc_vec2);
    size_t data_bytes = point_bytes + data->verb_count;
    char *apart = data_bytes > LARGEST_INLINE_PATH ? channel_take_memory(view, data_bytes) : NULL;
    if (data_bytes > LARGEST_INLINE_PATH && !apart)
        return NULL;
    size_t bytes = sizeof(path_order) + (look->details ? sizeof(path_paint) : 0) +
                   (look->pen ? sizeof(sc_pen) : 0) + (apart ? 0 : data_bytes);
    path_order *made = path_append_order(view, bytes, data, area, look->blend);
    if (!made)
        return NULL;
    *made =
        (path_order){made->header,
                     look->paint,
                     view->clip_count % SC_MAX_CLIPS,
                     look->is_even_odd,
                     look->color,
                     *look->transform,
                     look->transform == &view->settings.camera.map ? view->settings.camera.zoom : 1,
                     .data = *data};
    char *next = (char *)(made + 1);
    if (look->details) {
        lay_planes(look->details, &look->frame, area);
        made->details = put(&next, look->details, sizeof(path_paint));
    }
    if (look->pen)
        made->pen = put(&next, look->pen, sizeof(sc_pen));
    next = apart ? apart : next;
    made->data.points = put(&next, data->points, point_bytes);
    made->data.verbs = put(&next, data->verbs, data->verb_count);
    return made;
}

void path_record_shape(sc_channel *view, const path_builder *path, sc_fill_rule rule,
                       const sc_pen *pen, sc_color color) {
    const gradient_setting *gradient = &view->settings.gradient;
    path_look look = {gradient->paint,
                      order_color(color),
                      view->settings.blend,
                      rule == SC_FILL_EVEN_ODD,
                      pen,
                      .transform = &view->settings.camera.map};
    if (gradient->paint == PAINT_COLOR) {
        look.blend = channel_smooth_blend(view, color);
        path_record(view, path, &look);
    } else if (gradient->ramp) {
        look.frame = affine_within(look.transform, gradient->frame);
        look.details = &(path_paint){.ramp = gradient->ramp};
        path_record(view, path, &look);
    }
}

void path_record_line(sc_channel *view, const path_builder *path, float width, sc_color color) {
    if (channel_check(view, width >= 0, "the width is negative or NaN") && width > 0)
        path_record_shape(view, path, SC_FILL_NONZERO,
                          &(sc_pen){width, SC_JOIN_ROUND, SC_CAP_ROUND, .miter_limit = 1}, color);
}
