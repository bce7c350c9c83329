/* The mixer thread takes no lock, allocates nothing, logs nothing and touches no file. The linker
 * routes the library's calls of these through here: see tools/mk/test.mk. */
#include <stdlib.h>
#include <sys/prctl.h>

#include "engine/base/util.h"
#include "tests/unit/sound/card.h"

static atomic_int calls_by_mixer, calls_by_io_thread;

static void note_call(void) {
    char name[16] = "";
    prctl(PR_GET_NAME, name);
    calls_by_mixer += strcmp(name, "sc-mixer") == 0;
    calls_by_io_thread += strcmp(name, "sc-audio") == 0;
}

#define WATCH(type, name, parameters, ...) \
    type __real_##name parameters;         \
    type __wrap_##name parameters;         \
    type __wrap_##name parameters {        \
        note_call();                       \
        return __real_##name(__VA_ARGS__); \
    }

WATCH(void *, malloc, (size_t size), size)
WATCH(void *, calloc, (size_t count, size_t size), count, size)
WATCH(void *, realloc, (void *memory, size_t size), memory, size)
WATCH(void *, reallocarray, (void *memory, size_t count, size_t size), memory, count, size)
WATCH(void *, aligned_alloc, (size_t alignment, size_t size), alignment, size)
WATCH(char *, strdup, (const char *text), text)
WATCH(void, free, (void *memory), memory)
WATCH(int, pthread_mutex_lock, (pthread_mutex_t * mutex), mutex)
WATCH(int, pthread_mutex_trylock, (pthread_mutex_t * mutex), mutex)
WATCH(int, pthread_cond_signal, (pthread_cond_t * cond), cond)
WATCH(int, pthread_cond_broadcast, (pthread_cond_t * cond), cond)
WATCH(ssize_t, read, (int fd, void *bytes, size_t size), fd, bytes, size)
WATCH(ssize_t, write, (int fd, const void *bytes, size_t size), fd, bytes, size)
WATCH(int, vsnprintf, (char *text, size_t size, const char *format, va_list list), text, size,
      format, list)

static void play_a_little_of_everything(int round) {
    static const int16_t samples[500];
    sc_sound effect = make_tone(440, 9000, 22050, 300), music = make_counting_music(3000, 1);
    sc_stream *stream = sc_create_stream(studio, &(sc_stream_desc){.rate = 32000}, NULL);
    sc_push_stream(stream, samples, 500);
    sc_music_desc desc = {
        {{.sound = music}, {.sound = effect}}, .once = round % 2, .fade_seconds = 0.01f};
    assert_true(sc_play_music(studio, &desc, NULL));
    for (int i = 0; i < SC_MAX_VOICES + 8; i++) {
        sc_voice voice =
            sc_play_sound(studio, effect, &(sc_play_desc){.silent = i > 8, .loop = i % 2});
        sc_set_voice_position(studio, voice, sc_v3(1, 2, 3));
        sc_set_voice_pitch(studio, voice, 1.1f);
    }
    assert_eventually(sc_stream_queued(stream) == 0);
    sc_destroy_stream(studio, stream);
    sc_destroy_sound(studio, effect);
    sc_destroy_sound(studio, music);
    sound_advance(studio->sound, 0);
}

TEST(the_mixer_keeps_its_rule_through_all_that_can_happen) {
    static const kif_audio_status mishaps[] = {KIF_AUDIO_UNDERRUN, KIF_AUDIO_UNDERRUN,
                                               KIF_AUDIO_SUSPENDED, KIF_AUDIO_GONE};
    card_open_studio(false, 44100, scratch_path("rule.wav"));
    for (int round = 0; round < 4; round++) {
        play_a_little_of_everything(round);
        card.next_status = mishaps[round];
        assert_eventually(card.next_status == KIF_AUDIO_OK);
    }
    play_a_little_of_everything(0);
    sound_set_away(studio->sound, true);
    assert_eventually(!card.is_open);
    sound_set_away(studio->sound, false);
    play_a_little_of_everything(1);
    assert_true(sound_finish(studio->sound, NULL));

    assert_true(calls_by_io_thread > 0);
    assert_int_equal(calls_by_mixer, 0);
}

static void *grow_an_array_as_the_mixer(void *unused) {
    prctl(PR_SET_NAME, "sc-mixer");
    static int *items;
    static size_t capacity;
    array_reserve(&items, &capacity, 1, sizeof *items);
    return unused;
}

TEST(the_watch_sees_the_engines_own_way_to_allocate) {
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, grow_an_array_as_the_mixer, NULL), 0);
    pthread_join(thread, NULL);
    assert_int_equal(atomic_exchange(&calls_by_mixer, 0), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_watch_sees_the_engines_own_way_to_allocate),
        cmocka_unit_test(the_mixer_keeps_its_rule_through_all_that_can_happen),
    };
    return cmocka_run_group_tests(tests, NULL, studio_close);
}
