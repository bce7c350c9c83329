/* Layout, scrolling, rest, editing and mistakes. */
#include "tests/unit/ui/visitor.h"

static double list_scroll(const visitor *guest) {
    return find_widget(guest, NODE_LIST, NULL)->look.scroll;
}

TEST(a_thrown_list_glides_comes_to_rest_and_can_be_caught) {
    visitor guest = {.device = DEVICE_TOUCH};
    visit(&guest);
    assert_true(guest.now.is_at_rest);
    sc_vec2 middle = rect_middle(find_widget(&guest, NODE_LIST, NULL)->area);
    drag_between(&guest, middle, sc_v2(middle.x, middle.y - 90), 6, 0);
    double let_go = list_scroll(&guest);
    play(&guest, 10);
    assert_false(guest.now.is_at_rest);
    play(&guest, 200);
    assert_true(list_scroll(&guest) > let_go + 15 && guest.now.is_at_rest);

    drag_between(&guest, middle, sc_v2(middle.x, middle.y - 90), 6, 0);
    click_at(&guest, middle);
    double caught = list_scroll(&guest);
    play(&guest, 10);
    assert_true(list_scroll(&guest) == caught && guest.now.is_at_rest);
    assert_int_equal(guest.now.chosen_row, -1);

    add_input(&guest, "mouse to %.0f %.0f", middle.x, middle.y);
    add_input(&guest, "mouse wheel 0 2");
    play(&guest, 0);
    assert_float_equal(list_scroll(&guest), caught - 7, 0.01);
    assert_false(guest.now.is_at_rest);
    leave(&guest);
}

TEST(a_list_asks_only_for_the_rows_in_view_however_long_it_is) {
    int asked[2];
    for (int i = 0; i < 2; i++) {
        visitor guest = {.rows = i ? INT32_MAX : 100};
        visit(&guest);
        move_focus_to(&guest, NODE_LIST, NULL);
        add_input(&guest, "key end tap");
        add_input(&guest, "key page_up tap");
        play(&guest, 1);
        asked[i] = guest.now.rows_asked;
        assert_int_equal(guest.now.selected, guest.rows - 1 - 2);
        const node *list = focused(&guest), *last = list + list->child_count;
        assert_int_equal(last->look.number, guest.rows - 1);
        assert_float_equal(last->area.y + last->area.height, list->area.y + list->area.height, 1);
        leave(&guest);
    }
    assert_int_equal(asked[0], asked[1]);
    assert_in_range(asked[0], 4, 30);
}

static bool overlap(sc_rect a, sc_rect b) {
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
           b.y < a.y + a.height;
}

TEST(at_every_size_widgets_keep_apart_and_the_focus_comes_into_view) {
    static const int sizes[][2] = {{320, 240}, {240, 320}, {1080, 1920}, {1920, 200}, {3840, 2160}};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        visitor guest = {.width = sizes[i][0], .height = sizes[i][1], .right_to_left = i % 2};
        visit(&guest);
        give_command(&guest, COMMAND_UP);
        const tree *nodes = &guest.ui->shown;
        const node *focus = focused(&guest);
        assert_ptr_equal(focus, find_widget(&guest, NODE_BINDING, "Fire"));
        assert_true(focus->area.y >= 0 && focus->area.y + focus->area.height <= guest.height);
        assert_true((find_widget(&guest, NODE_BUTTON, "Press")->area.x >
                     find_widget(&guest, NODE_BUTTON, "Ask")->area.x) == guest.right_to_left);
        for (const node *one = nodes->nodes; one < nodes->nodes + nodes->count; one++) {
            assert_true(one->area.x >= 0 && one->area.x + one->area.width <= guest.width);
            assert_true(!takes_focus(one) ||
                        one->area.height >= fmin(guest.width, guest.height) / 16);
            for (const node *other = nodes->nodes; other < one; other++)
                assert_false(other->parent == one->parent && overlap(one->area, other->area));
        }
        leave(&guest);
    }
}

TEST(a_field_edits_whole_characters_and_never_overflows) {
    visitor guest = {.device = DEVICE_KEYBOARD};
    visit(&guest);
    move_focus_to(&guest, NODE_FIELD, NULL);
    add_input(&guest, "text ae\xcc\x81z");
    add_input(&guest, "key left tap");
    add_input(&guest, "key backspace tap");
    add_input(&guest, "text ßßß");
    add_input(&guest, "key home tap");
    add_input(&guest, "key delete tap");
    play(&guest, 1);
    assert_string_equal(guest.now.name, "ßßz");
    give_command(&guest, COMMAND_BACK);
    assert_int_equal(guest.now.backs, 0);
    leave(&guest);
}

TEST(random_input_keeps_every_value_in_its_range_and_ends_at_rest) {
    static const char *const taps[] = {"key up",      "key down",   "key left",   "key right",
                                       "key enter",   "key escape", "key tab",    "key x",
                                       "pad 0 south", "pad 0 down", "pad 0 west", "mouse left"};
    random_source random = {17};
    for (int round = 0; round < 12; round++) {
        visitor guest = {.height = round % 2 ? 240 : 480, .right_to_left = round % 3 == 0};
        visit(&guest);
        for (int i = 0; i < 400; i++) {
            int x = random_int(&random, 0, 359), y = random_int(&random, 0, guest.height - 1);
            int kind = random_int(&random, 0, 15);
            if (kind < 12)
                add_input(&guest, "%s tap", taps[kind]);
            else
                add_input(&guest, "%s %d %d", kind % 2 ? "mouse to" : "touch 0 tap", x, y);
        }
        play(&guest, 320);
        assert_true(guest.now.level >= 0 && guest.now.level <= 10);
        assert_in_range(guest.now.color, 0, 2);
        assert_in_range(guest.now.selected, 0, 99);
        assert_int_equal(focused(&guest)->layer, guest.ui->shown.top_layer);
        assert_true(guest.now.is_at_rest);
        leave(&guest);
    }
}

TEST(the_press_that_opens_a_page_does_not_work_it_and_pages_keep_their_focus) {
    visitor guest = {.device = DEVICE_KEYBOARD};
    visit(&guest);
    move_focus_to(&guest, NODE_TOGGLE, NULL);
    add_input(&guest, "key enter tap");
    add_input(&guest, "key enter tap");
    play(&guest, -2);
    uint64_t toggle = guest.ui->focus;
    for (int tick = 0; tick < 2; tick++) {
        sc_begin_tick(guest.engine);
        sc_begin_page(guest.ui, "other", 10);
        assert_int_equal(sc_ui_button(guest.ui, "Quit"), tick == 1);
        sc_end_page(guest.ui);
    }
    sc_begin_page(guest.ui, "all", 10);
    sc_ui_panel(guest.ui, NULL);
    sc_ui_button(guest.ui, "New");
    sc_ui_toggle(guest.ui, "In other words", &(bool){false});
    sc_ui_end(guest.ui);
    sc_end_page(guest.ui);
    assert_int_equal(guest.ui->focus, toggle);
    leave(&guest);
}

TEST(a_page_that_was_put_away_opens_on_its_first_widget) {
    visitor guest = {.device = DEVICE_PAD};
    visit(&guest);
    move_focus_to(&guest, NODE_SLIDER, NULL);
    guest.absent_tick = guest.tick + 4;
    play(&guest, 8);
    assert_ptr_equal(focused(&guest), find_widget(&guest, NODE_BUTTON, "Press"));
    leave(&guest);
}

TEST(a_page_sets_the_focus_and_hears_what_was_done) {
    visitor guest = {.device = DEVICE_PAD, .focus_tick = 1};
    visit(&guest);
    assert_int_equal(focused(&guest)->look.kind, NODE_SLIDER);
    give_command(&guest, COMMAND_LEFT);
    give_command(&guest, COMMAND_UP);
    give_command(&guest, COMMAND_ACCEPT);
    assert_true(guest.now.level == 4 && guest.now.is_on);
    assert_int_equal(guest.now.events[SC_UI_MOVED], 2);
    assert_int_equal(guest.now.events[SC_UI_PRESSED], 1);

    press_widget(&guest, NODE_FIELD, NULL);
    give_command(&guest, COMMAND_BACK);
    assert_int_equal(guest.now.events[SC_UI_ENTERED], 0);
    static const char *const endings[] = {"pad 0 start tap", "key enter tap"};
    for (int i = 0; i < 2; i++) {
        press_widget(&guest, NODE_FIELD, NULL);
        add_input(&guest, "%s", endings[i]);
        play(&guest, 1);
        assert_int_equal(guest.now.events[SC_UI_ENTERED], i + 1);
        assert_int_equal(guest.ui->shown.top_layer, 0);
    }
    leave(&guest);
}

static void limit_keys(sc_theme *theme) {
    theme->keys = "AB1\nzé";
    theme->only_keys = true;
}

TEST(a_field_can_be_limited_to_the_keys_of_the_theme) {
    visitor guest = {.device = DEVICE_PAD, .change_theme = limit_keys};
    visit(&guest);
    press_widget(&guest, NODE_FIELD, NULL);
    int keys = 0;
    for (int i = 0; i < guest.ui->shown.count; i++)
        keys += guest.ui->shown.nodes[i].look.kind == NODE_KEY;
    assert_int_equal(keys, 5 + 2); /* no space bar, and no key for other pages */
    add_input(&guest, "text a c2Z1èéB");
    play(&guest, 1);
    assert_string_equal(guest.now.name, "Az1éB");
    leave(&guest);
}

static void steer_by_actions(sc_theme *theme) {
    static const int actions[] = {-1, -1, -1, JUMP, FIRE, -1};
    theme->actions = actions;
    theme->widget_height = 1.5f;
}

TEST(a_games_actions_work_a_page_of_lower_widgets) {
    visitor guest = {.change_theme = steer_by_actions};
    visit(&guest);
    add_input(&guest, "key j tap");
    add_input(&guest, "pad 0 west tap");
    play(&guest, 1);
    assert_true(guest.now.is_on);
    assert_float_equal(focused(&guest)->area.height, 1.5f * guest.ui->line, 0.5f);
    leave(&guest);
}

static void assert_complains(visitor *guest, const char *complaint, void (*build)(sc_ui *ui)) {
    guest->ui->has_complained = false;
    stderr_capture_begin();
    sc_begin_page(guest->ui, NULL, SC_AUTO);
    build(guest->ui);
    sc_end_page(guest->ui);
    const char *said = stderr_capture_end();
    assert_contains(said, complaint);
}

static void add_too_many(sc_ui *ui) {
    for (int i = 0; i < SC_MAX_WIDGETS; i++)
        sc_ui_column(ui);
}

static void add_bad_slider(sc_ui *ui) {
    sc_ui_slider(ui, NULL, &(float){0}, 1, NAN, 0);
}

static void add_unended_text(sc_ui *ui) {
    sc_ui_text_field(ui, NULL, (char[]){'a', 'b'}, 2);
}

TEST(mistakes_are_named) {
    visitor guest = {.device = DEVICE_KEYBOARD};
    visit(&guest);
    assert_complains(&guest, "no group to end", sc_ui_end);
    assert_complains(&guest, "still open", sc_ui_row);
    assert_complains(&guest, "call sc_begin_page first", sc_end_page);
    assert_complains(&guest, "more widgets than fit", add_too_many);
    assert_complains(&guest, "`low` below `high`", add_bad_slider);
    assert_complains(&guest, "closing zero", add_unended_text);
    leave(&guest);
    assert_false(sc_ui_button(guest.ui, "After the engine has closed"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_thrown_list_glides_comes_to_rest_and_can_be_caught),
        cmocka_unit_test(a_list_asks_only_for_the_rows_in_view_however_long_it_is),
        cmocka_unit_test(at_every_size_widgets_keep_apart_and_the_focus_comes_into_view),
        cmocka_unit_test(a_field_edits_whole_characters_and_never_overflows),
        cmocka_unit_test(random_input_keeps_every_value_in_its_range_and_ends_at_rest),
        cmocka_unit_test(the_press_that_opens_a_page_does_not_work_it_and_pages_keep_their_focus),
        cmocka_unit_test(a_page_that_was_put_away_opens_on_its_first_widget),
        cmocka_unit_test(a_page_sets_the_focus_and_hears_what_was_done),
        cmocka_unit_test(a_field_can_be_limited_to_the_keys_of_the_theme),
        cmocka_unit_test(a_games_actions_work_a_page_of_lower_widgets),
        cmocka_unit_test(mistakes_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
