#include "engine/render/record/sprites.h"

#include "engine/render/record/texture.h"

#define SAME_PLACE (1.f / 256)

static inline const image *usable_texture(sc_channel *view, texture_state *found) {
    if (!channel_check(view, found, "the texture is destroyed, or was never made"))
        return NULL;
    const image *texture = texture_use(view->render, found);
    return channel_check(view, texture != view->settings.target,
                         "a target cannot be drawn into itself")
               ? texture
               : NULL;
}

const image *sprite_texture(sc_channel *view, sc_texture handle) {
    return usable_texture(view, texture_find(view->render, handle));
}

/* A texture is recoloured once a frame at most, since each time takes a copy of it. */
const image *sprite_texture_in(sc_channel *view, sc_texture handle, sc_texture palette,
                               palette_lookup *lookup) {
    texture_state *found = texture_find(view->render, handle);
    lookup->indices = NULL;
    if (!found || (!palette.id &&
                   (!found->has_old_colors || found->recolored_in != view->render->clock.frame)))
        return usable_texture(view, found);
    const image *swap = palette.id ? sprite_texture(view, palette) : NULL;
    if ((palette.id && !swap) ||
        !channel_check(view, found->palette,
                       "`palette` needs a texture of SC_PIXELS_PALETTE8, or from an indexed file"))
        return NULL;
    *lookup = palette_use(view->render, found, swap);
    return found->current;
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
    return (texel_source){image_row(texture, y) + x, texture->pitch, texture->is_opaque,
                          texture->lifetime.version};
}

/* ---- Any parallelogram ---- */

static bool are_in_range(const sprite_corners *corners) {
    return channel_in_range(corners->top_left) && channel_in_range(corners->top_right) &&
           channel_in_range(corners->bottom_left);
}

static pixel_box area_of(const sc_channel *view, const sprite_corners *corners) {
    sc_vec2 a = corners->top_left, b = corners->top_right, c = corners->bottom_left;
    sc_vec2 d = sprite_is_upright(corners) ? a : sc_vec2_add(b, sc_vec2_sub(c, a));
    sc_vec2 low = {min_float(min_float(a.x, b.x), min_float(c.x, d.x)),
                   min_float(min_float(a.y, b.y), min_float(c.y, d.y))};
    sc_vec2 high = {max_float(max_float(a.x, b.x), max_float(c.x, d.x)),
                    max_float(max_float(a.y, b.y), max_float(c.y, d.y))};
    /* A turned shape finds its own edges, which the bias has moved. */
    float margin = sprite_is_upright(corners) ? 0 : 4 * (float)SAMPLE_BIAS;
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
    shape->is_upright = sprite_is_upright(corners);
    return true;
}

static float squared_distance(sc_vec2 from, sc_vec2 to) {
    sc_vec2 offset = sc_vec2_sub(to, from);
    return sc_vec2_dot(offset, offset);
}

int sprite_level_for(const sprite_look *look, const sprite_corners *corners) {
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
    sprite_choose_level(look, sprite_level_for(look, corners), placed);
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
    sc_blend blend = sprite_cheapest_blend(look);
    bool is_low = blend != SC_BLEND_OPAQUE && box_height(area) < LOW_BLIT_ROWS;
    blit_order *blit =
        channel_append(view, is_low ? ORDER_LOW_BLIT : ORDER_BLIT, sizeof *blit, 1, area, blend);
    if (!blit)
        return;
    blit->tint = look->tint;
    blit->source =
        texels_at(look->texture, source.left + area.left - left, source.top + area.top - top);
    blit->texture = look->texture->opacity ? look->texture : NULL;
}

void sprite_record_blit(sc_channel *view, const sprite_look *look, int left, int top) {
    record_blit(view, look, left, top);
}

static bool spans_exactly(float from, float to, int texels, bool is_bilinear) {
    int first = channel_pixel_at(from);
    return fabsf(to - from - texels) < SAME_PLACE && channel_pixel_at(to) - first == texels &&
           (!is_bilinear || fabsf(from - first) < SAME_PLACE);
}

static inline bool is_blit(const sprite_look *look, const sprite_corners *corners) {
    return sprite_is_upright(corners) && are_in_range(corners) &&
           spans_exactly(corners->top_left.x, corners->top_right.x, box_width(look->source),
                         look->is_bilinear) &&
           spans_exactly(corners->top_left.y, corners->bottom_left.y, box_height(look->source),
                         look->is_bilinear);
}

bool sprite_is_blit(const sprite_look *look, const sprite_corners *corners) {
    return is_blit(look, corners);
}

void sprite_snap_blit(sprite_look *look, sprite_corners *corners) {
    if (!is_blit(look, corners))
        return;
    sc_vec2 low = {channel_pixel_at(corners->top_left.x), channel_pixel_at(corners->top_left.y)};
    *corners = (sprite_corners){
        low, {low.x + box_width(look->source), low.y}, {low.x, low.y + box_height(look->source)}};
    look->is_bilinear = false;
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
        channel_append(view, ORDER_SPRITE, sizeof *drawn, 1, area, sprite_cheapest_blend(look));
    if (drawn)
        drawn->sprite = placed;
}

void sc_sprite(sc_channel *view, sc_texture handle, float x, float y) {
    if (!channel_begin_flat(view, __func__))
        return;
    const flat_camera *camera = &view->settings.camera;
    texture_state *found = texture_find(view->render, handle);
    if (camera->map.x_axis.x != 1 || camera->map.x_axis.y != 0 || !camera->keeps_shapes ||
        (found && found->has_old_colors)) {
        sprite_record_described(view, &(sc_sprite_desc){.texture = handle, .x = x, .y = y}, NULL);
        return;
    }
    const image *texture = usable_texture(view, found);
    sc_vec2 corner = sc_vec2_add(sc_v2(x, y), camera->map.origin);
    if (!texture || !channel_check(view, channel_in_range(corner), BAD_POSITION))
        return;
    sprite_look look = {texture, image_area(texture), SC_WHITE, view->settings.blend, false};
    record_blit(view, &look, channel_pixel_at(corner.x), channel_pixel_at(corner.y));
}
