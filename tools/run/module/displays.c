/* The one display that programs see. A mode's size is had by scaling, and its rate for real. */
#include <math.h>
#include <stdlib.h>

#include "tools/run/module/host.h"
#include "tools/run/module/windows.h"

static const SDL_Point usual_sizes[] = {{1920, 1080}, {1600, 900}, {1280, 1024}, {1280, 720},
                                        {1024, 768},  {960, 540},  {800, 600},   {640, 480},
                                        {640, 360},   {320, 240},  {320, 200}};

static SDL_DisplayMode modes[1 + MAX_DESKTOP_MODES + SDL_arraysize(usual_sizes)];
static int mode_count;
static SDL_DisplayMode entered; /* no size: the desktop's */

SDL_DisplayMode displays_desktop_mode(void) {
    const sc_screen *screen = &host_start()->screen;
    return (SDL_DisplayMode){SDL_PIXELFORMAT_RGB888, screen->width, screen->height,
                             (int)lroundf(screen->refresh_hz), NULL};
}

/* SDL's order: the largest and fastest first. */
static int compare_modes(const void *first, const void *second) {
    const SDL_DisplayMode *one = first, *other = second;
    return one->w != other->w   ? other->w - one->w
           : one->h != other->h ? other->h - one->h
                                : other->refresh_rate - one->refresh_rate;
}

static void add_mode(int width, int height, float refresh_hz) {
    SDL_DisplayMode added = {SDL_PIXELFORMAT_RGB888, width, height, (int)lroundf(refresh_hz), NULL};
    bool is_wanted = mode_count == 0 || (width <= modes[0].w && height <= modes[0].h);
    for (int i = 0; i < mode_count; i++)
        is_wanted &= compare_modes(&added, &modes[i]) != 0;
    if (is_wanted)
        modes[mode_count++] = added;
}

/* False, with SDL's own error, if the program has asked for no display. */
static bool has_display(int index) {
    if (real.GetNumDisplayModes(index) < 0)
        return false;
    if (mode_count > 0)
        return true;
    const desktop *found = host_start();
    const sc_screen *screen = &found->screen;
    add_mode(screen->width, screen->height, screen->refresh_hz);
    for (const sc_mode *mode = found->modes; mode < found->modes + found->mode_count; mode++) {
        bool is_present_size =
            mode->width == screen->display_width && mode->height == screen->display_height;
        if (is_present_size && !mode->interlaced)
            add_mode(screen->width, screen->height, mode->refresh_hz);
        else
            add_mode(mode->width, mode->height, screen->refresh_hz);
    }
    for (size_t i = 0; i < SDL_arraysize(usual_sizes); i++)
        add_mode(usual_sizes[i].x, usual_sizes[i].y, screen->refresh_hz);
    qsort(modes, (size_t)mode_count, sizeof *modes, compare_modes);
    return true;
}

static void set_rate(sc_engine *engine, void *argument) {
    int hertz = *(const int *)argument;
    sc_set_mode(engine, hertz ? &(sc_mode){.refresh_hz = (float)hertz} : NULL, &(sc_error){""});
}

void displays_enter(const SDL_DisplayMode *mode) {
    static int last_rate;
    entered = mode ? *mode : (SDL_DisplayMode){0};
    int rate =
        mode && mode->refresh_rate != displays_desktop_mode().refresh_rate ? mode->refresh_rate : 0;
    if (rate != last_rate)
        host_call(set_rate, &rate);
    last_rate = rate;
}

static int GetNumDisplayModes(int display) {
    return has_display(display) ? mode_count : -1;
}

static int give(SDL_DisplayMode *to, SDL_DisplayMode mode) {
    if (to)
        *to = mode;
    return 0;
}

static int GetDisplayMode(int display, int index, SDL_DisplayMode *mode) {
    if (!has_display(display))
        return -1;
    if (index < 0 || index >= mode_count)
        return real.SetError("index must be in the range of 0 - %d", mode_count - 1);
    return give(mode, modes[index]);
}

static int GetDesktopDisplayMode(int display, SDL_DisplayMode *mode) {
    return has_display(display) ? give(mode, displays_desktop_mode()) : -1;
}

static int GetCurrentDisplayMode(int display, SDL_DisplayMode *mode) {
    return has_display(display) ? give(mode, entered.w ? entered : displays_desktop_mode()) : -1;
}

/* The smallest that is large enough, and of those the nearest in rate. */
static SDL_DisplayMode *GetClosestDisplayMode(int display, const SDL_DisplayMode *wanted,
                                              SDL_DisplayMode *closest) {
    if (!has_display(display) || !wanted || !closest)
        return real.GetClosestDisplayMode(display, wanted, closest);
    int rate = wanted->refresh_rate ? wanted->refresh_rate : displays_desktop_mode().refresh_rate;
    const SDL_DisplayMode *best = NULL;
    for (const SDL_DisplayMode *mode = modes; mode < modes + mode_count; mode++)
        if (mode->w >= wanted->w && mode->h >= wanted->h &&
            (!best || mode->w != best->w || mode->h != best->h ||
             abs(mode->refresh_rate - rate) < abs(best->refresh_rate - rate)))
            best = mode;
    if (!best) {
        real.SetError("Couldn't find display mode match");
        return NULL;
    }
    *closest = *best;
    return closest;
}

static int GetDisplayBounds(int display, SDL_Rect *bounds) {
    SDL_DisplayMode mode;
    if (!bounds || GetCurrentDisplayMode(display, &mode) != 0)
        return real.GetDisplayBounds(display, bounds);
    *bounds = (SDL_Rect){0, 0, mode.w, mode.h};
    return 0;
}

static int GetDisplayUsableBounds(int display, SDL_Rect *bounds) {
    return GetDisplayBounds(display, bounds);
}

void displays_attach(void) {
    TAKE(GetNumDisplayModes), TAKE(GetDisplayMode), TAKE(GetClosestDisplayMode);
    TAKE(GetDesktopDisplayMode), TAKE(GetCurrentDisplayMode), TAKE(GetDisplayBounds),
        TAKE(GetDisplayUsableBounds);
}
