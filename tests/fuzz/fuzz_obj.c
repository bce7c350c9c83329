/* OBJ files: each gives a model that can be drawn, or an error with the file's name. */
#include "tests/fuzz/model_checks.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char mtl[] = "newmtl red\nKd 1 0 0\nd 0.5\n";
    check_model(data, size, mtl, strlen(mtl));
    return 0;
}
