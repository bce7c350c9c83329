/* Sound. Each device is one of SDL's dummies, which keeps its id and lock, and a stream of
 * the engine's, which pulls the samples. */
#ifndef RUN_AUDIO_H
#define RUN_AUDIO_H

#include <stdbool.h>

#include "tools/run/module/table.h"

/* Around a call in which SDL may close that device. It waits for no other's callback, which the
 * program may be holding up. */
enum { AUDIO_ALL_DEVICES };
typedef unsigned audio_gates;
audio_gates audio_begin_change(SDL_AudioDeviceID id);
void audio_end_change(audio_gates gates);

/* False in a callback and in a forked child. Their exit() comes to SDL_Quit, and would wait there.
 */
bool audio_can_close(void);

#endif
