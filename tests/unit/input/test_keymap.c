/* Typing through a console's keymap, which a stand-in for ioctl supplies. */
#include <errno.h>
#include <linux/kd.h>
#include <linux/keyboard.h>
#include <sys/ioctl.h>

#include "kernel_if/base/utf8.h"
#include "tests/unit/input/rig.h"

#define UNICODE(code) ((code) ^ 0xf000)

enum { TERMINAL = 1000, SHIFT = 1, ALTGR = 2, CTRL = 4, ALT = 8, LOCKED = 1 << KG_CTRLL };

/* Part of a German layout. Its Tab is a Caps Lock of console-setup's kind, which locks a table. */
static const struct {
    int table, key, entry;
} layout[] = {{0, KEY_LEFTSHIFT, K_SHIFT},
              {0, KEY_RIGHTALT, K_ALTGR},
              {0, KEY_LEFTCTRL, K_CTRL},
              {0, KEY_CAPSLOCK, K_CAPS},
              {0, KEY_COMPOSE, K_COMPOSE},
              {0, KEY_TAB, K_CTRLLLOCK},
              {LOCKED, KEY_TAB, K_CTRLLLOCK},
              {0, KEY_APOSTROPHE, K(KT_LETTER, 0xe4)},
              {SHIFT, KEY_APOSTROPHE, K(KT_LETTER, 0xc4)},
              {0, KEY_MINUS, K(KT_LATIN, 0xdf)},
              {0, KEY_Q, K(KT_LETTER, 'q')},
              {SHIFT, KEY_Q, K(KT_LETTER, 'Q')},
              {ALTGR, KEY_Q, K(KT_LATIN, '@')},
              {CTRL, KEY_Q, K(KT_LATIN, 'q')},
              {LOCKED, KEY_Q, UNICODE(0x419)},
              {0, KEY_E, K(KT_LETTER, 'e')},
              {SHIFT, KEY_E, K(KT_LETTER, 'E')},
              {ALTGR, KEY_E, UNICODE(0x20ac)},
              {0, KEY_EQUAL, K_DACUTE},
              {0, KEY_GRAVE, K(KT_DEAD2, '^')},
              {0, KEY_LEFTALT, K_ALT},
              {0, KEY_RIGHTSHIFT, K_SHIFT_SLOCK},
              {0, KEY_ENTER, K_ENTER},
              {0, KEY_LEFT, K_LEFT},
              {0, KEY_KPPLUS, K_PPLUS},
              {ALT, KEY_LEFTSHIFT, K_SHIFT},
              {ALT, KEY_KP6, K_ASC6},
              {ALT, KEY_Q, K(KT_META, 'q')},
              {ALT | SHIFT, KEY_E, K_HEXe},
              {ALTGR, KEY_KP4, K_HEX4},
              {0, KEY_SPACE, K(KT_LATIN, ' ')},
              {0, KEY_BACKSPACE, K(KT_LATIN, 0x7f)}};

static int mode = K_OFF, lights;

static void get_entry(struct kbentry *asked) {
    asked->kb_value = asked->kb_index == 0 ? K_NOSUCHMAP : K_HOLE;
    for (size_t i = 0; i < COUNT_OF(layout); i++) {
        bool is_hidden = KTYP(layout[i].entry) > KT_BRL && mode != K_UNICODE;
        if (layout[i].table == asked->kb_table && asked->kb_index == 0)
            asked->kb_value = K_HOLE;
        if (layout[i].table == asked->kb_table && layout[i].key == asked->kb_index && !is_hidden)
            asked->kb_value = layout[i].entry;
    }
}

static int answer(unsigned long request, va_list arguments) {
    static const struct kbdiacrsuc accents = {
        4, {{'\'', 'e', 0xe9}, {'\'', 'E', 0xc9}, {'^', 'e', 0xea}, {'e', 'e', 0x259}}};
    if (request == KDGKBMODE)
        *va_arg(arguments, int *) = mode;
    else if (request == KDSKBMODE)
        mode = va_arg(arguments, int);
    else if (request == KDSETLED)
        lights = va_arg(arguments, int);
    else if (request == KDGKBENT)
        get_entry(va_arg(arguments, struct kbentry *));
    else if (request == KDGKBDIACRUC)
        *va_arg(arguments, struct kbdiacrsuc *) = accents;
    else
        return -1;
    return 0;
}

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): libc's are reserved
int ioctl(int fd, unsigned long request, ...) {
    va_list arguments;
    va_start(arguments, request);
    errno = ENOTTY;
    int result = fd == TERMINAL ? answer(request, arguments) : -1;
    va_end(arguments);
    return result;
}

static kif_decoder *plug_german_keyboard(void) {
    assert_true(kif_keymap_attach(engine->input->intake.source->keymap, TERMINAL));
    assert_int_equal(mode, K_OFF);
    assert_true(input_connect(engine->input, NULL, NULL));
    return plug(KEYBOARD);
}

static const char *typed(kif_decoder *keyboard, const char *keys) {
    report(keyboard, keys);
    tick();
    return sc_typed_text(engine);
}

#define TAP(key) "KEY_" #key "=1 KEY_" #key "=0 "
#define WITH(key, taps) "KEY_" #key "=1 " taps "KEY_" #key "=0 "

TEST(letters_follow_the_layout_with_shift_and_altgr) {
    kif_decoder *keyboard = plug_german_keyboard();
    assert_string_equal(typed(keyboard, TAP(APOSTROPHE) TAP(MINUS)), "äß");
    assert_string_equal(typed(keyboard, WITH(RIGHTALT, TAP(Q) TAP(E))), "@€");
    assert_string_equal(typed(keyboard, WITH(LEFTSHIFT, TAP(APOSTROPHE))), "Ä");
    assert_string_equal(typed(keyboard, WITH(LEFTCTRL, TAP(Q)) TAP(BACKSPACE)), "");
    sc_control key = {SC_CONTROL_KEY, SC_KEY_APOSTROPHE};
    assert_string_equal(sc_control_label(engine, key).text, "Ä");
}

TEST(dead_keys_wait_for_their_letter) {
    kif_decoder *keyboard = plug_german_keyboard();
    assert_string_equal(typed(keyboard, TAP(EQUAL)), "");
    assert_string_equal(typed(keyboard, TAP(E) TAP(E) TAP(GRAVE) TAP(E)), "éeê");
    assert_string_equal(typed(keyboard, TAP(EQUAL) WITH(LEFTSHIFT, TAP(E))), "É");
    assert_string_equal(typed(keyboard, TAP(GRAVE) TAP(Q)), "^q");
    assert_string_equal(typed(keyboard, TAP(GRAVE) TAP(SPACE) TAP(GRAVE) TAP(GRAVE) TAP(E)), "^ê");
    assert_string_equal(typed(keyboard, TAP(EQUAL) TAP(BACKSPACE) TAP(E)), "e");
    assert_string_equal(typed(keyboard, TAP(COMPOSE) TAP(E) TAP(E)), "ə");
}

TEST(caps_lock_changes_only_letters_and_works_its_light) {
    kif_decoder *keyboard = plug_german_keyboard();
    assert_string_equal(typed(keyboard, TAP(CAPSLOCK) TAP(APOSTROPHE) TAP(MINUS)), "Äß");
    assert_string_equal(typed(keyboard, WITH(LEFTSHIFT, TAP(Q))), "q");
    assert_true(lights & LED_CAP);
    kif_keymap_detach(engine->input->intake.source->keymap);
    assert_int_equal(lights, 0xff);
}

TEST(a_lock_can_choose_another_table) {
    assert_string_equal(typed(plug_german_keyboard(), TAP(TAB) TAP(Q) TAP(TAB) TAP(Q)), "Йq");
}

TEST(without_a_terminal_the_layout_is_us) {
    assert_false(kif_keymap_attach(engine->input->intake.source->keymap, -1));
    assert_string_equal(typed(plug(KEYBOARD), TAP(APOSTROPHE)), "'");
}

TEST(a_waiting_accent_outlasts_what_is_no_character_and_comes_before_enter) {
    kif_decoder *keyboard = plug_german_keyboard();
    assert_string_equal(typed(keyboard, TAP(GRAVE) TAP(LEFT) TAP(KPPLUS) TAP(E)), "+ê");
    assert_string_equal(typed(keyboard, TAP(GRAVE) TAP(ENTER)), "^");
    assert_string_equal(events(), "+grave -grave '^' +enter -enter");
}

TEST(a_sticky_shift_lasts_for_one_key) {
    assert_string_equal(typed(plug_german_keyboard(), TAP(RIGHTSHIFT) TAP(Q) TAP(Q)), "Qq");
}

TEST(the_layouts_digits_spell_a_character_in_decimal_or_hexadecimal) {
    kif_decoder *keyboard = plug_german_keyboard();
    assert_string_equal(typed(keyboard, "KEY_LEFTALT=1 " TAP(KP6) TAP(Q) TAP(KP6)), "");
    assert_string_equal(typed(keyboard, "KEY_LEFTALT=0"), "B");
    assert_string_equal(typed(keyboard, WITH(RIGHTALT, TAP(KP4) TAP(KP4))), "D");
    assert_string_equal(typed(keyboard, WITH(LEFTALT, WITH(LEFTSHIFT, TAP(E) TAP(E)))), "î");
}

TEST(alt_and_the_keypad_type_any_character_and_nothing_else) {
    kif_decoder *scanner = plug(KEYBOARD);
    static const uint32_t edges[] = {13, 32, 127, 160, 0xd800, 0xffff, 0x10ffff, 0x110000};
    random_source random = {8};
    for (size_t round = 0; round < 200; round++) {
        bool is_edge = round < COUNT_OF(edges);
        uint32_t code = is_edge ? edges[round] : (uint32_t)random_int(&random, 160, 0xd7ff);
        char digits[16], keys[32], expected[8] = "";
        snprintf(digits, sizeof digits, "%04u", (unsigned)code);
        report(scanner, "KEY_LEFTALT=1");
        for (const char *digit = digits; *digit; digit++) {
            snprintf(keys, sizeof keys, "KEY_KP%c=1 KEY_KP%c=0", *digit, *digit);
            report(scanner, keys);
        }
        if (!is_edge || code == 32 || code == 160 || code == 0x10ffff)
            kif_utf8_encode(code, expected);
        assert_string_equal(typed(scanner, "KEY_LEFTALT=0"), expected);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(letters_follow_the_layout_with_shift_and_altgr),
        RIG_TEST(dead_keys_wait_for_their_letter),
        RIG_TEST(caps_lock_changes_only_letters_and_works_its_light),
        RIG_TEST(a_lock_can_choose_another_table),
        RIG_TEST(without_a_terminal_the_layout_is_us),
        RIG_TEST(a_waiting_accent_outlasts_what_is_no_character_and_comes_before_enter),
        RIG_TEST(a_sticky_shift_lasts_for_one_key),
        RIG_TEST(the_layouts_digits_spell_a_character_in_decimal_or_hexadecimal),
        RIG_TEST(alt_and_the_keypad_type_any_character_and_nothing_else),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
