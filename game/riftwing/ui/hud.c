/* The messages that follow events. */
#include "hud.h"

#include "../art/palette.h"
#include "../art/shapes.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>

SC_PRINTF(4) static void say(message *line, int ticks, sc_color color, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line->text, sizeof line->text, format, arguments);
    va_end(arguments);
    line->color = color;
    line->ticks = ticks;
}

void hud_notify(hud *display, const char *notice) {
    say(&display->notice, SECONDS(4), AMBER, "%s", notice);
    display->notice.text[0] = (char)toupper((unsigned char)notice[0]);
}

static void observe_match(hud *display, const world *state, uint32_t kinds) {
    bool duel = state->setup.mode == MODE_DUEL;
    display->caption.ticks = 0;
    if (kinds & EVENT_MATCH_ENDED) {
        say(&display->banner, SECONDS(3), duel ? AMBER : RED, duel ? "DUEL OVER" : "GAME OVER");
    } else if (kinds & EVENT_WAVE_CLEARED) {
        say(&display->banner, SECONDS(3), GREEN, "WAVE CLEAR");
        say(&display->caption, SECONDS(3), SC_WHITE, "BONUS %d", WAVE_BONUS * state->wave);
    } else if (duel) {
        say(&display->banner, SECONDS(2), AMBER, "DUEL");
        if (!state->setup.endless)
            say(&display->caption, SECONDS(2), SC_WHITE, "FIRST TO %d", DUEL_KILLS);
    } else {
        say(&display->banner, SECONDS(2), AMBER, "WAVE %d", state->wave);
        if (state->mites)
            say(&display->caption, SECONDS(3), SC_WHITE, "SWARM! DESTROY THE HIVES");
    }
}

static void observe_pilot(struct pilot_hud *own, const pilot *flyer, uint32_t kinds) {
    static const char *const prizes[PICKUP_KINDS] = {[PICKUP_REPAIR] = "REPAIRED",
                                                     [PICKUP_MISSILES] = "MORE MISSILES",
                                                     [PICKUP_LASER] = "LASER UP"};
    if (((kinds & EVENT_HIT) && flyer->shield == 0) || (kinds & EVENT_CRASHED))
        own->hurt_ticks = HURT_TICKS;
    if (kinds & EVENT_COLLECTED)
        say(&own->toast, SECONDS(2), pickup_color(flyer->last_pickup), "%s",
            prizes[flyer->last_pickup]);
    if (kinds & EVENT_DESTROYED)
        say(&own->toast, SECONDS(3), RED, "SHIP LOST");
    if (kinds & EVENT_SCORED) { /* points in quick succession add up to one figure */
        own->points_gained =
            (own->gain.ticks ? own->points_gained : 0) + flyer->score - own->score_seen;
        say(&own->gain, TICK_RATE, AMBER, "+%d", own->points_gained);
        own->score_seen = flyer->score;
    }
}

static void observe_boss(hud *display, boss_stage stage) {
    static const char *const orders[BOSS_WRECKED + 1] = {[BOSS_TURRETS] = "DESTROY THE TURRETS",
                                                         [BOSS_REACTORS] = "NOW THE REACTORS",
                                                         [BOSS_CORE] = "THE CORE IS OPEN"};
    for (int i = 0; orders[stage] && i < MAX_PILOTS; i++)
        say(&display->pilots[i].toast, SECONDS(4), GREEN, "%s", orders[stage]);
}

void hud_observe(hud *display, const world *state, uint32_t subject, uint32_t kinds) {
    if (subject < MAX_PILOTS) {
        observe_pilot(&display->pilots[subject], &state->pilots[subject], kinds);
    } else if (kinds & EVENT_BOSS_STAGE) {
        observe_boss(display, state->boss.stage);
    } else if (subject == MATCH_SUBJECT) {
        observe_match(display, state, kinds);
        for (int i = 0; i < MAX_PILOTS; i++)
            display->pilots[i].score_seen = state->pilots[i].score;
    }
}

static void count_down(int *ticks) {
    *ticks -= *ticks > 0;
}

void hud_step(hud *display, const world *state) {
    bool has_boss = world_boss(state, NULL) != NULL;
    if (has_boss && !display->has_boss)
        display->warning_ticks = WARNING_TICKS;
    display->has_boss = has_boss;
    count_down(&display->warning_ticks);
    for (int i = 0; i < MAX_PILOTS; i++) {
        count_down(&display->pilots[i].toast.ticks);
        count_down(&display->pilots[i].gain.ticks);
        count_down(&display->pilots[i].hurt_ticks);
    }
    count_down(&display->banner.ticks);
    count_down(&display->caption.ticks);
    count_down(&display->notice.ticks);
}
