/* The mouse and the first finger: pressing, sliding, and scrolling with inertia. */
#include "engine/kit/ui/ui.h"

#define SLOP 0.6f          /* lines that a press may wander before it is a drag */
#define WHEEL_LINES 3.5f   /* for each notch */
#define GLIDE_SECONDS 0.4f /* in which a thrown list loses about two thirds of its speed */
#define SLOWEST_GLIDE 1.f  /* lines a second */
#define SPEED_SECONDS 0.04f

static sc_vec2 in_view(const sc_ui *ui, float x, float y) {
    return sc_vec2_add(ui->origin,
                       sc_vec2_add(sc_vec2_scale(ui->x_axis, x), sc_vec2_scale(ui->y_axis, y)));
}

static node *widget_at(const sc_ui *ui, sc_vec2 point) {
    for (node *at = ui->shown.nodes; at < ui->shown.nodes + ui->shown.count; at++)
        if (at->layer == ui->shown.top_layer && takes_focus(at) &&
            sc_rect_contains(at->area, point) && sc_rect_contains(at->clip, point))
            return at;
    return NULL;
}

/* A list that is at its end passes the movement on to its page. */
static node *scroller_for(const sc_ui *ui, node *widget, float way) {
    node *layer = &ui->shown.nodes[ui->shown.top_layer];
    if (!widget || widget->look.kind != NODE_LIST)
        return layer;
    bool is_at_end =
        way < 0 ? widget->look.scroll <= 0 : widget->look.scroll >= widget->scroll_limit;
    return is_at_end && layer->scroll_limit > 0 ? layer : widget;
}

static void glide(sc_ui *ui) {
    for (node *at = ui->shown.nodes; at < ui->shown.nodes + ui->shown.count; at++) {
        if (at->speed == 0)
            continue;
        double wanted = at->look.scroll + at->speed * ui->seconds;
        ui_scroll_to(at, wanted);
        at->speed *= 1 - ui->seconds / GLIDE_SECONDS;
        if (fabsf(at->speed) < SLOWEST_GLIDE || at->look.scroll != wanted)
            at->speed = 0;
        ui->is_moving = true;
    }
}

/* A press on what glides only stops it. */
static void press(sc_ui *ui, sc_vec2 point, uint32_t touch) {
    node *widget = widget_at(ui, point), *layer = &ui->shown.nodes[ui->shown.top_layer];
    bool was_gliding = layer->speed != 0 || (widget && widget->speed != 0);
    ui->device = touch ? DEVICE_TOUCH : DEVICE_MOUSE;
    ui->pointer = (pointer){.is_down = true,
                            .only_stops = was_gliding,
                            .touch = touch,
                            .target = widget ? widget->id : 0,
                            .start = point,
                            .at = point};
    layer->speed = 0;
    if (!widget)
        return;
    widget->speed = 0;
    ui->focus = widget->id;
    ui->pointer.is_sliding = !touch && widget->look.kind == NODE_SLIDER &&
                             sc_rect_contains(ui_value_part(ui, &ui->shown, widget), point);
}

static void scroll_by_drag(sc_ui *ui, float lines) {
    pointer *held = &ui->pointer;
    node *scroller = tree_find(&ui->shown, held->scroller);
    if (scroller)
        ui_scroll_to(scroller, scroller->look.scroll + lines);
    held->moved += lines;
    held->moved_seconds += ui->seconds;
    if (held->moved_seconds >= SPEED_SECONDS) {
        held->speed = held->moved / held->moved_seconds;
        held->moved = held->moved_seconds = 0;
    }
}

static void drag(sc_ui *ui, sc_vec2 point) {
    pointer *held = &ui->pointer;
    node *widget = tree_find(&ui->shown, held->target);
    sc_vec2 way = sc_vec2_sub(point, held->start);
    if (!held->is_scrolling && !held->is_sliding && sc_vec2_length(way) > SLOP * ui->line) {
        node *scroller = scroller_for(ui, widget, -way.y);
        held->is_sliding =
            widget && widget->look.kind == NODE_SLIDER && fabsf(way.x) > fabsf(way.y);
        held->is_scrolling = !held->is_sliding && scroller->scroll_limit > 0;
        held->scroller = scroller->id;
        held->at = held->start;
    }
    if (held->is_scrolling)
        scroll_by_drag(ui, (held->at.y - point.y) / ui->line);
    if (held->is_sliding)
        ui->intent = (intent){held->target, .has_point = true, .point = point};
    held->at = point;
    ui->is_moving = true;
}

static void release(sc_ui *ui) {
    pointer held = ui->pointer;
    const node *widget = widget_at(ui, held.at), *layer = &ui->shown.nodes[ui->shown.top_layer];
    node *scroller = tree_find(&ui->shown, held.scroller);
    ui->pointer.is_down = false;
    if (held.is_scrolling && scroller)
        scroller->speed = held.speed != 0 ? held.speed : held.moved / SPEED_SECONDS;
    if (held.is_scrolling || held.is_sliding || held.only_stops)
        return;
    if (widget && widget->id == held.target) {
        ui_press(ui, widget);
        ui->intent.has_point = true;
        ui->intent.point = held.at;
    } else if (layer->look.kind != NODE_PAGE && !sc_rect_contains(layer->area, held.start) &&
               !sc_rect_contains(layer->area, held.at)) {
        ui_go_back(ui);
    }
    if (ui->editor.field && !ui->editor.shows_keys && ui->editor.field != held.target)
        ui->editor.field = 0;
}

static void follow(sc_ui *ui, sc_vec2 point, bool is_still_down) {
    drag(ui, point);
    if (!is_still_down)
        release(ui);
}

static void read_fingers(sc_ui *ui) {
    bool is_found = false;
    const sc_touch *finger;
    for (int i = 0; (finger = sc_get_touch(ui->engine, i)); i++) {
        sc_vec2 point = in_view(ui, finger->x, finger->y);
        if (finger->pressed && !ui->pointer.is_down && !is_found)
            press(ui, point, finger->id);
        if (ui->pointer.is_down && ui->pointer.touch == finger->id) {
            is_found = true;
            follow(ui, point, !finger->released);
        }
    }
    if (ui->pointer.touch && !is_found)
        ui->pointer.is_down = false;
}

static void read_mouse(sc_ui *ui) {
    sc_mouse mouse = sc_get_mouse(ui->engine);
    sc_vec2 point = in_view(ui, mouse.x, mouse.y);
    node *under = widget_at(ui, point);
    bool has_moved = mouse.x != ui->mouse_at.x || mouse.y != ui->mouse_at.y;
    if (has_moved && under && !ui->pointer.is_down &&
        (!ui->editor.field || ui->editor.shows_keys)) {
        ui->device = DEVICE_MOUSE;
        ui->focus = under->id;
    }
    if (sc_mouse_pressed(ui->engine, SC_MOUSE_LEFT) && !ui->pointer.is_down)
        press(ui, point, 0);
    if (ui->pointer.is_down && !ui->pointer.touch)
        follow(ui, point, sc_mouse_down(ui->engine, SC_MOUSE_LEFT));
    if (mouse.wheel_y != 0) {
        node *scroller = scroller_for(ui, under, -mouse.wheel_y);
        ui_scroll_to(scroller, scroller->look.scroll - mouse.wheel_y * WHEEL_LINES);
        scroller->speed = 0;
    }
    if (sc_mouse_pressed(ui->engine, SC_MOUSE_RIGHT) || sc_mouse_pressed(ui->engine, SC_MOUSE_BACK))
        ui_go_back(ui);
}

void ui_read_pointer(sc_ui *ui) {
    glide(ui);
    read_fingers(ui);
    read_mouse(ui);
}
