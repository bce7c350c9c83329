/* Textures with a palette. They keep their indices, so a sprite can be drawn in other colours
 * without a copy of the texture being made in them. */
#include <stdlib.h>
#include <string.h>

#include "engine/base/guards.h"
#include "engine/render/record/texture.h"

static size_t index_count(const texture_state *owner) {
    return (size_t)texture_width(owner) * (size_t)texture_height(owner);
}

static void fill_table(color_table *table, const sc_color *colors) {
    for (int i = 0; i < PALETTE_SIZE; i++)
        table->colors[i] = colors ? order_color(colors[i]) : SC_RGB(i, i, i);
}

bool palette_create(texture_state *owner, const sc_color *colors) {
    owner->palette = calloc(1, sizeof *owner->palette);
    owner->indexed = calloc(1, sizeof *owner->indexed + index_count(owner));
    if (owner->palette)
        fill_table(owner->palette, colors);
    return owner->palette && owner->indexed;
}

bool palette_keep_indices(renderer *render, texture_state *owner, pixel_box part,
                          const uint8_t *indices, size_t pitch) {
    if (!resource_is_idle(&render->clock, &owner->indexed->lifetime)) {
        index_plane *copy = calloc(1, sizeof *copy + index_count(owner));
        if (!copy)
            return false;
        memcpy(copy->indices, owner->indexed->indices, index_count(owner));
        resource_discard(&render->clock, &owner->indexed->lifetime);
        owner->indexed = copy;
    }
    for (int y = part.top; y < part.bottom; y++, indices += pitch)
        memcpy(owner->indexed->indices + (size_t)y * texture_width(owner) + part.left, indices,
               box_width(part));
    owner->indexed->lifetime.version = 0;
    return true;
}

bool sc_set_texture_palette(sc_engine *engine, sc_texture handle, const sc_color *palette,
                            sc_error *error) {
    if (!require_controller(engine, error))
        return false;
    resource_clock *clock = &engine->render->clock;
    texture_state *owner = texture_find_unlocked(engine->render, handle, error);
    if (!owner)
        return false;
    if (!owner->palette)
        return fail_invalid(error, "this texture has no palette; make it with SC_PIXELS_PALETTE8");
    if (!resource_is_idle(clock, &owner->palette->lifetime)) {
        color_table *fresh = calloc(1, sizeof *fresh);
        if (!fresh)
            return fail_no_memory(error);
        resource_discard(clock, &owner->palette->lifetime);
        owner->palette = fresh;
    }
    fill_table(owner->palette, palette);
    owner->palette->lifetime.version = 0;
    owner->has_old_colors = true;
    return true;
}

palette_lookup palette_use(renderer *render, texture_state *owner, const image *swap) {
    resource_use(&render->clock, &owner->indexed->lifetime);
    resource_use(&render->clock, &owner->palette->lifetime);
    palette_lookup lookup = {
        owner->indexed->indices, owner->palette->colors, .pitch = texture_width(owner),
        .indices_version = owner->indexed->lifetime.version, owner->palette->lifetime.version};
    if (swap) {
        lookup.swap = swap->texels;
        lookup.swap_count = swap->levels[0].width;
        lookup.swap_version = swap->lifetime.version;
        lookup.swap_alpha = swap->is_opaque ? ALPHA_BITS : 0;
    }
    return lookup;
}
