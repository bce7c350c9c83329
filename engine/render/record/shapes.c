/* Rectangles, gradients, lines, circles and polygons. */
#include "engine/render/record/paths.h"
#include "engine/render/record/sprites.h"

#define BAD_WIDTH "the width or the radius is not above 0, or is NaN or huge"

static bool has_gradient(const sc_channel *view) {
    return view->settings.gradient.paint != PAINT_COLOR;
}

/* ---- With sharp edges ---- */

static sc_blend blend_for(const sc_channel *view, sc_color common_bits) {
    bool hides = view->settings.blend == SC_BLEND_ALPHA && common_bits >= ALPHA_BITS;
    return hides ? SC_BLEND_OPAQUE : view->settings.blend;
}

static void record_fill(sc_channel *view, pixel_box area, sc_color color, sc_blend blend) {
    if (box_is_empty(area))
        return;
    fill_order *fill = channel_append(view, ORDER_FILL, sizeof *fill, 1, area, blend);
    if (fill)
        fill->color = order_color(color);
}

void sc_clear(sc_channel *view, sc_color color) {
    if (channel_begin_flat(view, __func__))
        record_fill(view, view->settings.clip, color, SC_BLEND_OPAQUE);
}

static bool begin_rectangle(sc_channel *view, const char *call, sc_rect area) {
    return channel_begin_flat(view, call) &&
           channel_check(view, area.width > 0 && area.height > 0,
                         "the rectangle is empty, or its size is NaN");
}

static void record_gradient(sc_channel *view, sc_rect area, sc_color top_left, sc_color top_right,
                            sc_color bottom_left, sc_color bottom_right) {
    sprite_corners corners =
        sprite_corners_of(view, area.x, area.y, area.x + area.width, area.y + area.height);
    parallelogram shape = {.width = GRADIENT_STEPS, .height = GRADIENT_STEPS, .reach = 1};
    pixel_box pixels;
    if (!sprite_place_shape(view, &corners, &shape, &pixels))
        return;
    sc_blend blend = blend_for(view, top_left & top_right & bottom_left & bottom_right);
    gradient_order *gradient =
        channel_append(view, ORDER_GRADIENT, sizeof *gradient, 1, pixels, blend);
    if (gradient)
        *gradient = (gradient_order){gradient->header,         shape,
                                     order_color(top_left),    order_color(top_right),
                                     order_color(bottom_left), order_color(bottom_right)};
}

void sc_gradient(sc_channel *view, sc_rect area, sc_color top_left, sc_color top_right,
                 sc_color bottom_left, sc_color bottom_right) {
    if (begin_rectangle(view, __func__, area))
        record_gradient(view, area, top_left, top_right, bottom_left, bottom_right);
}

static void fill_as_path(sc_channel *view, sc_rect area, sc_color color) {
    path_builder *path = path_scratch(view);
    path_rectangle(path, area, 0);
    path_record_shape(view, path, SC_FILL_NONZERO, NULL, color);
}

/* A larger path, under a clip that picks the same pixels as a plain fill has. */
static void fill_with_gradient(sc_channel *view, sc_rect area, pixel_box pixels, sc_color color) {
    pixel_box clip = view->settings.clip;
    const affine *map = &view->settings.camera.map;
    sc_vec2 pixel = {1 / map->x_axis.x, 1 / map->y_axis.y};
    view->settings.clip = pixels;
    fill_as_path(view,
                 (sc_rect){area.x - pixel.x, area.y - pixel.y, area.width + 2 * pixel.x,
                           area.height + 2 * pixel.y},
                 color);
    view->settings.clip = clip;
}

void sc_rectangle(sc_channel *view, sc_rect area, sc_color color) {
    if (!begin_rectangle(view, __func__, area))
        return;
    if (!channel_is_upright(view)) {
        if (has_gradient(view))
            fill_as_path(view, area, color);
        else
            record_gradient(view, area, color, color, color, color);
        return;
    }
    sc_vec2 low = channel_to_picture(view, sc_v2(area.x, area.y));
    sc_vec2 high = channel_to_picture(view, sc_v2(area.x + area.width, area.y + area.height));
    if (!channel_check(view, channel_in_range(low) && channel_in_range(high), BAD_POSITION))
        return;
    pixel_box pixels = channel_pixels_between(view, low, high);
    if (has_gradient(view))
        fill_with_gradient(view, area, pixels, color);
    else
        record_fill(view, pixels, color, blend_for(view, color));
}

/* ---- With smooth edges. In one colour, lines, circles and convex polygons have kernels of their
 * own, which go by distance: the first release's pictures depend on those. ---- */

static pixel_box area_around(const sc_channel *view, const sc_vec2 *points, int count,
                             float margin) {
    sc_vec2 low = points[0], high = low;
    for (int i = 1; i < count; i++) {
        low = sc_v2(min_float(low.x, points[i].x), min_float(low.y, points[i].y));
        high = sc_v2(max_float(high.x, points[i].x), max_float(high.y, points[i].y));
    }
    sc_vec2 room = {margin + 0.5f, margin + 0.5f};
    return channel_pixels_between(view, sc_vec2_sub(low, room), sc_vec2_add(high, room));
}

/* Leaves off the ends that are far from the area, where floats would lose the pixels. */
static void lay_line(stroke_order *stroke, sc_vec2 from, sc_vec2 to) {
    pixel_box area = stroke->header.area;
    double x = from.x - (area.left + 0.5), y = from.y - (area.top + 0.5);
    double across = (double)to.x - from.x, down = (double)to.y - from.y;
    double length = sqrt(across * across + down * down);
    across = length > 0 ? across / length : 1;
    down = length > 0 ? down / length : 0;

    double nearest = -(x * across + y * down), needed = box_width(area) + box_height(area);
    double first = fmin(fmax(nearest - needed, 0), length);
    stroke->start = sc_v2(x + across * first, y + down * first);
    stroke->direction = sc_v2(across, down);
    stroke->length = fmin(fmax(nearest + needed, 0), length) - first;
}

static void stroke_as_path(sc_channel *view, sc_vec2 from, sc_vec2 to, float ring, float reach,
                           sc_color color) {
    path_builder *path = path_scratch(view);
    if (ring > 0) {
        path_arc(path, from, sc_v2(ring, ring), 0, 2 * SC_PI);
        path_close(path);
    } else {
        path_polyline(path, (sc_vec2[]){from, to}, 2);
    }
    if (channel_check(view, ring >= 0 && reach > 0, BAD_WIDTH))
        path_record_line(view, path, 2 * reach, color);
}

/* What is thinner than a pixel is drawn a pixel wide, and fainter. */
static void record_stroke(sc_channel *view, const char *call, sc_vec2 from, sc_vec2 to, float ring,
                          float reach, sc_color color) {
    if (!channel_begin_flat(view, call))
        return;
    if (has_gradient(view) || !view->settings.camera.keeps_shapes) {
        stroke_as_path(view, from, to, ring, reach, color);
        return;
    }
    sc_vec2 ends[2] = {channel_to_picture(view, from), channel_to_picture(view, to)};
    ring *= view->settings.camera.zoom;
    reach *= view->settings.camera.zoom;
    if (!channel_check(view, channel_in_range(ends[0]) && channel_in_range(ends[1]),
                       BAD_POSITION) ||
        !channel_check(view, ring >= 0 && reach > 0 && ring + reach < MAX_COORDINATE, BAD_WIDTH))
        return;
    sc_blend blend = channel_smooth_blend(view, color);
    if (reach < 0.5f && blend == SC_BLEND_OPAQUE) {
        stroke_as_path(view, from, to, ring / view->settings.camera.zoom,
                       reach / view->settings.camera.zoom, color);
        return;
    }
    if (reach < 0.5f) {
        bool is_dot = ring == 0 && from.x == to.x && from.y == to.y;
        color = sc_with_opacity(color, is_dot ? 4 * reach * reach : 2 * reach);
        reach = 0.5f;
    }
    pixel_box area = area_around(view, ends, 2, ring + reach);
    if (box_is_empty(area))
        return;
    stroke_order *stroke = channel_append(view, ORDER_STROKE, sizeof *stroke, 1, area, blend);
    if (!stroke)
        return;
    stroke->color = order_color(color);
    stroke->ring = ring;
    stroke->reach = reach;
    lay_line(stroke, ends[0], ends[1]);
}

void sc_line(sc_channel *view, sc_vec2 from, sc_vec2 to, float width, sc_color color) {
    record_stroke(view, __func__, from, to, 0, width / 2, color);
}

void sc_circle(sc_channel *view, sc_vec2 center, float radius, sc_color color) {
    record_stroke(view, __func__, center, center, 0, radius, color);
}

void sc_ring(sc_channel *view, sc_vec2 center, float radius, float width, sc_color color) {
    record_stroke(view, __func__, center, center, radius, width / 2, color);
}

/* Positive if the points run clockwise. */
static double winding_of(const sc_vec2 *points, int count) {
    double sum = 0;
    for (int i = 2; i < count; i++) {
        sc_vec2 a = sc_vec2_sub(points[i - 1], points[0]), b = sc_vec2_sub(points[i], points[0]);
        sum += (double)a.x * b.y - (double)a.y * b.x;
    }
    return sum;
}

static void lay_edges(polygon_order *polygon, const sc_vec2 *points, int count, double winding) {
    pixel_box area = polygon->header.area;
    polygon->edge_count = 0;
    for (int i = 0; i < count; i++) {
        sc_vec2 from = points[i], to = points[(i + 1) % count];
        double across = (double)from.y - to.y, down = (double)to.x - from.x;
        double length = copysign(sqrt(across * across + down * down), winding);
        if (length == 0)
            continue;
        double origin = across * (area.left + 0.5 - from.x) + down * (area.top + 0.5 - from.y);
        polygon->edges[polygon->edge_count++] =
            (flat_plane){origin / length, across / length, down / length};
    }
}

/* Whether no point lies outside any edge, by more than rounding could put it. */
static bool is_convex(const sc_vec2 *points, int count, double winding) {
    const double slack = 1.0 / 32;
    for (int i = 0; count > 3 && i < count; i++) {
        sc_vec2 from = points[i], along = sc_vec2_sub(points[(i + 1) % count], from);
        double least = 0, most = 0;
        for (int other = 0; other < count; other++) {
            sc_vec2 to = sc_vec2_sub(points[other], from);
            double depth = (double)along.x * to.y - (double)along.y * to.x;
            least = depth < least ? depth : least;
            most = depth > most ? depth : most;
        }
        double outside = winding > 0 ? -least : winding < 0 ? most : fmax(most, -least);
        if (outside * outside > slack * slack * sc_vec2_dot(along, along))
            return false;
    }
    return true;
}

static void polygon_as_path(sc_channel *view, const sc_vec2 *points, int count, sc_color color) {
    path_builder *path = path_scratch(view);
    path_polyline(path, points, count);
    path_record_shape(view, path, SC_FILL_NONZERO, NULL, color);
}

void sc_polygon(sc_channel *view, const sc_vec2 *points, int count, sc_color color) {
    if (!channel_begin_flat(view, __func__) ||
        !channel_check(view, points && count >= 3, "it needs 3 points or more"))
        return;
    if (count > SC_MAX_POLYGON_POINTS || has_gradient(view) ||
        affine_determinant(&view->settings.camera.map) == 0) {
        polygon_as_path(view, points, count, color);
        return;
    }
    sc_vec2 placed[SC_MAX_POLYGON_POINTS];
    for (int i = 0; i < count; i++) {
        placed[i] = channel_to_picture(view, points[i]);
        if (!channel_check(view, channel_in_range(placed[i]), BAD_POSITION))
            return;
    }
    double winding = winding_of(placed, count);
    if (!is_convex(placed, count, winding)) {
        polygon_as_path(view, points, count, color);
        return;
    }
    pixel_box area = area_around(view, placed, count, 0);
    if (!channel_check(view, winding != 0, "the points enclose no area") || box_is_empty(area))
        return;
    size_t bytes = sizeof(polygon_order) + count * sizeof(flat_plane);
    polygon_order *polygon =
        channel_append(view, ORDER_POLYGON, bytes, 1, area, channel_smooth_blend(view, color));
    if (!polygon)
        return;
    polygon->color = order_color(color);
    lay_edges(polygon, placed, count, winding);
}
