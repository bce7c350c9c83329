/* SDL's software renderer stays, but its scaling is slow, and we take that from it in two ways.
 *
 * A window that may have any size shrinks to its renderer's logical size.
 *
 * And most frames are a clear and one stretched copy. Those two are put off, with the copy made at
 * the texture's own size. If nothing else is drawn, that small picture goes to the engine. Any
 * other call first has them done after all, so the window's surface is right whenever it can be
 * seen. */
#include <stdlib.h>

#include "tools/run/module/windows.h"

/* Smaller logical sizes are units of the game's own, and not pixels. */
enum { LEAST_LOGICAL_WIDTH = 128, PRESENTS_TO_HEAR = 3 };

/* The newest renderer's. An older one is left to SDL. */
static struct {
    SDL_Renderer *renderer;
    SDL_Window *window;
    bool has_vsync;
    int draws;        /* on the window, since the last present; clears do not count */
    bool is_busy;     /* the last frame had more than one */
    bool stays_large; /* its logical size changes within a frame, or follows the window's */
    bool must_unshrink;
    int shrinking; /* presents to go until the program has surely heard of the last size */

    bool owes_clear, owes_copy;
    SDL_Color color;
    SDL_Texture *small;  /* a target */
    SDL_Surface *pixels; /* the same */
    SDL_FRect destination;
    bool has_destination;
    stage_layout layout;
} direct;

static bool is_on_window(SDL_Renderer *renderer) {
    return renderer && renderer == direct.renderer && !real.GetRenderTarget(renderer);
}

/* ---- Doing what was put off ---- */

static void clear_with(SDL_Color color) {
    SDL_Color before;
    real.GetRenderDrawColor(direct.renderer, &before.r, &before.g, &before.b, &before.a);
    real.SetRenderDrawColor(direct.renderer, color.r, color.g, color.b, color.a);
    real.RenderClear(direct.renderer);
    real.SetRenderDrawColor(direct.renderer, before.r, before.g, before.b, before.a);
}

static void settle(SDL_Renderer *renderer) {
    if (!(direct.owes_clear || direct.owes_copy) || !is_on_window(renderer))
        return;
    if (direct.owes_clear)
        clear_with(direct.color);
    if (direct.owes_copy)
        real.RenderCopyF(renderer, direct.small, NULL,
                         direct.has_destination ? &direct.destination : NULL);
    direct.owes_clear = direct.owes_copy = false;
}

/* A clear is the same whatever the viewport, and may wait on. Both may wait while a texture is the
 * target, since SDL gives the window its view back. */
static void before_changing_view(SDL_Renderer *renderer) {
    if (direct.owes_copy)
        settle(renderer);
}

static void before_drawing(SDL_Renderer *renderer) {
    direct.draws += is_on_window(renderer);
    settle(renderer);
}

void renderer_settle(SDL_Window *window) {
    if (window && window == direct.window) {
        settle(direct.renderer);
        real.RenderFlush(direct.renderer);
    }
}

void renderer_forget(const SDL_Window *window) {
    if (window && window != direct.window)
        return;
    real.FreeSurface(direct.pixels);
    direct = (__typeof__(direct)){0};
}

/* ---- Putting off ---- */

static int RenderClear(SDL_Renderer *renderer) {
    if (!is_on_window(renderer))
        return real.RenderClear(renderer);
    direct.owes_clear = true;
    direct.owes_copy = false;
    return real.GetRenderDrawColor(renderer, &direct.color.r, &direct.color.g, &direct.color.b,
                                   &direct.color.a);
}

/* False if the viewport would cut it. */
static bool find_place(const SDL_FRect *destination, SDL_Rect *place) {
    SDL_Rect view;
    int logical_width, logical_height, right, bottom;
    real.RenderGetViewport(direct.renderer, &view);
    real.RenderGetLogicalSize(direct.renderer, &logical_width, &logical_height);
    SDL_FRect whole = {0, 0, view.w, view.h};
    if (abs(view.w - logical_width) <= 1 && abs(view.h - logical_height) <= 1) /* it is rounded */
        whole = (SDL_FRect){0, 0, logical_width, logical_height};
    SDL_FRect area = destination ? *destination : whole;
    if (!(area.x >= 0 && area.y >= 0 && area.x + area.w <= whole.w && area.y + area.h <= whole.h))
        return false;
    real.RenderLogicalToWindow(direct.renderer, area.x, area.y, &place->x, &place->y);
    real.RenderLogicalToWindow(direct.renderer, area.x + area.w, area.y + area.h, &right, &bottom);
    place->w = right - place->x;
    place->h = bottom - place->y;
    return place->w > 0 && place->h > 0;
}

static bool plan_copy(SDL_Texture *texture, const SDL_Rect *source, const SDL_FRect *destination,
                      stage_layout *layout) {
    SDL_Rect all = {0}, part;
    SDL_BlendMode blend;
    SDL_ScaleMode filter;
    if (!texture || real.QueryTexture(texture, NULL, NULL, &all.w, &all.h) != 0 ||
        !real.IntersectRect(source ? source : &all, &all, &part) ||
        real.GetTextureBlendMode(texture, &blend) != 0 ||
        real.GetTextureScaleMode(texture, &filter) != 0 ||
        real.RenderIsClipEnabled(direct.renderer))
        return false;
    SDL_Color back = direct.owes_clear ? direct.color : (SDL_Color){0};
    *layout = (stage_layout){part.w, part.h, .background = SC_RGB(back.r, back.g, back.b),
                             .is_smooth = filter != SDL_ScaleModeNearest};
    real.GetWindowSize(direct.window, &layout->window_width, &layout->window_height);
    if (!find_place(destination, &layout->place))
        return false;
    SDL_Rect place = layout->place;
    int64_t area = (int64_t)place.w * place.h;
    bool covers_window = place.w >= layout->window_width && place.h >= layout->window_height;
    bool hides_the_rest =
        (direct.owes_clear && !direct.owes_copy) || (covers_window && blend == SDL_BLENDMODE_NONE);
    return hides_the_rest && (place.w != part.w || place.h != part.h) &&
           (int64_t)part.w * part.h <= 4 * area &&
           4 * area >= (int64_t)layout->window_width * layout->window_height &&
           SDL_max(part.w, part.h) <= SC_MAX_TEXTURE_SIZE;
}

static bool make_small(int width, int height) {
    if (direct.small && direct.pixels && direct.pixels->w == width && direct.pixels->h == height)
        return true;
    if (direct.small)
        real.DestroyTexture(direct.small);
    real.FreeSurface(direct.pixels);
    direct.small = real.CreateTexture(direct.renderer, SDL_PIXELFORMAT_RGB888,
                                      SDL_TEXTUREACCESS_TARGET, width, height);
    direct.pixels = real.CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_RGB888);
    return direct.small && direct.pixels;
}

static bool put_off_copy(SDL_Renderer *renderer, SDL_Texture *texture, const SDL_Rect *source,
                         const SDL_FRect *destination) {
    stage_layout layout;
    if (direct.is_busy || direct.draws > 0 || !is_on_window(renderer) ||
        !plan_copy(texture, source, destination, &layout))
        return false;
    direct.owes_copy = false; /* an earlier frame's is hidden by this one */
    if (!make_small(layout.width, layout.height) ||
        real.SetRenderTarget(renderer, direct.small) != 0)
        return false;
    if (direct.owes_clear)
        clear_with(direct.color);
    direct.owes_copy = real.RenderCopy(renderer, texture, source, NULL) == 0 &&
                       real.RenderReadPixels(renderer, NULL, SDL_PIXELFORMAT_RGB888,
                                             direct.pixels->pixels, direct.pixels->pitch) == 0;
    real.SetRenderTarget(renderer, NULL);
    real.SetTextureScaleMode(direct.small,
                             layout.is_smooth ? SDL_ScaleModeLinear : SDL_ScaleModeNearest);
    direct.has_destination = destination != NULL;
    direct.destination = destination ? *destination : (SDL_FRect){0};
    direct.layout = layout;
    direct.draws += direct.owes_copy;
    return direct.owes_copy;
}

static int RenderCopyF(SDL_Renderer *renderer, SDL_Texture *texture, const SDL_Rect *source,
                       const SDL_FRect *destination) {
    if (put_off_copy(renderer, texture, source, destination))
        return 0;
    if (texture) /* or it is an error, which some programs make in every frame */
        before_drawing(renderer);
    return real.RenderCopyF(renderer, texture, source, destination);
}

#define AS_FLOATS(area) ((area) ? &(SDL_FRect){(area)->x, (area)->y, (area)->w, (area)->h} : NULL)

static int RenderCopy(SDL_Renderer *renderer, SDL_Texture *texture, const SDL_Rect *source,
                      const SDL_Rect *destination) {
    return RenderCopyF(renderer, texture, source, AS_FLOATS(destination));
}

static int RenderCopyExF(SDL_Renderer *renderer, SDL_Texture *texture, const SDL_Rect *source,
                         const SDL_FRect *destination, double angle, const SDL_FPoint *center,
                         SDL_RendererFlip flip) {
    if (angle == 0 && flip == SDL_FLIP_NONE)
        return RenderCopyF(renderer, texture, source, destination);
    before_drawing(renderer);
    return real.RenderCopyExF(renderer, texture, source, destination, angle, center, flip);
}

static int RenderCopyEx(SDL_Renderer *renderer, SDL_Texture *texture, const SDL_Rect *source,
                        const SDL_Rect *destination, double angle, const SDL_Point *center,
                        SDL_RendererFlip flip) {
    return RenderCopyExF(renderer, texture, source, AS_FLOATS(destination), angle,
                         center ? &(SDL_FPoint){center->x, center->y} : NULL, flip);
}

/* ---- All else that touches the window's pixels, or moves the view ---- */

// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses)
#define LIST(...) __VA_ARGS__
#define OTHER_CALLS(X) \
    X(before_drawing, RenderDrawPoint, (int x, int y), (x, y)) \
    X(before_drawing, RenderDrawPointF, (float x, float y), (x, y)) \
    X(before_drawing, RenderDrawPoints, (const SDL_Point *items, int count), (items, count)) \
    X(before_drawing, RenderDrawPointsF, (const SDL_FPoint *items, int count), (items, count)) \
    X(before_drawing, RenderDrawLine, (int x, int y, int x2, int y2), (x, y, x2, y2)) \
    X(before_drawing, RenderDrawLineF, (float x, float y, float x2, float y2), (x, y, x2, y2)) \
    X(before_drawing, RenderDrawLines, (const SDL_Point *items, int count), (items, count)) \
    X(before_drawing, RenderDrawLinesF, (const SDL_FPoint *items, int count), (items, count)) \
    X(before_drawing, RenderDrawRect, (const SDL_Rect *area), (area)) \
    X(before_drawing, RenderDrawRectF, (const SDL_FRect *area), (area)) \
    X(before_drawing, RenderDrawRects, (const SDL_Rect *items, int count), (items, count)) \
    X(before_drawing, RenderDrawRectsF, (const SDL_FRect *items, int count), (items, count)) \
    X(before_drawing, RenderFillRect, (const SDL_Rect *area), (area)) \
    X(before_drawing, RenderFillRectF, (const SDL_FRect *area), (area)) \
    X(before_drawing, RenderFillRects, (const SDL_Rect *items, int count), (items, count)) \
    X(before_drawing, RenderFillRectsF, (const SDL_FRect *items, int count), (items, count)) \
    X(before_drawing, RenderGeometry, \
      (SDL_Texture *texture, const SDL_Vertex *items, int count, const int *indices, int used), \
      (texture, items, count, indices, used)) \
    X(before_drawing, RenderGeometryRaw, \
      (SDL_Texture *texture, const float *xy, int xy_step, const SDL_Color *colors, int color_step, \
       const float *uv, int uv_step, int count, const void *indices, int used, int index_size), \
      (texture, xy, xy_step, colors, color_step, uv, uv_step, count, indices, used, index_size)) \
    X(settle, RenderReadPixels, (const SDL_Rect *area, Uint32 format, void *pixels, int pitch), \
      (area, format, pixels, pitch)) \
    X(before_changing_view, RenderSetViewport, (const SDL_Rect *area), (area)) \
    X(before_changing_view, RenderSetClipRect, (const SDL_Rect *area), (area)) \
    X(before_changing_view, RenderSetScale, (float x, float y), (x, y)) \
    X(before_changing_view, RenderSetIntegerScale, (SDL_bool on), (on))

#define DEFINE_OTHER(first, name, parameters, arguments) \
    static int name(SDL_Renderer *renderer, LIST parameters) { \
        first(renderer); \
        return real.name(renderer, LIST arguments); \
    }
#define TAKE_OTHER(first, name, parameters, arguments) TAKE(name);
OTHER_CALLS(DEFINE_OTHER)
// NOLINTEND(bugprone-macro-parentheses)
// clang-format on

static int RenderSetLogicalSize(SDL_Renderer *renderer, int width, int height) {
    int old_width = 0, old_height = 0;
    if (!is_on_window(renderer))
        return real.RenderSetLogicalSize(renderer, width, height);
    real.RenderGetLogicalSize(renderer, &old_width, &old_height);
    before_changing_view(renderer);
    int result = real.RenderSetLogicalSize(renderer, width, height);
    if (result != 0 || direct.stays_large || (width == old_width && height == old_height))
        return result;
    /* A new size would lose what has been drawn; and a part of the window's would shrink for ever.
     */
    bool follows_window = direct.shrinking > 0 && width > 0 && width < old_width;
    direct.stays_large = direct.must_unshrink = direct.draws > 0 || follows_window;
    direct.shrinking = PRESENTS_TO_HEAR;
    if (!direct.stays_large)
        windows_shrink(direct.window, width >= LEAST_LOGICAL_WIDTH && height > 0 ? width : 0,
                       height);
    return result;
}

/* ---- A renderer's life ---- */

static void RenderPresent(SDL_Renderer *renderer) {
    bool is_direct = renderer && renderer == direct.renderer;
    if (is_direct && !direct.owes_copy)
        settle(renderer);
    real.RenderPresent(renderer);
    SDL_Window *window = renderer ? real.RenderGetWindow(renderer) : NULL;
    bool is_small = is_direct && direct.owes_copy;
    if (window)
        windows_present(window, is_small ? &direct.layout : NULL, is_small ? direct.pixels : NULL,
                        !is_direct || direct.has_vsync);
    if (!is_direct)
        return;
    direct.is_busy = direct.draws > 1;
    direct.draws = 0;
    direct.shrinking -= direct.shrinking > 0;
    if (direct.must_unshrink)
        windows_shrink(window, 0, 0);
    direct.must_unshrink = false;
}

static int find_software_driver(void) {
    SDL_RendererInfo driver;
    for (int index = 0; index < real.GetNumRenderDrivers(); index++)
        if (real.GetRenderDriverInfo(index, &driver) == 0 && (driver.flags & SDL_RENDERER_SOFTWARE))
            return index;
    return -1;
}

static SDL_Renderer *CreateRenderer(SDL_Window *window, int index, Uint32 flags) {
    (void)index;
    bool has_vsync =
        real.GetHintBoolean(SDL_HINT_RENDER_VSYNC, (flags & SDL_RENDERER_PRESENTVSYNC) != 0);
    SDL_Renderer *renderer =
        real.CreateRenderer(window, find_software_driver(), SDL_RENDERER_SOFTWARE);
    if (!renderer)
        return NULL;
    real.RenderSetVSync(renderer, 0); /* SDL's own would be a sleep */
    renderer_settle(direct.window);
    renderer_forget(NULL);
    direct.renderer = renderer;
    direct.window = window;
    direct.has_vsync = has_vsync;
    return renderer;
}

static int CreateWindowAndRenderer(int width, int height, Uint32 flags, SDL_Window **window,
                                   SDL_Renderer **renderer) {
    *window = windows_create(width, height, flags);
    *renderer = *window ? CreateRenderer(*window, -1, 0) : NULL;
    return *renderer ? 0 : -1;
}

static void DestroyRenderer(SDL_Renderer *renderer) {
    SDL_Window *window = renderer && renderer == direct.renderer ? direct.window : NULL;
    if (window)
        renderer_forget(window);
    real.DestroyRenderer(renderer);
    windows_shrink(window, 0, 0);
}

static int RenderSetVSync(SDL_Renderer *renderer, int on) {
    if (renderer && renderer == direct.renderer)
        direct.has_vsync = on;
    return real.RenderSetVSync(renderer, 0);
}

static int GetRendererInfo(SDL_Renderer *renderer, SDL_RendererInfo *info) {
    int result = real.GetRendererInfo(renderer, info);
    if (result == 0 && renderer == direct.renderer)
        info->flags = (info->flags & ~(Uint32)SDL_RENDERER_PRESENTVSYNC) |
                      (direct.has_vsync ? SDL_RENDERER_PRESENTVSYNC : 0);
    return result;
}

void renderer_attach(void) {
    TAKE(CreateRenderer), TAKE(CreateWindowAndRenderer), TAKE(DestroyRenderer),
        TAKE(GetRendererInfo);
    TAKE(RenderSetVSync), TAKE(RenderSetLogicalSize), TAKE(RenderClear), TAKE(RenderPresent);
    TAKE(RenderCopy), TAKE(RenderCopyF), TAKE(RenderCopyEx), TAKE(RenderCopyExF);
    OTHER_CALLS(TAKE_OTHER)
}
