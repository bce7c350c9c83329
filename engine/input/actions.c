#include "engine/input/actions.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "engine/base/lines.h"
#include "engine/base/util.h"
#include "engine/input/input_system.h"
#include "engine/input/names.h"

#define REPEAT_DELAY 0.4
#define REPEAT_INTERVAL 0.1
#define CLOCK_TOLERANCE 1e-6 /* a repeat that falls on a tick must not slip to the next */

/* ---- Lists of controls ---- */

static bool is_same_control(sc_control one, sc_control other) {
    return one.kind == other.kind && one.code == other.code;
}

bool bindings_add(binding_list *list, sc_control control, sc_error *error) {
    for (int i = 0; i < list->count; i++)
        if (is_same_control(list->controls[i], control))
            return true;
    if (list->count == SC_MAX_BINDINGS)
        return fail_invalid(error,
                            "an action can have at most %d controls for a player; remove one",
                            SC_MAX_BINDINGS);
    list->controls[list->count++] = control;
    return true;
}

bool bindings_add_text(binding_list *list, char *text, sc_error *error) {
    for (const char *word; (word = text_next_word_before_comment(&text));) {
        sc_control control;
        if (text_same(word, "none"))
            continue;
        if (!control_from_text(word, &control))
            return fail_invalid(error,
                                "\"%.40s\" is no control; write it like key:space, mouse:left, "
                                "wheel:up, pad:south, pad:left_x- or raw:button_20",
                                word);
        if (!bindings_add(list, control, error))
            return false;
    }
    return true;
}

/* ---- Following the controls ---- */

void actions_begin_tick(action_set *set, double seconds) {
    for (int i = 0; i < set->count; i++)
        for (int player = 0; player < SC_MAX_PLAYERS; player++) {
            player_action *action = &set->actions[i].players[player];
            action->state &= SWITCH_DOWN;
            if (action->state && seconds + CLOCK_TOLERANCE >= action->next_repeat) {
                action->state |= SWITCH_REPEATED;
                action->next_repeat = seconds + REPEAT_INTERVAL;
            }
        }
}

static bool is_any_down(const binding_list *list, const input_state *state, int player) {
    for (int i = 0; i < list->count; i++)
        if (state_switch(state, player, list->controls[i]) & SWITCH_DOWN)
            return true;
    return false;
}

void actions_follow(action_set *set, const input_state *state, double seconds, bool is_found) {
    for (int i = 0; i < set->count; i++)
        for (int player = 0; player < SC_MAX_PLAYERS; player++) {
            player_action *action = &set->actions[i].players[player];
            if (switch_set(&action->state, is_any_down(&action->bindings, state, player), is_found))
                action->next_repeat = is_found ? INFINITY : seconds + REPEAT_DELAY;
        }
}

void actions_rebound(action_set *set, const input_state *state) {
    actions_follow(set, state, 0, true);
}

/* ---- Defining ---- */

void actions_free(action_set *set) {
    free(set->actions);
    free(set->text);
    *set = (action_set){0};
}

void actions_reset(action_set *set, int player) {
    player_range range = players_meant(player);
    for (int i = 0; i < set->count; i++)
        for (int one = range.first; one < range.end; one++)
            set->actions[i].players[one].bindings = set->actions[i].players[one].defaults;
}

int actions_find(const action_set *set, const char *name) {
    for (int i = 0; i < set->count; i++)
        if (text_same(set->actions[i].name, name))
            return i;
    return NO_ACTION;
}

static bool is_good_name(const char *name) {
    static const char allowed[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-.";
    return name && *name && strlen(name) < ACTION_NAME_BYTES && !name[strspn(name, allowed)];
}

static bool add_defaults(binding_list *list, const char *text, sc_error *error) {
    char *copy = strdup(text ? text : "");
    bool added = copy ? bindings_add_text(list, copy, error) : fail_no_memory(error);
    free(copy);
    return added;
}

/* The set has room for it. */
static bool add_action(action_set *set, const sc_action_desc *desc, sc_error *error) {
    if (!is_good_name(desc->name))
        return fail_invalid(error,
                            "action %d needs a name of 1 to %d letters, digits, '_', '-' and '.'",
                            set->count, ACTION_NAME_BYTES - 1);
    if (actions_find(set, desc->name) != NO_ACTION)
        return fail_invalid(error, "two actions are called \"%s\"; rename one", desc->name);

    input_action *action = &set->actions[set->count++];
    snprintf(action->name, sizeof action->name, "%s", desc->name);
    for (int player = 0; player < SC_MAX_PLAYERS; player++) {
        binding_list *defaults = &action->players[player].defaults;
        sc_error cause;
        if (!add_defaults(defaults, desc->player[player], &cause) ||
            !add_defaults(defaults, desc->everyone, &cause))
            return fail_like(error, &cause, "action \"%s\": %s", desc->name, cause.message);
    }
    return true;
}

bool sc_define_actions(sc_engine *engine, const sc_action_desc *actions, int count,
                       sc_error *error) {
    if (!require_controller(engine, error))
        return false;
    if (count < 0 || count > SC_MAX_ACTIONS || (count > 0 && !actions))
        return fail_invalid(error, "sc_define_actions needs an array of 0 to %d actions",
                            SC_MAX_ACTIONS);
    action_set set = {.actions = calloc(max_int(count, 1), sizeof *set.actions)};
    if (!set.actions)
        return fail_no_memory(error);
    for (int i = 0; i < count; i++)
        if (!add_action(&set, &actions[i], error)) {
            actions_free(&set);
            return false;
        }
    actions_free(&engine->input->actions);
    engine->input->actions = set;
    sc_reset_bindings(engine, SC_ANY_PLAYER);
    return true;
}

/* ---- Asking ---- */

static player_action *find_action(const sc_engine *engine, int player, int action) {
    if (!engine_is_open(engine))
        return NULL;
    const action_set *set = &engine->input->actions;
    bool exists = is_player(player) && action >= 0 && action < set->count;
    return exists ? &set->actions[action].players[player] : NULL;
}

static input_switch action_switch(const sc_engine *engine, int player, int action) {
    input_switch merged = 0;
    player_range range = players_meant(player);
    for (int one = range.first; one < range.end; one++) {
        const player_action *found = find_action(engine, one, action);
        merged |= found ? found->state : 0;
    }
    return merged;
}

bool sc_action_down(const sc_engine *engine, int player, int action) {
    return action_switch(engine, player, action) & SWITCH_DOWN;
}

bool sc_action_pressed(const sc_engine *engine, int player, int action) {
    return action_switch(engine, player, action) & SWITCH_PRESSED;
}

bool sc_action_released(const sc_engine *engine, int player, int action) {
    return action_switch(engine, player, action) & SWITCH_RELEASED;
}

bool sc_action_repeated(const sc_engine *engine, int player, int action) {
    return action_switch(engine, player, action) & SWITCH_REPEATED;
}

float sc_action_value(const sc_engine *engine, int player, int action) {
    if ((action_switch(engine, player, action) & (SWITCH_PRESSED | SWITCH_DOWN)) == SWITCH_PRESSED)
        return 1;
    float strongest = 0;
    player_range range = players_meant(player);
    for (int one = range.first; one < range.end; one++) {
        const player_action *found = find_action(engine, one, action);
        for (int i = 0; found && i < found->bindings.count; i++)
            strongest = fmaxf(
                strongest, state_strength(&engine->input->state, one, found->bindings.controls[i]));
    }
    return strongest;
}

float sc_action_axis(const sc_engine *engine, int player, int negative, int positive) {
    return sc_action_value(engine, player, positive) - sc_action_value(engine, player, negative);
}

/* ---- Rebinding ---- */

sc_control sc_get_binding(const sc_engine *engine, int player, int action, int index) {
    const player_action *found = find_action(engine, player, action);
    bool exists = found && index >= 0 && index < found->bindings.count;
    return exists ? found->bindings.controls[index] : (sc_control){0};
}

bool sc_bind(sc_engine *engine, int player, int action, sc_control control, sc_error *error) {
    if (!require_controller(engine, error))
        return false;
    player_action *found = find_action(engine, player, action);
    if (!found)
        return fail_invalid(error, "player %d has no action %d; see sc_define_actions", player,
                            action);
    if (!control_exists(control))
        return fail_invalid(error, "there is no control of kind %d with code %d", (int)control.kind,
                            control.code);
    if (!bindings_add(&found->bindings, control, error))
        return false;
    actions_rebound(&engine->input->actions, &engine->input->state);
    return true;
}

void sc_unbind(sc_engine *engine, int player, int action, sc_control control) {
    player_action *found = may_call(engine) ? find_action(engine, player, action) : NULL;
    if (!found)
        return;
    binding_list *list = &found->bindings;
    int kept = 0;
    for (int i = 0; control.kind != SC_CONTROL_NONE && i < list->count; i++)
        if (!is_same_control(list->controls[i], control))
            list->controls[kept++] = list->controls[i];
    list->count = kept;
    actions_rebound(&engine->input->actions, &engine->input->state);
}

void sc_reset_bindings(sc_engine *engine, int player) {
    if (!may_call(engine))
        return;
    actions_reset(&engine->input->actions, player);
    actions_rebound(&engine->input->actions, &engine->input->state);
}
