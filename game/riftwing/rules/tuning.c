/* The numbers of each version of the rules. */
#include "tuning.h"

// clang-format off
static const wave_plan waves_1[] = {
    /* raiders lancers gunships swarm  boss */
    {3,        0,      0,       0,     false},
    {4,        1,      0,       0,     false},
    {1,        0,      0,       120,   false},
    {3,        1,      2,       0,     false},
    {1,        1,      0,       300,   false},
    {4,        2,      2,       0,     false},
    {2,        1,      1,       500,   false},
    {4,        3,      3,       0,     false},
    {0,        0,      0,       LARGEST_WAVE, false},
};

static const wave_plan waves_2[] = {
    {3,        0,      0,       0,     false},
    {3,        1,      0,       0,     false},
    {1,        0,      0,       120,   false},
    {2,        1,      2,       0,     false},
    {0,        0,      0,       0,     true},
    {4,        3,      2,       0,     false},
    {2,        1,      1,       500,   false},
    {4,        3,      3,       0,     false},
    {0,        0,      0,       LARGEST_WAVE, false},
    {0,        0,      0,       0,     true},
};
// clang-format on

#define DUELLIST_1(alert, travel)                                                        \
    &(const bot_skill) {                                                                 \
        .alertness = (alert), .stick_travel = (travel), .missile_rolls = 100,            \
        .missile_interval = SECONDS(3), .detour = METRES(280), .foresight = METRES(120), \
        .clearance = METRES(14)                                                          \
    }

const tuning tunings[RULES_VERSION + 1] = {
    [1] = {.waves = waves_1,
           .wave_count = COUNT_OF(waves_1),
           .repeated_waves = 4,
           .harm = {45, 80, 125},
           .harm_a_wave = 3,
           .recharge_delay = SECONDS(3),
           .repair = 50,
           .safe_ticks = SECONDS(3),
           .overrules_a_dive = true,
           .scrape_damage = 12,
           .scrape_ticks = 30,
           .firing_cone = DEGREES(14),
           .duellists = {DUELLIST_1(3, 70), DUELLIST_1(5, 90), DUELLIST_1(7, STICK_TRAVEL)}},
    [2] = {.has_landscapes = true,
           .waves = waves_2,
           .wave_count = COUNT_OF(waves_2),
           .repeated_waves = 5,
           .harm = {36, 74, 125},
           .harm_a_wave = 8,
           .recharge_delay = SECONDS(4),
           .repair = 40,
           .safe_ticks = SECONDS(4),
           .clear_run = METRES(480),
           .graze_damage = 5,
           .scrape_damage = 5,
           .scrape_ticks = 20,
           .crash_damage = 55,
           .finds_range = true,
           .volleys = true,
           .firing_cone = DEGREES(28),
           .overtaking = METRES_A_SECOND(45),
           .hunter_delay = SECONDS(12),
           .duellists = {&bot_skills[BOT_NOVICE], &bot_skills[BOT_FAIR], &bot_skills[BOT_GOOD]}},
};
