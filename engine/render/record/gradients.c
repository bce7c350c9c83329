/* The channel's gradient. Its colours are mixed once, into a note that later orders point to. */
#include "engine/render/record/channel.h"

enum { STEPS_FOR_TWO = 256, STEPS_FOR_MORE = 1024 };

static bool stops_make_sense(const sc_color_stop *stops, int count) {
    if (!stops || count < 1 || count > SC_MAX_COLOR_STOPS)
        return false;
    for (int i = 0; i < count; i++)
        if (!(stops[i].at >= (i > 0 ? stops[i - 1].at : 0) && stops[i].at <= 1))
            return false;
    return true;
}

/* Premultiplied, so that a colour fades to any transparent one without greying. */
static uint32_t mix(uint32_t from, uint32_t to, uint32_t share) {
    uint32_t even = (from & 0xff00ff) * (256 - share) + (to & 0xff00ff) * share + 0x800080;
    uint32_t odd = (from >> 8 & 0xff00ff) * (256 - share) + (to >> 8 & 0xff00ff) * share + 0x800080;
    return (even >> 8 & 0xff00ff) | (odd & 0xff00ff00);
}

static void fill_ramp(color_ramp *ramp, const sc_color_stop *stops, int count) {
    float last = (float)(ramp->count - 1);
    int next = 0;
    for (int i = 0; i < count; i++) {
        sc_color_stop before = stops[max_int(i - 1, 0)];
        uint32_t from = order_color(before.color), to = order_color(stops[i].color);
        float start = before.at * last, end = stops[i].at * last;
        float rate = 256 / max_float(end - start, 1e-3f);
        for (; (float)next < end || next == 0; next++)
            ramp->colors[next] =
                mix(from, to, (uint32_t)clamp_float(((float)next - start) * rate + 0.5f, 0, 256));
    }
    for (; next < ramp->count; next++)
        ramp->colors[next] = order_color(stops[count - 1].color);
}

/* After a bad one, shapes draw nothing. */
static void set_gradient(sc_channel *view, paint_kind paint, sc_vec2 origin, sc_vec2 axis,
                         const sc_color_stop *stops, int count) {
    gradient_setting *gradient = &view->settings.gradient;
    *gradient = (gradient_setting){paint, .frame = {axis, {-axis.y, axis.x}, origin}};
    if (!channel_check(
            view, isfinite(origin.x + origin.y + axis.x + axis.y) && (axis.x != 0 || axis.y != 0),
            "the gradient has no length, or a number is NaN") ||
        !channel_check(view, stops_make_sense(stops, count),
                       "it needs 1 to 1024 stops, in order, from 0 to 1"))
        return;
    bool is_simple = count <= 2 && stops[0].at == 0 && stops[count - 1].at == 1;
    int steps = is_simple ? STEPS_FOR_TWO : STEPS_FOR_MORE;
    color_ramp *ramp = channel_append(view, ORDER_NOTE, sizeof *ramp + steps * sizeof(uint32_t), 0,
                                      (pixel_box){0}, SC_BLEND_ALPHA);
    if (!ramp)
        return;
    ramp->count = steps;
    fill_ramp(ramp, stops, count);
    gradient->ramp = ramp;
}

void sc_set_linear_gradient(sc_channel *view, sc_vec2 from, sc_vec2 to, const sc_color_stop *stops,
                            int count) {
    if (channel_begin(view, __func__))
        set_gradient(view, PAINT_LINEAR, from, sc_vec2_sub(to, from), stops, count);
}

void sc_set_radial_gradient(sc_channel *view, sc_vec2 center, float radius,
                            const sc_color_stop *stops, int count) {
    if (channel_begin(view, __func__))
        set_gradient(view, PAINT_RADIAL, center, sc_v2(max_float(0, radius), 0), stops, count);
}

void sc_reset_gradient(sc_channel *view) {
    if (channel_is_open(view))
        view->settings.gradient = (gradient_setting){0};
}
