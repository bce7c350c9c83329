/* A flash, a fireball and a shock wave, each a function of the time since the boss blew up. */
#include "blast.h"

#include "../art/palette.h"

static float eased_out(float part) {
    float left = 1 - saturated(part);
    return 1 - left * left * left;
}

static void draw_shock_wave(const scene *stage, sc_vec3 middle, float radius, sc_color color) {
    static const sc_vec2 corners[] = {{0, 0}, {0, 1}, {1, 0}, {1, 1}};
    sc_vertex points[COUNT_OF(corners)];
    for (int i = 0; i < COUNT_OF(corners); i++) {
        sc_vec3 out = {2 * corners[i].x - 1, 0, 2 * corners[i].y - 1};
        points[i] = (sc_vertex){moved(middle, out, radius), corners[i].x, corners[i].y, color};
    }
    sc_material material = glowing(stage, TEXTURE_RING);
    material.blend = SC_BLEND_ALPHA;
    sc_draw_triangle_strip(stage->view, &material, points, COUNT_OF(points));
}

/* The outer puffs cool first. */
static void draw_fireball(const scene *stage, sc_vec3 middle, float spent) {
    enum { PUFFS = 26 };
    static const color_stop cooling[] = {
        {0, SC_RGB(255, 255, 235)},       {0.2f, SC_RGB(255, 226, 90)},
        {0.42f, SC_RGB(255, 128, 24)},    {0.62f, SC_RGB(190, 44, 26)},
        {0.8f, SC_RGBA(52, 34, 40, 210)}, {1, SC_RGBA(44, 36, 46, 0)}};
    sc_billboard puffs[PUFFS];
    sc_random dice = sc_seeded_random(0);
    for (int i = 0; i < PUFFS; i++) {
        sc_vec3 out = to_space(roll_offset(&dice, METRES(100), METRES(55)));
        float haste = 0.9f + sc_vec3_length(out) / 260, growth = eased_out(1.6f * spent);
        puffs[i] = (sc_billboard){
            .position = moved(moved(middle, out, 0.55f + 0.6f * growth), UP, 30 * spent * spent),
            .width = 62 + 48 * growth,
            .rotation = (float)i + (i % 2 ? spent : -spent),
            .color = color_ramp(cooling, COUNT_OF(cooling), saturated(spent * haste))};
    }
    sc_material material = glowing(stage, TEXTURE_PUFF);
    material.blend = SC_BLEND_ALPHA;
    sc_draw_billboards(stage->view, &material, puffs, PUFFS);
}

void blast_draw(const scene *stage) {
    const boss_fight *fight = &stage->now.state->boss;
    if (fight->stage != BOSS_WRECKED)
        return;
    sc_vec3 middle = to_space(fight->wreck);
    float spent = ((float)fight->stage_ticks + 1 - stage->now.lag) / BOSS_WRECKED_TICKS;
    draw_shock_wave(
        stage, middle, 90 + 420 * eased_out(spent),
        sc_with_opacity(sc_mix_colors(SC_WHITE, VIOLET, 4 * spent), 1.3f - 1.5f * spent));
    draw_fireball(stage, middle, spent);
    if (spent < 0.3f) {
        sc_material material = glowing(stage, TEXTURE_FLARE);
        sc_billboard flash = {
            .position = middle, .width = 620, .color = sc_with_opacity(SC_WHITE, 1 - spent / 0.3f)};
        sc_draw_billboards(stage->view, &material, &flash, 1);
    }
}
