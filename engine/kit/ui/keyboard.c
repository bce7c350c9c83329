/* The on-screen keyboard: a layer of ordinary widgets, under a copy of the field. */
#include <stdio.h>
#include <string.h>

#include "engine/kit/ui/ui.h"

enum { MOST_KEYS = 200 };

const char ui_default_keys[] = "1234567890\nqwertyuiop\nasdfghjkl-\nzxcvbnm,.:\f"
                               "1234567890\nQWERTYUIOP\nASDFGHJKL_\nZXCVBNM!?/\f"
                               "@#$%&*+=()\n'\";<>[]\\~€\náàâäçéèêëí\nñóôöúùüßøå";

void ui_enter_text(sc_ui *ui) {
    ui->editor.field = 0;
    ui->event = SC_UI_ENTERED;
    ui->is_moving = true;
}

void ui_press_key(sc_ui *ui, const node *key) {
    editor *edit = &ui->editor;
    key_kind kind = key->look.number;
    if (kind == KEY_TEXT || kind == KEY_SPACE)
        snprintf(edit->typed, sizeof edit->typed, "%s",
                 kind == KEY_SPACE ? " " : tree_text(&ui->shown, key->label));
    edit->page += kind == KEY_PAGE;
    edit->deletes = kind == KEY_DELETE;
    if (kind == KEY_DONE)
        ui_enter_text(ui);
}

static void add_key(sc_ui *ui, key_kind kind, const char *label, float share) {
    node *key = ui_add(ui, NODE_KEY, label);
    if (key) {
        key->look.number = kind;
        key->look.size = share;
    }
}

static const char *find_page(const char *keys, int *page) {
    const char *at = keys;
    for (int i = 0; at && i < *page; i++) {
        at = strchr(at, '\f');
        at = at ? at + 1 : NULL;
    }
    *page = at ? *page : 0;
    return at ? at : keys;
}

static void add_rows(sc_ui *ui, const char *next) {
    ui_open_group(ui, NODE_KEY_ROW);
    for (int count = 0; *next && *next != '\f' && count < MOST_KEYS; count++) {
        char label[5] = {*next++};
        for (size_t i = 1; i < sizeof label - 1 && continues_character(*next); i++)
            label[i] = *next++;
        if (label[0] == '\n') {
            sc_ui_end(ui);
            ui_open_group(ui, NODE_KEY_ROW);
        } else if (label[0] != ' ') {
            add_key(ui, KEY_TEXT, label, 1);
        }
    }
    sc_ui_end(ui);
}

void ui_add_keyboard(sc_ui *ui) {
    editor *edit = &ui->editor;
    if (edit->node < 0)
        edit->field = 0;
    if (!edit->field || !edit->shows_keys)
        return;
    node field = ui->built.nodes[edit->node];
    ui_add_layer(ui, NODE_KEYBOARD, sc_hash(NULL, 0, field.id) | 1);
    node *copy = ui_add(ui, NODE_FIELD, NULL);
    if (copy) {
        copy->look.number = field.look.number;
        copy->look.is_busy = true;
        copy->label = field.label;
        copy->value = field.value;
    }
    add_rows(ui, find_page(ui->theme.keys, &edit->page));
    ui_open_group(ui, NODE_KEY_ROW);
    if (strchr(ui->theme.keys, '\f'))
        add_key(ui, KEY_PAGE, NULL, 2);
    if (!ui->theme.only_keys || strchr(ui->theme.keys, ' '))
        add_key(ui, KEY_SPACE, NULL, 4);
    add_key(ui, KEY_DELETE, NULL, 2);
    add_key(ui, KEY_DONE, NULL, 2);
}
