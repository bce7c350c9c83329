/* Between places in a text and places in its picture. */
#include <string.h>

#include "engine/base/guards.h"
#include "engine/render/record/channel.h"
#include "engine/render/record/fonts.h"

/* NULL if the style or the text is bad, or memory is short. */
static const layout_bench *find_stops(sc_engine *engine, styled_text *styled,
                                      const sc_text_style *style, const char *text,
                                      bool keeps_lines_whole) {
    font_shelf *shelf = engine->render->fonts;
    if (!text || styled_text_begin(styled, shelf, style, 1) != NULL)
        return NULL;
    if (keeps_lines_whole) {
        styled->setter.setting.wrap_width = INFINITY;
        styled->setter.setting.max_lines = 0;
    }
    char kept[SC_MAX_TEXT_BYTES + 1];
    size_t length = strnlen(text, SC_MAX_TEXT_BYTES);
    memcpy(kept, text, length);
    kept[length] = '\0';
    layout_bench *bench = &shelf->layouts.bench;
    return layout_text(bench, &styled->setter, kept, true) ? bench : NULL;
}

static int stop_at(const layout_bench *bench, int offset) {
    int index = 0;
    while (index + 1 < bench->stop_count && bench->stops[index + 1].offset <= offset)
        index++;
    return index;
}

static float x_of(const styled_text *styled, const layout_bench *bench, const caret_stop *stop) {
    return styled_text_left(styled, &bench->layout.lines[stop->line]) + stop->x;
}

sc_rect sc_text_caret(sc_engine *engine, const sc_text_style *style, const char *text, int offset) {
    styled_text styled;
    const layout_bench *bench =
        may_call(engine) ? find_stops(engine, &styled, style, text, false) : NULL;
    if (!bench)
        return (sc_rect){0};
    const caret_stop *stop = &bench->stops[stop_at(bench, offset)];
    return (sc_rect){x_of(&styled, bench, stop),
                     styled_text_top(&styled, &bench->layout) + (float)(stop->line * styled.pitch),
                     1, (float)styled.line};
}

int sc_text_offset_at(sc_engine *engine, const sc_text_style *style, const char *text,
                      sc_vec2 point) {
    styled_text styled;
    const layout_bench *bench =
        may_call(engine) ? find_stops(engine, &styled, style, text, false) : NULL;
    if (!bench)
        return 0;
    float below_middle =
        point.y - styled_text_top(&styled, &bench->layout) - (float)styled.line / 2;
    int line = (int)clamp_float(below_middle / (float)styled.pitch + 0.5f, 0,
                                (float)(bench->layout.line_count - 1));
    float x = clamp_float(point.x, -MAX_COORDINATE, MAX_COORDINATE), nearest = INFINITY;
    int offset = 0;
    for (const caret_stop *stop = bench->stops; stop < bench->stops + bench->stop_count; stop++) {
        float distance = fabsf(x_of(&styled, bench, stop) - x);
        if (stop->line == line && distance < nearest) {
            nearest = distance;
            offset = stop->offset;
        }
    }
    return offset;
}

int sc_text_step(sc_engine *engine, const sc_text_style *style, const char *text, int offset,
                 int steps) {
    styled_text styled;
    const layout_bench *bench =
        may_call(engine) ? find_stops(engine, &styled, style, text, true) : NULL;
    if (!bench)
        return 0;
    int index = stop_at(bench, offset) + clamp_int(steps, -bench->stop_count, bench->stop_count);
    return bench->stops[clamp_int(index, 0, bench->stop_count - 1)].offset;
}
