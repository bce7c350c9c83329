/* Reads the options. Not with getopt_long: that keeps global state, takes abbreviations that a
 * later option would break, and cannot pass unknown options on to the game. */
#include "engine/core/options.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "engine/base/lines.h"
#include "engine/base/util.h"

enum { MAX_NAME = 64, MAX_TYPOS = 2 };

/* The game's option wins, so that a new option of the engine's can never break a program. */
typedef struct found_option {
    const sc_option *own;
    const option_spec *engines;
} found_option;

static found_option find_option(const sc_game *game, const char *name) {
    for (const sc_option *own = game->options; own && own->name; own++)
        if (strcmp(own->name, name) == 0)
            return (found_option){.own = own};
    for (const option_spec *spec = engine_option_table; spec->name; spec++)
        if (strcmp(spec->name, name) == 0)
            return (found_option){.engines = spec};
    return (found_option){0};
}

static bool parse_own(const sc_option *option, const char *text, sc_error *wanted) {
    const value_spec targets[] = {{VALUE_FLAG, .target = option->flag},
                                  {VALUE_UNSIGNED, .target = option->unsigned_integer},
                                  {VALUE_INT, option->integer, option->min, option->max, NULL},
                                  {VALUE_DOUBLE, option->number, option->min, option->max, NULL},
                                  {VALUE_TEXT, .target = option->text}};
    for (size_t i = 0; i < COUNT_OF(targets); i++)
        if (targets[i].target)
            return value_parse(&targets[i], text, wanted);
    return true;
}

/* `source` is how the user wrote the name: "--mode" or "SCANOUT_MODE". */
static bool set_option(found_option option, const char *source, const char *text,
                       engine_options *options, sc_error *error) {
    sc_error wanted;
    bool is_good = option.own ? parse_own(option.own, text, &wanted)
                              : option_parse(option.engines, text, options, &wanted);
    if (option.engines)
        options->given |= UINT64_C(1) << (option.engines - engine_option_table);
    return is_good ||
           fail_invalid(error, "%s cannot be \"%.100s\": give %s", source, text, wanted.message);
}

void option_variable(const option_spec *spec, char variable[OPTION_VARIABLE_BYTES]) {
    snprintf(variable, OPTION_VARIABLE_BYTES, "SCANOUT_%s", spec->name);
    for (char *letter = variable; *letter; letter++)
        if (*letter == '-' || (*letter >= 'a' && *letter <= 'z'))
            *letter = *letter == '-' ? '_' : (char)(*letter - 'a' + 'A');
}

static bool read_environment(engine_options *options, sc_error *error) {
    for (const option_spec *spec = engine_option_table; spec->name; spec++) {
        char variable[OPTION_VARIABLE_BYTES];
        option_variable(spec, variable);

        /* A build script may well set SCANOUT_VERSION, and mean something else by it. */
        const char *text = strcmp(spec->name, "version") == 0 ? NULL : getenv(variable);
        if (text && *text &&
            !set_option((found_option){.engines = spec}, variable, text, options, error))
            return false;
    }
    return true;
}

/* The Levenshtein distance. `typed` is shorter than MAX_NAME. */
static int count_typos(const char *typed, const char *name) {
    int length = (int)strlen(typed), row[MAX_NAME];
    for (int i = 0; i <= length; i++)
        row[i] = i;
    for (; *name; name++) {
        int diagonal = row[0]++;
        for (int i = 1; i <= length; i++) {
            int replaced = diagonal + (tolower((unsigned char)typed[i - 1]) != *name);
            diagonal = row[i];
            row[i] = min_int(replaced, min_int(row[i], row[i - 1]) + 1);
        }
    }
    return row[length];
}

typedef struct suggestion {
    const char *name;
    int typos;
} suggestion;

static void consider(suggestion *best, const char *typed, const char *name) {
    int typos = count_typos(typed, name);
    if (typos < best->typos && typos < (int)strlen(typed))
        *best = (suggestion){name, typos};
}

static bool fail_unknown(const sc_game *game, const char *word, sc_error *error) {
    char typed[MAX_NAME];
    const char *start = word + strspn(word, "-");
    snprintf(typed, sizeof typed, "%.*s", (int)strcspn(start, "="), start);

    suggestion best = {.typos = MAX_TYPOS + 1};
    for (const sc_option *own = game->options; own && own->name; own++)
        consider(&best, typed, own->name);
    for (const option_spec *spec = engine_option_table; spec->name; spec++)
        consider(&best, typed, spec->name);

    const char *what = word[0] == '-' ? "unknown option" : "unexpected argument";
    if (best.name)
        return fail_invalid(error, "%s \"%.100s\"; did you mean --%s?", what, word, best.name);
    return fail_invalid(error, "%s \"%.100s\"; --help lists the options", what, word);
}

static bool keep_argument(const sc_game *game, const char *word, engine_options *options,
                          sc_error *error) {
    if (!game->arguments || !options->arguments)
        return fail_unknown(game, word, error);
    options->arguments[options->argument_count++] = word;
    return true;
}

/* Reads the word at *next, and its value if that is the word after. */
static bool read_word(const sc_game *game, const char *const *argv, int argc, int *next,
                      engine_options *options, sc_error *error) {
    const char *word = argv[(*next)++];
    if (strcmp(word, "-h") == 0 && !game->arguments)
        word = "--help";
    const char *equals = strchrnul(word, '=');
    char source[MAX_NAME];
    snprintf(source, sizeof source, "%.*s", (int)(equals - word), word);

    found_option option =
        strncmp(source, "--", 2) == 0 ? find_option(game, source + 2) : (found_option){0};
    if (!option.own && !option.engines)
        return keep_argument(game, word, options, error);

    if (*equals)
        return set_option(option, source, equals + 1, options, error);
    if (option.own ? option.own->flag != NULL : !option.engines->value_name)
        return set_option(option, source, "1", options, error);
    if (*next == argc || strncmp(argv[*next], "--", 2) == 0) {
        const char *value_name = option.own ? option.own->value_name : option.engines->value_name;
        return fail_invalid(error, "%s needs a value: %s %s", source, source,
                            value_name ? value_name : "VALUE");
    }
    return set_option(option, source, argv[(*next)++], options, error);
}

bool options_read(const sc_game *game, int argc, char **argv, engine_options *options,
                  sc_error *error) {
    *options = options_defaults();
    options->arguments = calloc((size_t)max_int(argc, 1), sizeof *options->arguments);
    if (!options->arguments)
        return fail_no_memory(error);
    if (!read_environment(options, error))
        return false;

    int next = 1;
    while (next < argc && strcmp(argv[next], "--") != 0)
        if (!read_word(game, (const char *const *)argv, argc, &next, options, error))
            return false;
    for (next++; next < argc; next++)
        if (!keep_argument(game, argv[next], options, error))
            return false;
    return true;
}

static size_t field_size(value_type type) {
    switch (type) {
    case VALUE_FLAG:
        return sizeof(bool);
    case VALUE_TEXT:
        return sizeof(const char *);
    case VALUE_SIZE:
    case VALUE_MODE:
        return sizeof(picture_mode);
    default:
        return sizeof(int);
    }
}

bool options_read_from_code(const char *const *words, engine_options *options, sc_error *error) {
    int count = 0;
    while (words && words[count])
        count++;
    engine_options from_code = {0};
    sc_error cause;
    for (int next = 0; next < count;)
        if (!read_word(&(sc_game){0}, words, count, &next, &from_code, &cause))
            return fail_invalid(error, "in sc_game's engine_options: %s", cause.message);
    if (from_code.help || from_code.version)
        return fail_invalid(error, "in sc_game's engine_options: leave out --help and --version");
    from_code.headless &= !options->window; /* or it would win over the user's choice */

    for (const option_spec *spec = engine_option_table; spec->name; spec++)
        if ((from_code.given & ~options->given) >> (spec - engine_option_table) & 1)
            memcpy((char *)options + spec->offset, (char *)&from_code + spec->offset,
                   field_size(spec->type));
    return true;
}

static const char **text_field(engine_options *options, const option_spec *spec) {
    return spec->type == VALUE_TEXT ? (const char **)((char *)options + spec->offset) : NULL;
}

bool options_copy_texts(engine_options *options, sc_error *error) {
    size_t size = 1;
    for (const option_spec *spec = engine_option_table; spec->name; spec++) {
        const char **text = text_field(options, spec);
        size += text && *text ? strlen(*text) + 1 : 0;
    }
    char *next = options->texts = malloc(size);
    if (!next)
        return fail_no_memory(error);
    for (const option_spec *spec = engine_option_table; spec->name; spec++) {
        const char **text = text_field(options, spec);
        if (text && *text) {
            size_t bytes = strlen(*text) + 1;
            *text = memcpy(next, *text, bytes);
            next += bytes;
        }
    }
    return true;
}

void options_free(engine_options *options) {
    free(options->arguments);
    free(options->texts);
}
