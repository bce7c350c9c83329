/* Splitting the screen, and the order in which a view is drawn. */
#include "frame.h"

#include "../ui/marks.h"
#include "../view/actors.h"
#include "../view/camera.h"
#include "../view/lights.h"
#include "../view/sky.h"
#include "overlays.h"
#include "session.h"

#include <math.h>

static hud_layout layout_of(const app *game) {
    return hud_layout_for(sc_get_screen(game->engine), session_audience(game).count);
}

/* The gaps between views stay black. The last of three has its row to itself. */
static sc_rect view_area(const app *game, int seat, int seats) {
    const sc_screen *picture = sc_get_screen(game->engine);
    hud_layout layout = layout_of(game);
    int gap = (int)ceilf(layout.unit), column = seat % layout.columns, row = seat / layout.columns;
    int columns = lesser(layout.columns, seats - row * layout.columns);
    int width = (picture->width - gap * (columns - 1)) / columns;
    int height = (picture->height - gap * (layout.rows - 1)) / layout.rows;
    int top = row * (picture->height - height) / greater(layout.rows - 1, 1);
    return (sc_rect){(float)(column * (picture->width - width)), (float)top, (float)width,
                     (float)height};
}

static bool shows_hud(const app *game) {
    return game->menus.shown == SCREEN_FLYING || game->menus.shown == SCREEN_ATTRACT;
}

static sc_camera camera_for(const app *game, moment now, int index, sc_rect area) {
    float aspect = area.width / fmaxf(area.height, 1);
    if (game->current.purpose == MATCH_BACKDROP && !shows_hud(game))
        return cinema_camera(now, index, aspect);
    /* A pilot who is out of the match rides along with one who is not. */
    for (int i = 0; i < now.state->pilot_count; i++)
        if (now.state->pilots[index].lives == 0 && now.state->pilots[index].respawn_time == 0 &&
            is_flying(&now.state->ships[i]))
            index = i;
    return chase_camera(now, index, game->chosen.camera_shake ? game->show.shake[index] : 0,
                        aspect);
}

static void draw_display(app *game, const scene *stage, int index) {
    hud_layout layout = layout_of(game);
    int seat = index - session_audience(game).first;
    hud_draw_pilot(
        &game->display, stage, layout,
        (hud_seat){index, seat % layout.columns, sc_action_label(game->engine, seat, ACTION_ROLL)});
    overlays_draw_reminder(game, stage->view, layout.unit, seat);
}

static void draw_view(app *game, const scene *stage, int index) {
    scene_begin(stage);
    sky_draw(stage);
    lights_shine(stage, &game->show.pool);
    terrain_draw(&game->land, stage);
    trails_draw(&game->show.ribbons, stage);
    actors_draw(stage);
    particles_draw(&game->show.pool, stage);
    if (shows_hud(game))
        draw_display(game, stage, index);
}

static void draw_views(app *game, const world *state) {
    audience seats = session_audience(game);
    moment now = {state, game->current.advanced && !game->asked.still
                             ? 1 - sc_tick_fraction(game->engine)
                             : 0};
    sc_camera cameras[MAX_PILOTS];
    for (int seat = 0; seat < seats.count; seat++)
        cameras[seat] =
            camera_for(game, now, seats.first + seat, view_area(game, seat, seats.count));
    art_prepare_landscape(&game->assets, game->engine, state->setup.landscape);
    terrain_follow(&game->land, state->setup.landscape, cameras, seats.count);
    quality level =
        governor_choose(&game->pacing, game->engine, game->quality, seats.count, game->asked.still);

    for (int seat = 0; seat < seats.count; seat++) {
        scene stage = {.view = sc_open_channel(game->engine, seat),
                       .assets = &game->assets,
                       .now = now,
                       .camera = cameras[seat],
                       .level = level};
        sc_set_viewport(stage.view, view_area(game, seat, seats.count));
        scene_choose_quality(&stage, game->chosen.smooth_textures);
        draw_view(game, &stage, seats.first + seat);
        sc_close_channel(stage.view);
    }
}

void frame_draw(app *game) {
    const world *state = session_state(game);
    draw_views(game, state);
    sc_channel *common = sc_open_channel(game->engine, COMMON_CHANNEL);
    if (shows_hud(game))
        hud_draw_common(&game->display, state, common, layout_of(game));
    overlays_draw(game, common);
    sc_close_channel(common);
}
