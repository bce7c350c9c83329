#include "engine/render/fonts/glyph_cache.h"

#include <stdlib.h>

enum {
    SLOT_BITS = 12,
    SLOT_COUNT = 1 << SLOT_BITS,
    MOST_GLYPHS = SLOT_COUNT * 3 / 4,
    MOST_BYTES = 8 << 20,
    LARGEST_GLYPH = 4096
};

static void empty(glyph_cache *cache, resource_clock *clock) {
    for (size_t i = 0; cache->slots && i < SLOT_COUNT; i++) {
        if (cache->slots[i].texture)
            resource_discard(clock, &cache->slots[i].texture->lifetime);
        cache->slots[i] = (glyph){0};
    }
    cache->count = cache->bytes = 0;
}

/* Glyphs that the last frame drew are worth keeping however large they are. */
void glyph_cache_trim(glyph_cache *cache, resource_clock *clock) {
    size_t unused_bytes = 0;
    for (size_t i = 0; cache->bytes > MOST_BYTES && i < SLOT_COUNT; i++) {
        const image *texture = cache->slots[i].texture;
        if (texture && texture->lifetime.last_frame + 1 < clock->frame)
            unused_bytes += image_bytes(texture);
    }
    if (unused_bytes > MOST_BYTES / 2)
        empty(cache, clock);
}

void glyph_cache_free(glyph_cache *cache, resource_clock *clock) {
    empty(cache, clock);
    free(cache->slots);
    builtin_font_free(&cache->builtin);
}

/* A code takes 21 bits, and a size 10. The bits are turned over so that no key is 0. */
static uint64_t key_of(sc_font font, glyph_request request) {
    _Static_assert(SC_MAX_TEXT_SIZE <= 1 << 10, "the size must fit in the key");
    uint32_t size = request.size - 1;
    return ~((uint64_t)font.id << 32 | size << 22 | (uint32_t)request.is_bold << 21 | request.code);
}

static glyph *slot_for(const glyph_cache *cache, uint64_t key) {
    size_t index = key * UINT64_C(0x9e3779b97f4a7c15) >> (64 - SLOT_BITS);
    while (cache->slots[index].key && cache->slots[index].key != key)
        index = (index + 1) % SLOT_COUNT;
    return &cache->slots[index];
}

static image *to_image(const glyph_bitmap *bitmap) {
    image *texture = image_create(bitmap->width, bitmap->height, false);
    for (int y = 0; texture && y < bitmap->height; y++)
        for (int x = 0; x < bitmap->width; x++)
            image_row(texture, y)[x] = bitmap->coverage[y * bitmap->pitch + x] * 0x01010101u;
    return texture;
}

static bool make_glyph(glyph_cache *cache, const font_source *source, glyph_request request,
                       glyph *made) {
    glyph_bitmap bitmap = {0};
    if (!(source && source->render(source->context, request, &bitmap)) &&
        !builtin_font_render(&cache->builtin, request, &bitmap))
        return false;
    made->left = clamp_int(bitmap.left, -LARGEST_GLYPH, LARGEST_GLYPH);
    made->top = clamp_int(bitmap.top, -LARGEST_GLYPH, LARGEST_GLYPH);
    made->advance = clamp_float(bitmap.advance, -LARGEST_GLYPH, LARGEST_GLYPH);
    if (bitmap.width < 1 || bitmap.height < 1 || bitmap.width > LARGEST_GLYPH ||
        bitmap.height > LARGEST_GLYPH)
        return true;
    made->texture = to_image(&bitmap);
    return made->texture != NULL;
}

glyph glyph_cache_find(glyph_cache *cache, resource_clock *clock, sc_font font,
                       const font_source *source, glyph_request request) {
    if (!cache->slots && !(cache->slots = calloc(SLOT_COUNT, sizeof *cache->slots)))
        return (glyph){0};
    glyph made = {.key = key_of(font, request)};
    const glyph *known = slot_for(cache, made.key);
    if (known->key)
        return *known;

    if (!make_glyph(cache, source, request, &made))
        return (glyph){0};
    if (cache->count == MOST_GLYPHS)
        empty(cache, clock);
    cache->count++;
    cache->bytes += made.texture ? image_bytes(made.texture) : 0;
    return *slot_for(cache, made.key) = made;
}
