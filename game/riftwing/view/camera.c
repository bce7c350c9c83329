/* The chase camera and the title's camera. */
#include "camera.h"

#include "../art/palette.h"

#include <math.h>

#define WIDEST_LENS 1.8f

/* A wide view, such as half of a split screen, gets a longer lens, and a tall one a wider: wide
 * enough, in portrait, to show what is beside the ship. */
static float fitted_lens(float field_of_view, float aspect) {
    float half_across = 0.48f * field_of_view;
    float upright = 2 * sc_atan2(sc_sin(half_across), sc_cos(half_across) * aspect);
    return sc_clamp(upright,
                    field_of_view * sc_lerp(1.2f, 0.82f, saturated((aspect - 0.9f) / 2.1f)),
                    WIDEST_LENS);
}

static sc_camera camera_at(moment now, sc_vec3 position, sc_vec3 target, float field_of_view,
                           float aspect) {
    position.y = fmaxf(position.y, surface_under(now, position) + 2.5f);
    return (sc_camera){.position = position,
                       .target = target,
                       .field_of_view = fitted_lens(field_of_view, aspect),
                       .near = 1.5f};
}

static sc_camera wreck_camera(moment now, int index, float aspect) {
    pose wreck = ship_pose(now, index);
    float angle = moment_seconds(now) * 0.35f;
    sc_vec3 offset = {70 * sc_sin(angle), 34, 70 * sc_cos(angle)};
    return camera_at(now, sc_vec3_add(wreck.position, offset), wreck.position, 1.05f, aspect);
}

/* It circles the boss as that goes down, and draws back from the blast. */
static sc_camera finale_camera(moment now, int index, float shake, float aspect) {
    const boss_fight *fight = &now.state->boss;
    bool wrecked = fight->stage == BOSS_WRECKED;
    sc_vec3 boss = wrecked ? to_space(fight->wreck) : ship_pose(now, BOSS_SHIP).position;
    float ticks = (float)(fight->stage_ticks + (wrecked ? BOSS_SINKING_TICKS : 0)) - now.lag;
    float angle = 0.9f + 1.6f * (float)index + ticks / 300;
    float distance = 170 + 130 * smooth_step(0.6f, 1.3f, ticks / BOSS_SINKING_TICKS);
    sc_vec3 offset = {distance * sc_sin(angle), 0.33f * distance, distance * sc_cos(angle)};
    sc_vec3 tremor = {sc_sin(1.2f * ticks), sc_sin(0.9f * ticks), 0};
    return camera_at(now, sc_vec3_add(boss, offset), moved(boss, tremor, 5 * shake * shake), 1.0f,
                     aspect);
}

sc_camera chase_camera(moment now, int index, float shake, float aspect) {
    const ship *craft = &now.state->ships[index];
    if (is_finale(now.state))
        return finale_camera(now, index, shake, aspect);
    if (!is_flying(craft))
        return wreck_camera(now, index, aspect);
    pose placed = ship_pose(now, index);
    float haste = (float)craft->speed / (float)traits_of[SHIP_RIFTWING].speed - 1;
    float time = moment_seconds(now), tremor = 0.035f * shake * shake;

    /* The bank follows the turn with a delay, which is just how far the camera should swing out. */
    sc_quat boom = sc_quat_euler(-placed.heading + 0.15f * placed.bank, 0.8f * placed.pitch, 0);
    sc_quat gaze = sc_quat_euler(-placed.heading + tremor * sc_sin(71 * time),
                                 0.84f * placed.pitch - 0.06f + tremor * sc_sin(53 * time),
                                 -0.26f * placed.bank);
    sc_vec3 position =
        sc_vec3_add(placed.position, sc_quat_rotate(boom, sc_v3(0, 7.4f, 23 + 3 * haste)));
    sc_camera camera =
        camera_at(now, position, moved(position, sc_quat_rotate(gaze, sc_v3(0, 0, -1)), 200),
                  1.03f + 0.17f * haste, aspect);
    camera.up = sc_quat_rotate(gaze, UP);
    return camera;
}

sc_camera cinema_camera(moment now, int index, float aspect) {
    enum { SHOT_SECONDS = 6 };
    /* Where the camera starts and ends, in the ship's space. */
    static const sc_vec3 dollies[][2] = {
        {{13, 5, 27}, {-9, 9, 25}}, {{-16, 4, -25}, {-27, 8, 12}}, {{28, 4, 14}, {15, 7, -26}}};
    if (!is_flying(&now.state->ships[index]))
        return wreck_camera(now, index, aspect);
    pose placed = ship_pose(now, index);
    float shots = fmaxf(moment_seconds(now), 0) / SHOT_SECONDS;
    const sc_vec3 *dolly = dollies[(int)shots % COUNT_OF(dollies)];
    sc_vec3 offset = sc_vec3_lerp(dolly[0], dolly[1], smooth_step(0, 1, shots - floorf(shots)));
    sc_quat level = sc_quat_euler(-placed.heading + 0.3f * placed.bank, 0, 0);
    /* It looks above and beside the ship, which leaves room for the title and the menu. */
    offset = sc_quat_rotate(level, offset);
    sc_vec3 aside = sc_vec3_scale(sc_vec3_cross(offset, UP), 0.22f * aspect);
    return camera_at(now, sc_vec3_add(placed.position, offset),
                     sc_vec3_add(moved(placed.position, UP, 5), aside), 1.0f, aspect);
}
