/* A fox gathers sparks in a courtyard at dusk: glTF models, animation, lights, shadows, walking and
 * picking. Click or tap where it should go, or steer it by keys or pad. */
#include <scanout/scanout.h>

#include <math.h>

SC_EMBED(level_file, "game/examples/courtyard/level.glb");
SC_EMBED(hero_file, "game/examples/courtyard/hero.glb");

enum { LEFT, RIGHT, AHEAD, BACK, JUMP, TURN_LEFT, TURN_RIGHT, ACTIONS };
enum { SPARKS = 6, MOST_LIGHTS = 8, GLOW_SIZE = 32 };
#define TICK (1 / 60.f)
#define RUNNING_SPEED 3.6f /* at which the animations' feet keep pace with the ground */
#define WALKING_SPEED 1.5f

static const sc_vec3 sparks[SPARKS] = {{3.6f, 1, 1},       {7.2f, 2.2f, -6.8f},
                                       {-10.2f, 1, -1.5f}, {-4.6f, 1.3f, -4.6f},
                                       {0, 2.8f, 1.2f},    {4.5f, 1, 10.2f}};
static const sc_color SPARK = SC_RGB(120, 230, 255), FLAME = SC_RGB(255, 170, 70);

static sc_model *scenery, *hero;
static sc_level *level;
static sc_pose pose;
static sc_texture glow;
static sc_walker walker;
static float facing = 0.3f, orbit = -0.22f, camera_distance = 7;
static sc_vec3 looked_at, goal;
static sc_camera camera;
static bool has_goal, is_gathered[SPARKS];
static int gathered;

static sc_model *load(sc_engine *engine, const unsigned char *file, size_t size, sc_error *error) {
    sc_asset asset;
    sc_load_asset(engine, &(sc_asset_desc){.name = "courtyard", file, size}, &asset, error);
    return asset.model;
}

static sc_texture make_glow(sc_engine *engine, sc_error *error) {
    sc_color pixels[GLOW_SIZE][GLOW_SIZE];
    for (int y = 0; y < GLOW_SIZE; y++)
        for (int x = 0; x < GLOW_SIZE; x++) {
            float inside = fmaxf(1 - sc_vec2_length(sc_v2(x - 15.5f, y - 15.5f)) / 15.5f, 0);
            pixels[y][x] = sc_with_opacity(SC_WHITE, 1.6f * inside * inside * inside);
        }
    return sc_create_texture(engine, &(sc_texture_desc){GLOW_SIZE, GLOW_SIZE, .pixels = pixels},
                             error);
}

/* It comes closer where a wall would be in the way. */
static void place_camera(void) {
    sc_vec3 target = sc_vec3_add(looked_at, sc_v3(0, 1.4f, 0));
    sc_vec3 back = {0.96f * sc_sin(orbit), 0.28f, 0.96f * sc_cos(orbit)};
    sc_level_hit wall = {.distance = 7};
    sc_sweep_sphere(level, target, 0.25f, sc_vec3_scale(back, wall.distance), &wall);
    camera_distance = fminf(sc_lerp(camera_distance, wall.distance, 0.05f), wall.distance);
    camera = (sc_camera){sc_vec3_add(target, sc_vec3_scale(back, camera_distance)), target,
                         .field_of_view = 0.9f, .antialias = true};
}

static bool start(sc_engine *engine, void *user, sc_error *error) {
    static const sc_action_desc actions[ACTIONS] = {
        {"left", .everyone = "key:a key:left pad:left pad:left_x-"},
        {"right", .everyone = "key:d key:right pad:right pad:left_x+"},
        {"ahead", .everyone = "key:w key:up pad:up pad:left_y-"},
        {"back", .everyone = "key:s key:down pad:down pad:left_y+"},
        {"jump", .everyone = "key:space mouse:right pad:south"},
        {"turn-left", .everyone = "key:q pad:left_shoulder pad:right_x-"},
        {"turn-right", .everyone = "key:e pad:right_shoulder pad:right_x+"}};
    (void)user;
    sc_show_pointer(engine, true);
    walker = sc_default_walker();
    walker.position = looked_at = sc_v3(-1.2f, 0, 3.6f);
    scenery = load(engine, level_file, SC_EMBEDDED_SIZE(level_file), error);
    hero = scenery ? load(engine, hero_file, SC_EMBEDDED_SIZE(hero_file), error) : NULL;
    if (!hero)
        return false;
    level = sc_create_level(engine, &(sc_level_desc){.model = scenery}, error);
    place_camera();
    pose = sc_create_pose(engine, hero, error);
    glow = make_glow(engine, error);
    return level && pose.id && glow.id && sc_define_actions(engine, actions, ACTIONS, error);
}

/* ---- Moving ---- */

/* The controls count from the camera, and take over from a click. */
static sc_vec3 wished_velocity(const sc_engine *engine) {
    sc_vec3 way = {sc_action_axis(engine, 0, LEFT, RIGHT), 0,
                   sc_action_axis(engine, 0, AHEAD, BACK)};
    way = sc_quat_rotate(sc_quat_axis_angle(sc_v3(0, 1, 0), orbit), way);
    sc_vec3 to_goal = {goal.x - walker.position.x, 0, goal.z - walker.position.z};
    has_goal &= sc_vec3_length(way) == 0 && sc_vec3_length(to_goal) > 0.15f;
    if (has_goal)
        way = to_goal;
    return sc_vec3_scale(way, RUNNING_SPEED / fmaxf(sc_vec3_length(way), 1));
}

static void animate(sc_engine *engine, sc_vec3 moved) {
    float speed = sc_vec2_length(sc_v2(moved.x, moved.z)) / TICK;
    bool runs = speed > 2.2f || !walker.is_on_ground;
    sc_playback how = {.fade = 0.2f, .speed = speed / (runs ? RUNNING_SPEED : WALKING_SPEED)};
    if (!walker.is_on_ground || speed < 0.2f)
        how.speed = walker.is_on_ground ? 1 : 0.3f;
    sc_play_animation(engine, pose, runs ? "run" : speed < 0.2f ? "idle" : "walk", &how, NULL);
    sc_advance_pose(engine, pose, TICK);
}

static void pick(sc_engine *engine) {
    const sc_touch *finger = sc_get_touch(engine, 0);
    if (!finger && !sc_mouse_down(engine, SC_MOUSE_LEFT) &&
        !sc_mouse_pressed(engine, SC_MOUSE_LEFT))
        return;
    sc_mouse mouse = sc_get_mouse(engine);
    sc_vec2 pointer = finger ? sc_v2(finger->x, finger->y) : sc_v2(mouse.x, mouse.y);
    const sc_screen *screen = sc_get_screen(engine);
    sc_ray3 ray = sc_camera_ray(&camera, (sc_rect){0, 0, screen->width, screen->height}, pointer);
    sc_level_hit hit;
    if (sc_cast_level_ray(level, ray, SC_AUTO, &hit)) {
        goal =
            sc_vec3_add(hit.point, sc_vec3_scale(hit.normal, hit.normal.y > 0.7f ? 0.05f : 0.4f));
        has_goal = true;
    }
}

static void update(sc_engine *engine, void *user) {
    (void)user;
    if (sc_key_pressed(engine, SC_KEY_ESCAPE))
        sc_quit(engine);
    pick(engine);
    orbit -= 2 * TICK * sc_action_axis(engine, 0, TURN_LEFT, TURN_RIGHT) +
             0.2f * sc_get_mouse(engine).wheel_y;

    sc_vec3 wish = wished_velocity(engine), before = walker.position;
    wish.y = walker.velocity.y;
    walker.velocity = sc_vec3_lerp(walker.velocity, wish, 0.2f);
    if (walker.is_on_ground && sc_action_pressed(engine, 0, JUMP))
        walker.velocity.y = 6.5f;
    sc_walk(level, &walker, TICK);
    if (wish.x != 0 || wish.z != 0)
        facing += 0.25f * remainderf(sc_atan2(wish.x, wish.z) - facing, 2 * SC_PI);
    animate(engine, sc_vec3_sub(walker.position, before));
    looked_at = sc_vec3_lerp(looked_at, walker.position, 0.15f);
    place_camera();

    for (int i = 0; i < SPARKS; i++)
        if (!is_gathered[i] &&
            sc_vec3_length(sc_vec3_sub(sparks[i], sc_vec3_add(walker.position, sc_v3(0, 1, 0)))) <
                0.8f) {
            is_gathered[i] = true;
            gathered++;
        }
    sc_stat_number(engine, "sparks", gathered);
    sc_stat_number(engine, "altitude", walker.position.y);
}

/* ---- Drawing ---- */

static void add_glow(sc_channel *view, sc_vec3 at, float size, sc_color color) {
    sc_material light = {glow, .filter = SC_FILTER_BILINEAR, .blend = SC_BLEND_ADD};
    sc_draw_billboards(view, &light, &(sc_billboard){at, size, .color = color}, 1);
    sc_draw_billboards(view, &light, &(sc_billboard){at, size / 3, .color = SC_WHITE}, 1);
}

static void draw_glows(sc_channel *view, const sc_point_light *lights, int count, float time) {
    for (int i = 0; i < count; i++)
        add_glow(view, lights[i].position, lights[i].range / 3, lights[i].color);
    for (int i = 0; i < SPARKS; i++)
        if (!is_gathered[i])
            add_glow(view, sc_vec3_add(sparks[i], sc_v3(0, 0.1f * sc_sin(2 * time + i), 0)), 1.1f,
                     SPARK);
    for (int i = 0; i < 90; i++) {
        float age = fmodf(time + i * 0.113f, 1), way = i * 2.4f, reach = 1.25f * age;
        sc_vec3 drop = {reach * sc_sin(way), 2.2f + age * (3.2f - 5 * age), reach * sc_cos(way)};
        add_glow(view, drop, 0.13f, SC_RGB(70, 130, 190));
    }
    for (int i = 0; has_goal && i < 12; i++) {
        float way = i * SC_PI / 6 + time;
        add_glow(view, sc_vec3_add(goal, sc_v3(0.3f * sc_sin(way), 0, 0.3f * sc_cos(way))), 0.2f,
                 FLAME);
    }
}

static void draw_score(sc_channel *view) {
    float unit = fmaxf(sc_view_size(view).y / 36, 9);
    sc_rounded_rectangle(view, (sc_rect){unit, unit, unit * (SPARKS * 1.2f + 0.8f), 2 * unit}, unit,
                         SC_RGBA(20, 16, 40, 150));
    for (int i = 0; i < SPARKS; i++)
        sc_circle(view, sc_v2(unit * (2 + 1.2f * i), 2 * unit), unit * 0.4f,
                  i < gathered ? SPARK : SC_RGBA(255, 255, 255, 60));
    sc_text_style style = {
        .size = unit * 1.2f, .shadow = SC_BLACK, SC_ALIGN_CENTER, SC_ANCHOR_BOTTOM};
    sc_draw_text_plain(view, &style, sc_view_size(view).x / 2, sc_view_size(view).y - unit,
                       gathered == SPARKS ? "All six! Your light is at its brightest."
                                          : "Click to walk · Space jumps · Q and E turn");
}

static void draw(sc_engine *engine, void *user) {
    (void)user;
    sc_channel *view = sc_open_channel(engine, 0);
    sc_set_camera(view, &camera);

    sc_mat4 place = sc_mat4_place(walker.position, sc_quat_axis_angle(sc_v3(0, 1, 0), facing), 1);
    sc_node hand = sc_get_node(engine, hero, pose, sc_find_node(engine, hero, "hand.R"));
    sc_point_light lights[MOST_LIGHTS] = {
        {sc_mat4_point(&place, sc_mat4_point(&hand.transform, sc_v3(0, -0.08f, 0.12f))), SPARK,
         0.7f, .range = 1.6f + 0.4f * gathered}};
    int count = 1;
    for (sc_model_light lamp; count < MOST_LIGHTS &&
                              sc_get_model_light(engine, scenery, (sc_pose){0}, count - 1, &lamp);)
        lights[count++] = lamp.lamp;
    sc_set_point_lights(view, lights, count);
    sc_set_light(
        view,
        &(sc_light){{0.75f, -0.62f, -0.3f}, SC_RGB(232, 170, 108), .ambient = SC_RGB(76, 80, 126)});
    sc_set_shadows(view, &(sc_shadows){.center = {0, 1, 0}, .radius = 15});

    sc_draw_model(view, scenery, NULL);
    sc_draw_posed_model(view, hero, pose, &place);
    sc_draw_sky(view, &(sc_sky){SC_RGB(40, 56, 140), SC_RGB(255, 170, 130), .ground = SC_BLACK});
    draw_glows(view, lights, count, (float)fmod(sc_time(engine), 3600));
    draw_score(view);
}

int main(int argc, char **argv) {
    sc_game game = {
        .name = "courtyard", .max_height = 1080, .start = start, .update = update, .draw = draw};
    return sc_run(&game, argc, argv);
}
