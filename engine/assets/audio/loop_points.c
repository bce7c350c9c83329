/* Finds a file's loop: in a WAV's sampler chunk, or in the Vorbis comments of Ogg and FLAC. */
#include <endian.h>
#include <math.h>
#include <string.h>

#include "engine/assets/audio/audio.h"
#include "engine/base/lines.h"
#include "engine/base/values.h"

enum { OPUS_RATE = 48000, LONGEST_TAG = 64 };
static const double MOST_FRAMES = 1e15;

static uint32_t word_at(const uint8_t *bytes) {
    uint32_t word;
    memcpy(&word, bytes, sizeof word);
    return le32toh(word);
}

static loop_points loop_of_wav(const uint8_t *bytes, size_t size) {
    enum { COUNT_AT = 28, START_AT = 44, LAST_AT = 48, WITH_ONE_LOOP = 60 };
    size_t length;
    const uint8_t *chunk = audio_find_wav_chunk(bytes, size, "smpl", &length);
    if (!chunk || length < WITH_ONE_LOOP || word_at(chunk + COUNT_AT) == 0 ||
        word_at(chunk + LAST_AT) == 0)
        return (loop_points){0};
    return (loop_points){word_at(chunk + START_AT), (int64_t)word_at(chunk + LAST_AT) + 1};
}

/* ---- Reading on through Ogg pages, since a cover picture makes comments span several ---- */

typedef struct cursor {
    const uint8_t *at, *page_end, *end; /* a FLAC block is one page */
} cursor;

static bool turn_page(cursor *reader) {
    enum { PAGE_HEADER_BYTES = 27 };
    const uint8_t *page = reader->page_end;
    size_t left = (size_t)(reader->end - page), length = 0;
    if (left < PAGE_HEADER_BYTES || memcmp(page, "OggS", 4) != 0)
        return false;
    size_t header = PAGE_HEADER_BYTES + page[PAGE_HEADER_BYTES - 1];
    for (size_t i = PAGE_HEADER_BYTES; i < header && i < left; i++)
        length += page[i];
    if (header + length > left)
        return false;
    reader->at = page + header;
    reader->page_end = reader->at + length;
    return true;
}

/* With NULL, it skips them. */
static bool take(cursor *reader, void *to, size_t count) {
    for (size_t done = 0, run; done < count; done += run, reader->at += run) {
        if (reader->at == reader->page_end && !turn_page(reader))
            return false;
        size_t on_page = (size_t)(reader->page_end - reader->at);
        run = count - done < on_page ? count - done : on_page;
        if (to)
            memcpy((char *)to + done, reader->at, run);
    }
    return true;
}

static bool take_word(cursor *reader, uint32_t *word) {
    uint8_t bytes[sizeof *word] = {0};
    bool is_there = take(reader, bytes, sizeof bytes);
    *word = word_at(bytes);
    return is_there;
}

/* ---- Comments ---- */

/* A count of frames, or a time such as 1:02.5. Anything else gives 0. */
static double frames_in(char *text, int rate) {
    bool is_time = strpbrk(text, ":.") != NULL;
    double total = 0, part;
    for (char *field; (field = text_next_field(&text, ':')); total = 60 * total + part)
        if (!text_to_number(field, &part) || part < 0)
            return 0;
    return fmin(total * (is_time ? rate : 1), MOST_FRAMES);
}

typedef struct loop_tags {
    double start, end, length;
} loop_tags;

static void read_comment(char *comment, int rate, loop_tags *tags) {
    char *value = strchr(comment, '=');
    if (!value || value - comment < 5)
        return;
    *value++ = '\0';
    if (comment[4] == '_' || comment[4] == '-')
        memmove(comment + 4, comment + 5, strlen(comment + 4));
    if (text_same(comment, "loopstart"))
        tags->start = frames_in(value, rate);
    else if (text_same(comment, "loopend"))
        tags->end = frames_in(value, rate);
    else if (text_same(comment, "looplength"))
        tags->length = frames_in(value, rate);
}

static loop_points loop_of_comments(cursor *reader, int tag_rate, int rate) {
    loop_tags tags = {0};
    uint32_t length, count;
    if (!take_word(reader, &length) || !take(reader, NULL, length) || !take_word(reader, &count))
        return (loop_points){0};
    for (; count > 0 && take_word(reader, &length); count--) {
        char comment[LONGEST_TAG + 1] = "";
        if (!take(reader, length <= LONGEST_TAG ? comment : NULL, length))
            break;
        read_comment(comment, tag_rate, &tags);
    }
    double end = tags.length > 0 ? tags.start + tags.length : tags.end;
    double scale = (double)rate / tag_rate;
    return (loop_points){llround(tags.start * scale), llround(end * scale)};
}

/* The comments begin the second page. Opus counts at one rate, whatever it is decoded at. */
static loop_points loop_of_ogg(const uint8_t *bytes, size_t size, int rate) {
    cursor reader = {bytes, bytes, bytes + size};
    char magic[7];
    bool has_first_page = turn_page(&reader);
    if (!has_first_page || !turn_page(&reader) || !take(&reader, magic, sizeof magic))
        return (loop_points){0};
    if (memcmp(magic, "\3vorbis", sizeof magic) == 0)
        return loop_of_comments(&reader, rate, rate);
    bool is_opus = memcmp(magic, "OpusTag", sizeof magic) == 0 && take(&reader, NULL, 1);
    return is_opus ? loop_of_comments(&reader, OPUS_RATE, rate) : (loop_points){0};
}

static loop_points loop_of_flac(const uint8_t *bytes, size_t size, int rate) {
    enum { HEADER_BYTES = 4, COMMENTS = 4, LAST_BLOCK = 0x80 };
    for (size_t at = 4, length; at + HEADER_BYTES <= size; at += HEADER_BYTES + length) {
        const uint8_t *header = bytes + at, *block = header + HEADER_BYTES;
        length = (size_t)header[1] << 16 | (size_t)header[2] << 8 | header[3];
        if ((header[0] & ~LAST_BLOCK) == COMMENTS && length <= size - at - HEADER_BYTES)
            return loop_of_comments(&(cursor){block, block + length, block + length}, rate, rate);
        if (header[0] & LAST_BLOCK)
            break;
    }
    return (loop_points){0};
}

loop_points audio_find_loop(const uint8_t *bytes, size_t size, int rate) {
    if (size >= 4 && memcmp(bytes, "RIFF", 4) == 0)
        return loop_of_wav(bytes, size);
    if (size >= 4 && memcmp(bytes, "fLaC", 4) == 0)
        return loop_of_flac(bytes, size, rate);
    return loop_of_ogg(bytes, size, rate);
}
