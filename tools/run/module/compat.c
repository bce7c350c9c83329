/* sdl2-compat is SDL2 made on SDL3. Its SDL_PushEvent crashes on text, and garbles the wheel, so
 * those two go straight to SDL3. The layouts are part of that one's stable ABI. */
#include <dlfcn.h>
#include <string.h>

#include "tools/run/module/events.h"

typedef struct sdl3_header {
    Uint32 type, reserved;
    Uint64 timestamp;
} sdl3_header;

typedef union sdl3_event {
    struct {
        sdl3_header header;
        Uint32 window;
        const char *text;
    } text;
    struct {
        sdl3_header header;
        Uint32 window, which;
        float x, y;
        int direction;
        float mouse_x, mouse_y;
        Sint32 whole_x, whole_y;
    } wheel;
    Uint8 padding[128];
} sdl3_event;

typedef bool sdl3_pusher(sdl3_event *event);

/* It counts its patches from 50, which SDL2 itself never reached. */
bool compat_is_in_use(void) {
    SDL_version version;
    real.GetVersion(&version);
    return version.patch >= 50;
}

static sdl3_pusher *find_pusher(void) {
    void *sdl3 = compat_is_in_use() ? dlopen("libSDL3.so.0", RTLD_NOW | RTLD_NOLOAD) : NULL;
    return sdl3 ? (sdl3_pusher *)dlsym(sdl3, "SDL_PushEvent") : NULL;
}

/* SDL3 keeps the pointer, until the program reads the event. */
static const char *keep(const char *text) {
    static char texts[4096][sizeof(sc_event){0}.text];
    static size_t next;
    return memcpy(texts[next++ % SDL_arraysize(texts)], text, sizeof *texts);
}

bool compat_push(const SDL_Event *event) {
    static sdl3_pusher *push;
    if ((event->type != SDL_TEXTINPUT && event->type != SDL_MOUSEWHEEL) ||
        !(push = push ? push : find_pusher()))
        return false;
    sdl3_event made = {.padding = {0}};
    made.text.header.type = event->type;
    made.text.window = event->text.windowID;
    if (event->type == SDL_TEXTINPUT) {
        made.text.text = keep(event->text.text);
    } else {
        made.wheel.x = event->wheel.preciseX;
        made.wheel.y = event->wheel.preciseY;
        made.wheel.mouse_x = (float)mouse_place().x;
        made.wheel.mouse_y = (float)mouse_place().y;
        made.wheel.whole_x = event->wheel.x;
        made.wheel.whole_y = event->wheel.y;
    }
    push(&made);
    return true;
}
