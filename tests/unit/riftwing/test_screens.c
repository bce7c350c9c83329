/* Every screen by mouse and by touch, its fit, its time-out, and when a socket is open. */
#include "tests/unit/riftwing/cabinet.h"

#include "game/riftwing/app/results.h"

#include <dirent.h>
#include <stdio.h>
#include <sys/stat.h>

#define assert_shows(box, name) assert_string_equal(screens_name((box)->game), name)

static int open_sockets(void) {
    int count = 0;
    DIR *folder = opendir("/proc/self/fd");
    assert_non_null(folder);
    struct stat status;
    for (const struct dirent *entry; (entry = readdir(folder));)
        count += fstatat(dirfd(folder), entry->d_name, &status, 0) == 0 && S_ISSOCK(status.st_mode);
    closedir(folder);
    return count;
}

/* Nothing scrolls or reaches past the view, and no label is cut short. */
static void assert_page_fits(const cabinet *box) {
    const sc_ui *ui = box->game->menus.ui;
    for (const node *at = ui->shown.nodes; at < ui->shown.nodes + ui->shown.count; at++) {
        assert_true(at->scroll_limit == 0);
        assert_true(at->area.x >= 0 && at->area.x + at->area.width <= ui->view_size.x);
        if (at->look.kind == NODE_BUTTON)
            assert_true(at->least_width <= at->area.width);
    }
    assert_true(ui->line >= 11);
}

static void go_by(cabinet *box, const char *label, const char *name) {
    point_at(box, label);
    assert_shows(box, name);
    if (box->game->menus.page_of != SCREEN_COUNT)
        assert_page_fits(box);
}

static void leave_title(cabinet *box) {
    give_input(box, box->is_touched ? "touch 0 tap 9 9" : "mouse left tap");
    assert_shows(box, "main menu");
}

static void visit_settings(cabinet *box) {
    go_by(box, "Options", "options");
    point_at(box, "Music");
    point_at(box, "Rumble");
    point_at(box, "Quality");
    const settings *chosen = &box->game->chosen;
    assert_true(chosen->music_volume == FULL_VOLUME && !chosen->rumble &&
                chosen->quality == QUALITY_LOW);
    go_by(box, "Back", "main menu");
    go_by(box, "Controls", "controls");
    point_at(box, "Roll");
    give_input(box, "key j tap");
    assert_string_equal(sc_action_label(box->game->engine, 0, ACTION_ROLL).text, "J");
    go_by(box, "Back", "main menu");
    go_by(box, "High scores", "scores");
    go_by(box, "Back", "main menu");
}

static void visit_network(cabinet *box, int sockets) {
    go_by(box, "Join a match", "join");
    go_by(box, "127.0.0.1:99999", "no match");
    assert_non_null(widget_labelled(box, "\"127.0.0.1:99999\" is not HOST:PORT"));
    go_by(box, "Back", "join");
    go_by(box, "Back", "main menu");
    go_by(box, "Host a match", "host");
    assert_int_equal(open_sockets(), sockets);
    go_by(box, "Start hosting", "lobby");
    assert_int_equal(open_sockets(), sockets + 1);
    go_by(box, "Stop hosting", "host");
    assert_int_equal(open_sockets(), sockets);
}

static void visit_results(cabinet *box) {
    give_input(box, box->is_touched ? "touch 0 tap 9 9" : "key p tap");
    go_by(box, "End the match", "results");
    wait_ticks(box, TICK_RATE / 2);
    go_by(box, "A high score", "initials");
    go_by(box, "Initials", "initials");
    point_at(box, "Z");
    give_input(box, box->is_touched ? "touch 0 tap 1 1" : "mouse right tap");
    go_by(box, "Done", "scores");
    assert_string_equal(box->game->scores.present.entries[0].initials, "Z..");
    go_by(box, "Play again", "flying");
    assert_int_equal(session_state(box->game)->players, box->players);
}

static void visit_every_screen(const cabinet *kind) {
    int sockets = open_sockets();
    cabinet box = *kind;
    box.recent = "127.0.0.1:99999";
    cabinet others[3] = {box, box, box};
    leave_title(&box);
    visit_settings(&box);
    assert_int_equal(open_sockets(), sockets);
    switch_off(&box);

    leave_title(&others[0]);
    visit_network(&others[0], sockets);
    switch_off(&others[0]);

    leave_title(&others[1]);
    go_by(&others[1], "Play", "new match");
    point_at(&others[1], "Landscape");
    go_by(&others[1], "Launch", "flying");
    assert_int_equal(session_state(others[1].game)->setup.landscape, LANDSCAPE_GLACIER);
    switch_off(&others[1]);

    others[2].players = kind->is_touched ? MAX_PILOTS : 1;
    visit_results(&others[2]);
    switch_off(&others[2]);
}

TEST(every_screen_fits_and_works_by_mouse_and_by_touch) {
    visit_every_screen(&(cabinet){.mode = "320x240", .is_touched = true});
    visit_every_screen(&(cabinet){.mode = "640x360"});
    visit_every_screen(&(cabinet){.mode = "360x640", .is_touched = true});
}

TEST(enter_works_while_fire_is_held) {
    cabinet box = {.players = 1};
    give_input(&box, "key space down\n+0 pad 0 south down\n+0 key p tap");
    give_input(&box, "key up tap");
    give_input(&box, "key enter tap");
    wait_ticks(&box, TICK_RATE / 2);
    give_input(&box, "key enter tap");
    assert_shows(&box, "initials");
    for (int i = 0; i < 3; i++)
        give_input(&box, "key escape tap");
    assert_shows(&box, "title");
    give_input(&box, "key enter tap");
    assert_shows(&box, "main menu");
    switch_off(&box);
}

TEST(start_works_while_fire_is_held) {
    cabinet box = {.players = 1};
    give_input(&box, "key space down\n+0 pad 0 south down\n+0 pad 0 start tap");
    give_input(&box, "pad 0 up tap");
    give_input(&box, "pad 0 start tap");
    assert_shows(&box, "results");
    switch_off(&box);
}

TEST(whatever_presses_a_button_leaves_the_title) {
    static const char *const controls[] = {"key enter", "key keypad_enter", "key space",
                                           "pad 0 start", "pad 2 south"};
    for (int i = 0; i < COUNT_OF(controls); i++) {
        cabinet box = {0};
        give_input(&box, "%s tap", controls[i]);
        assert_shows(&box, "main menu");
        give_input(&box, "%s tap", controls[i]);
        assert_shows(&box, "new match");
        switch_off(&box);
    }
}

TEST(each_table_of_scores_links_to_the_other) {
    cabinet box = {.has_old_scores = true};
    leave_title(&box);
    go_by(&box, "High scores", "scores");
    go_by(&box, "See new scores", "scores");
    assert_int_equal(box.game->menus.table_choice, 0);
    go_by(&box, "See old scores", "scores");
    assert_int_equal(box.game->menus.table_choice, 1);
    switch_off(&box);
}

TEST(what_pauses_cannot_be_bound_to_flying) {
    cabinet box = {0};
    leave_title(&box);
    point_at(&box, "Controls");
    point_at(&box, "Roll");
    give_input(&box, "pad 0 start tap");
    assert_string_equal(sc_action_label(box.game->engine, 0, ACTION_ROLL).text, "X");
    switch_off(&box);
}

/* Goes on from the last moment before the longest wait is over. */
static void assert_gives_way_to_the_demo(cabinet *box) {
    box->game->menus.idle_ticks = SECONDS(20);
    run_ticks(box, 1);
    assert_int_not_equal(box->game->menus.shown, SCREEN_ATTRACT);
    box->game->menus.idle_ticks = SECONDS(600) - 1;
    run_ticks(box, 1);
    assert_shows(box, "attract");
    assert_true(box->game->current.purpose == MATCH_BACKDROP && !box->game->lobby);
}

TEST(a_cabinet_left_on_any_screen_returns_to_its_demo_and_keeps_the_score) {
    static const char *const ways[][2] = {
        {NULL},          {"Play"},         {"Options"},      {"Controls"},
        {"High scores"}, {"Join a match"}, {"Host a match"}, {"Host a match", "Start hosting"}};
    for (int i = 0; i < COUNT_OF(ways); i++) {
        cabinet box = {0};
        leave_title(&box);
        for (int step = 0; step < 2 && ways[i][step]; step++)
            point_at(&box, ways[i][step]);
        assert_gives_way_to_the_demo(&box);
        switch_off(&box);
    }

    static const char *const steps[] = {"key p tap", "key up tap", "key enter tap", "key enter tap",
                                        "text bob"};
    cabinet box = {.players = 1};
    for (int i = 0; i < COUNT_OF(steps); i++) {
        box.tick += TICK_RATE / 2;
        give_input(&box, "%s", steps[i]);
        assert_gives_way_to_the_demo(&box);
        const score_table *table = &box.game->scores.present;
        assert_true(table->count == 1 && table->entries->points == 1234);
        assert_string_equal(table->entries->initials, i < COUNT_OF(steps) - 1 ? "AAA" : "BOB");
    }
    switch_off(&box);
}

/* ---- Two machines ---- */

static void start_hosting(cabinet *box) {
    leave_title(box);
    point_at(box, "Host a match");
    point_at(box, "Start hosting");
}

static void join(cabinet *box, const char *address) {
    box->recent = address;
    leave_title(box);
    point_at(box, "Join a match");
    point_at(box, address);
}

static void assert_page_says(const cabinet *box, const char *words) {
    const tree *nodes = &box->game->menus.ui->shown;
    assert_non_null(memmem(nodes->text, nodes->text_size, words, strlen(words)));
    assert_page_fits(box);
}

TEST(a_taken_port_a_full_match_and_a_host_who_leaves_are_explained) {
    int sockets = open_sockets();
    cabinet host = {0}, guest = {0}, latecomer = {0}, rival = {0};
    start_hosting(&host);
    network_address where = address_with_port(sc_match_address(host.game->lobby, 0));
    rival.listen = where.text;
    start_hosting(&rival);
    assert_page_says(&rival, "choose another port");
    switch_off(&rival);

    join(&guest, where.text);
    run_until(&host, SCREEN_FLYING);
    run_until(&guest, SCREEN_FLYING);
    join(&latecomer, where.text);
    run_until(&latecomer, SCREEN_NO_MATCH);
    assert_page_says(&latecomer, "is full or has begun");
    switch_off(&latecomer);

    results_end_match(host.game);
    run_until(&guest, SCREEN_RESULTS);
    assert_page_says(&guest, "has left the match");
    assert_int_equal(open_sockets(), sockets);
    switch_off(&guest);
    switch_off(&host);
}

TEST(a_host_hears_of_a_guest_who_leaves_and_can_host_again) {
    cabinet host = {0}, guest = {0};
    start_hosting(&host);
    network_address where = address_with_port(sc_match_address(host.game->lobby, 0));
    join(&guest, where.text);
    run_until(&host, SCREEN_FLYING);
    run_until(&guest, SCREEN_FLYING);
    switch_off(&guest);
    while (host.game->display.notice.ticks == 0 && session_state(host.game)->tick < SECONDS(1))
        run_ticks(&host, 1);
    assert_string_equal(host.game->display.notice.text, "Player 2 left");

    screens_interrupt(host.game, "A pad was unplugged.");
    run_until(&host, SCREEN_PAUSED);
    assert_page_says(&host, "A pad was unplugged.");
    assert_page_says(&host, "The match goes on.");

    results_end_match(host.game);
    screens_launch(host.game, host.game->plan);
    run_until(&host, SCREEN_LOBBY);
    assert_page_says(&host, "1 of 2 are here");
    switch_off(&host);
}

/* Or a guest who left in the lead would read that they had won, while the host read the opposite.
 */
TEST(a_duel_that_is_ended_early_has_no_winner) {
    static const struct {
        int phase;
        const char *verdict;
    } endings[] = {{PHASE_BATTLE, "The duel was called off"}, {PHASE_OVER, "Player 2 wins"}};
    for (int i = 0; i < COUNT_OF(endings); i++) {
        cabinet box = {.players = 2};
        wait_ticks(&box, 1);
        world *state = (world *)session_state(box.game);
        state->setup.mode = MODE_DUEL;
        state->pilots[1].kills = 1;
        state->phase = endings[i].phase;
        results_end_match(box.game);
        run_ticks(&box, 2);
        assert_page_says(&box, endings[i].verdict);
        switch_off(&box);
    }
}

TEST(results_credit_only_a_viewer_who_played) {
    static const char *const verdicts[] = {
        [MATCH_WATCHED] = "Ended in wave 15", [MATCH_PLAYED] = "You reached wave 15"};
    for (match_purpose purpose = MATCH_WATCHED; purpose <= MATCH_PLAYED; purpose++) {
        cabinet box = {.players = 1};
        wait_ticks(&box, 1);
        ((world *)session_state(box.game))->wave = 15;
        box.game->current.purpose = purpose;
        results_end_match(box.game);
        run_ticks(&box, 2);
        assert_page_says(&box, verdicts[purpose]);
        switch_off(&box);
    }
}

static void stand_still(void *state, const sc_tick *tick, void *user) {
    (void)state, (void)tick, (void)user;
}

TEST(a_host_with_other_rules_is_explained) {
    cabinet other = {0}, guest = {0};
    leave_title(&other);
    sc_rules rules = {"riftwing", RULES_VERSION - 1, .state_size = 1,
                      .input_size = sizeof(pilot_input), .step = stand_still};
    sc_match *old =
        sc_open_match(other.game->engine, &(sc_match_desc){&rules, .host = "127.0.0.1:0"}, NULL);
    join(&guest, sc_match_address(old, 0));
    run_until(&guest, SCREEN_NO_MATCH);
    assert_page_says(&guest, "both need the same release");
    switch_off(&guest);
    switch_off(&other);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_screen_fits_and_works_by_mouse_and_by_touch),
        cmocka_unit_test(enter_works_while_fire_is_held),
        cmocka_unit_test(start_works_while_fire_is_held),
        cmocka_unit_test(whatever_presses_a_button_leaves_the_title),
        cmocka_unit_test(each_table_of_scores_links_to_the_other),
        cmocka_unit_test(what_pauses_cannot_be_bound_to_flying),
        cmocka_unit_test(a_cabinet_left_on_any_screen_returns_to_its_demo_and_keeps_the_score),
        cmocka_unit_test(a_taken_port_a_full_match_and_a_host_who_leaves_are_explained),
        cmocka_unit_test(a_host_hears_of_a_guest_who_leaves_and_can_host_again),
        cmocka_unit_test(a_duel_that_is_ended_early_has_no_winner),
        cmocka_unit_test(results_credit_only_a_viewer_who_played),
        cmocka_unit_test(a_host_with_other_rules_is_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
