/* Sound, rumble, ripples and news. Each is an observer, so the simulation knows of none of them. */
#include "game.h"

enum { TICKS_BETWEEN_GULPS = 6, NEWS_TICKS = 3 * TICKS_PER_SECOND };

static bool is_player(const game *play, uint32_t index) {
    return (int)index < play->players;
}

static void make_noise(void *user, uint32_t index, uint32_t kinds) {
    static const struct {
        uint32_t kind;
        effect heard;
    } EFFECT_OF[] = {{GOO_GRAZED, PLOP},   {GOO_ATE, GULP},        {GOO_CLENCHED, SQUELCH},
                     {GOO_SPREAD, SPLASH}, {GOO_ENVELOPED, ALARM}, {GOO_DIED, BURST}};
    game *play = user;
    const world *dish = &play->dish;
    const goo *source = &dish->goos[index];
    /* A goo eats on nearly every tick, and so they take turns to be heard. */
    if ((dish->tick + index) % TICKS_BETWEEN_GULPS)
        kinds &= ~(uint32_t)(GOO_GRAZED | GOO_ATE);
    if (!is_player(play, index))
        kinds &= ~(uint32_t)GOO_ENVELOPED;

    layout places = layout_of(play);
    sc_random variety = sc_seeded_random(dish->tick);
    sc_play_desc voice = {
        .gain = is_player(play, index) || (kinds & GOO_DIED) ? 1 : 0.4f,
        .pan = 1.4f * (place_in_picture(&places, source->center).x / places.picture.x - 0.5f),
        .pitch = 1.1f - 0.6f * share_of(dish, source) + sc_random_float(&variety, 0, 0.3f),
    };
    for (int i = 0; i < COUNT_OF(EFFECT_OF); i++)
        if (kinds & EFFECT_OF[i].kind)
            play_effect(&play->audio, EFFECT_OF[i].heard, &voice);
}

static void rumble(void *user, uint32_t player, uint32_t kinds) {
    const game *play = user;
    if (!is_player(play, player) || play->given.demo)
        return;
    if (kinds & GOO_DIED)
        sc_rumble(play->engine, (int)player, 1, 1, 0.6f);
    else if (play->dish.tick % TICKS_BETWEEN_GULPS == 0)
        sc_rumble(play->engine, (int)player, 0.4f, 0, 0.15f);
}

static void start_ripple(void *user, uint32_t index, uint32_t kinds) {
    game *play = user;
    const goo *source = &play->dish.goos[index];
    float radius = kinds & GOO_DIED ? play->dish.ground.span / 5 : source->radius;
    play->ripples[play->next_ripple] = (ripple){source->center, radius, (int)index, RIPPLE_TICKS};
    play->next_ripple = (play->next_ripple + 1) % MAX_RIPPLES;
}

static void report_death(void *user, uint32_t index, uint32_t kinds) {
    (void)kinds;
    game *play = user;
    play->last_swallowed = (int)index;
    play->news_ticks_left = NEWS_TICKS;
}

bool observe_world(game *play, sc_error *error) {
    static const struct {
        uint32_t kinds;
        sc_change_handler *handler;
    } OBSERVERS[] = {{SC_ANY_CHANGE, make_noise},
                     {GOO_SHRANK | GOO_DIED, rumble},
                     {GOO_ENVELOPED | GOO_DIED, start_ripple},
                     {GOO_DIED, report_death}};
    for (int i = 0; i < COUNT_OF(OBSERVERS); i++) {
        sc_observer added = sc_add_observer(play->dish.changes, SC_ANY_SUBJECT, OBSERVERS[i].kinds,
                                            OBSERVERS[i].handler, play, error);
        if (!added.id)
            return false;
    }
    return true;
}

void step_feedback(game *play) {
    for (int i = 0; i < MAX_RIPPLES; i++)
        play->ripples[i].ticks_left -= play->ripples[i].ticks_left > 0;
    play->news_ticks_left -= play->news_ticks_left > 0;

    /* As a round begins, ripples show the players which goos are theirs. */
    int tick = play->dish.tick;
    if (play->screen.state == PLAYING && !play->given.demo && tick < INTRODUCTION_TICKS &&
        tick % RIPPLE_TICKS == 1)
        for (int player = 0; player < play->players; player++)
            start_ripple(play, player, 0);

    mood wanted = play->screen.state == PLAYING ? LIVELY : CALM;
    for (int i = 0; i < play->dish.goo_count && wanted == LIVELY; i++)
        if (play->dish.goos[i].covered > 0.8f * ENVELOPED)
            wanted = TENSE;
    set_mood(&play->audio, wanted);
}
