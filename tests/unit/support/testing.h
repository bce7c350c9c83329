/* What every unit test includes: cmocka, and seeded random numbers for property checks. */
#ifndef TESTS_TESTING_H
#define TESTS_TESTING_H

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "kernel_if/base/clock.h"

/* A test with no fixture. */
#define TEST(name) static void name(__attribute__((unused)) void **cmocka_state)

#define assert_contains(text, part)                                 \
    do {                                                            \
        if (!strstr(text, part))                                    \
            fail_msg("\"%s\" does not contain \"%s\"", text, part); \
    } while (0)

/* So long that what has not happened by then never will. */
#define PATIENCE (30 * KIF_SECOND)

#define assert_eventually(condition)                               \
    for (int64_t deadline = kif_now() + PATIENCE; !(condition);) { \
        if (kif_now() > deadline)                                  \
            fail_msg("waited in vain for %s", #condition);         \
        kif_sleep_until(kif_now() + KIF_MILLISECOND);              \
    }

/* Any seed will do: `random_source random = {42};` */
typedef struct random_source {
    uint64_t state;
} random_source;

uint32_t random_bits(random_source *random);
int random_int(random_source *random, int low, int high); /* both ends included */
float random_float(random_source *random, float low, float high);
bool random_one_in(random_source *random, int chances);

/* How many seeds a costly check tries: SCANOUT_TEST_SEEDS, or `usual`. ThreadSanitizer gets an
 * eighth, as it is ten times slower and sees a race whatever the seed. */
int seed_count(int usual);

/* A path in a private folder that is removed at exit. The text lasts until then, too. */
const char *scratch_path(const char *name);
/* The same, for a file that now holds these bytes. */
const char *scratch_file(const char *name, const void *bytes, size_t size);

/* Collects standard error between the two calls. The text lasts until the next capture. */
void stderr_capture_begin(void);
const char *stderr_captured(void); /* so far */
const char *stderr_capture_end(void);

#endif
