/* The input back end that has no devices. */
#include <stdlib.h>

#include "kernel_if/input/input.h"

typedef struct headless_input {
    kif_input base;
    uint32_t rumbled_device;
    kif_rumble rumble;
} headless_input;

static bool connect_nothing(kif_input *input, kif_session *session, sc_error *error) {
    (void)input, (void)session, (void)error;
    return true;
}

static void do_nothing(kif_input *input) {
    (void)input;
}

static void note_rumble(kif_input *input, uint32_t device, const kif_rumble *rumble) {
    headless_input *headless = (headless_input *)input;
    headless->rumbled_device = device;
    headless->rumble = *rumble;
}

static void close_headless(kif_input *input) {
    free(input->keymap);
    free(input);
}

kif_input *kif_headless_input_open(const kif_input_config *config, sc_error *error) {
    (void)config;
    static const kif_input_ops ops = {.connect = connect_nothing,
                                      .disconnect = do_nothing,
                                      .dispatch = do_nothing,
                                      .rumble = note_rumble,
                                      .remap = do_nothing,
                                      .close = close_headless};
    headless_input *headless = calloc(1, sizeof *headless);
    kif_keymap *keymap = kif_keymap_create();
    if (!headless || !keymap) {
        free(headless);
        free(keymap);
        fail_no_memory(error);
        return NULL;
    }
    headless->base = (kif_input){.ops = &ops, .fd = -1, .keymap = keymap};
    return &headless->base;
}

uint32_t kif_headless_input_last_rumble(const kif_input *input, kif_rumble *rumble) {
    const headless_input *headless = (const headless_input *)input;
    *rumble = headless->rumble;
    return headless->rumbled_device;
}
