/* The synthesiser is in tune, and the score and the effects are neither silent nor clipped. */
#include "game/riftwing/audio/noises.h"
#include "game/riftwing/audio/score.h"
#include "tests/unit/support/testing.h"

#include <math.h>
#include <stdlib.h>

static void assert_well_levelled(const pcm_buffer *sound) {
    int count = sound->frames * sound->channels, peak = 0;
    double power = 0, sum = 0;
    for (int i = 0; i < count; i++) {
        int sample = sound->samples[i];
        peak = abs(sample) > peak ? abs(sample) : peak;
        power += (double)sample * sample;
        sum += sample;
    }
    double decibels = 10 * log10(power / count / INT16_MAX / INT16_MAX);
    assert_true(peak < INT16_MAX);
    assert_true(decibels > -26 && decibels < -14);
    assert_true(fabs(sum / count) < INT16_MAX / 100.0);
}

TEST(notes_are_in_tune) {
    static const struct {
        int pitch, hertz;
    } notes[] = {{33, 55}, {60, 262}, {69, 440}, {86, 1175}};
    for (waveform wave = WAVE_SAW; wave <= WAVE_SINE; wave++) {
        for (size_t i = 0; i < sizeof notes / sizeof notes[0]; i++) {
            pcm_buffer note = synth_note(&(patch){.wave = wave, .gain = 100}, notes[i].pitch, 1000);
            int cycles = 0;
            for (int frame = 1; frame < note.frames; frame++)
                cycles += note.samples[frame - 1] < 0 && note.samples[frame] >= 0;
            assert_in_range(cycles, notes[i].hertz - 2, notes[i].hertz + 1);
            pcm_destroy(&note);
        }
    }
}

TEST(a_note_past_the_end_of_a_loop_comes_round) {
    pcm_buffer loop = pcm_create(4, 2);
    pcm_mix(&loop, &(pcm_buffer){(int16_t[]){100, 200, 300}, 3, 1}, 3, 100, 100);
    assert_memory_equal(loop.samples, ((int16_t[]){0, 200, 0, 300, 0, 0, 0, 100}), 16);
    pcm_destroy(&loop);
}

TEST(tracks_stay_in_step_at_a_good_level) {
    for (track which = 0; which < TRACK_COUNT; which++) {
        pcm_buffer part = score_render(which);
        assert_int_equal(part.frames % BAR_FRAMES, 0);
        assert_int_equal(32 * BAR_FRAMES % part.frames, 0);
        assert_well_levelled(&part);
        pcm_destroy(&part);
    }
}

TEST(effects_have_a_good_level_and_end_without_a_click) {
    for (noise which = 0; which < NOISE_COUNT; which++) {
        pcm_buffer effect = noise_render(which);
        assert_well_levelled(&effect);
        assert_true(which == NOISE_ENGINE || abs(effect.samples[effect.frames - 1]) < 300);
        pcm_destroy(&effect);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(notes_are_in_tune),
        cmocka_unit_test(a_note_past_the_end_of_a_loop_comes_round),
        cmocka_unit_test(tracks_stay_in_step_at_a_good_level),
        cmocka_unit_test(effects_have_a_good_level_and_end_without_a_click),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
