/* Streams and voices that are used after they have been stopped, destroyed or closed. */
#include <pthread.h>

#include "tests/unit/sound/studio.h"

enum { PUSHED = 4000 };

static size_t push_level(sc_stream *stream, int16_t level) {
    int16_t samples[PUSHED];
    for (int i = 0; i < PUSHED; i++)
        samples[i] = level;
    return sc_push_stream(stream, samples, PUSHED);
}

TEST(a_stopped_stream_drops_what_was_queued_and_plays_the_next_push) {
    for (int round = 0; round < 4; round++) {
        bool fades = round % 2, pushes_at_once = round / 2;
        studio_open(NULL);
        sc_stream *stream = sc_create_stream(studio, NULL, NULL);
        sc_voice voice = sc_stream_voice(stream);
        push_level(stream, 1000);
        record(SETTLE);
        sc_stop_voice(studio, voice, fades ? 0.01f : 0);
        assert_false(sc_voice_playing(studio, voice));
        if (!pushes_at_once) {
            record(1500);
            assert_int_equal(heard(tape_length - 1, LEFT), 0);
            assert_int_equal(sc_stream_queued(stream), 0);
        }
        assert_non_null(sc_create_stream(studio, NULL, NULL)); /* which must not take its place */
        push_level(stream, 2000);
        assert_true(sc_voice_playing(studio, voice));
        record(1500);
        assert_int_equal(heard(tape_length - 1, LEFT), 2000);
        assert_in_range(largest_step(tape, tape_length), 0, 50);
    }
}

static atomic_bool has_pushed;

static void *push_until_it_ends(void *stream) {
    while (!has_pushed || sc_stream_queued(stream) > 0) {
        push_level(stream, 1);
        has_pushed = true;
    }
    return NULL;
}

TEST(a_stream_may_end_under_the_thread_that_pushes) {
    for (int by_closing = 0; by_closing < 2; by_closing++) {
        studio_open(NULL);
        sc_stream *stream = sc_create_stream(studio, NULL, NULL);
        has_pushed = false;
        pthread_t pusher;
        assert_int_equal(pthread_create(&pusher, NULL, push_until_it_ends, stream), 0);
        assert_eventually(has_pushed);
        if (by_closing)
            studio_open(NULL);
        sc_destroy_stream(studio, stream);
        sc_destroy_stream(studio, stream);
        pthread_join(pusher, NULL);
        assert_int_equal(push_level(stream, 1), 0);
        assert_int_equal(sc_stream_voice(stream).id, 0);
    }
}

TEST(voice_ids_come_round_only_after_all_32_bits_and_skip_those_in_use) {
    studio_open(NULL);
    sc_sound sound = make_level(1, 100);
    sc_voice lasting = sc_play_sound(studio, sound, &(sc_play_desc){.loop = true});
    for (uint32_t i = 1; i < 50; i++) {
        sc_voice brief = sc_play_sound(studio, sound, NULL);
        assert_int_equal(brief.id, lasting.id + i);
        record(SETTLE);
        assert_false(sc_voice_playing(studio, brief));
    }
    studio->sound->last_voice = UINT32_MAX - 1;
    assert_int_equal(sc_play_sound(studio, sound, NULL).id, UINT32_MAX);
    assert_int_equal(sc_play_sound(studio, sound, NULL).id, lasting.id + 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stopped_stream_drops_what_was_queued_and_plays_the_next_push),
        cmocka_unit_test(a_stream_may_end_under_the_thread_that_pushes),
        cmocka_unit_test(voice_ids_come_round_only_after_all_32_bits_and_skip_those_in_use),
    };
    return cmocka_run_group_tests(tests, NULL, studio_close);
}
