/* The interface's life, and a page's. */
#include <stdlib.h>
#include <string.h>

#include "engine/kit/ui/ui.h"

/* After a sleep, things move on from where they were. */
#define LONGEST_TICK 0.05

static void release_ui(void *object) {
    sc_ui *ui = object;
    free(ui->built.nodes);
    free(ui->built.text);
    free(ui->shown.nodes);
    free(ui->shown.text);
}

bool ui_is_usable(const sc_ui *ui) {
    return sc_is_object(ui, release_ui);
}

bool ui_is_building(sc_ui *ui) {
    if (!ui_is_usable(ui))
        return false;
    if (!ui->is_building)
        ui_complain(ui, "a widget or a group is outside a page; call sc_begin_page first");
    return ui->is_building;
}

sc_ui *sc_create_ui(sc_engine *engine, sc_error *error) {
    sc_ui *ui = sc_create_object(engine, sizeof *ui, release_ui, error);
    if (ui)
        *ui = (sc_ui){engine, sc_default_theme(), .x_axis = {1, 0}, .y_axis = {0, 1}};
    return ui;
}

void sc_destroy_ui(sc_ui *ui) {
    sc_destroy_object(ui, release_ui);
}

sc_theme sc_default_theme(void) {
    return (sc_theme){.text_size = SC_AUTO,
                      .title_scale = 1.25f,
                      .corner = 0.45f,
                      .widget_height = 2,
                      .backdrop = SC_RGBA(10, 12, 22, 150),
                      .panel = SC_RGB(29, 34, 52),
                      .widget = SC_RGB(46, 53, 78),
                      .text = SC_RGB(238, 241, 250),
                      .faint_text = SC_RGB(158, 168, 196),
                      .accent = SC_RGB(94, 200, 255),
                      .text_on_accent = SC_RGB(10, 24, 42),
                      .player = SC_ANY_PLAYER,
                      .keys = ui_default_keys,
                      .prompt = "Press a key or button"};
}

void sc_set_theme(sc_ui *ui, const sc_theme *theme) {
    if (!ui_is_usable(ui))
        return;
    sc_theme was = ui->theme;
    ui->theme = theme ? *theme : sc_default_theme();
    ui->theme.title_scale = sc_clamp(ui->theme.title_scale, 1, 4);
    ui->theme.widget_height = sc_clamp(ui->theme.widget_height, 1.25f, 4);
    ui->theme.corner = sc_clamp(ui->theme.corner, 0, ui->theme.widget_height);
    if (!ui->theme.keys)
        ui->theme.keys = ui_default_keys;
    if (memcmp(&was, &ui->theme, offsetof(sc_theme, right_to_left) + sizeof(bool)) != 0)
        ui->drawn_hash = 0;
}

/* ---- Pages ---- */

static uint64_t page_id(const char *name) {
    return sc_hash(name, name ? strlen(name) : 0, NODE_PAGE) | 1;
}

static void read_devices(sc_ui *ui) {
    uint64_t focus = ui->focus;
    ui_read_pointer(ui);
    ui_read_commands(ui);
    if (ui->event == SC_UI_NOTHING && (ui->focus != focus || ui->intent.step != 0))
        ui->event = SC_UI_MOVED;
}

/* A menu that was put away opens afresh: on Resume, and not on the Quit that was nearly chosen. */
static void forget_pages(sc_ui *ui) {
    ui->shown.count = ui->shown.top_layer = 0;
    ui->focus = 0;
    memset(ui->remembered, 0, sizeof ui->remembered);
}

/* A page that has only just come up takes no input: that may be what opened it. */
static void read_input(sc_ui *ui, uint64_t page) {
    uint64_t tick = sc_ticks(ui->engine);
    bool is_new_tick = tick != ui->tick;
    if (tick - ui->tick > 1)
        forget_pages(ui);
    bool has_been_up = ui->shown.count > 0 && ui->shown.nodes->id == page;
    ui->tick = tick;
    ui->intent = (intent){0};
    ui->event = SC_UI_NOTHING;
    ui->goes_back = ui->is_moving = false;
    ui->editor = (editor){ui->editor.field, ui->editor.caret, ui->editor.shows_keys,
                          ui->editor.page, .node = -1};
    ui->takes_keys = has_been_up && is_new_tick;
    if (!has_been_up) {
        ui->pointer = (pointer){0};
        ui->editor.field = ui->capturing = 0;
        ui->is_moving = true;
    } else if (is_new_tick && !ui->capturing) {
        read_devices(ui);
    }
    if (!has_been_up || ui->capturing) {
        ui->held = ui_held_on_pad(ui);
        ui->held_seconds = -INFINITY; /* what is held from before does not repeat */
    }
    sc_mouse mouse = sc_get_mouse(ui->engine);
    ui->mouse_at = sc_v2(mouse.x, mouse.y);
    ui->is_moving |= ui->intent.id != 0; /* what the program makes of it shows a tick later */
}

void sc_begin_page(sc_ui *ui, const char *name, float width) {
    if (!ui_is_usable(ui))
        return;
    if (ui->is_building)
        ui_complain(ui, "a page is begun twice; call sc_end_page first");
    double now = sc_time(ui->engine);
    ui->seconds = (float)fmin(now - ui->time, LONGEST_TICK);
    ui->time = now;
    if (!ui->has_been_drawn) {
        const sc_screen *screen = sc_get_screen(ui->engine);
        ui->view_size = sc_v2((float)screen->width, (float)screen->height);
        ui_choose_line(ui);
    }
    read_input(ui, page_id(name));
    ui->is_building = true;
    ui->built.count = ui->built.top_layer = ui->lost_groups = 0;
    ui->built.text_size = 0;
    ui->group = -1;
    ui->asked_focus = 0;
    node *page = ui_add_layer(ui, NODE_PAGE, page_id(name));
    if (page)
        page->look.size = width > 0 ? width : SC_AUTO;
}

static uint64_t hash_of(const tree *nodes) {
    uint64_t hash = sc_hash(nodes->text, nodes->text_size, 0);
    for (int i = 0; i < nodes->count; i++)
        hash = sc_hash(&nodes->nodes[i].look, sizeof(node_look), hash + nodes->nodes[i].id);
    return hash | 1;
}

static void show_focus(sc_ui *ui) {
    const pointer *held = &ui->pointer;
    for (node *at = ui->shown.nodes; at < ui->shown.nodes + ui->shown.count; at++) {
        bool glows = at->id == ui->focus && ui->device != DEVICE_TOUCH;
        at->look.glow = glows ? 1 : ui_ease(ui, at->look.glow, 0);
        at->look.is_pressed = held->is_down && held->target == at->id && !held->is_scrolling &&
                              (held->is_sliding || sc_rect_contains(at->area, held->at));
    }
}

void sc_end_page(sc_ui *ui) {
    if (!ui_is_building(ui))
        return;
    if (ui->group > 0)
        ui_complain(ui, "a group is still open at the page's end; give each its sc_ui_end");
    ui->focuses_next = false;
    ui_add_keyboard(ui);
    ui->is_building = false;
    tree before = ui->shown;
    ui->shown = ui->built;
    ui->built = before;
    if (!tree_find(&ui->shown, ui->capturing))
        ui->capturing = 0;
    ui_settle_focus(ui);
    ui_lay_out(ui);
    show_focus(ui);
    ui->shown.hash = hash_of(&ui->shown);
}

bool sc_ui_is_at_rest(const sc_ui *ui) {
    return !ui_is_usable(ui) || (!ui->is_moving && ui->shown.hash == ui->drawn_hash);
}

sc_ui_event sc_ui_last_event(const sc_ui *ui) {
    return ui_is_usable(ui) ? ui->event : SC_UI_NOTHING;
}

void sc_ui_focus_next(sc_ui *ui) {
    if (ui_is_building(ui))
        ui->focuses_next = true;
}

bool sc_ui_back(const sc_ui *ui) {
    return ui_is_usable(ui) && ui->goes_back && ui->back_is_for == NODE_PAGE;
}
