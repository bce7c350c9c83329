/* The keyboard and the pad, which move the focus and work the widget that has it. */
#include <limits.h>
#include <string.h>

#include "engine/kit/ui/ui.h"

#define REPEAT_DELAY 0.4f
#define REPEAT_SECONDS 0.08f
#define STICK_PUSHED 0.6f
#define STICK_HELD 0.4f

void ui_press(sc_ui *ui, const node *widget) {
    ui->intent = (intent){widget->id, .is_pressed = true};
    ui->event = SC_UI_PRESSED;
    if (widget->look.kind == NODE_KEY)
        ui_press_key(ui, widget);
}

void ui_go_back(sc_ui *ui) {
    ui->goes_back = !ui->editor.field;
    ui->back_is_for = ui->shown.nodes[ui->shown.top_layer].look.kind;
    ui->editor.field = 0;
    ui->is_moving = true;
}

/* ---- From devices to commands ---- */

/* A field that is being edited keeps the keys that move its caret, and the space bar. */
static command read_keys(const sc_ui *ui, bool *is_repeat) {
    static const struct {
        sc_key key;
        command means;
        bool edits;
    } keys[] = {{SC_KEY_UP, COMMAND_UP, false},
                {SC_KEY_DOWN, COMMAND_DOWN, false},
                {SC_KEY_LEFT, COMMAND_LEFT, true},
                {SC_KEY_RIGHT, COMMAND_RIGHT, true},
                {SC_KEY_TAB, COMMAND_NEXT, false},
                {SC_KEY_PAGE_UP, COMMAND_PAGE_UP, false},
                {SC_KEY_PAGE_DOWN, COMMAND_PAGE_DOWN, false},
                {SC_KEY_HOME, COMMAND_FIRST, true},
                {SC_KEY_END, COMMAND_LAST, true},
                {SC_KEY_ENTER, COMMAND_ACCEPT, false},
                {SC_KEY_KEYPAD_ENTER, COMMAND_ACCEPT, false},
                {SC_KEY_SPACE, COMMAND_ACCEPT, true},
                {SC_KEY_ESCAPE, COMMAND_BACK, false}};
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        *is_repeat = !sc_key_pressed(ui->engine, keys[i].key);
        if (!sc_key_repeated(ui->engine, keys[i].key) || (keys[i].edits && ui->editor.field) ||
            (*is_repeat && keys[i].means >= COMMAND_ACCEPT))
            continue;
        bool is_reversed = keys[i].means == COMMAND_NEXT && sc_modifiers(ui->engine) & SC_MOD_SHIFT;
        return is_reversed ? COMMAND_PREVIOUS : keys[i].means;
    }
    return COMMAND_NONE;
}

static const struct {
    sc_button button;
    command means;
} buttons[] = {{SC_BUTTON_UP, COMMAND_UP},
               {SC_BUTTON_DOWN, COMMAND_DOWN},
               {SC_BUTTON_LEFT, COMMAND_LEFT},
               {SC_BUTTON_RIGHT, COMMAND_RIGHT},
               {SC_BUTTON_RIGHT_SHOULDER, COMMAND_NEXT},
               {SC_BUTTON_LEFT_SHOULDER, COMMAND_PREVIOUS},
               {SC_BUTTON_SOUTH, COMMAND_ACCEPT},
               {SC_BUTTON_EAST, COMMAND_BACK}};

command ui_held_on_pad(const sc_ui *ui) {
    int player = ui->theme.player;
    for (size_t i = 0; i < sizeof buttons / sizeof *buttons; i++)
        if (buttons[i].means < COMMAND_ACCEPT &&
            sc_button_down(ui->engine, player, buttons[i].button))
            return buttons[i].means;
    float x = sc_axis_value(ui->engine, player, SC_AXIS_LEFT_X);
    float y = sc_axis_value(ui->engine, player, SC_AXIS_LEFT_Y);
    if (fmaxf(fabsf(x), fabsf(y)) < (ui->held ? STICK_HELD : STICK_PUSHED))
        return COMMAND_NONE;
    bool was_sideways = ui->held == COMMAND_LEFT || ui->held == COMMAND_RIGHT;
    if (ui->held ? fabsf(x) > fabsf(y) * (was_sideways ? 0.5f : 2) : fabsf(x) > fabsf(y))
        return x < 0 ? COMMAND_LEFT : COMMAND_RIGHT;
    return y < 0 ? COMMAND_UP : COMMAND_DOWN;
}

static command read_pad(sc_ui *ui, bool *is_repeat) {
    command held = ui_held_on_pad(ui), before = ui->held;
    ui->held = held;
    ui->held_seconds = held == before ? ui->held_seconds + ui->seconds : 0;
    ui->is_moving |= held != COMMAND_NONE;
    *is_repeat = false;
    for (size_t i = 0; i < sizeof buttons / sizeof *buttons; i++)
        if (sc_button_pressed(ui->engine, ui->theme.player, buttons[i].button))
            return buttons[i].means;
    if (held != before)
        return held;
    if (ui->held_seconds < REPEAT_DELAY)
        return COMMAND_NONE;
    ui->held_seconds -= REPEAT_SECONDS;
    *is_repeat = true;
    return held;
}

/* An action may share a control with the page, which then gives the same command in the same tick.
 * A stick would give it a tick apart, and what is typed into a field is no command. */
static command read_actions(const sc_ui *ui) {
    static const command means[] = {COMMAND_LEFT, COMMAND_RIGHT,  COMMAND_UP,
                                    COMMAND_DOWN, COMMAND_ACCEPT, COMMAND_BACK};
    int player = ui->theme.player;
    bool is_stick_pushed =
        fmaxf(fabsf(sc_axis_value(ui->engine, player, SC_AXIS_LEFT_X)),
              fabsf(sc_axis_value(ui->engine, player, SC_AXIS_LEFT_Y))) >= STICK_HELD;
    if (!ui->theme.actions || (ui->editor.field && !ui->editor.shows_keys))
        return COMMAND_NONE;
    for (size_t i = 0; i < sizeof means / sizeof *means; i++)
        if (sc_action_pressed(ui->engine, player, ui->theme.actions[i]) &&
            (means[i] >= COMMAND_ACCEPT || !is_stick_pushed))
            return means[i];
    return COMMAND_NONE;
}

/* ---- Moving the focus ---- */

static bool can_focus(const tree *nodes, const node *widget) {
    return widget->layer == nodes->top_layer && takes_focus(widget);
}

/* Left and right belong to it, so they cannot lead past it. */
static bool is_adjustable(const node *widget) {
    return widget->look.kind == NODE_SLIDER || widget->look.kind == NODE_CHOICE;
}

static bool are_abreast(const tree *nodes, const node *one, const node *other) {
    return one->parent == other->parent && !nodes->nodes[one->parent].is_stacked &&
           !is_adjustable(one) && !is_adjustable(other);
}

/* In the order of the calls, and round the ends. */
static const node *next_in_order(const tree *nodes, const node *from, int way) {
    int index = (int)(from - nodes->nodes);
    do
        index = (index + nodes->count + way) % nodes->count;
    while (!can_focus(nodes, &nodes->nodes[index]));
    return &nodes->nodes[index];
}

/* The next line, and of the widgets on it the nearest. Every widget can be reached so. */
static const node *next_line(const tree *nodes, const node *from, int way) {
    const node *to = next_in_order(nodes, from, way);
    while (to != from && are_abreast(nodes, from, to))
        to = next_in_order(nodes, to, way);
    if (to == from)
        return from;
    float x = rect_middle(from->area).x;
    for (const node *at = next_in_order(nodes, to, way);
         at != from && are_abreast(nodes, to, at) &&
         fabsf(rect_middle(at->area).x - x) < fabsf(rect_middle(to->area).x - x) - 1;
         at = next_in_order(nodes, at, way))
        to = at;
    return to;
}

static const node *next_sideways(const tree *nodes, const node *from, float way) {
    const node *best = from;
    float least = INFINITY;
    for (const node *at = nodes->nodes; at < nodes->nodes + nodes->count; at++) {
        sc_vec2 offset = sc_vec2_sub(rect_middle(at->area), rect_middle(from->area));
        float ahead = offset.x * way - (at->area.width + from->area.width) / 2;
        float aside = fmaxf(fabsf(offset.y) - (at->area.height + from->area.height) / 2 + 1, 0);
        bool is_eligible = can_focus(nodes, at) && ahead > -1 &&
                           (aside == 0 || nodes->nodes[from->parent].is_stacked);
        if (is_eligible && ahead + 4 * aside < least) {
            least = ahead + 4 * aside;
            best = at;
        }
    }
    return best;
}

/* 0 if the command is not for the list, or would leave it. */
static int rows_to_move(const sc_ui *ui, const node *list, command given) {
    int page = (int)fmaxf(list->area.height / ui_pixels(ui, ROW_HEIGHT) - 1, 1);
    bool is_first = list->look.number <= 0, is_last = list->look.number >= list->look.count - 1;
    if (given == COMMAND_UP || given == COMMAND_PAGE_UP || given == COMMAND_FIRST)
        return is_first ? 0 : given == COMMAND_UP ? -1 : given == COMMAND_FIRST ? -INT_MAX : -page;
    if (given == COMMAND_DOWN || given == COMMAND_PAGE_DOWN || given == COMMAND_LAST)
        return is_last ? 0 : given == COMMAND_DOWN ? 1 : given == COMMAND_LAST ? INT_MAX : page;
    return 0;
}

/* A held key stops at the end of a list or a page, and does not run on round it. */
static void navigate(sc_ui *ui, const node *focus, command given, bool is_repeat) {
    const tree *nodes = &ui->shown;
    int way = given == COMMAND_UP || given == COMMAND_LEFT || given == COMMAND_PREVIOUS ? -1 : 1;
    int reading_way = ui->theme.right_to_left ? -way : way;
    bool is_list = focus->look.kind == NODE_LIST;
    bool is_sideways = given == COMMAND_LEFT || given == COMMAND_RIGHT;
    int step = is_list ? rows_to_move(ui, focus, given)
               : is_sideways && is_adjustable(focus)
                   ? (focus->look.kind == NODE_SLIDER ? reading_way : way)
                   : 0;
    if (step != 0)
        ui->intent = (intent){focus->id, .step = step};
    if (step != 0 || given >= COMMAND_PAGE_UP || (is_list && is_repeat))
        return;
    const node *to = is_sideways             ? next_sideways(nodes, focus, (float)way)
                     : given <= COMMAND_DOWN ? next_line(nodes, focus, way)
                                             : next_in_order(nodes, focus, way);
    if (is_list && to == focus)
        to = next_in_order(nodes, focus, reading_way);
    if (!is_repeat || is_sideways || (to > focus) == (way > 0))
        ui->focus = to->id;
}

/* With nothing further that way to focus, the rest of a long text can still be read. */
static bool scrolls_instead(sc_ui *ui, const node *focus, command given) {
    node *layer = &ui->shown.nodes[ui->shown.top_layer];
    int way = given == COMMAND_UP || given == COMMAND_PAGE_UP ? -1 : 1;
    bool is_paging = given == COMMAND_PAGE_UP || given == COMMAND_PAGE_DOWN;
    if ((given > COMMAND_DOWN && !is_paging) ||
        (focus && focus->look.kind == NODE_LIST && rows_to_move(ui, focus, given)))
        return false;
    const node *next = focus ? next_line(&ui->shown, focus, way) : NULL;
    if (!is_paging && next != focus && (next > focus) == (way > 0))
        return false;
    double before = layer->look.scroll;
    ui_scroll_to(layer, before + way * (is_paging ? 0.8 * layer->area.height / ui->line : 2));
    return layer->look.scroll != before;
}

void ui_read_commands(sc_ui *ui) {
    bool key_repeats, pad_repeats;
    command by_key = read_keys(ui, &key_repeats), by_pad = read_pad(ui, &pad_repeats);
    if (ui->editor.field && sc_button_pressed(ui->engine, ui->theme.player, SC_BUTTON_START)) {
        ui_enter_text(ui);
        return;
    }
    command given = by_key ? by_key : by_pad ? by_pad : read_actions(ui);
    if (!given)
        return;
    ui->device = by_key ? DEVICE_KEYBOARD : DEVICE_PAD;
    ui->is_moving = true;
    const node *focus = tree_find(&ui->shown, ui->focus);
    editor *edit = &ui->editor;
    if (given == COMMAND_BACK) {
        ui_go_back(ui);
    } else if (given == COMMAND_ACCEPT && by_key && edit->field) {
        ui_enter_text(ui);
    } else if (edit->field && by_pad && (given == COMMAND_NEXT || given == COMMAND_PREVIOUS)) {
        edit->caret_step = given == COMMAND_NEXT ? 1 : -1;
    } else if (given == COMMAND_ACCEPT && focus) {
        ui_press(ui, focus);
    } else if (!scrolls_instead(ui, focus, given) && focus) {
        if (!edit->shows_keys)
            edit->field = 0;
        navigate(ui, focus, given, by_key ? key_repeats : pad_repeats);
        ui->reveals_focus = true;
    }
}

/* ---- From page to page ---- */

static void remember(sc_ui *ui, uint64_t layer) {
    int last = 0;
    while (last < REMEMBERED_LAYERS - 1 && ui->remembered[last].layer != layer)
        last++;
    memmove(ui->remembered + 1, ui->remembered, last * sizeof *ui->remembered);
    ui->remembered->layer = layer;
    ui->remembered->focus = ui->focus;
}

/* A dialog that opens starts at its first widget, whatever was chosen last time. */
void ui_settle_focus(sc_ui *ui) {
    const tree *nodes = &ui->shown, *before = &ui->built;
    if (nodes->count == 0)
        return;
    const node *layer = &nodes->nodes[nodes->top_layer];
    if (before->count > 0 && before->nodes[before->top_layer].id != layer->id) {
        remember(ui, before->nodes[before->top_layer].id);
        bool is_returned_to = layer->look.kind == NODE_PAGE || tree_find(before, layer->id);
        ui->focus = 0;
        for (int i = 0; is_returned_to && i < REMEMBERED_LAYERS; i++)
            if (ui->remembered[i].layer == layer->id)
                ui->focus = ui->remembered[i].focus;
        ui->reveals_focus = ui->focus && !tree_find(before, layer->id);
    }
    const node *asked = tree_find(nodes, ui->asked_focus);
    if (asked && can_focus(nodes, asked)) {
        ui->focus = asked->id;
        ui->reveals_focus = true;
    }
    if (tree_find(nodes, ui->focus))
        return;
    ui->focus = 0;
    for (const node *at = layer; !ui->focus && at < nodes->nodes + nodes->count; at++)
        if (can_focus(nodes, at) &&
            (layer->look.kind != NODE_KEYBOARD || at->look.kind == NODE_KEY))
            ui->focus = at->id;
}
