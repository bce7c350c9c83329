#include "engine/input/coordinates.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "engine/base/lines.h"
#include "engine/base/util.h"

static bool parse_numbers(const char *text, float *numbers, int count) {
    const double limit = 1e6;
    char copy[256];
    if (snprintf(copy, sizeof copy, "%s", text) >= (int)sizeof copy)
        return false;
    for (char *comma; (comma = strchr(copy, ','));)
        *comma = ' ';
    char *rest = copy;
    for (int i = 0; i < count; i++) {
        double number;
        if (!text_to_number(text_next_word(&rest), &number) || fabs(number) > limit)
            return false;
        numbers[i] = (float)number;
    }
    return !text_next_word(&rest);
}

bool calibration_parse(const char *text, touch_calibration *calibration, sc_error *error) {
    float numbers[] = {1, 0, 0, 0, 1, 0};
    if (text && *text && !parse_numbers(text, numbers, COUNT_OF(numbers)))
        return fail_invalid(error,
                            "the touch calibration \"%.100s\" is not six numbers; \"1 0 0 0 1 0\" "
                            "changes nothing, and \"0 1 0 1 0 0\" swaps the axes",
                            text);
    *calibration =
        (touch_calibration){numbers[0], numbers[1], numbers[2], numbers[3], numbers[4], numbers[5]};
    return true;
}

/* Undoes a clockwise turn of the unit square. */
static sc_vec2 turn_back(sc_vec2 point, int rotation) {
    for (; rotation > 0; rotation -= 90)
        point = (sc_vec2){point.y, 1 - point.x};
    return point;
}

sc_vec2 position_in_picture(const placement *on_display, const touch_calibration *calibration,
                            sc_vec2 position) {
    const kif_box *box = &on_display->box;
    if (box->width == 0)
        return (sc_vec2){0, 0};
    float x = calibration->a * position.x + calibration->b * position.y + calibration->c;
    float y = calibration->d * position.x + calibration->e * position.y + calibration->f;
    sc_vec2 in_box = {(x * on_display->surface_width - box->x) / box->width,
                      (y * on_display->surface_height - box->y) / box->height};
    sc_vec2 upright = turn_back(in_box, on_display->rotation);
    return (sc_vec2){upright.x * on_display->picture_width, upright.y * on_display->picture_height};
}

sc_vec2 clamp_to_picture(const placement *on_display, sc_vec2 point) {
    /* The far edges belong to no pixel. */
    const float margin = 1 / 64.f;
    if (on_display->picture_width == 0)
        return point;
    return (sc_vec2){clamp_float(point.x, 0, on_display->picture_width - margin),
                     clamp_float(point.y, 0, on_display->picture_height - margin)};
}

sc_vec2 display_pixel_size(const placement *on_display) {
    const kif_box *box = &on_display->box;
    if (box->width == 0)
        return (sc_vec2){1, 1};
    bool is_sideways = on_display->rotation % 180 != 0;
    return (sc_vec2){(float)on_display->picture_width / (is_sideways ? box->height : box->width),
                     (float)on_display->picture_height / (is_sideways ? box->width : box->height)};
}
