/* A hash picks a set of a few slots, and a new layout takes the place of the oldest in it. */
#include "engine/render/text/layout_cache.h"

#include <stdlib.h>
#include <string.h>

#include <scanout/engine.h>

enum { SETS = 256, WAYS = 8, SLOT_COUNT = SETS * WAYS, MOST_BYTES = 2 << 20 };

/* One block: this, then the lines, the glyphs and the text. */
typedef struct cached_layout {
    uint64_t hash, last_use;
    size_t bytes;
    unsigned char setting[sizeof(text_setting)];
    text_layout layout;
    const char *text;
} cached_layout;

static void evict(layout_cache *cache, cached_layout **slot) {
    cache->bytes -= *slot ? (*slot)->bytes : 0;
    free(*slot);
    *slot = NULL;
}

/* Each round drops the older half of the time that the layouts span. */
static void evict_oldest(layout_cache *cache) {
    for (uint64_t age = cache->uses; cache->bytes > MOST_BYTES / 2; age /= 2)
        for (size_t i = 0; i < SLOT_COUNT; i++)
            if (cache->slots[i] && cache->uses - cache->slots[i]->last_use >= age)
                evict(cache, &cache->slots[i]);
}

static cached_layout *copy_of(const text_layout *layout, const text_setting *setting,
                              const char *text) {
    size_t line_bytes = layout->line_count * sizeof *layout->lines;
    size_t glyph_bytes = layout->glyph_count * sizeof *layout->glyphs,
           text_bytes = strlen(text) + 1;
    size_t bytes = sizeof(cached_layout) + line_bytes + glyph_bytes + text_bytes;
    cached_layout *copy = malloc(bytes);
    if (!copy)
        return NULL;
    char *rest = (char *)(copy + 1);
    *copy = (cached_layout){.bytes = bytes, .layout = *layout};
    memcpy(copy->setting, setting, sizeof *setting);
    copy->layout.lines = memcpy(rest, layout->lines, line_bytes);
    copy->layout.glyphs = memcpy(rest + line_bytes, layout->glyphs, glyph_bytes);
    copy->text = memcpy(rest + line_bytes + glyph_bytes, text, text_bytes);
    return copy;
}

const text_layout *layout_cache_find(layout_cache *cache, const typesetter *setter,
                                     const char *text) {
    if (!cache->slots && !(cache->slots = calloc(SLOT_COUNT, sizeof(cached_layout *))))
        return NULL;
    const void *setting = &setter->setting;
    uint64_t hash = sc_hash(text, strlen(text), sc_hash(setting, sizeof(text_setting), 0));
    cached_layout **set = &cache->slots[hash % SETS * WAYS], **oldest = set;
    for (cached_layout **slot = set; slot < set + WAYS; slot++) {
        cached_layout *known = *slot;
        if (known && known->hash == hash && strcmp(known->text, text) == 0 &&
            memcmp(known->setting, setting, sizeof known->setting) == 0) {
            known->last_use = ++cache->uses;
            return &known->layout;
        }
        if (*oldest && (!known || known->last_use < (*oldest)->last_use))
            oldest = slot;
    }

    cache->misses++;
    if (!layout_text(&cache->bench, setter, text, false))
        return NULL;
    evict(cache, oldest);
    if (cache->bytes > MOST_BYTES)
        evict_oldest(cache);
    if ((*oldest = copy_of(&cache->bench.layout, &setter->setting, text))) {
        (*oldest)->hash = hash;
        (*oldest)->last_use = ++cache->uses;
        cache->bytes += (*oldest)->bytes;
    }
    return &cache->bench.layout;
}

void layout_cache_free(layout_cache *cache) {
    for (size_t i = 0; cache->slots && i < SLOT_COUNT; i++)
        free(cache->slots[i]);
    free(cache->slots);
    layout_bench_free(&cache->bench);
}
