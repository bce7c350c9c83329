/* Shows every input device live: keys, text, pointers, touches, gamepads, raw controls and events.
 * Pressing a pad's South button makes it rumble. Ctrl+Q, or Start and Select together, quits. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include <scanout/scanout.h>

#define BACKGROUND SC_RGB(22, 26, 34)
#define PANEL SC_RGB(33, 39, 51)
#define IDLE SC_RGB(62, 72, 92)
#define LIT SC_RGB(255, 184, 64)
#define DIM SC_RGB(150, 162, 184)

/* The page is laid out at this size, and a camera fits it to the screen. */
enum { PAGE_WIDTH = 1280, PAGE_HEIGHT = 720, LINE = 22, LOG_LINES = 12, KEY_SIZE = 42 };

typedef struct monitor {
    char typed[64];
    char log[LOG_LINES][64];
    float wheel;
    uint32_t shown_device; /* the last with raw controls that was used */
} monitor;

/* ---- Reading ---- */

static const char *label(sc_label *storage, sc_engine *engine, sc_control_kind kind, int code) {
    *storage = sc_control_label(engine, (sc_control){kind, code});
    return storage->text;
}

/* Motion is left out, since it would flood the log. */
static bool describe(sc_engine *engine, const sc_event *event, char *text, size_t size) {
    sc_label name;
    sc_event_type type = event->type;
    bool is_down = type == SC_EVENT_KEY_DOWN || type == SC_EVENT_MOUSE_DOWN ||
                   type == SC_EVENT_TOUCH_DOWN || type == SC_EVENT_BUTTON_DOWN ||
                   type == SC_EVENT_RAW_BUTTON_DOWN;
    const char *way = is_down ? "down" : "up";
    switch (type) {
    case SC_EVENT_KEY_DOWN:
    case SC_EVENT_KEY_UP:
        return snprintf(text, size, "%s %s", label(&name, engine, SC_CONTROL_KEY, event->key), way);
    case SC_EVENT_TEXT:
        return snprintf(text, size, "Text \"%s\"", event->text);
    case SC_EVENT_MOUSE_DOWN:
    case SC_EVENT_MOUSE_UP:
        return snprintf(text, size, "%s %s",
                        label(&name, engine, SC_CONTROL_MOUSE, event->mouse_button), way);
    case SC_EVENT_TOUCH_DOWN:
    case SC_EVENT_TOUCH_UP:
        return snprintf(text, size, "Touch %s at %.0f, %.0f", way, event->x, event->y);
    case SC_EVENT_BUTTON_DOWN:
    case SC_EVENT_BUTTON_UP:
        return snprintf(text, size, "Player %d: %s %s", event->player,
                        label(&name, engine, SC_CONTROL_BUTTON, event->button), way);
    case SC_EVENT_RAW_BUTTON_DOWN:
    case SC_EVENT_RAW_BUTTON_UP:
        return snprintf(text, size, "Raw button %d %s", event->number, way);
    case SC_EVENT_GAMEPAD_ADDED:
    case SC_EVENT_GAMEPAD_REMOVED:
        return snprintf(text, size, "Player %d: %s", event->player,
                        type == SC_EVENT_GAMEPAD_ADDED ? "plugged in" : "unplugged");
    default:
        return false;
    }
}

static void erase_last_character(char *text) {
    size_t length = strlen(text);
    while (length > 0 && (text[--length] & 0xc0) == 0x80) {
    }
    text[length] = '\0';
}

/* Events keep typing and Backspace in order, however many fall in one tick. */
static void edit(monitor *state, const sc_event *event) {
    size_t length = strlen(state->typed);
    bool is_stroke = event->type == SC_EVENT_KEY_DOWN || event->type == SC_EVENT_KEY_REPEAT;
    if (is_stroke && event->key == SC_KEY_BACKSPACE)
        erase_last_character(state->typed);
    else if (is_stroke && event->key == SC_KEY_ENTER)
        state->typed[0] = '\0';
    else if (event->type == SC_EVENT_TEXT && length + strlen(event->text) < sizeof state->typed)
        memcpy(state->typed + length, event->text, strlen(event->text) + 1);
}

static const sc_device *find_raw_device(sc_engine *engine, uint32_t id) {
    const sc_device *device;
    for (int i = 0; (device = sc_get_device(engine, i)); i++)
        if (device->id == id && device->button_count + device->axis_count + device->hat_count > 0)
            return device;
    return NULL;
}

static void update(sc_engine *engine, void *user) {
    monitor *state = user;
    for (sc_event event; sc_next_event(engine, &event);) {
        char text[48];
        edit(state, &event);
        if (find_raw_device(engine, event.device))
            state->shown_device = event.device;
        if (event.type == SC_EVENT_BUTTON_DOWN && event.button == SC_BUTTON_SOUTH)
            sc_rumble(engine, event.player, 0.8f, 0.4f, 0.2f);
        if (event.type == SC_EVENT_KEY_DOWN && event.key == SC_KEY_Q &&
            (event.modifiers & SC_MOD_CTRL))
            sc_quit(engine);
        if (describe(engine, &event, text, sizeof text)) {
            memmove(state->log[1], state->log[0], sizeof state->log - sizeof state->log[0]);
            snprintf(state->log[0], sizeof state->log[0], "%.2f   %s", event.time, text);
        }
    }
    state->wheel += sc_get_mouse(engine).wheel_y;
}

/* ---- Drawing ---- */

static sc_color lamp(bool is_on) {
    return is_on ? LIT : IDLE;
}

static void write_line(sc_channel *view, float x, float y, sc_color color, const char *text) {
    sc_draw_text(view, &(sc_text_style){.size = 17, .color = color}, x, y, "%s", text);
}

/* Returns the corner of what is inside. */
static sc_vec2 draw_panel(sc_channel *view, sc_rect area, const char *title) {
    sc_rectangle(view, area, PANEL);
    write_line(view, area.x + 14, area.y + 10, DIM, title);
    return (sc_vec2){area.x + 14, area.y + 40};
}

/* Linux numbers the keys of a row in order. */
static float draw_keys(sc_engine *engine, sc_channel *view, sc_vec2 at, sc_key first, sc_key last,
                       float width) {
    for (int key = first; key <= (int)last; key++, at.x += width * KEY_SIZE) {
        sc_label name;
        bool is_down = sc_key_down(engine, key);
        sc_rect cap = {at.x, at.y, width * KEY_SIZE - 4, KEY_SIZE - 4};
        label(&name, engine, SC_CONTROL_KEY, key);
        sc_text_style style = {.size = strlen(name.text) > 3 ? 14 : 20,
                               .color = is_down ? SC_BLACK : SC_WHITE,
                               .align = SC_ALIGN_CENTER,
                               .anchor = SC_ANCHOR_MIDDLE};
        sc_rectangle(view, cap, lamp(is_down));
        sc_draw_text(view, &style, cap.x + cap.width / 2, cap.y + cap.height / 2, "%s", name.text);
    }
    return at.x;
}

static void draw_keyboard(sc_engine *engine, sc_channel *view, const monitor *state,
                          sc_vec2 corner) {
    static const struct {
        int row;
        sc_key first, last;
        float width;
    } runs[] = {{0, SC_KEY_ESCAPE, SC_KEY_ESCAPE, 1.25f},
                {0, SC_KEY_1, SC_KEY_EQUALS, 1},
                {0, SC_KEY_BACKSPACE, SC_KEY_BACKSPACE, 1.75f},
                {1, SC_KEY_TAB, SC_KEY_TAB, 1.5f},
                {1, SC_KEY_Q, SC_KEY_RIGHT_BRACKET, 1},
                {1, SC_KEY_BACKSLASH, SC_KEY_BACKSLASH, 1.5f},
                {2, SC_KEY_CAPS_LOCK, SC_KEY_CAPS_LOCK, 1.75f},
                {2, SC_KEY_A, SC_KEY_APOSTROPHE, 1},
                {2, SC_KEY_ENTER, SC_KEY_ENTER, 2.25f},
                {3, SC_KEY_LEFT_SHIFT, SC_KEY_LEFT_SHIFT, 2},
                {3, SC_KEY_Z, SC_KEY_SLASH, 1},
                {3, SC_KEY_UP, SC_KEY_UP, 1.25f},
                {3, SC_KEY_RIGHT_SHIFT, SC_KEY_RIGHT_SHIFT, 1.75f},
                {4, SC_KEY_LEFT_CTRL, SC_KEY_LEFT_CTRL, 1.75f},
                {4, SC_KEY_LEFT_ALT, SC_KEY_LEFT_ALT, 1.75f},
                {4, SC_KEY_SPACE, SC_KEY_SPACE, 5.5f},
                {4, SC_KEY_RIGHT_ALT, SC_KEY_RIGHT_ALT, 1.75f},
                {4, SC_KEY_LEFT, SC_KEY_LEFT, 1.25f},
                {4, SC_KEY_DOWN, SC_KEY_DOWN, 1.25f},
                {4, SC_KEY_RIGHT, SC_KEY_RIGHT, 1.75f}};
    float x = corner.x;
    for (size_t i = 0; i < sizeof runs / sizeof *runs; i++) {
        sc_vec2 at = {i > 0 && runs[i].row == runs[i - 1].row ? x : corner.x,
                      corner.y + runs[i].row * KEY_SIZE};
        x = draw_keys(engine, view, at, runs[i].first, runs[i].last, runs[i].width);
    }
    sc_draw_text(view, &(sc_text_style){.size = 26}, corner.x, corner.y + 5.5f * KEY_SIZE, "%s_",
                 state->typed);
}

static void draw_mouse(sc_engine *engine, sc_channel *view, const monitor *state, sc_vec2 corner) {
    static const sc_rect buttons[SC_MOUSE_BUTTON_COUNT] = {[SC_MOUSE_LEFT] = {46, 0, 40, 70},
                                                           [SC_MOUSE_MIDDLE] = {90, 0, 20, 70},
                                                           [SC_MOUSE_RIGHT] = {114, 0, 40, 70},
                                                           [SC_MOUSE_BACK] = {32, 110, 10, 32},
                                                           [SC_MOUSE_FORWARD] = {32, 74, 10, 32}};
    for (int button = 0; button < SC_MOUSE_BUTTON_COUNT; button++) {
        sc_rect area = buttons[button];
        area.x += corner.x;
        area.y += corner.y;
        sc_rectangle(view, area, lamp(sc_mouse_down(engine, button)));
    }
    sc_rectangle(view, (sc_rect){corner.x + 46, corner.y + 74, 108, 100}, IDLE);
    sc_mouse mouse = sc_get_mouse(engine);
    sc_draw_text(view, &(sc_text_style){.size = LINE}, corner.x + 32, corner.y + 196,
                 "at %.0f, %.0f\nwheel %.1f", mouse.x, mouse.y, state->wheel);
}

static void draw_pad(sc_engine *engine, sc_channel *view, int player, sc_vec2 centre) {
    static const sc_vec2 places[SC_BUTTON_COUNT] = {[SC_BUTTON_SOUTH] = {68, 8},
                                                    [SC_BUTTON_EAST] = {84, -8},
                                                    [SC_BUTTON_WEST] = {52, -8},
                                                    [SC_BUTTON_NORTH] = {68, -24},
                                                    [SC_BUTTON_DOWN] = {-68, 8},
                                                    [SC_BUTTON_RIGHT] = {-52, -8},
                                                    [SC_BUTTON_LEFT] = {-84, -8},
                                                    [SC_BUTTON_UP] = {-68, -24},
                                                    [SC_BUTTON_SELECT] = {-22, -20},
                                                    [SC_BUTTON_GUIDE] = {0, -20},
                                                    [SC_BUTTON_START] = {22, -20},
                                                    [SC_BUTTON_MISC] = {0, 0},
                                                    [SC_BUTTON_LEFT_SHOULDER] = {-46, -46},
                                                    [SC_BUTTON_RIGHT_SHOULDER] = {46, -46}};
    for (int button = 0; button <= SC_BUTTON_MISC; button++)
        if (button != SC_BUTTON_LEFT_STICK && button != SC_BUTTON_RIGHT_STICK)
            sc_circle(view, (sc_vec2){centre.x + places[button].x, centre.y + places[button].y}, 8,
                      lamp(sc_button_down(engine, player, button)));
    for (int side = 0; side < 2; side++) {
        sc_vec2 base = {centre.x + (side ? 32 : -32), centre.y + 32};
        sc_vec2 tip = {base.x + 20 * sc_axis_value(engine, player, SC_AXIS_LEFT_X + 2 * side),
                       base.y + 20 * sc_axis_value(engine, player, SC_AXIS_LEFT_Y + 2 * side)};
        sc_ring(view, base, 21, 3,
                lamp(sc_button_down(engine, player, SC_BUTTON_LEFT_STICK + side)));
        sc_circle(view, tip, 7, SC_WHITE);
        sc_rect trigger = {centre.x + (side ? 60 : -94), centre.y - 51, 34, 10};
        sc_rectangle(view, trigger, IDLE);
        trigger.width *= sc_axis_value(engine, player, SC_AXIS_LEFT_TRIGGER + side);
        sc_rectangle(view, trigger, LIT);
    }
}

static void draw_pads(sc_engine *engine, sc_channel *view, sc_vec2 corner) {
    sc_text_style caption = {.size = 18, .align = SC_ALIGN_CENTER};
    for (int player = 0; player < SC_MAX_PLAYERS; player++) {
        int column = player % 4, row = player / 4;
        sc_vec2 centre = {corner.x + 106 + column * 221, corner.y + 58 + row * 146};
        bool is_there = sc_gamepad_connected(engine, player);
        if (is_there)
            draw_pad(engine, view, player, centre);
        caption.color = is_there ? SC_WHITE : IDLE;
        sc_draw_text(view, &caption, centre.x, centre.y + (is_there ? 60 : 0), "Player %d", player);
    }
}

static void draw_devices(sc_engine *engine, sc_channel *view, sc_vec2 corner) {
    static const char *const kinds[] = {"keyboard", "mouse", "touch", "gamepad"};
    const sc_device *device;
    for (int i = 0; i < LOG_LINES && (device = sc_get_device(engine, i)); i++) {
        const char *kind = "other";
        for (int bit = 0; bit < 4; bit++)
            kind = device->kinds >> bit & 1 ? kinds[bit] : kind;
        write_line(view, corner.x, corner.y + i * LINE, DIM, kind);
        sc_draw_text(view, &(sc_text_style){.size = 17}, corner.x + 76, corner.y + i * LINE,
                     "%.28s", device->name);
    }
}

/* A numbered cell, of which a share is lit. */
static void draw_cell(sc_channel *view, sc_rect cell, float share, int number) {
    sc_text_style style = {.size = 13,
                           .color = share > 0.2f ? SC_BLACK : SC_WHITE,
                           .align = SC_ALIGN_CENTER,
                           .anchor = SC_ANCHOR_MIDDLE};
    sc_rectangle(view, cell, IDLE);
    sc_rectangle(view, (sc_rect){cell.x, cell.y, cell.width * share, cell.height}, LIT);
    sc_draw_text(view, &style, cell.x + 11, cell.y + cell.height / 2, "%d", number);
}

/* As many as there is room for. */
static void draw_raw(sc_engine *engine, sc_channel *view, const sc_device *device, sc_vec2 at) {
    for (int i = 0; i < device->button_count && i < 36; i++) {
        int column = i % 12, row = i / 12;
        draw_cell(view, (sc_rect){at.x + column * 26, at.y + row * 22, 22, 18},
                  sc_raw_button_down(engine, device->id, i), i);
    }
    for (int i = 0; i < device->axis_count && i < 8; i++) {
        int column = i % 4, row = i / 4;
        draw_cell(view, (sc_rect){at.x + column * 78, at.y + 72 + row * 22, 74, 18},
                  (sc_raw_axis(engine, device->id, i) + 1) / 2, i);
    }
    static const sc_vec2 ways[] = {{0, -11}, {11, 0}, {0, 11}, {-11, 0}};
    for (int i = 0; i < device->hat_count; i++)
        for (int way = 0; way < 4; way++)
            sc_circle(view, sc_v2(at.x + 37 + i * 78 + ways[way].x, at.y + 136 + ways[way].y), 6,
                      lamp(sc_raw_hat(engine, device->id, i) >> way & 1));
}

/* With two or more devices, each has a numbered ring beside the arrow that they share. */
static void draw_pointers(sc_engine *engine, sc_channel *view, float radius) {
    const sc_pointer *pointer;
    for (int i = 0; sc_get_pointer(engine, 1) && (pointer = sc_get_pointer(engine, i)); i++) {
        sc_color color = pointer->down ? LIT : DIM;
        sc_ring(view, sc_v2(pointer->x, pointer->y), radius, radius / 6, color);
        sc_draw_text(view, &(sc_text_style){.size = radius, .color = color}, pointer->x + radius,
                     pointer->y - 1.5f * radius, "%d", i);
    }
}

static void draw(sc_engine *engine, void *user) {
    const monitor *state = user;
    sc_channel *view = sc_open_channel(engine, 0);
    sc_vec2 size = sc_view_size(view);
    sc_clear(view, BACKGROUND);
    sc_camera_2d camera = sc_default_camera_2d();
    camera.center = sc_v2(PAGE_WIDTH / 2.f, PAGE_HEIGHT / 2.f);
    camera.zoom = fminf(size.x / PAGE_WIDTH, size.y / PAGE_HEIGHT);
    sc_set_camera_2d(view, &camera);
    draw_keyboard(engine, view, state,
                  draw_panel(view, (sc_rect){16, 16, 654, 330}, "Keyboard (Ctrl+Q quits)"));
    draw_mouse(engine, view, state, draw_panel(view, (sc_rect){686, 16, 226, 330}, "Mouse"));
    draw_pads(engine, view,
              draw_panel(view, (sc_rect){16, 362, 896, 342}, "Gamepads (Start+Select quits)"));
    draw_devices(engine, view, draw_panel(view, (sc_rect){928, 362, 336, 342}, "Devices"));
    const sc_device *shown = find_raw_device(engine, state->shown_device);
    if (shown) {
        char title[40];
        snprintf(title, sizeof title, "Raw: %.28s", shown->name);
        draw_raw(engine, view, shown, draw_panel(view, (sc_rect){928, 146, 336, 200}, title));
    }
    sc_vec2 corner = draw_panel(view, (sc_rect){928, 16, 336, shown ? 114 : 330}, "Events");
    for (int i = 0; i < (shown ? 3 : LOG_LINES); i++)
        write_line(view, corner.x, corner.y + i * LINE, i == 0 ? LIT : SC_WHITE, state->log[i]);

    sc_set_camera_2d(view, NULL);
    draw_pointers(engine, view, size.y / 40);
    const sc_touch *touch;
    for (int i = 0; (touch = sc_get_touch(engine, i)); i++)
        sc_ring(view, (sc_vec2){touch->x, touch->y}, size.y / 18, size.y / 120,
                SC_RGB(96, 210, 255));
    sc_close_channel(view);
}

static bool start(sc_engine *engine, void *user, sc_error *error) {
    (void)user, (void)error;
    sc_show_pointer(engine, true);
    return true;
}

int main(int argc, char **argv) {
    monitor state = {0};
    return sc_run(&(sc_game){.name = "input",
                             .summary = "Shows every input device live.",
                             .user = &state,
                             .start = start,
                             .update = update,
                             .draw = draw},
                  argc, argv);
}
