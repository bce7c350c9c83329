#include "engine/render/record/channel.h"

#include <stdlib.h>

#include "engine/base/guards.h"
#include "engine/render/record/fonts.h"
#include "engine/render/record/texture.h"

const object_type channel_type = {.destroy = object_free};

void channel_refuse(const sc_channel *view, const char *call) {
    if (object_is(view, &channel_type))
        guard_call(view->engine, call);
}

static void channel_close(sc_channel *view) {
    atomic_store_explicit(&view->recorder, 0, memory_order_relaxed);
}

/* ---- The buffer ---- */

static void channel_attach(sc_channel *view, renderer *render, order_block **buffer) {
    view->render = render;
    channel_close(view);
    view->buffer = buffer;
    view->target_depth = view->push_count = view->clip_count = 0;
    view->cursor = (channel_cursor){.room_beyond = render->config.channel_bytes};
}

static bool refuse(renderer *render, shortage cause) {
    render->counts.orders_refused++;
    render->shortages |= cause;
    return false;
}

static void seal_segment(const channel_cursor *cursor) {
    if (cursor->segment)
        cursor->segment->end = cursor->next;
}

/* A segment that only carries on in a new block is free of charge, so that what fits in
 * channel_bytes does not depend on the blocks. */
bool channel_make_room(sc_channel *view, size_t bytes) {
    _Static_assert(sizeof(segment) % ORDER_ALIGNMENT == 0, "orders follow a segment directly");
    channel_cursor *cursor = &view->cursor;
    size_t in_block = cursor->block ? (size_t)(cursor->limit - cursor->next) : 0;
    size_t room = in_block + cursor->room_beyond;
    size_t charge = cursor->weight_left <= 0 ? sizeof(segment) : 0;
    if (bytes + charge > room)
        return refuse(view->render, SHORT_OF_CAPACITY);
    seal_segment(cursor);
    if (!cursor->block || bytes + sizeof(segment) > in_block) {
        order_block *block = buffer_next_block(view->buffer, cursor->block);
        if (!block)
            return refuse(view->render, SHORT_OF_MEMORY);
        room += sizeof(segment) - charge;
        in_block = room < block->room ? room : block->room;
        cursor->block = block;
        cursor->next = block->orders;
        cursor->limit = block->orders + in_block;
        cursor->room_beyond = room - in_block;
    }
    segment *started = (segment *)cursor->next;
    *started = (segment){.header = {.kind = ORDER_NOTE, .bytes = sizeof(segment)},
                         .pass = view->settings.pass,
                         .target = view->settings.target,
                         .previous = cursor->segment};
    cursor->next += sizeof(segment);
    cursor->segment = started;
    if (charge)
        cursor->weight_left = SEGMENT_WEIGHT;
    return true;
}

void *channel_take_memory(sc_channel *view, size_t bytes) {
    channel_cursor *cursor = &view->cursor;
    size_t in_block = cursor->block ? (size_t)(cursor->limit - cursor->next) : 0;
    bool fits = bytes <= in_block + cursor->room_beyond;
    resource *memory = fits ? malloc(sizeof *memory + bytes) : NULL;
    if (!memory) {
        refuse(view->render, fits ? SHORT_OF_MEMORY : SHORT_OF_CAPACITY);
        return NULL;
    }
    if (bytes > cursor->room_beyond)
        cursor->limit -= bytes - cursor->room_beyond;
    cursor->room_beyond -= bytes < cursor->room_beyond ? bytes : cursor->room_beyond;
    *memory = (resource){0};
    resource_use(&view->render->clock, memory);
    resource_discard(&view->render->clock, memory);
    return memory + 1;
}

channel_mark channel_begin_group(const sc_channel *view) {
    return (channel_mark){view->cursor, view->render->counts.orders_refused};
}

void channel_end_group(sc_channel *view, const channel_mark *mark) {
    if (channel_group_is_refused(view, mark)) {
        view->cursor = mark->cursor;
        view->render->counts.orders_refused = mark->refused + 1;
    }
}

/* ---- Opening and closing ---- */

static void end_segment(sc_channel *view) {
    view->cursor.weight_left = 0;
    view->cursor.scene = NULL;
}

static void leave_target(sc_channel *view) {
    channel_restore(view, &view->outside_target);
    view->target_depth = 0;
    end_segment(view);
}

/* Ends all that the game has left open. */
static void unwind(sc_channel *view) {
    if (view->target_depth > 0)
        leave_target(view);
    if (view->clip_count > 0)
        channel_restore(view, &(channel_level){.settings = view->settings});
    view->push_count = 0;
}

static void draw_nowhere(sc_channel *view) {
    view->settings.bounds = view->settings.clip = (pixel_box){0};
}

static void start_drawing_into(sc_channel *view, uint32_t pass, image *target, int width,
                               int height) {
    end_segment(view);
    view->settings = (channel_settings){
        .pass = pass, .target = target, .bounds = {0, 0, width, height}, .blend = SC_BLEND_ALPHA};
    sc_set_fog(view, NULL);
    sc_set_viewport(view, (sc_rect){0, 0, width, height});
}

static sc_channel *channel_open(renderer *render, const sc_engine *engine, int index) {
    if (!render->recording || render->is_outside_frame)
        return NULL;
    sc_channel *view = render->channels[index];
    atomic_store_explicit(&view->engine, engine, memory_order_release);
    atomic_store_explicit(&view->recorder, this_thread(), memory_order_relaxed);
    unwind(view);
    path_clear(&view->path);
    start_drawing_into(view, 0, NULL, render->recording->width, render->recording->height);
    return view;
}

sc_channel *sc_open_channel(sc_engine *engine, int index) {
    if (!may_call(engine))
        return NULL;
    if (index >= 0 && index < engine->render->config.channels)
        return channel_open(engine->render, engine, index);
    engine->render->counts.orders_invalid++;
    render_complain(engine->render, __func__,
                    "there is no such channel; count from 0, or raise sc_game's `channels`");
    return NULL;
}

void sc_close_channel(sc_channel *view) {
    if (!channel_is_open(view))
        return;
    unwind(view);
    channel_close(view);
    render_draw_open_target(view->render);
}

/* ---- Targets. What is drawn into one that cannot be used goes nowhere. ---- */

void sc_begin_target(sc_channel *view, sc_texture target) {
    if (!channel_begin(view, __func__))
        return;
    if (!channel_check(view, view->target_depth++ == 0,
                       "targets do not nest; call sc_end_target first")) {
        draw_nowhere(view);
        return;
    }
    view->outside_target = channel_save(view);
    const texture_state *found =
        objects_get(view->render->config.objects, &texture_type, target.id);
    if (!channel_check(view, found && found->kind == SC_TEXTURE_TARGET,
                       "the texture is destroyed, or its kind is not SC_TEXTURE_TARGET")) {
        draw_nowhere(view);
        return;
    }
    const image *earlier = texture_renew_if_shown(view->render, target);
    image *texture = found->current;
    /* Orders that showed it earlier in this frame have its old version, and will show the new. */
    view->render->recording->is_unique |= found->shown_in == view->render->clock.frame;
    texture->lifetime.version = 0;
    resource_use(&view->render->clock, &texture->lifetime);
    start_drawing_into(view, ++view->render->recording->target_count, texture,
                       texture->levels[0].width, texture->levels[0].height);
    blit_order *copy = earlier ? channel_append(view, ORDER_BLIT, sizeof *copy, 1,
                                                image_area(texture), SC_BLEND_OPAQUE)
                               : NULL;
    if (copy) {
        copy->tint = SC_WHITE;
        copy->source = (texel_source){earlier->texels, .pitch = earlier->pitch};
        copy->texture = NULL;
    }
}

void sc_end_target(sc_channel *view) {
    if (!channel_begin(view, __func__) ||
        !channel_check(view, view->target_depth > 0, "no target has been begun") ||
        --view->target_depth > 0)
        return;
    leave_target(view);
}

/* ---- Settings ---- */

static bool is_usable(const sc_channel *view, sc_rect area) {
    return channel_check(view,
                         channel_in_range(sc_v2(area.x, area.y)) && area.width > 0 &&
                             area.height > 0 && channel_in_range(sc_v2(area.width, area.height)),
                         "the rectangle is empty, NaN or huge, so nothing is drawn in it");
}

void sc_set_viewport(sc_channel *view, sc_rect area) {
    if (!channel_begin(view, __func__))
        return;
    if (!is_usable(view, area) ||
        !channel_check(view, area.width <= MAX_PICTURE_SIZE && area.height <= MAX_PICTURE_SIZE,
                       "a side is longer than 8192 pixels"))
        area = (sc_rect){0};
    int left = channel_pixel_at(area.x), top = channel_pixel_at(area.y);
    view->settings.viewport = (sc_rect){left, top, channel_pixel_at(area.x + area.width) - left,
                                        channel_pixel_at(area.y + area.height) - top};
    sc_reset_clip(view);
    sc_set_camera_2d(view, NULL);
    sc_set_camera(view, NULL);
}

sc_vec2 sc_view_size(const sc_channel *view) {
    if (!channel_is_open(view))
        return sc_v2(0, 0);
    return sc_v2(view->settings.viewport.width, view->settings.viewport.height);
}

void sc_reset_clip(sc_channel *view) {
    if (!channel_begin_flat(view, __func__))
        return;
    sc_rect viewport = view->settings.viewport;
    view->settings.clip = box_within(view->settings.bounds, viewport.x, viewport.y,
                                     viewport.x + viewport.width, viewport.y + viewport.height);
}

void sc_set_clip(sc_channel *view, sc_rect area) {
    if (!channel_begin(view, __func__))
        return;
    if (!is_usable(view, area))
        area = (sc_rect){0};
    sc_reset_clip(view);
    sc_vec2 corner = {view->settings.viewport.x + area.x, view->settings.viewport.y + area.y};
    view->settings.clip =
        channel_pixels_between(view, corner, sc_vec2_add(corner, sc_v2(area.width, area.height)));
}

void sc_set_blend(sc_channel *view, sc_blend blend) {
    if (channel_is_open(view))
        view->settings.blend = channel_blend_or(blend, SC_BLEND_ALPHA);
}

/* ---- A frame ---- */

void render_begin_recording(renderer *render, int buffer, uint64_t number, uint64_t retired,
                            int width, int height) {
    render_draw_open_target(render);
    render->last_frame = number;
    resource_advance(&render->clock, number, retired);
    glyph_cache_trim(&render->fonts->glyphs);
    render->recording = &render->drawing.recordings[buffer];
    *render->recording = (recording){.width = width,
                                     .height = height,
                                     .composition = render->composition,
                                     .keeps_picture = render->keeps_pictures};
    for (int channel = 0; channel < channel_count(render); channel++)
        channel_attach(render->channels[channel], render, &render->buffers[buffer][channel]);
}

static void report_drawing(renderer *render) {
    if (render->drawing.orders_invalid > 0)
        render_complain(render, "a mesh, face or strip", "a vertex is too far away to be drawn");
    unsigned news = (render->shortages | render->drawing.shortages) & ~render->reported_shortages;
    render->reported_shortages |= news;
    if (news & SHORT_OF_CAPACITY)
        kif_say(render->config.log,
                "a frame held more than fits, so some of it was not drawn; raise the game's "
                "channel_bytes above %zu",
                render->config.channel_bytes);
    if (news & SHORT_OF_MEMORY)
        kif_say(render->config.log, "out of memory, so some of a frame was not drawn; close other "
                                    "programs, or raise `ulimit -v` (`ulimit -l` under mlockall)");
}

/* The segments' links to later ones are free until the frame is drawn. */
static void sign_frame(renderer *render) {
    const recording *frame = render->recording;
    const segment *first = NULL;
    for (int channel = channel_count(render) - 1; channel >= 0; channel--)
        for (segment *at = frame->last_segments[channel]; at; at = at->previous) {
            at->next_in_pass = first;
            first = at;
        }
    recorded_signatures *signs = &render->drawing.signatures[frame - render->drawing.recordings];
    grid_step size = render->wants_damage ? DAMAGE_CELL_SIZE : TILE_CELL_SIZE;
    uint64_t seed = frame->is_unique ? signature_mix(0, render->clock.frame, 0) : 0;
    signatures_start(&signs->picture, size, frame->width, frame->height, seed);
    signatures_add(&signs->picture, first, 0);
    signatures_start(&signs->interface, size, frame->composition.width, frame->composition.height,
                     seed);
    if (frame->has_interface)
        signatures_add(&signs->interface, first, INTERFACE_PASS);
}

void render_end_recording(renderer *render) {
    if (!render->recording)
        return;
    for (int channel = 0; channel < channel_count(render); channel++) {
        sc_channel *view = render->channels[channel];
        unwind(view);
        channel_close(view);
        seal_segment(&view->cursor);
        render->recording->last_segments[channel] = view->cursor.segment;
    }
    if (!render->is_outside_frame)
        sign_frame(render);
    render->recording = NULL;
    report_drawing(render);
}

bool render_has_drawn_into_target(const renderer *render) {
    return render->recording && render->recording->target_count > 0;
}

/* Where the picture is not scaled, the interface needs no pass of its own. */
static sc_channel *open_on_display(renderer *render, const sc_engine *engine, int index) {
    sc_channel *view = channel_open(render, engine, render->config.channels + index);
    if (!view)
        return NULL;
    recording *frame = render->recording;
    const composition *plan = &frame->composition;
    kif_box box = plan->box;
    if (plan->width == 0 || (plan->width == frame->width && plan->height == frame->height &&
                             box.width == frame->width && box.height == frame->height))
        return view;
    frame->has_interface = true;
    start_drawing_into(view, INTERFACE_PASS, NULL, plan->width, plan->height);
    view->settings.picture = (sc_rect){box.x, box.y, box.width, box.height};
    return view;
}

sc_channel *render_open_interface(renderer *render, const sc_engine *engine) {
    return open_on_display(render, engine, INTERFACE_CHANNEL);
}

sc_channel *render_open_overlay(renderer *render) {
    if (render->recording && render->recording->has_interface)
        return open_on_display(render, NULL, OVERLAY_CHANNEL);
    return channel_open(render, NULL, render->config.channels + OVERLAY_CHANNEL);
}
