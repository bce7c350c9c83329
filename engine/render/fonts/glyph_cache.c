#include "engine/render/fonts/glyph_cache.h"

#include <stdlib.h>

#include "engine/base/util.h"

enum {
    SLOT_BITS = 13,
    SLOT_COUNT = 1 << SLOT_BITS,
    MOST_GLYPHS = SLOT_COUNT / 2,
    MOST_BYTES = 8 << 20
};

typedef struct cached_glyph {
    uint64_t last_use; /* 0 in a free slot */
    uint32_t font;
    glyph_request request;
    bool is_measured, is_drawn;
    float advance;
    glyph_image drawn;
} cached_glyph;

static bool is_same(glyph_request one, glyph_request other) {
    return one.glyph == other.glyph && one.line == other.line && one.em == other.em &&
           one.outline == other.outline && one.is_bold == other.is_bold;
}

static inline cached_glyph *slot_for(const glyph_cache *cache, uint32_t font,
                                     glyph_request request) {
    uint64_t key = (uint64_t)(font ^ (uint32_t)request.outline << 8) << 40 ^
                   (uint64_t)request.line << 22 ^ request.glyph;
    size_t index = key * UINT64_C(0x9e3779b97f4a7c15) >> (64 - SLOT_BITS);
    while (cache->slots[index].last_use &&
           !(cache->slots[index].font == font && is_same(cache->slots[index].request, request)))
        index = (index + 1) % SLOT_COUNT;
    return &cache->slots[index];
}

/* ---- Evicting ---- */

static int newest_first(const void *first, const void *second) {
    const cached_glyph *one = first, *other = second;
    return (one->last_use < other->last_use) - (one->last_use > other->last_use);
}

static size_t bytes_of(const cached_glyph *glyph) {
    return glyph->drawn.texture ? image_bytes(glyph->drawn.texture) : 0;
}

static bool is_on_screen(const glyph_cache *cache, const cached_glyph *glyph) {
    return glyph->drawn.texture &&
           glyph->drawn.texture->lifetime.last_frame + 1 >= cache->clock->frame;
}

static void discard(const glyph_cache *cache, const cached_glyph *glyph) {
    if (glyph->drawn.texture)
        resource_discard(cache->clock, &glyph->drawn.texture->lifetime);
}

/* Down to half of each limit, so that it is seldom needed. What is on the screen stays, however
 * large it is: it would only be made again. */
static void evict_oldest(glyph_cache *cache) {
    cached_glyph *old = cache->slots;
    qsort(old, SLOT_COUNT, sizeof *old, newest_first);
    cache->slots = calloc(SLOT_COUNT, sizeof *old);
    cache->count = cache->bytes = 0;
    for (const cached_glyph *each = old; each < old + SLOT_COUNT && each->last_use; each++) {
        if (!cache->slots || cache->count == MOST_GLYPHS / 2 ||
            (!is_on_screen(cache, each) && cache->bytes + bytes_of(each) > MOST_BYTES / 2)) {
            discard(cache, each);
            continue;
        }
        *slot_for(cache, each->font, each->request) = *each;
        cache->count++;
        cache->bytes += bytes_of(each);
    }
    free(old);
}

void glyph_cache_trim(glyph_cache *cache) {
    size_t unused_bytes = 0;
    for (size_t i = 0; cache->bytes > MOST_BYTES && i < SLOT_COUNT; i++)
        unused_bytes += is_on_screen(cache, &cache->slots[i]) ? 0 : bytes_of(&cache->slots[i]);
    if (unused_bytes > MOST_BYTES / 2)
        evict_oldest(cache);
}

void glyph_cache_free(glyph_cache *cache) {
    for (size_t i = 0; cache->slots && i < SLOT_COUNT; i++)
        discard(cache, &cache->slots[i]);
    free(cache->slots);
}

/* ---- Finding ---- */

static inline cached_glyph *find(glyph_cache *cache, const sized_font *font, uint32_t glyph,
                                 int outline) {
    if (cache->count == MOST_GLYPHS)
        evict_oldest(cache);
    if (!cache->slots && !(cache->slots = calloc(SLOT_COUNT, sizeof *cache->slots)))
        return NULL;
    glyph_request request = font->request;
    request.glyph = glyph;
    request.outline = (uint8_t)outline;
    cached_glyph *slot = slot_for(cache, font->id, request);
    if (!slot->last_use) {
        *slot = (cached_glyph){.font = font->id, .request = request};
        cache->count++;
    }
    slot->last_use = ++cache->uses;
    return slot;
}

float glyph_cache_advance(glyph_cache *cache, const sized_font *font, uint32_t glyph) {
    cached_glyph *slot = find(cache, font, glyph, 0);
    if (!slot)
        return 0;
    if (!slot->is_measured)
        slot->advance = clamp_float(font->source->advance(font->source->context, slot->request),
                                    -MAX_GLYPH_PIXELS, MAX_GLYPH_PIXELS);
    slot->is_measured = true;
    return slot->advance;
}

glyph_image glyph_cache_image(glyph_cache *cache, const sized_font *font, uint32_t glyph,
                              int outline) {
    cached_glyph *slot = find(cache, font, glyph, outline);
    if (!slot)
        return (glyph_image){0};
    if (!slot->is_drawn) {
        const font_source *source = font->source;
        glyph_bitmap bitmap;
        slot->is_drawn = source->render(source->context, slot->request, &bitmap) &&
                         glyph_image_make(&bitmap, outline, source->has_hard_edges, &slot->drawn);
        cache->bytes += bytes_of(slot);
    }
    return slot->drawn;
}
