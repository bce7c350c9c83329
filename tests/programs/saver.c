/* Keeps a number from 1 to 99 in each kind of file that the engine stores.
 *
 *     saver --headless --data-dir DIR DIR NUMBER KIND...
 *
 * For each kind it prints "KIND=N" for what is there, with 0 for nothing and -1 for damage. It then
 * saves NUMBER, unless that is 0. The exit status says whether every save succeeded. */
#include <scanout/scanout.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { DAMAGED = -1, CUT_OFF = 100, MOST_BYTES = 9000, TICKS = 200 };

static sc_engine *engine;
static char path[4096]; /* of the bindings or the replay */

static int number_for(sc_store_status status, int loaded) {
    return status == SC_STORE_LOADED ? loaded : status == SC_STORE_MISSING ? 0 : DAMAGED;
}

/* A first save on FAT may leave an empty file. */
static bool is_nothing_at_path(void) {
    struct stat status;
    return stat(path, &status) != 0 || status.st_size == 0;
}

/* ---- Bytes, of a length that rises and falls ---- */

static const sc_store_desc scores = {.name = "scores.dat"};

static bool read_scores(const void *bytes, size_t size, uint32_t version, void *user,
                        sc_error *error) {
    (void)version, (void)error;
    *(int *)user = *(const uint8_t *)bytes;
    return size > 0;
}

static int load_scores(void) {
    int number = 0;
    sc_store_status status = sc_load_stored(engine, &scores, read_scores, &number, NULL);
    return number_for(status, number);
}

static bool save_scores(int number) {
    static uint8_t bytes[MOST_BYTES];
    memset(bytes, number, sizeof bytes);
    return sc_save_stored(engine, &scores, bytes, 1 + (size_t)number * 4001 % MOST_BYTES, NULL);
}

/* ---- Settings ---- */

static int credits;
static const sc_store_desc settings = {.name = "settings.txt"};
static const sc_setting table[] = {{.name = "credits", .integer = &credits}, {0}};

static int load_settings(void) {
    credits = DAMAGED;
    sc_store_status status = sc_load_settings(engine, &settings, table, NULL);
    return number_for(status, credits);
}

static bool save_settings(int number) {
    credits = number;
    return sc_save_settings(engine, &settings, table, NULL);
}

/* ---- Bindings: a key for each of the number's digits ---- */

static const sc_action_desc actions[] = {{.name = "tens"}, {.name = "ones"}};

static int load_bindings(void) {
    sc_define_actions(engine, actions, 2, NULL);
    sc_error error;
    if (!sc_load_bindings(engine, path, &error))
        return is_nothing_at_path() ? 0 : DAMAGED;
    const char *text = sc_bindings_to_text(engine);
    const char *tens = strstr(text, "tens key:"), *ones = strstr(text, "ones key:");
    size_t skipped = strlen("tens key:");
    if (!tens || !ones)
        return is_nothing_at_path() ? 0 : DAMAGED;
    return 10 * (tens[skipped] - 'a') + ones[skipped] - 'a';
}

static bool save_bindings(int number) {
    sc_reset_bindings(engine, 0);
    char text[200];
    snprintf(text, sizeof text, "%s0 tens key:%c\n0 ones key:%c\n", sc_bindings_to_text(engine),
             'a' + number / 10, 'a' + number % 10);
    return sc_bindings_from_text(engine, "text", text, strlen(text), NULL) &&
           sc_save_bindings(engine, path, NULL);
}

/* ---- A replay. One that ends early counts as its number plus CUT_OFF. ---- */

static bool begin(void *state, const sc_match_setup *setup, void *user, sc_error *error) {
    (void)user, (void)error;
    memcpy(state, setup->bytes, sizeof(int));
    return true;
}

static void step(void *state, const sc_tick *tick, void *user) {
    (void)state, (void)tick, (void)user;
}

static const sc_rules rules = {
    .name = "saver", .state_size = sizeof(int), .input_size = 8, .begin = begin, .step = step};

static int play(const sc_match_desc *desc) {
    sc_error error;
    sc_match *match = sc_open_match(engine, desc, &error);
    if (!match)
        return is_nothing_at_path() ? 0 : DAMAGED;
    while (sc_advance_match(match, NULL, &error) == SC_MATCH_PLAYING) {
    }
    int number = *(const int *)sc_match_state(match);
    number += sc_get_match_info(match)->tick == TICKS ? 0 : CUT_OFF;
    sc_close_match(match);
    return number;
}

static int load_replay(void) {
    return play(&(sc_match_desc){.rules = &rules, .replay = path});
}

static bool save_replay(int number) {
    return number == play(&(sc_match_desc){.rules = &rules,
                                           .setup = &number,
                                           .setup_size = sizeof number,
                                           .tick_limit = TICKS,
                                           .record = path});
}

static const struct kind {
    const char *name;
    int (*load)(void);
    bool (*save)(int number);
} kinds[] = {{"scores", load_scores, save_scores},
             {"settings", load_settings, save_settings},
             {"bindings", load_bindings, save_bindings},
             {"replay", load_replay, save_replay},
             {0}};

int main(int argc, char **argv) {
    int status;
    engine = sc_open(&(sc_game){.name = "saver", .arguments = "DIR NUMBER KIND..."}, argc, argv,
                     &status);
    if (!engine)
        return status;
    bool saved = true;
    for (int i = 2; sc_argument(engine, i); i++) {
        const struct kind *kind = kinds;
        while (kind[1].name && strcmp(kind->name, sc_argument(engine, i)) != 0)
            kind++;
        snprintf(path, sizeof path, "%s/%s", sc_argument(engine, 0), kind->name);
        printf("%s=%d\n", kind->name, kind->load());
        int number = (int)strtol(sc_argument(engine, 1), NULL, 10);
        saved &= number == 0 || kind->save(number);
    }
    return sc_close(engine) || !saved;
}
