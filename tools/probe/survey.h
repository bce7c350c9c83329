/* What the machine has, and what this user lacks. */
#ifndef PROBE_SURVEY_H
#define PROBE_SURVEY_H

#include <stdio.h>

#include "kernel_if/audio/audio.h"
#include "kernel_if/display/backlight.h"
#include "kernel_if/display/listing.h"
#include "kernel_if/input/listing.h"

enum { MAX_ADVICE = 8 };

typedef struct sound_device {
    char name[KIF_AUDIO_NAME_BYTES], description[KIF_MESSAGE_BYTES];
    bool is_card;
} sound_device;

typedef struct survey {
    kif_listed_card *cards;
    int card_count;
    kif_backlight backlight; /* with no folder if there is none */
    kif_input_node *inputs;
    int input_count;
    sound_device *sounds;
    size_t sound_count, sound_capacity;
    bool is_realtime;
    int realtime_limit;
    sc_error advice[MAX_ADVICE]; /* each names a lack and its fix */
    int advice_count;
} survey;

void survey_take(survey *found);
void survey_free(survey *found);

void survey_write_text(const survey *found, FILE *file);
void survey_write_json(const survey *found, FILE *file);

#endif
