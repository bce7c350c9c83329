#include "tests/unit/support/testing.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

uint32_t random_bits(random_source *random) {
    random->state = random->state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    uint64_t mixed = (random->state ^ random->state >> 31) * UINT64_C(0x9e3779b97f4a7c15);
    return (uint32_t)(mixed >> 32);
}

int random_int(random_source *random, int low, int high) {
    uint64_t span = (uint64_t)((int64_t)high - low) + 1;
    return (int)(low + (int64_t)(random_bits(random) * span >> 32));
}

float random_float(random_source *random, float low, float high) {
    return low + (high - low) * (float)(random_bits(random) >> 8) / 16777216.f;
}

bool random_one_in(random_source *random, int chances) {
    return random_int(random, 1, chances) == 1;
}

int seed_count(int usual) {
    const char *wanted = getenv("SCANOUT_TEST_SEEDS");
#ifdef __SANITIZE_THREAD__
    usual = (usual + 7) / 8;
#endif
    return wanted ? (int)strtol(wanted, NULL, 10) : usual;
}

typedef struct scratch_name {
    struct scratch_name *next;
    char path[512];
} scratch_name;

static char scratch_folder[] = "/tmp/scanout-test-XXXXXX";
static scratch_name *scratch_names;
static pid_t scratch_owner;

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    return remove(path);
}

static void remove_scratch_folder(void) {
    if (getpid() == scratch_owner)
        nftw(scratch_folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

const char *scratch_path(const char *name) {
    if (!scratch_owner) {
        assert_non_null(mkdtemp(scratch_folder));
        scratch_owner = getpid();
        atexit(remove_scratch_folder);
    }
    scratch_name *entry = malloc(sizeof *entry);
    if (!entry)
        abort();
    snprintf(entry->path, sizeof entry->path, "%s/%s", scratch_folder, name);
    entry->next = scratch_names;
    scratch_names = entry;
    return entry->path;
}

const char *scratch_file(const char *name, const void *bytes, size_t size) {
    const char *path = scratch_path(name);
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
    return path;
}

static int real_stderr;

void stderr_capture_begin(void) {
    int capture = memfd_create("stderr", 0);
    real_stderr = dup(STDERR_FILENO);
    assert_int_equal(dup2(capture, STDERR_FILENO), STDERR_FILENO);
    close(capture);
}

const char *stderr_captured(void) {
    static char text[1 << 16];
    ssize_t length = pread(STDERR_FILENO, text, sizeof text - 1, 0);
    text[length < 0 ? 0 : length] = '\0';
    return text;
}

const char *stderr_capture_end(void) {
    const char *text = stderr_captured();
    dup2(real_stderr, STDERR_FILENO);
    close(real_stderr);
    return text;
}
