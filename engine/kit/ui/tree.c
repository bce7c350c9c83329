/* Adding nodes, and the groups that hold them. */
#include <stdlib.h>
#include <string.h>

#include "engine/kit/ui/ui.h"

enum { LONGEST_TEXT = 4096 };

#define EASING_SECONDS 0.1f

void ui_complain(sc_ui *ui, const char *complaint) {
    if (!ui->has_complained)
        sc_log(ui->engine, "the interface: %s (said once)", complaint);
    ui->has_complained = true;
}

float ui_ease(sc_ui *ui, float value, float goal) {
    float most = ui->seconds / EASING_SECONDS;
    ui->is_moving |= value != goal;
    return sc_clamp(goal, value - most, value + most);
}

node *tree_find(const tree *nodes, uint64_t id) {
    for (int i = 0; id && i < nodes->count; i++)
        if (nodes->nodes[i].id == id)
            return &nodes->nodes[i];
    return NULL;
}

/* Where there is no memory, the text is empty. A long one is cut between characters. */
static size_t keep_text(tree *nodes, const char *text) {
    size_t length = text ? strnlen(text, LONGEST_TEXT) : 0, at = nodes->text_size;
    while (length == LONGEST_TEXT || (length > 0 && continues_character(text[length])))
        length--;
    if (at + length + 1 > nodes->text_capacity) {
        char *grown = realloc(nodes->text, 2 * (at + length + 1));
        if (!grown)
            return SIZE_MAX;
        nodes->text = grown;
        nodes->text_capacity = 2 * (at + length + 1);
    }
    memcpy(nodes->text + at, text ? text : "", length);
    nodes->text[at + length] = '\0';
    nodes->text_size += length + 1;
    return at;
}

void ui_set_value(sc_ui *ui, node *widget, const char *text) {
    widget->value = keep_text(&ui->built, text);
}

static bool make_room(sc_ui *ui) {
    tree *nodes = &ui->built;
    if (nodes->count < nodes->capacity)
        return true;
    int capacity = nodes->capacity ? 2 * nodes->capacity : 32;
    node *grown =
        capacity <= SC_MAX_WIDGETS ? realloc(nodes->nodes, capacity * sizeof *grown) : NULL;
    if (!grown) {
        ui_complain(ui, "a page has more widgets than fit, which is 4096; use a list");
        return false;
    }
    nodes->nodes = grown;
    nodes->capacity = capacity;
    return true;
}

static node *add_node(sc_ui *ui, node_kind kind, uint64_t id, int parent) {
    tree *nodes = &ui->built;
    if (!make_room(ui))
        return NULL;
    int index = nodes->count++;
    node *added = &nodes->nodes[index];
    *added = (node){.look = {.kind = kind, .knob = -1},
                    .id = id,
                    .parent = parent,
                    .layer = parent < 0 ? index : nodes->nodes[parent].layer,
                    .label = SIZE_MAX,
                    .value = SIZE_MAX};
    bool has_stayed = index < ui->shown.count && ui->shown.nodes[index].id == id;
    const node *before = has_stayed ? &ui->shown.nodes[index] : tree_find(&ui->shown, id);
    if (before) {
        added->look.knob = before->look.knob;
        added->look.glow = before->look.glow;
        added->look.scroll = before->look.scroll;
        added->speed = before->speed;
        added->area = before->area;
    }
    return added;
}

/* The id comes from the parent's, and from the place among its children of that kind. */
static uint64_t next_id(node *parent, node_kind kind) {
    return sc_hash(&(int32_t[]){kind, parent->children_of_kind[kind]++}, 2 * sizeof(int32_t),
                   parent->id) |
           1;
}

node *ui_add_within(sc_ui *ui, int parent, node_kind kind, const char *label) {
    if (parent < 0)
        return NULL;
    node *added = add_node(ui, kind, next_id(&ui->built.nodes[parent], kind), parent);
    if (added) {
        ui->built.nodes[parent].child_count++;
        added->label = keep_text(&ui->built, label);
    }
    if (added && ui->focuses_next && takes_focus(added)) {
        ui->asked_focus = added->id;
        ui->focuses_next = false;
    }
    return added;
}

node *ui_add(sc_ui *ui, node_kind kind, const char *label) {
    return ui_is_building(ui) ? ui_add_within(ui, ui->group, kind, label) : NULL;
}

/* ---- Groups ---- */

static node *enter(sc_ui *ui, node *group) {
    if (group) {
        group->opened_in = ui->group;
        ui->group = (int)(group - ui->built.nodes);
    }
    ui->lost_groups += !group;
    return group;
}

node *ui_add_layer(sc_ui *ui, node_kind kind, uint64_t id) {
    node *layer = enter(ui, add_node(ui, kind, id, -1));
    if (layer)
        ui->built.top_layer = layer->layer;
    return layer;
}

void ui_open_group(sc_ui *ui, node_kind kind) {
    if (ui_is_building(ui))
        enter(ui, ui_add(ui, kind, NULL));
}

void sc_ui_row(sc_ui *ui) {
    ui_open_group(ui, NODE_ROW);
}

void sc_ui_column(sc_ui *ui) {
    ui_open_group(ui, NODE_COLUMN);
}

void sc_ui_panel(sc_ui *ui, const char *title) {
    ui_open_group(ui, NODE_PANEL);
    if (title && *title)
        ui_add(ui, NODE_TITLE, title);
}

bool sc_ui_dialog(sc_ui *ui, const char *title, bool *is_open) {
    if (!ui_is_building(ui) || !is_open || ui->group < 0)
        return false;
    uint64_t id = next_id(&ui->built.nodes[ui->group], NODE_DIALOG);
    if (ui->goes_back && ui->shown.nodes[ui->shown.top_layer].id == id)
        *is_open = false;
    if (!*is_open)
        return false;
    ui_add_layer(ui, NODE_DIALOG, id);
    if (title && *title)
        ui_add(ui, NODE_TITLE, title);
    return true;
}

void sc_ui_end(sc_ui *ui) {
    if (!ui_is_building(ui))
        return;
    if (ui->lost_groups > 0)
        ui->lost_groups--;
    else if (ui->group > 0)
        ui->group = ui->built.nodes[ui->group].opened_in;
    else
        ui_complain(ui, "sc_ui_end has no group to end");
}
