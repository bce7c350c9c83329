/* Tells when displays may have changed. It needs neither udev nor root. */
#ifndef KIF_DISPLAY_HOTPLUG_H
#define KIF_DISPLAY_HOTPLUG_H

#include <stdbool.h>
#include <stdint.h>

/* Poll all three descriptors. */
typedef struct kif_hotplug {
    int uevents;    /* -1 in a sandbox that forbids netlink */
    int clock_jump; /* readable when the wall clock is set, as it is on waking from a suspend */
    int timer;
    int64_t time_suspended, next_wait;
    bool is_forced;
} kif_hotplug;

typedef enum kif_hotplug_news {
    KIF_HOTPLUG_NOTHING,
    KIF_HOTPLUG_LOOK,   /* probe, and see whether anything differs */
    KIF_HOTPLUG_RESTART /* set everything up again, even if it looks the same */
} kif_hotplug_news;

/* On failure errno is set. Close it either way. */
bool kif_hotplug_open(kif_hotplug *hotplug);
void kif_hotplug_close(kif_hotplug *hotplug);

kif_hotplug_news kif_hotplug_read(kif_hotplug *hotplug);

/* Makes `news` the next thing to be read. */
void kif_hotplug_announce(kif_hotplug *hotplug, kif_hotplug_news news);

/* Call after a probe that found nothing. No uevent tells when a new node gets its permissions,
 * so a few more looks follow each event, ever further apart. */
void kif_hotplug_look_again(kif_hotplug *hotplug);

#endif
