/* Editing a line of text. The engine's carets know what a character is, in any language. */
#include <string.h>

#include "engine/kit/ui/ui.h"

enum { LONGEST_FIELD = 4000 };

/* Text that is too long is moved to show the caret, or else its beginning. */
sc_vec2 ui_field_origin(const sc_ui *ui, const tree *nodes, const node *field) {
    sc_text_style style = ui_text_style(ui, NODE_FIELD);
    sc_rect part = ui_value_part(ui, nodes, field);
    const char *text = tree_text(nodes, field->value);
    float spare =
        part.width - ui_pixels(ui, 0.2f) - sc_measure_text_plain(ui->engine, &style, text).x;
    float x = ui->theme.right_to_left ? spare : 0;
    if (spare < 0) {
        float caret = sc_text_caret(ui->engine, &style, text, field->look.number).x;
        x = sc_clamp(part.width * 0.75f - caret, spare, 0);
    }
    return sc_v2(roundf(part.x + x), roundf(rect_middle(part).y - style.size / 2));
}

typedef struct line {
    sc_ui *ui;
    sc_text_style style;
    char *text;
    int size, caret;
    bool has_changed;
} line;

static int step_from_caret(const line *edited, int steps) {
    return sc_text_step(edited->ui->engine, &edited->style, edited->text, edited->caret, steps);
}

static void cut(line *edited, int from, int to) {
    memmove(edited->text + from, edited->text + to, strlen(edited->text + to) + 1);
    edited->caret = from;
    edited->has_changed |= to > from;
}

/* As many whole characters as fit. */
static void insert(line *edited, const char *more) {
    size_t length = strnlen(more, edited->size - 1 - strlen(edited->text));
    while (length > 0 && continues_character(more[length]))
        length--;
    char *at = edited->text + edited->caret;
    memmove(at + length, at, strlen(at) + 1);
    memcpy(at, more, length);
    edited->caret += (int)length;
    edited->has_changed |= length > 0;
}

static void insert_if_on_keys(line *edited, const char *typed) {
    const char *keys = edited->ui->theme.keys;
    while (*typed) {
        char letter[5] = {*typed++};
        for (size_t i = 1; i < sizeof letter - 1 && continues_character(*typed); i++)
            letter[i] = *typed++;
        char small = (char)(letter[0] | ('a' - 'A'));
        if (!strstr(keys, letter) && small >= 'a' && small <= 'z')
            letter[0] ^= 'a' - 'A';
        if (strstr(keys, letter))
            insert(edited, letter);
    }
}

static void apply_keys(line *edited) {
    sc_ui *ui = edited->ui;
    const sc_engine *engine = ui->engine;
    const editor *edit = &ui->editor;
    int step = sc_key_repeated(engine, SC_KEY_RIGHT) - sc_key_repeated(engine, SC_KEY_LEFT) +
               edit->caret_step;
    edited->caret = step_from_caret(edited, ui->theme.right_to_left ? -step : step);
    if (sc_key_pressed(engine, SC_KEY_HOME))
        edited->caret = 0;
    if (sc_key_pressed(engine, SC_KEY_END))
        edited->caret = (int)strlen(edited->text);
    if (edit->deletes || sc_key_repeated(engine, SC_KEY_BACKSPACE) ||
        sc_button_pressed(engine, ui->theme.player, SC_BUTTON_WEST))
        cut(edited, step_from_caret(edited, -1), edited->caret);
    if (sc_key_repeated(engine, SC_KEY_DELETE))
        cut(edited, edited->caret, step_from_caret(edited, 1));
    insert(edited, edit->typed);
    if (ui->theme.only_keys)
        insert_if_on_keys(edited, sc_typed_text(engine));
    else
        insert(edited, sc_typed_text(engine));
}

/* A click on the field, or on its copy over the on-screen keys. */
static void place_caret(line *edited, const node *field) {
    sc_ui *ui = edited->ui;
    const node *clicked = ui->intent.has_point ? tree_find(&ui->shown, ui->intent.id) : NULL;
    if (!clicked || clicked->look.kind != NODE_FIELD ||
        (clicked->id != field->id && !ui->editor.shows_keys) ||
        !sc_rect_contains(ui_value_part(ui, &ui->shown, clicked), ui->intent.point))
        return;
    sc_vec2 point = sc_vec2_sub(ui->intent.point, ui_field_origin(ui, &ui->shown, clicked));
    edited->caret = sc_text_offset_at(ui->engine, &edited->style, edited->text, point);
}

bool sc_ui_text_field(sc_ui *ui, const char *label, char *text, size_t size) {
    node *field = text && size > 0 ? ui_add(ui, NODE_FIELD, label) : NULL;
    if (!field)
        return false;
    if (strnlen(text, size) >= size || strlen(text) >= LONGEST_FIELD) {
        ui_complain(ui,
                    "a text field needs a closing zero within its `size`, and within 4000 bytes");
        return false;
    }
    editor *edit = &ui->editor;
    const char *typed = sc_typed_text(ui->engine);
    bool is_typed_into = ui->takes_keys && ui->focus == field->id && !ui->capturing &&
                         (*typed || sc_key_pressed(ui->engine, SC_KEY_BACKSPACE));
    bool is_pressed = intent_for(ui, field).is_pressed;
    if (is_pressed || (is_typed_into && edit->field != field->id))
        *edit = (editor){field->id, (int)strlen(text),
                         .shows_keys = is_pressed && ui->device != DEVICE_KEYBOARD};

    line edited = {ui, ui_text_style(ui, NODE_FIELD), text,
                   .size = (int)(size < LONGEST_FIELD ? size : LONGEST_FIELD)};
    if (edit->field == field->id) {
        edited.caret = (int)strnlen(text, edit->caret);
        place_caret(&edited, field);
        if (ui->takes_keys && !is_pressed)
            apply_keys(&edited);
        edit->node = (int)(field - ui->built.nodes);
        field->look.number = edit->caret = edited.caret;
        field->look.is_busy = true;
    }
    ui_set_value(ui, field, text);
    ui->is_moving |= edited.has_changed;
    return edited.has_changed;
}
