#include "engine/core/display_options.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "engine/base/lines.h"
#include "engine/base/util.h"
#include "engine/console/console.h"

enum { LIST_BYTES = 1024, FASTEST_CLOCK_MHZ = 10000, MOST_HZ = 1000 };

#define MODELINE_EXAMPLE "\"6.514 320 334 365 416 240 242 245 261 -hsync -vsync\""

typedef struct fields {
    int count;
    char *items[KIF_MAX_OUTPUTS];
    char text[LIST_BYTES];
} fields;

/* A modeline's name may hold commas, and means nothing. */
static void blank_out_names(char *text) {
    for (char *end; (text = strchr(text, '"')) && (end = strchr(text + 1, '"'));)
        memset(text, ' ', (size_t)(end - text) + 1);
}

static bool split(fields *list, const char *text, sc_error *wanted) {
    list->count = 0;
    if (!text)
        return true;
    if (snprintf(list->text, sizeof list->text, "%s", text) >= LIST_BYTES)
        return fail_invalid(wanted, "at most %d characters", LIST_BYTES - 1);
    if (strchr(text, ' '))
        blank_out_names(list->text);
    for (char *rest = list->text, *field; (field = text_next_field(&rest, ','));) {
        if (list->count == KIF_MAX_OUTPUTS)
            return fail_invalid(wanted, "values for at most %d outputs", KIF_MAX_OUTPUTS);
        list->items[list->count++] = field;
    }
    return list->count > 0 || fail_invalid(wanted, "a value, not an empty text");
}

bool connector_list_parse(const char *text, connector_list *list, sc_error *wanted) {
    fields given;
    if (!split(&given, text, wanted))
        return false;
    *list = (connector_list){.count = given.count};
    for (int i = 0; i < given.count; i++) {
        int length = snprintf(list->names[i], KIF_OUTPUT_NAME_BYTES, "%s", given.items[i]);
        if (length == 0 || length >= KIF_OUTPUT_NAME_BYTES)
            return fail_invalid(wanted, "a NAME such as HDMI-A-1, or several: HDMI-A-1,DSI-1");
        for (int earlier = 0; earlier < i; earlier++)
            if (text_same(list->names[earlier], list->names[i]))
                return fail_invalid(wanted, "each connector once");
    }
    return true;
}

bool rotation_list_parse(const char *text, rotation_list *list, sc_error *wanted) {
    static const char *const choices[] = {"0", "90", "180", "270", "auto", NULL};
    fields given;
    if (!split(&given, text, wanted))
        return false;
    list->count = given.count;
    for (int i = 0; i < KIF_MAX_OUTPUTS; i++) {
        const char *word = given.count == 1  ? given.items[0]
                           : i < given.count ? given.items[i]
                                             : "auto";
        int turns;
        if (!value_parse(&(value_spec){VALUE_CHOICE, &turns, .choices = choices}, word, wanted))
            return false;
        list->degrees[i] = choices[turns + 1] ? 90 * turns : ROTATION_OF_PANEL;
    }
    return true;
}

bool touch_list_parse(const char *text, input_panels *list, sc_error *wanted) {
    fields given;
    if (!split(&given, text, wanted))
        return false;
    *list = (input_panels){0};
    for (int i = 0; i < given.count; i++) {
        const char *word = text_same(given.items[i], "auto") ? "" : given.items[i];
        if (snprintf(list->items[i].device, PANEL_WORD_BYTES, "%s", word) >= PANEL_WORD_BYTES)
            return fail_invalid(wanted, "parts of names, each of under %d characters",
                                PANEL_WORD_BYTES);
    }
    return true;
}

/* ---- Modelines, as X11 has them: [Modeline] ["name"] MHz, four across, four down, flags ---- */

static bool take_clock(char **rest, int *kilohertz, sc_error *wanted) {
    char *word = text_next_word(rest);
    if (text_same(word, "modeline"))
        word = text_next_word(rest);
    double megahertz = 0;
    /* xrandr's form has a name with no quotes. */
    bool is_number =
        text_to_number(word, &megahertz) || text_to_number(text_next_word(rest), &megahertz);
    if (!is_number || megahertz < 0.001 || megahertz > FASTEST_CLOCK_MHZ)
        return fail_invalid(
            wanted,
            "a modeline that starts with its pixel clock in MHz, such as " MODELINE_EXAMPLE);
    *kilohertz = (int)lround(megahertz * 1000);
    return true;
}

static bool take_axis(char **rest, const char *axis, int *shown, kif_blanking *blanking,
                      sc_error *wanted) {
    int *const numbers[] = {shown, &blanking->sync_start, &blanking->sync_end, &blanking->total};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        int64_t number;
        if (!text_to_integer(text_next_word(rest), &number))
            return fail_invalid(wanted, "a modeline with eight whole numbers after its clock, such "
                                        "as " MODELINE_EXAMPLE);
        if (number < (i ? *numbers[i - 1] : 1) || number > (i ? UINT16_MAX : MAX_PICTURE_SIZE))
            return fail_invalid(wanted,
                                "a modeline whose %s size (1 to %d), sync start, sync end and "
                                "total (up to %d) are in rising order",
                                axis, MAX_PICTURE_SIZE, UINT16_MAX);
        *numbers[i] = (int)number;
    }
    return true;
}

static bool take_flags(char **rest, unsigned *flags, sc_error *wanted) {
    /* In the order of their bits. */
    static const char *const names[] = {"+hsync",     "-hsync",    "+vsync", "-vsync", "interlace",
                                        "doublescan", "composite", "+csync", "-csync", NULL};
    for (char *word; (word = text_next_word_before_comment(rest));) {
        int bit;
        if (!value_parse(&(value_spec){VALUE_CHOICE, &bit, .choices = names}, word, wanted))
            return fail_invalid(wanted, "in place of \"%.20s\" %s", word, wanted->message);
        *flags |= 1u << bit;
    }
    unsigned positive = KIF_HSYNC_POSITIVE | KIF_VSYNC_POSITIVE | KIF_CSYNC_POSITIVE;
    return !(*flags & positive & *flags >> 1) ||
           fail_invalid(wanted, "a modeline with one polarity for each sync");
}

static bool parse_modeline(char *text, kif_mode *mode, sc_error *wanted) {
    if (!take_clock(&text, &mode->clock_khz, wanted) ||
        !take_axis(&text, "horizontal", &mode->width, &mode->across, wanted) ||
        !take_axis(&text, "vertical", &mode->height, &mode->down, wanted) ||
        !take_flags(&text, &mode->flags, wanted))
        return false;
    double hertz = mode->clock_khz * 1000. / mode->across.total / mode->down.total;
    hertz *= (mode->flags & KIF_INTERLACE ? 2 : 1) * (mode->flags & KIF_DOUBLE_SCAN ? 0.5 : 1);
    if (hertz < 1 || hertz > MOST_HZ)
        return fail_invalid(wanted, "a modeline for 1 to %d Hz, not %.4g; its clock is in MHz",
                            MOST_HZ, hertz);
    mode->refresh_hz = (int)lround(hertz);
    return true;
}

static bool parse_mode(char *text, kif_mode *mode, sc_error *wanted) {
    *mode = (kif_mode){0};
    if (text_same(text, "auto"))
        return true;
    if (strpbrk(text, " \t"))
        return parse_modeline(text, mode, wanted);
    picture_mode size;
    if (!value_parse(&(value_spec){VALUE_MODE, &size, .max = MAX_PICTURE_SIZE}, text, wanted))
        return fail_invalid(wanted, "%s; or a whole modeline, in quotes", wanted->message);
    *mode = (kif_mode){.width = size.width, .height = size.height, .refresh_hz = size.refresh_hz};
    return true;
}

bool mode_list_parse(const char *text, mode_list *list, sc_error *wanted) {
    fields given;
    if (!split(&given, text, wanted))
        return false;
    *list = (mode_list){.count = given.count};
    for (int i = 0; i < given.count; i++)
        if (!parse_mode(given.items[i], &list->modes[i], wanted))
            return false;
    for (int i = 1; given.count == 1 && i < KIF_MAX_OUTPUTS; i++)
        list->modes[i] = list->modes[0];
    return true;
}

/* ---- Together ---- */

static bool check_length(const output_options *read, const char *option, int count,
                         sc_error *error) {
    bool takes_any = read->connectors.count == 0 && read->most_outputs > 1;
    return count <= 1 || takes_any || count == read->connectors.count ||
           fail_invalid(error,
                        "%s has %d values and --connector %d; give one for all outputs, or one for "
                        "each connector, where \"auto\" leaves the choice open",
                        option, count, read->connectors.count);
}

bool output_options_read(output_options *read, const engine_options *options, sc_error *error) {
    if (!touch_list_parse(options->touch_devices, &read->panels, error) ||
        !connector_list_parse(options->connector, &read->connectors, error) ||
        !mode_list_parse(options->mode, &read->modes, error) ||
        !rotation_list_parse(options->rotate, &read->rotations, error))
        return false;
    read->most_outputs = read->connectors.count           ? read->connectors.count
                         : options->displays == NOT_GIVEN ? 1
                                                          : KIF_MAX_OUTPUTS;
    return check_length(read, "--mode", read->modes.count, error) &&
           check_length(read, "--rotate", read->rotations.count, error);
}
