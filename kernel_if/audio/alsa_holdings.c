#include "kernel_if/audio/alsa_holdings.h"

#include <dirent.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>

#include "kernel_if/base/device.h"

enum { ALSA_DEVICE_MAJOR = 116, MAPS_LINE_BYTES = 256 };

static void list_descriptors(kif_alsa_holdings *all) {
    DIR *folder = opendir("/proc/self/fd");
    if (!folder)
        return;
    for (const struct dirent *entry;
         all->fd_count < KIF_MAX_HOLDINGS && (entry = readdir(folder));) {
        int fd = (int)strtol(entry->d_name, NULL, 10);
        struct stat node;
        if (entry->d_name[0] != '.' && fstatat(dirfd(folder), entry->d_name, &node, 0) == 0 &&
            S_ISCHR(node.st_mode) && major(node.st_rdev) == ALSA_DEVICE_MAJOR)
            all->fds[all->fd_count++] = fd;
    }
    closedir(folder);
}

/* dmix counts its users by who has its System V memory attached. */
static void list_mappings(kif_alsa_holdings *all) {
    FILE *maps = fopen("/proc/self/maps", "re");
    if (!maps)
        return;
    char line[MAPS_LINE_BYTES];
    while (all->mapping_count < KIF_MAX_HOLDINGS && fgets(line, sizeof line, maps)) {
        if (!strstr(line, " /dev/snd/") && !strstr(line, " /SYSV"))
            continue;
        char *dash;
        all->mappings[all->mapping_count].start = strtoul(line, &dash, 16);
        all->mappings[all->mapping_count++].end = strtoul(dash + 1, NULL, 16);
    }
    fclose(maps);
}

void kif_alsa_list_holdings(kif_alsa_holdings *all) {
    all->fd_count = all->mapping_count = 0;
    list_descriptors(all);
    list_mappings(all);
}

void kif_alsa_withhold(kif_alsa_holdings *own, const kif_alsa_holdings *before) {
    kif_alsa_holdings now;
    kif_alsa_list_holdings(&now);
    for (int i = 0; i < now.fd_count; i++) {
        bool is_new = true;
        for (int old = 0; old < before->fd_count; old++)
            is_new &= before->fds[old] != now.fds[i];
        if (is_new)
            own->fds[own->fd_count++] = kif_device_mark(now.fds[i]);
    }
    for (int i = 0; i < now.mapping_count; i++) {
        uintptr_t start = now.mappings[i].start;
        bool is_new = true;
        for (int old = 0; old < before->mapping_count; old++)
            is_new &= before->mappings[old].start != start;
        if (is_new) // NOLINTNEXTLINE(performance-no-int-to-ptr): the kernel lists it as a number
            madvise((void *)start, now.mappings[i].end - start, MADV_DONTFORK);
    }
}

void kif_alsa_forget_holdings(const kif_alsa_holdings *own) {
    for (int i = 0; i < own->fd_count; i++)
        kif_device_unmark(own->fds[i]);
}
