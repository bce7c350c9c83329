/* Whether there is a seat manager to ask. Asking itself already takes the console. */
#ifndef KIF_SESSION_MANAGERS_H
#define KIF_SESSION_MANAGERS_H

#include <stdbool.h>

bool kif_seatd_is_at_hand(void);

/* True within a login on a text console. A desktop's session is its compositor's. */
bool kif_logind_is_at_hand(void);

#endif
