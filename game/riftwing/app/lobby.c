/* A socket is open only from the press on "Start hosting" or "Join" until the lobby is left or the
 * match is over. */
#include "lobby.h"

#include "../art/palette.h"
#include "../ui/marks.h"
#include "menus.h"
#include "screens.h"
#include "session.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { MOST_ADDRESSES_SHOWN = 3 };

#define ADDRESS_LINE 1.5f

void host_menu(app *game) {
    network_address *listen = &game->chosen.listen;
    sc_ui *ui = screens_begin_page(game, "Host a match");
    menus_offer_match(game, VENUE_HOSTED);
    sc_ui_text_field(ui, "Port", listen->text, sizeof listen->text);
    sc_ui_label_plain(ui, "Anyone who can reach the port can join.");
    if (game->menus.ticks == 0)
        sc_ui_focus_next(ui);
    if (!screens_offer(game, "Start hosting", SCREEN_MAIN_MENU))
        return;
    match_plan plan = menus_planned_match(game, VENUE_HOSTED);
    plan.address = address_with_port(listen->text);
    screens_launch(game, plan);
}

void join_menu(app *game) {
    navigation *menus = &game->menus;
    network_address *typed = &menus->typed_host;
    const network_address *recent = game->chosen.recent_hosts;
    sc_ui *ui = screens_begin_page(game, "Join a match");
    sc_ui_label_plain(ui, "Type the address on the host's screen. The port is " DEFAULT_PORT
                          " unless you give another.");
    bool asks_for_address = menus->ticks == 0 || menus->lacks_address;
    if (asks_for_address)
        sc_ui_focus_next(ui);
    sc_ui_text_field(ui, NULL, typed->text, sizeof typed->text);
    if (asks_for_address && *typed->text)
        sc_ui_focus_next(ui);
    bool joins =
        screens_offer(game, "Join", SCREEN_MAIN_MENU) || sc_ui_last_event(ui) == SC_UI_ENTERED;
    if (*recent->text)
        sc_ui_label_plain(ui, "Joined before");
    for (int i = 0; i < RECENT_HOSTS; i++) {
        if (*recent[i].text && sc_ui_button(ui, recent[i].text)) {
            *typed = recent[i];
            joins = true;
        }
    }
    menus->lacks_address = joins && !*typed->text;
    if (joins && *typed->text)
        screens_launch(
            game, (match_plan){.venue = VENUE_JOINED, .address = address_with_port(typed->text)});
}

/* ---- Waiting ---- */

static screen menu_before_lobby(const app *game) {
    return game->plan.venue == VENUE_HOSTED ? SCREEN_HOST : SCREEN_JOIN;
}

static const char *address_to_show(const app *game, int index) {
    if (game->plan.venue == VENUE_JOINED)
        return index == 0 ? game->plan.address.text : NULL;
    return index < MOST_ADDRESSES_SHOWN ? sc_match_address(game->lobby, index) : NULL;
}

/* Large, to be read across a room, unless that would not fit. */
static void draw_addresses(sc_channel *view, sc_vec2 size, float line, void *user) {
    const app *game = user;
    const char *address;
    for (int i = 0; (address = address_to_show(game, i)); i++) {
        sc_text_style style = {
            .size = 1.4f * line, AMBER, .align = SC_ALIGN_CENTER, SC_ANCHOR_MIDDLE, .bold = true};
        float width = sc_measure_text_plain(game->engine, &style, address).x;
        style.size = floorf(fmaxf(style.size * fminf(0.94f * size.x / width, 1), 0.7f * line));
        style.wrap_width = size.x;
        style.max_lines = 1;
        sc_draw_text_plain(view, &style, size.x / 2, ADDRESS_LINE * line * ((float)i + 0.5f),
                           address);
    }
}

static void draw_seats(sc_channel *view, sc_vec2 size, float line, void *user) {
    const app *game = user;
    const sc_match_info *info = sc_get_match_info(game->lobby);
    int seats = greater(info->players, 1);
    float gap = 0.35f * line, width = (size.x + gap) / (float)seats;
    float pulse = 0.8f + 0.2f * sc_sin(0.1f * (float)(game->menus.ticks % 63));
    for (int i = 0; i < seats; i++) {
        bool is_taken = i < info->joined;
        sc_rect card = {roundf(width * (float)i), 0, roundf(width - gap), size.y};
        sc_color color = is_taken ? pilot_color(i) : sc_with_opacity(PALE, pulse);
        sc_text_style style = {
            .size = line, is_taken ? SC_WHITE : color, .align = SC_ALIGN_CENTER, SC_ANCHOR_MIDDLE};
        sc_vec2 middle = {card.x + card.width / 2, size.y / 2};
        const char *who = !info->players                     ? "Calling"
                          : !is_taken                        ? "Waiting"
                          : i > 0                            ? "Joined"
                          : game->plan.venue == VENUE_HOSTED ? "You"
                                                             : "Host";
        sc_rounded_rectangle(view, card, 0.22f * line,
                             sc_with_opacity(color, is_taken ? 0.3f : 0.1f));
        draw_arrow(view, sc_v2(middle.x, middle.y - 0.55f * line), sc_v2(0, -0.8f * line),
                   is_taken ? color : sc_with_opacity(color, 0.4f));
        sc_draw_text_plain(view, &style, middle.x, middle.y + 0.9f * line, who);
    }
}

void lobby_page(app *game) {
    const sc_match_info *info = sc_get_match_info(game->lobby);
    bool is_host = game->plan.venue == VENUE_HOSTED;
    int addresses = 0;
    while (address_to_show(game, addresses))
        addresses++;
    sc_ui *ui = screens_begin_page(game, info->players ? "Waiting for pilots" : "Calling the host");
    sc_ui_label_plain(ui, is_host ? "On the other machines, join" : "The match is at");
    sc_ui_canvas(ui, ADDRESS_LINE * (float)addresses, draw_addresses, game);
    sc_ui_canvas(ui, 3.6f, draw_seats, game);
    if (info->players)
        sc_ui_label(ui, "%d of %d are here. It begins when all are.", info->joined, info->players);
    bool cancels = sc_ui_button(ui, is_host ? "Stop hosting" : "Cancel") || sc_ui_back(ui);
    if (!screens_quit_on_escape(game) && cancels)
        screens_leave_match(game, menu_before_lobby(game));
}

bool lobby_advance(app *game) {
    sc_error error;
    bool has_reached_host = sc_get_match_info(game->lobby)->players > 0;
    sc_match_status status = session_advance_lobby(game, &error);
    bool has_begun = !game->lobby;
    if (game->plan.venue == VENUE_JOINED && (has_begun || has_reached_host))
        address_remember(game->chosen.recent_hosts, game->plan.address);
    if (has_begun)
        screens_cut_to(game, SCREEN_FLYING);
    else if (status == SC_MATCH_FAILED)
        lobby_fail(game, &error);
    return has_begun && status == SC_MATCH_PLAYING;
}

/* ---- Failing ---- */

void lobby_fail(app *game, const sc_error *error) {
    if (skips_menus(&game->asked) && (sc_is_headless(game->engine) || game->plan.is_watched))
        sc_quit_with_error(game->engine, "%s", error->message);
    else
        sc_log(game->engine, "%s", error->message);
    game->menus.trouble = *error;
    screens_leave_match(game, SCREEN_NO_MATCH);
}

void lobby_explain(sc_ui *ui, const sc_error *error) {
    sc_ui_label(ui, "%c%s.", toupper((unsigned char)error->message[0]), error->message + 1);
}

void no_match_page(app *game) {
    sc_ui *ui =
        screens_begin_page(game, game->plan.venue == VENUE_HOSTED ? "Cannot host" : "Cannot join");
    lobby_explain(ui, &game->menus.trouble);
    if (game->menus.ticks == 0)
        sc_ui_focus_next(ui);
    if (screens_offer(game, "Try again", menu_before_lobby(game)))
        screens_launch(game, game->plan);
}
