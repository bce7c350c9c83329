/* Text, gauges and panels. */
#include "page.h"

#include "../art/palette.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

page page_at(sc_channel *view, font *letters, float across, float down) {
    sc_vec2 size = sc_view_size(view);
    return (page){view, letters, letters->unit, {roundf(size.x * across), roundf(size.y * down)}};
}

page page_from(const page *other, sc_vec2 pixel) {
    return (page){other->view, other->letters, other->unit, pixel};
}

sc_vec2 page_pixel(const page *canvas, float x, float y) {
    return sc_v2(canvas->origin.x + x * canvas->unit, canvas->origin.y + y * canvas->unit);
}

static sc_rect pixel_area(const page *canvas, sc_rect area) {
    sc_vec2 corner = page_pixel(canvas, area.x, area.y);
    return (sc_rect){roundf(corner.x), roundf(corner.y), roundf(area.width * canvas->unit),
                     roundf(area.height * canvas->unit)};
}

void page_text(const page *canvas, float x, float y, text_style style, const char *format, ...) {
    char text[128];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    sc_vec2 at = page_pixel(canvas, x, y);
    at.x -= font_width(canvas->letters, style.size, text) * (float)style.align / 2;
    font_draw(canvas->letters, canvas->view, style.size, at, style.color, text);
}

void page_box(const page *canvas, sc_rect area, sc_color color) {
    sc_rect pixels = pixel_area(canvas, area);
    if (pixels.width > 0 && pixels.height > 0)
        sc_rectangle(canvas->view, pixels, color);
}

void page_line(const page *canvas, sc_vec2 from, sc_vec2 to, sc_color color) {
    sc_line(canvas->view, page_pixel(canvas, from.x, from.y), page_pixel(canvas, to.x, to.y),
            0.4f + 0.8f * canvas->unit, color);
}

void page_arrow(const page *canvas, float x, float y, sc_vec2 tip, sc_color color) {
    sc_vec2 back = {x - 0.7f * tip.x, y - 0.7f * tip.y}, side = {-0.8f * tip.y, 0.8f * tip.x};
    sc_vec2 points[] = {page_pixel(canvas, x + tip.x, y + tip.y),
                        page_pixel(canvas, back.x + side.x, back.y + side.y),
                        page_pixel(canvas, back.x - side.x, back.y - side.y)};
    sc_polygon(canvas->view, points, 3, color);
}

void page_bar(const page *canvas, sc_rect area, float filled, sc_color color) {
    sc_rect pixels = pixel_area(canvas, area);
    float rim = fmaxf(floorf(0.8f * canvas->unit), 1);
    sc_rectangle(
        canvas->view,
        (sc_rect){pixels.x - rim, pixels.y - rim, pixels.width + 2 * rim, pixels.height + 2 * rim},
        sc_with_opacity(INK, 0.7f));
    pixels.width = ceilf(pixels.width * saturated(filled));
    sc_color top = sc_mix_colors(color, SC_WHITE, 0.45f), bottom = color_scaled(color, 0.7f);
    if (pixels.width > 0)
        sc_gradient(canvas->view, pixels, top, top, bottom, bottom);
}

void page_band(const page *canvas, sc_rect area, sc_color color) {
    sc_rect half = pixel_area(canvas, area);
    sc_color clear = sc_with_opacity(color, 0);
    half.width = roundf(half.width / 2);
    sc_gradient(canvas->view, half, clear, color, clear, color);
    half.x += half.width;
    sc_gradient(canvas->view, half, color, clear, color, clear);
}

void page_panel(const page *canvas, float width, float top, float height, const char *title) {
    sc_color upper = SC_RGBA(26, 22, 78, 214), lower = sc_with_opacity(INK, 0.84f);
    float left = -width / 2;
    sc_gradient(canvas->view, pixel_area(canvas, (sc_rect){left, top, width, height}), upper, upper,
                lower, lower);
    page_box(canvas, (sc_rect){left, top, width, 1}, CYAN);
    page_box(canvas, (sc_rect){left, top + height - 1, width, 1}, sc_with_opacity(CYAN, 0.5f));
    if (!title)
        return;
    page_text(canvas, 0, top + 14, (text_style){TEXT_MEDIUM, ALIGN_CENTRE, AMBER}, "%s", title);
    page_band(canvas, (sc_rect){left, top + 25, width, 1}, AMBER);
}
