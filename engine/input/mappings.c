#include "engine/input/mappings.h"

#include <stdlib.h>
#include <string.h>

#include "engine/base/util.h"

enum { CHECKSUM_OFFSET = 2, VERSION_OFFSET = 12, WORD_BYTES = 2, NO_CONTROL = -1 };

static const char decimal_digits[] = "0123456789";
static const char hex_digits[] = "0123456789abcdefABCDEF";

/* ---- One binding ---- */

static int find_control(const char *name) {
    static const char names[KIF_PAD_CONTROL_COUNT][16] = {"a",
                                                          "b",
                                                          "x",
                                                          "y",
                                                          "back",
                                                          "guide",
                                                          "start",
                                                          "leftstick",
                                                          "rightstick",
                                                          "leftshoulder",
                                                          "rightshoulder",
                                                          "dpup",
                                                          "dpdown",
                                                          "dpleft",
                                                          "dpright",
                                                          "misc1",
                                                          "paddle1",
                                                          "paddle2",
                                                          "paddle3",
                                                          "paddle4",
                                                          "touchpad",
                                                          "leftx",
                                                          "lefty",
                                                          "rightx",
                                                          "righty",
                                                          "lefttrigger",
                                                          "righttrigger"};
    for (int control = 0; control < KIF_PAD_CONTROL_COUNT; control++)
        if (text_same(name, names[control]))
            return control;
    return NO_CONTROL;
}

/* What SDL knows and we have no use for. */
static bool is_ignored_field(const char *name) {
    static const char names[][8] = {"misc2", "misc3", "misc4", "misc5", "misc6",
                                    "type",  "face",  "sdk>=", "sdk<="};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (text_same(name, names[i]))
            return true;
    return false;
}

/* Steps past a '+' or '-', which selects half of the travel. */
static kif_travel take_half(const char **text, kif_travel whole) {
    char sign = **text;
    if (sign != '+' && sign != '-')
        return whole;
    ++*text;
    return (kif_travel){0, sign == '+' ? 1 : -1};
}

static bool take_number(const char **text, uint16_t *number) {
    enum { MAX_DIGITS = 3 };
    size_t digits = strspn(*text, decimal_digits);
    *number = (uint16_t)strtoul(*text, NULL, 10);
    *text += digits;
    return digits > 0 && digits <= MAX_DIGITS;
}

static bool parse_source(const char *text, kif_pad_binding *binding) {
    binding->input = take_half(&text, (kif_travel){-1, 1});
    char letter = *text;
    text += letter != '\0';
    if (!take_number(&text, &binding->number))
        return false;

    uint16_t directions = 0;
    if (letter == 'b' || letter == 'B') {
        binding->source = KIF_FROM_BUTTON;
    } else if (letter == 'a' || letter == 'A') {
        binding->source = KIF_FROM_AXIS;
        if (*text == '~') {
            binding->input = (kif_travel){binding->input.to, binding->input.from};
            text++;
        }
    } else if ((letter == 'h' || letter == 'H') && *text++ == '.' &&
               take_number(&text, &directions) && directions < 2 * KIF_HAT_LEFT) {
        binding->source = KIF_FROM_HAT;
        binding->directions = (uint8_t)directions;
    } else {
        return false;
    }
    return *text == '\0';
}

/* ---- One row ---- */

typedef struct row_reader {
    line_reader *lines;
    const kif_log *log;
    mapping_row row;
} row_reader;

static bool is_hex(const char *text, size_t digits) {
    return strlen(text) == digits && strspn(text, hex_digits) == digits;
}

static bool read_guid(row_reader *reader, const char *text) {
    /* SDL's drivers of these names do not exist here, so the rows load and suit no pad. */
    if (text_same(text, "xinput") || text_same(text, "hidapi")) {
        memset(reader->row.model.guid, UINT8_MAX, KIF_GUID_BYTES);
        return true;
    }
    reader->row.is_default = text_same(text, "default");
    if (reader->row.is_default)
        return true;
    if (!is_hex(text, 2 * KIF_GUID_BYTES))
        return lines_complain(reader->lines, reader->log,
                              "\"%.40s\" is not a GUID: a row starts with 32 hexadecimal digits "
                              "and a comma",
                              text);

    uint8_t *guid = reader->row.model.guid;
    for (int i = 0; i < KIF_GUID_BYTES; i++)
        guid[i] = (uint8_t)strtoul((char[]){text[2 * i], text[2 * i + 1], '\0'}, NULL, 16);
    reader->row.model.name_checksum = guid[CHECKSUM_OFFSET] | guid[CHECKSUM_OFFSET + 1] << 8;
    memset(guid + CHECKSUM_OFFSET, 0, WORD_BYTES);
    return true;
}

/* "NAME:=DEFAULT", perhaps after a '!'. Every hint has its default, except that our buttons never
 * follow their labels. */
static bool hint_holds(const char *hint) {
    bool is_on = strstr(hint, ":=1") && !strcasestr(hint, "USE_BUTTON_LABELS");
    return is_on != (*hint == '!');
}

static bool read_binding(row_reader *reader, const char *name, const char *source) {
    const char *bare_name = name;
    kif_travel half = take_half(&bare_name, (kif_travel){0});
    int control = find_control(bare_name);
    if (control == NO_CONTROL) {
        /* A later SDL may know it, so the row stands. */
        lines_complain(reader->lines, reader->log,
                       "\"%.40s\" is no button or axis, and is left out; names are like a, dpup "
                       "and leftx",
                       name);
        return true;
    }

    kif_pad_mapping *mapping = &reader->row.mapping;
    kif_pad_binding binding = {.control = control,
                               .output = half.to ? half : kif_whole_travel(control)};
    if (!parse_source(source, &binding))
        return lines_complain(reader->lines, reader->log,
                              "%s is mapped to \"%.40s\"; write it like b3, a1, -a1, a1~ or h0.4",
                              name, source);
    if (mapping->count == KIF_MAX_PAD_BINDINGS)
        return lines_complain(reader->lines, reader->log, "a row can have at most %d bindings",
                              KIF_MAX_PAD_BINDINGS);
    mapping->bindings[mapping->count++] = binding;
    return true;
}

/* False if the row is bad, or is not for us. */
static bool read_field(row_reader *reader, char *field) {
    if (!strchr(field, ':'))
        return lines_complain(reader->lines, reader->log,
                              "\"%.40s\" has no colon; write it like a:b0", field);
    const char *name = text_next_field(&field, ':');
    const char *value = text_trim(field);
    if (!*value || is_ignored_field(name))
        return true;
    if (text_same(name, "platform"))
        return text_same(value, "Linux");
    if (text_same(name, "hint"))
        return hint_holds(value);
    if (!text_same(name, "crc"))
        return read_binding(reader, name, value);
    reader->row.model.name_checksum = (uint16_t)strtoul(value, NULL, 16);
    return is_hex(value, 2 * WORD_BYTES) ||
           lines_complain(reader->lines, reader->log, "crc needs four hexadecimal digits");
}

/* Looked at first, so that other systems' rows draw no complaints. */
static bool is_for_another_system(const char *line) {
    const char *field = strcasestr(line, "platform:");
    return field && !strcasestr(field, "linux");
}

static bool read_row(row_reader *reader, char *line) {
    if (is_for_another_system(line) || !read_guid(reader, text_next_field(&line, ',')))
        return false;
    text_next_field(&line, ','); /* the name, which the device has too */
    for (char *field; (field = text_next_field(&line, ',')) && *field != '#';)
        if (*field && !read_field(reader, field))
            return false;
    return reader->row.mapping.count > 0 ||
           lines_complain(reader->lines, reader->log,
                          "the row maps nothing; write GUID,name,a:b0,b:b1 and so on");
}

/* ---- The table ---- */

bool mappings_append(mapping_table *table, const mapping_table *more) {
    if (!array_reserve(&table->rows, &table->capacity, table->count + more->count,
                       sizeof *table->rows))
        return false;
    for (size_t i = 0; i < more->count; i++)
        table->rows[table->count++] = more->rows[i];
    return true;
}

bool mappings_read(mapping_table *table, line_reader *reader, bool is_users, const kif_log *log,
                   sc_error *error) {
    size_t before = table->count;
    for (char *line; (line = lines_next(reader));) {
        row_reader one = {.lines = reader, .log = log, .row.is_users = is_users};
        if (read_row(&one, line) &&
            !mappings_append(table, &(mapping_table){.rows = &one.row, .count = 1}))
            return fail_no_memory(error);
    }
    if (table->count == before)
        kif_say(log, "%s has no gamepad mapping for Linux", reader->name);
    kif_trace(log, "%zu gamepad mappings from %s", table->count - before, reader->name);
    return true;
}

bool mappings_read_file(mapping_table *table, const char *path, bool is_users, const kif_log *log,
                        sc_error *error) {
    line_reader reader;
    if (!lines_open_file(&reader, path, MAX_MAPPING_FILE_BYTES, error))
        return false;
    bool read = mappings_read(table, &reader, is_users, log, error);
    lines_close(&reader);
    return read;
}

bool mappings_read_memory(mapping_table *table, const char *name, const void *bytes, size_t size,
                          bool is_users, const kif_log *log, sc_error *error) {
    line_reader reader;
    if (!lines_open_memory(&reader, name, bytes, size, MAX_MAPPING_FILE_BYTES, error))
        return false;
    bool read = mappings_read(table, &reader, is_users, log, error);
    lines_close(&reader);
    return read;
}

bool mappings_read_users(mapping_table *table, const char *path, const kif_log *log,
                         sc_error *error) {
    /* The variable may have been set for some other program, so it stops nothing. */
    const char *shared_path = getenv("SDL_GAMECONTROLLERCONFIG_FILE");
    sc_error problem;
    if (shared_path && *shared_path && !mappings_read_file(table, shared_path, true, log, &problem))
        kif_say(log, "SDL_GAMECONTROLLERCONFIG_FILE: %s", problem.message);
    if (path && !mappings_read_file(table, path, true, log, error))
        return false;

    const char *variable = "SDL_GAMECONTROLLERCONFIG";
    const char *rows = getenv(variable);
    return !rows || !*rows ||
           mappings_read_memory(table, variable, rows, strlen(rows), true, log, error);
}

static bool is_same_but_for_version(const uint8_t *guid, const uint8_t *other) {
    enum { AFTER_VERSION = VERSION_OFFSET + WORD_BYTES };
    /* A GUID without the two zero words holds a name, and no version. */
    bool has_version = !(guid[6] | guid[7] | guid[10] | guid[11]);
    return has_version && memcmp(guid, other, VERSION_OFFSET) == 0 &&
           memcmp(guid + AFTER_VERSION, other + AFTER_VERSION, WORD_BYTES) == 0;
}

/* The higher the better; 0 if the row is for another pad. */
static int suitability(const mapping_row *row, const kif_pad_model *model) {
    enum { ANY = 1, NAMED = 1, SAME_PRODUCT = 4, SAME_VERSION = 6, USERS = 8 };
    if (row->is_default)
        return ANY + row->is_users;
    if (row->model.name_checksum && row->model.name_checksum != model->name_checksum)
        return 0;
    int bonus = (row->model.name_checksum ? NAMED : 0) + (row->is_users ? USERS : 0);
    if (memcmp(row->model.guid, model->guid, KIF_GUID_BYTES) == 0)
        return SAME_VERSION + bonus;
    return is_same_but_for_version(model->guid, row->model.guid) ? SAME_PRODUCT + bonus : 0;
}

/* Among equals the first counts, unless a later one has its GUID and so replaces it. */
const kif_pad_mapping *mappings_find(const mapping_table *table, const kif_pad_model *model) {
    const mapping_row *best = NULL;
    int best_score = 0;
    for (size_t i = 0; i < table->count; i++) {
        const mapping_row *row = &table->rows[i];
        int score = suitability(row, model);
        bool replaces = best && score == best_score &&
                        memcmp(row->model.guid, best->model.guid, KIF_GUID_BYTES) == 0;
        if (score > best_score || replaces) {
            best = row;
            best_score = score;
        }
    }
    return best ? &best->mapping : NULL;
}

void mappings_free(mapping_table *table) {
    free(table->rows);
    *table = (mapping_table){0};
}
