/* Choosing among a connector's modes. */
#ifndef KIF_DISPLAY_MODES_H
#define KIF_DISPLAY_MODES_H

#include <xf86drmMode.h>

#include "kernel_if/display/display.h"

int kif_mode_millihertz(const drmModeModeInfo *mode);

/* As kif_output has it. */
float kif_mode_pixel_aspect(const drmModeConnector *connector, const drmModeModeInfo *mode);

/* The mode that `config` asks for, or else the best one. NULL, with the modes that exist in
 * `error`, if there is no such mode. */
const drmModeModeInfo *kif_choose_mode(const drmModeConnector *connector,
                                       const kif_display_config *config, sc_error *error);

#endif
