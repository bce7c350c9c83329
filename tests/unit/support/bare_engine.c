#include "tests/unit/support/bare_engine.h"

#include <stdlib.h>
#include <time.h>

#include "engine/files/loader.h"
#include "tests/unit/support/testing.h"

enum { PATIENCE_SECONDS = 30 };

sc_engine *open_bare_engine(int renderers, int workers) {
    sc_engine *engine = calloc(1, sizeof *engine);
    if (!engine)
        abort();
    pool_config config = {.renderers = renderers, .workers = workers};
    engine->pool = pool_create(&config, NULL);
    engine->loader = loader_create(NULL);
    assert_true(engine->pool && engine->loader);
    return engine;
}

void close_bare_engine(sc_engine *engine) {
    loader_destroy(engine->loader);
    assert_true(pool_destroy(engine->pool));
    objects_free(&engine->objects);
    free(engine);
}

bool await_post(sem_t *semaphore) {
    struct timespec deadline;
    clock_gettime(CLOCK_REALTIME, &deadline);
    deadline.tv_sec += PATIENCE_SECONDS;
    return sem_timedwait(semaphore, &deadline) == 0;
}
