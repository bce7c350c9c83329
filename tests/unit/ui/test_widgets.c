/* Every widget, by each of the four devices. */
#include "tests/unit/ui/visitor.h"

static visitor guest;

#define FOR_EACH_DEVICE                                                                        \
    for (device used = DEVICE_KEYBOARD; leave(&guest),                                         \
                used <= DEVICE_TOUCH && (guest = (visitor){.device = used}, visit(&guest), 1); \
         used++)

static bool points(void) {
    return guest.device >= DEVICE_MOUSE;
}

static sc_vec2 along(sc_rect part, float share) {
    return sc_v2(part.x + part.width * share, rect_middle(part).y);
}

TEST(buttons_and_toggles_answer_once_for_each_press) {
    FOR_EACH_DEVICE {
        press_widget(&guest, NODE_BUTTON, "Press");
        press_widget(&guest, NODE_BUTTON, "Press");
        press_widget(&guest, NODE_TOGGLE, NULL);
        assert_int_equal(guest.now.presses, 2);
        assert_non_null(find_widget(&guest, NODE_LABEL, "Pressed 2 times"));
        assert_true(guest.now.is_on && guest.now.toggles == 1);
        assert_true((focused(&guest)->look.glow == 1) == (used != DEVICE_TOUCH));
        if (points()) {
            sc_vec2 middle = rect_middle(find_widget(&guest, NODE_BUTTON, "Press")->area);
            drag_between(&guest, middle, sc_v2(middle.x, 400), 3, 0);
            assert_int_equal(guest.now.presses, 2);
        }
    }
}

TEST(a_slider_moves_in_steps_and_stops_at_its_ends) {
    FOR_EACH_DEVICE {
        sc_rect track =
            ui_track(guest.ui, &guest.ui->shown, find_widget(&guest, NODE_SLIDER, NULL));
        if (points()) {
            click_at(&guest, along(track, 0.32f));
        } else {
            move_focus_to(&guest, NODE_SLIDER, NULL);
            give_command(&guest, COMMAND_LEFT);
            give_command(&guest, COMMAND_LEFT);
        }
        assert_true(guest.now.level == 3);
        if (points()) {
            drag_between(&guest, along(track, 0.3f), sc_v2(359, track.y + 40), 4, 0);
        } else {
            add_input(&guest, used == DEVICE_PAD ? "pad 0 left_x 1" : "key right down");
            for (int i = 0; i < 9 && used == DEVICE_KEYBOARD; i++)
                add_input(&guest, "key right repeat");
            play(&guest, 70);
        }
        assert_true(guest.now.level == 10);
        assert_in_range(guest.now.slides, 2, 9);
    }
}

TEST(a_choice_goes_round_both_ways) {
    FOR_EACH_DEVICE {
        sc_rect part =
            ui_value_part(guest.ui, &guest.ui->shown, find_widget(&guest, NODE_CHOICE, NULL));
        if (points())
            click_at(&guest, along(part, 0.5f));
        else
            press_widget(&guest, NODE_CHOICE, NULL);
        assert_int_equal(guest.now.color, 1);
        for (int i = 0; i < 2; i++)
            if (points())
                click_at(&guest, along(part, 0.05f));
            else
                give_command(&guest, COMMAND_LEFT);
        assert_int_equal(guest.now.color, 2);
    }
}

TEST(a_row_far_down_a_list_can_be_chosen) {
    FOR_EACH_DEVICE {
        sc_rect area = find_widget(&guest, NODE_LIST, NULL)->area;
        float row = ui_pixels(guest.ui, ROW_HEIGHT);
        if (points()) {
            sc_vec2 bottom = {area.x + 50, area.y + 3.5f * row};
            for (int i = 0; i < 2; i++)
                drag_between(&guest, bottom, sc_v2(bottom.x, bottom.y - 3 * row), 5, 9);
            assert_int_equal(guest.now.chosen_row, -1);
            click_at(&guest, bottom);
        } else {
            move_focus_to(&guest, NODE_LIST, NULL);
            for (int i = 0; i < 9; i++)
                give_command(&guest, COMMAND_DOWN);
            give_command(&guest, COMMAND_ACCEPT);
        }
        assert_int_equal(guest.now.chosen_row, 9);
        assert_true(sc_rect_contains(
            area, rect_middle(find_widget(&guest, NODE_LIST_ROW, "Row 9\tdetail")->area)));
    }
}

/* The bottom row's keys have no labels. */
static void press_special_key(key_kind kind) {
    const node *key = find_widget(&guest, NODE_KEY, "") + (kind - KEY_PAGE);
    if (points()) {
        click_at(&guest, rect_middle(key->area));
        return;
    }
    move_focus_to(&guest, NODE_KEY, "");
    for (key_kind at = KEY_PAGE; at < kind; at++)
        give_command(&guest, COMMAND_RIGHT);
    give_command(&guest, COMMAND_ACCEPT);
}

TEST(a_name_can_be_typed_and_corrected) {
    FOR_EACH_DEVICE {
        press_widget(&guest, NODE_FIELD, NULL);
        assert_true((find_widget(&guest, NODE_KEY, "q") == NULL) == (used == DEVICE_KEYBOARD));
        if (used == DEVICE_KEYBOARD) {
            add_input(&guest, "text az");
            add_input(&guest, "key backspace tap");
            add_input(&guest, "key space tap");
            add_input(&guest, "text Z");
            give_command(&guest, COMMAND_ACCEPT);
        } else {
            press_widget(&guest, NODE_KEY, "a");
            press_widget(&guest, NODE_KEY, "z");
            press_special_key(KEY_DELETE);
            press_special_key(KEY_SPACE);
            press_special_key(KEY_PAGE);
            press_widget(&guest, NODE_KEY, "Z");
            press_special_key(KEY_DONE);
        }
        assert_string_equal(guest.now.name, "a Z");
        assert_ptr_equal(focused(&guest), find_widget(&guest, NODE_FIELD, "Name"));
        assert_false(focused(&guest)->look.is_busy);
    }
}

#define assert_control(control, its_kind, its_code) \
    assert_true((control).kind == (its_kind) && (control).code == (its_code))

TEST(a_binding_takes_the_next_control_and_swaps_with_its_owner) {
    FOR_EACH_DEVICE {
        press_widget(&guest, NODE_BINDING, "Jump");
        assert_true(focused(&guest)->look.is_busy);
        add_input(&guest, used == DEVICE_PAD ? "pad 0 south tap" : "key f tap");
        play(&guest, 2);
        assert_false(focused(&guest)->look.is_busy);
        if (used == DEVICE_PAD) {
            assert_control(guest.now.jump[0], SC_CONTROL_KEY, SC_KEY_J);
            assert_control(guest.now.jump[1], SC_CONTROL_BUTTON, SC_BUTTON_SOUTH);
        } else {
            assert_control(guest.now.jump[0], SC_CONTROL_BUTTON, SC_BUTTON_NORTH);
            assert_control(guest.now.jump[1], SC_CONTROL_KEY, SC_KEY_F);
            assert_control(guest.now.fire[1], SC_CONTROL_KEY, SC_KEY_J);
        }

        outcome before = guest.now;
        press_widget(&guest, NODE_BINDING, "Fire");
        if (used == DEVICE_KEYBOARD || used == DEVICE_TOUCH)
            add_input(&guest, used == DEVICE_TOUCH ? "touch 0 tap 5 5" : "key escape tap");
        play(&guest, used == DEVICE_KEYBOARD || used == DEVICE_TOUCH ? 2 : 310);
        assert_false(find_widget(&guest, NODE_BINDING, "Fire")->look.is_busy);
        assert_memory_equal(before.fire, guest.now.fire, sizeof before.fire);
        assert_int_equal(guest.now.backs, 0);
    }
}

TEST(a_dialog_takes_all_input_until_it_is_dismissed) {
    FOR_EACH_DEVICE {
        sc_vec2 behind = rect_middle(find_widget(&guest, NODE_BUTTON, "Press")->area);
        for (int round = 1; round <= 2; round++) {
            press_widget(&guest, NODE_BUTTON, "Ask");
            assert_ptr_equal(focused(&guest), find_widget(&guest, NODE_BUTTON, "No"));
            press_widget(&guest, NODE_BUTTON, "Yes");
            assert_true(guest.now.is_asking && guest.now.confirmations == round);
            if (points())
                click_at(&guest, behind);
            else
                give_command(&guest, COMMAND_BACK);
            assert_false(guest.now.is_asking);
            assert_ptr_equal(focused(&guest), find_widget(&guest, NODE_BUTTON, "Ask"));
        }
        assert_int_equal(guest.now.presses + guest.now.backs, 0);
        if (used == DEVICE_MOUSE)
            add_input(&guest, "mouse right tap");
        if (points())
            play(&guest, 1);
        else
            give_command(&guest, COMMAND_BACK);
        assert_int_equal(guest.now.backs, used != DEVICE_TOUCH);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(buttons_and_toggles_answer_once_for_each_press),
        cmocka_unit_test(a_slider_moves_in_steps_and_stops_at_its_ends),
        cmocka_unit_test(a_choice_goes_round_both_ways),
        cmocka_unit_test(a_row_far_down_a_list_can_be_chosen),
        cmocka_unit_test(a_name_can_be_typed_and_corrected),
        cmocka_unit_test(a_binding_takes_the_next_control_and_swaps_with_its_owner),
        cmocka_unit_test(a_dialog_takes_all_input_until_it_is_dismissed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
