/* The rows of a menu: what they do, and how they look. */
#include "menu.h"

#include "../art/palette.h"
#include "../rules/fixed.h"

#include <assert.h>
#include <stdio.h>

void menu_begin(menu *list, const char *title, int *cursor, menu_keys keys) {
    *list = (menu){.title = title, .cursor = cursor, .keys = keys};
}

void menu_end(menu *list) {
    *list->cursor = (*list->cursor + list->keys.down + list->count) % list->count;
    list->moved |= list->keys.down != 0;
}

/* True if the cursor is on the new row. */
static bool add_row(menu *list, row_kind kind, const char *label) {
    assert(list->count < MOST_ROWS);
    list->rows[list->count] = (menu_row){.kind = kind, .label = label};
    return list->count++ == *list->cursor;
}

static void show_value(menu *list, const char *value) {
    menu_row *row = &list->rows[list->count - 1];
    snprintf(row->value, sizeof row->value, "%s", value);
}

bool menu_entry(menu *list, const char *label, const char *value) {
    bool chosen = add_row(list, value ? ROW_ENTRY : ROW_BUTTON, label) && list->keys.confirm;
    show_value(list, value ? value : "");
    list->chosen |= chosen;
    return chosen;
}

bool menu_button(menu *list, const char *label) {
    return menu_entry(list, label, NULL);
}

bool menu_choice(menu *list, const char *label, int *value, const char *const *names) {
    int count = 1, step = 0;
    while (names[count])
        count++;
    if (add_row(list, ROW_CHOICE, label))
        step = list->keys.confirm ? 1 : list->keys.across;
    *value = (*value + step + count) % count;
    show_value(list, names[*value]);
    list->moved |= step != 0;
    return step != 0;
}

bool menu_switch(menu *list, const char *label, bool *value) {
    int position = *value;
    bool changed = menu_choice(list, label, &position, (const char *const[]){"OFF", "ON", NULL});
    *value = position;
    return changed;
}

bool menu_slider(menu *list, const char *label, int *value, int most) {
    int before = *value;
    if (add_row(list, ROW_SLIDER, label))
        *value = clamp(*value + list->keys.across, 0, most);
    list->rows[list->count - 1].filled = (float)*value / (float)most;
    list->moved |= *value != before;
    return *value != before;
}

static void draw_row(const menu_row *row, const page *canvas, sc_rect area, text_size size,
                     bool selected) {
    enum { INSET = 14, VALUE_WIDTH = 84 };
    float y = area.y + area.height / 2, right = area.x + area.width - INSET;
    sc_color color = selected ? SC_WHITE : SC_RGB(166, 178, 220), accent = selected ? AMBER : CYAN;
    if (selected) {
        page_box(canvas, area, SC_RGBA(40, 110, 235, 110));
        page_band(canvas, area, SC_RGBA(70, 170, 255, 150));
        page_arrow(canvas, area.x + 6, y, sc_v2(3.5f, 0), AMBER);
    }
    if (row->kind == ROW_BUTTON) {
        page_text(canvas, 0, y, (text_style){size, ALIGN_CENTRE, color}, "%s", row->label);
        return;
    }
    page_text(canvas, area.x + INSET, y, (text_style){size, ALIGN_LEFT, color}, "%s", row->label);
    if (row->kind == ROW_SLIDER) {
        page_bar(canvas, (sc_rect){right - VALUE_WIDTH, y - 3, VALUE_WIDTH, 6}, row->filled,
                 accent);
    } else if (row->kind == ROW_ENTRY) {
        page_text(canvas, right, y, (text_style){size, ALIGN_RIGHT, accent}, "%s", row->value);
    } else {
        page_text(canvas, right - VALUE_WIDTH / 2.0f, y, (text_style){size, ALIGN_CENTRE, accent},
                  "%s", row->value);
        page_arrow(canvas, right - VALUE_WIDTH + 2, y, sc_v2(-3, 0), color);
        page_arrow(canvas, right - 2, y, sc_v2(3, 0), color);
    }
}

void menu_draw(const menu *list, const page *canvas) {
    bool only_buttons = true, crowded = list->count > 8;
    for (int i = 0; i < list->count; i++)
        only_buttons &= list->rows[i].kind == ROW_BUTTON;
    float width = only_buttons ? 170 : 300, pitch = crowded ? 13 : 19;
    float heading = list->title ? 31 : 6, rows = pitch * (float)list->count;
    float height = heading + rows + (list->hint ? 20 : 6), top = -height / 2;
    page_panel(canvas, width, top, height, list->title);
    for (int i = 0; i < list->count; i++)
        draw_row(&list->rows[i], canvas,
                 (sc_rect){-width / 2, top + heading + pitch * (float)i, width, pitch},
                 crowded ? TEXT_SMALL : TEXT_MEDIUM, i == *list->cursor);
    if (list->hint)
        page_text(canvas, 0, top + height - 10, (text_style){TEXT_SMALL, ALIGN_CENTRE, PALE}, "%s",
                  list->hint);
}
