#include "engine/core/stats.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "engine/base/json.h"
#include "engine/base/util.h"
#include "engine/core/controller.h"
#include "kernel_if/file/file.h"

/* ---- What the game adds ---- */

static game_stat *find_or_add(game_stats *stats, const char *key) {
    size_t known = names_find(&stats->keys, key, false);
    if (known != NO_ITEM)
        return &stats->items[known];
    char *copy = strdup(key);
    if (!copy ||
        !array_reserve(&stats->items, &stats->capacity, stats->count + 1, sizeof *stats->items) ||
        !names_set(&stats->keys, copy, stats->count)) {
        free(copy);
        return NULL;
    }
    stats->items[stats->count] = (game_stat){.key = copy};
    return &stats->items[stats->count++];
}

static void set_stat(sc_engine *engine, const char *key, const char *text, double number) {
    struct controller *control = engine->controller;
    game_stat *stat = key && control->options.stats ? find_or_add(&control->stats, key) : NULL;
    if (!stat)
        return;
    free(stat->text);
    stat->text = text ? strdup(text) : NULL;
    stat->number = number;
}

void sc_stat_number(sc_engine *engine, const char *key, double value) {
    if (may_call(engine))
        set_stat(engine, key, NULL, value);
}

void sc_stat_text(sc_engine *engine, const char *key, const char *value) {
    if (may_call(engine))
        set_stat(engine, key, value, NAN);
}

typedef struct hash_text {
    char digits[17];
} hash_text;

static hash_text format_hash(uint64_t hash) {
    hash_text text;
    snprintf(text.digits, sizeof text.digits, "%016" PRIx64, hash);
    return text;
}

void sc_stat_hash(sc_engine *engine, const char *key, uint64_t value) {
    hash_text text = format_hash(value);
    if (may_call(engine))
        set_stat(engine, key, text.digits, NAN);
}

void stats_free(game_stats *stats) {
    for (size_t i = 0; i < stats->count; i++) {
        free(stats->items[i].key);
        free(stats->items[i].text);
    }
    free(stats->items);
    names_free(&stats->keys);
}

/* ---- The file ---- */

static void write_milliseconds(json_writer *json, const char *key, double nanoseconds) {
    json_number(json, key, round(nanoseconds / 1000) / 1000);
}

static void write_durations(json_writer *json, const char *key, const histogram *durations) {
    duration_total total = durations->total;
    json_begin_object(json, key);
    write_milliseconds(json, "mean", total.count ? (double)total.sum / (double)total.count : 0);
    write_milliseconds(json, "median", (double)histogram_quantile(durations, 0.5));
    write_milliseconds(json, "p95", (double)histogram_quantile(durations, 0.95));
    write_milliseconds(json, "p99", (double)histogram_quantile(durations, 0.99));
    write_milliseconds(json, "max", (double)durations->longest);
    json_end_object(json);
}

static void write_timings(json_writer *json, pipeline *pipe) {
    pipeline_timings timings;
    pipeline_get_timings(pipe, &timings);
    json_integer(json, "frames_cancelled", (int64_t)timings.frames_cancelled);
    write_durations(json, "frame_ms", &timings.durations[DURATION_FRAME]);
    write_durations(json, "record_ms", &timings.durations[DURATION_RECORD]);
    write_durations(json, "draw_ms", &timings.durations[DURATION_DRAW]);
    write_durations(json, "latency_ms", &timings.durations[DURATION_LATENCY]);
    json_begin_object(json, "limited_by");
    json_integer(json, "game", (int64_t)timings.limited_by[LIMIT_GAME]);
    json_integer(json, "renderers", (int64_t)timings.limited_by[LIMIT_RENDERERS]);
    json_integer(json, "display", (int64_t)timings.limited_by[LIMIT_DISPLAY]);
    json_end_object(json);
}

uint64_t stats_frame_hash(image_view frame) {
    size_t size = (size_t)frame.width * (size_t)frame.height * sizeof *frame.pixels;
    return sc_hash(frame.pixels, size, (uint64_t)frame.width);
}

static void write_frame_hash(json_writer *json, image_view frame) {
    hash_text hash = format_hash(stats_frame_hash(frame));
    json_text(json, "frame_hash", frame.pixels ? hash.digits : NULL);
}

static void write_engine_stats(json_writer *json, sc_engine *engine) {
    const struct controller *control = engine->controller;
    json_integer(json, "frames", (int64_t)control->frames);
    json_integer(json, "ticks", (int64_t)control->ticks);
    write_frame_hash(json, console_last_frame(control->console));
    json_integer(json, "width", control->told.screen.width);
    json_integer(json, "height", control->told.screen.height);
    json_integer(json, "renderers", control->options.renderers);
    json_text(json, "simd", kif_simd_name(control->options.simd));
    json_integer(json, "connects", (int64_t)control->connects);

    render_counts counts = render_get_counts(engine->render);
    json_integer(json, "orders_refused", (int64_t)counts.orders_refused);
    json_integer(json, "orders_invalid", (int64_t)counts.orders_invalid);
    sound_write_stats(engine->sound, json);
    json_integer(json, "frames_missed", (int64_t)sc_get_timing(engine).frames_missed);
    write_timings(json, control->pipe);
}

/* A key of the outermost object is the only thing that starts a line at this depth. */
static bool has_key(const char *written, size_t size, const char *key) {
    char line_start[128];
    snprintf(line_start, sizeof line_start, "\n  \"%s\": ", key);
    return memmem(written, size, line_start, strlen(line_start)) != NULL;
}

bool stats_write(sc_engine *engine, const char *path, sc_error *error) {
    char *text = NULL;
    size_t size = 0;
    json_writer json = {.file = open_memstream(&text, &size)};
    if (!json.file)
        return fail_no_memory(error);

    json_begin_object(&json, NULL);
    write_engine_stats(&json, engine);
    const game_stats *stats = &engine->controller->stats;
    size_t engines_part = fflush(json.file) == 0 ? size : 0;
    for (size_t i = 0; i < stats->count && fflush(json.file) == 0; i++) {
        const game_stat *stat = &stats->items[i];
        if (has_key(text, engines_part, stat->key))
            kif_say(&engine->log, "the stats key \"%s\" is the engine's; choose another",
                    stat->key);
        else if (stat->text)
            json_text(&json, stat->key, stat->text);
        else
            json_number(&json, stat->key, stat->number);
    }
    json_end_object(&json);

    bool written =
        fclose(json.file) != 0 ? fail_no_memory(error) : kif_write_file(path, text, size, error);
    free(text);
    return written;
}
