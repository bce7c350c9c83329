/* Plays Riftwing's rules with no picture, and prints a line for each seed.
 *
 *     riftwing_bots MODE DIFFICULTY LANDSCAPE SEEDS bot GRADE
 *     riftwing_bots MODE DIFFICULTY LANDSCAPE SEEDS hold TURN CLIMB BUTTONS
 *
 * All are numbers, as in rules/world.h; mode 2 is waves that are all swarms. A bot plays until the
 * match ends or the great swarm comes, and a held stick until the first loss. */
#include "game/riftwing/rules/autopilot.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SWARM_MODE = MODE_COUNT, SWARM_WAVE = 9, PATIENCE = SECONDS(1200) };

static int number(const char *text) {
    return (int)strtol(text, NULL, 10);
}

static void play(world *state, workspace *work, const bot_skill *skill, pilot_input held) {
    while (state->phase < PHASE_ENDING && state->wave < SWARM_WAVE && state->tick < PATIENCE &&
           (skill || state->pilots[0].deaths == 0)) {
        pilot_input input = skill ? bot_fly(state, 0, skill) : held;
        world_step(state, &input, 1, work);
    }
    printf("{\"seconds\": %d, \"wave\": %d, \"kills\": %d, \"deaths\": %d}\n",
           state->tick / TICK_RATE, state->wave, state->pilots[0].kills, state->pilots[0].deaths);
}

int main(int argc, char **argv) {
    static world state;
    bool is_bot = argc == 7 && (unsigned)number(argv[6]) < BOT_GRADES;
    if (!is_bot && argc != 9) {
        fputs("usage: riftwing_bots MODE DIFFICULTY LANDSCAPE SEEDS (bot GRADE | hold TURN CLIMB "
              "BUTTONS)\n",
              stderr);
        return 2;
    }
    int mode = number(argv[1]);
    match_setup setup = {.mode = mode == MODE_DUEL ? MODE_DUEL : MODE_WAVES,
                         .swarm = mode == SWARM_MODE ? LARGEST_WAVE : 0,
                         .difficulty = (uint8_t)number(argv[2]),
                         .landscape = (uint8_t)number(argv[3])};
    pilot_input held = {0};
    if (!is_bot)
        held = (pilot_input){(int8_t)number(argv[6]), (int8_t)number(argv[7]),
                             (uint8_t)number(argv[8])};
    workspace *work = workspace_create(NULL, NULL);
    bool fine = work != NULL;
    for (setup.seed = 1; fine && setup.seed <= (uint32_t)number(argv[4]); setup.seed++) {
        memset(&state, 0, sizeof state);
        fine = world_begin(&state, RULES_VERSION, &setup, 1, NULL);
        if (fine)
            play(&state, work, is_bot ? &bot_skills[number(argv[6])] : NULL, held);
    }
    workspace_destroy(work);
    return !fine;
}
