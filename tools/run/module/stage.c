#include "tools/run/module/stage.h"

#include <math.h>
#include <stdlib.h>

#include "tools/run/module/host.h"
#include "tools/run/module/message_box.h"

/* Under the host's lock. */
static struct {
    stage_layout layout;
    uint32_t *pixels; /* NULL until something is presented */
    bool has_new_pixels;
    const cursor_image *cursor;
    bool has_new_cursor;
} shared;

static struct {
    sc_picture users; /* what the options ask for */
    bool is_refitting, has_pointed;
    stage_layout fitted;
    bool is_alone; /* the pixels are the engine's picture; or else the window is */
    sc_texture texture, cursor;
} own;

/* ---- The program ---- */

static void copy_part(const SDL_Surface *surface, SDL_Rect part) {
    int width = shared.layout.width;
    if (!real.IntersectRect(&part, &(SDL_Rect){0, 0, width, shared.layout.height}, &part))
        return;
    const char *from = (const char *)surface->pixels + (ptrdiff_t)part.y * surface->pitch +
                       (ptrdiff_t)part.x * surface->format->BytesPerPixel;
    real.ConvertPixels(part.w, part.h, surface->format->format, from, surface->pitch,
                       SDL_PIXELFORMAT_RGB888, shared.pixels + (ptrdiff_t)part.y * width + part.x,
                       width * (int)sizeof *shared.pixels);
}

void stage_present(const stage_layout *layout, const SDL_Surface *surface, const SDL_Rect *parts,
                   int count, bool waits) {
    host_lock();
    if (!shared.pixels || layout->width != shared.layout.width ||
        layout->height != shared.layout.height) {
        free(shared.pixels);
        bool fits = SDL_max(layout->window_width, layout->window_height) <= SC_MAX_TEXTURE_SIZE;
        shared.pixels =
            fits ? calloc((size_t)layout->width * layout->height, sizeof *shared.pixels) : NULL;
        parts = NULL;
    }
    shared.layout = *layout;
    if (shared.pixels && !parts)
        copy_part(surface, (SDL_Rect){0, 0, layout->width, layout->height});
    for (int i = 0; shared.pixels && parts && i < count; i++)
        copy_part(surface, parts[i]);
    shared.has_new_pixels = true;
    host_present(waits);
    host_unlock();
}

void stage_set_window_size(int width, int height) {
    host_lock();
    if (!shared.pixels)
        shared.layout =
            (stage_layout){width, height, width, height, .place = {0, 0, width, height}};
    host_unlock();
}

void stage_set_cursor(const cursor_image *cursor) {
    host_lock();
    if (cursor != shared.cursor) {
        shared.cursor = cursor;
        shared.has_new_cursor = true;
        host_redraw();
    }
    host_unlock();
}

/* ---- Fitting the engine's picture ---- */

static bool is_near(int length, int other, int whole) {
    return abs(length - other) <= 1 + whole / 100;
}

/* Where the engine's scaler would put the pixels just where the program does, it gets the job. */
static bool can_be_alone(const stage_layout *layout, sc_scaling *scaling) {
    SDL_Rect place = layout->place;
    int width = layout->window_width, height = layout->window_height;
    bool fills_width = is_near(place.w, width, width),
         fills_height = is_near(place.h, height, height);
    if (!is_near(2 * place.x + place.w, width, width) ||
        !is_near(2 * place.y + place.h, height, height) ||
        (layout->background != SC_BLACK && !(fills_width && fills_height)))
        return false;
    if (fills_width || fills_height)
        return true;
    int factor = SDL_min(width / layout->width, height / layout->height);
    bool is_whole = place.w == factor * layout->width && place.h == factor * layout->height;
    if (is_whole && *scaling == SC_SCALE_FIT)
        *scaling = SC_SCALE_INTEGER;
    return is_whole;
}

void stage_open(sc_engine *engine) {
    own.users = sc_get_picture(engine);
}

void stage_fit_picture(sc_engine *engine) {
    host_lock();
    stage_layout layout = shared.layout;
    host_unlock();
    if (layout.width == 0 ||
        SDL_max(layout.window_width, layout.window_height) > SC_MAX_TEXTURE_SIZE)
        return;
    sc_picture picture = own.users;
    float aspect = (float)layout.place.w * (float)layout.height /
                   ((float)layout.place.h * (float)layout.width);
    bool is_alone = aspect <= 16 && can_be_alone(&layout, &picture.scaling);
    picture.width = is_alone ? layout.width : layout.window_width;
    picture.height = is_alone ? layout.height : layout.window_height;
    picture.pixel_aspect = is_alone && fabsf(aspect - 1) > 0.005f ? aspect : 0;

    const sc_screen *screen = sc_get_screen(engine);
    bool shrinks = picture.width * picture.height > screen->display_width * screen->display_height;
    if (picture.scaler == SC_SCALER_AUTO && (shrinks || (is_alone && layout.is_smooth)))
        picture.scaler = SC_SCALER_SHARP;
    own.is_refitting = true;
    sc_set_picture(engine, &picture, NULL);
    own.is_refitting = false;
    own.fitted = layout;
    own.is_alone = is_alone;
}

bool stage_is_refitting(void) {
    return own.is_refitting;
}

/* ---- Coordinates ---- */

sc_vec2 stage_window_size(const sc_engine *engine) {
    const stage_layout *layout = own.fitted.width ? &own.fitted : &shared.layout;
    const sc_screen *screen = sc_get_screen(engine);
    return layout->width ? sc_v2(layout->window_width, layout->window_height)
                         : sc_v2(SDL_max(screen->width, 1), SDL_max(screen->height, 1));
}

/* The picture's corner in the window, and the size there of one of its pixels. */
static sc_rect picture_in_window(const sc_engine *engine) {
    const SDL_Rect *place = &own.fitted.place;
    const sc_screen *screen = sc_get_screen(engine);
    sc_vec2 window = stage_window_size(engine);
    if (!own.is_alone)
        return (sc_rect){0, 0, window.x / SDL_max(screen->width, 1),
                         window.y / SDL_max(screen->height, 1)};
    return (sc_rect){place->x, place->y, (float)place->w / own.fitted.width,
                     (float)place->h / own.fitted.height};
}

sc_vec2 stage_to_window(const sc_engine *engine, sc_vec2 in_picture) {
    sc_rect pixel = picture_in_window(engine);
    return sc_v2(pixel.x + in_picture.x * pixel.width, pixel.y + in_picture.y * pixel.height);
}

sc_vec2 stage_to_picture(const sc_engine *engine, sc_vec2 in_window) {
    sc_rect pixel = picture_in_window(engine);
    return sc_v2((in_window.x - pixel.x) / pixel.width, (in_window.y - pixel.y) / pixel.height);
}

/* ---- Drawing ---- */

void stage_note_pointer(void) {
    own.has_pointed = true;
    if (shared.cursor)
        host_redraw();
}

static void take_pixels(sc_engine *engine) {
    int width = shared.layout.width, height = shared.layout.height;
    /* If another size has come since the fitting, another frame is owed. */
    if (!shared.has_new_pixels || !shared.pixels || width != own.fitted.width ||
        height != own.fitted.height)
        return;
    shared.has_new_pixels = false;
    if (sc_texture_width(engine, own.texture) != width ||
        sc_texture_height(engine, own.texture) != height) {
        sc_destroy_texture(engine, own.texture);
        sc_texture_desc desc = {width, height, SC_TEXTURE_STREAMING, .format = SC_PIXELS_XRGB8888};
        own.texture = sc_create_texture(engine, &desc, NULL);
    }
    sc_update_texture(engine, own.texture, shared.pixels, 0, NULL);
}

static void draw_window(sc_channel *view) {
    if (own.is_alone) {
        sc_sprite(view, own.texture, 0, 0);
        return;
    }
    SDL_Rect place = own.fitted.place;
    sc_clear(view, own.fitted.background);
    sc_draw_sprite(view, &(sc_sprite_desc){own.texture, .x = place.x, .y = place.y,
                                           .width = place.w, .height = place.h,
                                           .filter = own.fitted.is_smooth ? SC_FILTER_BILINEAR
                                                                          : SC_FILTER_NEAREST});
}

/* It has the window's pixels, which may be finer than the picture's. */
static void draw_cursor(sc_engine *engine, sc_channel *view, bool has_box) {
    const cursor_image *cursor = shared.cursor;
    bool is_arrow = has_box || (cursor && cursor->width == 0);
    sc_show_pointer(engine, is_arrow);
    if ((!cursor && !has_box) || !own.has_pointed)
        return;
    if (own.is_alone && own.fitted.place.w > own.fitted.width)
        view = sc_open_interface(engine);
    if (is_arrow)
        return;
    if (shared.has_new_cursor) {
        sc_destroy_texture(engine, own.cursor);
        sc_texture_desc desc = {cursor->width, cursor->height, .pixels = cursor->pixels};
        own.cursor = sc_create_texture(engine, &desc, NULL);
        shared.has_new_cursor = false;
    }
    sc_mouse mouse = sc_get_mouse(engine);
    sc_vec2 tip = stage_to_window(engine, sc_v2(mouse.x, mouse.y));
    sc_vec2 low = sc_v2(floorf(tip.x) - cursor->hot_x, floorf(tip.y) - cursor->hot_y);
    sc_vec2 high = sc_vec2_add(low, sc_v2(cursor->width, cursor->height));
    low = sc_picture_to_world(view, stage_to_picture(engine, low));
    high = sc_picture_to_world(view, stage_to_picture(engine, high));
    sc_draw_sprite(view, &(sc_sprite_desc){own.cursor, .x = low.x, .y = low.y,
                                           .width = high.x - low.x, .height = high.y - low.y});
}

void stage_draw(sc_engine *engine) {
    sc_channel *view = sc_open_channel(engine, 0);
    host_lock();
    take_pixels(engine);
    if (own.texture.id)
        draw_window(view);
    draw_cursor(engine, view, message_box_draw(engine));
    host_unlock();
}
