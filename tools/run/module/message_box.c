#include "tools/run/module/message_box.h"

#include <math.h>
#include <string.h>

#include "tools/run/module/host.h"
#include "tools/run/module/table.h"

enum { MAX_BUTTONS = 8, NO_ANSWER = -2, CLOSED = -1 };

/* Headless, a box answers itself, or a program that has failed would never end. */
enum { HEADLESS_FRAMES = 120 };

static const sc_color PANEL = SC_RGB(36, 42, 54), BUTTON = SC_RGB(62, 72, 90),
                      CHOSEN = SC_RGB(52, 120, 226);

/* Under the host's lock. */
static struct {
    const SDL_MessageBoxData *data;
    int count, chosen, answer;
    int frames;
    sc_rect buttons[MAX_BUTTONS]; /* in the picture */
} box;

/* From left to right. */
static const SDL_MessageBoxButtonData *button_at(int place) {
    bool is_reversed = box.data->flags & SDL_MESSAGEBOX_BUTTONS_RIGHT_TO_LEFT;
    return &box.data->buttons[is_reversed ? box.count - 1 - place : place];
}

static int place_of(Uint32 flag, int otherwise) {
    for (int place = 0; place < box.count; place++)
        if (button_at(place)->flags & flag)
            return place;
    return otherwise;
}

static void answer(int place) {
    box.answer = place < box.count ? place : CLOSED;
    host_signal();
}

/* ---- The host ---- */

static const char *or_nothing(const char *text) {
    return text ? text : "";
}

static void draw_buttons(sc_channel *view, sc_rect row, float line) {
    sc_vec2 corner = sc_picture_to_world(view, sc_v2(0, 0));
    sc_vec2 pixel = sc_vec2_sub(sc_picture_to_world(view, sc_v2(1, 1)), corner);
    sc_text_style label = {.size = line, .align = SC_ALIGN_CENTER, .anchor = SC_ANCHOR_MIDDLE};
    float step = fminf((row.width + line / 2) / (float)SDL_max(box.count, 1), 8 * line);
    float left = row.x + (row.width + line / 2 - step * (float)box.count) / 2;
    for (int place = 0; place < box.count; place++) {
        sc_rect area = {left + (float)place * step, row.y, step - line / 2, row.height};
        sc_rectangle(view, area, place == box.chosen ? CHOSEN : BUTTON);
        sc_draw_text_plain(view, &label, area.x + area.width / 2, area.y + area.height / 2,
                           or_nothing(button_at(place)->text));
        box.buttons[place] = (sc_rect){(area.x - corner.x) / pixel.x, (area.y - corner.y) / pixel.y,
                                       area.width / pixel.x, area.height / pixel.y};
    }
}

bool message_box_draw(sc_engine *engine) {
    if (!box.data)
        return false;
    sc_channel *view = sc_open_interface(engine);
    sc_vec2 size = sc_view_size(view);
    float line = fmaxf(floorf(fminf(size.x, size.y) / 27), 12),
          width = fminf(size.x - 2 * line, 26 * line);
    sc_text_style body = {.size = line, .wrap_width = width}, title = body;
    title.bold = true;
    float title_height =
        sc_measure_text_plain(engine, &title, or_nothing(box.data->title)).y + line / 2;
    float text_height = fminf(sc_measure_text_plain(engine, &body, or_nothing(box.data->message)).y,
                              size.y - title_height - 5 * line);
    float height = title_height + text_height + 3 * line;
    float left = floorf((size.x - width) / 2), top = floorf((size.y - height) / 2);

    sc_rectangle(view, (sc_rect){0, 0, size.x, size.y}, SC_RGBA(0, 0, 0, 150));
    sc_rectangle(view, (sc_rect){left - line, top - line, width + 2 * line, height + 2 * line},
                 PANEL);
    draw_buttons(view, (sc_rect){left, top + height - 2 * line, width, 2 * line}, line);
    sc_set_clip(view, (sc_rect){left, top, width, fmaxf(title_height + text_height, 1)});
    sc_draw_text_plain(view, &title, left, top, or_nothing(box.data->title));
    sc_draw_text_plain(view, &body, left, top + title_height, or_nothing(box.data->message));
    if (sc_is_headless(engine) && ++box.frames == HEADLESS_FRAMES)
        answer(box.chosen);
    return true;
}

static void point_at(const sc_event *event, bool clicks) {
    for (int place = 0; place < box.count; place++) {
        sc_rect area = box.buttons[place];
        if (event->x < area.x || event->x >= area.x + area.width || event->y < area.y ||
            event->y >= area.y + area.height)
            continue;
        box.chosen = place;
        if (clicks)
            answer(place);
    }
}

static bool is_press(const sc_event *event, sc_key key, sc_key other_key, sc_button button) {
    return (event->type == SC_EVENT_KEY_DOWN && (event->key == key || event->key == other_key)) ||
           (event->type == SC_EVENT_BUTTON_DOWN && event->button == button);
}

/* Releases go on to the program, which may have seen the press. */
bool message_box_take(const sc_event *event) {
    sc_event_type type = event->type;
    if (!box.data || box.answer != NO_ANSWER || type == SC_EVENT_KEY_UP ||
        type == SC_EVENT_MOUSE_UP || type == SC_EVENT_TOUCH_UP || type > SC_EVENT_BUTTON_DOWN)
        return false;
    int count = SDL_max(box.count, 1);
    if (is_press(event, SC_KEY_RIGHT, SC_KEY_TAB, SC_BUTTON_RIGHT))
        box.chosen = (box.chosen + 1) % count;
    else if (is_press(event, SC_KEY_LEFT, SC_KEY_LEFT, SC_BUTTON_LEFT))
        box.chosen = (box.chosen + count - 1) % count;
    else if (is_press(event, SC_KEY_ENTER, SC_KEY_SPACE, SC_BUTTON_SOUTH))
        answer(box.chosen);
    else if (is_press(event, SC_KEY_ESCAPE, SC_KEY_BACK, SC_BUTTON_EAST))
        answer(place_of(SDL_MESSAGEBOX_BUTTON_ESCAPEKEY_DEFAULT, CLOSED));
    else if (type == SC_EVENT_MOUSE_MOVE || type == SC_EVENT_MOUSE_DOWN ||
             type == SC_EVENT_TOUCH_DOWN)
        point_at(event, type != SC_EVENT_MOUSE_MOVE);
    host_redraw();
    return true;
}

/* ---- The program ---- */

static void log_lines(const char *text) {
    for (size_t length; *text; text += length + (text[length] != '\0')) {
        length = strcspn(text, "\n");
        if (length > 0)
            sc_log(NULL, "message box: %.*s", (int)length, text);
    }
}

static int ShowMessageBox(const SDL_MessageBoxData *data, int *button) {
    if (!data || data->numbuttons < 0 || data->numbuttons > MAX_BUTTONS)
        return real.SetError("A message box needs a description, with up to %d buttons",
                             MAX_BUTTONS);
    log_lines(or_nothing(data->title));
    log_lines(or_nothing(data->message));
    bool is_scripted = host_start()->is_scripted;
    host_lock();
    while (box.data)
        host_wait(1);
    box = (__typeof__(box)){data, data->numbuttons, .answer = NO_ANSWER};
    box.chosen = place_of(SDL_MESSAGEBOX_BUTTON_RETURNKEY_DEFAULT, 0);
    host_redraw();
    while (box.answer == NO_ANSWER && !host_is_over()) {
        if (is_scripted)
            host_present(true);
        else
            host_wait(1);
    }
    if (button)
        *button = box.answer >= 0 ? button_at(box.answer)->buttonid : CLOSED;
    box.data = NULL;
    host_redraw();
    host_unlock();
    return 0;
}

static int ShowSimpleMessageBox(Uint32 flags, const char *title, const char *text,
                                SDL_Window *window) {
    const SDL_MessageBoxButtonData ok = {
        SDL_MESSAGEBOX_BUTTON_RETURNKEY_DEFAULT | SDL_MESSAGEBOX_BUTTON_ESCAPEKEY_DEFAULT, 0, "OK"};
    return ShowMessageBox(&(SDL_MessageBoxData){flags, window, title, text, 1, &ok, NULL}, NULL);
}

void message_box_attach(void) {
    TAKE(ShowMessageBox), TAKE(ShowSimpleMessageBox);
}
