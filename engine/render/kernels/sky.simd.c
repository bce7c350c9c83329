/* The sky: a colour for each direction, behind all else in a scene. */
#include "engine/render/kernels/light.h"
#include "engine/render/kernels/patch.h"
#include "engine/render/kernels/shade.h"

/* Directions are exact on every 2^bits rows. A gradient needs more, as it bends at the horizon. */
enum { GRADIENT_STEP_BITS = 3, PANORAMA_STEP_BITS = 4 };

/* An orthographic camera sees the sky as the default camera does. */
static float focal_for_sky(const viewpoint *eye) {
    return eye->is_orthographic ? eye->half_size.y * 1.7320508f : eye->focal;
}

SIMD_INLINE vectors direction_at(const scene_tile *stage, int x, int y) {
    const viewpoint *eye = &stage->scene->eye;
    float up = eye->center.y - 0.5f - (float)(stage->canvas->area.top + y);
    sc_vec3 row =
        sc_vec3_add(sc_vec3_scale(eye->forward, focal_for_sky(eye)), sc_vec3_scale(eye->up, up));
    simd_f32 right = simd_add(simd_count_from(stage->canvas->area.left + x),
                              simd_splat_f32(0.5f - eye->center.x));
    return (vectors){simd_linear(right, eye->right.x, row.x),
                     simd_linear(right, eye->right.y, row.y),
                     simd_linear(right, eye->right.z, row.z)};
}

/* atan2 in whole turns, to within a 100,000th. */
SIMD_INLINE simd_f32 turns_of(simd_f32 y, simd_f32 x) {
    static const float terms[] = {0.0033160f, -0.0135494f, 0.0286703f, -0.0525688f, 0.1591336f};
    simd_f32 up = simd_abs(y), across = simd_abs(x);
    simd_f32 ratio = simd_clamp(simd_min(up, across) / simd_max(up, across), 0, 1);
    simd_f32 square = simd_mul(ratio, ratio), sum = simd_splat_f32(terms[0]);
#pragma GCC unroll 4
    for (size_t i = 1; i < COUNT_OF(terms); i++)
        sum = simd_mul_add(sum, square, simd_splat_f32(terms[i]));
    simd_f32 turns = simd_mul(sum, ratio);
    turns = simd_select_f32(up > across, simd_linear(turns, -1, 0.25f), turns);
    turns = simd_select_f32(x < 0, simd_linear(turns, -1, 0.5f), turns);
    return simd_select_f32(y < 0, simd_scale(turns, -1), turns);
}

/* The middle of the panorama is along -z. Filtering must not wrap from one pole to the other. */
SIMD_INLINE patch_values panorama_at(vectors towards, const texture_window *window) {
    simd_f32 level = simd_sqrt(simd_mul_add(towards.x, towards.x, simd_mul(towards.z, towards.z)));
    simd_f32 u =
        simd_linear(turns_of(towards.x, simd_scale(towards.z, -1)), TEXTURE_ONE, TEXTURE_ONE / 2);
    float half_texel = (float)(window->v_offset + SIMD_FRACTION_BIAS);
    simd_i32 v = simd_truncate_within(simd_scale(turns_of(level, towards.y), 2 * TEXTURE_ONE),
                                      half_texel, TEXTURE_ONE - 1 - half_texel);
    return (patch_values){.u = (simd_u32)simd_truncate(u), .v = (simd_u32)v};
}

/* The colour changes fastest near the horizon, as haze makes it. */
static patch_values gradient_at(vectors towards, const sky_order *sky) {
    simd_f32 square = vectors_dot(towards, towards);
    simd_f32 haze = simd_linear(simd_abs(towards.y) / simd_sqrt(square), -1, 1);
    haze = simd_mul(simd_mul(haze, haze), haze);
    simd_u32 share = (simd_u32)simd_truncate_within(simd_scale(haze, 32768), 0, 32767);
    simd_wide spread = simd_spread_low(share), one = wide_splat(COLOR_ONE);

    simd_u32 pole = simd_select(towards.y > 0, simd_splat(sky->zenith), simd_splat(sky->ground));
    simd_wide clear = wide_mul(simd_widen(pole | ALPHA_BITS), one);
    simd_wide change =
        wide_sub(wide_mul(simd_widen(simd_splat(sky->horizon | ALPHA_BITS)), one), clear);
    change =
        (simd_wide){simd_mul_q15(change.low, spread.low), simd_mul_q15(change.high, spread.high)};
    return (patch_values){.color = wide_add(wide_add(clear, change), wide_splat(COLOR_ONE / 2))};
}

SIMD_INLINE patch_values sky_at(const scene_tile *stage, const sky_order *sky,
                                const texture_window *window, int x, int y) {
    vectors towards = direction_at(stage, x, y);
    return window->use != TEXTURE_NONE ? panorama_at(towards, window) : gradient_at(towards, sky);
}

/* The level that has about a texel for each pixel at the horizon. */
static int level_of_sky(const image *texture, float focal) {
    int level = 0;
    while (texture && level + 1 < texture->level_count &&
           (float)texture->levels[level + 1].width > 2 * SC_PI * focal)
        level++;
    return level;
}

SIMD_INLINE simd_i32 gaps_at(const uint32_t *colors, simd_u32 far_depth) {
    return simd_load(colors + TILE_DEPTHS_AT) == far_depth;
}

/* How many of the rows reach down to the last gap. The sky is mostly above the land. */
SIMD_INLINE int rows_with_gaps(const uint32_t *at, ptrdiff_t count, simd_u32 far_depth) {
    if (simd_any(gaps_at(at + (count - 1) * TILE_ROW_WORDS, far_depth)))
        return (int)count;
    simd_i32 gaps = {0};
#pragma GCC unroll 16
    for (ptrdiff_t y = 0; y < count - 1; y++)
        gaps |= gaps_at(at + y * TILE_ROW_WORDS, far_depth);
    if (!simd_any(gaps))
        return 0;
    do
        count--;
    while (!simd_any(gaps_at(at + (count - 1) * TILE_ROW_WORDS, far_depth)));
    return (int)count;
}

SIMD_INLINE void fill_gaps(uint32_t *at, simd_u32 colors, simd_u32 far_depth) {
    simd_store(at, simd_select(gaps_at(at, far_depth), colors, simd_load(at)));
}

/* All offsets are found first, so that no row waits for its own. */
SIMD_INLINE void fill_from_panorama(uint32_t *at, ptrdiff_t count, patch *values,
                                    const texture_window *window, const texture_reader *reader,
                                    bool is_bilinear, simd_u32 far_depth) {
    enum { ROWS = 1 << PANORAMA_STEP_BITS };
    simd_u32 texcoords[ROWS];
    simd_spilled offsets[ROWS];
#pragma GCC unroll 16
    for (int y = 0; y < ROWS; y++, patch_step_down(values, NULL)) {
        texcoords[y] = patch_texcoords(values, window);
        simd_store(offsets[y].lanes, texture_offsets(reader, texcoords[y]));
    }
    for (ptrdiff_t y = 0; y < count; y += ABREAST) {
        simd_u32 colors[ABREAST];
#pragma GCC unroll 2
        for (ptrdiff_t i = 0; i < ABREAST; i++)
            colors[i] =
                texture_pixels_at(reader, offsets[y + i].lanes, texcoords[y + i], is_bilinear) |
                ALPHA_BITS;
            /* A row too many is painted over the last, and the last again over that. */
#pragma GCC unroll 2
        for (ptrdiff_t i = ABREAST - 1; i >= 0; i--)
            fill_gaps(at + (y + i < count ? y + i : y) * TILE_ROW_WORDS, colors[i], far_depth);
    }
}

SIMD_INLINE void paint_sky(scene_tile *stage, const sky_order *sky, bool has_texture,
                           bool is_bilinear) {
    const face_style *style = sky->item.style;
    int level = level_of_sky(style->texture, focal_for_sky(&stage->scene->eye));
    texture_window window = window_for(style, level, has_texture ? TEXTURE_WRAPPED : TEXTURE_NONE);
    texture_reader reader = has_texture ? texture_reader_for(style->texture) : (texture_reader){0};
    int bits = has_texture ? PANORAMA_STEP_BITS : GRADIENT_STEP_BITS;
    simd_u32 far_depth = simd_splat(stage->far_depth);
    pixel_box area = stage->area;
    for (int x = area.left & -SIMD_LANES; x < area.right; x += SIMD_LANES) {
        patch_values top = {0};
        for (int y = area.top, known_y = -1; y < area.bottom; y += 1 << bits) {
            uint32_t *at = tile_pixel(stage->canvas, x, y);
            int count = area.bottom - y < 1 << bits ? rows_with_gaps(at, area.bottom - y, far_depth)
                                                    : rows_with_gaps(at, 1 << bits, far_depth);
            if (count == 0)
                continue;
            if (y != known_y)
                top = sky_at(stage, sky, &window, x, y);
            known_y = y + (1 << bits);
            patch_values bottom = sky_at(stage, sky, &window, x, known_y);
            /* The short way round, where the panorama's ends meet. */
            bottom.u = top.u + (simd_u32)((simd_i32)((bottom.u - top.u) << 16) >> 16);
            patch values = {0};
            patch_between(&values, &top, &bottom, bits, &window);
            top = bottom;
            if (has_texture)
                fill_from_panorama(at, count, &values, &window, &reader, is_bilinear, far_depth);
            else
                for (; count > 0; count--, at += TILE_ROW_WORDS, patch_step_down(&values, NULL))
                    fill_gaps(at, patch_colors(&values), far_depth);
        }
    }
}

/* ---- Cube maps ---- */

/* Where directions meet the cube: on which face, and from -1 to 1 rightwards and downwards. */
typedef struct cube_hit {
    simd_u32 face;
    simd_f32 x, y;
} cube_hit;

SIMD_INLINE cube_hit hit_cube(vectors towards) {
    simd_f32 x = simd_abs(towards.x), y = simd_abs(towards.y), z = simd_abs(towards.z);
    simd_i32 is_side = (x >= y) & (x >= z), is_pole = ~is_side & (y >= z);
    simd_f32 ahead = simd_scale(towards.z, -1);
    simd_f32 major =
        simd_select_f32(is_side, towards.x, simd_select_f32(is_pole, towards.y, ahead));
    simd_f32 inverse = 1 / major, size = simd_abs(inverse);
    simd_u32 pair =
        simd_select(is_side, simd_splat(0), simd_select(is_pole, simd_splat(2), simd_splat(4)));
    return (cube_hit){pair | (simd_u32)major >> 31,
                      simd_mul(simd_select_f32(is_side, towards.z, towards.x),
                               simd_select_f32(is_pole, size, inverse)),
                      simd_select_f32(is_pole, simd_mul(ahead, inverse),
                                      simd_mul(simd_scale(towards.y, -1), size))};
}

/* It keeps to the face's own texels. */
SIMD_INLINE simd_u32 cube_coordinate(simd_f32 place, const cube_face *face, int first, int end,
                                     bool is_bilinear) {
    float one = (float)(1 << face->texture->texcoord_bits), half = (float)(end - first) / 2;
    simd_f32 exact = simd_linear(place, half * one * (float)face->turn,
                                 ((float)first + half - (is_bilinear ? 0.5f : 0)) * one);
    return (simd_u32)simd_truncate_within(exact, (float)first * one, (float)(end - 1) * one);
}

SIMD_INLINE simd_u32 read_cube_face(const cube_face *face, const cube_hit *hit, bool is_bilinear) {
    texture_reader reader = texture_reader_for(face->texture);
    pixel_box box = face->texels;
    simd_u32 texcoords =
        simd_join_low(cube_coordinate(hit->x, face, box.left, box.right, is_bilinear),
                      cube_coordinate(hit->y, face, box.top, box.bottom, is_bilinear));
    return texture_read(&reader, texcoords, is_bilinear) | ALPHA_BITS;
}

static void paint_cube(scene_tile *stage, const sky_order *sky) {
    simd_u32 far_depth = simd_splat(stage->far_depth);
    pixel_box area = stage->area;
    for (int y = area.top; y < area.bottom; y++)
        for (int x = area.left & -SIMD_LANES; x < area.right; x += SIMD_LANES) {
            uint32_t *at = tile_pixel(stage->canvas, x, y);
            simd_i32 gaps = gaps_at(at, far_depth);
            if (!simd_any(gaps))
                continue;
            cube_hit hit = hit_cube(direction_at(stage, x, y));
            do {
                uint32_t face = simd_first(gaps, hit.face);
                simd_i32 is_on_it = gaps & (hit.face == face);
                simd_u32 colors =
                    read_cube_face(&sky->faces[face], &hit, sky->item.style->is_bilinear);
                simd_store(at, simd_select(is_on_it, colors, simd_load(at)));
                gaps &= ~is_on_it;
            } while (simd_any(gaps));
        }
}

void scene_draw_sky(scene_tile *stage, const sky_order *sky) {
    if (sky->face_count > 0)
        paint_cube(stage, sky);
    else if (!sky->item.style->texture)
        paint_sky(stage, sky, false, false);
    else if (sky->item.style->is_bilinear)
        paint_sky(stage, sky, true, true);
    else
        paint_sky(stage, sky, true, false);
}
