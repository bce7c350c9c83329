#include "engine/render/fonts/glyph_cache.h"

#include <stdlib.h>

enum {
    SLOT_BITS = 12,
    SLOT_COUNT = 1 << SLOT_BITS,
    MOST_GLYPHS = SLOT_COUNT * 3 / 4,
    MOST_BYTES = 8 << 20,
    LARGEST_GLYPH = 4096
};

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

/* ---- Evicting ---- */

static int newest_first(const void *first, const void *second) {
    const glyph *one = first, *other = second;
    return (one->last_use < other->last_use) - (one->last_use > other->last_use);
}

static size_t bytes_of(const glyph *cached) {
    return cached->texture ? image_bytes(cached->texture) : 0;
}

static void discard(resource_clock *clock, const glyph *unwanted) {
    if (unwanted->texture)
        resource_discard(clock, &unwanted->texture->lifetime);
}

/* Down to half of each limit, so that it is seldom needed. What is on the screen stays, however
 * large it is: it would only be made again. */
static void evict_oldest(glyph_cache *cache, resource_clock *clock) {
    glyph *old = cache->slots;
    qsort(old, SLOT_COUNT, sizeof *old, newest_first);
    cache->slots = calloc(SLOT_COUNT, sizeof *old);
    cache->count = cache->bytes = 0;
    for (const glyph *each = old; each < old + SLOT_COUNT && each->key; each++) {
        bool is_shown = each->texture && each->texture->lifetime.last_frame + 1 >= clock->frame;
        if (!cache->slots || cache->count == MOST_GLYPHS / 2 ||
            (!is_shown && cache->bytes + bytes_of(each) > MOST_BYTES / 2)) {
            discard(clock, each);
            continue;
        }
        *slot_for(cache, each->key) = *each;
        cache->count++;
        cache->bytes += bytes_of(each);
    }
    free(old);
}

void glyph_cache_trim(glyph_cache *cache, resource_clock *clock) {
    size_t unused_bytes = 0;
    for (size_t i = 0; cache->bytes > MOST_BYTES && i < SLOT_COUNT; i++) {
        const image *texture = cache->slots[i].texture;
        if (texture && texture->lifetime.last_frame + 1 < clock->frame)
            unused_bytes += image_bytes(texture);
    }
    if (unused_bytes > MOST_BYTES / 2)
        evict_oldest(cache, clock);
}

void glyph_cache_free(glyph_cache *cache, resource_clock *clock) {
    for (size_t i = 0; cache->slots && i < SLOT_COUNT; i++)
        discard(clock, &cache->slots[i]);
    free(cache->slots);
    builtin_font_free(&cache->builtin);
}

/* ---- Making ---- */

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
    made->is_drawn = true;
    made->left = clamp_int(bitmap.left, -LARGEST_GLYPH, LARGEST_GLYPH);
    made->top = clamp_int(bitmap.top, -LARGEST_GLYPH, LARGEST_GLYPH);
    made->advance = clamp_float(bitmap.advance, -LARGEST_GLYPH, LARGEST_GLYPH);
    if (bitmap.width < 1 || bitmap.height < 1 || bitmap.width > LARGEST_GLYPH ||
        bitmap.height > LARGEST_GLYPH)
        return true;
    made->texture = to_image(&bitmap);
    return made->texture != NULL;
}

static void measure_glyph(const font_source *source, glyph_request request, glyph *made) {
    float advance;
    if (!source || !source->measure(source->context, request, &advance))
        advance = builtin_font_advance(request);
    made->advance = clamp_float(advance, -LARGEST_GLYPH, LARGEST_GLYPH);
}

glyph glyph_cache_find(glyph_cache *cache, resource_clock *clock, sc_font font,
                       const font_source *source, glyph_request request, bool draws) {
    if (cache->count == MOST_GLYPHS)
        evict_oldest(cache, clock);
    if (!cache->slots && !(cache->slots = calloc(SLOT_COUNT, sizeof *cache->slots)))
        return (glyph){0};
    uint64_t key = key_of(font, request);
    glyph *slot = slot_for(cache, key);
    if (!slot->key || (draws && !slot->is_drawn)) {
        glyph made = {.key = key};
        if (!draws && (!source || source->measure))
            measure_glyph(source, request, &made);
        else if (!make_glyph(cache, source, request, &made))
            return (glyph){0};
        cache->count += !slot->key;
        cache->bytes += bytes_of(&made);
        *slot = made;
    }
    slot->last_use = ++cache->uses;
    return *slot;
}
