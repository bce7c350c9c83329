/* An engine that has its threads and nothing else, for tests of what runs on them. */
#ifndef TESTS_BARE_ENGINE_H
#define TESTS_BARE_ENGINE_H

#include <semaphore.h>

#include "engine/base/engine.h"
#include "engine/jobs/pool.h"

sc_engine *open_bare_engine(int renderers, int workers);
void close_bare_engine(sc_engine *engine);

/* False if the semaphore is not posted in so long that it never will be. */
bool await_post(sem_t *semaphore);

#endif
