#include "tests/unit/ui/visitor.h"

#include <scanout/scanout.h>
#include <stdio.h>

static const char *name_row(int row, void *user) {
    static char text[32];
    ((outcome *)user)->rows_asked++;
    snprintf(text, sizeof text, "Row %d\tdetail", row);
    return text;
}

static void build_page(const visitor *guest, outcome *now) {
    static const char *const colors[] = {"Red", "Green", "Blue"};
    sc_ui *ui = guest->ui;
    if (guest->absent_tick > 0 && sc_ticks(guest->engine) == (uint64_t)guest->absent_tick)
        return;
    now->rows_asked = 0;
    sc_begin_page(ui, "all", 24);
    sc_ui_panel(ui, "Everything");
    sc_ui_row(ui);
    now->presses += sc_ui_button(ui, "Press");
    now->is_asking |= sc_ui_button(ui, "Ask");
    sc_ui_end(ui);
    sc_ui_label(ui, "Pressed %d times", now->presses);
    now->toggles += sc_ui_toggle(ui, "Toggle", &now->is_on);
    if (guest->focus_tick > 0 && sc_ticks(guest->engine) == (uint64_t)guest->focus_tick)
        sc_ui_focus_next(ui);
    now->slides += sc_ui_slider(ui, "Level", &now->level, 0, 10, 1);
    sc_ui_choice(ui, "Colour", &now->color, colors, 3);
    if (sc_ui_list(ui, &now->selected, guest->rows, 7, name_row, now))
        now->chosen_row = now->selected;
    sc_ui_text_field(ui, "Name", now->name, sizeof now->name);
    sc_ui_binding(ui, "Jump", 0, JUMP);
    sc_ui_binding(ui, "Fire", 0, FIRE);
    sc_ui_end(ui);
    if (sc_ui_dialog(ui, "Sure?", &now->is_asking)) {
        now->is_asking = !sc_ui_button(ui, "No");
        now->confirmations += sc_ui_button(ui, "Yes");
        sc_ui_end(ui);
    }
    sc_end_page(ui);
    now->events[sc_ui_last_event(ui)]++;
    now->backs += sc_ui_back(ui);
}

static void open_engine(visitor *guest) {
    static const sc_action_desc actions[] = {{"jump", .everyone = "key:j pad:north"},
                                             {"fire", .everyone = "key:f pad:west"}};
    char mode[32], input[512];
    snprintf(mode, sizeof mode, "--mode=%dx%d", guest->width, guest->height);
    snprintf(input, sizeof input, "--input=%s",
             scratch_file("script", guest->script, strlen(guest->script)));
    const char *options[] = {"--headless", "--renderers=0", "--workers=0", mode, input, NULL};
    int status;
    guest->engine = sc_open(&(sc_game){.engine_options = options}, 0, NULL, &status);
    assert_true(sc_define_actions(guest->engine, actions, 2, NULL));
    guest->ui = sc_create_ui(guest->engine, NULL);
    sc_theme theme = sc_default_theme();
    theme.right_to_left = guest->right_to_left;
    if (guest->change_theme)
        guest->change_theme(&theme);
    sc_set_theme(guest->ui, &theme);
}

/* Only the last two frames are drawn, which is all that being at rest depends on. */
void play(visitor *guest, int more_ticks) {
    leave(guest);
    open_engine(guest);
    outcome *now = &guest->now;
    *now = (outcome){.level = 5, .chosen_row = -1};
    guest->tick += more_ticks;
    assert_int_equal(sc_begin_frame(guest->engine), SC_FRAME_READY);
    for (int tick = 0; tick <= guest->tick; tick++) {
        sc_sleep(guest->engine, 1.0 / 60);
        sc_begin_tick(guest->engine);
        build_page(guest, now);
        now->is_at_rest = sc_ui_is_at_rest(guest->ui);
        if (tick >= guest->tick - 1)
            sc_draw_ui(sc_open_channel(guest->engine, 0), guest->ui);
    }
    for (int i = 0; i < 2; i++) {
        now->jump[i] = sc_get_binding(guest->engine, 0, JUMP, i);
        now->fire[i] = sc_get_binding(guest->engine, 0, FIRE, i);
    }
}

void visit(visitor *guest) {
    guest->width = guest->width ? guest->width : 360;
    guest->height = guest->height ? guest->height : 480;
    guest->rows = guest->rows ? guest->rows : 100;
    strcpy(guest->script, "scanout-input 1\n");
    play(guest, 2);
}

void leave(visitor *guest) {
    if (guest->engine)
        sc_give_up_screen(guest->engine);
    if (guest->engine)
        assert_int_equal(sc_close(guest->engine), 0);
    guest->engine = NULL;
}

void add_input(visitor *guest, const char *format, ...) {
    char line[128];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    size_t length = strlen(guest->script);
    assert_true(length + 2 * sizeof line < sizeof guest->script);
    snprintf(guest->script + length, 2 * sizeof line, "%d %s\n", ++guest->tick, line);
}

const node *find_widget(const visitor *guest, node_kind kind, const char *label) {
    const tree *nodes = &guest->ui->shown;
    for (const node *at = nodes->nodes; at < nodes->nodes + nodes->count; at++)
        if (at->layer == nodes->top_layer && at->look.kind == (int)kind &&
            (!label || strcmp(label, tree_text(nodes, at->label)) == 0))
            return at;
    return NULL;
}

const node *focused(const visitor *guest) {
    return tree_find(&guest->ui->shown, guest->ui->focus);
}

void give_command(visitor *guest, command given) {
    static const char *const names[][2] = {
        [COMMAND_UP] = {"up", "up"},           [COMMAND_DOWN] = {"down", "down"},
        [COMMAND_LEFT] = {"left", "left"},     [COMMAND_RIGHT] = {"right", "right"},
        [COMMAND_ACCEPT] = {"enter", "south"}, [COMMAND_BACK] = {"escape", "east"}};
    bool is_pad = guest->device == DEVICE_PAD;
    add_input(guest, "%s %s tap", is_pad ? "pad 0" : "key", names[given][is_pad]);
    play(guest, 1);
}

/* By the arrows alone, as a player would go. */
void move_focus_to(visitor *guest, node_kind kind, const char *label) {
    for (int steps = 0; focused(guest) != find_widget(guest, kind, label); steps++) {
        assert_true(steps < 30);
        const node *from = focused(guest), *to = find_widget(guest, kind, label);
        assert_non_null(to);
        command sideways = to->area.x > from->area.x ? COMMAND_RIGHT : COMMAND_LEFT;
        if (from->look.kind == NODE_LIST)
            give_command(guest, (to > from) != guest->right_to_left ? COMMAND_RIGHT : COMMAND_LEFT);
        else if (to->area.y == from->area.y)
            give_command(guest, sideways);
        else
            give_command(guest, to->area.y > from->area.y ? COMMAND_DOWN : COMMAND_UP);
    }
}

void drag_between(visitor *guest, sc_vec2 from, sc_vec2 to, int ticks, int ticks_held_still) {
    bool is_touch = guest->device == DEVICE_TOUCH;
    add_input(guest, "%s %.0f %.0f", is_touch ? "touch 0 down" : "mouse to", from.x, from.y);
    if (!is_touch)
        add_input(guest, "mouse left down");
    for (int i = 1; i <= ticks; i++) {
        float share = (float)i / (float)ticks;
        add_input(guest, "%s %.0f %.0f", is_touch ? "touch 0 move" : "mouse to",
                  sc_lerp(from.x, to.x, share), sc_lerp(from.y, to.y, share));
    }
    guest->tick += ticks_held_still;
    add_input(guest, is_touch ? "touch 0 up" : "mouse left up");
    play(guest, 1);
}

void click_at(visitor *guest, sc_vec2 point) {
    drag_between(guest, point, point, 0, 0);
}

void press_widget(visitor *guest, node_kind kind, const char *label) {
    const node *widget = find_widget(guest, kind, label);
    assert_non_null(widget);
    if (guest->device >= DEVICE_MOUSE) {
        click_at(guest, rect_middle(widget->area));
        return;
    }
    move_focus_to(guest, kind, label);
    give_command(guest, COMMAND_ACCEPT);
}
