/* --overlay: frame times, latency, each thread's load, and which side waited. */
#ifndef ENGINE_CORE_OVERLAY_H
#define ENGINE_CORE_OVERLAY_H

#include <scanout/base.h>

typedef struct overlay overlay;

overlay *overlay_create(sc_error *error);
void overlay_destroy(overlay *panel);

/* Records the panel at the end of a frame. */
void overlay_draw(overlay *panel, sc_engine *engine);

#endif
