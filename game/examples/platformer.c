/* Lamplighter: run to the lighthouse, and gather sparks on the way. A Tiled level with parallax, a
 * sprite sheet, a bitmap font and a pause menu. tools/platformer/make.py makes the files. */
#include <math.h>
#include <string.h>

#include <scanout/scanout.h>

// clang-format off
#define FILES(X) X(level, tmx) X(tiles, png) X(props, png) X(sky, png) X(clouds, png) \
    X(peaks, png) X(hills, png) X(forest, png) X(hero, json) X(hero, png) X(font, fnt) X(font, png)
// clang-format on
#define EMBED(stem, type) SC_EMBED(stem##_##type, "game/examples/platformer/" #stem "." #type);
#define ADD(a, b) sc_add_embedded_file(engine, #a "." #b, a##_##b, SC_EMBEDDED_SIZE(a##_##b), NULL);
FILES(EMBED)

enum { WIDTH = 384, HEIGHT = 216, MOTES = 96, GRACE_TICKS = 6 };
enum { LEFT, RIGHT, JUMP, PAUSE, ACTION_COUNT };
static const sc_action_desc actions[ACTION_COUNT] = {
    [LEFT] = {"left", .everyone = "key:left key:a pad:left pad:left_x-"},
    [RIGHT] = {"right", .everyone = "key:right key:d pad:right pad:left_x+"},
    [JUMP] = {"jump", .everyone = "key:space key:up pad:south"},
    [PAUSE] = {"pause", .everyone = "key:escape pad:start"},
};
static const sc_store_desc bindings = {"bindings.txt", .folder = SC_STORE_CONFIG};
static const sc_color gold = SC_RGB(255, 214, 110), ink = SC_RGB(29, 21, 48);

static sc_map *map;
static sc_sheet *sheet;
static sc_text_style style = {.size = 11, .outline = 1, .align = SC_ALIGN_CENTER};
static sc_ui *ui;
static sc_sound blip;
static int ground, items, things; /* layers */

/* Speeds are in pixels a tick. */
static struct game {
    sc_rect hero;
    sc_vec2 speed, camera, lantern;
    sc_sheet_player pose;
    bool leftward, is_jumping, is_paused;
    int air_ticks, jump_wish, ticks, won_ticks, sparks, falls, next_mote;
    struct mote {
        sc_vec2 place, speed;
        sc_color color;
        int life;
    } motes[MOTES];
} game;

static bool is(const char *class_name, uint32_t gid) {
    const sc_map_tile *tile = sc_get_map_tile(map, gid);
    return tile && strcmp(tile->class_name, class_name) == 0;
}

static sc_vec2 feet(void) {
    return sc_v2(game.hero.x + game.hero.width / 2, game.hero.y + game.hero.height);
}

static void burst(sc_engine *engine, sc_vec2 place, sc_color color, int count, float pitch) {
    sc_play_sound(engine, blip, &(sc_play_desc){.gain = 0.25f, .pitch = pitch});
    for (int i = 0; i < count; i++) {
        float angle = 2.4f * ++game.next_mote, force = 0.6f + i % 4 * 0.3f;
        game.motes[game.next_mote % MOTES] = (struct mote){
            place, {sc_cos(angle) * force, sc_sin(angle) * force - 0.6f}, color, 18 + i % 5 * 4};
    }
}

static sc_rect standing_at(sc_vec2 place) {
    return (sc_rect){place.x - 4, place.y - 18, 8, 18};
}

static void fall(sc_engine *engine) {
    burst(engine, feet(), SC_RGB(255, 107, 94), 30, 0.3f);
    game.falls++;
    game.hero = standing_at(game.lantern);
    game.speed = sc_v2(0, 0);
}

static bool restart(sc_engine *engine, sc_error *error) {
    sc_map *fresh = sc_load_map(engine, "level.tmx", error);
    if (!fresh)
        return false;
    sc_destroy_map(map);
    map = fresh;
    ground = sc_find_map_layer(map, "ground");
    items = sc_find_map_layer(map, "items");
    things = sc_find_map_layer(map, "things");
    sc_vec2 home = sc_find_map_object(map, "start")->position;
    game = (struct game){standing_at(home), .camera = home, .lantern = home};
    return true;
}

/* A jump may come a little before the ground or after it, and is lower if it is let go early. */
static void run_and_jump(sc_engine *engine) {
    float way = game.won_ticks ? 0 : sc_action_axis(engine, 0, LEFT, RIGHT);
    game.leftward = way == 0 ? game.leftward : way < 0;
    game.speed.x = sc_lerp(game.speed.x, 1.9f * way, game.air_ticks ? 0.14f : 0.25f);
    game.jump_wish = sc_action_pressed(engine, 0, JUMP) ? GRACE_TICKS : game.jump_wish - 1;
    if (game.jump_wish > 0 && game.air_ticks < GRACE_TICKS && game.speed.y >= 0) {
        burst(engine, feet(), SC_RGB(242, 220, 208), 4, 0.6f);
        game.speed.y = -5.2f;
        game.jump_wish = 0;
        game.is_jumping = true;
    }
    bool is_cut = game.is_jumping && game.speed.y < 0 && !sc_action_down(engine, 0, JUMP);
    game.speed.y = fminf(game.speed.y + (is_cut ? 0.7f : 0.25f), 5);

    sc_vec2 motion = game.speed;
    if (game.air_ticks == 0 && motion.y > 0)
        motion.y += fabsf(motion.x); /* to keep to a slope that goes down */
    sc_map_move move = sc_move_through_map(map, ground, game.hero, motion);
    game.hero = move.box;
    game.hero.x = fminf(fmaxf(game.hero.x, 0), map->bounds.width - game.hero.width);
    game.speed.y = move.hit_top || move.hit_bottom ? 0 : game.speed.y;
    game.air_ticks = move.hit_bottom ? 0 : game.air_ticks + 1;
    const char *on_foot = way == 0 ? "idle" : "run", *aloft = game.speed.y < 0 ? "jump" : "fall";
    sc_play_sheet(sheet, &game.pose, game.air_ticks ? aloft : on_foot, 1 / 60.);
}

static void touch_item(sc_engine *engine, sc_vec2 point) {
    sc_map_cell cell = sc_map_cell_at(map, items, point);
    sc_vec2 center = sc_map_cell_center(map, items, cell);
    uint32_t gid = sc_map_gid(map, items, cell);
    if (is("spark", gid)) {
        sc_set_map_gid(map, items, cell, 0, NULL);
        burst(engine, center, gold, 10, 1.5f + game.sparks++ % 5 * 0.25f);
    } else if (is("spring", gid) && game.speed.y >= 0) {
        burst(engine, center, SC_RGB(196, 255, 244), 12, 0.8f);
        game.speed.y = -7.6f;
        game.is_jumping = false;
    } else if ((is("thorns", gid) || is("water", gid)) && point.y > center.y) {
        fall(engine);
    }
}

/* It turns at a wall or an edge, and faces the way that its tile is flipped. */
static void move_beetle(sc_engine *engine, sc_map_object *beetle) {
    float way = beetle->gid & SC_TILE_FLIP_X ? -1 : 1;
    sc_vec2 ahead = sc_vec2_add(beetle->position, sc_v2(8 * way, -4));
    if (sc_map_tile_at(map, ground, ahead) || sc_map_tile_at(map, items, ahead) ||
        !sc_map_tile_at(map, ground, sc_v2(ahead.x, ahead.y + 8)))
        beetle->gid ^= SC_TILE_FLIP_X;
    else
        beetle->position.x += 0.5f * way;
    sc_vec2 apart = sc_vec2_sub(feet(), beetle->position);
    if (fabsf(apart.x) > 10 || fabsf(apart.y) > 11)
        return;
    if (game.speed.y > 0 && game.air_ticks > 0) {
        burst(engine, beetle->position, SC_RGB(232, 135, 58), 16, 0.45f);
        beetle->visible = false;
        game.speed.y = -5;
    } else if (game.speed.y >= 0) {
        fall(engine);
    }
}

static void meet_thing(sc_engine *engine, sc_map_object *thing) {
    bool is_goal = is("lighthouse", thing->gid);
    if (is("beetle", thing->gid) && thing->visible) {
        move_beetle(engine, thing);
    } else if ((is_goal || is("lantern", thing->gid)) && feet().x > thing->position.x - 6) {
        thing->gid++; /* the next tile is the same, lit */
        game.lantern = thing->position;
        game.won_ticks = is_goal;
        burst(engine, sc_v2(game.lantern.x, game.lantern.y - 24), gold, 40, 1);
    }
}

static void show_menu(sc_engine *engine) {
    sc_begin_page(ui, game.won_ticks ? "won" : "pause", game.won_ticks ? 16 : 23);
    sc_ui_panel(ui, game.won_ticks ? "The light is lit!" : "Paused");
    if (game.won_ticks)
        sc_ui_label(ui, "Sparks: %d    Falls: %d", game.sparks, game.falls);
    else if (sc_ui_button(ui, "Resume") || sc_ui_back(ui))
        game.is_paused = false;
    for (int action = LEFT; action <= JUMP && !game.won_ticks; action++)
        if (sc_ui_binding(ui, actions[action].name, 0, action))
            sc_save_stored_bindings(engine, &bindings, NULL);
    if (sc_ui_button(ui, "Start again"))
        restart(engine, NULL);
    if (sc_ui_button(ui, "Quit"))
        sc_quit(engine);
    sc_ui_end(ui);
    sc_end_page(ui);
}

static void update(sc_engine *engine, void *user) {
    (void)user;
    if (game.is_paused) {
        show_menu(engine);
        return;
    }
    game.is_paused = sc_action_pressed(engine, 0, PAUSE) || game.won_ticks > 150;
    run_and_jump(engine);
    for (int up = 2; up <= 20; up += 9)
        for (int side = -2; side <= 2; side += 4)
            touch_item(engine, sc_v2(feet().x + side, feet().y - up));
    for (int i = 0; i < map->layers[things].object_count; i++)
        meet_thing(engine, &map->layers[things].objects[i]);
    for (struct mote *mote = game.motes; mote < game.motes + MOTES; mote++) {
        mote->place = sc_vec2_add(mote->place, mote->speed);
        mote->speed.y += 0.06f;
        mote->life -= mote->life > 0;
    }
    float x = sc_lerp(game.camera.x, feet().x + 20 * game.speed.x, 0.08f);
    float y = sc_lerp(game.camera.y, feet().y - 30, 0.05f);
    game.camera = sc_v2(fminf(fmaxf(x, WIDTH / 2.f), map->bounds.width - WIDTH / 2.f),
                        fminf(fmaxf(y, HEIGHT / 2.f), map->bounds.height - HEIGHT / 2.f));
    map->layers[sc_find_map_layer(map, "clouds")].offset.x -= 0.05f;
    game.ticks += game.won_ticks == 0;
    game.won_ticks += game.won_ticks > 0;
}

static void draw_glow(sc_channel *view, const sc_map_object *thing) {
    bool is_tall = is("lighthouse", thing->gid - 1);
    if (!is_tall && !is("lantern", thing->gid - 1))
        return;
    sc_vec2 lamp = {thing->position.x, thing->position.y - (is_tall ? 88 : 24)};
    float far = lamp.x - 320 * sc_cos(game.won_ticks / 50.f);
    sc_vertex_2d beam[] = {
        {lamp, .color = gold}, {.position = {far, lamp.y - 32}}, {.position = {far, lamp.y + 32}}};
    sc_push(view);
    sc_set_blend(view, SC_BLEND_ADD);
    for (int ring = 1; ring <= 3; ring++)
        sc_circle(view, lamp, 7 * ring, sc_with_opacity(gold, 0.12f));
    if (is_tall)
        sc_draw_triangles(view, &(sc_triangles){beam, .vertex_count = 3});
    sc_pop(view);
}

static void draw(sc_engine *engine, void *user) {
    (void)user;
    sc_channel *view = sc_open_channel(engine, 0);
    double seconds = (game.ticks + game.won_ticks) / 60.;
    sc_camera_2d camera = {.center = {roundf(game.camera.x), roundf(game.camera.y)}};
    sc_set_camera_2d(view, &camera);
    sc_draw_map_layer(view, map, sc_find_map_layer(map, "behind"), seconds);
    sc_sprite_desc hero = {
        .x = feet().x, .y = feet().y, .pivot = {0.5f, 1}, .flip_x = game.leftward};
    sc_draw_sheet_frame(view, sheet, game.pose.frame, &hero);
    sc_draw_map_layer(view, map, items, seconds);
    for (int i = 0; i < map->layers[things].object_count; i++)
        draw_glow(view, &map->layers[things].objects[i]);
    for (const struct mote *mote = game.motes; mote < game.motes + MOTES; mote++)
        sc_rectangle(view, (sc_rect){mote->place.x, mote->place.y, 2, 2},
                     sc_with_opacity(mote->color, mote->life / 12.f));

    sc_set_camera_2d(view, NULL);
    int all_sparks = (int)sc_data_number(map->properties, "sparks", 0);
    sc_draw_text(view, &style, 46, 5, "Sparks %d/%d", game.sparks, all_sparks);
    sc_draw_text(view, &style, WIDTH - 22, 5, "%d:%02d", game.ticks / 3600, game.ticks / 60 % 60);
    sc_text_style title = {style.font, 22, gold, ink, SC_ALIGN_CENTER, .outline = 1};
    if (game.is_paused)
        sc_draw_ui(view, ui);
    else if (game.ticks < 150)
        sc_draw_text_plain(view, &title, WIDTH / 2.f, 22, "Lamplighter");
}

static bool start(sc_engine *engine, void *user, sc_error *error) {
    (void)user;
    static int16_t samples[6000]; /* a square wave that rises and fades */
    for (int i = 0; i < 6000; i++)
        samples[i] = (int16_t)((i + i * i / 16000) % 96 < 48 ? 2 * (6000 - i) : 2 * (i - 6000));
    blip = sc_create_sound(engine, &(sc_sound_desc){samples, .frames = 6000}, NULL);
    FILES(ADD)
    sc_theme theme = sc_default_theme();
    theme.font = style.font = sc_load_font(engine, "font.fnt", error);
    if (!style.font.id || !(ui = sc_create_ui(engine, error)) ||
        !sc_define_actions(engine, actions, ACTION_COUNT, error))
        return false;
    sc_load_stored_bindings(engine, &bindings, NULL);
    theme.text_size = style.size;
    theme.title_scale = 1;
    theme.accent = gold;
    theme.widget = SC_RGB(59, 42, 112);
    theme.panel = theme.text_on_accent = ink;
    sc_set_theme(ui, &theme);
    sheet = sc_load_sheet(engine, "hero.json", error);
    return sheet && restart(engine, error);
}

static void stop(sc_engine *engine, void *user) {
    (void)user;
    sc_stat_number(engine, "x", feet().x);
    sc_stat_number(engine, "sparks", game.sparks);
    sc_stat_number(engine, "falls", game.falls);
    sc_stat_number(engine, "won", game.won_ticks > 0);
}

int main(int argc, char **argv) {
    sc_game platformer = {"platformer", .start = start, .update = update, .draw = draw,
                          .stop = stop, .width = WIDTH, .height = HEIGHT};
    return sc_run(&platformer, argc, argv);
}
