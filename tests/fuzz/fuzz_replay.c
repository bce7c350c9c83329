/* Replays. The fuzzer's bytes are tried as a whole file, and as the records after a good header. */
#include "engine/match/replay/format.h"
#include "engine/match/replay/replay.h"
#include "tests/fuzz/fuzz.h"

enum { LONGEST = 1 << 14 };

static void play(const uint8_t *bytes, size_t size) {
    static const sc_rules rules = {.name = "toy", .version = 2, .input_size = SC_MAX_INPUT_BYTES};
    replay in;
    sc_error error;
    if (!replay_open(&in, "fuzz", bytes, size, &error))
        return;
    replay_fits_rules(&in, "fuzz", &rules, &error);
    replay_hash_matches(&in, 0);
    for (uint32_t tick = 0; tick < in.length; tick++) {
        match_row row;
        replay_read_row(&in, rules.input_size, &row);
        replay_hash_matches(&in, 0);
    }
    /* Playing must use up exactly the records that opening vouched for. */
    REQUIRE(!in.records.failed && in.records.offset == in.records.size);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    play(data, size);

    static uint8_t file[LONGEST];
    wire_writer writer = {.bytes = file, .capacity = sizeof file};
    wire_put_bytes(&writer, REPLAY_MAGIC, REPLAY_MAGIC_BYTES);
    wire_put(&writer, WIRE_U16, REPLAY_FORMAT);
    identity_put(&writer, &(match_identity){"toy", 1, 1, 60});
    start_put(&writer, &(match_start){.players = 1});
    wire_put_checksum(&writer, 0);
    size_t records = writer.size;
    wire_put_bytes(&writer, data, size);
    wire_put_checksum(&writer, records);
    play(file, writer.size);
    return 0;
}
