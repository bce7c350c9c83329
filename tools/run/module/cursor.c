/* Cursors. SDL's dummy driver has none, so an SDL_Cursor here is a cursor_image. */
#include <stdlib.h>

#include "tools/run/module/events.h"
#include "tools/run/module/stage.h"

/* SDL ignores a cursor that has been freed, and programs count on that. So we keep a list. */
static cursor_image arrow; /* the first in it */
static cursor_image *chosen = &arrow;
static bool is_hidden;

void cursor_refresh(void) {
    stage_set_cursor(is_hidden || mouse_is_relative() ? NULL : chosen);
}

static cursor_image *add(int width, int height, int hot_x, int hot_y) {
    cursor_image *cursor = calloc(1, sizeof *cursor + (size_t)width * height * sizeof(sc_color));
    if (!cursor) {
        real.SetError("Out of memory");
        return NULL;
    }
    *cursor = (cursor_image){width, height, hot_x, hot_y, arrow.next};
    arrow.next = cursor;
    return cursor;
}

/* NULL for the arrow, and for what is no cursor. */
static cursor_image **link_to(const SDL_Cursor *cursor) {
    for (cursor_image **link = &arrow.next; *link; link = &(*link)->next)
        if (*link == (const cursor_image *)cursor)
            return link;
    return NULL;
}

static cursor_image *create(int width, int height, int hot_x, int hot_y) {
    if (width < 1 || height < 1 || SDL_max(width, height) > SC_MAX_TEXTURE_SIZE || hot_x < 0 ||
        hot_y < 0 || hot_x >= width || hot_y >= height) {
        real.SetError("The cursor has no size, or its hot spot lies outside it");
        return NULL;
    }
    return add(width, height, hot_x, hot_y);
}

/* What would invert the screen is black. */
static SDL_Cursor *CreateCursor(const Uint8 *data, const Uint8 *mask, int width, int height,
                                int hot_x, int hot_y) {
    cursor_image *cursor = create(data && mask ? (width + 7) & ~7 : 0, height, hot_x, hot_y);
    for (int i = 0; cursor && i < cursor->width * height; i++) {
        int bit = 0x80 >> i % 8;
        cursor->pixels[i] = data[i / 8] & bit ? SC_BLACK : mask[i / 8] & bit ? SC_WHITE : 0;
    }
    return (SDL_Cursor *)cursor;
}

static SDL_Cursor *CreateColorCursor(SDL_Surface *surface, int hot_x, int hot_y) {
    SDL_Surface *plain = real.ConvertSurfaceFormat(surface, SDL_PIXELFORMAT_ARGB8888, 0);
    cursor_image *cursor = plain ? create(plain->w, plain->h, hot_x, hot_y) : NULL;
    if (cursor)
        real.ConvertPixels(plain->w, plain->h, SDL_PIXELFORMAT_ARGB8888, plain->pixels,
                           plain->pitch, SDL_PIXELFORMAT_ARGB8888, cursor->pixels,
                           plain->w * (int)sizeof(sc_color));
    real.FreeSurface(plain);
    return (SDL_Cursor *)cursor;
}

/* Each is the arrow. */
static SDL_Cursor *CreateSystemCursor(SDL_SystemCursor shape) {
    (void)shape;
    return (SDL_Cursor *)add(0, 0, 0, 0);
}

static void SetCursor(SDL_Cursor *cursor) {
    if (cursor == (SDL_Cursor *)&arrow || link_to(cursor))
        chosen = (cursor_image *)cursor;
    cursor_refresh();
}

static SDL_Cursor *GetCursor(void) {
    return (SDL_Cursor *)chosen;
}

static SDL_Cursor *GetDefaultCursor(void) {
    return (SDL_Cursor *)&arrow;
}

static void FreeCursor(SDL_Cursor *cursor) {
    cursor_image **link = link_to(cursor);
    if (!link)
        return;
    if (cursor == GetCursor())
        SetCursor(GetDefaultCursor());
    *link = (*link)->next;
    free(cursor);
}

void cursor_forget(void) {
    is_hidden = false;
    SetCursor(GetDefaultCursor());
}

static int ShowCursor(int toggle) {
    int was_shown = !is_hidden;
    if (toggle >= 0)
        is_hidden = toggle == 0;
    cursor_refresh();
    return was_shown;
}

void cursor_attach(void) {
    TAKE(CreateCursor), TAKE(CreateColorCursor), TAKE(CreateSystemCursor), TAKE(FreeCursor);
    TAKE(SetCursor), TAKE(GetCursor), TAKE(GetDefaultCursor), TAKE(ShowCursor);
}
