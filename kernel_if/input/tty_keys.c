#include "kernel_if/input/tty_keys.h"

#include <errno.h>
#include <linux/keyboard.h>
#include <linux/tiocl.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "kernel_if/base/clock.h"
#include "kernel_if/input/classify.h"

enum { RELEASE_BIT = 0x80, CODE_BITS = 0x7f, BYTES_PER_READ = 256 };

/* The kernel says that a modifier is held, but not on which side. */
static const struct {
    uint8_t bit, assumed_key, other_key;
} modifiers[] = {{KG_SHIFT, KEY_LEFTSHIFT, KEY_RIGHTSHIFT},
                 {KG_CTRL, KEY_LEFTCTRL, KEY_RIGHTCTRL},
                 {KG_ALT, KEY_LEFTALT, KEY_RIGHTALT},
                 {KG_ALTGR, KEY_RIGHTALT, KEY_LEFTALT}};
enum { MODIFIER_COUNT = sizeof modifiers / sizeof *modifiers };

static void send_key(kif_tty_keys *tty, int key, kif_press press) {
    if (press != KIF_REPEAT)
        tty->keys[key] = press;
    tty->sink->take(tty->sink, &(kif_input_event){KIF_INPUT_KEY, tty->device, kif_now(),
                                                  .code = key, .press = press});
}

void kif_tty_keys_start(kif_tty_keys *tty) {
    tty->sink->add(tty->sink,
                   &(kif_input_device){tty->device, KIF_KEYBOARD, .name = "Console keyboard"});
    char held = TIOCL_GETSHIFTSTATE;
    if (ioctl(tty->fd, TIOCLINUX, &held) != 0)
        return;
    for (int i = 0; i < MODIFIER_COUNT; i++)
        if (held >> modifiers[i].bit & 1)
            send_key(tty, modifiers[i].assumed_key, KIF_FOUND_DOWN);
}

static void decode_key(kif_tty_keys *tty, int key, bool is_down) {
    if (!kif_is_key(key))
        return;
    for (int i = 0; i < MODIFIER_COUNT; i++)
        if (key == modifiers[i].other_key && tty->keys[modifiers[i].assumed_key] == KIF_FOUND_DOWN)
            send_key(tty, modifiers[i].assumed_key, KIF_UP);
    send_key(tty, key, !is_down ? KIF_UP : tty->keys[key] == KIF_UP ? KIF_DOWN : KIF_REPEAT);
}

/* A key is one byte, or for codes past 127 a zero and then seven bits in each of two more. */
static void decode_byte(kif_tty_keys *tty, uint8_t byte) {
    const uint8_t *sequence = tty->sequence;
    tty->sequence[tty->length++] = byte;
    int key = sequence[0] & CODE_BITS;
    if (key == 0 && tty->length < (int)sizeof tty->sequence)
        return;
    if (key == 0)
        key = (sequence[1] & CODE_BITS) << 7 | (sequence[2] & CODE_BITS);
    tty->length = 0;
    decode_key(tty, key, !(sequence[0] & RELEASE_BIT));
}

bool kif_tty_keys_read(kif_tty_keys *tty) {
    uint8_t bytes[BYTES_PER_READ];
    ssize_t count = read(tty->fd, bytes, sizeof bytes);
    for (ssize_t i = 0; i < count; i++)
        decode_byte(tty, bytes[i]);
    return count >= 0 || errno == EAGAIN || errno == EINTR;
}
