#include "settings.h"

const char *const DIFFICULTY_WORDS[DIFFICULTIES + 1] = {"easy", "normal", "hard"};
const char *const ARENA_WORDS[ARENA_CHOICES + 1] = {"open",   "pillars",    "gates",
                                                    "island", "crossroads", "all"};

static const sc_store_desc SETTINGS_FILE = {
    .name = "settings.txt", .folder = SC_STORE_CONFIG, .version = 1};
static const sc_store_desc BINDINGS_FILE = {
    .name = "bindings.txt", .folder = SC_STORE_CONFIG, .version = 1};

typedef struct setting_list {
    sc_setting lines[5];
} setting_list;

static setting_list list_of(settings *chosen) {
    return (setting_list){{
        {"music_volume", "From 0 to 10.", .integer = &chosen->music_volume, .max = FULL_VOLUME},
        {"effect_volume", "From 0 to 10.", .integer = &chosen->effect_volume, .max = FULL_VOLUME},
        {"difficulty", DIFFICULTY_LIST ".", .integer = &chosen->difficulty,
         .choices = DIFFICULTY_WORDS},
        {"arena", ARENA_LIST ".", .integer = &chosen->arena, .choices = ARENA_WORDS},
    }};
}

void load_settings(settings *chosen, sc_engine *engine) {
    *chosen = (settings){FULL_VOLUME, FULL_VOLUME, NORMAL, ARENAS_IN_TURN};
    sc_load_settings(engine, &SETTINGS_FILE, list_of(chosen).lines, NULL);
    sc_load_stored_bindings(engine, &BINDINGS_FILE, NULL);
    apply_volumes(chosen, engine);
}

void save_settings(settings *chosen, sc_engine *engine) {
    sc_save_settings(engine, &SETTINGS_FILE, list_of(chosen).lines, NULL);
    sc_save_stored_bindings(engine, &BINDINGS_FILE, NULL);
}

void apply_volumes(const settings *chosen, sc_engine *engine) {
    sc_set_music_volume(engine, (float)chosen->music_volume / FULL_VOLUME);
    sc_set_effect_volume(engine, (float)chosen->effect_volume / FULL_VOLUME);
}
