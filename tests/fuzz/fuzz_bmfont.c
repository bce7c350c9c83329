/* BMFont descriptions, in all three forms. */
#include "engine/assets/font/bmfont_file.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    bmfont_file read;
    sc_error error = {""};
    bool is_read = bmfont_file_read(&(asset_file){"fuzz", data, .size = size}, &read, &error);
    REQUIRE(is_read ? read.line > 0 && read.em > 0 : error.message[0] != '\0');
    for (size_t i = 0; is_read && i < read.glyph_count; i++) {
        const bmfont_glyph *glyph = bmfont_file_glyph(&read, read.glyphs[i].code);
        REQUIRE(glyph && glyph->x >= 0 && glyph->y >= 0 && glyph->width >= 0 && glyph->height >= 0);
        REQUIRE(read.pages[glyph->page] != NULL);
        REQUIRE(abs(bmfont_file_kerning(&read, glyph->code, glyph->code)) <= -INT16_MIN);
    }
    bmfont_file_free(&read);
    return 0;
}
