/* Goo: steer a liquid, and win by enveloping the others. */
#include "game.h"

int main(int argc, char **argv) {
    static game play;
    const sc_option own_options[] = {
        {"demo", NULL, "let bots play, with no menu", .flag = &play.given.demo},
        {"play", NULL, "skip the menu", .flag = &play.given.play},
        {"players", "N", "1 or 2 players", .integer = &play.given.players, .min = 1,
         .max = MAX_PLAYERS},
        {"seed", "N", "where the puddles lie", .unsigned_integer = &play.given.seed},
        {"blobs", "N", "how many blobs the liquids are made of (default 2048)",
         .integer = &play.given.blobs, .min = MIN_BLOBS, .max = MAX_BLOBS},
        {0},
    };
    sc_game description = describe_game(&play);
    description.options = own_options;
    return sc_run(&description, argc, argv);
}
