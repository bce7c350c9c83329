#include "engine/render/text/font.h"

#include <stdlib.h>

#include "engine/core/engine.h"
#include "engine/render/state.h"

sc_font font_register(sc_engine *engine, const font_source *source, sc_error *error) {
    font_source *copy = malloc(sizeof *copy);
    uint32_t id = copy ? handles_add(&engine->render->fonts, copy) : 0;
    if (id) {
        *copy = *source;
    } else {
        free(copy);
        source->destroy(source->context);
        fail_no_memory(error);
    }
    return (sc_font){id};
}

void font_free(void *object) {
    font_source *source = object;
    source->destroy(source->context);
    free(source);
}

void sc_destroy_font(sc_engine *engine, sc_font font) {
    font_source *source = handles_remove(&engine->render->fonts, font.id);
    if (source)
        font_free(source);
}
