/* A small subtractive synthesiser. It works in integers, which is quick on boards with a weak
 * floating-point unit and gives the same samples everywhere. Any thread. */
#ifndef RIFTWING_SYNTH_H
#define RIFTWING_SYNTH_H

#include <scanout/scanout.h>

enum { SYNTH_RATE = 24000, FRAMES_A_MILLISECOND = SYNTH_RATE / 1000 };

typedef enum waveform { WAVE_SAW, WAVE_SQUARE, WAVE_SINE, WAVE_NOISE } waveform;

/* An instrument. Times are in milliseconds, frequencies in hertz, and the rest in percent. */
typedef struct patch {
    waveform wave;
    int gain;
    int detune;                          /* of a second oscillator, in thousandths */
    int bend, bend_time;                 /* the pitch starts this far off, and glides back */
    int vibrato;                         /* in thousandths; it sets in as the note goes on */
    int attack, decay, sustain, release; /* with no decay, the note stays at its peak */
    int cutoff, resonance;               /* no cutoff means no filter */
    int sweep, sweep_time;               /* the cutoff starts this much higher, and falls back */
    bool high_pass;
    int drive; /* overdrive */
} patch;

/* Samples in memory: left and right in turn if there are two channels. */
typedef struct pcm_buffer {
    int16_t *samples; /* NULL if memory was short; every call then does nothing */
    int frames, channels;
} pcm_buffer;

pcm_buffer pcm_create(int frames, int channels);
void pcm_destroy(pcm_buffer *sound);

/* One note in mono, held for `hold` milliseconds and then released. Pitch 69 is A at 440 Hz. */
pcm_buffer synth_note(const patch *instrument, int pitch, int hold);

/* Adds a mono buffer to another. What runs past the end comes round to the start, so that loops
 * have no seam. `pan` goes from -100 to 100. */
void pcm_mix(pcm_buffer *into, const pcm_buffer *note, int start, int gain, int pan);

/* Adds echoes, which cross from side to side in stereo. */
void pcm_echo(pcm_buffer *sound, int delay_frames, int feedback, bool loops);

/* Hands the samples to the engine, and destroys the buffer. For the engine's thread only. */
sc_sound pcm_to_sound(sc_engine *engine, pcm_buffer *sound, sc_error *error);

#endif
