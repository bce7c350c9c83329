#include "tests/unit/store/store_fixture.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>

#include "kernel_if/file/file.h"

sc_engine fresh_store(void) {
    static int made;
    char name[32];
    snprintf(name, sizeof name, "store-%d/data", made++);
    return (sc_engine){.name = "game", .headless = true, .data_dir = scratch_path(name)};
}

static bool keep(const void *bytes, size_t size, uint32_t version, void *user, sc_error *error) {
    loaded *result = user;
    if (size >= sizeof result->bytes)
        return sc_fail(error, "too long for a test");
    memcpy(result->bytes, bytes, size + 1);
    result->size = size;
    result->version = version;
    return true;
}

loaded load(sc_engine *engine, const sc_store_desc *file) {
    loaded result = {0};
    result.status = sc_load_stored(engine, file, keep, &result, &result.error);
    return result;
}

static const char *path_of(const sc_engine *engine, const char *name) {
    static char path[1024];
    snprintf(path, sizeof path, "%s/%s", engine->data_dir, name);
    return path;
}

void put_file(const sc_engine *engine, const char *name, const void *bytes, size_t size) {
    assert_true(kif_make_folders(engine->data_dir, NULL));
    FILE *file = fopen(path_of(engine, name), "wb");
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

size_t get_file(const sc_engine *engine, const char *name, char bytes[1024]) {
    kif_file file;
    assert_true(kif_read_file(path_of(engine, name), 1023, &file, NULL));
    memcpy(bytes, file.bytes, file.size + 1);
    free(file.bytes);
    return file.size;
}

int count_files(const sc_engine *engine) {
    DIR *folder = opendir(engine->data_dir);
    if (!folder)
        return 0;
    int count = 0;
    for (const struct dirent *entry; (entry = readdir(folder));)
        count += strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0;
    closedir(folder);
    return count;
}
