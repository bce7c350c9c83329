/* After a match: the results, the initials and the high scores. */
#ifndef RIFTWING_RESULTS_H
#define RIFTWING_RESULTS_H

#include "app.h"

/* Goes to the results. A high score is stored at once, under the last initials, so that no way of
 * leaving can lose it. */
void results_end_match(app *game);

/* Puts the initials that have been entered so far on that score. */
void results_sign(app *game);

void results_page(app *game);
void initials_page(app *game);
void scores_page(app *game);

#endif
