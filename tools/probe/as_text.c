/* The survey, for people. */
#include <string.h>

#include "kernel_if/display/names.h"
#include "tools/probe/survey.h"

enum { MODES_ON_A_LINE = 4, MODE_BYTES = 64 };

/* Devices name themselves, so every line is made harmless to the terminal. */
static SC_PRINTF(2) void write_line(FILE *file, const char *format, ...) {
    char line[KIF_MESSAGE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    kif_format_message(line, format, arguments);
    va_end(arguments);
    fprintf(file, "%s\n", line);
}

static void write_heading(FILE *file, const char *heading, size_t item_count) {
    fprintf(file, "%s\n%s", heading, item_count ? "" : "  none\n");
}

/* Modes that differ only in their timings follow each other, and are written once. */
static void write_modes(const kif_listed_output *output, FILE *file) {
    char previous[MODE_BYTES] = "";
    int written = 0;
    for (int i = 0; i < output->mode_count; i++) {
        const kif_listed_mode *mode = &output->modes[i];
        char text[MODE_BYTES];
        snprintf(text, sizeof text, "%dx%d@%d%s%s", mode->width, mode->height,
                 (mode->refresh_millihertz + 500) / 1000,
                 mode->is_interlaced ? " (interlaced)" : "",
                 mode->is_preferred ? " (preferred)" : "");
        if (strcmp(text, previous) == 0)
            continue;
        memcpy(previous, text, sizeof text);
        const char *separator = written % MODES_ON_A_LINE ? ", " : ",\n               ";
        fprintf(file, "%s%s", written++ ? separator : "      modes:   ", text);
    }
    if (written)
        fputc('\n', file);
}

static void write_output(const kif_listed_output *output, FILE *file) {
    write_line(file, "    %s: %s%s", output->name, output->status,
               output->takes_damage ? ", takes partial updates" : "");
    if (output->rotation)
        write_line(file, "      the picture is turned by %d degrees", output->rotation);
    if (output->formats)
        write_line(file, "      formats: %s", kif_format_names(output->formats).text);
    write_modes(output, file);
}

static void write_displays(const survey *found, FILE *file) {
    write_heading(file, "Displays", (size_t)found->card_count);
    for (int i = 0; i < found->card_count; i++) {
        const kif_listed_card *card = &found->cards[i];
        if (card->result == KIF_CARD_OPEN)
            write_line(file, "  %s: %s, %s%s", card->path, card->driver,
                       card->is_atomic ? "atomic" : "legacy", card->is_in_use ? ", in use" : "");
        else if (card->result == KIF_CARD_FORBIDDEN)
            write_line(file, "  %s: no permission", card->path);
        else
            write_line(file, "  %s", card->problem.message);
        for (int output = 0; output < card->output_count; output++)
            write_output(&card->outputs[output], file);
    }
    if (found->backlight.folder[0])
        write_line(file, "  backlight: %s", found->backlight.folder);
}

static void write_inputs(const survey *found, FILE *file) {
    write_heading(file, "\nInput", (size_t)found->input_count);
    for (int i = 0; i < found->input_count; i++) {
        const kif_input_node *node = &found->inputs[i];
        kif_name_list notes = {0};
        for (unsigned kind = 1; kif_input_kind_name(kind); kind <<= 1)
            if (node->kinds & kind)
                kif_name_list_add(&notes, "%s", kif_input_kind_name(kind));
        if (node->cause)
            kif_name_list_add(&notes, "%s", strerror(node->cause));
        write_line(file, "  %s: %s (%s)", node->path, node->name,
                   notes.text[0] ? notes.text : "other");
    }
}

static void write_sound(const survey *found, FILE *file) {
    write_heading(file, "\nSound, by the names that --audio takes", found->sound_count);
    for (size_t i = 0; i < found->sound_count; i++)
        write_line(file, "  %-28s %s", found->sounds[i].name, found->sounds[i].description);
    fprintf(file, "\nReal-time priority for the mixer: %s\n",
            found->is_realtime ? "granted" : "refused");
}

void survey_write_text(const survey *found, FILE *file) {
    write_displays(found, file);
    write_inputs(found, file);
    write_sound(found, file);
    fputs(found->advice_count ? "\nWhat is lacking\n" : "\nNothing is lacking.\n", file);
    for (int i = 0; i < found->advice_count; i++)
        write_line(file, "  - %s", found->advice[i].message);
}
