#include "kernel_if/display/prober.h"

#include <stdlib.h>
#include <string.h>
#include <xf86drmMode.h>

#include "kernel_if/base/device.h"
#include "kernel_if/base/thread.h"

typedef struct probe_errand {
    kif_errand errand;
    int fd;
    char path[KIF_CARD_PATH_BYTES];
} probe_errand;

static void probe_connectors(int fd) {
    drmModeRes *resources = drmModeGetResources(fd);
    for (int i = 0; resources && i < resources->count_connectors; i++)
        drmModeFreeConnector(drmModeGetConnector(fd, resources->connectors[i]));
    drmModeFreeResources(resources);
}

static void run_probe(kif_errand *errand) {
    const probe_errand *self = (probe_errand *)errand;
    probe_connectors(self->fd);
    kif_device_close(self->fd);
}

bool kif_prober_settle(kif_prober *prober, int64_t deadline) {
    if (!prober->errand)
        return true;
    if (!kif_errand_wait(prober->errand, deadline))
        return false;
    if (!prober->is_outdated)
        memcpy(prober->fresh[prober->fresh_count++], ((probe_errand *)prober->errand)->path,
               KIF_CARD_PATH_BYTES);
    kif_errand_end(prober->errand);
    prober->errand = NULL;
    kif_eventfd_clear(prober->done_fd);
    kif_card_close(&prober->guest);
    return true;
}

static bool is_fresh(const kif_prober *prober, const kif_card *card) {
    for (int i = 0; i < prober->fresh_count; i++)
        if (strcmp(prober->fresh[i], card->path) == 0)
            return true;
    return false;
}

bool kif_prober_refresh(kif_prober *prober, const kif_card *card, int64_t deadline) {
    /* The kernel probes only for the master. */
    if (is_fresh(prober, card) || !kif_card_is_master(card))
        return true;
    probe_errand *self = prober->fresh_count < KIF_MAX_PROBED_CARDS ? malloc(sizeof *self) : NULL;
    int copy = self ? kif_device_copy(card->fd) : -1;
    if (copy < 0) {
        free(self);
        probe_connectors(card->fd);
        return true;
    }
    *self = (probe_errand){.errand = {.run = run_probe, .done_fd = prober->done_fd}, .fd = copy};
    memcpy(self->path, card->path, sizeof self->path);
    prober->errand = &self->errand;
    prober->is_outdated = false;
    kif_errand_start(prober->errand);
    return kif_prober_settle(prober, deadline);
}

void kif_prober_keep(kif_prober *prober, const kif_card *card) {
    prober->guest = *card;
}

void kif_prober_forget(kif_prober *prober) {
    prober->fresh_count = 0;
    prober->is_outdated = true;
    kif_card_close(&prober->guest);
}

void kif_prober_close(kif_prober *prober) {
    kif_prober_forget(prober);
    kif_errand_end(prober->errand);
    kif_close(prober->done_fd);
}
