#include "engine/input/script.h"

#include <stdlib.h>
#include <string.h>

#include "engine/base/lines.h"
#include "engine/base/util.h"
#include "engine/input/names.h"
#include "engine/input/raw.h"
#include "kernel_if/base/utf8.h"

#define FORMAT_NAME "scanout-input"
#define MAX_COORDINATE 1e6
#define MAX_TICK (INT64_MAX / 2)

enum { FORMAT_VERSION = 1 };

typedef struct script_parser {
    input_script *script;
    uint64_t tick;
    char *rest;       /* of the line */
    sc_error problem; /* with the line */
    bool is_full;
} script_parser;

static bool add_message(script_parser *parser, input_message message) {
    input_script *script = parser->script;
    parser->is_full |=
        script->count == MAX_SCRIPT_STEPS ||
        !array_reserve(&script->steps, &script->capacity, script->count + 1, sizeof *script->steps);
    if (!parser->is_full) {
        script->steps[script->count] = (script_step){parser->tick, script->count, message};
        script->count++;
    }
    return true;
}

static bool add_event(script_parser *parser, sc_event event) {
    return add_message(parser, (input_message){.event = event});
}

/* ---- Words ---- */

static const char *next_word(script_parser *parser) {
    return text_next_word_before_comment(&parser->rest);
}

static bool expected(script_parser *parser, const char *what, const char *word) {
    return word ? sc_fail(&parser->problem, "expected %s, not \"%.40s\"", what, word)
                : sc_fail(&parser->problem, "expected %s at the end of the line", what);
}

static bool read_index(script_parser *parser, int count, const char *what, int *index) {
    const char *word = next_word(parser);
    int64_t number = -1;
    bool is_good = text_to_integer(word, &number) && number >= 0 && number < count;
    *index = is_good ? (int)number : 0;
    return is_good || expected(parser, what, word);
}

static bool read_number(script_parser *parser, double low, double high, const char *what,
                        float *value) {
    const char *word = next_word(parser);
    double number;
    if (!text_to_number(word, &number) || number < low || number > high)
        return expected(parser, what, word);
    *value = (float)number;
    return true;
}

static bool read_pair(script_parser *parser, float *x, float *y) {
    return read_number(parser, -MAX_COORDINATE, MAX_COORDINATE, "a number for x", x) &&
           read_number(parser, -MAX_COORDINATE, MAX_COORDINATE, "a number for y", y);
}

/* Adds `event` going down, going up, or both. */
static bool read_stroke(script_parser *parser, const char *word, sc_event event,
                        sc_event_type up_type) {
    bool is_tap = text_same(word, "tap");
    bool goes_down = is_tap || text_same(word, "down"), goes_up = is_tap || text_same(word, "up");
    if (goes_down)
        add_event(parser, event);
    event.type = up_type;
    if (goes_up)
        add_event(parser, event);
    return goes_down || goes_up || expected(parser, "down, up or tap", word);
}

/* ---- Commands ---- */

static bool read_key(script_parser *parser) {
    const char *name = next_word(parser);
    int key = control_code_named(SC_CONTROL_KEY, name);
    if (key == NO_SUCH_NAME)
        return expected(parser, "a key such as a, space or left_shift", name);
    const char *word = next_word(parser);
    if (text_same(word, "repeat"))
        return add_event(parser, (sc_event){SC_EVENT_KEY_REPEAT, .key = key});
    return read_stroke(parser, word, (sc_event){SC_EVENT_KEY_DOWN, .key = key}, SC_EVENT_KEY_UP);
}

static bool read_text(script_parser *parser) {
    char *text = text_trim(parser->rest);
    size_t length = strlen(text);
    parser->rest = text + length;
    if (length >= 2 && text[0] == '"' && text[length - 1] == '"') {
        text[length - 1] = '\0';
        text++;
    }
    if (!*text)
        return expected(parser, "some text", NULL);
    for (const char *next = text; *next;) {
        sc_event event = {.type = SC_EVENT_TEXT};
        uint32_t character = kif_utf8_next(&next);
        if (character < ' ' || character == '\x7f' || !kif_utf8_encode(character, event.text))
            return sc_fail(&parser->problem,
                           "the text has a control character, or is not UTF-8; save it as UTF-8");
        add_event(parser, event);
    }
    return true;
}

static bool read_mouse(script_parser *parser) {
    const char *word = next_word(parser);
    input_message message = {.event.type = SC_EVENT_MOUSE_MOVE,
                             .is_absolute = text_same(word, "to")};
    sc_event *event = &message.event;
    if (message.is_absolute)
        return read_pair(parser, &event->x, &event->y) && add_message(parser, message);
    if (text_same(word, "wheel"))
        event->type = SC_EVENT_WHEEL;
    if (text_same(word, "wheel") || text_same(word, "move"))
        return read_pair(parser, &event->dx, &event->dy) && add_message(parser, message);

    int button = control_code_named(SC_CONTROL_MOUSE, word);
    if (button == NO_SUCH_NAME)
        return expected(parser, "to, move, wheel or a button such as left", word);
    return read_stroke(parser, next_word(parser),
                       (sc_event){SC_EVENT_MOUSE_DOWN, .mouse_button = button}, SC_EVENT_MOUSE_UP);
}

static bool read_touch(script_parser *parser) {
    int finger;
    if (!read_index(parser, SC_MAX_TOUCHES, "a finger from 0 to 15", &finger))
        return false;
    /* Numbered past those of any device. */
    sc_event event = {SC_EVENT_TOUCH_DOWN, .touch = MAX_FINGERS + finger};
    const char *word = next_word(parser);
    bool moves = text_same(word, "move");
    bool has_place = moves || text_same(word, "down") || text_same(word, "tap");
    if (!has_place && !text_same(word, "up"))
        return expected(parser, "down, move, up or tap", word);
    if (has_place && !read_pair(parser, &event.x, &event.y))
        return false;
    if (!moves)
        return read_stroke(parser, word, event, SC_EVENT_TOUCH_UP);
    event.type = SC_EVENT_TOUCH_MOVE;
    return add_event(parser, event);
}

static bool unplug_pad(script_parser *parser, int player) {
    for (int button = 0; button < SC_BUTTON_COUNT; button++)
        add_event(parser, (sc_event){SC_EVENT_BUTTON_UP, .player = player, .button = button});
    for (int axis = 0; axis < SC_AXIS_COUNT; axis++)
        add_event(parser, (sc_event){SC_EVENT_AXIS, .player = player, .axis = axis});
    return add_event(parser, (sc_event){SC_EVENT_GAMEPAD_REMOVED, .player = player});
}

static bool read_axis(script_parser *parser, int player, sc_axis axis) {
    bool is_trigger = axis >= SC_AXIS_LEFT_TRIGGER;
    sc_event event = {SC_EVENT_AXIS, .player = player, .axis = axis};
    return read_number(parser, is_trigger ? 0 : -1, 1,
                       is_trigger ? "a number from 0 to 1" : "a number from -1 to 1",
                       &event.value) &&
           add_event(parser, event);
}

static bool add_raw(script_parser *parser, int player, int index, float value) {
    input_message message = raw_message(index, value);
    message.event.player = player;
    return add_message(parser, message);
}

static bool read_raw_button(script_parser *parser, int player) {
    int number;
    if (!read_index(parser, KIF_FIRST_RAW_AXIS, "a button's number", &number))
        return false;
    const char *word = next_word(parser);
    bool is_tap = text_same(word, "tap"), is_up = text_same(word, "up");
    if (!is_tap && !is_up && !text_same(word, "down"))
        return expected(parser, "down, up or tap", word);
    return add_raw(parser, player, number, !is_up) &&
           (!is_tap || add_raw(parser, player, number, 0));
}

static bool read_raw(script_parser *parser, int player) {
    const char *word = next_word(parser);
    int number, directions;
    float value = 0;
    if (text_same(word, "button"))
        return read_raw_button(parser, player);
    if (text_same(word, "axis"))
        return read_index(parser, KIF_FIRST_RAW_HAT - KIF_FIRST_RAW_AXIS, "an axis from 0 to 63",
                          &number) &&
               read_number(parser, -1, 1, "a number from -1 to 1", &value) &&
               add_raw(parser, player, KIF_FIRST_RAW_AXIS + number, value);
    if (!text_same(word, "hat"))
        return expected(parser, "button, axis or hat", word);
    return read_index(parser, KIF_RAW_COUNT - KIF_FIRST_RAW_HAT, "a hat from 0 to 3", &number) &&
           read_index(parser, 1 << HAT_DIRECTIONS,
                      "a sum of 1 (up), 2 (right), 4 (down) and 8 (left)", &directions) &&
           add_raw(parser, player, KIF_FIRST_RAW_HAT + number, (float)directions);
}

static bool read_pad(script_parser *parser) {
    int player;
    if (!read_index(parser, SC_MAX_PLAYERS, "a player from 0 to 7", &player))
        return false;
    const char *word = next_word(parser);
    if (text_same(word, "unplug"))
        return unplug_pad(parser, player);
    add_event(parser, (sc_event){SC_EVENT_GAMEPAD_ADDED, .player = player});
    if (text_same(word, "raw"))
        return read_raw(parser, player);

    int axis = control_code_named(SC_CONTROL_AXIS_POSITIVE, word);
    int button = control_code_named(SC_CONTROL_BUTTON, word);
    if (axis != NO_SUCH_NAME)
        return read_axis(parser, player, axis);
    if (button != NO_SUCH_NAME)
        return read_stroke(parser, next_word(parser),
                           (sc_event){SC_EVENT_BUTTON_DOWN, .player = player, .button = button},
                           SC_EVENT_BUTTON_UP);
    return text_same(word, "plug") ||
           expected(parser, "plug, unplug, raw, a button such as south or an axis such as left_x",
                    word);
}

static bool read_quit(script_parser *parser) {
    return add_event(parser, (sc_event){.type = SC_EVENT_NONE});
}

/* ---- Lines ---- */

static bool read_tick(script_parser *parser, const char *word) {
    int64_t number, start = *word == '+' ? (int64_t)parser->tick : 0;
    if (!text_to_integer(word, &number) || number < 0 || number > MAX_TICK - start)
        return expected(parser, "a tick such as 30, or +5 for five after the line before", word);
    parser->tick = start + number;
    return true;
}

static bool read_command(script_parser *parser) {
    static const struct {
        const char *name;
        bool (*read)(script_parser *parser);
    } commands[] = {{"key", read_key},     {"text", read_text}, {"mouse", read_mouse},
                    {"touch", read_touch}, {"pad", read_pad},   {"quit", read_quit}};
    const char *word = next_word(parser);
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (text_same(word, commands[i].name))
            return commands[i].read(parser);
    return expected(parser, "key, text, mouse, touch, pad or quit", word);
}

static bool read_end(script_parser *parser) {
    const char *word = next_word(parser);
    return !word || expected(parser, "the end of the line", word);
}

static int compare_steps(const void *first, const void *second) {
    const script_step *one = first, *other = second;
    if (one->tick != other->tick)
        return one->tick < other->tick ? -1 : 1;
    return (one->order > other->order) - (one->order < other->order);
}

bool script_read(input_script *script, line_reader *reader, const kif_log *log, sc_error *error) {
    script_parser parser = {.script = script};
    while ((parser.rest = lines_next(reader))) {
        const char *first_word = text_next_word(&parser.rest);
        size_t count_before = script->count;
        if (text_same(first_word, FORMAT_NAME)) {
            if (!lines_check_version(reader, parser.rest, FORMAT_VERSION, error))
                return false;
        } else if (!read_tick(&parser, first_word) || !read_command(&parser) ||
                   !read_end(&parser)) {
            script->count = count_before;
            lines_complain(reader, log, "%s", parser.problem.message);
        }
        if (parser.is_full)
            return lines_fail_as(reader, error, SC_ERROR_UNSUPPORTED,
                                 "there is no room for more than %zu events; split the script",
                                 script->count);
    }
    if (script->count > 0)
        qsort(script->steps, script->count, sizeof *script->steps, compare_steps);
    else
        kif_say(log, "%s has no input in it; a line is like \"30 key space tap\"", reader->name);
    return true;
}

void script_free(input_script *script) {
    free(script->steps);
    *script = (input_script){0};
}

uint64_t script_next_tick(const input_script *script) {
    return script->played < script->count ? script->steps[script->played].tick : UINT64_MAX;
}

const input_message *script_next(input_script *script, uint64_t tick) {
    bool is_due = script->played < script->count && script_next_tick(script) <= tick;
    return is_due ? &script->steps[script->played++].message : NULL;
}
