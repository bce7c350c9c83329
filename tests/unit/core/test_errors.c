/* A program can tell errors apart, whichever layer they come from. */
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>

#include <scanout/scanout.h>

#include "tests/unit/core/rig.h"
#include "tests/unit/support/toy_game.h"

static sc_engine *engine;
static sc_error error;

/* The linker sends the library's calls here: root is refused nothing, and memory seldom runs out.
 */
static _Thread_local int open_failure;
static _Thread_local bool memory_is_short;

int __real_open64(const char *path, int flags, int mode);
int __wrap_open64(const char *path, int flags, int mode);
int __wrap_open64(const char *path, int flags, int mode) {
    errno = open_failure;
    return open_failure ? -1 : __real_open64(path, flags, mode);
}

void *__real_calloc(size_t count, size_t size);
void *__wrap_calloc(size_t count, size_t size);
void *__wrap_calloc(size_t count, size_t size) {
    return memory_is_short ? NULL : __real_calloc(count, size);
}

static int set_up(void **unused) {
    (void)unused;
    rig_reset();
    engine = rig_open_with_path(NULL, "--data-dir", scratch_path("data"));
    return engine == NULL;
}

static int tear_down(void **unused) {
    (void)unused;
    open_failure = memory_is_short = 0;
    return sc_close(engine);
}

#define assert_fails_as(kind, succeeds)                   \
    do {                                                  \
        memset(&error, 0x7f, sizeof error);               \
        assert_false(succeeds);                           \
        if (sc_get_error_kind(&error) != SC_ERROR_##kind) \
            fail_msg("not " #kind ": %s", error.message); \
    } while (0)

/* Both ways to load must agree. */
static bool load(const char *name, sc_asset_kind kind) {
    sc_asset_desc desc = {.name = name, .kind = kind};
    sc_asset asset;
    sc_error later;
    bool is_loaded = sc_load_asset(engine, &desc, &asset, &error);
    assert_false(sc_finish_loading(engine, sc_start_loading(engine, &desc, NULL), &asset, &later));
    assert_int_equal(sc_get_error_kind(&later), sc_get_error_kind(&error));
    return is_loaded;
}

#define FILE_OF(text) scratch_file("asset", text, sizeof(text) - 1)

TEST(assets) {
    assert_fails_as(MISSING, load("nowhere.png", SC_ASSET_TEXTURE));
    assert_fails_as(MISSING, load("./no/where.png", SC_ASSET_TEXTURE));
    assert_fails_as(DAMAGED, load(FILE_OF("\x89PNG\r\n\x1a\n\0\0"), SC_ASSET_TEXTURE));
    assert_fails_as(DAMAGED, load(FILE_OF(""), SC_ASSET_SOUND));
    assert_fails_as(DAMAGED, load(FILE_OF("RIFF\4\0\0\0WAVE"), SC_ASSET_SOUND));
    assert_fails_as(DAMAGED, load(FILE_OF("v 0 0 0\nf 1 2 9\n"), SC_ASSET_MODEL));
    assert_fails_as(UNSUPPORTED, load(FILE_OF("8BPS\0\1"), SC_ASSET_TEXTURE));
    assert_fails_as(UNSUPPORTED, load(FILE_OF("\1\2\3\4"), SC_ASSET_TEXTURE));
    assert_fails_as(UNSUPPORTED, load(FILE_OF("RIFF\4\0\0\0WAVE"), SC_ASSET_FONT));
    assert_fails_as(INVALID, sc_load_texture(engine, NULL, &error).id);
    const char *locked = FILE_OF("secret");
    open_failure = EACCES;
    assert_fails_as(NO_PERMISSION, sc_load_font(engine, locked, &error).id);
}

static bool refuse(const void *bytes, size_t size, uint32_t version, void *user, sc_error *reason) {
    (void)bytes, (void)size, (void)version, (void)user;
    return sc_fail(reason, "no");
}

TEST(stored_files_bindings_and_replays) {
    sc_store_desc old = {.name = "save", .version = 1}, later = {.name = "save", .version = 2};
    assert_true(sc_save_stored(engine, &later, "x", 1, NULL));
    assert_fails_as(UNSUPPORTED,
                    sc_load_stored(engine, &old, NULL, NULL, &error) == SC_STORE_LOADED);
    assert_fails_as(UNSUPPORTED, sc_save_stored(engine, &old, "y", 1, &error));
    assert_fails_as(DAMAGED,
                    sc_load_stored(engine, &later, refuse, NULL, &error) == SC_STORE_LOADED);
    assert_fails_as(UNSUPPORTED, sc_load_bindings(engine, FILE_OF("scanout-bindings 9\n"), &error));
    assert_fails_as(MISSING, sc_load_gamepad_mappings(engine, "nowhere.txt", &error));

    sc_rules rules = toy_rules(&(toy_game){0});
    assert_fails_as(MISSING,
                    sc_open_match(engine, &(sc_match_desc){&rules, .replay = "/no"}, &error));
    open_failure = EROFS;
    assert_fails_as(NO_PERMISSION, sc_save_bindings(engine, scratch_path("keys"), &error));
}

TEST(memory) {
    memory_is_short = true;
    assert_fails_as(
        NO_MEMORY,
        sc_create_texture(engine, &(sc_texture_desc){.width = 1, .height = 1}, &error).id);
    assert_fails_as(NO_MEMORY, sc_create_stream(engine, NULL, &error));
    assert_fails_as(NO_MEMORY, sc_create_collider(engine, 2, &error));
}

TEST(a_kind_survives_a_message_of_any_length_and_a_copy) {
    char text[600];
    for (size_t length = 490; length < sizeof text; length++) {
        memset(text, 'x', length);
        memcpy(text + length - 5, "\xf0\x9f\x8e\xae", 5);
        sc_fail_plain(&error, SC_ERROR_DAMAGED, text);
        sc_error copy = error;
        assert_int_equal(sc_get_error_kind(&copy), SC_ERROR_DAMAGED);
        assert_in_range(strnlen(copy.message, sizeof copy.message), 480, sizeof copy.message - 2);
    }
    assert_fails_as(OTHER, sc_fail(&error, "a game's own"));
    assert_int_equal(sc_get_error_kind(&(sc_error){"by hand"}), SC_ERROR_OTHER);
}

TEST(mappings_can_be_embedded) {
    static const char rows[] = "not a mapping\n";
    assert_true(sc_add_embedded_file(engine, "pads.txt", rows, sizeof rows - 1, NULL));
    stderr_capture_begin();
    assert_true(sc_load_gamepad_mappings(engine, "pads.txt", NULL));
    assert_contains(stderr_capture_end(), "pads.txt:1: ");
}

int main(void) {
#define CASE(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)
    const struct CMUnitTest tests[] = {
        CASE(assets),
        CASE(stored_files_bindings_and_replays),
        CASE(memory),
        CASE(a_kind_survives_a_message_of_any_length_and_a_copy),
        CASE(mappings_can_be_embedded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
