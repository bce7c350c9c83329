#include "engine/match/replay/recorder.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "engine/base/util.h"
#include "engine/match/replay/format.h"
#include "kernel_if/file/file.h"

struct recorder {
    const kif_log *log;
    int fd;
    bool broken;
    size_t row_size;
    size_t room; /* in the file */
    uint32_t ticks;
    /* What the next checksum will cover. Its first `written` bytes are in the file already. */
    wire_writer block;
    size_t written;
    uint8_t block_bytes[(REPLAY_BLOCK_TICKS + 1) * sizeof(match_row)];
    char path[];
};

static bool write_new_bytes(recorder *out, sc_error *error) {
    size_t start = out->written, size = out->block.size - start;
    if (size > out->room)
        return fail_unsupported(error, "%s is as long as a replay can be; record shorter matches",
                                out->path);
    out->room -= size;
    out->written += size;
    return kif_append(out->fd, out->path, out->block.bytes + start, size, error);
}

static bool end_block(recorder *out, sc_error *error) {
    wire_put_checksum(&out->block, 0);
    bool written = write_new_bytes(out, error);
    out->block.size = out->written = 0;
    return written;
}

static bool write_hash(recorder *out, replay_record kind, uint64_t hash, sc_error *error) {
    wire_put(&out->block, WIRE_U8, kind);
    wire_put(&out->block, WIRE_U64, hash);
    return end_block(out, error);
}

static bool write_tick(recorder *out, const match_row *row, uint64_t hash, sc_error *error) {
    if (out->ticks > 0 && out->ticks % REPLAY_BLOCK_TICKS == 0 &&
        !write_hash(out, REPLAY_HASH, hash, error))
        return false;
    wire_put(&out->block, WIRE_U8, REPLAY_TICK);
    wire_put(&out->block, WIRE_U16, replay_short_hash(hash));
    wire_put(&out->block, WIRE_U8, row->present);
    wire_put_bytes(&out->block, row->inputs, out->row_size);
    return write_new_bytes(out, error);
}

static void give_up(recorder *out, const sc_error *cause) {
    if (!out->broken)
        kif_say(out->log, "the recording stops at tick %" PRIu32 ": %s", out->ticks,
                cause->message);
    out->broken = true;
}

recorder *recorder_open(const char *path, size_t limit, const match_identity *identity,
                        const match_start *start, const kif_log *log, sc_error *error) {
    size_t path_size = strlen(path) + 1;
    recorder *out = calloc(1, sizeof *out + path_size);
    if (!out) {
        fail_no_memory(error);
        return NULL;
    }
    memcpy(out->path, path, path_size);
    out->log = log;
    out->row_size = (size_t)start->players * identity->input_size;
    out->block = (wire_writer){.bytes = out->block_bytes, .capacity = sizeof out->block_bytes};

    wire_put_bytes(&out->block, REPLAY_MAGIC, REPLAY_MAGIC_BYTES);
    wire_put(&out->block, WIRE_U16, REPLAY_FORMAT);
    identity_put(&out->block, identity);
    start_put(&out->block, start);

    wire_put_checksum(&out->block, 0);
    out->room = limit > out->block.size ? limit - out->block.size : 0;
    out->fd = kif_create_file(path, out->block.bytes, out->block.size, error);
    out->block.size = 0;
    if (out->fd >= 0)
        return out;
    free(out);
    return NULL;
}

void recorder_add(recorder *out, const match_row *row, uint64_t hash_before) {
    sc_error cause;
    if (out->broken)
        return;
    if (write_tick(out, row, hash_before, &cause))
        out->ticks++;
    else
        give_up(out, &cause);
}

void recorder_close(recorder *out, uint64_t final_hash) {
    if (!out)
        return;
    sc_error cause;
    if (!out->broken && !write_hash(out, REPLAY_END, final_hash, &cause))
        give_up(out, &cause);
    if (!kif_close_file(out->fd, out->path, &cause))
        give_up(out, &cause);
    free(out);
}
