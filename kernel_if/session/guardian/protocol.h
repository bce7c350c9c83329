/* What a game and its guardian say to each other, over a socket pair.
 *
 * The game sends its whole orders again whenever they change, and the guardian answers each with
 * KIF_GUARDIAN_READY. If the game dies, stops or hangs up while they say `on_guard`, the guardian
 * restores the console, says KIF_GUARDIAN_RESTORED and exits. */
#ifndef KIF_SESSION_GUARDIAN_PROTOCOL_H
#define KIF_SESSION_GUARDIAN_PROTOCOL_H

#include <sys/types.h>

#include "kernel_if/terminal/terminal.h"

#define KIF_GUARDIAN_NAME "sc-guardian"

enum { KIF_GUARDIAN_READY = 'y', KIF_GUARDIAN_RESTORED = 'r' };
enum { KIF_MAX_GUARDED_CARDS = 8 };

typedef struct kif_guardian_orders {
    bool on_guard;
    pid_t process, thread;
    int console;
    bool through_seat; /* `console` is the socket to a seat manager, not a VT */
    kif_terminal_state terminal;
    int backlight; /* a brightness file, or -1 */
    long backlight_level;
    int card_count;
    int cards[KIF_MAX_GUARDED_CARDS];
} kif_guardian_orders;

bool kif_send_orders(int channel, const kif_guardian_orders *orders);

/* The descriptors in `orders` are then new ones of the caller's. False if the game has hung up. */
bool kif_receive_orders(int channel, kif_guardian_orders *orders);
void kif_discard_orders(kif_guardian_orders *orders);

/* The guardian's main function. Its channel is standard input, and all signals are blocked. */
int kif_guardian_main(void);

#endif
