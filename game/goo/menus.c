/* The pages of the menus. */
#include "game.h"

#define LINE_UNITS 13.f

/* In lines of text. */
#define USUAL_ROW 1.9f
#define LOW_ROW 1.65f
#define LOWEST_ROW 1.45f
#define CARD_MARGINS 3.4f /* with some to spare for rounding */
#define CARD_TITLE 2.2f
#define TWO_COLUMNS 38.f

static sc_vec2 room_in_lines(const game *play) {
    layout places = layout_of(play);
    return sc_vec2_scale(places.picture, 1 / roundf(LINE_UNITS * places.unit));
}

typedef struct controls_plan {
    float width, row_height;
    bool has_title;
} controls_plan;

/* So that the longest page need not scroll, it gives up some height of its rows, and then its
 * title. */
static controls_plan plan_controls(const game *play) {
    const float rows = 9 + 8 * 0.2f; /* in one column, with their gaps */
    sc_vec2 room = room_in_lines(play);
    if (room.x >= TWO_COLUMNS + 2)
        return (controls_plan){TWO_COLUMNS, USUAL_ROW, true};
    float height = room.y - CARD_MARGINS;
    bool has_title = height - CARD_TITLE >= rows * LOW_ROW;
    height -= has_title ? CARD_TITLE : 0;
    return (controls_plan){23, larger(height / rows, LOWEST_ROW), has_title};
}

static void dress_menu(game *play) {
    static const int MENU_ACTIONS[] = {GO_LEFT, GO_RIGHT, GO_UP, GO_DOWN, CONFIRM, CANCEL};
    layout places = layout_of(play);
    sc_theme theme = sc_default_theme();
    theme.text_size = LINE_UNITS * places.unit;
    theme.title_scale = 1.4f;
    theme.widget_height = places.picture.y < 280 * places.unit ? LOW_ROW : USUAL_ROW;
    if (play->screen.state == CONTROLS)
        theme.widget_height = smaller(theme.widget_height, plan_controls(play).row_height);
    theme.corner = theme.widget_height / 2;
    theme.backdrop = play->is_under_way ? sc_with_opacity(BENCH_COLOR, 0.55f) : 0;
    theme.panel = SC_RGB(19, 26, 43);
    theme.widget = SC_RGB(43, 56, 86);
    theme.faint_text = PALE;
    theme.accent = OWNER_COLORS[LIME];
    theme.text_on_accent = SC_RGB(10, 30, 10);
    theme.actions = MENU_ACTIONS;
    theme.prompt = "Key or button?"; /* the usual one is too long for 240 pixels */
    sc_set_theme(play->menu, &theme);
}

static void start_focus_here(const game *play) {
    if (play->resets_focus)
        sc_ui_focus_next(play->menu);
}

static void offer(const game *play, const char *label, choice meant, choice *picked) {
    if (sc_ui_button(play->menu, label))
        *picked = meant;
}

static void open_card(game *play, float width, const char *title) {
    sc_begin_page(play->menu, screen_name(play), width);
    sc_ui_panel(play->menu, title);
}

static choice close_card(const game *play, choice picked, choice way_back) {
    sc_ui_end(play->menu);
    sc_end_page(play->menu);
    return sc_ui_back(play->menu) ? way_back : picked;
}

static choice title_page(game *play) {
    choice picked = NO_CHOICE;
    sc_begin_page(play->menu, screen_name(play), 17);
    for (int players = 1; players <= MAX_PLAYERS; players++) {
        if (players == play->players)
            start_focus_here(play);
        offer(play, players == 1 ? "One player" : "Two players",
              players == 1 ? ONE_PLAYER : TWO_PLAYERS, &picked);
    }
    sc_ui_row(play->menu);
    offer(play, "Help", SHOW_HELP, &picked);
    offer(play, "Options", SHOW_OPTIONS, &picked);
    offer(play, "Quit", QUIT, &picked);
    sc_ui_end(play->menu);
    sc_ui_canvas(play->menu, 1.4f, draw_title_line, play);
    sc_end_page(play->menu);
    return picked;
}

static choice help_page(game *play) {
    choice picked = NO_CHOICE;
    open_card(play, 23, "How to play");
    /* On a narrow card the texts take more lines, and two players have longer headings. */
    sc_vec2 room = room_in_lines(play);
    float wanted = room.x >= 22 ? 10.8f : play->players == 1 ? 14 : 17;
    sc_ui_canvas(play->menu, sc_clamp(room.y - 7.6f, 10.8f, wanted), draw_moves, play);
    offer(play, "Back", GO_BACK, &picked);
    return close_card(play, picked, GO_BACK);
}

static bool volume_slider(game *play, const char *label, int *volume) {
    float value = (float)*volume;
    if (!sc_ui_slider(play->menu, label, &value, 0, FULL_VOLUME, 1))
        return false;
    *volume = (int)value;
    apply_volumes(&play->chosen, play->engine);
    return play->has_unsaved_settings = true;
}

/* What is chosen here ends the command line's say in it. */
static void setting_choice(game *play, const char *label, int *given, int *setting,
                           const char *const *names, int count) {
    int value = given_or(*given, *setting);
    if (sc_ui_choice(play->menu, label, &value, names, count)) {
        *setting = value;
        *given = NOT_GIVEN;
        play->has_unsaved_settings = true;
    }
}

static choice options_page(game *play) {
    choice picked = NO_CHOICE;
    open_card(play, 21, "Options");
    start_focus_here(play);
    volume_slider(play, "Music", &play->chosen.music_volume);
    if (volume_slider(play, "Effects", &play->chosen.effect_volume))
        play_effect(&play->audio, GULP, NULL);
    setting_choice(play, play->is_under_way ? "Next game" : "Difficulty", &play->given.difficulty,
                   &play->chosen.difficulty, DIFFICULTY_NAMES, DIFFICULTIES);
    setting_choice(play, play->is_under_way ? "Next arena" : "Arena", &play->given.arena,
                   &play->chosen.arena, ARENA_NAMES, ARENA_CHOICES);
    sc_ui_canvas(play->menu, 2.3f, draw_arenas, play);
    sc_ui_row(play->menu);
    offer(play, "Controls", SHOW_CONTROLS, &picked);
    offer(play, "Back", GO_BACK, &picked);
    sc_ui_end(play->menu);
    return close_card(play, picked, GO_BACK);
}

static void binding_column(game *play, int first, int last) {
    static const char *const LABELS[CONFIRM] = {
        [GO_LEFT] = "Left",     [GO_RIGHT] = "Right",   [GO_UP] = "Up",   [GO_DOWN] = "Down",
        [DO_SPREAD] = "Spread", [DO_CLENCH] = "Clench", [PAUSE] = "Pause"};
    int player = play->player_to_bind;
    bindings before = bindings_of(play->engine, player);
    sc_ui_column(play->menu);
    for (int action = first; action <= last; action++)
        if (sc_ui_binding(play->menu, LABELS[action], player, action))
            play->has_unsaved_settings |= settle_binding(play->engine, player, action, &before);
    sc_ui_end(play->menu);
}

static choice controls_page(game *play) {
    static const char *const PLAYERS[MAX_PLAYERS] = {"1: Lime", "2: Cherry"};
    choice picked = NO_CHOICE;
    controls_plan plan = plan_controls(play);
    open_card(play, plan.width, plan.has_title ? "Controls" : NULL);
    start_focus_here(play);
    sc_ui_choice(play->menu, plan.has_title ? "Player" : "Controls for", &play->player_to_bind,
                 PLAYERS, MAX_PLAYERS);
    sc_ui_row(play->menu);
    binding_column(play, GO_LEFT, GO_DOWN);
    binding_column(play, DO_SPREAD, PAUSE);
    sc_ui_end(play->menu);
    sc_ui_row(play->menu);
    /* For both, since one's usual keys may have gone to the other. */
    if (sc_ui_button(play->menu, "Reset all")) {
        sc_reset_bindings(play->engine, SC_ANY_PLAYER);
        play->has_unsaved_settings = true;
    }
    offer(play, "Back", GO_BACK, &picked);
    sc_ui_end(play->menu);
    return close_card(play, picked, GO_BACK);
}

static choice pause_page(game *play) {
    choice picked = NO_CHOICE;
    open_card(play, 13, "Paused");
    start_focus_here(play);
    offer(play, "Carry on", GO_BACK, &picked);
    offer(play, "Help", SHOW_HELP, &picked);
    offer(play, "Options", SHOW_OPTIONS, &picked);
    offer(play, "Give up", GO_TO_TITLE, &picked);
    return close_card(play, picked, GO_BACK);
}

static choice result_page(game *play) {
    choice picked = NO_CHOICE;
    screen shown = play->screen.state;
    open_card(play, 19, verdict_of(play).text);
    sc_ui_canvas(play->menu, 1.5f * (float)play->dish.goo_count + 3.2f, draw_standings, play);
    sc_ui_row(play->menu);
    start_focus_here(play);
    if (shown == ROUND_WON)
        offer(play, "Next round", NEXT_ROUND, &picked);
    else
        offer(play, shown == GAME_WON ? "Play again" : "Try again", PLAY_AGAIN, &picked);
    offer(play, "Title", GO_TO_TITLE, &picked);
    sc_ui_end(play->menu);
    /* A player who is still clenching must not end a game that is going well. */
    return close_card(play, picked, shown == ROUND_WON ? NO_CHOICE : GO_TO_TITLE);
}

choice run_menu(game *play) {
    static choice (*const PAGES[SCREENS])(game *) = {
        [TITLE] = title_page,       [HELP] = help_page,       [OPTIONS] = options_page,
        [CONTROLS] = controls_page, [PAUSED] = pause_page,    [ROUND_WON] = result_page,
        [GAME_WON] = result_page,   [GAME_LOST] = result_page};
    dress_menu(play);
    choice picked = PAGES[play->screen.state](play);
    play->resets_focus = false;
    sc_ui_event event = sc_ui_last_event(play->menu);
    if (event != SC_UI_NOTHING)
        play_effect(&play->audio, PLOP, &(sc_play_desc){.pitch = event == SC_UI_MOVED ? 1 : 1.5f});
    return picked;
}
