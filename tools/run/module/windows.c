/* SDL never learns that a window is full-screen, or it would give it the dummy display's size. */
#include "tools/run/module/windows.h"

#include <stdlib.h>

#include "tools/run/module/events.h"
#include "tools/run/module/host.h"

#define STATE_NAME "scanout"
enum { FOCUS_FLAGS = SDL_WINDOW_INPUT_FOCUS | SDL_WINDOW_MOUSE_FOCUS };

typedef struct window_state {
    Uint32 withheld; /* the flags that SDL was not given */
    SDL_Point windowed, shrunk;
    SDL_DisplayMode mode; /* for full screen; no size means the window's */
} window_state;

static SDL_Window *front;
static Uint32 newest_id;
static bool is_unfocused;
static bool awaits_mouse; /* the front has been handed back, and the mouse has not moved since */

static window_state *state_of(SDL_Window *window) {
    return window ? real.GetWindowData(window, STATE_NAME) : NULL;
}

static void tell(SDL_Window *window, SDL_WindowEventID news, int width, int height) {
    events_push((SDL_Event){.window = {SDL_WINDOWEVENT, 0, real.GetWindowID(window), news,
                                       .data1 = width, .data2 = height}});
}

/* ---- Focus ---- */

static void tell_of_focus(bool has_focus) {
    if (!front)
        return;
    tell(front, has_focus ? SDL_WINDOWEVENT_ENTER : SDL_WINDOWEVENT_LEAVE, 0, 0);
    tell(front, has_focus ? SDL_WINDOWEVENT_FOCUS_GAINED : SDL_WINDOWEVENT_FOCUS_LOST, 0, 0);
    if (has_focus)
        tell(front, SDL_WINDOWEVENT_EXPOSED, 0, 0);
}

static void bring_to_front(SDL_Window *window) {
    if (window == front ||
        (window && (!state_of(window) || (real.GetWindowFlags(window) & SDL_WINDOW_HIDDEN))))
        return;
    if (!is_unfocused)
        tell_of_focus(false);
    front = window;
    awaits_mouse = false;
    if (!is_unfocused)
        tell_of_focus(true);
}

SDL_Window *windows_front(void) {
    return front;
}

Uint32 windows_front_id(void) {
    return front ? real.GetWindowID(front) : 0;
}

void windows_set_focus(bool has_focus) {
    if (has_focus == is_unfocused)
        tell_of_focus(has_focus);
    is_unfocused = !has_focus;
}

void windows_note_mouse(void) {
    awaits_mouse = false;
}

void windows_forget(void) {
    front = NULL;
    renderer_forget(NULL);
    displays_enter(NULL);
    keyboard_forget();
    mouse_forget();
    cursor_forget();
}

static SDL_Window *GetKeyboardFocus(void) {
    return is_unfocused ? NULL : front;
}

static SDL_Window *GetMouseFocus(void) {
    return awaits_mouse ? NULL : GetKeyboardFocus();
}

static Uint32 GetWindowFlags(SDL_Window *window) {
    const window_state *state = state_of(window);
    Uint32 flags = real.GetWindowFlags(window) & ~(Uint32)FOCUS_FLAGS;
    return flags | (state ? state->withheld : 0) |
           (state && window == GetKeyboardFocus() ? FOCUS_FLAGS : 0);
}

/* ---- Size ---- */

static SDL_DisplayMode full_screen_mode(const window_state *state) {
    SDL_DisplayMode mode = displays_desktop_mode();
    if ((state->withheld & SDL_WINDOW_FULLSCREEN_DESKTOP) == SDL_WINDOW_FULLSCREEN_DESKTOP)
        return mode;
    mode.w = state->mode.w ? state->mode.w : state->windowed.x;
    mode.h = state->mode.h ? state->mode.h : state->windowed.y;
    mode.refresh_rate = state->mode.refresh_rate ? state->mode.refresh_rate : mode.refresh_rate;
    return mode;
}

/* Returns true if the size has changed. */
static bool apply_size(SDL_Window *window, const window_state *state) {
    SDL_DisplayMode mode = full_screen_mode(state);
    Uint32 full_screen = state->withheld & SDL_WINDOW_FULLSCREEN_DESKTOP;
    SDL_Point size = full_screen ? (SDL_Point){mode.w, mode.h} : state->windowed, before;
    bool takes_any_size = full_screen == SDL_WINDOW_FULLSCREEN_DESKTOP ||
                          (real.GetWindowFlags(window) & SDL_WINDOW_RESIZABLE);
    if (takes_any_size && state->shrunk.x > 0 &&
        (int64_t)state->shrunk.x * state->shrunk.y < (int64_t)size.x * size.y)
        size = state->shrunk;
    real.GetWindowSize(window, &before.x, &before.y);
    bool changes = size.x != before.x || size.y != before.y;
    if (changes) {
        renderer_settle(window);
        real.SetWindowSize(window, size.x, size.y);
    }
    if (window == front) {
        stage_set_window_size(size.x, size.y);
        displays_enter(full_screen == SDL_WINDOW_FULLSCREEN ? &mode : NULL);
    }
    return changes;
}

/* As a window manager would. */
static void resize(SDL_Window *window, const window_state *state) {
    int width, height;
    if (!apply_size(window, state))
        return;
    real.GetWindowSize(window, &width, &height);
    tell(window, SDL_WINDOWEVENT_RESIZED, width, height);
    tell(window, SDL_WINDOWEVENT_EXPOSED, 0, 0);
}

void windows_shrink(SDL_Window *window, int width, int height) {
    window_state *state = state_of(window);
    if (state) {
        state->shrunk = (SDL_Point){width, height};
        apply_size(window, state);
    }
}

static void SetWindowSize(SDL_Window *window, int width, int height) {
    window_state *state = state_of(window);
    if (!state || width <= 0 || height <= 0) {
        real.SetWindowSize(window, width, height);
        return;
    }
    state->windowed = (SDL_Point){width, height};
    apply_size(window, state);
}

static int SetWindowFullscreen(SDL_Window *window, Uint32 flags) {
    window_state *state = state_of(window);
    if (!state)
        return real.SetWindowFullscreen(window, flags);
    state->withheld = (state->withheld & ~(Uint32)SDL_WINDOW_FULLSCREEN_DESKTOP) |
                      (flags & SDL_WINDOW_FULLSCREEN_DESKTOP);
    resize(window, state);
    return 0;
}

static int SetWindowDisplayMode(SDL_Window *window, const SDL_DisplayMode *mode) {
    window_state *state = state_of(window);
    if (!state)
        return real.SetWindowDisplayMode(window, mode);
    state->mode = mode ? *mode : (SDL_DisplayMode){0};
    resize(window, state);
    return 0;
}

static int GetWindowDisplayMode(SDL_Window *window, SDL_DisplayMode *mode) {
    if (!state_of(window) || !mode)
        return real.GetWindowDisplayMode(window, mode);
    *mode = full_screen_mode(state_of(window));
    return 0;
}

/* ---- Place, which changes nothing on the screen ---- */

static int settle_place(int place, int size, int desktop_size) {
    return SDL_WINDOWPOS_ISCENTERED(place) || SDL_WINDOWPOS_ISUNDEFINED(place)
               ? (desktop_size - size) / 2
               : place;
}

static void SetWindowPosition(SDL_Window *window, int x, int y) {
    const window_state *state = state_of(window);
    if (state && SDL_WINDOWPOS_ISCENTERED(x))
        x = settle_place(x, state->windowed.x, displays_desktop_mode().w);
    if (state && SDL_WINDOWPOS_ISCENTERED(y))
        y = settle_place(y, state->windowed.y, displays_desktop_mode().h);
    real.SetWindowPosition(window, x, y);
}

SDL_Point windows_corner(SDL_Window *window) {
    SDL_Point corner = {0, 0};
    const window_state *state = state_of(window);
    if (state && !(state->withheld & SDL_WINDOW_FULLSCREEN))
        real.GetWindowPosition(window, &corner.x, &corner.y);
    return corner;
}

static void GetWindowPosition(SDL_Window *window, int *x, int *y) {
    real.GetWindowPosition(window, x, y);
    if (x && state_of(window))
        *x = windows_corner(window).x;
    if (y && state_of(window))
        *y = windows_corner(window).y;
}

/* ---- What there is none of ---- */

static void say_no_gpu(const char *what) {
    static bool has_said;
    if (!has_said)
        sc_log(NULL,
               "the program asks for %s, which scanout-run does not have; if it cannot do "
               "without, choose its software renderer in its own settings",
               what);
    has_said = true;
    real.SetError("There is no %s under scanout-run", what);
}

static int GL_LoadLibrary(const char *path) {
    (void)path;
    say_no_gpu("OpenGL");
    return -1;
}

static SDL_GLContext GL_CreateContext(SDL_Window *window) {
    (void)window;
    say_no_gpu("OpenGL");
    return NULL;
}

/* SDL's would crash, since its dummy driver does not expect a window here. */
static int GL_MakeCurrent(SDL_Window *window, SDL_GLContext context) {
    (void)window;
    return context ? real.SetError("Invalid OpenGL context") : 0;
}

static int Vulkan_LoadLibrary(const char *path) {
    (void)path;
    say_no_gpu("Vulkan");
    return -1;
}

/* ---- A window's life ---- */

/* Many programs ask for OpenGL here and then use only SDL's renderer. */
static SDL_Window *CreateWindow(const char *title, int x, int y, int width, int height,
                                Uint32 flags) {
    const Uint32 withheld = flags & (SDL_WINDOW_FULLSCREEN_DESKTOP | SDL_WINDOW_OPENGL);
    if (flags & SDL_WINDOW_VULKAN) {
        say_no_gpu("Vulkan");
        return NULL;
    }
    window_state *state = calloc(1, sizeof *state);
    if (!state) {
        real.SetError("Out of memory");
        return NULL;
    }
    SDL_DisplayMode mode = displays_desktop_mode();
    bool has_size = (width > 0 && height > 0) || !(flags & SDL_WINDOW_FULLSCREEN);
    *state = (window_state){withheld, .windowed = {has_size ? SDL_max(width, 1) : mode.w,
                                                   has_size ? SDL_max(height, 1) : mode.h}};
    x = settle_place(x, state->windowed.x, mode.w);
    y = settle_place(y, state->windowed.y, mode.h);
    mode = full_screen_mode(state);
    SDL_Window *window = real.CreateWindow(title, x, y, mode.w, mode.h, flags & ~withheld);
    if (!window) {
        free(state);
        return NULL;
    }
    real.SetWindowData(window, STATE_NAME, state);
    newest_id = real.GetWindowID(window);
    bring_to_front(window);
    apply_size(window, state);
    cursor_refresh();
    return window;
}

SDL_Window *windows_create(int width, int height, Uint32 flags) {
    return CreateWindow(NULL, SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED, width, height,
                        flags);
}

/* A program that waits for events would never present, and so never get the front back. */
static void fill_front(void) {
    for (Uint32 id = newest_id; id > 0 && !front; id--)
        bring_to_front(real.GetWindowFromID(id));
    awaits_mouse = true;
    if (front)
        apply_size(front, state_of(front));
    else
        displays_enter(NULL);
}

static void DestroyWindow(SDL_Window *window) {
    window_state *state = state_of(window);
    if (window && window == front)
        front = NULL;
    if (window)
        renderer_forget(window);
    real.DestroyWindow(window); /* which may call the program's event filter */
    free(state);
    if (state && !front)
        fill_front();
}

static void ShowWindow(SDL_Window *window) {
    real.ShowWindow(window);
    if (window)
        bring_to_front(window);
}

static void RaiseWindow(SDL_Window *window) {
    real.RaiseWindow(window);
    if (window)
        bring_to_front(window);
}

static void HideWindow(SDL_Window *window) {
    if (window == front)
        bring_to_front(NULL);
    real.HideWindow(window);
    if (window && !front)
        fill_front();
}

/* ---- Presenting ---- */

static void present(SDL_Window *window, const stage_layout *layout, const SDL_Surface *pixels,
                    const SDL_Rect *parts, int count, bool waits) {
    if (!front)
        bring_to_front(window);
    if (window != front || !(pixels = pixels ? pixels : real.GetWindowSurface(window)))
        return;
    stage_layout whole = {pixels->w,
                          pixels->h,
                          pixels->w,
                          pixels->h,
                          {0, 0, pixels->w, pixels->h},
                          .background = SC_BLACK};
    stage_present(layout ? layout : &whole, pixels, parts, count, waits);
}

void windows_present(SDL_Window *window, const stage_layout *layout, const SDL_Surface *pixels,
                     bool waits) {
    present(window, layout, pixels, NULL, 0, waits);
}

static int UpdateWindowSurfaceRects(SDL_Window *window, const SDL_Rect *parts, int count) {
    int result = real.UpdateWindowSurfaceRects(window, parts, count);
    renderer_settle(window);
    if (result == 0)
        present(window, NULL, NULL, parts, count, false);
    return result;
}

static int UpdateWindowSurface(SDL_Window *window) {
    int result = real.UpdateWindowSurface(window);
    renderer_settle(window);
    if (result == 0)
        present(window, NULL, NULL, NULL, 0, false);
    return result;
}

void windows_attach(void) {
    TAKE(CreateWindow), TAKE(DestroyWindow), TAKE(ShowWindow), TAKE(RaiseWindow), TAKE(HideWindow);
    TAKE(GetKeyboardFocus), TAKE(GetMouseFocus), TAKE(GetWindowFlags);
    TAKE(SetWindowSize), TAKE(SetWindowFullscreen), TAKE(SetWindowDisplayMode),
        TAKE(GetWindowDisplayMode);
    TAKE(SetWindowPosition), TAKE(GetWindowPosition);
    TAKE(GL_LoadLibrary), TAKE(GL_CreateContext), TAKE(GL_MakeCurrent), TAKE(Vulkan_LoadLibrary);
    TAKE(UpdateWindowSurface), TAKE(UpdateWindowSurfaceRects);
}
