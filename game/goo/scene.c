/* Putting a frame together: the liquid, what floats on it, and the interface. */
#include "game.h"

enum { DISH_CHANNEL, INTERFACE_CHANNEL };

/* A picture of fewer pixels is painted twice as large and then reduced, to keep its shapes fine. */
#define SMALLEST_PAINTING (400 * 250)

layout layout_of(const game *play) {
    const sc_screen *shown = sc_get_screen(play->engine);
    return lay_out(sc_v2((float)shown->width, (float)shown->height),
                   play->hand.has_touched && !play->given.demo, play->dish.ground.size);
}

static void draw_liquid(game *play, sc_channel *view, sc_rect area, stage under,
                        const puddle *shown) {
    int zoom = area.width * area.height < SMALLEST_PAINTING ? 2 : 1;
    under.width = zoom * (int)area.width;
    under.height = zoom * (int)area.height;
    under.scale *= (float)zoom;
    sc_error error;
    if (!set_stage(&play->paint, play->engine, &under, &error) ||
        !paint_liquid(&play->paint, play->engine, shown, &error)) {
        sc_quit_with_error(play->engine, "%s", error.message);
        return;
    }
    sc_draw_sprite(view, &(sc_sprite_desc){
                             .texture = play->paint.texture,
                             .x = area.x,
                             .y = area.y,
                             .width = area.width,
                             .height = area.height,
                             .filter = zoom > 1 ? SC_FILTER_BILINEAR : SC_FILTER_NEAREST,
                             .blend = SC_BLEND_OPAQUE,
                         });
}

static void draw_title(game *play, sc_channel *view, const layout *places) {
    int tick = (int)(sc_ticks(play->engine) % (3600 * (uint64_t)TICKS_PER_SECOND));
    float seconds = ((float)tick + sc_tick_fraction(play->engine)) / TICKS_PER_SECOND;
    puddle shown = pose_title(play->title, places, play->screen.state == TITLE, seconds);
    sc_rect area = {0, 0, ceilf(places->picture.x / QUAD) * QUAD, places->picture.y};
    draw_liquid(play, view, area, (stage){.scale = title_scale(places)}, &shown);
    draw_title_faces(view, places, &shown, tick);
}

static void draw_ripples(const game *play, sc_channel *view, const layout *places) {
    for (const ripple *ring = play->ripples; ring < play->ripples + MAX_RIPPLES; ring++) {
        float left = (float)ring->ticks_left / RIPPLE_TICKS;
        if (left > 0)
            sc_ring(view, place_in_picture(places, ring->center),
                    ring->radius * places->scale * (2 - 1.1f * left * left),
                    2 * places->unit * left, sc_with_opacity(OWNER_COLORS[ring->owner], left));
    }
}

static void draw_faces(const world *dish, sc_channel *view, const layout *places) {
    for (int i = 0; i < dish->goo_count; i++) {
        goo owner = dish->goos[i];
        owner.drive = swapped_if(places->is_upright, owner.drive);
        float size =
            dish->ground.span * places->scale * (0.035f + 0.04f * sqrtf(share_of(dish, &owner)));
        if (owner.blobs > 0)
            draw_face(view, place_in_picture(places, owner.face), size, i, &owner,
                      dish->tick + 67 * i);
    }
}

static void draw_dish(game *play, sc_channel *view, const layout *places) {
    const world *dish = &play->dish;
    puddle shown = {dish->earlier, dish->blobs, dish->blob_count,
                    .fraction = play->screen.state == PLAYING ? sc_tick_fraction(play->engine) : 1};
    for (int i = 0; i < dish->goo_count; i++)
        shown.centers[i] = dish->goos[i].center;
    sc_clear(view, BENCH_COLOR);
    draw_liquid(play, view, places->dish,
                (stage){.scale = places->scale, places->is_upright, &dish->ground}, &shown);
    sc_set_clip(view, places->dish);
    draw_ripples(play, view, places);
    draw_faces(dish, view, places);
}

void draw_game(game *play) {
    layout places = layout_of(play);
    sc_channel *view = sc_open_channel(play->engine, DISH_CHANNEL);
    if (play->is_under_way)
        draw_dish(play, view, &places);
    else
        draw_title(play, view, &places);
    sc_close_channel(view);

    view = sc_open_channel(play->engine, INTERFACE_CHANNEL);
    if (play->is_under_way)
        draw_hud(play, view, &places);
    if (play->screen.state == TITLE)
        sc_set_viewport(view, places.title_menu);
    if (shows_menu(play) && play->screen.entered)
        sc_draw_ui(view, play->menu);
    sc_close_channel(view);
}
