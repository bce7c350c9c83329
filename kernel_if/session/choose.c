/* Chooses the kind of session. A seat manager is asked only for what the user lacks. */
#include <glob.h>
#include <unistd.h>

#include "kernel_if/session/claim.h"
#include "kernel_if/session/common.h"
#include "kernel_if/session/managers.h"

typedef struct node_count {
    size_t present, usable;
} node_count;

static node_count count_nodes(const char *pattern) {
    node_count count = {0};
    glob_t found;
    if (glob(pattern, GLOB_NOSORT, NULL, &found) != 0)
        return count;
    for (; count.present < found.gl_pathc; count.present++)
        count.usable += access(found.gl_pathv[count.present], R_OK | W_OK) == 0;
    globfree(&found);
    return count;
}

/* Somebody has set seatd up on purpose, so it is asked even for a mouse. logind is everywhere, and
 * is asked only if the game could not start without it. */
static bool wants_seat(void) {
    node_count cards = count_nodes("/dev/dri/card*"), inputs = count_nodes("/dev/input/event*");
    if (!cards.present)
        return false;
    bool can_start = cards.usable && (!kif_has_terminals() || kif_may_claim_terminal());
    if (kif_seatd_is_at_hand())
        return !can_start || inputs.usable < inputs.present;
    return !can_start && kif_logind_is_at_hand();
}

static bool check_vt_option(const kif_session_config *config, sc_error *error) {
    if (config->vt < 1 || config->vt > KIF_LAST_VT)
        return fail_invalid(error, "there is no tty%d; --vt takes 1 to %d", config->vt,
                            KIF_LAST_VT);
    if (config->seat == KIF_SEAT_ALWAYS)
        return fail_invalid(error, "a seat manager chooses the console itself; leave out --vt");
    return true;
}

kif_session *kif_session_open(const kif_session_config *config, sc_error *error) {
    if (config->vt)
        return check_vt_option(config, error) ? kif_vt_session_open(config, error) : NULL;
    if (config->seat == KIF_SEAT_ALWAYS)
        return kif_seat_session_open(config, error);

    if (config->seat == KIF_SEAT_AUTO && wants_seat()) {
        sc_error refusal;
        kif_session *session = kif_seat_session_open(config, &refusal);
        if (session)
            return session;
        if (sc_get_error_kind(&refusal) == SC_ERROR_UNSUPPORTED)
            kif_say(config->log, "%s", refusal.message);
        else
            kif_trace(config->log, "console: %s", refusal.message);
    }
    if (kif_has_terminals())
        return kif_vt_session_open(config, error);
    kif_trace(config->log, "console: this system has no VTs");
    return kif_bare_session_open(config, error);
}
