#include "engine/console/watchdog.h"

#include "kernel_if/base/clock.h"

/* So that one late or missed ping is no cause for a restart. */
enum { PINGS_PER_TIMEOUT = 4 };

static void plan_next_ping(watchdog *dog) {
    int64_t timeout = dog->service.watchdog_timeout;
    dog->due_at = timeout ? kif_now() + timeout / PINGS_PER_TIMEOUT : KIF_NEVER;
}

watchdog watchdog_open(signs_of_life *signs) {
    watchdog dog = {.service = kif_service_open(), .signs = signs};
    kif_service_report(&dog.service, "READY=1");
    plan_next_ping(&dog);
    return dog;
}

void watchdog_feed_if_due(watchdog *dog, bool is_excused) {
    if (dog->due_at == KIF_NEVER || kif_now() < dog->due_at)
        return;
    bool has_stirred = atomic_exchange(&dog->signs->has_stirred, false);
    if (has_stirred || atomic_load(&dog->signs->is_resting) || is_excused)
        kif_service_report(&dog->service, "WATCHDOG=1");
    plan_next_ping(dog);
}

void watchdog_close(watchdog *dog) {
    kif_service_report(&dog->service, "STOPPING=1");
    kif_service_close(&dog->service);
}
