#include "engine/render/fonts/letterforms.h"

#include "engine/base/util.h"

typedef struct drawn_letter {
    uint16_t code;
    uint8_t width;
    const char *path;
} drawn_letter;

#define CAPITAL_C "M10,12 v6,14 L5.5,14 h0,8 L0,6 v5.5,0 L6,0 h10,2"
#define CAPITAL_O "M5.5,14 h11,8 L11,6 v5.5,0 h0,6 L0,8 v5.5,14"
#define CAPITAL_P "M0,0 L0,14 L5,14 h9,10 v5,6 L0,6"
#define CAPITAL_Y "M0,14 L5,6 L10,14 M5,6 L5,0"
#define SMALL_C "M7,8.3 v4,10 h0,6 L0,4 v4,0 h7,1.7"
#define SMALL_O "M4,10 h8,6 L8,4 v4,0 h0,4 L0,6 v4,10"
#define BOWL_ON_RIGHT "M0,6.5 v4,10 h8,6 L8,4 v4,0 h0,3.5"
#define BOWL_ON_LEFT "M8,6.5 v4,10 h0,6 L0,4 v4,0 h8,3.5"
#define ARCH "M0,6.5 v4.5,10 h8,6.5 L8,0"
#define RING "M7,14 h14,7 v7,0 h0,7 v7,14"
#define RAISED_ONE "M0,12 L2,14 L2,8"
#define FRACTION_BAR " M2,0 L12,14"
#define LOW_FOUR " M13,0 L13,6 L9,2 L14,2"
#define CEDILLA " M4.5,0 L4.5,-1.5 h6.5,-2.8 v4.5,-4 L3,-4"

/* In the order of their codes. */
static const drawn_letter letters[] = {
    {' ', 3, ""},
    {'!', 0, "M0,14 L0,5 D0,0"},
    {'"', 4, "M0,14 L0,10 M4,14 L4,10"},
    {'#', 10, "M2,0 L4,14 M6,0 L8,14 M0.5,10 L10,10 M0,4 L9.5,4"},
    {'$', 8, "M8,11 v4,13 h0,10 v4,7 h8,4 v4,1 h0,3 M4,15.5 L4,-2"},
    {'%', 13, "M2.5,14 h5,11 v2.5,8 h0,11 v2.5,14 M10.5,6 h13,3 v10.5,0 h8,3 v10.5,6 M2,0 L11,14"},
    {'&', 11, "M11,0 L2.6,9.5 L2,11.3 v4.7,14 h7.4,11.5 L6.6,9.7 L1,5.8 L0,3.6 v4,0 h10,6.5"},
    {'\'', 0, "M0,14 L0,10"},
    {'(', 3, "M3,15 L1.2,12.2 L0.3,9 L0,6 L0.3,3 L1.2,-0.2 L3,-3"},
    {')', 3, "M0,15 L1.8,12.2 L2.7,9 L3,6 L2.7,3 L1.8,-0.2 L0,-3"},
    {'*', 6, "M3,14 L3,7 M0,12.3 L6,8.7 M0,8.7 L6,12.3"},
    {'+', 8, "M0,6 L8,6 M4,10.5 L4,1.5"},
    {',', 1, "D1,0 M1,0 L1,-0.6 L0,-3"},
    {'-', 5, "M0,6 L5,6"},
    {'.', 0, "D0,0"},
    {'/', 6, "M0,-1 L6,14"},
    {'0', 8, "M4,14 h8,9 L8,5 v4,0 h0,5 L0,9 v4,14"},
    {'1', 8, "M1,11 L5,14 L5,0"},
    {'2', 8, "M0,11 v4,14 h8,10.5 L7.7,9 L6.6,7.3 L0,0 L8,0"},
    {'3', 8, "M0.3,11.6 v4,14 h7.6,10.8 v4,7.5 L3,7.5 M4,7.5 h8,3.8 v4,0 h0,2.6"},
    {'4', 8, "M6,0 L6,14 L0,4 L8,4"},
    {'5', 8, "M7.4,14 L1.2,14 L0.6,8 L2.2,8.8 L3.8,9 h8,4.5 v3.8,0 h0,2.4"},
    {'6', 8, "M6.8,14 L5.5,14 h0,7 L0,4.5 v4,0 h8,4.5 v4,9 h0,4.5"},
    {'7', 8, "M0,14 L8,14 L2.5,0"},
    {'8', 8, "M4,7.5 h7.5,10.8 v4,14 h0.5,10.8 v4,7.5 h8,3.8 v4,0 h0,3.8 v4,7.5"},
    {'9', 8, "M1.2,0 L2.5,0 h8,7 L8,9.5 v4,14 h0,9.5 v4,5 h8,9.5"},
    {':', 0, "D0,0 D0,9"},
    {';', 1, "D1,9 D1,0 M1,0 L1,-0.6 L0,-3"},
    {'<', 7, "M7,10.5 L0,6 L7,1.5"},
    {'=', 8, "M0,8.5 L8,8.5 M0,3.5 L8,3.5"},
    {'>', 7, "M0,10.5 L7,6 L0,1.5"},
    {'?', 7, "M0,11.3 v3.5,14 h7,11 L6.5,9.4 L4,7 L3.5,6 L3.5,4.6 D3.5,0"},
    {'@', 15,
     "M10.5,6 v7.5,9 h4.5,5.5 v7.5,2 h10.5,5 M10.5,9 L10.5,4 v12.7,2 h15,6 v7.5,14 h0,5.5 "
     "v7.5,-3 L10.5,-3"},
    {'A', 11, "M0,0 L5.5,14 L11,0 M1.7,4 L9.3,4"},
    {'B', 9, "M0,0 L0,14 L4.8,14 h8.4,10.8 v4.8,7.5 L0,7.5 M5,7.5 h9,3.8 v5,0 L0,0"},
    {'C', 10, CAPITAL_C},
    {'D', 10, "M0,0 L0,14 L4,14 h10,8 L10,6 v4,0 L0,0"},
    {'E', 8, "M8,14 L0,14 L0,0 L8,0 M0,7.5 L7,7.5"},
    {'F', 8, "M8,14 L0,14 L0,0 M0,7.5 L7,7.5"},
    {'G', 11, "M10.4,11.8 v6,14 L5.5,14 h0,8 L0,6 v5.5,0 h11,4.5 L11,7 L6,7"},
    {'H', 10, "M0,0 L0,14 M10,0 L10,14 M0,7.5 L10,7.5"},
    {'I', 4, "M2,0 L2,14 M0,14 L4,14 M0,0 L4,0"},
    {'J', 7, "M7,14 L7,4 v3.5,0 h0,3"},
    {'K', 9, "M0,0 L0,14 M8.6,14 L0,5.5 M3,8.3 L9,0"},
    {'L', 8, "M0,14 L0,0 L8,0"},
    {'M', 12, "M0,0 L0,14 L6,3 L12,14 L12,0"},
    {'N', 10, "M0,0 L0,14 L10,0 L10,14"},
    {'O', 11, CAPITAL_O},
    {'P', 9, CAPITAL_P},
    {'Q', 11, CAPITAL_O " M6.5,3.5 L11,-1.5"},
    {'R', 9, CAPITAL_P " M4.8,6 L9,0"},
    {'S', 9, "M8.6,11.6 v4.5,14 h0.3,10.7 v4.5,7.3 h9,3.6 v4.5,0 h0,2.7"},
    {'T', 10, "M0,14 L10,14 M5,14 L5,0"},
    {'U', 10, "M0,14 L0,5 v5,0 h10,5 L10,14"},
    {'V', 11, "M0,14 L5.5,0 L11,14"},
    {'W', 16, "M0,14 L4,0 L8,13 L12,0 L16,14"},
    {'X', 10, "M0,0 L10,14 M0,14 L10,0"},
    {'Y', 10, CAPITAL_Y},
    {'Z', 9, "M0,14 L9,14 L0,0 L9,0"},
    {'[', 3, "M3,15 L0,15 L0,-3 L3,-3"},
    {'\\', 6, "M0,14 L6,-1"},
    {']', 3, "M0,15 L3,15 L3,-3 L0,-3"},
    {'^', 8, "M0,8 L4,14 L8,8"},
    {'_', 9, "M0,-3 L9,-3"},
    {'`', 3, "M0,15 L3,12"},
    {'a', 8, "M0.8,8.3 v4.2,10 h8,6.8 L8,0 M8,5.6 L3.4,5.6 h0,2.8 v3.4,0 h8,3.5"},
    {'b', 8, "M0,14 L0,0 " BOWL_ON_RIGHT},
    {'c', 7, SMALL_C},
    {'d', 8, "M8,14 L8,0 " BOWL_ON_LEFT},
    {'e', 8, "M0,5.3 L8,5.3 L8,6 v4,10 h0,6 L0,4 v4.2,0 h7.6,1.6"},
    {'f', 5, "M1.6,0 L1.6,11.5 v4.2,14 L5,14 M0,10 L5,10"},
    {'g', 8, "M8,10 L8,-0.5 v4,-4 h0.6,-2.6 " BOWL_ON_LEFT},
    {'h', 8, "M0,14 L0,0 " ARCH},
    {'k', 7, "M0,14 L0,0 M6.6,10 L0,3.8 M2.5,6 L7,0"},
    {'l', 2, "M0,14 L0,2 v2,0"},
    {'m', 12, "M0,10 L0,0 M0,7 v3.2,10 h6,7 L6,0 M6,7 v9.2,10 h12,7 L12,0"},
    {'n', 8, "M0,10 L0,0 " ARCH},
    {'o', 8, SMALL_O},
    {'p', 8, "M0,10 L0,-4 " BOWL_ON_RIGHT},
    {'q', 8, "M8,10 L8,-4 " BOWL_ON_LEFT},
    {'r', 5, "M0,10 L0,0 M0,6 v4.2,10 L5,10"},
    {'s', 7, "M6.7,8.4 v3.5,10 h0.2,7.6 v3.5,5.2 h7,2.6 v3.5,0 h0,1.8"},
    {'t', 5, "M1.6,13 L1.6,2.5 v4.2,0 L5,0 M0,10 L5,10"},
    {'u', 8, "M8,10 L8,0 M8,3.5 v3.5,0 h0,3.5 L0,10"},
    {'v', 8, "M0,10 L4,0 L8,10"},
    {'w', 12, "M0,10 L3,0 L6,9.5 L9,0 L12,10"},
    {'x', 8, "M0,0 L8,10 M0,10 L8,0"},
    {'y', 8, "M0,10 L4.1,0 M8,10 L3.2,-2.4 L2.3,-3.6 L1.2,-4 L0.5,-4"},
    {'z', 7, "M0,10 L7,10 L0,0 L7,0"},
    {'{', 5, "M5,15 h2.5,12.5 L2.5,8.5 v0,6 h2.5,3.5 L2.5,-0.5 v5,-3"},
    {'|', 0, "M0,15 L0,-4"},
    {'}', 5, "M0,15 h2.5,12.5 L2.5,8.5 v5,6 h2.5,3.5 L2.5,-0.5 v0,-3"},
    {'~', 9, "M0,5.2 v2.2,7.5 L3.4,7.1 L5.6,5.1 L6.8,4.7 h9,7"},
    {0xa0, 3, ""},
    {u'¡', 0, "M0,-4 L0,5 D0,10"},
    {u'¢', 8, "M7.5,10 v4.3,12 h0,8 L0,6 v4.3,2 h7.5,4 M4.3,14 L4.3,-1"},
    {u'£', 8, "M8,12 v5,14 h2,10.5 L2,3 v0,0 L8,0 M0,7 L6,7"},
    {u'¤', 9,
     "M4.5,10.5 h8,7 v4.5,3.5 h1,7 v4.5,10.5 M0,11.5 L2,9.5 M9,11.5 L7,9.5 M0,2.5 L2,4.5 "
     "M9,2.5 L7,4.5"},
    {u'¥', 10, CAPITAL_Y " M1.5,6 L8.5,6 M1.5,3 L8.5,3"},
    {u'¦', 0, "M0,15 L0,8.5 M0,3 L0,-4"},
    {u'§', 7,
     "M6.5,12.6 v3.5,14 h0.5,11.8 v3.5,9 h7,5.3 v5,3 M2,8.8 h0,6.3 v3.5,2.6 h6.5,-0.4 "
     "v3.5,-3 h0.5,-1.5"},
    {u'©', 14, RING " M9.6,9 v7.2,10.2 h4,7 v7.2,3.8 h9.6,5"},
    {u'ª', 5, "M0.5,14 L2.6,14 h5,12 L5,8 L2,8 h0,9.6 v2,11.2 L5,11.2 M0,5 L5,5"},
    {u'«', 9, "M3.6,9 L0,5 L3.6,1 M9,9 L5.4,5 L9,1"},
    {u'¬', 8, "M0,7 L8,7 L8,3"},
    {0xad, 5, "M0,6 L5,6"},
    {u'®', 14, RING " M4.6,3.6 L4.6,10.4 L7.6,10.4 h9.6,8.5 v7.6,6.6 L4.6,6.6 M7.4,6.6 L9.6,3.6"},
    {u'¯', 7, "M0,14 L7,14"},
    {u'°', 5, "M2.5,14 h5,11.5 v2.5,9 h0,11.5 v2.5,14"},
    {u'±', 8, "M0,8 L8,8 M4,12 L4,4 M0,0 L8,0"},
    {u'²', 5, "M0,12.6 v2.5,14 h5,12.2 L4.2,10.8 L0,7 L5,7"},
    {u'³', 5, "M0,14 L2.8,14 h4.7,12.3 v2,10.6 h5,8.8 v2.8,7 L0,7"},
    {u'´', 3, "M0,12 L3,15"},
    {u'µ', 8, "M0,10 L0,-4 M8,10 L8,0 M8,3.5 v3.8,0 h0,3.5"},
    {u'¶', 9, "M9,-2 L9,14 L3.6,14 h0,10.5 v3.6,7 L5,7 M5,14 L5,-2"},
    {u'·', 0, "D0,6"},
    {u'¸', 7, CEDILLA},
    {u'¹', 2, RAISED_ONE},
    {u'º', 5, "M2.5,14 h5,11 v2.5,8 h0,11 v2.5,14 M0,5 L5,5"},
    {u'»', 9, "M0,9 L3.6,5 L0,1 M5.4,9 L9,5 L5.4,1"},
    {u'¼', 14, RAISED_ONE FRACTION_BAR LOW_FOUR},
    {u'½', 14, RAISED_ONE FRACTION_BAR " M9.6,4.8 v11.8,6 h14,4.4 L13.3,3.2 L9.6,0 L14,0"},
    {u'¾', 14, "M0,14 L2.2,14 h3.9,12.5 v1.6,11 h4,9.5 v2.2,8 L0,8" FRACTION_BAR LOW_FOUR},
    {u'¿', 7, "M7,-1.3 v3.5,-4 h0,-1 L0.5,0.6 L3,3 L3.5,4 L3.5,5.4 D3.5,10"},
    {u'Æ', 15, "M0,0 L6.5,14 L15,14 M8,14 L8,0 L15,0 M8,7.5 L14,7.5 M2,4 L8,4"},
    {u'Ç', 10, CAPITAL_C CEDILLA},
    {u'Ð', 12, "M2,0 L2,14 L6,14 h12,8 L12,6 v6,0 L2,0 M0,7.5 L6,7.5"},
    {u'×', 7, "M0,2.5 L7,9.5 M0,9.5 L7,2.5"},
    {u'Ø', 11, CAPITAL_O " M0.5,-1 L10.5,15"},
    {u'Þ', 9, "M0,0 L0,14 M0,11 L5,11 h9,7.2 v5,3.4 L0,3.4"},
    {u'ß', 8, "M0,0 L0,10.5 v3.6,14 h7,11.2 v3.6,8 h8,3.8 v4.4,0 L3.4,0"},
    {u'æ', 14,
     "M0.8,8.3 v3.8,10 h7,6.8 L7,3.5 v3,0 h0,2.7 v3,5.3 L14,5.3 L14,6 v10.5,10 h7,6.8 "
     "M7,3.5 v10.7,0 h13.6,1.6"},
    {u'ç', 7, SMALL_C CEDILLA},
    {u'ð', 8, "M8,4.5 v4,9 h0,4.5 v4,0 h8,4.5 L8,6 v2,14 M2.6,11 L7.4,13.6"},
    {u'÷', 8, "M0,6 L8,6 D4,10.5 D4,1.5"},
    {u'ø', 8, SMALL_O " M0,-1 L8,11"},
    {u'þ', 8, "M0,14 L0,-4 " BOWL_ON_RIGHT},
    {u'Đ', 12, "M2,0 L2,14 L6,14 h12,8 L12,6 v6,0 L2,0 M0,7.5 L6,7.5"},
    {u'đ', 10, "M8,14 L8,0 M4,12.5 L10,12.5 M8,5.5 v4,9 h0,5 L0,4 v4,0 h8,3.5"},
    {u'Ħ', 13, "M1.5,0 L1.5,14 M11.5,0 L11.5,14 M1.5,6 L11.5,6 M0,11 L13,11"},
    {u'ħ', 10, "M2,14 L2,0 M0,12.5 L6,12.5 M2,5.5 v6.5,9 h10,5.5 L10,0"},
    {u'ı', 0, "M0,10 L0,0"},
    {u'Ĳ', 11, "M0,0 L0,14 M11,14 L11,4 v7.5,0 h4,3"},
    {u'ĳ', 5, "M0,10 L0,0 D0,14 M5,10 L5,-2 v3,-4 D5,14"},
    {u'ĸ', 7, "M0,10 L0,0 M6.6,10 L0,3.8 M2.5,6 L7,0"},
    {u'Ŀ', 8, "M0,14 L0,0 L8,0 D5,7"},
    {u'ŀ', 4, "M0,14 L0,2 v2,0 D4,7"},
    {u'Ł', 10, "M2,14 L2,0 L10,0 M0,5.5 L6,9.5"},
    {u'ł', 5, "M2,14 L2,2 v4,0 M0,5.5 L5,9.5"},
    {u'ŉ', 11, "M1,14 L0,11 M3,10 L3,0 M3,6.5 v7.5,10 h11,6.5 L11,0"},
    {u'Ŋ', 10, "M0,0 L0,14 L10,0 M10,14 L10,-1 v7,-4 L6,-4"},
    {u'ŋ', 8, "M0,10 L0,0 " ARCH " L8,-2 v6,-4 L5,-4"},
    {u'Œ', 15, "M15,14 L5.5,14 h0,8 L0,6 v5.5,0 L15,0 M8,14 L8,0 M8,7.5 L14,7.5"},
    {u'œ', 14,
     "M3.5,10 h7,6 L7,4 v3.5,0 h0,4 L0,6 v3.5,10 M7,5.3 L14,5.3 L14,6 v10.5,10 h7,6 M7,4 v10.7,0 "
     "h13.6,1.6"},
    {u'Ŧ', 10, "M0,14 L10,14 M5,14 L5,0 M2,7 L8,7"},
    {u'ŧ', 5, "M1.6,13 L1.6,2.5 v4.2,0 L5,0 M0,10 L5,10 M0,6 L5,6"},
    {u'ſ', 4, "M0,0 L0,11.5 v2.6,14 L4,14"},
    {u'ȷ', 2, "M2,10 L2,-2 v0,-4"},
    {u'–', 8, "M0,6 L8,6"},
    {u'—', 15, "M0,6 L15,6"},
    {u'‘', 1, "M1,14 L0,11.6 L0,11 D0,11"},
    {u'’', 1, "D1,14 M1,14 L1,13.4 L0,11"},
    {u'“', 5, "M1,14 L0,11.6 L0,11 D0,11 M5,14 L4,11.6 L4,11 D4,11"},
    {u'”', 5, "D1,14 M1,14 L1,13.4 L0,11 D5,14 M5,14 L5,13.4 L4,11"},
    {u'•', 3, "M1.5,7.5 h3,6 v1.5,4.5 h0,6 v1.5,7.5 D1.5,6"},
    {u'…', 10, "D0,0 D5,0 D10,0"},
    {u'€', 10, "M10,13 v7,14 h2,8 L2,6 v7,0 h10,1 M0,8.6 L7,8.6 M0,5.4 L6.4,5.4"},
    {u'←', 12, "M12,6 L0,6 M4.5,10.5 L0,6 L4.5,1.5"},
    {u'↑', 8, "M4,0 L4,13 M0,8.5 L4,13 L8,8.5"},
    {u'→', 12, "M0,6 L12,6 M7.5,10.5 L12,6 L7.5,1.5"},
    {u'↓', 8, "M4,13 L4,0 M0,4.5 L4,0 L8,4.5"},
};

static const drawn_letter missing_letter = {0, 8, "M0,0 L0,14 L8,14 L8,0 L0,0"};

typedef enum accent_place { ABOVE, BELOW, BELOW_END, AFTER } accent_place;

#define COMMA_BELOW "M0.3,-2.4 L-0.8,-4.4"

static const struct accent {
    uint16_t mark; /* the combining character */
    accent_place place;
    const char *path;
    const uint_least16_t *letters; /* pairs: the letter with the accent, and without it */
} accents[] = {
    {0x307, ABOVE, "D3,2", u"iıjȷĊCċcĖEėeĠGġgİIŻZżz"},
    {0x300, ABOVE, "M1.5,2 L4,0", u"ÀAÈEÌIÒOÙUàaèeìıòoùu"},
    {0x301, ABOVE, "M2,0 L4.5,2", u"ÁAÉEÍIÓOÚUÝYáaéeíıóoúuýyĆCćcĹLĺlŃNńnŔRŕrŚSśsŹZźz"},
    {0x302, ABOVE, "M0.3,0 L3,2 L5.7,0", u"ÂAÊEÎIÔOÛUâaêeîıôoûuĈCĉcĜGĝgĤHĥhĴJĵȷŜSŝsŴWŵwŶYŷy"},
    {0x303, ABOVE, "M-0.3,0.3 v1.4,1.8 L4.6,0.2 h6.3,1.7", u"ÃAÑNÕOãañnõoĨIĩıŨUũu"},
    {0x304, ABOVE, "M0.3,1 L5.7,1", u"ĀAāaĒEēeĪIīıŌOōoŪUūu"},
    {0x306, ABOVE, "M0.3,2 v3,0 h5.7,2", u"ĂAăaĔEĕeĞGğgĬIĭıŎOŏoŬUŭu"},
    {0x308, ABOVE, "D0.5,1 D5.5,1", u"ÄAËEÏIÖOÜUäaëeïıöoüuÿy¨ ŸY"},
    {0x30a, ABOVE, "M3,2.6 h5.2,0.9 v3,-0.8 h0.8,0.9 v3,2.6", u"ÅAåaŮUůu"},
    {0x30b, ABOVE, "M0.3,0 L2.3,2 M4.5,0 L6.5,2", u"ŐOőoŰUűu"},
    {0x30c, ABOVE, "M0.3,2 L3,0 L5.7,2", u"ČCčcĎDĚEěeŇNňnŘRřrŠSšsŤTŽZžz"},
    {0x30c, AFTER, "M3.4,15 L2.6,12", u"ďdĽLľlťt"},
    {0x326, BELOW, COMMA_BELOW, u"ȘSșsȚTțt"},
    {0x327, BELOW, COMMA_BELOW, u"ĢGĶKķkĻLļlŅNņnŖRŗr"},
    {0x327, ABOVE, "M3,0 L3,0.6 L3.8,2", u"ģg"},
    {0x327, BELOW, "M0,0 L0,-1.5 h2,-2.8 v0,-4 L-1.5,-4", u"ÇCçcŞSşsŢTţt"},
    {0x328, BELOW_END, "M0,0 L-2,-2.2 v-0.5,-4 L0.8,-4", u"ĄAąaĘEęeĮIįiŲUųu"},
};

static const drawn_letter *find_letter(uint32_t code) {
    for (size_t i = 0; i < COUNT_OF(letters); i++)
        if (letters[i].code == code)
            return &letters[i];
    return NULL;
}

static const struct accent *find_accent(uint32_t code, uint32_t *letter) {
    for (size_t i = 0; i < COUNT_OF(accents); i++)
        for (const uint_least16_t *pair = accents[i].letters; *pair; pair += 2)
            if (pair[0] == code) {
                *letter = pair[1];
                return &accents[i];
            }
    return NULL;
}

/* The share of a letter's width at which its stem stands, for those that are lopsided. */
static float stem_of(uint32_t letter, bool is_foot) {
    if (letter == 'l' || letter == (is_foot ? 'r' : 'h') || (letter == 'L' && !is_foot))
        return 0.2f;
    return letter == u'ȷ' || letter == 'J' ? 1 : 0.5f;
}

static void add_accent(letterform *form, const struct accent *accent, uint32_t letter) {
    if (accent->place == ABOVE) {
        form->accent = accent->path;
        form->accent_base =
            form->is_capital || letter == 'h' || letter == 'l' ? CAPITAL_HEIGHT : SMALL_HEIGHT;
        form->accent_at = stem_of(letter, false);
        return;
    }
    form->tail = accent->path;
    form->tail_at = accent->place == BELOW                    ? stem_of(letter, true)
                    : accent->place == AFTER && letter != 'd' ? 0.3f
                                                              : 1;
    form->overhang = accent->place == AFTER && (letter == 'd' || letter == 'l') ? 2 : 0;
}

/* An i with a tail is two steps from a drawn letter, since its dot is an accent too. */
letterform letterform_for(uint32_t code) {
    const struct accent *outer = find_letter(code) ? NULL : find_accent(code, &code);
    const struct accent *inner = find_letter(code) ? NULL : find_accent(code, &code);
    const drawn_letter *drawn = find_letter(code) ? find_letter(code) : &missing_letter;
    letterform form = {drawn->width, drawn->path, .is_capital = code >= '0' && code <= 'Z'};
    if (inner)
        add_accent(&form, inner, code);
    if (outer)
        add_accent(&form, outer, code);
    return form;
}

bool letterform_exists(uint32_t code) {
    uint32_t letter;
    return find_letter(code) || find_accent(code, &letter);
}

uint32_t letterform_compose(uint32_t letter, uint32_t mark) {
    uint32_t dotless = letter == 'i' ? u'ı' : letter == 'j' ? u'ȷ' : letter;
    for (size_t i = 0; i < COUNT_OF(accents); i++)
        for (const uint_least16_t *pair = accents[i].letters; accents[i].mark == mark && *pair;
             pair += 2)
            if (pair[1] == (accents[i].place == ABOVE ? dotless : letter))
                return pair[0];
    return 0;
}
