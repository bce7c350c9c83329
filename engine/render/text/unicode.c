#include "engine/render/text/unicode.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "engine/base/util.h"
#include "kernel_if/base/library.h"

enum { ZERO_WIDTH_JOINER = 0x200d, AS_TEXT = 0xfe0e, AS_EMOJI = 0xfe0f, FIRST_EMOJI = 0x1f000 };

/* Each list is in order. */
typedef uint32_t code_range[2];
#define is_among(code, ranges) is_within(code, ranges, COUNT_OF(ranges))

static inline bool is_within(uint32_t code, const code_range *ranges, size_t count) {
    for (size_t i = 0; i < count && code >= ranges[i][0]; i++)
        if (code <= ranges[i][1])
            return true;
    return false;
}

/* Default_Ignorable_Code_Point. */
static const code_range invisibles[] = {
    {0xad, 0xad},       {0x34f, 0x34f},    {0x61c, 0x61c},   {0x115f, 0x1160}, {0x17b4, 0x17b5},
    {0x180b, 0x180f},   {0x200b, 0x200f},  {0x202a, 0x202e}, {0x2060, 0x206f}, {0x3164, 0x3164},
    {0xfe00, 0xfe0f},   {0xfeff, 0xfeff},  {0xffa0, 0xffa0}, {0xfff0, 0xfff8}, {0x1bca0, 0x1bca3},
    {0x1d173, 0x1d17a}, {0xe0000, 0xe0fff}};

/* Accents, Hangul's vowels and endings, the voicing of kana, and skin tones. */
static const code_range extenders[] = {{0x300, 0x36f},   {0x1161, 0x11ff},  {0x1ab0, 0x1aff},
                                       {0x1dc0, 0x1dff}, {0x20d0, 0x20ff},  {0x3099, 0x309a},
                                       {0xfe20, 0xfe2f}, {0x1f3fb, 0x1f3ff}};
static const code_range pictographs[] = {{0x2190, 0x2bff}, {FIRST_EMOJI, 0x1faff}};
static const code_range flag_letters[] = {{0x1f1e6, 0x1f1ff}};

bool unicode_is_invisible(uint32_t code) {
    return is_among(code, invisibles);
}

bool unicode_extends(const font_shaper *shaper, uint32_t base, uint32_t last, uint32_t code) {
    if (code < extenders[0][0] || base == '\t')
        return false;
    if (is_among(code, flag_letters))
        return base == last && is_among(base, flag_letters);
    if (last == ZERO_WIDTH_JOINER && is_among(code, pictographs))
        return is_among(base, pictographs);
    return is_among(code, extenders) || (shaper && shaper_is_mark(shaper, code));
}

static bool is_emoji(uint32_t code) {
    return code >= FIRST_EMOJI && is_among(code, pictographs);
}

bool unicode_wants_color(const uint32_t *codes, int count) {
    bool wants = false;
    for (int i = 0; i < count; i++) {
        if (codes[i] == AS_TEXT)
            return false;
        wants |= codes[i] == AS_EMOJI || is_emoji(codes[i]);
    }
    return wants;
}

static bool is_open(const unicode_libraries *libraries, library_state *state,
                    bool (*open_library)(sc_error *)) {
    sc_error error;
    if (*state == LIBRARY_UNTRIED) {
        *state = open_library(&error) ? LIBRARY_OPEN : LIBRARY_MISSING;
        if (*state == LIBRARY_MISSING)
            kif_say(libraries->log, "%s", error.message);
    }
    return *state == LIBRARY_OPEN;
}

/* ---- Direction ---- */

static const char BIDI_USER[] = "right-to-left text";

#ifdef HAVE_FRIBIDI
#include <fribidi.h>

#define FRIBIDI_CALLS(X)      \
    X(fribidi_get_bidi_types) \
    X(fribidi_get_bracket_types) X(fribidi_get_mirror_char) X(fribidi_get_par_embedding_levels_ex)
KIF_LIBRARY(bidi, "libfribidi.so.0", "libfribidi0", FRIBIDI_CALLS);

static bool open_bidi(sc_error *error) {
    return kif_library_open(&bidi_library, BIDI_USER, error);
}

static int resolve_levels(const uint32_t *codes, int count, int8_t *levels) {
    FriBidiCharType *types = malloc(sizeof *types * count);
    FriBidiBracketType *brackets = malloc(sizeof *brackets * count);
    FriBidiParType direction = FRIBIDI_PAR_ON;
    if (types && brackets) {
        bidi.fribidi_get_bidi_types(codes, count, types);
        bidi.fribidi_get_bracket_types(codes, count, types, brackets);
        if (!bidi.fribidi_get_par_embedding_levels_ex(types, brackets, count, &direction, levels))
            memset(levels, 0, count);
    }
    free(types);
    free(brackets);
    return FRIBIDI_IS_RTL(direction) != 0;
}

uint32_t unicode_mirrored(uint32_t code) {
    bidi.fribidi_get_mirror_char(code, &code);
    return code;
}
#else
static bool open_bidi(sc_error *error) {
    return kif_fail_left_out(BIDI_USER, "libfribidi-dev", error);
}

static int resolve_levels(const uint32_t *codes, int count, const int8_t *levels) {
    (void)codes, (void)count, (void)levels;
    return 0;
}

uint32_t unicode_mirrored(uint32_t code) {
    return code;
}
#endif

int unicode_find_levels(unicode_libraries *libraries, const uint32_t *codes, int count,
                        int8_t *levels) {
    /* The blocks of those scripts, and the controls that ask for their direction. */
    static const code_range right_to_left[] = {
        {0x590, 0x8ff},   {0x200f, 0x200f}, {0x202b, 0x202b},   {0x202e, 0x202e},  {0x2067, 0x2067},
        {0xfb1d, 0xfdff}, {0xfe70, 0xfefc}, {0x10800, 0x10fff}, {0x1e800, 0x1efff}};
    memset(levels, 0, count);
    for (int i = 0; i < count; i++)
        if (is_among(codes[i], right_to_left))
            return is_open(libraries, &libraries->bidi, open_bidi)
                       ? resolve_levels(codes, count, levels)
                       : 0;
    return 0;
}

/* ---- Line breaks ---- */

static const char BREAKS_USER[] = "wrapping text that has no spaces";

#ifdef HAVE_UNIBREAK
#include <linebreak.h>

/* Its SONAME changes with each release, and these two calls never have. */
#define UNIBREAK_FILES                                                                      \
    "libunibreak.so.7 libunibreak.so.6 libunibreak.so.5 libunibreak.so.4 libunibreak.so.3 " \
    "libunibreak.so.1"
#define UNIBREAK_CALLS(X) X(init_linebreak) X(set_linebreaks_utf32)
KIF_LIBRARY(unibreak, UNIBREAK_FILES, "libunibreak1", UNIBREAK_CALLS);

static bool open_breaks(sc_error *error) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    return kif_library_open(&unibreak_library, BREAKS_USER, error) &&
           pthread_once(&once, unibreak.init_linebreak) == 0;
}

/* Version 1.1 aborts at a flag and at U+FFFF, and knows few emoji. They break as ideographs do. */
static void resolve_breaks(const uint32_t *codes, int count, char *may_break) {
    enum { AN_IDEOGRAPH = 0x4e00, ITS_END_MARK = 0xffff };
    uint32_t *safe = malloc(sizeof *safe * count);
    if (!safe)
        return;
    for (int i = 0; i < count; i++)
        safe[i] = codes[i] == ITS_END_MARK || is_emoji(codes[i]) ? AN_IDEOGRAPH : codes[i];
    unibreak.set_linebreaks_utf32(safe, count, NULL, may_break);
    free(safe);
    for (int i = 0; i < count; i++)
        may_break[i] = (char)(may_break[i] == LINEBREAK_ALLOWBREAK);
}
#else
static bool open_breaks(sc_error *error) {
    return kif_fail_left_out(BREAKS_USER, "libunibreak-dev", error);
}

static void resolve_breaks(const uint32_t *codes, int count, const char *may_break) {
    (void)codes, (void)count, (void)may_break;
}
#endif

/* Between two of these only a space ends a line, with the library or without, so that a picture of
 * such text is the same on every machine. */
static bool is_western(uint32_t code) {
    static const code_range western[] = {
        {0, 0x58f}, {0x1e00, 0x25ff}, {0xfb00, 0xfb06}, {0xfffd, 0xfffd}};
    return is_among(code, western) || unicode_is_invisible(code);
}

void unicode_find_breaks(unicode_libraries *libraries, const uint32_t *codes, int count,
                         char *may_break) {
    int first_other = 0;
    while (first_other < count && is_western(codes[first_other]))
        first_other++;
    memset(may_break, 0, count);
    if (first_other == count || !is_open(libraries, &libraries->breaks, open_breaks))
        return;
    resolve_breaks(codes, count, may_break);
    for (int i = 0; i + 1 < count; i++)
        if (is_western(codes[i]) && is_western(codes[i + 1]))
            may_break[i] = false;
}
