/* Tracker modules, through libxmp, which plays them a tick at a time. */
#include "engine/assets/audio/audio.h"

#include "kernel_if/base/library.h"

#ifdef HAVE_XMP
#include <stdlib.h>
#include <string.h>
#include <xmp.h>

#include "engine/assets/formats/mod.h"
#include "engine/base/util.h"

// clang-format off
#define LIBXMP_CALLS(X) \
    X(xmp_create_context) X(xmp_free_context) X(xmp_get_frame_info) X(xmp_get_module_info) \
    X(xmp_load_module_from_memory) X(xmp_play_frame) X(xmp_set_player) X(xmp_start_player)
// clang-format on
KIF_LIBRARY(libxmp, "libxmp.so.4", "libxmp4", LIBXMP_CALLS);

enum { FRAME_BYTES = 2 * sizeof(int16_t) };

typedef struct module_decoder {
    sound_decoder decoder;
    xmp_context context;
    struct xmp_frame_info tick;
    int tick_position; /* in frames */
    int loops;         /* that have been asked for */
} module_decoder;

static int read_module(sound_decoder *decoder, int16_t *samples, int count, sc_error *error) {
    (void)error;
    module_decoder *module = (module_decoder *)decoder;
    if (module->tick_position == module->tick.buffer_size / FRAME_BYTES) {
        if (libxmp.xmp_play_frame(module->context) != 0)
            return 0;
        libxmp.xmp_get_frame_info(module->context, &module->tick);
        module->tick_position = 0;
    }
    if (module->tick.loop_count > module->loops)
        return 0;
    count = min_int(count, module->tick.buffer_size / FRAME_BYTES - module->tick_position);
    memcpy(samples, (const int16_t *)module->tick.buffer + 2 * module->tick_position,
           (size_t)count * FRAME_BYTES);
    module->tick_position += count;
    return count;
}

/* The player has gone to the module's own loop point already, with its notes still ringing. */
static bool rewind_module(sound_decoder *decoder) {
    module_decoder *module = (module_decoder *)decoder;
    module->loops = module->tick.loop_count;
    return true;
}

static void close_module(sound_decoder *decoder) {
    module_decoder *module = (module_decoder *)decoder;
    libxmp.xmp_free_context(module->context); /* which ends the player and releases the module */
    free(module);
}

/* libxmp forgives a missing end, as many old modules need. But samples come last, so a file that
 * has none has lost much more. */
static bool has_samples(xmp_context context) {
    struct xmp_module_info about;
    libxmp.xmp_get_module_info(context, &about);
    for (int i = 0; i < about.mod->smp; i++)
        if (about.mod->xxs[i].data && about.mod->xxs[i].len > 0)
            return true;
    return false;
}

sound_decoder *audio_open_module(const char *name, const void *bytes, size_t size,
                                 sc_error *error) {
    if (!kif_library_open(&libxmp_library, name, error))
        return NULL;
    module_decoder *module = calloc(1, sizeof *module);
    if (!module || !(module->context = libxmp.xmp_create_context())) {
        free(module);
        fail_no_memory(error);
        return NULL;
    }
    /* Before 4.5 it is declared without const, but only reads. */
    int refusal = libxmp.xmp_load_module_from_memory(module->context, (void *)bytes, (long)size);
    if (refusal != 0 || !has_samples(module->context) ||
        libxmp.xmp_start_player(module->context, SC_MIX_RATE, 0) != 0) {
        if (refusal == -XMP_ERROR_FORMAT && size > MOD_HEADER_BYTES)
            fail_unsupported(
                error,
                "%s is a kind of module that libxmp does not read; save it again as XM or IT",
                name);
        else
            format_fail_damaged(name, "its patterns or instruments cannot be read", error);
        close_module(&module->decoder);
        return NULL;
    }
    libxmp.xmp_set_player(module->context, XMP_PLAYER_INTERP, XMP_INTERP_SPLINE);
    struct xmp_module_info about;
    libxmp.xmp_get_module_info(module->context, &about);
    int64_t milliseconds = about.num_sequences > 0 ? about.seq_data[0].duration : 0;
    module->decoder = (sound_decoder){.rate = SC_MIX_RATE,
                                      .channels = 2,
                                      .frames = milliseconds * SC_MIX_RATE / 1000,
                                      .read = read_module,
                                      .rewind = rewind_module,
                                      .close = close_module};
    return &module->decoder;
}
#else
sound_decoder *audio_open_module(const char *name, const void *bytes, size_t size,
                                 sc_error *error) {
    (void)bytes, (void)size;
    kif_fail_left_out(name, "libxmp-dev", error);
    return NULL;
}
#endif
