/* How the pilots have done: who leads a duel, and each one's accuracy and rank. */
#include "world.h"

int world_duel_leader(const world *state) {
    int leader = NOBODY;
    int32_t most = -1;
    for (int i = 0; i < state->pilot_count; i++) {
        int32_t kills = state->pilots[i].kills;
        if (state->pilots[i].lives == 0 || kills < most)
            continue;
        leader = kills > most ? i : NOBODY;
        most = kills;
    }
    return leader;
}

int world_accuracy(const world *state, int index) {
    const tally *count = &state->tallies[index];
    return (int)((int64_t)100 * count->shots_hit / greater(count->shots_fired, 1));
}

/* Merit is out of about 100: up to 75 for how far a pilot got, and the rest for marksmanship. */
static int32_t merit_in_waves(const world *state, int index) {
    static const int32_t for_a_wave[DIFFICULTY_COUNT] = {[EASY] = 6, [NORMAL] = 8, [HARD] = 11};
    int32_t cleared = lesser(state->wave - (state->enemies > 0), 99);
    int32_t merit = cleared * for_a_wave[state->setup.difficulty] * (state->setup.swarm ? 2 : 1);
    /* Nobody is carried to a rank by the team. */
    return lesser(lesser(merit, 75), 4 * lesser(state->pilots[index].kills, 99));
}

static int32_t merit_in_a_duel(const world *state, int index) {
    const pilot *flyer = &state->pilots[index];
    int32_t kills = lesser(flyer->kills, DUEL_KILLS), deaths = lesser(flyer->deaths, DUEL_KILLS);
    return kills * (15 - deaths * 3 / 2);
}

char world_rank(const world *state, int index) {
    enum { TELLING_SHOTS = 50 }; /* one lucky shot is no marksmanship */
    static const struct {
        int32_t merit;
        char letter;
    } ranks[] = {{88, 'S'}, {68, 'A'}, {44, 'B'}, {26, 'C'}};
    int32_t merit = state->setup.mode == MODE_DUEL ? merit_in_a_duel(state, index)
                                                   : merit_in_waves(state, index);
    if (state->tallies[index].shots_fired >= TELLING_SHOTS)
        merit += world_accuracy(state, index) / 4;
    for (int i = 0; i < COUNT_OF(ranks); i++)
        if (merit >= ranks[i].merit)
            return ranks[i].letter;
    return 'D';
}
