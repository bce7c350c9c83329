/* Billboards and particles. They face the camera, so each is a sprite with a depth. */
#include <string.h>

#include "engine/render/orders/viewpoint.h"
#include "engine/render/record/sprites.h"
#include "engine/render/record/style.h"

typedef struct billboard_rank {
    uint32_t key; /* the farther, the lower */
    uint32_t index;
} billboard_rank;

static sc_color tinted(sc_color color, const lighting *light) {
    sc_color result = 0;
    for (int i = 0; i < 4; i++)
        result |= (sc_color)((float)(color >> 8 * i & 255) * light->ambient[i] + 0.5f) << 8 * i;
    return result;
}

static sprite_corners corners_for(const sc_billboard *board, sc_vec2 center, sc_vec2 half) {
    bool is_turned = board->rotation != 0;
    float cosine = is_turned ? sc_cos(board->rotation) : 1;
    float sine = is_turned ? sc_sin(board->rotation) : 0;
    sc_vec2 across = {half.x * cosine, half.x * sine}, down = {-half.y * sine, half.y * cosine};
    sc_vec2 top = sc_vec2_sub(center, down), bottom = sc_vec2_add(center, down);
    return (sprite_corners){sc_vec2_sub(top, across), sc_vec2_add(top, across),
                            sc_vec2_sub(bottom, across)};
}

static void record_billboard(sc_channel *view, const face_style *style, const sc_billboard *board) {
    const viewpoint *eye = &view->settings.eye;
    sc_vec2 size = {board->width, float_or_default(board->literal, board->height, SC_AUTO)};
    size.y = size.y == SC_AUTO ? size.x : size.y;
    sc_vec3 located = viewpoint_locate(eye, board->position);
    if (has_no_size(board->literal, size) ||
        !channel_check(view, size.x > 0 && size.y > 0, "a width or height is not above 0") ||
        !channel_check(view, isfinite(located.x + located.z), "a position is NaN or infinite") ||
        located.z < eye->near || located.z > eye->far)
        return;

    sprite_look look = {.texture = style->texture ? style->texture : view->render->white,
                        .blend = style->layer == LAYER_OPAQUE ? SC_BLEND_OPAQUE : SC_BLEND_ALPHA,
                        .is_bilinear = style->is_bilinear};
    if (!sprite_source(view, look.texture, board->source, board->literal, &look.source))
        return;
    sprite_corners corners = corners_for(board, viewpoint_project(eye, located),
                                         sc_vec2_scale(size, viewpoint_scale(eye, located.z) / 2));
    sprite placed;
    pixel_box area;
    if (!sprite_place(view, &look, &corners, &placed, &area))
        return;
    placed.tint = order_color(tinted(color_or_white(board->literal, board->color), &style->light));
    billboard_order *drawn = scene_append(view, style, ORDER_BILLBOARD, sizeof *drawn, 1, area);
    if (drawn)
        *drawn = (billboard_order){drawn->item, placed, located.z};
}

/* A radix sort, because it is stable and allocates nothing. The result ends up in `ranks`. */
static void sort_ranks(billboard_rank *ranks, billboard_rank *spare, int count) {
    enum { DIGIT_BITS = 4, DIGITS = 1 << DIGIT_BITS, IGNORED_BITS = 8 };
    for (int shift = IGNORED_BITS; shift < 32; shift += DIGIT_BITS) {
        int starts[DIGITS + 1] = {0};
        for (int i = 0; i < count; i++)
            starts[(ranks[i].key >> shift) % DIGITS + 1]++;
        for (int digit = 1; digit < DIGITS; digit++)
            starts[digit] += starts[digit - 1];
        for (int i = 0; i < count; i++)
            spare[starts[(ranks[i].key >> shift) % DIGITS]++] = ranks[i];
        billboard_rank *sorted = spare;
        spare = ranks;
        ranks = sorted;
    }
}

/* NULL if memory is short. */
static const billboard_rank *rank_back_to_front(sc_channel *view, const sc_billboard *billboards,
                                                int count) {
    enum { FIRST_CAPACITY = 4096 };
    renderer *render = view->render;
    if (!array_reserve(&render->ranks, &render->rank_capacity, max_int(count, FIRST_CAPACITY),
                       2 * sizeof *render->ranks))
        return NULL;
    for (int i = 0; i < count; i++) {
        /* Positive floats are in the same order as their bits. */
        float distance = viewpoint_locate(&view->settings.eye, billboards[i].position).z;
        uint32_t bits;
        memcpy(&bits, &distance, sizeof bits);
        render->ranks[i] = (billboard_rank){~bits, i};
    }
    sort_ranks(render->ranks, render->ranks + count, count);
    return render->ranks;
}

void sc_draw_billboards(sc_channel *view, const sc_material *material,
                        const sc_billboard *billboards, int count) {
    if (!channel_begin(view, __func__) || count == 0 ||
        !channel_check(view, billboards && count > 0, "the array is NULL, or the count negative"))
        return;
    const face_style *style =
        scene_style(view, (style_choice){material, SC_BLEND_ALPHA, SUBJECT_SPRITE});
    if (!style)
        return;
    const billboard_rank *ranks = NULL;
    if (style->header.blend == SC_BLEND_ALPHA && count > 1)
        ranks = rank_back_to_front(view, billboards, count);

    channel_mark mark = channel_begin_group(view);
    for (int i = 0; i < count && !channel_group_is_refused(view, &mark); i++)
        record_billboard(view, style, &billboards[ranks ? ranks[i].index : (uint32_t)i]);
    channel_end_group(view, &mark);
}

sc_billboard sc_default_billboard(void) {
    return (sc_billboard){.width = 1,
                          .height = SC_AUTO,
                          .color = SC_WHITE,
                          .source = {0, 0, SC_AUTO, SC_AUTO},
                          .literal = LITERAL_ZEROS};
}
