/* Arrows, gauges, bands and the style of text. */
#include "marks.h"

#include "../art/palette.h"

#include <math.h>

float screen_unit(const sc_screen *picture) {
    return fmaxf(fminf((float)picture->width / 360, (float)picture->height / 300), 1);
}

sc_text_style edged_text(float size, sc_align align, sc_color color) {
    return (sc_text_style){.size = size,
                           .color = color,
                           .align = align,
                           .anchor = SC_ANCHOR_MIDDLE,
                           .spacing = roundf(size / 24),
                           .bold = size >= 14,
                           .outline = fmaxf(roundf(size / 18), 1),
                           .outline_color = sc_with_opacity(INK, (float)(color >> 24) / 255)};
}

void draw_arrow(sc_channel *view, sc_vec2 at, sc_vec2 tip, sc_color color) {
    sc_vec2 back = sc_vec2_sub(at, sc_vec2_scale(tip, 0.7f)), side = {-0.8f * tip.y, 0.8f * tip.x};
    sc_vec2 points[] = {sc_vec2_add(at, tip), sc_vec2_add(back, side), sc_vec2_sub(back, side)};
    sc_polygon(view, points, 3, color);
}

void draw_gauge(sc_channel *view, sc_rect area, float unit, float filled, sc_color color) {
    float rim = fmaxf(floorf(0.8f * unit), 1);
    area = (sc_rect){roundf(area.x), roundf(area.y), roundf(area.width), roundf(area.height)};
    sc_rectangle(view,
                 (sc_rect){area.x - rim, area.y - rim, area.width + 2 * rim, area.height + 2 * rim},
                 sc_with_opacity(INK, 0.7f));
    area.width = ceilf(area.width * saturated(filled));
    sc_color top = sc_mix_colors(color, SC_WHITE, 0.45f), bottom = color_scaled(color, 0.7f);
    if (area.width > 0)
        sc_gradient(view, area, top, top, bottom, bottom);
}

void draw_band(sc_channel *view, sc_vec2 middle, sc_vec2 size, sc_color color) {
    sc_color clear = sc_with_opacity(color, 0);
    float fade = size.x / 4, top = middle.y - size.y / 2;
    sc_gradient(view, (sc_rect){middle.x - 2 * fade, top, fade, size.y}, clear, color, clear,
                color);
    sc_rectangle(view, (sc_rect){middle.x - fade, top, 2 * fade, size.y}, color);
    sc_gradient(view, (sc_rect){middle.x + fade, top, fade, size.y}, color, clear, color, clear);
}
