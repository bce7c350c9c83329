/* The widgets that hold a plain value, and the list. */
#include <stdarg.h>
#include <stdio.h>

#include "engine/kit/ui/ui.h"

enum { LONGEST_LABEL = 4096, KEY_STEPS = 20 };

#define HIGHEST_WIDGET 1000.f

void sc_ui_label_plain(sc_ui *ui, const char *text) {
    ui_add(ui, NODE_LABEL, text);
}

void sc_ui_label(sc_ui *ui, const char *format, ...) {
    char text[LONGEST_LABEL + 4] = "";
    va_list arguments;
    va_start(arguments, format);
    if (format && vsnprintf(text, sizeof text, format, arguments) < 0)
        text[0] = '\0';
    va_end(arguments);
    ui_add(ui, NODE_LABEL, text);
}

void sc_ui_canvas(sc_ui *ui, float height, sc_draw_canvas *draw, void *user) {
    node *canvas = ui_add(ui, NODE_CANVAS, NULL);
    if (!canvas)
        return;
    canvas->look.size = sc_clamp(height, 0, HIGHEST_WIDGET);
    canvas->draw = draw;
    canvas->user = user;
}

bool sc_ui_button(sc_ui *ui, const char *label) {
    const node *button = ui_add(ui, NODE_BUTTON, label);
    return button && intent_for(ui, button).is_pressed;
}

bool sc_ui_toggle(sc_ui *ui, const char *label, bool *value) {
    node *toggle = value ? ui_add(ui, NODE_TOGGLE, label) : NULL;
    if (!toggle)
        return false;
    bool is_pressed = intent_for(ui, toggle).is_pressed;
    *value = *value != is_pressed;
    toggle->look.knob = toggle->look.knob < 0 ? *value : ui_ease(ui, toggle->look.knob, *value);
    return is_pressed;
}

/* How far a point is along a part, from the side where reading starts. */
static float share_along(const sc_ui *ui, sc_rect part, sc_vec2 point) {
    float share = (point.x - part.x) / fmaxf(part.width, 1);
    return ui->theme.right_to_left ? 1 - share : share;
}

bool sc_ui_slider(sc_ui *ui, const char *label, float *value, float low, float high, float step) {
    node *slider = value ? ui_add(ui, NODE_SLIDER, label) : NULL;
    if (!slider)
        return false;
    if (!(low < high && high - low < INFINITY && step >= 0 && step < INFINITY)) {
        ui_complain(ui, "a slider needs `low` below `high`, and a `step` of 0 or more");
        return false;
    }
    intent asked = intent_for(ui, slider);
    float before = *value, wanted = sc_clamp(before, low, high), range = high - low;
    if (asked.is_pressed && !sc_rect_contains(ui_value_part(ui, &ui->built, slider), asked.point))
        asked.has_point = false;
    if (asked.has_point)
        wanted = low + range * share_along(ui, ui_track(ui, &ui->built, slider), asked.point);
    wanted += (float)asked.step * (step > 0 ? step : range / KEY_STEPS);
    if (step > 0 && wanted < high)
        wanted = low + roundf((wanted - low) / step) * step;
    if (asked.has_point || asked.step)
        *value = sc_clamp(wanted, low, high);
    slider->look.knob = sc_clamp((*value - low) / range, 0, 1);
    return (asked.has_point || asked.step) && *value != before;
}

static int clamped_index(int64_t index, int count) {
    return (int)(index >= count ? count - 1 : index < 0 ? 0 : index);
}

bool sc_ui_choice(sc_ui *ui, const char *label, int *chosen, const char *const *names, int count) {
    node *choice = chosen && names && count > 0 ? ui_add(ui, NODE_CHOICE, label) : NULL;
    if (!choice)
        return false;
    intent asked = intent_for(ui, choice);
    int before = *chosen, step = asked.step + asked.is_pressed;
    /* It is not mirrored, or a choice of languages would change its direction as it went. */
    sc_rect left_end = ui_value_part(ui, &ui->built, choice);
    left_end.width *= 0.35f;
    if (asked.has_point && sc_rect_contains(left_end, asked.point))
        step = -1;
    int shown = (int)(((int64_t)clamped_index(before, count) + count + step) % count);
    if (step != 0)
        *chosen = shown;
    ui_set_value(ui, choice, names[shown]);
    return *chosen != before;
}

/* ---- Lists ---- */

static void reveal_row(const sc_ui *ui, node *list, int row, double lines_in_view) {
    double top = row * ui_row_lines(ui);
    list->look.scroll = fmin(fmax(list->look.scroll, top + ui_row_lines(ui) - lines_in_view), top);
    list->speed = 0;
}

/* Its height is known only later, so there are rows for as much as it could get. */
static void add_rows(sc_ui *ui, node_look list, sc_row_text *text_of, void *user) {
    int parent = ui->built.count - 1, most = (int)(ui->view_size.y / ui->line / ROW_HEIGHT) + 3;
    int first = (int)fmax(fmin(list.scroll / ui_row_lines(ui), list.count - most), 0);
    for (int row = first; row < list.count && row - first < most; row++) {
        const char *text = text_of(row, user);
        node *added = ui_is_building(ui) ? ui_add_within(ui, parent, NODE_LIST_ROW, text) : NULL;
        if (!added)
            return;
        added->look.number = row;
    }
}

bool sc_ui_list(sc_ui *ui, int *selected, int count, float height, sc_row_text *text_of,
                void *user) {
    node *list = selected && text_of ? ui_add(ui, NODE_LIST, NULL) : NULL;
    if (!list)
        return false;
    const node *before = tree_find(&ui->shown, list->id);
    intent asked = count > 0 ? intent_for(ui, list) : (intent){0};
    list->look.size = sc_clamp(height, ROW_HEIGHT, HIGHEST_WIDGET);
    list->look.count = count > 0 ? count : 0;
    if (asked.has_point) {
        double row =
            ((asked.point.y - list->area.y) / ui->line + list->look.scroll) / ui_row_lines(ui);
        asked.is_pressed = row < count;
        *selected = asked.is_pressed ? (int)row : *selected;
    } else if (asked.step || asked.is_pressed) {
        *selected = clamped_index((int64_t)*selected + asked.step, count);
    }
    list->look.number = *selected < count ? *selected : -1;
    if (list->look.number >= 0 && (!before || before->look.number != *selected || asked.step))
        reveal_row(ui, list, *selected, before ? list->area.height / ui->line : list->look.size);
    add_rows(ui, list->look, text_of, user);
    return asked.is_pressed;
}
