#include "engine/render/record/texture.h"

#include <stdlib.h>
#include <string.h>

#include "engine/base/defaults.h"
#include "engine/base/guards.h"

/* Enough for one picture in each frame. More are freed after the last frame that shows them. */
enum { MAX_SPARES = BUFFER_COUNT + 2 };
enum { MAX_PITCH = 1 << 28 };

static bool has_16_bits(sc_pixel_format format) {
    return format == SC_PIXELS_RGB565 || format == SC_PIXELS_XRGB1555;
}

static size_t row_bytes(sc_pixel_format format, int width) {
    return (size_t)width * (format == SC_PIXELS_PALETTE8 ? 1 : has_16_bits(format) ? 2 : 4);
}

static void discard(resource_clock *clock, texture_state *unwanted) {
    for (resource *spare = unwanted->spares, *next; spare; spare = next) {
        next = spare->next;
        resource_discard(clock, spare);
    }
    if (unwanted->current)
        resource_discard(clock, &unwanted->current->lifetime);
    if (unwanted->before_frame)
        resource_discard(clock, &unwanted->before_frame->lifetime);
    if (unwanted->palette)
        resource_discard(clock, &unwanted->palette->lifetime);
    if (unwanted->indexed)
        resource_discard(clock, &unwanted->indexed->lifetime);
    free(unwanted->locked);
    free(unwanted->staged);
    free(unwanted);
}

/* For when no frame will be drawn any more. */
static void texture_free(void *object) {
    discard(&(resource_clock){.retired = UINT64_MAX}, object);
}

const object_type texture_type = {.destroy = texture_free};

/* ---- Filling an image ---- */

static const uint32_t *colors_of(const texture_state *owner) {
    return owner->palette ? owner->palette->colors : NULL;
}

static bool is_always_opaque(const texture_state *owner) {
    if (owner->format != SC_PIXELS_PALETTE8)
        return owner->format != SC_PIXELS_ARGB8888;
    uint32_t common = ALPHA_BITS;
    for (int i = 0; i < PALETTE_SIZE; i++)
        common &= owner->palette->colors[i];
    return common == ALPHA_BITS;
}

/* `pixels` may be the image's own texels. */
static void fill(const renderer *render, const texture_state *owner, image *texture,
                 const void *pixels, size_t pitch) {
    for (int y = 0; pixels && y < texture_height(owner); y++)
        render->drawing.kernels->import_row(image_row(texture, y), (const char *)pixels + y * pitch,
                                            texture_width(owner), owner->format, colors_of(owner));
    texture->is_opaque = is_always_opaque(owner);
    texture->lifetime.version = 0;
    image_finish(texture);
}

static bool keep_indices(renderer *render, texture_state *owner, pixel_box part, const void *pixels,
                         size_t pitch, sc_error *error) {
    return !owner->palette || palette_keep_indices(render, owner, part, pixels, pitch) ||
           fail_no_memory(error);
}

/* ---- Making and destroying ---- */

bool texture_settle_pitch(size_t *pitch, sc_pixel_format format, int width, sc_error *error) {
    size_t needed = row_bytes(format, width);
    if (*pitch == 0)
        *pitch = needed;
    if (*pitch > MAX_PITCH)
        return fail_invalid(error, "a pitch of %zu is negative or huge; give it in bytes, or as 0",
                            *pitch);
    return *pitch >= needed ||
           fail_invalid(error,
                        "a pitch of %zu is less than a row's %zu bytes; give it in bytes, or as 0",
                        *pitch, needed);
}

static bool check_desc(const sc_texture_desc *desc, sc_error *error) {
    if (desc->width < 1 || desc->height < 1 || desc->width > SC_MAX_TEXTURE_SIZE ||
        desc->height > SC_MAX_TEXTURE_SIZE)
        return fail_invalid(error, "a texture cannot be %dx%d; each side must be from 1 to %d",
                            desc->width, desc->height, SC_MAX_TEXTURE_SIZE);
    if ((unsigned)desc->kind > SC_TEXTURE_TARGET || (unsigned)desc->format > SC_PIXELS_XRGB1555)
        return fail_invalid(error,
                            "the texture's kind or format is unknown; see scanout/texture.h");
    if (desc->mipmaps && desc->kind != SC_TEXTURE_FIXED)
        return fail_invalid(error, "only a fixed texture can have mipmaps; leave `mipmaps` false");
    return true;
}

static bool allocate(texture_state *owner, const sc_texture_desc *desc) {
    bool has_palette = desc->format == SC_PIXELS_PALETTE8;
    bool is_staged =
        desc->kind == SC_TEXTURE_STREAMING && (has_palette || has_16_bits(desc->format));
    owner->current = desc->kind == SC_TEXTURE_FIXED
                         ? image_create_fixed(desc->width, desc->height, desc->mipmaps)
                         : image_create(desc->width, desc->height, false);
    if (is_staged)
        owner->staged = calloc(desc->height, row_bytes(desc->format, desc->width));
    return owner->current && (!has_palette || palette_create(owner, desc->palette)) &&
           (owner->staged || !is_staged);
}

sc_texture sc_create_texture(sc_engine *engine, const sc_texture_desc *desc, sc_error *error) {
    if (!require_controller(engine, error))
        return (sc_texture){0};
    renderer *render = engine->render;
    if (!desc) {
        fail_invalid(error, "a texture needs a description, not NULL");
        return (sc_texture){0};
    }
    size_t pitch = desc->pitch;
    if (!check_desc(desc, error) || !texture_settle_pitch(&pitch, desc->format, desc->width, error))
        return (sc_texture){0};

    texture_state *made = calloc(1, sizeof *made);
    if (made && !allocate(made, desc)) {
        texture_free(made);
        made = NULL;
    }
    uint32_t id = objects_add(&engine->objects, &texture_type, made, error);
    if (!made || !id)
        return (sc_texture){0};
    made->kind = desc->kind;
    made->format = desc->format;
    made->is_in_order = desc->in_order && !has_rubbish(desc);
    if (desc->pixels) /* no frame has the indices yet, so this needs no memory */
        keep_indices(render, made, image_area(made->current), desc->pixels, pitch, error);
    fill(render, made, made->current, desc->pixels, pitch);
    if (made->kind == SC_TEXTURE_FIXED)
        image_study(made->current);
    return (sc_texture){id};
}

void sc_destroy_texture(sc_engine *engine, sc_texture handle) {
    if (!may_call(engine))
        return;
    texture_state *unwanted = objects_remove(&engine->objects, &texture_type, handle.id);
    if (unwanted)
        discard(&engine->render->clock, unwanted);
}

int sc_texture_width(const sc_engine *engine, sc_texture handle) {
    if (!may_call(engine))
        return 0;
    const texture_state *found = objects_get(&engine->objects, &texture_type, handle.id);
    return found ? texture_width(found) : 0;
}

int sc_texture_height(const sc_engine *engine, sc_texture handle) {
    if (!may_call(engine))
        return 0;
    const texture_state *found = objects_get(&engine->objects, &texture_type, handle.id);
    return found ? texture_height(found) : 0;
}

/* ---- Streaming ---- */

texture_state *texture_find_unlocked(const renderer *render, sc_texture handle, sc_error *error) {
    texture_state *found = texture_find(render, handle);
    if (!found)
        fail_invalid(error, "the texture was destroyed, or never made");
    else if (found->kind != SC_TEXTURE_STREAMING)
        fail_invalid(error, "this texture cannot be changed; make it with SC_TEXTURE_STREAMING");
    else if (found->locked)
        fail_invalid(error, "the texture is locked; call sc_unlock_texture first");
    else
        return found;
    return NULL;
}

image *texture_take_spare(const renderer *render, texture_state *owner, sc_error *error) {
    for (resource **link = &owner->spares; *link; link = &(*link)->next) {
        resource *spare = *link;
        if (resource_is_idle(&render->clock, spare)) {
            *link = spare->next;
            owner->spare_count--;
            return (image *)spare;
        }
    }
    image *fresh = image_create(texture_width(owner), texture_height(owner), false);
    if (!fresh)
        fail_no_memory(error);
    return fresh;
}

void texture_keep_spare(renderer *render, texture_state *owner, image *replaced) {
    if (owner->spare_count == MAX_SPARES) {
        resource *busy = owner->spares;
        owner->spares = busy->next;
        owner->spare_count--;
        resource_discard(&render->clock, busy);
    }
    replaced->lifetime.next = owner->spares;
    owner->spares = &replaced->lifetime;
    owner->spare_count++;
}

static void publish(renderer *render, texture_state *owner, image *texture, const void *pixels,
                    size_t pitch) {
    fill(render, owner, texture, pixels, pitch);
    texture_keep_spare(render, owner, owner->current);
    owner->current = texture;
    if (pixels)
        owner->has_old_colors = false;
}

bool texture_recolor(renderer *render, texture_state *owner) {
    image *texture = texture_take_spare(render, owner, IGNORE_ERROR);
    if (!texture)
        return false;
    publish(render, owner, texture, owner->indexed->indices, texture_width(owner));
    owner->recolored_in = render->clock.frame;
    return true;
}

bool sc_update_texture(sc_engine *engine, sc_texture handle, const void *pixels, size_t pitch,
                       sc_error *error) {
    if (!require_controller(engine, error))
        return false;
    texture_state *owner = texture_find_unlocked(engine->render, handle, error);
    if (!owner || !texture_settle_pitch(&pitch, owner->format, texture_width(owner), error))
        return false;
    if (!pixels)
        return fail_invalid(error, "sc_update_texture needs pixels, not NULL");
    image *texture = texture_take_spare(engine->render, owner, error);
    if (!texture)
        return false;
    if (!keep_indices(engine->render, owner, image_area(texture), pixels, pitch, error)) {
        texture_keep_spare(engine->render, owner, texture);
        return false;
    }
    publish(engine->render, owner, texture, pixels, pitch);
    return true;
}

static bool find_part(const texture_state *owner, sc_rect area, pixel_box *part, sc_error *error) {
    bool is_inside = area.x >= 0 && area.y >= 0 && area.width >= 0 && area.height >= 0 &&
                     area.x + area.width <= (float)texture_width(owner) &&
                     area.y + area.height <= (float)texture_height(owner);
    if (is_inside)
        *part = (pixel_box){(int16_t)area.x, (int16_t)area.y, (int16_t)(area.x + area.width),
                            (int16_t)(area.y + area.height)};
    if (is_inside && part->left == area.x && part->top == area.y &&
        box_width(*part) == area.width && box_height(*part) == area.height)
        return true;
    fail_invalid(
        error, "the part of %gx%g at (%g, %g) must be whole texels, inside the %dx%d texture",
        area.width, area.height, area.x, area.y, texture_width(owner), texture_height(owner));
    return false;
}

/* Until a call draws it, further parts go into the same image. */
static bool make_current_idle(renderer *render, texture_state *owner, sc_error *error) {
    if (resource_is_idle(&render->clock, &owner->current->lifetime))
        return true;
    image *texture = texture_take_spare(render, owner, error);
    if (!texture)
        return false;
    memcpy(texture->texels, owner->current->texels, image_bytes(texture));
    publish(render, owner, texture, NULL, 0);
    return true;
}

/* By way of a buffer, since the kernel writes whole vectors. */
static void import_run(const renderer *render, const texture_state *owner, uint32_t *to,
                       const char *from, int count) {
    enum { PIECE = 256 };
    uint32_t piece[PIECE];
    for (int done = 0; done < count; done += PIECE) {
        int run = min_int(count - done, PIECE);
        render->drawing.kernels->import_row(piece, from + row_bytes(owner->format, done), run,
                                            owner->format, colors_of(owner));
        memcpy(to + done, piece, run * sizeof *to);
    }
}

bool sc_update_texture_part(sc_engine *engine, sc_texture handle, sc_rect area, const void *pixels,
                            size_t pitch, sc_error *error) {
    if (!require_controller(engine, error) || !require_argument(pixels, error))
        return false;
    texture_state *owner = texture_find_unlocked(engine->render, handle, error);
    pixel_box part;
    if (!owner || !find_part(owner, area, &part, error) ||
        !texture_settle_pitch(&pitch, owner->format, box_width(part), error) ||
        !make_current_idle(engine->render, owner, error) ||
        !keep_indices(engine->render, owner, part, pixels, pitch, error))
        return false;
    const char *row = pixels;
    for (int y = part.top; y < part.bottom; y++, row += pitch)
        import_run(engine->render, owner, image_row(owner->current, y) + part.left, row,
                   box_width(part));
    image_finish_part(owner->current, part);
    owner->current->lifetime.version = 0;
    return true;
}

static void *locked_memory(const texture_state *owner, size_t *pitch) {
    *pitch = row_bytes(owner->format, owner->staged ? texture_width(owner) : owner->locked->pitch);
    return owner->staged ? owner->staged : owner->locked->texels;
}

void *sc_lock_texture(sc_engine *engine, sc_texture handle, size_t *pitch, sc_error *error) {
    if (!require_controller(engine, error))
        return NULL;
    if (!pitch) {
        fail_invalid(error, "sc_lock_texture needs somewhere to put the pitch, not NULL");
        return NULL;
    }
    texture_state *owner = texture_find_unlocked(engine->render, handle, error);
    if (!owner)
        return NULL;
    owner->locked = texture_take_spare(engine->render, owner, error);
    return owner->locked ? locked_memory(owner, pitch) : NULL;
}

void sc_unlock_texture(sc_engine *engine, sc_texture handle) {
    if (!may_call(engine))
        return;
    texture_state *owner = objects_get(&engine->objects, &texture_type, handle.id);
    if (!owner || !owner->locked)
        return;
    size_t pitch;
    const void *pixels = locked_memory(owner, &pitch);
    if (!keep_indices(engine->render, owner, image_area(owner->locked), pixels, pitch,
                      IGNORE_ERROR))
        engine->render->shortages |= SHORT_OF_MEMORY;
    bool is_ready = owner->format == SC_PIXELS_XRGB8888;
    publish(engine->render, owner, owner->locked, is_ready ? NULL : pixels, pitch);
    owner->locked = NULL;
}
