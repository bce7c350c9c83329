/* Making the renderer. */
#include <stdlib.h>
#include <string.h>

#include "engine/render/record/channel.h"

#include "engine/render/record/fonts.h"
#include "kernel_if/base/memory.h"

/* They are objects because the game may keep a pointer to one after sc_close. */
static bool create_channels(renderer *render) {
    for (int i = 0; i < channel_count(render); i++) {
        render->channels[i] = object_create(NULL, &channel_type, sizeof(sc_channel), IGNORE_ERROR);
        if (!render->channels[i])
            return false;
    }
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
        fail_invalid(error, "a game can have 1 to %d channels, not %d", MAX_CHANNELS,
                     config->channels);
        return NULL;
    }
    kif_spare_address_space();
    renderer *render = calloc(1, sizeof *render);
    if (!render) {
        fail_no_memory(error);
        return NULL;
    }
    render->config = *config;
    render->fonts = font_shelf_create(config->objects, &render->clock, config->log);
    render->white = create_white();
    if (!create_channels(render) || !render->white || !render->fonts ||
        !frame_prepare(&render->drawing, config)) {
        fail_no_memory(error);
        render_destroy(render);
        return NULL;
    }
    return render;
}

void render_destroy(renderer *render) {
    if (!render)
        return;
    resource_advance(&render->clock, UINT64_MAX, UINT64_MAX);
    font_shelf_destroy(render->fonts);
    frame_release(&render->drawing);
    for (int buffer = 0; buffer < BUFFER_COUNT; buffer++)
        for (int channel = 0; channel < channel_count(render); channel++)
            buffer_free(render->buffers[buffer][channel]);
    free(render->white);
    free(render->ranks);
    free(render->renewed);
    path_free(&render->scratch_path);
    for (int i = 0; i < channel_count(render) && render->channels[i]; i++) {
        path_free(&render->channels[i]->path);
        free(render->channels[i]->pushed);
        object_free(render->channels[i]);
    }
    free(render);
}

void render_complain(renderer *render, const char *call, const char *complaint) {
    for (int i = 0; i < render->complaint_count; i++)
        if (render->complaints[i].call == call &&
            strcmp(render->complaints[i].complaint, complaint) == 0)
            return;
    if (render->complaint_count == MAX_COMPLAINTS)
        return;
    render->complaints[render->complaint_count].call = call;
    render->complaints[render->complaint_count++].complaint = complaint;
    kif_say(render->config.log, "%s: %s (said once; --stats counts orders_invalid)", call,
            complaint);
}

void render_set_composition(renderer *render, const composition *plan) {
    render->composition = *plan;
}

void render_want_damage(renderer *render, bool is_wanted) {
    render->wants_damage = is_wanted;
}

void render_keep_pictures(renderer *render, bool keep) {
    render->keeps_pictures = keep;
}

frame_drawing *render_drawing(renderer *render) {
    return &render->drawing;
}

render_counts render_get_counts(const renderer *render) {
    return (render_counts){
        render->counts.orders_refused + atomic_load(&render->drawing.orders_refused),
        render->counts.orders_invalid + atomic_load(&render->drawing.orders_invalid)};
}
