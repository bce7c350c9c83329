/* The loader thread, as the rest of the engine sees it. */
#ifndef ENGINE_LOADER_H
#define ENGINE_LOADER_H

#include <scanout/base.h>

typedef struct loader loader;

/* The thread starts with the first request. */
loader *loader_create(sc_error *error);

/* Lets the running request finish and drops the rest. */
void loader_destroy(loader *loads);

#endif
