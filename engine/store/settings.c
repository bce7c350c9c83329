#include "engine/store/settings.h"

#include <stdlib.h>
#include <string.h>

#include "engine/base/guards.h"
#include "engine/base/lines.h"
#include "engine/base/names.h"
#include "engine/base/util.h"
#include "engine/store/setting_value.h"
#include "engine/store/store.h"

enum { MAX_SETTINGS = 1024 };

typedef struct settings_table {
    const sc_setting *settings;
    name_index names; /* the caller frees it, even if index_settings fails */
} settings_table;

static bool index_settings(settings_table *table, const sc_setting *settings) {
    *table = (settings_table){.settings = settings};
    for (size_t i = 0; i < MAX_SETTINGS && settings[i].name; i++)
        if (!names_set(&table->names, settings[i].name, i))
            return false;
    return true;
}

static const sc_setting *find_setting(const settings_table *table, const char *name) {
    size_t item = names_find(&table->names, name, true);
    return item == NO_ITEM ? NULL : &table->settings[item];
}

/* ---- Reading ---- */

static bool read_line(const settings_table *table, line_reader *lines, char *line,
                      const kif_log *log, sc_error *error) {
    const char *name = strchr(line, '=') ? text_next_field(&line, '=') : NULL;
    if (!setting_is_plain_word(name))
        return lines_fail(lines, error, "expected `name = value`, or a comment after '#'");
    const sc_setting *setting = find_setting(table, name);
    if (!setting) {
        lines_complain(lines, log, "there is no setting called %.60s; the line is ignored", name);
        return true;
    }
    *setting_find_comment(setting, line) = '\0';
    sc_error wanted;
    return setting_read(setting, text_trim(line), &wanted) ||
           lines_fail(lines, error, "%s must be %s", setting->name, wanted.message);
}

bool settings_from_text(const sc_setting *settings, const char *name, const char *text,
                        const kif_log *log, sc_error *error) {
    settings_table table;
    char *copy = index_settings(&table, settings) ? strdup(text) : NULL; /* decoded already */
    line_reader lines = {.name = name, .text = copy, .rest = copy};
    bool all_good = copy || fail_no_memory(error);
    sc_error later;
    for (char *line; copy && (line = lines_next(&lines));)
        all_good &= read_line(&table, &lines, line, log, all_good ? error : &later);
    lines_close(&lines);
    names_free(&table.names);
    return all_good;
}

/* ---- Writing ---- */

/* Copies a line, with a new value if it is a setting's, or as a comment if it makes no sense.
 * `scratch` is a copy of it, to cut up. Returns that setting, or NULL. */
static const sc_setting *rewrite_line(const settings_table *table, const char *line, char *scratch,
                                      FILE *out) {
    char *value = strchr(scratch, '=');
    if (value)
        *value++ = '\0';
    const char *name = text_trim(scratch);
    const sc_setting *setting = value ? find_setting(table, name) : NULL;
    if (setting) {
        fprintf(out, "%.*s ", (int)(value - scratch), line);
        setting_write(setting, out);
        fprintf(out, "%s\n", setting_find_comment(setting, value));
    } else {
        bool is_sound = *name == '#' || (value ? setting_is_plain_word(name) : !*name);
        fprintf(out, "%s%s\n", is_sound ? "" : "# ", line);
    }
    return setting;
}

static void append_setting(const sc_setting *setting, bool is_first, FILE *out) {
    for (const char *help = setting->help; help && *help; help += strspn(help, "\r\n")) {
        int length = (int)strcspn(help, "\r\n");
        fprintf(out, "%s# %.*s\n", help == setting->help && !is_first ? "\n" : "", length, help);
        help += length;
    }
    fprintf(out, "%s = ", setting->name);
    setting_write(setting, out);
    fputc('\n', out);
}

static void write_settings(const settings_table *table, char *old, char *scratch, FILE *out) {
    const sc_setting *settings = table->settings;
    bool written[MAX_SETTINGS] = {0};
    bool is_empty = !*old;
    while (*old) {
        char *line = old, *end = line + strcspn(line, "\r\n");
        old = end + (*end != '\0') + (end[0] == '\r' && end[1] == '\n');
        *end = '\0';
        memcpy(scratch, line, (size_t)(end - line) + 1);
        const sc_setting *setting = rewrite_line(table, line, scratch, out);
        if (setting)
            written[setting - settings] = true;
    }
    for (int i = 0; settings[i].name; i++)
        if (!written[i])
            append_setting(&settings[i], is_empty && i == 0, out);
}

typedef struct growing_text {
    char *bytes;
    size_t size, capacity;
    bool has_gap;
} growing_text;

/* open_memstream drops what it has no memory for, and tells nobody. */
static ssize_t grow_text(void *cookie, const char *bytes, size_t size) {
    growing_text *text = cookie;
    text->has_gap |= !array_reserve(&text->bytes, &text->capacity, text->size + size + 1, 1);
    if (!text->has_gap) {
        memcpy(text->bytes + text->size, bytes, size);
        text->size += size;
        text->bytes[text->size] = '\0';
    }
    return (ssize_t)size;
}

char *settings_to_text(const sc_setting *settings, const char *old) {
    char *lines = strdup(old), *scratch = strdup(old);
    growing_text text = {0};
    grow_text(&text, "", 0);
    settings_table table;
    FILE *out = index_settings(&table, settings) && lines && scratch
                    ? fopencookie(&text, "w", (cookie_io_functions_t){.write = grow_text})
                    : NULL;
    if (out)
        write_settings(&table, lines, scratch, out);
    if (!out || fclose(out) != 0 || text.has_gap) {
        free(text.bytes);
        text.bytes = NULL;
    }
    names_free(&table.names);
    free(lines);
    free(scratch);
    return text.bytes;
}

/* ---- The public calls ---- */

static bool check_rows(const settings_table *table, sc_error *error) {
    const sc_setting *settings = table->settings;
    for (const sc_setting *setting = settings; setting->name; setting++) {
        int targets = !!setting->flag + !!setting->integer + !!setting->number + !!setting->text;
        if (setting - settings == MAX_SETTINGS)
            return fail_invalid(error, "a file holds at most %d settings; use two", MAX_SETTINGS);
        if (!setting_is_plain_word(setting->name) || find_setting(table, setting->name) != setting)
            return fail_invalid(error,
                                "the setting \"%s\" needs a name of its own, made of letters, "
                                "digits, '_', '-' and '.'",
                                setting->name);
        if (targets != 1 || (setting->text && !setting->text_size) ||
            (setting->choices && !(setting->integer && setting->choices[0])))
            return fail_invalid(error,
                                "the setting %s needs exactly one of `flag`, `integer` (perhaps "
                                "with `choices`), `number` and `text` (with `text_size`)",
                                setting->name);
        if (!(setting->min <= setting->max))
            return fail_invalid(error,
                                "the setting %s needs a `max` that is no less than its `min`",
                                setting->name);
    }
    return true;
}

static bool check_table(const sc_setting *settings, sc_error *error) {
    settings_table table;
    bool is_sound =
        index_settings(&table, settings) ? check_rows(&table, error) : fail_no_memory(error);
    names_free(&table.names);
    return is_sound;
}

typedef struct settings_load {
    const sc_setting *settings;
    const char *name;
    const kif_log *log;
    char *flawed_text; /* if a line was bad */
} settings_load;

static bool take_settings(const void *text, size_t size, uint32_t version, void *user,
                          sc_error *error) {
    (void)version;
    settings_load *load = user;
    if (settings_from_text(load->settings, load->name, text, load->log, error))
        return true;
    load->flawed_text = strndup(text, size);
    return false;
}

static bool copy_text(const void *text, size_t size, uint32_t version, void *user,
                      sc_error *error) {
    (void)version, (void)error;
    *(char **)user = strndup(text, size);
    return true;
}

static sc_store_desc as_text(const sc_store_desc *file) {
    sc_store_desc text_file = *file;
    text_file.text = true;
    return text_file;
}

static bool save_into_text(sc_engine *engine, const sc_store_desc *text_file,
                           const sc_setting *settings, const char *old, sc_error *error) {
    char *text = settings_to_text(settings, old);
    bool saved =
        text ? sc_save_stored(engine, text_file, text, strlen(text), error) : fail_no_memory(error);
    free(text);
    return saved;
}

sc_store_status sc_load_settings(sc_engine *engine, const sc_store_desc *file,
                                 const sc_setting *settings, sc_error *error) {
    if (!require_engine(engine, error) || !require_argument(file, error) ||
        !require_argument(settings, error) || !check_table(settings, error))
        return SC_STORE_UNAVAILABLE;
    sc_store_desc text_file = as_text(file);
    settings_load load = {.settings = settings, .name = file->name, .log = &engine->log};
    bool is_kept = false;
    sc_store_status status =
        store_load_to_mend(engine, &text_file, take_settings, &load, &is_kept, error);
    /* If this cannot be done, the file stays as it is, and its good lines count on the next run. */
    if (is_kept && load.flawed_text)
        save_into_text(engine, &text_file, settings, load.flawed_text, NULL);
    free(load.flawed_text);
    return status;
}

bool sc_save_settings(sc_engine *engine, const sc_store_desc *file, const sc_setting *settings,
                      sc_error *error) {
    if (!require_engine(engine, error) || !require_argument(file, error) ||
        !require_argument(settings, error) || !check_table(settings, error))
        return false;
    sc_store_desc text_file = as_text(file);
    char *old = NULL;
    sc_error problem;
    sc_store_status status = store_peek(engine, &text_file, copy_text, &old, &problem);
    if (!store_may_save(engine, status, &problem, error))
        return false;
    if (status == SC_STORE_LOADED && !old)
        return fail_no_memory(error);

    bool saved = save_into_text(engine, &text_file, settings, old ? old : "", error);
    free(old);
    return saved;
}
