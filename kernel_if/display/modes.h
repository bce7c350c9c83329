/* Choosing among a connector's modes. */
#ifndef KIF_DISPLAY_MODES_H
#define KIF_DISPLAY_MODES_H

#include <xf86drmMode.h>

#include "kernel_if/display/display.h"

int kif_mode_millihertz(const drmModeModeInfo *mode);

/* As kif_output has it. */
float kif_mode_pixel_aspect(const drmModeConnector *connector, const drmModeModeInfo *mode,
                            bool is_modeline);

/* The mode that is wanted, or else the best one: within `most_pixels` if it can be, unless that is
 * 0. Fails, naming the modes that exist, if there is no such mode. */
bool kif_choose_mode(drmModeModeInfo *chosen, const drmModeConnector *connector,
                     const kif_mode *wanted, int most_pixels, sc_error *error);

/* Each size and rate once, as wishes that lead to it. */
int kif_list_modes(const drmModeConnector *connector, kif_mode modes[KIF_MAX_MODES]);

#endif
