/* Where an MP3 does not state its length, libmpg123 can only guess one from the first frame, which
 * at a variable bit rate may be far out. So the frames are counted here. */
#include "engine/assets/formats/mp3.h"

#include <endian.h>
#include <string.h>

/* The fields of a frame's header. */
static const uint32_t SYNC_AND_LAYER = 0xffe60000, LAYER_THREE = 0xffe20000;
static const uint32_t STREAM_FIELDS = 0xfffe0c00; /* those, the version and the rate */
enum { VERSION_SHIFT = 19, BIT_RATE_SHIFT = 12, RATE_SHIFT = 10, MODE_SHIFT = 6 };
enum { NO_CHECKSUM = 1 << 16, PADDED = 1 << 9, MODE_BITS = 3 << MODE_SHIFT, MONO = MODE_BITS };
enum { HEADER_BYTES = 4, MPEG_1 = 3 };

/* Most encoders put a Xing header into a silent first frame: a name, flags and a count. */
enum { XING_FLAGS_AT = 4, XING_COUNT_AT = 8, XING_BYTES = 12, HAS_COUNT = 1 };

static uint32_t word_at(const uint8_t *bytes) {
    uint32_t word;
    memcpy(&word, bytes, sizeof word);
    return be32toh(word);
}

static void put_word(uint8_t *bytes, uint32_t word) {
    memcpy(bytes, &(uint32_t){htobe32(word)}, sizeof word);
}

/* ---- Tags ---- */

static size_t tag_bytes(const uint8_t *bytes, size_t size) {
    enum { FLAGS_AT = 5, LENGTH_AT = 6, TAG_HEADER_BYTES = 10, HAS_FOOTER = 0x10 };
    if (size < TAG_HEADER_BYTES || memcmp(bytes, "ID3", 3) != 0)
        return 0;
    size_t length = 0;
    for (int i = LENGTH_AT; i < TAG_HEADER_BYTES; i++)
        length = length << 7 | (bytes[i] & 0x7f);
    length += bytes[FLAGS_AT] & HAS_FOOTER ? 2 * TAG_HEADER_BYTES : TAG_HEADER_BYTES;
    return length < size ? length : size;
}

size_t mp3_leading_bytes(const uint8_t *bytes, size_t size) {
    size_t at = 0;
    for (size_t tag; at < size; at += tag ? tag : 1) {
        tag = tag_bytes(bytes + at, size - at);
        if (!tag && bytes[at] != 0)
            break;
    }
    /* Other formats, such as a module with no title, start with zeros of their own. */
    return tag_bytes(bytes, size) || mp3_is_frame(bytes + at, size - at) ? at : 0;
}

/* ---- Frames ---- */

bool mp3_is_frame(const uint8_t *bytes, size_t size) {
    return size >= HEADER_BYTES && (word_at(bytes) & SYNC_AND_LAYER) == LAYER_THREE;
}

static bool is_mpeg_1(uint32_t header) {
    return (header >> VERSION_SHIFT & 3) == MPEG_1;
}

/* 0 if the header does not tell. */
static size_t frame_bytes(uint32_t header) {
    static const uint16_t kilobits[2][16] = {
        {0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160},
        {0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320}};
    static const uint16_t rates[4][4] = {
        {11025, 12000, 8000}, {0}, {22050, 24000, 16000}, {44100, 48000, 32000}};
    size_t rate = rates[header >> VERSION_SHIFT & 3][header >> RATE_SHIFT & 3];
    size_t per_second = kilobits[is_mpeg_1(header)][header >> BIT_RATE_SHIFT & 15] * 1000u / 8;
    size_t samples = is_mpeg_1(header) ? 1152 : 576;
    return rate && per_second ? samples * per_second / rate + ((header & PADDED) != 0) : 0;
}

/* It follows the side information. */
static size_t xing_offset(uint32_t header) {
    static const uint8_t side_bytes[2][2] = {{17, 9}, {32, 17}};
    return HEADER_BYTES + side_bytes[is_mpeg_1(header)][(header & MODE_BITS) == MONO];
}

/* 0 if the frame states none. */
static uint32_t stated_count(const uint8_t *bytes, size_t size) {
    size_t offset = xing_offset(word_at(bytes));
    if (size < offset + XING_BYTES)
        return 0;
    const uint8_t *xing = bytes + offset;
    bool is_xing = memcmp(xing, "Xing", 4) == 0 || memcmp(xing, "Info", 4) == 0;
    return is_xing && word_at(xing + XING_FLAGS_AT) & HAS_COUNT ? word_at(xing + XING_COUNT_AT) : 0;
}

static void write_preface(mp3_survey *survey, uint32_t first_header, uint32_t count) {
    enum { BIT_RATE = 8 }; /* at every rate its frame holds the Xing header, and fits the preface */
    uint32_t header =
        (first_header & (STREAM_FIELDS | MODE_BITS)) | NO_CHECKSUM | BIT_RATE << BIT_RATE_SHIFT;
    uint8_t *xing = survey->preface + xing_offset(header);
    put_word(survey->preface, header);
    put_word(xing, word_at((const uint8_t *)"Xing"));
    put_word(xing + XING_FLAGS_AT, HAS_COUNT);
    put_word(xing + XING_COUNT_AT, count);
    survey->preface_size = frame_bytes(header);
}

void mp3_survey_frames(const uint8_t *bytes, size_t size, mp3_survey *survey) {
    *survey = (mp3_survey){.size = size};
    if (!mp3_is_frame(bytes, size) || frame_bytes(word_at(bytes)) == 0)
        return;
    uint32_t first = word_at(bytes), count = 0;
    for (size_t at = 0; at + HEADER_BYTES <= size;) {
        uint32_t header = word_at(bytes + at);
        size_t length = (header ^ first) & STREAM_FIELDS ? 0 : frame_bytes(header);
        if (length == 0 || length > size - at) {
            at++;
        } else {
            survey->size = at += length;
            count++;
        }
    }
    uint32_t stated = stated_count(bytes, size);
    survey->is_cut_short = count == 0 || count < stated - stated / 100; /* a few may be damaged */
    if (stated == 0)
        write_preface(survey, first, count);
}
