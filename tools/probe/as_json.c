/* The survey, for programs. */
#include "engine/base/json.h"
#include "tools/probe/survey.h"

enum { FORMAT_VERSION = 1 };

static void write_mode(json_writer *json, const kif_listed_mode *mode) {
    json_begin_object(json, NULL);
    json_integer(json, "width", mode->width);
    json_integer(json, "height", mode->height);
    json_number(json, "refresh_hz", mode->refresh_millihertz / 1000.);
    json_bool(json, "preferred", mode->is_preferred);
    json_bool(json, "interlaced", mode->is_interlaced);
    json_end_object(json);
}

static void write_output(json_writer *json, const kif_listed_output *output) {
    json_begin_object(json, NULL);
    json_text(json, "name", output->name);
    json_text(json, "status", output->status);
    json_integer(json, "rotation", output->rotation);
    json_bool(json, "damage_clips", output->takes_damage);
    json_begin_array(json, "formats");
    for (kif_pixel_format format = 0; format < KIF_PIXEL_FORMAT_COUNT; format++)
        if (output->formats >> format & 1)
            json_text(json, NULL, kif_pixel_format_name(format));
    json_end_array(json);
    json_begin_array(json, "modes");
    for (int i = 0; i < output->mode_count; i++)
        write_mode(json, &output->modes[i]);
    json_end_array(json);
    json_end_object(json);
}

static const char *text_or_null(const char *text) {
    return text[0] ? text : NULL;
}

static void write_card(json_writer *json, const kif_listed_card *card) {
    json_begin_object(json, NULL);
    json_text(json, "path", card->path);
    json_text(json, "driver", text_or_null(card->driver));
    json_text(json, "problem", text_or_null(card->problem.message));
    json_bool(json, "atomic", card->is_atomic);
    json_bool(json, "in_use", card->is_in_use);
    json_begin_array(json, "outputs");
    for (int i = 0; i < card->output_count; i++)
        write_output(json, &card->outputs[i]);
    json_end_array(json);
    json_end_object(json);
}

static void write_input(json_writer *json, const kif_input_node *node) {
    json_begin_object(json, NULL);
    json_text(json, "path", node->path);
    json_text(json, "name", node->name);
    json_begin_array(json, "kinds");
    for (unsigned kind = 1; kif_input_kind_name(kind); kind <<= 1)
        if (node->kinds & kind)
            json_text(json, NULL, kif_input_kind_name(kind));
    json_end_array(json);
    json_bool(json, "readable", !node->cause);
    json_end_object(json);
}

static void write_sound(json_writer *json, const sound_device *device) {
    json_begin_object(json, NULL);
    json_text(json, "name", device->name);
    json_text(json, "description", device->description);
    json_bool(json, "card", device->is_card);
    json_end_object(json);
}

void survey_write_json(const survey *found, FILE *file) {
    json_writer *json = &(json_writer){.file = file};
    json_begin_object(json, NULL);
    json_integer(json, "version", FORMAT_VERSION);
    json_begin_array(json, "displays");
    for (int i = 0; i < found->card_count; i++)
        write_card(json, &found->cards[i]);
    json_end_array(json);
    json_text(json, "backlight", text_or_null(found->backlight.folder));
    json_begin_array(json, "inputs");
    for (int i = 0; i < found->input_count; i++)
        write_input(json, &found->inputs[i]);
    json_end_array(json);
    json_begin_array(json, "sounds");
    for (size_t i = 0; i < found->sound_count; i++)
        write_sound(json, &found->sounds[i]);
    json_end_array(json);
    json_bool(json, "realtime", found->is_realtime);
    json_integer(json, "realtime_limit", found->realtime_limit);
    json_begin_array(json, "advice");
    for (int i = 0; i < found->advice_count; i++)
        json_text(json, NULL, found->advice[i].message);
    json_end_array(json);
    json_end_object(json);
}
