#include "engine/input/panels.h"

#include <string.h>
#include <strings.h>

#include "engine/base/lines.h"

enum { BUS_I2C_NUMBER = 0x18, BUS_HOST_NUMBER = 0x19, BUS_SPI_NUMBER = 0x1c };

static bool is_built_in_device(const kif_input_device *device) {
    int bus = device->model.guid[0];
    return bus == BUS_I2C_NUMBER || bus == BUS_HOST_NUMBER || bus == BUS_SPI_NUMBER;
}

static bool is_built_in_panel(const input_panel *panel) {
    static const char *const kinds[] = {"DSI-", "eDP-", "LVDS-", "DPI-", "SPI-"};
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (strncasecmp(panel->connector, kinds[i], strlen(kinds[i])) == 0)
            return true;
    return false;
}

static int named_panel(const input_panels *panels, const kif_input_device *device) {
    for (int i = 0; i < panels->count; i++) {
        const char *word = panels->items[i].device;
        if (word[0] && !text_same(word, "none") &&
            (strcasestr(device->name, word) || strcasestr(device->port, word)))
            return i;
    }
    return NO_PANEL;
}

/* Built-in ones choose first. Ports, unlike event numbers, are the same after every boot. */
static bool comes_before(const kif_input_device *one, const kif_input_device *other) {
    if (is_built_in_device(one) != is_built_in_device(other))
        return is_built_in_device(one);
    return strcmp(one->port, other->port) < 0;
}

/* `candidates` has a bit for each panel. */
static int best_panel(const input_panels *panels, unsigned candidates,
                      const kif_input_device *device) {
    for (int i = 0; i < panels->count && is_built_in_device(device); i++)
        if ((candidates >> i & 1) && is_built_in_panel(&panels->items[i]))
            return i;
    return candidates ? ffs((int)candidates) - 1 : NO_PANEL;
}

static bool awaits_guess(const kif_input_device *device, int assigned) {
    return device && (device->kinds & KIF_TOUCH) && assigned == NO_PANEL;
}

void panels_assign(const input_panels *panels, const kif_input_device *const *devices, int count,
                   int *assigned) {
    int waiting = 0;
    for (int i = 0; i < count; i++) {
        assigned[i] = devices[i] ? named_panel(panels, devices[i]) : NO_PANEL;
        waiting += awaits_guess(devices[i], assigned[i]);
    }
    unsigned open = 0, lit = 0;
    for (int i = 0; i < panels->count; i++) {
        open |= (unsigned)!panels->items[i].device[0] << i;
        lit |= (unsigned)(panels->items[i].on_display.box.width > 0) << i;
    }
    /* A monitor that has gone may have taken its touch screen with it. */
    if (waiting < __builtin_popcount(open))
        open &= lit;

    for (; waiting > 0 && open; waiting--) {
        int next = -1;
        for (int i = 0; i < count; i++)
            if (awaits_guess(devices[i], assigned[i]) &&
                (next < 0 || comes_before(devices[i], devices[next])))
                next = i;
        assigned[next] = best_panel(panels, open, devices[next]);
        open &= ~(1u << assigned[next]);
    }
}
