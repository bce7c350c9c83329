/* Making the renderer, and the beginning and end of each recording. */
#include <stdlib.h>
#include <string.h>

#include "engine/render/fonts/font.h"
#include "engine/render/record/channel.h"
#include "engine/render/record/texture.h"
#include "kernel_if/base/memory.h"

enum { BUFFER_ALIGNMENT = 64, TOUCHED_AHEAD = 8192 };

static int channel_count(const renderer *render) {
    return render->config.channels + 1;
}

/* Kernels read up to a vector past the last order. */
static size_t buffer_stride(const renderer *render) {
    return (render->config.channel_bytes / BUFFER_ALIGNMENT + 2) * BUFFER_ALIGNMENT;
}

static size_t order_memory_bytes(const renderer *render) {
    return buffer_stride(render) * BUFFER_COUNT * channel_count(render);
}

static char *buffer_of(const renderer *render, int buffer, int channel) {
    return render->order_memory + buffer_stride(render) * (channel * BUFFER_COUNT + buffer);
}

static bool reserve_buffers(renderer *render) {
    size_t bytes = render->config.channel_bytes;
    if (bytes > SIZE_MAX / 2 / BUFFER_COUNT / channel_count(render))
        return false;
    render->order_memory = kif_reserve_memory(order_memory_bytes(render));
    if (!render->order_memory)
        return false;
    for (int buffer = 0; buffer < BUFFER_COUNT; buffer++)
        for (int channel = 0; channel < channel_count(render); channel++)
            memset(buffer_of(render, buffer, channel), 0,
                   bytes < TOUCHED_AHEAD ? bytes : TOUCHED_AHEAD);
    return true;
}

static image *create_white(void) {
    image *white = image_create(1, 1, false);
    if (white) {
        white->texels[0] = SC_WHITE;
        image_finish(white);
    }
    return white;
}

renderer *render_create(const render_config *config, sc_error *error) {
    if (config->channels < 1 || config->channels > MAX_CHANNELS) {
        sc_fail(error, "a game can have 1 to %d channels, not %d", MAX_CHANNELS, config->channels);
        return NULL;
    }
    renderer *render = calloc(1, sizeof *render);
    if (!render) {
        fail_no_memory(error);
        return NULL;
    }
    render->config = *config;
    render->channels = calloc(channel_count(render), sizeof *render->channels);
    render->white = create_white();
    if (!render->channels || !render->white || !reserve_buffers(render) ||
        !frame_prepare(&render->drawing, config)) {
        sc_fail(error,
                "cannot reserve memory for %d channels of %zu bytes; lower the game's "
                "channel_bytes, or raise `ulimit -v`",
                config->channels, config->channel_bytes);
        render_destroy(render);
        return NULL;
    }
    return render;
}

void render_destroy(renderer *render) {
    if (!render)
        return;
    resource_advance(&render->clock, UINT64_MAX, UINT64_MAX);
    glyph_cache_free(&render->glyphs, &render->clock);
    handles_free(&render->fonts, font_free);
    handles_free(&render->textures, texture_free);
    handles_free(&render->meshes, free);
    frame_release(&render->drawing);
    kif_release_memory(render->order_memory, order_memory_bytes(render));
    free(render->white);
    free(render->ranks);
    free(render->channels);
    free(render);
}

void render_begin_recording(renderer *render, int buffer, uint64_t number, uint64_t retired,
                            int width, int height) {
    resource_advance(&render->clock, number, retired);
    glyph_cache_trim(&render->glyphs, &render->clock);
    render->recording = &render->drawing.recordings[buffer];
    *render->recording = (recording){.width = width, .height = height};
    for (int channel = 0; channel < channel_count(render); channel++)
        channel_attach(&render->channels[channel], render, buffer_of(render, buffer, channel));
}

static void report_refusals(renderer *render) {
    if (render->has_reported_refusal || render_get_counts(render).orders_refused == 0)
        return;
    render->has_reported_refusal = true;
    kif_say(render->config.log,
            "a frame held more than fits, so some of it was not drawn; raise the game's "
            "channel_bytes above %zu",
            render->config.channel_bytes);
}

void render_end_recording(renderer *render) {
    if (!render->recording)
        return;
    for (int channel = 0; channel < channel_count(render); channel++) {
        sc_channel *view = &render->channels[channel];
        sc_close_channel(view);
        render->recording->channels[channel] =
            (recorded_channel){view->cursor.segment, view->cursor.next};
    }
    render->recording = NULL;
    report_refusals(render);
}

sc_channel *render_open_overlay(renderer *render) {
    return channel_open(render, render->config.channels);
}

frame_drawing *render_drawing(renderer *render) {
    return &render->drawing;
}

render_counts render_get_counts(const renderer *render) {
    return (render_counts){
        render->counts.orders_refused + atomic_load(&render->drawing.orders_refused),
        render->counts.orders_invalid + atomic_load(&render->drawing.orders_invalid)};
}
