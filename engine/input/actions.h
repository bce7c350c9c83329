/* A game's actions, their bindings and their state. The controller owns them. */
#ifndef ENGINE_INPUT_ACTIONS_H
#define ENGINE_INPUT_ACTIONS_H

#include "engine/input/state.h"

enum { ACTION_NAME_BYTES = 32, NO_ACTION = -1 };

typedef struct binding_list {
    int count;
    sc_control controls[SC_MAX_BINDINGS];
} binding_list;

typedef struct player_action {
    binding_list bindings, defaults;
    input_switch state;
    double next_repeat; /* on the game's clock */
} player_action;

typedef struct input_action {
    char name[ACTION_NAME_BYTES];
    player_action players[SC_MAX_PLAYERS];
} input_action;

/* A zeroed set is empty. */
typedef struct action_set {
    input_action *actions;
    int count;
    char *text; /* what sc_bindings_to_text last gave */
} action_set;

void actions_free(action_set *set);
void actions_begin_tick(action_set *set, double seconds);
/* Follows the controls: call it after each change of one. */
void actions_follow(action_set *set, const input_state *state, double seconds, bool is_found);
/* Follows a change of bindings, which is neither a press nor a reason to repeat. */
void actions_rebound(action_set *set, const input_state *state);
void actions_reset(action_set *set, int player);
int actions_find(const action_set *set, const char *name);

/* Both add nothing twice. A failure names its cause; `text` is controls with spaces between. */
bool bindings_add(binding_list *list, sc_control control, sc_error *error);
bool bindings_add_text(binding_list *list, char *text, sc_error *error);

#endif
