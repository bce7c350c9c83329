#include "kernel_if/display/names.h"

#include <drm_fourcc.h>
#include <stdio.h>
#include <string.h>

static const struct {
    const char *name;
    uint32_t fourcc;
} known_formats[KIF_PIXEL_FORMAT_COUNT] = {
    [KIF_XRGB8888] = {"xrgb8888", DRM_FORMAT_XRGB8888},
    [KIF_RGB565] = {"rgb565", DRM_FORMAT_RGB565},
    [KIF_RGB888] = {"rgb888", DRM_FORMAT_RGB888},
};

const char *kif_pixel_format_name(kif_pixel_format format) {
    return known_formats[format].name;
}

uint32_t kif_format_fourcc(kif_pixel_format format) {
    return known_formats[format].fourcc;
}

void kif_connector_name(const drmModeConnector *connector, char name[KIF_OUTPUT_NAME_BYTES]) {
    /* The kernel's names, by DRM_MODE_CONNECTOR_ number. libdrm has them only from 2.4.112. */
    static const char *const types[] = {
        "Unknown", "VGA",       "DVI-I", "DVI-D", "DVI-A",     "Composite", "SVIDEO",
        "LVDS",    "Component", "DIN",   "DP",    "HDMI-A",    "HDMI-B",    "TV",
        "eDP",     "Virtual",   "DSI",   "DPI",   "Writeback", "SPI",       "USB"};
    bool is_known = connector->connector_type < sizeof types / sizeof *types;
    snprintf(name, KIF_OUTPUT_NAME_BYTES, "%s-%u", types[is_known ? connector->connector_type : 0],
             connector->connector_type_id);
}

static bool is_listed(const char *text, const char *name) {
    size_t length = strlen(name);
    for (const char *found = strstr(text, name); found; found = strstr(found + 1, name))
        if ((found == text || found[-1] == ' ') && (found[length] == ',' || !found[length]))
            return true;
    return false;
}

void kif_name_list_add(kif_name_list *list, const char *format, ...) {
    static const char more[] = "...";
    char name[KIF_MESSAGE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(name, sizeof name, format, arguments);
    va_end(arguments);
    if (!name[0] || is_listed(list->text, name) || is_listed(list->text, more))
        return;

    size_t used = strlen(list->text);
    bool fits = used + strlen(name) + sizeof ", , ..." <= sizeof list->text;
    stpcpy(stpcpy(list->text + used, used ? ", " : ""), fits ? name : more);
}

const char *kif_name_list_text(const kif_name_list *list) {
    return list->text[0] ? list->text : "none";
}

kif_name_list kif_format_names(unsigned formats) {
    kif_name_list list = {0};
    for (kif_pixel_format format = 0; format < KIF_PIXEL_FORMAT_COUNT; format++)
        if (formats >> format & 1)
            kif_name_list_add(&list, "%s", kif_pixel_format_name(format));
    return list;
}
