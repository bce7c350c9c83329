#include "tools/probe/survey.h"

#include <errno.h>
#include <stdlib.h>

#include "engine/base/util.h"
#include "kernel_if/audio/realtime.h"

static sc_error *next_advice(survey *found) {
    return found->advice_count < MAX_ADVICE ? &found->advice[found->advice_count++] : NULL;
}

static void advise(survey *found, const sc_error *lack) {
    sc_fail(next_advice(found), "%s", lack->message);
}

static void survey_displays(survey *found) {
    found->card_count = kif_list_cards(&found->cards);
    const kif_listed_card *forbidden = NULL, *busy = NULL;
    bool has_card = false, has_monitor = false;
    for (int i = found->card_count - 1; i >= 0; i--) {
        const kif_listed_card *card = &found->cards[i];
        forbidden = card->result == KIF_CARD_FORBIDDEN ? card : forbidden;
        busy = card->is_in_use ? card : busy;
        has_card |= card->result == KIF_CARD_OPEN;
        for (int output = 0; output < card->output_count; output++)
            has_monitor |= card->outputs[output].mode_count > 0;
    }
    if (forbidden)
        advise(found, &forbidden->problem);
    else if (!has_card)
        sc_fail(next_advice(found), "no card can display; " KIF_NO_CARD_FIX);
    else if (!has_monitor)
        sc_fail(next_advice(found), "no monitor is connected; a game will wait for one");
    if (busy)
        advise(found, &busy->problem);

    sc_error lack;
    if (kif_backlight_find(&found->backlight, "*", IGNORE_ERROR) &&
        !kif_backlight_check_access(&found->backlight, &lack))
        advise(found, &lack);
}

static void survey_inputs(survey *found) {
    found->input_count = kif_list_input_nodes(KIF_INPUT_FOLDER, &found->inputs);
    int forbidden = 0;
    for (int i = 0; i < found->input_count; i++) {
        kif_input_node *node = &found->inputs[i];
        kif_describe_input_node(node);
        forbidden += node->cause == EACCES && node->kinds;
    }
    if (forbidden)
        sc_fail(next_advice(found),
                "no permission to read %d of the input devices; " KIF_INPUT_ACCESS_FIX, forbidden);
}

static void add_sound(const kif_audio_listing *listing, void *user) {
    survey *found = user;
    if (!array_reserve(&found->sounds, &found->sound_capacity, found->sound_count + 1,
                       sizeof *found->sounds))
        return;
    sound_device *device = &found->sounds[found->sound_count++];
    device->is_card = listing->is_card;
    snprintf(device->name, sizeof device->name, "%s", listing->name);
    snprintf(device->description, sizeof device->description, "%s", listing->description);
}

static void survey_sound(survey *found) {
    kif_audio_list(add_sound, found);
    sc_error lack;
    if (!kif_audio_check_access(&lack))
        advise(found, &lack);
    found->realtime_limit = kif_realtime_limit();
    found->is_realtime = kif_can_be_realtime(&lack);
    if (!found->is_realtime)
        advise(found, &lack);
}

void survey_take(survey *found) {
    *found = (survey){0};
    survey_displays(found);
    survey_inputs(found);
    survey_sound(found);
}

void survey_free(survey *found) {
    kif_free_listed_cards(found->cards, found->card_count);
    free(found->inputs);
    free(found->sounds);
}
