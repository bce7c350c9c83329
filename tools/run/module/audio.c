#include "tools/run/module/audio.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "tools/run/module/host.h"
#include "tools/run/module/table.h"

enum {
    MAX_SPEAKERS = 16,
    LEGACY_DEVICE = 1,
    LEAST_RATE = 1000,
    MOST_RATE = 384000,
    MOST_PULLED = 512
};

/* They are never freed, so a thread that is left behind in a callback comes back to something. */
typedef struct speaker {
    pthread_mutex_t gate;         /* held while pulling, and while the device may be closing */
    _Atomic SDL_AudioDeviceID id; /* 0 while free */
    bool is_taken;
    /* Set under the device's lock. SDL's dummy always plays, since sdl2-compat deadlocks if it is
     * asked for its own status under that lock. */
    _Atomic bool plays;
    SDL_AudioSpec spec; /* as the program sees it */
    sc_stream_desc desc;
    sc_stream *stream;
    SDL_AudioStream *converter;
    Uint8 *block;

    /* What SDL_QueueAudio has given, under the device's lock. */
    Uint8 *queue;
    size_t queue_start, queue_end, queue_room;
} speaker;

static speaker speakers[MAX_SPEAKERS];
static pthread_mutex_t list_lock = PTHREAD_MUTEX_INITIALIZER; /* of `is_taken` */

static _Thread_local bool is_in_callback;

/* ---- Playing ---- */

/* With the device's lock held. */
static void make_block(speaker *device) {
    size_t size = device->spec.size,
           queued = SDL_min(device->queue_end - device->queue_start, size);
    memset(device->block, device->spec.silence, size);
    is_in_callback = true;
    if (device->spec.callback)
        device->spec.callback(device->spec.userdata, device->block, (int)size);
    else if (queued > 0)
        memcpy(device->block, device->queue + device->queue_start, queued);
    is_in_callback = false;
    device->queue_start += queued;
}

static bool convert_block(speaker *device) {
    real.LockAudioDevice(device->id);
    bool plays = device->plays;
    if (plays)
        make_block(device);
    real.UnlockAudioDevice(device->id);
    return plays &&
           real.AudioStreamPut(device->converter, device->block, (int)device->spec.size) == 0;
}

/* On the stream's thread. */
static void fill(void *samples, size_t frames, void *user) {
    speaker *device = user;
    pthread_mutex_lock(&device->gate);
    int size = (int)frames * device->desc.channels * (int)sizeof(Sint16);
    memset(samples, 0, (size_t)size);
    while (device->id && real.AudioStreamAvailable(device->converter) < size &&
           convert_block(device)) {
    }
    if (device->id)
        real.AudioStreamGet(device->converter, samples, size);
    pthread_mutex_unlock(&device->gate);
}

/* On the dummy's thread. While the screen is away the program runs on, and its sound goes nowhere.
 */
static void keep_time(void *user, Uint8 *unheard, int size) {
    speaker *device = user;
    memset(unheard, 0, (size_t)size);
    if (host_is_away() && device->plays)
        make_block(device);
}

/* ---- Opening and closing ---- */

static void start_stream(sc_engine *engine, void *argument) {
    speaker *device = argument;
    device->stream = sc_create_stream(engine, &device->desc, NULL);
    if (device->stream)
        sc_pull_stream(engine, device->stream, SDL_min(MOST_PULLED, device->desc.rate / 100), fill,
                       device, NULL);
}

static void end_stream(sc_engine *engine, void *argument) {
    sc_destroy_stream(engine, ((speaker *)argument)->stream);
}

static speaker *take_speaker(void) {
    speaker *found = NULL;
    pthread_mutex_lock(&list_lock);
    for (int i = MAX_SPEAKERS - 1; i >= 0; i--)
        found = speakers[i].is_taken ? found : &speakers[i];
    if (found)
        found->is_taken = true;
    else
        real.SetError("Too many open audio devices");
    pthread_mutex_unlock(&list_lock);
    return found;
}

/* Once SDL has closed the device, and its id is 0. */
static void free_speaker(speaker *device) {
    if (device->stream)
        host_call(end_stream, device);
    if (device->converter)
        real.FreeAudioStream(device->converter);
    free(device->block);
    free(device->queue);
    device->plays = false;
    device->stream = NULL;
    device->converter = NULL;
    device->block = device->queue = NULL;
    device->queue_start = device->queue_end = device->queue_room = 0;
    pthread_mutex_lock(&list_lock);
    device->is_taken = false;
    pthread_mutex_unlock(&list_lock);
}

static SDL_AudioSpec spec_for_dummy(speaker *device, const SDL_AudioSpec *wanted) {
    SDL_AudioSpec spec = *wanted;
    spec.callback = keep_time;
    spec.userdata = device;
    return spec;
}

/* SDL converts the format and the channels, and the engine the rate. */
static bool start_playing(speaker *device, SDL_AudioDeviceID id, const SDL_AudioSpec *wanted) {
    SDL_AudioSpec *spec = &device->spec;
    spec->callback = wanted->callback;
    spec->userdata = wanted->userdata;
    int rate = SDL_clamp(spec->freq, LEAST_RATE, MOST_RATE), channels = SDL_min(spec->channels, 2);
    device->desc = (sc_stream_desc){.rate = rate, .channels = channels};
    device->converter = real.NewAudioStream(spec->format, spec->channels, spec->freq, AUDIO_S16SYS,
                                            (Uint8)channels, rate);
    device->block = malloc(spec->size);
    if (!device->converter || !device->block)
        return false;
    device->id = id;
    real.PauseAudioDevice(id, 0);
    host_start();
    host_call(start_stream, device);
    return true;
}

static SDL_AudioDeviceID OpenAudioDevice(const char *name, int captures,
                                         const SDL_AudioSpec *wanted, SDL_AudioSpec *granted,
                                         int changes) {
    if (captures || !wanted)
        return real.OpenAudioDevice(name, captures, wanted, granted, changes);
    speaker *device = take_speaker();
    if (!device)
        return 0;
    SDL_AudioSpec spec = spec_for_dummy(device, wanted);
    SDL_AudioDeviceID id = real.OpenAudioDevice(NULL, 0, &spec, &device->spec, 0);
    if (id && start_playing(device, id, wanted)) {
        if (granted)
            *granted = device->spec;
        return id;
    }
    if (id)
        real.CloseAudioDevice(id);
    free_speaker(device);
    return 0;
}

static int OpenAudio(SDL_AudioSpec *wanted, SDL_AudioSpec *granted) {
    speaker *device = wanted ? take_speaker() : NULL;
    if (!device)
        return -1;
    SDL_AudioSpec spec = spec_for_dummy(device, wanted);
    /* Only by taking what is granted can we learn the defaults. */
    bool is_exact = spec.freq && spec.format && spec.channels;
    int result = real.OpenAudio(&spec, is_exact ? NULL : &device->spec);
    if (is_exact)
        device->spec = spec;
    if (is_exact && result == 0)
        device->spec.samples =
            (Uint16)(spec.size / spec.channels / (SDL_AUDIO_BITSIZE(spec.format) / 8));
    if (result == 0 && start_playing(device, LEGACY_DEVICE, wanted)) {
        wanted->size = device->spec.size;
        wanted->silence = device->spec.silence;
        if (granted)
            *granted = device->spec;
        return 0;
    }
    if (result == 0)
        real.CloseAudio();
    free_speaker(device);
    return -1;
}

bool audio_can_close(void) {
    return !is_in_callback && !host_is_forked();
}

audio_gates audio_begin_change(SDL_AudioDeviceID id) {
    audio_gates gates = 0;
    for (int i = 0; i < MAX_SPEAKERS; i++) {
        if (id != AUDIO_ALL_DEVICES && id != speakers[i].id)
            continue;
        pthread_mutex_lock(&speakers[i].gate);
        gates |= 1u << i;
    }
    return gates;
}

static bool is_open(SDL_AudioDeviceID id) {
    return real.GetCurrentAudioDriver() && real.GetAudioDeviceStatus(id) != SDL_AUDIO_STOPPED;
}

void audio_end_change(audio_gates gates) {
    for (speaker *device = speakers; gates; device++, gates >>= 1) {
        if (!(gates & 1))
            continue;
        bool has_closed = device->id && !is_open(device->id);
        if (has_closed)
            device->id = 0;
        pthread_mutex_unlock(&device->gate);
        if (has_closed)
            free_speaker(device);
    }
}

static void CloseAudioDevice(SDL_AudioDeviceID id) {
    if (!audio_can_close() || id == 0)
        return;
    audio_gates gates = audio_begin_change(id);
    real.CloseAudioDevice(id);
    audio_end_change(gates);
}

static void CloseAudio(void) {
    CloseAudioDevice(LEGACY_DEVICE);
}

/* Any other driver would take the sound card from the engine. */
static int AudioInit(const char *driver) {
    (void)driver;
    audio_gates gates = audio_begin_change(AUDIO_ALL_DEVICES);
    int result = real.AudioInit("dummy");
    audio_end_change(gates);
    return result;
}

static void AudioQuit(void) {
    if (!audio_can_close())
        return;
    audio_gates gates = audio_begin_change(AUDIO_ALL_DEVICES);
    real.AudioQuit();
    audio_end_change(gates);
}

/* ---- Pausing ---- */

static speaker *find_speaker(SDL_AudioDeviceID id) {
    for (speaker *device = speakers; id && device < speakers + MAX_SPEAKERS; device++)
        if (device->id == id)
            return device;
    return NULL;
}

static void PauseAudioDevice(SDL_AudioDeviceID id, int pauses) {
    speaker *device = find_speaker(id);
    if (!device) {
        real.PauseAudioDevice(id, pauses);
        return;
    }
    real.LockAudioDevice(id);
    device->plays = !pauses;
    real.UnlockAudioDevice(id);
}

static void PauseAudio(int pauses) {
    PauseAudioDevice(LEGACY_DEVICE, pauses);
}

static SDL_AudioStatus GetAudioDeviceStatus(SDL_AudioDeviceID id) {
    const speaker *device = find_speaker(id);
    if (!device)
        return real.GetAudioDeviceStatus(id);
    return device->plays ? SDL_AUDIO_PLAYING : SDL_AUDIO_PAUSED;
}

static SDL_AudioStatus GetAudioStatus(void) {
    return GetAudioDeviceStatus(LEGACY_DEVICE);
}

/* ---- The queue ---- */

/* Locked; or NULL if it has a callback, or is none of ours. */
static speaker *lock_queue(SDL_AudioDeviceID id) {
    speaker *device = find_speaker(id);
    if (!device || device->spec.callback)
        return NULL;
    real.LockAudioDevice(id);
    return device;
}

static bool make_room(speaker *device, size_t size) {
    if (device->queue_end + size <= device->queue_room)
        return true;
    size_t queued = device->queue_end - device->queue_start, room = 2 * (queued + size);
    Uint8 *queue = malloc(room);
    if (!queue)
        return false;
    if (queued > 0)
        memcpy(queue, device->queue + device->queue_start, queued);
    free(device->queue);
    device->queue = queue;
    device->queue_start = 0;
    device->queue_end = queued;
    device->queue_room = room;
    return true;
}

static int QueueAudio(SDL_AudioDeviceID id, const void *data, Uint32 size) {
    speaker *device = lock_queue(id);
    if (!device)
        return real.QueueAudio(id, data, size);
    bool fits = make_room(device, size);
    if (fits && size > 0) {
        memcpy(device->queue + device->queue_end, data, size);
        device->queue_end += size;
    }
    real.UnlockAudioDevice(id);
    return fits ? 0 : real.SetError("Out of memory");
}

static Uint32 GetQueuedAudioSize(SDL_AudioDeviceID id) {
    speaker *device = lock_queue(id);
    if (!device)
        return real.GetQueuedAudioSize(id);
    size_t queued = device->queue_end - device->queue_start;
    real.UnlockAudioDevice(id);
    return (Uint32)queued;
}

static void ClearQueuedAudio(SDL_AudioDeviceID id) {
    speaker *device = lock_queue(id);
    if (!device) {
        real.ClearQueuedAudio(id);
        return;
    }
    device->queue_start = device->queue_end;
    real.UnlockAudioDevice(id);
}

void audio_attach(void) {
    for (int i = 0; i < MAX_SPEAKERS; i++)
        pthread_mutex_init(&speakers[i].gate, NULL);
    TAKE(OpenAudioDevice), TAKE(OpenAudio), TAKE(CloseAudioDevice), TAKE(CloseAudio),
        TAKE(AudioInit), TAKE(AudioQuit);
    TAKE(PauseAudioDevice), TAKE(PauseAudio), TAKE(GetAudioDeviceStatus), TAKE(GetAudioStatus);
    TAKE(QueueAudio), TAKE(GetQueuedAudioSize), TAKE(ClearQueuedAudio);
}
