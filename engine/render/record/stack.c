/* sc_push and sc_pop, and the clips that last from one to the other. */
#include <stdlib.h>

#include "engine/render/record/paths.h"

channel_level channel_save(const sc_channel *view) {
    return (channel_level){view->settings, view->clip_count, view->push_count};
}

/* A full buffer must not keep a clip from ending, so this order comes with its own room. */
static void end_clip(sc_channel *view, const path_order *begun) {
    view->cursor.room_beyond += sizeof *begun + 2 * sizeof(segment);
    pixel_box area = begun->header.area;
    path_order *end = path_append_order(view, sizeof *end, &begun->data, area, SC_BLEND_OPAQUE);
    if (!end)
        return;
    order header = end->header;
    *end = *begun;
    end->header = header;
    end->paint = PAINT_END_CLIP;
}

void channel_restore(sc_channel *view, const channel_level *level) {
    while (view->clip_count > level->clip_count)
        end_clip(view, view->clips[--view->clip_count]);
    view->settings = level->settings;
    view->push_count = level->push_count;
    view->cursor.scene = NULL;
}

/* One that fails is still counted, so that later pops match their pushes. */
void sc_push(sc_channel *view) {
    if (!channel_begin(view, __func__))
        return;
    int count = view->push_count;
    if (!view->pushed && count == 0)
        view->pushed = malloc(SC_MAX_PUSHES * sizeof *view->pushed);
    if (channel_check(view, count < SC_MAX_PUSHES,
                      "more than 64 are open; give each sc_push its sc_pop") &&
        channel_check(view, view->pushed, "there is no memory to keep the settings in"))
        view->pushed[count] = channel_save(view);
    view->push_count += count < INT32_MAX;
}

void sc_pop(sc_channel *view) {
    if (!channel_begin(view, __func__))
        return;
    int floor = view->target_depth > 0 ? view->outside_target.push_count : 0;
    if (channel_check(view, view->push_count > floor, "no sc_push is open") &&
        --view->push_count < SC_MAX_PUSHES && view->pushed)
        channel_restore(view, &view->pushed[view->push_count]);
}

/* ---- Clips. After a bad one, nothing is drawn. ---- */

static void confine(sc_channel *view, pixel_box area) {
    view->settings.clip = view->settings.bounds = area;
}

static void clip_to(sc_channel *view, const path_builder *path, sc_fill_rule rule) {
    path_look look = {PAINT_BEGIN_CLIP, .blend = SC_BLEND_OPAQUE, rule == SC_FILL_EVEN_ODD,
                      .transform = &view->settings.camera.map};
    const path_order *begun = NULL;
    if (channel_check(view, view->clip_count < SC_MAX_CLIPS,
                      "more than 8 shapes clip at once; end one with sc_pop"))
        begun = path_record(view, path, &look);
    if (begun)
        view->clips[view->clip_count++] = begun;
    confine(view, begun ? begun->header.area : (pixel_box){0});
}

void sc_clip_path(sc_channel *view, sc_fill_rule rule) {
    if (channel_begin_flat(view, __func__))
        clip_to(view, &view->path, rule);
}

void sc_clip_rectangle(sc_channel *view, sc_rect area, float radius) {
    if (!channel_begin_flat(view, __func__))
        return;
    path_builder *path = path_scratch(view);
    if (path_box_is_usable(view, area, radius))
        path_rectangle(path, area, radius);
    sc_vec2 low = channel_to_picture(view, sc_v2(area.x, area.y));
    sc_vec2 high = channel_to_picture(view, sc_v2(area.x + area.width, area.y + area.height));
    if (radius == 0 && channel_is_upright(view) && channel_in_range(low) && channel_in_range(high))
        confine(view, channel_pixels_between(view, low, high));
    else
        clip_to(view, path, SC_FILL_NONZERO);
}
