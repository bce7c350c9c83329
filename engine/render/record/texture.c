#include "engine/render/record/texture.h"

#include <stdlib.h>
#include <string.h>

#include "engine/base/defaults.h"
#include "engine/base/guards.h"

/* Enough for one picture in each frame. More are freed after the last frame that shows them. */
enum { MAX_SPARES = BUFFER_COUNT + 2 };
enum { PALETTE_SIZE = 256, MAX_PITCH = 1 << 28 };

static int width_of(const texture_state *owner) {
    return owner->current->levels[0].width;
}

static int height_of(const texture_state *owner) {
    return owner->current->levels[0].height;
}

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
    free(unwanted->locked);
    free(unwanted->staged);
    free(unwanted->palette);
    free(unwanted);
}

/* For when no frame will be drawn any more. */
static void texture_free(void *object) {
    discard(&(resource_clock){.retired = UINT64_MAX}, object);
}

const object_type texture_type = {.destroy = texture_free};

/* ---- Filling an image ---- */

static void copy_palette(texture_state *owner, const sc_color *colors) {
    for (int i = 0; i < PALETTE_SIZE; i++)
        owner->palette[i] = colors ? order_color(colors[i]) : SC_RGB(i, i, i);
}

static bool is_always_opaque(const texture_state *owner) {
    if (owner->format != SC_PIXELS_PALETTE8)
        return owner->format != SC_PIXELS_ARGB8888;
    uint32_t common = ALPHA_BITS;
    for (int i = 0; i < PALETTE_SIZE; i++)
        common &= owner->palette[i];
    return common == ALPHA_BITS;
}

/* `pixels` may be the image's own texels. */
static void fill(const renderer *render, const texture_state *owner, image *texture,
                 const void *pixels, size_t pitch) {
    for (int y = 0; pixels && y < height_of(owner); y++)
        render->drawing.kernels->import_row(image_row(texture, y), (const char *)pixels + y * pitch,
                                            width_of(owner), owner->format, owner->palette);
    texture->is_opaque = is_always_opaque(owner);
    image_finish(texture);
}

static void stage(texture_state *owner, const void *pixels, size_t pitch) {
    size_t bytes = row_bytes(owner->format, width_of(owner));
    for (int y = 0; y < height_of(owner); y++)
        memmove((char *)owner->staged + y * bytes, (const char *)pixels + y * pitch, bytes);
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
    owner->current = image_create(desc->width, desc->height, desc->mipmaps);
    if (has_palette)
        owner->palette = calloc(PALETTE_SIZE, sizeof *owner->palette);
    if (is_staged)
        owner->staged = calloc(desc->height, row_bytes(desc->format, desc->width));
    return owner->current && (owner->palette || !has_palette) && (owner->staged || !is_staged);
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
    if (made->palette)
        copy_palette(made, desc->palette);
    if (made->staged && desc->pixels)
        stage(made, desc->pixels, pitch);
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
    return found ? width_of(found) : 0;
}

int sc_texture_height(const sc_engine *engine, sc_texture handle) {
    if (!may_call(engine))
        return 0;
    const texture_state *found = objects_get(&engine->objects, &texture_type, handle.id);
    return found ? height_of(found) : 0;
}

/* ---- Streaming ---- */

static texture_state *find_unlocked(const renderer *render, sc_texture handle, sc_error *error) {
    texture_state *found = objects_get(render->config.objects, &texture_type, handle.id);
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
    image *fresh = image_create(width_of(owner), height_of(owner), false);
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
}

bool sc_update_texture(sc_engine *engine, sc_texture handle, const void *pixels, size_t pitch,
                       sc_error *error) {
    if (!require_controller(engine, error))
        return false;
    texture_state *owner = find_unlocked(engine->render, handle, error);
    if (!owner || !texture_settle_pitch(&pitch, owner->format, width_of(owner), error))
        return false;
    if (!pixels)
        return fail_invalid(error, "sc_update_texture needs pixels, not NULL");
    image *texture = texture_take_spare(engine->render, owner, error);
    if (!texture)
        return false;
    if (owner->palette)
        stage(owner, pixels, pitch);
    publish(engine->render, owner, texture, pixels, pitch);
    return true;
}

static bool find_part(const texture_state *owner, sc_rect area, pixel_box *part, sc_error *error) {
    bool is_inside = area.x >= 0 && area.y >= 0 && area.width >= 0 && area.height >= 0 &&
                     area.x + area.width <= (float)width_of(owner) &&
                     area.y + area.height <= (float)height_of(owner);
    if (is_inside)
        *part = (pixel_box){(int16_t)area.x, (int16_t)area.y, (int16_t)(area.x + area.width),
                            (int16_t)(area.y + area.height)};
    if (is_inside && part->left == area.x && part->top == area.y &&
        box_width(*part) == area.width && box_height(*part) == area.height)
        return true;
    fail_invalid(error,
                 "the part of %gx%g at (%g, %g) must be whole texels, inside the %dx%d texture",
                 area.width, area.height, area.x, area.y, width_of(owner), height_of(owner));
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
                                            owner->format, owner->palette);
        memcpy(to + done, piece, run * sizeof *to);
    }
}

bool sc_update_texture_part(sc_engine *engine, sc_texture handle, sc_rect area, const void *pixels,
                            size_t pitch, sc_error *error) {
    if (!require_controller(engine, error) || !require_argument(pixels, error))
        return false;
    texture_state *owner = find_unlocked(engine->render, handle, error);
    pixel_box part;
    if (!owner || !find_part(owner, area, &part, error) ||
        !texture_settle_pitch(&pitch, owner->format, box_width(part), error) ||
        !make_current_idle(engine->render, owner, error))
        return false;
    const char *row = pixels;
    for (int y = part.top; y < part.bottom; y++, row += pitch) {
        import_run(engine->render, owner, image_row(owner->current, y) + part.left, row,
                   box_width(part));
        if (owner->palette)
            memcpy((char *)owner->staged + (size_t)y * width_of(owner) + part.left, row,
                   box_width(part));
    }
    image_finish_part(owner->current, part);
    return true;
}

bool sc_set_texture_palette(sc_engine *engine, sc_texture handle, const sc_color *palette,
                            sc_error *error) {
    if (!require_controller(engine, error))
        return false;
    texture_state *owner = find_unlocked(engine->render, handle, error);
    if (!owner)
        return false;
    if (!owner->palette)
        return fail_invalid(error, "this texture has no palette; make it with SC_PIXELS_PALETTE8");
    image *texture = texture_take_spare(engine->render, owner, error);
    if (!texture)
        return false;
    copy_palette(owner, palette);
    publish(engine->render, owner, texture, owner->staged, width_of(owner));
    return true;
}

static void *locked_memory(const texture_state *owner, size_t *pitch) {
    *pitch = row_bytes(owner->format, owner->staged ? width_of(owner) : owner->locked->pitch);
    return owner->staged ? owner->staged : owner->locked->texels;
}

void *sc_lock_texture(sc_engine *engine, sc_texture handle, size_t *pitch, sc_error *error) {
    if (!require_controller(engine, error))
        return NULL;
    if (!pitch) {
        fail_invalid(error, "sc_lock_texture needs somewhere to put the pitch, not NULL");
        return NULL;
    }
    texture_state *owner = find_unlocked(engine->render, handle, error);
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
    bool is_ready = owner->format == SC_PIXELS_XRGB8888;
    publish(engine->render, owner, owner->locked, is_ready ? NULL : pixels, pitch);
    owner->locked = NULL;
}
