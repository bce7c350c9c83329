/* Arithmetic on colours. */
#include "palette.h"

sc_color color_ramp(const color_stop *stops, int count, float at) {
    int next = 1;
    while (next < count - 1 && at > stops[next].at)
        next++;
    const color_stop *before = &stops[next - 1], *after = &stops[next];
    return sc_mix_colors(before->color, after->color, (at - before->at) / (after->at - before->at));
}

sc_color color_scaled(sc_color color, float brightness) {
    return sc_mix_colors(color & SC_BLACK, color, brightness);
}

sc_color color_sum(sc_color a, sc_color b) {
    sc_color sum = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        sc_color channel = (a >> shift & 0xff) + (b >> shift & 0xff);
        sum |= (channel < 0xff ? channel : 0xff) << shift;
    }
    return sum;
}

sc_color color_product(sc_color a, sc_color b) {
    sc_color product = 0;
    for (int shift = 0; shift < 32; shift += 8)
        product |= (a >> shift & 0xff) * (b >> shift & 0xff) / 0xff << shift;
    return product;
}
