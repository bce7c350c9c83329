/* What the layers above need of the core, beyond its public calls. The controller makes these. */
#ifndef ENGINE_CORE_CORE_H
#define ENGINE_CORE_CORE_H

#include "engine/base/engine.h"

/* Keeps ticks and the clock running while away, from a `true` until a `false` of its own. */
void engine_keep_ticking(sc_engine *engine, bool keep);
bool engine_is_away(const sc_engine *engine);

/* Headless, and without --real-time. */
bool engine_has_virtual_time(const sc_engine *engine);

/* Sleeps in real time, even headless, until `fd` is readable or `deadline` (on kif_now's clock)
 * passes. Returns false if the game is quitting. */
bool engine_wait_for(sc_engine *engine, int fd, int64_t deadline);

#endif
