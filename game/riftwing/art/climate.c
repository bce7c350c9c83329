/* The enemy is dark, so every climate keeps a bright band of sky for it to show against. */
#include "climate.h"

#define RAMP(stops) \
    { stops, COUNT_OF(stops) }

/* ---- Canyons: a warm dusk ---- */

static const color_stop sand_and_grass[] = {
    {-2, SC_RGB(190, 176, 130)},  {2, SC_RGB(250, 232, 176)},  {5, SC_RGB(126, 204, 96)},
    {13, SC_RGB(100, 172, 84)},   {26, SC_RGB(216, 160, 96)},  {84, SC_RGB(244, 168, 104)},
    {146, SC_RGB(255, 206, 138)}, {205, SC_RGB(255, 226, 176)}};
static const color_stop sandstone[] = {{10, SC_RGB(206, 130, 96)},
                                       {55, SC_RGB(240, 118, 76)},
                                       {110, SC_RGB(255, 156, 96)},
                                       {180, SC_RGB(255, 196, 140)}};
static const color_stop river[] = {{-24, SC_RGB(30, 112, 186)},
                                   {-9, SC_RGB(44, 176, 206)},
                                   {-2, SC_RGB(130, 240, 220)},
                                   {2, SC_RGB(240, 255, 240)}};

static const climate canyons = {
    .towards_sun = {-0.70f, 0.50f, -0.51f},
    .sun_in_panorama = {0.350f, 0.333f},
    .sun_disc = SC_RGB(255, 226, 170),
    .haze = SC_RGB(246, 186, 150),
    .on_land = {SC_RGB(136, 130, 172), SC_RGB(119, 118, 54)},
    .on_water = {SC_RGB(160, 166, 204), SC_RGB(190, 178, 102)},
    .on_ships = {SC_RGB(170, 164, 196), SC_RGB(168, 149, 112)},
    .glitter = SC_RGB(200, 160, 150),
    .level_ground = RAMP(sand_and_grass),
    .steep_ground = RAMP(sandstone),
    .water = RAMP(river),
    .patches = SC_RGB(176, 186, 104),
    .trees = SC_RGB(150, 215, 205),
    .tree_shade = 0.62f,
    .tree_width = 0.3f,
    .towards_planet = {0.55f, 0.36f, -0.75f},
    .sun_size = 0.3f,
    .planet_size = 0.62f,
    .planet_tilt = -0.38f,
};

/* ---- The glacier: a polar night, under the aurora and a small white sun ---- */

static const color_stop snow[] = {{-3, SC_RGB(110, 220, 236)},
                                  {1, SC_RGB(190, 240, 255)},
                                  {4, SC_RGB(236, 244, 255)},
                                  {45, SC_RGB(250, 250, 255)}};
static const color_stop ice[] = {{0, SC_RGB(60, 196, 232)},
                                 {24, SC_RGB(126, 212, 255)},
                                 {70, SC_RGB(190, 226, 255)},
                                 {150, SC_RGB(255, 240, 255)}};
static const color_stop sea[] = {{-26, SC_RGB(80, 136, 200)},
                                 {-11, SC_RGB(76, 180, 224)},
                                 {-4, SC_RGB(100, 255, 255)},
                                 {2, SC_WHITE}};

static const climate glacier = {
    .towards_sun = {0.783f, 0.342f, -0.520f},
    .sun_in_panorama = {0.657f, 0.389f},
    .sun_disc = SC_RGB(214, 236, 255),
    .haze = SC_RGB(106, 184, 218),
    .on_land = {SC_RGB(116, 150, 206), SC_RGB(139, 105, 49)},
    .on_water = {SC_RGB(184, 190, 216), SC_RGB(200, 190, 114)},
    .on_ships = {SC_RGB(164, 184, 220), SC_RGB(170, 160, 140)},
    .glitter = SC_RGB(150, 190, 255),
    .level_ground = RAMP(snow),
    .steep_ground = RAMP(ice),
    .water = RAMP(sea),
    .patches = SC_RGB(170, 220, 255),
    .has_facets = true,
    .trees = SC_RGB(170, 250, 255),
    .tree_shade = 1,
    .tree_width = 0.17f,
    .towards_planet = {-0.70f, 0.30f, -0.65f},
    .sun_size = 0.17f,
    .planet_size = 0.95f,
    .planet_tilt = 0.5f,
    .stars = 700,
};

const climate *climate_of(landscape_kind land) {
    return land == LANDSCAPE_GLACIER ? &glacier : &canyons;
}
