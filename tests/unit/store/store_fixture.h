/* An engine with nothing but an empty --data-dir, and ways to look at its files. */
#ifndef TESTS_STORE_FIXTURE_H
#define TESTS_STORE_FIXTURE_H

#include <scanout/store.h>

#include "engine/base/engine.h"
#include "tests/unit/support/testing.h"

typedef struct loaded {
    sc_store_status status;
    char bytes[256];
    size_t size;
    uint32_t version;
    sc_error error;
} loaded;

sc_engine fresh_store(void);
loaded load(sc_engine *engine, const sc_store_desc *file);

void put_file(const sc_engine *engine, const char *name, const void *bytes, size_t size);
/* Returns the size. A zero follows the bytes. */
size_t get_file(const sc_engine *engine, const char *name, char bytes[1024]);
int count_files(const sc_engine *engine);

#endif
