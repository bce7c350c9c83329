/* What every fuzzer includes. */
#ifndef TESTS_FUZZ_H
#define TESTS_FUZZ_H

#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Makes a broken promise a finding. */
#define REQUIRE(condition) ((condition) ? (void)0 : abort())

#endif
