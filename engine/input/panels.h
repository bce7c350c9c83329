/* Which output each touch screen lies on. No driver says, so it is the user's word or a guess. */
#ifndef ENGINE_INPUT_PANELS_H
#define ENGINE_INPUT_PANELS_H

#include "engine/base/placement.h"
#include "kernel_if/input/input.h"

enum { PANEL_WORD_BYTES = 80, NO_PANEL = -1 };

/* One for each output that was asked for, whether or not it has a monitor now. */
typedef struct input_panel {
    char connector[32];
    char device[PANEL_WORD_BYTES]; /* from --touch-devices: part of a name or port, or empty */
    placement on_display;          /* all zero while it has no monitor */
} input_panel;

typedef struct input_panels {
    int count;
    input_panel items[KIF_MAX_OUTPUTS];
} input_panels;

/* Gives each device its panel's index, or NO_PANEL if it is for the whole screen. `devices` may
 * have gaps. */
void panels_assign(const input_panels *panels, const kif_input_device *const *devices, int count,
                   int *assigned);

#endif
