/* Chooses the kind of session. */
#include <stddef.h>

#include "kernel_if/session/session.h"

kif_session *kif_session_open(const kif_session_config *config, kif_error *error) {
    (void)config;
    kif_fail(error, "this build cannot take a console; run it with --headless");
    return NULL;
}
