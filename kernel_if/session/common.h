/* What the kinds of session share: turning facts into events, and one descriptor to poll. */
#ifndef KIF_SESSION_COMMON_H
#define KIF_SESSION_COMMON_H

#include <stddef.h>

#include "kernel_if/session/guardian/guardian.h"
#include "kernel_if/session/session.h"
#include "kernel_if/session/signals.h"

/* The first member of each kind's own struct. */
typedef struct kif_common_session {
    kif_session base;
    const kif_log *log;
    kif_listener listener;
    kif_guardian guardian;
    bool is_taken;   /* from `take` to `lend` */
    bool stop_asked; /* the SUSPEND came from SIGTSTP, not from a console that was lost */
} kif_common_session;

/* How things stand, as one kind of session sees them. */
typedef struct kif_session_facts {
    bool lost; /* the console must be taken afresh */
    bool release_asked;
    bool in_front;
} kif_session_facts;

/* Allocates `size` zeroed bytes and sets up the common part. */
void *kif_common_open(size_t size, const kif_session_ops *ops, const kif_log *log, sc_error *error);
void kif_common_close(kif_common_session *common);

/* Makes the session's descriptor readable when `fd` is, or no longer. */
bool kif_common_watch(kif_common_session *common, int fd, sc_error *error);
void kif_common_unwatch(kif_common_session *common, int fd);

bool kif_common_start_guardian(kif_common_session *common, sc_error *error);
void kif_common_dismiss_guardian(kif_common_session *common, bool console_is_restored);
/* For one that was killed. The console stays as it is. */
bool kif_common_replace_guardian(kif_common_session *common, sc_error *error);

/* The end of a `take`, and of a `lend`. */
void kif_common_mark_taken(kif_common_session *common, unsigned notices);
void kif_common_mark_lent(kif_common_session *common);

/* Gives the next event. `look` is called only while the console is taken. */
kif_session_event kif_common_next_event(kif_common_session *common, bool is_in_front,
                                        kif_session_facts (*look)(kif_common_session *,
                                                                  bool is_in_front));
void kif_common_acknowledge_release(kif_session *session);

/* Stops the whole process if SIGTSTP asked for that, and returns once it is continued. */
void kif_common_stop_if_asked(kif_common_session *common);

void kif_common_guard_backlight(kif_session *session, int fd, long level);

/* Operations for a session that opens devices by itself, and one that cannot pass keys. */
int kif_common_open_device(kif_session *session, const char *path, int flags);
void kif_common_close_device(kif_session *session, int fd);
bool kif_common_refuse_terminal_keys(kif_session *session, bool on);

/* The kinds that kif_session_open chooses from. */
kif_session *kif_vt_session_open(const kif_session_config *config, sc_error *error);
kif_session *kif_bare_session_open(const kif_session_config *config, sc_error *error);
kif_session *kif_seat_session_open(const kif_session_config *config, sc_error *error);

#endif
