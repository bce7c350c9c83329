/* MTL files: each gives a model that can be drawn, or an error with the file's name. */
#include "tests/fuzz/model_checks.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char obj[] = "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 1e15 -1\n"
                              "usemtl red\nf 1/1 2/1 3/1\nusemtl wood\nf 3/1 2/1 1/1\n";
    check_model(obj, strlen(obj), data, size);
    return 0;
}
