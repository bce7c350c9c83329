#include "engine/render/record/sprites.h"

#include "engine/render/record/paths.h"
#include "engine/render/record/texture.h"

/* In pixels. It keeps one whose centre is between two texels from picking either by chance. */
#define SAMPLE_BIAS (1.0 / 128)
#define SAME_PLACE (1.f / 256)
#define SAME_ANGLE 1e-5f
#define SMALLEST_AREA 1e-4

const image *sprite_texture(sc_channel *view, sc_texture handle) {
    const image *texture = texture_use(view->render, handle);
    bool is_usable = channel_check(view, texture, "the texture is destroyed, or was never made") &&
                     channel_check(view, texture != view->settings.target,
                                   "a target cannot be drawn into itself");
    return is_usable ? texture : NULL;
}

bool sprite_source(const sc_channel *view, const image *texture, sc_rect source, uint32_t literal,
                   pixel_box *texels) {
    *texels = image_area(texture);
    source.width = float_or_default(literal, source.width, SC_AUTO);
    source.height = float_or_default(literal, source.height, SC_AUTO);
    if (source.x == 0 && source.y == 0 && source.width == SC_AUTO && source.height == SC_AUTO)
        return true;
    sc_vec2 end = {source.width == SC_AUTO ? texels->right : source.x + source.width,
                   source.height == SC_AUTO ? texels->bottom : source.y + source.height};
    if (!channel_check(view, channel_in_range(sc_v2(source.x, source.y)) && channel_in_range(end),
                       "the source rectangle is NaN or huge"))
        return false;
    *texels = box_within(*texels, channel_pixel_at(source.x), channel_pixel_at(source.y),
                         channel_pixel_at(end.x), channel_pixel_at(end.y));
    /* A bar that shrinks to nothing passes through sizes that hold no texel's centre. */
    bool has_shrunk = literal == LITERAL_ZEROS && source.width >= 0 && source.height >= 0 &&
                      min_float(source.width, source.height) < 1;
    channel_check(view, has_shrunk || !box_is_empty(*texels),
                  "the source rectangle holds none of the texture");
    return !box_is_empty(*texels);
}

static texel_source texels_at(const image *texture, int x, int y) {
    return (texel_source){image_row(texture, y) + x, texture->pitch,
                          texture->is_opaque ? ALPHA_BITS : 0};
}

static inline sc_blend cheapest_blend(const sprite_look *look) {
    bool hides = look->texture->is_opaque && look->tint >= ALPHA_BITS;
    return look->blend == SC_BLEND_ALPHA && hides ? SC_BLEND_OPAQUE : look->blend;
}

/* ---- Any parallelogram ---- */

static bool is_upright(const sprite_corners *corners) {
    return corners->top_left.y == corners->top_right.y &&
           corners->top_left.x == corners->bottom_left.x;
}

static bool are_in_range(const sprite_corners *corners) {
    return channel_in_range(corners->top_left) && channel_in_range(corners->top_right) &&
           channel_in_range(corners->bottom_left);
}

static pixel_box area_of(const sc_channel *view, const sprite_corners *corners) {
    sc_vec2 a = corners->top_left, b = corners->top_right, c = corners->bottom_left;
    sc_vec2 d = is_upright(corners) ? a : sc_vec2_add(b, sc_vec2_sub(c, a));
    sc_vec2 low = {min_float(min_float(a.x, b.x), min_float(c.x, d.x)),
                   min_float(min_float(a.y, b.y), min_float(c.y, d.y))};
    sc_vec2 high = {max_float(max_float(a.x, b.x), max_float(c.x, d.x)),
                    max_float(max_float(a.y, b.y), max_float(c.y, d.y))};
    /* A turned shape finds its own edges, which the bias has moved. */
    float margin = is_upright(corners) ? 0 : 4 * (float)SAMPLE_BIAS;
    return channel_pixels_between(view, sc_vec2_sub(low, sc_v2(margin, margin)),
                                  sc_vec2_add(high, sc_v2(margin, margin)));
}

static flat_plane plane_through(double across, double down, double x, double y) {
    return (flat_plane){across * x + down * y + SAMPLE_BIAS * max_float(fabs(across), fabs(down)),
                        across, down};
}

bool sprite_place_shape(const sc_channel *view, const sprite_corners *corners, parallelogram *shape,
                        pixel_box *area) {
    if (!channel_check(view, are_in_range(corners), BAD_POSITION))
        return false;
    *area = area_of(view, corners);
    sc_vec2 across = sc_vec2_sub(corners->top_right, corners->top_left);
    sc_vec2 down = sc_vec2_sub(corners->bottom_left, corners->top_left);
    double covered = (double)across.x * down.y - (double)across.y * down.x;
    if (box_is_empty(*area) || fabs(covered) < SMALLEST_AREA)
        return false;

    double x = area->left + 0.5 - corners->top_left.x, y = area->top + 0.5 - corners->top_left.y;
    double u_scale = shape->width / covered, v_scale = shape->height / covered;
    shape->u = plane_through(down.y * u_scale, -down.x * u_scale, x, y);
    shape->v = plane_through(-across.y * v_scale, across.x * v_scale, x, y);
    shape->is_upright = is_upright(corners);
    return true;
}

static float squared_distance(sc_vec2 from, sc_vec2 to) {
    sc_vec2 offset = sc_vec2_sub(to, from);
    return sc_vec2_dot(offset, offset);
}

/* The smallest level that still has a texel for each pixel, and in which nothing from outside the
 * source is mixed in. */
static int level_for(const sprite_look *look, const sprite_corners *corners) {
    pixel_box source = look->source;
    bool is_whole = box_contains(source, image_area(look->texture));
    int edges = is_whole ? 0 : source.left | source.top | source.right | source.bottom;
    int level = 0;
    for (; level + 1 < look->texture->level_count && !(edges >> level & 1); level++) {
        float width = box_width(source) >> (level + 1), height = box_height(source) >> (level + 1);
        if (!(width * width >= squared_distance(corners->top_left, corners->top_right) &&
              height * height >= squared_distance(corners->top_left, corners->bottom_left) &&
              width * height > 0))
            break;
    }
    return level;
}

void sprite_choose_level(const sprite_look *look, int level, sprite *placed) {
    const image_level *mipmap = &look->texture->levels[level];
    placed->source = texels_at(look->texture, mipmap->x + (look->source.left >> level),
                               mipmap->y + (look->source.top >> level));
    placed->tint = look->tint;
    placed->is_bilinear = look->is_bilinear;
    placed->shape.width = box_width(look->source) >> level;
    placed->shape.height = box_height(look->source) >> level;
    bool is_whole = level == 0 && box_contains(look->source, image_area(look->texture));
    placed->shape.reach = is_whole && look->blend != SC_BLEND_OPAQUE ? look->texture->reach : 1;
}

bool sprite_place(const sc_channel *view, const sprite_look *look, const sprite_corners *corners,
                  sprite *placed, pixel_box *area) {
    sprite_choose_level(look, level_for(look, corners), placed);
    return sprite_place_shape(view, corners, &placed->shape, area);
}

/* ---- One texel for each pixel ---- */

static inline __attribute__((always_inline)) void
record_blit(sc_channel *view, const sprite_look *look, int left, int top) {
    pixel_box source = look->source;
    pixel_box area = box_within(view->settings.clip, left, top, left + box_width(source),
                                top + box_height(source));
    if (box_is_empty(area))
        return;
    blit_order *blit =
        channel_append(view, ORDER_BLIT, sizeof *blit, 1, area, cheapest_blend(look));
    if (!blit)
        return;
    blit->tint = look->tint;
    blit->source =
        texels_at(look->texture, source.left + area.left - left, source.top + area.top - top);
}

void sprite_record_blit(sc_channel *view, const sprite_look *look, int left, int top) {
    record_blit(view, look, left, top);
}

static bool spans_exactly(float from, float to, int texels, bool is_bilinear) {
    int first = channel_pixel_at(from);
    return fabsf(to - from - texels) < SAME_PLACE && channel_pixel_at(to) - first == texels &&
           (!is_bilinear || fabsf(from - first) < SAME_PLACE);
}

static bool is_blit(const sprite_look *look, const sprite_corners *corners) {
    return is_upright(corners) && are_in_range(corners) &&
           spans_exactly(corners->top_left.x, corners->top_right.x, box_width(look->source),
                         look->is_bilinear) &&
           spans_exactly(corners->top_left.y, corners->bottom_left.y, box_height(look->source),
                         look->is_bilinear);
}

void sprite_record(sc_channel *view, const sprite_look *look, const sprite_corners *corners) {
    if (is_blit(look, corners)) {
        sprite_record_blit(view, look, channel_pixel_at(corners->top_left.x),
                           channel_pixel_at(corners->top_left.y));
        return;
    }
    sprite placed;
    pixel_box area;
    if (!sprite_place(view, look, corners, &placed, &area))
        return;
    if (placed.shape.is_upright)
        placed.shape.reach = 1; /* whole rows are quicker */
    sprite_order *drawn =
        channel_append(view, ORDER_SPRITE, sizeof *drawn, 1, area, cheapest_blend(look));
    if (drawn)
        drawn->sprite = placed;
}

/* ---- With smooth edges: a path that is painted with the texture ---- */

void sprite_record_smooth(sc_channel *view, const sprite_look *look,
                          const sprite_corners *corners) {
    static const affine unmoved = {{1, 0}, {0, 1}, {0, 0}};
    path_paint details = {0};
    sprite_choose_level(look, level_for(look, corners), &details.texture);
    sc_vec2 across = sc_vec2_sub(corners->top_right, corners->top_left);
    sc_vec2 down = sc_vec2_sub(corners->bottom_left, corners->top_left);
    affine frame = {sc_vec2_scale(across, 1.f / details.texture.shape.width),
                    sc_vec2_scale(down, 1.f / details.texture.shape.height), corners->top_left};
    path_builder *path = path_scratch(view);
    path_polyline(path,
                  (sc_vec2[]){corners->top_left, corners->top_right,
                              sc_vec2_add(corners->top_right, down), corners->bottom_left},
                  4);
    path_record(view, path,
                &(path_look){PAINT_TEXTURE, look->tint, look->blend, .transform = &unmoved, frame,
                             &details});
}

/* ---- Flips. Swapping the corners would sample other points of the texture than the plain sprite
 * does. So at quarter turns, where pixels can map to pixels, its own are mirrored. ---- */

/* The first pixel plus the end of those that an axis of a turned sprite covers. At pixel `start`
 * the coordinate is `origin`; it runs from 0 to `texels`. */
static int sum_of_ends(int start, double origin, double step, int texels) {
    double from = -origin / step, to = (texels - origin) / step;
    double sum = ceil(fmin(from, to) - EDGE_OVERLAP) + floor(fmax(from, to) + EDGE_OVERLAP) + 1;
    return 2 * start + (int)fmin(fmax(sum, -2 * MAX_COORDINATE), 2 * MAX_COORDINATE);
}

static void find_mirrors(mirrored_order *mirrored, const sprite_corners *corners, pixel_box area,
                         bool is_sideways) {
    const parallelogram *shape = &mirrored->plain.sprite.shape;
    if (shape->is_upright) {
        sc_vec2 from = corners->top_left, to = {corners->top_right.x, corners->bottom_left.y};
        mirrored->x.sum = channel_pixel_at(from.x) + channel_pixel_at(to.x);
        mirrored->y.sum = channel_pixel_at(from.y) + channel_pixel_at(to.y);
        return;
    }
    flat_plane x = is_sideways ? shape->v : shape->u, y = is_sideways ? shape->u : shape->v;
    mirrored->x.sum = sum_of_ends(area.left, x.origin + x.down * (box_height(area) / 2.), x.across,
                                  is_sideways ? shape->height : shape->width);
    mirrored->y.sum = sum_of_ends(area.top, y.origin + y.across * (box_width(area) / 2.), y.down,
                                  is_sideways ? shape->width : shape->height);
}

/* `corners` are the plain sprite's. */
static void record_mirrored(sc_channel *view, sprite_look look, sprite_corners corners,
                            const sc_sprite_desc *desc, bool is_sideways) {
    if (is_blit(&look, &corners)) {
        sc_vec2 low = {channel_pixel_at(corners.top_left.x), channel_pixel_at(corners.top_left.y)};
        corners = (sprite_corners){
            low, {low.x + box_width(look.source), low.y}, {low.x, low.y + box_height(look.source)}};
        look.is_bilinear = false;
    }
    sprite placed;
    pixel_box area;
    if (!sprite_place(view, &look, &corners, &placed, &area))
        return;
    if (placed.shape.is_upright)
        placed.shape.reach = 1;
    mirrored_order *drawn =
        channel_append(view, ORDER_MIRRORED, sizeof *drawn, 1, area, cheapest_blend(&look));
    if (!drawn)
        return;
    drawn->plain.sprite = placed;
    drawn->x.is_mirrored = is_sideways ? desc->flip_y : desc->flip_x;
    drawn->y.is_mirrored = is_sideways ? desc->flip_x : desc->flip_y;
    find_mirrors(drawn, &corners, area, is_sideways);
}

static bool is_quarter_turn(const sc_channel *view, float rotation, bool *is_sideways) {
    const flat_camera *camera = &view->settings.camera;
    float cosine = rotation == 0 ? 1 : sc_cos(rotation),
          sine = rotation == 0 ? 0 : sc_sin(rotation);
    sc_vec2 x_axis = affine_direction(&camera->map, sc_v2(cosine, sine));
    sc_vec2 y_axis = affine_direction(&camera->map, sc_v2(-sine, cosine));
    *is_sideways = fabsf(x_axis.y) > fabsf(x_axis.x);
    float askew = *is_sideways ? max_float(fabsf(x_axis.x), fabsf(y_axis.y))
                               : max_float(fabsf(x_axis.y), fabsf(y_axis.x));
    return askew < SAME_ANGLE * camera->zoom && affine_determinant(&camera->map) > 0;
}

/* ---- The public calls ---- */

static sprite_corners corners_for(const sc_channel *view, const sc_sprite_desc *desc, sc_vec2 size,
                                  bool may_flip) {
    bool flip_x = may_flip && desc->flip_x, flip_y = may_flip && desc->flip_y;
    float left = -desc->pivot.x * size.x, top = -desc->pivot.y * size.y;
    float xs[2] = {left, left + size.x}, ys[2] = {top, top + size.y};
    float from_x = xs[flip_x], to_x = xs[!flip_x];
    float from_y = ys[flip_y], to_y = ys[!flip_y];
    if (desc->rotation == 0)
        return sprite_corners_of(view, desc->x + from_x, desc->y + from_y, desc->x + to_x,
                                 desc->y + to_y);

    float cosine = sc_cos(desc->rotation), sine = sc_sin(desc->rotation);
    sc_vec2 points[3] = {{from_x, from_y}, {to_x, from_y}, {from_x, to_y}};
    for (int i = 0; i < 3; i++) {
        sc_vec2 turned = {points[i].x * cosine - points[i].y * sine,
                          points[i].x * sine + points[i].y * cosine};
        points[i] = channel_to_picture(view, sc_vec2_add(sc_v2(desc->x, desc->y), turned));
    }
    return (sprite_corners){points[0], points[1], points[2]};
}

static void record_described(sc_channel *view, const sc_sprite_desc *desc) {
    sprite_look look = {.texture = sprite_texture(view, desc->texture),
                        .blend = channel_blend_or(desc->blend, view->settings.blend),
                        .is_bilinear = filter_is_bilinear(desc->filter)};
    if (!look.texture ||
        !sprite_source(view, look.texture, desc->source, desc->literal, &look.source))
        return;
    sc_vec2 size = {float_or_default(desc->literal, desc->width, SC_AUTO),
                    float_or_default(desc->literal, desc->height, SC_AUTO)};
    size = sc_v2(size.x == SC_AUTO ? box_width(look.source) : size.x,
                 size.y == SC_AUTO ? box_height(look.source) : size.y);
    size = sc_vec2_scale(size, float_or_default(desc->literal, desc->scale, 1));
    if (has_no_size(desc->literal, size) ||
        !channel_check(view, size.x > 0 && size.y > 0,
                       "the width, height or scale is negative or NaN; to mirror it, set `flip_x` "
                       "or `flip_y`") ||
        !channel_check(view, !isnan(desc->fade), "the fade is NaN"))
        return;

    sc_color tint = color_or_white(desc->literal, desc->tint);
    look.tint = order_color(desc->fade == 0 ? tint : sc_with_opacity(tint, 1 - desc->fade));
    bool is_sideways = false, is_smooth = desc->filter == SC_FILTER_SMOOTH_EDGES;
    bool is_mirrored = !is_smooth && (desc->flip_x || desc->flip_y) &&
                       is_quarter_turn(view, desc->rotation, &is_sideways);
    sprite_corners corners = corners_for(view, desc, size, !is_mirrored);
    if (is_mirrored)
        record_mirrored(view, look, corners, desc, is_sideways);
    else if (is_smooth && !is_blit(&look, &corners))
        sprite_record_smooth(view, &look, &corners);
    else
        sprite_record(view, &look, &corners);
}

void sc_draw_sprite(sc_channel *view, const sc_sprite_desc *desc) {
    if (channel_begin_flat(view, __func__) && channel_check(view, desc, NO_DESCRIPTION))
        record_described(view, desc);
}

void sc_sprite(sc_channel *view, sc_texture handle, float x, float y) {
    if (!channel_begin_flat(view, __func__))
        return;
    const flat_camera *camera = &view->settings.camera;
    if (camera->map.x_axis.x != 1 || camera->map.x_axis.y != 0 || !camera->keeps_shapes) {
        record_described(view, &(sc_sprite_desc){.texture = handle, .x = x, .y = y});
        return;
    }
    const image *texture = sprite_texture(view, handle);
    sc_vec2 corner = sc_vec2_add(sc_v2(x, y), camera->map.origin);
    if (!texture || !channel_check(view, channel_in_range(corner), BAD_POSITION))
        return;
    sprite_look look = {texture, image_area(texture), SC_WHITE, view->settings.blend, false};
    record_blit(view, &look, channel_pixel_at(corner.x), channel_pixel_at(corner.y));
}

sc_sprite_desc sc_default_sprite_desc(void) {
    return (sc_sprite_desc){.source = {0, 0, SC_AUTO, SC_AUTO},
                            .width = SC_AUTO,
                            .height = SC_AUTO,
                            .scale = 1,
                            .tint = SC_WHITE,
                            .literal = LITERAL_ZEROS};
}
