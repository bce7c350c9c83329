#include "engine/render/record/sprite_effects.h"

#include <float.h>
#include <string.h>

sprite_effects effects_of(sc_color flash, const palette_lookup *lookup, pixel_box source) {
    sprite_effects effects = {.flash = flash};
    if (lookup->indices) {
        effects.lookup = *lookup;
        effects.lookup.indices += (ptrdiff_t)source.top * lookup->pitch + source.left;
    }
    return effects;
}

const sprite_effects *effects_note(sc_channel *view, const sprite_effects *effects) {
    size_t bytes = effects->is_sliced ? sizeof *effects : offsetof(sprite_effects, slices);
    order *note = channel_append(view, ORDER_NOTE, bytes, 0, (pixel_box){0}, SC_BLEND_ALPHA);
    if (note)
        memcpy(note + 1, &effects->header + 1, bytes - sizeof *note);
    return (const sprite_effects *)note;
}

mirrored_order *effects_append(sc_channel *view, const sprite_look *look, const sprite *placed,
                               pixel_box area, const sprite_effects *effects) {
    /* What was learnt of the texture does not hold for other colours, or for slices of it. */
    bool is_indexed = effects && effects->lookup.indices;
    bool may_reach_corners = is_indexed || (effects && effects->is_sliced);
    sc_blend blend = is_indexed ? look->blend : sprite_cheapest_blend(look);

    const sprite_effects *note = effects ? effects_note(view, effects) : NULL;
    if (effects && !note)
        return NULL;
    mirrored_order *drawn =
        note ? channel_append(view, ORDER_EFFECT, sizeof(effect_order), 1, area, blend)
             : channel_append(view, ORDER_MIRRORED, sizeof *drawn, 1, area, blend);
    if (!drawn)
        return NULL;
    drawn->plain.sprite = *placed;
    if (may_reach_corners || placed->shape.is_upright)
        drawn->plain.sprite.shape.reach = 1;
    drawn->x = drawn->y = (mirror_axis){0};
    if (note)
        ((effect_order *)drawn)->effects = note;
    return drawn;
}

mirrored_order *effects_record(sc_channel *view, const sprite_look *look,
                               const sprite_corners *corners, int level,
                               const sprite_effects *effects) {
    sprite placed;
    pixel_box area;
    sprite_choose_level(look, level, &placed);
    return sprite_place_shape(view, corners, &placed.shape, &area)
               ? effects_append(view, look, &placed, area, effects)
               : NULL;
}

/* ---- Slices ---- */

typedef struct axis_cuts {
    double across, down; /* how much of the box's side a pixel's step covers */
    double length;       /* of that side, in texels */
    double scroll;
    int before, after, texels; /* the two borders, and the whole source */
    bool is_flipped, repeats;
} axis_cuts;

/* The kernel picks the texel after a pixel's centre by a hair, and rounds a filter's weights down.
 */
static double bias_for(const sprite_look *look, double across, double down) {
    return look->is_bilinear ? SAMPLE_BIAS : SAMPLE_BIAS * fmax(fabs(across), fabs(down));
}

static sliced_axis slice_axis(const axis_cuts *cuts, const sprite_look *look, sc_vec2 corner) {
    double length = cuts->length, sign = cuts->is_flipped ? -1 : 1;
    double across = cuts->across * length, down = cuts->down * length;
    double origin = -corner.x * across - corner.y * down, bias = bias_for(look, across, down);
    origin = (cuts->is_flipped ? length - origin : origin) + cuts->scroll +
             (look->is_bilinear ? bias : sign * bias);
    int middle = cuts->texels - cuts->before - cuts->after;
    if (cuts->repeats && middle == cuts->texels)
        origin = fmod(origin, middle); /* or a float could not tell far texels apart */
    double room = length - cuts->before - cuts->after;
    return (sliced_axis){{(float)origin, (float)(sign * across), (float)(sign * down)},
                         cuts->before ? (float)cuts->before : -FLT_MAX,
                         cuts->after ? (float)(length - cuts->after) : FLT_MAX,
                         cuts->repeats ? 1 : (float)(middle / fmax(room, SAMPLE_BIAS)),
                         (int16_t)cuts->before,
                         (int16_t)(cuts->texels - cuts->after),
                         (int16_t)cuts->texels,
                         cuts->repeats};
}

static bool leave_a_middle(int before, int after, int texels) {
    return before >= 0 && after >= 0 && before < texels && after < texels - before;
}

/* Borders need not end on a smaller level's texels, so only what has none uses mipmaps. */
static int level_of_slices(const sprite_effects *effects, const sprite_look *look,
                           const sliced_box *box, const sc_nine_slice *borders) {
    if (!borders->repeats || borders->left || borders->top || borders->right || borders->bottom)
        return 0;
    const sprite_corners *all = &box->corners;
    sprite_corners one = {{0, 0},
                          sc_vec2_scale(sc_vec2_sub(all->top_right, all->top_left),
                                        box_width(look->source) / box->size.x),
                          sc_vec2_scale(sc_vec2_sub(all->bottom_left, all->top_left),
                                        box_height(look->source) / box->size.y)};
    return effects_level(effects, look, &one);
}

bool effects_slice(const sc_channel *view, sprite_effects *effects, const sprite_look *look,
                   const sliced_box *box, const slicing *cuts, int *level) {
    const sc_nine_slice *borders = &cuts->borders;
    int width = box_width(look->source), height = box_height(look->source);
    if (!channel_check(view,
                       leave_a_middle(borders->left, borders->right, width) &&
                           leave_a_middle(borders->top, borders->bottom, height),
                       "the borders are negative, or leave no texel of the source between them") ||
        !channel_check(view, channel_in_range(box->size), BAD_POSITION))
        return false;
    sc_vec2 corner = box->corners.top_left;
    sc_vec2 across = sc_vec2_sub(box->corners.top_right, corner);
    sc_vec2 down = sc_vec2_sub(box->corners.bottom_left, corner);
    double covered = (double)across.x * down.y - (double)across.y * down.x;
    if (fabs(covered) < SMALLEST_AREA)
        return false;

    /* Both pairs of borders shrink alike, so that round corners stay round. */
    double crowding = fmax(1, fmax((borders->left + borders->right) / (double)box->size.x,
                                   (borders->top + borders->bottom) / (double)box->size.y));
    *level = level_of_slices(effects, look, box, borders);
    double x_scale = crowding * (width >> *level) / width;
    double y_scale = crowding * (height >> *level) / height;
    axis_cuts x = {down.y / covered,         -down.x / covered, box->size.x * x_scale,
                   cuts->scroll.x * x_scale, borders->left,     borders->right,
                   width >> *level,          box->flip_x,       borders->repeats};
    axis_cuts y = {-across.y / covered,      across.x / covered, box->size.y * y_scale,
                   cuts->scroll.y * y_scale, borders->top,       borders->bottom,
                   height >> *level,         box->flip_y,        borders->repeats};
    effects->slices[0] = slice_axis(&x, look, corner);
    effects->slices[1] = slice_axis(&y, look, corner);
    effects->is_sliced = true;
    return true;
}
