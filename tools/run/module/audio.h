/* Sound. Each device is one of SDL's dummies, which keeps its id, status and lock, and a stream of
 * the engine's, which pulls the samples. */
#ifndef RUN_AUDIO_H
#define RUN_AUDIO_H

/* Around a call in which SDL may close devices by itself. */
void audio_begin_change(void);
void audio_end_change(void);

#endif
