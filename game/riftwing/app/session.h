/* Running a match: the rules go to the engine, and their events to whoever observes them. */
#ifndef RIFTWING_SESSION_H
#define RIFTWING_SESSION_H

#include "app.h"

/* Once, at the start and at the end. */
bool session_prepare(app *game, sc_error *error);
void session_release(app *game);

/* Each of these replaces the match in progress. */
bool session_begin_as_asked(app *game, sc_error *error);
bool session_begin_backdrop(app *game, sc_error *error);
bool session_begin_played(app *game, match_setup setup, int players, sc_error *error);

/* Runs a tick. Without `hands_on`, players here let go of the controls. */
sc_match_status session_advance(app *game, bool hands_on);

/* NULL while a network match waits for its players. */
const world *session_state(const app *game);
audience session_audience(const app *game);

#endif
