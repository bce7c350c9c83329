/* Running a match: the rules go to the engine, and their events to whoever observes them. */
#ifndef RIFTWING_SESSION_H
#define RIFTWING_SESSION_H

#include "app.h"

/* Once, at the start and at the end. */
bool session_prepare(app *game, sc_error *error);
void session_release(app *game);

/* These replace the match in progress. A network match opens a lobby, and does so when it begins.
 */
bool session_begin(app *game, match_plan plan, sc_error *error);
bool session_begin_backdrop(app *game, sc_error *error);

/* Once its match has begun, `lobby` is NULL. */
sc_match_status session_advance_lobby(app *game, sc_error *error);
void session_close_lobby(app *game);

/* Closes the match, with its recording and its socket, and keeps its state to be shown. */
void session_end(app *game);

/* Runs a tick. Without `hands_on`, players here let go of the controls. */
sc_match_status session_advance(app *game, bool hands_on);

const world *session_state(const app *game);
audience session_audience(const app *game);

#endif
