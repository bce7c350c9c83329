/* --help and --version, made from the same tables that read the options. */
#include "engine/core/options.h"

enum { HELP_COLUMN = 26 };

static void write_option(FILE *file, const char *name, const char *value_name, const char *help) {
    int width =
        fprintf(file, "  --%s%s%s", name, value_name ? " " : "", value_name ? value_name : "");
    if (width > HELP_COLUMN - 2) {
        fputc('\n', file);
        width = 0;
    }
    fprintf(file, "%*s%s\n", HELP_COLUMN - width, "", help ? help : "");
}

void help_write(FILE *file, const sc_game *game) {
    fprintf(file, "Usage: %s [OPTION]...%s%s\n", game->name, game->arguments ? " " : "",
            game->arguments ? game->arguments : "");
    if (game->summary)
        fprintf(file, "%s\n", game->summary);

    if (game->options && game->options->name)
        fputs("\nOptions:\n", file);
    for (const sc_option *own = game->options; own && own->name; own++)
        write_option(file, own->name, own->flag || own->value_name ? own->value_name : "VALUE",
                     own->help);

    fputs("\nEngine options (also in the environment, as in SCANOUT_RENDER_SIZE=640x360):\n", file);
    for (const option_spec *spec = engine_option_table; spec->name; spec++)
        write_option(file, spec->name, spec->value_name, spec->help);
}

void help_write_version(FILE *file, const sc_game *game) {
    if (game->version)
        fprintf(file, "%s %s (Scanout %s)\n", game->name, game->version, SC_VERSION);
    else
        fprintf(file, "%s (Scanout %s)\n", game->name, SC_VERSION);
}
