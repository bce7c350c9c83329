/* The row that rebinds an action. */
#include <stdio.h>
#include <string.h>

#include "engine/kit/ui/ui.h"

#define PATIENCE_SECONDS 5.f

static bool is_on_pad(sc_control control) {
    return control.kind >= SC_CONTROL_BUTTON;
}

static bool are_equal(sc_control one, sc_control other) {
    return one.kind == other.kind && one.code == other.code;
}

static bool has_control(const sc_engine *engine, int player, int action, sc_control control) {
    for (int i = 0; i < SC_MAX_BINDINGS; i++)
        if (are_equal(sc_get_binding(engine, player, action, i), control))
            return true;
    return false;
}

/* Gives the first that it took away, if any. */
static sc_control unbind_device(sc_engine *engine, int player, int action, bool of_pad) {
    sc_control first = {SC_CONTROL_NONE, 0};
    for (int i = SC_MAX_BINDINGS - 1; i >= 0; i--) {
        sc_control control = sc_get_binding(engine, player, action, i);
        if (control.kind == SC_CONTROL_NONE || is_on_pad(control) != of_pad)
            continue;
        sc_unbind(engine, player, action, control);
        first = control;
    }
    return first;
}

static bool rebind(sc_ui *ui, int player, int action, sc_control control) {
    sc_engine *engine = ui->engine;
    sc_control freed = unbind_device(engine, player, action, is_on_pad(control));
    for (const node *at = ui->shown.nodes; at < ui->shown.nodes + ui->shown.count; at++) {
        int other = at->look.count;
        if (at->look.kind != NODE_BINDING || at->look.number != player ||
            !has_control(engine, player, other, control))
            continue;
        sc_unbind(engine, player, other, control);
        if (freed.kind != SC_CONTROL_NONE)
            sc_bind(engine, player, other, freed, NULL);
    }
    return sc_bind(engine, player, action, control, NULL);
}

/* Escape and a touch give up, and so does waiting. */
static bool capture(sc_ui *ui, int player, int action) {
    sc_control control = sc_pressed_control(ui->engine, player);
    const sc_touch *finger = sc_get_touch(ui->engine, 0);
    bool gives_up = are_equal(control, (sc_control){SC_CONTROL_KEY, SC_KEY_ESCAPE}) ||
                    (finger && finger->pressed) || (ui->capture_seconds -= ui->seconds) <= 0;
    if (gives_up || control.kind != SC_CONTROL_NONE)
        ui->capturing = 0;
    return !gives_up && control.kind != SC_CONTROL_NONE && rebind(ui, player, action, control);
}

/* The first on the keyboard or the mouse, and the first on the pad; the device in use comes first.
 */
static void describe(sc_ui *ui, node *row, int player, int action) {
    sc_label labels[2] = {{""}, {""}};
    for (int i = SC_MAX_BINDINGS - 1; i >= 0; i--) {
        sc_control control = sc_get_binding(ui->engine, player, action, i);
        if (control.kind != SC_CONTROL_NONE)
            labels[is_on_pad(control) != (ui->device == DEVICE_PAD)] =
                sc_printed_label(ui->engine, player, control);
    }
    char text[sizeof labels + 8];
    snprintf(text, sizeof text, "%s%s%s", labels[0].text,
             *labels[0].text && *labels[1].text ? " · " : "", labels[1].text);
    ui_set_value(ui, row, *text ? text : "-");
}

bool sc_ui_binding(sc_ui *ui, const char *label, int player, int action) {
    node *row = ui_add(ui, NODE_BINDING, label);
    if (!row)
        return false;
    bool has_changed = ui->capturing == row->id && ui->takes_keys && capture(ui, player, action);
    if (intent_for(ui, row).is_pressed) {
        ui->capturing = row->id;
        ui->capture_seconds = PATIENCE_SECONDS;
    }
    row->look.number = player;
    row->look.count = action;
    row->look.is_busy = ui->capturing == row->id;
    row->look.knob = row->look.is_busy ? ui->capture_seconds / PATIENCE_SECONDS : 0;
    ui->is_moving |= row->look.is_busy || has_changed;
    if (row->look.is_busy)
        ui_set_value(ui, row, ui->theme.prompt);
    else
        describe(ui, row, player, action);
    return has_changed;
}
