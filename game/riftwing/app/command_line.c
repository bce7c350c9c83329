/* No option is ever ignored in silence. */
#include "command_line.h"

#include "../view/quality.h"

#include <stdio.h>
#include <string.h>

static bool find_name(const char *option, const char *given, const char *const *names, int *found,
                      sc_error *error) {
    char all[128] = "";
    for (int i = 0; given && names[i]; i++) {
        if (strcmp(given, names[i]) == 0) {
            *found = i;
            return true;
        }
        size_t used = strlen(all);
        snprintf(all + used, sizeof all - used, "%s%s",
                 i == 0         ? ""
                 : names[i + 1] ? ", "
                                : " or ",
                 names[i]);
    }
    return !given ||
           sc_fail_as(error, SC_ERROR_INVALID, "%s takes %s, not \"%.40s\"", option, all, given);
}

/* The first of the options that say what the match is, or NULL. */
static const char *setup_option(const command_line *asked) {
    return asked->players          ? "--players"
           : asked->duel           ? "--duel"
           : asked->ships          ? "--ships"
           : asked->seed           ? "--seed"
           : asked->landscape_name ? "--landscape"
                                   : NULL;
}

static bool check_combination(const command_line *asked, sc_error *error) {
    const char *setup = setup_option(asked);
    const char *timing = asked->skip ? "--skip" : asked->still ? "--still" : NULL;
    const char *pilot_option = asked->play ? "--play" : asked->demo ? "--demo" : NULL;
    const struct {
        bool applies;
        const char *option, *complaint;
    } conflicts[] = {
        {asked->replay && (asked->host || asked->join), "--replay",
         "cannot be networked: choose one of --replay, --host and --join"},
        {asked->host && asked->join, "--host",
         "cannot also join: choose one of --replay, --host and --join"},
        {asked->replay && pilot_option, pilot_option,
         "cannot be used with --replay, whose pilots are recorded: leave out one of them"},
        {asked->replay && setup, setup,
         "cannot be used with --replay, which brings its own: leave it out"},
        {asked->replay && asked->record, "--record",
         "cannot be used with --replay: leave it out, and copy the file instead"},
        {asked->join && setup, setup,
         "cannot be used with --join, since the host decides it: give it to the host instead"},
        {(asked->host || asked->join) && timing, timing,
         "cannot be used in a network match: leave it out, or use it on a recording"},
        {asked->play && asked->demo, "--play", "is for flying yourself: leave out --demo"},
        {asked->duel && asked->ships, "--duel", "has no swarm: leave out --duel or --ships"},
        {asked->host && asked->players == 1, "--host", "needs --players from 2 to 4"},
        {asked->still && !asked->skip && asked->sync_test, "--sync-test",
         "has no tick to test under --still: add --skip, or leave one of them out"},
    };
    for (int i = 0; i < COUNT_OF(conflicts); i++)
        if (conflicts[i].applies)
            return sc_fail_as(error, SC_ERROR_INVALID, "%s %s", conflicts[i].option,
                              conflicts[i].complaint);
    return true;
}

bool command_line_settle(command_line *asked, sc_error *error) {
    if (!find_name("--landscape", asked->landscape_name, landscape_names, &asked->landscape,
                   error) ||
        !find_name("--quality", asked->quality_name, quality_names, &asked->quality, error) ||
        !check_combination(asked, error))
        return false;
    /* What only makes sense in a match starts one. */
    if (!skips_menus(asked)) {
        asked->demo = asked->still || asked->skip;
        asked->play = !asked->demo && (asked->duel || asked->ships);
    }
    return true;
}
