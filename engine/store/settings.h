/* The text of a settings file. */
#ifndef ENGINE_STORE_SETTINGS_H
#define ENGINE_STORE_SETTINGS_H

#include <scanout/store.h>

#include "kernel_if/base/report.h"

/* Applies every good line, and fails with the first bad one. Unknown names go to the log. */
bool settings_from_text(const sc_setting *settings, const char *name, const char *text,
                        const kif_log *log, sc_error *error);

/* Returns `old` with the present values put in and the missing settings added; to be freed. It
 * reads cleanly, whatever `old` held. NULL means that memory is short. */
char *settings_to_text(const sc_setting *settings, const char *old);

#endif
