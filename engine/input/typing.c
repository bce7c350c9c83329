#include "engine/input/typing.h"

#include "kernel_if/base/utf8.h"

sc_event typing_text_event(uint32_t character) {
    sc_event event = {.type = SC_EVENT_TEXT};
    kif_utf8_encode(character, event.text);
    return event;
}

int typing_key_events(kif_keymap *keymap, int key, kif_press press,
                      sc_event events[MAX_KEY_EVENTS]) {
    static const sc_event_type types[] = {[KIF_UP] = SC_EVENT_KEY_UP,
                                          [KIF_DOWN] = SC_EVENT_KEY_DOWN,
                                          [KIF_REPEAT] = SC_EVENT_KEY_REPEAT,
                                          [KIF_FOUND_DOWN] = SC_EVENT_KEY_DOWN};
    events[0] = (sc_event){.type = types[press], .key = key};
    uint32_t typed[KIF_MAX_TYPED];
    int count = keymap ? kif_keymap_type(keymap, key, press, typed) : 0;
    for (int i = 0; i < count; i++)
        events[1 + i] = typing_text_event(typed[i]);
    return 1 + count;
}
