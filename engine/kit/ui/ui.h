/* Inside the interface. Each tick builds a tree of nodes and lays it out. The next tick's input is
 * matched against that tree, and what it means is left as an intent for the widget's call to find.
 */
#ifndef ENGINE_KIT_UI_UI_H
#define ENGINE_KIT_UI_UI_H

#include <math.h>
#include <scanout/engine.h>
#include <scanout/ui.h>

/* In lines. */
#define ROW_HEIGHT 1.75f /* in a list */
#define PADDING 0.65f
#define GAP 0.4f

typedef enum node_kind {
    /* Layers, which have no parent. The last one takes the input. */
    NODE_PAGE,
    NODE_DIALOG,
    NODE_KEYBOARD,
    /* Groups. */
    NODE_PANEL,
    NODE_COLUMN,
    NODE_ROW,
    NODE_KEY_ROW, /* it never becomes a column */
    /* What is only shown. */
    NODE_TITLE,
    NODE_LABEL,
    NODE_CANVAS,
    NODE_LIST_ROW,
    /* What can have the focus. */
    NODE_BUTTON,
    NODE_KEY,
    NODE_TOGGLE,
    NODE_BINDING,
    NODE_FIELD,
    NODE_LIST,
    NODE_SLIDER,
    NODE_CHOICE,
    NODE_KINDS
} node_kind;

typedef enum key_kind { KEY_TEXT, KEY_PAGE, KEY_SPACE, KEY_DELETE, KEY_DONE } key_kind;

/* All that decides how a node looks, but for its texts. It has no padding, so it can be hashed. */
typedef struct node_look {
    int32_t kind;
    int32_t number; /* a list's selection, a row's index, a key's kind, a field's caret, a player */
    int32_t count;  /* of a list's rows or a choice's names; an action */
    float size;     /* asked for, in lines; a key's share of its row */
    float knob;     /* from 0 to 1 */
    float glow;     /* of the focus, from 0 to 1 */
    int32_t is_pressed, is_busy; /* the second while it is edited, or waits for a control */
    double scroll;               /* in lines */
} node_look;

typedef struct node {
    node_look look;
    uint64_t id;
    int parent, layer, child_count; /* the first two are indices; a layer's parent is -1 */
    int opened_in;                  /* the group that was open before this one */
    uint16_t children_of_kind[NODE_KINDS];
    size_t label, value; /* in the tree's text */
    sc_draw_canvas *draw;
    void *user;
    float speed; /* of scrolling, in lines a second */

    /* The layout, in pixels. */
    sc_rect area, clip;
    float least_width, shares, natural_height, used;
    double scroll_limit;
    int growing_children;
    int buttons; /* among its children */
    float widest_child;
    bool is_stacked, grows;
} node;

typedef struct tree {
    node *nodes;
    int count, capacity;
    char *text;
    size_t text_size, text_capacity;
    int top_layer;
    uint64_t hash;
} tree;

typedef enum device { DEVICE_KEYBOARD, DEVICE_PAD, DEVICE_MOUSE, DEVICE_TOUCH } device;

/* What this tick's input asks of one widget. */
typedef struct intent {
    uint64_t id;
    bool is_pressed; /* by a click or a button */
    bool has_point;  /* it is clicked or dragged there */
    sc_vec2 point;
    int step; /* towards its end, or down a list */
} intent;

/* The finger, or the mouse while its button is down. */
typedef struct pointer {
    bool is_down, is_scrolling, is_sliding, only_stops;
    uint32_t touch; /* 0 for the mouse */
    uint64_t target, scroller;
    sc_vec2 start, at;
    float moved, moved_seconds; /* since the speed was last worked out */
    float speed;
} pointer;

typedef enum command {
    COMMAND_NONE,
    COMMAND_UP,
    COMMAND_DOWN,
    COMMAND_LEFT,
    COMMAND_RIGHT,
    COMMAND_NEXT,
    COMMAND_PREVIOUS,
    COMMAND_PAGE_UP,
    COMMAND_PAGE_DOWN,
    COMMAND_FIRST,
    COMMAND_LAST,
    COMMAND_ACCEPT,
    COMMAND_BACK
} command;

/* The text field that is being edited. */
typedef struct editor {
    uint64_t field; /* or 0 */
    int caret;
    bool shows_keys;
    int page;
    char typed[8]; /* on the keys, in this tick */
    bool deletes;
    int caret_step;
    int node; /* the field's in the tree that is being built, or -1 */
} editor;

enum { REMEMBERED_LAYERS = 16 };

struct sc_ui {
    sc_engine *engine;
    sc_theme theme;
    tree built, shown; /* the first only between sc_begin_page and sc_end_page */
    bool is_building, has_complained;
    int group, lost_groups; /* the open one; and those that there was no room for */
    uint64_t drawn_hash;

    /* As the last drawing found them. */
    sc_vec2 view_size, origin, x_axis, y_axis; /* the last three take the picture to the view */
    float line;
    bool has_been_drawn;

    uint64_t tick;
    double time;
    float seconds; /* since the page before */
    bool is_moving, takes_keys, goes_back;
    node_kind back_is_for;
    device device;
    uint64_t focus;
    bool reveals_focus, focuses_next;
    uint64_t asked_focus; /* by the page that is being built, or 0 */
    sc_ui_event event;
    struct {
        uint64_t layer, focus;
    } remembered[REMEMBERED_LAYERS]; /* the latest first */
    intent intent;
    pointer pointer;
    sc_vec2 mouse_at;
    command held; /* on the pad */
    float held_seconds;
    editor editor;
    uint64_t capturing; /* the binding that waits for a control, or 0 */
    float capture_seconds;
};

/* ---- page.c ---- */

bool ui_is_usable(const sc_ui *ui);
/* Also says so if no page is begun. */
bool ui_is_building(sc_ui *ui);

/* ---- tree.c. Adding a node may move those before it. ---- */

/* NULL, having said why, if there is no room. It goes on from where the same node was a tick ago.
 */
node *ui_add(sc_ui *ui, node_kind kind, const char *label);
void ui_set_value(sc_ui *ui, node *widget, const char *text);
node *ui_add_within(sc_ui *ui, int parent, node_kind kind, const char *label);
/* These two last until sc_ui_end. */
node *ui_add_layer(sc_ui *ui, node_kind kind, uint64_t id);
void ui_open_group(sc_ui *ui, node_kind kind);
/* NULL if there is none. */
node *tree_find(const tree *nodes, uint64_t id);
void ui_complain(sc_ui *ui, const char *complaint);

/* Moves a value a tick's worth towards its goal. */
float ui_ease(sc_ui *ui, float value, float goal);

static inline const char *tree_text(const tree *nodes, size_t at) {
    return at < nodes->text_size ? nodes->text + at : "";
}

static inline bool takes_focus(const node *widget) {
    return widget->look.kind >= NODE_BUTTON;
}

static inline intent intent_for(const sc_ui *ui, const node *widget) {
    return widget->id == ui->intent.id ? ui->intent : (intent){0};
}

/* ---- layout.c ---- */

void ui_choose_line(sc_ui *ui);
void ui_lay_out(sc_ui *ui);
sc_text_style ui_text_style(const sc_ui *ui, node_kind kind);

/* The parts of a widget. */
sc_rect ui_inside(const sc_ui *ui, const node *widget);
sc_rect ui_value_part(const sc_ui *ui, const tree *nodes, const node *widget);
sc_rect ui_track(const sc_ui *ui, const tree *nodes, const node *slider);

/* `from` counts from the side where reading starts. */
static inline sc_rect ui_slice(const sc_ui *ui, sc_rect whole, float from, float width) {
    whole.x += ui->theme.right_to_left ? whole.width - from - width : from;
    whole.width = width;
    return whole;
}

static inline float ui_pixels(const sc_ui *ui, float lines) {
    return roundf(lines * ui->line);
}

/* ROW_HEIGHT, after rounding to pixels. */
static inline double ui_row_lines(const sc_ui *ui) {
    return (double)ui_pixels(ui, ROW_HEIGHT) / ui->line;
}

static inline void ui_scroll_to(node *scroller, double lines) {
    scroller->look.scroll = fmax(fmin(lines, scroller->scroll_limit), 0);
}

static inline bool continues_character(char byte) {
    return (byte & 0xc0) == 0x80;
}

static inline sc_vec2 rect_middle(sc_rect area) {
    return sc_v2(area.x + area.width / 2, area.y + area.height / 2);
}

/* ---- Input, against the shown tree: pointer.c and focus.c ---- */

void ui_read_pointer(sc_ui *ui);
void ui_read_commands(sc_ui *ui);
command ui_held_on_pad(const sc_ui *ui);
void ui_go_back(sc_ui *ui);
void ui_press(sc_ui *ui, const node *widget);

/* After a page: keeps the focus on a widget of its top layer. `built` holds the page before. */
void ui_settle_focus(sc_ui *ui);

/* ---- text_field.c and keyboard.c ---- */

/* Where the text starts, so that the caret is in view. */
sc_vec2 ui_field_origin(const sc_ui *ui, const tree *nodes, const node *field);
void ui_enter_text(sc_ui *ui);
void ui_press_key(sc_ui *ui, const node *key);
void ui_add_keyboard(sc_ui *ui);
extern const char ui_default_keys[];

#endif
