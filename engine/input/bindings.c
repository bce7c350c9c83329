/* Bindings as text: a version line, then "PLAYER ACTION CONTROL..." for each that was changed. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "engine/base/lines.h"
#include "engine/base/util.h"
#include "engine/input/input_system.h"
#include "engine/input/names.h"
#include "kernel_if/file/file.h"

#define FORMAT_NAME "scanout-bindings"

/* Version 2 adds raw controls. Text that has none stays version 1, which older programs read. */
enum { FORMAT_VERSION = 2, MAX_BINDINGS_BYTES = 1 << 20 };

/* ---- Writing ---- */

static bool is_changed(const player_action *action) {
    const binding_list *now = &action->bindings, *defaults = &action->defaults;
    return now->count != defaults->count ||
           memcmp(now->controls, defaults->controls, now->count * sizeof *now->controls) != 0;
}

static int version_needed(const action_set *set) {
    for (int i = 0; i < set->count; i++)
        for (int player = 0; player < SC_MAX_PLAYERS; player++) {
            const player_action *action = &set->actions[i].players[player];
            for (int k = 0; k < action->bindings.count; k++)
                if (control_is_raw(action->bindings.controls[k]) && is_changed(action))
                    return FORMAT_VERSION;
        }
    return 1;
}

static void write_line(FILE *text, int player, const input_action *action) {
    const binding_list *list = &action->players[player].bindings;
    fprintf(text, "%d %s", player, action->name);
    for (int i = 0; i < list->count; i++)
        fprintf(text, " %s", control_to_text(list->controls[i]).text);
    fputs(list->count > 0 ? "\n" : " none\n", text);
}

const char *sc_bindings_to_text(sc_engine *engine) {
    if (!may_call(engine))
        return NULL;
    action_set *set = &engine->input->actions;
    free(set->text);
    set->text = NULL;
    size_t size;
    FILE *text = open_memstream(&set->text, &size);
    if (!text)
        return NULL;
    fprintf(text, FORMAT_NAME " %d\n", version_needed(set));
    for (int player = 0; player < SC_MAX_PLAYERS; player++)
        for (int i = 0; i < set->count; i++)
            if (is_changed(&set->actions[i].players[player]))
                write_line(text, player, &set->actions[i]);
    bool is_whole = !ferror(text);
    return fclose(text) == 0 && is_whole ? set->text : NULL;
}

bool sc_save_bindings(sc_engine *engine, const char *path, sc_error *error) {
    if (!require_controller(engine, error))
        return false;
    if (!path)
        return fail_invalid(error, "sc_save_bindings needs a path");
    const char *text = sc_bindings_to_text(engine);
    if (!text)
        return fail_no_memory(error);
    return kif_write_file(path, text, strlen(text), error);
}

/* ---- Reading ---- */

static bool read_line(action_set *set, const char *first_word, char *rest, sc_error *error) {
    int64_t player;
    if (!text_to_integer(first_word, &player) || player < 0 || player >= SC_MAX_PLAYERS)
        return sc_fail(error,
                       "\"%.40s\" is no player; a line is like \"0 fire key:space\", for "
                       "players 0 to %d",
                       first_word, SC_MAX_PLAYERS - 1);
    const char *name = text_next_word_before_comment(&rest);
    int action = actions_find(set, name);
    if (action == NO_ACTION)
        return sc_fail(error, "this game has no action \"%.40s\"", name ? name : "");
    if (!*text_trim(rest))
        return sc_fail(error, "%s has no controls; name some, or write \"none\"", name);
    binding_list list = {0};
    if (!bindings_add_text(&list, rest, error))
        return false;
    set->actions[action].players[player].bindings = list;
    return true;
}

static bool read_lines(action_set *set, line_reader *reader, const kif_log *log, sc_error *error) {
    bool has_good_line = false, has_bad_line = false;
    for (char *rest; (rest = lines_next(reader));) {
        const char *first_word = text_next_word(&rest);
        sc_error cause;
        if (text_same(first_word, FORMAT_NAME)) {
            if (!lines_check_version(reader, rest, FORMAT_VERSION, error))
                return false;
            has_good_line = true;
        } else if (read_line(set, first_word, rest, &cause)) {
            has_good_line = true;
        } else {
            lines_complain(reader, log, "%s", cause.message);
            has_bad_line = true;
        }
    }
    return has_good_line || !has_bad_line ||
           fail_damaged(error, "%s holds no bindings; delete it to go back to the defaults",
                        reader->name);
}

/* Works on a copy, so that a failure changes nothing. */
static bool replace_bindings(action_set *set, line_reader *reader, const kif_log *log,
                             sc_error *error) {
    action_set copy = {calloc(max_int(set->count, 1), sizeof *set->actions), .count = set->count};
    if (!copy.actions)
        return fail_no_memory(error);
    for (int i = 0; i < set->count; i++)
        copy.actions[i] = set->actions[i];
    actions_reset(&copy, SC_ANY_PLAYER);
    bool is_read = read_lines(&copy, reader, log, error);
    for (int i = 0; is_read && i < set->count; i++)
        set->actions[i] = copy.actions[i];
    actions_free(&copy);
    return is_read;
}

static bool apply_and_close(sc_engine *engine, line_reader *reader, sc_error *error) {
    input_system *input = engine->input;
    bool is_read = replace_bindings(&input->actions, reader, &engine->log, error);
    actions_rebound(&input->actions, &input->state);
    lines_close(reader);
    return is_read;
}

bool sc_bindings_from_text(sc_engine *engine, const char *name, const char *text, size_t size,
                           sc_error *error) {
    if (!require_controller(engine, error))
        return false;
    line_reader reader;
    return lines_open_memory(&reader, name ? name : "bindings", text, text ? size : 0,
                             MAX_BINDINGS_BYTES, error) &&
           apply_and_close(engine, &reader, error);
}

bool sc_load_bindings(sc_engine *engine, const char *path, sc_error *error) {
    if (!require_controller(engine, error))
        return false;
    if (!path)
        return fail_invalid(error, "sc_load_bindings needs a path");
    line_reader reader;
    return lines_open_file(&reader, path, MAX_BINDINGS_BYTES, error) &&
           apply_and_close(engine, &reader, error);
}
