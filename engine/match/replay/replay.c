#include "engine/match/replay/replay.h"

#include <inttypes.h>
#include <string.h>

#include "engine/match/replay/format.h"
#include "kernel_if/base/report.h"

static bool read_header(replay *in, const char *name, sc_error *error) {
    wire_reader *reader = &in->records;
    const uint8_t *magic = wire_take(reader, REPLAY_MAGIC_BYTES);
    if (!magic || memcmp(magic, REPLAY_MAGIC, REPLAY_MAGIC_BYTES) != 0)
        return fail_unsupported(
            error, "%s is not a replay; name a file that was recorded by the game", name);
    uint32_t format = wire_get_within(reader, WIRE_U16, 1, UINT16_MAX);
    if (format > REPLAY_FORMAT)
        return fail_unsupported(error,
                                "%s is a replay of format %" PRIu32 ", and this program knows %d; "
                                "play it with a newer release",
                                name, format, REPLAY_FORMAT);
    identity_get(reader, &in->identity);
    start_get(reader, &in->start);
    return wire_checksum_matches(reader, 0) ||
           fail_damaged(error, "%s is damaged or cut off before its first tick; get another copy",
                        name);
}

/* Finds how far the records can be played, and leaves `records` ending there. */
static void survey(replay *in, wire_reader reader) {
    size_t row_size = (size_t)in->start.players * in->identity.input_size;
    size_t block_start = reader.offset;
    uint32_t block_ticks = 0;
    in->length = 0;
    for (;;) {
        in->records.size = reader.offset;
        uint64_t kind = wire_get(&reader, WIRE_U8);
        bool is_sound = true;
        if (kind == REPLAY_TICK && block_ticks < REPLAY_BLOCK_TICKS) {
            wire_take(&reader, WIRE_U16 + WIRE_U8 + row_size);
        } else if (kind == REPLAY_END ||
                   (kind == REPLAY_HASH && block_ticks == REPLAY_BLOCK_TICKS)) {
            wire_take(&reader, WIRE_U64);
            is_sound = wire_checksum_matches(&reader, block_start);
        } else {
            is_sound = false;
        }

        if (reader.failed) {
            in->length += block_ticks;
            in->ending = REPLAY_CUT_OFF;
            return;
        }
        if (!is_sound) {
            in->records.size = block_start;
            in->ending = REPLAY_DAMAGED;
            return;
        }
        if (kind == REPLAY_TICK) {
            block_ticks++;
            continue;
        }
        in->length += block_ticks;
        block_ticks = 0;
        in->records.size = block_start = reader.offset;
        if (kind == REPLAY_END) {
            in->ending = REPLAY_COMPLETE;
            return;
        }
    }
}

bool replay_open(replay *in, const char *name, const void *bytes, size_t size, sc_error *error) {
    *in = (replay){.records = {.bytes = bytes, .size = size}};
    if (!read_header(in, name, error))
        return false;
    in->present = all_players(in->start.players);
    wire_reader all = in->records;
    survey(in, all);
    if (in->ending == REPLAY_DAMAGED) {
        /* After a power cut, the end of a file may read as zeros. */
        while (all.size > all.offset && all.bytes[all.size - 1] == 0)
            all.size--;
        survey(in, all);
    }
    return true;
}

bool replay_fits_rules(const replay *in, const char *name, const sc_rules *rules, sc_error *error) {
    const match_identity *needed = &in->identity;
    if (strcmp(needed->name, rules->name) != 0)
        return fail_unsupported(error, "%s is a replay of %s, not of %s; play it with that game",
                                name, needed->name, rules->name);
    bool too_new = needed->version > rules->version;
    if (too_new || needed->version < rules->oldest_version)
        return fail_unsupported(error,
                                "%s needs version %" PRIu32 " of the rules, and the %s that this "
                                "program has is %" PRIu32 "; play it with %s release",
                                name, needed->version, too_new ? "newest" : "oldest",
                                too_new ? rules->version : rules->oldest_version,
                                too_new ? "a newer" : "an older");
    if (needed->input_size > rules->input_size)
        return fail_unsupported(error,
                                "%s has inputs of %" PRIu32
                                " bytes, and these rules take %zu; play "
                                "it with the release that recorded it",
                                name, needed->input_size, rules->input_size);
    return true;
}

bool replay_hash_matches(replay *in, uint64_t hash) {
    wire_reader ahead = in->records;
    uint64_t kind = wire_get(&ahead, WIRE_U8);
    if (ahead.failed)
        return true; /* the file stops here, and says nothing of this state */
    if (kind == REPLAY_TICK)
        return wire_get(&ahead, WIRE_U16) == replay_short_hash(hash);
    bool matches = wire_get(&ahead, WIRE_U64) == hash;
    wire_take(&ahead, WIRE_U64);
    in->records = ahead;
    return matches;
}

void replay_read_row(replay *in, size_t input_size, match_row *row) {
    *row = (match_row){0};
    wire_take(&in->records, WIRE_U8 + WIRE_U16);
    /* The rules are promised that whoever has gone stays away, and gives no input. */
    row->present = in->present &= (uint32_t)wire_get(&in->records, WIRE_U8);
    for (int player = 0; player < in->start.players; player++) {
        const uint8_t *input = wire_take(&in->records, in->identity.input_size);
        if (input && row->present >> player & 1)
            memcpy(row->inputs + player * input_size, input, in->identity.input_size);
    }
}
