/* How the widgets look. */
#include <scanout/shapes.h>
#include <stdio.h>
#include <string.h>

#include "engine/kit/ui/ui.h"

typedef struct painter {
    sc_channel *view;
    const sc_ui *ui;
    const sc_theme *theme;
    const tree *nodes;
    float corner, pen; /* in pixels */
} painter;

static sc_rect grown(sc_rect area, float margin) {
    return (sc_rect){area.x - margin, area.y - margin, fmaxf(area.width + 2 * margin, 0),
                     fmaxf(area.height + 2 * margin, 0)};
}

/* Of the same middle, and that many lines high. */
static sc_rect band_in(const painter *paint, sc_rect area, float lines) {
    float height = fmaxf(ui_pixels(paint->ui, lines), 2);
    return (sc_rect){area.x, roundf(rect_middle(area).y - height / 2), area.width, height};
}

/* One line, cut short to fit. The alignment is as for text that runs from the left. */
static void write_in(const painter *paint, sc_rect area, sc_align align, sc_color color,
                     const char *text) {
    sc_text_style style = ui_text_style(paint->ui, NODE_BUTTON);
    style.color = color;
    style.align = paint->theme->right_to_left ? SC_ALIGN_RIGHT - align : align;
    style.wrap_width = fmaxf(area.width, 1);
    style.max_lines = 1;
    sc_draw_text_plain(paint->view, &style, area.x + area.width * (float)style.align / 2,
                       roundf(rect_middle(area).y - style.size / 2), text);
}

/* Its points are in lines from `middle`. */
static void draw_sign(const painter *paint, sc_vec2 middle, float flip, const sc_vec2 *points,
                      int count, sc_color color) {
    sc_push(paint->view);
    sc_translate(paint->view, middle);
    sc_scale(paint->view, sc_v2(flip * paint->ui->line, paint->ui->line));
    sc_polyline(paint->view, points, count, 0.11f, color);
    sc_pop(paint->view);
}

/* ---- Cards and text ---- */

static void draw_card(const painter *paint, const node *card) {
    sc_rect shadow = card->area;
    float line = paint->ui->line, radius = paint->corner * 1.6f;
    shadow.y += line * 0.15f;
    if (card->look.kind != NODE_PANEL)
        sc_box_shadow(paint->view, shadow, radius, line, SC_RGBA(0, 0, 0, 130));
    sc_rounded_rectangle(paint->view, card->area, radius, paint->theme->panel);
    sc_outline(paint->view, card->area, radius, 1, sc_with_opacity(paint->theme->text, 0.08f));
}

static void draw_paragraph(const painter *paint, const node *label) {
    sc_text_style style = ui_text_style(paint->ui, label->look.kind);
    style.wrap_width = fmaxf(label->area.width, 1);
    style.align = paint->theme->right_to_left ? SC_ALIGN_RIGHT : SC_ALIGN_LEFT;
    style.color = label->look.kind == NODE_TITLE ? paint->theme->text : paint->theme->faint_text;
    sc_draw_text_plain(paint->view, &style, ui_slice(paint->ui, label->area, 0, 0).x, label->area.y,
                       tree_text(paint->nodes, label->label));
}

static void draw_scroll_bar(const painter *paint, const node *scroller) {
    if (scroller->scroll_limit <= 0)
        return;
    const sc_ui *ui = paint->ui;
    float width = fmaxf(ui_pixels(ui, 0.16f), 2), shown = scroller->area.height / ui->line;
    sc_rect bar = ui_slice(ui, scroller->area, scroller->area.width - 2.5f * width, width);
    float room = fmaxf(bar.height - 2 * paint->corner, 0);
    bar.height =
        fminf(fmaxf(room * shown / (shown + (float)scroller->scroll_limit), ui->line), room);
    bar.y += paint->corner +
             (room - bar.height) * (float)(scroller->look.scroll / scroller->scroll_limit);
    sc_rounded_rectangle(paint->view, bar, width, sc_with_opacity(paint->theme->faint_text, 0.7f));
}

/* ---- Widgets ---- */

static void draw_key_sign(const painter *paint, const node *key, sc_color color) {
    static const sc_vec2 shift[] = {{0, -0.4f},     {0.4f, 0.05f},   {0.18f, 0.05f},
                                    {0.18f, 0.38f}, {-0.18f, 0.38f}, {-0.18f, 0.05f},
                                    {-0.4f, 0.05f}, {0, -0.4f}};
    static const sc_vec2 space[] = {{-0.7f, 0}, {-0.7f, 0.25f}, {0.7f, 0.25f}, {0.7f, 0}};
    static const sc_vec2 arrow[] = {
        {-0.15f, -0.3f}, {-0.45f, 0}, {0.45f, 0}, {-0.45f, 0}, {-0.15f, 0.3f}};
    static const sc_vec2 tick[] = {{-0.38f, 0}, {-0.1f, 0.28f}, {0.4f, -0.3f}};
    static const struct {
        const sc_vec2 *points;
        int count;
    } signs[] = {[KEY_PAGE] = {shift, 8}, {space, 4}, {arrow, 5}, {tick, 3}};
    draw_sign(paint, rect_middle(key->area), 1, signs[key->look.number].points,
              signs[key->look.number].count, color);
}

static void draw_button(const painter *paint, const node *button) {
    const sc_theme *theme = paint->theme;
    float lit = button->look.is_pressed ? 1 : button->look.glow;
    sc_color ink = lit > 0.5f ? theme->text_on_accent : theme->text;
    sc_rounded_rectangle(paint->view,
                         grown(button->area, button->look.is_pressed ? -paint->pen : 0),
                         paint->corner, sc_mix_colors(theme->widget, theme->accent, lit));
    if (button->look.kind == NODE_KEY && button->look.number != KEY_TEXT)
        draw_key_sign(paint, button, ink);
    else
        write_in(paint, button->look.kind == NODE_KEY ? button->area : ui_inside(paint->ui, button),
                 SC_ALIGN_CENTER, ink, tree_text(paint->nodes, button->label));
}

static void draw_switch(const painter *paint, const node *toggle, sc_rect part) {
    const sc_theme *theme = paint->theme;
    sc_rect track = band_in(paint, part, 1.15f);
    float knob = toggle->look.knob, side = track.height;
    sc_rounded_rectangle(paint->view, track, side,
                         sc_mix_colors(theme->panel, theme->accent, knob));
    sc_rect place = ui_slice(paint->ui, track, knob * (track.width - side), side);
    sc_circle(paint->view, rect_middle(place), side * 0.38f,
              sc_mix_colors(theme->faint_text, theme->text_on_accent, knob));
}

static void draw_slider(const painter *paint, const node *slider) {
    sc_rect track = band_in(paint, ui_track(paint->ui, paint->nodes, slider), 0.3f);
    float length = track.width * fmaxf(slider->look.knob, 0);
    sc_rounded_rectangle(paint->view, track, track.height, paint->theme->panel);
    sc_rounded_rectangle(paint->view, ui_slice(paint->ui, track, 0, length), track.height,
                         paint->theme->accent);
    sc_circle(paint->view, rect_middle(ui_slice(paint->ui, track, length, 0)),
              paint->ui->line * (slider->look.is_pressed ? 0.55f : 0.45f), paint->theme->text);
}

static void draw_choice(const painter *paint, const node *choice, sc_rect part) {
    static const sc_vec2 chevron[] = {{0.12f, -0.26f}, {-0.14f, 0}, {0.12f, 0.26f}};
    float side = ui_pixels(paint->ui, 0.6f), y = rect_middle(part).y;
    draw_sign(paint, sc_v2(part.x + side / 2, y), 1, chevron, 3, paint->theme->accent);
    draw_sign(paint, sc_v2(part.x + part.width - side / 2, y), -1, chevron, 3,
              paint->theme->accent);
    write_in(paint, ui_slice(paint->ui, part, side, part.width - 2 * side), SC_ALIGN_CENTER,
             paint->theme->text, tree_text(paint->nodes, choice->value));
}

static void draw_field(const painter *paint, const node *field, sc_rect part) {
    const sc_ui *ui = paint->ui;
    sc_text_style style = ui_text_style(ui, NODE_FIELD);
    sc_vec2 origin = ui_field_origin(ui, paint->nodes, field);
    const char *text = tree_text(paint->nodes, field->value);
    float margin = ui_pixels(ui, 0.35f);
    sc_rect well = band_in(paint, grown(part, margin), 0.75f * paint->theme->widget_height);
    sc_rounded_rectangle(paint->view, well, paint->corner * 0.6f, paint->theme->panel);
    sc_push(paint->view);
    sc_clip_rectangle(paint->view, grown(part, paint->pen), 0);
    sc_draw_text_plain(paint->view, &style, origin.x, origin.y, text);
    if (field->look.is_busy) {
        float x = origin.x + sc_text_caret(ui->engine, &style, text, field->look.number).x;
        sc_rectangle(paint->view, (sc_rect){x, origin.y, paint->pen, style.size},
                     paint->theme->accent);
    }
    sc_pop(paint->view);
}

static void draw_binding(const painter *paint, const node *row, sc_rect part) {
    sc_rect time_left = ui_slice(paint->ui, row->area, 0, row->area.width * row->look.knob);
    sc_rounded_rectangle(paint->view, time_left, paint->corner,
                         sc_with_opacity(paint->theme->accent, 0.25f));
    write_in(paint, part, SC_ALIGN_RIGHT,
             row->look.is_busy ? paint->theme->text : paint->theme->faint_text,
             tree_text(paint->nodes, row->value));
}

static void draw_focus(const painter *paint, const node *widget) {
    if (widget->look.glow > 0)
        sc_outline(paint->view, widget->area, paint->corner, paint->pen,
                   sc_with_opacity(paint->theme->accent, widget->look.glow));
}

/* A label, and a value across from it. */
static void draw_setting(const painter *paint, const node *widget) {
    const sc_ui *ui = paint->ui;
    sc_rect inside = ui_inside(ui, widget), part = ui_value_part(ui, paint->nodes, widget);
    float lit = fmaxf(widget->look.glow, (float)widget->look.is_pressed);
    sc_rounded_rectangle(paint->view, widget->area, paint->corner,
                         sc_mix_colors(paint->theme->widget, paint->theme->accent, 0.14f * lit));
    write_in(paint, ui_slice(ui, inside, 0, inside.width - part.width - ui_pixels(ui, GAP)),
             SC_ALIGN_LEFT, paint->theme->text, tree_text(paint->nodes, widget->label));
    if (widget->look.kind == NODE_TOGGLE)
        draw_switch(paint, widget, part);
    else if (widget->look.kind == NODE_SLIDER)
        draw_slider(paint, widget);
    else if (widget->look.kind == NODE_CHOICE)
        draw_choice(paint, widget, part);
    else if (widget->look.kind == NODE_FIELD)
        draw_field(paint, widget, part);
    else
        draw_binding(paint, widget, part);
    draw_focus(paint, widget);
}

static void draw_list_row(const painter *paint, const node *list, const node *row) {
    const sc_theme *theme = paint->theme;
    const char *text = tree_text(paint->nodes, row->label), *tab = strchr(text, '\t');
    float lit = row->look.number == list->look.number ? 0.22f + 0.78f * list->look.glow : 0;
    if (lit > 0)
        sc_rectangle(paint->view, row->area, sc_with_opacity(theme->accent, lit));
    sc_rect inside = ui_inside(paint->ui, row);
    char first[256];
    if (tab) {
        sc_text_style style = ui_text_style(paint->ui, NODE_LIST_ROW);
        float width = fminf(sc_measure_text_plain(paint->ui->engine, &style, tab + 1).x + 1,
                            inside.width / 2);
        write_in(paint, ui_slice(paint->ui, inside, inside.width - width, width), SC_ALIGN_RIGHT,
                 lit > 0.6f ? theme->text_on_accent : theme->faint_text, tab + 1);
        inside = ui_slice(paint->ui, inside, 0, inside.width - width - ui_pixels(paint->ui, GAP));
        int length = (int)fmin((double)(tab - text), sizeof first - 1);
        while (length > 0 && continues_character(text[length]))
            length--;
        snprintf(first, sizeof first, "%.*s", length, text);
    }
    write_in(paint, inside, SC_ALIGN_LEFT, lit > 0.6f ? theme->text_on_accent : theme->text,
             tab ? first : text);
}

static bool is_hidden(sc_rect area, sc_rect within) {
    return area.y >= within.y + within.height || area.y + area.height <= within.y;
}

static void draw_list(const painter *paint, const node *list) {
    sc_rounded_rectangle(paint->view, list->area, paint->corner, paint->theme->widget);
    sc_push(paint->view);
    sc_clip_rectangle(paint->view, list->area, paint->corner);
    for (const node *row = list + 1; row <= list + list->child_count; row++)
        if (!is_hidden(row->area, list->area))
            draw_list_row(paint, list, row);
    sc_pop(paint->view);
    draw_scroll_bar(paint, list);
    draw_focus(paint, list);
}

static void draw_canvas(const painter *paint, const node *canvas) {
    if (!canvas->draw || canvas->area.width < 1 || canvas->area.height < 1)
        return;
    sc_channel *view = paint->view;
    sc_push(view);
    sc_clip_rectangle(view, canvas->area, 0);
    sc_translate(view, sc_v2(canvas->area.x, canvas->area.y));
    canvas->draw(view, sc_v2(canvas->area.width, canvas->area.height), paint->ui->line,
                 canvas->user);
    sc_pop(view);
}

static void draw_node(const painter *paint, const node *at) {
    node_kind kind = at->look.kind;
    if (kind == NODE_PANEL)
        draw_card(paint, at);
    else if (kind == NODE_TITLE || kind == NODE_LABEL)
        draw_paragraph(paint, at);
    else if (kind == NODE_CANVAS)
        draw_canvas(paint, at);
    else if (kind == NODE_BUTTON || kind == NODE_KEY)
        draw_button(paint, at);
    else if (kind == NODE_LIST)
        draw_list(paint, at);
    else if (takes_focus(at))
        draw_setting(paint, at);
}

/* A canvas runs the program's code, which could end the interface or build another page. */
static void draw_layer(const painter *paint, int index) {
    const sc_ui *ui = paint->ui;
    const node layer = paint->nodes->nodes[index];
    sc_color backdrop = index == 0 ? paint->theme->backdrop : SC_RGBA(0, 0, 0, 140);
    if (backdrop >> 24)
        sc_rectangle(paint->view, (sc_rect){0, 0, ui->view_size.x, ui->view_size.y}, backdrop);
    if (layer.look.kind != NODE_PAGE)
        draw_card(paint, &layer);
    draw_scroll_bar(paint, &layer);
    sc_push(paint->view);
    sc_clip_rectangle(paint->view, layer.clip, 0);
    for (int i = index + 1; ui_is_usable(ui) && i < paint->nodes->count; i++) {
        const node *at = &paint->nodes->nodes[i];
        if (at->layer == index && !is_hidden(at->area, layer.clip))
            draw_node(paint, at);
    }
    sc_pop(paint->view);
}

static void measure_view(sc_channel *view, sc_ui *ui) {
    enum { FAR = 1024 };
    sc_vec2 size = sc_view_size(view);
    ui->origin = sc_picture_to_world(view, sc_v2(0, 0));
    ui->x_axis =
        sc_vec2_scale(sc_vec2_sub(sc_picture_to_world(view, sc_v2(FAR, 0)), ui->origin), 1.f / FAR);
    ui->y_axis =
        sc_vec2_scale(sc_vec2_sub(sc_picture_to_world(view, sc_v2(0, FAR)), ui->origin), 1.f / FAR);
    bool is_resized = size.x != ui->view_size.x || size.y != ui->view_size.y;
    ui->view_size = size;
    ui->has_been_drawn = true;
    ui->is_moving |= is_resized;
    if (is_resized || ui->drawn_hash == 0)
        ui_lay_out(ui);
    ui->drawn_hash = ui->shown.hash;
}

void sc_draw_ui(sc_channel *view, sc_ui *ui) {
    sc_vec2 size = sc_view_size(view);
    if (size.x < 1 || size.y < 1 || !ui_is_usable(ui))
        return;
    sc_push(view);
    sc_set_camera_2d(view, NULL);
    sc_set_blend(view, SC_BLEND_ALPHA);
    sc_reset_gradient(view);
    measure_view(view, ui);
    painter paint = {view,
                     ui,
                     &ui->theme,
                     &ui->shown,
                     ui->theme.corner * ui->line,
                     fmaxf(ui_pixels(ui, 0.1f), 1)};
    for (int i = 0; ui_is_usable(ui) && i < ui->shown.count; i++)
        if (ui->shown.nodes[i].parent < 0)
            draw_layer(&paint, i);
    sc_pop(view);
}
