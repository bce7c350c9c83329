#include "engine/input/names.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "engine/base/lines.h"
#include "engine/base/util.h"
#include "engine/input/state.h"

enum { NAME_BYTES = 16 };

#define KEY(name) \
    { #name, SC_KEY_##name }
// clang-format off
static const struct {
    char name[NAME_BYTES];
    uint16_t code;
} keys[] = {
    KEY(A), KEY(B), KEY(C), KEY(D), KEY(E), KEY(F), KEY(G), KEY(H), KEY(I), KEY(J), KEY(K), KEY(L),
    KEY(M), KEY(N), KEY(O), KEY(P), KEY(Q), KEY(R), KEY(S), KEY(T), KEY(U), KEY(V), KEY(W), KEY(X),
    KEY(Y), KEY(Z), KEY(1), KEY(2), KEY(3), KEY(4), KEY(5), KEY(6), KEY(7), KEY(8), KEY(9), KEY(0),
    KEY(MINUS), KEY(EQUALS), KEY(LEFT_BRACKET), KEY(RIGHT_BRACKET), KEY(SEMICOLON), KEY(APOSTROPHE),
    KEY(GRAVE), KEY(BACKSLASH), KEY(COMMA), KEY(PERIOD), KEY(SLASH), KEY(EXTRA), KEY(ESCAPE),
    KEY(BACKSPACE), KEY(TAB), KEY(ENTER), KEY(SPACE), KEY(INSERT), KEY(DELETE), KEY(HOME), KEY(END),
    KEY(PAGE_UP), KEY(PAGE_DOWN), KEY(UP), KEY(DOWN), KEY(LEFT), KEY(RIGHT), KEY(LEFT_SHIFT),
    KEY(RIGHT_SHIFT), KEY(LEFT_CTRL), KEY(RIGHT_CTRL), KEY(LEFT_ALT), KEY(RIGHT_ALT),
    KEY(LEFT_META), KEY(RIGHT_META), KEY(CAPS_LOCK), KEY(NUM_LOCK), KEY(SCROLL_LOCK), KEY(F1),
    KEY(F2), KEY(F3), KEY(F4), KEY(F5), KEY(F6), KEY(F7), KEY(F8), KEY(F9), KEY(F10), KEY(F11),
    KEY(F12), KEY(PRINT_SCREEN), KEY(PAUSE), KEY(CONTEXT_MENU), KEY(KEYPAD_0), KEY(KEYPAD_1),
    KEY(KEYPAD_2), KEY(KEYPAD_3), KEY(KEYPAD_4), KEY(KEYPAD_5), KEY(KEYPAD_6), KEY(KEYPAD_7),
    KEY(KEYPAD_8), KEY(KEYPAD_9), KEY(KEYPAD_PERIOD), KEY(KEYPAD_PLUS), KEY(KEYPAD_MINUS),
    KEY(KEYPAD_MULTIPLY), KEY(KEYPAD_DIVIDE), KEY(KEYPAD_ENTER), KEY(KEYPAD_EQUALS), KEY(POWER),
    KEY(SLEEP), KEY(MUTE), KEY(VOLUME_DOWN), KEY(VOLUME_UP), KEY(BRIGHTNESS_DOWN),
    KEY(BRIGHTNESS_UP), KEY(PLAY_PAUSE), KEY(STOP), KEY(NEXT_TRACK), KEY(PREVIOUS_TRACK), KEY(MENU),
    KEY(BACK), KEY(FORWARD), KEY(HOME_PAGE), KEY(OK), KEY(SELECT)
};
// clang-format on
#undef KEY

static const char mouse_buttons[SC_MOUSE_BUTTON_COUNT][NAME_BYTES] = {"left", "right", "middle",
                                                                      "back", "forward"};
static const char wheel_directions[WHEEL_DIRECTION_COUNT][NAME_BYTES] = {"up", "down", "left",
                                                                         "right"};
static const char pad_buttons[SC_BUTTON_COUNT][NAME_BYTES] = {
    "south",    "east",       "west",        "north",         "select",         "guide",
    "start",    "left_stick", "right_stick", "left_shoulder", "right_shoulder", "up",
    "down",     "left",       "right",       "misc",          "paddle_1",       "paddle_2",
    "paddle_3", "paddle_4",   "touchpad"};
static const char pad_axes[SC_AXIS_COUNT][NAME_BYTES] = {
    "left_x", "left_y", "right_x", "right_y", "left_trigger", "right_trigger"};

static const struct {
    const char *prefix;
    const char (*names)[NAME_BYTES];
    int count;
} kinds[] = {[SC_CONTROL_KEY] = {"key", NULL, SC_KEY_COUNT},
             [SC_CONTROL_MOUSE] = {"mouse", mouse_buttons, SC_MOUSE_BUTTON_COUNT},
             [SC_CONTROL_WHEEL] = {"wheel", wheel_directions, WHEEL_DIRECTION_COUNT},
             [SC_CONTROL_BUTTON] = {"pad", pad_buttons, SC_BUTTON_COUNT},
             [SC_CONTROL_AXIS_POSITIVE] = {"pad", pad_axes, SC_AXIS_COUNT},
             [SC_CONTROL_AXIS_NEGATIVE] = {"pad", pad_axes, SC_AXIS_LEFT_TRIGGER}};

/* A key that has no name goes by its number, after this. */
static const char unnamed_key[] = "code_";

static const char hat_directions[HAT_DIRECTIONS][NAME_BYTES] = {"up", "right", "down", "left"};

/* A tag's twin is counted from 1. */
static bool raw_exists(sc_control control) {
    uint32_t tag = raw_tag_of(control);
    return control.code >= 0 && tag < 1u << (RAW_MODEL_BITS + RAW_TWIN_BITS) &&
           (tag == 0 || (tag & MAX_RAW_TWINS));
}

bool control_exists(sc_control control) {
    if (control_is_raw(control))
        return raw_exists(control);
    int first_code = control.kind == SC_CONTROL_KEY ? SC_KEY_NONE + 1 : 0;
    return (size_t)control.kind < COUNT_OF(kinds) && control.code >= first_code &&
           control.code < kinds[control.kind].count;
}

/* ---- From names ---- */

static int key_named(const char *name) {
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (text_same(name, keys[i].name))
            return keys[i].code;
    int64_t code;
    bool is_numbered = strncasecmp(name, unnamed_key, strlen(unnamed_key)) == 0 &&
                       text_to_integer(name + strlen(unnamed_key), &code);
    return is_numbered && code > SC_KEY_NONE && code < SC_KEY_COUNT ? (int)code : NO_SUCH_NAME;
}

int control_code_named(sc_control_kind kind, const char *name) {
    if (name && kind == SC_CONTROL_KEY)
        return key_named(name);
    for (int code = 0; name && code < kinds[kind].count; code++)
        if (text_same(name, kinds[kind].names[code]))
            return code;
    return NO_SUCH_NAME;
}

/* What follows a control's name: only the axis of a stick needs a direction. */
static const char *direction_of(sc_control control) {
    if (control.kind == SC_CONTROL_AXIS_NEGATIVE)
        return "-";
    return control.kind == SC_CONTROL_AXIS_POSITIVE && control.code < SC_AXIS_LEFT_TRIGGER ? "+"
                                                                                           : "";
}

/* ---- Raw controls: "button_20", "axis_4+" or "hat_1_up", and perhaps a tag, "@3fa2.0" ---- */

static sc_label raw_name(sc_control control) {
    sc_label name;
    int number = raw_number_of(control);
    if (control.kind == SC_CONTROL_RAW_BUTTON)
        snprintf(name.text, sizeof name.text, "button_%d", number);
    else if (control.kind == SC_CONTROL_RAW_HAT)
        snprintf(name.text, sizeof name.text, "hat_%d_%.5s", number / HAT_DIRECTIONS,
                 hat_directions[number % HAT_DIRECTIONS]);
    else
        snprintf(name.text, sizeof name.text, "axis_%d%c", number,
                 control.kind == SC_CONTROL_RAW_AXIS_POSITIVE ? '+' : '-');
    return name;
}

static sc_label raw_to_text(sc_control control) {
    sc_label text;
    uint32_t tag = raw_tag_of(control);
    int length = snprintf(text.text, sizeof text.text, "raw:%.15s", raw_name(control).text);
    if (tag)
        snprintf(text.text + length, sizeof text.text - length, "@%04x.%u",
                 (unsigned)(uint16_t)(tag >> RAW_TWIN_BITS), (unsigned)((tag - 1) & MAX_RAW_TWINS));
    return text;
}

/* Takes the numbers out, and looks for the control that is written so. */
static bool raw_from_text(const char *word, sc_control *control) {
    const char *digits = strchr(word, '_'), *at = strchr(word, '@'), *dot = strchr(word, '.');
    unsigned long number = digits ? strtoul(digits + 1, NULL, 10) : 0;
    unsigned long twin = dot ? strtoul(dot + 1, NULL, 10) : 0;
    if (number >= 1u << RAW_NUMBER_BITS || twin >= MAX_RAW_TWINS)
        return false;
    uint32_t tag = at ? raw_tag((uint16_t)strtoul(at + 1, NULL, 16), (int)twin) : 0;
    for (int kind = SC_CONTROL_RAW_BUTTON; kind <= SC_CONTROL_RAW_HAT; kind++)
        for (int way = 0; way < HAT_DIRECTIONS; way++) {
            unsigned long code =
                kind == SC_CONTROL_RAW_HAT ? HAT_DIRECTIONS * number + way : number;
            *control = (sc_control){kind, (int)(tag << RAW_NUMBER_BITS | code)};
            if (control_exists(*control) && text_same(word, raw_to_text(*control).text))
                return true;
        }
    return false;
}

/* ---- Any control, from text ---- */

bool control_from_text(const char *word, sc_control *control) {
    if (raw_from_text(word, control))
        return true;
    char prefix[NAME_BYTES], name[NAME_BYTES];
    int length = 0;
    if (sscanf(word, "%15[^:]:%15[^+-]%n", prefix, name, &length) != 2)
        return false;
    for (size_t kind = SC_CONTROL_KEY; kind < COUNT_OF(kinds); kind++) {
        if (!text_same(prefix, kinds[kind].prefix))
            continue;
        *control = (sc_control){kind, control_code_named(kind, name)};
        if (control->code != NO_SUCH_NAME && strcmp(word + length, direction_of(*control)) == 0)
            return true;
    }
    return false;
}

/* ---- To names ---- */

/* In lower case. */
static sc_label name_of(sc_control control) {
    sc_label name;
    if (control.kind != SC_CONTROL_KEY) {
        memcpy(name.text, kinds[control.kind].names[control.code], NAME_BYTES);
        return name;
    }
    snprintf(name.text, sizeof name.text, "%s%d", unnamed_key, control.code);
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (keys[i].code == control.code)
            memcpy(name.text, keys[i].name, NAME_BYTES);
    for (char *letter = name.text; *letter; letter++)
        if (*letter >= 'A' && *letter <= 'Z')
            *letter += 'a' - 'A';
    return name;
}

sc_label control_to_text(sc_control control) {
    if (control_is_raw(control))
        return raw_to_text(control);
    sc_label text;
    snprintf(text.text, sizeof text.text, "%.7s:%.15s%s", kinds[control.kind].prefix,
             name_of(control).text, direction_of(control));
    return text;
}

/* The words of a label, with underscores between. */
static sc_label label_words(sc_control control) {
    static const char *const ways[2][2] = {{"left", "right"}, {"up", "down"}};
    bool is_stick = *direction_of(control) != '\0';
    bool is_direction = control.kind == SC_CONTROL_BUTTON && control.code >= SC_BUTTON_UP &&
                        control.code <= SC_BUTTON_RIGHT;
    sc_label words = name_of(control);
    if (is_stick)
        snprintf(words.text, sizeof words.text, "%s_stick_%s", ways[0][control.code / 2],
                 ways[control.code % 2][control.kind == SC_CONTROL_AXIS_POSITIVE]);
    else if (control.kind != SC_CONTROL_KEY && control.kind != SC_CONTROL_AXIS_POSITIVE)
        snprintf(words.text, sizeof words.text, "%.7s_%.15s",
                 is_direction ? "d-pad" : kinds[control.kind].prefix, name_of(control).text);
    return words;
}

sc_label control_label(sc_control control) {
    sc_label label = control_is_raw(control) ? raw_name(control) : label_words(control);
    for (char *letter = label.text; *letter; letter++) {
        bool starts_word = letter == label.text || letter[-1] == ' ';
        if (*letter == '_')
            *letter = ' ';
        else if (starts_word && *letter >= 'a' && *letter <= 'z')
            *letter -= 'a' - 'A';
    }
    return label;
}
