/* What formats and connectors are called, and lists of names for messages. */
#ifndef KIF_DISPLAY_NAMES_H
#define KIF_DISPLAY_NAMES_H

#include <stdint.h>
#include <xf86drmMode.h>

#include "kernel_if/display/display.h"

uint32_t kif_format_fourcc(kif_pixel_format format);

/* As the kernel spells it: "HDMI-A-1". */
void kif_connector_name(const drmModeConnector *connector, char name[KIF_OUTPUT_NAME_BYTES]);

/* "a, b, c", without repeats, and ending in "..." once it is full. Zero is an empty list. */
typedef struct kif_name_list {
    char text[256];
} kif_name_list;

void kif_name_list_add(kif_name_list *list, const char *format, ...) SC_PRINTF(2);
const char *kif_name_list_text(const kif_name_list *list); /* "none" if it is empty */

/* `formats` has a bit for each kif_pixel_format. */
kif_name_list kif_format_names(unsigned formats);

#endif
