#include "engine/sound/playhead.h"

#include "kernel_if/base/report.h"

static void close_decoder(open_decoder *open) {
    if (open->decoder)
        open->decoder->close(open->decoder);
    *open = (open_decoder){0};
}

static bool has_decoder(const sound_clip *clip, open_decoder *open, sc_error *error) {
    if (!open->decoder)
        open->decoder = clip->open_decoder(clip->name, clip->bytes, clip->size, error);
    return open->decoder != NULL;
}

static int read_up_to(open_decoder *open, int64_t most, int16_t *samples, sc_error *error) {
    int wanted = most < PLAYHEAD_CHUNK ? (int)most : PLAYHEAD_CHUNK;
    int count = wanted > 0 ? open->decoder->read(open->decoder, samples, wanted, error) : 0;
    open->position += count > 0 ? count : 0;
    return count;
}

static bool has_points(const playhead *head) {
    return head->loops && (head->loop.start > 0 || head->loop.end > 0);
}

bool playhead_prepare(playhead *head) {
    int16_t unheard[2 * PLAYHEAD_CHUNK];
    open_decoder *spare = &head->spare;
    return has_points(head) && has_decoder(head->clip, spare, IGNORE_ERROR) &&
           read_up_to(spare, head->loop.start - spare->position, unheard, IGNORE_ERROR) > 0;
}

static bool go_round(playhead *head) {
    open_decoder *playing = &head->playing;
    int64_t length = playing->position - head->loop.start;
    if (!head->loops || length <= 0)
        return false;
    head->to_skip %= length;
    if (!has_points(head)) {
        playing->position = 0;
        return playing->decoder->rewind(playing->decoder);
    }
    while (playhead_prepare(head)) {
    }
    close_decoder(playing);
    *playing = head->spare;
    head->spare = (open_decoder){0};
    return playing->decoder && playing->position == head->loop.start;
}

/* Where the decoder can, it goes there at once. False if that is past the end. */
static bool take_short_cut(playhead *head) {
    sound_decoder *decoder = head->playing.decoder;
    int64_t end = head->loops && head->loop.end ? head->loop.end : clip_frames(head->clip);
    if (end <= head->loop.start)
        return true;
    if (head->loops)
        head->to_skip = loop_fold((loop_points){head->loop.start, end}, head->to_skip);
    if (head->to_skip >= end)
        return false;
    if (head->to_skip > 0 && decoder->seek && decoder->seek(decoder, head->to_skip)) {
        head->playing.position = head->to_skip;
        head->to_skip = 0;
    }
    return true;
}

int playhead_read(playhead *head, int16_t samples[2 * PLAYHEAD_CHUNK], sc_error *error) {
    open_decoder *playing = &head->playing;
    bool is_first = !playing->decoder;
    if (!has_decoder(head->clip, playing, error))
        return PLAYHEAD_FAILED;
    if (is_first && !take_short_cut(head))
        return PLAYHEAD_ENDED;

    int64_t most = head->loops && head->loop.end ? head->loop.end - playing->position : INT64_MAX;
    bool is_skipping = head->to_skip > 0;
    int count = read_up_to(playing, is_skipping && head->to_skip < most ? head->to_skip : most,
                           samples, error);
    if (count < 0)
        return PLAYHEAD_FAILED;
    if (count == 0)
        return go_round(head) ? 0 : PLAYHEAD_ENDED;
    head->to_skip -= is_skipping ? count : 0;
    return is_skipping ? 0 : count;
}

void playhead_close(playhead *head) {
    close_decoder(&head->playing);
    close_decoder(&head->spare);
}
