/* What is done with targets beyond a frame's passes: keeping them in order, drawing into them
 * between frames, and reading them back. */
#include "engine/render/record/channel.h"

#include "engine/render/record/texture.h"
#include <string.h>

bool render_is_target(const renderer *render, sc_texture handle) {
    const texture_state *found = texture_find(render, handle);
    return found && found->kind == SC_TEXTURE_TARGET;
}

/* ---- In order ---- */

const image *texture_renew_if_shown(renderer *render, sc_texture handle) {
    texture_state *owner = texture_find(render, handle);
    if (!owner->is_in_order || owner->shown_in != render->clock.frame)
        return NULL;
    bool has_room = array_reserve(&render->renewed, &render->renewed_capacity,
                                  render->renewed_count + 1, sizeof *render->renewed);
    image *fresh = has_room ? texture_take_spare(render, owner, IGNORE_ERROR) : NULL;
    if (!fresh) {
        render->shortages |= SHORT_OF_MEMORY;
        return NULL;
    }
    image *earlier = owner->current;
    if (owner->before_frame) {
        texture_keep_spare(render, owner, earlier);
    } else {
        owner->before_frame = earlier;
        render->renewed[render->renewed_count++] = handle;
    }
    fresh->is_opaque = earlier->is_opaque;
    owner->current = fresh;
    owner->shown_in = 0;
    return earlier;
}

void render_settle_frame(renderer *render, bool will_be_drawn) {
    while (render->renewed_count > 0) {
        texture_state *owner = texture_find(render, render->renewed[--render->renewed_count]);
        if (!owner)
            continue;
        texture_keep_spare(render, owner, will_be_drawn ? owner->before_frame : owner->current);
        if (!will_be_drawn)
            owner->current = owner->before_frame;
        owner->before_frame = NULL;
    }
}

/* ---- Between frames. The recording borrows the next frame's number, and the first buffer. ---- */

sc_channel *render_open_target(renderer *render, sc_engine *engine, sc_texture target,
                               sc_error *error) {
    if (!render_is_target(render, target)) {
        fail_invalid(error, "the texture is destroyed, or its kind is not SC_TEXTURE_TARGET");
        return NULL;
    }
    uint64_t last = render->last_frame;
    render_begin_recording(render, 0, last + 1, last, 1, 1);
    render->last_frame = last;
    texture_find(render, target)->shown_in = 0;
    sc_channel *view = sc_open_channel(engine, 0);
    sc_begin_target(view, target);
    render->is_outside_frame = true;
    return view;
}

void render_draw_open_target(renderer *render) {
    if (!render->is_outside_frame)
        return;
    render_end_recording(render);
    render->is_outside_frame = false;
    render_settle_frame(render, true);
    frame_drawing *drawing = &render->drawing;
    render_start(drawing, 0, &(render_target){.targets_only = true}, 1);
    for (int tasks; (tasks = render_next_phase(drawing)) > 0;)
        for (int task = 0; task < tasks; task++)
            render_run_task(drawing, task, 0);
    resource_advance(&render->clock, render->clock.frame, render->clock.frame);
}

/* ---- Reading ---- */

static sc_color straighten(uint32_t premultiplied) {
    uint32_t alpha = premultiplied >> 24;
    if (alpha == 0 || alpha == 255)
        return premultiplied;
    sc_color straight = alpha << 24;
    for (int shift = 0; shift < 24; shift += 8) {
        uint32_t value = ((premultiplied >> shift & 255) * 255 + alpha / 2) / alpha;
        straight |= (value < 255 ? value : 255) << shift;
    }
    return straight;
}

static bool read_image(const image *texture, bool is_opaque, sc_color *pixels, size_t pitch,
                       sc_error *error) {
    pixel_box area = image_area(texture);
    if (!texture_settle_pitch(&pitch, SC_PIXELS_ARGB8888, area.right, error))
        return false;
    for (int y = 0; y < area.bottom; y++) {
        for (int x = 0; x < area.right; x++) {
            sc_color color = straighten(image_row(texture, y)[x] | (is_opaque ? ALPHA_BITS : 0));
            memcpy((char *)pixels + y * pitch + x * sizeof color, &color, sizeof color);
        }
    }
    return true;
}

bool render_read_texture(renderer *render, sc_texture handle, sc_color *pixels, size_t pitch,
                         sc_error *error) {
    texture_state *found = texture_find(render, handle);
    if (!found)
        return fail_invalid(error, "the texture was destroyed, or never made");
    if (found->has_old_colors && !texture_recolor(render, found))
        return fail_no_memory(error);
    const image *texture = found->before_frame ? found->before_frame : found->current;
    return read_image(texture, texture->is_opaque, pixels, pitch, error);
}

bool render_read_picture(const renderer *render, int width, int height, sc_color *pixels,
                         size_t pitch, sc_error *error) {
    const frame_drawing *drawing = &render->drawing;
    if (!render->keeps_pictures)
        return fail_invalid(
            error, "the picture is not kept; set `readable` with sc_set_picture, and draw a frame");
    pixel_box area = drawing->has_picture ? image_area(drawing->picture) : (pixel_box){0};
    if (box_is_empty(area) || area.right != width || area.bottom != height)
        return fail_missing(error, "there is no picture to read yet; end a frame first");
    return read_image(drawing->picture, true, pixels, pitch, error);
}
