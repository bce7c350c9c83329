#include "tests/unit/riftwing/cabinet.h"

#include <stdio.h>
#include <stdlib.h>

#include "game/riftwing/app/overlays.h"

void switch_off(cabinet *box) {
    if (!box->game)
        return;
    session_release(box->game);
    sc_give_up_screen(box->game->engine);
    assert_int_equal(sc_close(box->game->engine), 0);
    free(box->game);
    box->game = NULL;
}

/* There is no logo to draw, and what a player must know is on the page. */
static void ignore_line(const sc_log_line *line, void *user) {
    (void)line, (void)user;
}

/* In real time a lobby does not block; the ticks are begun here, and never waited for. */
static void switch_on(cabinet *box) {
    char mode[32], input[512];
    snprintf(mode, sizeof mode, "--mode=%s", box->mode ? box->mode : "320x240");
    snprintf(input, sizeof input, "--input=%s",
             scratch_file("script", box->script, strlen(box->script)));
    const char *options[] = {"--headless",  "--real-time", "--audio=none", "--renderers=0",
                             "--workers=0", mode,          input,          NULL};
    int status;
    app *game = box->game = calloc(1, sizeof *game);
    assert_non_null(game);
    game->engine = game->sound.engine =
        sc_open(&(sc_game){.log = ignore_line, .engine_options = options}, 0, NULL, &status);
    game->asked = (command_line){.play = box->players > 0, .players = box->players};
    settings_load(&game->chosen, game->engine);
    snprintf(game->chosen.listen.text, ADDRESS_BYTES, "%s",
             box->listen ? box->listen : "127.0.0.1:0");
    snprintf(game->chosen.recent_hosts->text, ADDRESS_BYTES, "%s", box->recent ? box->recent : "");
    if (box->has_old_scores)
        scores_insert(&game->scores.first, (high_score){"ACE", 600, 1});
    assert_true(controls_open(game->engine, NULL) && session_prepare(game, NULL) &&
                screens_start(game, NULL));
    if (box->players > 0)
        ((world *)session_state(game))->pilots[0].score = 1234;
    assert_int_equal(sc_begin_frame(game->engine), SC_FRAME_READY);
}

/* The last tick's page is drawn, which lays it out as a player would see it. */
void run_ticks(cabinet *box, int ticks) {
    app *game = box->game;
    for (int i = 0; i < ticks; i++) {
        sc_begin_tick(game->engine);
        screens_update(game);
        if (game->menus.ticks > 0 && i < ticks - 1)
            continue;
        sc_channel *view = sc_open_channel(game->engine, 0);
        overlays_draw(game, view);
        sc_close_channel(view);
    }
}

void run_until(cabinet *box, screen wanted) {
    enum { MOST_TICKS = 1500 };
    for (int i = 0; box->game->menus.shown != wanted; i++) {
        if (i == MOST_TICKS)
            fail_msg("it stays on the screen \"%s\"", screens_name(box->game));
        sc_sleep(box->game->engine, 0.01);
        run_ticks(box, 1);
    }
    run_ticks(box, 1);
}

void wait_ticks(cabinet *box, int ticks) {
    switch_off(box);
    switch_on(box);
    box->tick += ticks;
    run_ticks(box, box->tick + 2);
}

void give_input(cabinet *box, const char *format, ...) {
    char line[128];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    size_t length = strlen(box->script);
    assert_true(length + 2 * sizeof line < sizeof box->script);
    snprintf(box->script + length, 2 * sizeof line, "%d %s\n", box->tick + 2, line);
    wait_ticks(box, 2);
}

const node *widget_labelled(const cabinet *box, const char *label) {
    const tree *nodes = &box->game->menus.ui->shown;
    for (const node *at = nodes->nodes; at < nodes->nodes + nodes->count; at++)
        if (at->layer == nodes->top_layer &&
            strncmp(tree_text(nodes, at->label), label, strlen(label)) == 0 &&
            at->look.kind != NODE_TITLE)
            return at;
    return NULL;
}

void point_at(cabinet *box, const char *label) {
    const node *widget = widget_labelled(box, label);
    assert_non_null(widget);
    const sc_ui *ui = box->game->menus.ui;
    float x = widget->area.x + widget->area.width - ui->line - ui->origin.x;
    float y = rect_middle(widget->area).y - ui->origin.y;
    if (box->is_touched)
        give_input(box, "touch 0 tap %.0f %.0f", x, y);
    else
        give_input(box, "mouse to %.0f %.0f\n+0 mouse left tap", x, y);
}
