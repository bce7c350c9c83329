/* The best score, which is saved in the background so that a slow SD card drops no frame. */
#include "game.h"

enum { HIGHEST_SCORE = 9999999 };

static const sc_store_desc SCORE_FILE = {.name = "score.txt", .version = 1};

static sc_setting best_score_at(int *score) {
    return (sc_setting){.name = "best", .integer = score, .max = HIGHEST_SCORE};
}

bool load_best_score(game *play, sc_error *error) {
    sc_load_settings(play->engine, &SCORE_FILE,
                     (sc_setting[]){best_score_at(&play->best_score), {0}}, NULL);
    play->saving = sc_create_task_group(play->engine, SC_JOB_BACKGROUND, error);
    return play->saving != NULL;
}

static void save_score(void *user) {
    game *play = user;
    sc_save_settings(play->engine, &SCORE_FILE,
                     (sc_setting[]){best_score_at(&play->score_being_saved), {0}}, NULL);
}

void record_scores(game *play) {
    int score = 0;
    for (int player = 0; player < play->players; player++)
        score = score_of(play, player) > score ? score_of(play, player) : score;
    if (score <= play->best_score || play->given.demo)
        return;
    sc_wait_for_tasks(play->saving);
    play->score_being_saved = play->best_score = score < HIGHEST_SCORE ? score : HIGHEST_SCORE;
    sc_run_task(play->saving, save_score, play);
}
