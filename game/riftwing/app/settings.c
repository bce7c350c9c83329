/* The settings file. */
#include "settings.h"

#include "../view/quality.h"

const char *const difficulty_names[] = {
    [EASY] = "easy", [NORMAL] = "normal", [HARD] = "hard", NULL};

static const sc_store_desc settings_file = {.name = "settings.txt", .folder = SC_STORE_CONFIG};

typedef struct setting_table {
    sc_setting rows[15];
} setting_table;

static setting_table table_for(settings *chosen) {
    return (setting_table){{
        {"music_volume", "From 0 to 10.", .integer = &chosen->music_volume, .max = FULL_VOLUME},
        {"effect_volume", "From 0 to 10.", .integer = &chosen->effect_volume, .max = FULL_VOLUME},
        {"difficulty", "easy, normal or hard.", .integer = &chosen->difficulty,
         .choices = difficulty_names},
        {"landscape", "canyons or glacier.", .integer = &chosen->landscape,
         .choices = landscape_names},
        {"quality", "auto, low, medium or high.", .integer = &chosen->quality,
         .choices = quality_names},
        {"invert_pitch", "Push up to dive, as in an aeroplane.", .flag = &chosen->invert_pitch},
        {"rumble", .flag = &chosen->rumble},
        {"camera_shake", .flag = &chosen->camera_shake},
        {"smooth_textures", "Switch it off for speed.", .flag = &chosen->smooth_textures},
        {"initials", .text = chosen->initials, .text_size = sizeof chosen->initials},
        {"listen", "To host on: a port, or ADDRESS:PORT for one network alone.",
         .text = chosen->listen.text, .text_size = ADDRESS_BYTES},
        {"recent_host_1", .text = chosen->recent_hosts[0].text, .text_size = ADDRESS_BYTES},
        {"recent_host_2", .text = chosen->recent_hosts[1].text, .text_size = ADDRESS_BYTES},
        {"recent_host_3", .text = chosen->recent_hosts[2].text, .text_size = ADDRESS_BYTES},
    }};
}

static uint64_t hash_of(const settings *chosen) {
    return sc_hash(chosen, offsetof(settings, saved_hash), 0);
}

void settings_load(settings *chosen, sc_engine *engine) {
    *chosen = (settings){.music_volume = 8,
                         .effect_volume = 8,
                         .difficulty = NORMAL,
                         .rumble = true,
                         .camera_shake = true,
                         .smooth_textures = true,
                         .initials = "AAA",
                         .listen = {DEFAULT_PORT}};
    sc_load_settings(engine, &settings_file, table_for(chosen).rows, NULL);
    chosen->saved_hash = hash_of(chosen);
    settings_apply_volumes(chosen, engine);
}

void settings_save(settings *chosen, sc_engine *engine) {
    if (hash_of(chosen) != chosen->saved_hash)
        sc_save_settings(engine, &settings_file, table_for(chosen).rows, NULL);
    chosen->saved_hash = hash_of(chosen);
}

void settings_apply_volumes(const settings *chosen, sc_engine *engine) {
    sc_set_music_volume(engine, (float)chosen->music_volume / FULL_VOLUME);
    sc_set_effect_volume(engine, (float)chosen->effect_volume / FULL_VOLUME);
}
