/* Places the shown tree's nodes. A parent comes before its children, so four sweeps do it: widths
 * up and down, and then heights up and down. */
#include "engine/kit/ui/ui.h"

/* In lines. */
#define DIALOG_WIDTH 17.f
#define KEYBOARD_WIDTH 28.f
#define LINES_IN_SHORT_SIDE 28.f

#define SMALLEST_LINE 14.f
#define LABEL_SHARE 0.42f

void ui_choose_line(sc_ui *ui) {
    float side = fminf(ui->view_size.x, ui->view_size.y), size = ui->theme.text_size;
    if (size == SC_AUTO)
        size = fmaxf(side / LINES_IN_SHORT_SIDE, SMALLEST_LINE);
    ui->line = roundf(sc_clamp(size, 4, SC_MAX_TEXT_SIZE / 2.f));
}

sc_text_style ui_text_style(const sc_ui *ui, node_kind kind) {
    sc_text_style style = sc_default_text_style();
    style.font = ui->theme.font;
    style.size = ui_pixels(ui, kind == NODE_TITLE ? ui->theme.title_scale : 1);
    style.color = ui->theme.text;
    style.bold = kind == NODE_TITLE && ui->theme.title_scale > 1;
    style.line_spacing = 1.15f;
    return style;
}

/* ---- The parts of a widget ---- */

sc_rect ui_inside(const sc_ui *ui, const node *widget) {
    float padding = fminf(ui_pixels(ui, PADDING), widget->area.width / 2);
    return ui_slice(ui, widget->area, padding, widget->area.width - 2 * padding);
}

sc_rect ui_value_part(const sc_ui *ui, const tree *nodes, const node *widget) {
    sc_rect inside = ui_inside(ui, widget);
    float from = *tree_text(nodes, widget->label) ? roundf(inside.width * LABEL_SHARE) : 0;
    if (widget->look.kind == NODE_TOGGLE)
        from = fmaxf(inside.width - ui_pixels(ui, 2.1f), 0);
    return ui_slice(ui, inside, from, inside.width - from);
}

sc_rect ui_track(const sc_ui *ui, const tree *nodes, const node *slider) {
    sc_rect part = ui_value_part(ui, nodes, slider);
    float knob = ui_pixels(ui, 0.5f);
    return ui_slice(ui, part, knob, fmaxf(part.width - 2 * knob, 1));
}

/* ---- Groups ---- */

static float padding_of(const sc_ui *ui, const node *group) {
    node_kind kind = group->look.kind;
    if (kind == NODE_PAGE || kind == NODE_KEYBOARD)
        return ui_pixels(ui, 0.5f);
    return kind == NODE_PANEL || kind == NODE_DIALOG ? ui_pixels(ui, 0.8f) : 0;
}

static float gap_in(const sc_ui *ui, const node *group) {
    node_kind kind = group->look.kind;
    return ui_pixels(ui, kind == NODE_KEYBOARD || kind == NODE_KEY_ROW
                             ? 0.2f
                             : GAP * ui->theme.widget_height / 2);
}

static float gaps_in(const sc_ui *ui, const node *group) {
    return gap_in(ui, group) * fmaxf((float)group->child_count - 1, 0);
}

static bool is_row(const node *group) {
    return group->look.kind == NODE_ROW || group->look.kind == NODE_KEY_ROW;
}

/* Or NULL: a list places its rows by itself. */
static node *group_of(const tree *nodes, const node *child) {
    bool has_group = child->parent >= 0 && child->look.kind != NODE_LIST_ROW;
    return has_group ? &nodes->nodes[child->parent] : NULL;
}

/* ---- Widths ---- */

static float least_width_of(const sc_ui *ui, const node *at) {
    sc_text_style style = ui_text_style(ui, at->look.kind);
    switch (at->look.kind) {
    case NODE_KEY:
        return at->look.size;
    case NODE_BUTTON:
        return fmaxf(sc_measure_text_plain(ui->engine, &style, tree_text(&ui->shown, at->label)).x +
                         2 * ui_pixels(ui, PADDING),
                     ui_pixels(ui, 5));
    case NODE_TITLE:
    case NODE_LABEL:
        return ui_pixels(ui, 5);
    case NODE_CANVAS:
    case NODE_LIST:
        return ui_pixels(ui, fminf(2 * at->look.size, 16));
    default:
        if (takes_focus(at))
            return ui_pixels(ui, 14);
        return at->least_width + 2 * padding_of(ui, at) + (is_row(at) ? gaps_in(ui, at) : 0);
    }
}

static void gather_widths(const sc_ui *ui, const tree *nodes) {
    for (node *at = nodes->nodes; at < nodes->nodes + nodes->count; at++) {
        at->least_width = at->natural_height = at->used = at->shares = at->widest_child = 0;
        at->growing_children = at->buttons = 0;
    }
    for (int i = nodes->count - 1; i >= 0; i--) {
        node *at = &nodes->nodes[i], *group = group_of(nodes, at);
        at->least_width = least_width_of(ui, at);
        if (!group)
            continue;
        group->shares += at->least_width;
        group->widest_child = fmaxf(group->widest_child, at->least_width);
        group->buttons += at->look.kind == NODE_BUTTON;
        group->least_width =
            is_row(group) ? group->shares : fmaxf(group->least_width, at->least_width);
    }
}

static float layer_width(const sc_ui *ui, const node *layer) {
    float whole = ui->view_size.x, margin = ui_pixels(ui, 0.5f);
    if (layer->look.kind == NODE_DIALOG)
        return fmaxf(fminf(ui_pixels(ui, DIALOG_WIDTH), whole - 2 * margin), 0);
    float lines = layer->look.kind == NODE_KEYBOARD ? KEYBOARD_WIDTH : layer->look.size + 1;
    return fminf(ui_pixels(ui, lines), whole);
}

/* Buttons alone are made equal, if each then fits. */
static float width_in_row(const sc_ui *ui, const node *row, const node *child) {
    float room = fmaxf(row->area.width - gaps_in(ui, row), 0),
          equal = room / (float)row->child_count;
    if (row->buttons == row->child_count && equal >= row->widest_child)
        return equal;
    return room * child->least_width / fmaxf(row->shares, 1);
}

static void share_widths(const sc_ui *ui, const tree *nodes) {
    for (node *at = nodes->nodes; at < nodes->nodes + nodes->count; at++) {
        node *group = group_of(nodes, at);
        if (!group) {
            at->area.width = layer_width(ui, at);
            at->area.x = roundf((ui->view_size.x - at->area.width) / 2);
        } else if (group->is_stacked) {
            float padding = fminf(padding_of(ui, group), group->area.width / 2);
            at->area = ui_slice(ui, group->area, padding, group->area.width - 2 * padding);
        } else {
            float end = group->used + width_in_row(ui, group, at);
            sc_rect place = group->look.kind == NODE_KEY_ROW
                                ? (sc_rect){group->area.x + roundf(group->used),
                                            .width = roundf(end) - roundf(group->used)}
                                : ui_slice(ui, group->area, roundf(group->used),
                                           roundf(end) - roundf(group->used));
            at->area = place;
            group->used = end + gap_in(ui, group);
        }
        at->is_stacked =
            !is_row(at) || (at->look.kind == NODE_ROW && at->area.width < at->least_width);
    }
}

/* ---- Heights ---- */

static float natural_height_of(const sc_ui *ui, const node *at) {
    sc_text_style style = ui_text_style(ui, at->look.kind);
    style.wrap_width = fmaxf(at->area.width, 1);
    switch (at->look.kind) {
    case NODE_TITLE:
    case NODE_LABEL:
        return sc_measure_text_plain(ui->engine, &style, tree_text(&ui->shown, at->label)).y +
               ui_pixels(ui, 0.25f);
    case NODE_CANVAS:
    case NODE_LIST:
        return ui_pixels(ui, at->look.size);
    default:
        if (takes_focus(at))
            return ui_pixels(ui, ui->theme.widget_height);
        return at->natural_height + 2 * padding_of(ui, at) + (at->is_stacked ? gaps_in(ui, at) : 0);
    }
}

static void gather_heights(const sc_ui *ui, const tree *nodes) {
    for (int i = nodes->count - 1; i >= 0; i--) {
        node *at = &nodes->nodes[i], *group = group_of(nodes, at);
        at->natural_height = natural_height_of(ui, at);
        at->grows =
            at->growing_children > 0 || at->look.kind == NODE_CANVAS || at->look.kind == NODE_LIST;
        at->used = 0;
        if (!group)
            continue;
        group->growing_children += at->grows;
        group->natural_height = group->is_stacked
                                    ? group->natural_height + at->natural_height
                                    : fmaxf(group->natural_height, at->natural_height);
    }
}

static void place_layer(const sc_ui *ui, node *layer) {
    float whole = ui->view_size.y;
    float room = fmaxf(whole - (layer->look.kind == NODE_DIALOG ? ui_pixels(ui, 1) : 0), 0);
    layer->area.height = layer->look.size == SC_AUTO ? room : fminf(layer->natural_height, room);
    float spare = whole - layer->area.height;
    layer->area.y = layer->look.kind == NODE_KEYBOARD ? spare : roundf(spare / 2);
    layer->clip =
        layer->look.kind == NODE_PAGE ? (sc_rect){0, 0, ui->view_size.x, whole} : layer->area;
    layer->scroll_limit = fmaxf(layer->natural_height - layer->area.height, 0) / ui->line;
}

static void place_child(const sc_ui *ui, node *group, node *at) {
    bool is_group = at->look.kind < NODE_TITLE;
    at->clip = group->clip;
    at->area.y = group->area.y + padding_of(ui, group) + group->used -
                 ui_pixels(ui, (float)group->look.scroll);
    at->area.height = at->natural_height;
    if (!group->is_stacked) {
        if (is_group || at->grows)
            at->area.height = group->area.height;
        at->area.y += roundf((group->area.height - at->area.height) / 2);
        return;
    }
    if (at->grows)
        at->area.height += floorf(fmaxf(group->area.height - group->natural_height, 0) /
                                  (float)group->growing_children);
    group->used += at->area.height + gap_in(ui, group);
}

static void place_list_row(const sc_ui *ui, const node *list, node *row) {
    double height = ui_row_lines(ui);
    row->clip = list->clip;
    row->area = list->area;
    row->area.y += (float)round((row->look.number * height - list->look.scroll) * ui->line);
    row->area.height = ui_pixels(ui, ROW_HEIGHT);
}

static void share_heights(const sc_ui *ui, const tree *nodes) {
    for (node *at = nodes->nodes; at < nodes->nodes + nodes->count; at++) {
        at->used = 0;
        if (at->parent < 0)
            place_layer(ui, at);
        else if (at->look.kind == NODE_LIST_ROW)
            place_list_row(ui, &nodes->nodes[at->parent], at);
        else
            place_child(ui, &nodes->nodes[at->parent], at);
        if (at->look.kind == NODE_LIST)
            at->scroll_limit =
                fmax(at->look.count * ui_row_lines(ui) - at->area.height / ui->line, 0);
        ui_scroll_to(at, at->look.scroll);
    }
}

/* At the first widget, a title above it comes into view as well. */
static void reveal_focus(sc_ui *ui) {
    const node *focus = tree_find(&ui->shown, ui->focus);
    if (!focus)
        return;
    node *layer = &ui->shown.nodes[focus->layer];
    float margin = fminf(ui_pixels(ui, 3), (layer->area.height - focus->area.height) / 2);
    float above = layer->area.y + margin - focus->area.y;
    float below = focus->area.y + focus->area.height + margin - layer->area.y - layer->area.height;
    if (layer->scroll_limit > 0 && (above > 0 || below > 0)) {
        ui_scroll_to(layer, layer->look.scroll + (above > 0 ? -above : below) / ui->line);
        share_heights(ui, &ui->shown);
    }
}

void ui_lay_out(sc_ui *ui) {
    ui_choose_line(ui);
    gather_widths(ui, &ui->shown);
    share_widths(ui, &ui->shown);
    gather_heights(ui, &ui->shown);
    share_heights(ui, &ui->shown);
    if (ui->reveals_focus)
        reveal_focus(ui);
    ui->reveals_focus = false;
}
