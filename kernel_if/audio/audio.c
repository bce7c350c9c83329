/* Between frames and time, without overflow however long a game runs. */
#include "kernel_if/audio/audio.h"

#include "kernel_if/base/clock.h"

int64_t kif_audio_duration(int64_t frames, int rate) {
    return frames / rate * KIF_SECOND + frames % rate * KIF_SECOND / rate;
}

int64_t kif_audio_frames_in(int64_t duration, int rate) {
    return duration / KIF_SECOND * rate + duration % KIF_SECOND * rate / KIF_SECOND;
}
