/* Goo: steer a liquid, and win by enveloping the others. */
#include <string.h>

#include "game.h"

static const char *arena_word, *difficulty_word;

/* Leaves *index alone if the option was not given. */
static bool look_up(const char *word, const char *const *words, int *index) {
    for (int i = 0; word && words[i]; i++)
        if (strcmp(word, words[i]) == 0)
            *index = i;
    return !word || *index != NOT_GIVEN;
}

static bool configure(sc_game *description, void *user, sc_error *error) {
    (void)description;
    options *given = &((game *)user)->given;
    if (!look_up(arena_word, ARENA_WORDS, &given->arena))
        return sc_fail(error, "--arena takes " ARENA_LIST ", not \"%s\"", arena_word);
    if (!look_up(difficulty_word, DIFFICULTY_WORDS, &given->difficulty))
        return sc_fail(error, "--difficulty takes " DIFFICULTY_LIST ", not \"%s\"",
                       difficulty_word);
    return true;
}

int main(int argc, char **argv) {
    static game play;
    const sc_option own_options[] = {
        {"demo", NULL, "let bots play, with no menu", .flag = &play.given.demo},
        {"play", NULL, "skip the menu", .flag = &play.given.play},
        {"players", "N", "1 or 2 players", .integer = &play.given.players, .min = 1,
         .max = MAX_PLAYERS},
        {"difficulty", "LEVEL", DIFFICULTY_LIST, .text = &difficulty_word},
        {"arena", "NAME", ARENA_LIST, .text = &arena_word},
        {"seed", "N", "where the puddles lie", .unsigned_integer = &play.given.seed},
        {"blobs", "N", "how many blobs the liquids are made of (default 2048)",
         .integer = &play.given.blobs, .min = MIN_BLOBS, .max = MAX_BLOBS},
        {0},
    };
    sc_game description = describe_game(&play);
    description.options = own_options;
    description.configure = configure;
    return sc_run(&description, argc, argv);
}
