/* Putting a frame together: the liquid, what floats on it, and the interface. */
#include "game.h"

enum { DISH_CHANNEL, INTERFACE_CHANNEL };

/* A narrower dish is painted twice as large and then reduced, to keep its shapes fine. */
#define NARROWEST_PAINTING 480

layout layout_of(const sc_engine *engine) {
    const sc_screen *shown = sc_get_screen(engine);
    sc_vec2 picture = sc_v2(larger((float)shown->width, 1), larger((float)shown->height, 1));
    float width = ceilf(smaller(picture.x, picture.y * DISH_SHAPE) / QUAD) * QUAD;
    float height = roundf(width / DISH_SHAPE);
    return (layout){
        .picture = picture,
        .dish = {floorf((picture.x - width) / 2), floorf((picture.y - height) / 2), width, height},
        .unit = smaller(picture.x / 320, picture.y / 240),
    };
}

sc_vec2 place_in_picture(const game *play, const layout *places, sc_vec2 position) {
    return move_by(sc_v2(places->dish.x, places->dish.y), position,
                   places->dish.width / play->dish.size.x);
}

static puddle puddle_to_show(game *play) {
    float fraction = sc_tick_fraction(play->engine);
    if (play->screen.state == TITLE) {
        pose_title(play->title, ((float)play->screen.ticks + fraction) / TICKS_PER_SECOND);
        return (puddle){play->title, play->title, TITLE_BLOBS, 1, TITLE_WIDTH};
    }
    const world *dish = &play->dish;
    return (puddle){dish->earlier, dish->blobs, dish->blob_count,
                    play->screen.state == PLAYING ? fraction : 1, dish->size.x};
}

static bool draw_liquid(game *play, sc_channel *view, sc_rect area, sc_error *error) {
    int zoom = area.width < NARROWEST_PAINTING ? 2 : 1;
    puddle shown = puddle_to_show(play);
    if (!resize_liquid(&play->paint, play->engine, zoom * (int)area.width, zoom * (int)area.height,
                       error) ||
        !paint_liquid(&play->paint, play->engine, &shown, error))
        return false;
    sc_draw_sprite(view, &(sc_sprite_desc){
                             .texture = play->paint.texture,
                             .x = area.x,
                             .y = area.y,
                             .width = area.width,
                             .height = area.height,
                             .filter = zoom > 1 ? SC_FILTER_BILINEAR : SC_FILTER_NEAREST,
                             .blend = SC_BLEND_OPAQUE,
                         });
    return true;
}

static void draw_ripples(const game *play, sc_channel *view, const layout *places) {
    float scale = places->dish.width / play->dish.size.x;
    for (const ripple *ring = play->ripples; ring < play->ripples + MAX_RIPPLES; ring++) {
        float left = (float)ring->ticks_left / RIPPLE_TICKS;
        if (left > 0)
            sc_ring(view, place_in_picture(play, places, ring->center),
                    ring->radius * scale * (2 - 1.4f * left * left), 2 * places->unit * left,
                    sc_with_opacity(OWNER_COLORS[ring->owner], left));
    }
}

static void draw_faces(const game *play, sc_channel *view, const layout *places) {
    const world *dish = &play->dish;
    for (int i = 0; i < dish->goo_count; i++) {
        const goo *owner = &dish->goos[i];
        float size = places->dish.height * (0.03f + 0.04f * sqrtf(share_of(dish, owner)));
        if (owner->blobs > 0)
            draw_face(view, place_in_picture(play, places, owner->face), size, owner,
                      dish->tick + 67 * i);
    }
}

void draw_game(game *play) {
    layout places = layout_of(play->engine);
    sc_channel *view = sc_open_channel(play->engine, DISH_CHANNEL);
    sc_error error;
    if (!draw_liquid(play, view, places.dish, &error))
        sc_quit_with_error(play->engine, "%s", error.message);
    if (play->screen.state == TITLE) {
        draw_title_faces(view, &places, (int)play->screen.ticks);
    } else {
        draw_ripples(play, view, &places);
        draw_faces(play, view, &places);
    }
    sc_close_channel(view);

    view = sc_open_channel(play->engine, INTERFACE_CHANNEL);
    draw_interface(play, view, &places);
    sc_close_channel(view);
}
