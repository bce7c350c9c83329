/* Sprites from a description: their corners, flips, smooth edges and effects. */
#include "engine/render/record/paths.h"
#include "engine/render/record/sprite_effects.h"

#define SAME_ANGLE 1e-5f

/* ---- With smooth edges: a path that is painted with the texture ---- */

/* `effects` may be NULL. */
static void record_smooth(sc_channel *view, const sprite_look *look, const sprite_corners *corners,
                          int level, const sprite_effects *effects) {
    static const affine unmoved = {{1, 0}, {0, 1}, {0, 0}};
    channel_cursor before = view->cursor;
    path_paint details = {.effects = effects ? effects_note(view, effects) : NULL};
    if (effects && !details.effects)
        return;
    sprite_choose_level(look, level, &details.texture);
    sc_vec2 across = sc_vec2_sub(corners->top_right, corners->top_left);
    sc_vec2 down = sc_vec2_sub(corners->bottom_left, corners->top_left);
    affine frame = {sc_vec2_scale(across, 1.f / details.texture.shape.width),
                    sc_vec2_scale(down, 1.f / details.texture.shape.height), corners->top_left};
    path_builder *path = path_scratch(view);
    path_polyline(path,
                  (sc_vec2[]){corners->top_left, corners->top_right,
                              sc_vec2_add(corners->top_right, down), corners->bottom_left},
                  4);
    if (!path_record(view, path,
                     &(path_look){effects ? PAINT_EFFECT : PAINT_TEXTURE, look->tint, look->blend,
                                  .transform = &unmoved,
                                  effects && effects->is_sliced ? unmoved : frame, &details}))
        view->cursor = before;
}

void sprite_record_smooth(sc_channel *view, const sprite_look *look,
                          const sprite_corners *corners) {
    record_smooth(view, look, corners, sprite_level_for(look, corners), NULL);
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

/* Along the picture's axes. */
typedef struct mirroring {
    bool x, y;
    bool is_sideways; /* the sprite's own x runs down the picture */
} mirroring;

/* `corners` are the plain sprite's. */
static void record_mirrored(sc_channel *view, sprite_look look, sprite_corners corners,
                            mirroring mirror, const sprite_effects *effects) {
    sprite_snap_blit(&look, &corners);
    mirrored_order *drawn =
        effects_record(view, &look, &corners, effects_level(effects, &look, &corners), effects);
    if (!drawn || !(mirror.x || mirror.y))
        return;
    drawn->x.is_mirrored = mirror.x;
    drawn->y.is_mirrored = mirror.y;
    find_mirrors(drawn, &corners, drawn->plain.header.area, mirror.is_sideways);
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

/* ---- From the description ---- */

static inline __attribute__((always_inline)) sprite_corners
corners_for(const sc_channel *view, const sc_sprite_desc *desc, sc_vec2 size, bool may_flip) {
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

static bool is_whole(sc_vec2 point) {
    return point.x == floorf(point.x) && point.y == floorf(point.y);
}

static void record_sliced(sc_channel *view, const sc_sprite_desc *desc, const sprite_look *look,
                          sc_vec2 size, const slicing *cuts, sprite_effects *effects) {
    float scale = float_or_default(desc->literal, desc->scale, 1);
    sprite_corners corners = corners_for(view, desc, size, false);
    sliced_box box = {corners, sc_v2(size.x / scale, size.y / scale), desc->flip_x, desc->flip_y};
    int level;
    if (!channel_check(view, scale > 0,
                       "the scale is negative; to mirror it, set `flip_x` or `flip_y`") ||
        !effects_slice(view, effects, look, &box, cuts, &level))
        return;
    bool has_no_edge =
        sprite_is_upright(&corners) && is_whole(corners.top_right) && is_whole(corners.bottom_left);
    if (desc->filter == SC_FILTER_SMOOTH_EDGES && !has_no_edge)
        record_smooth(view, look, &corners, level, effects);
    else
        effects_record(view, look, &corners, level, effects);
}

static inline __attribute__((always_inline)) void
record_whole(sc_channel *view, const sc_sprite_desc *desc, const sprite_look *look, sc_vec2 size,
             const sprite_effects *effects) {
    bool is_sideways = false, is_smooth = desc->filter == SC_FILTER_SMOOTH_EDGES;
    bool is_mirrored = !is_smooth && (desc->flip_x || desc->flip_y) &&
                       is_quarter_turn(view, desc->rotation, &is_sideways);
    sprite_corners corners = corners_for(view, desc, size, !is_mirrored);
    if (is_mirrored)
        record_mirrored(view, *look, corners,
                        (mirroring){is_sideways ? desc->flip_y : desc->flip_x,
                                    is_sideways ? desc->flip_x : desc->flip_y, is_sideways},
                        effects);
    else if (is_smooth && !sprite_is_blit(look, &corners))
        record_smooth(view, look, &corners, effects_level(effects, look, &corners), effects);
    else if (effects)
        record_mirrored(view, *look, corners, (mirroring){0}, effects);
    else
        sprite_record(view, look, &corners);
}

void sprite_record_described(sc_channel *view, const sc_sprite_desc *desc, const slicing *cuts) {
    bool has_new_fields = !has_rubbish(desc);
    palette_lookup lookup;
    sprite_look look = {
        .texture = sprite_texture_in(view, desc->texture,
                                     has_new_fields ? desc->palette : (sc_texture){0}, &lookup),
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
    sc_color flash = has_new_fields && desc->flash >> 24 ? desc->flash : 0;
    if (!flash && !lookup.indices && !cuts) {
        record_whole(view, desc, &look, size, NULL);
        return;
    }
    sprite_effects effects = effects_of(flash, &lookup, look.source);
    if (cuts)
        record_sliced(view, desc, &look, size, cuts, &effects);
    else
        record_whole(view, desc, &look, size, &effects);
}

/* ---- The public calls ---- */

void sc_draw_sprite(sc_channel *view, const sc_sprite_desc *desc) {
    if (channel_begin_flat(view, __func__) && channel_check(view, desc, NO_DESCRIPTION))
        sprite_record_described(view, desc, NULL);
}

void sc_draw_repeated(sc_channel *view, const sc_sprite_desc *desc, sc_vec2 scroll) {
    if (channel_begin_flat(view, __func__) && channel_check(view, desc, NO_DESCRIPTION) &&
        channel_check(view, channel_in_range(scroll), "the scroll is NaN or huge"))
        sprite_record_described(view, desc, &(slicing){.borders.repeats = true, .scroll = scroll});
}

void sc_draw_nine_slice(sc_channel *view, const sc_sprite_desc *desc,
                        const sc_nine_slice *borders) {
    if (channel_begin_flat(view, __func__) && channel_check(view, desc && borders, NO_DESCRIPTION))
        sprite_record_described(view, desc, &(slicing){.borders = *borders});
}

sc_sprite_desc sc_default_sprite_desc(void) {
    return (sc_sprite_desc){.source = {0, 0, SC_AUTO, SC_AUTO},
                            .width = SC_AUTO,
                            .height = SC_AUTO,
                            .scale = 1,
                            .tint = SC_WHITE,
                            .literal = LITERAL_ZEROS};
}
